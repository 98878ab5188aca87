#include "tour/proof/support_graph.h"

#include "base/memory.h"

#define NO_ROOM 1e-7

bool ww_graph_init(ww_graph *graph, const ww_allocator *allocator, size_t vertices, size_t edges) {
    *graph = (ww_graph){
        .vertices = ww_allocate(allocator, vertices, sizeof(ww_flow_vertex)),
        .edges = ww_allocate(allocator, edges, sizeof(ww_tour_edge)),
        .arcs = ww_allocate(allocator, 2 * edges, sizeof(ww_flow_arc)),
        .queue = ww_allocate(allocator, vertices, sizeof(int32_t)),
    };
    return graph->vertices && graph->edges && graph->arcs && graph->queue;
}

void ww_graph_release(ww_graph *graph, const ww_allocator *allocator) {
    ww_release(allocator, graph->vertices);
    ww_release(allocator, graph->edges);
    ww_release(allocator, graph->arcs);
    ww_release(allocator, graph->queue);
}

int32_t ww_graph_edge(const ww_graph *graph, int32_t a, int32_t b) {
    for (int32_t arc = graph->vertices[a].first_arc; arc >= 0; arc = graph->arcs[arc].next)
        if (graph->arcs[arc].to == b)
            return arc / 2;
    return -1;
}

static void add_arc(ww_graph *graph, int32_t arc, int32_t from, int32_t to) {
    graph->arcs[arc] = (ww_flow_arc){.to = to, .next = graph->vertices[from].first_arc};
    graph->vertices[from].first_arc = arc;
}

void ww_graph_build(ww_graph *graph, const ww_edges *edges, const int32_t *group, int32_t count) {
    graph->count = count;
    graph->edge_count = 0;
    for (int32_t vertex = 0; vertex < count; vertex++)
        graph->vertices[vertex] = (ww_flow_vertex){.first_arc = -1};
    for (size_t i = 0; i < edges->count; i++) {
        int32_t a = group[edges->items[i].from], b = group[edges->items[i].to];
        if (a == b)
            continue;
        int32_t edge = ww_graph_edge(graph, a, b);
        if (edge >= 0) {
            graph->edges[edge].weight += edges->items[i].weight;
            continue;
        }
        add_arc(graph, 2 * graph->edge_count, a, b);
        add_arc(graph, 2 * graph->edge_count + 1, b, a);
        graph->edges[graph->edge_count++] = (ww_tour_edge){a, b, edges->items[i].weight};
    }
    for (int32_t arc = 0; arc < 2 * graph->edge_count; arc++)
        graph->arcs[arc].capacity = graph->edges[arc / 2].weight;
}

/* Each flow is numbered by its source, so that none has to clear all the arcs. */
static double *room_in(ww_flow_arc *arc, int32_t source) {
    if (arc->flow_number != source)
        arc->room = arc->capacity;
    arc->flow_number = source;
    return &arc->room;
}

/* Searches breadth first along arcs with room, and returns the first vertex that is `sink` or tied
 * to it, or else -1. The `count` vertices that it passed are marked `inside` and listed in the
 * queue. */
static int32_t reach(ww_graph *graph, int32_t source, int32_t sink, int32_t *count) {
    ww_flow_vertex *vertices = graph->vertices;
    *count = 1;
    graph->queue[0] = source;
    vertices[source].inside = true;
    for (int32_t head = 0; head < *count; head++)
        for (int32_t arc = vertices[graph->queue[head]].first_arc; arc >= 0;
             arc = graph->arcs[arc].next) {
            int32_t to = graph->arcs[arc].to;
            if (vertices[to].inside || *room_in(&graph->arcs[arc], source) < NO_ROOM)
                continue;
            vertices[to].reached = arc;
            if (to == sink || (vertices[to].tied && vertices[to].parent == sink))
                return to;
            vertices[to].inside = true;
            graph->queue[(*count)++] = to;
        }
    return -1;
}

static double augment(ww_graph *graph, int32_t source, int32_t sink) {
    ww_flow_arc *arcs = graph->arcs;
    double flow = arcs[graph->vertices[sink].reached].room;
    for (int32_t at = sink; at != source; at = arcs[graph->vertices[at].reached ^ 1].to)
        flow = WW_MIN(flow, arcs[graph->vertices[at].reached].room);
    for (int32_t at = sink; at != source; at = arcs[graph->vertices[at].reached ^ 1].to) {
        arcs[graph->vertices[at].reached].room -= flow;
        *room_in(&arcs[graph->vertices[at].reached ^ 1], source) += flow;
    }
    return flow;
}

/* Updates the cut tree for the minimum cut that separates `source` from its parent. */
static void split(ww_graph *graph, int32_t source, double flow, int32_t reached) {
    ww_flow_vertex *vertices = graph->vertices;
    int32_t sink = vertices[source].parent;
    vertices[source].cut = flow;
    for (int32_t i = 1; i < reached; i++)
        if (vertices[graph->queue[i]].parent == sink)
            vertices[graph->queue[i]].parent = source;
    if (sink != 0 && vertices[vertices[sink].parent].inside) {
        vertices[source].parent = vertices[sink].parent;
        vertices[source].cut = vertices[sink].cut;
        vertices[sink].parent = source;
        vertices[sink].cut = flow;
    }
}

static void cut_from_parent(ww_graph *graph, int32_t source, double limit) {
    ww_flow_vertex *vertex = &graph->vertices[source];
    double flow = 0;
    for (int32_t end = 0, reached = 0; end >= 0 && flow < limit;) {
        end = reach(graph, source, vertex->parent, &reached);
        if (end >= 0)
            flow += augment(graph, source, end);
        else
            split(graph, source, flow, reached);
        for (int32_t i = 0; i < reached; i++)
            graph->vertices[graph->queue[i]].inside = false;
    }
    vertex->tied = flow >= limit;
    vertex->cut = vertex->tied ? flow : vertex->cut;
}

static void list_parents_first(ww_graph *graph) {
    ww_flow_vertex *vertices = graph->vertices;
    int32_t listed = 1;
    graph->queue[0] = 0;
    vertices[0].inside = true;
    for (int32_t vertex = 1; vertex < graph->count; vertex++) {
        vertices[vertices[vertex].parent].has_children = true;
        for (int32_t at = vertex; !vertices[at].inside; at = vertices[at].parent)
            listed++;
        for (int32_t at = vertex, place = listed; !vertices[at].inside; at = vertices[at].parent) {
            vertices[at].inside = true;
            graph->queue[--place] = at;
        }
    }
}

void ww_graph_cut_tree(ww_graph *graph, double limit) {
    for (int32_t vertex = 0; vertex < graph->count; vertex++) {
        graph->vertices[vertex] = (ww_flow_vertex){.first_arc = graph->vertices[vertex].first_arc,
                                                   .parent = vertex ? 0 : -1};
    }
    for (int32_t arc = 0; arc < 2 * graph->edge_count; arc++)
        graph->arcs[arc].flow_number = 0;
    for (int32_t vertex = 1; vertex < graph->count; vertex++)
        cut_from_parent(graph, vertex, limit);
    list_parents_first(graph);
}

void ww_graph_mark_subtree(ww_graph *graph, int32_t top) {
    graph->vertices[0].inside = false;
    for (int32_t i = 1; i < graph->count; i++) {
        ww_flow_vertex *vertex = &graph->vertices[graph->queue[i]];
        vertex->inside = graph->queue[i] == top || graph->vertices[vertex->parent].inside;
    }
}
