/* Mazes as PNG images: a pixel is a cell, dark for a wall and light for floor. */
#include <string.h>

#include "base/memory.h"
#include "formats/grids/grids.h"
#include "formats/grids/png_codec.h"
#include "map/openings.h"

static bool sniff(ww_span bytes) {
    return bytes.size >= 4 && memcmp(bytes.at, "\x89PNG", 4) == 0;
}

static uint64_t *row_of(const ww_light_pixels *pixels, int32_t y) {
    return pixels->bits + (size_t)y * ww_grid_row_words(pixels->width);
}

/* The bits of word `index` that lie from column `left` to column `right`. */
static uint64_t columns_in_word(size_t index, int64_t left, int64_t right) {
    int64_t low = WW_MAX(left - (int64_t)index * 64, 0);
    int64_t high = WW_MIN(right - (int64_t)index * 64, 63);
    return low > high ? 0 : (UINT64_MAX << low) & (UINT64_MAX >> (63 - high));
}

/* The least frame that holds every dark pixel; its right is -1 if there is none. */
static ww_frame dark_frame(const ww_light_pixels *pixels) {
    ww_frame frame = {pixels->width, pixels->height, -1, -1};
    for (int32_t y = 0; y < pixels->height; y++) {
        const uint64_t *row = row_of(pixels, y);
        for (size_t i = 0; i < ww_grid_row_words(pixels->width); i++) {
            uint64_t dark = ~row[i] & columns_in_word(i, 0, pixels->width - 1);
            if (!dark)
                continue;
            frame.left = WW_MIN(frame.left, (int32_t)i * 64 + ww_lowest_bit(dark));
            frame.right = WW_MAX(frame.right, (int32_t)i * 64 + ww_highest_bit(dark));
            frame.top = WW_MIN(frame.top, y);
            frame.bottom = y;
        }
    }
    return frame;
}

static ww_status build_grid(ww_map *map, const ww_light_pixels *pixels, ww_error *error) {
    ww_grid *grid = NULL;
    ww_grid_destroy(map->grid);
    map->grid = NULL;
    WW_TRY(
        ww_grid_from_bits(&map->host, pixels->width, pixels->height, pixels->bits, &grid, error));
    ww_map_adopt_grid(map, grid, false);
    return WW_OK;
}

static bool is_outer_wall(ww_openings openings) {
    return openings.count >= 2 && 4 * openings.floors <= openings.cells;
}

/* Resizing and scanning fray the outer wall, so it may be whole only a few pixels further in. */
static ww_frame whole_frame(const ww_grid *grid, ww_frame outer) {
    enum { MOST_FRAYED = 4, LEAST_SIDE = 32 };
    ww_frame frame = outer;
    for (int depth = 0; depth <= MOST_FRAYED; depth++) {
        ww_openings openings = ww_find_openings(grid, frame);
        if (openings.count == 2 && is_outer_wall(openings))
            return frame;
        if (WW_MIN(frame.right - frame.left, frame.bottom - frame.top) < LEAST_SIDE)
            break;
        frame = (ww_frame){frame.left + 1, frame.top + 1, frame.right - 1, frame.bottom - 1};
    }
    return outer;
}

/* The paper around a maze is no part of it, or a route would go round the outside. It becomes wall,
 * so that points still count the image's pixels. Obstacles in an open field are left alone. */
static ww_status close_margin(ww_map *map, ww_light_pixels *pixels, ww_error *error) {
    ww_frame frame = dark_frame(pixels);
    bool fills_image = frame.right - frame.left + 1 == pixels->width &&
                       frame.bottom - frame.top + 1 == pixels->height;
    if (frame.right < 0 || fills_image)
        return WW_OK;
    frame = whole_frame(map->grid, frame);
    ww_openings openings = ww_find_openings(map->grid, frame);
    if (!is_outer_wall(openings))
        return WW_OK;
    for (int32_t y = 0; y < pixels->height; y++)
        for (size_t i = 0; i < ww_grid_row_words(pixels->width); i++)
            row_of(pixels, y)[i] &=
                y < frame.top || y > frame.bottom ? 0 : columns_in_word(i, frame.left, frame.right);
    WW_TRY(build_grid(map, pixels, error));
    if (openings.count > 2)
        return WW_OK;
    WW_TRY(ww_map_set_start(map, openings.middles[0], error));
    return ww_map_add_goal(map, openings.middles[1], error);
}

