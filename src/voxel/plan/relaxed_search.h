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

/* What each thread that reads chunks has to itself. They are cut from a few large blocks, which a
 * host may give huge pages. */
typedef struct ww_relaxed_worker {
    ww_block_cost_cache block_costs;
    WW_LIST(void *) slabs;
    uint8_t *unused;
    size_t unused_bytes;
} ww_relaxed_worker;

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
    WW_LIST(ww_relaxed_worker) workers;
    uint64_t bytes;
} ww_relaxed_search;

/* `search` is zeroed but for its members up to `is_halfway`. Check `out_of_memory` after any call.
 */
void ww_relaxed_begin(ww_relaxed_search *search);
void ww_relaxed_release(const ww_allocator *allocator, ww_relaxed_search *search);

/* Zeroed, and at the start of a cache line. NULL if memory ran out. */
void *ww_relaxed_allocate(const ww_relaxed_search *search, ww_relaxed_worker *worker, size_t bytes);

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

/* ---- For the moves ---- */

/* A cell whose x and z count from the corner of a chunk, and may lie in the next one. */
typedef struct ww_relaxed_cell {
    ww_relaxed_chunk *chunk;
    int32_t x, y, z;
} ww_relaxed_cell;

/* Eight cells of a column, from three under a given one. */
typedef struct ww_relaxed_column {
    ww_relaxed_chunk *chunk;
    uint32_t index;
    int32_t y;
    uint64_t codes;
    const uint16_t *bounds; /* of the given cell, and none of the eight is above these */
} ww_relaxed_column;

enum { WW_UNDER_FEET = 3 };

/* The bits of a word of codes that hold `flag` for each cell from `lowest` to `highest`. */
#define WW_CODES(flag, lowest, highest)                                                            \
    (UINT64_MAX / 0xFF * (flag) >> 8 * (7 - (highest) + (lowest)) << 8 * ((lowest) + WW_UNDER_FEET))

WW_INLINE uint8_t ww_code_at(uint64_t codes, int rise) {
    return (uint8_t)(codes >> 8 * (rise + WW_UNDER_FEET));
}

/* WW_CODE_CUBE for each cell that is no cube and has the flag. */
WW_INLINE uint64_t ww_codes_having(uint64_t codes, ww_cell_code flag) {
    return codes * (WW_CODE_CUBE / flag) & ~codes & WW_CODES(WW_CODE_CUBE, -3, 4);
}

WW_INLINE bool ww_is_uneven_at(uint64_t codes, int rise) {
    return ww_is_uneven(ww_code_at(codes, rise - 1), ww_code_at(codes, rise));
}

ww_relaxed_chunk *ww_relaxed_link(ww_relaxed_search *search, ww_relaxed_chunk *chunk, int dx,
                                  int dz);

/* The chunk that holds a column. */
WW_INLINE ww_relaxed_chunk *ww_relaxed_chunk_near(ww_relaxed_search *search,
                                                  ww_relaxed_chunk *chunk, int32_t x, int32_t z) {
    ww_relaxed_chunk *near = chunk->around[(z >> 4) + 1][(x >> 4) + 1];
    return WW_LIKELY(near) ? near : ww_relaxed_link(search, chunk, x >> 4, z >> 4);
}

/* For a column that runs past the lowest or highest layer. */
ww_relaxed_column ww_relaxed_outer_column(ww_relaxed_chunk *chunk, uint32_t index, int32_t y);

WW_INLINE ww_relaxed_column ww_relaxed_column_at(ww_relaxed_search *search, ww_relaxed_cell cell,
                                                 int dx, int dz) {
    ww_relaxed_chunk *chunk = ww_relaxed_chunk_near(search, cell.chunk, cell.x + dx, cell.z + dz);
    ww_relaxed_column column = {chunk, ww_section_cell(cell.x + dx, 0, cell.z + dz), cell.y, 0,
                                NULL};
    uint32_t lowest = (uint32_t)(cell.y - WW_UNDER_FEET - chunk->bottom);
    if (WW_UNLIKELY(lowest > (uint32_t)chunk->height - 8))
        return ww_relaxed_outer_column(chunk, column.index, cell.y);
    size_t at = (size_t)column.index * (size_t)chunk->height + lowest;
    memcpy(&column.codes, &chunk->codes[at], sizeof column.codes); /* little-endian */
    column.bounds = &chunk->bounds[at + WW_UNDER_FEET];
    return column;
}

/* Gives a cell a bound and queues it, unless it has one as low. */
void ww_relaxed_lower(ww_relaxed_search *search, ww_relaxed_chunk *chunk, uint32_t column,
                      int32_t y, uint32_t bound);

WW_INLINE void ww_relaxed_offer(ww_relaxed_search *search, const ww_relaxed_column *column,
                                int rise, uint32_t bound) {
    if (WW_UNLIKELY(bound < column->bounds[rise]))
        ww_relaxed_lower(search, column->chunk, column->index, column->y + rise, bound);
}

/* The same for a routine move without work that may cost far more, or not exist. If the player's
 * surroundings are as they were, the real edge to `search->end` decides. */
void ww_relaxed_lower_if_real(ww_relaxed_search *search, const ww_relaxed_column *column, int32_t y,
                              uint32_t bound);

WW_INLINE void ww_relaxed_offer_if_real(ww_relaxed_search *search, const ww_relaxed_column *column,
                                        int rise, uint32_t bound) {
    if (WW_UNLIKELY(bound < column->bounds[rise]))
        ww_relaxed_lower_if_real(search, column, column->y + rise, bound);
}

/* The same for a slanted jump, which no route takes from a cell that it has just made. */
void ww_relaxed_offer_slant(ww_relaxed_search *search, const ww_relaxed_column *column, int rise,
                            uint32_t bound);

typedef struct ww_obstruction {
    uint32_t dig[2]; /* the times to clear the cells of the feet and the head */
    bool has_floor;  /* after that */
} ww_obstruction;

/* Whether no one can stand in `search->end` without work. */
bool ww_relaxed_is_obstructed(ww_relaxed_search *search, ww_obstruction *found);

/* Queues the cell again, for ww_relaxed_last_resorts_to. */
void ww_relaxed_defer(ww_relaxed_search *search, ww_relaxed_cell cell, uint32_t bound);

/* Each offers a bound to the cells from which one move leads to `cell`, whose own is `bound`. */
void ww_relaxed_moves_to(ww_relaxed_search *search, const ww_relaxed_cell *cell, uint32_t bound);
void ww_relaxed_last_resorts_to(ww_relaxed_search *search, ww_relaxed_cell cell, uint32_t bound);

/* `around` are the columns along the level headings. */
void ww_relaxed_gaps_to(ww_relaxed_search *search, ww_relaxed_cell cell, uint32_t bound,
                        uint64_t own, const uint64_t around[WW_LEVEL_HEADINGS]);

/* The most cells above `cell` from which a player may fall into it; INT32_MAX for the open sky. */
int32_t ww_relaxed_highest_fall(const ww_relaxed_search *search, ww_relaxed_cell cell,
                                uint64_t own);

#endif
