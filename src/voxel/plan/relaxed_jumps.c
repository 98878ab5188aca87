/* The relaxed jumps over gaps. A jump's `level` is how much higher than its landing it begins. Feet
 * that are high in their cell may take off at that cell's level or the next. */
#include "voxel/moves/gap.h"
#include "voxel/plan/relaxed_moves.h"

enum {
    TICK = WW_TICK / WW_BOUND_UNIT,
    REACH = WW_GAP_REACH,
    SIDE = 2 * REACH + 1,
    LOWEST = -1,
    SAFE_FALL = WW_SAFE_FALL / WW_BLOCK
};

typedef void offer_function(ww_relaxed_search *, const ww_relaxed_column *, int rise,
                            uint32_t bound);

/* `level` may be one above the takeoff's cell. `bound` lacks the rise or fall. */
WW_INLINE void offer_takeoffs(ww_relaxed_search *search, const ww_relaxed_column *from, int level,
                              uint32_t bound, bool lands_unevenly, offer_function *offer) {
    const ww_relaxed_rules *rules = &search->rules;
    bool is_even = !lands_unevenly && !ww_is_uneven_at(from->codes, level);
    uint32_t in_the_air = !is_even    ? 0
                          : level > 0 ? rules->fall[WW_MIN(level, SAFE_FALL)]
                                      : (6 - 3 * level) * TICK;
    if (!ww_code_has(ww_code_at(from->codes, level), WW_CODE_WATER))
        offer(search, from, level, bound + in_the_air);
    if (ww_is_uneven_at(from->codes, level - 1))
        offer(search, from, level - 1, bound);
}

/* ---- Along an axis ---- */

/* The words of this part have the bit WW_CODE_CUBE for each cell or level that they name. */
WW_INLINE uint64_t not_air(uint64_t codes) {
    return (codes | codes * (WW_CODE_CUBE / WW_CODE_HOLDS) |
            codes * (WW_CODE_CUBE / WW_CODE_BURNS)) &
           WW_CODES(WW_CODE_CUBE, -3, 4);
}

/* Cubes with two cells of air over them. */
WW_INLINE uint64_t plain_floors(uint64_t codes) {
    return codes & ~(not_air(codes) >> 8 | not_air(codes) >> 16) & WW_CODES(WW_CODE_CUBE, -3, 2);
}

/* The levels at which a column has room and no plain floor. */
WW_INLINE uint64_t gap_levels(uint64_t codes) {
    return ~(codes | codes >> 8 | plain_floors(codes) << 8) &
           WW_CODES(WW_CODE_CUBE, LOWEST, SAFE_FALL);
}

/* Whether a column has a cube at the feet of one who lands beside it, or one to walk on. */
WW_INLINE bool has_cube_at_foot(uint64_t codes) {
    return codes & (WW_CODES(WW_CODE_CUBE, 0, 0) |
                    (WW_CODES(WW_CODE_CUBE, -1, -1) & ~(not_air(codes) >> 8)));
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
                           bound + along * search->rules.run[0][0], lands_unevenly,
                           ww_relaxed_offer_if_real);
        levels = next;
    }
}

/* ---- The columns within reach, as bits ---- */

/* One row of columns along x, at the eight levels of a word of codes. */
typedef uint16_t row __attribute__((vector_size(16)));

/* By z, with an empty row at each end. */
typedef struct window {
    row rows[SIDE + 2];
} window;

enum { MIDDLE = REACH + 1 };

WW_INLINE row load_row(const ww_relaxed_chunk *chunk, ww_row_plane plane, int32_t y, int32_t z) {
    const uint16_t *rows = &chunk->rows[plane][(size_t)(z & 15) * (size_t)chunk->height];
    uint32_t lowest = (uint32_t)(y - WW_UNDER_FEET - chunk->bottom);
    row loaded;
    if (WW_LIKELY(lowest <= (uint32_t)chunk->height - 8))
        memcpy(&loaded, &rows[lowest], sizeof loaded);
    else
        for (int i = 0; i < 8; i++)
            loaded[i] = rows[ww_relaxed_layer(chunk, y - WW_UNDER_FEET + i)];
    return loaded;
}

static void load_window(ww_relaxed_search *search, ww_relaxed_cell cell, ww_row_plane plane,
                        window *loaded) {
    int shift = (cell.x - REACH) & 15;
    loaded->rows[0] = loaded->rows[SIDE + 1] = (row){0};
    for (int32_t i = 1, z = cell.z - REACH; i <= SIDE; i++, z++) {
        row west = load_row(ww_relaxed_chunk_near(search, cell.chunk, cell.x - REACH, z), plane,
                            cell.y, z);
        row east = load_row(ww_relaxed_chunk_near(search, cell.chunk, cell.x + REACH, z), plane,
                            cell.y, z);
        loaded->rows[i] = (west >> shift | east << 1 << (15 - shift)) & (uint16_t)((1 << SIDE) - 1);
    }
}

WW_INLINE bool is_empty(row bits) {
    uint64_t halves[2];
    memcpy(halves, &bits, sizeof halves);
    return !(halves[0] | halves[1]);
}

WW_INLINE row one_level_up(row bits) {
    return (row){0, bits[0], bits[1], bits[2], bits[3], bits[4], bits[5], bits[6]};
}

/* All ones at the levels from LOWEST to `highest`. */
WW_INLINE row levels_up_to(int32_t highest) {
    const row lanes = {0, 1, 2, 3, 4, 5, 6, 7};
    return (row)(lanes >= LOWEST + WW_UNDER_FEET) &
           (row)(lanes <= (uint16_t)(WW_MIN(highest, 4) + WW_UNDER_FEET));
}

