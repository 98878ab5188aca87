/* Getting a path: searching a slice at a time, again after each failure, and further as unknown
 * ground arrives. */
#include "base/error.h"
#include "voxel/follow/follower.h"
#include "voxel/plan/explore.h"
#include "voxel/plan/timer.h"
#include "voxel/world/world.h"
#include "wendway/internal/player_tools.h"

#define STUCK_WEIGHT 16 /* of the failures in one place */
#define SAME_PLACE 2.5
#define MOST_FAILURES 1000
#define EARLY_START 6     /* ticks of searching after which the player sets off */
#define LONGEST_WAIT 200  /* ticks without a place to start from */
#define LONGEST_FALL 1200 /* or in the air; slow falling from the sky takes 900 */

/* A path that ends at unknown ground is extended when this many steps are left, from a step that
 * the player will not reach for a while. */
#define EXTEND_WITHIN 64
#define SPLICE_AHEAD 32
#define WATCHED_CHUNKS 5 /* each way from its end */
#define RETRY_EVERY 20   /* ticks of waiting there */

static void drop_path(ww_follower *follower) {
    ww_path_drop(&follower->path);
    ww_path_drop(&follower->replanning.first_route);
    ww_leave_path(&follower->tracking);
    follower->replanning.wanted = follower->replanning.searching = false;
    follower->replanning.provisional = false;
    follower->replanning.splice = 0;
    follower->replanning.ticks = 0;
}

void ww_give_up(ww_follower *follower, ww_follow_state ending) {
    ww_plan result = follower->path.plan;
    drop_path(follower);
    follower->path.plan.outcome = result.outcome;
    follower->path.plan.expanded = result.expanded;
    follower->ending = ending;
}

/* False when there have been too many. So is running out of memory, since without the record
 * nothing would bound the attempts. */
static bool note_failure(ww_follower *follower, bool blames_move) {
    ww_replanning *replanning = &follower->replanning;
    const ww_path *path = &follower->path;
    const ww_allocator *allocator = &follower->host.allocator;
    if (blames_move && path->reached + 1 < path->steps.count) {
        const ww_step *step = &path->steps.items[path->reached];
        if (!WW_APPEND(allocator, &replanning->failed_moves,
                       (ww_failed_move){step[0].cell, step[1].cell}))
            return false;
    }
    ww_failure failure = {follower->player.position, blames_move ? 3 : 1};
    int32_t weight = failure.weight;
    for (size_t i = 0; i < replanning->failures.count; i++) {
        ww_vector at = replanning->failures.items[i].at;
        if (ww_distance_xz(at, failure.at) + fabs(at.y - failure.at.y) < SAME_PLACE)
            weight += replanning->failures.items[i].weight;
    }
    return weight < STUCK_WEIGHT && replanning->failures.count < MOST_FAILURES &&
           WW_APPEND(allocator, &replanning->failures, failure);
}

void ww_restart_route(ww_follower *follower) {
    drop_path(follower);
    follower->replanning.wanted = true;
}

static void reset_path(ww_follower *follower, ww_reset reason, bool blames_move) {
    if (ww_has_path(follower))
        follower->pending_reset = reason;
    if (reason != WW_RESET_GOAL_CHANGED && !note_failure(follower, blames_move)) {
        ww_give_up(follower, WW_FOLLOW_STUCK);
        return;
    }
    ww_restart_route(follower);
}

void ww_reset_path(ww_follower *follower, ww_reset reason) {
    reset_path(follower, reason, reason >= WW_RESET_STUCK && reason <= WW_RESET_PLACE_FAILED);
}

void ww_note_refusal(ww_follower *follower, ww_action_kind kind) {
    ww_reset reason = kind == WW_ACTION_DIG ? WW_RESET_DIG_FAILED : WW_RESET_PLACE_FAILED;
    follower->replanning.caution = WW_AVOID_AREA;
    if (ww_forget_disproved_refusals(&follower->edits, follower->physics->world))
        follower->replanning.least_caution = WW_AVOID_AREA;
    reset_path(follower, reason, false);
    follower->pending_reset = reason;
}

/* ---- Unknown ground ---- */

static int32_t count_known_chunks(const ww_follower *follower) {
    ww_cell end = follower->path.steps.items[follower->path.steps.count - 1].cell;
    int32_t count = 0;
    for (int32_t z = -WATCHED_CHUNKS; z <= WATCHED_CHUNKS; z++) {
        for (int32_t x = -WATCHED_CHUNKS; x <= WATCHED_CHUNKS; x++) {
            const ww_chunk *chunk =
                ww_world_peek(follower->physics->world, (end.x >> 4) + x, (end.z >> 4) + z);
            count += chunk && ww_chunk_known(chunk);
        }
    }
    return count;
}

