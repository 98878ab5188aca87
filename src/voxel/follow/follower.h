/* The follower from the inside. replanning.c keeps it supplied with a path, tracking.c takes the
 * player along that, at_rest.c works and waits where the path stops, and follower.c has its public
 * functions. */
#ifndef WW_VOXEL_FOLLOW_FOLLOWER_H
#define WW_VOXEL_FOLLOW_FOLLOWER_H

#include "voxel/follow/edit_memory.h"
#include "voxel/follow/mobs.h"
#include "voxel/follow/trajectory.h"

/* Ticks after which an end is given, whether the player is at rest or not. */
#define WW_LONGEST_ENDING 300

typedef struct ww_failed_move {
    ww_cell from, to;
} ww_failed_move;

/* A place where a route was given up, and how much that counts toward being stuck there. */
typedef struct ww_failure {
    ww_vector at;
    int32_t weight;
} ww_failure;

typedef struct ww_replanning {
    ww_planner *planner;
    bool wanted;             /* a search is to begin */
    bool searching;          /* one has begun */
    size_t splice;           /* the step of the path that it starts from, if it extends one */
    int32_t ticks;           /* since it was wanted */
    int32_t known_chunks;    /* near the end of a path that stops at unknown ground */
    uint64_t revision;       /* of the world when the latest search began */
    bool provisional;        /* the path is only the start of the search's best route so far */
    bool finished;           /* a search has ended since the last tick */
    bool has_searched;       /* for this goal */
    ww_plan_options options; /* of the latest search */
    ww_path first_route;     /* has steps only while a cheaper one is sought */
    int32_t improving_ticks; /* that are left for that */
    ww_caution caution;
    ww_caution least_caution;      /* that has been tried for this goal */
    WW_LIST(ww_box) no_work_boxes; /* the caller's, and where the server refused */
    WW_LIST(ww_cell) own_blocks;   /* the caller's, and those that the follower has set */
    WW_LIST(ww_failed_move) failed_moves;
    WW_LIST(ww_failure) failures;
} ww_replanning;

/* The water of a bucket fall, from when it is poured until it is back in the bucket. */
typedef struct ww_poured_water {
    bool is_out;
    ww_vector at;
    int32_t ticks, attempts; /* at scooping it up */
    int32_t landed_ticks;
} ww_poured_water;

typedef struct ww_tracking {
    ww_trajectory trajectory;
    ww_lookahead *lookahead;
    ww_pending_action job;
    bool has_finished_job;    /* since the last tick, which may have opened more of the path */
    ww_pending_action rescue; /* digging a buried player free */
    ww_poured_water poured;
    ww_target anchor;       /* where the last trajectory ended */
    bool anchored;          /* and the player has stayed there since */
    bool braking;           /* the trajectory is the shortest way to stop */
    bool escaping;          /* or the way out of harm */
    int32_t escape_wait;    /* ticks until such a way is sought again */
    int32_t sampling_ticks; /* ticks spent on trying the next move */
    double stalled_ticks;   /* since the player last reached a step; less in a cobweb */
    int32_t waited_ticks;   /* at the same step, for chunks or breath */
    ww_random random;
} ww_tracking;

/* The routes to one goal that were given up for mobs. */
typedef struct ww_evasion {
    int32_t count;
    int32_t in_vain; /* since the player last got closer to `aim` */
    ww_vector aim;   /* where the path ended then */
    double least_distance;
    int32_t calm_ticks;
    bool has_just_reset; /* so goals that are given now are the same, with fresh options */
} ww_evasion;

/* A diver's detour to the air. */
typedef struct ww_surfacing {
    bool is_on;
    ww_follow_state end;    /* that the client had been given before; else WW_FOLLOW_IDLE */
    int32_t ticks_from_air; /* of swimming, since the last breath */
    int32_t wait;           /* ticks until there may be another */
} ww_surfacing;

/* In milliseconds, on the host's clock. */
typedef struct ww_tick_clock {
    double began, ended; /* the latest tick */
    double owed;         /* for the ticks just before it */
    double search_ms;    /* what that leaves of its slice */
} ww_tick_clock;

struct ww_follower {
    ww_host host;
    ww_physics *physics;
    WW_LIST(ww_goal) goals;
    ww_follow_options options;
    ww_follow_state state;
    ww_follow_state ending; /* the end to give once the player is at rest; else WW_FOLLOW_IDLE */
    ww_reset pending_reset; /* to report in the next command */
    ww_tick_clock clock;
    uint64_t ticks; /* since the goal was set */

    bool has_player;
    ww_player player;
    ww_controls last_controls;
    ww_observation seen;
    ww_edit_memory edits;
    ww_mobs mobs;

    ww_path path;
    ww_replanning replanning;
    ww_tracking tracking;
    ww_evasion evasion;
    ww_surfacing surfacing;
};

static inline bool ww_has_path(const ww_follower *follower) {
    return follower->path.steps.count > 0;
}

static inline bool ww_is_improving(const ww_replanning *replanning) {
    return replanning->first_route.steps.count > 0;
}

static inline bool ww_has_maneuvers(const ww_tracking *tracking) {
    return tracking->trajectory.next < tracking->trajectory.count;
}

static inline void ww_drop_maneuvers(ww_tracking *tracking) {
    tracking->trajectory.count = tracking->trajectory.next = 0;
    tracking->braking = tracking->escaping = false;
}

