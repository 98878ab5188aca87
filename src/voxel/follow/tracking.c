/* Taking the player along the path: keeping a trajectory that works, and seeing to whatever the
 * path halts for. */
#include "voxel/follow/follower.h"

#define LOOK_AGAIN_WITHIN 36  /* the planner's ticks left on a trajectory */
#define SAMPLING_ROUNDS 12    /* ticks spent on a move before it is given up */
#define SEARCH_ON_THE_RUN 3   /* ticks of searching before the player brakes */
#define SEARCH_UNDER_WATER 20 /* and before a diver makes for the air */
#define LONGEST_STOP 300      /* ticks after which an end is given, at rest or not */
#define TIME_TO_BREATHE 200
#define SHOVE 0.3 /* blocks from where the last trajectory ended */

static bool has_maneuvers(const ww_tracking *tracking) {
    return tracking->trajectory.next < tracking->trajectory.count;
}

static void drop_maneuvers(ww_tracking *tracking) {
    tracking->trajectory.count = tracking->trajectory.next = 0;
    tracking->braking = false;
}

void ww_leave_path(ww_tracking *tracking) {
    tracking->trajectory.on_path = false;
    tracking->job.action.kind = WW_ACTION_NONE;
    tracking->sampling_ticks = tracking->stalled_ticks = 0;
}

static void reach_step(ww_follower *follower, size_t step) {
    ww_tracking *tracking = &follower->tracking;
    if (step > follower->path.reached)
        tracking->sampling_ticks = tracking->stalled_ticks = tracking->waited_ticks = 0;
    follower->path.reached = step;
}

void ww_review_path(ww_follower *follower) {
    ww_path *path = &follower->path;
    ww_pending_action *job = &follower->tracking.job;
    if (job->action.kind != WW_ACTION_NONE && ww_action_is_done(job, follower->physics->world)) {
        job->action.kind = WW_ACTION_NONE;
        path->states.items[path->reached + 1].jobs_done++;
        ww_path_accept_changes(path, follower->physics);
    }
    /* While a job is under way, half a door may have swung or a block have left the hand. */
    if (job->action.kind != WW_ACTION_NONE && job->under_way && job->action.kind != WW_ACTION_DIG)
        return;
    if (ww_path_is_disturbed(path, follower->physics))
        ww_reset_path(follower, WW_RESET_BLOCK_CHANGED);
    else if (follower->options.plan.abilities.place > 0 &&
             ww_path_blocks_needed(path) > WW_MAX(follower->blocks_left, 0))
        ww_reset_path(follower, WW_RESET_NO_BLOCKS);
}

/* ---- The trajectory ---- */

/* Moves on past the maneuvers that are over, and says whether there were any. */
static bool pass_finished_maneuvers(ww_follower *follower) {
    ww_tracking *tracking = &follower->tracking;
    ww_trajectory *trajectory = &tracking->trajectory;
    size_t first = trajectory->next;
    for (; has_maneuvers(tracking); trajectory->next++) {
        ww_maneuver *maneuver = &trajectory->maneuvers[trajectory->next];
        if (!ww_maneuver_is_over(follower->physics, maneuver, &follower->player))
            break;
        if (trajectory->on_path)
            reach_step(follower, trajectory->steps[trajectory->next]);
        tracking->anchor = maneuver->target;
        tracking->anchored = maneuver->pace == WW_SETTLE;
    }
    return trajectory->next > first;
}

static ww_steering_query query_of(ww_follower *follower) {
    const ww_path *path = &follower->path;
    size_t last =
        follower->replanning.searching ? follower->replanning.splice : path->steps.count - 1;
    last = WW_MIN(last, path->reached + 2 * WW_LOOKAHEAD_STEPS);
    return (ww_steering_query){.physics = follower->physics,
                               .host = &follower->host,
                               .deadline = ww_deadline(follower),
                               .path = path,
                               .player = &follower->player,
                               .abilities = &follower->options.plan.abilities,
                               .halt = ww_path_next_halt(path, last, follower->player.breath),
                               .sprint_jumps = follower->options.sprint_jumps &&
                                               !follower->player.effects.hungry};
}

static ww_target target_of_step(ww_follower *follower, size_t step) {
    return ww_target_at(follower->physics, ww_centre_of(&follower->path.steps.items[step]));
}

static bool is_anchored_at(const ww_tracking *tracking, ww_vector at) {
    return tracking->anchored && ww_distance_xz(tracking->anchor.at, at) < 0.01 &&
           fabs(tracking->anchor.at.y - at.y) < 0.01;
}

static void brake(ww_follower *follower) {
    ww_tracking *tracking = &follower->tracking;
    ww_target stop;
    if (!tracking->braking && ww_find_stop(follower->physics, &follower->player, &stop))
        tracking->braking =
            ww_trajectory_brake(&tracking->trajectory, follower->physics, follower->player, stop);
}

