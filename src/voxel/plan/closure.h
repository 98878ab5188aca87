/* Proving that a search which digs, and has run out of cells, missed none by forgetting its work.
 *
 * The first move of any route to leave the cells that the search has reached starts in one of them,
 * in a world where only blocks in their way have been dug. Such a move can also be made with all of
 * those gone but the floors of its two ends. So it is enough to try that for each cell that was not
 * reached, from each one nearby that was. A cell that this leads to counts as reached from then on,
 * until no more are found or one meets a goal. */
#ifndef WW_VOXEL_PLAN_CLOSURE_H
#define WW_VOXEL_PLAN_CLOSURE_H

#include "voxel/plan/search.h"

typedef enum ww_closure_state {
    WW_CLOSURE_CHECKING,
    WW_CLOSURE_PROVED,
    WW_CLOSURE_IN_DOUBT /* such moves might lead to a goal, or there are too many to try */
} ww_closure_state;

/* Release `added.entries` when done. */
typedef struct ww_closure {
    ww_closure_state state;
    ww_box ends, starts; /* all those to try, and those for the present end */
    ww_cell end, start;  /* the next pair; `start` counts only if `starts` is not empty */
    uint32_t blocks;     /* the fewest that a route to `end` has placed */
    uint64_t effort, pairs_tried;

    ww_cell_table added; /* the cells found here: 1, plus the fewest blocks placed */
    ww_box next_ends;    /* those to try again because of them */
} ww_closure;

void ww_closure_begin(ww_closure *closure, const ww_astar *search);

/* Goes on for a little while, unless the search's time is up first. */
void ww_closure_check(ww_closure *closure, ww_astar *search);

#endif
