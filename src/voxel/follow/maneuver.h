/* A maneuver is a few ticks of steering toward one target. It chooses its keys from the player's
 * state in each tick, so one that was simulated also serves a real player who differs a little. */
#ifndef WW_VOXEL_FOLLOW_MANEUVER_H
#define WW_VOXEL_FOLLOW_MANEUVER_H

#include "voxel/moves/moves.h"
#include "voxel/physics/physics.h"
#include "voxel/world/chunk.h"

/* Room for a real player to differ from the physics without coming to harm. */
#define WW_HARM_MARGIN 0.06

/* How high above the ground the feet can be for a bucket to reach it, with a little to spare. */
#define WW_POURING_HEIGHT 2.8

/* Feet this close above a floor are on it. */
#define WW_FLOOR_GAP 0.01

/* A player this close to a cell's centre is wholly inside the cell. */
#define WW_INSIDE_CELL 0.18

/* A player is at rest on a target within this distance of it, and under this speed. */
#define WW_CENTRED 0.05
#define WW_STILL 0.016

typedef enum ww_support { WW_STANDING, WW_SWIMMING, WW_HANGING, WW_FLYING } ww_support;

/* A place where a player can stay. */
typedef struct ww_target {
    ww_vector at;
    ww_support support;
} ww_target;

typedef enum ww_pace {
    WW_FULL_SPEED, /* until the player passes the target or lands from the air */
    WW_APPROACH,   /* braking in time, until the player is slow and close to the target */
    WW_PAUSE,      /* the same, until the player would coast to rest inside the target's cell */
    WW_SETTLE      /* the same, until the player is at rest on the target */
} ww_pace;

typedef struct ww_maneuver {
    ww_vector from;
    ww_target target;
    ww_pace pace;
    ww_takeoff_bit takeoff;
    bool sprint;
    bool sneak;  /* throughout, so as not to fall off an edge */
    bool crouch; /* where the ceiling is low */
    bool fly;
    bool bucket; /* the fall ends in water that the player pours */
    double bend; /* how far to the side of the straight line its middle lies, toward (-dz, dx) */

    /* The first ticks lead to `via` instead: a run-up, or a way round a post. */
    int32_t via_ticks;
    ww_vector via;
    bool creeps;  /* to `via`, and waits there */
    int32_t wait; /* ticks before any jump */

    /* What it may do without failing. */
    int32_t time_limit;
    double slack;      /* how far under both its start and its target the player may go */
    double damage;     /* in half hearts */
    bool planned;      /* it is one move of the route, so triggers at its ends are accepted */
    bool passes_edge;  /* the move leads over the edge of the ground, or close along it */
    bool crosses_harm; /* it may touch harmful blocks */

    /* How far it has come. */
    int32_t ticks;
    double start_height;
    bool jumped, left_ground;
    ww_vector facing; /* the way that the head keeps while the last keys are tapped */
} ww_maneuver;

static inline bool ww_is_creeping(const ww_maneuver *maneuver) {
    return maneuver->creeps && maneuver->ticks < maneuver->via_ticks;
}

static inline double ww_distance_xz(ww_vector a, ww_vector b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z));
}

/* ---- maneuver.c ---- */

/* What holds a player whose feet are at `at`. */
ww_target ww_target_at(ww_physics *physics, ww_vector at);

/* Whether the ground, water, a ladder or flight holds the player. */
bool ww_is_supported(ww_physics *physics, const ww_player *player);

/* Whether a supported player is at the height of `target`, give or take a stair. */
bool ww_is_level_with(const ww_player *player, const ww_target *target);

/* Whether a player stands inside the cell of `centre`, and stays there with no key held. */
bool ww_is_paused_at(ww_physics *physics, const ww_player *player, ww_vector centre);

/* A maneuver that comes to rest on `target`, which is close by. */
ww_maneuver ww_maneuver_to_rest(ww_target target);

/* Whether the target is under the surface of a rising bubble column. Nobody can rest there, so it
 * is reached by passing through its cell. */
bool ww_is_swept_from(ww_physics *physics, const ww_target *target);

/* Whether the maneuver has done its job. Ask once before each ww_maneuver_steer. */
bool ww_maneuver_is_over(ww_physics *physics, ww_maneuver *maneuver, const ww_player *player);

/* ---- steering.c ---- */

/* The keys for the maneuver's next tick. */
ww_controls ww_maneuver_steer(ww_physics *physics, ww_maneuver *maneuver, const ww_player *player);

/* ---- rollout.c ---- */

/* Simulates maneuvers in the physics. */
typedef struct ww_rollout {
    ww_physics *physics;
    double margin; /* how far to keep from harm, from triggers and from dangerous edges */

    /* Asked, unless NULL, whenever the feet come into another cell. */
    bool (*may_enter)(void *context, ww_cell from, ww_cell to);
    void *context;

    int32_t ticks;         /* all that it has run */
    int32_t harmful_ticks; /* those in which the player touched harm */
} ww_rollout;

/* Runs the rest of a maneuver. False if the player comes near harm, sets off a trigger, tramples
 * something, falls past the target, gets stuck or runs out of time. */
bool ww_simulate(ww_rollout *rollout, ww_maneuver maneuver, ww_player *player);

/* Whether a player with feet at `feet` would set off a plate, a wire or the like. */
bool ww_touches_trigger(ww_physics *physics, ww_vector feet, double margin);

#endif
