/* Trees of the cheapest routes from a corner that the labels so far do not yet know. Making the
 * root a hub of every corner in its tree is the pruned labelling of Akiba, Iwata and Yoshida. */
#ifndef WW_GRID_INDEX_HUB_TREES_H
#define WW_GRID_INDEX_HUB_TREES_H

#include "grid/index/bucket_queue.h"
#include "grid/index/hub_labels.h"

typedef struct ww_tree_node {
    uint32_t corner, length;
    uint32_t back; /* how many places earlier its parent lies; 0 at the root */
    uint32_t size; /* of its branch, which fills the places from its own on */
} ww_tree_node;

typedef WW_LIST(ww_tree_node) ww_tree_nodes;

/* One worker's memory. */
typedef struct ww_tree_builder {
    struct ww_visit *visits; /* for each corner */
    uint32_t *root_lengths;  /* for each hub, its distance from the root if the root lists it */
    ww_bucket_queue queue;
    WW_LIST(struct ww_settled_corner) settled;
    ww_tree_nodes grown; /* this worker's trees of the last ww_grow_trees */
    char apart[64];      /* keeps workers off each other's cache lines */
} ww_tree_builder;

typedef struct ww_tree {
    unsigned worker;
    uint32_t size;
    size_t first; /* in that worker's `grown` */
} ww_tree;

/* The state of a labelling. */
typedef struct ww_forest {
    const ww_build *build;
    const ww_corner_graph *graph;
    const ww_hubs *hubs; /* the labels so far */
    bool *is_hub;        /* for each corner */
    ww_tree_builder *builders;
    WW_LIST(ww_tree) trees;
    const uint32_t *roots;
    size_t usual_size; /* of the latest trees */
    double done;       /* for progress reports */
} ww_forest;

/* It needs ww_forest_release even after a failure. False if memory ran out. */
bool ww_forest_init(ww_forest *forest, const ww_build *build, const ww_corner_graph *graph,
                    const ww_hubs *hubs);
void ww_forest_release(ww_forest *forest);

/* Grows a tree from each root, on the build's workers, in place of the last ones. */
ww_status ww_grow_trees(ww_forest *forest, const uint32_t *roots, size_t count, ww_error *error);

static inline const ww_tree_node *ww_tree_root(const ww_forest *forest, size_t tree) {
    ww_tree place = forest->trees.items[tree];
    return forest->builders[place.worker].grown.items + place.first;
}

/* Moves the best hubs among `candidates` to the front, best first, and sets `chosen` to how many:
 * `least` or more, unless that is more than all. */
ww_status ww_choose_hubs(ww_forest *forest, uint32_t *candidates, size_t candidate_count,
                         size_t least, size_t *chosen, ww_error *error);

#endif
