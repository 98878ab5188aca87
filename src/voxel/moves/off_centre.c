/* Jumps that begin with a few steps away from the centre: onto a ladder's top edge or another low
 * ledge, or to where the line clears a corner. */
#include "voxel/moves/landings.h"

void ww_top_rung_offset(const ww_block_form *ladder, double offset[2]) {
    const double almost_at_wall = 0.15;
    ww_solid solids[WW_MAX_SOLIDS];
    ww_solids_of(ladder, 0, solids);
    int x = solids->min_x + solids->max_x, z = solids->min_z + solids->max_z;
    offset[0] = almost_at_wall * ((x > 0) - (x < 0));
    offset[1] = almost_at_wall * ((z > 0) - (z < 0));
}

static bool is_at_top_rung(ww_overlay *overlay, const ww_spot *from) {
    return from->hold == WW_HOLD_CLIMB && (from->inside->traits & WW_TRAIT_LADDER) &&
           !from->hurts &&
           !(ww_overlay_form(overlay, ww_cell_above(from->cell, 1))->traits &
             (WW_TRAIT_CLIMBABLE | WW_TRAIT_TRAPDOOR));
}

/* Whether the block is less than a cube, and has a top that is a step above the feet. */
static bool has_ledge(ww_overlay *overlay, ww_cell cell, int32_t feet) {
    const ww_block_form *form = ww_overlay_form(overlay, cell);
    ww_solid solids[WW_MAX_SOLIDS];
    bool has = false;
    for (int i = form->box_count ? ww_solids_of(form, cell.y, solids) : 0; i-- > 0;)
        has |= !ww_solid_at_centre(&solids[i]) && solids[i].high > feet &&
               solids[i].high <= feet + WW_STEP_UP;
    return has;
}

/* The most that a player gains in height before the jump, on what is no spot of its own. */
static int32_t lift_at(ww_overlay *overlay, const ww_spot *from) {
    if (from->hold)
        return (from->cell.y + 1) * WW_BLOCK - from->feet;
    for (int heading = 0; heading <= WW_UPWARD; heading++) {
        ww_cell cell = ww_cell_ahead(from->cell, heading, 1, 0);
        ww_spot spot;
        if (has_ledge(overlay, cell, from->feet) ||
            (heading < WW_UPWARD && (ww_kind_at(overlay, cell, 0) == WW_CELL_OTHER) &&
             ww_overlay_form(overlay, cell)->box_count && !ww_spot_at(overlay, cell, &spot)))
            return WW_STEP_UP;
    }
    return 0;
}

/* Whether all of the line lies over a gap, but for one column that may be in the way. Sets the
 * height up to which a landing is better reached on foot. */
static bool crosses_gap(ww_overlay *overlay, const ww_spot *from, ww_jump_line line,
                        int32_t *served) {
    ww_offset columns[WW_MAX_GAP_COLUMNS];
    ww_gap_floors floors = {.count = ww_gap_columns(line.offset, columns)};
    int walls = 0;
    for (int i = 0; i < floors.count; i++) {
        ww_cell column = ww_cell_at_offset(from->cell, line.heading, columns[i]);
        int32_t floor = ww_gap_floor(overlay, from, column);
        walls += floor == WW_GAP_WALL;
        if (floor == WW_GAP_WALL
                ? walls > 1 || !line.offset.across || ww_is_low_wall(overlay, from, column)
                : floor >= -WW_STEP_UP)
            return false;
        floors.heights[i] = floor == WW_GAP_WALL ? WW_GAP_PIT : floor;
    }
    *served = WW_MAX(ww_gap_served_up_to(&floors), -WW_SAFE_FALL - 1);
    return true;
}

/* From the level, traverses and corners reach the neighbours, except by a swerve in the air: onto a
 * ladder, or in under a roof. */
static bool needs_swerve(ww_overlay *overlay, const ww_spot *from, ww_jump_line line,
                         const ww_spot *to) {
    if (!line.offset.across || (!to->hold && ww_body_fits(overlay, to->cell, from->feet)) ||
        (!to->hold && to->feet >= from->feet))
        return false;
    bool passes_gap = false;
    for (int turn = 0; turn <= 1; turn++) {
        ww_cell side =
            ww_cell_ahead(from->cell, (line.heading + turn) % WW_STRAIGHT_HEADINGS, 1, 0);
        int32_t floor = ww_gap_floor(overlay, from, side), rise = to->feet - from->feet;
        if (floor != WW_GAP_WALL && floor >= rise - WW_BLOCK && floor <= rise)
            return false;
        passes_gap |= floor < rise;
    }
    return passes_gap;
}

void ww_add_off_centre_to(ww_overlay *overlay, const ww_spot *from, ww_jump_line line,
                          ww_successors *successors) {
    if (!ww_can_take_off(from) && !is_at_top_rung(overlay, from))
        return;
    ww_spot raised = *from, landings[WW_MAX_LANDINGS];
    int32_t served;
    raised.feet += from->hold ? lift_at(overlay, from) : 0;
    if (!crosses_gap(overlay, &raised, line, &served))
        return;
    served += raised.feet;
    raised.feet = from->feet + lift_at(overlay, from);
    bool must_swerve = line.offset.along == 1 && raised.feet == from->feet;
    int32_t highest_cube = raised.feet + WW_JUMP_HEIGHT;
    /* From between two levels, a jump may end on the low half of a stair and a step lead on. */
    if (from->feet % WW_BLOCK)
        raised.feet = WW_MAX(raised.feet, from->feet + WW_STEP_UP);
    int first = successors->count;
    int found =
        ww_find_landings(overlay, &raised, ww_cell_at_offset(from->cell, line.heading, line.offset),
                         served - raised.feet, true, landings);
    for (const ww_spot *to = landings; to < landings + found; to++)
        if (to->feet > served && to->hold != WW_HOLD_LIQUID &&
            ww_bend_may_arrive(overlay, to->cell, ww_opposite_heading(line.heading)) &&
            (to->feet <= highest_cube || (to->floor && !(to->floor->traits & WW_TRAIT_CUBE))) &&
            (!must_swerve || needs_swerve(overlay, from, line, to)))
            ww_add_jump(overlay, from, to, line, successors);
    ww_mark_last_resorts(successors, first);
}

void ww_add_off_centre(ww_overlay *overlay, const ww_spot *from, int heading,
                       ww_successors *successors) {
    for (size_t i = 0; i < WW_COUNT(ww_off_centre_jumps); i++)
        ww_add_off_centre_to(overlay, from, ww_off_centre_line(heading, ww_off_centre_jumps[i]),
                             successors);
}
