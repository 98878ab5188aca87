/* The world from above, lit from the north-west. */
#include <string.h>

#include "base/error.h"
#include "base/services.h"
#include "draw/world/canvas.h"
#include "wendway/internal/drawing.h"
#include "wendway/internal/world_tools.h"

enum { NETHER_ROOF = 127, DEEPEST_SHADE = 12, NO_HEIGHT = INT32_MIN, MOST_KEPT_COLUMNS = 1 << 20 };

/* What is visible from above in one column. */
typedef struct column_view {
    ww_block block; /* air where there is none */
    int32_t y;
    int32_t water_depth; /* over the block */
    bool buried;         /* rock all the way */
} column_view;

/* Flowers, torches and the like would only speckle the map. */
static bool shows(ww_block block, const ww_block_form *form) {
    if (form->traits & (WW_TRAIT_AIR | WW_TRAIT_SOLID | WW_TRAIT_LAVA | WW_TRAIT_POWDER_SNOW))
        return !(form->traits & WW_TRAIT_AIR);
    return !(form->traits & WW_TRAIT_WATER) && strcmp(ww_block_name(block), "snow") == 0;
}

static bool is_rock(const ww_chunk *chunk, int32_t x, int32_t y, int32_t z) {
    return ww_traits(ww_chunk_block(chunk, x, y, z)) & WW_TRAIT_CUBE;
}

/* `y` is where the eye is. */
static column_view look_down(const ww_chunk *chunk, int32_t x, int32_t y, int32_t z) {
    column_view seen = {.block = WW_BLOCK_AIR, .y = NO_HEIGHT};
    for (y = WW_MIN(y, (chunk->bottom + chunk->count) * 16 - 1); y >= chunk->bottom * 16; y--) {
        const ww_section *section = ww_chunk_section(chunk, y >> 4);
        if (section == &ww_air_section) {
            y &= ~15;
            continue;
        }
        ww_block block = ww_section_block(section, ww_section_cell(x, y, z));
        const ww_block_form *form = ww_form(block);
        bool solid = shows(block, form);
        if (solid || form->traits & WW_TRAIT_WATER) {
            seen.block = block;
            seen.y = WW_MAX(seen.y, y);
            if (solid || ++seen.water_depth == DEEPEST_SHADE)
                break;
        }
    }
    return seen;
}

static column_view style(const ww_chunk *chunk, const ww_box *area, int32_t x, int32_t z) {
    if (!ww_chunk_known(chunk))
        return (column_view){.block = WW_BLOCK_UNKNOWN, .y = NO_HEIGHT};
    int32_t eye = area->max.y;
    if (!is_rock(chunk, x, eye, z)) {
        column_view seen = look_down(chunk, x, eye, z);
        if (seen.y != NETHER_ROOF || ww_block_digging_of(seen.block)->hardness >= 0)
            return seen;
        eye = seen.y - 5; /* the bedrock there has holes in it */
    }
    while (eye >= area->min.y && is_rock(chunk, x, eye, z))
        eye--;
    if (eye < WW_MAX(area->min.y, chunk->bottom * 16))
        return (column_view){.y = NO_HEIGHT, .buried = true};
    return look_down(chunk, x, eye, z);
}

static int32_t rise(column_view from, column_view to) {
    return from.y == NO_HEIGHT ? 0 : WW_MAX(-3, WW_MIN(to.y - from.y, 3));
}

static ww_paint paint_of(column_view seen, column_view north, column_view west) {
    if (seen.buried)
        return (ww_paint){WW_COLOR_WALL, '#', false};
    if (seen.y == NO_HEIGHT)
        return ww_empty_paint(seen.block == WW_BLOCK_UNKNOWN);
    if (seen.water_depth)
        return (ww_paint){
            ww_color_mix(0x6fa3dc, 0x27508f, (double)seen.water_depth / DEEPEST_SHADE), '~', false};
    int32_t slope = rise(north, seen) + rise(west, seen);
    ww_color color =
        slope > 0 ? ww_color_mix(ww_block_color(seen.block), 0xffffff, 0.05 + 0.04 * slope)
                  : ww_color_mix(ww_block_color(seen.block), 0, slope ? 0.06 - 0.06 * slope : 0);
    bool cliff = rise(north, seen) > 1 || rise(west, seen) > 1;
    return (ww_paint){color,
                      ww_traits(seen.block) & WW_TRAIT_HURTS ? '!'
                      : cliff                                ? '^'
                                                             : '.',
                      false};
}

