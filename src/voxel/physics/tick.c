/* One tick of a player's movement. The order of its parts and its constants are the game's, as
 * prismarine-physics records them. */
#include "voxel/physics/physics.h"

#include <string.h>

#define LEAST_VELOCITY 0.003
#define WALKING_SPEED 0.1
#define SPRINT_FACTOR 1.3
#define SNEAK_FACTOR 0.3
#define AIR_ACCELERATION 0.02
#define GROUND_GRIP 0.1627714 /* the cube of plain ground's inertia */

#define JUMP_VELOCITY ((double)0.42F)
#define SPRINT_JUMP_PUSH 0.2

#define SWIM_ACCELERATION 0.02
#define SWIM_STROKE 0.04
#define WATER_INERTIA 0.8
#define LAVA_INERTIA 0.5
#define SHORE_HOP 0.3

#define CLIMB_VELOCITY 0.2
#define CLIMB_LIMIT 0.15

/* The controls as the physics uses them. */
typedef struct input {
    double facing_x, facing_z; /* a unit vector */
    double push_x, push_z;     /* the direction keys, at most 1 long */
    bool jump, sprint, sneak;
} input;

static input read_controls(const ww_controls *controls, const ww_effects *effects) {
    input keys = {.facing_z = 1,
                  .jump = controls->jump,
                  .sprint = controls->sprint && !effects->hungry,
                  .sneak = controls->sneak};
    ww_vector look = controls->look;
    double level = sqrt(look.x * look.x + look.z * look.z);
    if (level > 0) {
        keys.facing_x = look.x / level;
        keys.facing_z = look.z / level;
    }
    int ahead = controls->forward - controls->back, aside = controls->right - controls->left;
    double strength = WW_KEY_STRENGTH * (keys.sneak ? SNEAK_FACTOR : 1);
    if (ahead && aside)
        strength = WW_MIN(strength, sqrt(0.5));
    keys.push_x = (ahead * keys.facing_x - aside * keys.facing_z) * strength;
    keys.push_z = (ahead * keys.facing_z + aside * keys.facing_x) * strength;
    return keys;
}

/* An open trapdoor continues the ladder under it, if both lie against the same side. */
static bool continues_ladder(ww_physics *physics, ww_cell cell, const ww_block_form *trapdoor) {
    const ww_rules *rules = &physics->rules;
    const ww_block_form *below = ww_form_at(physics, cell.x, cell.y - 1, cell.z);
    return below->traits & WW_TRAIT_LADDER && below->shape == trapdoor->shape &&
           rules->version >= 9 && !(rules->prismarine && rules->version >= 21);
}

bool ww_is_climbing(ww_physics *physics, ww_vector feet) {
    ww_cell cell = ww_cell_of(feet);
    const ww_block_form *form = ww_form_at(physics, cell.x, cell.y, cell.z);
    if (form->traits & WW_TRAIT_TRAPDOOR)
        return continues_ladder(physics, cell, form);
    if (!(form->traits & WW_TRAIT_CLIMBABLE))
        return false;
    if (!physics->rules.prismarine || form->traits & WW_TRAIT_SOLID)
        return true;
    return strcmp(ww_block_name(ww_world_block(physics->world, cell)), "vine") == 0;
}

static ww_friction water_friction(const ww_physics *physics, const ww_player *player) {
    const ww_effects *effects = &player->effects;
    double strider = WW_MIN(effects->depth_strider, 3) * (player->on_ground ? 1 : 0.5) / 3;
    double stride = physics->rules.prismarine ? 0.7 : WALKING_SPEED * (1 + effects->extra_speed);
    double inertia = WATER_INERTIA + (0.546 - WATER_INERTIA) * strider;
    return (ww_friction){SWIM_ACCELERATION + (stride - SWIM_ACCELERATION) * strider,
                         effects->dolphins_grace ? 0.96 : inertia};
}

