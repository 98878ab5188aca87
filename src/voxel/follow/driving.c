/* Taking the player along the course: keeping an itinerary that works, and seeing to whatever the
 * course halts for. */
#include "voxel/follow/follower.h"

#define LOOK_AGAIN_WITHIN 36  /* the planner's ticks left on an itinerary */
#define TRIAL_ROUNDS 12       /* ticks spent on a move before it is given up */
#define SEARCH_ON_THE_RUN 3   /* ticks of searching before the player brakes */
#define SEARCH_UNDER_WATER 20 /* and before a diver makes for the air */
#define LONGEST_STOP 300      /* ticks after which an end is given, at rest or not */
#define TIME_TO_BREATHE 200
#define SHOVE 0.3 /* blocks from where the last itinerary ended */

static bool has_legs(const ww_driving *driving) {
    return driving->itinerary.next < driving->itinerary.count;
}

static void drop_legs(ww_driving *driving) {
    driving->itinerary.count = driving->itinerary.next = 0;
    driving->braking = false;
}

void ww_leave_course(ww_driving *driving) {
    driving->itinerary.on_course = false;
    driving->job.action.kind = WW_ACTION_NONE;
    driving->trials = driving->stalled_ticks = 0;
}

static void reach_step(ww_follower *follower, size_t step) {
    ww_driving *driving = &follower->driving;
    if (step > follower->course.reached)
        driving->trials = driving->stalled_ticks = driving->waited_ticks = 0;
    follower->course.reached = step;
}

void ww_review_course(ww_follower *follower) {
    ww_course *course = &follower->course;
    ww_job_in_hand *job = &follower->driving.job;
    if (job->action.kind != WW_ACTION_NONE && ww_job_is_done(job, follower->physics->world)) {
        job->action.kind = WW_ACTION_NONE;
        course->notes.items[course->reached + 1].jobs_done++;
        ww_course_accept_changes(course, follower->physics);
    }
    /* While a job is under way, half a door may have swung or a block have left the hand. */
    if (job->action.kind != WW_ACTION_NONE && job->under_way && job->action.kind != WW_ACTION_DIG)
        return;
    if (ww_course_is_disturbed(course, follower->physics))
        ww_reset_course(follower, WW_RESET_BLOCK_CHANGED);
    else if (follower->options.plan.abilities.place > 0 &&
             ww_course_blocks_needed(course) > WW_MAX(follower->blocks_left, 0))
        ww_reset_course(follower, WW_RESET_NO_BLOCKS);
}

/* ---- The itinerary ---- */

/* Moves on past the legs that are over, and says whether there were any. */
static bool pass_finished_legs(ww_follower *follower) {
    ww_driving *driving = &follower->driving;
    ww_itinerary *itinerary = &driving->itinerary;
    size_t first = itinerary->next;
    for (; has_legs(driving); itinerary->next++) {
        ww_steered_leg *leg = &itinerary->legs[itinerary->next];
        if (!ww_leg_is_over(follower->physics, leg, &follower->player))
            break;
        if (itinerary->on_course)
            reach_step(follower, itinerary->steps[itinerary->next]);
        driving->anchor = leg->target;
        driving->anchored = leg->pace == WW_SETTLE;
    }
    return itinerary->next > first;
}

static ww_outlook outlook_of(ww_follower *follower) {
    const ww_course *course = &follower->course;
    size_t last = follower->routing.searching ? follower->routing.joint : course->steps.count - 1;
    last = WW_MIN(last, course->reached + 2 * WW_LOOKAHEAD_STEPS);
    return (ww_outlook){.physics = follower->physics,
                        .host = &follower->host,
                        .deadline = ww_deadline(follower),
                        .course = course,
                        .player = &follower->player,
                        .abilities = &follower->options.plan.abilities,
                        .halt = ww_course_next_halt(course, last, follower->player.breath),
                        .sprint_jumps =
                            follower->options.sprint_jumps && !follower->player.effects.hungry};
}

static ww_perch perch_of_step(ww_follower *follower, size_t step) {
    return ww_perch_at(follower->physics, ww_centre_of(&follower->course.steps.items[step]));
}

static bool is_anchored_at(const ww_driving *driving, ww_vector at) {
    return driving->anchored && ww_level_distance(driving->anchor.at, at) < 0.01 &&
           fabs(driving->anchor.at.y - at.y) < 0.01;
}

static void brake(ww_follower *follower) {
    ww_driving *driving = &follower->driving;
    ww_perch haven;
    if (!driving->braking && ww_find_haven(follower->physics, &follower->player, &haven))
        driving->braking =
            ww_itinerary_brake(&driving->itinerary, follower->physics, follower->player, haven);
}

