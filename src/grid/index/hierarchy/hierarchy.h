/* A contraction hierarchy (Geisberger, Sanders, Schultes and Delling).
 *
 * Its nodes are the corners of a uniform grid, or the floors of a weighted one, numbered in the
 * order in which they were contracted. Each keeps only its arcs to and from higher nodes. If
 * contracting stopped early, the nodes that were left, the *core*, keep all arcs among themselves.
 * Between any two nodes some cheapest route goes up, then through the core, and then down. */
#ifndef WW_GRID_INDEX_HIERARCHY_HIERARCHY_H
#define WW_GRID_INDEX_HIERARCHY_HIERARCHY_H

#include "grid/index/corner_graph.h"

#define WW_NO_NODE UINT32_MAX

/* A node's arcs lead out of it or into it. An undirected hierarchy keeps one list for both. */
typedef enum ww_side { WW_OUT, WW_IN } ww_side;

/* A length counts straight steps on the cheapest floor. It is rounded once, from a double, and only
 * serves to choose a route, whose cost is then worked out from its cells. */
typedef struct ww_arc {
    uint32_t head;
    float length;
} ww_arc;

typedef struct ww_hierarchy {
    bool is_directed;
    ww_word_list node_of;   /* for each corner; or for each cell, with WW_NO_NODE in a wall */
    ww_points16 positions;  /* of the nodes */
    ww_word_list first_arc; /* for each list of arcs and one more, where it begins */
    WW_LIST(ww_arc) arcs;
    ww_word_list first_run; /* for each arc and one more, where its part of `runs` begins */
    ww_byte_list runs;      /* the steps from an arc's node to its head; see runs.h */
} ww_hierarchy;

WW_INLINE uint32_t ww_node_count(const ww_hierarchy *hierarchy) {
    return (uint32_t)((hierarchy->first_arc.count - 1) >> hierarchy->is_directed);
}

typedef struct ww_arc_range {
    const ww_arc *begin, *end;
} ww_arc_range;

WW_INLINE const uint32_t *ww_first_arc_of(const ww_hierarchy *hierarchy, uint32_t node,
                                          ww_side side) {
    return hierarchy->first_arc.items + (hierarchy->is_directed ? 2 * (size_t)node + side : node);
}

WW_INLINE ww_arc_range ww_arcs_of(const ww_hierarchy *hierarchy, uint32_t node, ww_side side) {
    const uint32_t *first = ww_first_arc_of(hierarchy, node, side);
    return (ww_arc_range){hierarchy->arcs.items + first[0], hierarchy->arcs.items + first[1]};
}

static inline uint64_t ww_hierarchy_bytes(const ww_hierarchy *h) {
    uint64_t words =
        (uint64_t)h->node_of.count + h->positions.count + h->first_arc.count + h->first_run.count;
    return 4 * words + (uint64_t)h->arcs.count * sizeof(ww_arc) + h->runs.count;
}

/* Fills a zeroed `hierarchy`, whose lists need releasing even after a failure. It is built over
 * `corners`, or if that is NULL over the cells. */
ww_status ww_hierarchy_build(const ww_build *build, const ww_corner_graph *corners,
                             ww_hierarchy *hierarchy, ww_error *error);

#endif
