/* An estimate that knows of rock and caves, for goals that name blocks or are buried cells. Without
 * one, the cheapest route to an ore is proved only by trying every cheaper hole in the world.
 *
 * It comes from a relaxed search that runs backward from the goals, a section at a time, toward
 * the start: Silver's reverse resumable A*, with the tiles of Jeong and Whitaker's fast iterative
 * method. It is resumed as the search's key grows.
 *
 * Invariant: a cell's bound is final if it is below `reach` less the least cost of getting there
 * from the start. No other cell's final bound is below that difference. */
#ifndef WW_VOXEL_PLAN_BLOCK_HEURISTIC_H
#define WW_VOXEL_PLAN_BLOCK_HEURISTIC_H

#include <stdlib.h>

#include "base/heap.h"
#include "voxel/plan/relaxed_tile.h"

typedef struct ww_bounded_chunk {
    ww_chunk_pos at;
    ww_relaxed_chunk *ground;

    /* Its tiles from section `bottom` up, any of which may be NULL. There is no list until one is
     * needed. */
    ww_relaxed_tile **tiles;
    int32_t bottom, count;
} ww_bounded_chunk;

/* Adds nothing when zeroed. */
typedef struct ww_block_heuristic {
    bool is_active;
    uint32_t reach; /* a cost */
    bool is_full;   /* and so it reaches no further */

    /* Chunks and tiles are cut from a few large blocks, which a host may give huge pages. */
    WW_LIST(void *) slabs;
    uint8_t *unused;
    size_t unused_bytes;
    uint64_t bytes, most_bytes;

    ww_cell from;
    ww_box bounds;
    ww_relaxed_rules rules;
    WW_LIST(ww_bounded_chunk) chunks;
    ww_cell_table chunk_numbers; /* plus 1, with y = 0 */
    ww_heap unread, waiting;     /* chunks and tiles, by the least cost of a route through them */
    ww_relaxed_scratch *scratch;
    WW_LIST(ww_block_cost_cache) block_costs; /* by worker */
} ww_block_heuristic;

/* Whether the relaxed moves hold for this query. */
bool ww_block_heuristic_applies(const ww_goals *goals, ww_cost_model *model, ww_cell from);

/* For a search that stays within `bounds` along x and z. False if memory ran out. */
bool ww_block_heuristic_begin(ww_block_heuristic *heuristic, const ww_goals *goals,
                              const ww_cost_model *model, ww_cell from, ww_box bounds,
                              uint64_t most_bytes);

/* Frees all that it holds, and leaves it zeroed. */
void ww_block_heuristic_clear(const ww_allocator *allocator, ww_block_heuristic *heuristic);

/* Whether it can give a better estimate for a label with this key. */
static inline bool ww_block_heuristic_lags(const ww_block_heuristic *heuristic, uint32_t key) {
    return heuristic->is_active && !heuristic->is_full && heuristic->reach <= key;
}

/* Does a little work toward a greater reach. False if memory ran out. */
bool ww_block_heuristic_extend(ww_block_heuristic *heuristic, const ww_goals *goals,
                               const ww_cost_model *model, const ww_timer *timer);

/* The tile of a cell, or NULL if it has none yet. */
const ww_relaxed_tile *ww_block_heuristic_tile(const ww_block_heuristic *heuristic, ww_cell cell);

/* For a player whose feet are in `cell`. The caller keeps its `tile`, which is NULL at first.
 * `is_final` says that extending will not raise the estimate. */
WW_INLINE uint32_t ww_block_heuristic_at(const ww_block_heuristic *heuristic,
                                         const ww_relaxed_tile **tile, ww_cell cell,
                                         bool *is_final) {
    uint32_t walk = ww_relaxed_walk(heuristic->rules, llabs((int64_t)cell.x - heuristic->from.x),
                                    llabs((int64_t)cell.z - heuristic->from.z));
    uint32_t reach = heuristic->reach / WW_BOUND_UNIT, most = reach - WW_MIN(walk, reach);
    if (WW_UNLIKELY(!*tile))
        *tile = ww_block_heuristic_tile(heuristic, cell);
    uint32_t bound =
        *tile ? (*tile)->bounds[ww_section_cell(cell.x, 0, cell.z)][cell.y & 15] : most;
    *is_final = bound < most || heuristic->is_full;
    return WW_MIN(bound, most) * WW_BOUND_UNIT;
}

#endif