/* Finds the player on the path, and a trajectory from there. */
static bool join_path(ww_follower *follower) {
    ww_tracking *tracking = &follower->tracking;
    ww_steering_query query = query_of(follower);
    size_t step = follower->path.reached;
    if (ww_is_supported(follower->physics, &follower->player) &&
        ww_path_locate(&follower->path, step, query.halt, &follower->player, &step))
        reach_step(follower, step);
    if (!ww_look_ahead(tracking->lookahead, &query, step, &tracking->trajectory))
        return false;
    tracking->braking = false;
    return true;
}

static void look_further(ww_follower *follower) {
    ww_trajectory *trajectory = &follower->tracking.trajectory;
    const ww_step *steps = follower->path.steps.items;
    size_t end = trajectory->steps[trajectory->count - 1];
    ww_steering_query query = query_of(follower);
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
    ww_target target = target_of_step(follower, follower->path.reached);
    if (ww_trajectory_brake(&tracking->trajectory, follower->physics, follower->player, target))
        return;
    if (ww_is_supported(follower->physics, &follower->player))
        ww_reset_path(follower, WW_RESET_OFF_ROUTE);
}

/* ---- At rest on the path ---- */

static ww_follow_state work(ww_follower *follower, ww_command *command) {
    static const ww_reset FAILURES[] = {[WW_ACTION_USE] = WW_RESET_USE_FAILED,
                                        [WW_ACTION_DIG] = WW_RESET_DIG_FAILED,
                                        [WW_ACTION_PLACE] = WW_RESET_PLACE_FAILED};
    ww_pending_action *job = &follower->tracking.job;
    if (job->action.kind == WW_ACTION_NONE)
        *job = ww_next_action(&follower->path, follower->physics, &follower->player,
                              &follower->options.plan.abilities);
    if (ww_action_is_done(job, follower->physics->world) ||
        ww_perform_action(job, follower->physics, &follower->player, command))
        return WW_FOLLOW_WORKING;
    ww_reset_path(follower, FAILURES[job->action.kind]);
    return WW_FOLLOW_PLANNING;
}

static bool meets_a_goal(const ww_follower *follower, ww_cell cell) {
    for (size_t i = 0; i < follower->goals.count; i++)
        if (ww_goal_is_met(follower->physics->world, &follower->goals.items[i], cell))
            return true;
    return false;
}

static ww_follow_state end_path(ww_follower *follower) {
    const ww_path *path = &follower->path;
    ww_outcome outcome = path->plan.outcome;
    if (meets_a_goal(follower, path->steps.items[path->reached].cell))
        return WW_FOLLOW_ARRIVED;
    if (outcome == WW_UNREACHABLE)
        return WW_FOLLOW_NO_ROUTE;
    if (outcome == WW_UNLOADED)
        return follower->tracking.waited_ticks++ < follower->options.chunk_wait
                   ? WW_FOLLOW_WAITING
                   : WW_FOLLOW_UNLOADED;
    ww_reset_path(follower, WW_RESET_NONE); /* a budget ran out, or the goal has moved on */
    return WW_FOLLOW_PLANNING;
}

static void set_off(ww_follower *follower, const ww_steering_query *query) {
    ww_tracking *tracking = &follower->tracking;
    size_t step = follower->path.reached;
    tracking->braking = false;
    if (tracking->sampling_ticks++ == 0) {
        if (ww_look_ahead(tracking->lookahead, query, step, &tracking->trajectory))
            return;
    } else if (!ww_trajectory_by_sampling(&tracking->trajectory, query, &tracking->random) &&
               tracking->sampling_ticks > SAMPLING_ROUNDS) {
        ww_reset_path(follower, WW_RESET_STUCK);
    }
}

static ww_follow_state carry_on_from_rest(ww_follower *follower, ww_command *command) {
    const ww_path *path = &follower->path;
    if (follower->replanning.searching && path->reached >= follower->replanning.splice)
        return WW_FOLLOW_PLANNING;
    if (path->reached + 1 == path->steps.count)
        return end_path(follower);
    if (ww_path_has_jobs(path, path->reached + 1))
        return work(follower, command);
    ww_steering_query query = query_of(follower);
    if (query.halt == path->reached) {
        if (follower->tracking.waited_ticks++ < TIME_TO_BREATHE)
            return WW_FOLLOW_WAITING;
        ww_reset_path(follower, WW_RESET_STUCK);
        return WW_FOLLOW_PLANNING;
    }
    set_off(follower, &query);
    return WW_FOLLOW_MOVING;
}

/* ---- One tick ---- */

/* The keys that keep a player with no maneuvers to follow where they are, and afloat. */
static ww_controls hold_still(ww_follower *follower) {
    ww_tracking *tracking = &follower->tracking;
    ww_target target = tracking->anchor;
    if (!tracking->anchored) {
        target = ww_target_at(follower->physics, follower->player.position);
        target.at.y += target.support == WW_SWIMMING;
    }
    ww_maneuver maneuver = ww_maneuver_to_rest(target);
    maneuver.ticks = 1;
    maneuver.facing = follower->last_controls.look;
    return ww_maneuver_steer(follower->physics, &maneuver, &follower->player);
}

