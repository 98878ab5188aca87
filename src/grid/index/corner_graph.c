#include "grid/index/corner_graph.h"

#include "base/error.h"

/* ---- Edges: the links of the corners' own cells, both ways ---- */

static const uint32_t *link_range(const ww_corner_graph *graph, uint32_t corner) {
    ww_point16 position = graph->positions.items[corner];
    return &graph->first_link.items[(size_t)position.y * graph->width + position.x];
}

/* A cell's links are in rising order. */
static bool links_to(const ww_corner_graph *graph, uint32_t from, uint32_t to) {
    const uint32_t *range = link_range(graph, from);
    uint32_t at = range[0];
    while (at < range[1] && graph->links.items[at] < to)
        at++;
    return at < range[1] && graph->links.items[at] == to;
}

/* Counts the edges, or writes them once there is room. */
static size_t place_edges(ww_corner_graph *graph) {
    uint32_t *cursors = graph->first_edge.items + 1;
    size_t total = 0;
    for (uint32_t from = 0; from < graph->positions.count; from++) {
        const uint32_t *range = link_range(graph, from);
        for (uint32_t at = range[0]; at < range[1]; at++) {
            uint32_t to = graph->links.items[at];
            if (to < from && links_to(graph, to, from))
                continue;
            uint32_t forth = cursors[from]++, back = cursors[to]++;
            if (graph->edges.items) {
                graph->edges.items[forth].corner = to;
                graph->edges.items[back].corner = from;
            }
            total += 2;
        }
    }
    return total;
}

/* Turns counts, kept one place late, into beginnings that are still one place late. Using each as a
 * cursor then leaves it at the next one's beginning, where it belongs. */
static void counts_to_cursors(ww_word_list *first) {
    for (uint32_t i = 1, sum = 0; i < first->count; i++) {
        uint32_t count = first->items[i];
        first->items[i] = sum;
        sum += count;
    }
}

static ww_status build_edges(const ww_build *build, ww_corner_graph *graph, ww_error *error) {
    const ww_allocator *allocator = &build->host->allocator;
    if (!WW_FILL_ZEROED(allocator, &graph->first_edge, graph->positions.count + 1))
        return ww_fail_memory(error);
    size_t total = place_edges(graph);
    if (total > WW_MIN(build->max_bytes / sizeof *graph->edges.items, UINT32_MAX))
        return WW_TOO_LARGE;
    if (!WW_FILL_ZEROED(allocator, &graph->edges, total))
        return ww_fail_memory(error);
    counts_to_cursors(&graph->first_edge);
    place_edges(graph);
    return WW_OK;
}

/* The edges now stand for a corner's links, so its cell needs only a link to itself. */
static void link_corners_to_themselves(ww_corner_graph *graph) {
    uint32_t *first = graph->first_link.items, *links = graph->links.items;
    for (uint32_t corner = 0; corner < graph->positions.count; corner++) {
        const uint32_t *range = link_range(graph, corner);
        for (uint32_t at = range[0]; at < range[1]; at++)
            links[at] = corner;
    }
    uint32_t kept = 0;
    for (size_t cell = 0; cell < graph->steps.count; cell++) { /* drops the repeats */
        uint32_t begin = first[cell];
        first[cell] = kept;
        for (uint32_t at = begin; at < first[cell + 1]; at++)
            if (at == begin || links[at] != links[kept - 1])
                links[kept++] = links[at];
    }
    first[graph->steps.count] = kept;
    graph->links.count = kept;
}

/* ---- Lengths ---- */

/* A bound on the steps of any cheapest route between corners: twice the depth of a spanning forest.
 * `depths` is zeroed, and holds one more than each depth. */
