/* Proving a goal sealed without searching the whole world: a flood from the goal's side, against
 * the direction of the moves. If it dries up before it meets the search, no route exists. It takes
 * every door for open, so it errs only toward proving nothing. It runs toward the start first, so
 * from an open goal it meets the search soon. */
#ifndef WW_VOXEL_PLAN_FLOOD_H
#define WW_VOXEL_PLAN_FLOOD_H

#include "voxel/plan/search.h"

typedef enum ww_reverse_flood_state {
    WW_FLOOD_NEW,
    WW_FLOOD_SEEDING,
    WW_FLOOD_SPREADING,
    WW_FLOOD_SEALED,
    WW_FLOOD_GAVE_UP /* it met the search, or cannot start from goals of this kind */
} ww_reverse_flood_state;

/* Empty when zeroed. */
typedef struct ww_reverse_flood {
    ww_reverse_flood_state state;
    WW_LIST(ww_cell) cells;
    ww_heap waiting; /* indices into `cells`, by distance from the start */
    bool saw_sky;
    ww_goal_column_iterator seeds;
    size_t seeded, spread; /* so many columns, and from so many cells */
    size_t leapt;          /* of `cells`, so many have had their long moves traced back too */

    /* 1, plus the least air that takes a diver from the cell to the next breath or the goal. */
    ww_cell_table reached;
    ww_cell_table sealed; /* what earlier floods have proved out of reach */
} ww_reverse_flood;

/* For new goals. Unless `forget` is set, the start, the cost model and the world are as before. */
void ww_reverse_flood_reset(ww_reverse_flood *flood, bool forget);
void ww_reverse_flood_release(const ww_allocator *allocator, ww_reverse_flood *flood);

/* Spreads until it has done so from `cells` cells in all, first sees the sky, or the search's time
 * is up. The search has expanded its start. */
void ww_reverse_flood_spread(ww_reverse_flood *flood, ww_astar *search, size_t cells);

#endif
