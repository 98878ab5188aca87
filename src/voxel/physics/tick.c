/* One tick of a player's movement. The order of its parts and its constants are the game's, as
 * prismarine-physics and Botcraft record them. */
#include "voxel/physics/physics.h"

#define LEAST_VELOCITY 0.003
#define WALKING_SPEED 0.1

#define AIR_ACCELERATION 0.02
#define FLIGHT_ACCELERATION 0.05
#define GROUND_GRIP 0.1627714   /* the cube of plain ground's inertia */
#define SLIDING_COSINE 0.990268 /* of 8 degrees */

#define SPRINT_JUMP_PUSH 0.2
#define DOUBLE_TAP_TICKS 7

#define SWIM_ACCELERATION 0.02
#define SWIM_STROKE 0.04
#define WATER_INERTIA 0.8
#define SPRINT_SWIM_INERTIA 0.9
#define LAVA_INERTIA 0.5
#define SHORE_JUMP 0.3

#define CLIMB_VELOCITY 0.2
#define CLIMB_LIMIT 0.15

/* The controls as the physics uses them. */
typedef struct input {
    double facing_x, facing_z; /* a unit vector */
    double push_x, push_z;     /* the direction keys, at most 1 long */
    bool jump, sneak;
} input;

static input read_controls(const ww_controls *controls, bool slow) {
    input keys = {.facing_z = 1, .jump = controls->jump, .sneak = controls->sneak};
    ww_vector look = controls->look;
    double level = sqrt(look.x * look.x + look.z * look.z);
    if (level > 0) {
        keys.facing_x = look.x / level;
        keys.facing_z = look.z / level;
    }
    int ahead = controls->forward - controls->back, aside = controls->right - controls->left;
    double strength = WW_KEY_STRENGTH * (slow ? WW_SNEAK_FACTOR : 1);
    if (ahead && aside)
        strength = WW_MIN(strength, sqrt(0.5));
    keys.push_x = (ahead * keys.facing_x - aside * keys.facing_z) * strength;
    keys.push_z = (ahead * keys.facing_z + aside * keys.facing_x) * strength;
    return keys;
}

static ww_friction water_friction(const ww_physics *physics, const ww_player *player,
                                  bool sprinting) {
    const ww_effects *effects = &player->effects;
    bool prismarine = physics->rules.engine == WW_ENGINE_PRISMARINE;
    double strider = WW_MIN(effects->depth_strider, 3) * (player->on_ground ? 1 : 0.5) / 3;
    double stride = WALKING_SPEED * (1 + effects->extra_speed) * (sprinting ? WW_SPRINT_FACTOR : 1);
    double inertia = sprinting && !prismarine ? SPRINT_SWIM_INERTIA : WATER_INERTIA;
    return (ww_friction){SWIM_ACCELERATION +
                             ((prismarine ? 0.7 : stride) - SWIM_ACCELERATION) * strider,
                         effects->dolphins_grace ? 0.96 : inertia + (0.546 - inertia) * strider};
}

ww_friction ww_friction_of(ww_physics *physics, const ww_player *player, ww_immersion immersion,
                           bool sprinting) {
    if (immersion.water)
        return water_friction(physics, player, sprinting);
    if (immersion.lava)
        return (ww_friction){SWIM_ACCELERATION, LAVA_INERTIA};
    if (player->flying)
        return (ww_friction){FLIGHT_ACCELERATION * (sprinting ? 2 : 1), WW_AIR_INERTIA};
    double pace = sprinting ? WW_SPRINT_FACTOR : 1;
    if (!player->on_ground)
        return (ww_friction){AIR_ACCELERATION * pace, WW_AIR_INERTIA};
    double inertia = ww_slipperiness(physics, player) * WW_AIR_INERTIA;
    double speed = WALKING_SPEED * (1 + player->effects.extra_speed) * pace;
    return (ww_friction){speed * GROUND_GRIP / (inertia * inertia * inertia), inertia};
}

static void jump(ww_physics *physics, ww_player *player, const input *keys) {
    double velocity = ww_jump_velocity(physics, player);
    bool keeps_bounce = physics->rules.engine == WW_ENGINE_PHYSICS_UTIL;
    player->velocity.y = keeps_bounce ? fmax(velocity, player->velocity.y) : velocity;
    if (player->sprinting) {
        player->velocity.x += keys->facing_x * SPRINT_JUMP_PUSH;
        player->velocity.z += keys->facing_z * SPRINT_JUMP_PUSH;
    }
    player->jump_wait = WW_JUMP_INTERVAL;
}

