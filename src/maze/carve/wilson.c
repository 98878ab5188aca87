/* Wilson's algorithm ("Generating random spanning trees more quickly than the cover time", 1996),
 * run on the walls. The walls of a maze form a tree on its posts whose root is the whole border,
 * and each such tree gives one maze, so uniform walls make a uniform maze. Walks then end at any
 * edge: they are shorter than walks between rooms, and stay short in a long thin maze.
 *
 * While walking, a room's byte stands for the post at its south-east corner, and its door for the
 * direction of the wall that leads from that post toward the border. */
#include "base/error.h"
#include "maze/carve/carve.h"

enum { STANDING = WW_JOINED | WW_OUTSIDE };

/* Each visit overwrites a post's direction, which erases the walk's loops. */
WW_INLINE void wander(const ww_floorplan *plan, uint8_t *post, ww_random *random) {
    for (;;) {
        uint64_t sides = ww_random_bits(random);
        for (int taken = 0; taken < 32; taken++, sides >>= 2) {
            *post = (uint8_t)(1U << (sides & 3));
            post += plan->step[sides & 3];
            if (*post & STANDING)
                return;
        }
    }
}

WW_INLINE void raise_wall(const ww_floorplan *plan, uint8_t *post) {
    for (uint8_t byte = *post; !(byte & STANDING); byte = *post) {
        *post = byte | WW_JOINED;
        post += plan->step[ww_lowest_bit(byte)];
    }
}

/* Goes backwards, so that a post is read before its byte becomes a room's. */
static void open_all_but_walls(const ww_floorplan *plan) {
    const ptrdiff_t stride = plan->stride;
    for (int32_t y = plan->height - 1; y >= 0; y--) {
        uint8_t *row = plan->rooms + ww_floorplan_index(plan, 0, y);
        unsigned inside = WW_DOOR_EAST | (y + 1 < plan->height ? WW_DOOR_SOUTH : 0);
        for (ptrdiff_t x = plan->width - 1; x >= 0; x--) {
            unsigned east = (row[x] & WW_DOOR_NORTH) << 2 | (row[x - stride] & WW_DOOR_SOUTH) << 1;
            unsigned south = (row[x] & WW_DOOR_WEST) >> 2 | (row[x - 1] & WW_DOOR_EAST) >> 1;
            row[x] = (uint8_t)(inside & ~(east | south));
        }
        row[plan->width - 1] &= ~WW_DOOR_EAST;
    }
}

ww_status ww_carve_wilson(ww_floorplan *plan, ww_random random, const ww_progress *progress,
                          ww_error *error) {
    const ww_floorplan local = *plan;
    for (int32_t x = 0; x < local.width; x++)
        local.rooms[ww_floorplan_index(plan, x, local.height - 1)] = WW_JOINED;
    for (int32_t y = 0; y < local.height; y++)
        local.rooms[ww_floorplan_index(plan, local.width - 1, y)] = WW_JOINED;

    for (int32_t y = 0; y < local.height; y++) {
        if (!ww_keep_carving_rows(progress, local.width, y, local.height))
            return ww_fail_cancelled(error);
        uint8_t *row = local.rooms + ww_floorplan_index(&local, 0, y);
        for (uint8_t *post = row; post < row + local.width; post++) {
            if (*post & STANDING)
                continue;
            wander(&local, post, &random);
            raise_wall(&local, post);
        }
    }
    open_all_but_walls(plan);
    return WW_OK;
}
