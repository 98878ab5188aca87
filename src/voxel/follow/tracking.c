/* Taking the player along the path: keeping a trajectory that works, and seeing to whatever the
 * path halts for. */
#include "voxel/follow/follower.h"

#define LOOK_AGAIN_WITHIN 36  /* the planner's ticks left on a trajectory */
#define SAMPLING_ROUNDS 12    /* ticks spent on a move before it is given up */
#define SEARCH_ON_THE_RUN 3   /* ticks of searching before the player brakes */
#define SEARCH_UNDER_WATER 20 /* and before a diver makes for the air */
#define LONGEST_STOP 300      /* ticks after which an end is given, at rest or not */
#define TIME_TO_BREATHE 200
#define TIME_TO_PREPARE 60
#define ESCAPE_EVERY 5 /* ticks between searches for a way out of harm */
#define SHOVE 0.3      /* blocks from where the last trajectory ended */

static bool has_maneuvers(const ww_tracking *tracking) {
    return tracking->trajectory.next < tracking->trajectory.count;
}

static void drop_maneuvers(ww_tracking *tracking) {
    tracking->trajectory.count = tracking->trajectory.next = 0;
    tracking->braking = tracking->escaping = false;
}

void ww_leave_path(ww_tracking *tracking) {
    tracking->trajectory.on_path = false;
    tracking->job.action.kind = WW_ACTION_NONE;
    tracking->sampling_ticks = 0;
    tracking->stalled_ticks = 0;
}

static void reach_step(ww_follower *follower, size_t step) {
    ww_tracking *tracking = &follower->tracking;
    if (step > follower->path.reached) {
        tracking->sampling_ticks = tracking->waited_ticks = 0;
        tracking->stalled_ticks = 0;
    }
    follower->path.reached = step;
}

static void note_finished_job(ww_follower *follower) {
    ww_path *path = &follower->path;
    ww_pending_action *job = &follower->tracking.job;
    if (job->action.kind == WW_ACTION_NONE || !ww_action_is_done(job, follower->physics->world))
        return;
    if (job->under_way)
        ww_remember_edit(&follower->edits, job);
    job->action.kind = WW_ACTION_NONE;
    path->states.items[path->reached + 1].jobs_done++;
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
        tracking->anchored = maneuver->pace >= WW_PAUSE;
    }
    return trajectory->next > first;
}

/* Digging and placing need the player only to be inside the cell. A door needs room to swing. */
static bool may_work_off_centre(const ww_path *path, size_t step) {
    return step + 1 < path->steps.count && ww_path_has_jobs(path, step + 1) &&
           path->steps.items[step + 1].use_count == 0;
}

static ww_steering_query query_of(ww_follower *follower) {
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
                               .halt = halt,
                               .halt_pace = may_work_off_centre(path, halt) ? WW_PAUSE : WW_SETTLE,
                               .sprint_jumps = follower->options.sprint_jumps &&
                                               !follower->player.effects.hungry};
}

static ww_target step_reached(ww_follower *follower) {
    return ww_target_of_step(follower->physics, &follower->path, follower->path.reached);
}

static bool is_anchored_at(const ww_tracking *tracking, ww_vector at) {
    return tracking->anchored && ww_distance_xz(tracking->anchor.at, at) < 0.01 &&
           fabs(tracking->anchor.at.y - at.y) < 0.01;
}

static bool escape(ww_follower *follower) {
    ww_tracking *tracking = &follower->tracking;
    if (tracking->escape_wait > 0)
        return false;
    tracking->escape_wait = ESCAPE_EVERY;
    tracking->escaping =
        ww_trajectory_escape(&tracking->trajectory, follower->physics, &follower->player);
    return tracking->escaping;
}

