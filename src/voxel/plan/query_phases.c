/* What one query does, turn by turn: its passes toward the goals, the flood that may prove them
 * sealed, and then the closest place that can be reached. */
#include <math.h>

#include "base/error.h"
#include "voxel/plan/endpoints.h"
#include "voxel/plan/planner.h"
#include "voxel/world/chunk.h"

/* ---- Starting ---- */

/* Landmarks count on each dive beginning at the surface. Their estimate may also fall by more than
 * a move costs, which a greedy search cannot make good. */
static bool can_use_landmarks(const ww_planner *planner) {
    ww_overlay overlay = ww_overlay_of(planner->world);
    ww_spot start;
    return ww_landmarks_for(planner->world, &planner->search.model) &&
           planner->search.greed == WW_NO_GREED && ww_spot_at(&overlay, planner->from, &start) &&
           !start.submerged;
}

static void restart_search(ww_planner *planner, const ww_goal *goals, size_t count) {
    ww_astar *search = &planner->search;
    planner->expanded_before += search->expanded;
    planner->closest_label = planner->labels_compared = 1;
    planner->closest_distance = INFINITY;
    bool set = ww_goals_set(&search->goals, &search->model, goals, count);
    ww_astar_reset(search);
    search->out_of_memory |= !set;
    if (can_use_landmarks(planner)) {
        search->landmark_heuristic = ww_landmark_heuristic_for(&search->goals, &search->model);
        planner->preparations = search->reader.edge_table->preparations;
    }
    ww_astar_add_start(search, planner->from);

    ww_reverse_flood_reset(&planner->flood, planner->phase == WW_PHASE_GOALS);
}

/* Round a schematic there is nothing to build toward, and over a save the game's own limit. */
static ww_box work_bounds(const ww_planner *planner) {
    enum { MARGIN = 2, BUILD_LIMIT = 320 };
    const ww_world *world = planner->world;
    ww_box box = ww_whole_world;
    box.max.y = BUILD_LIMIT - MARGIN;
    if (world->surround == WW_SURROUND_AIR && !planner->goals.anywhere)
        box = world->extent;
    box = ww_box_around(box, (ww_box){planner->from, planner->from});
    for (size_t i = 0; i < planner->goals.list.count; i++) {
        const ww_goal *goal = &planner->goals.list.items[i];
        ww_cell cell = {goal->cell.x, goal->kind == WW_GOAL_CELL ? goal->cell.y : planner->from.y,
                        goal->cell.z};
        int32_t out = WW_MIN(WW_MAX(goal->min_distance, goal->min_distance_xz), WW_WORLD_MAX_XZ);
        if (goal->kind <= WW_GOAL_COLUMN)
            box = ww_box_around(box, ww_box_grown((ww_box){cell, cell}, out, out));
    }
    return ww_box_overlap(ww_box_grown(box, MARGIN, MARGIN), ww_whole_world);
}

static int32_t greatest_depth(const ww_goals *goals) {
    int32_t depth = 0;
    for (size_t i = 0; i < goals->list.count; i++) {
        ww_cell goal = goals->list.items[i].cell, top;
        if (goals->list.items[i].kind == WW_GOAL_CELL &&
            ww_world_surface(goals->world, goal.x, goal.z, &top, NULL) == WW_OK)
            depth = WW_MAX(depth, top.y - goal.y);
    }
    return depth;
}

/* The bias digs through whatever is in the way, so toward a buried goal it begins only overhead. */
static ww_goal_bias bias_of(ww_planner *planner) {
    enum { MARGIN = 8 };
    double range = planner->depth ? (double)planner->depth + MARGIN : INFINITY;
    return (ww_goal_bias){ww_tunnel_cost_per_block(&planner->search.model), range};
}

