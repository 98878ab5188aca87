/* The planner's public face: options, budgets, and a query's slices. */
#include "voxel/plan/planner.h"

#include <math.h>

#include "base/error.h"
#include "base/options.h"
#include "voxel/plan/endpoints.h"
#include "voxel/plan/streaming.h"
#include "voxel/world/chunk.h"

ww_status ww_planner_create(const ww_world *world, ww_planner **planner, ww_error *error) {
    *planner = ww_allocate_zeroed(&world->host.allocator, 1, sizeof **planner);
    if (!*planner)
        return ww_fail_memory(error);
    (*planner)->world = (*planner)->goals.world = world;
    (*planner)->clock = &world->host;
    ww_astar_init(&(*planner)->search, world);
    return WW_OK;
}

void ww_planner_destroy(ww_planner *planner) {
    if (!planner)
        return;
    const ww_allocator *allocator = &planner->world->host.allocator;
    ww_goals_release(&planner->goals);
    ww_astar_release(&planner->search);
    ww_block_targets_release(allocator, &planner->targets);
    ww_reverse_flood_release(allocator, &planner->flood);
    ww_release(allocator, planner->recall.closure.added.entries);
    ww_closest_release(allocator, &planner->closest);
    ww_explorer_release(allocator, &planner->explorer);
    ww_steps_release(allocator, &planner->steps);
    ww_release(allocator, planner);
}

void ww_planner_set_slice(ww_planner *planner, const ww_host *host, double slice_ms) {
    planner->clock = host;
    planner->options.slice_ms = slice_ms;
}

ww_status ww_plan_check(const ww_plan_options *options, ww_cost_model *model, ww_error *error) {
    if (!(options->slice_ms >= 0))
        return WW_FAIL(error, WW_BAD_ARGUMENT, "slice_ms cannot be negative");
    return ww_cost_model_make(&options->abilities, model, error);
}

ww_status ww_world_route_begin(ww_planner *planner, ww_cell from, const ww_goal *goals,
                               size_t goal_count, const ww_plan_options *options, ww_error *error) {
    ww_astar *search = &planner->search;
    planner->phase = WW_PHASE_IDLE;
    WW_TRY(ww_plan_options_check(options, error));
    planner->options = options ? *options : ww_plan_defaults();
    options = &planner->options;
    WW_TRY(ww_plan_check(options, &search->model, error));
    WW_TRY(ww_check_cell("start", from, error));
    WW_TRY(ww_goals_check(goals, goal_count, error));
    if (!ww_goals_set(&planner->goals, &search->model, goals, goal_count))
        return ww_fail_memory(error);
    int32_t radius = WW_MIN(options->radius, 2 * WW_WORLD_MAX_XZ);
    search->bounds = radius ? (ww_box){{from.x - radius, 0, from.z - radius},
                                       {from.x + radius, 0, from.z + radius}}
                            : ww_whole_world;

    search->expanded = planner->expanded_before = 0;
    planner->from = from;
    planner->spent_ms = 0;
    planner->most_chunks = 0;
    planner->has_weighed_walk = false;
    planner->failed_loads = planner->world->failed_loads;
    search->timer = (ww_timer){0};
    return ww_explorer_begin(planner, error);
}

/* Nodes between looks at the clock, the caller and the flood; fewer where they are dear. */
static uint32_t step_length(const ww_planner *planner) {
    enum { TURN = 2048, SLOW_TURN = 128, TIMED_TURN = 32, TURN_WITH_TESTS = 4 };
    const ww_astar *search = &planner->search;
    const ww_extra_costs *extra = &search->model.abilities.extra;
    if (!search->timer.host)
        return search->model.works || search->model.depends_on_place ? SLOW_TURN : TURN;
    if (extra->step || (search->model.works && (extra->dig || extra->place)))
        return 1;
    return search->goals.calls_back ? TURN_WITH_TESTS : TIMED_TURN;
}

