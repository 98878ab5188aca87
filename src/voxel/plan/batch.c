/* Batches and cost matrices: a planner for each worker. */
#include <math.h>

#include "base/error.h"
#include "base/options.h"
#include "base/services.h"
#include "voxel/plan/endpoints.h"
#include "voxel/plan/planner.h"
#include "wendway/world_batch.h"

typedef struct planner_pool {
    const ww_world *world;
    ww_plan_options options; /* for one query */
    ww_planner *planners[WW_MAX_THREADS];
} planner_pool;

static ww_status planner_of(planner_pool *pool, unsigned worker, ww_planner **planner,
                            ww_error *error) {
    if (!pool->planners[worker])
        WW_TRY(ww_planner_create(pool->world, &pool->planners[worker], error));
    *planner = pool->planners[worker];
    (*planner)->is_one_of_many = true;
    return WW_OK;
}

/* `pool` is the first member of the tasks' context. */
static ww_status run_pool(planner_pool *pool, unsigned threads, size_t count, ww_task *task,
                          ww_error *error) {
    const ww_host *host = &pool->world->host;
    ww_progress progress = pool->options.progress;
    pool->options.progress = (ww_progress){0};
    unsigned workers = ww_worker_count(host, threads, count);
    ww_status status = ww_run_tasks(host, workers, count, task, pool, &progress, error);
    for (unsigned i = 0; i < workers; i++)
        ww_planner_destroy(pool->planners[i]);
    return status;
}

/* ---- Batches ---- */

typedef struct batch_job {
    planner_pool pool;
    const ww_world_query *queries;
    ww_world_batch *batch;
} batch_job;

static ww_status answer_query(void *context, size_t index, unsigned worker, ww_error *error) {
    batch_job *job = context;
    const ww_world_query *query = &job->queries[index];
    ww_plan *plan = &job->batch->plans[index];
    ww_planner *planner;
    WW_TRY(planner_of(&job->pool, worker, &planner, error));
    /* The options and goals have been checked, so a refusal is of the start or the end. */
    ww_status status =
        ww_world_route(planner, query->from, &query->goal, 1, &job->pool.options, plan, NULL);
    if (status == WW_BAD_ARGUMENT)
        *plan = (ww_plan){.outcome = WW_UNREACHABLE, .cost = INFINITY};
    else if (status != WW_OK)
        return WW_FAIL(error, status, "query %zu: %s", index + 1,
                       status == WW_NO_MEMORY ? "out of memory" : "the world could not be read");
    if (job->batch->kept && plan->count) {
        job->batch->kept[index] = planner->steps;
        planner->steps = (ww_steps){0};
    } else {
        plan->steps = NULL;
    }
    return WW_OK;
}

static ww_status check_batch(const ww_world_query *queries, size_t count,
                             const ww_plan_options *options, ww_error *error) {
    ww_cost_model model;
    WW_TRY(ww_plan_check(options, &model, error));
    for (size_t i = 0; i < count; i++)
        if (ww_goals_check(&queries[i].goal, 1, error) != WW_OK) {
            ww_error_prefix(error, "query %zu", i + 1);
            return WW_BAD_ARGUMENT;
        }
    return WW_OK;
}

ww_status ww_world_route_batch(const ww_world *world, const ww_world_query *queries, size_t count,
                               const ww_world_batch_options *options, ww_world_batch *batch,
                               ww_error *error) {
    const ww_allocator *allocator = &world->host.allocator;
    *batch = (ww_world_batch){0};
    WW_TRY(ww_world_batch_options_check(options, error));
    ww_world_batch_options chosen = options ? *options : ww_world_batch_defaults();
    WW_TRY(check_batch(queries, count, &chosen.plan, error));
    *batch = (ww_world_batch){
        ww_allocate(allocator, count, sizeof(ww_plan)), count,
        chosen.keep_steps ? ww_allocate_zeroed(allocator, count, sizeof(ww_steps)) : NULL,
        *allocator};
    batch_job job = {{.world = world, .options = chosen.plan}, queries, batch};
    ww_status status = !batch->plans || (chosen.keep_steps && !batch->kept)
                           ? ww_fail_memory(error)
                           : run_pool(&job.pool, chosen.threads, count, answer_query, error);
    if (status != WW_OK)
        ww_world_batch_release(batch);
    return status;
}

