#include "voxel/moves/gap.h"

#include <stdlib.h>

#include "voxel/moves/draft.h"

#include "voxel/moves/masks.h"

enum {
    DEEPEST_JUMP = WW_SAFE_FALL - WW_JUMP_HEIGHT - 1, /* a fall counts from the top of the jump */
    LONGEST_TIGHT = 4 * 4 + 2 * 2, /* squared; a longer tight jump counts as an exact one */
    IN_THE_AIR = 6 * WW_TICK,
    TURNING = 4 * WW_TICK,   /* to face along a slanted line */
    LINING_UP = 20 * WW_TICK /* for each thing that leaves little room for error */
};

/* ---- Which jumps are needed ---- */

int ww_gap_columns(ww_offset end, ww_offset columns[WW_MAX_GAP_COLUMNS]) {
    int count = 0, width = abs(end.across), sign = end.across < 0 ? -1 : 1;
    for (int along = 0, across = 0;;) {
        /* Below 0, the line leaves the column by its far face; above 0, by its side. */
        int exit = (2 * along + 1) * width - (2 * across + 1) * end.along;
        along += exit <= 0;
        across += exit >= 0;
        if (along == end.along && across == width)
            return count;
        columns[count++] = (ww_offset){(int8_t)along, (int8_t)(across * sign)};
    }
}

int32_t ww_gap_served_up_to(const ww_gap_floors *floors) {
    int32_t served = WW_GAP_PIT, before = 0;
    bool is_reached = true;
    for (int i = 0; i < floors->count; before = floors->heights[i++]) {
        int32_t floor = floors->heights[i];
        is_reached = floor >= -DEEPEST_JUMP ||
                     (is_reached && floor >= before - WW_SAFE_FALL && floor <= before + WW_BLOCK);
        if (is_reached)
            served = WW_MAX(served, floor + WW_BLOCK);
    }
    return served;
}

ww_gap_need ww_gap_need_of(const ww_gap_floors *floors, ww_offset offset, int32_t rise,
                           bool is_soft) {
    enum { LONGEST_RUN_OFF = 3 };
    /* Landing a column sooner does as well, and where either would hurt, so does a step lower. */
    int32_t sooner = floors->heights[floors->count - 1] + (rise < -WW_SAFE_FALL ? WW_BLOCK : 0);
    if (rise <= ww_gap_served_up_to(floors) || (!is_soft && rise <= sooner))
        return WW_GAP_NEEDLESS;
    bool is_routine = rise >= -WW_SAFE_FALL &&
                      (is_soft || rise >= -DEEPEST_JUMP || offset.along <= LONGEST_RUN_OFF);
    for (int i = 0; offset.across && i < floors->count; i++)
        is_routine &= ww_is_chasm(floors->heights[i]) && floors->heights[i] < rise - WW_SAFE_FALL;
    return is_routine ? WW_GAP_ROUTINE : WW_GAP_LAST_RESORT;
}

static ww_cell_kind kind_at(ww_overlay *overlay, ww_cell cell, int rise) {
    return ww_cell_kind_of(ww_overlay_form(overlay, ww_cell_above(cell, rise)));
}

bool ww_gap_may_arrive(ww_overlay *overlay, ww_cell cell, int heading) {
    ww_cell last = ww_cell_ahead(cell, heading, 1, 0);
    if (ww_overlay_form(overlay, cell)->traits & WW_LIQUID)
        return !(ww_overlay_form(overlay, ww_cell_above(cell, 1))->traits & WW_LIQUID) &&
               kind_at(overlay, last, 0) != WW_CELL_WATER;
    ww_cell_kind level = kind_at(overlay, last, 0);
    bool is_floor_or_wall = level == WW_CELL_CUBE || kind_at(overlay, last, 1) == WW_CELL_CUBE ||
                            (level == WW_CELL_AIR && kind_at(overlay, last, -1) == WW_CELL_CUBE);
    return !is_floor_or_wall ||
           ww_overlay_form(overlay, ww_cell_above(cell, -1))->fall_percent < 100;
}

