/* Pictures of tours and quests on 2D maps. */
#include "draw/tour_picture.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "tour/quest/quest.h"
#include "wendway/internal/drawing.h"
#include "wendway/map_picture.h"
#include "wendway/map_tour.h"

#define BUSH_COLOR 0xc5e1b0
#define MOST_NUMBERED 200 /* with more stops, the numbers would hide the path */

typedef struct badge {
    ww_mark_shape shape;
    ww_color color;
    char character;
    size_t number; /* 0 shows the character in its place */
} badge;

static const badge start_badge = {WW_MARK_CIRCLE, WW_COLOR_START, 'S', 0};

static void draw_badge(ww_picture *picture, ww_point cell, badge shown) {
    ww_picture_mark(picture, cell.x, cell.y, shown.shape, shown.color, (uint32_t)shown.character);
    char text[24] = {shown.character};
    if (shown.number)
        (void)snprintf(text, sizeof text, "%zu", shown.number);
    if (shown.number <= MOST_NUMBERED)
        ww_picture_label(picture, cell.x, cell.y, 0xffffff, text);
}

void ww_draw_visit(ww_picture *picture, ww_point cell, size_t visit, size_t visits) {
    static const char numerals[] = "S123456789abcdefghijklmnopqrstuvwxyz*";
    badge stop = {WW_MARK_CIRCLE, WW_COLOR_GOAL, numerals[WW_MIN(visit, sizeof numerals - 2)],
                  visits <= MOST_NUMBERED ? visit : SIZE_MAX};
    draw_badge(picture, cell, visit ? stop : start_badge);
}

ww_status ww_map_draw_tour(const ww_map *map, const ww_point *stops, size_t count,
                           const ww_grid_itinerary *itinerary, ww_picture **picture,
                           ww_error *error) {
    WW_TRY(ww_map_draw(map, &(ww_map_layers){.ends = &(ww_ends){0}, .blank_floor = true}, picture,
                       error));
    ww_route walk = {.points = itinerary->path, .count = itinerary->path_count, .every_cell = true};
    ww_map_draw_route(map, &walk, *picture);
    for (size_t visit = 1; visit < count; visit++)
        if (itinerary->leg_count)
            ww_draw_visit(*picture, ww_map_cell(map, stops[itinerary->legs[visit - 1].stop]), visit,
                          count - 1);
        else
            draw_badge(*picture, ww_map_cell(map, stops[visit]),
                       (badge){WW_MARK_CIRCLE, WW_COLOR_GOAL, '?', 0});
    ww_draw_visit(*picture, ww_map_cell(map, stops[0]), 0, count - 1);
    return WW_OK;
}

static void draw_ground(const ww_quest *quest, ww_picture *picture) {
    const ww_style_id by_cost[] = {ww_picture_style(picture, WW_COLOR_WALL, '#'),
                                   ww_picture_style(picture, WW_COLOR_FLOOR, ' '),
                                   ww_picture_style(picture, BUSH_COLOR, '"')};
    const char *letter = quest->letters;
    for (int32_t y = 0; y < quest->summary.height; y++) {
        ww_style_id *row = ww_picture_row(picture, y);
        for (int32_t x = 0; x < quest->summary.width; x++)
            row[x] = by_cost[abs(ww_letter_cost(*letter++))];
    }
}

/* A jump is not drawn: the line breaks off at one teleport and goes on from the other. */
static void draw_path(const ww_quest_solution *solution, ww_picture *picture) {
    const ww_point *path = solution->path;
    for (size_t i = 0; i < solution->path_count; i++)
        if (i > 0 && abs(path[i].x - path[i - 1].x) + abs(path[i].y - path[i - 1].y) == 1)
            ww_picture_line_to(picture, path[i].x, path[i].y);
        else
            ww_picture_line_from(picture, path[i].x, path[i].y, WW_COLOR_ROUTE, '.');
}

static badge badge_of(char letter) {
    switch (letter) {
    case 'D': return (badge){WW_MARK_DIAMOND, WW_COLOR_ROUTE, letter, 0};
    case 'P': return (badge){WW_MARK_CIRCLE, WW_COLOR_STOP, letter, 0};
    case 'G': return (badge){WW_MARK_SQUARE, WW_COLOR_ACCENT, letter, 0};
    default: return (badge){WW_MARK_SQUARE, WW_COLOR_GOAL, letter, 0};
    }
}

ww_status ww_quest_draw(const ww_quest *quest, const ww_quest_solution *solution,
                        ww_picture **picture, ww_error *error) {
    const ww_quest_solution *shown = solution ? solution : &(ww_quest_solution){0};
    WW_TRY(ww_picture_create(&quest->host, quest->summary.width, quest->summary.height, picture,
                             error));
    draw_ground(quest, *picture);
    draw_path(shown, *picture);
    for (size_t index = 0; index < ww_quest_cells(quest); index++) {
        char letter = quest->letters[index];
        bool is_ground = letter == 'C' || letter == 'H' || letter == 'N';
        if (is_ground ? index == 0 : letter != 'P' || !shown->leg_count)
            draw_badge(*picture, ww_quest_point(quest, index),
                       is_ground ? start_badge : badge_of(letter));
    }
    badge princess = badge_of('P');
    for (size_t leg = 0; leg < shown->leg_count; leg++) {
        if (shown->legs[leg].letter != 'P')
            continue;
        princess.number =
            quest->summary.princesses <= MOST_NUMBERED ? princess.number + 1 : SIZE_MAX;
        draw_badge(*picture, shown->path[shown->legs[leg].end], princess);
    }
    return WW_OK;
}
