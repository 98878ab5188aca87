/* A* backward from the goals toward the start, over moves that are simpler than the real ones: each
 * real move costs at least as much as some chain of them. It knows nothing of breath, blocks left,
 * doors or builds, and takes every block that is no cube for one that can be walked through.
 *
 * Costs are in WW_BOUND_UNIT. A cell's key is its bound, the least work of getting into it, and its
 * potential. So a wall of rock waits until digging it could pay. */
#ifndef WW_VOXEL_PLAN_RELAXED_SEARCH_H
#define WW_VOXEL_PLAN_RELAXED_SEARCH_H

#include <stdlib.h>

#include "voxel/moves/dig_and_place.h"
#include "voxel/plan/cost_model.h"
#include "voxel/plan/relaxed_chunk.h"
#include "voxel/plan/slabs.h"

enum {
    WW_RELAXED_STOP = WW_STOP_COST / WW_BOUND_UNIT,
    WW_RELAXED_PLACE = WW_PLACE_COST / WW_BOUND_UNIT,
    WW_TIMED_FALLS = 32 /* a higher one is taken to be no slower */
};

typedef struct ww_relaxed_rules {
    uint16_t run[3][2];                /* by the ends that are in water; straight and diagonal */
    uint16_t fall[WW_TIMED_FALLS + 1]; /* by cells */
    uint16_t rise, sinking, last_resort;
    int32_t highest_fall; /* onto a hard floor, in cells */
    bool places, pillars, flies, breathes;
} ww_relaxed_rules;

/* A cell in the queue, with its bound at that time. */
typedef struct ww_relaxed_item {
    uint16_t chunk, layer, bound;
    uint8_t column;
    bool is_for_last_resorts; /* it has been expanded, but for those */
} ww_relaxed_item;

typedef struct ww_relaxed_page {
    struct ww_relaxed_page *next;
    size_t count;
    ww_relaxed_item items[126];
} ww_relaxed_page;

typedef struct ww_relaxed_search {
    const ww_goals *goals;
    ww_cost_model *model;
    ww_graph_reader *reader;
    ww_relaxed_rules rules;
    ww_cell from;
    ww_box bounds;
    bool is_halfway; /* see ww_relaxed_potential */
    ww_box ends;     /* round goals that are cells */
    uint32_t span;   /* the least cost of getting there */

    bool out_of_memory;
    uint64_t expanded;

    ww_cell end; /* the cell that is being expanded */
    uint32_t bound_at_end;

    uint32_t key; /* no item's is less */
    size_t queued;
    ww_relaxed_page **buckets, *free_page; /* by key */

    WW_LIST(ww_relaxed_chunk *) chunks; /* the first is the wall round the known ground */
    ww_cell_table chunk_numbers;        /* with y = 0 */
    unsigned workers;                   /* the threads that read chunks */
    ww_block_cost_cache *block_costs;   /* one for each */
    ww_slabs memory;
} ww_relaxed_search;

/* `search` is zeroed but for its members up to `is_halfway`. Check `out_of_memory` after any call.
 */
void ww_relaxed_begin(ww_relaxed_search *search);
void ww_relaxed_release(const ww_allocator *allocator, ww_relaxed_search *search);

/* Zeroed. NULL if memory ran out. */
void *ww_relaxed_allocate(ww_relaxed_search *search, size_t bytes);

/* NULL if it has not been read, or is no part of the ground. */
ww_relaxed_chunk *ww_relaxed_find_chunk(const ww_relaxed_search *search, ww_chunk_pos at);

/* Reads it if need be. */
ww_relaxed_chunk *ww_relaxed_chunk_at(ww_relaxed_search *search, ww_chunk_pos at);

enum { WW_MOST_READ_AT_ONCE = 128 };

/* Reads those that are new, on all cores. */
void ww_relaxed_read_chunks(ww_relaxed_search *search, const ww_chunk_pos *positions, size_t count);

/* Expands up to `count` cells whose keys are below `end`. */
void ww_relaxed_run(ww_relaxed_search *search, uint32_t end, uint32_t count);

/* The least cost of getting so far along x and z. */
WW_INLINE uint32_t ww_relaxed_walk(const ww_relaxed_rules *rules, int32_t dx, int32_t dz) {
    uint32_t x = WW_MIN(abs(dx), WW_NO_BOUND), z = WW_MIN(abs(dz), WW_NO_BOUND);
    return WW_MAX(x, z) * rules->run[0][0] + WW_MIN(x, z) * (rules->run[0][1] - rules->run[0][0]);
}

WW_INLINE uint32_t ww_relaxed_walk_to(const ww_relaxed_rules *rules, ww_cell cell, ww_box box) {
    return ww_relaxed_walk(rules, WW_MAX(WW_MAX(box.min.x - cell.x, cell.x - box.max.x), 0),
                           WW_MAX(WW_MAX(box.min.z - cell.z, cell.z - box.max.z), 0));
}

/* What a cell's key adds to its bound: the least cost of getting there from the start. A search
 * that is to meet the real one halfway takes the mean of that and of how much nearer the goals the
 * cell is (Ikeda's average potential), so it spreads less on its way. */
WW_INLINE uint32_t ww_relaxed_potential(const ww_relaxed_search *search, ww_cell cell) {
    uint32_t walk =
        ww_relaxed_walk(&search->rules, cell.x - search->from.x, cell.z - search->from.z);
    if (!search->is_halfway)
        return walk;
    return (walk + search->span - ww_relaxed_walk_to(&search->rules, cell, search->ends)) / 2;
}

#endif