static bool is_good_ground(const ww_spot *spot) {
    const uint32_t unwelcome = WW_TRAIT_TRIGGER | WW_TRAIT_COBWEB | WW_TRAIT_PORTAL;
    return spot->floor && !spot->hurts && !spot->crouched && !(spot->body & unwelcome);
}

static int32_t floor_of(ww_overlay *overlay, const ww_spot *from, ww_cell column) {
    ww_spot spot;
    if (!ww_body_fits(overlay, column, from->feet))
        return WW_GAP_WALL;
    int32_t lowest = (from->cell.y - WW_GAP_DEEPEST) * WW_BLOCK;
    if (!ww_spot_below(overlay, column, from->feet, lowest, &spot))
        return WW_GAP_PIT;
    if (spot.hold == WW_HOLD_LIQUID)
        return spot.hurts || spot.cell.y < from->cell.y - WW_GAP_SHELTERED ? WW_GAP_PIT
                                                                           : WW_GAP_WATER;
    return is_good_ground(&spot) ? spot.feet - from->feet : WW_GAP_PIT;
}

/* ---- One jump as a move ---- */

static bool is_poor_landing(const ww_spot *to) {
    enum { NARROW = 2 * WW_HALF_WIDTH + WW_BLOCK / 2 };
    if (!to->floor)
        return false;
    ww_solid solids[WW_MAX_SOLIDS];
    bool is_wide = false;
    for (int i = ww_solids_of(to->floor, 0, solids); i-- > 0;)
        is_wide |= solids[i].max_x - solids[i].min_x >= NARROW &&
                   solids[i].max_z - solids[i].min_z >= NARROW;
    return !is_wide || ww_is_slippery(to->floor);
}

static ww_move name_move(const ww_spot *from, const ww_spot *to, bool jumps, bool is_corner) {
    if (jumps)
        return is_corner ? WW_MOVE_JUMP : WW_MOVE_GAP;
    if (from->feet - to->feet > WW_STEP_UP)
        return WW_MOVE_DROP;
    if (!from->floor)
        return WW_MOVE_CLIMB;
    return from->feet == to->feet ? WW_MOVE_WALK : WW_MOVE_STEP;
}

/* Sets what the jump asks of the player, and what that costs. */
static void rate(const ww_jump *jump, ww_jump_line line, bool lands_poorly, ww_move_draft *draft) {
    ww_offset offset = line.offset;
    bool is_corner = offset.along == 1, scrapes = offset.across && !is_corner && jump->meets_wall;
    bool is_tight = jump->timing != WW_TIMING_FORGIVING;
    bool is_long = offset.along * offset.along + offset.across * offset.across > LONGEST_TIGHT;
    if (jump->timing == WW_TIMING_EXACT || (jump->takes_off && line.side) ||
        (is_tight && (is_long || lands_poorly || scrapes)))
        draft->flags |= WW_EDGE_EXACT;
    if (jump->sprints)
        draft->flags |= WW_EDGE_SPRINTS;
    /* Only the shortest jump is within reach of a slowed player. */
    if (jump->sprints || offset.along != 2 || offset.across || !jump->takes_off || line.side)
        draft->flags |= WW_EDGE_FULL_SPEED;
    if (!is_corner && (jump->takes_off || !line.is_barred))
        draft->flags |= WW_EDGE_GAP;
    bool is_awkward = jump->meets_ceiling || lands_poorly || scrapes;
    draft->side = line.side;
    draft->fixed = (jump->takes_off ? IN_THE_AIR : 0) + (offset.across ? TURNING : 0) +
                   LINING_UP * (2 * is_tight + (is_awkward && !is_corner));
}

