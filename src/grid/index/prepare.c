/* Building the fastest index that a grid allows and the budget holds. */
#include "base/error.h"
#include "base/options.h"
#include "base/services.h"
#include "grid/clearance.h"
#include "grid/index/index.h"

#define BYTES_PER_CELL 160
#define LEAST_BUDGET (UINT64_C(40) << 20)
#define MOST_BUDGET (UINT64_C(2) << 30)

/* Fewer do not repay a thread. */
#define CELLS_PER_WORKER 4096

/* The share of the time that the corner graph takes, as a rule. */
#define GRAPH_SHARE 0.3

static uint64_t default_budget(const ww_grid *grid) {
    uint64_t bytes = (uint64_t)grid->width * grid->height * BYTES_PER_CELL;
    return WW_MIN(WW_MAX(bytes, LEAST_BUDGET), MOST_BUDGET);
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

/* The same build, with what is left of its budget once `used` bytes are taken. */
static ww_build with_rest(const ww_build *build, uint64_t used) {
    ww_build rest = *build;
    rest.max_bytes -= WW_MIN(used, rest.max_bytes);
    return rest;
}

/* Labels stand in for the graph's edges, which they leave empty. */
static ww_status add_labels(const ww_build *build, ww_index *index, ww_error *error) {
    ww_index without_edges = *index, discarded = {0};
    without_edges.graph.first_edge = (ww_word_list){0};
    without_edges.graph.edges = (ww_corner_edges){0};
    ww_build rest = with_rest(build, ww_index_bytes(&without_edges));
    ww_status status = ww_hubs_build(&rest, &index->graph, &without_edges.hubs, error);
    if (status == WW_OK) {
        discarded.graph =
            (ww_corner_graph){.first_edge = index->graph.first_edge, .edges = index->graph.edges};
        *index = without_edges;
    } else {
        discarded.hubs = without_edges.hubs;
    }
    ww_index_clear(&discarded, &build->host->allocator);
    return status;
}

/* Whether most corners are mere steps of slanting walls. A search from corner to corner visits them
 * all, so it would be slower than jump point search, which slides past. */
static bool is_mostly_stairs(const ww_corner_graph *graph) {
    size_t stairs = 0;
    for (size_t i = 0; i < graph->positions.count; i++) {
        ww_point16 position = graph->positions.items[i];
        const uint8_t *steps = &graph->steps.items[(size_t)position.y * graph->width + position.x];
        int notches = 0;
        for (unsigned outs = *steps & 0x55; outs; outs &= outs - 1) {
            int out = ww_lowest_bit(outs);
            unsigned next = steps[ww_step_y[out] * graph->width + ww_step_x[out]];
            notches += ww_notch_exits(next) >> (out ^ 4) & 1;
        }
        stairs += notches == 2 && ww_count_bits(*steps) == 7;
    }
    return 2 * stairs > graph->positions.count;
}

/* Landmarks gain more than shortcuts, so they have first call on the budget. */
static ww_status add_corner_landmarks(const ww_build *build, stages *stage, ww_index *index,
                                      ww_error *error) {
    ww_corner_graph *graph = &index->graph;
    ww_index kept = {
        .graph = {.steps = graph->steps, .first_link = graph->first_link, .links = graph->links},
        .landmarks.distances.count = graph->positions.count};
    ww_build rest = with_rest(build, ww_index_bytes(&kept));
    next_stage(stage, (stage->reached + 1) / 2);
    WW_TRY(ww_add_shortcuts(&rest, graph, error));
    rest = with_rest(build, ww_index_bytes(index));
    next_stage(stage, 1);
    return ww_landmarks_build(&rest, &graph->positions, &index->landmarks, error);
}

static ww_status build_on_corners(const ww_build *build, stages *stage, ww_index *index,
                                  ww_error *error) {
    index->floor_cost = build->ground->usual_cost;
    next_stage(stage, GRAPH_SHARE);
    WW_TRY(ww_corner_graph_build(build, &index->graph, error));
    if (ww_index_bytes(index) > build->max_bytes)
        return WW_TOO_LARGE;

    index->kind = WW_INDEX_LABELS;
    next_stage(stage, 1);
    ww_status status = add_labels(build, index, error);
    if (status != WW_TOO_LARGE || is_mostly_stairs(&index->graph))
        return status;
    index->kind = WW_INDEX_CORNERS;
    return add_corner_landmarks(build, stage, index, error);
}

static ww_status build_index(const ww_build *build, stages *stage, ww_index *index,
                             ww_error *error) {
    if (!ww_report(&stage->progress, 0))
        return ww_fail_cancelled(error);
    if (ww_is_uniform(build->ground)) {
        ww_status status = build_on_corners(build, stage, index, error);
        if (status != WW_TOO_LARGE)
            return status;
        ww_index_clear(index, &build->host->allocator);
    }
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

ww_status ww_grid_prepare(ww_grid *grid, const ww_prepare_options *options, ww_error *error) {
    WW_TRY(ww_prepare_options_check(options, error));
    ww_prepare_options chosen = options ? *options : ww_prepare_defaults();
    WW_TRY(ww_check_movement(&chosen.movement, error));
    ww_grid *fits = NULL;
    if (chosen.movement.agent_size > 1)
        WW_TRY(ww_eroded_grid(grid, ww_whole_box(grid), chosen.movement.agent_size, &fits, error));

    stages stage = {.progress = chosen.progress};
    ww_build build = {.ground = fits ? fits : grid,
                      .host = &grid->host,
                      .movement = chosen.movement,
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
