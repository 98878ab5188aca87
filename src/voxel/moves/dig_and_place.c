#include "voxel/moves/dig_and_place.h"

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
        ww_block_cost block_cost =
            ww_cached_block_cost(work->context->block_costs, work->context->abilities, block);
        if (block_cost.dig_cost == WW_FORBIDDEN || block_cost.melts)
            return false;
        work->cost += block_cost.dig_cost;
        ww_overlay_try(work->overlay, column, WW_BLOCK_AIR, WW_CHANGE_DIG);
    }
    return true;
}

/* Sets a block against a face that can be clicked. */
static bool place(job *work, ww_cell cell, ww_cell against) {
    uint32_t traits = ww_overlay_form(work->overlay, cell)->traits;
    uint32_t support = ww_overlay_form(work->overlay, against)->traits;
    if (!(traits & WW_TRAIT_REPLACEABLE) || !(support & WW_TRAIT_SOLID) ||
        (support & (WW_TRAIT_OPENABLE | WW_TRAIT_SCAFFOLDING)))
        return false;
    work->cost += WW_PLACE_COST;
    ww_overlay_try(work->overlay, cell, WW_BLOCK_STONE, WW_CHANGE_PLACE);
    return true;
}

bool ww_holds_back_liquid(ww_cursor *cursor, ww_cell cell) {
    uint32_t traits = ww_cursor_traits(cursor, ww_cell_above(cell, 1));
    for (int heading = 0; heading < WW_STRAIGHT_HEADINGS; heading++)
        traits |= ww_cursor_traits(cursor, ww_cell_ahead(cell, heading, 1, 0));
    return traits & (WW_LIQUID | WW_TRAIT_UNKNOWN);
}

/* Whether breaking a block lets in a liquid, or brings down sand, a door or a ladder. */
static bool holds_something(ww_overlay *overlay, ww_cell cell) {
    if (ww_overlay_form(overlay, ww_cell_above(cell, 1))->traits &
        (WW_TRAIT_FALLS | WW_TRAIT_DOOR | WW_TRAIT_HURTS_ON_TOUCH))
        return true;
    for (int heading = 0; heading < WW_STRAIGHT_HEADINGS; heading++)
        if (ww_overlay_form(overlay, ww_cell_ahead(cell, heading, 1, 0))->traits & WW_TRAIT_LADDER)
            return true;
    return ww_holds_back_liquid(&overlay->cursor, cell);
}

static bool is_wanted_and_safe(job *work, ww_cell end) {
    const ww_changes *tried = &work->overlay->tried;
    if (!tried->count || !work->context->is_wanted(work->context->user, end, work->cost))
        return false;
    for (int i = 0; i < tried->count; i++)
        if (tried->items[i].kind == WW_CHANGE_DIG &&
            holds_something(work->overlay, tried->items[i].cell))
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

static void add_pillar(job *work) {
    enum { JUMP_AND_LAND = 6 * WW_TICK };
    const ww_spot *from = &work->from;
    ww_cell end = ww_cell_above(from->cell, 1);
    ww_spot to;
    begin(work);
    if (!ww_can_jump(from) || !clear(work, end, end.y + 1, end.y + 1) ||
        !place(work, from->cell, ww_cell_above(from->cell, -1)) || !is_wanted_and_safe(work, end) ||
        !ww_spot_at(work->overlay, end, &to) || to.hold)
        return;
    uint32_t overhead =
        ww_overlay_traits(work->overlay, end, to.feet, from->feet + WW_JUMP_HEIGHT + WW_HEIGHT);
    ww_move_draft draft = {
        .move = WW_MOVE_PILLAR, .fixed = JUMP_AND_LAND, .touched = from->body | overhead};
    ww_add_move(work->overlay, from, &to, &draft, work->successors);
}

void ww_add_dig_place_moves(const ww_dig_place_context *context, ww_successors *successors) {
    job work = {.context = context, .overlay = context->overlay, .successors = successors};
    const ww_abilities *abilities = context->abilities;
    /* Work is five times slower off the ground or under water, and a current spoils the aim. */
    if (!ww_spot_at(work.overlay, context->view.cell, &work.from) || !work.from.floor ||
        work.from.hold == WW_HOLD_LIQUID || work.from.submerged)
        return;
    for (int heading = 0; heading < WW_STRAIGHT_HEADINGS; heading++) {
        for (int rise = -1; rise <= 1 && abilities->dig; rise++)
            add_tunnel(&work, heading, rise);
        if (context->has_blocks)
            add_bridge(&work, heading);
    }
    if (abilities->dig)
        add_shaft(&work);
    if (context->has_blocks && abilities->pillars)
        add_pillar(&work);
    begin(&work);
}
