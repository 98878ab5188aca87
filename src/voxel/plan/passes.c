/* How each search of a query is set up, and when it gives way to another: the passes of
 * `work_last`, and the start of the block heuristic. */
#include <math.h>

#include "voxel/plan/planner.h"

static int32_t depth_of(const ww_world *world, ww_cell cell) {
    ww_cell top;
    return ww_world_surface(world, cell.x, cell.z, &top, NULL) == WW_OK ? top.y - cell.y : 0;
}

int32_t ww_planner_greatest_depth(const ww_planner *planner) {
    const ww_goals *goals = &planner->goals;
    int32_t depth =
        planner->targets.found ? depth_of(planner->world, planner->targets.nearest[0].cell) : 0;
    for (size_t i = 0; i < goals->list.count; i++) {
        const ww_goal *goal = &goals->list.items[i];
        int32_t below = goal->kind == WW_GOAL_CELL    ? depth_of(planner->world, goal->cell)
                        : goal->kind == WW_GOAL_LEVEL ? planner->from.y - goal->cell.y
                                                      : 0;
        depth = WW_MAX(depth, below);
    }
    return WW_MAX(depth, 0);
}

/* A biased search digs through whatever is in its way, so for a buried goal the bias applies only
 * near the ground above it. */
static ww_goal_bias bias_of(ww_planner *planner) {
    enum { MARGIN = 8 };
    double range = planner->depth ? (double)planner->depth + MARGIN : INFINITY;
    /* A block of a shaft costs about half the bias for one of a tunnel; in deepslate a bit more. */
    double shaft_share = planner->depth == 0 ? 0 : planner->depth > planner->from.y ? 0.62 : 0.52;
    return (ww_goal_bias){ww_tunnel_cost_per_block(&planner->search.model), range, shaft_share,
                          false};
}

void ww_planner_begin_pass(ww_planner *planner, ww_pass pass, bool works, uint32_t max_cost) {
    enum { WORKING_GREED = WW_NO_GREED * 13 / 10, FLYING_GREED = WW_NO_GREED + 1 };
    ww_astar *search = &planner->search;
    planner->depth = pass == WW_PASS_FINAL ? 0 : ww_planner_greatest_depth(planner);
    planner->pass = pass;
    planner->has_weighed_heuristic = false;
    ww_block_heuristic_clear(search->allocator, &search->block_heuristic);
    search->bias = pass == WW_PASS_BIASED ? bias_of(planner) : (ww_goal_bias){0};
    search->model.works = works;
    search->model.spared_count = 0;
    search->counts_blocks = false;
    search->recalled_moves = 0;
    planner->recall.stage = WW_RECALL_NOT_BEGUN;
    search->max_cost = max_cost;
    search->greed = (uint32_t)(planner->options.greed * WW_NO_GREED);
    if (works && planner->options.work_last)
        search->greed = WW_MAX(search->greed, WORKING_GREED);
    if (search->model.abilities.fly && pass != WW_PASS_BIASED) {
        search->greed = WW_MAX(search->greed, FLYING_GREED);
        search->bias = (ww_goal_bias){search->model.flight_pace * 3 / 2, INFINITY, 0, false};
    }
    planner->is_exact =
        search->greed == WW_NO_GREED && works == ww_can_work(&search->model.abilities);
    planner->lower_bound = 0;
    search->lookback = planner->is_exact ? 0 : WW_LOOKBACK;
    ww_planner_search_for_goals(planner);
}

/* The nodes that a pass gets before the next takes over. */
static uint64_t pass_node_limit(const ww_planner *planner) {
    enum { LONG = 30000, SHORT = 4000 };
    enum { UNDER_A_ROOF = 8 }; /* a goal that is no deeper may just be indoors */
    int32_t shallow = planner->pass == WW_PASS_WALKING ? UNDER_A_ROOF : 0;
    /* The flood soon tells whether a cell can be walked to. A bot cannot wait to find out. */
    bool hurries =
        planner->pass != WW_PASS_WALKING || planner->goals.anywhere || planner->options.slice_ms;
    return planner->pass == WW_PASS_SHORTCUT || (hurries && planner->depth > shallow) ? SHORT
                                                                                      : LONG;
}

/* Where no shaft can be dug, the bias for one is too weak. The search is then started again with
 * that of a straight line. */
static bool gives_up_shaft(ww_planner *planner) {
    enum { STALLED = 3000, NODES_PER_BLOCK = 50 };
    ww_astar *search = &planner->search;
    double blocks = sqrt(ww_goals_distance(&search->goals, planner->from));
    if ((double)search->expanded < STALLED + NODES_PER_BLOCK * (blocks < INFINITY ? blocks : 0))
        return false;
    search->bias.shaft_share = 0;
    ww_planner_restart_search(planner);
    return true;
}

/* The ground over a buried goal may be out of reach, as under a sea. A biased search that has got
 * close and stalled is started again, with a bias that reaches further. */
static bool widens_bias(ww_planner *planner) {
    enum { STALLED = 3000, MOST_WIDENINGS = 2 };
    ww_astar *search = &planner->search;
    double range = search->bias.range;
    if (search->expanded < STALLED || range >= (1 << MOST_WIDENINGS) * bias_of(planner).range ||
        ww_goals_distance(&search->goals, planner->from) > 4 * range * range)
        return false;
    search->bias.range *= 2;
    ww_planner_restart_search(planner);
    return true;
}

/* One that is still stalled, mostly afloat, is far out at sea. It makes for any shore and digs from
 * there. */
