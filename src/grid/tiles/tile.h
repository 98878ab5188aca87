/* A tile: 8x8 cells of a flat map, with the cost of each step between them as a whole number.
 *
 * Tiles overlap by a row and a column, so every step of the map lies within one of them. A row of a
 * tile is one vector, and all the routes within it are found in a few sweeps with no queue. */
#ifndef WW_GRID_TILES_TILE_H
#define WW_GRID_TILES_TILE_H

#include "grid/steps.h"

enum { WW_TILE_SIDE = 8, WW_TILE_PITCH = WW_TILE_SIDE - 1 };

/* A cell's label is this less its cost, so that 0 means unreached and a larger label is a cheaper
 * one. As the cost of a step it forbids it. Subtracting that from a label cannot overflow. */
#define WW_TILE_RANGE INT32_MAX

typedef struct ww_tile {
    /* By direction, row and column; for east and west by direction, column and row. */
    int32_t steps[WW_DIRECTIONS][WW_TILE_SIDE][WW_TILE_SIDE];
} ww_tile;

/* `cost * scale` as a whole number, WW_TILE_RANGE at most. Clears `is_exact` if rounding is too
 * coarse for routes to stay within a millionth of the cheapest. */
WW_INLINE int32_t ww_scaled_cost(double cost, double scale, int32_t *is_exact) {
    double scaled = cost * scale;
    scaled = WW_MIN(scaled, WW_TILE_RANGE); /* NaN too, which a wall may give */
    int32_t whole = (int32_t)(scaled + 0.5);
    *is_exact &= __builtin_fabs(whole - scaled) <= scaled * 2e-7;
    return whole;
}

/* Fills in the tile whose top left cell is `origin`, without the steps that links replace. False if
 * a cost is not exact at this scale. */
bool ww_build_tile(ww_tile *tile, const ww_steps *steps, double scale, ww_point origin);

/* The cells that a tile shares with others, side by side, each side from left to right or downward.
 */
enum { WW_TOP, WW_BOTTOM, WW_WEST_SIDE, WW_EAST_SIDE, WW_SIDES };

typedef struct ww_tile_border {
    int32_t cells[WW_SIDES][WW_TILE_SIDE];
} ww_tile_border;

/* Relaxes the tile's steps until no label improves. The rows of `labels` are `stride` apart. Sets
 * each cell of `improved` to its new label, or to 0 if it kept its own. */
void ww_relax_tile(const ww_host *host, const ww_tile *tile, int32_t *labels, size_t stride,
                   ww_tile_border *improved);

#endif