/* The count of chunks misses those that came during the search, or just as others went. */
static bool is_time_to_retry(const ww_follower *follower) {
    return follower->tracking.waited_ticks % RETRY_EVERY == 1 &&
           follower->path.reached + 1 == follower->path.steps.count &&
           follower->replanning.revision != follower->physics->revision;
}

/* The splice is one that the player reaches with air to breathe and without changing a block. */
static void extend_if_world_grew(ww_follower *follower) {
    const ww_path *path = &follower->path;
    ww_replanning *replanning = &follower->replanning;
    size_t last = path->steps.count - 1;
    if (path->plan.outcome != WW_UNLOADED || last - path->reached > EXTEND_WITHIN)
        return;
    int32_t known = count_known_chunks(follower);
    replanning->known_chunks = WW_MIN(replanning->known_chunks, known);
    size_t splice =
        ww_path_next_halt(path, WW_MIN(path->reached + SPLICE_AHEAD, last), WW_PLAYER_BREATH);
    bool may_have_grown = known > replanning->known_chunks || is_time_to_retry(follower);
    if (!may_have_grown || (splice < last && splice < path->reached + SPLICE_AHEAD))
        return;
    if (path->steps.items[splice].submerged && splice < last)
        return;
    follower->pending_reset = WW_RESET_CHUNK_LOADED;
    replanning->wanted = true;
    replanning->splice = splice;
    replanning->ticks = 0;
}

/* ---- Searching ---- */

/* The caller's extra costs pass through these, so that failed moves can be ruled out. */
static double step_cost(void *user, ww_cell from, ww_cell to) {
    const ww_follower *follower = user;
    for (size_t i = 0; i < follower->replanning.failed_moves.count; i++) {
        const ww_failed_move *move = &follower->replanning.failed_moves.items[i];
        if (ww_same_cell(move->from, from) && ww_same_cell(move->to, to))
            return INFINITY;
    }
    const ww_extra_costs *extra = &follower->options.plan.abilities.extra;
    return extra->step ? extra->step(extra->user, from, to) : 0;
}

static double dig_cost(void *user, ww_cell cell, ww_block block) {
    const ww_extra_costs *extra = &((ww_follower *)user)->options.plan.abilities.extra;
    return extra->dig ? extra->dig(extra->user, cell, block) : 0;
}

static double cell_cost(void *user, ww_cell cell) {
    const ww_extra_costs *own = &((ww_follower *)user)->options.plan.abilities.extra;
    return own->cell(own->user, cell);
}

static double place_cost(void *user, ww_cell cell) {
    const ww_extra_costs *extra = &((ww_follower *)user)->options.plan.abilities.extra;
    return extra->place ? extra->place(extra->user, cell) : 0;
}

/* Adds what the follower has learnt from its own work to the abilities. False if memory ran out. */
static bool add_edit_memory(ww_follower *follower, ww_abilities *abilities) {
    ww_edit_memory *edits = &follower->edits;
    ww_replanning *replanning = &follower->replanning;
    const ww_allocator *allocator = &follower->host.allocator;
    ww_prune_own_blocks(edits, follower->physics->world);
    bool has_room = true;
    replanning->own_blocks.count = replanning->no_work_boxes.count = 0;
    for (size_t i = 0; i < abilities->own_block_count; i++)
        has_room &= WW_APPEND(allocator, &replanning->own_blocks, abilities->own_blocks[i]);
    for (size_t i = 0; i < edits->own_count; i++)
        has_room &= WW_APPEND(allocator, &replanning->own_blocks, edits->own[i]);
    for (size_t i = 0; i < abilities->no_work_box_count; i++)
        has_room &= WW_APPEND(allocator, &replanning->no_work_boxes, abilities->no_work_boxes[i]);
    for (size_t i = 0; i < edits->refusal_count && replanning->caution != WW_AVOID_NOTHING; i++)
        has_room &= WW_APPEND(allocator, &replanning->no_work_boxes,
                              ww_refused_area(&edits->refusals[i], replanning->caution));
    abilities->own_blocks = replanning->own_blocks.items;
    abilities->own_block_count = replanning->own_blocks.count;
    abilities->no_work_boxes = replanning->no_work_boxes.items;
    abilities->no_work_box_count = replanning->no_work_boxes.count;
    return has_room;
}

static void fit_abilities(ww_abilities *abilities, ww_engine_rules rules,
                          const ww_effects *effects) {
    abilities->creative = effects->creative;
    abilities->speed = fmax(0.05, fmin(1 + effects->extra_speed, 20));
    abilities->sprint &= !effects->hungry;
    abilities->fly &= effects->creative && effects->may_fly;
    abilities->all_climbables &= rules.engine == WW_ENGINE_GAME;
    abilities->climbs_trapdoors &= ww_climbs_trapdoors(rules);
    abilities->climbs_free_vines &= rules.version >= 14;
    abilities->sprint_swims &= rules.engine == WW_ENGINE_GAME && ww_has_poses(rules);
    abilities->crouches &= ww_has_poses(rules);
    abilities->powder_snow &= rules.engine != WW_ENGINE_PRISMARINE;
}

