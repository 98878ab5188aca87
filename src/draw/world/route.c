/* A route from above and from the side. */
#include <stdlib.h>

#include "base/error.h"
#include "draw/tour_picture.h"
#include "draw/world/canvas.h"
#include "wendway/internal/drawing.h"
#include "wendway/internal/world_tools.h"

enum { TOP_MARGIN = 12, SIDE_MARGIN = 5, END_MARGIN = 2 };

static ww_box box_of(const ww_step *steps, size_t count) {
    ww_box box = ww_empty_box;
    for (size_t i = 0; i < count; i++)
        box = ww_box_around(box, (ww_box){steps[i].cell, steps[i].cell});
    return box;
}

/* Leaves are no roof. */
static bool mostly_covered(const ww_world *world, const ww_step *steps, size_t count) {
    size_t covered = 0;
    for (size_t i = 0; i < count; i++) {
        ww_cell top = steps[i].cell;
        covered += ww_world_top(world, top.x, top.z, WW_TRAIT_CUBE, &top.y) &&
                   top.y > steps[i].cell.y &&
                   !ww_block_property(ww_world_block(world, top), "persistent");
    }
    return covered > count / 2;
}

static void mark_ends(ww_picture *picture, double from_x, double from_y, double to_x, double to_y) {
    ww_picture_mark(picture, from_x, from_y, WW_MARK_CIRCLE, WW_COLOR_START, 'S');
    ww_picture_mark(picture, to_x, to_y, WW_MARK_DIAMOND, WW_COLOR_GOAL, 'G');
}

static ww_point seen_from_above(ww_cell cell, ww_cell corner) {
    return (ww_point){cell.x - corner.x, cell.z - corner.z};
}

/* The ground and the line. Sets `corner` to the column at the picture's top left. */
static ww_status draw_track(const ww_world *world, const ww_step *steps, size_t count,
                            ww_cell *corner, ww_picture **picture, ww_error *error) {
    ww_box route = box_of(steps, count), area = ww_box_grown(route, TOP_MARGIN, 0);
    if (world->surround == WW_SURROUND_AIR)
        area = ww_box_around(route, ww_box_overlap(area, world->extent));
    area.min.y = route.min.y;
    area.max.y = mostly_covered(world, steps, count) ? route.max.y + 1 : WW_WORLD_MAX_Y;
    WW_TRY(ww_world_draw_top(world, &area, NULL, picture, error));
    double x = steps[0].cell.x - area.min.x, z = steps[0].cell.z - area.min.z;
    ww_picture_line_from(*picture, x, z, WW_COLOR_ROUTE, '*');
    for (size_t i = 1; i < count; i++)
        ww_picture_line_to(*picture, steps[i].cell.x - area.min.x, steps[i].cell.z - area.min.z);
    *corner = area.min;
    return WW_OK;
}

static ww_status draw_from_above(const ww_world *world, const ww_step *steps, size_t count,
                                 ww_picture **picture, ww_error *error) {
    ww_cell corner;
    WW_TRY(draw_track(world, steps, count, &corner, picture, error));
    ww_point from = seen_from_above(steps[0].cell, corner),
             to = seen_from_above(steps[count - 1].cell, corner);
    mark_ends(*picture, from.x, from.y, to.x, to.y);
    return WW_OK;
}

ww_status ww_world_draw_tour(const ww_world *world, const ww_world_itinerary *itinerary,
                             ww_picture **picture, ww_error *error) {
    if (!itinerary->step_count)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "there is no tour to draw");
    const ww_step *steps = itinerary->steps;
    ww_cell corner;
    WW_TRY(draw_track(world, steps, itinerary->step_count, &corner, picture, error));
    for (size_t leg = 0; leg < itinerary->leg_count && itinerary->legs[leg].stop; leg++)
        ww_draw_visit(*picture, seen_from_above(steps[itinerary->legs[leg].end].cell, corner),
                      leg + 1, itinerary->leg_count);
    ww_draw_visit(*picture, seen_from_above(steps[0].cell, corner), 0, itinerary->leg_count);
    return WW_OK;
}

static int32_t columns_between(ww_cell from, ww_cell to) {
    return WW_MAX(abs(to.x - from.x), abs(to.z - from.z));
}

typedef struct profile {
    ww_cursor cursor;
    ww_canvas canvas;
    ww_box heights;
    int32_t column; /* the last that was painted */
} profile;

static void paint_column(profile *side, int32_t x, int32_t z) {
    side->column++;
    for (int32_t y = side->heights.min.y; y <= side->heights.max.y; y++)
        ww_canvas_set(&side->canvas, side->column, side->heights.max.y - y,
                      ww_side_paint(ww_cursor_block(&side->cursor, x, y, z), true));
}

/* The line runs half a block over the feet, and turns the corner of each ledge. */
static void add_move(profile *side, const ww_step *from, const ww_step *to) {
    int32_t columns = columns_between(from->cell, to->cell), began = side->column;
    for (int32_t i = 1; i <= columns; i++)
        paint_column(side, from->cell.x + (to->cell.x - from->cell.x) * i / columns,
                     from->cell.z + (to->cell.z - from->cell.z) * i / columns);
    double before = side->heights.max.y - from->feet, after = side->heights.max.y - to->feet;
    ww_picture *picture = side->canvas.picture;
    if (to->move == WW_MOVE_GAP)
        ww_picture_line_to(picture, (began + side->column) / 2.0, before - 1.25);
    else if (after > before + 1)
        ww_picture_line_to(picture, side->column, before + 1);
    ww_picture_line_to(picture, side->column, after);
}

static ww_status draw_from_side(const ww_world *world, const ww_step *steps, size_t count,
                                ww_picture **picture, ww_error *error) {
    profile side = {.cursor.world = world,
                    .heights = ww_box_grown(box_of(steps, count), 0, SIDE_MARGIN),
                    .column = END_MARGIN - 1};
    int64_t width = 1 + 2 * END_MARGIN;
    for (size_t i = 1; i < count; i++)
        width += columns_between(steps[i - 1].cell, steps[i].cell);
    int32_t top = side.heights.max.y;
    WW_TRY(ww_picture_create(&world->host, width, top - side.heights.min.y + 1,
                             &side.canvas.picture, error));
    paint_column(&side, steps[0].cell.x, steps[0].cell.z);
    ww_picture_line_from(side.canvas.picture, END_MARGIN, top - steps[0].feet, WW_COLOR_ROUTE, '*');
    for (size_t i = 1; i < count; i++)
        add_move(&side, &steps[i - 1], &steps[i]);
    mark_ends(side.canvas.picture, END_MARGIN, top - steps[0].feet, side.column,
              top - steps[count - 1].feet);
    return ww_finish_picture(side.cursor.out_of_memory ? ww_fail_memory(error) : WW_OK,
                             side.canvas.picture, picture);
}

ww_status ww_world_draw_route(const ww_world *world, const ww_step *steps, size_t count,
                              ww_view view, ww_picture **picture, ww_error *error) {
    if (!count)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "there is no route to draw");
    ww_box box = box_of(steps, count);
    WW_TRY(ww_check_area(&box, 1, 1, error));
    return (view == WW_VIEW_SIDE ? draw_from_side : draw_from_above)(world, steps, count, picture,
                                                                     error);
}
