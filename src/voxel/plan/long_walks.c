#include "voxel/plan/long_walks.h"

#include "base/error.h"
#include "voxel/plan/planner.h"

enum { SHORTEST = 600 * WW_SPRINT_PACE };

/* More greed spares as much of the search as the heuristic would. While it is made the search gets
 * no nearer to the goal, which would spoil the partial route of a query with a tight budget. */
static bool may_pay(const ww_planner *planner) {
    enum { MOST_GREED = WW_NO_GREED * 105 / 100 };
    const ww_astar *search = &planner->search;
    const ww_plan_options *options = &planner->options;
    double ample_ms = 2.0 * planner->first_estimate / WW_SPRINT_PACE;
    return search->sweep.is_on && search->greed <= MOST_GREED &&
           planner->first_estimate >= SHORTEST && planner->phase == WW_PHASE_GOALS &&
           planner->pass == WW_PASS_FINAL && planner->explorer.stage == WW_EXPLORE_OFF &&
           !options->radius && !options->max_nodes &&
           (!options->max_ms || options->max_ms >= ample_ms);
}

/* On easy ground the search gets most of the way with few nodes, and then may soon end. */
static bool has_far_to_go(const ww_planner *planner) {
    enum { FEWEST_NODES = 1 << 13 };
    const ww_astar *search = &planner->search;
    uint32_t cost = search->labels.items[search->labels.count - 1].cost;
    uint32_t quarters = WW_MIN(cost / (planner->first_estimate / 4), 2);
    return search->expanded >= (uint64_t)FEWEST_NODES << 2 * quarters;
}

bool ww_wants_walk_heuristic(const ww_planner *planner) {
    return !planner->has_weighed_walk && may_pay(planner) && has_far_to_go(planner);
}

static bool has_come_to(const ww_walk_heuristic *heuristic, ww_cell start) {
    return ww_walk_heuristic_at(heuristic, ww_walk_heuristic_spans(heuristic, start), start) <
           heuristic->reach;
}

/* If the start is shut in, the goals' side may have no end, while the real search has. */
static bool is_within_limits(ww_planner *planner, const ww_walk_heuristic *heuristic) {
    uint64_t budget = (uint64_t)planner->options.max_memory << 20;
    return heuristic->reach < planner->first_estimate / 2 * 5 &&
           (!budget || ww_walk_heuristic_bytes(heuristic) < budget / 4 * 3) &&
           !ww_time_is_up(&planner->search.timer, WW_EFFORT_PER_CLOCK_READ);
}

static ww_status extend_to_start(ww_planner *planner, ww_walk_heuristic *heuristic,
                                 unsigned workers, ww_error *error) {
    while (!has_come_to(heuristic, planner->from) && is_within_limits(planner, heuristic)) {
        if (!ww_report(&planner->options.progress, -1))
            return ww_fail_cancelled(error);
        if (!ww_walk_heuristic_extend(heuristic, workers))
            return ww_fail_memory(error);
    }
    return WW_OK;
}

ww_status ww_try_walk_heuristic(ww_planner *planner, unsigned workers, ww_error *error) {
    ww_astar *search = &planner->search;
    planner->has_weighed_walk = true;
    if (!ww_walk_heuristic_applies(&search->goals, &search->model, planner->from))
        return WW_OK;
    ww_walk_heuristic *heuristic =
        ww_walk_heuristic_begin(&search->goals, &search->model, planner->from);
    if (!heuristic)
        return ww_fail_memory(error);
    ww_status status = extend_to_start(planner, heuristic, workers, error);
    if (status == WW_OK && has_come_to(heuristic, planner->from)) {
        ww_walk_heuristic_finish(heuristic);
        search->walk_heuristic = heuristic;
        ww_planner_restart_search(planner);
        return WW_OK;
    }
    if (status == WW_OK && heuristic->reach == WW_SPAN_UNREACHED && !planner->options.nearest)
        planner->flood.state = WW_FLOOD_SEALED;
    ww_walk_heuristic_destroy(search->allocator, heuristic);
    return status;
}
