/* Checking the points that a caller names. */
#ifndef WW_VOXEL_PLAN_ENDPOINTS_H
#define WW_VOXEL_PLAN_ENDPOINTS_H

#include "voxel/plan/cost_model.h"

/* `what` is "start" or "goal". */
ww_status ww_check_cell(const char *what, ww_cell cell, ww_error *error);

/* The sand or gravel that a player is buried in, with all that would slide down after it. */
enum { WW_DEEPEST_BURIAL = 64 };

typedef struct ww_burial {
    ww_change changes[WW_DEEPEST_BURIAL]; /* from the top down */
    size_t count;
    uint32_t cost;
} ww_burial;

/* False unless the player is buried, may dig all of it, and then has a floor. */
bool ww_find_burial(const ww_world *world, ww_cost_model *model, ww_cell cell, ww_burial *burial);

/* Refuses a start in a block that cannot be dug out of, on unknown ground, or over a drop that the
 * cost model forbids. The message calls it `what`. */
ww_status ww_check_start(const ww_world *world, ww_cost_model *model, const char *what,
                         ww_cell cell, ww_error *error);

/* Refuses a goal in a block. */
ww_status ww_check_end(const ww_world *world, ww_cell cell, ww_error *error);

bool ww_is_under_the_sky(const ww_world *world, ww_cell cell);

typedef struct ww_chunk_counts {
    int known, unknown;
} ww_chunk_counts;

/* Of the chunks within `reach` blocks of a cell along x and z. */
ww_chunk_counts ww_count_chunks_near(const ww_world *world, ww_cell cell, int32_t reach);

#endif
