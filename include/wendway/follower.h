/* Driving a player to a goal. The follower knows no network: once a tick it hears where the player
 * is and answers with keys. It plans the route, tries each stretch in the physics before it takes
 * it, and plans again when the world or the player does not do as expected. */
#ifndef WENDWAY_FOLLOWER_H
#define WENDWAY_FOLLOWER_H

#include "wendway/options.h"
#include "wendway/physics.h"
#include "wendway/planner.h"

/* ---- Options ---- */

// clang-format off
#define WW_FOLLOW_OPTIONS(OPTION) \
    OPTION(LAYOUT)(ww_follow_options) \
    OPTION(GROUP)(ww_plan_options, plan, ww_plan_defaults) \
    OPTION(FLAG)(sprint_jumps, true, "jump for speed where that is safe, which costs food") \
    OPTION(FLAG)(tread_water, false, "keep giving the keys that keep a swimmer alive after an end") \
    OPTION(FLAG)(dig_ahead, false, \
        "begin digs on the move, for a client that adds up their progress tick by tick") \
    OPTION(FLAG)(improve_digs, false, \
        "after work_last has found a route that digs, look briefly for the cheapest") \
    OPTION(NUMBER)(uint32_t, slice_nodes, 20000, 1, INFINITY, "the most nodes to search in a tick") \
    OPTION(NUMBER)(double, slice_ms, 3, 0, INFINITY, \
        "the most milliseconds to search in a tick; with 0, no limit, a walk repeats exactly") \
    OPTION(NUMBER)(int32_t, chunk_wait, 200, 0, INFINITY, \
        "ticks to wait for unknown ground to arrive") \
    OPTION(NUMBER)(uint64_t, max_ticks, 0, 0, INFINITY, "ticks before timing out; 0 is no limit")
// clang-format on

/* The plan's budgets hold for each search. Its abilities' `speed`, `creative` and `breath` are
 * taken from the player, and `place` is at most the blocks left. Its arrays and callbacks must last
 * until the next ww_follower_go, or until the follower has ended.
 *
 * Looking ahead may take half of `slice_ms` more. Ticks that follow each other with no pause get
 * less. */
typedef struct ww_follow_options {
    WW_FOLLOW_OPTIONS(WW_MEMBER)
} ww_follow_options;

WW_DEFAULTS(ww_follow_options, ww_follow_defaults, WW_FOLLOW_OPTIONS);

/* ---- What goes in each tick ---- */

/* A threat that may move. */
typedef struct ww_mob {
    int32_t id; /* the same in each tick */
    ww_threat threat;
} ww_mob;

typedef struct ww_observation {
    ww_vector position, velocity; /* as the last tick left them */
    bool on_ground;
    ww_effects effects;
    int32_t breath;      /* ticks of air left, up to 300; if negative, the follower keeps count */
    int32_t blocks_left; /* how many the player has to set */

    /* The rest may be left at zero. */
    double yaw;          /* in degrees, as last sent to the server */
    bool action_pending; /* the client is still at the last action, so it does not time out */
    bool action_failed;  /* the client could not do it, so it is given up at once */
    ww_rules rules;      /* unless its `version` is 0, replaces the follower's rules */

    /* Those to keep away from, as they are now. They are copied. */
    const ww_mob *mobs;
    size_t mob_count;
} ww_observation;

/* ---- What comes out ---- */

typedef enum ww_follow_state {
    WW_FOLLOW_IDLE,     /* there is no goal */
    WW_FOLLOW_PLANNING, /* a search is under way */
    WW_FOLLOW_MOVING,
    WW_FOLLOW_WORKING, /* using, digging or placing */
    WW_FOLLOW_WAITING, /* for breath, or for chunks */

    /* The rest are ends. With each, every key is released, except to tread water. */
    WW_FOLLOW_ARRIVED,   /* at rest at the centre of a cell that meets a goal */
    WW_FOLLOW_STOPPED,   /* at rest after ww_follower_stop */
    WW_FOLLOW_NO_ROUTE,  /* there is none; with `nearest`, the player is as close as can be */
    WW_FOLLOW_UNLOADED,  /* the ground toward the goal, or under the player, did not arrive */
    WW_FOLLOW_TIMED_OUT, /* `max_ticks` passed, or a search's budget ran out and led no closer */
    WW_FOLLOW_STUCK      /* one attempt after another has failed in the same place */
} ww_follow_state;

/* "idle", "planning", "moving", "working", "waiting", "arrived", "stopped", "no-route",
 * "unloaded", "timed-out" or "stuck"; NULL past the last. */
WW_API const char *ww_follow_state_name(ww_follow_state state);

/* Why a route was given up. */
typedef enum ww_reset {
    WW_RESET_NONE,
    WW_RESET_GOAL_CHANGED,
    WW_RESET_BLOCK_CHANGED, /* on or beside what was left of it */
    WW_RESET_CHUNK_LOADED,  /* it ended at unknown ground, and the world has grown */
    WW_RESET_OFF_ROUTE,     /* the player was shoved, moved by the server, or fell */
    WW_RESET_STUCK,         /* a move failed; the next route avoids it */
    WW_RESET_USE_FAILED,    /* the block did not change in time; the next route avoids the move */
    WW_RESET_DIG_FAILED,
    WW_RESET_PLACE_FAILED,
    WW_RESET_NO_BLOCKS, /* it needs more blocks than are left */
    WW_RESET_THREATENED /* a mob has come near it, or is heading there */
} ww_reset;

