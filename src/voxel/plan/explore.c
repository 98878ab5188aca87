#include "voxel/plan/explore.h"

#include <math.h>

#include "base/error.h"
#include "voxel/plan/explore_aim.h"
#include "voxel/plan/planner.h"

/* A search that digs never runs out of rock, so it gets this many nodes before another way is
 * tried.
 */
enum { WORKING_NODES = 200000, SHORTCUT_NODES = 60000 };
enum { FLOOD_CELLS_PER_TURN = 32, DETOUR_TICKS = 60 };
#define WORKING_GREED 1.3

static bool can_work(const ww_explorer *explorer) {
    return explorer->options.abilities.dig || explorer->options.abilities.place;
}

static ww_plan_options options_of_stage(const ww_explorer *explorer) {
    ww_plan_options options = explorer->options;
    switch (explorer->stage) {
    case WW_EXPLORE_GOAL_SIDE:
    case WW_EXPLORE_WALK_TO_GOALS:
    case WW_EXPLORE_WALK_TO_FRONTIER:
        options.abilities.dig = false;
        options.abilities.place = 0;
        options.nearest = true; /* or a buried goal would be refused */
        break;
    case WW_EXPLORE_WORK_TO_FRONTIER:
        options.work_last = explorer->walking_total == INFINITY;
        options.greed = fmax(options.greed, WORKING_GREED);
        break;
    default: break;
    }
    return options;
}

static bool set_goals_of_stage(ww_planner *planner) {
    ww_explorer *explorer = &planner->explorer;
    ww_goals *goals = &planner->goals;
    const ww_cost_model *model = &planner->search.model;
    ww_goal frontier = ww_frontier_goal(&explorer->frontier);
    switch (explorer->stage) {
    case WW_EXPLORE_GOAL_SIDE:
        return ww_goals_set(goals, model, explorer->frontier.rim.items,
                            explorer->frontier.rim.count);
    case WW_EXPLORE_WALK_TO_FRONTIER:
    case WW_EXPLORE_WORK_TO_FRONTIER: return ww_goals_set(goals, model, &frontier, 1);
    default:
        return ww_goals_set(goals, model, explorer->goals.list.items, explorer->goals.list.count);
    }
}

/* `nodes` is the stage's limit, or 0 for none. */
static ww_status begin_stage(ww_planner *planner, ww_explore_stage stage, uint64_t nodes,
                             ww_error *error) {
    ww_explorer *explorer = &planner->explorer;
    explorer->stage = stage;
    explorer->node_limit = nodes ? ww_planner_expanded(planner) + nodes : UINT64_MAX;
    explorer->cells_checked = 0;
    explorer->options.slice_ms = planner->options.slice_ms;
    planner->options = options_of_stage(explorer);
    WW_TRY(ww_plan_check(&planner->options, &planner->search.model, error));
    return set_goals_of_stage(planner) ? ww_planner_start(planner, error) : ww_fail_memory(error);
}

/* Unknown ground may lead to the goals. */
static ww_status after_open_goal_side(ww_planner *planner, ww_error *error) {
    bool may_be_walkable = planner->explorer.was_cut_short;
    return begin_stage(planner,
                       may_be_walkable ? WW_EXPLORE_WALK_TO_GOALS : WW_EXPLORE_WALK_TO_FRONTIER, 0,
                       error);
}

static bool all_have_places(const ww_goals *goals) {
    for (size_t i = 0; i < goals->list.count; i++)
        if (goals->list.items[i].kind == WW_GOAL_LEVEL ||
            goals->list.items[i].kind == WW_GOAL_CUSTOM)
            return false;
    return true;
}

/* False if memory ran out. */
static bool list_places(ww_planner *planner) {
    ww_explorer *explorer = &planner->explorer;
    ww_block_targets *targets = &planner->targets;
    explorer->places.world = planner->world;
    if (!ww_block_targets_as_goals(targets, &explorer->goals, WW_MAX_TARGETS))
        return false;
    ww_goal *places = targets->goals.items;
    size_t count = 0;
    for (size_t i = 0; i < targets->goals.count; i++)
        if (ww_aim_of(&places[i], planner->from) != WW_AIM_NOWHERE)
            places[count++] = places[i];
    return ww_goals_set(&explorer->places, &planner->search.model, places, count);
}

