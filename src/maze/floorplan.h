/* A floor plan: one byte a room, holding the doors that it names. Mazes are carved in one, and a
 * level is one. A ring of WW_OUTSIDE bytes surrounds it, so every room has four neighbours. */
#ifndef WW_MAZE_FLOORPLAN_H
#define WW_MAZE_FLOORPLAN_H

#include "base/random.h"
#include "wendway/level.h"

/* Side `s` has the door `1 << s`, and its opposite is `s ^ 1`. */
enum { WW_SIDE_NORTH, WW_SIDE_SOUTH, WW_SIDE_EAST, WW_SIDE_WEST, WW_SIDES };

/* Above the doors, a byte has room for marks. */
enum {
    WW_ALL_DOORS = WW_DOOR_SETS - 1,
    WW_WAITING = 0x10, /* beside a joined room */
    WW_JOINED = 0x20,  /* part of the maze so far */
    WW_OUTSIDE = 0x40
};

typedef struct ww_floorplan {
    ww_allocator allocator;
    int32_t width, height, stride;
    int32_t step[WW_SIDES]; /* from a room's index to its neighbour's */
    uint8_t *rooms;
    size_t size; /* of `rooms`, ring included; below 2^30 */
} ww_floorplan;

/* A plan with no doors. The caller has checked the size. */
ww_status ww_floorplan_init(ww_floorplan *plan, const ww_allocator *allocator, int32_t width,
                            int32_t height, ww_error *error);
void ww_floorplan_release(ww_floorplan *plan);

/* Leaves every room with no door and no mark. */
void ww_floorplan_clear(ww_floorplan *plan);

WW_INLINE int32_t ww_floorplan_index(const ww_floorplan *plan, int32_t x, int32_t y) {
    return (y + 1) * plan->stride + x + 1;
}

WW_INLINE int32_t ww_floorplan_first(const ww_floorplan *plan) {
    return ww_floorplan_index(plan, 0, 0);
}

WW_INLINE int32_t ww_floorplan_last(const ww_floorplan *plan) {
    return ww_floorplan_index(plan, plan->width - 1, plan->height - 1);
}

WW_INLINE size_t ww_floorplan_room_count(const ww_floorplan *plan) {
    return (size_t)plan->width * (size_t)plan->height;
}

/* The sides of `room` on which the neighbour's byte has any bit of `marks`, as a set of doors. */
WW_INLINE unsigned ww_sides_marked(const uint8_t *room, ptrdiff_t stride, unsigned marks) {
    unsigned upright = ((room[-stride] & marks) != 0) + 2U * ((room[stride] & marks) != 0);
    unsigned level = ((room[1] & marks) != 0) + 2U * ((room[-1] & marks) != 0);
    return upright + 4 * level;
}

/* The sides on which a passage is open: named by either room, and not off the map. */
WW_INLINE unsigned ww_floorplan_passages(const ww_floorplan *plan, int32_t index) {
    const uint8_t *room = plan->rooms + index;
    ptrdiff_t stride = plan->stride;
    unsigned named = *room | (room[-stride] & WW_DOOR_SOUTH) >> 1 |
                     (room[stride] & WW_DOOR_NORTH) << 1 | (room[1] & WW_DOOR_WEST) >> 1 |
                     (room[-1] & WW_DOOR_EAST) << 1;
    return named & WW_ALL_DOORS & ~ww_sides_marked(room, stride, WW_OUTSIDE);
}

/* A random number below this, a "die roll", divides evenly among one to four sides. */
enum { WW_DIE_FACES = 12 };

/* The side that a face of the die picks from a set of doors, with no branch. */
WW_INLINE unsigned ww_side_rolled(unsigned face, unsigned doors) {
#define ONE(a) ((a)*0x555555U)
#define TWO(a, b) (((a) | (b) << 2) * 0x111111U)
#define THREE(a, b, c) (((a) | (b) << 2 | (c) << 4) * 0x041041U)
    static const uint32_t dozens[WW_DOOR_SETS] = {
        0,         ONE(0),         ONE(1),         TWO(0, 1), ONE(2),    TWO(0, 2),
        TWO(1, 2), THREE(0, 1, 2), ONE(3),         TWO(0, 3), TWO(1, 3), THREE(0, 1, 3),
        TWO(2, 3), THREE(0, 2, 3), THREE(1, 2, 3), 0xE4E4E4U};
#undef ONE
#undef TWO
#undef THREE
    return dozens[doors] >> 2 * face & 3;
}

/* `doors` is not empty. */
WW_INLINE unsigned ww_random_side(ww_random *random, unsigned doors) {
    return ww_side_rolled(ww_random_below(random, WW_DIE_FACES), doors);
}

#endif
