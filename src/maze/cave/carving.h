/* The block of stone that a cave is carved from, and the steps that carve it. */
#ifndef WW_MAZE_CAVE_CARVING_H
#define WW_MAZE_CAVE_CARVING_H

#include "base/random.h"
#include "wendway/cave.h"

enum { WW_ROCK_REACHED, WW_ROCK_SOLID, WW_ROCK_HOLLOW };

/* A byte a block, with x fastest and y slowest. The outermost blocks are never dug. */
typedef struct ww_rock {
    ww_allocator allocator;
    int32_t width, height, depth;
    uint8_t *blocks;
} ww_rock;

static inline size_t ww_rock_size(const ww_rock *rock) {
    return (size_t)rock->width * (size_t)rock->height * (size_t)rock->depth;
}

static inline uint8_t *ww_rock_at(const ww_rock *rock, int32_t x, int32_t y, int32_t z) {
    return rock->blocks + (y * rock->depth + z) * rock->width + x;
}

/* Hollows out about the share `openness` of the rock, where smooth noise is low. */
ww_status ww_dig_caverns(ww_rock *rock, double openness, uint64_t seed, const ww_progress *progress,
                         ww_error *error);

/* Winding tunnels that visit every part of the rock, and so most caverns. Each starts from one that
 * is already dug, and the first from `from`. */
ww_status ww_dig_tunnels(ww_rock *rock, ww_cell from, ww_random *random,
                         const ww_progress *progress, ww_error *error);

/* Digs last, since nothing may undermine it. Runs from `from`, in the corner of least x and z, to
 * the opposite corner, and returns its end. */
ww_status ww_dig_trail(ww_rock *rock, ww_cell from, ww_random *random, ww_cell *end,
                       ww_error *error);

#endif
