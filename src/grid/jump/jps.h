/* Jump point search (Harabor and Grastien) for uniform grids, with 4 or 8 neighbours.
 *
 * Some cheapest route always sweeps first and then follows a ray (sweep_cache.h), and turns again
 * only at a jump point. So only jump points are queued, and each is expanded by one sweep for each
 * opening.
 *
 * The best few nodes are expanded together, in stages, so that their waits for memory overlap. That
 * bends the order of A*, which is safe: a node that is later improved is expanded again, and the
 * search ends only when nothing queued could beat the best route. */
#ifndef WW_GRID_JUMP_JPS_H
#define WW_GRID_JUMP_JPS_H

#include "grid/index/landmarks.h"
#include "grid/jump/open_list.h"
#include "grid/jump/sweep_cache.h"

#define WW_MOST_AT_ONCE 24
#define WW_MOST_SWEEPS (WW_MOST_AT_ONCE * WW_HEADINGS)

/* What is the same for all the first rays, or all the second rays, of one kind of sweep. */
typedef struct ww_ray_set {
    ww_layout layout;   /* of the view that the rays scan */
    int64_t place_step; /* in that view, for a step along the sweep's line */
    size_t row_bytes;
    ww_packed line_step, ray_step;
    uint8_t work[4]; /* of a node at a ray's end, by its openings */
    int16_t line_x, line_y;
} ww_ray_set;

/* One ray set of one sweep from one node. */
typedef struct ww_ray_set_start {
    const ww_ray_set *ray_set;
    uint64_t place;
    uint32_t node;
} ww_ray_set_start;

/* Empty when zeroed. */
typedef struct ww_jps {
    ww_open_list open;
    ww_bitboards *boards;
    const ww_sweep_cache *cache;
    uint64_t steps_walked[WW_JUMP_RULES]; /* without a sweep cache */
    ww_jump_rule rule;
    ww_ray_set ray_sets[WW_HEADINGS][2];

    const ww_grid *grid;
    ww_point target;
    ww_landmark_bound alt; /* to the target, in lengths; may be empty */
    int64_t best_length;
    uint32_t best_node; /* the last before the target; 0 until a route is known */
    uint64_t expanded, offered;
    bool finished;

    WW_LIST(ww_node) offers; /* on their way into the open list */
} ww_jps;

/* Starts a search from any of `sources` to `target`, all floors. False if memory ran out. */
bool ww_jps_begin(ww_jps *jps, const ww_grid *grid, ww_jump_rule rule, const ww_point *sources,
                  size_t count, ww_point target, const ww_landmark_bound *alt);

/* Expands up to `nodes` more, or until `finished`. False if memory ran out. */
bool ww_jps_advance(ww_jps *jps, uint64_t nodes);

void ww_jps_release(ww_jps *jps, const ww_allocator *allocator);

#endif
