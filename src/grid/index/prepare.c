/* Building the fastest index that a grid allows and the budget holds. */
#include "base/error.h"
#include "base/options.h"
#include "base/services.h"
#include "grid/clearance.h"
#include "grid/index/index.h"
#include "grid/rooms/rooms.h"

/* The default budget. That for weights is larger, because every floor is then a node. */
#define BYTES_PER_CELL 160
#define WEIGHTED_BYTES_PER_CELL 448
#define LEAST_CELLS (512 * 512)
#define MOST_BUDGET (UINT64_C(2) << 30)

#define FEW_ARCS 3
#define LARGE_MAZE_CORNERS 16384
#define MAZE_EDGES_PER_CORNER 3

/* Fewer do not repay a thread. */
#define CELLS_PER_WORKER 4096

/* The progress, as a rule, once the corner graph is built and once the labels or hierarchy are. */
#define HIERARCHY_END 0.9
#define GRAPH_END 0.3

static uint64_t default_budget(const ww_grid *grid) {
    uint64_t cells = WW_MAX((uint64_t)grid->width * grid->height, LEAST_CELLS);
    return WW_MIN(cells * (ww_is_uniform(grid) ? BYTES_PER_CELL : WEIGHTED_BYTES_PER_CELL),
                  MOST_BUDGET);
}

/* Maps each stage's progress onto a stretch of the caller's, which so never runs backwards. */
typedef struct stages {
    ww_progress progress;
    double begin, end, reached;
} stages;

static bool report_stage(void *user, double done) {
    stages *stage = user;
    stage->reached = stage->begin + (stage->end - stage->begin) * done;
    return ww_report(&stage->progress, stage->reached);
}

static void next_stage(stages *stage, double end) {
    stage->begin = stage->reached;
    stage->end = end;
}

/* In a large maze, labels take longer to build than a hierarchy and are no quicker to read. */
static bool is_large_maze(const ww_corner_graph *graph) {
    return graph->positions.count > LARGE_MAZE_CORNERS &&
           graph->edges.count < MAZE_EDGES_PER_CORNER * graph->positions.count;
}

static ww_status add_labels(const ww_build *build, ww_index *index, ww_error *error) {
    ww_index labels = {0};
    ww_status status = ww_hubs_build(build, &index->graph, &labels.hubs, error);
    if (status == WW_OK)
        index->hubs = labels.hubs;
    else
        ww_index_clear(&labels, &build->host->allocator);
    return status;
}

/* The same build, with what is left of its budget once `used` bytes are taken. */
static ww_build with_rest(const ww_build *build, uint64_t used) {
    ww_build rest = *build;
    rest.max_bytes -= WW_MIN(used, rest.max_bytes);
    return rest;
}

/* Adds a hierarchy over `corners`, or with NULL over the cells. Landmarks steer its queries, unless
 * it has so few arcs that they have little to choose from, as in a maze. */
static ww_status add_hierarchy(const ww_build *build, stages *stage, const ww_corner_graph *corners,
                               ww_index *index, ww_error *error) {
    ww_build rest = with_rest(build, ww_index_bytes(index));
    next_stage(stage, HIERARCHY_END);
    ww_status status = ww_hierarchy_build(&rest, corners, &index->hierarchy, error);
    rest = with_rest(build, ww_index_bytes(index));
    next_stage(stage, 1);
    if (status == WW_OK &&
        index->hierarchy.arcs.count > FEW_ARCS * index->hierarchy.first_arc.count)
        status = ww_landmarks_build(&rest, &index->hierarchy.positions, &index->landmarks, error);
    return status;
}

static ww_status build_on_corners(const ww_build *build, stages *stage, ww_index *index,
                                  ww_error *error) {
    index->floor_cost = build->ground->usual_cost;
    next_stage(stage, GRAPH_END);
    WW_TRY(ww_corner_graph_build(build, &index->graph, error));
    if (ww_index_bytes(index) > build->max_bytes)
        return WW_TOO_LARGE;
    ww_build rest = with_rest(build, ww_index_bytes(index));

    index->kind = WW_INDEX_LABELS;
    next_stage(stage, HIERARCHY_END);
    ww_status status = !build->plan.labels || is_large_maze(&index->graph)
                           ? WW_TOO_LARGE
                           : add_labels(&rest, index, error);
    if (status == WW_TOO_LARGE) {
        index->kind = WW_INDEX_CORNERS;
        status = add_hierarchy(build, stage, &index->graph, index, error);
    }
    ww_corner_graph_drop_edges(&index->graph, &build->host->allocator);
    return status;
}