/* Finds the player on the course, and an itinerary from there. */
static bool join_course(ww_follower *follower) {
    ww_driving *driving = &follower->driving;
    ww_outlook outlook = outlook_of(follower);
    size_t step = follower->course.reached;
    if (ww_is_supported(follower->physics, &follower->player) &&
        ww_course_locate(&follower->course, step, outlook.halt, &follower->player, &step))
        reach_step(follower, step);
    if (!ww_look_ahead(driving->lookahead, &outlook, step, &driving->itinerary))
        return false;
    driving->braking = false;
    return true;
}

static void look_further(ww_follower *follower) {
    ww_itinerary *itinerary = &follower->driving.itinerary;
    const ww_step *steps = follower->course.steps.items;
    size_t end = itinerary->steps[itinerary->count - 1];
    ww_outlook outlook = outlook_of(follower);
    bool runs_short = steps[end].cost - steps[follower->course.reached].cost < LOOK_AGAIN_WITHIN ||
                      itinerary->count - itinerary->next <= 2;
    if (end < outlook.halt && runs_short)
        ww_look_ahead(follower->driving.lookahead, &outlook, end, itinerary);
}

/* For a player with no legs to follow and not at rest on the course. */
static void recover(ww_follower *follower) {
    ww_driving *driving = &follower->driving;
    if (join_course(follower))
        return;
    ww_perch perch = perch_of_step(follower, follower->course.reached);
    if (ww_itinerary_brake(&driving->itinerary, follower->physics, follower->player, perch))
        return;
    if (ww_is_supported(follower->physics, &follower->player))
        ww_reset_course(follower, WW_RESET_OFF_ROUTE);
}

/* ---- At rest on the course ---- */

static ww_follow_state work(ww_follower *follower, ww_command *command) {
    static const ww_reset FAILURES[] = {[WW_ACTION_USE] = WW_RESET_USE_FAILED,
                                        [WW_ACTION_DIG] = WW_RESET_DIG_FAILED,
                                        [WW_ACTION_PLACE] = WW_RESET_PLACE_FAILED};
    ww_job_in_hand *job = &follower->driving.job;
    if (job->action.kind == WW_ACTION_NONE)
        *job = ww_job_take(&follower->course, follower->physics, &follower->player,
                           &follower->options.plan.abilities);
    if (ww_job_is_done(job, follower->physics->world) ||
        ww_job_work(job, follower->physics, &follower->player, command))
        return WW_FOLLOW_WORKING;
    ww_reset_course(follower, FAILURES[job->action.kind]);
    return WW_FOLLOW_PLANNING;
}

static bool meets_a_goal(const ww_follower *follower, ww_cell cell) {
    for (size_t i = 0; i < follower->goals.count; i++)
        if (ww_goal_is_met(follower->physics->world, &follower->goals.items[i], cell))
            return true;
    return false;
}

static ww_follow_state end_course(ww_follower *follower) {
    const ww_course *course = &follower->course;
    ww_outcome outcome = course->plan.outcome;
    if (meets_a_goal(follower, course->steps.items[course->reached].cell))
        return WW_FOLLOW_ARRIVED;
    if (outcome == WW_UNREACHABLE)
        return WW_FOLLOW_NO_ROUTE;
    if (outcome == WW_UNLOADED)
        return follower->driving.waited_ticks++ < follower->options.chunk_wait ? WW_FOLLOW_WAITING
                                                                               : WW_FOLLOW_UNLOADED;
    ww_reset_course(follower, WW_RESET_NONE); /* a budget ran out, or the goal has moved on */
    return WW_FOLLOW_PLANNING;
}

static void set_off(ww_follower *follower, const ww_outlook *outlook) {
    ww_driving *driving = &follower->driving;
    size_t step = follower->course.reached;
    driving->braking = false;
    if (driving->trials++ == 0) {
        if (ww_look_ahead(driving->lookahead, outlook, step, &driving->itinerary))
            return;
    } else if (!ww_itinerary_by_trial(&driving->itinerary, outlook, &driving->random) &&
               driving->trials > TRIAL_ROUNDS) {
        ww_reset_course(follower, WW_RESET_STUCK);
    }
}

static ww_follow_state carry_on_from_rest(ww_follower *follower, ww_command *command) {
    const ww_course *course = &follower->course;
    if (follower->routing.searching && course->reached >= follower->routing.joint)
        return WW_FOLLOW_PLANNING;
    if (course->reached + 1 == course->steps.count)
        return end_course(follower);
    if (ww_course_has_jobs(course, course->reached + 1))
        return work(follower, command);
    ww_outlook outlook = outlook_of(follower);
    if (outlook.halt == course->reached) {
        if (follower->driving.waited_ticks++ < TIME_TO_BREATHE)
            return WW_FOLLOW_WAITING;
        ww_reset_course(follower, WW_RESET_STUCK);
        return WW_FOLLOW_PLANNING;
    }
    set_off(follower, &outlook);
    return WW_FOLLOW_MOVING;
}

/* ---- One tick ---- */

