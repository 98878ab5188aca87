/* Taking the player along the path: keeping a trajectory that works, and steering by it. */
#include "voxel/follow/follower.h"

#define LOOK_AGAIN_WITHIN 36 /* the planner's ticks left on a trajectory */
#define SEARCH_ON_THE_RUN 3  /* ticks of searching before the player brakes */
#define SHOVE 0.3            /* blocks from where the last trajectory ended */

void ww_leave_path(ww_tracking *tracking) {
    tracking->trajectory.on_path = false;
    tracking->job.action.kind = WW_ACTION_NONE;
    tracking->sampling_ticks = 0;
    tracking->stalled_ticks = 0;
}

void ww_reach_step(ww_follower *follower, size_t step) {
    ww_tracking *tracking = &follower->tracking;
    if (step > follower->path.reached) {
        tracking->sampling_ticks = tracking->waited_ticks = 0;
        tracking->stalled_ticks = 0;
    }
    follower->path.reached = step;
}

/* ---- The trajectory ---- */

/* Moves on past the maneuvers that are over, and says whether there were any. */
static bool pass_finished_maneuvers(ww_follower *follower) {
    ww_tracking *tracking = &follower->tracking;
    ww_trajectory *trajectory = &tracking->trajectory;
    size_t first = trajectory->next;
    for (; ww_has_maneuvers(tracking); trajectory->next++) {
        ww_maneuver *maneuver = &trajectory->maneuvers[trajectory->next];
        if (!ww_maneuver_is_over(follower->physics, maneuver, &follower->player))
            break;
        if (trajectory->on_path)
            ww_reach_step(follower, trajectory->steps[trajectory->next]);
        tracking->anchor = maneuver->target;
        tracking->anchored = maneuver->pace >= WW_PAUSE;
    }
    return trajectory->next > first;
}

/* Digging and placing need the player only to be inside the cell. A door needs room to swing. */
static bool may_work_off_centre(const ww_path *path, size_t step) {
    return step + 1 < path->steps.count && ww_path_has_jobs(path, step + 1) &&
           path->steps.items[step + 1].use_count == 0;
}

ww_steering_query ww_steering_query_of(ww_follower *follower) {
    const ww_path *path = &follower->path;
    size_t last =
        follower->replanning.searching ? follower->replanning.splice : path->steps.count - 1;
    last = WW_MIN(last, path->reached + 2 * WW_LOOKAHEAD_STEPS);
    size_t halt = ww_path_next_halt(path, last, follower->player.breath);
    return (ww_steering_query){.physics = follower->physics,
                               .host = &follower->host,
                               .deadline = ww_deadline(follower),
                               .path = path,
                               .player = &follower->player,
                               .abilities = &follower->options.plan.abilities,
                               .forecast = follower->mobs.forecast,
                               .halt = halt,
                               .halt_pace = may_work_off_centre(path, halt) ? WW_PAUSE : WW_SETTLE,
                               .sprint_jumps = follower->options.sprint_jumps &&
                                               !follower->player.effects.hungry};
}

ww_target ww_step_reached(ww_follower *follower) {
    return ww_target_of_step(follower->physics, &follower->path, follower->path.reached);
}

static bool is_anchored_at(const ww_tracking *tracking, ww_vector at) {
    return tracking->anchored && ww_distance_xz(tracking->anchor.at, at) < 0.01 &&
           fabs(tracking->anchor.at.y - at.y) < 0.01;
}

static void brake(ww_follower *follower) {
    ww_tracking *tracking = &follower->tracking;
    ww_target stop;
    if (tracking->braking)
        return;
    if (ww_find_stop(follower->physics, &follower->player, &stop))
        tracking->braking =
            ww_trajectory_brake(&tracking->trajectory, follower->physics, follower->player, stop);
    else if (!ww_has_maneuvers(tracking) && !ww_is_supported(follower->physics, &follower->player))
        ww_escape(follower);
}

