/* Moves to a neighbouring column: a slide across, then a fall to wherever that leads. */
#include "voxel/moves/moves.h"
#include "voxel/moves/slide.h"

enum {
    JUMP = 2 * WW_TICK,
    LEAVE_WATER = 5 * WW_TICK,
    CLIMB_OFF = 176,
    SIDLE_PACE = 14 * WW_TICK, /* along a ladder or vine */
    STREAM_PACE = 30 * WW_TICK /* the current may be against the swimmer */
};

/* What would catch, slow or push a player who brushes past. */
enum { CLINGS = WW_LIQUID | WW_TRAIT_COBWEB | WW_TRAIT_CLIMBABLE };

/* Adds half of the way across, at the pace of the spot at that end. */
static void add_half(ww_draft_move *draft, const ww_spot *spot, uint32_t run) {
    enum { SLOW_PERCENT = 172, SLIME_PERCENT = 140 };
    uint32_t half = run / 2;
    if (spot->hold == WW_HOLD_LIQUID) {
        bool stream = spot->inside->fluid_level || (spot->body & WW_TRAIT_LAVA);
        draft->fixed += ww_run_cost(half, stream ? STREAM_PACE : WW_SWIM_PACE);
    } else if (!spot->floor) {
        draft->fixed += ww_run_cost(half, SIDLE_PACE);
    } else if (spot->floor->speed_percent < 100 || spot->hold == WW_HOLD_CLIMB) {
        draft->run += half * SLOW_PERCENT / 100;
    } else {
        draft->run += spot->floor->traits & WW_TRAIT_SLIME ? half * SLIME_PERCENT / 100 : half;
    }
}

static ww_move name_move(const ww_spot *from, const ww_spot *to, const ww_slide *slide) {
    bool falls = slide->feet - to->feet > WW_STEP_UP;
    if (from->hold == WW_HOLD_LIQUID)
        return falls && to->hold != WW_HOLD_LIQUID ? WW_MOVE_DROP : WW_MOVE_SWIM;
    if (slide->lifted)
        return from->hold ? WW_MOVE_CLIMB : WW_MOVE_JUMP;
    if (falls)
        return WW_MOVE_DROP;
    if (to->hold == WW_HOLD_LIQUID)
        return WW_MOVE_SWIM;
    if (!from->floor || !to->floor)
        return WW_MOVE_CLIMB;
    return slide->ridge == from->feet && to->feet == from->feet ? WW_MOVE_WALK : WW_MOVE_STEP;
}

/* The highest that the feet may get. */
static int32_t peak_of(const ww_spot *from, const ww_slide *slide) {
    if (!slide->lifted)
        return slide->ridge;
    bool held = from->hold && slide->takeoff <= from->feet;
    return WW_MAX(slide->ridge,
                  (held ? from->cell.y * WW_BLOCK : slide->takeoff) + WW_JUMP_HEIGHT + 1);
}

/* A diagonal passes only corners that are wholly clear above its higher end. */
static bool pass_corner(ww_sight *sight, const ww_spot *from, const ww_spot *to, ww_cell corner,
                        int32_t peak, ww_draft_move *draft) {
    int32_t high = WW_MAX(from->feet, to->feet);
    for (corner.y = ww_level_of(high) - 1; corner.y * WW_BLOCK < high + WW_HEIGHT; corner.y++) {
        ww_solid solids[WW_MAX_SOLIDS];
        for (int i = ww_solids_of(ww_sight_form(sight, corner), corner.y, solids); i-- > 0;)
            if (ww_solid_meets_body(&solids[i], high))
                return false;
    }
    uint32_t beside = ww_sight_traits(sight, corner, from->feet, peak + WW_HEIGHT);
    uint32_t under = ww_traits_underfoot(sight, corner, from->feet);
    draft->touched |= beside;
    if ((beside | under) & WW_TRAIT_HURTS)
        draft->flags |= WW_EDGE_HURTS;
    return !(beside & (from->hold ? CLINGS & ~WW_LIQUID : CLINGS));
}

