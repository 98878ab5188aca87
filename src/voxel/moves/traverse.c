/* Moves to a neighbouring column: a slide across, then a fall to wherever that leads. */
#include "voxel/moves/box_sweep.h"
#include "voxel/moves/draft.h"

enum {
    JUMP = 2 * WW_TICK,
    LEAVE_WATER = 5 * WW_TICK,
    CLIMB_OFF = 176,
    SNEAK_PACE = 494,          /* at 1.295 blocks a second */
    OVER_LAVA = 10 * WW_TICK,  /* for a diagonal past it, where a slip would cost much */
    SIDLE_PACE = 14 * WW_TICK, /* along a ladder or vine */
    STREAM_PACE = 30 * WW_TICK /* the current may be against the swimmer */
};

/* What would catch, slow or push a player who brushes past. */
enum { CLINGS = WW_LIQUID | WW_TRAIT_COBWEB | WW_TRAIT_CLIMBABLE };

/* Adds half of the way across, at the pace of the spot at that end. */
static void add_half(ww_move_draft *draft, const ww_spot *spot, uint32_t run) {
    enum { SLOW_PERCENT = 172, SLIME_PERCENT = 140 };
    uint32_t half = run / 2;
    if (spot->hold == WW_HOLD_LIQUID) {
        bool stream = spot->inside->fluid_level || (spot->body & WW_TRAIT_LAVA);
        draft->fixed += ww_run_cost(half, stream ? STREAM_PACE : WW_SWIM_PACE);
    } else if (draft->flags & WW_EDGE_CROUCH) {
        draft->fixed += ww_run_cost(half, SNEAK_PACE);
    } else if (!spot->floor) {
        draft->fixed += ww_run_cost(half, SIDLE_PACE);
    } else if (spot->floor->speed_percent < 100 || spot->hold == WW_HOLD_CLIMB) {
        draft->run += half * SLOW_PERCENT / 100;
    } else {
        draft->run += spot->floor->traits & WW_TRAIT_SLIME ? half * SLIME_PERCENT / 100 : half;
    }
}

static ww_move name_move(const ww_spot *from, const ww_spot *to, const ww_box_sweep *sweep) {
    bool falls = sweep->feet - to->feet > WW_STEP_UP;
    if (from->hold == WW_HOLD_LIQUID)
        return falls && to->hold != WW_HOLD_LIQUID ? WW_MOVE_DROP : WW_MOVE_SWIM;
    if (sweep->lifted)
        return from->hold ? WW_MOVE_CLIMB : WW_MOVE_JUMP;
    if (falls)
        return WW_MOVE_DROP;
    if (to->hold == WW_HOLD_LIQUID)
        return WW_MOVE_SWIM;
    if (!from->floor || !to->floor)
        return WW_MOVE_CLIMB;
    return sweep->ridge == from->feet && to->feet == from->feet ? WW_MOVE_WALK : WW_MOVE_STEP;
}

/* The highest that the feet may get. */
static int32_t peak_of(const ww_spot *from, const ww_box_sweep *sweep) {
    if (!sweep->lifted)
        return sweep->ridge;
    bool held = from->hold && sweep->takeoff <= from->feet;
    return WW_MAX(sweep->ridge,
                  (held ? from->cell.y * WW_BLOCK : sweep->takeoff) + WW_JUMP_HEIGHT + 1);
}

/* A diagonal passes only corners that are wholly clear above its higher end. */
static bool pass_corner(ww_overlay *overlay, const ww_spot *from, const ww_spot *to, ww_cell corner,
                        int32_t peak, ww_move_draft *draft) {
    int32_t high = WW_MAX(from->feet, to->feet);
    for (corner.y = ww_level_of(high) - 1; corner.y * WW_BLOCK < high + WW_HEIGHT; corner.y++) {
        ww_solid solids[WW_MAX_SOLIDS];
        for (int i = ww_solids_of(ww_overlay_form(overlay, corner), corner.y, solids); i-- > 0;)
            if (ww_solid_meets_body(&solids[i], high, WW_HEIGHT))
                return false;
    }
    uint32_t beside = ww_overlay_traits(overlay, corner, from->feet, peak + WW_HEIGHT);
    uint32_t under = ww_traits_underfoot(overlay, corner, from->feet);
    draft->touched |= beside;
    bool stays_above = from->floor && !from->hold && to->feet >= from->feet;
    if ((under & WW_TRAIT_LAVA) && stays_above && !(beside & WW_TRAIT_HURTS))
        draft->fixed += OVER_LAVA;
    else if ((beside | under) & WW_TRAIT_HURTS)
        draft->flags |= WW_EDGE_HURTS;
    return !(beside & (from->hold ? CLINGS & ~WW_LIQUID : CLINGS));
}

