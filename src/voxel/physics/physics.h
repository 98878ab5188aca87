/* The physics from the inside: its view of the blocks, and the parts of a tick. */
#ifndef WW_VOXEL_PHYSICS_PHYSICS_H
#define WW_VOXEL_PHYSICS_PHYSICS_H

#include <math.h>

#include "base/compiler.h"
#include "wendway/physics.h"

#define WW_BODY_HALF_WIDTH 0.3
#define WW_BODY_HEIGHT 1.8
#define WW_STEP_HEIGHT 0.6
#define WW_GRAVITY 0.08
#define WW_FALL_DRAG ((double)0.98F)
#define WW_AIR_INERTIA 0.91
#define WW_KEY_STRENGTH 0.98 /* of one direction key, held alone */
#define WW_SPRINT_FACTOR 1.3
#define WW_SNEAK_FACTOR 0.3
#define WW_JUMP_VELOCITY ((double)0.42F)
#define WW_HARMLESS_FALL 3
#define WW_FLIGHT_LIFT 0.15 /* what the jump or sneak key adds to a flyer's vertical velocity */
#define WW_FLIGHT_DRAG 0.6  /* and the share of that which is kept */
#define WW_JUMP_INTERVAL 10 /* ticks between jumps while the key stays down */

enum { WW_X, WW_Y, WW_Z };

/* A box in the world, by axis. */
typedef struct ww_bounds {
    double min[3], max[3];
} ww_bounds;

/* A look ahead reads the same few cells thousands of times, so their forms are kept in a table that
 * the low bits of x, y and z index. */
typedef struct ww_cached_cell {
    uint64_t key; /* the other bits; never 0, which marks an empty place */
    const ww_block_form *form;
} ww_cached_cell;

#define WW_CACHED_CELLS 4096

typedef enum ww_engine { WW_ENGINE_GAME, WW_ENGINE_PRISMARINE, WW_ENGINE_PHYSICS_UTIL } ww_engine;

/* ww_rules with its defaults filled in. */
typedef struct ww_engine_rules {
    ww_engine engine;
    int32_t version; /* never 0 */
} ww_engine_rules;

WW_INLINE ww_engine_rules ww_engine_rules_of(ww_rules rules) {
    ww_engine engine = rules.prismarine ? WW_ENGINE_PRISMARINE : WW_ENGINE_GAME;
    return (ww_engine_rules){rules.physics_util ? WW_ENGINE_PHYSICS_UTIL : engine,
                             rules.version ? rules.version : INT32_MAX};
}

struct ww_physics {
    ww_allocator allocator;
    const ww_world *world;
    ww_engine_rules rules;

    /* Set by a move round a corner that a server, which tries the axes in another order, would
     * refuse. Whoever asks clears it first. */
    bool moved_wrongly;

    uint64_t revision;

    /* The parts of a tick each ask what surrounds the same position. */
    ww_vector around_at;
    uint32_t around;

    ww_cached_cell seen[WW_CACHED_CELLS];
};

ww_status ww_physics_set_rules(ww_physics *physics, ww_rules rules, ww_error *error);

/* Whether the player's box shrinks to sneak, and to swim at a sprint. */
WW_INLINE bool ww_has_poses(ww_engine_rules rules) {
    return rules.engine != WW_ENGINE_PRISMARINE && rules.version >= 14;
}

WW_INLINE bool ww_climbs_trapdoors(ww_engine_rules rules) {
    return rules.version >= 9 && (rules.engine == WW_ENGINE_GAME ||
                                  (rules.engine == WW_ENGINE_PRISMARINE && rules.version < 21));
}

/* Otherwise a player climbs only by pushing against a wall. */
WW_INLINE bool ww_climbs_by_jumping(ww_engine_rules rules) {
    return rules.version >= 14 || rules.engine == WW_ENGINE_PHYSICS_UTIL;
}

/* Forgets the cached cells if the world was edited. Call it before reading any. */
void ww_physics_refresh(ww_physics *physics);

