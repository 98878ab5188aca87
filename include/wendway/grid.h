/* A 2D map of squares, each a wall or a floor with a cost.
 *
 * Any number of threads may read one grid, each through its own ww_search (route.h). An edit needs
 * the grid to itself. */
#ifndef WENDWAY_GRID_H
#define WENDWAY_GRID_H

#include "wendway/base.h"

/* Limits. Past them a grid is refused with WW_TOO_LARGE before any memory is taken. */
#define WW_GRID_MAX_SIDE (1 << 24)
#define WW_GRID_MAX_CELLS (1 << 30)
#define WW_GRID_MIN_COST 1e-100
#define WW_GRID_MAX_COST 1e100

/* The cost that stands for a wall. On the way in, infinity means the same. */
#define WW_WALL 0.0

/* A cell, counted from 0 at the top left; x runs east and y south. */
typedef struct ww_point {
    int32_t x, y;
} ww_point;

typedef struct ww_grid ww_grid;

/* A caller's 2D array: cell (x, y) lies at `data + x * x_stride + y * y_stride`. Strides are in
 * bytes, and may be negative or zero. Items need not be aligned. */
typedef struct ww_array {
    const void *data;
    ww_element element;
    int64_t width, height;
    ptrdiff_t x_stride, y_stride;
} ww_array;

/* ---- Making a grid. Each reads its input once and keeps no pointer to it. ----
 *
 * A cost is positive, or 0 or infinity for a wall. A negative or NaN cost is WW_BAD_DATA, and the
 * message names the cell. */

/* Every cell costs `cost`. */
WW_API ww_status ww_grid_create(const ww_host *host, int64_t width, int64_t height, double cost,
                                ww_grid **grid, ww_error *error);

/* Each item of `costs` is a cell's cost. */
WW_API ww_status ww_grid_from_array(const ww_host *host, const ww_array *costs, ww_grid **grid,
                                    ww_error *error);

/* Each item of `symbols`, which must be WW_UINT8, costs `legend[item]`. Entries for symbols that do
 * not occur are ignored. */
WW_API ww_status ww_grid_from_symbols(const ww_host *host, const ww_array *symbols,
                                      const double legend[256], ww_grid **grid, ww_error *error);

/* Walls and floors of cost 1. A row takes ww_grid_row_words(width) words; bit `x % 64` of its word
 * `x / 64` is set where the cell is floor. Bits past the width are ignored. */
WW_API ww_status ww_grid_from_bits(const ww_host *host, int64_t width, int64_t height,
                                   const uint64_t *floors, ww_grid **grid, ww_error *error);

/* Makes searches on a grid of 2W+1 by 2H+1 cells count its W by H rooms. Room (x, y) is the cell
 * (2x+1, 2y+1), the cells between rooms are doors or walls, and those where four rooms meet must be
 * walls. Every point, cost and distance of a route, batch, field, matrix or tour then counts rooms:
 * a move costs the mean of its door and the room that it enters. Other ways of moving, smoothing,
 * links, step costs and legends are refused. The functions of this header still count cells. It
 * counts as an edit. */
WW_API ww_status ww_grid_use_rooms(ww_grid *grid, ww_error *error);

WW_API void ww_grid_destroy(ww_grid *grid);

/* ---- Reading ---- */

WW_API int32_t ww_grid_width(const ww_grid *grid);
WW_API int32_t ww_grid_height(const ww_grid *grid);
WW_API bool ww_grid_contains(const ww_grid *grid, ww_point cell);

/* The cost of entering `cell`: WW_WALL for a wall, and anywhere outside the grid. */
WW_API double ww_grid_cost(const ww_grid *grid, ww_point cell);

/* Writes the costs of row `y`, which must exist, to `costs[0 .. width)`. */
WW_API void ww_grid_row_costs(const ww_grid *grid, int32_t y, double *costs);

static inline size_t ww_grid_row_words(int64_t width) {
    return (size_t)((width + 63) / 64);
}

typedef struct ww_grid_summary {
    int64_t floors;           /* cells that are not walls */
    double cheapest, dearest; /* over the floors; both 0 when there is none */
} ww_grid_summary;

/* Reads every cell. */
WW_API ww_grid_summary ww_grid_summarize(const ww_grid *grid);

/* ---- Editing ---- */

/* Changes one cell, in well under a microsecond as a rule; nothing is rebuilt. Only the first cost
 * that differs from those of a uniform grid takes longer, to make room for a cost in each cell. On
 * failure the grid is unchanged. */
WW_API ww_status ww_grid_set_cost(ww_grid *grid, ww_point cell, double cost, ww_error *error);

/* Rises with each edit that changes a cell. */
WW_API uint64_t ww_grid_revision(const ww_grid *grid);

#endif