static uint64_t bound_steps(const ww_corner_graph *graph, uint32_t *queue, uint64_t *depths) {
    const ww_point16 *positions = graph->positions.items;
    uint64_t deepest = 0;
    for (uint32_t root = 0, head = 0, tail = 0; root < graph->positions.count; root++) {
        if (depths[root])
            continue;
        depths[root] = 1;
        for (queue[tail++] = root; head < tail; head++) {
            uint32_t from = queue[head];
            deepest = WW_MAX(deepest, depths[from]);
            for (uint32_t at = graph->first_edge.items[from];
                 at < graph->first_edge.items[from + 1]; at++) {
                uint32_t to = graph->edges.items[at].corner;
                if (depths[to])
                    continue;
                depths[to] =
                    depths[from] + ww_leg_length((ww_metric){1, 2}, positions[from], positions[to]);
                queue[tail++] = to;
            }
        }
    }
    return 2 * deepest;
}

/* A maze with narrow passages has none, even with 8 neighbours, and may have very long routes. */
static bool has_diagonal_steps(const ww_corner_graph *graph) {
    unsigned steps = 0;
    for (size_t cell = 0; cell < graph->steps.count; cell++)
        steps |= graph->steps.items[cell];
    return steps & 0xaa;
}

/* Picks the finest lengths with which a route of `steps` straight steps cannot overflow. */
static bool choose_metric(bool diagonals, uint64_t steps, ww_metric *metric) {
    /* Convergents of the root of 2. The coarsest is off by less than 3 parts in 10 million. */
    static const ww_metric metrics[] = {{195025, 275807}, {80782, 114243}, {33461, 47321},
                                        {13860, 19601},   {5741, 8119},    {2378, 3363},
                                        {985, 1393}};
    for (size_t i = 0; i < WW_COUNT(metrics); i++) {
        *metric = diagonals ? metrics[i] : (ww_metric){1, 2};
        if (steps * metric->straight < WW_MAX_LENGTH)
            return true;
    }
    return false;
}

static ww_status measure_edges(const ww_build *build, ww_corner_graph *graph, ww_error *error) {
    const ww_allocator *allocator = &build->host->allocator;
    uint32_t *queue = ww_allocate(allocator, graph->positions.count, sizeof *queue);
    uint64_t *depths = ww_allocate_zeroed(allocator, graph->positions.count, sizeof *depths);
    bool allocated = queue && depths;
    uint64_t steps = allocated ? bound_steps(graph, queue, depths) : 0;
    ww_release(allocator, queue);
    ww_release(allocator, depths);
    if (!allocated)
        return ww_fail_memory(error);

    /* A route also has a leg at each end. */
    steps += 2 * (uint64_t)(build->ground->width + build->ground->height);
    if (!choose_metric(has_diagonal_steps(graph), steps, &graph->metric))
        return WW_TOO_LARGE;
    const ww_point16 *positions = graph->positions.items;
    for (uint32_t from = 0, at = 0; from < graph->positions.count; from++)
        for (; at < graph->first_edge.items[from + 1]; at++) {
            ww_corner_edge *edge = &graph->edges.items[at];
            edge->length = ww_leg_length(graph->metric, positions[from], positions[edge->corner]);
        }
    return WW_OK;
}

ww_status ww_corner_graph_build(const ww_build *build, ww_corner_graph *graph, ww_error *error) {
    if (WW_MAX(build->ground->width, build->ground->height) > WW_POINT16_MAX_SIDE)
        return WW_TOO_LARGE;
    graph->width = build->ground->width;
    graph->height = build->ground->height;
    WW_TRY(ww_link_cells(build, graph, error));
    WW_TRY(build_edges(build, graph, error));
    link_corners_to_themselves(graph);
    return measure_edges(build, graph, error);
}

void ww_corner_graph_drop_edges(ww_corner_graph *graph, const ww_allocator *allocator) {
    ww_release(allocator, graph->first_edge.items);
    ww_release(allocator, graph->edges.items);
    graph->first_edge = (ww_word_list){0};
    graph->edges = (ww_corner_edges){0};
}