static bool can_go_diagonally(ww_overlay *overlay, const ww_spot *from, const ww_spot *to,
                              const ww_box_sweep *sweep, ww_move_draft *draft) {
    if (from->hold != to->hold || (from->hold && from->feet != to->feet) ||
        sweep->ridge > WW_MAX(from->feet, to->feet))
        return false;
    int32_t peak = peak_of(from, sweep);
    return pass_corner(overlay, from, to, (ww_cell){from->cell.x, 0, to->cell.z}, peak, draft) &&
           pass_corner(overlay, from, to, (ww_cell){to->cell.x, 0, from->cell.z}, peak, draft);
}

/* A sprint swim starts with the eyes under water. */
static bool is_deep(const ww_spot *spot) {
    return spot->hold == WW_HOLD_LIQUID && !spot->inside->fluid_level &&
           (spot->submerged || !spot->floor);
}

static bool has_room_to_sprint(const ww_spot *from, const ww_spot *to, const ww_move_draft *draft) {
    const uint32_t slows = WW_TRAIT_LAVA | WW_TRAIT_COBWEB | WW_TRAIT_TRIGGER | WW_TRAIT_SOLID |
                           WW_TRAIT_BUBBLES_UP | WW_TRAIT_BUBBLES_DOWN;
    return is_deep(from) && is_deep(to) && from->feet == to->feet &&
           !((from->body | to->body) & slows) && !(draft->touched & WW_TRAIT_TRIGGER);
}

/* No one keeps their depth in a whirlpool. So a move enters one from above, or along its floor,
 * and leaves one only for a floor. */
static bool allows_for_whirlpools(const ww_spot *from, const ww_spot *to) {
    if (ww_is_dragged(from))
        return to->floor && to->feet == from->feet;
    return ww_is_dragged(to) && from->floor && (to->floor || to->feet < from->feet);
}

static void add_traverse(ww_overlay *overlay, const ww_spot *from, const ww_spot *to, int heading,
                         const ww_box_sweep *sweep, ww_successors *successors) {
    static const uint32_t lift_costs[] = {
        [WW_HOLD_NONE] = JUMP, [WW_HOLD_LIQUID] = LEAVE_WATER, [WW_HOLD_CLIMB] = CLIMB_OFF};
    bool diagonal = heading >= WW_STRAIGHT_HEADINGS;
    int32_t peak = peak_of(from, sweep);
    ww_move_draft draft = {.move = name_move(from, to, sweep),
                           .fixed = sweep->lifted ? lift_costs[from->hold] : 0,
                           .flags = sweep->crouched ? WW_EDGE_CROUCH : 0};
    /* Sneaking stops at an edge. */
    if (sweep->crouched && (diagonal || to->hold || sweep->feet - to->feet > WW_STEP_UP))
        return;
    if (diagonal && !can_go_diagonally(overlay, from, to, sweep, &draft))
        return;
    draft.touched |=
        ww_overlay_traits(overlay, to->cell, WW_MIN(to->feet, from->feet), peak + WW_HEIGHT);
    if (peak > from->feet)
        draft.touched |=
            ww_overlay_traits(overlay, from->cell, from->feet + WW_HEIGHT, peak + WW_HEIGHT) &
            ~from->body;
    add_half(&draft, from, diagonal ? WW_DIAGONAL_RUN : WW_STRAIGHT_RUN);
    add_half(&draft, to, diagonal ? WW_DIAGONAL_RUN : WW_STRAIGHT_RUN);
    draft.flags |= has_room_to_sprint(from, to, &draft) ? WW_EDGE_DEEP_WATER : 0;
    draft.rides_whirlpool = !diagonal && allows_for_whirlpools(from, to);
    if (!from->floor || sweep->lifted)
        ww_draft_hang(overlay, &draft, from);
    if (to->feet < sweep->feet || (!to->floor && !sweep->lifted && !from->hold)) {
        ww_add_falling_move(overlay, from, to, peak, &draft, successors);
        return;
    }
    if (!to->floor)
        ww_draft_hang(overlay, &draft, to);
    ww_add_move(overlay, from, to, &draft, successors);
}

