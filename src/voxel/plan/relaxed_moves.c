/* The relaxed moves into a cell from its own column and the eight round it. A `rise` is how much
 * higher than that cell a move begins. */
#include "voxel/plan/relaxed_moves.h"

enum {
    STOP = WW_RELAXED_STOP,
    TICK = WW_TICK / WW_BOUND_UNIT,
    SHAFT = STOP + TICK,
    PILLAR = STOP + WW_RELAXED_PLACE + 6 * TICK,
    NEVER = WW_NO_BOUND,
    SAFE_FALL = WW_SAFE_FALL / WW_BLOCK
};

/* The cell, and what it takes to come in from the side, with its bound but without the run. */
typedef struct arrival {
    ww_relaxed_search *search;
    ww_relaxed_cell cell;
    uint64_t own;
    uint32_t bound;
    uint32_t feet, head; /* to dig */
    uint32_t level, from_above, from_below;
    uint32_t beside_sand; /* for `level`, from high feet, whose move clears a cell more */
    int32_t highest_fall;
    bool is_open; /* and has footing */
} arrival;

WW_INLINE uint32_t with_stop(uint32_t work) {
    return work ? work + STOP : 0;
}

WW_INLINE uint32_t time_to_dig(const ww_relaxed_chunk *chunk, uint64_t codes, int rise) {
    uint8_t code = ww_code_at(codes, rise);
    return ww_code_has(code, WW_CODE_BURNS) ? NEVER : ww_time_to_dig(chunk, code);
}

WW_INLINE bool falls(uint64_t codes, int rise) {
    const uint8_t sand = WW_CODE_CUBE | WW_CODE_FALLS;
    return (ww_code_at(codes, rise) & sand) == sand;
}

/* For the highest cell that a move clears. */
WW_INLINE uint32_t unless_under_sand(uint32_t dig, uint64_t codes, int rise) {
    return dig && falls(codes, rise + 1) ? NEVER : dig;
}

WW_INLINE bool is_water(uint64_t codes, int rise) {
    return ww_code_has(ww_code_at(codes, rise), WW_CODE_WATER);
}

/* Whether any cell near the feet is neither a cube nor air. */
WW_INLINE bool has_odd_cells(uint64_t codes) {
    return ww_codes_having(codes, WW_CODE_HOLDS);
}

/* Whether any is not a liquid either. */
WW_INLINE bool has_shapes(uint64_t codes) {
    return (ww_codes_having(codes, WW_CODE_HOLDS) & ~ww_codes_having(codes, WW_CODE_LIQUID)) |
           ww_codes_having(codes, WW_CODE_BEARS);
}

int32_t ww_relaxed_highest_fall(const ww_relaxed_search *search, ww_relaxed_cell cell,
                                uint64_t own) {
    bool is_soft = ww_codes_having(own, WW_CODE_SOFT) & WW_CODES(WW_CODE_CUBE, -1, 0);
    int32_t most = is_soft ? INT32_MAX : search->rules.highest_fall + ww_is_uneven_at(own, 0);
    const ww_relaxed_chunk *chunk = cell.chunk;
    const uint8_t *codes =
        &chunk->codes[(size_t)ww_section_cell(cell.x, 0, cell.z) * chunk->height];
    for (int32_t layer = cell.y - chunk->bottom, rise = 1; rise <= most; rise++) {
        if (layer + rise + 1 >= chunk->height)
            break;
        if ((codes[layer + rise + 1] & (WW_CODE_CUBE | WW_CODE_BURNS)) ||
            ww_code_has(codes[layer + rise], WW_CODE_WATER))
            return rise - 1;
    }
    return most;
}

/* ---- From the side ---- */

WW_INLINE uint32_t time_to_fall(const arrival *to, int32_t cells) {
    return to->search->rules.fall[WW_MIN(cells, WW_TIMED_FALLS)];
}

