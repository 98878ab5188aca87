/* A short run and jump from one spot to another, simulated tick by tick with the game's constants.
 * The player starts at rest at the centre of the first and steers toward the centre of the second,
 * as the follower does. Reach, ceilings, ice, honey and corners all come out of this. */
#ifndef WW_VOXEL_MOVES_FLIGHT_H
#define WW_VOXEL_MOVES_FLIGHT_H

#include "voxel/moves/moves.h"

typedef enum ww_timing {
    WW_TIMING_FORGIVING, /* no jump, or one that works from two ticks of the run-up */
    WW_TIMING_TIGHT,     /* from only one */
    WW_TIMING_EXACT      /* and only after a step back */
} ww_timing;

/* The easiest way that works. */
typedef struct ww_flight {
    bool jumps, sprints;
    ww_timing timing;
    bool meets_ceiling, meets_wall;
    int32_t peak; /* the height from which it falls to its end */
} ww_flight;

/* Whether the simulation looks at a column: the player's box may pass through it. */
WW_INLINE bool ww_is_in_lane(ww_offset end, int along, int across) {
    int aside = along * end.across - across * end.along;
    return WW_MAX(aside, -aside) < end.along + WW_MAX(end.across, -end.across);
}

/* Between the ends, the simulation ignores whatever lies wholly under this height: a flight that
 * sank so low would not arrive. */
WW_INLINE int32_t ww_lane_floor(int32_t start, int32_t end, bool ends_in_water) {
    return WW_MIN(start, end + (ends_in_water ? WW_BLOCK : 0));
}

/* `to` lies at `offset` from `from`, which has a floor. False if no way works. */
bool ww_find_flight(ww_overlay *overlay, const ww_spot *from, const ww_spot *to, int heading,
                    ww_offset offset, ww_flight *flight);

#endif
