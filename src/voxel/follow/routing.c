/* Getting a course: searching a slice at a time, again after each setback, and further as unknown
 * ground arrives. */
#include "base/error.h"
#include "voxel/follow/follower.h"
#include "voxel/plan/timer.h"
#include "voxel/world/world.h"

#define STUCK_WEIGHT 16 /* of the setbacks in one place */
#define SAME_PLACE 2.5
#define MOST_SETBACKS 1000
#define LONGEST_FALL 200 /* ticks without a place to start from */

/* A course that ends at unknown ground is extended when this many steps are left, from a step that
 * the player will not reach for a while. */
#define EXTEND_WITHIN 64
#define JOINT_AHEAD 32
#define WATCHED_CHUNKS 5 /* each way from its end */
#define RETRY_EVERY 20   /* ticks of waiting there */

static void drop_course(ww_follower *follower) {
    ww_course_drop(&follower->course);
    ww_leave_course(&follower->driving);
    follower->routing.wanted = follower->routing.searching = false;
    follower->routing.joint = 0;
    follower->routing.ticks = 0;
}

void ww_give_up(ww_follower *follower, ww_follow_state ending) {
    ww_plan result = follower->course.plan;
    drop_course(follower);
    follower->course.plan.outcome = result.outcome;
    follower->course.plan.expanded = result.expanded;
    follower->ending = ending;
}

static bool blames_move(ww_reset reason) {
    return reason >= WW_RESET_STUCK && reason <= WW_RESET_PLACE_FAILED;
}

/* False when there have been too many. So is running out of memory, since without the record
 * nothing would bound the attempts. */
static bool note_setback(ww_follower *follower, ww_reset reason) {
    ww_routing *routing = &follower->routing;
    const ww_course *course = &follower->course;
    const ww_allocator *allocator = &follower->host.allocator;
    if (blames_move(reason) && course->reached + 1 < course->steps.count) {
        const ww_step *step = &course->steps.items[course->reached];
        if (!WW_APPEND(allocator, &routing->failed_moves,
                       (ww_failed_move){step[0].cell, step[1].cell}))
            return false;
    }
    ww_setback setback = {follower->player.position, blames_move(reason) ? 3 : 1};
    int32_t weight = setback.weight;
    for (size_t i = 0; i < routing->setbacks.count; i++) {
        ww_vector at = routing->setbacks.items[i].at;
        if (ww_level_distance(at, setback.at) + fabs(at.y - setback.at.y) < SAME_PLACE)
            weight += routing->setbacks.items[i].weight;
    }
    return weight < STUCK_WEIGHT && routing->setbacks.count < MOST_SETBACKS &&
           WW_APPEND(allocator, &routing->setbacks, setback);
}

void ww_reset_course(ww_follower *follower, ww_reset reason) {
    if (ww_has_course(follower))
        follower->pending_reset = reason;
    if (reason != WW_RESET_GOAL_CHANGED && !note_setback(follower, reason)) {
        ww_give_up(follower, WW_FOLLOW_STUCK);
        return;
    }
    drop_course(follower);
    follower->routing.wanted = true;
}

/* ---- Unknown ground ---- */

static int32_t count_known_chunks(const ww_follower *follower) {
    ww_cell end = follower->course.steps.items[follower->course.steps.count - 1].cell;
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
    return follower->driving.waited_ticks % RETRY_EVERY == 1 &&
           follower->course.reached + 1 == follower->course.steps.count &&
           follower->routing.revision != follower->physics->revision;
}

/* The joint is one that the player reaches with air to breathe and without changing a block. */
static void extend_if_world_grew(ww_follower *follower) {
    const ww_course *course = &follower->course;
    ww_routing *routing = &follower->routing;
    size_t last = course->steps.count - 1;
    if (course->plan.outcome != WW_UNLOADED || last - course->reached > EXTEND_WITHIN)
        return;
    int32_t known = count_known_chunks(follower);
    routing->known_chunks = WW_MIN(routing->known_chunks, known);
    size_t joint =
        ww_course_next_halt(course, WW_MIN(course->reached + JOINT_AHEAD, last), WW_PLAYER_BREATH);
    bool may_have_grown = known > routing->known_chunks || is_time_to_retry(follower);
    if (!may_have_grown || (joint < last && joint < course->reached + JOINT_AHEAD))
        return;
    if (course->steps.items[joint].submerged && joint < last)
        return;
    follower->pending_reset = WW_RESET_CHUNK_LOADED;
    routing->wanted = true;
    routing->joint = joint;
    routing->ticks = 0;
}

/* ---- Searching ---- */

