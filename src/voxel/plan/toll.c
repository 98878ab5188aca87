#include "voxel/plan/toll.h"

#include "voxel/moves/work.h"
#include "voxel/plan/places.h"

enum { MOST_CELLS = 1 << 15, LOOK_UP_EVERY = 16, WIDEST_TOLERANCE = 8, CELL_EFFORT = 2 };

static bool offer(ww_toll *toll, const ww_allocator *allocator, ww_cell cell, uint32_t owed) {
    return ww_cell_table_get(&toll->owed, cell) - 1 <= owed ||
           (ww_cell_table_set(allocator, &toll->owed, cell, owed + 1) &&
            ww_heap_push(allocator, &toll->waiting, owed, toll->cells.count) &&
            WW_APPEND(allocator, &toll->cells, cell));
}

void ww_toll_reset(ww_toll *toll, const ww_goals *goals, const ww_tariff *tariff) {
    toll->most = 0;
    toll->seeds = (ww_goal_sweep){0};
    toll->cells.count = toll->waiting.count = toll->open_cells = 0;
    ww_cell_table_clear(&toll->owed);
    toll->is_pending = tariff->works && goals->list.count;
    for (size_t i = 0; toll->is_pending && i < goals->list.count; i++)
        toll->is_pending = goals->list.items[i].kind == WW_GOAL_CELL &&
                           goals->list.items[i].tolerance <= WIDEST_TOLERANCE;
}

static bool seed(ww_toll *toll, const ww_world *world, ww_goal_column column) {
    for (ww_cell cell = column.lowest; cell.y <= column.highest; cell.y++)
        if (ww_goal_is_met(world, column.goal, cell) &&
            !offer(toll, &world->host.allocator, cell, 0))
            return false;
    return true;
}

/* What it costs to make the cell fit to enter. */
static uint32_t cost_to_enter(ww_cursor *cursor, ww_tariff *tariff, ww_cell cell) {
    ww_block block = ww_cursor_block(cursor, cell.x, cell.y, cell.z);
    return ww_traits(block) & WW_TRAIT_CUBE ? ww_tariff_verdict(tariff, block).dig_cost : 0;
}

/* Ends in the open air, where each further cell would owe the same. */
static bool spread_once(ww_toll *toll, ww_cursor *cursor, ww_tariff *tariff) {
    static const int headings[] = {0, 1, 2, 3, WW_UPWARD, WW_DOWNWARD};
    ww_heap_entry entry = ww_heap_pop(&toll->waiting);
    ww_cell cell = toll->cells.items[entry.value];
    uint32_t owed = (uint32_t)entry.key, cost = cost_to_enter(cursor, tariff, cell);
    if (toll->cells.count > MOST_CELLS || owed > WW_MAX_ROUTE_COST / 2 ||
        (!cost && toll->open_cells++ % LOOK_UP_EVERY == 0 &&
         ww_is_under_the_sky(cursor->world, cell))) {
        toll->most = owed;
        toll->is_pending = false;
        return true;
    }
    for (size_t i = 0; i < WW_COUNT(headings) && cost != WW_FORBIDDEN; i++) {
        int rise = (headings[i] == WW_UPWARD) - (headings[i] == WW_DOWNWARD);
        /* One move may take the feet through two dug cells, but down into only one. */
        uint32_t stop = cost && rise > 0 ? WW_STOP_COST : 0;
        if (!offer(toll, &cursor->world->host.allocator, ww_cell_ahead(cell, headings[i], 1, rise),
                   owed + cost + stop))
            return false;
    }
    return true;
}

bool ww_toll_find(ww_toll *toll, const ww_goals *goals, ww_tariff *tariff, ww_timer *timer) {
    ww_cursor cursor = {.world = goals->world};
    for (uint32_t effort = 0; toll->is_pending && !ww_time_is_up(timer, effort);) {
        ww_goal_column column;
        effort = CELL_EFFORT;
        if (ww_goals_next_column(goals, &toll->seeds, &column)) {
            if (!seed(toll, goals->world, column))
                return false;
            effort = column.goal->reached ? WW_CALLBACK_EFFORT : effort;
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
    uint32_t feet = ww_cell_table_get(&toll->owed, cell) - 1;
    uint32_t head = ww_cell_table_get(&toll->owed, ww_cell_above(cell, 1)) - 1;
    return WW_MIN(WW_MIN(feet, head), toll->most);
}
