/* The relaxed search behind walk_heuristic.h: an A* over spans, backward from the goals.
 *
 * It takes a band of keys at a time, and within one goes by cost, as a wave that stays in the
 * cache. A span is expanded again whenever its cost falls, so the order only has to be roughly
 * right. */
#ifndef WW_VOXEL_PLAN_SPAN_SEARCH_H
#define WW_VOXEL_PLAN_SPAN_SEARCH_H

#include <stdlib.h>

#include "voxel/plan/cell_table.h"
#include "voxel/plan/span_rules.h"

typedef struct ww_span_chunk {
    ww_chunk_pos at;
    unsigned ready_quarters; /* a bit for each from which all chunks in reach have been read */
    uint32_t warm_band;      /* the latest in which its spans were fetched into the cache */
    _Atomic int state;
    ww_spans *spans; /* once `state` says so */
    ww_span_rows rows;

    /* By z and x: the chunks once the search has come to this one, and their spans once needed. */
    ww_spans *spans_around[9];
    struct ww_span_chunk *around[9];

    /* For each quarter, bits for the heights from which last resorts lead to it, from which those
     * that begin in it are due, and from which they have been taken. */
    uint64_t sought[4], due[4], taken[4];
} ww_span_chunk;

typedef struct ww_span_entry {
    ww_span_chunk *chunk;
    uint32_t cost;
    uint16_t span;
    uint8_t column;
} ww_span_entry;

typedef WW_LIST(ww_span_entry) ww_span_entries;

/* The last resorts into a quarter of a chunk. */
typedef struct ww_span_resorts {
    ww_span_chunk *chunk;
    uint64_t heights;
    unsigned quarter;
} ww_span_resorts;

/* A last resort is priced this much too low, so that the real search may put off looking for one.
 */
enum { WW_SPAN_RESORT_DELAY = 40 * WW_TICK };

enum { WW_SPAN_BAND = 1024, WW_SPAN_BANDS = 8 };    /* of keys, and how many have lists */
enum { WW_SPAN_BUCKET = 64, WW_SPAN_BUCKETS = 64 }; /* the same for a wave's costs */

typedef struct ww_span_search {
    const ww_world *world;
    const ww_allocator *allocator;
    ww_edge_table *edge_table;
    ww_cell from;
    uint32_t band, bucket; /* the present ones */
    uint64_t expanded;
    bool out_of_memory;

    WW_LIST(ww_span_chunk *) chunks; /* in the order in which they were wanted */
    size_t chunks_read;              /* all before this have been */
    ww_slabs for_spans, for_rows;
    ww_cell_table chunk_numbers; /* plus 1, with y = 0 */

    ww_span_entries bands[WW_SPAN_BANDS], buckets[WW_SPAN_BUCKETS];
    WW_LIST(ww_span_resorts) resorts[WW_SPAN_BANDS]; /* by the band in which they are due */
    ww_span_entries seeds;                           /* of the wave, the cheapest last */
    size_t in_buckets, taken;                        /* the latter from the present bucket */
    ww_span_rules rules;
} ww_span_search;

WW_INLINE unsigned ww_quarter_of(unsigned column) {
    return (column >> 3 & 1) | (column >> 6 & 2);
}

/* The least cost of getting from the start to a column. */
WW_INLINE uint32_t ww_walk_from_start(const ww_span_search *search, int32_t x, int32_t z) {
    uint32_t dx = (uint32_t)abs(x - search->from.x), dz = (uint32_t)abs(z - search->from.z);
    const ww_span_rules *rules = &search->rules;
    return WW_MAX(dx, dz) * rules->straight + WW_MIN(dx, dz) * (rules->diagonal - rules->straight);
}

WW_INLINE uint32_t ww_walk_to_column(const ww_span_search *search, const ww_span_chunk *chunk,
                                     unsigned column) {
    return ww_walk_from_start(search, chunk->at.x * 16 + (int32_t)(column % 16),
                              chunk->at.z * 16 + (int32_t)(column / 16));
}

/* Gives a span a lower cost, and queues it. One that lies beyond the bands goes in the last. */
static inline void ww_span_queue(ww_span_search *search, ww_span_chunk *chunk, unsigned column,
                                 ww_span *span, uint32_t cost) {
    uint32_t band = (cost + ww_walk_to_column(search, chunk, column)) / WW_SPAN_BAND;
    uint32_t bucket = cost / WW_SPAN_BUCKET;
    bool is_now = band <= search->band;
    band = WW_MIN(band, search->band + WW_SPAN_BANDS - 1);
    ww_span_entries *list =
        is_now ? &search->buckets[bucket % WW_SPAN_BUCKETS] : &search->bands[band % WW_SPAN_BANDS];
    search->in_buckets += is_now;
    span->cost = cost;
    if (!WW_APPEND(
            search->allocator, list,
            (ww_span_entry){chunk, cost, (uint16_t)(span - chunk->spans->items), (uint8_t)column}))
        search->out_of_memory = true;
}

/* The span that is being expanded. Columns count from the corner of its chunk. */
typedef struct ww_span_end {
    ww_span_search *search;
    ww_span_chunk *chunk;
    int x, z;
    ww_span_kind kind;
    int32_t low, high, top;
    uint32_t cost;
} ww_span_end;

WW_INLINE int ww_which_around(int x, int z) {
    return (z >> 4) * 3 + (x >> 4) + 4;
}

WW_INLINE ww_span *ww_spans_near(const ww_span_end *to, int x, int z) {
    ww_spans *spans = to->chunk->spans_around[ww_which_around(x, z)];
    return &spans->items[spans->first[ww_section_cell(x, 0, z)]];
}

static inline void ww_span_offer(const ww_span_end *to, int x, int z, ww_span *from,
                                 uint32_t cost) {
    if (cost < from->cost)
        ww_span_queue(to->search, to->chunk->around[ww_which_around(x, z)],
                      ww_section_cell(x, 0, z), from, cost);
}

/* ---- span_moves.c ---- */

/* Takes the moves that end in a span, whose quarter must be ready. */
void ww_span_expand(ww_span_search *search, ww_span_entry entry);

/* Queues the spans that the last resorts of the next band begin in. */
void ww_span_take_resorts(ww_span_search *search);

/* ---- span_jumps.c ---- */

/* `headings` has a bit for each from which a jump may arrive. `next` may be NULL, or have for each
 * the highest span of the next column that is no more than a safe fall above the end. */
void ww_span_take_jumps(const ww_span_end *to, unsigned headings, ww_span *const *next);

#endif
