/* The public functions of the physics, which check what callers pass. */
#include "voxel/physics/physics.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/services.h"

#define MAX_VELOCITY 10
#define MAX_EXTRA_SPEED 100
#define MAX_LEVEL 255

ww_player ww_player_at(ww_vector position) {
    /* Standing is falling against the floor, a tick at a time. */
    return (ww_player){.position = position,
                       .velocity.y = -WW_GRAVITY * WW_FALL_DRAG,
                       .on_ground = true,
                       .breath = WW_PLAYER_BREATH,
                       .support = {WW_WORLD_MAX_XZ, WW_WORLD_MIN_Y, WW_WORLD_MAX_XZ}};
}

ww_status ww_physics_set_rules(ww_physics *physics, ww_rules rules, ww_error *error) {
    if (rules.version < 0)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "the game version %d is negative", rules.version);
    physics->rules = ww_engine_rules_of(rules);
    return WW_OK;
}

ww_status ww_physics_create(const ww_host *host, const ww_world *world, const ww_rules *rules,
                            ww_physics **physics, ww_error *error) {
    ww_allocator allocator = ww_host_copy(host).allocator;
    ww_physics *made = ww_allocate_zeroed(&allocator, 1, sizeof *made);
    if (!made)
        return ww_fail_memory(error);
    made->allocator = allocator;
    made->world = world;
    made->around_at.x = NAN;
    made->revision = ww_world_revision(world);
    ww_status status = ww_physics_set_rules(made, rules ? *rules : (ww_rules){0}, error);
    if (status != WW_OK) {
        ww_physics_destroy(made);
        return status;
    }
    *physics = made;
    return WW_OK;
}

void ww_physics_destroy(ww_physics *physics) {
    if (!physics)
        return;
    ww_allocator allocator = physics->allocator;
    ww_release(&allocator, physics);
}

void ww_physics_refresh(ww_physics *physics) {
    uint64_t revision = ww_world_revision(physics->world);
    if (revision == physics->revision)
        return;
    memset(physics->seen, 0, sizeof physics->seen);
    physics->around_at.x = NAN;
    physics->revision = revision;
}

/* False for NaN. */
static bool is_within(ww_vector vector, double level, double upright) {
    return fabs(vector.x) <= level && fabs(vector.y) <= upright && fabs(vector.z) <= level;
}

static bool is_level(int32_t level) {
    return level >= 0 && level <= MAX_LEVEL;
}

static bool is_between(double value, double least, double most) {
    return value >= least && value <= most;
}

static bool has_sound_attributes(const ww_effects *effects) {
    return is_between(effects->extra_jump, -1, 2) && is_between(effects->extra_gravity, -1, 2) &&
           is_between(effects->extra_step_height, -1, 10) && isfinite(effects->extra_safe_fall);
}

ww_status ww_check_player(const ww_player *player, ww_error *error) {
    ww_vector at = player->position, velocity = player->velocity;
    const ww_effects *effects = &player->effects;
    if (!is_within(at, WW_WORLD_MAX_XZ, -WW_WORLD_MIN_Y))
        return WW_FAIL(error, WW_BAD_ARGUMENT, "the player's position %g,%g,%g is not in the world",
                       at.x, at.y, at.z);
    if (!is_within(velocity, MAX_VELOCITY, MAX_VELOCITY))
        return WW_FAIL(error, WW_BAD_ARGUMENT,
                       "the player's velocity %g,%g,%g is not within %d blocks a tick", velocity.x,
                       velocity.y, velocity.z, MAX_VELOCITY);
    if (!(effects->extra_speed >= -1 && effects->extra_speed <= MAX_EXTRA_SPEED))
        return WW_FAIL(error, WW_BAD_ARGUMENT, "the player's extra speed %g is not from -1 to %d",
                       effects->extra_speed, MAX_EXTRA_SPEED);
    if (!is_level(effects->jump_boost) || !is_level(effects->levitation) ||
        !is_level(effects->depth_strider))
        return WW_FAIL(error, WW_BAD_ARGUMENT, "the level of an effect is not from 0 to %d",
                       MAX_LEVEL);
    if (!has_sound_attributes(effects))
        return WW_FAIL(
            error, WW_BAD_ARGUMENT,
            "the player's jump strength, gravity, step height or safe fall is out of range");
    if ((unsigned)player->pose > WW_POSE_SWIMMING)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "the player's pose %d is unknown",
                       (int)player->pose);
    return WW_OK;
}

ww_status ww_physics_tick(ww_physics *physics, ww_player *player, const ww_controls *controls,
                          ww_error *error) {
    WW_TRY(ww_check_player(player, error));
    ww_vector look = controls->look;
    if (!isfinite(look.x * look.x + look.y * look.y + look.z * look.z))
        return WW_FAIL(error, WW_BAD_ARGUMENT, "the look direction %g,%g,%g has no finite length",
                       look.x, look.y, look.z);
    ww_physics_refresh(physics);
    ww_physics_step(physics, player, controls);
    return WW_OK;
}
