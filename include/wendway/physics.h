/* A Minecraft player's movement, tick by tick. Lengths are in blocks and times in ticks, of which
 * there are 20 a second. The same input gives the same bits on every platform. */
#ifndef WENDWAY_PHYSICS_H
#define WENDWAY_PHYSICS_H

#include "wendway/world.h"

#define WW_PLAYER_EYE_HEIGHT 1.62
#define WW_PLAYER_BREATH 300 /* ticks, with full lungs */

typedef struct ww_vector {
    double x, y, z;
} ww_vector;

/* The keys that are held for one tick, and where the player looks meanwhile. */
typedef struct ww_controls {
    bool forward, back, left, right, jump, sprint, sneak;

    /* A direction of any length; straight up or down counts as facing south. In radians, the game's
     * yaw is atan2(-x, z) and mineflayer's is atan2(-x, -z). */
    ww_vector look;

    bool fly; /* be in creative flight, where `jump` rises and `sneak` sinks; it needs `may_fly` */
} ww_controls;

/* What potions, boots, attributes and the game mode do to a player. Zeroes mean nothing. */
typedef struct ww_effects {
    /* Added to a walking speed of 1: 0.2 for Speed I, -0.15 for Slowness I. From -1 to 100. */
    double extra_speed;
    int32_t jump_boost, levitation, depth_strider; /* levels, from 0 to 255 */
    bool slow_falling, dolphins_grace, water_breathing;
    bool hungry;   /* a food level of 6 or less: the sprint key does nothing */
    bool creative; /* nothing hurts */
    bool may_fly;  /* the server allows flight */

    /* The attributes of 1.20.5 and later, each less its default: a jump strength of 0.42, a gravity
     * of 0.08 (both from -1 to 2), a step height of 0.6 (-1 to 10) and a safe fall of 3. */
    double extra_jump, extra_gravity, extra_step_height, extra_safe_fall;
} ww_effects;

/* The player's box is 1.8, 1.5 or 0.6 high. */
typedef enum ww_pose { WW_POSE_STANDING, WW_POSE_CROUCHING, WW_POSE_SWIMMING } ww_pose;

typedef struct ww_player {
    ww_vector position; /* of the middle of the soles */
    ww_vector velocity; /* in blocks a tick */
    bool on_ground;
    ww_effects effects;

    /* The physics keeps the rest. */
    bool against_wall; /* the last tick's move was cut short sideways */
    bool in_water;     /* the last tick began in water deep enough to swim in */
    int32_t jump_wait; /* ticks until a jump key that stays down jumps again */
    int32_t hurt_wait; /* ticks until a harmful block can hurt again */
    int32_t breath;    /* ticks left; below 0 the player starts to drown */
    double fall;       /* the distance fallen so far */
    double damage;     /* half hearts lost in all */

    ww_pose pose;
    bool sprinting, sprint_swimming, flying;
    bool slid_along_wall;       /* `against_wall`, but too slightly to end a sprint */
    bool jump_held, sneak_held; /* in the last tick */
    int32_t double_tap_wait;    /* ticks until a press of jump no longer toggles flight */
    int32_t frozen;             /* ticks in powder snow; it hurts from 140 */
    ww_cell support;            /* the block that bears the player, or last did */
} ww_player;

/* A player who stands still at `position`, with full lungs. */
WW_API ww_player ww_player_at(ww_vector position);

/* Whose physics moves the player. Zeroes mean the newest game's. */
typedef struct ww_rules {
    int32_t version; /* 16 for 1.16.5, 26 for 26.1; 0 is the newest */

    /* npm's prismarine-physics, which moves mineflayer bots. It takes scaffolding for solid, climbs
     * no nether or cave vines, and has its own ways with corners, currents and soul sand. */
    bool prismarine;

    /* npm's @nxg-org/mineflayer-physics-util, which some bots run instead; it overrides the above.
     * It is close to the game, but has prismarine's scaffolding and vines, and climbs no trapdoor.
     */
    bool physics_util;
} ww_rules;

/* One thread's view of a world, which must outlive it and may be edited between ticks. Unknown
 * ground is solid. */
typedef struct ww_physics ww_physics;

/* NULL rules mean zeroes. */
WW_API ww_status ww_physics_create(const ww_host *host, const ww_world *world,
                                   const ww_rules *rules, ww_physics **physics, ww_error *error);
WW_API void ww_physics_destroy(ww_physics *physics);

/* Moves `player` on by one tick. WW_BAD_ARGUMENT, with the player unchanged, if a number is not
 * finite or out of range: a position outside the world's limits, or a velocity above 10. */
WW_API ww_status ww_physics_tick(ww_physics *physics, ww_player *player,
                                 const ww_controls *controls, ww_error *error);

#endif
