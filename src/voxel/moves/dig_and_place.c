#include "voxel/moves/dig_and_place.h"

#include "voxel/moves/draft.h"

typedef struct job {
    const ww_dig_place_context *context;
    ww_overlay *overlay;
    ww_spot from;
    ww_successors *successors;
    uint32_t cost; /* of the changes being tried */
} job;

static void begin(job *work) {
    work->overlay->tried.count = 0;
    work->cost = WW_STOP_COST;
}

static bool is_solid(job *work, ww_cell cell) {
    return ww_overlay_form(work->overlay, cell)->traits & WW_TRAIT_SOLID;
}

/* Digs what is in a body's way from `highest` down to `lowest`. False if something must stay. */
static bool clear(job *work, ww_cell column, int32_t lowest, int32_t highest) {
    for (column.y = highest; column.y >= lowest; column.y--) {
        ww_block block = ww_overlay_block(work->overlay, column);
        if (!(ww_traits(block) & (WW_TRAIT_SOLID | WW_TRAIT_COBWEB)))
            continue;
        uint32_t cost = ww_dig_cost_at(&work->context->rules, column, block, false);
        if (cost == WW_FORBIDDEN)
            return false;
        work->cost += cost;
        ww_overlay_try(work->overlay, column, WW_BLOCK_AIR, WW_CHANGE_DIG);
    }
    return true;
}

/* Sets a block against a face that can be clicked. */
static bool place(job *work, ww_cell cell, ww_cell against) {
    uint32_t traits = ww_overlay_form(work->overlay, cell)->traits;
    uint32_t support = ww_overlay_form(work->overlay, against)->traits;
    if (!(traits & WW_TRAIT_REPLACEABLE) || !(support & WW_TRAIT_SOLID) ||
        (support & (WW_TRAIT_OPENABLE | WW_TRAIT_SCAFFOLDING | WW_TRAIT_UNKNOWN)))
        return false;
    work->cost += WW_PLACE_COST;
    ww_overlay_try(work->overlay, cell, WW_BLOCK_STONE, WW_CHANGE_PLACE);
    return true;
}

/* Whether the floor of `cell`, or the first block over it, is one that falls. */
static bool is_exposed_to_sand(ww_overlay *overlay, ww_cell cell) {
    enum { HIGHEST = 64 };
    uint32_t over = 0;
    for (int rise = 2; rise < HIGHEST && !(over & WW_TRAIT_SOLID); rise++)
        over = ww_overlay_form(overlay, ww_cell_above(cell, rise))->traits;
    return (over | ww_overlay_form(overlay, ww_cell_above(cell, -1))->traits) & WW_TRAIT_FALLS;
}

/* A goal cell may be dug clear beside loose sand, since no later move can miss what falls. The
 * player must be out of its way. */
static bool is_clear_of_loose_sand(job *work, ww_cell dug, ww_cell end) {
    const ww_dig_rules *rules = &work->context->rules;
    if (!rules->goal_cell_count || !ww_touches_loose_sand(&work->overlay->cursor, dug))
        return true;
    bool ends_at_goal = false;
    for (size_t i = 0; i < rules->goal_cell_count; i += 2)
        ends_at_goal |= ww_same_cell(rules->goal_cells[i], end);
    return ends_at_goal && !is_exposed_to_sand(work->overlay, work->from.cell) &&
           !is_exposed_to_sand(work->overlay, end);
}

static bool is_safe(job *work, ww_change change, ww_cell end) {
    const uint32_t needs_support = WW_TRAIT_FALLS | WW_TRAIT_DOOR | WW_TRAIT_HURTS_ON_TOUCH;
    ww_overlay *overlay = work->overlay;
    if (change.kind == WW_CHANGE_PLACE)
        return ww_may_place(&work->context->rules, &overlay->cursor, change.cell);
    return !(ww_overlay_form(overlay, ww_cell_above(change.cell, 1))->traits & needs_support) &&
           ww_may_break(&work->context->rules, &overlay->cursor, change.cell) &&
           is_clear_of_loose_sand(work, change.cell, end);
}

