/* A chunk as the relaxed search of block_heuristic.h sees it: what each cell takes to dig, and bit
 * planes of where a move might pass. Every plane errs toward letting the player through. */
#ifndef WW_VOXEL_PLAN_RELAXED_CHUNK_H
#define WW_VOXEL_PLAN_RELAXED_CHUNK_H

#include "voxel/plan/goals.h"

enum { WW_SECTION_COLUMNS = 256 };

/* A time to dig counts pairs of ticks, rounded down. */
enum { WW_DIG_UNIT = 2 * WW_TICK, WW_UNBREAKABLE = UINT8_MAX };

/* A plane has a word for each column, at `z * 16 + x`, and in it a bit for each y. */
typedef enum ww_plane {
    WW_PLANE_FILLED, /* by a cube, or lava that no move enters */
    WW_PLANE_BEARS,  /* may be stood on */
    WW_PLANE_HOLDS,  /* may be stood in, climbed or swum */
    WW_PLANE_LIQUID,
    WW_PLANE_WATER, /* with no solid or whirlpool in it */
    WW_PLANE_TARGET,
    WW_PLANE_SOFT, /* may end a long fall, or lies in the open over one that may */
    WW_BLOCK_PLANES,

    /* These are of the cell of the feet, and come from its whole column. */
    WW_PLANE_LANDING = WW_BLOCK_PLANES, /* a move may end here without digging */
    WW_PLANE_TAKEOFF,                   /* one may begin here, if the body has room or makes it */
    WW_PLANE_UNEVEN,                    /* the feet may be higher than the cell's floor */
    WW_PLANE_SHELTER, /* a jump may have to come down to this level one column before it lands */
    WW_PLANE_FLIGHT,  /* a jump at this level may end in this column */
    WW_PLANES
} ww_plane;

typedef struct ww_relaxed_section {
    uint8_t dig[WW_SECTION_COLUMNS][16];
    uint16_t planes[WW_PLANES][WW_SECTION_COLUMNS];
} ww_relaxed_section;

/* The lowest section lies under all blocks. The highest lies over all, and stands for the sky. */
typedef struct ww_relaxed_chunk {
    bool is_known;
    int32_t bottom, count;
    ww_relaxed_section sections[];
} ww_relaxed_chunk;

size_t ww_relaxed_chunk_bytes(const ww_chunk *chunk);

/* `relaxed` has that many bytes, all 0. `block_costs` is the calling thread's. */
void ww_relaxed_chunk_read(const ww_goals *goals, const ww_abilities *abilities,
                           ww_block_cost_cache *block_costs, const ww_chunk *chunk,
                           ww_relaxed_chunk *relaxed);

WW_INLINE const ww_relaxed_section *ww_relaxed_section_at(const ww_relaxed_chunk *chunk,
                                                          int32_t y) {
    return &chunk->sections[WW_MIN(WW_MAX(y - chunk->bottom, 0), chunk->count - 1)];
}

/* A column of a plane with the 8 cells under it and over it, so that bit 8 is the section's first.
 */
WW_INLINE uint32_t ww_tall_column(const ww_relaxed_section *const stack[3], ww_plane plane,
                                  int column) {
    return (uint32_t)stack[0]->planes[plane][column] >> 8 |
           (uint32_t)stack[1]->planes[plane][column] << 8 |
           (uint32_t)stack[2]->planes[plane][column] << 24;
}

#endif
