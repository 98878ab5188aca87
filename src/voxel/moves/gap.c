#include "voxel/moves/gap.h"

#include <stdlib.h>

#include "voxel/moves/landings.h"

enum {
    DEEPEST_JUMP = WW_SAFE_FALL - WW_JUMP_HEIGHT - 1 /* a fall counts from the top of the jump */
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
    /* Hills and woods offer many slanted jumps that save no time. */
    bool is_over_chasm = true, is_plain = floors->joins_corners && rise >= -WW_BLOCK;
    for (int i = 0; offset.across && i < floors->count; i++) {
        int32_t floor = floors->heights[i];
        is_over_chasm &= ww_is_chasm(floor) && floor < rise - WW_SAFE_FALL;
        is_plain &= ww_is_ditch(floor) && !(is_soft && floor == WW_GAP_WATER);
    }
    return is_routine && (is_over_chasm || is_plain) ? WW_GAP_ROUTINE : WW_GAP_LAST_RESORT;
}

bool ww_gap_may_arrive(ww_overlay *overlay, ww_cell cell, int heading) {
    ww_cell last = ww_cell_ahead(cell, heading, 1, 0);
    if (ww_overlay_form(overlay, cell)->traits & WW_LIQUID)
        return !(ww_overlay_form(overlay, ww_cell_above(cell, 1))->traits & WW_LIQUID) &&
               ww_kind_at(overlay, last, 0) != WW_CELL_WATER;
    ww_cell_kind level = ww_kind_at(overlay, last, 0);
    bool is_floor_or_wall = level == WW_CELL_CUBE || ww_kind_at(overlay, last, 1) == WW_CELL_CUBE ||
                            (level == WW_CELL_AIR && ww_kind_at(overlay, last, -1) == WW_CELL_CUBE);
    return !is_floor_or_wall ||
           ww_overlay_form(overlay, ww_cell_above(cell, -1))->fall_percent < 100;
}

int32_t ww_gap_floor(ww_overlay *overlay, const ww_spot *from, ww_cell column) {
    ww_spot spot;
    if (!ww_body_fits(overlay, column, from->feet))
        return WW_GAP_WALL;
    int32_t lowest = (from->cell.y - WW_GAP_DEEPEST) * WW_BLOCK;
    if (!ww_spot_below(overlay, column, from->feet, lowest, &spot))
        return WW_GAP_PIT;
    if (spot.hold == WW_HOLD_LIQUID)
        return spot.hurts || spot.cell.y < from->cell.y - WW_GAP_SHELTERED ? WW_GAP_PIT
                                                                           : WW_GAP_WATER;
    return ww_is_good_ground(&spot) ? spot.feet - from->feet : WW_GAP_PIT;
}

/* ---- The generators ---- */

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
        *floor = ww_gap_floor(overlay, from, ww_cell_at_offset(from->cell, heading, column));
    *is_known = true;
    return *floor;
}

static bool joins_corners(ww_overlay *overlay, const ww_spot *from, ww_jump_line line) {
    ww_offset beside[2];
    ww_beside_ends(line.offset, beside);
    for (int i = 0; i < 2; i++)
        for (int rise = -2; rise <= 1; rise++) {
            ww_cell_kind kind =
                ww_kind_at(overlay, ww_cell_at_offset(from->cell, line.heading, beside[i]), rise);
            if (kind == WW_CELL_CUBE || kind == WW_CELL_OTHER)
                return false;
        }
    return true;
}

/* False if the line is barred, has a floor to jump from, or cannot give a move of that need. */
static bool read_line(ww_overlay *overlay, const ww_spot *from, ww_jump_line line, ww_gap_need need,
                      floor_map *map, ww_gap_floors *floors) {
    ww_offset columns[WW_MAX_GAP_COLUMNS];
    floors->count = ww_gap_columns(line.offset, columns);
    floors->joins_corners = line.offset.across && joins_corners(overlay, from, line);
    for (int i = 0; i < floors->count; i++) {
        int32_t floor = floors->heights[i] = floor_at(overlay, from, line.heading, columns[i], map);
        if (floor >= -WW_STEP_UP || (need == WW_GAP_ROUTINE && line.offset.across &&
                                     !ww_invites_slant(floor, floors->joins_corners)))
            return false;
    }
    return true;
}