/* "none", "goal-changed", "block-changed", "chunk-loaded", "off-route", "stuck", "use-failed",
 * "dig-failed", "place-failed", "no-blocks" or "threatened"; NULL past the last. */
WW_API const char *ww_reset_name(ww_reset reset);

typedef enum ww_action_kind {
    WW_ACTION_NONE,
    WW_ACTION_USE,
    WW_ACTION_DIG,
    WW_ACTION_PLACE,

    /* For a fall into water from a bucket. The last two use the item in hand, with the command's
     * look, after this tick's position has been sent. */
    WW_ACTION_HOLD_BUCKET, /* take the water bucket in hand */
    WW_ACTION_POUR,
    WW_ACTION_SCOOP
} ww_action_kind;

/* Work for the hands. It is given in each tick until the world shows its result, so pass on every
 * block update. Start it when `begin` is set, after setting the keys, which happens again if an
 * attempt seems lost, and abandon it when a tick no longer gives it. */
typedef struct ww_action {
    ww_action_kind kind;
    bool begin;
    ww_cell cell;    /* the block that is to change */
    ww_cell clicked; /* the same, or to place, the neighbour to set it against */
    ww_cell face;    /* the side of `clicked`, as one step out of it: 0,1,0 is its top */
    int32_t tool;    /* to dig: the index in the abilities' `tools`, or -1 for the hand */
    ww_vector point; /* where in the world the click lands on `clicked` */
} ww_action;

typedef struct ww_command {
    ww_follow_state state;
    ww_controls controls; /* for the next tick; `look` is a unit vector and takes effect at once */
    ww_action action;

    /* What happened in this tick, in this order. */
    ww_reset reset;
    bool planned; /* a search ended; ww_follower_route has its result */

    /* The look in the game's degrees. The yaw is within 180 of the observed one, so it never jumps
     * by a whole turn. */
    double yaw, pitch;

    /* Add this to the position before sending it, in every state. It is at most 0.00001 each way,
     * and keeps the server's slightly wider box out of walls. */
    ww_vector nudge;

    /* For a client whose physics cannot fly: replace its velocity before the next tick. */
    bool set_velocity;
    ww_vector velocity;

    /* While `improve_digs` keeps the player waiting: the likely first dig, of which only `kind`,
     * `cell` and `tool` hold. A client that is slow to take a tool in hand may do that now. */
    ww_action upcoming;
} ww_command;

/* ---- The follower ---- */

/* For one thread. The world must outlive it, and may be edited between calls. */
typedef struct ww_follower ww_follower;

/* `rules` say whose physics moves the player; NULL means the newest game's. */
WW_API ww_status ww_follower_create(const ww_host *host, const ww_world *world,
                                    const ww_rules *rules, ww_follower **follower, ww_error *error);
WW_API void ww_follower_destroy(ww_follower *follower);

/* Heads for the cheapest of the goals, which are copied like the options. NULL options mean the
 * defaults. Call it again whenever a goal moves: a player under way keeps going while the new route
 * is sought. On failure the follower carries on as before. */
WW_API ww_status ww_follower_go(ww_follower *follower, const ww_goal *goals, size_t goal_count,
                                const ww_follow_options *options, ww_error *error);

/* Gives up the goal. Further ticks bring the player to rest in a safe place. */
WW_API void ww_follower_stop(ww_follower *follower);

/* Forgets the goal and all about the player at once, as after death. The state is then idle. */
WW_API void ww_follower_clear(ww_follower *follower);

/* Call it after each tick of the client's physics. Every goal comes to an end in a bounded number
 * of ticks, and the end is then repeated until the next goal. An observation that ww_physics_tick
 * would refuse, or options that ww_world_route would, are WW_BAD_ARGUMENT; after any failure the
 * follower is idle and `command` releases every key. */
WW_API ww_status ww_follower_tick(ww_follower *follower, const ww_observation *observation,
                                  ww_command *command, ww_error *error);

/* Runs one more slice of the search under way, for a client with time to spare between ticks. The
 * next tick reports its result. Sets `searching` to whether there is more to do. After a failure
 * the follower is idle. */
WW_API ww_status ww_follower_search(ww_follower *follower, bool *searching, ww_error *error);

/* The result of the last search, which lasts until the follower's next call that is not const. Sets
 * `reached`, which may be NULL, to the index of the last step that the player has passed. */
WW_API const ww_plan *ww_follower_route(const ww_follower *follower, size_t *reached);

/* ---- Walking in simulation ---- */

typedef struct ww_walk {
    ww_follow_state end; /* WW_FOLLOW_ARRIVED at the route's last cell, or why not */
    uint64_t ticks;
    double damage; /* in half hearts */
    ww_vector position;
    uint32_t resets; /* how often a new route was needed */
} ww_walk;

/* Has a follower walk the steps of `route`, from rest on the first, with the physics as its client.
 * Pass the options that it was planned with; NULL means the defaults. It reports to their
 * `progress`. Blocks that it swings, digs and sets are put back afterwards, but it counts as an
 * edit. */
WW_API ww_status ww_world_walk(const ww_host *host, ww_world *world, const ww_plan *route,
                               const ww_follow_options *options, ww_walk *walk, ww_error *error);

#endif
