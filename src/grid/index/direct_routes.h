/* Routes as chains of clear legs, which is what every query on the corner graph ends with. */
#ifndef WW_GRID_INDEX_DIRECT_ROUTES_H
#define WW_GRID_INDEX_DIRECT_ROUTES_H

#include "grid/index/corner_graph.h"

/* A cell and the corners that it links to. */
typedef struct ww_route_end {
    ww_point16 position;
    const uint32_t *links;
    uint32_t link_count, first_link; /* its place among the graph's */
} ww_route_end;

WW_INLINE ww_route_end ww_end_at(const ww_corner_graph *graph, ww_point cell) {
    const uint32_t *range = graph->first_link.items + ((size_t)cell.y * graph->width + cell.x);
    return (ww_route_end){ww_to_point16(cell), graph->links.items + range[0], range[1] - range[0],
                          range[0]};
}

/* A single leg, with perhaps a step out of a notch before it and one into a notch after it. */
typedef struct ww_direct_route {
    uint32_t length; /* WW_MAX_LENGTH if there is none */
    ww_point16 leg[2];
    bool is_optimal; /* as short as on open ground */
} ww_direct_route;

/* The shortest such route. These are the only cheapest routes that the graph can miss. */
ww_direct_route ww_find_direct_route(const ww_corner_graph *graph, ww_point from, ww_point to);

/* Writes the turning points of the route through the positions of `chain`. False if memory ran out.
 */
bool ww_write_turns(const ww_corner_graph *graph, const ww_allocator *allocator, ww_point from,
                    const ww_point16 *chain, size_t count, ww_point to, ww_points *points);

/* Reverses the positions of `chain` from `first` on, of which there is at least one. */
WW_INLINE void ww_reverse_chain(ww_points16 *chain, size_t first) {
    for (ww_point16 *low = chain->items + first, *high = chain->items + chain->count - 1;
         low < high; low++, high--) {
        ww_point16 position = *low;
        *low = *high;
        *high = position;
    }
}

/* A whole-number length as a real one. The lengths of the two steps share no factor, so the length
 * tells the number of diagonals, up to a multiple of the straight step's length. With fewer than
 * that the result is exact, and with more it is as close as the metric. */
WW_INLINE double ww_length_in_steps(ww_metric metric, uint32_t length) {
    uint64_t straight = metric.straight, diagonal = metric.diagonal;
    /* diagonal^2 = 2 * straight^2 +- 1, so modulo `straight` it is its own inverse, or minus it. */
    uint64_t inverse =
        diagonal * diagonal > 2 * straight * straight ? diagonal : 2 * straight - diagonal;
    uint64_t diagonals = length * inverse % straight;
    int64_t straights = ((int64_t)length - (int64_t)(diagonals * diagonal)) / (int64_t)straight;
    return (double)straights + (double)diagonals * WW_SQRT2;
}

#endif
