/* Whether an agent can move in a straight line between the centres of two cells. */
#ifndef WW_GRID_LINE_OF_SIGHT_H
#define WW_GRID_LINE_OF_SIGHT_H

#include "grid/moves.h"

/* For a wide agent, on the grid of the positions in which it fits. Between two positions its body
 * overlaps what it would cover in either, so it must fit in all that are less than a cell from the
 * line. */
bool ww_wide_line_is_clear(const ww_grid *fits, ww_point from, ww_point to);

#endif