static void begin_pass(ww_planner *planner, ww_pass pass, bool works, uint32_t max_cost) {
    enum { WORKING_GREED = WW_NO_GREED * 13 / 10 };
    ww_astar *search = &planner->search;
    search->bias = pass == WW_PASS_BIASED ? bias_of(planner) : (ww_goal_bias){0};
    planner->depth = pass == WW_PASS_WORKING ? greatest_depth(&planner->goals) : 0;
    planner->pass = pass;
    search->model.works = works;
    search->saves_blocks = false;
    search->max_cost = max_cost;
    search->greed = (uint32_t)(planner->options.greed * WW_NO_GREED);
    if (works && planner->options.work_last)
        search->greed = WW_MAX(search->greed, WORKING_GREED);
    restart_search(planner, planner->goals.list.items, planner->goals.list.count);
}

ww_status ww_planner_start(ww_planner *planner, ww_error *error) {
    const ww_plan_options *options = &planner->options;
    const ww_goals *goals = &planner->goals;
    planner->phase = WW_PHASE_IDLE;
    WW_TRY(ww_check_start(planner->world, &planner->search.model, "start", planner->from, error));
    for (size_t i = goals->loose_count; i < goals->list.count; i++)
        if (!options->nearest && !options->abilities.dig)
            WW_TRY(ww_check_end(planner->world, goals->list.items[i].cell, error));
    planner->phase = WW_PHASE_GOALS;
    planner->revision = planner->world->revision;
    planner->search.work_bounds = work_bounds(planner);
    bool may_work = options->abilities.dig || options->abilities.place;
    if (may_work && options->work_last)
        begin_pass(planner, WW_PASS_WALKING, false, WW_MAX_ROUTE_COST);
    else
        begin_pass(planner, WW_PASS_FINAL, may_work, WW_MAX_ROUTE_COST);
    return WW_OK;
}

/* ---- Searching ---- */

/* The cells that may have been flooded by now. One costs as much as ten nodes, so the flood gets
 * little time unless the goal is under cover, or the route plainly much longer than it looked. */
static size_t flood_budget(const ww_planner *planner) {
    enum { SHARE = 64, SHARE_IN_DOUBT = 16, SHARE_UNDER_COVER = 4 }; /* nodes for each cell */
    enum { PEN = 512, CAVE = 4096, DETOUR = 30 * WW_TICK };
    const ww_astar *search = &planner->search;
    uint64_t nodes = search->expanded, cells = 1 + nodes / SHARE;
    if (planner->phase == WW_PHASE_CLOSEST)
        cells += planner->flood.saw_sky ? PEN : CAVE;
    else if (!planner->flood.saw_sky)
        cells += WW_MIN(nodes / SHARE_UNDER_COVER, CAVE);
    else if (search->queue.key > planner->first_estimate + planner->first_estimate / 3 + DETOUR)
        cells += WW_MIN(nodes / SHARE_IN_DOUBT, PEN);
    return (size_t)cells;
}

ww_run_result ww_planner_search(ww_planner *planner, uint64_t nodes, uint32_t *label) {
    ww_astar *search = &planner->search;
    if (search->dig_heuristic.is_pending && !ww_astar_failed(search))
        search->out_of_memory = !ww_dig_heuristic_build(&search->dig_heuristic, &search->goals,
                                                        &search->model, &search->timer);
    if (search->dig_heuristic.is_pending ||
        (planner->options.slice_ms && !ww_astar_grow_lists(search)))
        return WW_RUN_PAUSED;
    ww_run_result result = ww_astar_run(search, search->expanded ? nodes : 1, label);
    if (search->expanded == 1)
        planner->first_estimate = search->queue.key;
    if (result != WW_RUN_PAUSED || ww_astar_failed(search))
        return result;
    if (search->expanded == 1 &&
        (ww_dig_heuristic_at(&search->dig_heuristic, planner->from) == WW_FORBIDDEN ||
         ww_goals_all_unknown(&search->goals))) {
        planner->flood.state = WW_FLOOD_SEALED;
        return WW_RUN_EXHAUSTED;
    }
    ww_reverse_flood_spread(&planner->flood, search, flood_budget(planner));
    return planner->flood.state == WW_FLOOD_SEALED ? WW_RUN_EXHAUSTED : WW_RUN_PAUSED;
}

