#include "voxel/plan/dig_heuristic.h"

#include <stdlib.h>

#include "voxel/moves/dig_and_place.h"
#include "voxel/plan/endpoints.h"

enum { MOST_OPEN_CELLS = 1 << 15, LOOK_UP_EVERY = 16, WIDEST_TOLERANCE = 8, CELL_EFFORT = 4 };

static bool offer(ww_dig_heuristic *dig_heuristic, const ww_allocator *allocator, ww_cell cell,
                  uint32_t bound) {
    dig_heuristic->extent = ww_box_around(dig_heuristic->extent, (ww_box){cell, cell});
    return ww_cell_table_get(&dig_heuristic->bound, cell) - 1 <= bound ||
           (ww_cell_table_set(allocator, &dig_heuristic->bound, cell, bound + 1) &&
            ww_heap_push(allocator, &dig_heuristic->waiting, bound, dig_heuristic->cells.count) &&
            WW_APPEND(allocator, &dig_heuristic->cells, cell));
}

void ww_dig_heuristic_reset(ww_dig_heuristic *dig_heuristic, const ww_goals *goals,
                            const ww_cost_model *model, size_t most_cells) {
    dig_heuristic->most = 0;
    dig_heuristic->extent = ww_empty_box;
    dig_heuristic->most_cells = most_cells;
    dig_heuristic->seeds = (ww_goal_column_iterator){0};
    dig_heuristic->cells.count = dig_heuristic->waiting.count = dig_heuristic->open_cells = 0;
    ww_cell_table_clear(&dig_heuristic->bound);
    dig_heuristic->is_pending = model->works && goals->list.count;
    for (size_t i = 0; dig_heuristic->is_pending && i < goals->list.count; i++)
        dig_heuristic->is_pending = goals->list.items[i].kind == WW_GOAL_CELL &&
                                    goals->list.items[i].tolerance <= WIDEST_TOLERANCE;
}

/* False only for a cell in mid-air, too far from everything for `blocks` to build a floor. */
static bool may_get_footing(ww_cursor *cursor, ww_cell cell, int32_t blocks) {
    enum { FURTHEST_LOOK = 12 };
    if (blocks > FURTHEST_LOOK ||
        !(ww_cursor_traits(cursor, cell) & (WW_TRAIT_AIR | WW_TRAIT_CUBE)))
        return true;
    for (int32_t dy = -blocks; dy <= blocks; dy++)
        for (int32_t dz = abs(dy) - blocks; dz <= blocks - abs(dy); dz++)
            for (int32_t reach = blocks - abs(dy) - abs(dz), dx = -reach; dx <= reach; dx++)
                if (!(ww_cursor_traits(cursor,
                                       (ww_cell){cell.x + dx, cell.y - 1 + dy, cell.z + dz}) &
                      WW_TRAIT_AIR))
                    return true;
    return false;
}

static bool seed(ww_dig_heuristic *dig_heuristic, ww_cursor *cursor, ww_goal_column column,
                 int32_t blocks) {
    for (ww_cell cell = column.lowest; cell.y <= column.highest; cell.y++)
        if (may_get_footing(cursor, cell, blocks) &&
            ww_goal_is_met(cursor->world, column.goal, cell) &&
            !offer(dig_heuristic, &cursor->world->host.allocator, cell, 0))
            return false;
    return true;
}

static uint32_t cost_to_clear(ww_cursor *cursor, ww_cost_model *model, ww_cell cell) {
    ww_block block = ww_cursor_block(cursor, cell.x, cell.y, cell.z);
    if (!(ww_traits(block) & WW_TRAIT_CUBE))
        return 0;
    ww_dig_rules rules = ww_dig_rules_of(model);
    uint32_t cost = ww_dig_cost_at(&rules, cell, block, false);
    return cost == WW_FORBIDDEN || ww_may_break(&rules, cursor, cell) ? cost : WW_FORBIDDEN;
}

/* Offers the cells from which a body gets to `cell`: each must clear what it does not yet fill. A
 * move may clear several ways at once, but goes down into only one cell, so the cost of stopping is
 * charged there. */
