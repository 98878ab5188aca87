/* Pictures of mazes: which shades are walls, where the maze ends, and what marks its ends. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "formats/image/image.h"

typedef struct color_patch {
    size_t pixels;
    ww_frame box;
} color_patch;

enum { GREEN, RED, COLORS };

typedef struct image_survey {
    size_t counts[256]; /* by pixel */
    color_patch colors[COLORS];
    bool has_marks;
} image_survey;

static int color_of(uint8_t pixel) {
    return pixel < WW_DARK_GREEN || pixel > WW_LIGHT_RED ? COLORS : (pixel - WW_DARK_GREEN) / 2;
}

static const uint8_t *pixel_at(const ww_image *image, int32_t x, int32_t y) {
    return image->pixels + (size_t)y * (size_t)image->width + (size_t)x;
}

/* ---- Marks ---- */

static void add_to_patch(color_patch *patch, int32_t x, int32_t y) {
    ww_frame box = patch->pixels++ ? patch->box : (ww_frame){x, y, x, y};
    patch->box = (ww_frame){WW_MIN(box.left, x), box.top, WW_MAX(box.right, x), y};
}

/* One small spot, not walls of that colour or a line that solves the maze. */
static bool is_spot(color_patch patch, const ww_image *image) {
    int64_t width = patch.box.right - patch.box.left + 1,
            height = patch.box.bottom - patch.box.top + 1;
    return patch.pixels && 6 * (int64_t)patch.pixels >= width * height &&
           3 * WW_MAX(width, height) <= WW_MAX(image->width, image->height);
}

static void survey_image(const ww_image *image, image_survey *survey) {
    if (!image->pixels) {
        survey->counts[image->pair[0]] = survey->counts[image->pair[1]] = 1;
        return;
    }
    size_t tallies[4][256] = {0}; /* so that a run of one shade does not wait on one counter */
    for (int32_t y = 0; y < image->height; y++) {
        const uint8_t *row = pixel_at(image, 0, y);
        for (int32_t x = 0; x < image->width; x++) {
            tallies[x % 4][row[x]]++;
            if (color_of(row[x]) != COLORS)
                add_to_patch(&survey->colors[color_of(row[x])], x, y);
        }
    }
    for (int i = 0; i < 4 * 256; i++)
        survey->counts[i % 256] += tallies[i / 256][i % 256];
    survey->has_marks = image->is_exact || (is_spot(survey->colors[GREEN], image) &&
                                            is_spot(survey->colors[RED], image));
}

static int64_t distance(ww_point a, ww_point b) {
    return (int64_t)abs(a.x - b.x) + abs(a.y - b.y);
}

/* The pixel of that colour that is closest to the middle of its spot. */
static ww_point spot_center(const ww_image *image, ww_frame box, int color) {
    ww_point middle = {(box.left + box.right) / 2, (box.top + box.bottom) / 2}, best = {-1, -1};
    for (ww_point at = {0, box.top}; at.y <= box.bottom; at.y++)
        for (at.x = box.left; at.x <= box.right; at.x++)
            if (color_of(*pixel_at(image, at.x, at.y)) == color &&
                (best.x < 0 || distance(at, middle) < distance(best, middle)))
                best = at;
    return best;
}

static ww_status read_exact_marks(const ww_image *image, ww_map *map, ww_error *error) {
    for (ww_point at = {0, 0}; image->pixels && at.y < image->height; at.y++)
        for (at.x = 0; at.x < image->width; at.x++) {
            int color = color_of(*pixel_at(image, at.x, at.y));
            if (color != COLORS)
                WW_TRY((color == GREEN ? ww_map_set_start : ww_map_add_goal)(map, at, error));
        }
    return WW_OK;
}

/* ---- The threshold ---- */

/* Otsu's method (1979) splits the shades where the variance between the two classes is greatest.
 * The threshold lies between their means, and is mid grey if they are plainly dark and light. */
static int find_threshold(const double shades[256]) {
    double total = 0, sum = 0, best = 0, dark = 0, light = 0, below = 0, sum_below = 0;
    for (int shade = 0; shade < 256; shade++) {
        total += shades[shade];
        sum += shade * shades[shade];
    }
    for (int shade = 0; (below += shades[shade]) < total; shade++) {
        sum_below += shade * shades[shade];
        double low = below ? sum_below / below : 0, high = (sum - sum_below) / (total - below);
        double variance = below * (total - below) * (high - low) * (high - low);
        if (variance > best) {
            best = variance;
            dark = low;
            light = high;
        }
    }
    bool is_blank = light - dark < 12, is_plain = dark < 96 && light > 160;
    double share = dark < 96 ? 0.5 : 0.7; /* pale lines are often thin, and paler in places */
    return is_blank || is_plain ? WW_MID_GREY : (int)(dark + share * (light - dark)) + 1;
}

/* The commonest shade from `low` to `high`, if a fiftieth of the image has exactly that; or -1. */
static int flat_shade(const double shades[256], double total, int low, int high) {
    int best = -1;
    for (int shade = low; shade <= high; shade++)
        if (50 * shades[shade] >= total && (best < 0 || shades[shade] > shades[best]))
            best = shade;
    return best;
}

/* In an image of dark, grey and white, the grey may be floor, walls beside a dark caption, or
 * the grid lines that cross dark grey walls. */