void ww_fit_abilities(ww_plan_options *options, ww_rules rules, const ww_effects *effects) {
    fit_abilities(&options->abilities, ww_engine_rules_of(rules), effects);
}

static ww_plan_options options_for_player(ww_follower *follower) {
    const ww_player *player = &follower->player;
    ww_plan_options options = follower->options.plan;
    ww_abilities *abilities = &options.abilities;
    options.ignore_edits = true;
    fit_abilities(abilities, follower->physics->rules, &player->effects);
    abilities->place = WW_MIN(abilities->place, WW_MAX(follower->seen.blocks_left, 0));
    bool diving = !ww_has_path(follower) &&
                  ww_is_submerged(follower->physics, player->position, player->pose);
    abilities->breath = diving ? WW_MAX(player->breath, 0) : WW_PLAYER_BREATH;
    if (follower->replanning.failed_moves.count > 0)
        abilities->extra = (ww_extra_costs){
            .step = step_cost,
            .dig = dig_cost,
            .place = place_cost,
            .user = follower,
            .cell = follower->options.plan.abilities.extra.cell ? cell_cost : NULL};
    return options;
}

static bool must_stop_flying(ww_follower *follower) {
    return follower->player.flying && !options_for_player(follower).abilities.fly;
}

static bool has_ground_below(const ww_world *world, ww_cell cell) {
    for (; cell.y >= WW_WORLD_MIN_Y; cell.y--)
        if (ww_traits(ww_world_block(world, cell)) & (WW_TRAIT_SOLID | WW_LIQUID))
            return true;
    return false;
}

/* Only from a hover, so that the fall is straight down, and never into the void. */
static void stop_flying(ww_follower *follower) {
    ww_tracking *tracking = &follower->tracking;
    if (ww_has_maneuvers(tracking))
        return;
    if (has_ground_below(follower->physics->world, ww_cell_of(follower->player.position)))
        follower->player.flying = tracking->anchored = false;
    else
        ww_give_up(follower, WW_FOLLOW_NO_ROUTE);
}

static bool find_start(ww_follower *follower, ww_cell *start) {
    if (ww_has_path(follower)) {
        *start = follower->path.steps.items[follower->replanning.splice].cell;
        return true;
    }
    const ww_world *world = follower->physics->world;
    ww_vector at = follower->player.position;
    /* A player in the air is still on the old maneuvers, which know where to land. */
    if (follower->tracking.escaping || !ww_is_supported(follower->physics, &follower->player) ||
        must_stop_flying(follower) || ww_world_block(world, ww_cell_of(at)) == WW_BLOCK_UNKNOWN)
        return false;
    ww_target stop;
    if (ww_find_stop(follower->physics, &follower->player, &stop)) {
        *start = ww_cell_of(stop.at);
        return true;
    }
    return ww_world_start_cell(world, at.x, at.y, at.z, start) ||
           ww_world_nearest_stand(world, ww_cell_of(at), 2, start);
}

static int32_t patience_for_start(ww_follower *follower, ww_cell feet) {
    bool will_land = !ww_is_supported(follower->physics, &follower->player) &&
                     has_ground_below(follower->physics->world, feet);
    return will_land ? LONGEST_FALL : LONGEST_WAIT;
}

static void wait_for_start(ww_follower *follower) {
    ww_cell feet = ww_cell_of(follower->player.position);
    bool unknown = ww_world_block(follower->physics->world, feet) == WW_BLOCK_UNKNOWN;
    int32_t patience = unknown ? follower->options.chunk_wait : patience_for_start(follower, feet);
    if (follower->replanning.ticks > patience)
        ww_give_up(follower, unknown ? WW_FOLLOW_UNLOADED : WW_FOLLOW_STUCK);
    else if (must_stop_flying(follower))
        stop_flying(follower);
}

static ww_status finish_search(ww_follower *follower, const ww_plan *plan, ww_error *error) {
    follower->replanning.finished = true;
    return ww_adopt_route(follower, plan, error);
}

