/* Where a last resort from a patch could still be of use. Once a search has passed, nearly every
 * cell in reach has its final cost, so this rules out most takeoffs and nearly all their lines. */
#ifndef WW_VOXEL_MOVES_OPEN_ENDS_H
#define WW_VOXEL_MOVES_OPEN_ENDS_H

#include "voxel/moves/edge_cache.h"
#include "voxel/moves/gap.h"

/* A set of a patch's cells: bit y of the byte at `z * 8 + x`. */
typedef struct ww_patch_bits {
    uint8_t columns[WW_PATCH_SIDE * WW_PATCH_SIDE];
} ww_patch_bits;

WW_INLINE void ww_patch_bits_add(ww_patch_bits *bits, unsigned cell) {
    bits->columns[cell % 64] |= (uint8_t)(1U << cell / 64);
}

WW_INLINE bool ww_patch_bits_have(const ww_patch_bits *bits, unsigned cell) {
    return bits->columns[cell % 64] >> cell / 64 & 1;
}

/* Gives the cells of no use in the patch with this corner; NULL for none. */
typedef const ww_patch_bits *ww_closed_cells(void *user, ww_cell corner);

/* By the level of a takeoff in the patch, and then z: a bit for each x at which a jump that rises
 * no more than a cell may end. Both count from the corner of the patch before. One that rises two
 * is among those of the next level. */
typedef struct ww_open_ends {
    uint32_t rows[WW_PATCH_SIDE + 1][3 * WW_PATCH_SIDE];
} ww_open_ends;

/* Each patch's columns serve the takeoffs of nine patches, so their part of the rows is kept. */
typedef struct ww_open_ends_cache {
    uint64_t round; /* raise it from 0 before use, and when more cells have been closed */
    struct ww_open_columns {
        uint64_t round;
        ww_cell corner;
        unsigned levels; /* a bit for each whose rows are not all 0 */
        uint8_t rows[WW_PATCH_SIDE + 1][WW_PATCH_SIDE];
    } recent[1024];
} ww_open_ends_cache;

typedef struct ww_open_ends_source {
    ww_graph_reader *reader;
    ww_closed_cells *closed;
    void *user;
    ww_open_ends_cache *cache;
} ww_open_ends_source;

/* False if there are none at any level. */
bool ww_find_open_ends(const ww_open_ends_source *source, ww_cell corner, ww_open_ends *ends);

/* False if no last resort from the cell, but for a hop, can be of use. */
bool ww_has_open_end(const ww_open_ends *ends, ww_cell from);

/* The columns within reach of a takeoff: bit `WW_GAP_REACH + dx` of row `WW_GAP_REACH + dz`. */
typedef struct ww_reach_map {
    uint16_t rows[2 * WW_GAP_REACH + 1];
} ww_reach_map;

/* With NULL for `ends`, all are open. */
ww_reach_map ww_open_ends_from(const ww_open_ends *ends, ww_cell from, bool may_rise_two);

#endif
