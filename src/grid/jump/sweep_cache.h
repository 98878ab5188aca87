/* Sweeps, and the bitmaps that make them quick.
 *
 * A sweep walks a line and casts two rays from each cell on it. With 8 neighbours the line is a
 * diagonal and the rays are its two sides. With 4 it runs south or north, and they go east and
 * west. Sweep `s` moves to the right of heading `s`, which is its first ray's.
 *
 * Most rays just hit a wall. A sweep cache marks those that do not, the *live* ones, and where each
 * line ends, with the bits of a line side by side, so that three loads scan 32 steps. It only saves
 * time: a scan without one leads to the same jump points in the same order. */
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

/* The sweep that covers the cell at this offset. */
WW_INLINE unsigned ww_sweep_toward(ww_point way, bool diagonal) {
    return (way.y < 0 ? 2 : 0) + (diagonal && (way.x < 0) != (way.y < 0));
}

/* Bit i stands for the cell i steps along the line. Bits past the lowest of `last` mean nothing. */
typedef struct ww_sweep_masks {
    uint32_t last;    /* the next step is illegal, or ends at a jump point */
    uint32_t live[2]; /* the first and the second ray may find a jump point */
} ww_sweep_masks;

typedef struct ww_sweep_cache {
    ww_jump_rule rule;
    struct ww_sweep_bitmaps {
        ww_layout live[2];
        int64_t last_after; /* from a cell's bit in live[0] to its bit of `last` */
    } sweeps[WW_HEADINGS];
    uint64_t bits[];
} ww_sweep_cache;

/* About how many steps of scanning without a sweep cache take as long as making one; UINT64_MAX
 * where it would take too much memory. */
uint64_t ww_sweep_cache_price(const ww_bitboards *boards, ww_jump_rule rule);

/* The sweep cache, which the first call makes and publishes. NULL if memory ran out. */
const ww_sweep_cache *ww_sweep_cache_of(ww_bitboards *boards, ww_jump_rule rule,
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

/* A sweep's step from each of 64 cells in a row of its view. Where corners may be cut, a step that
 * passes a wall can have a forced neighbour: the diagonal that turns round that wall. */
typedef struct ww_line_steps {
    uint64_t legal, forced_left, forced_right;
} ww_line_steps;

/* `floors[right][ahead]` has the floors that lie so far from those cells. */
WW_INLINE ww_line_steps ww_line_steps_of(uint64_t floors[3][3], ww_jump_rule rule) {
    uint64_t ahead = floors[0][1], right = floors[1][0], next = floors[1][1];
    if (!ww_rule_cuts_corners(rule))
        return (ww_line_steps){.legal = rule == WW_JUMP_FOUR ? right : ahead & right & next};
    uint64_t squeezes = rule == WW_JUMP_ALWAYS ? UINT64_MAX : 0;
    uint64_t legal = next & (ahead | right | squeezes);
    return (ww_line_steps){legal, legal & ~ahead & floors[0][2] & (floors[1][2] | squeezes),
                           legal & ~right & floors[2][0] & (floors[2][1] | squeezes)};
}

/* Only bit 0 counts. It stands for the cell at bit `place` of the sweep's view. */
WW_INLINE ww_line_steps ww_line_step_from(const uint64_t *bits, uint64_t place, size_t row_bytes,
                                          ww_jump_rule rule) {
    uint64_t floors[3][3];
#pragma GCC unroll 3
    for (size_t right = 0; right < 3; right++) {
        floors[right][0] = ww_bits_from((const unsigned char *)bits + right * row_bytes, place);
        floors[right][1] = floors[right][0] >> 1;
        floors[right][2] = floors[right][0] >> 2;
    }
    return ww_line_steps_of(floors, rule);
}

WW_INLINE uint64_t ww_line_ends(ww_line_steps steps) {
    return ~steps.legal | steps.forced_left | steps.forced_right;
}

WW_INLINE bool ww_line_ends_at(const ww_bitboards *boards, unsigned sweep, ww_point floor,
                               ww_jump_rule rule) {
    const ww_bitboard *view = &boards->views[sweep];
    uint64_t place = ww_place(&view->layout, floor);
    return ww_line_ends(ww_line_step_from(boards->bits, place, view->row_bytes, rule)) & 1;
}

/* The masks without a cache. Adds to `walked` the steps that one would have saved. */
WW_INLINE ww_sweep_masks ww_scan_sweep_masks(const ww_bitboards *boards, unsigned sweep,
                                             ww_point at, ww_jump_rule rule, uint64_t *walked) {
    const bool diagonal = ww_rule_has_diagonals(rule);
    ww_sweep_masks masks = {0};
    for (int step = 0; step < WW_MASK_STEPS && !masks.last; step++) {
        ww_ray first = ww_cast_ray(boards, sweep, at, rule);
        ww_ray second = ww_cast_ray(boards, ww_second_heading(sweep, diagonal), at, rule);
        masks.live[0] |= (uint32_t)(first.openings != 0) << step;
        masks.live[1] |= (uint32_t)(second.openings != 0) << step;
        masks.last = (uint32_t)ww_line_ends_at(boards, sweep, at, rule) << step;
        *walked += step > 0;
        at = ww_neighbor(at, ww_sweep_direction(sweep, diagonal));
    }
    return masks;
}

#endif
