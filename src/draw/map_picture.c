/* Drawing a 2D map with its weights, field, explored cells, route and marks. */
#include "wendway/map_picture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "draw/picture.h"
#include "grid/rooms/rooms.h"
#include "map/symbol_table.h"

/* Few shades keep an SVG small and a PNG within a palette. */
enum { WEIGHT_SHADES = 24, HEAT_SHADES = 48 };

enum { DOOR = 0xf0dcb0 };

/* The colours of one kind of terrain: as a wall, and as the most expensive floor. */
typedef struct terrain_colors {
    ww_color wall, dearest;
} terrain_colors;

static terrain_colors colors_of(uint32_t terrain_letter) {
    switch (terrain_letter) {
    case 'T': return (terrain_colors){0x2f4f3e, 0x6fa570};
    case 'W': return (terrain_colors){0x2c4f73, 0x6fa3dc};
    default: return (terrain_colors){WW_COLOR_WALL, 0xa8834a};
    }
}

typedef struct map_painter {
    const ww_map *map;
    const ww_map_layers *layers;
    ww_picture *picture;
    ww_grid_summary floors;
    double farthest;
    bool blanks_dots, has_terrain_letters;
    double *costs, *heat; /* a row of each */
} map_painter;

static double in_steps(double share, int steps) {
    return floor(share * steps + 0.5) / steps;
}

static ww_cell_style terrain_style(const map_painter *painter, ww_point cell, double cost) {
    uint32_t character = ww_terrain_character(painter->map, cell, cost);
    terrain_colors colors = colors_of(painter->has_terrain_letters ? character : 0);
    if (cost == WW_WALL)
        return (ww_cell_style){colors.wall, character};
    if (character == '.' && painter->blanks_dots)
        character = ' ';
    if (painter->map->level && (cell.x + cell.y) % 2)
        return (ww_cell_style){DOOR, character};
    if (cost == painter->floors.cheapest)
        return (ww_cell_style){WW_COLOR_FLOOR, character};
    /* The square root keeps light weights visible beside a very heavy one. */
    double share = sqrt((cost - painter->floors.cheapest) /
                        (painter->floors.dearest - painter->floors.cheapest));
    return (ww_cell_style){
        ww_color_mix(WW_COLOR_FLOOR, colors.dearest, in_steps(share, WEIGHT_SHADES)), character};
}

static ww_cell_style heat_style(const map_painter *painter, ww_point cell, double cost) {
    double share = painter->farthest > 0 ? cost / painter->farthest : 0;
    bool is_door = painter->map->rooms && (cell.x % 2 == 0 || cell.y % 2 == 0);
    return (ww_cell_style){ww_color_heat(in_steps(share, HEAT_SHADES)),
                           is_door ? ' ' : '0' + (uint32_t)(share * 9.999)};
}

static void paint_row(const map_painter *painter, int32_t y) {
    const ww_field *field = painter->layers->field;
    ww_style_id *style_ids = ww_picture_row(painter->picture, y);
    ww_grid_row_costs(painter->map->grid, y, painter->costs);
    if (field)
        ww_cell_field_row_costs(field->cells, y, painter->heat);
    for (ww_point cell = {0, y}; cell.x < painter->picture->width; cell.x++) {
        ww_cell_style style = field && isfinite(painter->heat[cell.x])
                                  ? heat_style(painter, cell, painter->heat[cell.x])
                                  : terrain_style(painter, cell, painter->costs[cell.x]);
        /* Under a heat map, digits stand for the heat alone. */
        if (field && !isfinite(painter->heat[cell.x]) && painter->costs[cell.x] != WW_WALL)
            style.character = ' ';
        style_ids[cell.x] = ww_picture_style(painter->picture, style.color, style.character);
    }
}

/* With no symbol table, weights or field there are just two styles, and the floors are bits. */
static void paint_plain_row(const map_painter *painter, int32_t y) {
    ww_style_id style_ids[] = {ww_picture_style(painter->picture, WW_COLOR_WALL, '#'),
                               ww_picture_style(painter->picture, WW_COLOR_FLOOR, ' ')};
    ww_style_id *row = ww_picture_row(painter->picture, y);
    ww_grid_row_costs(painter->map->grid, y, painter->costs);
    for (int32_t x = 0; x < painter->picture->width; x++)
        row[x] = style_ids[painter->costs[x] > WW_WALL];
}

static void tint_explored(ww_picture *picture, ww_point cell) {
    if (cell.x < 0 || cell.x >= picture->width || cell.y < 0 || cell.y >= picture->height)
        return;
    ww_color under = picture->styles.items[ww_picture_row(picture, cell.y)[cell.x]].color;
    ww_color color =
        under == WW_COLOR_FLOOR ? WW_COLOR_EXPLORED : ww_color_mix(under, WW_COLOR_SKY, 0.4);
    ww_picture_set(picture, cell.x, cell.y, color, ':');
}