/* The time when this tick is to stop looking ahead. */
static inline double ww_deadline(const ww_follower *follower) {
    double slice = follower->options.slice_ms;
    return slice > 0 ? follower->clock.began + follower->clock.search_ms + slice / 2 : INFINITY;
}

/* ---- replanning.c ---- */

/* Drops the path and asks for a new one, or ends as stuck if that has happened too often here. */
void ww_reset_path(ww_follower *follower, ww_reset reason);

/* Drops the path and asks for a new one, with no word to the client. */
void ww_restart_route(ww_follower *follower);

/* Drops the path, and ends with `ending` once the player is at rest. */
void ww_give_up(ww_follower *follower, ww_follow_state ending);

/* Takes `plan` as the path, as if a search had found it. */
ww_status ww_adopt_route(ww_follower *follower, const ww_plan *plan, ww_error *error);

/* One tick's share of searching, which may begin a search. */
ww_status ww_replan(ww_follower *follower, ww_error *error);

/* One slice of the search under way. */
ww_status ww_continue_search(ww_follower *follower, double slice_ms, ww_error *error);

/* Drops the path because the server undid an edit of that kind. */
void ww_note_refusal(ww_follower *follower, ww_action_kind kind);

/* ---- evasion.c ---- */

/* In each tick: drops a path that a mob is heading for. */
void ww_evade_mobs(ww_follower *follower);

/* ---- early_start.c ---- */

/* During a long search: takes the part of the best route so far that can be walked back. */
ww_status ww_start_early(ww_follower *follower, ww_error *error);

/* Replaces such a path with the search's result, leading back to that first if need be. False if
 * memory ran out. */
bool ww_join_final_route(ww_follower *follower, const ww_plan *plan);

/* ---- improving.c ---- */

bool ww_is_worth_improving(const ww_follower *follower, const ww_plan *plan);

/* Keeps `plan` as the first route, and begins a search for the cheapest from its start. */
ww_status ww_begin_improving(ww_follower *follower, const ww_plan *plan, ww_error *error);

/* Ask once in each tick of that search. */
bool ww_has_improved_long_enough(ww_follower *follower);

/* The dig that the first route begins with, or within a few steps; else no action. */
ww_action ww_upcoming_dig(ww_follower *follower);

/* `second` is what that search has come to. */
ww_plan ww_better_route(const ww_follower *follower, const ww_plan *second);

/* ---- bucket.c ---- */

/* Before the fall. True once the bucket is in hand. */
bool ww_take_bucket(ww_follower *follower, ww_command *command);

/* Adds the look and the pour to a command that steers `maneuver`. */
void ww_pour_in_time(ww_follower *follower, const ww_maneuver *maneuver, ww_command *command);

/* Fills in the command while the water is out. False once it is back, or lost. */
bool ww_scoop_up(ww_follower *follower, ww_command *command);

/* ---- at_rest.c ---- */

/* Notes finished and undone work, and resets a path that the world no longer allows. */
void ww_review_path(ww_follower *follower);

/* For a player at rest on the step reached. */
ww_follow_state ww_carry_on_from_rest(ww_follower *follower, ww_command *command);

/* A player who has just set a block of a bridge stands on it, and goes straight on to set the next.
 */
void ww_continue_bridge(ww_follower *follower);

/* ---- dig_ahead.c ---- */

/* Adds a dig to a command that steers the trajectory, or else drops the job in hand. */
void ww_dig_ahead(ww_follower *follower, ww_command *command);

/* ---- survival.c ---- */

/* Sets the trajectory to the least harmful way to a safe place, if there is one. */
bool ww_escape(ww_follower *follower);

/* Gets a player out of harm, or digs them free. True if that takes this tick. */
bool ww_leave_harm(ww_follower *follower, ww_command *command);

/* ---- breath.c ---- */

/* In each tick: sends a diver who treads water to the air in time, and back once rested. */
void ww_watch_breath(ww_follower *follower);

/* Sends a diver to the air first, if `plan` would end under water with too little breath left. */
bool ww_surfaces_before(ww_follower *follower, const ww_plan *plan);

/* Goes back to the goals, or to the end that they had come to. */
void ww_end_surfacing(ww_follower *follower);

/* Is met wherever the head is out of the water. */
ww_goal ww_goal_of_air(ww_follower *follower);

/* Whether a diver has waited too long for a search. */
bool ww_must_surface(ww_follower *follower);

/* After an end: the keys that keep a swimmer in place, but for going up for air in time. */
ww_controls ww_tread_water(ww_follower *follower);

/* ---- tracking.c ---- */

/* Forgets all that tied the tracking to the path; the maneuvers themselves stay good. */
void ww_leave_path(ww_tracking *tracking);

void ww_reach_step(ww_follower *follower, size_t step);
ww_target ww_step_reached(ww_follower *follower);
ww_steering_query ww_steering_query_of(ww_follower *follower);

/* Notes when the player has left the anchor. */
void ww_check_anchor(ww_follower *follower);

/* The keys that keep a player with no trajectory where they are, and afloat. */
ww_controls ww_hold_still(ww_follower *follower);

/* Fills in the state, controls and action. */
void ww_track(ww_follower *follower, ww_command *command);

#endif
