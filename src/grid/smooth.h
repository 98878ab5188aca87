/* Straightening a route with lines of sight. */
#ifndef WW_GRID_SMOOTH_H
#define WW_GRID_SMOOTH_H

#include "grid/turning_points.h"

/* Drops turning points wherever a line of sight costs no more, and returns the new cost. `grid` is
 * a flat map of squares without links or step costs: for a wide agent, the positions where it fits.
 */
double ww_smooth_route(const ww_grid *grid, const ww_movement *movement, ww_points *route);

#endif
