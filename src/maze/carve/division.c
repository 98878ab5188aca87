/* Recursive division: cut a box across its longer side, leave one door in the cut, and do the same
 * to both halves until they are corridors. */
#include "base/error.h"
#include "maze/carve/carve.h"

/* Seen from one axis, so that the code need not care which way a cut runs. */
typedef struct extent {
    int32_t rooms, step;
    uint8_t door; /* toward the next room along this axis */
} extent;

typedef struct box {
    int32_t corner;
    extent along, across;
} box;

/* The smaller half of a cut goes first, so each box on the stack halves the area in hand. */
enum { MAX_PENDING = 32 };

/* Makes `along` the longer side; a square turns at random. */
WW_INLINE box turned(box whole, ww_random *random) {
    int32_t coin = (int32_t)(ww_random_bits(random) >> 63);
    if (whole.along.rooms + coin > whole.across.rooms)
        return whole;
    return (box){whole.corner, whole.across, whole.along};
}

WW_INLINE void open_corridor(uint8_t *rooms, box corridor) {
    for (int32_t i = 0; i + 1 < corridor.along.rooms; i++)
        rooms[corridor.corner + i * corridor.along.step] |= corridor.along.door;
}

/* Returns the smaller half and leaves the other in `larger`. */
WW_INLINE box cut(uint8_t *rooms, box whole, box *larger, ww_random *random) {
    int32_t before = 1 + (int32_t)ww_random_below(random, (uint32_t)whole.along.rooms - 1);
    int32_t gap = (int32_t)ww_random_below(random, (uint32_t)whole.across.rooms);
    int32_t beyond = whole.corner + before * whole.along.step;
    rooms[beyond - whole.along.step + gap * whole.across.step] |= whole.along.door;

    int32_t after = whole.along.rooms - before;
    box smaller = *larger = whole;
    smaller.along.rooms = WW_MIN(before, after);
    larger->along.rooms = WW_MAX(before, after);
    smaller.corner = before <= after ? whole.corner : beyond;
    larger->corner = whole.corner + beyond - smaller.corner;
    return smaller;
}

ww_status ww_carve_division(ww_floorplan *plan, ww_random random, const ww_progress *progress,
                            ww_error *error) {
    enum { REPORT_EVERY = 1 << 16 };
    uint8_t *rooms = plan->rooms;
    box pending[MAX_PENDING];
    pending[0] = (box){ww_floorplan_first(plan),
                       {plan->width, 1, WW_DOOR_EAST},
                       {plan->height, plan->stride, WW_DOOR_SOUTH}};

    for (size_t count = 1, corridors = 0, done = 0; count > 0; corridors++) {
        if (corridors % REPORT_EVERY == 0 &&
            !ww_report(progress, (double)done / (double)ww_floorplan_room_count(plan)))
            return ww_fail_cancelled(error);
        box current = turned(pending[--count], &random);
        while (current.across.rooms > 1)
            current = turned(cut(rooms, current, &pending[count++], &random), &random);
        open_corridor(rooms, current);
        done += (size_t)current.along.rooms;
    }
    return WW_OK;
}