static bool offer_ways_in(ww_dig_heuristic *dig_heuristic, const ww_allocator *allocator,
                          ww_cell cell, uint32_t bound, uint32_t feet, uint32_t head) {
    for (int heading = 0; heading < WW_STRAIGHT_HEADINGS; heading++)
        if (!offer(dig_heuristic, allocator, ww_cell_ahead(cell, heading, 1, 0),
                   bound + feet + head))
            return false;
    return offer(dig_heuristic, allocator, ww_cell_above(cell, 1),
                 bound + feet + (feet ? WW_STOP_COST : 0)) &&
           offer(dig_heuristic, allocator, ww_cell_above(cell, -1), bound + head);
}

/* Ends under the sky or in a large cave, where many more cells would get the same bound. */
static bool spread_once(ww_dig_heuristic *dig_heuristic, ww_cursor *cursor, ww_cost_model *model) {
    ww_heap_entry entry = ww_heap_pop(&dig_heuristic->waiting);
    ww_cell cell = dig_heuristic->cells.items[entry.value];
    uint32_t bound = (uint32_t)entry.key;
    if (ww_cell_table_get(&dig_heuristic->bound, cell) <= bound)
        return true; /* it was reached more cheaply */
    uint32_t feet = cost_to_clear(cursor, model, cell),
             head = cost_to_clear(cursor, model, ww_cell_above(cell, 1));
    if (dig_heuristic->cells.count > dig_heuristic->most_cells || bound > WW_MAX_ROUTE_COST / 2 ||
        dig_heuristic->open_cells > MOST_OPEN_CELLS ||
        (!feet && !head && dig_heuristic->open_cells++ % LOOK_UP_EVERY == 0 &&
         ww_is_under_the_sky(cursor->world, cell))) {
        dig_heuristic->most = bound;
        dig_heuristic->is_pending = false;
        return true;
    }
    return feet == WW_FORBIDDEN || head == WW_FORBIDDEN ||
           offer_ways_in(dig_heuristic, &cursor->world->host.allocator, cell, bound, feet, head);
}

bool ww_dig_heuristic_build(ww_dig_heuristic *dig_heuristic, const ww_goals *goals,
                            ww_cost_model *model, ww_timer *timer) {
    ww_cursor cursor = {.world = goals->world};
    for (uint32_t effort = 0; dig_heuristic->is_pending && !ww_time_is_up(timer, effort);) {
        ww_goal_column column;
        effort = CELL_EFFORT;
        if (ww_goals_next_column(goals, &dig_heuristic->seeds, &column)) {
            if (!seed(dig_heuristic, &cursor, column,
                      model->abilities.fly ? INT32_MAX : model->abilities.place))
                return false;
            effort = WW_CALLBACK_EFFORT;
        } else if (!dig_heuristic->waiting.count) {
            dig_heuristic->most = WW_FORBIDDEN;
            dig_heuristic->is_pending = false;
        } else if (!spread_once(dig_heuristic, &cursor, model)) {
            return false;
        }
    }
    return !cursor.out_of_memory;
}

void ww_dig_heuristic_release(const ww_allocator *allocator, ww_dig_heuristic *dig_heuristic) {
    ww_release(allocator, dig_heuristic->bound.entries);
    ww_release(allocator, dig_heuristic->cells.items);
    ww_release(allocator, dig_heuristic->waiting.items);
}

uint32_t ww_dig_heuristic_at(const ww_dig_heuristic *dig_heuristic, ww_cell cell) {
    if (!ww_box_holds(dig_heuristic->extent, cell))
        return dig_heuristic->most;
    return WW_MIN(ww_cell_table_get(&dig_heuristic->bound, cell) - 1, dig_heuristic->most);
}

uint32_t ww_dig_heuristic_past(const ww_dig_heuristic *dig_heuristic, ww_cost_model *model,
                               const ww_world *world, ww_cell dug) {
    ww_cell below = ww_cell_above(dug, -1);
    uint64_t by_head = (uint64_t)cost_to_clear(&(ww_cursor){.world = world}, model, below) +
                       ww_dig_heuristic_at(dig_heuristic, below);
    uint64_t by_feet = ww_dig_heuristic_at(dig_heuristic, dug);
    return (uint32_t)WW_MIN(by_feet, by_head);
}