static void watch_progress(ww_follower *follower) {
    ww_tracking *tracking = &follower->tracking;
    const ww_path *path = &follower->path;
    const ww_step *step = &path->steps.items[path->reached];
    double cost = path->reached + 1 < path->steps.count ? step[1].cost - step->cost : 0;
    if (++tracking->stalled_ticks > 100 + 3 * fmin(cost, 250)) {
        drop_maneuvers(tracking);
        ww_reset_path(follower, WW_RESET_STUCK);
    }
}

static ww_follow_state track_on_path(ww_follower *follower, bool maneuver_ended,
                                     ww_command *command) {
    ww_tracking *tracking = &follower->tracking;
    ww_follow_state state = WW_FOLLOW_MOVING;
    ww_vector step = ww_centre_of(&follower->path.steps.items[follower->path.reached]);
    if (!has_maneuvers(tracking) && is_anchored_at(tracking, step)) {
        state = carry_on_from_rest(follower, command);
    } else if (!has_maneuvers(tracking)) {
        tracking->job.action.kind = WW_ACTION_NONE;
        recover(follower);
    } else if (!tracking->trajectory.on_path) {
        if (ww_is_supported(follower->physics, &follower->player) && !join_path(follower))
            ww_trajectory_brake(&tracking->trajectory, follower->physics, follower->player,
                                target_of_step(follower, follower->path.reached));
    } else if (maneuver_ended) {
        look_further(follower);
    }
    if (state == WW_FOLLOW_MOVING && ww_has_path(follower))
        watch_progress(follower);
    return state;
}

static bool must_surface(ww_follower *follower) {
    return follower->replanning.searching && follower->replanning.ticks > SEARCH_UNDER_WATER &&
           !follower->player.effects.creative && !follower->player.effects.water_breathing &&
           ww_is_submerged(follower->physics, follower->player.position);
}

static ww_follow_state track_off_path(ww_follower *follower, ww_command *command) {
    ww_tracking *tracking = &follower->tracking;
    if (must_surface(follower)) {
        drop_maneuvers(tracking);
        tracking->anchored = false;
        command->controls = (ww_controls){.jump = true};
        return WW_FOLLOW_PLANNING;
    }
    bool ending = follower->ending != WW_FOLLOW_IDLE;
    bool must_brake = has_maneuvers(tracking)
                          ? ending || follower->replanning.ticks > SEARCH_ON_THE_RUN
                          : !tracking->anchored;
    if (must_brake)
        brake(follower);
    if (!ending)
        return follower->replanning.searching ? WW_FOLLOW_PLANNING : WW_FOLLOW_WAITING;
    bool stopped =
        !has_maneuvers(tracking) && (ww_is_supported(follower->physics, &follower->player) ||
                                     follower->ending != WW_FOLLOW_STOPPED);
    return stopped || follower->replanning.ticks > LONGEST_STOP ? follower->ending
                                                                : WW_FOLLOW_MOVING;
}

/* A pillar's jump and a swimmer's bobbing do not count as leaving. */
static void check_anchor(ww_follower *follower) {
    ww_tracking *tracking = &follower->tracking;
    ww_vector at = follower->player.position, anchor = tracking->anchor.at;
    if (has_maneuvers(tracking) || ww_distance_xz(at, anchor) > SHOVE || at.y < anchor.y - SHOVE ||
        at.y > anchor.y + 2.6)
        tracking->anchored = false;
}

void ww_track(ww_follower *follower, ww_command *command) {
    ww_tracking *tracking = &follower->tracking;
    ww_trajectory *trajectory = &tracking->trajectory;
    bool maneuver_ended = pass_finished_maneuvers(follower);
    check_anchor(follower);
    size_t next = trajectory->next, count = trajectory->count;
    if (!has_maneuvers(tracking) ||
        !ww_trajectory_holds(trajectory, follower->physics, follower->player))
        drop_maneuvers(tracking);

    command->controls = hold_still(follower);
    command->state = ww_has_path(follower) ? track_on_path(follower, maneuver_ended, command)
                                           : track_off_path(follower, command);
    /* In mid-air, maneuvers that are in doubt are better than none. */
    if (!has_maneuvers(tracking) && !ww_is_supported(follower->physics, &follower->player)) {
        trajectory->next = next;
        trajectory->count = count;
    }
    pass_finished_maneuvers(
        follower); /* a new trajectory may begin with a maneuver that is over already */
    if (has_maneuvers(tracking))
        command->controls = ww_maneuver_steer(
            follower->physics, &trajectory->maneuvers[trajectory->next], &follower->player);
}
