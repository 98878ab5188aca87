/* Sweeps, and the bitmaps that make them quick.
 *
 * A sweep walks a line and casts two rays from each cell on it. With 8 neighbours the line is a
 * diagonal and the rays are its two sides. With 4 it runs south or north, and they go east and
 * west. Sweep `s` moves to the right of heading `s`, which is its first ray's.
 *
 * Most rays just hit a wall. A sweep cache marks those that do not, and where each line ends, with
 * the bits of a line side by side, so that three loads scan 32 steps. It only saves time: a scan
 * without one leads to the same jump points in the same order. */
#ifndef WW_GRID_JUMP_SWEEP_CACHE_H
#define WW_GRID_JUMP_SWEEP_CACHE_H

#include "grid/jump/bitboards.h"

#define WW_MASK_STEPS 32

/* The direction of a sweep's line, and the heading of its second ray. */
WW_INLINE unsigned ww_sweep_direction(unsigned sweep, bool diagonal) {
    return (2 * sweep + 2 - diagonal) % WW_DIRECTIONS;
}

WW_INLINE unsigned ww_second_heading(unsigned sweep, bool diagonal) {
    return (sweep + 2 - diagonal) % WW_HEADINGS;
}

/* Bit i stands for the cell i steps along the line. Bits past the lowest of `last` mean nothing. */
typedef struct ww_sweep_masks {
    uint32_t last;    /* the line cannot go on from here */
    uint32_t live[2]; /* the first and the second ray may find a jump point */
} ww_sweep_masks;

typedef struct ww_sweep_cache {
    bool diagonal;
    struct ww_sweep_bitmaps {
        ww_layout live[2];
        int64_t last_after; /* from a cell's bit in live[0] to its bit of `last` */
    } sweeps[WW_HEADINGS];
    uint64_t bits[];
} ww_sweep_cache;

/* About how many steps of scanning without a sweep cache take as long as making one; UINT64_MAX
 * where it would take too much memory. */
uint64_t ww_sweep_cache_price(const ww_bitboards *boards, bool diagonal);

/* The sweep cache, which the first call makes and publishes. NULL if memory ran out. */
const ww_sweep_cache *ww_sweep_cache_of(ww_bitboards *boards, bool diagonal,
                                        const ww_allocator *allocator);

/* Flips a point's bit in one view, and mends what the sweep caches derive from that view. */
void ww_flip_with_sweep_caches(ww_bitboards *boards, unsigned heading, ww_point point);

WW_INLINE ww_sweep_masks ww_cached_sweep_masks(const ww_sweep_cache *cache, unsigned sweep,
                                               ww_point from) {
    const struct ww_sweep_bitmaps *bitmaps = &cache->sweeps[sweep];
    uint64_t first = ww_place(&bitmaps->live[0], from), second = ww_place(&bitmaps->live[1], from);
    return (ww_sweep_masks){
        (uint32_t)ww_bits_from(cache->bits, first + bitmaps->last_after),
        {(uint32_t)ww_bits_from(cache->bits, first), (uint32_t)ww_bits_from(cache->bits, second)}};
}

/* Whether a sweep can step on from the floor at bit `place` of its view. It cuts no corner. */
WW_INLINE bool ww_sweep_goes_on(const ww_bitboards *boards, unsigned sweep, uint64_t place,
                                bool diagonal) {
    uint64_t needed = diagonal ? 3 : 1, row_bits = (uint64_t)boards->views[sweep].row_bytes * 8;
    return (ww_bits_from(boards->bits, place) & ww_bits_from(boards->bits, place + row_bits) &
            needed) == needed;
}

/* Adds the steps that it takes to `walked`. */
WW_INLINE ww_sweep_masks ww_scan_sweep_masks(const ww_bitboards *boards, unsigned sweep,
                                             ww_point at, bool diagonal, uint64_t *walked) {
    ww_sweep_masks masks = {0};
    for (int step = 0; step < WW_MASK_STEPS && !masks.last; step++) {
        uint32_t first = ww_cast_ray(boards, sweep, at).openings != 0;
        uint32_t second = ww_cast_ray(boards, ww_second_heading(sweep, diagonal), at).openings != 0;
        uint64_t place = ww_place(&boards->views[sweep].layout, at);
        masks.live[0] |= first << step;
        masks.live[1] |= second << step;
        masks.last = (uint32_t)!ww_sweep_goes_on(boards, sweep, place, diagonal) << step;
        ++*walked;
        at = ww_neighbor(at, ww_sweep_direction(sweep, diagonal));
    }
    return masks;
}

#endif