void ww_add_jump(ww_overlay *overlay, const ww_spot *from, const ww_spot *to, ww_jump_line line,
                 ww_successors *successors) {
    ww_offset offset = line.offset;
    ww_jump jump;
    if (to->hurts || to->crouched || !ww_simulate_jump(overlay, from, to, line, &jump))
        return;
    /* It pays for its way along the grid, so that an octile estimate never overstates. */
    uint32_t width = (uint32_t)abs(offset.across);
    ww_move_draft draft = {
        .move = name_move(from, to, jump.takes_off, offset.along == 1),
        .run = width * WW_DIAGONAL_RUN + (offset.along - width) * WW_STRAIGHT_RUN,
        .touched = ww_overlay_traits(overlay, to->cell, to->feet,
                                     WW_MAX(to->feet, from->feet - WW_SAFE_FALL))};
    rate(&jump, line, is_poor_landing(to), &draft);
    if (jump.takes_off && jump.peak - to->feet <= WW_SAFE_FALL) {
        ww_draft_hang(overlay, &draft, to);
        ww_add_move(overlay, from, to, &draft, successors);
    } else {
        ww_add_falling_move(overlay, from, to, jump.peak, &draft, successors);
    }
}

/* ---- The generators ---- */

enum { MAX_LANDINGS = WW_GAP_SHELTERED + 4 };

static bool is_cushioned(const ww_spot *spot) {
    return spot->floor && spot->floor->fall_percent < 100;
}

/* Writes the spots of a column that a jump could end at, the highest first. It may leave out
 * those that rise no more than `served`. */
static int find_landings(ww_overlay *overlay, const ww_spot *from, ww_cell column, int32_t served,
                         ww_spot landings[MAX_LANDINGS]) {
    int count = 0;
    int32_t highest = from->feet + WW_JUMP_HEIGHT, sheltered = from->cell.y - WW_GAP_SHELTERED;
    int32_t lowest = WW_MAX(from->feet + served, WW_WORLD_MIN_Y * WW_BLOCK);
    for (column.y = ww_level_of(highest); column.y >= WW_MAX(sheltered, ww_level_of(lowest));
         column.y--) {
        uint32_t inside = ww_overlay_form(overlay, column)->traits;
        uint32_t under = ww_overlay_form(overlay, ww_cell_above(column, -1))->traits;
        ww_spot *spot = &landings[count];
        count += ((inside | under) & (WW_TRAIT_SOLID | WW_TRAIT_CLIMBABLE)) &&
                 !(inside & WW_TRAIT_CUBE) && ww_spot_at(overlay, column, spot) &&
                 spot->feet <= highest && spot->hold != WW_HOLD_LIQUID;
    }
    ww_spot *deep = &landings[count];
    return count +
           (lowest < from->feet && ww_body_fits(overlay, column, from->feet) &&
            ww_spot_below(overlay, column, from->feet, lowest, deep) &&
            (deep->cell.y < sheltered || deep->hold == WW_HOLD_LIQUID) &&
            (deep->hold || is_cushioned(deep) || deep->cell.y >= from->cell.y - WW_GAP_DEEPEST));
}

static bool can_take_off(const ww_spot *from) {
    return from->floor && !from->hold && !from->hurts && !from->crouched;
}

static int opposite(int heading) {
    return heading / WW_STRAIGHT_HEADINGS * WW_STRAIGHT_HEADINGS +
           (heading + 2) % WW_STRAIGHT_HEADINGS;
}

/* The floors of the columns along one heading, as far as they have been asked for. */
typedef struct floor_map {
    bool is_known[WW_GAP_REACH + 1][2 * WW_GAP_REACH + 1];
    int32_t floors[WW_GAP_REACH + 1][2 * WW_GAP_REACH + 1];
} floor_map;

static int32_t floor_at(ww_overlay *overlay, const ww_spot *from, int heading, ww_offset column,
                        floor_map *map) {
    bool *is_known = &map->is_known[column.along][column.across + WW_GAP_REACH];
    int32_t *floor = &map->floors[column.along][column.across + WW_GAP_REACH];
    if (!*is_known)
        *floor = floor_of(overlay, from, ww_cell_at_offset(from->cell, heading, column));
    *is_known = true;
    return *floor;
}

