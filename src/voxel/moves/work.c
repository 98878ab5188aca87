#include "voxel/moves/work.h"

#include <string.h>

typedef struct worker {
    ww_sight *sight;
    const ww_abilities *abilities;
    ww_spot from;
    ww_choices *choices;
} worker;

bool ww_block_set_has(ww_block_set set, ww_block block) {
    ww_block name = set.count ? ww_block_default(block) : block;
    for (size_t i = 0; i < set.count; i++)
        if (ww_block_default(set.blocks[i]) == name)
            return true;
    return false;
}

bool ww_may_dig(const ww_abilities *abilities, ww_block block) {
    uint32_t traits = ww_traits(block);
    return abilities->dig && (abilities->dig_built || (traits & WW_TRAIT_NATURAL)) &&
           !(traits & (WW_TRAIT_UNKNOWN | WW_LIQUID)) &&
           ww_block_digging_of(block)->hardness >= 0 && !ww_block_set_has(abilities->keep, block);
}

/* Whether breaking the block would let in a liquid or bring something down. */
static bool holds_back(ww_sight *sight, ww_cell cell) {
    const uint32_t floods = WW_LIQUID | WW_TRAIT_UNKNOWN;
    if (ww_sight_form(sight, ww_cell_above(cell, 1))->traits & (floods | WW_TRAIT_FALLS))
        return true;
    for (int heading = 0; heading < WW_STRAIGHT_HEADINGS; heading++)
        if (ww_sight_form(sight, ww_cell_ahead(cell, heading, 1, 0))->traits & floods)
            return true;
    /* Ice melts as it breaks. */
    ww_block block = ww_sight_block(sight, cell);
    return ww_is_slippery(ww_form(block)) && !strcmp(ww_block_name(block), "ice");
}

/* Digs what is in a body's way from `highest` down to `lowest`. False if something must stay. */
static bool clear(worker *work, ww_cell column, int32_t lowest, int32_t highest) {
    for (column.y = highest; column.y >= lowest; column.y--) {
        ww_block block = ww_sight_block(work->sight, column);
        if (!(ww_traits(block) & (WW_TRAIT_SOLID | WW_TRAIT_COBWEB)))
            continue;
        if (!ww_may_dig(work->abilities, block) || holds_back(work->sight, column))
            return false;
        ww_sight_try(work->sight, column, WW_BLOCK_AIR, WW_CHANGE_DIG);
    }
    return true;
}

/* Sets a block, which needs a whole face beside or under it. */
static bool place(worker *work, ww_cell cell, ww_cell against) {
    uint32_t traits = ww_sight_form(work->sight, cell)->traits;
    uint32_t support = ww_sight_form(work->sight, against)->traits;
    if (!(traits & WW_TRAIT_REPLACEABLE) || !(support & WW_TRAIT_SOLID) ||
        (support & (WW_TRAIT_OPENABLE | WW_TRAIT_SCAFFOLDING)))
        return false;
    ww_sight_try(work->sight, cell, WW_BLOCK_STONE, WW_CHANGE_PLACE);
    return true;
}

/* Keeps the move of `kind` if it ends standing in `end`. */
static void finish(worker *work, ww_move_kind *kind, int heading, ww_cell end) {
    ww_choices *choices = work->choices;
    int first = choices->count, kept = first;
    ww_spot to, from;
    if (work->sight->tried.count && ww_spot_at(work->sight, end, &to) && to.floor && !to.hold) {
        bool stands = heading != WW_DOWN && ww_spot_at(work->sight, work->from.cell, &from);
        if (heading == WW_DOWN || (stands && from.feet == work->from.feet))
            kind(work->sight, heading == WW_DOWN ? &work->from : &from, heading, choices);
    }
    for (int i = first; i < choices->count; i++)
        if (ww_same_cell(ww_edge_end(work->from.cell, choices->items[i].edge), end))
            choices->items[kept++] = choices->items[i];
    choices->count = kept;
}

static int32_t head_level(const ww_spot *spot) {
    return ww_level_of(spot->feet + WW_HEIGHT - 1);
}

