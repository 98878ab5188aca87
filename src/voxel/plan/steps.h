/* Turning a label into a route. */
#ifndef WW_VOXEL_PLAN_STEPS_H
#define WW_VOXEL_PLAN_STEPS_H

#include "voxel/plan/search.h"

/* Empty when zeroed. */
typedef struct ww_steps {
    WW_LIST(ww_step) list;
    WW_LIST(ww_cell) cells; /* that the steps use, dig and place */
} ww_steps;

/* Sets the plan's steps, count and cost. False if memory ran out. */
bool ww_steps_build(ww_steps *steps, const ww_astar *search, uint32_t label, ww_plan *plan);

void ww_steps_release(const ww_allocator *allocator, ww_steps *steps);

#endif
