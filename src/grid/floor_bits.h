/* A grid's floors as plain bits, for hot loops outside this folder. */
#ifndef WW_GRID_FLOOR_BITS_H
#define WW_GRID_FLOOR_BITS_H

#include "base/bits.h"
#include "wendway/grid.h"

/* Valid until the grid is destroyed. */
typedef struct ww_floor_bits {
    const uint64_t *words;
    uint32_t width, height, stride, first;
} ww_floor_bits;

ww_floor_bits ww_floor_bits_of(const ww_grid *grid);

/* False outside the grid. */
WW_INLINE bool ww_floor_bit(const ww_floor_bits *floors, uint32_t x, uint32_t y) {
    return x < floors->width && y < floors->height &&
           ww_bit(floors->words, floors->first + y * floors->stride + x);
}

#endif
