/* The next few seconds of steering: maneuvers that have all been tried in the physics, of which the
 * last ends at rest. So whatever happens further on, the player can always stop safely. */
#ifndef WW_VOXEL_FOLLOW_TRAJECTORY_H
#define WW_VOXEL_FOLLOW_TRAJECTORY_H

#include "base/random.h"
#include "base/services.h"
#include "voxel/follow/mobs.h"
#include "voxel/follow/path.h"

/* The most steps of a path that one look ahead covers. */
#define WW_LOOKAHEAD_STEPS 28

typedef struct ww_trajectory {
    ww_maneuver maneuvers[WW_LOOKAHEAD_STEPS + 1];
    size_t steps[WW_LOOKAHEAD_STEPS + 1]; /* where each maneuver ends on the path */
    size_t count, next;
    bool on_path; /* else its steps mean nothing: it only brakes, or the path is new */
} ww_trajectory;

/* What a look ahead starts from. */
typedef struct ww_steering_query {
    ww_physics *physics;
    const ww_path *path;
    const ww_player *player;
    const ww_abilities *abilities;
    ww_threat_list forecast;
    size_t halt;       /* the step not to go past */
    ww_pace halt_pace; /* how still the player must be there */
    bool sprint_jumps;
    const ww_host *host;
    double deadline; /* on its clock */
} ww_steering_query;

static inline bool ww_is_late(const ww_steering_query *query) {
    return query->deadline < INFINITY && ww_now_ms(query->host) > query->deadline;
}

/* ---- trajectory.c ---- */

/* A maneuver to step `to`, for a player at step `from`. */
ww_maneuver ww_maneuver_between(const ww_steering_query *query, size_t from, size_t to,
                                ww_pace pace, ww_takeoff_bit takeoff);

/* Where step `index` has the player stay. */
ww_target ww_target_of_step(ww_physics *physics, const ww_path *path, size_t index);

/* Whether the rest of the trajectory still works from where the player really is. */
bool ww_trajectory_holds(const ww_trajectory *trajectory, ww_physics *physics, ww_player player);

/* Makes one maneuver, off the path, the whole trajectory. */
static inline void ww_trajectory_set(ww_trajectory *trajectory, ww_maneuver maneuver) {
    trajectory->maneuvers[0] = maneuver;
    trajectory->count = 1;
    trajectory->next = 0;
    trajectory->on_path = false;
}

/* Sets a trajectory that only comes to rest on `target`, if that works. */
bool ww_trajectory_brake(ww_trajectory *trajectory, ww_physics *physics, ww_player player,
                         ww_target target);

/* A cell close by in which the player can come to rest. It need not be the one that holds the feet:
 * the player may be too fast for that, or on the wrong side of a fence. False if there is none. */
bool ww_find_stop(ww_physics *physics, const ww_player *player, ww_target *stop);

/* For a player at rest whose next move the look ahead cannot make: tries it in a number of random
 * ways, with run-ups, detours and late jumps. Sets the trajectory if one works with
 * `margin` to spare. */
bool ww_trajectory_by_sampling(ww_trajectory *trajectory, const ww_steering_query *query,
                               double margin, ww_random *random);

/* ---- escape.c ---- */

/* For a player in harm, or thrown where no plain stop is safe: sets the trajectory to the way to a
 * safe place close by that hurts least. False if there is none. */
bool ww_trajectory_escape(ww_trajectory *trajectory, ww_physics *physics, const ww_player *player);

/* ---- lookahead.c ---- */

/* A look ahead's scratch memory. */
typedef struct ww_lookahead ww_lookahead;

ww_lookahead *ww_lookahead_create(const ww_allocator *allocator);

/* Seeks the quickest maneuvers along the path. Sets the trajectory if they end past step `beyond`.
 */
bool ww_look_ahead(ww_lookahead *lookahead, const ww_steering_query *query, size_t beyond,
                   ww_trajectory *trajectory);

/* ---- shortcut.c ---- */

/* Whether a maneuver from step `first` to step `last` may stray into cell `to`. */
bool ww_may_cut_corner(const ww_steering_query *query, size_t first, size_t last, ww_cell from,
                       ww_cell to);

#endif
