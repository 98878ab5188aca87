/* Finding the outer wall of a maze on its paper: a rectangle, or else any convex outline. */
#include <stdlib.h>

#include "base/memory.h"
#include "formats/image/image.h"

static uint64_t *row_of(const ww_image *image, int32_t y) {
    return image->bits + (size_t)y * ww_grid_row_words(image->width);
}

/* The bits of word `index` that lie from column `left` to column `right`. */
static uint64_t columns_in_word(size_t index, int64_t left, int64_t right) {
    int64_t low = WW_MAX(left - (int64_t)index * 64, 0);
    int64_t high = WW_MIN(right - (int64_t)index * 64, 63);
    return low > high ? 0 : (UINT64_MAX << low) & (UINT64_MAX >> (63 - high));
}

static ww_frame whole_image(const ww_image *image) {
    return (ww_frame){0, 0, image->width - 1, image->height - 1};
}

/* The least frame that holds every dark, or light, pixel of `area`; its right is -1 if none is. */
static ww_frame bounds_of(const ww_image *image, ww_frame area, bool dark) {
    ww_frame frame = {image->width, image->height, -1, -1};
    for (int32_t y = area.top; y <= area.bottom; y++) {
        const uint64_t *row = row_of(image, y);
        for (size_t i = 0; i < ww_grid_row_words(image->width); i++) {
            uint64_t found = (dark ? ~row[i] : row[i]) & columns_in_word(i, area.left, area.right);
            if (!found)
                continue;
            frame.left = WW_MIN(frame.left, (int32_t)i * 64 + ww_lowest_bit(found));
            frame.right = WW_MAX(frame.right, (int32_t)i * 64 + ww_highest_bit(found));
            frame.top = WW_MIN(frame.top, y);
            frame.bottom = y;
        }
    }
    return frame;
}

static int32_t shorter_side(ww_frame frame) {
    return WW_MIN(frame.right - frame.left, frame.bottom - frame.top);
}

static ww_frame inset(ww_frame frame) {
    return (ww_frame){frame.left + 1, frame.top + 1, frame.right - 1, frame.bottom - 1};
}

static bool is_outer_wall(ww_openings openings) {
    return openings.count >= 2 && 4 * openings.floors <= openings.cells;
}

/* Resizing and scanning fray the outer wall, so it may be whole only a few pixels further in. */
static int frayed_depth(ww_frame frame) {
    enum { MOST_FRAYED = 4, LEAST_SIDE = 32 };
    return WW_MIN(WW_MAX(shorter_side(frame) - LEAST_SIDE + 2, 0) / 2, MOST_FRAYED);
}

static ww_frame whole_frame(const ww_grid *grid, ww_frame outer) {
    ww_frame frame = outer;
    for (int left = frayed_depth(outer); left >= 0; left--, frame = inset(frame)) {
        ww_openings openings = ww_find_openings(grid, frame);
        if (openings.count == 2 && is_outer_wall(openings))
            return frame;
    }
    return outer;
}

static bool is_dark(const ww_image *image, int32_t x, int32_t y) {
    return x >= 0 && x < image->width && y >= 0 && y < image->height &&
           !(row_of(image, y)[x / 64] >> x % 64 & 1);
}

static void keep_columns(ww_image *image, int32_t y, int32_t left, int32_t right) {
    for (size_t i = 0; i < ww_grid_row_words(image->width); i++)
        row_of(image, y)[i] &= columns_in_word(i, left, right);
}

/* ---- A rectangle ---- */

static int64_t count_dark(const ww_image *image, ww_frame area) {
    int64_t count = 0;
    for (int32_t y = area.top; y <= area.bottom; y++)
        for (size_t i = (size_t)area.left / 64; i <= (size_t)area.right / 64; i++)
            count +=
                ww_count_bits(~row_of(image, y)[i] & columns_in_word(i, area.left, area.right));
    return count;
}

static bool is_mostly_dark(const ww_image *image, ww_frame line) {
    return 2 * count_dark(image, line) >
           (int64_t)(line.right - line.left) + (line.bottom - line.top);
}

/* Moves each side in to the first long line, past a title or the labels of the openings. The frame
 * stays as it is if much of the ink lies outside those lines. */
static ww_frame without_captions(const ww_image *image, ww_frame all) {
    ww_frame in = all;
    while (in.top < in.bottom &&
           !is_mostly_dark(image, (ww_frame){in.left, in.top, in.right, in.top}))
        in.top++;
    while (in.top < in.bottom &&
           !is_mostly_dark(image, (ww_frame){in.left, in.bottom, in.right, in.bottom}))
        in.bottom--;
    while (in.left < in.right &&
           !is_mostly_dark(image, (ww_frame){in.left, in.top, in.left, in.bottom}))
        in.left++;
    while (in.left < in.right &&
           !is_mostly_dark(image, (ww_frame){in.right, in.top, in.right, in.bottom}))
        in.right--;
    return 8 * count_dark(image, in) >= 7 * count_dark(image, all) ? in : all;
}

