/* When a maneuver is over, and trying one out. */
#include "voxel/follow/maneuver.h"

#define DEEPEST_PLUNGE 20 /* into water, from any height */
#define STALLED_TICKS 5
#define LEAST_MOTION 0.002

ww_target ww_target_at(ww_physics *physics, ww_vector at) {
    if (ww_has_footing(physics, at, WW_FLOOR_GAP))
        return (ww_target){at, WW_STANDING};
    if (ww_traits_around(physics, at) & (WW_TRAIT_WATER | WW_TRAIT_LAVA))
        return (ww_target){at, WW_SWIMMING};
    return (ww_target){at, ww_is_climbing(physics, at) ? WW_HANGING : WW_STANDING};
}

bool ww_is_supported(ww_physics *physics, const ww_player *player) {
    if (player->on_ground)
        return player->velocity.y <= 0; /* slime throws a player back up */
    return ww_is_climbing(physics, player->position) || ww_is_afloat(physics, player->position);
}

bool ww_is_level_with(const ww_player *player, const ww_target *target) {
    double above = player->position.y - target->at.y;
    if (player->on_ground && target->support == WW_STANDING)
        return fabs(above) < WW_STEP_HEIGHT;
    return above > (target->support == WW_SWIMMING ? -0.25 : -0.001) && above < 0.95;
}

static bool is_at_rest(ww_physics *physics, const ww_player *player, const ww_target *target) {
    double distance = ww_distance_xz(player->position, target->at);
    double speed = ww_distance_xz(player->velocity, (ww_vector){0, 0, 0});
    double above = player->position.y - target->at.y;
    if (ww_is_afloat(physics, player->position)) {
        /* A current allows no better, and nobody holds their depth in a bubble column. */
        uint32_t around = ww_traits_around(physics, player->position);
        return distance < 0.1 && speed < 0.03 && above > -0.001 &&
               (fabs(player->velocity.y) < 0.05 ||
                around & (WW_TRAIT_BUBBLES_UP | WW_TRAIT_BUBBLES_DOWN));
    }
    if (distance > 0.05 || speed > 0.004)
        return false;
    if (target->support == WW_STANDING)
        return player->on_ground && fabs(above) < 0.1;
    return above >= 0;
}

bool ww_maneuver_is_over(ww_physics *physics, ww_maneuver *maneuver, const ww_player *player) {
    if (!ww_is_supported(physics, player)) {
        maneuver->flew = true;
        return false;
    }
    if (maneuver->ticks < maneuver->via_ticks)
        return false;
    if (maneuver->pace == WW_FULL_SPEED && maneuver->flew &&
        (player->on_ground || player->velocity.y < -0.2))
        return true;
    if (!ww_is_level_with(player, &maneuver->target))
        return false;
    if (maneuver->pace == WW_SETTLE)
        return is_at_rest(physics, player, &maneuver->target);
    double distance = ww_distance_xz(player->position, maneuver->target.at);
    if (maneuver->pace == WW_FULL_SPEED)
        return distance < 0.55;
    return distance < 0.25 && ww_distance_xz(player->velocity, (ww_vector){0, 0, 0}) < 0.08;
}

static double motion_between(ww_vector a, ww_vector b) {
    return fabs(a.x - b.x) + fabs(a.y - b.y) + fabs(a.z - b.z);
}

static bool is_allowed(const ww_rollout *rollout, ww_vector before, ww_vector after) {
    ww_cell from = ww_cell_of(before), to = ww_cell_of(after);
    return !rollout->may_enter || ww_same_cell(from, to) ||
           rollout->may_enter(rollout->context, from, to);
}

bool ww_simulate(ww_rollout *rollout, ww_maneuver maneuver, ww_player *player) {
    ww_physics *physics = rollout->physics;
    double lowest = WW_MIN(player->position.y, maneuver.target.at.y) - maneuver.slack;
    if (maneuver.target.support == WW_SWIMMING)
        lowest -= DEEPEST_PLUNGE;
    double damage = player->damage, margin = rollout->margin;
    /* A player who is in harm's way already must be let out of it. */
    bool exposed = player->effects.creative || ww_touches_harm(physics, player, margin);
    bool hurting = (exposed && ww_touches_harm(physics, player, 0)) || player->breath <= 0;
    int32_t stalled = 0;
    while (!ww_maneuver_is_over(physics, &maneuver, player)) {
        if (maneuver.ticks >= maneuver.time_limit || stalled >= STALLED_TICKS)
            return false;
        ww_vector before = player->position;
        ww_controls keys = ww_maneuver_steer(physics, &maneuver, player);
        ww_physics_step(physics, player, &keys);
        rollout->ticks++;
        if ((player->damage > damage && !hurting) || player->position.y < lowest ||
            (!exposed && ww_touches_harm(physics, player, margin)) ||
            !is_allowed(rollout, before, player->position))
            return false;
        stalled = motion_between(before, player->position) < LEAST_MOTION ? stalled + 1 : 0;
    }
    return true;
}