/* Keeps those that are no further away than any jump goes. False if none is left. */
static bool keep_within_reach(window *takeoffs, row levels) {
    static const int half_widths[REACH + 1] = {5, 5, 5, 4, 4, 2}; /* as in ww_straight_gaps */
    row any = {0};
    for (int dz = -REACH; dz <= REACH; dz++) {
        int half = half_widths[abs(dz)];
        any |= takeoffs->rows[MIDDLE + dz] &=
            levels & (uint16_t)(((2 << 2 * half) - 1) << (REACH - half));
    }
    return !is_empty(any);
}

typedef void takeoff_visitor(void *context, int dx, int dz, int level);

WW_INLINE void visit_both(const window *a, const window *b, takeoff_visitor *visit, void *context) {
    for (int dz = -REACH; dz <= REACH; dz++) {
        row both = a->rows[MIDDLE + dz] & b->rows[MIDDLE + dz];
        for (int lane = 0; !is_empty(both) && lane < 8; lane++)
            for (unsigned bits = both[lane]; bits; bits &= bits - 1)
                visit(context, ww_lowest_bit(bits) - REACH, dz, lane - WW_UNDER_FEET);
    }
}

typedef struct landing {
    ww_relaxed_search *search;
    ww_relaxed_cell cell; /* or one over it, for a long fall */
    uint32_t bound;
    bool is_uneven;
} landing;

/* ---- On a slant. These cross only ditches; see ww_gap_need_of. ---- */

static void add_slant(void *context, int dx, int dz, int level) {
    enum { TURNING = 4 * TICK };
    const landing *to = context;
    if (!dx || !dz || abs(dx * dz) == 1)
        return;
    ww_relaxed_column from = ww_relaxed_column_at(to->search, to->cell, dx, dz);
    offer_takeoffs(to->search, &from, level,
                   to->bound + ww_relaxed_walk(&to->search->rules, dx, dz) + TURNING, to->is_uneven,
                   ww_relaxed_offer_slant);
}

/* Adds the columns that share a side or corner with one that is both in `reached` and in `way`. */
WW_INLINE void spread(window *reached, const window *way, int radius) {
    row before = {0}, here = {0};
    for (int i = MIDDLE - radius; i <= MIDDLE + radius; i++) {
        row next = reached->rows[i + 1] & way->rows[i + 1], near = before | here | next;
        reached->rows[i] |= near | near << 1 | near >> 1;
        before = here;
        here = next;
    }
}

static void add_slanted_gaps(ww_relaxed_search *search, ww_relaxed_cell cell, uint32_t bound,
                             bool lands_unevenly) {
    window ditches, takeoffs, reached = {0};
    load_window(search, cell, WW_ROWS_TAKEOFFS, &takeoffs);
    if (!keep_within_reach(&takeoffs, levels_up_to(SAFE_FALL)))
        return;
    load_window(search, cell, WW_ROWS_DITCHES, &ditches);
    for (int i = MIDDLE - 1; i <= MIDDLE + 1; i++)
        reached.rows[i] = (row){0} + (7 << (REACH - 1));
    for (int radius = 2; radius <= REACH; radius++)
        spread(&reached, &ditches, radius);
    visit_both(&takeoffs, &reached, add_slant, &(landing){search, cell, bound, lands_unevenly});
}

/* ---- Last resorts, which may take any way through the air that does not rise ---- */

static void add_last_resort(void *context, int dx, int dz, int level) {
    const landing *to = context;
    ww_relaxed_column from = ww_relaxed_column_at(to->search, to->cell, dx, dz);
    uint32_t bound = to->bound + ww_relaxed_walk(&to->search->rules, dx, dz);
    for (int rise = level - ww_is_uneven_at(from.codes, level - 1); rise <= level; rise++)
        if (!ww_code_has(ww_code_at(from.codes, rise), WW_CODE_WATER))
            ww_relaxed_offer(to->search, &from, rise, bound);
}

static void flood_air(window *reached, const window *open) {
    enum { LONGEST_WAY = 9 };
    for (int step = 0; step < LONGEST_WAY; step++) {
        row before = {0};
        for (int i = 1; i <= SIDE; i++) {
            row here = reached->rows[i];
            row near = before | here | here << 1 | here >> 1 | reached->rows[i + 1];
            near &= open->rows[i];
            reached->rows[i] |= near | (one_level_up(near) & open->rows[i]);
            before = here;
        }
    }
}

/* `clear` is how high the landing's column has room, and `highest` the level of the highest jump.
 */
static void add_last_resorts(landing *to, int32_t clear, int32_t highest) {
    window open, takeoffs, reached = {0};
    load_window(to->search, to->cell, WW_ROWS_TAKEOFFS, &takeoffs);
    if (!keep_within_reach(&takeoffs, levels_up_to(highest)))
        return;
    load_window(to->search, to->cell, WW_ROWS_OPEN, &open);
    reached.rows[MIDDLE] = levels_up_to(clear) & (1 << REACH);
    flood_air(&reached, &open);
    visit_both(&takeoffs, &reached, add_last_resort, to);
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
    landing to = {search, cell, bound + search->rules.last_resort, true};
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
    uint64_t ditches = 0;
    for (int heading = 0; heading < WW_LEVEL_HEADINGS; heading++) {
        uint64_t levels = last_levels(own, around[heading]);
        ditches |= levels & ~(plain_floors(around[heading]) << 16);
        if (levels && heading < WW_STRAIGHT_HEADINGS)
            add_straight_gaps(search, cell, bound, heading, levels, lands_unevenly);
    }
    if (ditches)
        add_slanted_gaps(search, cell, bound, lands_unevenly);
}
