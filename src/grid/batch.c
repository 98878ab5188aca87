/* Many routes on one grid, shared out among threads. */
#include "wendway/batch.h"

#include <math.h>

#include "base/error.h"
#include "base/options.h"
#include "base/services.h"
#include "grid/search.h"

/* A task is a few queries, so that handing it out costs little beside even the quickest ones. */
#define MOST_QUERIES_PER_TASK 16
#define MOST_LOOKUPS_PER_TASK 256

typedef struct batch_run {
    const ww_grid *grid;
    const ww_query *queries;
    ww_route_options options;
    ww_progress progress;
    bool keep_points, has_labels;
    size_t per_task;
    ww_batch *batch;
    ww_search *searches[WW_MAX_THREADS];
} batch_run;

ww_status ww_check_batch(const ww_grid *grid, const ww_query *queries, size_t count,
                         ww_batch_options *options, ww_error *error) {
    WW_TRY(ww_check_room_movement(grid, &options->route.movement, error));
    WW_TRY(ww_resolve_route_options(grid, &options->route, error));
    for (size_t i = 0; i < count; i++)
        if (ww_check_point(grid, queries[i].from, "the start", error) != WW_OK ||
            (!options->route.nearest &&
             ww_check_point(grid, queries[i].to, "the goal", error) != WW_OK)) {
            ww_error_prefix(error, "query %zu", i + 1);
            return WW_BAD_ARGUMENT;
        }
    return WW_OK;
}

static bool is_walled_in(const batch_run *run, ww_query query) {
    query =
        (ww_query){ww_cell_of_point(run->grid, query.from), ww_cell_of_point(run->grid, query.to)};
    bool any_goal_will_do = run->options.nearest || ww_tolerance_of(&run->options);
    return !ww_agent_fits(run->grid, query.from, &run->options.movement) ||
           (!any_goal_will_do && !ww_is_floor(run->grid, query.to));
}

/* NULL for no items, and when memory runs out. */
static void *copy_of(const ww_batch *batch, const void *items, size_t count, size_t size) {
    void *copy = count ? ww_allocate(&batch->allocator, count, size) : NULL;
    return copy ? memcpy(copy, items, count * size) : NULL;
}

static ww_status answer(batch_run *run, ww_search *search, const ww_route_options *options,
                        size_t index, ww_error *error) {
    ww_query query = run->queries[index];
    ww_route route = {.outcome = WW_UNREACHABLE, .cost = INFINITY};
    if (!is_walled_in(run, query))
        WW_TRY(ww_grid_route(search, query.from, query.to, options, &route, error));
    size_t points = run->keep_points ? route.count : 0;
    route.points = copy_of(run->batch, route.points, points, sizeof *route.points);
    route.trace = copy_of(run->batch, route.trace, route.trace_count, sizeof *route.trace);
    run->batch->routes[index] = route;
    bool is_kept = (route.points || !points) && (route.trace || !route.trace_count);
    return is_kept ? WW_OK : ww_fail_memory(error);
}

static ww_status answer_some(void *context, size_t task, unsigned worker, ww_error *error) {
    batch_run *run = context;
    if (!run->searches[worker])
        WW_TRY(ww_search_create(run->grid, &run->searches[worker], error));
    /* The caller's own thread can also be stopped in the middle of a long query. */
    ww_route_options options = run->options;
    options.progress = worker == 0 ? run->progress : (ww_progress){0};
    size_t end = WW_MIN((task + 1) * run->per_task, run->batch->count);
    for (size_t i = task * run->per_task; i < end; i++) {
        if (run->has_labels && i + 2 < run->batch->count)
            ww_prefetch_labels(run->grid, run->queries[i + 1], run->queries[i + 2]);
        WW_TRY(answer(run, run->searches[worker], &options, i, error));
    }
    return WW_OK;
}

static ww_status answer_all(batch_run *run, unsigned threads, ww_error *error) {
    const ww_host *host = &run->grid->host;
    size_t count = run->batch->count;
    unsigned workers = ww_worker_count(host, threads, count);
    run->has_labels = run->options.algorithm == WW_AUTO &&
                      ww_index_of_kind(run->grid, &run->options.movement, WW_INDEX_LABELS);
    size_t most = run->has_labels ? MOST_LOOKUPS_PER_TASK : MOST_QUERIES_PER_TASK;
    run->per_task = WW_MIN(count / workers / 64 + 1, most);
    size_t tasks = (count + run->per_task - 1) / run->per_task;
    ww_status status = ww_run_tasks(host, workers, tasks, answer_some, run, &run->progress, error);
    for (unsigned worker = 0; worker < workers; worker++)
        ww_search_destroy(run->searches[worker]);
    return status;
}

ww_status ww_grid_route_batch(const ww_grid *grid, const ww_query *queries, size_t count,
                              const ww_batch_options *options, ww_batch *batch, ww_error *error) {
    *batch = (ww_batch){0};
    WW_TRY(ww_batch_options_check(options, error));
    ww_batch_options chosen = options ? *options : ww_batch_defaults();
    WW_TRY(ww_check_batch(grid, queries, count, &chosen, error));

    const ww_allocator *allocator = &grid->host.allocator;
    ww_route *routes = ww_allocate_zeroed(allocator, count, sizeof *routes);
    if (!routes)
        return ww_fail_memory(error);
    *batch = (ww_batch){routes, count, *allocator};
    batch_run run = {.grid = grid,
                     .queries = queries,
                     .options = chosen.route,
                     .progress = chosen.route.progress,
                     .keep_points = chosen.keep_points,
                     .batch = batch};
    ww_status status = answer_all(&run, chosen.threads, error);
    if (status != WW_OK)
        ww_batch_release(batch);
    return status;
}

void ww_batch_release(ww_batch *batch) {
    if (!batch)
        return;
    for (size_t i = 0; i < batch->count; i++) {
        ww_release(&batch->allocator, (void *)batch->routes[i].points);
        ww_release(&batch->allocator, (void *)batch->routes[i].trace);
    }
    ww_release(&batch->allocator, batch->routes);
    *batch = (ww_batch){0};
}
