/* A section's blocks as bits, a column to a word. Most ground is air, whole cubes and still water,
 * and there a few operations on these words tell the moves. */
#ifndef WW_VOXEL_MOVES_MASKS_H
#define WW_VOXEL_MOVES_MASKS_H

#include "voxel/moves/edge_table.h"

/* An odd cell is any other: its shape or behaviour has to be looked at. */
typedef enum ww_cell_kind { WW_CELL_AIR, WW_CELL_CUBE, WW_CELL_WATER, WW_CELL_OTHER } ww_cell_kind;

ww_cell_kind ww_cell_kind_of(const ww_block_form *form);

typedef struct ww_masks {
    /* At `z * 16 + x`: bit `y` is the low bit of that cell's kind, and bit `16 + y` the high one.
     */
    uint32_t columns[256];
    bool slippery;  /* some of the cubes may be */
    bool has_posts; /* or its palette has; see ledges.h */
} ww_masks;

/* The cells of a column that may be spots, from the low and the high bits of their kinds. */
WW_INLINE uint32_t ww_likely_spots(uint32_t low, uint32_t high) {
    uint32_t cube = low & ~high, borne = low << 1, held = high | high >> 1 | (low & high) >> 2;
    return (borne | held) & ~cube & ~(cube >> 1);
}

/* Gives shared masks for a section that is all air or all cubes. NULL if memory ran out. */
const ww_masks *ww_masks_make(const ww_host *host, const ww_edge_table *edge_table,
                              const ww_section *section);
void ww_masks_destroy(const ww_allocator *allocator, const ww_masks *masks);

#endif
