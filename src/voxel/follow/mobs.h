/* Mobs that move. The planner knows only threats that stand still, so each mob becomes a row of
 * them: from where it is to where it will be when the player has got there. */
#ifndef WW_VOXEL_FOLLOW_MOBS_H
#define WW_VOXEL_FOLLOW_MOBS_H

#include "voxel/follow/path.h"
#include "wendway/follower.h"

/* A server reports a mob every 2 or 3 ticks, so its motion is measured over a multiple of both. */
#define WW_MOB_WINDOW 6
#define WW_MOB_HISTORY (3 * WW_MOB_WINDOW + 1)

typedef struct ww_mob_track {
    ww_mob mob;
    ww_vector history[WW_MOB_HISTORY]; /* a position for each tick, the latest first */
    int32_t count;
} ww_mob_track;

typedef WW_LIST(ww_threat) ww_threat_list;

typedef struct ww_mobs {
    WW_LIST(ww_mob_track) tracks;
    ww_threat_list forecast; /* as of this tick */
    ww_threat_list planned;  /* what the latest search was given */
} ww_mobs;

void ww_mobs_release(ww_mobs *mobs, const ww_allocator *allocator);

/* Call it in each tick. It forgets the mobs that are not seen, and makes a new forecast. */
ww_status ww_mobs_observe(ww_mobs *mobs, const ww_allocator *allocator, const ww_observation *seen,
                          ww_error *error);

/* Adds the forecast to the abilities' threats, until the next call. False if memory ran out. */
bool ww_mobs_add_threats(ww_mobs *mobs, const ww_allocator *allocator, ww_abilities *abilities);

/* Whether the forecast comes closer to the next steps of the path than it did for the search. */
bool ww_mobs_threaten(const ww_mobs *mobs, const ww_path *path);

/* How far inside the radius of any of the threats a place is; 0 outside them all. */
double ww_threat_depth(const ww_threat *threats, size_t count, ww_vector at);

#endif
