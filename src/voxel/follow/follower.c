/* The follower's public face: goals, options, and what it makes of each observation. */
#include "voxel/follow/follower.h"

#include <string.h>

#include "base/error.h"
#include "base/services.h"

#define TELEPORT 4.5 /* blocks down in one tick, which is more than any fall */

const char *ww_follow_state_name(ww_follow_state state) {
    static const char *const names[] = {"idle",     "planning",  "moving",  "working",
                                        "waiting",  "arrived",   "stopped", "no-route",
                                        "unloaded", "timed-out", "stuck"};
    return (size_t)state < WW_COUNT(names) ? names[state] : NULL;
}

const char *ww_reset_name(ww_reset reset) {
    static const char *const names[] = {
        "none",  "goal-changed", "block-changed", "chunk-loaded", "off-route",
        "stuck", "use-failed",   "dig-failed",    "place-failed", "no-blocks"};
    return (size_t)reset < WW_COUNT(names) ? names[reset] : NULL;
}

ww_follow_options ww_follow_defaults(void) {
    return (ww_follow_options){.plan = ww_plan_defaults(),
                               .sprint_jumps = true,
                               .slice_nodes = 20000,
                               .slice_ms = 3,
                               .chunk_wait = 200};
}

ww_status ww_follower_create(const ww_host *host, const ww_world *world, const ww_rules *rules,
                             ww_follower **follower, ww_error *error) {
    ww_host own = ww_host_copy(host);
    ww_follower *made = ww_allocate_zeroed(&own.allocator, 1, sizeof *made);
    if (!made)
        return ww_fail_memory(error);
    made->host = own;
    made->tracking.lookahead = ww_lookahead_create(&own.allocator);
    ww_status status = made->tracking.lookahead ? WW_OK : ww_fail_memory(error);
    if (status == WW_OK)
        status = ww_physics_create(host, world, rules, &made->physics, error);
    if (status == WW_OK)
        status = ww_planner_create(world, &made->replanning.planner, error);
    if (status != WW_OK) {
        ww_follower_destroy(made);
        return status;
    }
    ww_follower_clear(made);
    *follower = made;
    return WW_OK;
}

void ww_follower_destroy(ww_follower *follower) {
    if (!follower)
        return;
    ww_allocator allocator = follower->host.allocator;
    ww_planner_destroy(follower->replanning.planner);
    ww_physics_destroy(follower->physics);
    ww_path_release(&follower->path, &allocator);
    ww_release(&allocator, follower->replanning.failed_moves.items);
    ww_release(&allocator, follower->replanning.failures.items);
    ww_release(&allocator, follower->tracking.lookahead);
    ww_release(&allocator, follower->goals.items);
    ww_release(&allocator, follower);
}

static bool is_active(const ww_follower *follower) {
    return follower->state != WW_FOLLOW_IDLE && follower->state < WW_FOLLOW_ARRIVED;
}

static void forget_trip(ww_follower *follower) {
    ww_give_up(follower, WW_FOLLOW_IDLE);
    follower->state = WW_FOLLOW_IDLE;
    follower->pending_reset = WW_RESET_NONE;
    follower->replanning.failed_moves.count = 0;
    follower->tracking = (ww_tracking){.lookahead = follower->tracking.lookahead};
}

void ww_follower_clear(ww_follower *follower) {
    forget_trip(follower);
    follower->has_player = false;
    follower->last_controls = (ww_controls){.look.z = 1};
}

static ww_status check_options(const ww_follow_options *options, ww_error *error) {
    if (options->slice_nodes == 0)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "a slice must have at least one node");
    if (!(options->slice_ms >= 0))
        return WW_FAIL(error, WW_BAD_ARGUMENT, "a slice's time %g is not 0 or more",
                       options->slice_ms);
    if (options->chunk_wait < 0)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "the wait for chunks %d is negative",
                       options->chunk_wait);
    return WW_OK;
}

ww_status ww_follower_go(ww_follower *follower, const ww_goal *goals, size_t goal_count,
                         const ww_follow_options *options, ww_error *error) {
    ww_follow_options chosen = options ? *options : ww_follow_defaults();
    WW_TRY(check_options(&chosen, error));
    if (goal_count == 0)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "there is no goal");
    if (!WW_RESERVE(&follower->host.allocator, &follower->goals, goal_count))
        return ww_fail_memory(error);
    memcpy(follower->goals.items, goals, goal_count * sizeof *goals);
    follower->goals.count = goal_count;
    follower->options = chosen;

    if (!is_active(follower))
        forget_trip(follower);
    follower->state = WW_FOLLOW_PLANNING;
    follower->ending = WW_FOLLOW_IDLE;
    follower->ticks = 0;
    follower->replanning.failures.count = 0;
    follower->tracking.waited_ticks = 0;
    ww_reset_path(follower, WW_RESET_GOAL_CHANGED);
    return WW_OK;
}