typedef struct top_view {
    const ww_world *world;
    const ww_box *area;
    ww_canvas canvas;
} top_view;

/* A row of chunks. Each of its rows of columns starts one column west of the area. */
typedef struct band {
    int32_t first_z, last_z;
    size_t stride;
    column_view *columns; /* row 0 is the one before `first_z` */
} band;

/* The chunks of a large area are not kept, or a map of a whole save would load all of it. */
static bool look_at_chunk(const top_view *view, const band *rows, int32_t chunk_x) {
    const ww_box *area = view->area;
    ww_chunk_pos at = {chunk_x, rows->first_z >> 4};
    ww_chunk spare = {0};
    bool large = (int64_t)rows->stride * (area->max.z - area->min.z) > MOST_KEPT_COLUMNS;
    const ww_chunk *chunk =
        large ? ww_world_borrow(view->world, at, &spare) : ww_world_chunk(view->world, at.x, at.z);
    int32_t west = area->min.x - 1, last_x = WW_MIN(chunk_x * 16 + 15, area->max.x);
    for (int32_t z = rows->first_z; chunk && z <= rows->last_z; z++) {
        column_view *row = rows->columns + (size_t)(z - rows->first_z + 1) * rows->stride;
        for (int32_t x = WW_MAX(chunk_x * 16, west); x <= last_x; x++)
            row[x - west] = style(chunk, area, x, z);
    }
    ww_chunk_clear(view->world, &spare);
    return chunk != NULL;
}

static ww_status paint_band(const top_view *view, const band *rows, ww_error *error) {
    const ww_box *area = view->area;
    for (int32_t chunk_x = (area->min.x - 1) >> 4; chunk_x <= area->max.x >> 4; chunk_x++)
        if (!look_at_chunk(view, rows, chunk_x))
            return ww_fail_memory(error);
    const column_view *north = rows->columns, *row = north + rows->stride;
    for (int32_t z = rows->first_z; z <= rows->last_z; z++, north = row, row += rows->stride)
        for (size_t x = 1; z >= area->min.z && x < rows->stride; x++)
            ww_canvas_set(&view->canvas, (int32_t)x - 1, z - area->min.z,
                          paint_of(row[x], north[x], row[x - 1]));
    memcpy(rows->columns, north, rows->stride * sizeof *north);
    return WW_OK;
}

static ww_status paint_top(const top_view *view, const ww_progress *progress, ww_error *error) {
    const ww_box *area = view->area;
    const ww_allocator *allocator = &view->world->host.allocator;
    int32_t height = area->max.z - area->min.z + 1;
    band rows = {.first_z = area->min.z - 1, .stride = view->canvas.width + 1};
    rows.columns =
        ww_allocate(allocator, rows.stride, (size_t)WW_MIN(height + 2, 17) * sizeof(column_view));
    ww_status status = rows.columns ? WW_OK : ww_fail_memory(error);
    for (; status == WW_OK && rows.first_z <= area->max.z; rows.first_z = rows.last_z + 1) {
        double done = (double)(rows.first_z + 1 - area->min.z) / (height + 1);
        rows.last_z = WW_MIN(rows.first_z | 15, area->max.z);
        status = !progress || ww_report(progress, done) ? paint_band(view, &rows, error)
                                                        : ww_fail_cancelled(error);
    }
    ww_release(allocator, rows.columns);
    return status;
}

ww_status ww_world_shade(const ww_world *world, const ww_box *area, uint8_t *rgba,
                         ww_error *error) {
    int64_t width = (int64_t)area->max.x - area->min.x + 1;
    WW_TRY(ww_check_area(area, width, (int64_t)area->max.z - area->min.z + 1, error));
    return paint_top(&(top_view){world, area, {.rgba = rgba, .width = (size_t)width}}, NULL, error);
}

ww_status ww_world_draw_top(const ww_world *world, const ww_box *area, const ww_progress *progress,
                            ww_picture **picture, ww_error *error) {
    int64_t width = (int64_t)area->max.x - area->min.x + 1;
    int64_t height = (int64_t)area->max.z - area->min.z + 1;
    WW_TRY(ww_check_area(area, width, height, error));
    top_view view = {world, area, {.width = (size_t)width}};
    WW_TRY(ww_picture_create(&world->host, width, height, &view.canvas.picture, error));
    return ww_finish_picture(paint_top(&view, progress, error), view.canvas.picture, picture);
}
