/* A chunk as the relaxed search of block_heuristic.h sees it: a byte for each cell, which errs
 * toward letting the player through, and the bound that the search has found there.
 *
 * A column's cells lie side by side, so one word holds all that a move needs of it. There is air
 * under and over the blocks. The lowest and highest layers stand for all the cells beyond them. */
#ifndef WW_VOXEL_PLAN_RELAXED_CHUNK_H
#define WW_VOXEL_PLAN_RELAXED_CHUNK_H

#include "voxel/plan/goals.h"

/* Bounds count half ticks. */
enum { WW_BOUND_UNIT = WW_TICK / 2, WW_NO_BOUND = UINT16_MAX };

enum { WW_CHUNK_COLUMNS = 256 };

/* The code of air is 0. */
typedef enum ww_cell_code {
    WW_CODE_CUBE = 0x80,
    WW_CODE_TARGET = 0x40,

    /* Of a cube: */
    WW_CODE_FALLS = 0x20,
    WW_CODE_DIG = 0x1F, /* its place in the chunk's `dig` */

    /* Of any other block: */
    WW_CODE_LIQUID = 0x20,
    WW_CODE_WATER = 0x10, /* still, with no solid or bubbles in it */
    WW_CODE_BEARS = 0x08,
    WW_CODE_HOLDS = 0x04, /* may be stood in, climbed or swum */
    WW_CODE_SOFT = 0x02,  /* may end a long fall */
    WW_CODE_BURNS = 0x01  /* lava, which no move enters */
} ww_cell_code;

/* For the jumps, which look at many columns at once: a word for each row of cells, with a bit for
 * each x. The rows of one z lie side by side. */
typedef enum ww_row_plane {
    WW_ROWS_OPEN,     /* there is room for a body */
    WW_ROWS_DITCHES,  /* and no plain floor within a jump of it */
    WW_ROWS_TAKEOFFS, /* a jump may begin at this level, from a spot whose bound may yet fall */
    WW_ROW_PLANES
} ww_row_plane;

typedef struct ww_relaxed_chunk {
    int32_t bottom, height; /* in cells */
    uint8_t *codes;         /* at `(z * 16 + x) * height + y - bottom` */

    /* The least relaxed cost found so far from each cell to a goal, once the body is there. It is 0
     * where no one can stay, so that nothing lowers it. */
    uint16_t *bounds;

    ww_chunk_pos at;
    uint32_t number;                       /* in the search's list */
    struct ww_relaxed_chunk *around[3][3]; /* by z and x; NULL until it has been looked up */
    uint16_t dig[WW_CODE_DIG + 1];         /* times to break, or WW_NO_BOUND */
    uint16_t *rows[WW_ROW_PLANES];         /* at `z * height + y - bottom` */
    int32_t first_target, end_of_targets;  /* the layers that may hold one, from `bottom` */
} ww_relaxed_chunk;

/* `chunk` is NULL for ground that no route enters, which is read as solid at every height. */
size_t ww_relaxed_chunk_bytes(const ww_chunk *chunk);

/* `relaxed` has that many bytes, all 0. `block_costs` is the calling thread's. */
void ww_relaxed_chunk_read(const ww_goals *goals, const ww_abilities *abilities,
                           ww_block_cost_cache *block_costs, const ww_chunk *chunk,
                           ww_relaxed_chunk *relaxed);

/* The layer that stands for a height. */
WW_INLINE int32_t ww_relaxed_layer(const ww_relaxed_chunk *chunk, int32_t y) {
    return WW_MIN(WW_MAX(y - chunk->bottom, 0), chunk->height - 1);
}

WW_INLINE bool ww_is_outer_layer(const ww_relaxed_chunk *chunk, int32_t y) {
    return y <= chunk->bottom || y >= chunk->bottom + chunk->height - 1;
}

/* In `codes` and `bounds`. */
WW_INLINE size_t ww_relaxed_place(const ww_relaxed_chunk *chunk, uint32_t column, int32_t y) {
    return (size_t)column * (size_t)chunk->height + (size_t)ww_relaxed_layer(chunk, y);
}

WW_INLINE uint32_t ww_time_to_dig(const ww_relaxed_chunk *chunk, uint8_t code) {
    return code & WW_CODE_CUBE ? chunk->dig[code & WW_CODE_DIG] : 0;
}

/* The tests of codes give 0 or 1, so that they can be joined with no branch. */
WW_INLINE uint8_t ww_code_has(uint8_t code, ww_cell_code flag) {
    return (uint8_t)(code & (WW_CODE_CUBE | flag)) == flag;
}

WW_INLINE ww_cell ww_relaxed_world_cell(const ww_relaxed_chunk *chunk, uint32_t column, int32_t y) {
    return (ww_cell){chunk->at.x * 16 + (int32_t)column % 16, y,
                     chunk->at.z * 16 + (int32_t)column / 16};
}

/* Nothing in such a cell is ever dug. */
WW_INLINE bool ww_is_air_or_liquid(uint8_t code) {
    return !(code & (WW_CODE_CUBE | WW_CODE_BEARS)) &&
           (!(code & WW_CODE_HOLDS) || (code & WW_CODE_LIQUID));
}

/* Whether a body can stay in a cell without placing a block, if it has room or makes it. */
WW_INLINE uint8_t ww_has_footing(uint8_t floor, uint8_t feet, uint8_t head) {
    return ((uint8_t)(floor & (WW_CODE_CUBE | WW_CODE_BEARS)) != 0) |
           ww_code_has(feet, WW_CODE_HOLDS) | ww_code_has(head, WW_CODE_LIQUID);
}

/* Whether the feet may be higher than the floor of their cell. */
WW_INLINE uint8_t ww_is_uneven(uint8_t floor, uint8_t feet) {
    return ww_code_has(floor, WW_CODE_BEARS) | ww_code_has(feet, WW_CODE_BEARS);
}

#endif
