/* The digging that no route to a buried goal can avoid, as an addition to the estimate. It is found
 * from the goal's side, for a body two cells high that can fly. Without it a search would try every
 * cheaper way in the world before it broke the first stone. */
#ifndef WW_VOXEL_PLAN_DIG_HEURISTIC_H
#define WW_VOXEL_PLAN_DIG_HEURISTIC_H

#include "base/heap.h"
#include "voxel/plan/goals.h"

/* Adds nothing when zeroed. */
typedef struct ww_dig_heuristic {
    bool is_pending;     /* it is still to be built, and `most` is 0 */
    uint32_t most;       /* the bound of every other cell; WW_FORBIDDEN if there is no way in */
    ww_cell_table bound; /* plus 1, by the cell of the feet, once the body is there */
    ww_box extent;       /* of those cells */

    ww_goal_column_iterator seeds;
    WW_LIST(ww_cell) cells;
    ww_heap waiting;
    size_t most_cells, open_cells; /* to list; and those with room for a body, so far */
} ww_dig_heuristic;

/* It will be traced over at most `most_cells`. */
void ww_dig_heuristic_reset(ww_dig_heuristic *dig_heuristic, const ww_goals *goals,
                            const ww_cost_model *model, size_t most_cells);

/* Works on a pending dig heuristic until it is found or time is up. False if memory ran out. */
bool ww_dig_heuristic_build(ww_dig_heuristic *dig_heuristic, const ww_goals *goals,
                            ww_cost_model *model, ww_timer *timer);
void ww_dig_heuristic_release(const ww_allocator *allocator, ww_dig_heuristic *dig_heuristic);

/* For a player whose feet are in `cell`. */
uint32_t ww_dig_heuristic_at(const ww_dig_heuristic *dig_heuristic, ww_cell cell);

/* For one who can get to `dug` for nothing, with the feet or the head. */
uint32_t ww_dig_heuristic_past(const ww_dig_heuristic *dig_heuristic, ww_cost_model *model,
                               const ww_world *world, ww_cell dug);

#endif