static bool is_wanted_and_safe(job *work, ww_cell end) {
    const ww_changes *tried = &work->overlay->tried;
    if (!tried->count || !work->context->is_wanted(work->context->user, end, work->cost))
        return false;
    for (int i = 0; i < tried->count; i++)
        if (!is_safe(work, tried->items[i], end))
            return false;
    return true;
}

static void add_traverses(job *work, int heading) {
    ww_successors *successors = work->successors;
    ww_edge_id edge;
    ww_spot from;
    if (ww_find_traverse(&work->context->view, heading, &edge)) {
        if (edge && successors->count < WW_MAX_SUCCESSORS)
            successors->items[successors->count++] = (ww_successor){
                work->context->view.reader->edge_table->edges[edge], work->overlay->tried};
    } else if (ww_spot_at(work->overlay, work->from.cell, &from) && from.feet == work->from.feet) {
        ww_add_traverses(work->overlay, &from, heading, successors);
    }
}

/* Adds the move along `heading` if it ends in `end`, out of water. */
static void finish(job *work, int heading, ww_cell end) {
    ww_successors *successors = work->successors;
    int first = successors->count, kept = first;
    if (!is_wanted_and_safe(work, end))
        return;
    if (heading == WW_DOWNWARD)
        ww_add_descent(work->overlay, &work->from, heading, successors);
    else
        add_traverses(work, heading);
    for (int i = first; i < successors->count; i++) {
        ww_edge edge = successors->items[i].edge;
        if (ww_same_cell(ww_edge_end(work->from.cell, edge), end) &&
            !(edge.flags & WW_EDGE_TO_WATER))
            successors->items[kept++] = successors->items[i];
    }
    successors->count = kept;
}

/* Clears the next column from `end` up to the head, at the start and at the end. */
static bool clear_ahead(job *work, ww_cell end) {
    return clear(work, end, end.y, WW_MAX(ww_level_of(work->from.feet + WW_HEIGHT - 1), end.y + 1));
}

/* A tunnel to the next column, `rise` cells higher. */
static void add_tunnel(job *work, int heading, int rise) {
    ww_cell end = ww_cell_ahead(work->from.cell, heading, 1, rise);
    begin(work);
    if (is_solid(work, ww_cell_above(end, -1)) &&
        (rise <= 0 || clear(work, work->from.cell, end.y + 1, end.y + 1)) && clear_ahead(work, end))
        finish(work, heading, end);
}

/* Through the floor, onto another just under it. */
static void add_shaft(job *work) {
    ww_cell end = ww_cell_above(work->from.cell, -1);
    begin(work);
    if (is_solid(work, ww_cell_above(end, -1)) && clear(work, end, end.y, end.y + 1))
        finish(work, WW_DOWNWARD, end);
}

static void add_bridge(job *work, int heading) {
    /* The block goes beside the one that is stood on, even if that is a slab or a path. */
    begin(work);
    bool in_floor = work->from.feet > work->from.cell.y * WW_BLOCK + WW_BLOCK - WW_STEP_UP &&
                    is_solid(work, work->from.cell);
    ww_cell floor = ww_cell_above(work->from.cell, in_floor ? 0 : -1);
    ww_cell block = ww_cell_ahead(floor, heading, 1, 0), end = ww_cell_above(block, 1);
    int first = work->successors->count;
    if (!is_solid(work, block) && clear_ahead(work, end) && place(work, block, floor))
        finish(work, heading, end);
    for (int i = first; i < work->successors->count; i++)
        work->successors->items[i].edge.move = WW_MOVE_BRIDGE;
}

/* Sets a block in the next cell, against the bed or a bank, and climbs out of the water onto it. */
static void add_stepping_stone(job *work, int heading) {
    ww_cell block = ww_cell_ahead(work->from.cell, heading, 1, 0), end = ww_cell_above(block, 1);
    begin(work);
    if (is_solid(work, block))
        return;
    bool placed = place(work, block, ww_cell_above(block, -1));
    for (int side = 0; side < WW_STRAIGHT_HEADINGS && !placed; side++)
        placed = side != (heading + 2) % WW_STRAIGHT_HEADINGS &&
                 place(work, block, ww_cell_ahead(block, side, 1, 0));
    if (placed)
        finish(work, heading, end);
}

