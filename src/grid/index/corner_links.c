/* Linking cells to corners.
 *
 * Each corner sweeps the cells that link to it, so the work is in proportion to the links. That is
 * done twice: once to count each cell's links and once to write them. The corners are split into a
 * run for each worker, and a cell lists one run's links after another's, so the result does not
 * depend on the split. */
#include <string.h>

#include "base/error.h"
#include "base/services.h"
#include "grid/index/corner_graph.h"

#define BAND_ROWS 32
#define MOST_RUNS 4
#define RUN_BYTES_PER_CELL (2 * sizeof(uint32_t))

/* Between progress reports, each run sweeps this many corners over the number of cells. */
#define ROUND_SIZE (1 << 28)

/* One run of corners. */
typedef struct linker {
    const uint8_t *steps, *bends;
    ptrdiff_t offsets[WW_DIRECTIONS];
    uint32_t corner, end; /* the one being swept, and the first of the next run */
    uint32_t *cursors;    /* for each cell: its count, or the place of its next link */
    uint32_t *latest;     /* for each cell, one more than the last corner that reached it */
    uint32_t *links;      /* NULL while counting */
    uint64_t total;
} linker;

typedef struct linking {
    const ww_build *build;
    ww_corner_graph *graph;
    uint8_t *bends;
    unsigned run_count;
    linker runs[MOST_RUNS];
} linking;

WW_INLINE void link_cell(linker *link, ptrdiff_t cell) {
    if (link->latest[cell] == link->corner + 1)
        return;
    link->latest[cell] = link->corner + 1;
    uint32_t at = link->cursors[cell]++;
    if (link->links)
        link->links[at] = link->corner;
    link->total++;
}

WW_INLINE bool has(const uint8_t *bits, ptrdiff_t cell, int step) {
    return bits[cell] >> step & 1;
}

/* Links the cells that reach the corner at `apex` by a clear leg of `last` and `side` steps. It
 * goes backwards, a line of `side` steps at a time; each line is no longer than the one before. A
 * corner on the way that forces a bend hides what lies behind it, because that links to it instead.
 */
static void sweep_wedge(linker *link, ptrdiff_t apex, int last, int side) {
    const uint8_t *steps = link->steps, *bends = link->bends;
    ptrdiff_t back = -link->offsets[last], aside = -link->offsets[side];
    uint32_t reach = UINT32_MAX;
    for (ptrdiff_t line = apex; reach; line += back) {
        uint32_t length = 0;
        for (ptrdiff_t near = line; length < reach; near += aside) {
            ptrdiff_t cell = near + back;
            if (!has(steps, near, last ^ 4) || (line != apex && has(bends, near, last)))
                break;
            link_cell(link, cell);
            length++;
            if (!has(steps, cell, side ^ 4) || !has(steps, near, side ^ 4) ||
                has(bends, cell, side))
                break;
        }
        reach = length;
    }
}

static void sweep_some(void *context, size_t run, unsigned worker) {
    (void)worker;
    linking *work = context;
    linker link = work->runs[run]; /* a copy, which shares no cache line with another worker */
    int turn = work->build->movement.neighbors == 8 ? 1 : 2;
    size_t end = WW_MIN(link.end, link.corner + ROUND_SIZE / work->graph->steps.count + 1);
    for (; link.corner < end; link.corner++) {
        ww_point16 position = work->graph->positions.items[link.corner];
        ptrdiff_t apex = (ptrdiff_t)position.y * work->graph->width + position.x;
        for (unsigned lasts = link.bends[apex]; lasts; lasts &= lasts - 1) {
            int last = ww_lowest_bit(lasts);
            sweep_wedge(&link, apex, last, (last + turn) & 7);
            sweep_wedge(&link, apex, last, (last - turn) & 7);
        }
    }
    work->runs[run] = link;
}

/* Writes the links to `links`, or with NULL only counts them. */
static ww_status sweep_corners(linking *work, uint32_t *links, uint64_t *total, ww_error *error) {
    uint64_t corners = work->graph->positions.count;
    for (unsigned i = 0; i < work->run_count; i++) {
        linker *run = &work->runs[i];
        run->corner = (uint32_t)(corners * i / work->run_count);
        run->end = (uint32_t)(corners * (i + 1) / work->run_count);
        run->links = links;
        run->total = 0;
        memset(run->latest, 0, work->graph->steps.count * sizeof *run->latest);
    }
    for (uint64_t left = corners; left;) {
        double swept = 1 - (double)left / (double)corners;
        if (!ww_report(&work->build->progress, (swept + (links != NULL)) / 2))
            return ww_fail_cancelled(error);
        ww_parallel_for(work->build->host, work->run_count, work->run_count, sweep_some, work);
        left = *total = 0;
        for (const linker *run = work->runs; run < work->runs + work->run_count; run++) {
            left += run->end - run->corner;
            *total += run->total;
        }
        if (*total > WW_MIN(work->build->max_bytes / sizeof *links, UINT32_MAX))
            return WW_TOO_LARGE;
    }
    return WW_OK;
}

