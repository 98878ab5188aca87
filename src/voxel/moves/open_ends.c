#include "voxel/moves/open_ends.h"

#include <string.h>

#include "voxel/moves/columns.h"

enum { SIDE = WW_PATCH_SIDE, COLUMNS = SIDE * SIDE };
_Static_assert((int)WW_GAP_REACH <= SIDE, "a jump ends in its own patch or the next");

/* The levels from which a jump may end at an open spot of a column, as ww_find_landings has it.
 * Bit 0 of each argument is 8 cells under the patch, and that of the result is the patch's lowest.
 */
WW_INLINE uint32_t takeoff_levels(uint32_t low, uint32_t high, uint32_t closed) {
    uint32_t cube = low & ~high, water = high & ~low;
    uint32_t open = ww_likely_spots(low, high) & ~closed;
    uint32_t submerged = water & water >> 1, plunges = open & submerged;
    uint32_t landings = open & ~submerged, near = landings | landings << 1;
    uint32_t sheltered = near >> 1 | near << 1 | near << 2;
    /* The carry of a sum runs up through what a fall can pass. Bit 0 stands for all below it. */
    uint32_t passable = ~(cube | water), starts = (landings | (~cube & 1)) << 1 & passable;
    uint32_t falls = (((passable + starts) ^ passable) | starts) & passable;
    return (sheltered | falls >> 1 | plunges | plunges >> 1) >> SIDE;
}

/* The kinds of a patch's columns, from 8 cells under it. The loops over them are written for the
 * compiler to vectorise. */
typedef struct column_kinds {
    uint32_t low[COLUMNS], high[COLUMNS];
} column_kinds;

/* Returns the levels at which any column may have a spot. */
static uint32_t read_kinds(const ww_masks *const pair[2], ww_cell corner,
                           column_kinds *restrict kinds) {
    unsigned shift = (unsigned)(corner.y - SIDE) & 15;
    for (int z = 0; z < SIDE; z++) {
        unsigned row = ww_section_cell(corner.x, 0, corner.z + z);
        const uint32_t *lower = &pair[0]->columns[row], *upper = &pair[1]->columns[row];
#pragma GCC unroll 1
        for (int x = 0; x < SIDE; x++) {
            kinds->low[z * SIDE + x] = ((lower[x] & 0xFFFF) | upper[x] << 16) >> shift;
            kinds->high[z * SIDE + x] = (lower[x] >> 16 | (upper[x] & 0xFFFF0000)) >> shift;
        }
    }
    uint32_t spots = 0;
    for (int i = 0; i < COLUMNS; i++)
        spots |= ww_likely_spots(kinds->low[i], kinds->high[i]);
    return spots;
}

static void find_levels(const column_kinds *kinds, const ww_patch_bits *const closed[3],
                        uint32_t *restrict levels) {
    const uint8_t *under = closed[0]->columns, *own = closed[1]->columns,
                  *over = closed[2]->columns;
    for (int i = 0; i < COLUMNS; i++)
        levels[i] =
            ((2U << SIDE) - 1) & takeoff_levels(kinds->low[i], kinds->high[i],
                                                under[i] | own[i] << SIDE | over[i] << 2 * SIDE);
}

static void transpose(const uint32_t levels[COLUMNS], struct ww_open_columns *open) {
    uint64_t columns = 0;
    for (int i = 0; i < COLUMNS; i++)
        columns |= (uint64_t)(levels[i] != 0) << i;
    for (; columns; columns &= columns - 1) {
        int column = ww_lowest_bit(columns);
        open->levels |= levels[column];
        for (int level = 0; level <= SIDE; level++)
            open->rows[level][column / SIDE] |=
                (uint8_t)((levels[column] >> level & 1) << column % SIDE);
    }
}

static void find_open_columns(const ww_open_ends_source *source, struct ww_open_columns *open) {
    static const ww_patch_bits none;
    ww_cell corner = open->corner;
    int32_t lower = (corner.y - SIDE) >> 4;
    const ww_masks *pair[2];
    for (int i = 0; i < 2; i++)
        pair[i] = ww_read_masks(source->reader, corner.x >> 4, lower + i, corner.z >> 4);
    column_kinds kinds;
    uint32_t spots = read_kinds(pair, corner, &kinds), levels[COLUMNS];
    const ww_patch_bits *stack[3];
    for (int i = 0; i < 3; i++) {
        const ww_patch_bits *bits =
            spots >> i * SIDE & 0xFF
                ? source->closed(source->user, ww_cell_above(corner, (i - 1) * SIDE))
                : NULL;
        stack[i] = bits ? bits : &none;
    }
    find_levels(&kinds, stack, levels);
    transpose(levels, open);
}

static const struct ww_open_columns *open_columns(const ww_open_ends_source *source,
                                                  ww_cell corner) {
    ww_open_ends_cache *cache = source->cache;
    struct ww_open_columns *open =
        &cache->recent[(corner.y >> 3 & 3) << 8 | (corner.z >> 3 & 15) << 4 | (corner.x >> 3 & 15)];
    if (open->round != cache->round || !ww_same_cell(open->corner, corner)) {
        *open = (struct ww_open_columns){.round = cache->round, .corner = corner};
        find_open_columns(source, open);
    }
    return open;
}

bool ww_find_open_ends(const ww_open_ends_source *source, ww_cell corner, ww_open_ends *ends) {
    unsigned any = 0;
    memset(ends, 0, sizeof *ends);
    for (int z = 0; z < 3 * SIDE; z += SIDE)
        for (int x = 0; x < 3 * SIDE; x += SIDE) {
            const struct ww_open_columns *open =
                open_columns(source, (ww_cell){corner.x + x - SIDE, corner.y, corner.z + z - SIDE});
            any |= open->levels;
            for (unsigned left = open->levels; left; left &= left - 1)
                for (int level = ww_lowest_bit(left), row = 0; row < SIDE; row++)
                    ends->rows[level][z + row] |= (uint32_t)open->rows[level][row] << x;
        }
    return any;
}

/* The columns that the offsets of gap.h lead to. */
static const ww_reach_map in_reach = {
    {0x0F8, 0x3FE, 0x3FE, 0x7FF, 0x7FF, 0x7DF, 0x7FF, 0x7FF, 0x3FE, 0x3FE, 0x0F8}};
_Static_assert(WW_GAP_REACH == 5, "`in_reach` is drawn for that");

WW_INLINE uint32_t row_of(const ww_open_ends *ends, ww_cell from, int row, bool may_rise_two) {
    int level = from.y & 7, z = (from.z & 7) + SIDE - WW_GAP_REACH + row;
    uint32_t bits = ends->rows[level][z] | ends->rows[level + may_rise_two][z];
    return bits >> ((from.x & 7) + SIDE - WW_GAP_REACH) & in_reach.rows[row];
}

bool ww_has_open_end(const ww_open_ends *ends, ww_cell from) {
    uint32_t any = 0;
    for (int row = 0; row <= 2 * WW_GAP_REACH; row++)
        any |= row_of(ends, from, row, true);
    return any;
}

ww_reach_map ww_open_ends_from(const ww_open_ends *ends, ww_cell from, bool may_rise_two) {
    ww_reach_map map = in_reach;
    for (int row = 0; ends && row <= 2 * WW_GAP_REACH; row++)
        map.rows[row] = (uint16_t)row_of(ends, from, row, may_rise_two);
    return map;
}
