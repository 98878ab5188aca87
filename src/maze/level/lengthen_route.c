/* Making a route through a level longer. */
#include "base/error.h"
#include "base/services.h"
#include "maze/level/level.h"

/* Colour the rooms like a chessboard. With both sides even, start and finish share a colour, and a
 * route between them must leave a room out. */
int64_t ww_longest_route(int64_t width, int64_t height) {
    return width * height - (width % 2 == 0 && height % 2 == 0 ? 2 : 1);
}

/* Leaves `room` by `side`, and returns the next. */
static int32_t lead(ww_floorplan *plan, int32_t room, unsigned side) {
    plan->rooms[room] = (uint8_t)(WW_JOINED | 1U << side);
    return room + plan->step[side];
}

static unsigned way_on(const ww_floorplan *plan, int32_t room) {
    return (unsigned)ww_lowest_bit(plan->rooms[room]);
}

/* Turns the step out of `room` into three, if the two rooms at one side of it are free. */
static bool bulge(ww_floorplan *plan, int32_t room, ww_random *random) {
    unsigned ahead = way_on(plan, room);
    unsigned aside = (ahead ^ 2) ^ ww_random_below(random, 2);
    int32_t beside = room + plan->step[aside];
    if (plan->rooms[beside] || plan->rooms[beside + plan->step[ahead]])
        return false;
    lead(plan, lead(plan, lead(plan, room, aside), ahead), aside ^ 1);
    return true;
}

/* Takes a corner by its other side, if that is free. This moves lone free rooms about until they
 * pair up. */
static void flip_corner(ww_floorplan *plan, int32_t room) {
    unsigned first = way_on(plan, room);
    int32_t corner = room + plan->step[first];
    if (corner == ww_floorplan_last(plan))
        return;
    unsigned second = way_on(plan, corner);
    if (plan->rooms[room + plan->step[second]])
        return;
    plan->rooms[corner] = 0;
    lead(plan, lead(plan, room, second), first);
}

/* One pass along the route, which tries rarely when little is missing so that the bulges spread
 * over its whole length. Returns its new length. */
static int64_t sweep(ww_floorplan *plan, int64_t moves, int64_t wanted, ww_random *random) {
    double chance = WW_MIN(0.5, 0.125 + (double)(wanted - moves) / (double)moves);
    for (int32_t room = ww_floorplan_first(plan); room != ww_floorplan_last(plan) && moves < wanted;
         room += plan->step[way_on(plan, room)]) {
        if (ww_random_fraction(random) >= chance)
            continue;
        if (bulge(plan, room, random))
            moves += 2;
        else
            flip_corner(plan, room);
    }
    return moves;
}

/* To and fro in lanes. An even number of lanes would end on the wrong side, so the last two are
 * then taken together, in a zigzag. */
static void lay_longest_route(ww_floorplan *plan, ww_random *random) {
    bool odd_width = plan->width % 2, odd_height = plan->height % 2;
    bool in_rows = odd_width == odd_height ? ww_random_below(random, 2) : odd_height;
    int32_t lanes = in_rows ? plan->height : plan->width;
    int32_t length = in_rows ? plan->width : plan->height;
    unsigned along = in_rows ? WW_SIDE_EAST : WW_SIDE_SOUTH;
    unsigned across = in_rows ? WW_SIDE_SOUTH : WW_SIDE_EAST;

    ww_floorplan_clear(plan);
    int32_t room = ww_floorplan_first(plan), plain_lanes = lanes % 2 ? lanes : lanes - 2;
    for (int32_t lane = 0; lane < plain_lanes; lane++) {
        for (int32_t i = 1; i < length; i++)
            room = lead(plan, room, along ^ (lane & 1));
        if (lane + 1 < lanes)
            room = lead(plan, room, across);
    }
    for (unsigned i = 0; room != ww_floorplan_last(plan); i++)
        room = lead(plan, lead(plan, room, across ^ (i & 1)), along);
    plan->rooms[room] = WW_JOINED;
}

ww_status ww_lengthen_route(ww_floorplan *plan, int64_t moves, int64_t wanted, ww_random *random,
                            const ww_progress *progress, ww_error *error) {
    /* Random growth jams when the level is nearly full. It may visit each room this often. */
    enum { PATIENCE = 64, SMALL_LEVEL = 1 << 12 };
    int64_t budget = PATIENCE * WW_MAX((int64_t)ww_floorplan_room_count(plan), SMALL_LEVEL);
    for (; moves < wanted && budget > 0; budget -= moves) {
        if (!ww_report(progress, (double)moves / (double)wanted))
            return ww_fail_cancelled(error);
        moves = sweep(plan, moves, wanted, random);
    }
    if (moves < wanted)
        lay_longest_route(plan, random);
    return WW_OK;
}