static ww_status read_map(ww_span bytes, const ww_read_options *options, ww_map *map,
                          ww_error *error) {
    (void)options;
    ww_light_pixels pixels = {0};
    ww_status status = ww_png_decode(&map->host.allocator, bytes, &pixels, error);
    if (status == WW_OK)
        status = build_grid(map, &pixels, error);
    if (status == WW_OK)
        status = close_margin(map, &pixels, error);
    ww_release(&map->host.allocator, pixels.bits);
    return status;
}

static ww_status read_rgba(const uint8_t *rgba, ww_light_pixels *pixels, ww_map *map,
                           ww_error *error) {
    pixels->bits = ww_allocate_zeroed(&map->host.allocator, (size_t)pixels->height,
                                      ww_grid_row_words(pixels->width) * sizeof *pixels->bits);
    if (!pixels->bits)
        return ww_fail_memory(error);
    for (int32_t y = 0; y < pixels->height; y++)
        for (int32_t x = 0; x < pixels->width; x++, rgba += 4)
            row_of(pixels, y)[x / 64] |= (uint64_t)ww_is_light(rgba[0], rgba[1], rgba[2], rgba[3])
                                         << x % 64;
    WW_TRY(build_grid(map, pixels, error));
    return close_margin(map, pixels, error);
}

ww_status ww_map_from_pixels(const ww_host *host, int64_t width, int64_t height,
                             const uint8_t *rgba, ww_map **map, ww_error *error) {
    *map = NULL;
    WW_TRY(ww_grid_check_size(width, height, error));
    WW_TRY(ww_map_create(host, ww_png_format.name, map, error));
    ww_light_pixels pixels = {.width = (int32_t)width, .height = (int32_t)height};
    ww_status status = read_rgba(rgba, &pixels, *map, error);
    ww_release(&(*map)->host.allocator, pixels.bits);
    if (status != WW_OK) {
        ww_map_destroy(*map);
        *map = NULL;
    }
    return status;
}

typedef struct grid_rows {
    const ww_grid *grid;
    uint64_t *floors;
    uint8_t *pixels;
} grid_rows;

static const uint8_t *pixel_row(void *user, int32_t y) {
    const grid_rows *rows = user;
    size_t width = (size_t)ww_grid_width(rows->grid);
    ww_grid_row_bits(rows->grid, y, rows->floors);
    for (size_t x = 0; x < width; x++)
        rows->pixels[x] = rows->floors[x / 64] >> x % 64 & 1;
    return rows->pixels;
}

static ww_status write_map(const ww_map *map, ww_printer *out, ww_error *error) {
    static const uint32_t black_and_white[] = {0x000000, 0xffffff};
    WW_TRY(ww_require_plain_grid(map, "png", error));
    const ww_allocator *allocator = &map->host.allocator;
    int32_t width = ww_grid_width(map->grid);
    grid_rows rows = {map->grid, ww_allocate(allocator, ww_grid_row_words(width), sizeof(uint64_t)),
                      ww_allocate(allocator, (size_t)width, 1)};
    ww_png_image image = {width, ww_grid_height(map->grid), black_and_white, 2, pixel_row, &rows};
    ww_status status = rows.floors && rows.pixels ? ww_png_encode(allocator, &image, out, error)
                                                  : ww_fail_memory(error);
    ww_release(allocator, rows.floors);
    ww_release(allocator, rows.pixels);
    return status;
}

const ww_format ww_png_format = {
    .name = "png",
    .extension = ".png",
    .sniff = sniff,
    .read = read_map,
    .write = write_map,
};