static bool close_rectangle(ww_image *image, const ww_grid *grid, ww_frame frame,
                            ww_openings *found) {
    frame = whole_frame(grid, frame);
    *found = ww_find_openings(grid, frame);
    if (!is_outer_wall(*found))
        return false;
    for (int32_t y = 0; y < image->height; y++)
        keep_columns(image, y, y < frame.top || y > frame.bottom ? image->width : frame.left,
                     frame.right);
    return true;
}

/* ---- Light walls ---- */

#define LEAST_PASSAGE_SHARE 0.3

/* The Euler number of the dark pixels in `area`: their connected pieces less their holes. It is the
 * pixels, less the pairs of neighbours, plus the squares of four. */
static int64_t count_pieces(const ww_image *image, ww_frame area) {
    int64_t count = 0;
    for (int32_t y = area.top; y <= area.bottom; y++) {
        uint64_t last_dark = 0, last_pairs = 0;
        for (size_t i = (size_t)area.left / 64; i <= (size_t)area.right / 64; i++) {
            uint64_t dark = ~row_of(image, y)[i] & columns_in_word(i, area.left, area.right);
            uint64_t pairs = y > area.top ? dark & ~row_of(image, y - 1)[i] : 0;
            count += ww_count_bits(dark & ~(dark << 1 | last_dark >> 63)) -
                     ww_count_bits(pairs & ~(pairs << 1 | last_pairs >> 63));
            last_dark = dark;
            last_pairs = pairs;
        }
    }
    return count;
}

static double dark_share(const ww_image *image, ww_frame area) {
    return (double)count_dark(image, area) / (area.right - area.left + 1) /
           (area.bottom - area.top + 1);
}

/* Dark passages in a closed light wall: the outermost are parted by many walls, yet join up inside.
 * A dark outer wall falls into as many pieces as it has openings. */
static bool has_joined_dark_edge(const ww_image *image, const ww_grid *grid, ww_frame light) {
    ww_frame all = bounds_of(image, light, true);
    if (shorter_side(all) < 4)
        return false;
    ww_frame frame = without_captions(image, all), inner = frame;
    /* Rooms or two marks fill the corners. A tilted wall leaves them empty. */
    int corners = is_dark(image, frame.left, frame.top) + is_dark(image, frame.right, frame.top) +
                  is_dark(image, frame.left, frame.bottom) +
                  is_dark(image, frame.right, frame.bottom);
    if (corners < 2 || 40 * count_dark(image, frame) < 39 * count_dark(image, all))
        return false;
    ww_openings edge = ww_walk_frame(grid, frame);
    for (int left = frayed_depth(frame); left >= 0; left--, inner = inset(inner))
        if (ww_walk_frame(grid, inner).count <= 2)
            return false;
    return 5 * edge.floors <= 2 * edge.cells && dark_share(image, frame) >= LEAST_PASSAGE_SHARE &&
           2 * count_pieces(image, frame) < (int64_t)edge.count;
}

/* Dark that crosses a light frame in two narrow places and is all one piece is a passage from door
 * to door. As a wall, it would cut the map in two. */
bool ww_has_light_frame(const ww_image *image, const ww_grid *grid) {
    ww_frame light = bounds_of(image, whole_image(image), false);
    for (int left = frayed_depth(light); left >= 0 && shorter_side(light) >= 6; left--) {
        ww_openings ring = ww_walk_frame(grid, light);
        if (ring.floors == ring.cells)
            return has_joined_dark_edge(image, grid, light);
        double doors = (double)(ring.cells - ring.floors) / (double)ring.cells;
        if (ring.count == 2 && doors <= 0.2)
            return count_pieces(image, light) <= 1 &&
                   dark_share(image, light) >= WW_MAX(3 * doors, LEAST_PASSAGE_SHARE);
        light = inset(light);
    }
    return false;
}

/* ---- A round, many-sided or tilted maze ---- */

/* A pixel of the outline counts as wall this close to a dark one. */
enum { OUTLINE_SLACK = 1, LEAST_OUTLINED_SIDE = 32 };

static int64_t turn(ww_point a, ww_point b, ww_point c) {
    return (int64_t)(b.x - a.x) * (c.y - a.y) - (int64_t)(b.y - a.y) * (c.x - a.x);
}

/* The convex hull of the dark pixels, by Andrew's monotone chain: down the left side and up the
 * right. `corners` has room for two in each row. */