/* From `lowest` cells up, to the highest fall or the top of the column. `bound` lacks the fall. */
static void add_long_falls(const arrival *to, const ww_relaxed_column *column, int32_t lowest,
                           uint32_t bound) {
    enum { LONGEST_PLUNGE = 20 };
    const ww_relaxed_chunk *chunk = column->chunk;
    const uint16_t *bounds = &chunk->bounds[(size_t)column->index * (size_t)chunk->height];
    int32_t to_top = chunk->bottom + chunk->height - 1 - column->y;
    int32_t highest = WW_MIN(to->highest_fall, WW_MAX(to_top, lowest));
    int32_t slack = ww_is_uneven_at(to->own, 0);
    for (int32_t rise = lowest; rise <= highest; rise++) {
        if (WW_LIKELY(bounds[ww_relaxed_layer(chunk, column->y + rise)] <= bound))
            continue;
        bool plunges = is_water(to->own, 0) && rise - slack > SAFE_FALL;
        ww_relaxed_lower_if_real(to->search, column, column->y + rise,
                                 bound + time_to_fall(to, rise - slack) +
                                     (plunges ? WW_MIN(rise - slack, LONGEST_PLUNGE) * TICK : 0));
    }
}

/* A climb digs what is over the head first. */
WW_INLINE uint32_t time_to_dig_lid(const ww_relaxed_column *from) {
    return unless_under_sand(time_to_dig(from->chunk, from->codes, 1), from->codes, 1);
}

WW_INLINE uint32_t cost_from_below(const arrival *to, const ww_relaxed_column *from,
                                   bool diagonal) {
    uint32_t lid = diagonal ? 0 : time_to_dig_lid(from);
    return to->from_below + (to->from_below == to->bound ? with_stop(lid) : lid);
}

/* Whether the cells from `lowest` to `highest` are all water. */
WW_INLINE bool are_water(uint64_t codes, int lowest, int highest) {
    uint64_t cells = WW_CODES(WW_CODE_CUBE, lowest, highest);
    return (ww_codes_having(codes, WW_CODE_WATER) & cells) == cells;
}

/* A quarter of the time under water is added, to regain breath. */
WW_INLINE uint32_t with_breath(uint32_t time, const arrival *to, uint64_t from, int rise) {
    bool is_under = to->search->rules.breathes && is_water(to->own, 0) && is_water(to->own, 1) &&
                    is_water(from, rise) && is_water(from, rise + 1);
    return time + is_under * time / 4;
}

/* `start` is the bound at the end with the work that the codes show. They hide the work on other
 * shapes, which only a straight move does. */
WW_INLINE void offer_odd(const arrival *to, const ww_relaxed_column *from, int rise, uint32_t start,
                         uint32_t move, bool may_hide_work) {
    if (start != to->bound) {
        ww_relaxed_offer(to->search, from, rise, start + move);
        return;
    }
    ww_relaxed_offer_if_real(to->search, from, rise, start + move);
    if (may_hide_work)
        ww_relaxed_offer(to->search, from, rise, start + STOP + move);
}

/* Where a swimmer, a ladder or a floor between two levels may be at either end. */
static WW_NOINLINE void add_odd_traverses(const arrival *to, ww_relaxed_column from,
                                          bool diagonal) {
    const ww_relaxed_rules *rules = &to->search->rules;
    bool hides = !diagonal && (has_shapes(to->own) || has_shapes(from.codes));
    int slack = ww_is_uneven_at(to->own, 0);
    bool is_wet = is_water(to->own, 0);
    uint32_t run[2] = {rules->run[is_wet][diagonal], rules->run[is_wet + 1][diagonal]};
    uint32_t below = cost_from_below(to, &from, diagonal);
    uint32_t level = ww_is_uneven_at(from.codes, 0) ? to->beside_sand : to->level;
    offer_odd(to, &from, 0, level, with_breath(run[is_water(from.codes, 0)], to, from.codes, 0),
              hides);
    offer_odd(to, &from, -1, below,
              run[is_water(from.codes, -1)] +
                  (slack || ww_is_uneven_at(from.codes, -1) ? 0 : rules->rise),
              hides);
    if (ww_is_uneven_at(from.codes, -2))
        offer_odd(to, &from, -2, below, run[0] + rules->rise, hides);
    if (!diagonal || to->highest_fall)
        offer_odd(to, &from, 1, to->from_above,
                  run[is_water(from.codes, 1)] + rules->fall[1 - slack], hides);
    for (int rise = 2; rise <= WW_MIN(to->highest_fall, SAFE_FALL + slack); rise++)
        offer_odd(to, &from, rise, to->bound, run[0] + rules->fall[rise - slack], false);
    if (!diagonal && to->highest_fall > SAFE_FALL + slack)
        add_long_falls(to, &from, SAFE_FALL + slack + 1, to->bound + run[0]);
}

/* A diagonal is a jump round a corner if `sides` has a cube in the way of its higher end, and may
 * be one if it has another shape there. */
