/* The next few seconds of steering: legs that have all been tried in the physics, of which the last
 * ends at rest. So whatever happens further on, the player can always stop safely. */
#ifndef WW_VOXEL_FOLLOW_ITINERARY_H
#define WW_VOXEL_FOLLOW_ITINERARY_H

#include "base/random.h"
#include "base/services.h"
#include "voxel/follow/course.h"

/* The most steps of a course that one look ahead covers. */
#define WW_LOOKAHEAD_STEPS 28

typedef struct ww_itinerary {
    ww_steered_leg legs[WW_LOOKAHEAD_STEPS + 1];
    size_t steps[WW_LOOKAHEAD_STEPS + 1]; /* where each leg ends on the course */
    size_t count, next;
    bool on_course; /* else its steps mean nothing: it only brakes, or the course is new */
} ww_itinerary;

/* What a look ahead starts from. */
typedef struct ww_outlook {
    ww_physics *physics;
    const ww_course *course;
    const ww_player *player;
    const ww_abilities *abilities;
    size_t halt; /* the step not to go past */
    bool sprint_jumps;
    const ww_host *host;
    double deadline; /* on its clock */
} ww_outlook;

static inline bool ww_is_late(const ww_outlook *outlook) {
    return outlook->deadline < INFINITY && ww_now_ms(outlook->host) > outlook->deadline;
}

/* ---- itinerary.c ---- */

/* A leg to step `to`, for a player at step `from`. */
ww_steered_leg ww_leg_between(const ww_outlook *outlook, size_t from, size_t to, ww_pace pace,
                              ww_takeoff takeoff);

/* A leg that comes to rest on `perch`, which is close by. */
ww_steered_leg ww_leg_to_rest(ww_perch perch);

/* Whether the rest of the itinerary still works from where the player really is. */
bool ww_itinerary_holds(const ww_itinerary *itinerary, ww_physics *physics, ww_player player);

/* Sets an itinerary that only comes to rest on `perch`, if that works. */
bool ww_itinerary_brake(ww_itinerary *itinerary, ww_physics *physics, ww_player player,
                        ww_perch perch);

/* A cell close by in which the player can come to rest. It need not be the one that holds the feet:
 * the player may be too fast for that, or on the wrong side of a fence. False if there is none. */
bool ww_find_haven(ww_physics *physics, const ww_player *player, ww_perch *haven);

/* For a player at rest whose next move the look ahead cannot make: tries it in a number of random
 * ways, with run-ups, detours and late jumps. Sets the itinerary if one works. */
bool ww_itinerary_by_trial(ww_itinerary *itinerary, const ww_outlook *outlook, ww_random *random);

/* ---- lookahead.c ---- */

/* A look ahead's scratch memory. */
typedef struct ww_lookahead ww_lookahead;

ww_lookahead *ww_lookahead_create(const ww_allocator *allocator);

/* Seeks the quickest legs along the course. Sets the itinerary if they end past step `beyond`. */
bool ww_look_ahead(ww_lookahead *lookahead, const ww_outlook *outlook, size_t beyond,
                   ww_itinerary *itinerary);

/* ---- shortcut.c ---- */

/* Whether a leg from step `first` to step `last` may stray into cell `to`. */
bool ww_may_cut_corner(const ww_outlook *outlook, size_t first, size_t last, ww_cell from,
                       ww_cell to);

#endif
