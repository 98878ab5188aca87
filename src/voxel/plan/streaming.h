/* Searching a save that is read as the search goes. A second thread decodes the chunks ahead of it,
 * and those behind it are dropped, so the blocks in memory go with the search's frontier and not
 * with its area. */
#ifndef WW_VOXEL_PLAN_STREAMING_H
#define WW_VOXEL_PLAN_STREAMING_H

#include "wendway/planner.h"

/* Goes on for about `nodes` nodes, as ww_world_route_continue does. */
typedef ww_status ww_planner_run(ww_planner *planner, uint64_t nodes, ww_plan *plan,
                                 ww_error *error);

/* Calls `run` on this thread until the query has ended or its time is up. */
ww_status ww_stream_query(ww_planner *planner, ww_planner_run *run, ww_plan *plan, ww_error *error);

/* Whether the search's own lists leave too little of `max_memory` to go on. */
bool ww_is_over_memory_budget(const ww_planner *planner);

#endif
