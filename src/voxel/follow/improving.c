/* A second search, for the cheapest route, after `work_last` has found one that digs. That route
 * may tunnel for minutes where a walk and a short shaft would do, so it is worth a few ticks' wait.
 */
#include "base/error.h"
#include "voxel/follow/follower.h"
#include "voxel/plan/explore.h"

#define ROUTE_TICKS_PER_TICK 50 /* of searching */
#define MOST_TICKS 20
#define LONGEST_WAIT 7 /* ticks since the route was wanted, for a player with nowhere to walk */
#define MOST_NODES 400000
#define UPCOMING_STEPS 4

static bool digs(const ww_plan *plan) {
    for (size_t i = 0; i < plan->count; i++)
        if (plan->steps[i].dig_count > 0)
            return true;
    return false;
}

bool ww_is_worth_improving(const ww_follower *follower, const ww_plan *plan) {
    const ww_replanning *replanning = &follower->replanning;
    return follower->options.improve_digs && follower->options.plan.work_last &&
           plan->outcome == WW_FOUND && !plan->optimal && plan->cost >= ROUTE_TICKS_PER_TICK &&
           !plan->steps[0].submerged && (!ww_has_path(follower) || replanning->provisional) &&
           digs(plan);
}

ww_status ww_begin_improving(ww_follower *follower, const ww_plan *plan, ww_error *error) {
    ww_replanning *replanning = &follower->replanning;
    const ww_plan *first = &replanning->first_route.plan;
    if (!ww_path_splice(&replanning->first_route, follower->physics, 0, plan))
        return ww_fail_memory(error);
    replanning->improving_ticks = (int32_t)fmin(first->cost / ROUTE_TICKS_PER_TICK, MOST_TICKS);
    ww_plan_options options = replanning->options;
    options.work_last = options.nearest = false;
    options.explore_radius = 0;
    options.max_nodes = options.max_nodes ? WW_MIN(options.max_nodes, MOST_NODES) : MOST_NODES;
    ww_explorer_continue_trip(replanning->planner, true);
    return ww_world_route_begin(replanning->planner, first->steps[0].cell, follower->goals.items,
                                follower->goals.count, &options, error);
}

bool ww_has_improved_long_enough(ww_follower *follower) {
    ww_replanning *replanning = &follower->replanning;
    bool waits = !ww_has_path(follower) || follower->path.reached >= replanning->splice;
    return replanning->improving_ticks-- <= 0 || (waits && replanning->ticks >= LONGEST_WAIT);
}

ww_action ww_upcoming_dig(ww_follower *follower) {
    const ww_path *route = &follower->replanning.first_route;
    for (size_t i = 1; i < WW_MIN(route->steps.count, UPCOMING_STEPS); i++) {
        const ww_step *step = &route->steps.items[i];
        if (step->dig_count > 0)
            return ww_action_to_dig(follower->physics, &follower->player,
                                    &follower->options.plan.abilities, step->dig[0])
                .action;
        if (ww_path_has_jobs(route, i))
            break;
    }
    return (ww_action){0};
}

/* The player may have to walk back to where the routes part. */
ww_plan ww_better_route(const ww_follower *follower, const ww_plan *second) {
    const ww_path *path = &follower->path;
    ww_plan first = follower->replanning.first_route.plan;
    double walked = ww_has_path(follower) ? path->steps.items[path->reached].cost : 0;
    bool is_better = second->outcome == WW_FOUND && second->cost + 2 * walked < first.cost;
    ww_plan better = is_better ? *second : first;
    better.expanded = first.expanded + second->expanded;
    return better;
}