ww_friction ww_friction_of(ww_physics *physics, const ww_player *player, bool swimming,
                           bool sprinting) {
    if (swimming)
        return water_friction(physics, player);
    double pace = sprinting ? SPRINT_FACTOR : 1;
    if (!player->on_ground)
        return (ww_friction){AIR_ACCELERATION * pace, WW_AIR_INERTIA};
    double depth = physics->rules.prismarine || physics->rules.version < 15 ? 1 : 0.500001;
    double slipperiness = ww_form_above(physics, player->position, -depth)->slipperiness / 1000.0;
    double inertia = slipperiness * WW_AIR_INERTIA;
    double speed = WALKING_SPEED * (1 + player->effects.extra_speed) * pace;
    return (ww_friction){speed * GROUND_GRIP / (inertia * inertia * inertia), inertia};
}

/* The block whose stickiness the player feels. */
static const ww_block_form *sticky_block(ww_physics *physics, ww_vector feet) {
    if (physics->rules.prismarine)
        return ww_form_above(physics, feet, -1);
    const ww_block_form *inside = ww_form_above(physics, feet, 0);
    return inside->speed_percent != 100 ? inside : ww_form_above(physics, feet, -0.500001);
}

double ww_block_speed_factor(ww_physics *physics, ww_vector feet) {
    if (physics->rules.prismarine && physics->rules.version >= 21)
        return 1;
    if (physics->rules.version >= 15)
        return sticky_block(physics, feet)->speed_percent / 100.0;
    ww_bounds body = ww_body_at(feet, 0.001, 0.001);
    ww_box cells = ww_cells_of(&body);
    double share = 1;
    WW_EACH_CELL (cells)
        share *= ww_form_at(physics, x, y, z)->speed_percent / 100.0;
    return share;
}

static void jump(ww_physics *physics, ww_player *player, const input *keys) {
    double in_honey = physics->rules.prismarine ? 0.4 : 0.5;
    bool honey = sticky_block(physics, player->position)->traits & WW_TRAIT_HONEY;
    player->velocity.y = JUMP_VELOCITY * (honey ? in_honey : 1) + 0.1 * player->effects.jump_boost;
    if (keys->sprint) {
        player->velocity.x += keys->facing_x * SPRINT_JUMP_PUSH;
        player->velocity.z += keys->facing_z * SPRINT_JUMP_PUSH;
    }
    player->jump_wait = WW_JUMP_INTERVAL;
}

static void press_jump(ww_physics *physics, ww_player *player, const input *keys, bool afloat) {
    player->jump_wait = keys->jump && player->jump_wait > 0 ? player->jump_wait - 1 : 0;
    if (keys->jump && afloat)
        player->velocity.y += SWIM_STROKE;
    else if (keys->jump && player->on_ground && player->jump_wait == 0)
        jump(physics, player, keys);
}

static void accelerate(ww_player *player, const input *keys, double acceleration) {
    player->velocity.x += keys->push_x * acceleration;
    player->velocity.z += keys->push_z * acceleration;
}

/* Moves by the velocity. `around` holds the traits of the cells that the body starts in. */
static void travel(ww_physics *physics, ww_player *player, const input *keys, uint32_t around) {
    ww_vector move = player->velocity;
    if (around & WW_TRAIT_COBWEB) {
        move = (ww_vector){move.x * WW_COBWEB_PACE, move.y * 0.05, move.z * WW_COBWEB_PACE};
        player->velocity = (ww_vector){0, 0, 0};
    }
    ww_collide(physics, player, move, keys->sneak);
    if (ww_traits_around(physics, player->position) & WW_TRAIT_WATER)
        ww_drift_with_bubbles(physics, player);
    double share = ww_block_speed_factor(physics, player->position);
    player->velocity.x *= share;
    player->velocity.z *= share;
}

static double gravity_on(const ww_player *player) {
    return player->effects.slow_falling && player->velocity.y <= 0 ? WW_GRAVITY / 8 : WW_GRAVITY;
}

