/* Answering a query from a contraction hierarchy. */
#ifndef WW_GRID_INDEX_HIERARCHY_HIERARCHY_QUERY_H
#define WW_GRID_INDEX_HIERARCHY_HIERARCHY_QUERY_H

#include "grid/index/hierarchy/bidirectional_astar.h"

/* One thread's memory for queries. Empty when zeroed. */
typedef struct ww_hierarchy_query {
    ww_bidirectional_astar search;
    WW_LIST(ww_seed) seeds;
    ww_word_list chain; /* the search's entries along the route */
    ww_byte_list runs;
} ww_hierarchy_query;

/* Writes the cheapest route from a floor to any of some floors, on a grid whose index has a
 * hierarchy. Sets its `length` in steps, or to infinity if there is none. False if memory ran out.
 */
bool ww_hierarchy_route(const ww_grid *grid, ww_hierarchy_query *query, ww_point from,
                        const ww_point *goals, size_t goal_count, double *length,
                        ww_points *points);

void ww_hierarchy_query_release(ww_hierarchy_query *query, const ww_allocator *allocator);

#endif
