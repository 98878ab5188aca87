/* A k-d tree for distances to the nearest of many points. A node is split when a query first needs
 * it, so building costs one pass over the points. */
#ifndef WW_GRID_KD_TREE_H
#define WW_GRID_KD_TREE_H

#include "grid/geometry.h"
#include "grid/points.h"

typedef struct ww_kd_node {
    ww_bounds bounds;
    size_t first, count; /* its part of the positions */
    size_t children;     /* the first of two; 0 until it is split */
} ww_kd_node;

/* Empty when zeroed. */
typedef struct ww_kd_tree {
    ww_space space;
    WW_LIST(ww_position) positions;
    WW_LIST(ww_kd_node) nodes;
} ww_kd_tree;

/* There is at least one point. False if memory ran out. */
bool ww_kd_tree_build(ww_kd_tree *tree, const ww_space *space, const ww_points *points);

/* The squared distance from `box` to the nearest point; infinity if that is above `most`. */
double ww_kd_tree_nearest(ww_kd_tree *tree, const ww_bounds *box, double most);

void ww_kd_tree_release(ww_kd_tree *tree, const ww_allocator *allocator);

#endif
