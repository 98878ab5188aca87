/* The order in which an exact walk is searched: a band of keys at a time.
 *
 * In order of key, the labels of a long search would come from all along a frontier of thousands of
 * blocks, each with its own cache misses. So within a band they go in order of cost, as a small
 * wave that runs along the frontier. The estimate is consistent, so each label that is expanded is
 * still final, and the first at a goal is still the cheapest.
 *
 * Last resorts are looked for a tile at a time, when the bands have passed it. */
#ifndef WW_VOXEL_PLAN_SWEEP_H
#define WW_VOXEL_PLAN_SWEEP_H

#include "voxel/plan/bucket_queue.h"

/* A tile that has takeoffs, and the end of the band that gave it the first. */
typedef struct ww_passed_tile {
    uint32_t tile, end;
} ww_passed_tile;

typedef struct ww_sweep {
    bool is_on;
    bool is_open;        /* the present band; else the search is between two */
    uint32_t end;        /* of its keys */
    uint32_t wave_end;   /* the same while its labels go by cost; else 0 */
    uint64_t wave_limit; /* the count of nodes at which the rest of it goes by key */
    WW_LIST(ww_passed_tile) passed;
    size_t looked; /* how many of those are done with */
    ww_queue wave;
} ww_sweep;

struct ww_astar;

/* Whether the search is an exact one whose estimate is known to be consistent. */
bool ww_can_sweep(const struct ww_astar *search);

/* For a search that has just been reset. */
void ww_sweep_reset(struct ww_astar *search);
void ww_sweep_release(const ww_allocator *allocator, ww_sweep *sweep);

/* Called when the band has no label to give. False if there is none left at all. It may have to be
 * called again, if time ran out. */
bool ww_sweep_advance(struct ww_astar *search);

#endif
