/* A growing list of points. */
#ifndef WW_GRID_POINTS_H
#define WW_GRID_POINTS_H

#include "base/memory.h"
#include "wendway/grid.h"

typedef WW_LIST(ww_point) ww_points;

#endif
