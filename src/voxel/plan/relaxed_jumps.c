/* The relaxed jumps over gaps. A jump's `level` is how much higher than its landing it begins. Feet
 * that are high in their cell may take off at that cell's level or the next. */
#include "voxel/plan/relaxed_window.h"

enum {
    TICK = WW_TICK / WW_BOUND_UNIT,
    REACH = WW_GAP_REACH,
    LOWEST = WW_LOWEST_TAKEOFF,
    SAFE_FALL = WW_SAFE_FALL / WW_BLOCK
};

/* ---- Along an axis. The words of this part have WW_CODE_CUBE for each level that they name. ----
 */

/* Cubes with two cells of air over them. */
WW_INLINE uint64_t plain_floors(uint64_t codes) {
    return codes & ~(ww_codes_not_air(codes) >> 8 | ww_codes_not_air(codes) >> 16) &
           WW_CODES(WW_CODE_CUBE, -3, 2);
}

/* The levels at which a column has room and no plain floor. */
WW_INLINE uint64_t gap_levels(uint64_t codes) {
    return ~(codes | codes >> 8 | plain_floors(codes) << 8) &
           WW_CODES(WW_CODE_CUBE, LOWEST, SAFE_FALL);
}

/* Whether a column has a cube at the feet of one who lands beside it, or one to walk on. */
WW_INLINE bool has_cube_at_foot(uint64_t codes) {
    return codes & (WW_CODES(WW_CODE_CUBE, 0, 0) |
                    (WW_CODES(WW_CODE_CUBE, -1, -1) & ~(ww_codes_not_air(codes) >> 8)));
}

/* Those at which a jump may pass the column before its landing, and come down or up to that. */
WW_INLINE uint64_t last_levels(uint64_t own, uint64_t last) {
    uint64_t levels = gap_levels(last);
    if (WW_UNLIKELY(ww_codes_having(own, WW_CODE_HOLDS) & WW_CODES(WW_CODE_CUBE, -1, 1))) {
        bool is_afloat = ww_code_has(ww_code_at(own, 0), WW_CODE_WATER);
        return is_afloat && (ww_code_has(ww_code_at(last, 0), WW_CODE_WATER) ||
                             ww_code_has(ww_code_at(own, 1), WW_CODE_WATER))
                   ? 0
                   : levels;
    }
    if (has_cube_at_foot(last) || (last & WW_CODES(WW_CODE_CUBE, 1, 1)))
        return 0;
    return levels;
}

/* `level` may be one above the takeoff's cell. `bound` lacks the rise or fall. */
WW_INLINE void offer_takeoffs(ww_relaxed_search *search, const ww_relaxed_column *from, int level,
                              uint32_t bound, bool lands_unevenly) {
    bool is_even = !lands_unevenly && !ww_is_uneven_at(from->codes, level);
    uint32_t in_the_air = !is_even    ? 0
                          : level > 0 ? search->rules.fall[WW_MIN(level, SAFE_FALL)]
                                      : (6 - 3 * level) * TICK;
    if (!ww_code_has(ww_code_at(from->codes, level), WW_CODE_WATER))
        ww_relaxed_offer_if_real(search, from, level, bound + in_the_air);
    if (ww_is_uneven_at(from->codes, level - 1))
        ww_relaxed_offer_if_real(search, from, level - 1, bound);
}

static void add_straight_gaps(ww_relaxed_search *search, ww_relaxed_cell cell, uint32_t bound,
                              int heading, uint64_t levels, bool lands_unevenly) {
    for (int along = 2; levels && along <= REACH; along++) {
        ww_relaxed_column from = ww_relaxed_column_at(search, cell, ww_heading_x[heading] * along,
                                                      ww_heading_z[heading] * along);
        uint64_t next = levels & gap_levels(from.codes);
        bool is_anywhere = search->rules.places || ww_codes_having(from.codes, WW_CODE_BEARS);
        for (uint64_t left = is_anywhere ? levels : levels & from.codes << 8; left;
             left &= left - 1)
            offer_takeoffs(search, &from, ww_lowest_bit(left) / 8 - WW_UNDER_FEET,
                           bound + along * search->rules.run[0][0], lands_unevenly);
        levels = next;
    }
}

/* ---- Last resorts, which may take any way through the air that does not rise ---- */

static void add_last_resort(void *context, int dx, int dz, int level) {
    const ww_relaxed_landing *to = context;
    ww_relaxed_column from = ww_relaxed_column_at(to->search, to->cell, dx, dz);
    uint32_t bound = to->bound + ww_relaxed_walk(&to->search->rules, dx, dz);
    for (int rise = level - ww_is_uneven_at(from.codes, level - 1); rise <= level; rise++)
        if (!ww_code_has(ww_code_at(from.codes, rise), WW_CODE_WATER))
            ww_relaxed_offer(to->search, &from, rise, bound);
}