static void mark_last_resorts(ww_successors *successors, int first) {
    for (int i = first; i < successors->count; i++)
        successors->items[i].edge = ww_as_last_resort(successors->items[i].edge);
}

/* False if the line is barred, has a floor to jump from, or cannot give a move of that need. */
static bool read_line(ww_overlay *overlay, const ww_spot *from, ww_jump_line line, ww_gap_need need,
                      floor_map *map, ww_gap_floors *floors) {
    ww_offset columns[WW_MAX_GAP_COLUMNS];
    floors->count = ww_gap_columns(line.offset, columns);
    for (int i = 0; i < floors->count; i++) {
        int32_t floor = floors->heights[i] = floor_at(overlay, from, line.heading, columns[i], map);
        if (floor >= -WW_STEP_UP ||
            (need == WW_GAP_ROUTINE && line.offset.across && !ww_is_chasm(floor)))
            return false;
    }
    return true;
}

static void add_gaps_to(ww_overlay *overlay, const ww_spot *from, ww_jump_line line,
                        ww_gap_need need, floor_map *map, ww_successors *successors) {
    ww_gap_floors floors;
    if (!read_line(overlay, from, line, need, map, &floors))
        return;
    int32_t served = ww_gap_served_up_to(&floors);
    ww_spot landings[MAX_LANDINGS];
    int first = successors->count;
    int found =
        find_landings(overlay, from, ww_cell_at_offset(from->cell, line.heading, line.offset),
                      need == WW_GAP_ROUTINE ? WW_MAX(served, -WW_SAFE_FALL) : served, landings);
    /* Of a ladder, the highest rung that any player can catch leads to all below it. */
    bool has_caught = false;
    for (const ww_spot *to = landings; to < landings + found; to++) {
        bool hangs = to->hold == WW_HOLD_CLIMB, is_soft = to->hold || is_cushioned(to);
        int before = successors->count;
        if (!(hangs && has_caught) &&
            ww_gap_need_of(&floors, line.offset, to->feet - from->feet, is_soft) == need &&
            ww_gap_may_arrive(overlay, to->cell, opposite(line.heading)))
            ww_add_jump(overlay, from, to, line, successors);
        has_caught =
            hangs &&
            (has_caught || (successors->count > before && !(successors->items[before].edge.flags &
                                                            (WW_EDGE_EXACT | WW_EDGE_SPRINTS))));
    }
    if (need == WW_GAP_LAST_RESORT)
        mark_last_resorts(successors, first);
}

void ww_add_gaps_to(ww_overlay *overlay, const ww_spot *from, ww_jump_line line, ww_gap_need need,
                    ww_successors *successors) {
    add_gaps_to(overlay, from, line, need, &(floor_map){0}, successors);
}

static void add_gaps(ww_overlay *overlay, const ww_spot *from, int heading, ww_gap_need need,
                     ww_successors *successors) {
    bool is_straight = heading < WW_STRAIGHT_HEADINGS;
    floor_map map = {0};
    if (!can_take_off(from) ||
        floor_at(overlay, from, heading, (ww_offset){1, !is_straight}, &map) >= -WW_STEP_UP)
        return;
    const ww_offset *offsets = is_straight ? ww_straight_gaps : ww_diagonal_gaps;
    size_t count = is_straight ? WW_COUNT(ww_straight_gaps) : WW_COUNT(ww_diagonal_gaps);
    for (size_t i = 0; i < count; i++)
        add_gaps_to(overlay, from, (ww_jump_line){.heading = heading, .offset = offsets[i]}, need,
                    &map, successors);
}

void ww_add_gaps(ww_overlay *overlay, const ww_spot *from, int heading, ww_successors *successors) {
    add_gaps(overlay, from, heading, WW_GAP_ROUTINE, successors);
}

