/* What a player at rest on the path does next: work, wait, set off or end. */
#include "voxel/follow/follower.h"

#define SAMPLING_ROUNDS 12 /* ticks spent on a move before it is given up */
#define TIME_TO_BREATHE 200
#define TIME_TO_PREPARE 60

static void note_finished_job(ww_follower *follower) {
    ww_path *path = &follower->path;
    ww_pending_action *job = &follower->tracking.job;
    if (job->action.kind == WW_ACTION_NONE || !ww_action_is_done(job, follower->physics->world))
        return;
    if (job->under_way)
        ww_remember_edit(&follower->edits, job);
    job->action.kind = WW_ACTION_NONE;
    path->states.items[job->step].jobs_done++;
    follower->tracking.has_finished_job = true;
    ww_path_accept_changes(path, follower->physics);
}

void ww_review_path(ww_follower *follower) {
    const ww_path *path = &follower->path;
    const ww_pending_action *job = &follower->tracking.job;
    note_finished_job(follower);
    ww_action_kind undone = ww_review_edits(&follower->edits, follower->physics->world);
    if (undone != WW_ACTION_NONE && follower->ending == WW_FOLLOW_IDLE)
        ww_note_refusal(follower, undone);
    if (!ww_has_path(follower))
        return;
    /* While a job is under way, half a door may have swung or a block have left the hand. */
    if (job->action.kind != WW_ACTION_NONE && job->under_way && job->action.kind != WW_ACTION_DIG)
        return;
    if (ww_path_is_disturbed(path, follower->physics))
        ww_reset_path(follower, WW_RESET_BLOCK_CHANGED);
    else if (follower->options.plan.abilities.place > 0 &&
             ww_path_blocks_needed(path) > WW_MAX(follower->seen.blocks_left, 0))
        ww_reset_path(follower, WW_RESET_NO_BLOCKS);
}

static ww_follow_state work(ww_follower *follower, ww_command *command) {
    const ww_reset FAILURES[] = {[WW_ACTION_USE] = WW_RESET_USE_FAILED,
                                 [WW_ACTION_DIG] = WW_RESET_DIG_FAILED,
                                 [WW_ACTION_PLACE] = WW_RESET_PLACE_FAILED};
    ww_pending_action *job = &follower->tracking.job;
    if (job->action.kind == WW_ACTION_NONE)
        *job = ww_next_action(&follower->path, follower->path.reached + 1, follower->physics,
                              &follower->player, &follower->options.plan.abilities);
    if (ww_action_is_done(job, follower->physics->world) ||
        ww_perform_action(job, follower->physics, &follower->player, &follower->seen, command))
        return WW_FOLLOW_WORKING;
    /* A client reports a block that the server did not set as an error of its own. */
    if (job->action.kind == WW_ACTION_PLACE ||
        (job->action.kind == WW_ACTION_DIG && job->attempts > 0))
        ww_remember_refusal(&follower->edits, job->action.cell, job->before, false);
    ww_reset_path(follower, FAILURES[job->action.kind]);
    return WW_FOLLOW_PLANNING;
}

/* A door that a plate opens gets no click, which would shut it again. */
static ww_follow_state prepare(ww_follower *follower, ww_command *command) {
    ww_path *path = &follower->path;
    int32_t *waited = &follower->tracking.waited_ticks;
    bool needs_bucket = path->steps.items[path->reached + 1].needs_bucket;
    if ((needs_bucket && *waited > 0 && follower->seen.action_failed) ||
        *waited > TIME_TO_PREPARE) {
        *waited = 0;
        ww_reset_path(follower, WW_RESET_USE_FAILED);
        return WW_FOLLOW_PLANNING;
    }
    path->states.items[path->reached + 1].prepared =
        needs_bucket ? ww_take_bucket(follower, command)
                     : ww_path_door_has_opened(path, follower->physics, path->reached);
    *waited = ww_path_needs_preparing(path, path->reached + 1) ? *waited + 1 : 0;
    return WW_FOLLOW_WORKING;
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
    if (follower->surfacing.is_on && follower->tracking.waited_ticks++ < TIME_TO_BREATHE)
        return WW_FOLLOW_WAITING;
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
    }
    /* An exact jump leaves no margin, so the last rounds ask for none. */
    double margin = tracking->sampling_ticks > SAMPLING_ROUNDS / 2 ? 0 : WW_HARM_MARGIN / 3;
    if (!ww_trajectory_by_sampling(&tracking->trajectory, query, margin, &tracking->random) &&
        tracking->sampling_ticks > SAMPLING_ROUNDS)
        ww_reset_path(follower, WW_RESET_STUCK);
}

ww_follow_state ww_carry_on_from_rest(ww_follower *follower, ww_command *command) {
    const ww_path *path = &follower->path;
    if (follower->replanning.searching && path->reached >= follower->replanning.splice)
        return WW_FOLLOW_PLANNING;
    if (path->reached + 1 == path->steps.count)
        return end_path(follower);
    if (path->states.items[path->reached + 1].jobs_done <
        ww_job_count(&path->steps.items[path->reached + 1]))
        return work(follower, command);
    if (ww_path_needs_preparing(path, path->reached + 1))
        return prepare(follower, command);
    ww_steering_query query = ww_steering_query_of(follower);
    if (query.halt == path->reached) {
        if (follower->tracking.waited_ticks++ < TIME_TO_BREATHE)
            return WW_FOLLOW_WAITING;
        ww_reset_path(follower, WW_RESET_STUCK);
        return WW_FOLLOW_PLANNING;
    }
    set_off(follower, &query);
    return WW_FOLLOW_MOVING;
}

void ww_continue_bridge(ww_follower *follower) {
    const ww_path *path = &follower->path;
    ww_tracking *tracking = &follower->tracking;
    size_t next = path->reached + 1;
    if (next + 1 >= path->steps.count || ww_path_has_jobs(path, next) ||
        !follower->player.on_ground)
        return;
    const ww_step *step = &path->steps.items[next];
    bool is_straight = step[1].cell.x - step->cell.x == step->cell.x - step[-1].cell.x &&
                       step[1].cell.z - step->cell.z == step->cell.z - step[-1].cell.z;
    if (step->move != WW_MOVE_BRIDGE || step[1].move != WW_MOVE_BRIDGE || !is_straight ||
        ww_job_count(&step[1]) != 1 ||
        !ww_same_cell(ww_cell_of(follower->player.position), step->cell))
        return;
    ww_reach_step(follower, next);
    tracking->anchor = ww_step_reached(follower);
    tracking->anchored = true;
}
