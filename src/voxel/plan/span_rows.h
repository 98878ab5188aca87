/* A chunk's spans as rows of bits along x, for following many jumps at once. A jump's level is that
 * of its takeoff, with feet that are well above their cell's floor counted in the next. */
#ifndef WW_VOXEL_PLAN_SPAN_ROWS_H
#define WW_VOXEL_PLAN_SPAN_ROWS_H

#include "voxel/plan/spans.h"

/* So many are read together. */
enum { WW_JUMP_LEVELS = 8 };

typedef enum ww_span_plane {
    /* Neither a wall nor a dry floor. Two such cells, one over the other, make a ditch and three a
     * chasm; so they go on into the ground under any span that might be one of those. */
    WW_SPAN_HOLLOW,

    WW_SPAN_TAKEOFF, /* a spot whose cost may yet fall */
    WW_SPAN_PLANES
} ww_span_plane;

/* The first and the last WW_JUMP_LEVELS levels stand for all beyond them. */
typedef struct ww_span_rows {
    uint16_t *bits; /* by z, plane and level */
    int32_t lowest, count;
} ww_span_rows;

/* False if memory ran out. */
bool ww_span_rows_make(const ww_allocator *allocator, const ww_spans *spans, ww_slabs *slabs,
                       ww_span_rows *rows);

WW_INLINE uint16_t *ww_span_row(const ww_span_rows *rows, int z, ww_span_plane plane) {
    return &rows->bits[(z * WW_SPAN_PLANES + (int)plane) * rows->count];
}

/* For a dry spot whose cost is final. */
WW_INLINE void ww_span_rows_close(ww_span_rows *rows, int x, int32_t y, int z) {
    if (WW_LIKELY(y >= rows->lowest))
        ww_span_row(rows, z, WW_SPAN_TAKEOFF)[y - rows->lowest] &= (uint16_t) ~(1U << x);
}

#endif