void ww_add_rare_gaps(ww_overlay *overlay, const ww_spot *from, int heading,
                      ww_successors *successors) {
    add_gaps(overlay, from, heading, WW_GAP_LAST_RESORT, successors);
}

/* ---- Bends ---- */

bool ww_bend_may_arrive(ww_overlay *overlay, ww_cell cell, int heading) {
    ww_cell last = ww_cell_ahead(cell, heading, 1, 0);
    return kind_at(overlay, last, -1) != WW_CELL_CUBE || kind_at(overlay, last, 0) != WW_CELL_AIR ||
           kind_at(overlay, last, 1) != WW_CELL_AIR;
}

static bool can_get_onto(ww_overlay *overlay, const ww_spot *from, ww_cell cell) {
    ww_spot top;
    return ww_spot_at(overlay, cell, &top) && is_good_ground(&top) &&
           top.feet <= from->feet + WW_JUMP_HEIGHT && ww_body_fits(overlay, from->cell, top.feet);
}

static bool is_wall(ww_overlay *overlay, const ww_spot *from, ww_jump_line line, int along,
                    int across) {
    ww_cell cell = ww_cell_at_offset(from->cell, line.heading, (ww_offset){along, across});
    return ww_overlay_form(overlay, ww_cell_above(cell, 1))->traits & WW_TRAIT_CUBE;
}

/* Whether just one column of the line is in the way, with room beside it. The longer lines must
 * otherwise lie over a gap. */
static bool needs_bend(ww_overlay *overlay, const ww_spot *from, ww_jump_line line) {
    ww_offset columns[WW_MAX_GAP_COLUMNS];
    int barred = 0;
    for (int i = 0, count = ww_gap_columns(line.offset, columns); i < count && barred < 2; i++) {
        ww_offset at = columns[i];
        ww_cell column = ww_cell_at_offset(from->cell, line.heading, at);
        if (ww_body_fits(overlay, column, from->feet)) {
            if (line.offset.along > 2 && floor_of(overlay, from, column) >= -WW_STEP_UP)
                return false;
        } else if (!can_get_onto(overlay, from, column) &&
                   !can_get_onto(overlay, from, ww_cell_above(column, 1))) {
            barred += 1 + (is_wall(overlay, from, line, at.along, at.across) &&
                           is_wall(overlay, from, line, at.along, at.across - 1) &&
                           is_wall(overlay, from, line, at.along, at.across + 1));
        } else if (line.offset.along > 2) {
            return false;
        }
    }
    return barred == 1;
}

/* Tries going straight on and, on a short line, to either side, until one way can be walked. */
static void add_bend(ww_overlay *overlay, const ww_spot *from, const ww_spot *to, ww_jump_line line,
                     ww_successors *successors) {
    static const int sides[] = {0, 1, -1};
    int first = successors->count;
    for (size_t i = 0; i < (line.offset.along == 2 ? WW_COUNT(sides) : 1); i++) {
        line.side = sides[i];
        ww_add_jump(overlay, from, to, line, successors);
        if (successors->count > first && !(successors->items[successors->count - 1].edge.flags &
                                           (WW_EDGE_EXACT | WW_EDGE_GAP | WW_EDGE_SPRINTS)))
            break;
    }
}

void ww_add_bends_to(ww_overlay *overlay, const ww_spot *from, ww_jump_line line,
                     ww_successors *successors) {
    if (!can_take_off(from) || !needs_bend(overlay, from, line))
        return;
    ww_spot landings[MAX_LANDINGS];
    int first = successors->count;
    int found =
        find_landings(overlay, from, ww_cell_at_offset(from->cell, line.heading, line.offset),
                      -WW_SAFE_FALL, landings);
    for (const ww_spot *to = landings; to < landings + found; to++)
        if (to->hold != WW_HOLD_LIQUID && to->feet >= from->feet - WW_SAFE_FALL &&
            ww_bend_may_arrive(overlay, to->cell, opposite(line.heading)))
            add_bend(overlay, from, to, line, successors);
    mark_last_resorts(successors, first);
}