/* The keys that keep a player with no legs to follow where they are, and afloat. */
static ww_controls hold_still(ww_follower *follower) {
    ww_driving *driving = &follower->driving;
    ww_perch perch = driving->anchor;
    if (!driving->anchored) {
        perch = ww_perch_at(follower->physics, follower->player.position);
        perch.at.y += perch.support == WW_SWIMMING;
    }
    ww_steered_leg leg = ww_leg_to_rest(perch);
    leg.ticks = 1;
    leg.facing = follower->last_controls.look;
    return ww_leg_steer(follower->physics, &leg, &follower->player);
}

static void watch_progress(ww_follower *follower) {
    ww_driving *driving = &follower->driving;
    const ww_course *course = &follower->course;
    const ww_step *step = &course->steps.items[course->reached];
    double cost = course->reached + 1 < course->steps.count ? step[1].cost - step->cost : 0;
    if (++driving->stalled_ticks > 100 + 3 * fmin(cost, 250)) {
        drop_legs(driving);
        ww_reset_course(follower, WW_RESET_STUCK);
    }
}

static ww_follow_state drive_on_course(ww_follower *follower, bool leg_ended, ww_command *command) {
    ww_driving *driving = &follower->driving;
    ww_follow_state state = WW_FOLLOW_MOVING;
    ww_vector step = ww_centre_of(&follower->course.steps.items[follower->course.reached]);
    if (!has_legs(driving) && is_anchored_at(driving, step)) {
        state = carry_on_from_rest(follower, command);
    } else if (!has_legs(driving)) {
        driving->job.action.kind = WW_ACTION_NONE;
        recover(follower);
    } else if (!driving->itinerary.on_course) {
        if (ww_is_supported(follower->physics, &follower->player) && !join_course(follower))
            ww_itinerary_brake(&driving->itinerary, follower->physics, follower->player,
                               perch_of_step(follower, follower->course.reached));
    } else if (leg_ended) {
        look_further(follower);
    }
    if (state == WW_FOLLOW_MOVING && ww_has_course(follower))
        watch_progress(follower);
    return state;
}

static bool must_surface(ww_follower *follower) {
    return follower->routing.searching && follower->routing.ticks > SEARCH_UNDER_WATER &&
           !follower->player.effects.creative && !follower->player.effects.water_breathing &&
           ww_is_submerged(follower->physics, follower->player.position);
}

static ww_follow_state drive_off_course(ww_follower *follower, ww_command *command) {
    ww_driving *driving = &follower->driving;
    if (must_surface(follower)) {
        drop_legs(driving);
        driving->anchored = false;
        command->controls = (ww_controls){.jump = true};
        return WW_FOLLOW_PLANNING;
    }
    bool ending = follower->ending != WW_FOLLOW_IDLE;
    bool must_brake = has_legs(driving) ? ending || follower->routing.ticks > SEARCH_ON_THE_RUN
                                        : !driving->anchored;
    if (must_brake)
        brake(follower);
    if (!ending)
        return follower->routing.searching ? WW_FOLLOW_PLANNING : WW_FOLLOW_WAITING;
    bool stopped = !has_legs(driving) && (ww_is_supported(follower->physics, &follower->player) ||
                                          follower->ending != WW_FOLLOW_STOPPED);
    return stopped || follower->routing.ticks > LONGEST_STOP ? follower->ending : WW_FOLLOW_MOVING;
}

/* A pillar's jump and a swimmer's bobbing do not count as leaving. */
static void check_anchor(ww_follower *follower) {
    ww_driving *driving = &follower->driving;
    ww_vector at = follower->player.position, anchor = driving->anchor.at;
    if (has_legs(driving) || ww_level_distance(at, anchor) > SHOVE || at.y < anchor.y - SHOVE ||
        at.y > anchor.y + 2.6)
        driving->anchored = false;
}

void ww_drive(ww_follower *follower, ww_command *command) {
    ww_driving *driving = &follower->driving;
    ww_itinerary *itinerary = &driving->itinerary;
    bool leg_ended = pass_finished_legs(follower);
    check_anchor(follower);
    size_t next = itinerary->next, count = itinerary->count;
    if (!has_legs(driving) || !ww_itinerary_holds(itinerary, follower->physics, follower->player))
        drop_legs(driving);

    command->controls = hold_still(follower);
    command->state = ww_has_course(follower) ? drive_on_course(follower, leg_ended, command)
                                             : drive_off_course(follower, command);
    /* In mid-air, legs that are in doubt are better than none. */
    if (!has_legs(driving) && !ww_is_supported(follower->physics, &follower->player)) {
        itinerary->next = next;
        itinerary->count = count;
    }
    pass_finished_legs(follower); /* a new itinerary may begin with a leg that is over already */
    if (has_legs(driving))
        command->controls =
            ww_leg_steer(follower->physics, &itinerary->legs[itinerary->next], &follower->player);
}