/* The cheapest label at the cell closest to a goal, of those with air to breathe. */
static uint32_t closest_label(ww_planner *planner) {
    const ww_astar *search = &planner->search;
    const ww_label *labels = search->labels.items;
    for (; planner->labels_compared < search->labels.count; planner->labels_compared++) {
        const ww_label *label = &labels[planner->labels_compared];
        ww_cell cell = ww_astar_cell(search, label->at);
        if ((ww_label_edge(search, label).flags & (WW_EDGE_TO_UNDER | WW_EDGE_PORTAL)) ||
            !ww_astar_in_bounds(search, cell))
            continue;
        double distance = ww_goals_distance(&planner->goals, cell);
        if (distance < planner->closest_distance ||
            (distance == planner->closest_distance &&
             label->cost < labels[planner->closest_label].cost)) {
            planner->closest_distance = distance;
            planner->closest_label = (uint32_t)planner->labels_compared;
        }
    }
    return planner->closest_label;
}

/* `label` is 0 for no route. */
static ww_status answer(ww_planner *planner, ww_outcome outcome, uint32_t label, ww_plan *plan,
                        ww_error *error) {
    *plan =
        (ww_plan){.outcome = outcome, .cost = INFINITY, .expanded = ww_planner_expanded(planner)};
    if (outcome != WW_SEARCHING)
        planner->phase = WW_PHASE_IDLE;
    return !label || ww_steps_build(&planner->steps, &planner->search, label, plan)
               ? WW_OK
               : ww_fail_memory(error);
}

ww_status ww_planner_conclude(ww_planner *planner, ww_outcome outcome, ww_plan *plan,
                              ww_error *error) {
    return answer(planner, outcome, closest_label(planner), plan, error);
}

/* Keeps the search for the closest label from piling up until the last slice. */
static void compare_labels_early(ww_planner *planner) {
    enum { MOST_COMPARISONS = 1 << 14 };
    size_t behind = planner->search.labels.count - planner->labels_compared;
    if (planner->goals.anywhere || behind > MOST_COMPARISONS / planner->goals.list.count)
        closest_label(planner);
}

static ww_outcome failure_of(ww_planner *planner) {
    const ww_astar *search = &planner->search;
    bool unloaded = ww_goals_any_unknown(&planner->goals);
    /* A goal with no place of its own is taken to lie beyond the edge that it leads to. */
    if (!unloaded && planner->goals.anywhere) {
        ww_cell closest = ww_astar_cell(search, search->labels.items[closest_label(planner)].at);
        unloaded = planner->closest_distance > 0 && planner->closest_distance < INFINITY &&
                   ww_count_chunks_near(planner->world, closest, 2).unknown;
    }
    return unloaded ? WW_UNLOADED : WW_UNREACHABLE;
}

static ww_status begin_closest(ww_planner *planner, bool works, ww_error *error) {
    planner->pass = WW_PASS_FINAL;
    planner->search.model.works = works;
    ww_reverse_flood_reset(&planner->flood, works);
    return ww_closest_begin(&planner->closest, &planner->goals, error);
}

/* After the search's goals have proved out of reach. Toward unknown ground, any way will do to load
 * more of it, so digging and placing are left for a player who is shut in. */
