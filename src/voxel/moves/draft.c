#include "voxel/moves/draft.h"

#include "voxel/moves/triggers.h"

enum {
    LIFT_COST = 3, /* for each 32nd of a block that a player rises by their own effort */
    THROUGH_WEB = 30 * WW_TICK, /* into or out of one */
    SWAYING = 10 * WW_TICK,     /* to keep inside a vine with nothing to press against */
};

/* Only ladders and the common vine are climbed by every client. */
static bool is_rare_climbable(ww_overlay *overlay, ww_cell cell) {
    ww_block block = ww_overlay_block(overlay, cell);
    /* Of the vines, only the common one clings to the sides of its cell. */
    return !(ww_traits(block) & WW_TRAIT_LADDER) && !ww_block_property(block, "north");
}

static bool has_wall(ww_overlay *overlay, ww_cell cell) {
    for (int heading = 0; heading < WW_STRAIGHT_HEADINGS; heading++)
        if (ww_overlay_form(overlay, ww_cell_ahead(cell, heading, 1, 0))->traits & WW_TRAIT_CUBE)
            return true;
    return false;
}

void ww_draft_hang(ww_overlay *overlay, ww_move_draft *draft, const ww_spot *spot) {
    if (spot->hold != WW_HOLD_CLIMB)
        return;
    if (spot->inside->traits & WW_TRAIT_TRAPDOOR)
        draft->flags |= WW_EDGE_TRAPDOOR_CLIMB;
    if (spot->inside->box_count)
        return;
    uint32_t flags = (is_rare_climbable(overlay, spot->cell) ? WW_EDGE_RARE_CLIMB : 0) |
                     (has_wall(overlay, spot->cell) ? 0 : WW_EDGE_FREE_VINE);
    draft->flags |= flags;
    draft->fixed += flags ? SWAYING : 0;
}

/* One who is being hurt may move on through harm to get out, but never into lava. */
static uint32_t harm_flags(const ww_spot *from, const ww_spot *to, const ww_move_draft *draft,
                           uint32_t touched) {
    bool hurts = (touched & WW_HURTS_BODY) || to->hurts || (draft->flags & WW_EDGE_HURTS);
    if (from->hurts && !(touched & ~from->body & WW_TRAIT_LAVA))
        return WW_EDGE_ESCAPES;
    /* Powder snow takes 7 seconds to begin freezing. */
    bool lands_in_snow = draft->is_caught && (touched & WW_TRAIT_POWDER_SNOW);
    return hurts && !lands_in_snow ? WW_EDGE_HURTS : 0;
}

static uint32_t place_flags(const ww_spot *from, const ww_spot *to, uint32_t touched) {
    return (touched & WW_TRAIT_SCAFFOLDING ? WW_EDGE_RARE_CLIMB : 0) |
           (touched & WW_TRAIT_PORTAL ? WW_EDGE_PORTAL : 0) |
           (from->submerged ? WW_EDGE_FROM_UNDER : 0) | (to->submerged ? WW_EDGE_TO_UNDER : 0) |
           (to->hold == WW_HOLD_LIQUID ? WW_EDGE_TO_WATER : 0);
}

static uint32_t change_flags(const ww_changes *changes) {
    for (int i = 0; i < changes->count; i++)
        if (changes->items[i].kind == WW_CHANGE_PLATE)
            return WW_EDGE_PLATE_DOOR;
    return 0;
}

static bool is_possible(const ww_spot *from, const ww_spot *to, const ww_move_draft *draft,
                        uint32_t touched) {
    bool webbed = (touched | from->body) & WW_TRAIT_COBWEB;
    bool is_dragged = (touched | from->body) & WW_TRAIT_BUBBLES_DOWN;
    return !(touched & WW_TRAIT_UNKNOWN) && (!is_dragged || draft->rides_whirlpool) &&
           (!webbed || draft->move == WW_MOVE_WALK || draft->is_caught) &&
           (!(from->crouched || to->crouched) || (draft->flags & WW_EDGE_CROUCH));
}

/* The number of triggers that the move sets off, or WW_FORBIDDEN if one would light TNT. A jump
 * has been simulated clear of all but those where it lands. */
static uint32_t count_triggers(ww_overlay *overlay, ww_cell from, ww_edge edge) {
    ww_swept_column columns[WW_MAX_SWEPT_COLUMNS];
    int count = ww_swept_columns(from, edge, columns);
    uint32_t found = 0;
    for (int i = 0; i < (edge.flags & WW_EDGE_GAP ? 1 : count); i++)
        for (ww_cell cell = columns[i].lowest; cell.y <= columns[i].highest + 1; cell.y++) {
            bool is_in_reach = cell.y <= columns[i].highest || edge.move == WW_MOVE_JUMP;
            if (!is_in_reach || !(ww_overlay_form(overlay, cell)->traits & WW_TRAIT_TRIGGER))
                continue;
            if (ww_is_wired_to_tnt(overlay->cursor.world, cell))
                return WW_FORBIDDEN;
            found += !ww_is_door_plate(overlay, cell);
        }
    return found;
}

static bool tramples(const ww_spot *from, const ww_spot *to, ww_move move) {
    bool lands =
        move == WW_MOVE_JUMP || move == WW_MOVE_GAP || from->feet - to->feet > WW_BLOCK / 2;
    return lands && to->floor && (to->floor->traits & WW_TRAIT_TRAMPLED);
}

void ww_add_move(ww_overlay *overlay, const ww_spot *from, const ww_spot *to,
                 const ww_move_draft *draft, ww_successors *successors) {
    uint32_t touched = draft->touched | to->body;
    if (!is_possible(from, to, draft, touched) || successors->count == WW_MAX_SUCCESSORS)
        return;
    ww_edge edge = {.dx = to->cell.x - from->cell.x,
                    .dy = to->cell.y - from->cell.y,
                    .dz = to->cell.z - from->cell.z,
                    .run = draft->run,
                    .fraction = (to->feet - to->cell.y * WW_BLOCK) / WW_PER_SHAPE_UNIT,
                    .move = draft->move,
                    .side = draft->side,
                    .takeoff = draft->takeoff,
                    .flags = (draft->flags & ~WW_EDGE_HURTS) |
                             harm_flags(from, to, draft, touched) | place_flags(from, to, touched) |
                             change_flags(&overlay->tried),
                    .damage = WW_MIN(draft->damage, WW_FATAL_DAMAGE)};
    if (to->feet < from->feet) /* anyone can slide down a vine */
        edge.flags &= ~WW_EDGE_FREE_VINE;
    uint32_t triggers = touched & WW_TRAIT_TRIGGER ? count_triggers(overlay, from->cell, edge) : 0;
    if (triggers == WW_FORBIDDEN)
        return;
    uint32_t rise = (uint32_t)WW_MAX(to->feet - from->feet, 0) / WW_PER_SHAPE_UNIT;
    uint32_t fixed = draft->fixed + rise * (draft->is_carried ? WW_RISE_COST : LIFT_COST) +
                     ((touched | from->body) & WW_TRAIT_COBWEB ? THROUGH_WEB : 0);
    uint32_t penalties = triggers + tramples(from, to, draft->move);
    edge.penalties = WW_MIN(penalties, WW_MAX_PENALTIES);
    edge.fixed = WW_MIN(fixed, WW_MAX_FIXED_COST);
    successors->items[successors->count++] = (ww_successor){edge, overlay->tried};
}
