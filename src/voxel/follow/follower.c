/* The follower's public functions: goals, options, and what it makes of each observation. */
#include "voxel/follow/follower.h"

#include <string.h>

#include "base/error.h"
#include "base/options.h"
#include "base/services.h"

#define DEGREES 57.29577951308232 /* in a radian */
#define TELEPORT 4.5              /* blocks down in one tick, which is more than any fall */

const char *ww_follow_state_name(ww_follow_state state) {
    static const char *const names[] = {"idle",     "planning",  "moving",  "working",
                                        "waiting",  "arrived",   "stopped", "no-route",
                                        "unloaded", "timed-out", "stuck"};
    return (size_t)state < WW_COUNT(names) ? names[state] : NULL;
}

const char *ww_reset_name(ww_reset reset) {
    static const char *const names[] = {
        "none",       "goal-changed", "block-changed", "chunk-loaded", "off-route", "stuck",
        "use-failed", "dig-failed",   "place-failed",  "no-blocks",    "threatened"};
    return (size_t)reset < WW_COUNT(names) ? names[reset] : NULL;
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
    ww_path_release(&follower->replanning.first_route, &allocator);
    ww_release(&allocator, follower->replanning.no_work_boxes.items);
    ww_release(&allocator, follower->replanning.own_blocks.items);
    ww_release(&allocator, follower->replanning.failed_moves.items);
    ww_release(&allocator, follower->replanning.failures.items);
    ww_release(&allocator, follower->tracking.lookahead);
    ww_mobs_release(&follower->mobs, &allocator);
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
    follower->replanning.finished = false;
    follower->surfacing.is_on = follower->evasion.has_just_reset = false;
    follower->tracking = (ww_tracking){.lookahead = follower->tracking.lookahead};
}

void ww_follower_clear(ww_follower *follower) {
    forget_trip(follower);
    follower->has_player = false;
    follower->last_controls = (ww_controls){.look.z = 1};
}

ww_status ww_follower_go(ww_follower *follower, const ww_goal *goals, size_t goal_count,
                         const ww_follow_options *options, ww_error *error) {
    WW_TRY(ww_follow_options_check(options, error));
    ww_follow_options chosen = options ? *options : ww_follow_defaults();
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
    follower->surfacing.end = WW_FOLLOW_IDLE;
    follower->ticks = 0;
    follower->replanning.failures.count = 0;
    if (!follower->evasion.has_just_reset)
        follower->evasion = (ww_evasion){0};
    follower->replanning.has_searched = false;
    follower->replanning.caution = follower->replanning.least_caution = WW_AVOID_AREA;
    follower->tracking.waited_ticks = 0;
    ww_reset_path(follower, WW_RESET_GOAL_CHANGED);
    return WW_OK;
}

void ww_follower_stop(ww_follower *follower) {
    if (follower->surfacing.is_on && follower->surfacing.end != WW_FOLLOW_IDLE)
        return;
    follower->surfacing.is_on = false;
    if (is_active(follower))
        ww_give_up(follower, WW_FOLLOW_STOPPED);
}

const ww_plan *ww_follower_route(const ww_follower *follower, size_t *reached) {
    if (reached)
        *reached = follower->path.reached;
    return &follower->path.plan;
}

/* What a client does not tell, such as whether the player sprints or how far they have fallen,
 * comes from simulating the tick that it has just run. */
static ww_player predict(ww_follower *follower, const ww_observation *seen) {
    if (!follower->has_player)
        return ww_player_at(seen->position);
    ww_player before = follower->player, player = before;
    ww_physics_step(follower->physics, &player, &follower->last_controls);
    player.hurt_wait = before.hurt_wait;
    player.breath = before.breath;
    player.fall = before.fall;
    player.frozen = before.frozen;
    return player;
}

static ww_status observe(ww_follower *follower, const ww_observation *seen, ww_error *error) {
    ww_physics *physics = follower->physics;
    if (seen->rules.version != 0)
        WW_TRY(ww_physics_set_rules(physics, seen->rules, error));
    if (!isfinite(seen->yaw))
        return WW_FAIL(error, WW_BAD_ARGUMENT, "the player's yaw %g is not finite", seen->yaw);
    ww_physics_refresh(physics);
    double drop = follower->has_player ? follower->player.position.y - seen->position.y : 0;
    ww_player player = predict(follower, seen);
    player.position = seen->position;
    player.on_ground = seen->on_ground;
    player.effects = seen->effects;
    if (!player.flying || physics->rules.engine == WW_ENGINE_GAME)
        player.velocity = seen->velocity;
    WW_TRY(ww_check_player(&player, error));

    if (player.on_ground)
        ww_update_support(physics, &player);
    ww_update_damage(physics, &player, drop < TELEPORT ? drop : 0, follower->last_controls.sneak);
    if (seen->breath >= 0)
        player.breath = WW_MIN(seen->breath, WW_PLAYER_BREATH);
    follower->player = player;
    follower->has_player = true;
    follower->seen = *seen;
    return ww_mobs_observe(&follower->mobs, &follower->host.allocator, seen, error);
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
    ww_review_path(follower);
    WW_TRY(ww_replan(follower, error));
    ww_evade_mobs(follower);
    command->planned = follower->replanning.finished;
    follower->replanning.finished = false;
    command->reset = follower->pending_reset;
    follower->pending_reset = WW_RESET_NONE;
    ww_track(follower, command);
    command->upcoming = ww_upcoming_dig(follower);
    follower->state = command->state;
    follower->clock.ended = ww_now_ms(&follower->host);
    return WW_OK;
}

