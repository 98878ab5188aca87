/* The places of a world, closest to the goals first. Trying them in turn finds the closest one that
 * can be reached without searching all the rest. */
#ifndef WW_VOXEL_PLAN_CLOSEST_CELLS_H
#define WW_VOXEL_PLAN_CLOSEST_CELLS_H

#include "voxel/plan/flood.h"

/* Empty when zeroed. */
typedef struct ww_closest {
    ww_heap queue;           /* of indices into `boxes`, by distance */
    WW_LIST(ww_box) boxes;   /* chunks, which open into sections, which open into cells */
    WW_LIST(ww_goal) places; /* the latest answer */
    uint64_t distance;       /* theirs, as a key of the queue */
} ww_closest;

ww_status ww_closest_begin(ww_closest *closest, const ww_goals *goals, ww_error *error);

/* Fills `places`, which the caller has emptied, with all of the next distance that are out of the
 * water and not known to be sealed. There are none when the world has no more. False if the
 * search's time was up first: call it again. */
bool ww_closest_next(ww_closest *closest, const ww_goals *goals, const ww_reverse_flood *flood,
                     ww_astar *search);

void ww_closest_release(const ww_allocator *allocator, ww_closest *closest);

#endif
