/* Jump point search (Harabor and Grastien) for uniform grids.
 *
 * Some cheapest route always sweeps first and then follows a ray (sweep_cache.h), and turns again
 * only at a jump point. So A* queues only those, and goes from one to the next by jumps.
 *
 * The queue's buckets bend the order of A* a little, which is safe: a point that is later improved
 * is expanded again, and the search ends only when nothing queued could beat the best route. */
#ifndef WW_GRID_JUMP_JPS_H
#define WW_GRID_JUMP_JPS_H

#include "grid/index/landmarks.h"
#include "grid/jump/zones.h"

#define WW_JPS_BUCKETS 4096

/* A way to a jump point. It never changes: a shorter way is a new node, so every chain of parents
 * is a real route. Nodes are numbered from 1, so 0 means none. */
typedef struct ww_node {
    uint64_t label; /* `zero_label` less its length */
    uint32_t point, twin;
    uint32_t parent, next_in_bucket;
} ww_node;

/* Empty when zeroed. */
typedef struct ww_jps {
    ww_jump_graph graph;
    WW_LIST(ww_node) nodes;

    /* It rises for each query by more than any length, so all older labels count as unreached. */
    uint64_t zero_label;

    /* A ring of buckets, each a stack. No queued node is in a bucket before `lowest`, nor in one
     * after its priority's. One whose priority is beyond the ring is merely expanded early. */
    uint64_t lowest;
    uint32_t heads[WW_JPS_BUCKETS];
    uint64_t occupied[WW_JPS_BUCKETS / 64];

    const ww_grid *grid;
    ww_point target;
    int32_t reach[WW_HEADINGS]; /* how many floors lie in a row from the target, in each heading */
    ww_landmark_bound alt;      /* to the target, in lengths; may be empty */
    ww_zones *zones;            /* NULL, or set before the search begins; not with `alt` */
    uint64_t best_length;
    uint32_t best_node; /* the last before the target; 0 until a route is known */
    uint64_t expanded, offered;
    bool finished;
    ww_points stops; /* room for a route's jump points, while it is written */
} ww_jps;

WW_INLINE ww_point ww_node_cell(const ww_jps *jps, size_t number) {
    return jps->graph.points.items[jps->nodes.items[number].point].cell;
}

/* Starts a search from any of `sources` to `target`, all floors. False if memory ran out. */
bool ww_jps_begin(ww_jps *jps, const ww_grid *grid, ww_jump_rule rule, const ww_point *sources,
                  size_t count, ww_point target, const ww_landmark_bound *alt);

/* Expands up to `nodes` more, or until `finished`. False if memory ran out. */
bool ww_jps_advance(ww_jps *jps, uint64_t nodes);

void ww_jps_release(ww_jps *jps, const ww_allocator *allocator);

#endif
