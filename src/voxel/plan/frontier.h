/* Where to leave the known ground for a goal that it does not lead to.
 *
 * Unknown chunks are taken to be open ground that is somewhat dearer to cross. A Dijkstra search
 * over whole chunks gives each its distance to the goals. Known chunks are very dear in it, since a
 * search has found no way through them, so that the way round a wall starts at the ends of what has
 * been seen of it and not on the far side of the known ground. */
#ifndef WW_VOXEL_PLAN_FRONTIER_H
#define WW_VOXEL_PLAN_FRONTIER_H

#include "base/heap.h"
#include "voxel/plan/goals.h"

typedef struct ww_frontier_chunk {
    bool known;
    bool in_hole;    /* unknown, and joined to a goal by others that are */
    uint32_t exit;   /* 1 + the index of the best of `exits` from here; 0 until that is needed */
    double distance; /* from its centre, in blocks of open ground */
} ww_frontier_chunk;

/* The frontier is limited to `radius` blocks along x and z: from `origin` if there is one, and else
 * from the goals. */
typedef struct ww_frontier_limit {
    double radius;
    const ww_cell *origin;
} ww_frontier_limit;

/* Empty when zeroed. */
typedef struct ww_frontier {
    const ww_goals *goals; /* any that has no place is a height, and then all ground is as good */
    ww_frontier_limit limit;
    ww_chunk_pos min, max; /* of the window that `chunks` covers, row by row */
    WW_LIST(ww_frontier_chunk) chunks;
    WW_LIST(ww_chunk_pos) exits; /* the unknown chunks beside known ones */
    WW_LIST(ww_goal) rim;        /* see ww_frontier_find_rim */
    bool only_holes;             /* no other unknown ground is worth going to */
    ww_heap queue;
} ww_frontier;

/* For `goals`, which must outlast it. False if memory ran out. */
bool ww_frontier_build(ww_frontier *frontier, const ww_goals *goals, ww_cell start,
                       ww_frontier_limit limit);
void ww_frontier_release(const ww_allocator *allocator, ww_frontier *frontier);

/* Is met beside unknown ground. Its estimate counts the whole way to the real goals, even there, so
 * a search ends where the known and the unknown part together are least. */
ww_goal ww_frontier_goal(ww_frontier *frontier);

/* If known ground lies all round the goals, fills `rim` with them and with the columns beside the
 * unknown holes that they are in; else leaves it empty. False if memory ran out. */
bool ww_frontier_find_rim(ww_frontier *frontier);

/* Whether `cell` is beside unknown ground other than those holes. */
bool ww_frontier_leads_out(const ww_frontier *frontier, ww_cell cell);

#endif
