/* When a leg is over, and trying one out. */
#include "voxel/follow/leg.h"

#define DEEPEST_PLUNGE 20 /* into water, from any height */
#define STALLED_TICKS 5
#define LEAST_MOTION 0.002

ww_perch ww_perch_at(ww_physics *physics, ww_vector at) {
    if (ww_has_footing(physics, at, WW_FLOOR_GAP))
        return (ww_perch){at, WW_STANDING};
    if (ww_traits_around(physics, at) & (WW_TRAIT_WATER | WW_TRAIT_LAVA))
        return (ww_perch){at, WW_SWIMMING};
    return (ww_perch){at, ww_is_climbing(physics, at) ? WW_HANGING : WW_STANDING};
}

bool ww_is_supported(ww_physics *physics, const ww_player *player) {
    if (player->on_ground)
        return player->velocity.y <= 0; /* slime throws a player back up */
    return ww_is_climbing(physics, player->position) || ww_is_afloat(physics, player->position);
}

bool ww_is_level_with(const ww_player *player, const ww_perch *perch) {
    double above = player->position.y - perch->at.y;
    if (player->on_ground && perch->support == WW_STANDING)
        return fabs(above) < WW_STEP_HEIGHT;
    return above > (perch->support == WW_SWIMMING ? -0.25 : -0.001) && above < 0.95;
}

static bool is_at_rest(ww_physics *physics, const ww_player *player, const ww_perch *perch) {
    double distance = ww_level_distance(player->position, perch->at);
    double speed = ww_level_distance(player->velocity, (ww_vector){0, 0, 0});
    double above = player->position.y - perch->at.y;
    if (ww_is_afloat(physics, player->position)) {
        /* A current allows no better, and nobody holds their depth in a bubble column. */
        uint32_t around = ww_traits_around(physics, player->position);
        return distance < 0.1 && speed < 0.03 && above > -0.001 &&
               (fabs(player->velocity.y) < 0.05 ||
                around & (WW_TRAIT_BUBBLES_UP | WW_TRAIT_BUBBLES_DOWN));
    }
    if (distance > 0.05 || speed > 0.004)
        return false;
    if (perch->support == WW_STANDING)
        return player->on_ground && fabs(above) < 0.1;
    return above >= 0;
}

bool ww_leg_is_over(ww_physics *physics, ww_steered_leg *leg, const ww_player *player) {
    if (!ww_is_supported(physics, player)) {
        leg->flew = true;
        return false;
    }
    if (leg->ticks < leg->via_ticks)
        return false;
    if (leg->pace == WW_RUSH && leg->flew && (player->on_ground || player->velocity.y < -0.2))
        return true;
    if (!ww_is_level_with(player, &leg->target))
        return false;
    if (leg->pace == WW_SETTLE)
        return is_at_rest(physics, player, &leg->target);
    double distance = ww_level_distance(player->position, leg->target.at);
    if (leg->pace == WW_RUSH)
        return distance < 0.55;
    return distance < 0.25 && ww_level_distance(player->velocity, (ww_vector){0, 0, 0}) < 0.08;
}

static double motion_between(ww_vector a, ww_vector b) {
    return fabs(a.x - b.x) + fabs(a.y - b.y) + fabs(a.z - b.z);
}

static bool is_allowed(const ww_rehearsal *rehearsal, ww_vector before, ww_vector after) {
    ww_cell from = ww_cell_of(before), to = ww_cell_of(after);
    return !rehearsal->may_enter || ww_same_cell(from, to) ||
           rehearsal->may_enter(rehearsal->context, from, to);
}

bool ww_rehearse(ww_rehearsal *rehearsal, ww_steered_leg leg, ww_player *player) {
    ww_physics *physics = rehearsal->physics;
    double lowest = WW_MIN(player->position.y, leg.target.at.y) - leg.slack;
    if (leg.target.support == WW_SWIMMING)
        lowest -= DEEPEST_PLUNGE;
    double damage = player->damage, margin = rehearsal->margin;
    /* A player who is in harm's way already must be let out of it. */
    bool exposed = player->effects.creative || ww_touches_harm(physics, player, margin);
    bool hurting = (exposed && ww_touches_harm(physics, player, 0)) || player->breath <= 0;
    int32_t stalled = 0;
    while (!ww_leg_is_over(physics, &leg, player)) {
        if (leg.ticks >= leg.time_limit || stalled >= STALLED_TICKS)
            return false;
        ww_vector before = player->position;
        ww_controls keys = ww_leg_steer(physics, &leg, player);
        ww_advance(physics, player, &keys);
        rehearsal->ticks++;
        if ((player->damage > damage && !hurting) || player->position.y < lowest ||
            (!exposed && ww_touches_harm(physics, player, margin)) ||
            !is_allowed(rehearsal, before, player->position))
            return false;
        stalled = motion_between(before, player->position) < LEAST_MOTION ? stalled + 1 : 0;
    }
    return true;
}
