/* The moves that cost WW_LAST_RESORT_COST more than their time. No route that takes one is cheaper
 * than the first estimate plus that, so most searches end before they have to look for any. One
 * that goes on looks from each label when its turn has come, and only toward cells that it has not
 * already reached as cheaply. */
#ifndef WW_VOXEL_PLAN_LAST_RESORTS_H
#define WW_VOXEL_PLAN_LAST_RESORTS_H

#include "base/heap.h"

/* Zero the counts to begin a search. */
typedef struct ww_last_resorts {
    uint32_t due;    /* the queue's key past which they need attention */
    uint32_t listed; /* the labels below this number are in `waiting`, or done with */
    ww_heap waiting; /* by the least key that such a move could give, then place */
} ww_last_resorts;

struct ww_astar;

/* For a search that has just taken `label` from its queue, with a key past `due`, or has found the
 * queue empty and gives 0. True if it has looked from some label and put `label` back, so that the
 * search must take one again. */
bool ww_astar_take_last_resorts(struct ww_astar *search, uint32_t label);

/* For a provisional label that is about to be expanded, and so will not be queued again. */
void ww_astar_settle(struct ww_astar *search, uint32_t number);

/* A label that a sweep has expanded. */
typedef struct ww_takeoff {
    uint32_t at;
    unsigned label : 31, has_history : 1;
} ww_takeoff;

typedef WW_LIST(ww_takeoff) ww_takeoffs;

/* Takes the last resorts of those at the end of the list that share a tile, and removes them. It
 * stops early if time runs out. */
void ww_astar_look_from_tile(struct ww_astar *search, ww_takeoffs *takeoffs);

#endif
