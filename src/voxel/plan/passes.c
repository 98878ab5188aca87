/* How each search of a query is set up, and when it gives way to another: the passes of
 * `work_last`, and the start of the block heuristic. */
#include <math.h>

#include "voxel/plan/planner.h"

enum { UNDER_A_ROOF = 8 }; /* a place that is no deeper may just be indoors */

static int32_t depth_of(const ww_world *world, ww_cell cell) {
    ww_cell top;
    return ww_world_surface(world, cell.x, cell.z, &top, NULL) == WW_OK ? top.y - cell.y : 0;
}

static bool starts_underground(const ww_planner *planner) {
    return depth_of(planner->world, planner->from) > UNDER_A_ROOF;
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
    enum { WALKING_GREED = WW_NO_GREED * 3 / 2 };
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
    if (pass == WW_PASS_GREEDY_WALK)
        search->greed = WW_MAX(search->greed, WALKING_GREED);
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

static double blocks_to_goals(const ww_planner *planner) {
    double square = ww_goals_distance(&planner->search.goals, planner->from);
    return square < INFINITY ? sqrt(square) : 0;
}

/* Whether there is little hope of walking there, or no time to find out. The flood soon tells
 * whether a cell can be walked to, but a bot cannot wait for it. */
static bool walks_briefly(const ww_planner *planner) {
    return planner->depth > UNDER_A_ROOF &&
           (planner->options.slice_ms || (planner->goals.anywhere && !starts_underground(planner)));
}

/* The nodes that a pass gets before the next takes over. */
static double pass_node_limit(const ww_planner *planner) {
    enum { LONG = 30000, SHORT = 4000, WALKING_PER_BLOCK = 400, BIASED_PER_BLOCK = 64 };
    switch (planner->pass) {
    case WW_PASS_WALKING: return walks_briefly(planner) ? SHORT : LONG;
    case WW_PASS_GREEDY_WALK: return LONG + WALKING_PER_BLOCK * blocks_to_goals(planner);
    case WW_PASS_SHORTCUT: return SHORT;
    case WW_PASS_WORKING: return planner->depth ? SHORT : LONG;
    case WW_PASS_BIASED: return LONG + BIASED_PER_BLOCK * blocks_to_goals(planner);
    default: return INFINITY;
    }
}

/* Where no shaft can be dug, the bias for one is too weak. The search is then started again with
 * that of a straight line. */
static bool gives_up_shaft(ww_planner *planner) {
    enum { STALLED = 3000, NODES_PER_BLOCK = 50 };
    ww_astar *search = &planner->search;
    if ((double)search->expanded < STALLED + NODES_PER_BLOCK * blocks_to_goals(planner))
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

static bool are_goals_near(const ww_planner *planner) {
    enum { FAR = 512 };
    return ww_goals_distance(&planner->search.goals, planner->from) < FAR * FAR;
}

static bool can_use_block_heuristic(ww_planner *planner) {
    return are_goals_near(planner) &&
           ww_block_heuristic_applies(&planner->goals, &planner->search.model, planner->from);
}

/* When nothing helps, the goals may be ones that cannot be got at from this side. The block
 * heuristic then finds a way far sooner. */
static bool changes_bias(ww_planner *planner) {
    ww_astar *search = &planner->search;
    if (search->bias.shaft_share ? gives_up_shaft(planner)
                                 : widens_bias(planner) || leaves_sea(planner))
        return true;
    if ((double)search->expanded < pass_node_limit(planner) || !can_use_block_heuristic(planner))
        return false;
    ww_planner_begin_pass(planner, WW_PASS_FINAL, true, WW_MAX_ROUTE_COST);
    return true;
}

static bool is_long_detour(const ww_planner *planner, uint32_t cost) {
    enum { SHORT_DETOUR = 60 * WW_TICK };
    return cost > 2 * (uint64_t)planner->first_estimate + SHORT_DETOUR;
}

/* The bias toward a goal in the open would dig through every hill on the way. Only a bot, which
 * cannot wait for the final pass, puts up with that over a long way. */
static bool avoids_long_tunnel(ww_planner *planner) {
    enum { LONG = 64 };
    return !planner->depth && !planner->options.slice_ms && blocks_to_goals(planner) > LONG &&
           (!starts_underground(planner) || can_use_block_heuristic(planner));
}

/* The pass that follows one which has found no route. */
static ww_pass pass_after(ww_planner *planner, bool was_cut_short) {
    enum { DEEP = 20 }; /* blocks, below which the working pass would not arrive in time */
    if (planner->pass == WW_PASS_SHORTCUT)
        return WW_PASS_FINAL;
    if (planner->pass == WW_PASS_WALKING && was_cut_short && !planner->search.goals.anywhere &&
        !walks_briefly(planner) && !is_long_detour(planner, planner->search.queue.key))
        return WW_PASS_GREEDY_WALK;
    if (planner->pass == WW_PASS_WORKING)
        return avoids_long_tunnel(planner) ? WW_PASS_FINAL : WW_PASS_BIASED;
    return planner->depth > DEEP ? WW_PASS_BIASED : WW_PASS_WORKING;
}

bool ww_planner_begins_next_pass(ww_planner *planner, ww_run_result result, uint32_t label) {
    const ww_astar *search = &planner->search;
    ww_pass pass = planner->pass;
    bool is_paused = result == WW_RUN_PAUSED;
    if (pass == WW_PASS_FINAL || (is_paused && search->expanded % WW_CHECKPOINT_NODES))
        return false;
    if ((pass == WW_PASS_WORKING || pass == WW_PASS_BIASED) && !is_paused) {
        bool tried_some_targets = result == WW_RUN_EXHAUSTED && planner->targets.found;
        if (tried_some_targets)
            ww_planner_begin_pass(planner, WW_PASS_FINAL, true, WW_MAX_ROUTE_COST);
        return tried_some_targets;
    }
    if (pass == WW_PASS_BIASED)
        return changes_bias(planner);
    if (is_paused && (double)search->expanded < pass_node_limit(planner))
        return false;
    if (result != WW_RUN_AT_GOAL) {
        ww_pass next = pass_after(planner, is_paused);
        ww_planner_begin_pass(planner, next,
                              pass != WW_PASS_SHORTCUT && next != WW_PASS_GREEDY_WALK,
                              WW_MAX_ROUTE_COST);
        return true;
    }
    uint32_t cost = search->labels.items[label].cost;
    if (pass == WW_PASS_SHORTCUT || !is_long_detour(planner, cost))
        return false;
    ww_planner_begin_pass(planner, WW_PASS_SHORTCUT, true, cost - 1);
    return true;
}

/* ---- The block heuristic ---- */

static bool is_buried(const ww_planner *planner) {
    return ww_planner_greatest_depth(planner) > UNDER_A_ROOF;
}

/* Goals that have places have an estimate already, which will do for a walk, for a greedy search in
 * the open, or far off. */
static bool wants_block_heuristic(const ww_planner *planner) {
    const ww_astar *search = &planner->search;
    return search->goals.named.count ||
           (search->model.works && are_goals_near(planner) &&
            (search->greed == WW_NO_GREED || planner->options.work_last || is_buried(planner)));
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