/* To the client, an end stands while the player goes for air, and the failure of that is no end. */
static void hide_surfacing(ww_follower *follower, ww_command *command) {
    ww_follow_state end = follower->surfacing.end;
    if (!is_active(follower))
        ww_end_surfacing(follower);
    command->state = end == WW_FOLLOW_IDLE ? follower->state : end;
    command->planned = false;
    command->reset = WW_RESET_NONE;
}

/* A look of no length leaves the head as it was. */
static ww_vector unit_look(ww_vector look, ww_vector before) {
    double length = sqrt(look.x * look.x + look.y * look.y + look.z * look.z);
    return length > 0 ? (ww_vector){look.x / length, look.y / length, look.z / length} : before;
}

static ww_controls controls_after_end(ww_follower *follower) {
    if (follower->state == WW_FOLLOW_IDLE)
        return (ww_controls){0};
    if (follower->options.tread_water && !follower->player.flying)
        return ww_tread_water(follower);
    return (ww_controls){.fly = follower->player.flying};
}

static void add_angles(ww_command *command, double yaw) {
    ww_vector look = command->controls.look;
    double level = sqrt(look.x * look.x + look.z * look.z);
    double turn = level > 0 ? remainder(atan2(-look.x, look.z) * DEGREES - yaw, 360) : 0;
    command->yaw = yaw + turn;
    command->pitch = -atan2(look.y, level) * DEGREES;
}

/* The JavaScript engines are given the move that the game would make, in place of the keys. */
static void replace_flight_keys(ww_follower *follower, ww_command *command) {
    ww_player next = follower->player;
    ww_vector at = next.position;
    ww_physics_step(follower->physics, &next, &command->controls);
    command->set_velocity = true;
    command->velocity =
        (ww_vector){next.position.x - at.x, next.position.y - at.y, next.position.z - at.z};
    command->controls = (ww_controls){.look = command->controls.look, .fly = true};
}

static void complete_command(ww_follower *follower, ww_command *command) {
    ww_controls *keys = &command->controls;
    if (!is_active(follower))
        *keys = controls_after_end(follower);
    keys->jump &= !ww_would_toggle_flight(&follower->player);
    keys->look = unit_look(keys->look, follower->last_controls.look);
    follower->last_controls = *keys;
    add_angles(command, follower->seen.yaw);
    command->nudge = ww_wall_clearance(follower->physics, &follower->player);
    if (keys->fly && follower->physics->rules.engine != WW_ENGINE_GAME)
        replace_flight_keys(follower, command);
}

ww_status ww_follower_tick(ww_follower *follower, const ww_observation *observation,
                           ww_command *command, ww_error *error) {
    *command = (ww_command){0};
    ww_status status = observe(follower, observation, error);
    if (status == WW_OK)
        ww_watch_breath(follower);
    command->state = follower->state;
    if (status == WW_OK && is_active(follower))
        status = decide(follower, command, error);
    else if (status == WW_OK)
        ww_review_edits(&follower->edits, follower->physics->world);
    if (status == WW_OK) {
        if (follower->surfacing.is_on)
            hide_surfacing(follower, command);
        complete_command(follower, command);
        return WW_OK;
    }
    *command = (ww_command){.state = WW_FOLLOW_IDLE, .controls.look = follower->last_controls.look};
    add_angles(command, follower->seen.yaw);
    ww_follower_clear(follower);
    return status;
}

ww_status ww_follower_search(ww_follower *follower, bool *searching, ww_error *error) {
    ww_status status = WW_OK;
    if (follower->replanning.searching) {
        ww_physics_refresh(follower->physics);
        status = ww_continue_search(follower, follower->options.slice_ms, error);
    }
    if (status != WW_OK)
        ww_follower_clear(follower);
    *searching = follower->replanning.searching;
    return status;
}