/* The place that stands for a custom goal moves with the player, so it could limit nothing. */
static ww_frontier_limit limit_of(const ww_explorer *explorer) {
    double radius = explorer->options.explore_radius;
    if (all_have_places(&explorer->goals))
        return (ww_frontier_limit){radius, NULL};
    return (ww_frontier_limit){radius + sqrt(ww_goals_distance(&explorer->goals, explorer->origin)),
                               &explorer->origin};
}

static ww_status after_failed_goals(ww_planner *planner, ww_error *error) {
    ww_explorer *explorer = &planner->explorer;
    ww_frontier *frontier = &explorer->frontier;
    if (!list_places(planner))
        return ww_fail_memory(error);
    /* A height can be dug to from almost anywhere, given the time. */
    bool digs_on =
        explorer->places.anywhere && explorer->was_cut_short && explorer->options.abilities.dig;
    if (!explorer->places.list.count || digs_on)
        return begin_stage(planner, WW_EXPLORE_SHUT_IN, 0, error);
    if (!ww_frontier_build(frontier, &explorer->places, planner->from, limit_of(explorer)) ||
        !ww_frontier_find_rim(frontier))
        return ww_fail_memory(error);
    return frontier->rim.count ? begin_stage(planner, WW_EXPLORE_GOAL_SIDE, 0, error)
                               : after_open_goal_side(planner, error);
}

ww_status ww_explorer_restart(ww_planner *planner, ww_error *error) {
    ww_explorer *explorer = &planner->explorer;
    if (explorer->stage == WW_EXPLORE_OFF)
        return ww_planner_start(planner, error);
    explorer->was_cut_short = explorer->has_tried_work = explorer->has_no_way_out = false;
    WW_TRY(begin_stage(planner, WW_EXPLORE_GOALS, can_work(explorer) ? WORKING_NODES : 0, error));
    return ww_goals_all_unknown(&explorer->goals) ? after_failed_goals(planner, error) : WW_OK;
}

void ww_explorer_continue_trip(ww_planner *planner, bool continues) {
    planner->explorer.keeps_origin = continues;
}

ww_status ww_explorer_begin(ww_planner *planner, ww_error *error) {
    ww_explorer *explorer = &planner->explorer;
    const ww_goals *goals = &planner->goals;
    explorer->stage = WW_EXPLORE_OFF;
    if (!explorer->keeps_origin)
        explorer->origin = planner->from;
    if (planner->options.explore_radius > 0 && !planner->options.radius) {
        explorer->stage = WW_EXPLORE_GOALS;
        explorer->options = planner->options;
        explorer->goals.world = planner->world;
        if (!ww_goals_set(&explorer->goals, &planner->search.model, goals->list.items,
                          goals->list.count))
            return ww_fail_memory(error);
    }
    return ww_explorer_restart(planner, error);
}

/* ---- What follows each stage ---- */

static ww_status flood_goal_side(ww_planner *planner, ww_error *error) {
    ww_explorer *explorer = &planner->explorer;
    ww_reverse_flood *flood = &planner->flood;
    size_t seeded = flood->state == WW_FLOOD_SEEDING ? flood->seeded : 0;
    ww_reverse_flood_spread(flood, &planner->search, flood->spread + seeded + FLOOD_CELLS_PER_TURN);
    if (ww_astar_failed(&planner->search))
        return ww_fail_memory(error);
    bool is_open = flood->state == WW_FLOOD_GAVE_UP;
    while (!is_open && explorer->cells_checked < flood->cells.count)
        is_open = ww_frontier_leads_out(&explorer->frontier,
                                        flood->cells.items[explorer->cells_checked++]);
    if (!is_open && flood->state != WW_FLOOD_SEALED)
        return WW_OK;
    /* No walk leads to the goals from outside, but they may be dug to. */
    explorer->frontier.only_holes = !is_open;
    return is_open || (can_work(explorer) && ww_goals_any_unknown(&explorer->goals))
               ? after_open_goal_side(planner, error)
               : begin_stage(planner, WW_EXPLORE_SHUT_IN, 0, error);
}

static double ticks_from(ww_planner *planner, ww_cell cell) {
    return (double)ww_goals_estimate(&planner->goals, cell, cell.y * WW_SHAPE_UNITS) / WW_TICK;
}

