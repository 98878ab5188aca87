/* The undirected graph of a fractional solution, and its minimum cuts. */
#ifndef WW_TOUR_PROOF_SUPPORT_GRAPH_H
#define WW_TOUR_PROOF_SUPPORT_GRAPH_H

#include "tour/path_problem.h"

/* One direction of an edge. Arcs 2i and 2i + 1 belong to edge i. */
typedef struct ww_flow_arc {
    int32_t to, next; /* `next` leaves the same vertex; -1 ends the list */
    double capacity, room;
    int32_t flow_number; /* `room` holds only during this flow; in any other it is the capacity */
} ww_flow_arc;

typedef struct ww_flow_vertex {
    int32_t first_arc;
    int32_t parent;  /* in the cut tree, whose root is vertex 0 */
    double cut;      /* the capacity of the cut between its subtree and the rest */
    int32_t reached; /* by which arc, in the search for a flow */
    bool has_children;
    bool tied;   /* to its parent: no cut below the limit parts them */
    bool inside; /* of the cut that was last found or marked */
} ww_flow_vertex;

typedef struct ww_graph {
    int32_t count, edge_count;
    ww_flow_vertex *vertices;
    ww_tour_edge *edges;
    ww_flow_arc *arcs;
    int32_t *queue; /* after ww_graph_cut_tree, the vertices with each parent before its children */
} ww_graph;

/* False if memory ran out; release it either way. */
bool ww_graph_init(ww_graph *graph, const ww_allocator *allocator, size_t vertices, size_t edges);
void ww_graph_release(ww_graph *graph, const ww_allocator *allocator);

/* Makes it the graph of `edges` with each node replaced by its `group`, which is below `count`.
 * Parallel edges are summed and loops dropped. Each capacity starts as the weight. */
void ww_graph_build(ww_graph *graph, const ww_edges *edges, const int32_t *group, int32_t count);

/* The number of the edge between two vertices, or -1. */
int32_t ww_graph_edge(const ww_graph *graph, int32_t a, int32_t b);

/* Builds a Gomory-Hu tree by Gusfield's method. It holds a minimum cut between each pair that has
 * one below `limit`; no other `cut` is below that. */
void ww_graph_cut_tree(ww_graph *graph, double limit);

/* Sets `inside` for just the subtree of `top`. */
void ww_graph_mark_subtree(ww_graph *graph, int32_t top);

#endif