/* Finds the player on the path, and a trajectory from there. */
static bool join_path(ww_follower *follower) {
    ww_tracking *tracking = &follower->tracking;
    ww_steering_query query = ww_steering_query_of(follower);
    size_t step = follower->path.reached;
    if (ww_is_supported(follower->physics, &follower->player) &&
        ww_path_locate(&follower->path, step, query.halt, &follower->player, &step))
        ww_reach_step(follower, step);
    if (!ww_look_ahead(tracking->lookahead, &query, step, &tracking->trajectory))
        return false;
    tracking->braking = false;
    return true;
}

static void look_further(ww_follower *follower) {
    ww_trajectory *trajectory = &follower->tracking.trajectory;
    const ww_step *steps = follower->path.steps.items;
    size_t end = trajectory->steps[trajectory->count - 1];
    ww_steering_query query = ww_steering_query_of(follower);
    bool runs_short = steps[end].cost - steps[follower->path.reached].cost < LOOK_AGAIN_WITHIN ||
                      trajectory->count - trajectory->next <= 2;
    if (end < query.halt && runs_short)
        ww_look_ahead(follower->tracking.lookahead, &query, end, trajectory);
}

/* For a player with no maneuvers to follow and not at rest on the path. */
static void recover(ww_follower *follower) {
    ww_tracking *tracking = &follower->tracking;
    if (join_path(follower))
        return;
    if (ww_trajectory_brake(&tracking->trajectory, follower->physics, follower->player,
                            ww_step_reached(follower)))
        return;
    if (ww_is_supported(follower->physics, &follower->player))
        ww_reset_path(follower, WW_RESET_OFF_ROUTE);
    else
        ww_escape(follower);
}

/* ---- One tick ---- */

ww_controls ww_hold_still(ww_follower *follower) {
    ww_tracking *tracking = &follower->tracking;
    const ww_player *player = &follower->player;
    ww_target target = tracking->anchor;
    if (tracking->anchored && ww_is_paused_at(follower->physics, player, target.at))
        return (ww_controls){0};
    if (!tracking->anchored) {
        target = ww_target_at(follower->physics, player->position);
        target.support = player->flying ? WW_FLYING : target.support;
        target.at.y += target.support == WW_SWIMMING;
    }
    ww_maneuver maneuver = ww_maneuver_to_rest(target);
    maneuver.ticks = 1;
    maneuver.facing = follower->last_controls.look;
    return ww_maneuver_steer(follower->physics, &maneuver, player);
}

/* A pillar's jump, a bridge's lean and a swimmer's bobbing do not count as leaving. */
void ww_check_anchor(ww_follower *follower) {
    ww_tracking *tracking = &follower->tracking;
    ww_vector at = follower->player.position, anchor = tracking->anchor.at;
    bool leans = tracking->job.action.kind == WW_ACTION_PLACE && tracking->job.leans;
    double sag = tracking->anchor.support == WW_STANDING && !leans ? SHOVE : 1;
    double reach = leans || ww_is_swept_from(follower->physics, &tracking->anchor) ? 1 : SHOVE;
    if (ww_has_maneuvers(tracking) || ww_distance_xz(at, anchor) > reach || at.y < anchor.y - sag ||
        at.y > anchor.y + 2.6)
        tracking->anchored = false;
}

static void watch_progress(ww_follower *follower) {
    ww_tracking *tracking = &follower->tracking;
    const ww_path *path = &follower->path;
    size_t next = WW_MIN(path->reached + 1, path->steps.count - 1);
    ww_vector factors;
    bool is_slowed = ww_is_entangled(follower->physics, follower->player.position, &factors);
    tracking->stalled_ticks += is_slowed ? factors.x / 2 : 1;
    if (tracking->stalled_ticks > 100 + 3 * ww_path_travel_ticks(path, path->reached, next)) {
        ww_drop_maneuvers(tracking);
        ww_reset_path(follower, WW_RESET_STUCK);
    }
}

