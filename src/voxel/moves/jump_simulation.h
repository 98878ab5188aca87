/* A short run and jump from one spot to another, simulated tick by tick with the game's constants.
 * The player starts at rest at the centre of the first and steers toward the centre of the second,
 * as the follower does. Reach, ceilings, ice, honey and corners all come out of this. */
#ifndef WW_VOXEL_MOVES_JUMP_SIMULATION_H
#define WW_VOXEL_MOVES_JUMP_SIMULATION_H

#include "voxel/moves/moves.h"

/* The way across that is to be tried. */
typedef struct ww_jump_line {
    int heading;
    ww_offset offset;
    bool is_barred;      /* so the player has to slide along an obstacle, or bend round it */
    int side;            /* as in ww_step */
    bool is_off_centre;  /* the simulation chooses where to take off, and the side */
    bool may_end_beyond; /* the centre of its last column */
} ww_jump_line;

typedef enum ww_timing {
    WW_TIMING_FORGIVING, /* no jump, or one that works from two ticks of the run-up */
    WW_TIMING_TIGHT,     /* from only one */
    WW_TIMING_EXACT      /* and only after a step back */
} ww_timing;

/* The easiest way that works. */
typedef struct ww_jump {
    bool takes_off; /* else it is a run, perhaps off an edge */
    bool sprints;
    ww_timing timing;
    bool meets_ceiling, meets_wall;
    int32_t peak; /* the height from which it falls to its end */
    int side;     /* as in ww_step, if the simulation chose one */
    int takeoff;  /* as in ww_edge, but counted from the line's heading */
} ww_jump;

/* Whether the simulation of a line that is not barred looks at a column between its ends. */
WW_INLINE bool ww_is_in_lane(ww_offset end, int along, int across) {
    int aside = along * end.across - across * end.along;
    return WW_MAX(aside, -aside) < end.along + WW_MAX(end.across, -end.across);
}

/* There it ignores whatever lies wholly under this height: a player who sank so low would not
 * arrive. */
WW_INLINE int32_t ww_lane_floor(int32_t start, int32_t end, bool ends_in_water) {
    return WW_MIN(start, end + (ends_in_water ? WW_BLOCK : 0));
}

/* `from` has a floor, or hangs on a ladder. False if no way works. */
bool ww_simulate_jump(ww_overlay *overlay, const ww_spot *from, const ww_spot *to,
                      ww_jump_line line, ww_jump *jump);

/* Whether a player gets unhurt from rest at one point to another. Each is a level offset from the
 * centre of a spot, which need not be free. */
bool ww_simulate_hop(ww_overlay *overlay, const ww_spot *from, const double start[2],
                     const ww_spot *to, const double end[2]);

#endif
