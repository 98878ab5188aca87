/* A* on a contraction hierarchy: upward from the start and from the goals at once, steered by
 * landmarks. It ends when nothing queued could beat the best route on which the two have met. */
#ifndef WW_GRID_INDEX_HIERARCHY_BIDIRECTIONAL_ASTAR_H
#define WW_GRID_INDEX_HIERARCHY_BIDIRECTIONAL_ASTAR_H

#include "base/heap.h"
#include "grid/index/hierarchy/hierarchy.h"
#include "grid/index/landmarks.h"

/* A node where a side of the search begins, with a clear leg between it and the start or a goal. */
typedef struct ww_seed {
    uint32_t node;
    ww_side side;
    double leg;
    ww_point position, end;
} ww_seed;

/* A way to a node. A shorter way is a new entry. Entry 0 stands for none. */
typedef struct ww_astar_entry {
    double distance, priority;
    uint32_t slot;   /* twice the node, plus the side */
    uint32_t parent; /* an entry; 0 at a seed */
    uint32_t arc;    /* the number of the arc from the parent, or of the seed */
} ww_astar_entry;

/* What steers one side toward the other's ends. */
typedef struct ww_astar_aim {
    ww_landmark_bound landmarks; /* in lengths */
    ww_rect ends;                /* a box round them */
    double diagonal_gain;        /* what a diagonal saves on two straight steps, if there are any */
    const ww_point16 *positions;
} ww_astar_aim;

/* Empty when zeroed. */
typedef struct ww_bidirectional_astar {
    WW_LIST(uint32_t) best_entry; /* for each slot */
    WW_LIST(ww_astar_entry) entries;

    /* Most entries never come up. The heap holds only those whose priority is below `cutoff`. */
    ww_heap heap;
    double cutoff;
    ww_word_list due; /* entries on their way into the heap */

    const ww_hierarchy *hierarchy;
    ww_astar_aim aims[2];
    double length;       /* of the best route; infinity if there is none */
    uint32_t meeting[2]; /* its last entry on each side */
} ww_bidirectional_astar;

/* Looks for a route shorter than `length`, in the grid's index. False if memory ran out. */
bool ww_bidirectional_astar_run(ww_bidirectional_astar *search, const ww_grid *grid,
                                const ww_seed *seeds, size_t seed_count, double length);

void ww_bidirectional_astar_release(ww_bidirectional_astar *search, const ww_allocator *allocator);

#endif
