/* Dijkstra's search or A* on any grid, with buckets in place of a heap.
 *
 * Cells wait in buckets of similar priority, as in delta-stepping (Meyer and Sanders). Those in the
 * first bucket are expanded in batches, by loops that have no branch to mispredict. A cell that a
 * later batch improves is simply expanded again, so the result is exact. */
#ifndef WW_GRID_BUCKET_ASTAR_H
#define WW_GRID_BUCKET_ASTAR_H

#include "base/heap.h"
#include "grid/heuristic.h"
#include "grid/index/landmarks.h"
#include "grid/relax.h"

#define WW_BUCKETS 256

typedef WW_LIST(ww_cell_id) ww_cell_ids;

/* The cheapest route so far through a cell that both halves of a bidirectional search have reached.
 */
typedef struct ww_meeting {
    double cost;
    ww_cell_id cell;
} ww_meeting;

/* Whatever these point to must outlast the search. */
typedef struct ww_bucket_rules {
    ww_movement movement; /* resolved; its agent's size is not used */
    bool backward;        /* finds the costs to the sources, not from them */

    const ww_heuristic *ahead; /* toward the targets; NULL for Dijkstra's search */
    ww_landmark_bound alt;     /* sharpens `ahead`; may be empty */

    /* For one half of a bidirectional search, else NULL. A cell's estimate is then half of `ahead`
     * less half of `behind`, so that those of the two halves cancel (Ikeda and others). */
    const ww_heuristic *behind;
    const ww_labels *other_half;
    ww_meeting *meeting;
} ww_bucket_rules;

/* Empty when zeroed. It must not move while in use, and all uses must be on grids of one size. */
typedef struct ww_bucket_astar {
    const ww_grid *grid;
    ww_bucket_rules rules;
    ww_relax_context context;
    ww_relax *relax;
    ww_labels labels;
    uint64_t expanded;
    uint64_t narrowed_at; /* `expanded` when `width` last changed */

    /* A cell's priority is its cost plus its estimate, and its bucket's number is
     * (priority - origin) / width. Those too far ahead for the ring wait in `distant`. */
    double origin, width, least_width;
    uint64_t current;
    size_t taken; /* from the front of the current bucket */
    ww_cell_ids ring[WW_BUCKETS];
    size_t in_ring;
    ww_heap distant;
} ww_bucket_astar;

/* Starts from `sources`, which are floors. False if memory ran out. */
bool ww_bucket_astar_begin(ww_bucket_astar *astar, const ww_grid *grid,
                           const ww_bucket_rules *rules, const ww_point *sources, size_t count);

/* Expands up to `most` cells. It stops sooner, but only at the end of a bucket, once `enough` are
 * done or the bound has passed `limit`. False if memory ran out. */
bool ww_bucket_astar_expand(ww_bucket_astar *astar, uint64_t enough, uint64_t most, double limit);

/* Every cell whose priority is below this has its final label. Infinity once all have. */
double ww_bucket_astar_bound(const ww_bucket_astar *astar);

/* Updates the meeting, if the other half has reached `cell` too. */
void ww_bucket_astar_meet_at(const ww_bucket_astar *astar, ww_cell_id cell);

/* The same for every cell in the queue. */
void ww_bucket_astar_meet_queued(const ww_bucket_astar *astar);

void ww_bucket_astar_release(ww_bucket_astar *astar, const ww_allocator *allocator);

#endif
