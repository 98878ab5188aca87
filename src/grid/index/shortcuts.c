/* Putting the arcs of a contraction in place of a corner graph's edges. */
#include "base/error.h"
#include "grid/index/contraction.h"
#include "grid/index/index.h"

typedef struct rewriting {
    const ww_allocator *allocator;
    const ww_corner_graph *old;
    ww_contraction net;
    uint32_t *numbers; /* each corner's new one */
    ww_index made; /* only the graph's positions, edges and bends; an index so as to be cleared */
} rewriting;

/* The core comes first, so that most of a search stays within a little memory. */
static void number_corners(rewriting *work) {
    ww_corner_graph *made = &work->made.graph;
    uint32_t next = 0;
    for (int contracted = 0; contracted < 2; contracted++) {
        made->core_count = next;
        for (size_t corner = 0; corner < made->positions.count; corner++)
            if (work->net.vertices[corner].is_contracted == contracted) {
                made->positions.items[next] = work->old->positions.items[corner];
                work->numbers[corner] = next++;
            }
    }
}

/* Appends the corners that lie between the ends of an arc. It recurses no deeper than the
 * contraction's corners lie, which is a few dozen. False if memory ran out. */
static bool add_bends(rewriting *work, uint32_t from, uint32_t via, uint32_t to) {
    return via == WW_NO_CORNER ||
           (add_bends(work, from, ww_find_arc(&work->net, via, from)->via, via) &&
            WW_APPEND(work->allocator, &work->made.graph.bends, work->old->positions.items[via]) &&
            add_bends(work, via, ww_find_arc(&work->net, via, to)->via, to));
}

static bool add_edges(rewriting *work, uint32_t corner) {
    ww_corner_graph *made = &work->made.graph;
    uint32_t at = made->first_edge.items[work->numbers[corner]];
    WW_EACH_ARC(arc, &work->net, corner) {
        if (!add_bends(work, corner, arc->via, arc->corner))
            return false;
        made->edges.items[at] = (ww_corner_edge){work->numbers[arc->corner], arc->length};
        made->first_bend.items[++at] = (uint32_t)made->bends.count;
    }
    made->first_edge.items[work->numbers[corner] + 1] = at;
    return true;
}

static ww_status rewrite(rewriting *work, uint64_t max_bytes, ww_error *error) {
    ww_corner_graph *made = &work->made.graph;
    size_t corners = work->old->positions.count, arcs = 0;
    for (size_t corner = 0; corner < corners; corner++)
        arcs += work->net.vertices[corner].count;
    work->numbers = ww_allocate(work->allocator, corners, sizeof *work->numbers);
    if (!work->numbers || !WW_FILL_ZEROED(work->allocator, &made->positions, corners) ||
        !WW_FILL_ZEROED(work->allocator, &made->first_edge, corners + 1) ||
        !WW_FILL_ZEROED(work->allocator, &made->edges, arcs) ||
        !WW_FILL_ZEROED(work->allocator, &made->first_bend, arcs + 1))
        return ww_fail_memory(error);
    number_corners(work);
    for (int contracted = 0; contracted < 2; contracted++)
        for (uint32_t corner = 0; corner < corners; corner++) {
            if (work->net.vertices[corner].is_contracted == contracted && !add_edges(work, corner))
                return ww_fail_memory(error);
            if (made->bends.count > WW_MIN(max_bytes / sizeof(ww_point16), INT32_MAX))
                return WW_TOO_LARGE;
        }
    return ww_index_bytes(&work->made) > max_bytes ? WW_TOO_LARGE : WW_OK;
}

/* Leaves the graph's old lists in `work->made`. */
static void adopt(rewriting *work, ww_corner_graph *graph) {
    for (size_t i = 0; i < graph->links.count; i++)
        graph->links.items[i] = work->numbers[graph->links.items[i]];
    ww_corner_graph old = *graph, *made = &work->made.graph;
    graph->positions = made->positions;
    graph->first_edge = made->first_edge;
    graph->edges = made->edges;
    graph->core_count = made->core_count;
    graph->first_bend = made->first_bend;
    graph->bends = made->bends;
    *made = (ww_corner_graph){
        .positions = old.positions, .first_edge = old.first_edge, .edges = old.edges};
}

ww_status ww_add_shortcuts(const ww_build *build, ww_corner_graph *graph, ww_error *error) {
    rewriting work = {.allocator = &build->host->allocator, .old = graph};
    ww_status status = ww_contract(build, graph, &work.net, error);
    if (status == WW_OK)
        status = rewrite(&work, build->max_bytes, error);
    if (status == WW_OK)
        adopt(&work, graph);
    ww_index_clear(&work.made, work.allocator);
    ww_release(work.allocator, work.numbers);
    ww_release(work.allocator, work.net.vertices);
    ww_release(work.allocator, work.net.arcs.items);
    return status == WW_TOO_LARGE ? WW_OK : status;
}