static ww_status choose_threshold(const image_survey *survey, const ww_read_options *options,
                                  int *threshold, ww_error *error) {
    enum { LEAST_STEP = 24 };
    double shades[256] = {0}, total = 0, dark = 0, dark_sum = 0;
    for (int pixel = 0; pixel < 256; pixel++) {
        bool is_mark = survey->has_marks && color_of((uint8_t)pixel) != COLORS;
        double count = is_mark ? 0 : (double)survey->counts[pixel];
        shades[ww_shade_of(pixel)] += count;
        total += count;
        dark += ww_shade_of(pixel) < WW_MID_GREY ? count : 0;
        dark_sum += ww_shade_of(pixel) < WW_MID_GREY ? count * ww_shade_of(pixel) : 0;
    }
    *threshold = find_threshold(shades);
    int white = 255;
    while (white >= WW_MID_GREY && flat_shade(shades, total, white, white) < 0)
        white--;
    int grey = flat_shade(shades, total, WW_MID_GREY, white - LEAST_STEP);
    if (grey < 0 || !dark)
        return WW_OK;
    *threshold = WW_MID_GREY;
    if (shades[grey] > dark || grey - dark_sum / dark < white - grey - LEAST_STEP)
        return WW_FAIL(error, WW_BAD_DATA,
                       "the shade %d could be a wall or floor; give `threshold=%d` for a wall or "
                       "`threshold=%d` for floor",
                       grey, (grey + white) / 2, WW_MID_GREY);
    ww_warn(options, "the shade %d is read as floor; if it is a wall, give `threshold=%d`", grey,
            (grey + white) / 2);
    return WW_OK;
}

/* A mark in the margin stands for the opening beside it. */
static ww_status set_ends(const ww_image *image, const image_survey *survey, ww_openings openings,
                          ww_map *map, ww_error *error) {
    ww_point ends[COLORS] = {openings.middles[0], openings.middles[1]};
    for (int color = GREEN; survey->has_marks && color <= RED; color++) {
        ww_point at = spot_center(image, survey->colors[color].box, color);
        bool is_outside = openings.count == 2 && ww_grid_cost(map->grid, at) == WW_WALL;
        const ww_point *doors = openings.middles;
        ends[color] = is_outside ? doors[distance(at, doors[1]) < distance(at, doors[0])] : at;
    }
    if (!survey->has_marks && openings.count != 2)
        return WW_OK;
    WW_TRY(ww_map_set_start(map, ends[GREEN], error));
    return ww_map_add_goal(map, ends[RED], error);
}

/* Marks that lie in dark, with no light beside them, are in the passages of a maze of light walls.
 */
static bool has_marks_in_dark(const image_survey *survey, const ww_map *map) {
    bool found = survey->has_marks;
    for (int color = GREEN; found && color <= RED; color++) {
        ww_frame box = survey->colors[color].box;
        found = !ww_walk_frame(map->grid,
                               (ww_frame){box.left - 1, box.top - 1, box.right + 1, box.bottom + 1})
                     .floors;
    }
    return found;
}

static ww_status find_walls(ww_image *image, const image_survey *survey,
                            const ww_read_options *options, ww_map *map, ww_error *error) {
    int threshold = options->threshold;
    if (!threshold)
        WW_TRY(choose_threshold(survey, options, &threshold, error));
    bool is_floor[256], are_light = options->walls == WW_WALLS_LIGHT;
    for (int pixel = 0; pixel < 256; pixel++)
        is_floor[pixel] = (ww_shade_of(pixel) >= threshold) != are_light ||
                          (survey->has_marks && color_of((uint8_t)pixel) != COLORS);
    snprintf(map->walls, sizeof map->walls, "shades %s %d", are_light ? "from" : "below",
             threshold);
    WW_TRY(ww_image_to_grid(image, is_floor, map, error));
    if (options->walls == WW_WALLS_AUTO && !image->is_exact &&
        (ww_has_light_frame(image, map->grid) || has_marks_in_dark(survey, map)))
        return WW_FAIL(error, WW_BAD_DATA,
                       "the passages seem to be dark, so the walls could be light or dark; give "
                       "`walls=light` or `walls=dark`");
    return WW_OK;
}

/* A photo or scan has many shades. A drawing of few is an open field, unless it is large and paper
 * lies all round it. */
static bool may_have_margin(const image_survey *survey, const ww_map *map) {
    enum { MOST_DRAWN_SHADES = 16, LEAST_PAGE_SIDE = 64 };
    int shades = 0;
    for (int pixel = 0; pixel < 256; pixel++)
        shades += survey->counts[pixel] > 0;
    ww_openings border =
        ww_walk_frame(map->grid, (ww_frame){0, 0, map->width - 1, map->height - 1});
    if (shades > MOST_DRAWN_SHADES)
        return 2 * border.floors > border.cells;
    return shades > 1 && border.floors == border.cells &&
           WW_MIN(map->width, map->height) >= LEAST_PAGE_SIDE;
}

ww_status ww_read_maze_image(ww_image *image, const ww_read_options *options, ww_map *map,
                             ww_error *error) {
    image_survey survey = {0};
    survey_image(image, &survey);
    WW_TRY(find_walls(image, &survey, options, map, error));
    if (image->is_exact)
        return read_exact_marks(image, map, error);
    if (!survey.has_marks && (survey.colors[GREEN].pixels || survey.colors[RED].pixels))
        ww_warn(options, "green and red count by their shades here; as marks, there must be one "
                         "small spot of each");
    ww_openings openings = {0};
    WW_TRY(ww_close_margin(image, map, &openings, error));
    size_t used = strlen(map->walls);
    if (openings.count)
        snprintf(map->walls + used, sizeof map->walls - used, ", and the margin");
    else if (may_have_margin(&survey, map))
        ww_warn(options, "no outer wall with two openings was found, so a route may cross the "
                         "margin; if it should not, crop the picture to the maze");
    return set_ends(image, &survey, openings, map, error);
}