/* A swimmer who pushes against a bank hops out, if there is dry room a step higher. */
static void jump_out_of_fluid(ww_physics *physics, ww_player *player, double start_y) {
    ww_vector at = player->position, velocity = player->velocity;
    ww_vector ahead = {at.x + velocity.x, start_y + velocity.y + WW_STEP_HEIGHT, at.z + velocity.z};
    ww_bounds room = ww_body_at(ahead, 0, 0);
    if (!ww_is_obstructed(physics, room) && !(ww_traits_in(physics, room) & WW_TRAIT_WATER))
        player->velocity.y = SHORE_HOP;
}

static void swim(ww_physics *physics, ww_player *player, const input *keys, uint32_t around) {
    bool water = player->in_water;
    double start_y = player->position.y;
    double sinking = gravity_on(player) / (water && physics->rules.version >= 13 ? 16 : 4);
    ww_friction friction =
        water ? water_friction(physics, player) : (ww_friction){SWIM_ACCELERATION, LAVA_INERTIA};
    accelerate(player, keys, friction.acceleration);
    travel(physics, player, keys, around);
    player->velocity.x *= friction.inertia;
    player->velocity.y = player->velocity.y * (water ? WATER_INERTIA : LAVA_INERTIA) - sinking;
    player->velocity.z *= friction.inertia;
    if (player->against_wall)
        jump_out_of_fluid(physics, player, start_y);
}

static void limit_climbing_speed(ww_physics *physics, ww_player *player, const input *keys) {
    ww_vector *velocity = &player->velocity;
    bool in_scaffolding =
        !physics->rules.prismarine &&
        ww_form_above(physics, player->position, 0)->traits & WW_TRAIT_SCAFFOLDING;
    velocity->x = fmax(-CLIMB_LIMIT, fmin(velocity->x, CLIMB_LIMIT));
    velocity->z = fmax(-CLIMB_LIMIT, fmin(velocity->z, CLIMB_LIMIT));
    velocity->y = fmax(velocity->y, keys->sneak && !in_scaffolding ? 0 : -CLIMB_LIMIT);
    player->fall = 0;
}

static void walk(ww_physics *physics, ww_player *player, const input *keys, uint32_t around) {
    double gravity = gravity_on(player);
    ww_friction friction = ww_friction_of(physics, player, false, keys->sprint);
    accelerate(player, keys, friction.acceleration);
    if (ww_is_climbing(physics, player->position))
        limit_climbing_speed(physics, player, keys);
    travel(physics, player, keys, around);

    ww_vector *velocity = &player->velocity;
    bool pulls_up = player->against_wall || (keys->jump && physics->rules.version >= 14);
    if (pulls_up && ww_is_climbing(physics, player->position))
        velocity->y = CLIMB_VELOCITY;
    if (player->effects.levitation > 0)
        velocity->y += (0.05 * player->effects.levitation - velocity->y) * 0.2;
    else
        velocity->y -= gravity;
    velocity->x *= friction.inertia;
    velocity->y *= WW_FALL_DRAG;
    velocity->z *= friction.inertia;
}

static double unless_tiny(double velocity) {
    return fabs(velocity) < LEAST_VELOCITY ? 0 : velocity;
}

void ww_physics_step(ww_physics *physics, ww_player *player, const ww_controls *controls) {
    input keys = read_controls(controls, &player->effects);
    ww_vector start = player->position, *velocity = &player->velocity;
    uint32_t around = ww_traits_around(physics, start);
    player->in_water = around & WW_TRAIT_WATER && ww_is_swimming(physics, start);
    bool in_lava = around & WW_TRAIT_LAVA && ww_is_in_lava(physics, start);
    if (player->in_water)
        ww_drift_with_current(physics, player);
    *velocity =
        (ww_vector){unless_tiny(velocity->x), unless_tiny(velocity->y), unless_tiny(velocity->z)};

    press_jump(physics, player, &keys, player->in_water || in_lava);
    if (player->in_water || in_lava)
        swim(physics, player, &keys, around);
    else
        walk(physics, player, &keys, around);
    ww_update_damage(physics, player, start.y - player->position.y, keys.sneak);
}
