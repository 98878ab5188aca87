/* What the moves of a relaxed search share: columns of cells, and offers of bounds to them. */
#ifndef WW_VOXEL_PLAN_RELAXED_MOVES_H
#define WW_VOXEL_PLAN_RELAXED_MOVES_H

#include "voxel/plan/relaxed_search.h"

/* A cell whose x and z count from the corner of a chunk, and may lie in the next one. */
typedef struct ww_relaxed_cell {
    ww_relaxed_chunk *chunk;
    int32_t x, y, z;
} ww_relaxed_cell;

/* Eight cells of a column, from three under a given one. */
typedef struct ww_relaxed_column {
    ww_relaxed_chunk *chunk;
    uint32_t index;
    int32_t y;
    uint64_t codes;
    const uint16_t *bounds; /* of the given cell, and none of the eight is above these */
} ww_relaxed_column;

enum { WW_UNDER_FEET = 3 };

/* The bits of a word of codes that hold `flag` for each cell from `lowest` to `highest`. */
#define WW_CODES(flag, lowest, highest)                                                            \
    (UINT64_MAX / 0xFF * (flag) >> 8 * (7 - (highest) + (lowest)) << 8 * ((lowest) + WW_UNDER_FEET))

WW_INLINE uint8_t ww_code_at(uint64_t codes, int rise) {
    return (uint8_t)(codes >> 8 * (rise + WW_UNDER_FEET));
}

/* WW_CODE_CUBE for each cell that is no cube and has the flag. */
WW_INLINE uint64_t ww_codes_having(uint64_t codes, ww_cell_code flag) {
    return codes * (WW_CODE_CUBE / flag) & ~codes & WW_CODES(WW_CODE_CUBE, -3, 4);
}

/* The same for each that is not air. */
WW_INLINE uint64_t ww_codes_not_air(uint64_t codes) {
    return (codes | codes * (WW_CODE_CUBE / WW_CODE_HOLDS) |
            codes * (WW_CODE_CUBE / WW_CODE_BURNS)) &
           WW_CODES(WW_CODE_CUBE, -3, 4);
}

WW_INLINE bool ww_is_uneven_at(uint64_t codes, int rise) {
    return ww_is_uneven(ww_code_at(codes, rise - 1), ww_code_at(codes, rise));
}

ww_relaxed_chunk *ww_relaxed_link(ww_relaxed_search *search, ww_relaxed_chunk *chunk, int dx,
                                  int dz);

/* The chunk that holds a column. */
WW_INLINE ww_relaxed_chunk *ww_relaxed_chunk_near(ww_relaxed_search *search,
                                                  ww_relaxed_chunk *chunk, int32_t x, int32_t z) {
    ww_relaxed_chunk *near = chunk->around[(z >> 4) + 1][(x >> 4) + 1];
    return WW_LIKELY(near) ? near : ww_relaxed_link(search, chunk, x >> 4, z >> 4);
}

/* For a column that runs past the lowest or highest layer. */
ww_relaxed_column ww_relaxed_outer_column(ww_relaxed_chunk *chunk, uint32_t index, int32_t y);

WW_INLINE ww_relaxed_column ww_relaxed_column_at(ww_relaxed_search *search, ww_relaxed_cell cell,
                                                 int dx, int dz) {
    ww_relaxed_chunk *chunk = ww_relaxed_chunk_near(search, cell.chunk, cell.x + dx, cell.z + dz);
    ww_relaxed_column column = {chunk, ww_section_cell(cell.x + dx, 0, cell.z + dz), cell.y, 0,
                                NULL};
    uint32_t lowest = (uint32_t)(cell.y - WW_UNDER_FEET - chunk->bottom);
    if (WW_UNLIKELY(lowest > (uint32_t)chunk->height - 8))
        return ww_relaxed_outer_column(chunk, column.index, cell.y);
    size_t at = (size_t)column.index * (size_t)chunk->height + lowest;
    memcpy(&column.codes, &chunk->codes[at], sizeof column.codes); /* little-endian */
    column.bounds = &chunk->bounds[at + WW_UNDER_FEET];
    return column;
}

/* Gives a cell a bound and queues it, unless it has one as low. */
void ww_relaxed_lower(ww_relaxed_search *search, ww_relaxed_chunk *chunk, uint32_t column,
                      int32_t y, uint32_t bound);

WW_INLINE void ww_relaxed_offer(ww_relaxed_search *search, const ww_relaxed_column *column,
                                int rise, uint32_t bound) {
    if (WW_UNLIKELY(bound < column->bounds[rise]))
        ww_relaxed_lower(search, column->chunk, column->index, column->y + rise, bound);
}

/* The same for a routine move without work that may cost far more, or not exist. If the player's
 * surroundings are as they were, the real edge to `search->end` decides. */
void ww_relaxed_lower_if_real(ww_relaxed_search *search, const ww_relaxed_column *column, int32_t y,
                              uint32_t bound);

WW_INLINE void ww_relaxed_offer_if_real(ww_relaxed_search *search, const ww_relaxed_column *column,
                                        int rise, uint32_t bound) {
    if (WW_UNLIKELY(bound < column->bounds[rise]))
        ww_relaxed_lower_if_real(search, column, column->y + rise, bound);
}

/* The same for a slanted jump, which no route takes from a cell that it has just made. */
void ww_relaxed_offer_slant(ww_relaxed_search *search, const ww_relaxed_column *column, int rise,
                            uint32_t bound);

typedef struct ww_obstruction {
    uint32_t dig[2]; /* the times to clear the cells of the feet and the head */
    bool has_floor;  /* after that */
} ww_obstruction;

/* Whether no one can stand in `search->end` without work. */
bool ww_relaxed_is_obstructed(ww_relaxed_search *search, ww_obstruction *found);

/* Queues the cell again, for ww_relaxed_last_resorts_to. */
void ww_relaxed_defer(ww_relaxed_search *search, ww_relaxed_cell cell, uint32_t bound);

/* Each offers a bound to the cells from which one move leads to `cell`, whose own is `bound`. */
void ww_relaxed_moves_to(ww_relaxed_search *search, const ww_relaxed_cell *cell, uint32_t bound);
void ww_relaxed_last_resorts_to(ww_relaxed_search *search, ww_relaxed_cell cell, uint32_t bound);

/* `around` are the columns along the level headings. */
void ww_relaxed_gaps_to(ww_relaxed_search *search, ww_relaxed_cell cell, uint32_t bound,
                        uint64_t own, const uint64_t around[WW_LEVEL_HEADINGS]);

typedef struct ww_relaxed_landing {
    ww_relaxed_search *search;
    ww_relaxed_cell cell; /* or one over it, for a long fall */
    uint32_t bound;
    bool is_uneven;
} ww_relaxed_landing;

/* `ditches` have WW_CODE_CUBE for the levels at which a jump may pass over each of `around`. */
void ww_relaxed_slants_to(ww_relaxed_landing *to, const uint64_t around[WW_LEVEL_HEADINGS],
                          const uint64_t ditches[WW_LEVEL_HEADINGS]);

/* The most cells above `cell` from which a player may fall into it; INT32_MAX for the open sky. */
int32_t ww_relaxed_highest_fall(const ww_relaxed_search *search, ww_relaxed_cell cell,
                                uint64_t own);

#endif