void ww_world_batch_release(ww_world_batch *batch) {
    if (!batch)
        return;
    ww_allocator allocator = batch->allocator;
    for (size_t i = 0; batch->kept && i < batch->count; i++)
        ww_steps_release(&allocator, &batch->kept[i]);
    ww_release(&allocator, batch->kept);
    ww_release(&allocator, batch->plans);
    *batch = (ww_world_batch){0};
}

/* ---- Matrices ---- */

typedef struct matrix_job {
    planner_pool pool;
    const ww_cell *from;
    ww_goal *goals;
    size_t goal_count;
    double *costs;
} matrix_job;

/* One search goes on from goal to goal. Its estimate holds for all of them, so each is reached at
 * its least cost. */
static ww_status fill_row(void *context, size_t index, unsigned worker, ww_error *error) {
    enum { TURN = 2048 };
    matrix_job *job = context;
    double *row = &job->costs[index * job->goal_count];
    for (size_t i = 0; i < job->goal_count; i++)
        row[i] = INFINITY;
    ww_planner *planner;
    WW_TRY(planner_of(&job->pool, worker, &planner, error));
    WW_TRY(ww_world_route_begin(planner, job->from[index], job->goals, job->goal_count,
                                &job->pool.options, error));
    ww_astar *search = &planner->search;
    search->counts_blocks = true;
    search->lookback = UINT32_MAX;
    planner->has_weighed_heuristic = true; /* it would restart the search as goals retire */
    for (size_t left = job->goal_count; left && !ww_astar_failed(search);) {
        uint32_t number;
        ww_run_result result = ww_planner_search(planner, TURN, &number);
        if (result == WW_RUN_EXHAUSTED)
            break;
        if (result == WW_RUN_PAUSED)
            continue;
        ww_cell cell = ww_astar_cell(search, search->labels.items[number].at);
        for (size_t i = 0; i < job->goal_count; i++)
            if (ww_same_cell(job->goals[i].cell, cell)) {
                row[i] = (double)search->labels.items[number].cost / WW_TICK;
                left--;
            }
        search->out_of_memory |=
            !ww_cell_table_set(search->allocator, &search->goals.exact, cell, WW_GOAL_RETIRED);
        ww_reverse_flood_reset(&planner->flood, false);
    }
    return ww_astar_failed(search) ? ww_fail_memory(error) : WW_OK;
}

ww_status ww_world_cost_matrix(const ww_world *world, const ww_cell *from, size_t from_count,
                               const ww_cell *to, size_t to_count,
                               const ww_world_batch_options *options, double *costs,
                               ww_error *error) {
    WW_TRY(ww_world_batch_options_check(options, error));
    ww_world_batch_options chosen = options ? *options : ww_world_batch_defaults();
    matrix_job job = {{.world = world, .options = ww_plan_defaults()}, from, NULL, to_count, costs};
    job.pool.options.abilities = chosen.plan.abilities;
    job.pool.options.radius = chosen.plan.radius;
    job.pool.options.progress = chosen.plan.progress;
    ww_cost_model model;
    WW_TRY(ww_plan_check(&job.pool.options, &model, error));
    if (model.abilities.fly)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "a tour or cost matrix cannot use `fly`");
    for (size_t i = 0; i < from_count; i++)
        WW_TRY(ww_check_start(world, &model, "point", from[i], error));
    job.goals = ww_allocate(&world->host.allocator, to_count, sizeof(ww_goal));
    if (!job.goals)
        return ww_fail_memory(error);
    for (size_t i = 0; i < to_count; i++)
        job.goals[i] = (ww_goal){.cell = to[i]};
    ww_status status =
        run_pool(&job.pool, chosen.threads, to_count ? from_count : 0, fill_row, error);
    ww_release(&world->host.allocator, job.goals);
    return status;
}
