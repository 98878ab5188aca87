/* The digging that no route to a buried goal can avoid, as an addition to the estimate. It is found
 * from the goal's side, for a body two cells high that can fly. Without it a search would try every
 * cheaper way in the world before it broke the first stone. */
#ifndef WW_VOXEL_PLAN_TOLL_H
#define WW_VOXEL_PLAN_TOLL_H

#include "base/heap.h"
#include "voxel/plan/goals.h"

/* Nothing is owed when zeroed. */
typedef struct ww_toll {
    bool is_pending;    /* it is still to be found, and `most` is 0 */
    uint32_t most;      /* owed wherever `owed` says no less; WW_FORBIDDEN if there is no way in */
    ww_cell_table owed; /* plus 1, by the cell of the feet, once the body is there */

    ww_goal_sweep seeds;
    WW_LIST(ww_cell) cells;
    ww_heap waiting;
    size_t most_cells, open_cells; /* to list; and those with room for a body, so far */
} ww_toll;

/* An exact search repays a toll that is traced much further. */
void ww_toll_reset(ww_toll *toll, const ww_goals *goals, const ww_tariff *tariff, bool is_exact);

/* Works on a pending toll until it is found or time is up. False if memory ran out. */
bool ww_toll_find(ww_toll *toll, const ww_goals *goals, ww_tariff *tariff, ww_timer *timer);
void ww_toll_release(const ww_allocator *allocator, ww_toll *toll);

/* For a player whose feet are in `cell`. */
uint32_t ww_toll_at(const ww_toll *toll, ww_cell cell);

#endif