static void paint_trace(const ww_map *map, const ww_route *route, ww_picture *picture) {
    for (size_t i = 0; i < route->trace_count; i++) {
        ww_point cell = ww_map_cell(map, route->trace[i].cell);
        ww_point before = ww_map_cell(map, route->trace[i].came_from);
        ww_point door = {(cell.x + before.x) / 2, (cell.y + before.y) / 2};
        tint_explored(picture, cell);
        if (map->rooms && (door.x + door.y) % 2)
            ww_picture_set(picture, door.x, door.y, WW_COLOR_EXPLORED, ' ');
    }
}

/* A change of layer, or a link between cells that do not touch. */
static bool is_jump(const ww_grid *grid, ww_point from, ww_point to) {
    return abs(to.x - from.x) > 1 || abs(to.y - from.y) > 1 ||
           (grid->depth && from.y / grid->layer_rows != to.y / grid->layer_rows);
}

void ww_map_draw_route(const ww_map *map, const ww_route *route, ww_picture *picture) {
    for (size_t i = 0; i < route->count; i++) {
        ww_point cell = ww_map_cell(map, route->points[i]);
        bool jumps =
            i && route->every_cell && is_jump(map->grid, route->points[i - 1], route->points[i]);
        if (i == 0 || jumps)
            ww_picture_line_from(picture, cell.x, cell.y, WW_COLOR_ROUTE, '.');
        else
            ww_picture_line_to(picture, cell.x, cell.y);
        for (size_t end = i - 1; jumps && end <= i; end++)
            ww_picture_mark(picture, route->points[end].x, route->points[end].y, WW_MARK_DIAMOND,
                            WW_COLOR_ACCENT, 'o');
    }
}

static void paint_marks(const ww_map *map, const ww_ends *ends, ww_picture *picture) {
    for (size_t i = 0; i < ends->goal_count; i++) {
        ww_point cell = ww_map_cell(map, ends->goals[i]);
        ww_picture_mark(picture, cell.x, cell.y, WW_MARK_SQUARE, WW_COLOR_GOAL,
                        ww_mark_character(map, cell, false));
    }
    ww_point start = ww_map_cell(map, ends->start);
    if (ends->has_start)
        ww_picture_mark(picture, start.x, start.y, WW_MARK_CIRCLE, WW_COLOR_START,
                        ww_mark_character(map, start, true));
}

static void paint(const map_painter *painter) {
    const ww_map *map = painter->map;
    const ww_map_layers *layers = painter->layers;
    if (map->rooms)
        ww_picture_use_rooms(painter->picture,
                             map->symbol_table ? map->symbol_table->room_width : 1);
    bool is_plain = !map->symbol_table && !layers->field && painter->floors.cheapest == 1 &&
                    painter->floors.dearest == 1;
    for (int32_t y = 0; y < painter->picture->height; y++)
        (is_plain ? paint_plain_row : paint_row)(painter, y);
    if (layers->route) {
        paint_trace(map, layers->route, painter->picture);
        if (layers->route->points)
            ww_map_draw_route(map, layers->route, painter->picture);
    }
    ww_ends own = {map->has_start, map->start, map->goals, map->goal_count, {0, 0}};
    paint_marks(map, layers->ends ? layers->ends : &own, painter->picture);
}

ww_status ww_map_draw(const ww_map *map, const ww_map_layers *layers, ww_picture **picture,
                      ww_error *error) {
    *picture = NULL;
    WW_TRY(ww_require_2d(map, error));
    int32_t width = ww_grid_width(map->grid), height = ww_grid_height(map->grid);
    map_painter painter = {.map = map, .layers = layers ? layers : &(const ww_map_layers){0}};
    if (painter.layers->field) {
        ww_field_summary field = ww_cell_field_summarize(painter.layers->field->cells);
        if (field.width != width || field.height != height)
            return WW_FAIL(error, WW_BAD_ARGUMENT, "the field is of another map");
        painter.farthest = field.farthest;
    }
    painter.floors = ww_grid_summarize(map->grid);
    painter.blanks_dots = painter.layers->blank_floor || painter.layers->route;
    painter.has_terrain_letters = !painter.layers->field && strcmp(map->format, "movingai") == 0;
    painter.costs = ww_allocate(&map->host.allocator, (size_t)width, 2 * sizeof(double));
    if (!painter.costs)
        return ww_fail_memory(error);
    painter.heat = painter.costs + width;
    ww_status status = ww_picture_create(&map->host, width, height, &painter.picture, error);
    if (status == WW_OK)
        paint(&painter);
    ww_release(&map->host.allocator, painter.costs);
    *picture = painter.picture;
    return status;
}