static void brake(ww_follower *follower) {
    ww_tracking *tracking = &follower->tracking;
    ww_target stop;
    if (tracking->braking)
        return;
    if (ww_find_stop(follower->physics, &follower->player, &stop))
        tracking->braking =
            ww_trajectory_brake(&tracking->trajectory, follower->physics, follower->player, stop);
    else if (!has_maneuvers(tracking) && !ww_is_supported(follower->physics, &follower->player))
        escape(follower);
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
    if (ww_trajectory_brake(&tracking->trajectory, follower->physics, follower->player,
                            step_reached(follower)))
        return;
    if (ww_is_supported(follower->physics, &follower->player))
        ww_reset_path(follower, WW_RESET_OFF_ROUTE);
    else
        escape(follower);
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
        ww_perform_action(job, follower->physics, &follower->player, &follower->seen, command))
        return WW_FOLLOW_WORKING;
    if (job->action.kind != WW_ACTION_USE && job->attempts > 0)
        ww_remember_refusal(&follower->edits, job->action.cell, false);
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

static ww_follow_state carry_on_from_rest(ww_follower *follower, ww_command *command) {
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
static void check_anchor(ww_follower *follower) {
    ww_tracking *tracking = &follower->tracking;
    ww_vector at = follower->player.position, anchor = tracking->anchor.at;
    bool leans = tracking->job.action.kind == WW_ACTION_PLACE && tracking->job.leans;
    double sag = tracking->anchor.support == WW_STANDING ? SHOVE : 1;
    if (has_maneuvers(tracking) || ww_distance_xz(at, anchor) > (leans ? 1 : SHOVE) ||
        at.y < anchor.y - sag || at.y > anchor.y + 2.6)
        tracking->anchored = false;
}

ww_controls ww_tread_water(ww_follower *follower) {
    const ww_player *player = &follower->player;
    if (!(ww_traits_around(follower->physics, player->position) & WW_TRAIT_WATER))
        return (ww_controls){0};
    drop_maneuvers(&follower->tracking);
    check_anchor(follower);
    if (player->breath < WW_PLAYER_BREATH / 2)
        follower->tracking.anchored = false;
    if (!follower->tracking.anchored &&
        ww_is_submerged(follower->physics, player->position, WW_POSE_STANDING))
        return (ww_controls){.jump = true};
    return ww_hold_still(follower);
}

static void watch_progress(ww_follower *follower) {
    ww_tracking *tracking = &follower->tracking;
    const ww_path *path = &follower->path;
    size_t next = WW_MIN(path->reached + 1, path->steps.count - 1);
    ww_vector factors;
    bool is_slowed = ww_is_entangled(follower->physics, follower->player.position, &factors);
    tracking->stalled_ticks += is_slowed ? factors.x / 2 : 1;
    if (tracking->stalled_ticks > 100 + 3 * ww_path_travel_ticks(path, path->reached, next)) {
        drop_maneuvers(tracking);
        ww_reset_path(follower, WW_RESET_STUCK);
    }
}

/* Whoever has just set a block of a bridge stands on it, and goes straight on to set the next. */
static void continue_bridge(ww_follower *follower) {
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
    reach_step(follower, next);
    tracking->anchor = step_reached(follower);
    tracking->anchored = true;
}

static ww_follow_state track_on_path(ww_follower *follower, bool maneuver_ended,
                                     ww_command *command) {
    ww_tracking *tracking = &follower->tracking;
    ww_follow_state state = WW_FOLLOW_MOVING;
    if (!has_maneuvers(tracking))
        continue_bridge(follower);
    ww_vector step = ww_centre_of(&follower->path.steps.items[follower->path.reached]);
    if (!has_maneuvers(tracking) && is_anchored_at(tracking, step)) {
        state = carry_on_from_rest(follower, command);
    } else if (!has_maneuvers(tracking)) {
        tracking->job.action.kind = WW_ACTION_NONE;
        recover(follower);
    } else if (!tracking->trajectory.on_path) {
        if (ww_is_supported(follower->physics, &follower->player) && !join_path(follower))
            ww_trajectory_brake(&tracking->trajectory, follower->physics, follower->player,
                                step_reached(follower));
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
           ww_is_submerged(follower->physics, follower->player.position, WW_POSE_STANDING);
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

/* ---- In harm ---- */

/* The block to dig first for a player who is buried. Sand and gravel are dug whatever the abilities
 * say, since they fell there. */
static bool find_burying_block(ww_follower *follower, ww_cell *cell) {
    ww_vector at = follower->player.position;
    for (int above = 1; above >= 0; above--) {
        *cell = ww_cell_of((ww_vector){at.x, at.y + above + 0.5, at.z});
        uint32_t traits = ww_form_at(follower->physics, cell->x, cell->y, cell->z)->traits;
        if (traits & WW_TRAIT_CUBE && traits & WW_TRAIT_FALLS)
            return true;
    }
    return false;
}

static bool dig_free(ww_follower *follower, ww_command *command) {
    ww_pending_action *job = &follower->tracking.rescue;
    ww_cell cell;
    if (!find_burying_block(follower, &cell)) {
        *job = (ww_pending_action){0};
        return false;
    }
    if (job->action.kind == WW_ACTION_NONE || !ww_same_cell(job->action.cell, cell))
        *job = ww_action_to_dig(follower->physics, &follower->player,
                                &follower->options.plan.abilities, cell);
    if (!job->under_way && job->attempts == 0 && job->ticks == 0)
        ww_reset_path(follower, WW_RESET_BLOCK_CHANGED);
    follower->replanning.ticks = 0;
    command->controls = (ww_controls){0};
    if (!ww_perform_action(job, follower->physics, &follower->player, &follower->seen, command))
        ww_give_up(follower, WW_FOLLOW_STUCK);
    return follower->ending == WW_FOLLOW_IDLE;
}

/* A maneuver may end before the whole body is out of the harm that it was to cross. */
static bool means_to_cross_harm(const ww_tracking *tracking) {
    const ww_maneuver *current = &tracking->trajectory.maneuvers[tracking->trajectory.next];
    return has_maneuvers(tracking) &&
           (current->crosses_harm || (tracking->trajectory.next > 0 && current[-1].crosses_harm));
}

/* Getting out of harm comes before any route. True if it takes this tick. */
static bool leave_harm(ww_follower *follower, ww_command *command) {
    ww_tracking *tracking = &follower->tracking;
    const ww_player *player = &follower->player;
    tracking->escape_wait -= tracking->escape_wait > 0;

    bool is_hurting = !player->effects.creative && ww_touches_harm(follower->physics, player, 0);
    if (is_hurting && !means_to_cross_harm(tracking) && escape(follower) &&
        follower->ending == WW_FOLLOW_IDLE)
        ww_reset_path(follower, WW_RESET_OFF_ROUTE);
    command->state = tracking->escaping ? WW_FOLLOW_MOVING : WW_FOLLOW_WORKING;
    return tracking->escaping ||
           (follower->ending == WW_FOLLOW_IDLE && dig_free(follower, command));
}

void ww_track(ww_follower *follower, ww_command *command) {
    ww_tracking *tracking = &follower->tracking;
    ww_trajectory *trajectory = &tracking->trajectory;
    if (tracking->poured.is_out) {
        drop_maneuvers(tracking);
        tracking->anchored = false;
        command->state = WW_FOLLOW_WORKING;
        if (ww_scoop_up(follower, command))
            return;
    }
    bool maneuver_ended = pass_finished_maneuvers(follower);
    check_anchor(follower);
    size_t next = trajectory->next, count = trajectory->count;
    if (!has_maneuvers(tracking) ||
        !ww_trajectory_holds(trajectory, follower->physics, follower->player))
        drop_maneuvers(tracking);

    command->controls = ww_hold_still(follower);
    if (!leave_harm(follower, command))
        command->state = ww_has_path(follower) ? track_on_path(follower, maneuver_ended, command)
                                               : track_off_path(follower, command);
    /* In mid-air, maneuvers that are in doubt are better than none. */
    if (!has_maneuvers(tracking) && !ww_is_supported(follower->physics, &follower->player)) {
        trajectory->next = next;
        trajectory->count = count;
    }
    pass_finished_maneuvers(
        follower); /* a new trajectory may begin with a maneuver that is over already */
    if (!has_maneuvers(tracking))
        return;
    ww_maneuver *maneuver = &trajectory->maneuvers[trajectory->next];
    command->controls = ww_maneuver_steer(follower->physics, maneuver, &follower->player);
    ww_pour_in_time(follower, maneuver, command);
}