WW_INLINE const ww_block_form *ww_form_at(ww_physics *physics, int32_t x, int32_t y, int32_t z) {
    ww_cached_cell *seen = &physics->seen[(y & 15) << 8 | (z & 15) << 4 | (x & 15)];
    uint64_t key = (uint64_t)((uint32_t)x >> 4 & 0xFFFFFF) << 40 |
                   (uint64_t)((uint32_t)z >> 4 & 0xFFFFFF) << 16 | ((uint32_t)y & 0xFFF0) | 1;
    if (WW_UNLIKELY(seen->key != key)) {
        seen->key = key;
        seen->form = ww_block_form_of(ww_world_block(physics->world, (ww_cell){x, y, z}));
    }
    return seen->form;
}

/* For coordinates within the world's limits. */
WW_INLINE int32_t ww_floor(double value) {
    int32_t whole = (int32_t)value;
    return whole - (value < whole);
}

WW_INLINE ww_cell ww_cell_of(ww_vector point) {
    return (ww_cell){ww_floor(point.x), ww_floor(point.y), ww_floor(point.z)};
}

/* The form of the cell that holds the point `rise` above `point`. */
WW_INLINE const ww_block_form *ww_form_above(ww_physics *physics, ww_vector point, double rise) {
    return ww_form_at(physics, ww_floor(point.x), ww_floor(point.y + rise), ww_floor(point.z));
}

/* The player's box at `feet`, less `inset` on each side and `trim` at the top and the bottom. */
WW_INLINE ww_bounds ww_body_at(ww_vector feet, double inset, double trim) {
    double half = WW_BODY_HALF_WIDTH - inset;
    return (ww_bounds){{feet.x - half, feet.y + trim, feet.z - half},
                       {feet.x + half, feet.y + WW_BODY_HEIGHT - trim, feet.z + half}};
}

WW_INLINE ww_bounds ww_body_in_pose(ww_vector feet, ww_pose pose) {
    static const double HEIGHTS[] = {WW_BODY_HEIGHT, 1.5, 0.6};
    ww_bounds body = ww_body_at(feet, 0, 0);
    body.max[WW_Y] = feet.y + HEIGHTS[pose];
    return body;
}

WW_INLINE double ww_eye_height(ww_pose pose) {
    static const double HEIGHTS[] = {WW_PLAYER_EYE_HEIGHT, 1.27, 0.4};
    return HEIGHTS[pose];
}

WW_INLINE double ww_step_height(const ww_player *player) {
    return fmax(WW_STEP_HEIGHT + player->effects.extra_step_height, 0);
}

WW_INLINE ww_box ww_cells_of(const ww_bounds *bounds) {
    return (ww_box){
        {ww_floor(bounds->min[WW_X]), ww_floor(bounds->min[WW_Y]), ww_floor(bounds->min[WW_Z])},
        {ww_floor(bounds->max[WW_X]), ww_floor(bounds->max[WW_Y]), ww_floor(bounds->max[WW_Z])}};
}

/* Runs the next statement with `x`, `y` and `z` set to each cell of a ww_box. */
#define WW_EACH_CELL(box)                                                                          \
    for (int32_t y = (box).min.y; y <= (box).max.y; y++)                                           \
        for (int32_t z = (box).min.z; z <= (box).max.z; z++)                                       \
            for (int32_t x = (box).min.x; x <= (box).max.x; x++)

/* The traits of all the cells that `bounds` meets. */
WW_INLINE uint32_t ww_traits_in(ww_physics *physics, ww_bounds bounds) {
    ww_box cells = ww_cells_of(&bounds);
    uint32_t traits = 0;
    WW_EACH_CELL (cells)
        traits |= ww_form_at(physics, x, y, z)->traits;
    return traits;
}

/* The traits of the cells that a player's body is in, not counting those that it only touches. */
WW_INLINE uint32_t ww_traits_around(ww_physics *physics, ww_vector feet) {
    ww_vector known = physics->around_at;
    if (feet.x != known.x || feet.y != known.y || feet.z != known.z) {
        physics->around_at = feet;
        physics->around = ww_traits_in(physics, ww_body_at(feet, 0.001, 0.001));
    }
    return physics->around;
}

/* ---- collision.c ---- */

/* Whether `bounds` overlaps a block's shape. */
bool ww_is_obstructed(ww_physics *physics, ww_bounds bounds);

/* Whether something would bear a player at `feet`, at most `depth` lower. */
bool ww_has_footing(ww_physics *physics, ww_vector feet, double depth);

/* Moves the player by as much of `move` as the blocks allow, stepping up where that goes further
 * and stopping at edges when sneaking. Sets the contact flags and takes the blocked velocity. */