/* The planner refuses a goal in a block unless it may end nearby. To a player that is no route. */
static ww_status begin_search(ww_follower *follower, ww_cell start, ww_error *error) {
    ww_replanning *replanning = &follower->replanning;
    ww_plan_options options = options_for_player(follower);
    if (!add_edit_memory(follower, &options.abilities) ||
        !ww_mobs_add_threats(&follower->mobs, &follower->host.allocator, &options.abilities))
        return ww_fail_memory(error);
    const ww_goal *goals = follower->goals.items;
    size_t count = follower->goals.count;
    ww_goal air = ww_goal_of_air(follower);
    if (follower->surfacing.is_on) {
        /* Even air that is too far off is the best to make for. A client that has had its end does
         * no more work. */
        options.abilities.breath = WW_PLAYER_BREATH;
        options.abilities.dig = options.abilities.doors = options.nearest = false;
        options.abilities.place = 0;
        goals = &air;
        count = 1;
    }
    replanning->wanted = false;
    replanning->options = options;
    replanning->revision = follower->physics->revision;
    ww_explorer_continue_trip(replanning->planner, replanning->has_searched);
    replanning->has_searched = true;
    ww_status status =
        ww_world_route_begin(replanning->planner, start, goals, count, &options, error);
    replanning->searching = status == WW_OK;
    if (status != WW_BAD_ARGUMENT)
        return status;
    options.nearest = true;
    WW_TRY(ww_world_route_begin(replanning->planner, start, goals, count, &options, error));
    return finish_search(follower, &(ww_plan){.outcome = WW_UNREACHABLE, .cost = INFINITY}, error);
}

ww_status ww_adopt_route(ww_follower *follower, const ww_plan *plan, ww_error *error) {
    ww_replanning *replanning = &follower->replanning;
    bool rejoins = replanning->provisional && plan->count > 0;
    size_t splice = plan->count > 0 && !rejoins ? replanning->splice : 0;
    replanning->wanted = replanning->searching = replanning->provisional = false;
    replanning->splice = 0;
    if (splice == 0)
        ww_leave_path(&follower->tracking);
    if (rejoins ? !ww_join_final_route(follower, plan)
                : !ww_path_splice(&follower->path, follower->physics, splice, plan))
        return ww_fail_memory(error);
    if (plan->outcome == WW_BUDGET && plan->count <= 1)
        ww_give_up(follower, WW_FOLLOW_TIMED_OUT);
    else if (plan->count == 0 && plan->outcome == WW_UNLOADED)
        ww_give_up(follower, WW_FOLLOW_UNLOADED);
    else if (plan->count == 0)
        ww_give_up(follower, replanning->failed_moves.count ? WW_FOLLOW_STUCK : WW_FOLLOW_NO_ROUTE);
    else
        replanning->known_chunks = count_known_chunks(follower);
    return WW_OK;
}

static bool retry_with_less_caution(ww_follower *follower, const ww_plan *plan) {
    ww_replanning *replanning = &follower->replanning;
    if (plan->outcome != WW_UNREACHABLE || follower->edits.refusal_count == 0 ||
        replanning->least_caution == WW_AVOID_NOTHING)
        return false;
    drop_path(follower);
    replanning->wanted = true;
    replanning->caution = ++replanning->least_caution;
    return true;
}

static ww_status finish_improving(ww_follower *follower, const ww_plan *second, ww_error *error) {
    ww_plan better = ww_better_route(follower, second);
    ww_path_drop(&follower->replanning.first_route); /* which leaves its steps in place */
    return ww_surfaces_before(follower, &better) ? WW_OK : finish_search(follower, &better, error);
}

ww_status ww_continue_search(ww_follower *follower, double slice_ms, ww_error *error) {
    ww_replanning *replanning = &follower->replanning;
    ww_plan plan;
    ww_planner_set_slice(replanning->planner, &follower->host, slice_ms);
    WW_TRY(
        ww_world_route_continue(replanning->planner, follower->options.slice_nodes, &plan, error));
    if (plan.outcome == WW_SEARCHING)
        return WW_OK;
    if (ww_is_improving(replanning))
        return finish_improving(follower, &plan, error);
    if (retry_with_less_caution(follower, &plan) || ww_surfaces_before(follower, &plan))
        return WW_OK;
    return ww_is_worth_improving(follower, &plan) ? ww_begin_improving(follower, &plan, error)
                                                  : finish_search(follower, &plan, error);
}

ww_status ww_replan(ww_follower *follower, ww_error *error) {
    ww_replanning *replanning = &follower->replanning;
    if (ww_has_path(follower) && !replanning->searching)
        extend_if_world_grew(follower);
    replanning->ticks += replanning->ticks < INT32_MAX;
    ww_cell start;
    if (replanning->wanted && find_start(follower, &start))
        WW_TRY(begin_search(follower, start, error));
    else if (replanning->wanted)
        wait_for_start(follower);
    if (ww_is_improving(replanning) && ww_has_improved_long_enough(follower))
        return finish_improving(follower, &(ww_plan){.outcome = WW_BUDGET}, error);
    if (replanning->searching)
        WW_TRY(ww_continue_search(follower, follower->clock.search_ms, error));
    if (replanning->searching && !ww_has_path(follower) &&
        (ww_is_improving(replanning) || replanning->ticks % EARLY_START == 0))
        return ww_start_early(follower, error);
    return WW_OK;
}
