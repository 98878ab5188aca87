/* Where a maneuver leads, and when it is over. */
#include "voxel/follow/maneuver.h"

#define TIME_TO_REST 80

ww_target ww_target_at(ww_physics *physics, ww_vector at) {
    if (ww_has_footing(physics, at, WW_FLOOR_GAP))
        return (ww_target){at, WW_STANDING};
    if (ww_traits_around(physics, at) & (WW_TRAIT_WATER | WW_TRAIT_LAVA))
        return (ww_target){at, WW_SWIMMING};
    return (ww_target){at, ww_is_climbing(physics, at) ? WW_HANGING : WW_STANDING};
}

ww_maneuver ww_maneuver_to_rest(ww_target target) {
    return (ww_maneuver){.from = target.at,
                         .target = target,
                         .pace = WW_SETTLE,
                         .fly = target.support == WW_FLYING,
                         .time_limit = TIME_TO_REST,
                         .slack = 1,
                         .passes_edge = true};
}

bool ww_is_supported(ww_physics *physics, const ww_player *player) {
    if (player->flying)
        return true;
    if (player->on_ground && player->velocity.y <= 0) /* slime throws a player back up */
        return true;
    return ww_is_climbing(physics, player->position) || ww_is_afloat(physics, player);
}

bool ww_is_level_with(const ww_player *player, const ww_target *target) {
    double above = player->position.y - target->at.y;
    if (player->on_ground && target->support == WW_STANDING)
        return fabs(above) < WW_STEP_HEIGHT;
    bool floats = target->support == WW_SWIMMING || player->flying;
    return above > (floats ? -0.25 : -0.001) && above < 0.95;
}

static double speed_of(const ww_player *player) {
    return ww_distance_xz(player->velocity, (ww_vector){0, 0, 0});
}

/* Whether a player on the ground is within `reach` of `centre`, now and after coasting to rest. */
static bool stays_near(ww_physics *physics, const ww_player *player, ww_vector centre,
                       double reach) {
    ww_vector at = player->position, velocity = player->velocity;
    if (!player->on_ground || fabs(at.y - centre.y) > 0.1 || ww_distance_xz(at, centre) > reach)
        return false;
    double range = 1 / (1 - ww_friction_of(physics, player, (ww_immersion){0}, false).inertia);
    ww_vector end = {at.x + range * velocity.x, at.y, at.z + range * velocity.z};
    return ww_distance_xz(end, centre) <= reach;
}

bool ww_is_paused_at(ww_physics *physics, const ww_player *player, ww_vector centre) {
    return player->velocity.y <= 0 && stays_near(physics, player, centre, WW_INSIDE_CELL) &&
           !player->in_water && !ww_is_climbing(physics, player->position);
}

bool ww_is_swept_from(ww_physics *physics, const ww_target *target) {
    return ww_form_above(physics, target->at, ww_eye_height(WW_POSE_STANDING))->traits &
           WW_TRAIT_BUBBLES_UP;
}

static bool is_at_rest(ww_physics *physics, const ww_player *player, const ww_target *target) {
    double distance = ww_distance_xz(player->position, target->at), speed = speed_of(player);
    double above = player->position.y - target->at.y;
    if (player->flying)
        return target->support == WW_FLYING && distance < WW_INSIDE_CELL && speed < WW_STILL / 4 &&
               above >= 0 && fabs(player->velocity.y) < 0.02;
    if (player->in_water || ww_is_afloat(physics, player)) {
        if (ww_is_swept_from(physics, target))
            return ww_same_cell(ww_cell_of(player->position), ww_cell_of(target->at));
        /* A current allows no better, and nobody holds their depth in a bubble column. */
        uint32_t around = ww_traits_around(physics, player->position);
        bool steady = fabs(player->velocity.y) < 0.05 || player->on_ground ||
                      ww_would_toggle_flight(player) ||
                      around & (WW_TRAIT_BUBBLES_UP | WW_TRAIT_BUBBLES_DOWN);
        return distance < 0.1 && speed < 0.03 && above > -0.001 && steady;
    }
    if (target->support != WW_STANDING)
        return distance <= WW_CENTRED && speed <= 0.004 && above >= 0;
    return speed < WW_STILL && stays_near(physics, player, target->at, WW_CENTRED);
}

bool ww_maneuver_is_over(ww_physics *physics, ww_maneuver *maneuver, const ww_player *player) {
    const ww_target *target = &maneuver->target;
    if (!ww_is_supported(physics, player)) {
        maneuver->left_ground = true;
        return false;
    }
    if (maneuver->ticks < maneuver->via_ticks)
        return false;
    if (maneuver->pace == WW_FULL_SPEED && maneuver->left_ground &&
        (player->on_ground || player->velocity.y < -0.2))
        return true;
    if (!ww_is_level_with(player, target) || (player->flying && target->support != WW_FLYING))
        return false;
    if (maneuver->pace == WW_PAUSE && ww_is_paused_at(physics, player, target->at))
        return true;
    if (maneuver->pace >= WW_PAUSE)
        return is_at_rest(physics, player, target);
    double distance = ww_distance_xz(player->position, target->at);
    if (maneuver->pace == WW_FULL_SPEED)
        return distance < 0.55;
    return distance < 0.25 && speed_of(player) < 0.08;
}
