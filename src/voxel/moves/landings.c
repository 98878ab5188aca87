/* Where a jump can end, and what it then costs. */
#include "voxel/moves/landings.h"

#include "voxel/moves/draft.h"

enum {
    LONGEST_TIGHT = 4 * 4 + 2 * 2, /* squared; a longer tight jump counts as an exact one */
    LONGEST_CURVE = 3,             /* along; so does a longer one that swerves past a corner */
    IN_THE_AIR = 6 * WW_TICK,
    CREEPING = 12 * WW_TICK, /* to an off-centre takeoff, or onto a ladder's top edge */
    TURNING = 4 * WW_TICK,   /* to face along a slanted line */
    LINING_UP = 20 * WW_TICK /* for each thing that leaves little room for error */
};

int ww_find_landings(ww_overlay *overlay, const ww_spot *from, ww_cell column, int32_t served,
                     bool vines, ww_spot landings[WW_MAX_LANDINGS]) {
    int count = 0;
    int32_t highest = from->feet + WW_JUMP_HEIGHT, sheltered = from->cell.y - WW_GAP_SHELTERED;
    int32_t lowest = WW_MAX(from->feet + served, WW_WORLD_MIN_Y * WW_BLOCK);
    for (column.y = ww_level_of(highest); column.y >= WW_MAX(sheltered, ww_level_of(lowest));
         column.y--) {
        uint32_t inside = ww_overlay_form(overlay, column)->traits;
        uint32_t under = ww_overlay_form(overlay, ww_cell_above(column, -1))->traits;
        ww_spot *spot = &landings[count];
        count +=
            (((inside | under) & WW_TRAIT_SOLID) || (vines && (inside & WW_TRAIT_CLIMBABLE))) &&
            !(inside & WW_TRAIT_CUBE) && ww_spot_at(overlay, column, spot) &&
            spot->feet <= highest && spot->hold != WW_HOLD_LIQUID && (vines || !ww_is_vine(spot));
    }
    ww_spot *deep = &landings[count];
    bool may_go_deep = lowest < from->feet &&
                       (lowest < sheltered * WW_BLOCK ||
                        (ww_overlay_traits(overlay, column, lowest, from->feet + 1) & WW_LIQUID));
    return count +
           (may_go_deep && ww_body_fits(overlay, column, from->feet) &&
            ww_spot_below(overlay, column, from->feet, lowest, deep) &&
            (deep->cell.y < sheltered || deep->hold == WW_HOLD_LIQUID) &&
            (vines || !ww_is_vine(deep)) &&
            (deep->hold || ww_is_cushioned(deep) || deep->cell.y >= from->cell.y - WW_GAP_DEEPEST));
}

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

static bool scrapes(const ww_jump *jump, ww_offset offset) {
    return offset.across && offset.along > 1 && jump->meets_wall;
}

/* `is_unsteady` if the takeoff or the landing leaves little room for error. */
static bool is_exact(const ww_jump *jump, ww_jump_line line, bool is_unsteady) {
    ww_offset offset = line.offset;
    bool is_long = offset.along * offset.along + offset.across * offset.across > LONGEST_TIGHT;
    bool is_far = line.is_off_centre ? offset.along > LONGEST_CURVE : is_long;
    if (jump->timing == WW_TIMING_FORGIVING)
        return jump->takes_off && (line.side || (is_far && (scrapes(jump, offset) || jump->side)));
    return jump->timing == WW_TIMING_EXACT || line.side || line.is_off_centre || is_long ||
           is_unsteady || scrapes(jump, offset);
}

/* Sets what the jump asks of the player, and what that costs. */
static void rate(const ww_jump *jump, ww_jump_line line, bool lands_poorly, ww_move_draft *draft) {
    ww_offset offset = line.offset;
    bool is_corner = offset.along == 1, is_tight = jump->timing != WW_TIMING_FORGIVING;
    if (jump->sprints)
        draft->flags |= WW_EDGE_SPRINTS;
    /* Only the shortest jump is within reach of a slowed player. */
    if (jump->sprints || offset.along != 2 || offset.across || !jump->takes_off || line.side ||
        line.is_off_centre)
        draft->flags |= WW_EDGE_FULL_SPEED;
    if (!is_corner && (jump->takes_off || !line.is_barred))
        draft->flags |= WW_EDGE_GAP;
    bool is_awkward = jump->meets_ceiling || lands_poorly || scrapes(jump, offset);
    draft->side = line.side ? line.side : jump->side;
    draft->fixed = (jump->takes_off ? IN_THE_AIR : 0) + (offset.across ? TURNING : 0) +
                   LINING_UP * (2 * is_tight + (is_awkward && !is_corner));
}

static void add_takeoff(const ww_spot *from, const ww_jump *jump, int ahead, ww_move_draft *draft) {
    int heading = jump->takeoff - 1, turned = (heading + ahead) % WW_STRAIGHT_HEADINGS;
    if (jump->takeoff) {
        draft->takeoff = 1 + heading / WW_STRAIGHT_HEADINGS * WW_STRAIGHT_HEADINGS + turned;
        draft->fixed += CREEPING;
    }
    if (from->hold) {
        draft->flags |= WW_EDGE_FROM_TOP_RUNG;
        draft->fixed += CREEPING;
    }
}

static bool is_on_slime(const ww_spot *spot) {
    return spot->floor && (spot->floor->traits & WW_TRAIT_SLIME);
}

/* Slime slows the run-up, which the simulation leaves out. The longest jumps into a pool have no
 * distance to spare for that, unless they fall further. */
static bool is_too_far_from_slime(const ww_spot *from, const ww_spot *to, ww_offset offset) {
    enum { LEAST_DROP = 4 };
    return is_on_slime(from) && to->hold == WW_HOLD_LIQUID && offset.along == WW_GAP_REACH &&
           from->cell.y - to->cell.y < LEAST_DROP;
}

void ww_add_jump(ww_overlay *overlay, const ww_spot *from, const ww_spot *to, ww_jump_line line,
                 ww_successors *successors) {
    ww_offset offset = line.offset;
    ww_jump jump;
    if (to->hurts || to->crouched || !ww_is_jump_wanted(overlay, to->cell) ||
        is_too_far_from_slime(from, to, offset) ||
        !ww_simulate_jump(overlay, from, to, line, &jump))
        return;
    ww_move_draft draft = {.move = name_move(from, to, jump.takes_off, offset.along == 1),
                           .run = ww_octile_run(offset),
                           .touched =
                               ww_overlay_traits(overlay, to->cell, to->feet,
                                                 WW_MAX(to->feet, from->feet - WW_SAFE_FALL))};
    bool lands_poorly = is_poor_landing(to);
    /* On slime a player bounces, and can jump only in every other tick. */
    draft.flags = is_exact(&jump, line, lands_poorly || is_on_slime(from)) ? WW_EDGE_EXACT : 0;
    rate(&jump, line, lands_poorly, &draft);
    if (line.is_off_centre)
        add_takeoff(from, &jump, line.heading, &draft);
    if (jump.takes_off && jump.peak - to->feet <= WW_SAFE_FALL) {
        ww_draft_hang(overlay, &draft, to);
        ww_add_move(overlay, from, to, &draft, successors);
    } else {
        ww_add_falling_move(overlay, from, to, jump.peak, &draft, successors);
    }
}
