/* Wide agents. A wide agent on a grid is a one-cell agent on the grid of the places where it fits,
 * so no search needs to know about them. */
#ifndef WW_GRID_CLEARANCE_H
#define WW_GRID_CLEARANCE_H

#include "grid/grid.h"

/* Whether a square of `size` cells a side with its top left at `point` covers only floors. */
bool ww_agent_fits(const ww_grid *grid, ww_point point, int size);

/* A new grid of the part of `grid` in `box`, with walls wherever such an agent does not fit. */
ww_status ww_eroded_grid(const ww_grid *grid, ww_rect box, int size, ww_grid **fits,
                         ww_error *error);

/* Such a grid, kept between queries. Empty when zeroed; destroy `fits` when done. */
typedef struct ww_clearance {
    ww_grid *fits;
    int size;
    uint64_t revision; /* of the grid that `fits` was derived from */
} ww_clearance;

/* Whether ww_clearance_update can patch `fits` rather than replace it. */
bool ww_clearance_can_follow(const ww_clearance *clearance, const ww_grid *grid, int size);

ww_status ww_clearance_update(ww_clearance *clearance, const ww_grid *grid, int size,
                              ww_error *error);

#endif