/* The caller's extra costs pass through these, so that failed moves can be ruled out. */
static double step_cost(void *user, ww_cell from, ww_cell to) {
    const ww_follower *follower = user;
    for (size_t i = 0; i < follower->routing.failed_moves.count; i++) {
        const ww_failed_move *move = &follower->routing.failed_moves.items[i];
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

static double place_cost(void *user, ww_cell cell) {
    const ww_extra_costs *extra = &((ww_follower *)user)->options.plan.abilities.extra;
    return extra->place ? extra->place(extra->user, cell) : 0;
}

static ww_plan_options options_for_player(ww_follower *follower) {
    const ww_player *player = &follower->player;
    const ww_rules *rules = &follower->physics->rules;
    ww_plan_options options = follower->options.plan;
    ww_abilities *abilities = &options.abilities;
    options.ignore_edits = true;
    abilities->creative = player->effects.creative;
    abilities->speed = fmax(0.05, fmin(1 + player->effects.extra_speed, 20));
    abilities->sprint &= !player->effects.hungry;
    abilities->all_climbables &= !rules->prismarine;
    abilities->place = WW_MIN(abilities->place, WW_MAX(follower->blocks_left, 0));
    bool diving = !ww_has_course(follower) && ww_is_submerged(follower->physics, player->position);
    abilities->breath = diving ? WW_MAX(player->breath, 0) : WW_PLAYER_BREATH;
    if (follower->routing.failed_moves.count > 0)
        abilities->extra = (ww_extra_costs){step_cost, dig_cost, place_cost, follower};
    return options;
}

static bool find_start(ww_follower *follower, ww_cell *start) {
    if (ww_has_course(follower)) {
        *start = follower->course.steps.items[follower->routing.joint].cell;
        return true;
    }
    const ww_world *world = follower->physics->world;
    ww_vector at = follower->player.position;
    /* A player in the air is still on the old legs, which know where to land. */
    if (!ww_is_supported(follower->physics, &follower->player) ||
        ww_world_block(world, ww_cell_of(at)) == WW_BLOCK_UNKNOWN)
        return false;
    ww_perch haven;
    if (ww_find_haven(follower->physics, &follower->player, &haven)) {
        *start = ww_cell_of(haven.at);
        return true;
    }
    return ww_world_start_cell(world, at.x, at.y, at.z, start) ||
           ww_world_nearest_stand(world, ww_cell_of(at), 2, start);
}

static void wait_for_start(ww_follower *follower) {
    ww_cell feet = ww_cell_of(follower->player.position);
    bool unknown = ww_world_block(follower->physics->world, feet) == WW_BLOCK_UNKNOWN;
    if (follower->routing.ticks > (unknown ? follower->options.chunk_wait : LONGEST_FALL))
        ww_give_up(follower, unknown ? WW_FOLLOW_UNLOADED : WW_FOLLOW_STUCK);
}

/* The planner refuses a goal in a block unless it may end nearby. To a player that is no route. */
static ww_status begin_search(ww_follower *follower, ww_cell start, bool *planned,
                              ww_error *error) {
    ww_routing *routing = &follower->routing;
    ww_plan_options options = options_for_player(follower);
    const ww_goal *goals = follower->goals.items;
    size_t count = follower->goals.count;
    routing->wanted = false;
    routing->revision = follower->physics->revision;
    ww_status status = ww_world_route_begin(routing->planner, start, goals, count, &options, error);
    routing->searching = status == WW_OK;
    if (status != WW_BAD_ARGUMENT)
        return status;
    options.nearest = true;
    WW_TRY(ww_world_route_begin(routing->planner, start, goals, count, &options, error));
    *planned = true;
    return ww_adopt_route(follower, &(ww_plan){.outcome = WW_UNREACHABLE, .cost = INFINITY}, error);
}

ww_status ww_adopt_route(ww_follower *follower, const ww_plan *plan, ww_error *error) {
    ww_routing *routing = &follower->routing;
    size_t joint = plan->count > 0 ? routing->joint : 0;
    routing->wanted = routing->searching = false;
    routing->joint = 0;
    if (joint == 0)
        ww_leave_course(&follower->driving);
    if (!ww_course_splice(&follower->course, follower->physics, joint, plan))
        return ww_fail_memory(error);
    if (plan->outcome == WW_BUDGET && plan->count <= 1)
        ww_give_up(follower, WW_FOLLOW_TIMED_OUT);
    else if (plan->count == 0 && plan->outcome == WW_UNLOADED)
        ww_give_up(follower, WW_FOLLOW_UNLOADED);
    else if (plan->count == 0)
        ww_give_up(follower, routing->failed_moves.count ? WW_FOLLOW_STUCK : WW_FOLLOW_NO_ROUTE);
    else
        routing->known_chunks = count_known_chunks(follower);
    return WW_OK;
}

static ww_status continue_search(ww_follower *follower, bool *planned, ww_error *error) {
    ww_plan plan;
    ww_planner_set_slice(follower->routing.planner, &follower->host, follower->clock.search_ms);
    WW_TRY(ww_world_route_continue(follower->routing.planner, follower->options.slice_nodes, &plan,
                                   error));
    *planned = plan.outcome != WW_SEARCHING;
    return *planned ? ww_adopt_route(follower, &plan, error) : WW_OK;
}

ww_status ww_route_a_little(ww_follower *follower, bool *planned, ww_error *error) {
    ww_routing *routing = &follower->routing;
    if (ww_has_course(follower) && !routing->searching)
        extend_if_world_grew(follower);
    routing->ticks += routing->ticks < INT32_MAX;
    ww_cell start;
    if (routing->wanted && find_start(follower, &start))
        WW_TRY(begin_search(follower, start, planned, error));
    else if (routing->wanted)
        wait_for_start(follower);
    return routing->searching ? continue_search(follower, planned, error) : WW_OK;
}