void ww_add_bends(ww_overlay *overlay, const ww_spot *from, int heading,
                  ww_successors *successors) {
    for (size_t i = 0; i < WW_COUNT(ww_bends); i++)
        ww_add_bends_to(overlay, from, (ww_jump_line){heading, ww_bends[i], true, 0}, successors);
}

void ww_add_leaps(ww_overlay *overlay, const ww_spot *from, int heading,
                  ww_successors *successors) {
    if (from->floor || from->hold != WW_HOLD_CLIMB || !(from->inside->traits & WW_TRAIT_LADDER) ||
        from->hurts)
        return;
    int first = successors->count;
    for (size_t i = 0; i < WW_COUNT(ww_ladder_leaps); i++) {
        ww_jump_line line = {heading, ww_ladder_leaps[i], true, 0};
        ww_spot landings[MAX_LANDINGS];
        int found =
            find_landings(overlay, from, ww_cell_at_offset(from->cell, heading, line.offset),
                          -WW_SAFE_FALL, landings);
        for (const ww_spot *to = landings; to < landings + found; to++)
            if (to->hold != WW_HOLD_LIQUID &&
                ww_bend_may_arrive(overlay, to->cell, opposite(heading)))
                ww_add_jump(overlay, from, to, line, successors);
    }
    mark_last_resorts(successors, first);
}

/* ---- Corners ---- */

/* Where the traverse along a heading ends, if any player can take it unhurt. */
static bool plain_traverse(ww_overlay *overlay, const ww_spot *from, int heading, ww_spot *to) {
    ww_successors found;
    found.count = 0;
    ww_add_traverses(overlay, from, heading, &found);
    if (!found.count)
        return false;
    ww_edge edge = found.items[found.count - 1].edge;
    return !(edge.flags & ~WW_EDGE_TO_WATER) && !edge.damage &&
           ww_spot_at(overlay, ww_edge_end(from->cell, edge), to);
}

/* Whether two straight traverses, by way of the column along `first`, end at `to`. */
static bool is_served_by_side(ww_overlay *overlay, const ww_spot *from, int first, int second,
                              const ww_spot *to) {
    ww_spot side, end;
    return plain_traverse(overlay, from, first, &side) && !(side.body & WW_TRAIT_TRIGGER) &&
           plain_traverse(overlay, &side, second, &end) && end.cell.y == to->cell.y;
}

void ww_add_corners(ww_overlay *overlay, const ww_spot *from, int heading,
                    ww_successors *successors) {
    int left = heading - WW_STRAIGHT_HEADINGS, right = (left + 1) % WW_STRAIGHT_HEADINGS;
    ww_spot landings[MAX_LANDINGS], diagonal;
    if (!can_take_off(from))
        return;
    int32_t served = plain_traverse(overlay, from, heading, &diagonal)
                         ? diagonal.feet - from->feet + 1
                         : -WW_SAFE_FALL;
    int found =
        find_landings(overlay, from, ww_cell_ahead(from->cell, heading, 1, 0), served, landings);
    for (const ww_spot *to = landings; to < landings + found; to++) {
        bool is_open_drop = ww_body_fits(overlay, to->cell, from->feet) &&
                            ww_spot_below(overlay, to->cell, from->feet, to->feet, &diagonal) &&
                            diagonal.cell.y == to->cell.y;
        if (to->feet >= from->feet + served && (to->feet >= from->feet || is_open_drop) &&
            !is_served_by_side(overlay, from, left, right, to) &&
            !is_served_by_side(overlay, from, right, left, to))
            ww_add_jump(overlay, from, to, (ww_jump_line){.heading = heading, .offset = {1, 1}},
                        successors);
    }
}
