/* The columns within a jump of a landing, as bits. A `level` is how much higher than that landing a
 * jump begins. */
#ifndef WW_VOXEL_PLAN_RELAXED_WINDOW_H
#define WW_VOXEL_PLAN_RELAXED_WINDOW_H

#include "voxel/moves/gap.h"
#include "voxel/plan/relaxed_moves.h"

enum {
    WW_WINDOW_SIDE = 2 * WW_GAP_REACH + 1,
    WW_WINDOW_MIDDLE = WW_GAP_REACH + 1,
    WW_LOWEST_TAKEOFF = -1
};

/* One row of columns along x, at the eight levels of a word of codes. */
typedef uint16_t ww_row __attribute__((vector_size(16)));

/* By z, with an empty row at each end. */
typedef struct ww_window_rows {
    ww_row rows[WW_WINDOW_SIDE + 2];
} ww_window_rows;

void ww_load_window(ww_relaxed_search *search, ww_relaxed_cell cell, ww_row_plane plane,
                    ww_window_rows *loaded);

/* Keeps those at `levels` that are no further away than any jump goes. False if none is left. */
bool ww_keep_within_reach(ww_window_rows *takeoffs, ww_row levels);

WW_INLINE bool ww_row_is_empty(ww_row bits) {
    uint64_t halves[2];
    memcpy(halves, &bits, sizeof halves);
    return !(halves[0] | halves[1]);
}

WW_INLINE ww_row ww_row_level_up(ww_row bits) {
    return (ww_row){0, bits[0], bits[1], bits[2], bits[3], bits[4], bits[5], bits[6]};
}

/* All ones at the levels from the lowest takeoff to `highest`. */
WW_INLINE ww_row ww_levels_up_to(int32_t highest) {
    const ww_row lanes = {0, 1, 2, 3, 4, 5, 6, 7};
    return (ww_row)(lanes >= WW_LOWEST_TAKEOFF + WW_UNDER_FEET) &
           (ww_row)(lanes <= (uint16_t)(WW_MIN(highest, 4) + WW_UNDER_FEET));
}

typedef void ww_takeoff_visitor(void *context, int dx, int dz, int level);

WW_INLINE void ww_visit_both(const ww_window_rows *a, const ww_window_rows *b,
                             ww_takeoff_visitor *visit, void *context) {
    for (int dz = -WW_GAP_REACH; dz <= WW_GAP_REACH; dz++) {
        ww_row both = a->rows[WW_WINDOW_MIDDLE + dz] & b->rows[WW_WINDOW_MIDDLE + dz];
        uint64_t halves[2];
        memcpy(halves, &both, sizeof halves); /* little-endian */
        for (int half = 0; half < 2; half++)
            for (uint64_t bits = halves[half]; bits; bits &= bits - 1)
                visit(context, ww_lowest_bit(bits) % 16 - WW_GAP_REACH, dz,
                      half * 4 + ww_lowest_bit(bits) / 16 - WW_UNDER_FEET);
    }
}

#endif