static bool can_go_diagonally(ww_sight *sight, const ww_spot *from, const ww_spot *to,
                              const ww_slide *slide, ww_draft_move *draft) {
    if (from->hold != to->hold || (from->hold && from->feet != to->feet) ||
        slide->ridge > WW_MAX(from->feet, to->feet))
        return false;
    int32_t peak = peak_of(from, slide);
    return pass_corner(sight, from, to, (ww_cell){from->cell.x, 0, to->cell.z}, peak, draft) &&
           pass_corner(sight, from, to, (ww_cell){to->cell.x, 0, from->cell.z}, peak, draft);
}

static void add_stride(ww_sight *sight, const ww_spot *from, const ww_spot *to, int heading,
                       const ww_slide *slide, ww_choices *choices) {
    static const uint32_t lift_costs[] = {
        [WW_HOLD_NONE] = JUMP, [WW_HOLD_LIQUID] = LEAVE_WATER, [WW_HOLD_CLIMB] = CLIMB_OFF};
    bool diagonal = heading >= WW_STRAIGHT_HEADINGS;
    int32_t peak = peak_of(from, slide);
    ww_draft_move draft = {.move = name_move(from, to, slide),
                           .fixed = slide->lifted ? lift_costs[from->hold] : 0};
    if (diagonal && !can_go_diagonally(sight, from, to, slide, &draft))
        return;
    draft.touched |=
        ww_sight_traits(sight, to->cell, WW_MIN(to->feet, from->feet), peak + WW_HEIGHT);
    if (peak > from->feet)
        draft.touched |=
            ww_sight_traits(sight, from->cell, from->feet + WW_HEIGHT, peak + WW_HEIGHT) &
            ~from->body;
    add_half(&draft, from, diagonal ? WW_DIAGONAL_RUN : WW_STRAIGHT_RUN);
    add_half(&draft, to, diagonal ? WW_DIAGONAL_RUN : WW_STRAIGHT_RUN);
    if (to->feet < slide->feet)
        ww_draft_fall(&draft, from, peak, to);
    if (!from->floor || slide->lifted)
        ww_draft_hang(sight, &draft, from);
    if (!to->floor || peak - to->feet > WW_SAFE_FALL)
        ww_draft_hang(sight, &draft, to);
    ww_add_move(sight, from, to, &draft, choices);
}

/* A jump that catches a ladder or vine which begins a cell higher, in the next column. */
static void add_catch(ww_sight *sight, const ww_spot *from, int heading, ww_choices *choices) {
    ww_cell cell = ww_cell_ahead(from->cell, heading, 1, 1);
    if (!ww_can_jump(from) || !(ww_sight_form(sight, cell)->traits & WW_TRAIT_CLIMBABLE) ||
        (ww_sight_form(sight, ww_cell_above(cell, -1))->traits &
         (WW_TRAIT_CLIMBABLE | WW_TRAIT_SOLID)))
        return;
    ww_spot to, in_air = *from;
    in_air.cell.y++;
    in_air.feet = in_air.cell.y * WW_BLOCK;
    in_air.floor = NULL;
    in_air.hold = WW_HOLD_CLIMB;
    ww_slide slide;
    if (!ww_spot_at(sight, cell, &to) || !ww_body_fits(sight, in_air.cell, in_air.feet) ||
        !ww_slide_across(sight, &in_air, heading, &slide) || slide.lifted)
        return;
    slide.lifted = true;
    slide.takeoff = from->feet;
    add_stride(sight, from, &to, heading, &slide, choices);
}

void ww_add_strides(ww_sight *sight, const ww_spot *from, int heading, ww_choices *choices) {
    bool diagonal = heading >= WW_STRAIGHT_HEADINGS;
    if ((diagonal && from->hold == WW_HOLD_CLIMB) || from->swept)
        return;
    if (!diagonal)
        add_catch(sight, from, heading, choices);
    ww_slide slide;
    ww_spot to;
    if (!ww_slide_across(sight, from, heading, &slide))
        return;
    /* Under water, swimming up and then across does the same. */
    if (from->submerged && slide.feet >= (from->cell.y + 1) * WW_BLOCK && slide.lifted)
        return;
    int32_t lowest = diagonal ? from->feet - WW_SAFE_FALL : WW_WORLD_MIN_Y * WW_BLOCK;
    if (ww_spot_below(sight, ww_cell_ahead(from->cell, heading, 1, 0), slide.feet, lowest, &to))
        add_stride(sight, from, &to, heading, &slide, choices);
}
