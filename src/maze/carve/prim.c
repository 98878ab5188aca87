/* Prim's algorithm as mazes use it: join a random room that lies beside the maze so far. */
#include "base/error.h"
#include "base/memory.h"
#include "maze/carve/carve.h"

/* Appends the untouched neighbours of `room` with no branch. Returns the new count. */
WW_INLINE size_t add_neighbors(const ww_floorplan *plan, int32_t room, int32_t *waiting,
                               size_t count) {
    for (int side = 0; side < WW_SIDES; side++) {
        int32_t neighbor = room + plan->step[side];
        uint8_t byte = plan->rooms[neighbor];
        waiting[count] = neighbor;
        count += byte == 0;
        plan->rooms[neighbor] = byte | WW_WAITING;
    }
    return count;
}

static ww_status spread(const ww_floorplan *plan, int32_t *waiting, ww_random random,
                        const ww_progress *progress, ww_error *error) {
    const ww_floorplan local = *plan;
    size_t count = 0;
    for (int32_t room = ww_floorplan_first(plan), last = ww_floorplan_last(plan); room <= last;
         room++)
        if (local.rooms[room] & WW_JOINED)
            count = add_neighbors(&local, room, waiting, count);

    for (size_t joined = 0; count > 0; joined++) {
        if (!ww_keep_carving(progress, joined, ww_floorplan_room_count(&local)))
            return ww_fail_cancelled(error);
        uint32_t chosen = ww_random_below(&random, (uint32_t)count);
        int32_t room = waiting[chosen];
        waiting[chosen] = waiting[--count];

        unsigned ways = ww_sides_marked(local.rooms + room, local.stride, WW_JOINED);
        local.rooms[room] = (uint8_t)(WW_JOINED | 1U << ww_random_side(&random, ways));
        count = add_neighbors(&local, room, waiting, count);
    }
    return WW_OK;
}

ww_status ww_carve_around_joined(ww_floorplan *plan, ww_random random, const ww_progress *progress,
                                 ww_error *error) {
    int32_t *waiting =
        ww_allocate(&plan->allocator, ww_floorplan_room_count(plan), sizeof *waiting);
    if (!waiting)
        return ww_fail_memory(error);
    ww_status status = spread(plan, waiting, random, progress, error);
    ww_release(&plan->allocator, waiting);
    return status;
}

ww_status ww_carve_prim(ww_floorplan *plan, ww_random random, const ww_progress *progress,
                        ww_error *error) {
    plan->rooms[ww_random_room(plan, &random)] = WW_JOINED;
    return ww_carve_around_joined(plan, random, progress, error);
}
