/* Flooding a level, and the facts that come of it. */
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "maze/level/level.h"

ww_status ww_flood_init(ww_flood *flood, const ww_floorplan *plan, ww_error *error) {
    int32_t *block = ww_allocate_zeroed(&plan->allocator,
                                        plan->size + ww_floorplan_room_count(plan), sizeof *block);
    if (!block)
        return ww_fail_memory(error);
    *flood = (ww_flood){plan, block, block + plan->size};
    return WW_OK;
}

void ww_flood_release(ww_flood *flood) {
    ww_release(&flood->plan->allocator, flood->distances);
}

void ww_flood_reset(ww_flood *flood) {
    memset(flood->distances, 0, flood->plan->size * sizeof *flood->distances);
}

void ww_flood_spread(ww_flood *flood, int32_t from) {
    int32_t *distances = flood->distances, *tail = flood->queue;
    *tail++ = from;
    distances[from] = 1;
    for (const int32_t *room = flood->queue; room < tail; room++)
        for (unsigned ways = ww_floorplan_passages(flood->plan, *room); ways; ways &= ways - 1) {
            int32_t next = *room + flood->plan->step[ww_lowest_bit(ways)];
            if (!distances[next]) {
                distances[next] = distances[*room] + 1;
                *tail++ = next;
            }
        }
}

static void count_room(ww_flood *flood, int32_t room, ww_level_summary *summary) {
    unsigned named = flood->plan->rooms[room], passages = ww_floorplan_passages(flood->plan, room);
    summary->rooms_naming[named]++;
    summary->passages += ww_count_bits(passages & (WW_DOOR_EAST | WW_DOOR_SOUTH));
    summary->dead_ends += ww_count_bits(passages) == 1;
    summary->doors_off_map += ww_count_bits(named & ~passages);
    if (!flood->distances[room]) {
        ww_flood_spread(flood, room);
        if (summary->parts++ == 0)
            summary->route_moves = flood->distances[ww_floorplan_last(flood->plan)] - 1;
    }
}

ww_status ww_level_summarize(const ww_level *level, ww_level_summary *summary, ww_error *error) {
    const ww_floorplan *plan = &level->plan;
    ww_flood flood;
    WW_TRY(ww_flood_init(&flood, plan, error));
    *summary = (ww_level_summary){0};
    for (int32_t y = 0; y < plan->height; y++)
        for (int32_t x = 0; x < plan->width; x++)
            count_room(&flood, ww_floorplan_index(plan, x, y), summary);
    summary->loops = summary->passages + summary->parts - (int64_t)ww_floorplan_room_count(plan);
    ww_flood_release(&flood);
    return WW_OK;
}