static size_t find_hull(const ww_image *image, ww_frame frame, ww_point *corners) {
    size_t count = 0;
    for (int32_t step = 1; step >= -1; step -= 2) {
        size_t least = count + 2;
        for (int32_t y = step > 0 ? frame.top : frame.bottom; y >= frame.top && y <= frame.bottom;
             y += step) {
            ww_point at = {step > 0 ? frame.left : frame.right, y};
            while (at.x >= frame.left && at.x <= frame.right && !is_dark(image, at.x, y))
                at.x += step;
            if (!is_dark(image, at.x, y))
                continue;
            while (count >= least && turn(corners[count - 2], corners[count - 1], at) >= 0)
                count--;
            corners[count++] = at;
        }
    }
    return count;
}

static ww_point along(ww_point from, ww_point to, int64_t step, int64_t steps) {
    return (ww_point){from.x + (int32_t)((to.x - from.x) * step / steps),
                      from.y + (int32_t)((to.y - from.y) * step / steps)};
}

static bool is_near_dark(const ww_image *image, ww_point at) {
    bool found = false;
    for (int32_t y = at.y - OUTLINE_SLACK; y <= at.y + OUTLINE_SLACK; y++)
        for (int32_t x = at.x - OUTLINE_SLACK; x <= at.x + OUTLINE_SLACK; x++)
            found |= is_dark(image, x, y);
    return found;
}

/* Walks the hull. A corner is dark, so no opening spans two edges. Sets each row's `spans`. */
static ww_openings walk_hull(const ww_image *image, const ww_point *corners, size_t count,
                             ww_frame *spans) {
    ww_openings found = {0};
    for (size_t i = 0; i < count; i++) {
        ww_point from = corners[i], to = corners[(i + 1) % count];
        int64_t steps = WW_MAX(abs(to.x - from.x), abs(to.y - from.y)), gap = 0;
        for (int64_t step = 1; step <= steps; step++) {
            ww_point at = along(from, to, step, steps);
            spans[at.y].left = WW_MIN(spans[at.y].left, at.x);
            spans[at.y].right = WW_MAX(spans[at.y].right, at.x);
            bool is_wall = is_near_dark(image, at);
            if (is_wall && gap && found.count++ < 2)
                found.middles[found.count - 1] = along(from, to, step - (gap + 1) / 2, steps);
            gap = is_wall ? 0 : gap + 1;
            found.floors += !is_wall;
        }
        found.cells += steps;
    }
    if (found.middles[1].y < found.middles[0].y)
        return (ww_openings){found.count,
                             {found.middles[1], found.middles[0]},
                             .cells = found.cells,
                             .floors = found.floors};
    return found;
}

static ww_status close_outline(ww_image *image, ww_frame frame, ww_openings *found,
                               ww_error *error) {
    size_t height = (size_t)image->height;
    ww_point *corners = ww_allocate(image->allocator, 2 * height, sizeof *corners);
    ww_frame *spans = ww_allocate(image->allocator, height, sizeof *spans);
    ww_status status = corners && spans ? WW_OK : ww_fail_memory(error);
    for (size_t y = 0; status == WW_OK && y < height; y++)
        spans[y] = (ww_frame){.left = image->width, .right = -1};
    if (status == WW_OK)
        *found = walk_hull(image, corners, find_hull(image, frame, corners), spans);
    if (found->count < 2 || 8 * found->floors > found->cells)
        *found = (ww_openings){0};
    for (int32_t y = 0; status == WW_OK && found->count && y < image->height; y++)
        keep_columns(image, y, spans[y].left, spans[y].right);
    ww_release(image->allocator, corners);
    ww_release(image->allocator, spans);
    return status;
}

ww_status ww_close_margin(ww_image *image, ww_map *map, ww_openings *openings, ww_error *error) {
    ww_frame frame = bounds_of(image, whole_image(image), true);
    int32_t width = frame.right - frame.left + 1, height = frame.bottom - frame.top + 1;
    if (frame.right < 0 || (width == image->width && height == image->height))
        return WW_OK;
    ww_openings found;
    if (!close_rectangle(image, map->grid, frame, &found)) {
        if (WW_MIN(width, height) < LEAST_OUTLINED_SIDE)
            return WW_OK;
        if (!close_rectangle(image, map->grid, without_captions(image, frame), &found))
            WW_TRY(close_outline(image, frame, &found, error));
    }
    if (!found.count)
        return WW_OK;
    *openings = found;
    ww_grid_destroy(map->grid);
    map->grid = NULL;
    return ww_grid_from_bits(&map->host, image->width, image->height, image->bits, &map->grid,
                             error);
}
