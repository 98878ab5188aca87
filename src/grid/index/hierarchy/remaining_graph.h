/* The vertices that are not contracted yet, and the edges and shortcuts between them. */
#ifndef WW_GRID_INDEX_HIERARCHY_REMAINING_GRAPH_H
#define WW_GRID_INDEX_HIERARCHY_REMAINING_GRAPH_H

#include "grid/index/hierarchy/hierarchy.h"

/* Both ends list an edge. Each array has an item for each ww_side. */
typedef struct ww_edge {
    uint32_t other;
    uint32_t via[2];  /* the node that a shortcut passes, else WW_NO_NODE */
    double length[2]; /* infinity if there is no way in that direction */
} ww_edge;

typedef struct ww_vertex {
    uint32_t first, count, room; /* its block of the edges */
    ww_point16 position;
} ww_vertex;

typedef struct ww_edge_block {
    uint32_t vertex, first;
} ww_edge_block;

typedef struct ww_remaining_graph {
    WW_LIST(ww_vertex) vertices;
    WW_LIST(ww_edge) edges;
    WW_LIST(ww_edge_block) blocks; /* in the order of memory, those since abandoned included */
    ww_word_list remaining;        /* the vertices that are to be contracted, row by row */
    bool is_directed;
} ww_remaining_graph;

WW_INLINE ww_edge *ww_edges_of(const ww_remaining_graph *graph, uint32_t vertex) {
    return graph->edges.items + graph->vertices.items[vertex].first;
}

/* Fills a zeroed `graph` from `corners`, or if that is NULL from the cells. It needs releasing even
 * after a failure. Each returns false if memory ran out. */
bool ww_remaining_graph_init(ww_remaining_graph *graph, const ww_build *build,
                             const ww_corner_graph *corners);

/* Makes room for `count` edges of `vertex`, which may move any vertex's edges. */
bool ww_reserve_edges(ww_remaining_graph *graph, const ww_allocator *allocator, uint32_t vertex,
                      uint32_t count);

/* Gives back memory, if much of it is unused. */
void ww_trim_edges(ww_remaining_graph *graph, const ww_allocator *allocator);

void ww_remaining_graph_release(ww_remaining_graph *graph, const ww_allocator *allocator);

/* The second stage of ww_hierarchy_build, which empties the graph. */
ww_status ww_contract(const ww_build *build, ww_remaining_graph *graph, ww_hierarchy *hierarchy,
                      ww_error *error);

#endif
