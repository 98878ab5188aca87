/* Finding the blocks that WW_GOAL_BLOCK names, from the palettes of the chunks, nearest first. If
 * there are none, nothing need be searched; and a few can be searched for as cells, with an
 * estimate.
 */
#ifndef WW_VOXEL_PLAN_BLOCK_TARGETS_H
#define WW_VOXEL_PLAN_BLOCK_TARGETS_H

#include "base/heap.h"
#include "voxel/plan/goals.h"

enum { WW_MAX_TARGETS = 64 };

typedef struct ww_target {
    ww_cell cell;
    uint64_t distance; /* a rough cost of getting there */
} ww_target;

typedef struct ww_checked_chunk {
    ww_chunk_pos at;
    bool may_hold;
} ww_checked_chunk;

/* Idle when zeroed. */
typedef struct ww_block_targets {
    bool is_scanning;
    bool is_complete; /* every chunk within the bounds has been scanned */
    ww_cell from;
    ww_box bounds;
    uint32_t vertical_cost; /* of a block up or down */

    WW_LIST(ww_block) blocks;
    ww_heap chunks; /* still to scan, by distance */
    bool has_listed_near, has_listed_all;
    WW_LIST(ww_checked_chunk) checked; /* their palettes have been read; the next one is last */
    size_t scanned;
    uint64_t effort; /* since the first find, counted in nodes of a search */

    size_t found;
    ww_target nearest[WW_MAX_TARGETS]; /* of those found, in order */
    WW_LIST(ww_goal) goals;
} ww_block_targets;

/* Dry land near a swimmer in `from`, within `bounds` along x and z. If there is none, or `from` is
 * not in open water, it is `from` itself. */
ww_cell ww_nearest_shore(const ww_world *world, ww_cell from, ww_box bounds);

/* Begins a scan if any of the goals names a block. False if memory ran out. */
bool ww_block_targets_begin(ww_block_targets *targets, const ww_goals *goals, ww_cost_model *model,
                            ww_cell from, ww_box bounds);

/* Scans one more chunk. Without a timer it may read others ahead. What it has found and its
 * `effort` depend neither on that nor on which chunks were decoded before. */
ww_status ww_block_targets_scan(ww_block_targets *targets, const ww_goals *goals, ww_timer *timer,
                                ww_error *error);

/* Whether `nearest` holds every such block. */
static inline bool ww_block_targets_are_all_known(const ww_block_targets *targets) {
    return targets->is_complete && targets->found <= WW_MAX_TARGETS;
}

/* Fills `targets->goals` with `goals`, but with up to `most` of the nearest cells in place of the
 * names of blocks. `goals` must outlast them. False if memory ran out. */
bool ww_block_targets_as_goals(ww_block_targets *targets, ww_goals *goals, size_t most);

void ww_block_targets_release(const ww_allocator *allocator, ww_block_targets *targets);

#endif
