/* Moves whose straight line is barred or has no floor: bends, leaps off a ladder, and corners. */
#include "voxel/moves/landings.h"

/* ---- Bends ---- */

bool ww_bend_may_arrive(ww_overlay *overlay, ww_cell cell, int heading) {
    ww_cell last = ww_cell_ahead(cell, heading, 1, 0);
    return ww_kind_at(overlay, last, -1) != WW_CELL_CUBE ||
           ww_kind_at(overlay, last, 0) != WW_CELL_AIR ||
           ww_kind_at(overlay, last, 1) != WW_CELL_AIR;
}

static bool can_get_onto(ww_overlay *overlay, const ww_spot *from, ww_cell cell) {
    ww_spot top;
    return ww_spot_at(overlay, cell, &top) && ww_is_good_ground(&top) &&
           top.feet <= from->feet + WW_JUMP_HEIGHT && ww_body_fits(overlay, from->cell, top.feet);
}

bool ww_is_low_wall(ww_overlay *overlay, const ww_spot *from, ww_cell column) {
    return can_get_onto(overlay, from, column) ||
           can_get_onto(overlay, from, ww_cell_above(column, 1));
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
            if (line.offset.along > 2 && ww_gap_floor(overlay, from, column) >= -WW_STEP_UP)
                return false;
        } else if (!ww_is_low_wall(overlay, from, column)) {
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
    if (!ww_can_take_off(from) || !needs_bend(overlay, from, line))
        return;
    ww_spot landings[WW_MAX_LANDINGS];
    int first = successors->count;
    int found =
        ww_find_landings(overlay, from, ww_cell_at_offset(from->cell, line.heading, line.offset),
                         -WW_SAFE_FALL, true, landings);
    for (const ww_spot *to = landings; to < landings + found; to++)
        if (to->hold != WW_HOLD_LIQUID && to->feet >= from->feet - WW_SAFE_FALL &&
            ww_bend_may_arrive(overlay, to->cell, ww_opposite_heading(line.heading)))
            add_bend(overlay, from, to, line, successors);
    ww_mark_last_resorts(successors, first);
}

void ww_add_bends(ww_overlay *overlay, const ww_spot *from, int heading,
                  ww_successors *successors) {
    for (size_t i = 0; i < WW_COUNT(ww_bends); i++)
        ww_add_bends_to(overlay, from, (ww_jump_line){heading, ww_bends[i], .is_barred = true},
                        successors);
}

void ww_add_leaps(ww_overlay *overlay, const ww_spot *from, int heading,
                  ww_successors *successors) {
    if (from->floor || from->hold != WW_HOLD_CLIMB || !(from->inside->traits & WW_TRAIT_LADDER) ||
        from->hurts)
        return;
    int first = successors->count;
    for (size_t i = 0; i < WW_COUNT(ww_ladder_leaps); i++) {
        ww_jump_line line = {heading, ww_ladder_leaps[i], .is_barred = true};
        ww_spot landings[WW_MAX_LANDINGS];
        int found =
            ww_find_landings(overlay, from, ww_cell_at_offset(from->cell, heading, line.offset),
                             -WW_SAFE_FALL, true, landings);
        for (const ww_spot *to = landings; to < landings + found; to++)
            if (to->hold != WW_HOLD_LIQUID &&
                ww_bend_may_arrive(overlay, to->cell, ww_opposite_heading(heading)))
                ww_add_jump(overlay, from, to, line, successors);
    }
    ww_mark_last_resorts(successors, first);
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
    return !(edge.flags & ~(WW_EDGE_TO_WATER | WW_EDGE_DEEP_WATER)) && !edge.damage &&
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
    ww_spot landings[WW_MAX_LANDINGS], diagonal;
    ww_cell column = ww_cell_ahead(from->cell, heading, 1, 0);
    if (!ww_can_take_off(from) ||
        !ww_find_landings(overlay, from, column, -WW_SAFE_FALL, false, landings))
        return;
    int32_t served = plain_traverse(overlay, from, heading, &diagonal)
                         ? diagonal.feet - from->feet + 1
                         : -WW_SAFE_FALL;
    int found = ww_find_landings(overlay, from, column, served, false, landings);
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
