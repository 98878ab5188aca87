/* Random levels: a uniform maze, rebuilt round a longer route if need be, and then its loops. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/options.h"
#include "maze/carve/carve.h"
#include "maze/level/level.h"

static int64_t most_loops(int64_t width, int64_t height) {
    return (width - 1) * (height - 1);
}

static ww_status check_options(const ww_level_options *options, ww_error *error) {
    WW_TRY(ww_level_options_check(options, error));
    int64_t width = options->width, height = options->height;
    WW_TRY(ww_level_check_size(width, height, error));
    if (width * height < 2)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "a level needs 2 or more rooms, not 1x1");
    if (options->loops > most_loops(width, height))
        return WW_FAIL(error, WW_BAD_ARGUMENT,
                       "a %dx%d level has room for 0 to %" PRId64 " loops, not %" PRId64,
                       (int)width, (int)height, most_loops(width, height), options->loops);
    if (options->min_route > ww_longest_route(width, height))
        return WW_FAIL(error, WW_BAD_ARGUMENT,
                       "`min_route` in a %dx%d level can be 0 to %" PRId64 " moves, not %" PRId64,
                       (int)width, (int)height, ww_longest_route(width, height),
                       options->min_route);
    return WW_OK;
}

/* Also drops the marks of carving. */
static void name_from_both_sides(ww_floorplan *plan) {
    for (int32_t y = 0; y < plan->height; y++)
        for (int32_t x = 0, room = ww_floorplan_index(plan, 0, y); x < plan->width; x++, room++)
            plan->rooms[room] = (uint8_t)ww_floorplan_passages(plan, room);
}

/* ---- The route. The level has no loops yet, and the flood has spread from the finish. ---- */

static int64_t route_moves(const ww_flood *flood) {
    return flood->distances[ww_floorplan_first(flood->plan)] - 1;
}

static unsigned side_toward_finish(const ww_flood *flood, int32_t room) {
    unsigned ways = flood->plan->rooms[room];
    while (flood->distances[room + flood->plan->step[ww_lowest_bit(ways)]] > flood->distances[room])
        ways &= ways - 1;
    return (unsigned)ww_lowest_bit(ways);
}

static void keep_only_route(ww_floorplan *plan, const ww_flood *flood) {
    int32_t room = ww_floorplan_first(plan);
    while (room != ww_floorplan_last(plan)) {
        unsigned side = side_toward_finish(flood, room);
        plan->rooms[room] = (uint8_t)(WW_JOINED | 1U << side);
        room += plan->step[side];
    }
    plan->rooms[room] = WW_JOINED;
    for (size_t i = 0; i < plan->size; i++)
        if (plan->rooms[i] < WW_JOINED)
            plan->rooms[i] = 0;
}

static ww_status rebuild_longer(ww_floorplan *plan, ww_flood *flood,
                                const ww_level_options *options, ww_random *random,
                                ww_error *error) {
    keep_only_route(plan, flood);
    WW_TRY(ww_lengthen_route(plan, route_moves(flood), options->min_route, random,
                             &options->progress, error));
    WW_TRY(ww_carve_around_joined(plan, (ww_random){ww_random_bits(random)}, &options->progress,
                                  error));
    for (size_t i = 0; i < plan->size; i++)
        plan->rooms[i] &= (uint8_t)~WW_WAITING;
    name_from_both_sides(plan);
    ww_flood_reset(flood);
    ww_flood_spread(flood, ww_floorplan_last(plan));
    return WW_OK;
}

/* ---- Loops ---- */

/* Gives each room off the route the distance of the room where its branch leaves the route. A new
 * passage then shortens the route by less than the difference between its two rooms. */
static void level_branches(ww_flood *flood) {
    const ww_floorplan *plan = flood->plan;
    int32_t *distances = flood->distances;
    /* Before any distance changes, the queue notes each room's way back, or 0 on the route. */
    int32_t on_route = ww_floorplan_first(plan);
    for (size_t i = ww_floorplan_room_count(plan) - 1; i > 0; i--) {
        int32_t room = flood->queue[i];
        unsigned side = side_toward_finish(flood, room);
        flood->queue[i] = room == on_route ? 0 : room * WW_SIDES + (int32_t)side;
        if (room == on_route)
            on_route += plan->step[side];
    }
    for (size_t i = 1; i < ww_floorplan_room_count(plan); i++) {
        int32_t room = flood->queue[i] / WW_SIDES;
        if (room)
            distances[room] = distances[room + plan->step[flood->queue[i] % WW_SIDES]];
    }
}

/* Writes room * WW_SIDES + side for each closed wall. There are fewer than rooms. */
static uint32_t list_walls(const ww_floorplan *plan, int32_t *walls) {
    uint32_t count = 0;
    for (int32_t y = 0; y < plan->height; y++)
        for (int32_t x = 0, room = ww_floorplan_index(plan, 0, y); x < plan->width; x++, room++) {
            if (x + 1 < plan->width && !(plan->rooms[room] & WW_DOOR_EAST))
                walls[count++] = room * WW_SIDES + WW_SIDE_EAST;
            if (y + 1 < plan->height && !(plan->rooms[room] & WW_DOOR_SOUTH))
                walls[count++] = room * WW_SIDES + WW_SIDE_SOUTH;
        }
    return count;
}

static void add_loops(ww_floorplan *plan, ww_flood *flood, const ww_level_options *options,
                      ww_random *random) {
    bool guarded = options->min_route > plan->width + plan->height - 2;
    int64_t spare_moves = guarded ? route_moves(flood) - options->min_route : INT64_MAX;
    level_branches(flood);

    int32_t *walls = flood->queue;
    uint32_t count = list_walls(plan, walls);
    for (int64_t missing = options->loops; missing > 0 && count > 0;) {
        uint32_t chosen = ww_random_below(random, count);
        int32_t room = walls[chosen] / WW_SIDES, side = walls[chosen] % WW_SIDES;
        walls[chosen] = walls[--count];

        int32_t gap = abs(flood->distances[room] - flood->distances[room + plan->step[side]]);
        if (gap - 1 <= spare_moves) {
            spare_moves -= WW_MAX(gap - 1, 0);
            ww_open_passage(plan, room, (unsigned)side);
            missing--;
        }
    }
}

/* ---- The whole ---- */

static ww_status carve_level(ww_floorplan *plan, const ww_level_options *options, ww_error *error) {
    ww_random random = {ww_mix(options->seed)};
    WW_TRY(ww_carve_wilson(plan, (ww_random){ww_random_bits(&random)}, &options->progress, error));
    name_from_both_sides(plan);
    if (options->min_route == 0 && options->loops == 0)
        return WW_OK;

    ww_flood flood;
    WW_TRY(ww_flood_init(&flood, plan, error));
    ww_flood_spread(&flood, ww_floorplan_last(plan));
    ww_status status = WW_OK;
    if (route_moves(&flood) < options->min_route)
        status = rebuild_longer(plan, &flood, options, &random, error);
    if (status == WW_OK && options->loops > 0)
        add_loops(plan, &flood, options, &random);
    ww_flood_release(&flood);
    return status;
}

ww_status ww_level_generate(const ww_host *host, const ww_level_options *options, ww_level **level,
                            ww_error *error) {
    *level = NULL;
    WW_TRY(check_options(options, error));
    WW_TRY(ww_level_create(host, options->width, options->height, level, error));
    ww_status status = carve_level(&(*level)->plan, options, error);
    if (status != WW_OK) {
        ww_level_destroy(*level);
        *level = NULL;
    }
    return status;
}
