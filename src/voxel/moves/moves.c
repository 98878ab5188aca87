#include "voxel/moves/moves.h"

const char *ww_move_name(ww_move move) {
    static const char *const names[] = {"start", "walk", "step",   "jump",   "drop", "gap",
                                        "climb", "swim", "bridge", "pillar", "fly"};
    return (size_t)move < WW_COUNT(names) ? names[move] : NULL;
}

static void add_with_swings(ww_move_generator *kind, ww_overlay *overlay, const ww_spot *from,
                            int heading, ww_successors *successors) {
    int first = successors->count;
    kind(overlay, from, heading, successors);
    if (overlay->seen & WW_TRAIT_OPENABLE)
        ww_add_door_moves(kind, overlay, from, heading, first, successors);
}

void ww_list_moves(ww_overlay *overlay, ww_cell cell, ww_successors *successors) {
    successors->count = 0;
    ww_spot from;
    if (!ww_spot_at(overlay, cell, &from)) {
        from = (ww_spot){.cell = cell, .feet = cell.y * WW_BLOCK};
        ww_add_descent(overlay, &from, WW_DOWNWARD, successors);
        return;
    }
    for (int heading = 0; heading < WW_STRAIGHT_HEADINGS; heading++) {
        add_with_swings(ww_add_traverses, overlay, &from, heading, successors);
        ww_add_gaps(overlay, &from, heading, successors);
    }
    for (int heading = WW_STRAIGHT_HEADINGS; heading < WW_LEVEL_HEADINGS; heading++)
        ww_add_traverses(overlay, &from, heading, successors);
    add_with_swings(ww_add_ascent, overlay, &from, WW_UPWARD, successors);
    add_with_swings(ww_add_descent, overlay, &from, WW_DOWNWARD, successors);
}

static uint32_t fall_ticks(int32_t height) {
    uint32_t ticks = 0;
    for (double speed = 0, left = (double)height / WW_BLOCK; left > 0; ticks++) {
        speed = (speed + 0.08) * 0.98;
        left -= speed;
    }
    return ticks;
}

/* Only ladders and the common vine are climbed by every client. */
static bool is_rare_climbable(ww_overlay *overlay, ww_cell cell) {
    ww_block block = ww_overlay_block(overlay, cell);
    /* Of the vines, only the common one clings to the sides of its cell. */
    return !(ww_traits(block) & (WW_TRAIT_LADDER | WW_TRAIT_TRAPDOOR)) &&
           !ww_block_property(block, "north");
}

static bool has_wall(ww_overlay *overlay, ww_cell cell) {
    for (int heading = 0; heading < WW_STRAIGHT_HEADINGS; heading++)
        if (ww_overlay_form(overlay, ww_cell_ahead(cell, heading, 1, 0))->traits & WW_TRAIT_CUBE)
            return true;
    return false;
}

void ww_draft_hang(ww_overlay *overlay, ww_move_draft *draft, const ww_spot *spot) {
    enum { SWAYING = 10 * WW_TICK }; /* to keep inside a vine with nothing to press against */
    if (spot->hold != WW_HOLD_CLIMB || spot->inside->box_count)
        return;
    if (is_rare_climbable(overlay, spot->cell) || !has_wall(overlay, spot->cell)) {
        draft->flags |= WW_EDGE_RARE_CLIMB;
        draft->fixed += SWAYING;
    }
}

void ww_draft_fall(ww_move_draft *draft, const ww_spot *from, int32_t peak, const ww_spot *to) {
    enum { TICKS_WHILE_WALKING = 3, LONGEST_PLUNGE = 20 };
    int32_t height = peak - to->feet;
    if (height > WW_STEP_UP)
        draft->fixed += (fall_ticks(height) - TICKS_WHILE_WALKING) * WW_TICK;
    /* One who hangs or floats may let go anywhere in the lower half of the cell. */
    if (height + (from->hold && !from->floor ? WW_BLOCK / 2 : 0) <= WW_SAFE_FALL)
        return;
    if (to->hold == WW_HOLD_LIQUID)
        draft->fixed += WW_MIN(height / WW_BLOCK, LONGEST_PLUNGE) * WW_TICK;
    else if (to->hold == WW_HOLD_NONE || (to->inside->traits & WW_TRAIT_SCAFFOLDING))
        draft->flags |= WW_EDGE_HURTS;
}

static uint32_t flags_of(const ww_spot *from, const ww_spot *to, uint32_t touched) {
    return ((touched & WW_HURTS_BODY) || to->hurts ? WW_EDGE_HURTS : 0) |
           (touched & WW_TRAIT_SCAFFOLDING ? WW_EDGE_RARE_CLIMB : 0) |
           (touched & WW_TRAIT_PORTAL ? WW_EDGE_PORTAL : 0) |
           (from->submerged ? WW_EDGE_FROM_UNDER : 0) | (to->submerged ? WW_EDGE_TO_UNDER : 0) |
           (to->hold == WW_HOLD_LIQUID ? WW_EDGE_TO_WATER : 0);
}

void ww_add_move(const ww_overlay *overlay, const ww_spot *from, const ww_spot *to,
                 const ww_move_draft *draft, ww_successors *successors) {
    enum { THROUGH_WEB = 30 * WW_TICK };
    uint32_t touched = draft->touched | to->body;
    bool webbed = (touched | from->body) & WW_TRAIT_COBWEB;
    if ((touched & (WW_TRAIT_BUBBLES_DOWN | WW_TRAIT_UNKNOWN)) ||
        (webbed && draft->move != WW_MOVE_WALK) || successors->count == WW_MAX_SUCCESSORS)
        return;
    uint32_t rise = (uint32_t)WW_MAX(to->feet - from->feet, 0) / WW_PER_SHAPE_UNIT;
    uint32_t fixed = draft->fixed + rise * WW_RISE_COST + (webbed ? THROUGH_WEB : 0);
    ww_successor *successor = &successors->items[successors->count++];
    successor->changes = overlay->tried;
    successor->edge = (ww_edge){.dx = to->cell.x - from->cell.x,
                                .dy = to->cell.y - from->cell.y,
                                .dz = to->cell.z - from->cell.z,
                                .run = draft->run,
                                .fixed = WW_MIN(fixed, WW_MAX_FIXED_COST),
                                .fraction = (to->feet - to->cell.y * WW_BLOCK) / WW_PER_SHAPE_UNIT,
                                .move = draft->move,
                                .flags = draft->flags | flags_of(from, to, touched)};
}
