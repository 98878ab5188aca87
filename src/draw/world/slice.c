/* A slice of the world, and contours over it. */
#include "contour/slice.h"

#include "base/error.h"
#include "draw/world/canvas.h"
#include "wendway/internal/drawing.h"

enum { MARGIN = 3 };

/* How a slice lies in its picture. */
typedef struct frame {
    ww_cell corner, right, down;
    int64_t width, height;
} frame;

static frame frame_of(const ww_box *area) {
    ww_cell min = area->min, max = area->max;
    int64_t along_x = (int64_t)max.x - min.x + 1, along_y = (int64_t)max.y - min.y + 1;
    int64_t along_z = (int64_t)max.z - min.z + 1;
    if (along_z == 1)
        return (frame){{min.x, max.y, min.z}, {1, 0, 0}, {0, -1, 0}, along_x, along_y};
    if (along_x == 1)
        return (frame){{min.x, max.y, min.z}, {0, 0, 1}, {0, -1, 0}, along_z, along_y};
    return (frame){{min.x, max.y, min.z}, {1, 0, 0}, {0, 0, 1}, along_x, along_z};
}

static ww_status paint_slice(const ww_world *world, const frame *view, const ww_canvas *canvas,
                             ww_error *error) {
    ww_cursor cursor = {.world = world};
    for (int32_t row = 0; row < view->height; row++)
        for (int32_t column = 0; column < view->width; column++) {
            ww_block block =
                ww_cursor_block(&cursor, view->corner.x + column * view->right.x,
                                view->corner.y + row * view->down.y,
                                view->corner.z + column * view->right.z + row * view->down.z);
            ww_canvas_set(canvas, column, row, ww_side_paint(block, false));
        }
    return cursor.out_of_memory ? ww_fail_memory(error) : WW_OK;
}

ww_status ww_world_shade_slice(const ww_world *world, const ww_box *area, uint8_t *rgba,
                               ww_error *error) {
    frame view = frame_of(area);
    WW_TRY(ww_check_area(area, view.width, view.height, error));
    if (area->min.x != area->max.x && area->min.y != area->max.y && area->min.z != area->max.z)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "a slice is one block thick");
    return paint_slice(world, &view, &(ww_canvas){.rgba = rgba, .width = (size_t)view.width},
                       error);
}

static ww_box widen(ww_box box, const ww_outline *outline) {
    for (size_t i = 0; i < outline->count; i++)
        box = ww_box_around(box, (ww_box){outline->states[i].cell, outline->states[i].cell});
    return box;
}

ww_box ww_contour_area(const ww_contour *contour) {
    ww_box box = widen(ww_empty_box, &contour->walk);
    for (size_t i = 0; i < contour->outline_count; i++)
        box = widen(box, &contour->outlines[i]);
    ww_cell ahead = ww_direction_steps[contour->walk.states->facing];
    ww_cell under = ww_direction_steps[contour->walk.states->surface];
    ww_cell margin = {ahead.x || under.x ? MARGIN : 0, ahead.y || under.y ? MARGIN : 0,
                      ahead.z || under.z ? MARGIN : 0};
    return (ww_box){{box.min.x - margin.x, box.min.y - margin.y, box.min.z - margin.z},
                    {box.max.x + margin.x, box.max.y + margin.y, box.max.z + margin.z}};
}

/* A picture of a slice, and each direction's step in that slice. */
typedef struct slice_picture {
    ww_picture *picture;
    frame view;
    const ww_cell *steps;
} slice_picture;

typedef struct picture_point {
    double x, y;
} picture_point;

static double dot(ww_cell a, ww_cell b) {
    return (double)a.x * b.x + (double)a.y * b.y + (double)a.z * b.z;
}

static picture_point picture_point_of(const slice_picture *page, ww_cell cell) {
    const frame *view = &page->view;
    return (picture_point){dot(cell, view->right) - dot(view->corner, view->right),
                           dot(cell, view->down) - dot(view->corner, view->down)};
}

/* The line goes round an outer corner through the open cell there, not across the block. */
static void add_outline(const slice_picture *page, const ww_outline *outline, ww_color color) {
    picture_point first = picture_point_of(page, outline->states->cell);
    ww_picture_line_from(page->picture, first.x, first.y, color, outline->island ? 'o' : '.');
    for (size_t i = 1; i < outline->count + (outline->stop == WW_CONTOUR_CLOSED); i++) {
        ww_contour_state from = outline->states[i - 1], to = outline->states[i % outline->count];
        ww_cell ahead = page->steps[from.facing];
        if (to.facing == from.surface) {
            picture_point corner =
                picture_point_of(page, (ww_cell){from.cell.x + ahead.x, from.cell.y + ahead.y,
                                                 from.cell.z + ahead.z});
            ww_picture_line_to(page->picture, corner.x, corner.y);
        }
        picture_point next = picture_point_of(page, to.cell);
        ww_picture_line_to(page->picture, next.x, next.y);
    }
}

static void add_contour(const slice_picture *page, const ww_contour *contour) {
    const ww_outline *walk = &contour->walk;
    if (!contour->outline_count)
        add_outline(page, walk, WW_COLOR_ROUTE);
    for (const ww_outline *one = contour->outlines;
         one && one < contour->outlines + contour->outline_count; one++)
        add_outline(page, one, one->island ? WW_COLOR_GOAL : WW_COLOR_ROUTE);
    picture_point first = picture_point_of(page, walk->states->cell);
    picture_point last = picture_point_of(page, walk->states[walk->count - 1].cell);
    if (walk->stop != WW_CONTOUR_CLOSED)
        ww_picture_mark(page->picture, last.x, last.y, WW_MARK_DIAMOND, WW_COLOR_GOAL, 'G');
    ww_picture_mark(page->picture, first.x, first.y, WW_MARK_CIRCLE, WW_COLOR_START, 'S');
}

ww_status ww_world_draw_contour(const ww_world *world, const ww_contour *contour,
                                ww_picture **picture, ww_error *error) {
    ww_box area = ww_contour_area(contour);
    slice_picture page = {.view = frame_of(&area), .steps = ww_direction_steps};
    WW_TRY(
        ww_picture_create(&world->host, page.view.width, page.view.height, &page.picture, error));
    add_contour(&page, contour);
    ww_status status = paint_slice(world, &page.view, &(ww_canvas){.picture = page.picture}, error);
    return ww_finish_picture(status, page.picture, picture);
}

ww_status ww_map_draw_contour(const ww_map *map, const ww_contour *contour, ww_picture **picture,
                              ww_error *error) {
    if (map->world)
        return ww_world_draw_contour(map->world, contour, picture, error);
    WW_TRY(ww_map_draw(map, &(ww_map_layers){.ends = &(ww_ends){0}, .blank_floor = true}, picture,
                       error));
    add_contour(&(slice_picture){*picture, {.right = {1, 0, 0}, .down = {0, 1, 0}}, ww_flat_steps},
                contour);
    return WW_OK;
}
