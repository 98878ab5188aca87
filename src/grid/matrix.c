/* Costs between many points: one spreading search for each row, unless an index is quicker. */
#include <math.h>

#include "base/error.h"
#include "base/options.h"
#include "base/services.h"
#include "grid/bucket_astar.h"
#include "grid/clearance.h"
#include "grid/index/index.h"
#include "grid/rooms/rooms.h"
#include "wendway/batch.h"

/* One worker's memory. */
typedef struct row_scratch {
    ww_bucket_astar astar;
    ww_index_query lookup;
} row_scratch;

typedef struct matrix_run {
    const ww_index *index; /* NULL to search */
    const ww_grid *grid, *ground;
    const ww_point *from, *to;
    size_t to_count;
    ww_bucket_rules rules;
    double *costs;
    row_scratch *scratch; /* one for each worker */
} matrix_run;

static ww_status fill_row(void *context, size_t row, unsigned worker, ww_error *error) {
    const matrix_run *run = context;
    ww_bucket_astar *astar = &run->scratch[worker].astar;
    if (!ww_bucket_astar_begin(astar, run->ground, &run->rules, &run->from[row], 1))
        return ww_fail_memory(error);
    for (size_t column = 0; column < run->to_count; column++) {
        const ww_grid_label *label = &astar->labels.cells[ww_cell_at(run->ground, run->to[column])];
        while (ww_bucket_astar_bound(astar) < ww_label_cost(*label))
            if (!ww_bucket_astar_expand(astar, 256, UINT64_MAX, ww_label_cost(*label)))
                return ww_fail_memory(error);
        run->costs[row * run->to_count + column] = ww_reported_cost(ww_label_cost(*label));
    }
    return WW_OK;
}

static ww_status look_up_row(void *context, size_t row, unsigned worker, ww_error *error) {
    const matrix_run *run = context;
    return ww_index_costs(run->grid, run->ground, &run->scratch[worker].lookup, run->from[row],
                          run->to, run->to_count, run->costs + row * run->to_count)
               ? WW_OK
               : ww_fail_memory(error);
}

static ww_status fill_rows(matrix_run *run, size_t rows, const ww_matrix_options *options,
                           ww_error *error) {
    const ww_host *host = &run->ground->host;
    unsigned workers = ww_worker_count(host, options->threads, rows);
    if (!(run->scratch = ww_allocate_zeroed(&host->allocator, workers, sizeof *run->scratch)))
        return ww_fail_memory(error);
    ww_status status = ww_run_tasks(host, workers, rows, run->index ? look_up_row : fill_row, run,
                                    &options->progress, error);
    for (unsigned worker = 0; worker < workers; worker++) {
        ww_bucket_astar_release(&run->scratch[worker].astar, &host->allocator);
        ww_index_query_release(&run->scratch[worker].lookup, &host->allocator);
    }
    ww_release(&host->allocator, run->scratch);
    return status;
}

ww_status ww_cells_cost_matrix(const ww_grid *grid, const ww_point *from, size_t from_count,
                               const ww_point *to, size_t to_count,
                               const ww_matrix_options *options, double *costs, ww_error *error) {
    WW_TRY(ww_matrix_options_check(options, error));
    ww_matrix_options chosen = options ? *options : ww_matrix_defaults();
    WW_TRY(ww_resolve_movement(grid, &chosen.movement, error));
    for (size_t i = 0; i < from_count; i++)
        WW_TRY(ww_check_standing(grid, from[i], &chosen.movement, "the stop", error));
    for (size_t i = 0; i < to_count; i++)
        WW_TRY(ww_check_standing(grid, to[i], &chosen.movement, "the stop", error));

    const ww_index *index =
        ww_index_serves_row(grid, &chosen.movement, to_count) ? grid->index : NULL;
    ww_grid *fits = NULL;
    if (ww_is_wide(&chosen.movement) && (!index || !ww_is_uniform(grid)))
        WW_TRY(ww_eroded_grid(grid, ww_whole_box(grid), &chosen.movement, &fits, error));
    matrix_run run = {
        index, grid, fits ? fits : grid, from, to, to_count, {.movement = chosen.movement},
        costs, NULL};
    ww_status status = fill_rows(&run, from_count, &chosen, error);
    ww_grid_destroy(fits);
    return status;
}
