/* Keeping a player in water alive. A route has air enough to reach its goal, but not to stay there.
 * So a diver who runs short leaves the goal for a route to the nearest air. */
#include "voxel/follow/follower.h"

#define SEARCH_UNDER_WATER 20 /* ticks of searching before a diver makes for the air */
#define SPARE_BREATH 40
#define RETRY_AFTER 100 /* ticks, if no air was found */

static bool is_diving(ww_follower *follower) {
    const ww_player *player = &follower->player;
    return !player->effects.creative && !player->effects.water_breathing &&
           ww_is_submerged(follower->physics, player->position, WW_POSE_STANDING);
}

bool ww_must_surface(ww_follower *follower) {
    return follower->replanning.searching && follower->replanning.ticks > SEARCH_UNDER_WATER &&
           is_diving(follower);
}

/* The way back is taken to be a little longer than the way in. */
static bool is_short_of_air(ww_follower *follower) {
    const ww_surfacing *surfacing = &follower->surfacing;
    double needed = fmax(1.2 * surfacing->ticks_from_air + SPARE_BREATH, WW_PLAYER_BREATH / 2.0);
    return !surfacing->is_on && surfacing->wait == 0 && follower->player.breath < needed &&
           is_diving(follower);
}

/* After an end the client may have freed what the goals and options point to. */
static void forget_orders(ww_follower *follower) {
    bool sprint = follower->options.plan.abilities.sprint;
    follower->options.plan = ww_plan_defaults();
    follower->options.plan.abilities.sprint = sprint;
    follower->options.max_ticks = 0;
    follower->goals.count = 0;
}

static void begin_surfacing(ww_follower *follower, ww_follow_state end) {
    if (end != WW_FOLLOW_IDLE)
        forget_orders(follower);
    follower->surfacing.is_on = true;
    follower->surfacing.end = end;
    follower->state = WW_FOLLOW_PLANNING;
    follower->ending = WW_FOLLOW_IDLE;
    ww_restart_route(follower);
}

void ww_end_surfacing(ww_follower *follower) {
    ww_surfacing *surfacing = &follower->surfacing;
    surfacing->is_on = false;
    surfacing->wait = follower->player.breath < WW_PLAYER_BREATH ? RETRY_AFTER : 0;
    follower->ending = WW_FOLLOW_IDLE;
    follower->replanning.failures.count = 0;
    if (surfacing->end == WW_FOLLOW_IDLE) {
        follower->state = WW_FOLLOW_PLANNING;
        ww_restart_route(follower);
    } else {
        ww_give_up(follower, follower->state = surfacing->end);
    }
}

void ww_watch_breath(ww_follower *follower) {
    ww_surfacing *surfacing = &follower->surfacing;
    surfacing->wait -= surfacing->wait > 0;
    bool swims = ww_has_maneuvers(&follower->tracking) && !surfacing->is_on &&
                 surfacing->ticks_from_air < WW_PLAYER_BREATH;
    surfacing->ticks_from_air = is_diving(follower) ? surfacing->ticks_from_air + swims : 0;
    if (surfacing->is_on && follower->player.breath >= WW_PLAYER_BREATH)
        ww_end_surfacing(follower);
    else if (follower->state >= WW_FOLLOW_ARRIVED && follower->options.tread_water &&
             is_short_of_air(follower))
        begin_surfacing(follower, follower->state);
}

bool ww_surfaces_before(ww_follower *follower, const ww_plan *plan) {
    if (plan->count == 0 || !plan->steps[plan->count - 1].submerged || !is_short_of_air(follower))
        return false;
    begin_surfacing(follower, WW_FOLLOW_IDLE);
    return true;
}

static bool has_air(void *user, ww_cell cell) {
    ww_physics *physics = user;
    ww_step step = {.cell = cell};
    return ww_world_can_stand(physics->world, cell, &step.feet) &&
           !ww_is_submerged(physics, ww_centre_of(&step), WW_POSE_STANDING);
}

ww_goal ww_goal_of_air(ww_follower *follower) {
    return (ww_goal){.kind = WW_GOAL_CUSTOM, .reached = has_air, .user = follower->physics};
}

ww_controls ww_tread_water(ww_follower *follower) {
    const ww_player *player = &follower->player;
    if (!(ww_traits_around(follower->physics, player->position) & WW_TRAIT_WATER))
        return (ww_controls){0};
    ww_drop_maneuvers(&follower->tracking);
    ww_check_anchor(follower);
    if (player->breath < WW_PLAYER_BREATH / 2)
        follower->tracking.anchored = false;
    if (!follower->tracking.anchored &&
        ww_is_submerged(follower->physics, player->position, WW_POSE_STANDING))
        return (ww_controls){.jump = true};
    return ww_hold_still(follower);
}
