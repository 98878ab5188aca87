/* The order in which Kruskal's algorithm takes the walls, for its test. */
#ifndef WW_MAZE_CARVE_KRUSKAL_H
#define WW_MAZE_CARVE_KRUSKAL_H

#include <stdbool.h>

#include "base/random.h"

enum { WW_WALL_WEIGHT_BITS = 18 };

/* Of the wall to the east or south of the room with index `room`. Lighter walls come first. */
WW_INLINE uint32_t ww_wall_weight(ww_random random, int32_t room, bool south) {
    random.state += (uint64_t)room * 0x2545f4914f6cdd1dU;
    return (uint32_t)(ww_random_bits(&random) >> (south ? 32 : 0)) >> (32 - WW_WALL_WEIGHT_BITS);
}

#endif