static ww_follow_state track_on_path(ww_follower *follower, bool may_see_further,
                                     ww_command *command) {
    ww_tracking *tracking = &follower->tracking;
    ww_follow_state state = WW_FOLLOW_MOVING;
    if (!ww_has_maneuvers(tracking))
        ww_continue_bridge(follower);
    ww_vector step = ww_centre_of(&follower->path.steps.items[follower->path.reached]);
    if (!ww_has_maneuvers(tracking) && is_anchored_at(tracking, step)) {
        state = ww_carry_on_from_rest(follower, command);
    } else if (!ww_has_maneuvers(tracking)) {
        tracking->job.action.kind = WW_ACTION_NONE;
        recover(follower);
    } else if (!tracking->trajectory.on_path) {
        if (ww_is_supported(follower->physics, &follower->player) && !join_path(follower))
            ww_trajectory_brake(&tracking->trajectory, follower->physics, follower->player,
                                ww_step_reached(follower));
    } else if (may_see_further) {
        look_further(follower);
    }
    if (state == WW_FOLLOW_MOVING && ww_has_path(follower))
        watch_progress(follower);
    return state;
}

static ww_follow_state track_off_path(ww_follower *follower, ww_command *command) {
    ww_tracking *tracking = &follower->tracking;
    if (ww_must_surface(follower)) {
        ww_drop_maneuvers(tracking);
        tracking->anchored = false;
        command->controls = (ww_controls){.jump = true};
        return WW_FOLLOW_PLANNING;
    }
    bool ending = follower->ending != WW_FOLLOW_IDLE;
    bool must_brake = ww_has_maneuvers(tracking)
                          ? ending || follower->replanning.ticks > SEARCH_ON_THE_RUN
                          : !tracking->anchored;
    if (must_brake)
        brake(follower);
    if (!ending)
        return follower->replanning.searching ? WW_FOLLOW_PLANNING : WW_FOLLOW_WAITING;
    bool stopped =
        !ww_has_maneuvers(tracking) && (ww_is_supported(follower->physics, &follower->player) ||
                                        follower->ending != WW_FOLLOW_STOPPED);
    return stopped || follower->replanning.ticks > WW_LONGEST_ENDING ? follower->ending
                                                                     : WW_FOLLOW_MOVING;
}

void ww_track(ww_follower *follower, ww_command *command) {
    ww_tracking *tracking = &follower->tracking;
    ww_trajectory *trajectory = &tracking->trajectory;
    if (tracking->poured.is_out) {
        ww_drop_maneuvers(tracking);
        tracking->anchored = false;
        command->state = WW_FOLLOW_WORKING;
        if (ww_scoop_up(follower, command))
            return;
    }
    bool may_see_further = pass_finished_maneuvers(follower) || tracking->has_finished_job;
    tracking->has_finished_job = false;
    ww_check_anchor(follower);
    size_t next = trajectory->next, count = trajectory->count;
    if (!ww_has_maneuvers(tracking) ||
        !ww_trajectory_holds(trajectory, follower->physics, follower->player))
        ww_drop_maneuvers(tracking);

    command->controls = ww_hold_still(follower);
    if (!ww_leave_harm(follower, command))
        command->state = ww_has_path(follower) ? track_on_path(follower, may_see_further, command)
                                               : track_off_path(follower, command);
    /* In mid-air, maneuvers that are in doubt are better than none. */
    if (!ww_has_maneuvers(tracking) && !ww_is_supported(follower->physics, &follower->player)) {
        trajectory->next = next;
        trajectory->count = count;
    }
    /* A new trajectory may begin with a maneuver that is over already. */
    pass_finished_maneuvers(follower);
    if (!ww_has_maneuvers(tracking)) {
        /* A client abandons a dig as soon as it is not given. */
        if (tracking->job.under_way && command->action.kind == WW_ACTION_NONE &&
            !ww_action_is_done(&tracking->job, follower->physics->world))
            tracking->job.action.kind = WW_ACTION_NONE;
        return;
    }
    ww_maneuver *maneuver = &trajectory->maneuvers[trajectory->next];
    command->controls = ww_maneuver_steer(follower->physics, maneuver, &follower->player);
    ww_pour_in_time(follower, maneuver, command);
    if (command->action.kind == WW_ACTION_NONE)
        ww_dig_ahead(follower, command);
}