WW_INLINE void offer_traverse(const arrival *to, const ww_relaxed_column *from, int rise,
                              uint32_t bound, uint64_t sides) {
    enum { CORNER = 4 * TICK };
    int high = WW_MAX(rise, 0);
    if (WW_LIKELY(bound >= from->bounds[rise]))
        return;
    if (sides & WW_CODES(WW_CODE_CUBE, high, high + 1))
        ww_relaxed_offer_if_real(to->search, from, rise, bound + CORNER);
    else if (ww_codes_having(sides, WW_CODE_BEARS) & WW_CODES(WW_CODE_CUBE, high, high + 1))
        ww_relaxed_offer_if_real(to->search, from, rise, bound);
    else
        ww_relaxed_lower(to->search, from->chunk, from->index, from->y + rise, bound);
}

/* There a swimmer goes only level, or straight up or down. */
WW_INLINE bool is_in_open_water(uint64_t own, uint64_t from, uint64_t sides) {
    return are_water(own, -1, 1) && are_water(from, -2, 1) &&
           !(sides & WW_CODES(WW_CODE_CUBE, 0, 1));
}

/* `sides` are the codes of both columns that a diagonal passes, or 0. */
WW_INLINE void add_traverses(const arrival *to, const ww_relaxed_column *from, bool diagonal,
                             uint64_t sides) {
    const ww_relaxed_rules *rules = &to->search->rules;
    if (WW_UNLIKELY(is_in_open_water(to->own, from->codes, sides))) {
        ww_relaxed_offer(to->search, from, 0,
                         to->bound + with_breath(rules->run[2][diagonal], to, from->codes, 0));
        return;
    }
    if (WW_UNLIKELY(has_odd_cells(to->own) || has_odd_cells(from->codes) ||
                    to->highest_fall > SAFE_FALL)) {
        add_odd_traverses(to, *from, diagonal);
        return;
    }
    uint32_t run = rules->run[0][diagonal];
    offer_traverse(to, from, 0, to->level + run, sides);
    if (WW_UNLIKELY(to->from_below + run + rules->rise < from->bounds[-1]))
        offer_traverse(to, from, -1, cost_from_below(to, from, diagonal) + run + rules->rise,
                       diagonal ? sides | (from->codes & WW_CODES(WW_CODE_CUBE, 1, 1)) : 0);
    if (!diagonal || to->highest_fall)
        offer_traverse(to, from, 1, to->from_above + run + rules->fall[1], sides);
    if (to->highest_fall >= 2)
        offer_traverse(to, from, 2, to->bound + run + rules->fall[2], sides);
    if (to->highest_fall >= 3)
        offer_traverse(to, from, 3, to->bound + run + rules->fall[3], sides);
}

/* The lowest or highest layer of a chunk lies beside all the cells beyond it in the next. */
static void add_traverses_beyond(const arrival *to, const ww_relaxed_column *from, int step) {
    const ww_relaxed_chunk *chunk = from->chunk;
    uint32_t bound = to->level + to->search->rules.run[0][0];
    for (int32_t y = from->y; step > 0 ? y < chunk->bottom + chunk->height : y >= chunk->bottom;
         y += step)
        ww_relaxed_lower(to->search, from->chunk, from->index, y, bound);
}

/* ---- Within the column ---- */

static WW_NOINLINE void add_odd_verticals(const arrival *to, ww_relaxed_column own) {
    enum { SWIMMING_UP = 183 / WW_BOUND_UNIT, LEAST_RISE = 2 * TICK };
    const ww_relaxed_rules *rules = &to->search->rules;
    bool swims_up = is_water(own.codes, -1) && !ww_is_uneven_at(own.codes, -1);
    uint32_t down = is_water(own.codes, 1) ? rules->sinking : 0;
    uint32_t up = swims_up ? SWIMMING_UP : ww_is_uneven_at(own.codes, -1) ? 0 : LEAST_RISE;
    if (are_water(own.codes, -1, 1)) {
        ww_relaxed_offer(to->search, &own, 1, to->bound + with_breath(down, to, own.codes, 1));
        ww_relaxed_offer(to->search, &own, -1, to->bound + with_breath(up, to, own.codes, -1));
        return;
    }
    if ((to->is_open || ww_code_at(own.codes, 0)) &&
        has_odd_cells(own.codes & WW_CODES(0xFF, 0, 2)))
        offer_odd(to, &own, 1, to->bound + with_stop(to->feet), with_breath(down, to, own.codes, 1),
                  has_shapes(own.codes));
    if (to->is_open && has_odd_cells(own.codes & WW_CODES(0xFF, -2, 1)))
        offer_odd(to, &own, -1, to->bound, with_breath(up, to, own.codes, -1), false);
}