static void press_jump(ww_physics *physics, ww_player *player, const input *keys, bool swims) {
    player->jump_wait = keys->jump && player->jump_wait > 0 ? player->jump_wait - 1 : 0;
    if (keys->jump && swims)
        player->velocity.y += SWIM_STROKE;
    else if (keys->jump && player->on_ground && player->jump_wait == 0 && !player->flying)
        jump(physics, player, keys);
}

static void accelerate(ww_player *player, const input *keys, double acceleration) {
    player->velocity.x += keys->push_x * acceleration;
    player->velocity.z += keys->push_z * acceleration;
}

/* From 1.18 a sprint survives a wall that turns the player aside by less than 8 degrees. */
static bool is_sliding(const ww_physics *physics, const input *keys, double dx, double dz) {
    double along = keys->push_x * dx + keys->push_z * dz;
    double lengths =
        (keys->push_x * keys->push_x + keys->push_z * keys->push_z) * (dx * dx + dz * dz);
    return physics->rules.version >= (physics->rules.engine == WW_ENGINE_GAME ? 18 : 20) &&
           dx * dx + dz * dz >= 1e-5 && along > SLIDING_COSINE * sqrt(lengths);
}

/* Moves by the velocity. */
static void travel(ww_physics *physics, ww_player *player, const input *keys) {
    ww_vector start = player->position, move = player->velocity, factors;
    if (!player->flying && ww_is_entangled(physics, start, &factors)) {
        move = (ww_vector){move.x * factors.x, move.y * factors.y, move.z * factors.z};
        player->velocity = (ww_vector){0, 0, 0};
    }
    ww_collide(physics, player, move, keys->sneak && !player->flying);
    ww_vector end = player->position;
    player->slid_along_wall =
        player->against_wall && is_sliding(physics, keys, end.x - start.x, end.z - start.z);
    if (player->on_ground && physics->rules.engine != WW_ENGINE_PRISMARINE)
        ww_update_support(physics, player);
    if (!player->flying && ww_traits_around(physics, end) & WW_TRAIT_WATER)
        ww_drift_with_bubbles(physics, player);
    double share = ww_block_speed_factor(physics, player);
    player->velocity.x *= share;
    player->velocity.z *= share;
}

double ww_gravity_on(const ww_player *player) {
    double gravity = WW_GRAVITY + player->effects.extra_gravity;
    bool floats = player->effects.slow_falling && player->velocity.y <= 0;
    return floats ? fmin(gravity, WW_GRAVITY / 8) : gravity;
}

/* A swimmer who pushes against a bank jumps out, if there is dry room a step higher. */
static void jump_out_of_fluid(ww_physics *physics, ww_player *player, double start_y) {
    ww_vector at = player->position, velocity = player->velocity;
    ww_vector ahead = {at.x + velocity.x, start_y + velocity.y + WW_STEP_HEIGHT, at.z + velocity.z};
    ww_bounds room = ww_body_in_pose(ahead, player->pose);
    if (!ww_is_obstructed(physics, room) && !(ww_traits_in(physics, room) & WW_TRAIT_WATER))
        player->velocity.y = SHORE_JUMP;
}

/* A sprint swimmer rises and dives by looking up and down. */
static void follow_pitch(ww_physics *physics, ww_player *player, const ww_controls *controls) {
    ww_vector look = controls->look;
    double length = sqrt(look.x * look.x + look.y * look.y + look.z * look.z);
    double slope = length > 0 ? look.y / length : 0;
    if (slope <= 0 || controls->jump ||
        ww_form_above(physics, player->position, 0.9)->traits & WW_TRAIT_WATER)
        player->velocity.y += (slope - player->velocity.y) * (slope < -0.2 ? 0.085 : 0.06);
}

static void swim(ww_physics *physics, ww_player *player, const input *keys,
                 ww_immersion immersion) {
    bool water = immersion.water, prismarine = physics->rules.engine == WW_ENGINE_PRISMARINE;
    ww_vector start = player->position;
    double sinking = ww_gravity_on(player) / (water && physics->rules.version >= 13 ? 16 : 4);
    if (water && player->sprinting && !prismarine)
        sinking = 0;
    ww_friction friction = ww_friction_of(physics, player, immersion, player->sprinting);
    accelerate(player, keys, friction.acceleration);
    travel(physics, player, keys);
    if (water && !prismarine && player->against_wall && ww_is_climbing(physics, start))
        player->velocity.y = CLIMB_VELOCITY;
    player->velocity.x *= friction.inertia;
    player->velocity.y = player->velocity.y * (water ? WATER_INERTIA : LAVA_INERTIA) - sinking;
    player->velocity.z *= friction.inertia;
    if (player->against_wall)
        jump_out_of_fluid(physics, player, start.y);
}

