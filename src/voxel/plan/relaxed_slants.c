/* The relaxed jumps on a slant. A routine one either crosses a chasm, or crosses a ditch between
 * two corners and falls no more than a block; see ww_gap_need_of. Caves offer hundreds of lines for
 * each that does, so they are ruled out by the codes before any real move is asked for.
 *
 * A `rise` is how much higher than the landing the takeoff's cell lies. Feet that are high in their
 * cell may take off at that level or the next. */
#include "voxel/plan/relaxed_window.h"

enum { REACH = WW_GAP_REACH, MIDDLE = WW_WINDOW_MIDDLE, SAFE_FALL = WW_SAFE_FALL / WW_BLOCK };

/* ---- One line ---- */

WW_INLINE uint64_t codes_at(const ww_relaxed_landing *to, int dx, int dz, int rise) {
    ww_relaxed_cell cell = to->cell;
    cell.y += rise;
    return ww_relaxed_column_at(to->search, cell, dx, dz).codes;
}

/* Whether a player at `rise` would find a wall there, or a plain floor no lower than `lowest`. */
WW_INLINE bool has_floor(const ww_relaxed_landing *to, int dx, int dz, int rise, int lowest) {
    int middle = rise - 3; /* so that the word ends at the head */
    uint64_t codes = codes_at(to, dx, dz, middle);
    int top = ww_highest_bit(ww_codes_not_air(codes) | 1) / 8 - WW_UNDER_FEET;
    return (ww_code_at(codes, top) & WW_CODE_CUBE) && middle + top + 1 >= lowest;
}

static bool line_has_floor(const ww_relaxed_landing *to, int dx, int dz, int rise, int lowest) {
    bool is_along_x = abs(dx) >= abs(dz);
    int along = is_along_x ? dx : dz, sign = along < 0 ? -1 : 1;
    ww_offset columns[WW_MAX_GAP_COLUMNS];
    int count = ww_gap_columns((ww_offset){abs(along), is_along_x ? dz : dx}, columns);
    for (const ww_offset *at = columns; at < columns + count; at++)
        if (has_floor(to, is_along_x ? at->along * sign : at->across,
                      is_along_x ? at->across : at->along * sign, rise, lowest))
            return true;
    return false;
}

/* WW_CODE_CUBE for each rise at which a column is as ww_beside_ends needs it. */
WW_INLINE uint64_t hollows(uint64_t codes) {
    uint64_t filled = ww_codes_not_air(codes) & ~ww_codes_having(codes, WW_CODE_WATER);
    return ~(filled << 16 | filled << 8 | filled | filled >> 8) & WW_CODES(WW_CODE_CUBE, -2, 1);
}

WW_INLINE bool is_hollow(const ww_relaxed_landing *to, int dx, int dz, int rise) {
    return ww_code_at(hollows(codes_at(to, dx, dz, rise)), 0);
}

static bool joins_corners(const ww_relaxed_landing *to, int dx, int dz, int rise) {
    int x = dx < 0 ? -1 : 1, z = dz < 0 ? -1 : 1;
    return (abs(dx) >= abs(dz) && is_hollow(to, 0, z, rise) && is_hollow(to, dx, dz - z, rise)) ||
           (abs(dz) >= abs(dx) && is_hollow(to, x, 0, rise) && is_hollow(to, dx - x, dz, rise));
}

static bool may_be_routine(const ww_relaxed_landing *to, int dx, int dz, int rise, bool is_uneven) {
    int too_high = rise <= 1 && joins_corners(to, dx, dz, rise)
                       ? rise + is_uneven - 1
                       : WW_MIN(rise + is_uneven, to->is_uneven) - SAFE_FALL;
    return !line_has_floor(to, dx, dz, rise, too_high);
}

static void add_slant(void *context, int dx, int dz, int level) {
    enum { TURNING = 4 * WW_TICK / WW_BOUND_UNIT };
    const ww_relaxed_landing *to = context;
    ww_relaxed_column from = ww_relaxed_column_at(to->search, to->cell, dx, dz);
    uint32_t bound = to->bound + ww_relaxed_walk(&to->search->rules, dx, dz) + TURNING;
    for (int rise = level - ww_is_uneven_at(from.codes, level - 1); rise <= level; rise++)
        if (bound < from.bounds[rise] &&
            may_be_routine(to, dx, dz, rise, ww_is_uneven_at(from.codes, rise)))
            ww_relaxed_offer_slant(to->search, &from, rise, bound);
}

/* ---- All lines at once ---- */

WW_INLINE bool may_be_chasm(uint64_t codes) {
    return (ww_codes_not_air(codes) & ~codes) || !(codes & WW_CODES(WW_CODE_CUBE, -3, 0));
}

