/* Digging on the way to the place from which the route digs: while walking up to a wall, and while
 * falling down a shaft. The blocks are dug in the route's order, only sooner. */
#include "voxel/follow/aim.h"
#include "voxel/follow/follower.h"

#define REACH 4.4       /* blocks from the eyes, a little less than the game allows */
#define CONTACT 0.02    /* a block this near to the body may be holding it up or back */
#define LONGEST_WAY 100 /* ticks of a trajectory that are looked through */
#define MOST_STEPS_AWAY 6

/* In water the pitch steers, and in creative every block breaks at once. */
static bool has_free_hands(ww_follower *follower) {
    const ww_player *player = &follower->player;
    const ww_trajectory *trajectory = &follower->tracking.trajectory;
    return follower->options.dig_ahead && ww_has_path(follower) && trajectory->on_path &&
           !follower->replanning.wanted && !follower->replanning.searching &&
           !trajectory->maneuvers[trajectory->next].bucket && !player->effects.creative &&
           !player->in_water && !ww_is_climbing(follower->physics, player->position);
}

/* The first step ahead that has work left, if its next job is a dig that may begin early; else 0.
 */
static size_t step_to_dig_for(const ww_follower *follower) {
    const ww_path *path = &follower->path;
    size_t last = WW_MIN(path->reached + MOST_STEPS_AWAY, path->steps.count - 1);
    size_t index = ww_path_next_halt(path, last, follower->player.breath) + 1;
    if (index == path->steps.count)
        return 0;
    const ww_step *step = &path->steps.items[index];
    const ww_step_state *state = &path->states.items[index];
    bool is_dig = step->use_count == 0 && state->jobs_done < step->dig_count;
    return is_dig && !ww_path_needs_preparing(path, index) && !state->digs_at_rest ? index : 0;
}

static bool touches(const ww_player *player, ww_cell cell) {
    ww_bounds body = ww_body_at(player->position, -CONTACT, -CONTACT);
    return ww_box_holds(ww_cells_of(&body), cell);
}

/* The largest share of the job that a tick may do, given that break times are rounded up. */
static double most_progress(const ww_pending_action *job, const ww_player *player) {
    double slowdown = player->on_ground ? 1 : WW_DIG_SLOWDOWN;
    return job->dig_ticks > 1 ? 1 / ((job->dig_ticks - 1) * slowdown) : 1;
}

/* Whether the block could break while the trajectory still needs it, as a floor or a wall. `keys`
 * are those that its maneuver has just given. */
static bool could_break_too_soon(ww_follower *follower, const ww_pending_action *job,
                                 ww_controls keys) {
    const ww_trajectory *trajectory = &follower->tracking.trajectory;
    size_t index = trajectory->next;
    ww_maneuver maneuver = trajectory->maneuvers[index];
    ww_player player = follower->player;
    double progress = job->dig_ticks > 1 ? job->progress : 1;
    for (int32_t tick = 0; tick < LONGEST_WAY; tick++) {
        ww_physics_step(follower->physics, &player, &keys);
        if (progress >= 1 && touches(&player, job->action.cell))
            return true;
        progress += most_progress(job, &player);
        while (ww_maneuver_is_over(follower->physics, &maneuver, &player)) {
            if (++index == trajectory->count)
                return false;
            maneuver = trajectory->maneuvers[index];
        }
        keys = ww_maneuver_steer(follower->physics, &maneuver, &player);
    }
    return true;
}

/* Turns the head to the block. Keys that steer leave only the pitch free. */
static bool aim(ww_follower *follower, ww_action *action, ww_controls *keys) {
    ww_vector eyes = ww_eyes_of(&follower->player);
    if (!(ww_walks(keys) ? ww_aim_along(follower->physics, eyes, keys->look, action)
                         : ww_aim_at_block(follower->physics, eyes, action)))
        return false;
    ww_vector line = {action->point.x - eyes.x, action->point.y - eyes.y, action->point.z - eyes.z};
    if (line.x * line.x + line.y * line.y + line.z * line.z > REACH * REACH)
        return false;
    keys->look = line;
    return true;
}

/* False if the job cannot begin, or go on, in this tick. */
static bool dig(ww_follower *follower, ww_pending_action *job, ww_command *command) {
    if (job->under_way && follower->seen.action_failed) {
        follower->path.states.items[job->step].digs_at_rest = true;
        return false;
    }
    if (job->under_way)
        job->progress += most_progress(job, &follower->player);
    ww_controls keys = command->controls;
    bool is_aimed = aim(follower, &job->action, &keys);
    if (!(is_aimed || job->under_way) || could_break_too_soon(follower, job, keys))
        return false;
    command->controls = keys;
    command->action = job->action;
    command->action.begin = !job->under_way;
    job->under_way = true;
    return true;
}

void ww_dig_ahead(ww_follower *follower, ww_command *command) {
    ww_pending_action *job = &follower->tracking.job;
    size_t step = has_free_hands(follower) ? step_to_dig_for(follower) : 0;
    if (step > 0 && job->action.kind == WW_ACTION_NONE)
        *job = ww_next_action(&follower->path, step, follower->physics, &follower->player,
                              &follower->options.plan.abilities);
    if (step == 0 || ww_action_is_done(job, follower->physics->world) ||
        !dig(follower, job, command))
        job->action.kind = WW_ACTION_NONE;
}