static void limit_climbing_speed(ww_physics *physics, ww_player *player, const input *keys) {
    ww_vector *velocity = &player->velocity;
    bool in_scaffolding =
        physics->rules.engine != WW_ENGINE_PRISMARINE &&
        ww_form_above(physics, player->position, 0)->traits & WW_TRAIT_SCAFFOLDING;
    velocity->x = fmax(-CLIMB_LIMIT, fmin(velocity->x, CLIMB_LIMIT));
    velocity->z = fmax(-CLIMB_LIMIT, fmin(velocity->z, CLIMB_LIMIT));
    velocity->y = fmax(velocity->y, keys->sneak && !in_scaffolding ? 0 : -CLIMB_LIMIT);
    if (physics->rules.engine == WW_ENGINE_PHYSICS_UTIL && keys->sneak != in_scaffolding)
        velocity->y = 0;
    player->fall = 0;
}

static void walk(ww_physics *physics, ww_player *player, const input *keys) {
    double gravity = ww_gravity_on(player);
    ww_friction friction = ww_friction_of(physics, player, (ww_immersion){0}, player->sprinting);
    accelerate(player, keys, friction.acceleration);
    bool was_climbing = ww_is_climbing(physics, player->position);
    if (was_climbing)
        limit_climbing_speed(physics, player, keys);
    travel(physics, player, keys);

    ww_vector *velocity = &player->velocity;
    bool pulls_up = player->against_wall || (keys->jump && ww_climbs_by_jumping(physics->rules));
    if (pulls_up && (physics->rules.engine == WW_ENGINE_PHYSICS_UTIL
                         ? was_climbing
                         : ww_is_climbing(physics, player->position)))
        velocity->y = CLIMB_VELOCITY;
    if (player->effects.levitation > 0)
        velocity->y += (0.05 * player->effects.levitation - velocity->y) * 0.2;
    else
        velocity->y -= gravity;
    velocity->x *= friction.inertia;
    velocity->y *= WW_FALL_DRAG;
    velocity->z *= friction.inertia;
}

static void fly(ww_physics *physics, ww_player *player, const input *keys) {
    ww_friction friction = ww_friction_of(physics, player, (ww_immersion){0}, player->sprinting);
    accelerate(player, keys, friction.acceleration);
    player->velocity.y += WW_FLIGHT_LIFT * (keys->jump - keys->sneak);
    travel(physics, player, keys);
    player->velocity.x *= friction.inertia;
    player->velocity.y *= WW_FLIGHT_DRAG;
    player->velocity.z *= friction.inertia;
}

static double unless_tiny(double velocity) {
    return fabs(velocity) < LEAST_VELOCITY ? 0 : velocity;
}

static void remember_keys(ww_player *player, const ww_controls *controls) {
    player->double_tap_wait -= player->double_tap_wait > 0;
    if (controls->jump && !player->jump_held)
        player->double_tap_wait = DOUBLE_TAP_TICKS;
    player->jump_held = controls->jump;
    player->sneak_held = controls->sneak;
}

void ww_physics_step(ww_physics *physics, ww_player *player, const ww_controls *controls) {
    ww_vector start = player->position, *velocity = &player->velocity;
    player->flying = controls->fly && player->effects.may_fly;
    ww_immersion immersion = ww_immersion_of(physics, player);
    player->in_water = immersion.water;
    input keys = read_controls(controls, ww_update_gait(physics, player, controls, immersion));
    if (immersion.water)
        ww_drift_with_current(physics, player);
    if (immersion.water && keys.sneak && physics->rules.engine != WW_ENGINE_PRISMARINE &&
        physics->rules.version >= 13)
        velocity->y -= SWIM_STROKE;
    *velocity =
        (ww_vector){unless_tiny(velocity->x), unless_tiny(velocity->y), unless_tiny(velocity->z)};

    press_jump(physics, player, &keys, immersion.swims);
    if (player->sprint_swimming)
        follow_pitch(physics, player, controls);
    if (physics->rules.engine == WW_ENGINE_PHYSICS_UTIL)
        ww_update_pose(physics, player, keys.sneak);
    if (player->flying)
        fly(physics, player, &keys);
    else if (immersion.water || immersion.lava)
        swim(physics, player, &keys, immersion);
    else
        walk(physics, player, &keys);
    ww_update_pose(physics, player, keys.sneak);
    remember_keys(player, controls);
    ww_update_damage(physics, player, start.y - player->position.y, keys.sneak);
}