/* All ones at each level that has WW_CODE_CUBE. */
WW_INLINE ww_row lanes_of(uint64_t levels) {
    uint8_t __attribute__((vector_size(8))) bytes;
    memcpy(&bytes, &levels, sizeof bytes);
    return (ww_row)(__builtin_convertvector(bytes, ww_row) != 0);
}

/* Adds the columns that share a side or corner with one that is both in `reached` and in `way`. */
WW_INLINE void spread(ww_window_rows *reached, const ww_window_rows *way, int radius) {
    ww_row before = {0}, here = {0};
    for (int i = MIDDLE - radius; i <= MIDDLE + radius; i++) {
        ww_row next = reached->rows[i + 1] & way->rows[i + 1], near = before | here | next;
        reached->rows[i] |= near | near << 1 | near >> 1;
        before = here;
        here = next;
    }
}

/* The bits of a row from `near` to `far` columns east of the landing, and the same west of it. */
WW_INLINE uint16_t east(int near, int far) {
    return near > far ? 0 : (uint16_t)((2 << (REACH + far)) - (1 << (REACH + near)));
}

WW_INLINE uint16_t west(int near, int far) {
    return near > far ? 0 : (uint16_t)((2 << (REACH - near)) - (1 << (REACH - far)));
}

/* Keeps those whose line is a slant, and last passes a column at one of the levels that `last` has
 * for its heading. */
WW_INLINE void keep_slants(ww_window_rows *takeoffs, const ww_row last[WW_LEVEL_HEADINGS]) {
    enum { EAST, SOUTH, WEST, NORTH, SOUTH_EAST, SOUTH_WEST, NORTH_WEST, NORTH_EAST };
    takeoffs->rows[MIDDLE] = (ww_row){0};
#pragma GCC unroll 5
    for (int z = 1; z <= REACH; z++) {
        ww_row along_x = (last[EAST] & east(z + 1, REACH)) | (last[WEST] & west(z + 1, REACH));
        uint16_t along_z = east(1, z - 1) | west(1, z - 1);
        uint16_t right = east(WW_MAX(z, 2), z), left = west(WW_MAX(z, 2), z);
        takeoffs->rows[MIDDLE + z] &= along_x | (last[SOUTH] & along_z) |
                                      (last[SOUTH_EAST] & right) | (last[SOUTH_WEST] & left);
        takeoffs->rows[MIDDLE - z] &= along_x | (last[NORTH] & along_z) |
                                      (last[NORTH_EAST] & right) | (last[NORTH_WEST] & left);
    }
}

/* Only a takeoff from high in the cell below may be at a level that `even_levels` lacks. */
static void add_slants(ww_relaxed_landing *to, const ww_row last[WW_LEVEL_HEADINGS],
                       ww_row even_levels) {
    ww_window_rows ditches, takeoffs, reached = {0};
    ww_load_window(to->search, to->cell, WW_ROWS_TAKEOFFS, &takeoffs);
    for (int i = 1; i <= WW_WINDOW_SIDE; i++)
        takeoffs.rows[i] &= even_levels | ww_row_level_up(takeoffs.rows[i]);
    keep_slants(&takeoffs, last);
    if (!ww_keep_within_reach(&takeoffs, ww_levels_up_to(SAFE_FALL)))
        return;
    ww_load_window(to->search, to->cell, WW_ROWS_DITCHES, &ditches);
    for (int i = MIDDLE - 1; i <= MIDDLE + 1; i++)
        reached.rows[i] = (ww_row){0} + (7 << (REACH - 1));
    for (int radius = 2; radius <= REACH; radius++)
        spread(&reached, &ditches, radius);
    ww_visit_both(&takeoffs, &reached, add_slant, to);
}

void ww_relaxed_slants_to(ww_relaxed_landing *to, const uint64_t around[WW_LEVEL_HEADINGS],
                          const uint64_t ditches[WW_LEVEL_HEADINGS]) {
    ww_row last[WW_LEVEL_HEADINGS];
    uint64_t any = 0, even_levels = 0;
#pragma GCC unroll 8
    for (int heading = 0; heading < WW_LEVEL_HEADINGS; heading++) {
        int left = (heading + 3 + heading / 4) % 4, right = (heading + 1) % 4;
        uint64_t corner = hollows(around[left]) | hollows(around[right]);
        uint64_t even = ditches[heading] & (may_be_chasm(around[heading]) ? UINT64_MAX : corner);
        uint64_t levels = even | (ditches[heading] & corner << 8);
        last[heading] = lanes_of(levels);
        even_levels |= even;
        any |= levels;
    }
    if (any)
        add_slants(to, last, lanes_of(even_levels));
}
