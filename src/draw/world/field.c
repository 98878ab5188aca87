/* A world's cost field from above. */
#include "base/error.h"
#include "voxel/world/chunk.h"
#include "wendway/internal/drawing.h"
#include "wendway/world_picture.h"

enum { SHADES = 100 };

static void paint(ww_picture *picture, const ww_reached_cell *cells, size_t count, ww_cell corner) {
    ww_style_id wall = ww_picture_style(picture, WW_COLOR_WALL, '#'), style_ids[SHADES];
    for (int i = 0; i < SHADES; i++)
        style_ids[i] = ww_picture_style(picture, ww_color_heat((double)i / (SHADES - 1)),
                                        '0' + i * 10 / SHADES);
    for (int32_t y = 0; y < ww_picture_height(picture); y++)
        for (int32_t x = 0; x < ww_picture_width(picture); x++)
            ww_picture_row(picture, y)[x] = wall;
    double farthest = WW_MAX(cells[count - 1].cost, 1);
    /* The dearest first, so that each column shows its cheapest cell. */
    for (size_t i = count; i-- > 0;) {
        int32_t x = cells[i].cell.x - corner.x, y = cells[i].cell.z - corner.z;
        ww_picture_row(picture, y)[x] = style_ids[(int)(cells[i].cost / farthest * (SHADES - 1))];
        if (cells[i].previous == i)
            ww_picture_mark(picture, x, y, WW_MARK_CIRCLE, WW_COLOR_ROUTE, 'S');
    }
}

ww_status ww_world_draw_field(const ww_world *world, const ww_world_field *field,
                              ww_picture **picture, ww_error *error) {
    size_t count = field->count;
    const ww_reached_cell *cells = field->cells;
    if (!count)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "the field is empty");
    ww_box area = ww_empty_box;
    for (size_t i = 0; i < count; i++)
        area = ww_box_around(area, (ww_box){cells[i].cell, cells[i].cell});
    WW_TRY(ww_picture_create(&world->host, area.max.x - area.min.x + 1, area.max.z - area.min.z + 1,
                             picture, error));
    paint(*picture, cells, count, area.min);
    return WW_OK;
}
