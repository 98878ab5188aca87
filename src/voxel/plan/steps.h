/* Turning a label into a route. The search prices each move by the blocks as they were, so here the
 * moves are made again, in order, in a world that keeps every change. */
#ifndef WW_VOXEL_PLAN_STEPS_H
#define WW_VOXEL_PLAN_STEPS_H

#include "voxel/plan/search.h"

/* Empty when zeroed. */
typedef struct ww_steps {
    WW_LIST(ww_step) list;
    WW_LIST(ww_cell) cells; /* that the steps use, dig and place */
} ww_steps;

typedef enum ww_replay_result {
    WW_REPLAY_SOUND,
    WW_REPLAY_OUT_OF_BLOCKS,
    WW_REPLAY_CONFLICT, /* a move needs a block that the route has dug, or room that it has filled
                         */
    WW_REPLAY_NO_MEMORY
} ww_replay_result;

/* Sets the plan's steps, count and cost. After a fault they end at the last dry place before it,
 * and for a conflict `culprit` is set to the cell that should have been left alone. */
ww_replay_result ww_steps_build(ww_steps *steps, ww_astar *search, uint32_t label, ww_plan *plan,
                                ww_cell *culprit);

void ww_steps_release(const ww_allocator *allocator, ww_steps *steps);

#endif
