/* Many routes in one world: batches and cost matrices on the host's threads, cost fields, and
 * preparing an area. Results do not depend on the number of threads. */
#ifndef WENDWAY_WORLD_BATCH_H
#define WENDWAY_WORLD_BATCH_H

#include "wendway/options.h"
#include "wendway/planner.h"
#include "wendway/prepare.h"

/* ---- Batches ---- */

typedef struct ww_world_query {
    ww_cell from;
    ww_goal goal;
} ww_world_query;

// clang-format off
#define WW_WORLD_BATCH_OPTIONS(OPTION) \
    OPTION(LAYOUT)(ww_world_batch_options) \
    OPTION(GROUP)(ww_plan_options, plan, ww_plan_defaults) \
    WW_THREAD_OPTIONS(OPTION)
// clang-format on

/* Budgets hold for each query, and progress counts queries. */
typedef struct ww_world_batch_options {
    WW_WORLD_BATCH_OPTIONS(WW_MEMBER)
    bool keep_steps; /* keep each route's steps; either way every route is built */
} ww_world_batch_options;

WW_DEFAULTS(ww_world_batch_options, ww_world_batch_defaults, WW_WORLD_BATCH_OPTIONS);

typedef struct ww_world_batch {
    /* One for each query, in their order. Without `keep_steps`, a plan's `steps` is NULL and its
     * `count` still says how many there were. */
    ww_plan *plans;
    size_t count;

    /* Private. */
    struct ww_steps *kept;
    ww_allocator allocator;
} ww_world_batch;

/* Answers every query. One that starts or ends where ww_world_route would refuse it is
 * WW_UNREACHABLE. NULL options mean the defaults. */
WW_API ww_status ww_world_route_batch(const ww_world *world, const ww_world_query *queries,
                                      size_t count, const ww_world_batch_options *options,
                                      ww_world_batch *batch, ww_error *error);

WW_API void ww_world_batch_release(ww_world_batch *batch);

/* Sets `costs[i * to_count + j]` to the least cost from `from[i]` to `to[j]`, or to infinity; the
 * way back may cost something else. Of the options it takes the abilities, radius, progress and
 * threads. A point that ww_world_route would refuse is WW_BAD_ARGUMENT. */
WW_API ww_status ww_world_cost_matrix(const ww_world *world, const ww_cell *from, size_t from_count,
                                      const ww_cell *to, size_t to_count,
                                      const ww_world_batch_options *options, double *costs,
                                      ww_error *error);

/* ---- Preparing ---- */

#define WW_MAX_PREPARED_CHUNKS 4096 /* those within 32 blocks of the area included */

/* Works out the moves of an area, or with NULL of the whole world, and the costs to and from a few
 * landmarks in it; heights are ignored. Routes there then cost the same but are found sooner, for
 * any player who is no faster or abler than the options say and neither digs nor places. It needs
 * the world to itself, and replaces any earlier area. After an edit, searches do without. Of the
 * options it takes the abilities, progress and threads. */
WW_API ww_status ww_world_prepare(ww_world *world, const ww_box *area,
                                  const ww_world_batch_options *options, ww_error *error);

/* Whether some area is prepared for such a player, and the world has not been edited since. */
WW_API bool ww_world_is_prepared(const ww_world *world, const ww_abilities *abilities);

/* Call this before ww_world_route_batch with the same arguments. It prepares the area round the
 * queries as `mode` says, unless that is too large or could not help. */
WW_API ww_status ww_world_prepare_for_batch(ww_world *world, const ww_world_query *queries,
                                            size_t count, const ww_world_batch_options *options,
                                            ww_prepare_mode mode, ww_error *error);

/* ---- Cost fields ---- */

// clang-format off
#define WW_WORLD_FIELD_OPTIONS(OPTION) \
    OPTION(LAYOUT)(ww_world_field_options) \
    OPTION(GROUP)(ww_abilities, abilities, ww_abilities_defaults) \
    WW_MAX_COST_OPTIONS(OPTION) \
    OPTION(PROGRESS)(progress)
// clang-format on

/* With `dig` or `place`, `max_cost` must be finite. */
typedef struct ww_world_field_options {
    WW_WORLD_FIELD_OPTIONS(WW_MEMBER)
} ww_world_field_options;

WW_DEFAULTS(ww_world_field_options, ww_world_field_defaults, WW_WORLD_FIELD_OPTIONS);

typedef struct ww_reached_cell {
    ww_cell cell;
    uint32_t previous; /* the index of the cell before it on a cheapest route; a source's own */
    double cost;
} ww_reached_cell;

/* A snapshot: it outlives its world and ignores later edits. Any number of threads may read it. */
typedef struct ww_world_field {
    ww_reached_cell *cells; /* every cell that was reached, cheapest first */
    size_t count;

    /* Private. */
    struct ww_cell_table *numbers;
    ww_allocator allocator;
} ww_world_field;

/* The cost of going from the cheapest source to each cell. NULL options mean the defaults. */
WW_API ww_status ww_world_cost_field(const ww_world *world, const ww_cell *sources,
                                     size_t source_count, const ww_world_field_options *options,
                                     ww_world_field *field, ww_error *error);

/* One of the field's cells, or NULL if `cell` was not reached. */
WW_API const ww_reached_cell *ww_world_field_at(const ww_world_field *field, ww_cell cell);

WW_API void ww_world_field_release(ww_world_field *field);

#endif