/* From a ladder or the like. A cobweb lets go of the head, which is higher than the feet. */
static WW_NOINLINE void add_falls_within(const arrival *to, ww_relaxed_column own) {
    arrival from_web = *to;
    if (to->highest_fall == to->search->rules.highest_fall + ww_is_uneven_at(own.codes, 0))
        from_web.highest_fall++;
    add_long_falls(&from_web, &own, 2, to->bound);
}

WW_INLINE void add_verticals(const arrival *to, const ww_relaxed_column *own) {
    ww_relaxed_search *search = to->search;
    const ww_relaxed_rules *rules = &search->rules;
    if (WW_UNLIKELY(rules->flies && !is_water(own->codes, 0))) {
        ww_relaxed_offer(search, own, 1, to->bound + with_stop(to->feet) + rules->rise);
        ww_relaxed_offer(search, own, -1, to->bound + to->head + rules->rise);
        return;
    }
    if (to->feet && (ww_code_at(own->codes, -1) & (WW_CODE_CUBE | WW_CODE_BEARS)))
        ww_relaxed_offer(search, own, 1, to->bound + SHAFT + to->feet);
    if (rules->pillars)
        ww_relaxed_offer(search, own, -1,
                         to->bound + PILLAR + unless_under_sand(to->head, own->codes, 1));
    if (WW_UNLIKELY(has_odd_cells(own->codes)))
        add_odd_verticals(to, *own);
    if (WW_UNLIKELY(to->highest_fall > SAFE_FALL ||
                    (to->highest_fall && has_odd_cells(own->codes))))
        add_falls_within(to, *own);
}

/* ---- The whole ---- */

/* No one breaks a cube that holds back a liquid. `wet` marks those. False if the body's is one. */
WW_INLINE bool price_arrival(arrival *to, uint64_t wet) {
    const ww_relaxed_rules *rules = &to->search->rules;
    uint64_t own = to->own;
    if (own & wet & WW_CODES(WW_CODE_CUBE, 0, 1))
        return false;
    bool has_footing =
        rules->flies || ww_has_footing(ww_code_at(own, -1), ww_code_at(own, 0), ww_code_at(own, 1));
    to->feet = time_to_dig(to->cell.chunk, own, 0);
    to->head = time_to_dig(to->cell.chunk, own, 1);
    ww_obstruction shapes;
    if (WW_UNLIKELY(ww_codes_having(own, WW_CODE_BEARS) & WW_CODES(WW_CODE_CUBE, -1, 1)) &&
        !rules->flies && ww_relaxed_is_obstructed(to->search, &shapes)) {
        to->feet = shapes.dig[0];
        to->head = shapes.dig[1];
        has_footing = shapes.has_floor;
        if (!has_footing && !rules->places)
            return false;
    }
    uint32_t above =
        own & wet & WW_CODES(WW_CODE_CUBE, 2, 2) ? NEVER : time_to_dig(to->cell.chunk, own, 2);
    uint32_t body = to->feet + to->head + (has_footing ? 0 : WW_RELAXED_PLACE);
    to->is_open = !body;
    to->beside_sand = to->bound + with_stop(body);
    to->level = to->from_below = to->head && falls(own, 2) ? NEVER : to->beside_sand;
    to->from_above = has_footing && !is_water(own, 1)
                         ? to->bound + with_stop(body + unless_under_sand(above, own, 2))
                         : NEVER;
    to->highest_fall =
        to->is_open && !rules->flies ? ww_relaxed_highest_fall(to->search, to->cell, own) : 0;
    return true;
}

/* No head passes between two cubes that meet at an edge. */
WW_INLINE bool is_walled(const arrival *to, uint64_t left, uint64_t right) {
    uint64_t heads = WW_CODES(WW_CODE_CUBE, 0, WW_MIN(to->highest_fall, SAFE_FALL) + 1);
    return (left & right & heads) == heads && to->highest_fall <= SAFE_FALL;
}

