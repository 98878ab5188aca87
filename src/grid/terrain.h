/* What edits and destruction must do for the grids that ww_grid_with_legend ties together. */
#ifndef WW_GRID_TERRAIN_H
#define WW_GRID_TERRAIN_H

#include "grid/grid.h"

/* Gives `cell` the cost of `id`, which is 0 or more, in each grid made from `terrain`; or on
 * failure in none. */
ww_status ww_edit_legend_grids(ww_grid *terrain, ww_point cell, double id, ww_error *error);

/* For a grid that is about to be destroyed, whether it is a terrain, made from one, or neither. */
void ww_leave_terrain(ww_grid *grid);

#endif