static bool leaves_sea(ww_planner *planner) {
    enum { STALLED = 8192, SAMPLE = 256 };
    ww_astar *search = &planner->search;
    if (search->expanded < STALLED || search->bias.seeks_shore || search->bias.range == INFINITY)
        return false;
    size_t afloat = 0;
    for (size_t i = search->labels.count - SAMPLE; i < search->labels.count; i++)
        afloat += ww_label_is_offshore(search, &search->labels.items[i]);
    if (afloat < SAMPLE / 2)
        return false;
    search->bias = (ww_goal_bias){search->bias.per_block, INFINITY, 0, true};
    ww_planner_restart_search(planner);
    return true;
}

bool ww_planner_begins_next_pass(ww_planner *planner, ww_run_result result, uint32_t label) {
    enum { DETOUR = 60 * WW_TICK };
    enum { DEEP = 20 }; /* blocks, below which the working pass would not arrive in time */
    const ww_astar *search = &planner->search;
    ww_pass pass = planner->pass;
    bool tried_some_targets =
        (pass == WW_PASS_WORKING || pass == WW_PASS_BIASED) && planner->targets.found;
    if (result == WW_RUN_EXHAUSTED && tried_some_targets) {
        ww_planner_begin_pass(planner, WW_PASS_FINAL, true, WW_MAX_ROUTE_COST);
        return true;
    }
    if (pass == WW_PASS_FINAL || pass == WW_PASS_BIASED)
        return pass == WW_PASS_BIASED && result == WW_RUN_PAUSED &&
               (search->bias.shaft_share ? gives_up_shaft(planner)
                                         : widens_bias(planner) || leaves_sea(planner));
    if (result == WW_RUN_PAUSED ? search->expanded < pass_node_limit(planner)
                                : pass == WW_PASS_WORKING)
        return false;
    if (result != WW_RUN_AT_GOAL) {
        static const ww_pass next[] = {[WW_PASS_WALKING] = WW_PASS_WORKING,
                                       [WW_PASS_WORKING] = WW_PASS_BIASED,
                                       [WW_PASS_SHORTCUT] = WW_PASS_FINAL};
        bool is_deep = pass == WW_PASS_WALKING && planner->depth > DEEP;
        ww_planner_begin_pass(planner, is_deep ? WW_PASS_BIASED : next[pass],
                              pass != WW_PASS_SHORTCUT, WW_MAX_ROUTE_COST);
        return true;
    }
    uint32_t cost = search->labels.items[label].cost;
    if (pass != WW_PASS_WALKING || cost <= 2 * (uint64_t)planner->first_estimate + DETOUR)
        return false;
    ww_planner_begin_pass(planner, WW_PASS_SHORTCUT, true, cost - 1);
    return true;
}

/* ---- The block heuristic ---- */

static bool is_buried(const ww_planner *planner) {
    enum { SHALLOW = 8 };
    return ww_planner_greatest_depth(planner) > SHALLOW;
}

/* Goals that have places have an estimate already, which will do for a walk, for a greedy search in
 * the open, or far off. */
static bool wants_block_heuristic(const ww_planner *planner) {
    enum { FAR = 512 };
    const ww_astar *search = &planner->search;
    return search->goals.named.count ||
           (search->model.works && (search->greed == WW_NO_GREED || is_buried(planner)) &&
            ww_goals_distance(&search->goals, planner->from) < FAR * FAR);
}

void ww_planner_consider_block_heuristic(ww_planner *planner) {
    enum { NODES_FOR_BLOCKS = 4096, NODES_FOR_CELLS = 16384, MOST_MIB = 256 };
    ww_astar *search = &planner->search;
    if (search->expanded < (search->goals.named.count ? NODES_FOR_BLOCKS : NODES_FOR_CELLS) ||
        planner->phase != WW_PHASE_GOALS || planner->has_weighed_heuristic ||
        planner->pass != WW_PASS_FINAL || planner->recall.stage != WW_RECALL_NOT_BEGUN)
        return;
    planner->has_weighed_heuristic = true;
    if (!wants_block_heuristic(planner) ||
        !ww_block_heuristic_applies(&planner->goals, &search->model, planner->from))
        return;
    int32_t budget = planner->options.max_memory;
    uint64_t mib = budget ? WW_MIN(budget / 3, MOST_MIB) : MOST_MIB;
    if (search->greed != WW_NO_GREED && !search->model.abilities.fly) {
        search->greed = WW_NO_GREED;
        planner->is_exact = !planner->options.work_last && !search->model.spared_count;
        search->lookback = planner->is_exact ? 0 : WW_LOOKBACK;
    }
    bool has_begun = ww_block_heuristic_begin(
        &search->block_heuristic,
        &(ww_block_heuristic_setup){
            &planner->goals, &search->model, &search->reader, planner->from, search->bounds,
            .is_halfway = !planner->goals.named.count && !is_buried(planner),
            .most_bytes = mib << 20});
    ww_planner_restart_search(planner);
    search->out_of_memory |= !has_begun;
}

bool ww_planner_extend_block_heuristic(ww_planner *planner) {
    ww_astar *search = &planner->search;
    enum { LEAD = 48 * WW_TICK, MOST_STEPS = 512 };
    ww_block_heuristic *heuristic = &search->block_heuristic;
    ww_block_heuristic_keep_pace(heuristic, search->expanded);
    if (!ww_block_heuristic_lags(heuristic, search->queue.key))
        return true;
    for (int step = 0; ww_block_heuristic_lags(heuristic, search->queue.key + LEAD); step++) {
        search->out_of_memory |= !ww_block_heuristic_extend(heuristic, &search->timer);
        if (search->out_of_memory || step == MOST_STEPS ||
            ww_time_is_up(&search->timer, WW_EFFORT_PER_CLOCK_READ))
            return false;
    }
    return true;
}