void ww_follower_stop(ww_follower *follower) {
    if (is_active(follower))
        ww_give_up(follower, WW_FOLLOW_STOPPED);
}

const ww_plan *ww_follower_route(const ww_follower *follower, size_t *reached) {
    if (reached)
        *reached = follower->path.reached;
    return &follower->path.plan;
}

/* What a client does not tell, such as how far the player has fallen, is worked out from the
 * observations and the keys between them. */
static ww_status observe(ww_follower *follower, const ww_observation *seen, ww_error *error) {
    ww_player player = follower->has_player ? follower->player : ww_player_at(seen->position);
    double drop = player.position.y - seen->position.y;
    bool took_off = player.on_ground && follower->last_controls.jump;
    player.position = seen->position;
    player.velocity = seen->velocity;
    player.on_ground = seen->on_ground;
    player.effects = seen->effects;
    WW_TRY(ww_check_player(&player, error));

    ww_physics *physics = follower->physics;
    ww_physics_refresh(physics);
    player.in_water = ww_is_swimming(physics, player.position);
    player.jump_wait = took_off && !player.in_water   ? WW_JUMP_INTERVAL
                       : follower->last_controls.jump ? WW_MAX(player.jump_wait - 1, 0)
                                                      : 0;
    ww_update_damage(physics, &player, drop < TELEPORT ? drop : 0, follower->last_controls.sneak);
    if (seen->breath >= 0)
        player.breath = WW_MIN(seen->breath, WW_PLAYER_BREATH);
    follower->player = player;
    follower->has_player = true;
    follower->blocks_left = seen->blocks_left;
    return WW_OK;
}

/* A client that has fallen behind runs several ticks in a row. They share their time: what one tick
 * took is taken off the next one's slice, less the pause between them. */
static void start_clock(ww_follower *follower) {
    ww_tick_clock *clock = &follower->clock;
    double slice = follower->options.slice_ms, now = ww_now_ms(&follower->host);
    double owed = fmin(clock->owed + (clock->ended - clock->began), slice);
    clock->owed = fmax(owed - (now - clock->ended), 0);
    clock->search_ms = fmax(slice - clock->owed, slice / 4);
    clock->began = clock->ended = now;
}

static ww_status decide(ww_follower *follower, ww_command *command, ww_error *error) {
    start_clock(follower);
    uint64_t most = follower->options.max_ticks;
    if (most > 0 && follower->ticks++ >= most && follower->ending == WW_FOLLOW_IDLE)
        ww_give_up(follower, WW_FOLLOW_TIMED_OUT);
    if (ww_has_path(follower))
        ww_review_path(follower);
    WW_TRY(ww_search_one_slice(follower, &command->planned, error));
    command->reset = follower->pending_reset;
    follower->pending_reset = WW_RESET_NONE;
    ww_track(follower, command);
    follower->state = command->state;
    follower->clock.ended = ww_now_ms(&follower->host);
    return WW_OK;
}

/* A look of no length leaves the head as it was. */
static ww_vector unit_look(ww_vector look, ww_vector before) {
    double length = sqrt(look.x * look.x + look.y * look.y + look.z * look.z);
    return length > 0 ? (ww_vector){look.x / length, look.y / length, look.z / length} : before;
}

ww_status ww_follower_tick(ww_follower *follower, const ww_observation *observation,
                           ww_command *command, ww_error *error) {
    *command = (ww_command){.state = follower->state};
    ww_vector look = follower->last_controls.look;
    ww_status status = observe(follower, observation, error);
    if (status == WW_OK && is_active(follower))
        status = decide(follower, command, error);
    if (status != WW_OK) {
        ww_follower_clear(follower);
        *command = (ww_command){.state = WW_FOLLOW_IDLE};
    }
    if (!is_active(follower))
        command->controls = (ww_controls){0};
    command->controls.look = unit_look(command->controls.look, look);
    follower->last_controls = command->controls;
    return status;
}