static bool is_solid(worker *work, ww_cell cell) {
    return ww_sight_form(work->sight, cell)->traits & WW_TRAIT_SOLID;
}

/* A tunnel to the next column, `rise` cells higher. */
static void add_tunnel(worker *work, int heading, int rise) {
    const ww_spot *from = &work->from;
    ww_cell end = ww_cell_ahead(from->cell, heading, 1, rise);
    work->sight->tried.count = 0;
    if (is_solid(work, ww_cell_above(end, -1)) &&
        (rise <= 0 || clear(work, from->cell, end.y + 1, end.y + 1)) &&
        clear(work, end, end.y, WW_MAX(head_level(from), end.y + 1)))
        finish(work, ww_add_strides, heading, end);
}

/* Through the floor, onto another just under it. */
static void add_shaft(worker *work) {
    ww_cell end = ww_cell_above(work->from.cell, -1);
    work->sight->tried.count = 0;
    if (is_solid(work, ww_cell_above(end, -1)) && clear(work, end, end.y, end.y + 1))
        finish(work, ww_add_descent, WW_DOWN, end);
}

static void add_bridge(worker *work, int heading) {
    const ww_spot *from = &work->from;
    /* From a slab or a path, the block goes beside it and is stepped onto. */
    ww_cell floor = ww_cell_above(from->cell, is_solid(work, from->cell) &&
                                                      from->feet > from->cell.y * WW_BLOCK +
                                                                       WW_BLOCK - WW_STEP_HEIGHT
                                                  ? 0
                                                  : -1);
    ww_cell block = ww_cell_ahead(floor, heading, 1, 0), end = ww_cell_above(block, 1);
    work->sight->tried.count = 0;
    int first = work->choices->count;
    if (!is_solid(work, block) && clear(work, end, end.y, WW_MAX(head_level(from), end.y + 1)) &&
        place(work, block, floor))
        finish(work, ww_add_strides, heading, end);
    for (int i = first; i < work->choices->count; i++)
        work->choices->items[i].edge.move = WW_MOVE_BRIDGE;
}

static void add_pillar(worker *work) {
    enum { JUMP_AND_LAND = 6 * WW_TICK };
    const ww_spot *from = &work->from;
    ww_sight *sight = work->sight;
    ww_cell end = ww_cell_above(from->cell, 1);
    sight->tried.count = 0;
    ww_spot to;
    if (from->hold || (from->floor->traits & WW_TRAIT_HONEY) || end.y > WW_WORLD_MAX_Y - 2 ||
        !clear(work, end, end.y + 1, end.y + 1) ||
        !place(work, from->cell, ww_cell_above(from->cell, -1)) || !ww_spot_at(sight, end, &to) ||
        to.hold)
        return;
    ww_draft_move draft = {
        .move = WW_MOVE_PILLAR,
        .fixed = JUMP_AND_LAND,
        .touched = from->body |
                   ww_sight_traits(sight, end, to.feet, from->feet + WW_JUMP_HEIGHT + WW_HEIGHT)};
    ww_add_move(sight, from, &to, &draft, work->choices);
}

void ww_add_work(ww_sight *sight, const ww_abilities *abilities, bool has_blocks, ww_cell cell,
                 ww_choices *choices) {
    worker work = {.sight = sight, .abilities = abilities, .choices = choices};
    /* Work is five times slower off the ground or under water, and a current spoils the aim. */
    if (!ww_spot_at(sight, cell, &work.from) || !work.from.floor ||
        work.from.hold == WW_HOLD_LIQUID || work.from.submerged)
        return;
    for (int heading = 0; heading < WW_STRAIGHT_HEADINGS; heading++) {
        for (int rise = -1; rise <= 1 && abilities->dig; rise++)
            add_tunnel(&work, heading, rise);
        if (has_blocks)
            add_bridge(&work, heading);
    }
    if (abilities->dig)
        add_shaft(&work);
    if (has_blocks && abilities->pillars)
        add_pillar(&work);
    sight->tried.count = 0;
}
