/* Shortening look-ups. Most of a cell's links matter only for hubs that lie near their own corners,
 * and those come last in a label; so about half of what a query would read can be skipped. */
#include "base/error.h"
#include "base/services.h"
#include "grid/index/hub_labels.h"

/* Finding the skips reads each link's label, and is left out if that makes more entries than this:
 * about a tenth of a second. */
#define MOST_WORK 40000000

typedef struct skipping {
    const ww_build *build;
    const ww_corner_graph *graph;
    const ww_hubs *hubs;
    ww_byte_list skips;
    struct {
        ww_hub_query query;
        char apart[64]; /* keeps workers off each other's cache lines */
    } * workers;
} skipping;

static ww_status skip_row(void *context, size_t y, unsigned worker, ww_error *error) {
    skipping *work = context;
    for (int32_t x = 0; x < work->graph->width; x++)
        if (!ww_hubs_find_skips(work->graph, work->hubs, &work->build->host->allocator,
                                &work->workers[worker].query, (ww_point){x, (int32_t)y},
                                work->skips.items))
            return ww_fail_memory(error);
    return WW_OK;
}

/* The labelling has already taken the progress to its end. */
static bool report_end(void *user, double done) {
    const skipping *work = user;
    (void)done;
    return ww_report(&work->build->progress, 1);
}

ww_status ww_hubs_add_skips(const ww_build *build, const ww_corner_graph *graph, ww_hubs *hubs,
                            ww_error *error) {
    if ((uint64_t)graph->links.count * hubs->entries.count >=
        (uint64_t)MOST_WORK * graph->positions.count)
        return WW_OK;
    const ww_allocator *allocator = &build->host->allocator;
    skipping work = {build, graph, hubs,
                     .workers =
                         ww_allocate_zeroed(allocator, build->workers, sizeof *work.workers)};
    ww_status status = work.workers && WW_FILL_ZEROED(allocator, &work.skips, graph->links.count)
                           ? ww_run_tasks(build->host, build->workers, (size_t)graph->height,
                                          skip_row, &work, &(ww_progress){report_end, &work}, error)
                           : ww_fail_memory(error);
    for (unsigned i = 0; work.workers && i < build->workers; i++)
        ww_hub_query_release(allocator, &work.workers[i].query);
    ww_release(allocator, work.workers);
    hubs->skips = work.skips;
    return status;
}