static WW_NOINLINE void add_moves(ww_relaxed_search *search, ww_relaxed_cell cell, uint32_t bound) {
    ww_relaxed_column own = ww_relaxed_column_at(search, cell, 0, 0), sides[WW_STRAIGHT_HEADINGS];
    uint64_t around[WW_LEVEL_HEADINGS], wet = ww_codes_having(own.codes, WW_CODE_LIQUID) >> 8;
#pragma GCC unroll 4
    for (int i = 0; i < WW_STRAIGHT_HEADINGS; i++) {
        sides[i] = ww_relaxed_column_at(search, cell, ww_heading_x[i], ww_heading_z[i]);
        wet |= ww_codes_having(around[i] = sides[i].codes, WW_CODE_LIQUID);
    }
    arrival to = {.search = search, .cell = cell, .own = own.codes, .bound = bound};
    if (!price_arrival(&to, wet))
        return;
    add_verticals(&to, &own);
#pragma GCC unroll 4
    for (int i = 0; i < WW_STRAIGHT_HEADINGS; i++)
        add_traverses(&to, &sides[i], false, 0);
    int32_t layer = cell.y - cell.chunk->bottom;
    for (int i = 0;
         WW_UNLIKELY(!layer || layer == cell.chunk->height - 1) && i < WW_STRAIGHT_HEADINGS; i++)
        add_traverses_beyond(&to, &sides[i], layer ? 1 : -1);
    if (!to.is_open)
        return;
    for (int i = 0; i < WW_STRAIGHT_HEADINGS; i++) {
        int heading = WW_STRAIGHT_HEADINGS + i;
        ww_relaxed_column corner =
            ww_relaxed_column_at(search, cell, ww_heading_x[heading], ww_heading_z[heading]);
        around[heading] = corner.codes;
        if (!is_walled(&to, around[i], around[(i + 1) % WW_STRAIGHT_HEADINGS]))
            add_traverses(&to, &corner, true,
                          search->rules.flies ? 0
                                              : around[i] | around[(i + 1) % WW_STRAIGHT_HEADINGS]);
    }
    if (!search->rules.flies)
        ww_relaxed_gaps_to(search, cell, bound, own.codes, around);
}

/* The same for most cells, in fewer steps. False unless it and the four columns beside it are all
 * cubes round the body, with none that falls over it. */
WW_INLINE bool add_moves_in_rock(ww_relaxed_search *search, ww_relaxed_cell cell, uint32_t bound) {
    const uint64_t rock = WW_CODES(WW_CODE_CUBE, -2, 3);
    const ww_relaxed_rules *rules = &search->rules;
    ww_relaxed_column own = ww_relaxed_column_at(search, cell, 0, 0), sides[WW_STRAIGHT_HEADINGS];
    if ((own.codes & (rock | WW_CODES(WW_CODE_FALLS, 2, 3))) != rock || rules->flies)
        return false;
    uint64_t cubes = rock;
#pragma GCC unroll 4
    for (int i = 0; i < WW_STRAIGHT_HEADINGS; i++) {
        sides[i] = ww_relaxed_column_at(search, cell, ww_heading_x[i], ww_heading_z[i]);
        cubes &= sides[i].codes;
    }
    if (cubes != rock)
        return false;
    const uint16_t *dig = cell.chunk->dig;
    uint32_t feet = dig[ww_code_at(own.codes, 0) & WW_CODE_DIG];
    uint32_t head = dig[ww_code_at(own.codes, 1) & WW_CODE_DIG];
    uint32_t level = bound + STOP + feet + head + rules->run[0][0];
    uint32_t from_above = level + dig[ww_code_at(own.codes, 2) & WW_CODE_DIG] + rules->fall[1];
    ww_relaxed_offer(search, &own, 1, bound + SHAFT + feet);
    if (rules->pillars)
        ww_relaxed_offer(search, &own, -1, bound + PILLAR + head);
#pragma GCC unroll 4
    for (const ww_relaxed_column *from = sides; from < sides + WW_STRAIGHT_HEADINGS; from++) {
        ww_relaxed_offer(search, from, 0, level);
        ww_relaxed_offer(search, from, 1, from_above);
        if (WW_UNLIKELY(level + rules->rise < from->bounds[-1]))
            ww_relaxed_offer(search, from, -1, level + rules->rise + time_to_dig_lid(from));
    }
    return true;
}

void ww_relaxed_moves_to(ww_relaxed_search *search, const ww_relaxed_cell *cell, uint32_t bound) {
    if (!add_moves_in_rock(search, *cell, bound))
        add_moves(search, *cell, bound);
}
