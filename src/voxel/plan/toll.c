#include "voxel/plan/toll.h"

#include <stdlib.h>

#include "voxel/moves/work.h"
#include "voxel/plan/places.h"

enum {
    FEW_CELLS = 1 << 15,
    MANY_CELLS = 1 << 20,
    LOOK_UP_EVERY = 16,
    WIDEST_TOLERANCE = 8,
    CELL_EFFORT = 4
};

static bool offer(ww_toll *toll, const ww_allocator *allocator, ww_cell cell, uint32_t owed) {
    return ww_cell_table_get(&toll->owed, cell) - 1 <= owed ||
           (ww_cell_table_set(allocator, &toll->owed, cell, owed + 1) &&
            ww_heap_push(allocator, &toll->waiting, owed, toll->cells.count) &&
            WW_APPEND(allocator, &toll->cells, cell));
}

void ww_toll_reset(ww_toll *toll, const ww_goals *goals, const ww_tariff *tariff, bool is_exact) {
    toll->most = 0;
    toll->most_cells = is_exact ? MANY_CELLS : FEW_CELLS;
    toll->seeds = (ww_goal_sweep){0};
    toll->cells.count = toll->waiting.count = toll->open_cells = 0;
    ww_cell_table_clear(&toll->owed);
    toll->is_pending = tariff->works && goals->list.count;
    for (size_t i = 0; toll->is_pending && i < goals->list.count; i++)
        toll->is_pending = goals->list.items[i].kind == WW_GOAL_CELL &&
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

static bool seed(ww_toll *toll, ww_cursor *cursor, ww_goal_column column, int32_t blocks) {
    for (ww_cell cell = column.lowest; cell.y <= column.highest; cell.y++)
        if (may_get_footing(cursor, cell, blocks) &&
            ww_goal_is_met(cursor->world, column.goal, cell) &&
            !offer(toll, &cursor->world->host.allocator, cell, 0))
            return false;
    return true;
}

static uint32_t cost_to_clear(ww_cursor *cursor, ww_tariff *tariff, ww_cell cell) {
    ww_block block = ww_cursor_block(cursor, cell.x, cell.y, cell.z);
    if (!(ww_traits(block) & WW_TRAIT_CUBE))
        return 0;
    ww_verdict verdict = ww_tariff_verdict(tariff, block);
    return verdict.melts || ww_holds_back_liquid(cursor, cell) ? WW_FORBIDDEN : verdict.dig_cost;
}

/* Offers the cells from which a body gets to `cell`: each must clear what it does not yet fill. A
 * move may clear several ways at once, but goes down into only one cell, so that bears the stop. */
static bool offer_ways_in(ww_toll *toll, const ww_allocator *allocator, ww_cell cell, uint32_t owed,
                          uint32_t feet, uint32_t head) {
    for (int heading = 0; heading < WW_STRAIGHT_HEADINGS; heading++)
        if (!offer(toll, allocator, ww_cell_ahead(cell, heading, 1, 0), owed + feet + head))
            return false;
    return offer(toll, allocator, ww_cell_above(cell, 1),
                 owed + feet + (feet ? WW_STOP_COST : 0)) &&
           offer(toll, allocator, ww_cell_above(cell, -1), owed + head);
}

/* Ends in the open air, where each further cell would owe the same. */
static bool spread_once(ww_toll *toll, ww_cursor *cursor, ww_tariff *tariff) {
    ww_heap_entry entry = ww_heap_pop(&toll->waiting);
    ww_cell cell = toll->cells.items[entry.value];
    uint32_t owed = (uint32_t)entry.key;
    if (ww_cell_table_get(&toll->owed, cell) <= owed)
        return true; /* it was reached more cheaply */
    uint32_t feet = cost_to_clear(cursor, tariff, cell),
             head = cost_to_clear(cursor, tariff, ww_cell_above(cell, 1));
    if (toll->cells.count > toll->most_cells || owed > WW_MAX_ROUTE_COST / 2 ||
        (!feet && !head && toll->open_cells++ % LOOK_UP_EVERY == 0 &&
         ww_is_under_the_sky(cursor->world, cell))) {
        toll->most = owed;
        toll->is_pending = false;
        return true;
    }
    return feet == WW_FORBIDDEN || head == WW_FORBIDDEN ||
           offer_ways_in(toll, &cursor->world->host.allocator, cell, owed, feet, head);
}

bool ww_toll_find(ww_toll *toll, const ww_goals *goals, ww_tariff *tariff, ww_timer *timer) {
    ww_cursor cursor = {.world = goals->world};
    for (uint32_t effort = 0; toll->is_pending && !ww_time_is_up(timer, effort);) {
        ww_goal_column column;
        effort = CELL_EFFORT;
        if (ww_goals_next_column(goals, &toll->seeds, &column)) {
            if (!seed(toll, &cursor, column, tariff->abilities.place))
                return false;
            effort = WW_CALLBACK_EFFORT;
        } else if (!toll->waiting.count) {
            toll->most = WW_FORBIDDEN;
            toll->is_pending = false;
        } else if (!spread_once(toll, &cursor, tariff)) {
            return false;
        }
    }
    return !cursor.out_of_memory;
}

void ww_toll_release(const ww_allocator *allocator, ww_toll *toll) {
    ww_release(allocator, toll->owed.entries);
    ww_release(allocator, toll->cells.items);
    ww_release(allocator, toll->waiting.items);
}

uint32_t ww_toll_at(const ww_toll *toll, ww_cell cell) {
    return WW_MIN(ww_cell_table_get(&toll->owed, cell) - 1, toll->most);
}
