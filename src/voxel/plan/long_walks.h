/* When a walk across a save is worth the heuristic of walk_heuristic.h, and making it. */
#ifndef WW_VOXEL_PLAN_LONG_WALKS_H
#define WW_VOXEL_PLAN_LONG_WALKS_H

#include "wendway/planner.h"

/* For a query that runs to its end: whether its search has so far to go. This depends only on the
 * query and on how far the search has got, so results do not depend on threads or loaded chunks. */
bool ww_wants_walk_heuristic(const ww_planner *planner);

/* Makes the heuristic and starts the search again with it, or else lets the search go on. That
 * takes long, but ends with the query's time. */
ww_status ww_try_walk_heuristic(ww_planner *planner, unsigned workers, ww_error *error);

#endif