/* A jump that catches a ladder or vine which begins a cell higher, in the next column. */
static void add_catch(ww_overlay *overlay, const ww_spot *from, int heading,
                      ww_successors *successors) {
    ww_cell cell = ww_cell_ahead(from->cell, heading, 1, 1);
    if (!ww_can_jump(from) || !(ww_overlay_form(overlay, cell)->traits & WW_TRAIT_CLIMBABLE) ||
        (ww_overlay_form(overlay, ww_cell_above(cell, -1))->traits &
         (WW_TRAIT_CLIMBABLE | WW_TRAIT_SOLID)))
        return;
    ww_spot to, in_air = *from;
    in_air.cell.y++;
    in_air.feet = in_air.cell.y * WW_BLOCK;
    in_air.floor = NULL;
    in_air.hold = WW_HOLD_CLIMB;
    ww_box_sweep sweep;
    if (!ww_spot_at(overlay, cell, &to) || !ww_body_fits(overlay, in_air.cell, in_air.feet) ||
        !ww_sweep_box(overlay, &in_air, heading, &sweep) || sweep.lifted)
        return;
    sweep.lifted = true;
    sweep.takeoff = from->feet;
    add_traverse(overlay, from, &to, heading, &sweep, successors);
}

/* From a whirlpool, a player who presses sideways comes out a cell lower. */
static void add_way_out(ww_overlay *overlay, const ww_spot *from, int heading,
                        ww_successors *successors) {
    ww_spot below, to;
    ww_box_sweep sweep;
    if (!ww_spot_at(overlay, ww_cell_above(from->cell, -1), &below) || below.floor ||
        !ww_is_dragged(&below) || !ww_sweep_box(overlay, &below, heading, &sweep) || sweep.lifted ||
        !ww_spot_at(overlay, ww_cell_ahead(below.cell, heading, 1, 0), &to) || ww_is_dragged(&to))
        return;
    int first = successors->count;
    add_traverse(overlay, &below, &to, heading, &sweep, successors);
    for (int i = first; i < successors->count; i++)
        successors->items[i].edge.dy--;
}

void ww_add_traverses(ww_overlay *overlay, const ww_spot *from, int heading,
                      ww_successors *successors) {
    bool diagonal = heading >= WW_STRAIGHT_HEADINGS;
    if ((diagonal && from->hold == WW_HOLD_CLIMB) || from->swept)
        return;
    if (ww_is_dragged(from) && !from->floor) {
        if (!diagonal)
            add_way_out(overlay, from, heading, successors);
        return;
    }
    if (!diagonal)
        add_catch(overlay, from, heading, successors);
    ww_box_sweep sweep;
    ww_spot to;
    if (!ww_sweep_box(overlay, from, heading, &sweep))
        return;
    /* Under water, swimming up and then across does the same. */
    if (from->submerged && sweep.feet >= (from->cell.y + 1) * WW_BLOCK && sweep.lifted)
        return;
    int32_t lowest = diagonal ? from->feet - WW_SAFE_FALL : WW_WORLD_MIN_Y * WW_BLOCK;
    if (ww_spot_below(overlay, ww_cell_ahead(from->cell, heading, 1, 0), sweep.feet, lowest, &to))
        add_traverse(overlay, from, &to, heading, &sweep, successors);
}
