/* A chunk as the relaxed search of walk_heuristic.h sees it. A span is a spot in a column, or
 * several that count as one place, and the room over it up to the next cube. Spans under the same
 * cube overlap. */
#ifndef WW_VOXEL_PLAN_SPANS_H
#define WW_VOXEL_PLAN_SPANS_H

#include "voxel/moves/masks.h"
#include "voxel/plan/slabs.h"

typedef enum ww_span_kind {
    WW_SPAN_DRY,  /* a spot in air, on a cube */
    WW_SPAN_WET,  /* a body of still water */
    WW_SPAN_VINE, /* a spot in one that has no floor */
    WW_SPAN_SLOW, /* one at its foot, or in a stream or lava */
    WW_SPAN_PIT,  /* room that may be passed, with no spot; its cost is 0, so no search enters it */
    WW_SPAN_ODD,  /* any others */
    WW_SPAN_KINDS
} ww_span_kind;

enum { WW_SPAN_UNREACHED = (1 << 22) - 1 };

/* Heights are those of the cell of the feet. */
typedef struct ww_span {
    int16_t low, top;   /* between which no cube is in the body's way */
    unsigned depth : 7; /* from `low` up to the highest spot */
    unsigned kind : 3;
    unsigned cost : 22; /* the search's own */
} ww_span;

WW_INLINE int32_t ww_highest_spot(const ww_span *span) {
    return span->low + (int32_t)span->depth;
}

WW_INLINE int32_t ww_clamp_level(int32_t level, int32_t lowest, int32_t highest) {
    return WW_MIN(WW_MAX(level, lowest), highest);
}

/* The spans of column `z * 16 + x` begin at its entry of `first`. They go from the top down, and
 * end with one that lies under every height and has a cost of 0. One more follows the last. */
typedef struct ww_spans {
    uint16_t first[256 + 1];
    ww_span items[];
} ww_spans;

/* The highest span from `span` down that begins no higher than `level`. How many lie over it cannot
 * be predicted, so the first two are passed without a branch. */
WW_INLINE ww_span *ww_span_under(ww_span *span, int32_t level) {
    span += span->low > level;
    span += span->low > level;
    while (WW_UNLIKELY(span->low > level))
        span++;
    return span;
}

/* NULL if memory ran out. Unknown ground has none. */
ww_spans *ww_spans_of(const ww_host *host, const ww_edge_table *edge_table, const ww_chunk *chunk,
                      ww_slabs *slabs);

#endif
