/* Moves within one column. */
#include "voxel/moves/draft.h"

/* For a block, beside what every rise costs. */
enum { SWIM_UP = 87, SWIM_UP_STREAM = 290, SWIM_UP_LAVA = 704, CLIMB_UP = 176, JUMP_UP = 64 };
enum { CLIMB_DOWN = 213, DRAGGED_DOWN = 107 };

void ww_add_ascent(ww_overlay *overlay, const ww_spot *from, int heading,
                   ww_successors *successors) {
    (void)heading;
    ww_spot to;
    if (ww_is_dragged(from) || !ww_spot_at(overlay, ww_cell_above(from->cell, 1), &to))
        return;
    ww_move_draft draft = {.move = WW_MOVE_CLIMB, .fixed = CLIMB_UP};
    if (from->hold == WW_HOLD_LIQUID) {
        /* A swimmer leaves the water upward only by pressing against a ladder. */
        if (to.hold != WW_HOLD_LIQUID && !(to.inside->traits & WW_TRAIT_LADDER))
            return;
        draft.move = WW_MOVE_SWIM;
        draft.fixed = from->body & WW_TRAIT_LAVA  ? SWIM_UP_LAVA
                      : from->inside->fluid_level ? SWIM_UP_STREAM
                                                  : SWIM_UP;
        draft.is_carried = from->body & WW_TRAIT_BUBBLES_UP;
        if (draft.is_carried)
            draft.fixed = 0;
    } else if (from->hold == WW_HOLD_NONE) {
        if (!ww_can_jump(from))
            return;
        draft.move = WW_MOVE_JUMP;
        draft.fixed = JUMP_UP;
        draft.touched =
            ww_overlay_traits(overlay, to.cell, to.feet, from->feet + WW_JUMP_HEIGHT + WW_HEIGHT);
    }
    if (from->inside->traits & WW_TRAIT_SCAFFOLDING)
        draft.flags = WW_EDGE_RARE_CLIMB;
    ww_draft_hang(overlay, &draft, from);
    ww_draft_hang(overlay, &draft, &to);
    ww_add_move(overlay, from, &to, &draft, successors);
}

static bool can_let_go(ww_overlay *overlay, const ww_spot *from) {
    ww_spot now;
    if (!ww_spot_at(overlay, from->cell, &now))
        return ww_body_fits(overlay, from->cell, from->cell.y * WW_BLOCK);
    return (!now.floor || (now.floor->traits & WW_TRAIT_SCAFFOLDING)) &&
           !(now.body & WW_TRAIT_BUBBLES_UP);
}

void ww_add_descent(ww_overlay *overlay, const ww_spot *from, int heading,
                    ww_successors *successors) {
    (void)heading;
    int32_t below = from->cell.y * WW_BLOCK - 1;
    ww_spot to;
    if (!can_let_go(overlay, from) ||
        !ww_spot_below(overlay, from->cell, below, WW_WORLD_MIN_Y * WW_BLOCK, &to) ||
        to.cell.y >= from->cell.y)
        return;
    ww_move_draft draft = {.move = WW_MOVE_DROP,
                           .fixed = WW_TICK,
                           .rides_whirlpool = true,
                           .touched = ww_overlay_traits(overlay, to.cell, to.feet, below)};
    bool next_cell = to.cell.y == from->cell.y - 1;
    if (from->hold == WW_HOLD_LIQUID) {
        draft.fixed = ww_is_dragged(from) ? DRAGGED_DOWN : WW_SINK_COST;
        draft.flags = ww_is_dragged(from) || (from->body & WW_TRAIT_LAVA) ? 0 : WW_EDGE_SINKS;
        draft.move = next_cell ? WW_MOVE_SWIM : WW_MOVE_DROP;
    } else if (from->hold == WW_HOLD_CLIMB || (next_cell && to.hold == WW_HOLD_CLIMB)) {
        bool is_trapdoor = !from->hold && (to.inside->traits & WW_TRAIT_TRAPDOOR);
        draft.fixed = CLIMB_DOWN;
        draft.move = next_cell && !is_trapdoor ? WW_MOVE_CLIMB : WW_MOVE_DROP;
    }
    if (draft.move == WW_MOVE_DROP) {
        ww_add_falling_move(overlay, from, &to, from->feet, &draft, successors);
        return;
    }
    if (!to.floor)
        ww_draft_hang(overlay, &draft, &to);
    ww_add_move(overlay, from, &to, &draft, successors);
}
