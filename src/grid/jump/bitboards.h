/* The floors as seen by someone heading east, south, west or north.
 *
 * Each view is the grid turned so that forward is the next bit and the right hand is the next row.
 * One piece of code then scans in any heading, 56 cells at a time, with no branch on which. */
#ifndef WW_GRID_JUMP_BITBOARDS_H
#define WW_GRID_JUMP_BITBOARDS_H

#include "grid/moves.h"

enum { WW_HEADINGS = 4 }; /* heading h is direction 2h */
enum { WW_LEFT = 1, WW_RIGHT = 2 };

/* The ways of moving, which differ in their jump points: 4 neighbours, or 8 with a corner rule. */
typedef enum ww_jump_rule {
    WW_JUMP_FOUR,
    WW_JUMP_NEVER,
    WW_JUMP_ONE,
    WW_JUMP_ALWAYS,
    WW_JUMP_RULES
} ww_jump_rule;

WW_INLINE ww_jump_rule ww_jump_rule_of(const ww_movement *movement) {
    return movement->neighbors == 4                ? WW_JUMP_FOUR
           : movement->corners == WW_CORNERS_NEVER ? WW_JUMP_NEVER
           : movement->corners == WW_CORNERS_ONE   ? WW_JUMP_ONE
                                                   : WW_JUMP_ALWAYS;
}

WW_INLINE bool ww_rule_has_diagonals(ww_jump_rule rule) {
    return rule != WW_JUMP_FOUR;
}

WW_INLINE bool ww_rule_cuts_corners(ww_jump_rule rule) {
    return rule >= WW_JUMP_ONE;
}

/* Where a point's bit lies in some array. */
typedef struct ww_layout {
    int64_t origin, per_x, per_y;
} ww_layout;

WW_INLINE uint64_t ww_place(const ww_layout *layout, ww_point point) {
    return (uint64_t)(layout->origin + point.x * layout->per_x + point.y * layout->per_y);
}

typedef struct ww_bitboard {
    ww_layout layout;       /* within the `bits` that all four views share */
    size_t row_bytes;       /* a multiple of 8 */
    uint32_t rows, columns; /* the ring of walls included */
    size_t first_word;
} ww_bitboard;

#define WW_RECENT_FLIPS 256

typedef struct ww_bitboards {
    ww_bitboard views[WW_HEADINGS];
    _Atomic(struct ww_sweep_cache *) sweep_caches[WW_JUMP_RULES];
    uint64_t flips;                         /* so far */
    ww_point recent_flips[WW_RECENT_FLIPS]; /* flip f is at f % the count */
    uint64_t bits[];
} ww_bitboards;

/* The grid's bitboards, which the first call makes. NULL if memory ran out. */
ww_bitboards *ww_bitboards_of(const ww_grid *grid);

void ww_bitboards_destroy(ww_bitboards *boards, const ww_allocator *allocator);

/* Follows an edit that turned a wall into a floor, or a floor into a wall. */
void ww_bitboards_flip(ww_bitboards *boards, ww_point point);

/* Mirrors 64 rows of 64 bits in their diagonal. */
void ww_transpose(uint64_t rows[64]);

/* A run straight ahead from a floor. It ends at a wall, or at a jump point: a floor with an opening
 * at its side where the cell before had a wall. Only there can a cheapest route need to turn. If
 * corners may be cut, the route turns one cell sooner, so that cell is the jump point. */
typedef struct ww_ray {
    int32_t length;    /* steps to that end */
    unsigned openings; /* WW_LEFT and WW_RIGHT at a jump point; 0 at a wall */
} ww_ray;

/* From the cell at bit `place` of a view whose rows are `row_bytes` long. */
WW_INLINE ww_ray ww_scan(const uint64_t *bits, uint64_t place, size_t row_bytes,
                         ww_jump_rule rule) {
    const unsigned char *bytes = (const unsigned char *)bits + place / 8;
    const int sooner = ww_rule_cuts_corners(rule), window = sooner ? 48 : 56;
    for (int32_t passed = 1;; passed += window, bytes += window / 8) {
        uint64_t left = ww_bits_from(bytes - row_bytes, place % 8) >> sooner;
        uint64_t right = ww_bits_from(bytes + row_bytes, place % 8) >> sooner;
        /* From here on, bit i stands for the cell i + 1 steps ahead. */
        uint64_t floors = ww_bits_from(bytes, place % 8) >> 1;
        uint64_t can_turn = rule == WW_JUMP_ONE ? floors & floors >> 1 : floors;
        left = left >> 1 & ~left & can_turn;
        right = right >> 1 & ~right & can_turn;
        int end = ww_lowest_bit(~floors | left | right);
        if (WW_LIKELY(end < window))
            return (ww_ray){passed + end, (left >> end & 1) + (right >> end & 1) * WW_RIGHT};
    }
}

WW_INLINE ww_ray ww_cast_ray(const ww_bitboards *boards, unsigned heading, ww_point from,
                             ww_jump_rule rule) {
    const ww_bitboard *view = &boards->views[heading];
    return ww_scan(boards->bits, ww_place(&view->layout, from), view->row_bytes, rule);
}

/* How many floors follow a floor in a row. */
WW_INLINE int32_t ww_floors_ahead(const ww_bitboards *boards, unsigned heading, ww_point from) {
    uint64_t place = ww_place(&boards->views[heading].layout, from) + 1;
    for (int32_t passed = 0;; passed += 56) {
        int end = ww_lowest_bit(~ww_bits_from(boards->bits, place + (uint64_t)passed) | UINT64_C(1)
                                                                                            << 56);
        if (end < 56)
            return passed + end;
    }
}

#endif
