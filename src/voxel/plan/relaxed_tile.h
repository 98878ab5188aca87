/* The relaxed search within one section. Its moves are steps of one cell: level, up or down. Each
 * costs no more than its share of any real move that passes that way, so that every real move costs
 * at least as much as some chain of them.
 *
 * A column's 16 cells lie side by side, and are relaxed together. */
#ifndef WW_VOXEL_PLAN_RELAXED_TILE_H
#define WW_VOXEL_PLAN_RELAXED_TILE_H

#include "voxel/plan/relaxed_chunk.h"

/* Bounds count half ticks. None is above WW_NO_BOUND, so the sum of two fits in 16 bits. */
enum { WW_BOUND_UNIT = WW_TICK / 2, WW_NO_BOUND = INT16_MAX };

typedef struct ww_relaxed_rules {
    uint16_t straight, diagonal; /* the cost of a level step */
    uint16_t swimming;           /* what that adds if it ends in water */
    uint16_t sinking;            /* the cost of a block down from water */
    bool places;                 /* blocks, and so can be anywhere in the air */
    bool seeks_liquid;
    uint16_t flying; /* the cost of a block up or down through the air, or 0 on foot */
} ww_relaxed_rules;

/* The least cost of getting so far along x and z, in the units of the bounds. */
WW_INLINE uint32_t ww_relaxed_walk(ww_relaxed_rules rules, int64_t dx, int64_t dz) {
    int64_t cost =
        WW_MAX(dx, dz) * rules.straight + WW_MIN(dx, dz) * (rules.diagonal - rules.straight);
    return (uint32_t)WW_MIN(cost, WW_NO_BOUND);
}

/* What decides the cost of a step into a cell, beside the digging. */
typedef enum ww_step_plane {
    WW_STEP_FITS,     /* nothing that must stay is in the body's way */
    WW_STEP_FLOORED,  /* a level step there needs no block to be set */
    WW_STEP_RISABLE,  /* nor does one from below */
    WW_STEP_SINKABLE, /* it may be entered from above */
    WW_STEP_DIVED,    /* from water */
    WW_STEP_DROPPED,  /* or else by a fall that is still slow, and a whole block high */
    WW_STEP_JUMPED,   /* a rise into it is a whole block high, and a jump */
    WW_STEP_SWUM,
    WW_STEP_PLANES
} ww_step_plane;

typedef struct ww_relaxed_tile {
    /* The least relaxed cost found so far from each cell to a target, once the body is there. */
    uint16_t bounds[WW_SECTION_COLUMNS][16];

    uint16_t steps[WW_STEP_PLANES][WW_SECTION_COLUMNS];
    bool is_prepared, is_near_target;
    uint32_t due; /* its key in the queue, or UINT32_MAX */
} ww_relaxed_tile;

/* The sections of a tile's own chunk and the eight round it, by z and x. */
typedef struct ww_relaxed_surroundings {
    const ww_relaxed_section *stacks[3][3][3];
} ww_relaxed_surroundings;

/* A tile with a margin of one column, by z and then x. */
enum { WW_PADDED_SIDE = 18, WW_PADDED_CELLS = WW_PADDED_SIDE * WW_PADDED_SIDE * 16 };

/* Takes coordinates from -1 to 16. */
WW_INLINE int ww_padded_column(int x, int z) {
    return ((z + 1) * WW_PADDED_SIDE + x + 1) * 16;
}

/* Room to work in. */
typedef struct ww_relaxed_scratch {
    /* Afterwards, the bounds of the cells from which one step leads into the tile. */
    uint16_t bounds[WW_PADDED_CELLS], below[WW_SECTION_COLUMNS], above[WW_SECTION_COLUMNS];

    /* The cost of getting into each cell: by one step, or by sinking 1, 2 or 3 cells. */
    uint16_t straight[WW_PADDED_CELLS], diagonal[WW_PADDED_CELLS], rise[WW_PADDED_CELLS];
    uint16_t sink[3][WW_PADDED_CELLS];
    uint16_t dig[WW_SECTION_COLUMNS][17];
} ww_relaxed_scratch;

void ww_relaxed_scratch_init(ww_relaxed_scratch *scratch);

/* Fills `tile->steps`, and gives the cells beside a target a bound of 0. */
void ww_relaxed_tile_prepare(ww_relaxed_tile *tile, const ww_relaxed_surroundings *around,
                             const ww_relaxed_rules *rules, const ww_host *host);

/* Lowers the tile's bounds until no step within it lowers one further. `stack` is the tile's own.
 */
void ww_relaxed_tile_relax(ww_relaxed_tile *tile, const ww_relaxed_section *const stack[3],
                           const ww_relaxed_rules *rules, const ww_host *host,
                           ww_relaxed_scratch *scratch);

#endif