void ww_collide(ww_physics *physics, ww_player *player, ww_vector move, bool sneaking);

/* The tiny move that takes a player clear of the walls that they touch. The server's box is
 * (float)0.6 wide, a little more than 0.6, and Paper refuses a move that newly overlaps a block. */
ww_vector ww_wall_clearance(ww_physics *physics, const ww_player *player);

/* ---- fluid.c ---- */

/* How a player lies in water or lava. */
typedef struct ww_immersion {
    bool water, lava; /* the fluid governs the player's movement */
    bool swims;       /* and the jump key swims rather than jumps */
    bool under_water; /* far enough for a sprint */
} ww_immersion;

ww_immersion ww_immersion_of(ww_physics *physics, const ww_player *player);

/* In water or in lava, which a creative player swims too. */
WW_INLINE bool ww_is_afloat(ww_physics *physics, const ww_player *player) {
    return ww_immersion_of(physics, player).swims;
}

void ww_drift_with_current(ww_physics *physics, ww_player *player);
void ww_drift_with_bubbles(ww_physics *physics, ww_player *player);

/* Whether a player with feet there has no air to breathe. */
bool ww_is_submerged(ww_physics *physics, ww_vector feet, ww_pose pose);

/* ---- damage.c ---- */

/* Whether a harmful block touches the player, or would if the player were `margin` wider. */
bool ww_touches_harm(ww_physics *physics, const ww_player *player, double margin);

/* The same with no margin, but magma spares a player who sneaks. */
bool ww_is_being_hurt(ww_physics *physics, const ww_player *player, bool sneaking);

/* Whether the player's head is inside a block. */
bool ww_is_suffocating(ww_physics *physics, const ww_player *player);

/* Keeps the fall, breath and damage after a move that came `drop` lower. */
void ww_update_damage(ww_physics *physics, ww_player *player, double drop, bool sneaking);

/* What it would cost the player to land where they are, after their fall so far. */
double ww_landing_damage(ww_physics *physics, const ww_player *player, bool sneaking);

/* ---- surfaces.c ---- */

/* Finds the block that bears a player who is on the ground. */
void ww_update_support(ww_physics *physics, ww_player *player);

double ww_slipperiness(ww_physics *physics, const ww_player *player);

/* The share of level velocity that soul sand and honey leave, besides the inertia. */
double ww_block_speed_factor(ww_physics *physics, const ww_player *player);

/* The upward velocity of a jump from where the player stands. */
double ww_jump_velocity(ww_physics *physics, const ww_player *player);

/* Whether a cobweb, a berry bush or powder snow holds the player. If so, all velocity is lost after
 * a move, which is scaled by `factors`. */
bool ww_is_entangled(ww_physics *physics, ww_vector feet, ww_vector *factors);

bool ww_is_climbing(ww_physics *physics, ww_vector feet);

/* ---- pose.c ---- */

/* Takes the pose that the player wants, or a lower one if there is no room for that. */
void ww_update_pose(ww_physics *physics, ww_player *player, bool sneak);

/* Starts or ends a sprint and a sprint swim. Says whether the keys act at a sneak's strength. */
bool ww_update_gait(ww_physics *physics, ww_player *player, const ww_controls *controls,
                    ww_immersion immersion);

/* ---- tick.c ---- */

/* How the keys and the surroundings change a player's level velocity in one tick. */
typedef struct ww_friction {
    double acceleration; /* added before the move */
    double inertia;      /* the share that is kept after it */
} ww_friction;

ww_friction ww_friction_of(ww_physics *physics, const ww_player *player, ww_immersion immersion,
                           bool sprinting);

double ww_gravity_on(const ww_player *player);

/* Whether a new press of the jump key would be the second of a double tap, which toggles flight. */
WW_INLINE bool ww_would_toggle_flight(const ww_player *player) {
    return (player->effects.creative || player->effects.may_fly) && !player->jump_held &&
           player->double_tap_wait > 0;
}

/* ww_physics_tick for a player that ww_check_player has passed, after ww_physics_refresh. */
void ww_physics_step(ww_physics *physics, ww_player *player, const ww_controls *controls);

/* ---- physics.c ---- */

ww_status ww_check_player(const ww_player *player, ww_error *error);

#endif