static ww_status build_on_cells(const ww_build *build, stages *stage, ww_index *index,
                                ww_error *error) {
    index->kind = WW_INDEX_HIERARCHY;
    index->floor_cost = build->ground->cheapest;
    return add_hierarchy(build, stage, NULL, index, error);
}

static ww_status build_index(const ww_build *build, stages *stage, ww_index *index,
                             ww_error *error) {
    if (!ww_report(&stage->progress, 0))
        return ww_fail_cancelled(error);
    ww_status status = WW_TOO_LARGE;
    if (build->plan.contraction_effort && ww_has_plain_steps(build->ground, &build->movement) &&
        build->ground->cheapest != WW_FREE)
        status = ww_is_uniform(build->ground) ? build_on_corners(build, stage, index, error)
                                              : build_on_cells(build, stage, index, error);
    if (status != WW_TOO_LARGE)
        return status;
    ww_index_clear(index, &build->host->allocator);
    next_stage(stage, 1);
    index->kind = WW_INDEX_LANDMARKS;
    return ww_landmarks_build(build, NULL, &index->landmarks, error);
}

/* Gives back what the lists took in growing. Where that fails, they serve as they are. */
static void trim_tables(ww_index *index, const ww_allocator *allocator) {
    ww_table tables[WW_TABLES];
    ww_get_tables(index, tables);
    for (ww_table *table = tables; table < tables + WW_TABLES; table++) {
        void *trimmed = table->items
                            ? ww_resize(allocator, table->items, table->count, table->item_size)
                            : NULL;
        table->items = trimmed ? trimmed : table->items;
    }
    ww_set_tables(index, tables);
}

ww_status ww_prepare_index(ww_grid *grid, const ww_prepare_options *options, ww_index_plan plan,
                           ww_error *error) {
    ww_prepare_options chosen = *options;
    WW_TRY(ww_check_room_movement(grid, &chosen.movement, error));
    WW_TRY(ww_resolve_movement(grid, &chosen.movement, error));
    ww_grid *fits = NULL;
    if (ww_is_wide(&chosen.movement))
        WW_TRY(ww_eroded_grid(grid, ww_whole_box(grid), &chosen.movement, &fits, error));

    stages stage = {.progress = chosen.progress};
    ww_build build = {.ground = fits ? fits : grid,
                      .host = &grid->host,
                      .movement = chosen.movement,
                      .plan = plan,
                      .workers = ww_worker_count(&grid->host, chosen.threads,
                                                 1 + grid->cell_count / CELLS_PER_WORKER),
                      .max_bytes = chosen.max_bytes ? chosen.max_bytes : default_budget(grid),
                      .progress = {chosen.progress.report ? report_stage : NULL, &stage}};
    ww_index index = {0};
    ww_status status = build_index(&build, &stage, &index, error);
    ww_grid_destroy(fits);
    if (status == WW_OK) {
        index.movement = chosen.movement;
        trim_tables(&index, &grid->host.allocator);
        return ww_adopt_index(grid, &index, error);
    }
    ww_index_clear(&index, &grid->host.allocator);
    if (status != WW_TOO_LARGE)
        return status;
    ww_grid_unprepare(grid); /* no kind fits */
    return WW_OK;
}

ww_status ww_grid_prepare(ww_grid *grid, const ww_prepare_options *options, ww_error *error) {
    WW_TRY(ww_prepare_options_check(options, error));
    ww_prepare_options chosen = options ? *options : ww_prepare_defaults();
    return ww_prepare_index(grid, &chosen, (ww_index_plan){true, WW_FULL_CONTRACTION}, error);
}