static ww_status run_steps(ww_planner *planner, uint64_t nodes, ww_plan *plan, ww_error *error) {
    enum { LEAST_NODES = 1024 }; /* before memory is worth a look */
    const ww_plan_options *options = &planner->options;
    uint64_t budget = options->max_nodes ? options->max_nodes : UINT64_MAX;
    do {
        uint64_t before = ww_planner_expanded(planner);
        if (before >= budget || (before > LEAST_NODES && ww_is_over_memory_budget(planner)))
            return ww_planner_conclude(planner, WW_BUDGET, plan, error);
        if (!ww_report(&options->progress, -1))
            return ww_fail_cancelled(error);
        uint64_t turn = WW_MIN(WW_MIN(step_length(planner), nodes), budget - before);
        WW_TRY(ww_explorer_advance(planner, turn, plan, error));
        if (planner->phase == WW_PHASE_IDLE)
            return WW_OK;
        nodes -= WW_MIN(nodes, ww_planner_expanded(planner) - before);
    } while (nodes && !ww_time_is_up(&planner->search.timer, WW_EFFORT_PER_CLOCK_READ));
    *plan = (ww_plan){
        .outcome = WW_SEARCHING, .cost = INFINITY, .expanded = ww_planner_expanded(planner)};
    return WW_OK;
}

/* Between slices the world may be edited, so only a query that runs to its end is streamed. */
static ww_status run(ww_planner *planner, uint64_t nodes, ww_plan *plan, ww_error *error) {
    if (nodes == UINT64_MAX && !planner->options.slice_ms && planner->world->source.load)
        return ww_stream_query(planner, run_steps, plan, error);
    return run_steps(planner, nodes, plan, error);
}

static ww_status run_timed_steps(ww_planner *planner, uint64_t nodes, ww_plan *plan,
                                 ww_error *error) {
    const ww_plan_options *options = &planner->options;
    const ww_host *host = planner->clock;
    double began = ww_now_ms(host);
    double left = options->max_ms ? options->max_ms - planner->spent_ms : INFINITY;
    double slice = options->slice_ms ? options->slice_ms : INFINITY;
    planner->search.timer = (ww_timer){.host = host, .end = began + fmin(left, slice)};
    WW_TRY(run(planner, nodes, plan, error));
    double now = ww_now_ms(host);
    planner->spent_ms += now - began;
    return planner->phase != WW_PHASE_IDLE && now >= began + left
               ? ww_planner_conclude(planner, WW_BUDGET, plan, error)
               : WW_OK;
}

static ww_status catch_up(ww_planner *planner, ww_error *error) {
    if (planner->phase == WW_PHASE_IDLE)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "no search has been begun");

    if (planner->revision == planner->world->revision) {
        /* The world may have been prepared anew between slices. */
        if (planner->search.landmark_heuristic.landmarks &&
            planner->preparations != planner->search.reader.edge_table->preparations)
            ww_astar_refresh(&planner->search);
        return WW_OK;
    }
    if (!planner->options.ignore_edits)
        return ww_explorer_restart(planner, error);
    planner->revision = planner->world->revision;
    planner->is_exact = false;
    ww_astar_refresh(&planner->search);
    return WW_OK;
}

ww_status ww_world_route_continue(ww_planner *planner, uint64_t nodes, ww_plan *plan,
                                  ww_error *error) {
    WW_TRY(catch_up(planner, error));
    bool is_timed = planner->options.max_ms || planner->options.slice_ms;
    ww_status status = ww_astar_failed(&planner->search) ? ww_fail_memory(error)
                       : is_timed ? run_timed_steps(planner, WW_MAX(nodes, 1), plan, error)
                                  : run(planner, WW_MAX(nodes, 1), plan, error);
    /* Each later stage of exploring searches with fewer abilities, or for another goal. */
    if (status == WW_OK && planner->explorer.stage > WW_EXPLORE_GOALS)
        plan->optimal = false;
    if (status == WW_OK && planner->world->failed_loads != planner->failed_loads)
        status = ww_fail_memory(error);
    if (status != WW_OK)
        planner->phase = WW_PHASE_IDLE;
    return status;
}

ww_status ww_world_route_so_far(ww_planner *planner, ww_plan *plan, ww_error *error) {
    WW_TRY(catch_up(planner, error));
    if (ww_astar_failed(&planner->search))
        return ww_fail_memory(error);
    return ww_planner_conclude(planner, WW_SEARCHING, plan, error);
}

ww_status ww_world_route(ww_planner *planner, ww_cell from, const ww_goal *goals, size_t goal_count,
                         const ww_plan_options *options, ww_plan *plan, ww_error *error) {
    WW_TRY(ww_world_route_begin(planner, from, goals, goal_count, options, error));
    planner->options.slice_ms = 0;
    return ww_world_route_continue(planner, UINT64_MAX, plan, error);
}
