/* Deciding whether a batch will repay an index.
 *
 * Both sides are estimated from counts, never from the clock, so that a batch gives the same routes
 * on every run and with any number of threads. Only the ratios of the figures below matter; they
 * are nanoseconds on one machine, fitted to the maps of bench/bench_index.py. */
#include "base/error.h"
#include "base/options.h"
#include "grid/index/index.h"
#include "grid/search.h"
#include "wendway/internal/map_tools.h"

#define JUMP_NODE_NS 45
#define BUCKET_NODE_NS 40

/* Landmarks, and the share of a search that they leave. */
#define LANDMARKS_CELL_NS 100
#define LANDMARKS_FLOOR_NS 1200
#define LANDMARK_SHARE 0.45

/* A hierarchy over the cells, beyond its landmarks. It leaves little of a search. */
#define HIERARCHY_FLOOR_NS 9000

/* Labels, whose look-ups take about as long as a search needs to start. A corner in the open has
 * many links. Once there is one for every CROWDED_CELLS, they hide each other and add less. */
#define LABELS_CELL_NS 30
#define LABELS_FLOOR_NS 70
#define OPEN_CORNER_NS 30000
#define CROWDED_CORNER_NS 9000
#define CROWDED_CELLS 32

/* In passages one cell wide, a corner has only a few links. */
#define NARROW_CORNER_NS 1000

/* The sample is searched twice, so it is kept to a small share of the batch. */
#define QUERIES_PER_SAMPLE 24
#define MOST_SAMPLES 48

const char *ww_prepare_mode_name(ww_prepare_mode mode) {
    static const char *const names[] = {"auto", "never", "always"};
    return (size_t)mode < WW_COUNT(names) ? names[mode] : NULL;
}

/* The mean nodes that evenly spaced queries expand; 0 for a batch too small to sample. */
static ww_status sample_nodes(const ww_grid *grid, const ww_query *queries, size_t count,
                              const ww_batch_options *options, double *nodes, ww_error *error) {
    ww_query samples[MOST_SAMPLES];
    size_t sample_count = WW_MIN(count / QUERIES_PER_SAMPLE, MOST_SAMPLES);
    *nodes = 0;
    if (sample_count == 0)
        return WW_OK;
    for (size_t i = 0; i < sample_count; i++)
        samples[i] = queries[(size_t)((2 * (uint64_t)i + 1) * count / (2 * sample_count))];
    /* On one thread, because what a search has learnt from earlier queries changes its count. */
    ww_batch_options sampling = {
        .layout = WW_LAYOUT(ww_batch_options), .route = options->route, .threads = 1};
    ww_batch batch = {0};
    WW_TRY(ww_grid_route_batch(grid, samples, sample_count, &sampling, &batch, error));
    for (size_t i = 0; i < sample_count; i++)
        *nodes += (double)batch.routes[i].expanded / (double)sample_count;
    ww_batch_release(&batch);
    return WW_OK;
}

/* Whether four floors form a square anywhere. */
static bool has_wide_passage(const ww_grid *grid) {
    size_t row_words = grid->stride / 64;
    for (size_t i = row_words; i < grid->cell_count / 64; i++) {
        uint64_t both_rows = grid->floors[i] & grid->floors[i - row_words];
        if (both_rows & both_rows >> 1)
            return true;
    }
    return false;
}

/* Whether searching `nodes` in all would take longer than preparing. */
static bool repays(const ww_grid *grid, const ww_movement *movement, double nodes) {
    double cells = (double)grid->width * grid->height, floors = (double)ww_count_floors(grid);
    if (!ww_is_uniform(grid) || !ww_has_plain_steps(grid, movement))
        return nodes * BUCKET_NODE_NS * (1 - LANDMARK_SHARE) >
               cells * LANDMARKS_CELL_NS + floors * LANDMARKS_FLOOR_NS;
    double gain = nodes * JUMP_NODE_NS - (cells * LABELS_CELL_NS + floors * LABELS_FLOOR_NS);
    if (gain <= 0) /* counting the corners takes time too */
        return false;
    double corners = (double)ww_classify_cells(grid, movement, NULL, NULL);
    if (!has_wide_passage(grid))
        return gain > corners * NARROW_CORNER_NS;
    double open = WW_MIN(corners, cells / CROWDED_CELLS);
    return gain > open * OPEN_CORNER_NS + (corners - open) * CROWDED_CORNER_NS;
}

/* On a weighted grid: whether a hierarchy would gain more than landmarks alone. */
static bool repays_hierarchy(const ww_grid *grid, double nodes) {
    return nodes * BUCKET_NODE_NS * LANDMARK_SHARE >
           (double)ww_count_floors(grid) * HIERARCHY_FLOOR_NS;
}

ww_status ww_grid_prepare_for_batch(ww_grid *grid, const ww_query *queries, size_t count,
                                    const ww_batch_options *options, ww_prepare_mode mode,
                                    ww_error *error) {
    WW_TRY(ww_batch_options_check(options, error));
    ww_batch_options chosen = options ? *options : ww_batch_defaults();
    const ww_route_options *route = &chosen.route;
    if (!ww_prepare_mode_name(mode))
        return WW_FAIL(error, WW_BAD_ARGUMENT, "prepare must be auto, never or always");
    WW_TRY(ww_check_batch(grid, queries, count, &chosen, error));
    if (mode == WW_PREPARE_NEVER || ww_index_for(grid, &route->movement))
        return WW_OK;
    ww_index_plan plan = {true, WW_FULL_CONTRACTION};
    if (mode == WW_PREPARE_AUTO) {
        if (route->algorithm != WW_AUTO || route->trace) /* neither uses an index */
            return WW_OK;
        double nodes = 0;
        WW_TRY(sample_nodes(grid, queries, count, &chosen, &nodes, error));
        if (!repays(grid, &route->movement, (double)count * nodes))
            return WW_OK;
        if (!ww_is_uniform(grid) && !repays_hierarchy(grid, (double)count * nodes))
            plan.contraction_effort = 0;
    }
    ww_prepare_options prepare = {.layout = WW_LAYOUT(ww_prepare_options),
                                  .movement = route->movement,
                                  .threads = chosen.threads,
                                  .progress = route->progress};
    ww_status status = ww_prepare_index(grid, &prepare, plan, error);
    /* Nobody asked for this index, so the batch can do without it. */
    return mode == WW_PREPARE_AUTO && status == WW_NO_MEMORY ? WW_OK : status;
}
