/* Many routes on one grid, on the host's threads. Results do not depend on the number of threads.
 */
#ifndef WENDWAY_BATCH_H
#define WENDWAY_BATCH_H

#include "wendway/options.h"
#include "wendway/route.h"

typedef struct ww_query {
    ww_point from, to;
} ww_query;

// clang-format off
#define WW_BATCH_OPTIONS(OPTION) \
    OPTION(LAYOUT)(ww_batch_options) \
    OPTION(GROUP)(ww_route_options, route, ww_route_defaults) \
    WW_THREAD_OPTIONS(OPTION)
// clang-format on

/* Budgets hold for each query, and progress counts queries. */
typedef struct ww_batch_options {
    WW_BATCH_OPTIONS(WW_MEMBER)
    bool keep_points; /* keep each route's points; either way every route is built */
} ww_batch_options;

WW_DEFAULTS(ww_batch_options, ww_batch_defaults, WW_BATCH_OPTIONS);

typedef struct ww_batch {
    /* One for each query, in their order. Without `keep_points`, a route's `points` is NULL and its
     * `count` still says how many there were. */
    ww_route *routes;
    size_t count;

    ww_allocator allocator; /* private */
} ww_batch;

/* Answers every query. One that starts or ends in a wall is WW_UNREACHABLE; one outside the grid
 * fails the call before any is searched, except as `nearest` allows. NULL options mean the
 * defaults. */
WW_API ww_status ww_grid_route_batch(const ww_grid *grid, const ww_query *queries, size_t count,
                                     const ww_batch_options *options, ww_batch *batch,
                                     ww_error *error);

WW_API void ww_batch_release(ww_batch *batch);

// clang-format off
#define WW_MATRIX_OPTIONS(OPTION) \
    OPTION(LAYOUT)(ww_matrix_options) \
    OPTION(GROUP)(ww_movement, movement, ww_movement_defaults) \
    WW_THREAD_OPTIONS(OPTION) \
    OPTION(PROGRESS)(progress)
// clang-format on

typedef struct ww_matrix_options {
    WW_MATRIX_OPTIONS(WW_MEMBER)
} ww_matrix_options;

WW_DEFAULTS(ww_matrix_options, ww_matrix_defaults, WW_MATRIX_OPTIONS);

/* Sets `costs[i * to_count + j]` to the least cost from `from[i]` to `to[j]`, or to infinity. A
 * point outside the grid or in a wall is WW_BAD_ARGUMENT. NULL options mean the defaults. */
WW_API ww_status ww_grid_cost_matrix(const ww_grid *grid, const ww_point *from, size_t from_count,
                                     const ww_point *to, size_t to_count,
                                     const ww_matrix_options *options, double *costs,
                                     ww_error *error);

#endif
