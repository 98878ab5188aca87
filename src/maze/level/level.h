/* What the parts of the level code share. */
#ifndef WW_MAZE_LEVEL_LEVEL_H
#define WW_MAZE_LEVEL_LEVEL_H

#include "maze/floorplan.h"

/* The plan's rooms hold doors and no marks. */
struct ww_level {
    ww_host host;
    ww_floorplan plan;
};

ww_status ww_level_check_size(int64_t width, int64_t height, ww_error *error);
ww_status ww_check_door(ww_door door, ww_error *error);

/* Makes both rooms name the passage. */
WW_INLINE void ww_open_passage(ww_floorplan *plan, int32_t room, unsigned side) {
    plan->rooms[room] |= (uint8_t)(1U << side);
    plan->rooms[room + plan->step[side]] |= (uint8_t)(1U << (side ^ 1));
}

/* Breadth-first search over a plan's passages. */
typedef struct ww_flood {
    const ww_floorplan *plan;
    int32_t *distances; /* by index: 0 until reached, then the number of rooms on the way there */
    int32_t *queue;     /* the rooms that the latest search reached, nearest first */
} ww_flood;

ww_status ww_flood_init(ww_flood *flood, const ww_floorplan *plan, ww_error *error);
void ww_flood_release(ww_flood *flood);
void ww_flood_reset(ww_flood *flood);
void ww_flood_spread(ww_flood *flood, int32_t from);

/* The longest route from start to finish that visits no room twice. */
int64_t ww_longest_route(int64_t width, int64_t height);

/* `plan` holds only a route: each of its rooms is WW_JOINED and names the door toward the finish.
 * Makes it longer, from `moves` to at least `wanted`, which must fit. */
ww_status ww_lengthen_route(ww_floorplan *plan, int64_t moves, int64_t wanted, ww_random *random,
                            const ww_progress *progress, ww_error *error);

#endif
