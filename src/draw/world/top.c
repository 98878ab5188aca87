/* The world from above, lit from the north-west. */
#include "base/error.h"
#include "base/services.h"
#include "draw/world/paint.h"

enum { NETHER_ROOF = 127, DEEPEST_SHADE = 12, NO_HEIGHT = INT32_MIN };

/* What the eye meets in one column. */
typedef struct sight {
    ww_block block; /* air where there is none */
    int32_t y;
    int32_t water_depth; /* over the block */
    bool buried;         /* rock all the way */
} sight;

/* Flowers, torches and the like would only speckle the map. */
static bool shows(ww_block block, const ww_block_form *form) {
    if (form->traits & (WW_TRAIT_SOLID | WW_TRAIT_LAVA | WW_TRAIT_POWDER_SNOW))
        return true;
    return form->traits & WW_TRAIT_REPLACEABLE && !(form->traits & WW_TRAIT_AIR) &&
           form->traits & WW_TRAIT_NATURAL && ww_block_property(block, "layers");
}

static bool is_rock(const ww_chunk *chunk, int32_t x, int32_t y, int32_t z) {
    return ww_traits(ww_chunk_block(chunk, x, y, z)) & WW_TRAIT_CUBE;
}

/* `y` is where the eye is. */
static sight look_down(const ww_chunk *chunk, int32_t x, int32_t y, int32_t z) {
    sight seen = {.block = WW_BLOCK_AIR, .y = NO_HEIGHT};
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

static sight look(const ww_chunk *chunk, const ww_box *area, int32_t x, int32_t z) {
    if (!ww_chunk_known(chunk))
        return (sight){.block = WW_BLOCK_UNKNOWN, .y = NO_HEIGHT};
    int32_t eye = area->max.y;
    if (!is_rock(chunk, x, eye, z)) {
        sight seen = look_down(chunk, x, eye, z);
        if (seen.y != NETHER_ROOF || ww_block_digging_of(seen.block)->hardness >= 0)
            return seen;
        eye = seen.y - 5; /* the bedrock there has holes in it */
    }
    while (eye >= area->min.y && is_rock(chunk, x, eye, z))
        eye--;
    if (eye < WW_MAX(area->min.y, chunk->bottom * 16))
        return (sight){.y = NO_HEIGHT, .buried = true};
    return look_down(chunk, x, eye, z);
}

static int32_t rise(sight from, sight to) {
    return from.y == NO_HEIGHT ? 0 : WW_MAX(-3, WW_MIN(to.y - from.y, 3));
}

static ww_paint paint_of(sight seen, sight north, sight west) {
    if (seen.buried)
        return (ww_paint){WW_COLOR_WALL, '#', false};
    if (seen.y == NO_HEIGHT)
        return ww_empty_paint(seen.block == WW_BLOCK_UNKNOWN);
    if (seen.water_depth)
        return (ww_paint){ww_color_mix(0x6fa3dc, 0x27508f, (double)seen.water_depth / DEEPEST_SHADE), '~', false};
    int32_t slope = rise(north, seen) + rise(west, seen);
    ww_color color = slope > 0 ? ww_color_mix(ww_block_color(seen.block), 0xffffff, 0.05 + 0.04 * slope)
                               : ww_color_mix(ww_block_color(seen.block), 0, slope ? 0.06 - 0.06 * slope : 0);
    bool cliff = rise(north, seen) > 1 || rise(west, seen) > 1;
    return (ww_paint){color, ww_traits(seen.block) & WW_TRAIT_HURTS ? '!' : cliff ? '^' : '.', false};
}

typedef struct top_view {
    const ww_world *world;
    const ww_box *area;
    ww_canvas canvas;
} top_view;

/* `north` holds the row before, from the column west of the area, and is moved on to this row. */
static ww_status paint_row(const top_view *view, int32_t z, sight *north, ww_error *error) {
    const ww_box *area = view->area;
    const ww_chunk *chunk = NULL;
    for (int32_t x = area->min.x - 1; x <= area->max.x; x++, north++) {
        if (!chunk || chunk->at.x != x >> 4)
            chunk = ww_world_chunk(view->world, x >> 4, z >> 4);
        if (!chunk)
            return ww_fail_memory(error);
        sight seen = look(chunk, area, x, z);
        if (x >= area->min.x && z >= area->min.z)
            ww_canvas_set(&view->canvas, x - area->min.x, z - area->min.z, paint_of(seen, *north, north[-1]));
        *north = seen;
    }
    return WW_OK;
}

static ww_status paint_top(const top_view *view, const ww_progress *progress, ww_error *error) {
    const ww_box *area = view->area;
    const ww_allocator *allocator = &view->world->host.allocator;
    sight *row = ww_allocate_zeroed(allocator, view->canvas.width + 1, sizeof *row);
    ww_status status = row ? WW_OK : ww_fail_memory(error);
    for (int32_t z = area->min.z - 1; status == WW_OK && z <= area->max.z; z++) {
        double done = (double)(z + 1 - area->min.z) / (area->max.z + 2 - area->min.z);
        status = !progress || ww_report(progress, done) ? paint_row(view, z, row, error)
                                                        : ww_fail_cancelled(error);
    }
    ww_release(allocator, row);
    return status;
}

ww_status ww_world_shade(const ww_world *world, const ww_box *area, uint8_t *rgba, ww_error *error) {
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
