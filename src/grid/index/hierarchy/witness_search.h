/* Which shortcuts contracting a vertex needs. Two of its neighbours need none if a *witness* joins
 * them: a route that avoids the vertex and is no longer.
 *
 * The usual way is a Dijkstra search from each neighbour. This relaxes the neighbours' edges for
 * all of them at once, each in its own lane of a vector. It misses some witnesses, which only costs
 * a needless shortcut. */
#ifndef WW_GRID_INDEX_HIERARCHY_WITNESS_SEARCH_H
#define WW_GRID_INDEX_HIERARCHY_WITNESS_SEARCH_H

#include "grid/index/hierarchy/remaining_graph.h"

/* Routes that tie may differ by this factor, since their lengths were summed in different orders.
 */
#define WW_TIE (1 + 1e-12)

typedef struct ww_local_edge {
    size_t row; /* of its other end, as an offset into the distances */
    double length;
} ww_local_edge;

/* Neighbours are numbered in the order of the vertex's edges. */
typedef struct ww_witness_search {
    uint32_t degree;
    size_t lanes;              /* the degree, rounded up */
    WW_LIST(double) distances; /* a row for each vertex nearby, a lane for each neighbour */
    WW_LIST(double) lengths;   /* `out` and `in`, and the shortest detour for each */
    double *out, *in;          /* the vertex's edges; infinity for one that has a witness itself */

    uint32_t *row_of;    /* for each vertex, one more than its row; 0 if it has none */
    ww_word_list nearby; /* for each row: the neighbours, the vertex, and then their neighbours */
    WW_LIST(ww_local_edge) arrivals;
    uint64_t effort; /* in all searches so far, in edges relaxed for a group of lanes */
} ww_witness_search;

/* `search` is zeroed but for `row_of`, which is a zeroed block. Sets how many arcs contracting
 * would add. False if memory ran out. */
bool ww_find_witnesses(ww_witness_search *search, const ww_host *host,
                       const ww_remaining_graph *graph, uint32_t vertex, size_t *needed);

void ww_witness_search_release(ww_witness_search *search, const ww_allocator *allocator);

/* The shortest route found from one neighbour to another that avoids the vertex. */
WW_INLINE double ww_witness_length(const ww_witness_search *search, size_t from, size_t to) {
    return search->distances.items[to * search->lanes + from];
}

WW_INLINE bool ww_needs_shortcut(const ww_witness_search *search, size_t from, size_t to) {
    return ww_witness_length(search, from, to) > (search->in[from] + search->out[to]) * WW_TIE;
}

#endif
