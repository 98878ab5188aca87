/* Spreading labels over any grid: Dijkstra's search or A*, with buckets in place of a heap.
 *
 * Cells wait in buckets of similar priority, as in delta-stepping (Meyer and Sanders). Those in the
 * first bucket are expanded together as a batch, in loops that have no branch to mispredict. A cell
 * that a later batch improves is simply expanded again, so the result is exact. */
#ifndef WW_GRID_BUCKET_ASTAR_H
#define WW_GRID_BUCKET_ASTAR_H

#include "base/heap.h"
#include "grid/index/landmarks.h"
#include "grid/relax.h"

#define WW_BUCKETS 256

typedef WW_LIST(ww_cell_id) ww_cell_ids;

typedef struct ww_bucket_rules {
    ww_movement movement;  /* its agent size is not used */
    bool backward;         /* a step pays for the cell that it leaves */
    const ww_rect *aim;    /* go first toward this box; NULL spreads evenly */
    ww_landmark_bound alt; /* with `aim`, sharpens its estimates; may be empty */
} ww_bucket_rules;

/* The least cost from a cell to the box that the search aims at, as terms ready to use. */
typedef struct ww_heuristic {
    double stride, per_stride;
    double centre[2], radius[2];
    double per_step, per_difference;
} ww_heuristic;

/* Empty when zeroed. All uses of one must be on grids of one size. */
typedef struct ww_bucket_astar {
    const ww_grid *grid;
    ww_bucket_rules rules;
    ww_heuristic heuristic;
    ww_relax_context context;
    ww_relax *relax;
    ww_labels labels;
    uint64_t expanded;
    uint64_t narrowed_at; /* `expanded` when `width` last changed */

    /* A cell's priority is its cost plus its estimate, and its bucket's number is
     * (priority - origin) / width. Those too far ahead for the ring wait in `distant`. */
    double origin, width;
    uint64_t current;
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

void ww_bucket_astar_release(ww_bucket_astar *astar, const ww_allocator *allocator);

#endif