/* Jungles are full of vines, so a routine jump catches one only if it begins over a sheer drop. */
static bool is_at_cliff(ww_overlay *overlay, const ww_spot *from, int heading) {
    ww_cell next = ww_cell_ahead(from->cell, heading, 1, 0);
    for (int rise = -1; rise >= -WW_GAP_SHELTERED - 1; rise--)
        if (ww_overlay_form(overlay, ww_cell_above(next, rise))->traits & WW_TRAIT_SOLID)
            return false;
    return true;
}

static void add_gaps_to(ww_overlay *overlay, const ww_spot *from, ww_jump_line line,
                        ww_gap_need need, floor_map *map, ww_successors *successors) {
    bool is_routine = need == WW_GAP_ROUTINE;
    bool catches_vines = !line.offset.across && is_at_cliff(overlay, from, line.heading);
    ww_gap_floors floors;
    ww_spot landings[WW_MAX_LANDINGS];
    ww_cell end = ww_cell_at_offset(from->cell, line.heading, line.offset);
    /* Whichever is quicker to rule out comes first: a map makes the line cheap. */
    int found = map ? 1
                    : ww_find_landings(overlay, from, end, is_routine ? -WW_SAFE_FALL : WW_GAP_PIT,
                                       !is_routine || catches_vines, landings);
    if (!found || !read_line(overlay, from, line, need, map ? map : &(floor_map){0}, &floors))
        return;
    int32_t served = ww_gap_served_up_to(&floors);
    if (map)
        found = ww_find_landings(overlay, from, end,
                                 is_routine ? WW_MAX(served, -WW_SAFE_FALL) : served,
                                 !is_routine || catches_vines, landings);
    int first = successors->count;
    /* Of a ladder, the highest rung that any player can catch leads to all below it. */
    bool has_caught = false;
    for (const ww_spot *to = landings; to < landings + found; to++) {
        bool hangs = to->hold == WW_HOLD_CLIMB, is_soft = to->hold || ww_is_cushioned(to);
        int before = successors->count;
        ww_gap_need own = ww_gap_need_of(&floors, line.offset, to->feet - from->feet, is_soft);
        if (!(hangs && has_caught) &&
            (own && ww_is_vine(to) && !catches_vines ? WW_GAP_LAST_RESORT : own) == need &&
            ww_gap_may_arrive(overlay, to->cell, ww_opposite_heading(line.heading)))
            ww_add_jump(overlay, from, to, line, successors);
        has_caught =
            hangs &&
            (has_caught || (successors->count > before && !(successors->items[before].edge.flags &
                                                            (WW_EDGE_EXACT | WW_EDGE_SPRINTS))));
    }
    if (need == WW_GAP_LAST_RESORT)
        ww_mark_last_resorts(successors, first);
}

void ww_add_gaps_to(ww_overlay *overlay, const ww_spot *from, ww_jump_line line, ww_gap_need need,
                    ww_successors *successors) {
    add_gaps_to(overlay, from, line, need, NULL, successors);
}

static void add_gaps(ww_overlay *overlay, const ww_spot *from, int heading, ww_gap_need need,
                     ww_successors *successors) {
    bool is_straight = heading < WW_STRAIGHT_HEADINGS;
    floor_map map = {0};
    if (!ww_can_take_off(from) ||
        floor_at(overlay, from, heading, (ww_offset){1, !is_straight}, &map) >= -WW_STEP_UP)
        return;
    const ww_offset *offsets = is_straight ? ww_straight_gaps : ww_diagonal_gaps;
    size_t count = is_straight ? WW_COUNT(ww_straight_gaps) : WW_COUNT(ww_diagonal_gaps);
    for (size_t i = 0; i < count && !(offsets[i].across && overlay->skips_slanted_gaps); i++)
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
