/* Jump point search (Harabor and Grastien) for uniform grids, with 4 or 8 neighbours.
 *
 * Some cheapest route always sweeps first and then follows a ray (atlas.h), and turns again only at
 * a jump point. So only jump points are queued, and each is expanded by one sweep for each opening.
 *
 * The best few nodes are expanded together, in stages, so that their waits for memory overlap. That
 * bends the order of A*, which is safe: a node that is later improved is expanded again, and the
 * search ends only when nothing queued could beat the best route. */
#ifndef WW_GRID_JUMP_JUMPS_H
#define WW_GRID_JUMP_JUMPS_H

#include "grid/index/landmarks.h"
#include "grid/jump/atlas.h"
#include "grid/jump/frontier.h"

#define WW_MOST_AT_ONCE 24
#define WW_MOST_SWEEPS (WW_MOST_AT_ONCE * WW_HEADINGS)

/* What is the same for all the first rays, or all the second rays, of one kind of sweep. */
typedef struct ww_fan {
    ww_layout layout;   /* of the view that the rays scan */
    int64_t place_step; /* in that view, for a step along the sweep's line */
    size_t row_bytes;
    ww_packed line_step, ray_step;
    uint8_t work[4]; /* of a node at a ray's end, by its openings */
    int16_t line_x, line_y;
} ww_fan;

/* One fan of one sweep from one node. */
typedef struct ww_fan_start {
    const ww_fan *fan;
    uint64_t place;
    uint32_t node;
} ww_fan_start;

/* Empty when zeroed. */
typedef struct ww_jumps {
    ww_frontier frontier;
    ww_lanes *lanes;
    const ww_atlas *atlas;
    uint64_t steps_walked[2]; /* without an atlas, for 4 and for 8 neighbours */
    bool diagonal;
    ww_fan fans[WW_HEADINGS][2];

    const ww_grid *grid;
    ww_point target;
    ww_guide guide; /* to the target, in lengths; may be empty */
    int64_t best_length;
    uint32_t best_node; /* the last before the target; 0 until a route is known */
    uint64_t expanded, offered;
    bool finished;

    WW_LIST(ww_node) offers; /* on their way into the frontier */
} ww_jumps;

/* Starts a search from any of `sources` to `target`, all floors. False if memory ran out. */
bool ww_jumps_begin(ww_jumps *jumps, const ww_grid *grid, bool diagonal, const ww_point *sources,
                    size_t count, ww_point target, const ww_guide *guide);

/* Expands up to `nodes` more, or until `finished`. False if memory ran out. */
bool ww_jumps_advance(ww_jumps *jumps, uint64_t nodes);

void ww_jumps_release(ww_jumps *jumps, const ww_allocator *allocator);

#endif
