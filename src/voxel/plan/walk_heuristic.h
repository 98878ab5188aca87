/* An estimate for a long walk that knows of hills, woods and water. With the straight line alone,
 * the cheapest route is proved only by trying every move in an oval of a million columns.
 *
 * A relaxed search covers that oval instead, backward from the goals. Its places are spans, and its
 * moves need no shapes and no physics. On most ground it comes within 1% of the true cost, which
 * leaves the real search a narrow corridor. The estimate is consistent.
 *
 * Invariant: a span's cost is final if it is below `reach` less the least cost of getting there
 * from the start. No other span's final cost is below that difference. */
#ifndef WW_VOXEL_PLAN_WALK_HEURISTIC_H
#define WW_VOXEL_PLAN_WALK_HEURISTIC_H

#include "voxel/plan/span_search.h"

typedef struct ww_walk_heuristic {
    uint32_t reach; /* a cost; WW_SPAN_UNREACHED once the search has run out of spans */
    ww_span_search search;
} ww_walk_heuristic;

/* Whether it can be had: the player only walks, and the goals lie in few columns, near enough. */
bool ww_walk_heuristic_applies(const ww_goals *goals, const ww_cost_model *model, ww_cell from);

/* NULL if memory ran out. */
ww_walk_heuristic *ww_walk_heuristic_begin(const ww_goals *goals, const ww_cost_model *model,
                                           ww_cell from);
void ww_walk_heuristic_destroy(const ww_allocator *allocator, ww_walk_heuristic *heuristic);

/* Does a few milliseconds of work toward a greater reach, and stops if it gets there. The estimates
 * at a reach do not depend on `workers`. False if memory ran out. */
bool ww_walk_heuristic_extend(ww_walk_heuristic *heuristic, unsigned workers);

/* Frees what only extending needs. After this it no longer reads the world. */
void ww_walk_heuristic_finish(ww_walk_heuristic *heuristic);

static inline uint64_t ww_walk_heuristic_bytes(const ww_walk_heuristic *heuristic) {
    return heuristic ? heuristic->search.for_spans.bytes + heuristic->search.for_rows.bytes : 0;
}

/* NULL if the cell's chunk has not been read. */
ww_spans *ww_walk_heuristic_spans(const ww_walk_heuristic *heuristic, ww_cell cell);

/* For a player whose feet are in `cell`. `spans` are those of its chunk, or NULL. */
WW_INLINE uint32_t ww_walk_heuristic_at(const ww_walk_heuristic *heuristic, ww_spans *spans,
                                        ww_cell cell) {
    uint32_t walk = ww_walk_from_start(&heuristic->search, cell.x, cell.z);
    uint32_t most = heuristic->reach - WW_MIN(walk, heuristic->reach);
    if (!spans)
        return most;
    const ww_span *span =
        ww_span_under(&spans->items[spans->first[ww_section_cell(cell.x, 0, cell.z)]], cell.y);
    return WW_MIN((uint32_t)span->cost, most);
}

#endif