/* Only the push that the game gives a swimmer against a wall lifts the feet out of the water. Where
 * there is no floor, the block is set against that wall. */
static bool place_under_swimmer(job *work) {
    ww_cell cell = work->from.cell;
    for (int heading = 0; heading < WW_STRAIGHT_HEADINGS; heading++) {
        ww_cell wall = ww_cell_ahead(cell, heading, 1, 0);
        if ((ww_overlay_form(work->overlay, wall)->traits & WW_TRAIT_CUBE) &&
            place(work, cell, work->from.floor ? ww_cell_above(cell, -1) : wall))
            return true;
    }
    return false;
}

static void add_pillar(job *work) {
    enum { JUMP_AND_LAND = 6 * WW_TICK, SWIM_AND_LAND = 16 * WW_TICK };
    const ww_spot *from = &work->from;
    ww_cell end = ww_cell_above(from->cell, 1);
    ww_spot to;
    begin(work);
    bool in_water = from->hold == WW_HOLD_LIQUID;
    if (!(in_water || ww_can_jump(from)) || !clear(work, end, end.y + 1, end.y + 1) ||
        !(in_water ? place_under_swimmer(work)
                   : place(work, from->cell, ww_cell_above(from->cell, -1))) ||
        !is_wanted_and_safe(work, end) || !ww_spot_at(work->overlay, end, &to) || to.hold)
        return;
    uint32_t overhead =
        ww_overlay_traits(work->overlay, end, to.feet, from->feet + WW_JUMP_HEIGHT + WW_HEIGHT);
    ww_move_draft draft = {.move = WW_MOVE_PILLAR,
                           .fixed = in_water ? SWIM_AND_LAND : JUMP_AND_LAND,
                           .touched = from->body | overhead};
    ww_add_move(work->overlay, from, &to, &draft, work->successors);
}

uint32_t ww_work_allowed(const ww_abilities *abilities, bool has_blocks) {
    const uint32_t tunnels = ww_work_bit(WW_WORK_BRIDGE, 0) - 1;
    const uint32_t bridges = ww_work_bit(WW_WORK_SHAFT, 0) - ww_work_bit(WW_WORK_BRIDGE, 0);
    return (ww_can_dig(abilities) ? tunnels | ww_work_bit(WW_WORK_SHAFT, 0) : 0) |
           (has_blocks ? bridges : 0) |
           (has_blocks && abilities->pillars ? ww_work_bit(WW_WORK_PILLAR, 0) : 0);
}

/* Not under water, on a ladder, or adrift in a current, which spoils the aim. */
static bool can_work_from(const ww_spot *spot) {
    if (spot->hold != WW_HOLD_LIQUID)
        return spot->floor && !spot->submerged;
    return !spot->submerged && !spot->swept && !ww_is_dragged(spot) &&
           !(spot->body & WW_TRAIT_LAVA) && (spot->floor || !spot->inside->fluid_level);
}

void ww_add_dig_place_moves(const ww_dig_place_context *context, uint32_t set,
                            ww_successors *successors) {
    job work = {.context = context, .overlay = context->overlay, .successors = successors};
    if (!ww_spot_at(work.overlay, context->view.cell, &work.from) || !can_work_from(&work.from))
        return;
    for (; set; set &= set - 1) {
        int heading = ww_lowest_bit(set) % WW_STRAIGHT_HEADINGS;
        int kind = ww_lowest_bit(set) / WW_STRAIGHT_HEADINGS;
        if (kind == WW_WORK_PILLAR)
            add_pillar(&work);
        else if (kind == WW_WORK_SHAFT)
            add_shaft(&work);
        else if (kind != WW_WORK_BRIDGE)
            add_tunnel(&work, heading, kind - WW_WORK_TUNNEL);
        else if (work.from.hold == WW_HOLD_LIQUID)
            add_stepping_stone(&work, heading);
        else
            add_bridge(&work, heading);
    }
    begin(&work);
}