/* Turns the runs' counts into cursors. False if a cell has too many links. */
static bool place_links(linking *work) {
    uint32_t *first = work->graph->first_link.items, sum = 0, most = 0;
    for (size_t cell = 0; cell < work->graph->steps.count; cell++) {
        for (const linker *run = work->runs; run < work->runs + work->run_count; run++) {
            uint32_t count = run->cursors[cell];
            run->cursors[cell] = sum;
            sum += count;
        }
        first[cell + 1] = sum;
        most = WW_MAX(most, sum - first[cell]);
    }
    return most >> WW_LINK_BITS == 0;
}

/* Numbers the corners column by column within each band of rows, so that neighbours on the map are
 * close in memory. */
static bool list_corners(const ww_build *build, const uint8_t *bends, ww_corner_graph *graph) {
    for (int32_t top = 0; top < graph->height; top += BAND_ROWS)
        for (int32_t x = 0; x < graph->width; x++)
            for (int32_t y = top; y < WW_MIN(top + BAND_ROWS, graph->height); y++)
                if (bends[(size_t)y * graph->width + x] &&
                    !WW_APPEND(&build->host->allocator, &graph->positions,
                               ww_to_point16((ww_point){x, y})))
                    return false;
    return true;
}

static bool begin_runs(linking *work) {
    const ww_allocator *allocator = &work->build->host->allocator;
    size_t cells = work->graph->steps.count;
    for (linker *run = work->runs; run < work->runs + work->run_count; run++) {
        *run = (linker){.steps = work->graph->steps.items,
                        .bends = work->bends,
                        .cursors = ww_allocate_zeroed(allocator, cells, sizeof *run->cursors),
                        .latest = ww_allocate(allocator, cells, sizeof *run->latest)};
        for (int step = 0; step < WW_DIRECTIONS; step++)
            run->offsets[step] = ww_step_y[step] * work->graph->width + ww_step_x[step];
        if (!run->cursors || !run->latest)
            return false;
    }
    return true;
}

static ww_status find_links(linking *work, ww_error *error) {
    const ww_build *build = work->build;
    ww_corner_graph *graph = work->graph;
    ww_classify_cells(build->ground, &build->movement, graph->steps.items, work->bends);
    if (!list_corners(build, work->bends, graph) || !begin_runs(work))
        return ww_fail_memory(error);
    uint64_t total = 0;
    WW_TRY(sweep_corners(work, NULL, &total, error));
    if (!place_links(work))
        return WW_TOO_LARGE;
    if (!WW_FILL_ZEROED(&build->host->allocator, &graph->links, (size_t)total))
        return ww_fail_memory(error);
    return sweep_corners(work, graph->links.items, &total, error);
}

ww_status ww_link_cells(const ww_build *build, ww_corner_graph *graph, ww_error *error) {
    const ww_allocator *allocator = &build->host->allocator;
    size_t cells = (size_t)graph->width * (size_t)graph->height;
    /* The runs' own memory is held to the budget too. */
    uint64_t affordable = build->max_bytes / RUN_BYTES_PER_CELL / cells;
    if (affordable == 0)
        return WW_TOO_LARGE;
    linking work = {.build = build,
                    .graph = graph,
                    .bends = ww_allocate_zeroed(allocator, cells, 1),
                    .run_count = (unsigned)WW_MIN(WW_MIN(build->workers, MOST_RUNS), affordable)};
    ww_status status = work.bends && WW_FILL_ZEROED(allocator, &graph->steps, cells) &&
                               WW_FILL_ZEROED(allocator, &graph->first_link, cells + 1)
                           ? find_links(&work, error)
                           : ww_fail_memory(error);
    for (unsigned i = 0; i < work.run_count; i++) {
        ww_release(allocator, work.runs[i].cursors);
        ww_release(allocator, work.runs[i].latest);
    }
    ww_release(allocator, work.bends);
    return status;
}
