/* Grids beyond flat maps of squares: volumes, links, step costs, and one terrain under several
 * legends. Hexes, spacing and the mean step cost are options of ww_movement. Routes, batches,
 * fields, matrices, tours, edits and ww_grid_prepare work on them all. */
#ifndef WENDWAY_GRID_KINDS_H
#define WENDWAY_GRID_KINDS_H

#include "wendway/grid.h"

/* The cost of a floor that is free to enter. Routes and fields count it as 0. */
#define WW_FREE 1e-200

/* Limits of a step cost's factor, and of the spacing of cells. */
#define WW_GRID_MIN_FACTOR 1e-15
#define WW_GRID_MAX_FACTOR 1e15

/* ---- Volumes and rasters ----
 *
 * A volume is a grid whose layers lie one below another, as a 3D array's do in memory. With `rows`
 * rows in a layer, the cell (x, y, z) is the point {x, y + z * rows}, and ww_grid_height is
 * `rows * depth`. */

typedef struct ww_raster {
    ww_array layer;     /* the costs of a flat map, or of a volume's first layer */
    int64_t depth;      /* the number of layers; 0 for a flat map */
    ptrdiff_t z_stride; /* bytes from one layer to the next */

    /* The rules of scikit-image: 0 is WW_FREE, and a negative, infinite or NaN cost is a wall. */
    bool zero_is_free;
} ww_raster;

/* As ww_grid_from_array. */
WW_API ww_status ww_grid_from_raster(const ww_host *host, const ww_raster *raster, ww_grid **grid,
                                     ww_error *error);

/* The number of layers; 0 for a flat map. */
WW_API int32_t ww_grid_depth(const ww_grid *grid);

/* ---- Terrain ---- */

/* Makes a grid for one kind of unit. The costs of `terrain` are taken as ids, whole numbers from 0
 * to 255, and a cell of the new grid costs `legend[id]`. From then on ww_grid_set_cost on `terrain`
 * changes that cell in every grid made from it, so it needs them all to itself. So do this call and
 * destroying any of them, which may happen in any order. Links and step costs are each grid's own.
 */
WW_API ww_status ww_grid_with_legend(ww_grid *terrain, const double legend[256], ww_grid **grid,
                                     ww_error *error);

/* ---- Links and step costs. Setting them is an edit. ---- */

typedef struct ww_link {
    ww_point from, to;
    double cost;
} ww_link;

/* Sets the whole cost of the one-way step between two floors, neighbours or not: 0 or more, or
 * infinity to forbid it. While an edit makes either end a wall, the link cannot be taken. */
WW_API ww_status ww_grid_link(ww_grid *grid, ww_point from, ww_point to, double cost,
                              ww_error *error);

/* Removes that link, if there is one. Neighbours have their ordinary step again. */
WW_API void ww_grid_unlink(ww_grid *grid, ww_point from, ww_point to);

/* Returns the number of links, and writes the first `capacity` of them. */
WW_API size_t ww_grid_links(const ww_grid *grid, ww_link *links, size_t capacity);

/* Gives a flat map a factor for each step out of each cell. `factors` has the map's width and
 * height, and `depth` is 4 or 8: a layer each for leaving east, south, west and north, and then
 * south-east, south-west, north-west and north-east, which are otherwise 1. A factor of 0 or
 * infinity forbids the step. NULL removes the factors. On failure the grid is unchanged. */
WW_API ww_status ww_grid_set_step_costs(ww_grid *grid, const ww_raster *factors, ww_error *error);

#endif
