/* An estimate that knows of rock, hills and caves. Without one, the cheapest route that may dig is
 * proved only by trying every cheaper hole in the world.
 *
 * It comes from the search of relaxed_search.h, which is resumed as the real search's key grows:
 * Silver's reverse resumable A*. For goals near the surface it gets only a share of the time, and
 * the two searches meet halfway.
 *
 * Invariant: a cell's bound is final if it is below `reach` less the cell's potential. No other
 * cell's final bound is below that difference. */
#ifndef WW_VOXEL_PLAN_BLOCK_HEURISTIC_H
#define WW_VOXEL_PLAN_BLOCK_HEURISTIC_H

#include "base/heap.h"
#include "voxel/plan/relaxed_search.h"

/* The estimate falls along a last resort by this much less than its cost, at least. So the search
 * need not look for one as soon as it has reached the takeoff. */
enum { WW_LAST_RESORT_DELAY = 60 * WW_TICK };

/* Adds nothing when zeroed. */
typedef struct ww_block_heuristic {
    bool is_active;
    uint32_t reach; /* a cost */
    bool is_full;   /* and so it reaches no further */
    uint64_t most_bytes;
    uint64_t most_cells; /* to expand, for now */
    ww_relaxed_search relaxed;
    ww_heap unread; /* chunks that may hold targets, by the least cost of a route to them */
    bool seeks_liquid;
} ww_block_heuristic;

/* Whether the relaxed moves hold for this query. */
bool ww_block_heuristic_applies(const ww_goals *goals, ww_cost_model *model, ww_cell from);

/* The search that a heuristic serves. */
typedef struct ww_block_heuristic_setup {
    const ww_goals *goals;
    ww_cost_model *model;
    ww_graph_reader *reader;
    ww_cell from;
    ww_box bounds;   /* along x and z */
    bool is_halfway; /* only for goals that are cells */
    uint64_t most_bytes;
} ww_block_heuristic_setup;

/* False if memory ran out. */
bool ww_block_heuristic_begin(ww_block_heuristic *heuristic, const ww_block_heuristic_setup *setup);

/* Gives one that meets the search halfway its share of the work, for so many nodes. */
void ww_block_heuristic_keep_pace(ww_block_heuristic *heuristic, uint64_t nodes);

/* Frees all that it holds, and leaves it zeroed. */
void ww_block_heuristic_clear(const ww_allocator *allocator, ww_block_heuristic *heuristic);

/* Whether it is to be extended before a label with this key is expanded. */
static inline bool ww_block_heuristic_lags(const ww_block_heuristic *heuristic, uint32_t key) {
    return heuristic->is_active && !heuristic->is_full && heuristic->reach <= key &&
           heuristic->relaxed.expanded < heuristic->most_cells;
}

/* Does a little work toward a greater reach. False if memory ran out. */
bool ww_block_heuristic_extend(ww_block_heuristic *heuristic, const ww_timer *timer);

/* For a player whose feet are in `cell`. The caller keeps its `chunk`, which is NULL at first.
 * `is_final` says that extending will not raise the estimate. */
WW_INLINE uint32_t ww_block_heuristic_at(const ww_block_heuristic *heuristic,
                                         const ww_relaxed_chunk **chunk, ww_cell cell,
                                         bool *is_final) {
    const ww_relaxed_search *relaxed = &heuristic->relaxed;
    uint32_t potential = ww_relaxed_potential(relaxed, cell);
    uint32_t reach = heuristic->reach / WW_BOUND_UNIT, most = reach - WW_MIN(potential, reach);
    if (WW_UNLIKELY(!*chunk))
        *chunk = ww_relaxed_find_chunk(relaxed, (ww_chunk_pos){cell.x >> 4, cell.z >> 4});
    uint32_t column = ww_section_cell(cell.x, 0, cell.z);
    uint32_t bound = *chunk ? (*chunk)->bounds[ww_relaxed_place(*chunk, column, cell.y)] : most;
    *is_final = bound < most || heuristic->is_full;
    return WW_MIN(bound, most) * WW_BOUND_UNIT;
}

#endif