static double total_ticks(ww_planner *planner, const ww_plan *plan) {
    return plan->outcome == WW_FOUND
               ? plan->cost + ticks_from(planner, plan->steps[plan->count - 1].cell)
               : INFINITY;
}

static ww_status after_walk_to_frontier(ww_planner *planner, ww_plan *plan, ww_error *error) {
    ww_explorer *explorer = &planner->explorer;
    explorer->walking_total = total_ticks(planner, plan);
    bool found = plan->outcome == WW_FOUND;
    explorer->has_no_way_out = !found;
    bool is_detour = !found || explorer->walking_total - ticks_from(planner, planner->from) >
                                   plan->cost / 2 + DETOUR_TICKS;
    if (is_detour && can_work(explorer) && !explorer->has_tried_work) {
        explorer->has_tried_work = true;
        return begin_stage(planner, WW_EXPLORE_WORK_TO_FRONTIER, found ? SHORTCUT_NODES : 0, error);
    }
    plan->outcome = WW_UNLOADED;
    return found ? WW_OK : begin_stage(planner, WW_EXPLORE_SHUT_IN, 0, error);
}

static ww_status after_work_to_frontier(ww_planner *planner, ww_plan *plan, ww_error *error) {
    double walking = planner->explorer.walking_total;
    if (planner->phase == WW_PHASE_IDLE && total_ticks(planner, plan) < walking - DETOUR_TICKS) {
        plan->outcome = WW_UNLOADED;
        return WW_OK;
    }
    /* A search that could not decide is no proof of being shut in. */
    if (planner->phase == WW_PHASE_IDLE && plan->outcome == WW_BUDGET && walking == INFINITY)
        return WW_OK;
    return begin_stage(
        planner, walking < INFINITY ? WW_EXPLORE_WALK_TO_FRONTIER : WW_EXPLORE_SHUT_IN, 0, error);
}

/* Of a custom goal only one guess at its place has been ruled out. */
static void answer_shut_in(const ww_planner *planner, ww_plan *plan) {
    const ww_explorer *explorer = &planner->explorer;
    if (plan->outcome != WW_UNLOADED ||
        (!all_have_places(&explorer->goals) && !explorer->has_no_way_out))
        return;
    plan->outcome = WW_UNREACHABLE;
    if (!planner->options.nearest)
        *plan = (ww_plan){.outcome = WW_UNREACHABLE, .cost = INFINITY, .expanded = plan->expanded};
}

ww_status ww_explorer_advance(ww_planner *planner, uint64_t nodes, ww_plan *plan, ww_error *error) {
    ww_explorer *explorer = &planner->explorer;
    if (explorer->stage == WW_EXPLORE_GOAL_SIDE)
        return flood_goal_side(planner, error);
    WW_TRY(ww_planner_advance(planner, nodes, plan, error));
    bool has_ended = planner->phase == WW_PHASE_IDLE;
    if (explorer->stage == WW_EXPLORE_OFF ||
        (!has_ended && ww_planner_expanded(planner) < explorer->node_limit))
        return WW_OK;
    switch (explorer->stage) {
    case WW_EXPLORE_GOALS:
        explorer->was_cut_short = !has_ended;
        return has_ended && plan->outcome == WW_FOUND ? WW_OK : after_failed_goals(planner, error);
    case WW_EXPLORE_WALK_TO_GOALS:
        return plan->outcome == WW_FOUND
                   ? WW_OK
                   : begin_stage(planner, WW_EXPLORE_WALK_TO_FRONTIER, 0, error);
    case WW_EXPLORE_WALK_TO_FRONTIER: return after_walk_to_frontier(planner, plan, error);
    case WW_EXPLORE_WORK_TO_FRONTIER: return after_work_to_frontier(planner, plan, error);
    default: answer_shut_in(planner, plan); return WW_OK;
    }
}

void ww_explorer_release(const ww_allocator *allocator, ww_explorer *explorer) {
    if (explorer->goals.world)
        ww_goals_release(&explorer->goals);
    if (explorer->places.world)
        ww_goals_release(&explorer->places);
    ww_frontier_release(allocator, &explorer->frontier);
}