static void flood_air(ww_window_rows *reached, const ww_window_rows *open) {
    enum { LONGEST_WAY = 9 };
    for (int step = 0; step < LONGEST_WAY; step++) {
        ww_row before = {0};
        for (int i = 1; i <= WW_WINDOW_SIDE; i++) {
            ww_row here = reached->rows[i];
            ww_row near = before | here | here << 1 | here >> 1 | reached->rows[i + 1];
            near &= open->rows[i];
            reached->rows[i] |= near | (ww_row_level_up(near) & open->rows[i]);
            before = here;
        }
    }
}

/* `clear` is how high the landing's column has room, and `highest` the level of the highest jump.
 */
static void add_last_resorts(ww_relaxed_landing *to, int32_t clear, int32_t highest) {
    ww_window_rows open, takeoffs, reached = {0};
    ww_load_window(to->search, to->cell, WW_ROWS_TAKEOFFS, &takeoffs);
    if (!ww_keep_within_reach(&takeoffs, ww_levels_up_to(highest)))
        return;
    ww_load_window(to->search, to->cell, WW_ROWS_OPEN, &open);
    reached.rows[WW_WINDOW_MIDDLE] = ww_levels_up_to(clear) & (1 << REACH);
    flood_air(&reached, &open);
    ww_visit_both(&takeoffs, &reached, add_last_resort, to);
}

/* The level of the highest layer of the chunks within reach. */
static int32_t highest_ground(ww_relaxed_search *search, ww_relaxed_cell cell) {
    int32_t top = cell.y;
    for (int i = 0; i < 4; i++) {
        const ww_relaxed_chunk *chunk =
            ww_relaxed_chunk_near(search, cell.chunk, cell.x + (i & 1 ? REACH : -REACH),
                                  cell.z + (i & 2 ? REACH : -REACH));
        top = WW_MAX(top, chunk->bottom + chunk->height);
    }
    return top - cell.y;
}

void ww_relaxed_last_resorts_to(ww_relaxed_search *search, ww_relaxed_cell cell, uint32_t bound) {
    enum { LEVELS = 4 - LOWEST + 1 };
    uint64_t own = ww_relaxed_column_at(search, cell, 0, 0).codes;
    int32_t clear = ww_relaxed_highest_fall(search, cell, own);
    bool is_soft = ww_codes_having(own, WW_CODE_SOFT) & WW_CODES(WW_CODE_CUBE, -1, 0);
    if (clear > SAFE_FALL + 1)
        clear = WW_MIN(clear, is_soft ? highest_ground(search, cell) : WW_GAP_DEEPEST + 1);
    ww_relaxed_landing to = {search, cell, bound + search->rules.last_resort, true};
    int32_t highest = WW_MAX(clear, SAFE_FALL + ww_is_uneven_at(own, 0));
    for (; highest >= LOWEST; highest -= LEVELS, clear -= LEVELS, to.cell.y += LEVELS)
        add_last_resorts(&to, clear, highest);
}

/* ---- The whole ---- */

/* Where every column round a landing is a floor or a wall, a jump passes over a spot from which a
 * traverse leads on. */
WW_INLINE bool is_brink(uint64_t own, uint64_t next) {
    if (WW_UNLIKELY(ww_code_has(ww_code_at(own, 0), WW_CODE_WATER)))
        return !ww_code_has(ww_code_at(next, 0), WW_CODE_WATER) &&
               !ww_code_has(ww_code_at(own, 1), WW_CODE_WATER);
    return !has_cube_at_foot(next) ||
           (ww_codes_having(own, WW_CODE_HOLDS) & WW_CODES(WW_CODE_CUBE, -1, 1));
}

/* Its bound is final. Feet that are high in the cell under it share its bit. */
static void drop_takeoff(ww_relaxed_cell cell, uint64_t own) {
    ww_relaxed_chunk *chunk = cell.chunk;
    uint16_t *rows = &chunk->rows[WW_ROWS_TAKEOFFS][(size_t)cell.z * (size_t)chunk->height];
    if (!ww_is_uneven_at(own, -1))
        rows[cell.y - chunk->bottom] &= (uint16_t) ~(1 << cell.x);
}

void ww_relaxed_gaps_to(ww_relaxed_search *search, ww_relaxed_cell cell, uint32_t bound,
                        uint64_t own, const uint64_t around[WW_LEVEL_HEADINGS]) {
    drop_takeoff(cell, own);
    bool is_at_brink = false, lands_unevenly = ww_is_uneven_at(own, 0);
    for (int heading = 0; heading < WW_LEVEL_HEADINGS; heading++)
        is_at_brink |= is_brink(own, around[heading]);
    if (!is_at_brink)
        return;
    ww_relaxed_defer(search, cell, bound);
    uint64_t ditches[WW_LEVEL_HEADINGS];
    for (int heading = 0; heading < WW_LEVEL_HEADINGS; heading++) {
        uint64_t levels = last_levels(own, around[heading]);
        ditches[heading] = levels & ~(plain_floors(around[heading]) << 16);
        if (levels && heading < WW_STRAIGHT_HEADINGS)
            add_straight_gaps(search, cell, bound, heading, levels, lands_unevenly);
    }
    ww_relaxed_slants_to(&(ww_relaxed_landing){search, cell, bound, lands_unevenly}, around,
                         ditches);
}
