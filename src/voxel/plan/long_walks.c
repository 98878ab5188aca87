#include "voxel/plan/long_walks.h"

#include "base/error.h"
#include "voxel/plan/planner.h"

enum { SHORTEST = 600 * WW_SPRINT_PACE };

/* Much greed spares more of the search than the heuristic would. While that is made the search gets
 * no nearer to the goal, which would spoil the partial route of a query with a tight budget. */
static bool may_pay(const ww_planner *planner) {
    enum { MOST_GREED = WW_NO_GREED * 115 / 100 };
    const ww_astar *search = &planner->search;
    const ww_plan_options *options = &planner->options;
    double ample_ms = 2.0 * planner->first_estimate / WW_SPRINT_PACE;
    return search->sweep.is_on && search->greed <= MOST_GREED &&
           planner->first_estimate >= SHORTEST && planner->phase == WW_PHASE_GOALS &&
           planner->pass == WW_PASS_FINAL && planner->explorer.stage == WW_EXPLORE_OFF &&
           !options->radius && !options->max_nodes &&
           (!options->max_ms || options->max_ms >= ample_ms);
}

/* With some greed, the search takes longer than the heuristic only on rough ground. That shows in
 * the route to the closest label, which each compaction finds. */
static bool has_far_to_go(const ww_planner *planner) {
    enum { FEWEST_NODES = 1 << 13, LITTLE_GREED = WW_NO_GREED * 105 / 100 };
    const ww_astar *search = &planner->search;
    if (search->greed <= LITTLE_GREED)
        return search->expanded >= FEWEST_NODES;
    const ww_label *closest = &search->labels.items[planner->closest_label];
    double whole =
        ww_goals_estimate(&search->goals, planner->from, WW_WORLD_MAX_Y * WW_SHAPE_UNITS);
    double left = ww_goals_estimate(&search->goals, ww_astar_cell(search, closest->at),
                                    WW_WORLD_MAX_Y * WW_SHAPE_UNITS);
    return left > whole / 2 && closest->cost > 1.3 * (whole - left);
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

/* On level ground one band floods all the equal ways, which the real search has no need to. */
static ww_status extend_to_start(ww_planner *planner, ww_walk_heuristic *heuristic,
                                 unsigned workers, bool *has_arrived, ww_error *error) {
    enum { LARGE_BAND = 1 << 16 };
    for (uint64_t before_band = 0; !*has_arrived && is_within_limits(planner, heuristic);) {
        uint32_t reach = heuristic->reach;
        if (!ww_report(&planner->options.progress, -1))
            return ww_fail_cancelled(error);
        if (!ww_walk_heuristic_extend(heuristic, workers))
            return ww_fail_memory(error);
        if (heuristic->search.expanded > 2 * before_band + LARGE_BAND)
            break;
        before_band = heuristic->reach == reach ? before_band : heuristic->search.expanded;
        *has_arrived = has_come_to(heuristic, planner->from);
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
    bool has_arrived = false;
    ww_status status = extend_to_start(planner, heuristic, workers, &has_arrived, error);
    if (has_arrived) {
        ww_walk_heuristic_finish(heuristic);
        search->walk_heuristic = heuristic;
        ww_planner_restart_search(planner);
        return WW_OK;
    }
    if (status == WW_OK && heuristic->reach == WW_SPAN_UNREACHED &&
        !has_come_to(heuristic, planner->from) && !planner->options.nearest)
        planner->flood.state = WW_FLOOD_SEALED;
    ww_walk_heuristic_destroy(search->allocator, heuristic);
    return status;
}
