#include "voxel/plan/toll.h"

#include "voxel/moves/work.h"
#include "voxel/plan/places.h"

enum { MOST_CELLS = 1 << 15, LOOK_UP_EVERY = 16, WIDEST_TOLERANCE = 8 };

static bool offer(ww_toll *toll, const ww_allocator *allocator, ww_cell cell, uint32_t owed) {
    return ww_cell_table_get(&toll->owed, cell) - 1 <= owed ||
           (ww_cell_table_set(allocator, &toll->owed, cell, owed + 1) &&
            ww_heap_push(allocator, &toll->waiting, owed, toll->cells.count) &&
            WW_APPEND(allocator, &toll->cells, cell));
}

static bool seed(ww_toll *toll, const ww_world *world, const ww_goal *goal) {
    int32_t reach = goal->tolerance;
    for (int32_t dy = -reach; dy <= reach; dy++)
        for (int32_t dz = -reach; dz <= reach; dz++)
            for (int32_t dx = -reach; dx <= reach; dx++) {
                ww_cell cell = {goal->cell.x + dx, goal->cell.y + dy, goal->cell.z + dz};
                if (ww_goal_is_met(world, goal, cell) &&
                    !offer(toll, &world->host.allocator, cell, 0))
                    return false;
            }
    return true;
}

/* What it costs to make the cell fit to enter. */
static uint32_t cost_to_enter(ww_cursor *cursor, ww_tariff *tariff, ww_cell cell) {
    ww_block block = ww_cursor_block(cursor, cell.x, cell.y, cell.z);
    return ww_traits(block) & WW_TRAIT_CUBE ? ww_tariff_verdict(tariff, block).dig_cost : 0;
}

/* Stops in the open air, where each further cell would owe the same. */
static bool spread(ww_toll *toll, const ww_world *world, ww_tariff *tariff) {
    static const int headings[] = {0, 1, 2, 3, WW_UPWARD, WW_DOWNWARD};
    ww_cursor cursor = {.world = world};
    for (size_t open = 0; toll->waiting.count;) {
        ww_heap_entry entry = ww_heap_pop(&toll->waiting);
        ww_cell cell = toll->cells.items[entry.value];
        uint32_t cost = cost_to_enter(&cursor, tariff, cell);
        toll->most = (uint32_t)entry.key;
        if (toll->cells.count > MOST_CELLS || entry.key > WW_MAX_ROUTE_COST / 2 ||
            (!cost && open++ % LOOK_UP_EVERY == 0 && ww_is_under_the_sky(world, cell)))
            return !cursor.out_of_memory;
        for (size_t i = 0; i < WW_COUNT(headings) && cost != WW_FORBIDDEN; i++) {
            int rise = (headings[i] == WW_UPWARD) - (headings[i] == WW_DOWNWARD);
            /* One move may take the feet through two dug cells, but down into only one. */
            uint32_t stop = cost && rise > 0 ? WW_STOP_COST : 0;
            if (!offer(toll, &world->host.allocator, ww_cell_ahead(cell, headings[i], 1, rise),
                       toll->most + cost + stop))
                return false;
        }
    }
    toll->most = WW_FORBIDDEN;
    return !cursor.out_of_memory;
}

bool ww_toll_find(ww_toll *toll, const ww_goals *goals, ww_tariff *tariff) {
    toll->most = 0;
    toll->cells.count = toll->waiting.count = 0;
    ww_cell_table_clear(&toll->owed);
    if (!tariff->works || !goals->list.count)
        return true;
    for (size_t i = 0; i < goals->list.count; i++)
        if (goals->list.items[i].kind != WW_GOAL_CELL ||
            goals->list.items[i].tolerance > WIDEST_TOLERANCE)
            return true;
    for (size_t i = 0; i < goals->list.count; i++)
        if (!seed(toll, goals->world, &goals->list.items[i]))
            return false;
    return spread(toll, goals->world, tariff);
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
