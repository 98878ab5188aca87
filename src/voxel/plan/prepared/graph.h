/* The spots of an area and the moves between them, listed in both directions. Breath is ignored and
 * doors are no hindrance, so no true route costs less than its match here. */
#ifndef WW_VOXEL_PLAN_PREPARED_GRAPH_H
#define WW_VOXEL_PLAN_PREPARED_GRAPH_H

#include "voxel/plan/search.h"

typedef struct ww_world_arc {
    uint32_t node, cost;
} ww_world_arc;

/* Node `i` has the arcs from `first[i]` up to `first[i + 1]`. */
typedef struct ww_arcs {
    uint32_t *first;
    WW_LIST(ww_world_arc) list;
} ww_arcs;

/* Empty when zeroed. Nodes count from 1, as the landmarks' rows do. */
typedef struct ww_area_graph {
    WW_LIST(ww_cell) cells;
    ww_arcs out, in;
} ww_area_graph;

/* Also numbers the landmarks' rows. `search` has its cost model and is otherwise spare. */
ww_status ww_area_graph_build(ww_area_graph *graph, ww_astar *search, const ww_chunk_pos *chunks,
                              size_t chunk_count, ww_landmarks *landmarks,
                              const ww_progress *progress, ww_error *error);

void ww_area_graph_release(const ww_allocator *allocator, ww_area_graph *graph);

#endif