static ww_status fall_back(ww_planner *planner, ww_plan *plan, ww_error *error) {
    ww_outcome outcome = failure_of(planner);
    const ww_cost_model *model = &planner->search.model;
    bool could_work = !model->works && (model->abilities.dig || model->abilities.place);
    bool is_sealed = planner->flood.state == WW_FLOOD_SEALED;
    if (outcome == WW_UNREACHABLE && !planner->options.nearest)
        return answer(planner, outcome, 0, plan, error);
    if (!is_sealed && !could_work)
        return ww_planner_conclude(planner, outcome, plan, error);
    if (!is_sealed || planner->phase == WW_PHASE_GOALS)
        WW_TRY(
            begin_closest(planner, could_work || (model->works && outcome != WW_UNLOADED), error));
    planner->phase = WW_PHASE_CHOOSING;
    planner->closest.places.count = 0;
    return WW_OK;
}

static ww_status choose_closest(ww_planner *planner, ww_plan *plan, ww_error *error) {
    bool has_chosen =
        ww_closest_next(&planner->closest, &planner->goals, &planner->flood, &planner->search);
    if (ww_astar_failed(&planner->search))
        return ww_fail_memory(error);
    if (!has_chosen)
        return WW_OK;
    if (!planner->closest.places.count)
        return ww_planner_conclude(planner, failure_of(planner), plan, error);
    planner->phase = WW_PHASE_CLOSEST;
    restart_search(planner, planner->closest.places.items, planner->closest.places.count);
    return WW_OK;
}

/* The nodes that a pass gets before the next takes over. */
static uint64_t pass_node_limit(const ww_planner *planner) {
    enum { LONG = 30000, SHORT = 4000 };
    return planner->pass == WW_PASS_SHORTCUT || planner->depth ? SHORT : LONG;
}

/* Whether `work_last` has begun another search. `label` is set if this one has reached a goal. */
static bool begins_next_pass(ww_planner *planner, ww_run_result result, uint32_t label) {
    enum { DETOUR = 60 * WW_TICK };
    const ww_astar *search = &planner->search;
    ww_pass pass = planner->pass;
    if (pass == WW_PASS_FINAL || pass == WW_PASS_BIASED)
        return false;
    if (result == WW_RUN_PAUSED ? search->expanded < pass_node_limit(planner)
                                : pass == WW_PASS_WORKING)
        return false;
    if (result != WW_RUN_AT_GOAL) {
        static const ww_pass next[] = {[WW_PASS_WALKING] = WW_PASS_WORKING,
                                       [WW_PASS_WORKING] = WW_PASS_BIASED,
                                       [WW_PASS_SHORTCUT] = WW_PASS_FINAL};
        begin_pass(planner, next[pass], pass != WW_PASS_SHORTCUT, WW_MAX_ROUTE_COST);
        return true;
    }
    uint32_t cost = search->labels.items[label].cost;
    if (pass != WW_PASS_WALKING || cost <= 2 * (uint64_t)planner->first_estimate + DETOUR)
        return false;
    begin_pass(planner, WW_PASS_SHORTCUT, true, cost - 1);
    return true;
}

ww_status ww_planner_advance(ww_planner *planner, uint64_t nodes, ww_plan *plan, ww_error *error) {
    if (planner->phase == WW_PHASE_CHOOSING)
        return choose_closest(planner, plan, error);
    uint32_t label = 0;
    ww_run_result result = ww_planner_search(planner, nodes, &label);
    if (ww_astar_failed(&planner->search))
        return ww_fail_memory(error);
    if (planner->search.ran_out_of_blocks && !planner->search.saves_blocks) {
        planner->search.saves_blocks = true;
        if (planner->phase == WW_PHASE_GOALS)
            restart_search(planner, planner->goals.list.items, planner->goals.list.count);
        else
            restart_search(planner, planner->closest.places.items, planner->closest.places.count);
        return WW_OK;
    }
    if (begins_next_pass(planner, result, label))
        return WW_OK;
    if (result == WW_RUN_AT_GOAL)
        return answer(planner, planner->phase == WW_PHASE_GOALS ? WW_FOUND : failure_of(planner),
                      label, plan, error);
    if (planner->options.slice_ms)
        compare_labels_early(planner);
    return result == WW_RUN_EXHAUSTED ? fall_back(planner, plan, error) : WW_OK;
}
