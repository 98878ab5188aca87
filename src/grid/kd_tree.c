#include "grid/kd_tree.h"

/* A split halves one of three sides, each under 2^33 half cells long. */
#define MOST_DEPTH (3 * 34)

static void add_node(ww_kd_tree *tree, size_t first, size_t count) {
    const ww_position *positions = tree->positions.items + first;
    ww_kd_node node = {{positions[0], positions[0]}, first, count, 0};
    for (size_t i = 1; i < count; i++)
        ww_enclose(&node.bounds, positions[i]);
    tree->nodes.items[tree->nodes.count++] = node;
}

bool ww_kd_tree_build(ww_kd_tree *tree, const ww_space *space, const ww_points *points) {
    const ww_allocator *allocator = &space->grid->host.allocator;
    if (!WW_RESERVE(allocator, &tree->positions, points->count) ||
        !WW_RESERVE(allocator, &tree->nodes, 2 * points->count))
        return false;
    tree->space = *space;
    for (size_t i = 0; i < points->count; i++)
        tree->positions.items[i] = ww_position_of(space, points->items[i]);
    tree->nodes.count = 0;
    add_node(tree, 0, points->count);
    return true;
}

/* Halves the node's longest side. False if all its points are in one place. */
static bool split(ww_kd_tree *tree, ww_kd_node *node) {
    const double *least = node->bounds.least.along, *most = node->bounds.most.along;
    int axis = 0;
    for (int other = 1; other < 3; other++)
        axis = most[other] - least[other] > most[axis] - least[axis] ? other : axis;
    if (least[axis] == most[axis])
        return false;
    ww_position *positions = tree->positions.items + node->first;
    double middle = (least[axis] + most[axis]) / 2;
    size_t below = 0;
    for (size_t i = 0; i < node->count; i++) {
        ww_position position = positions[i];
        positions[i] = positions[below];
        positions[below] = position;
        below += position.along[axis] < middle;
    }
    node->children = tree->nodes.count;
    add_node(tree, node->first, below);
    add_node(tree, node->first + below, node->count - below);
    return true;
}

static bool encloses(const ww_bounds *outer, const ww_bounds *inner) {
    for (int axis = 0; axis < 3; axis++)
        if (inner->least.along[axis] < outer->least.along[axis] ||
            inner->most.along[axis] > outer->most.along[axis])
            return false;
    return true;
}

double ww_kd_tree_nearest(ww_kd_tree *tree, const ww_bounds *box, double most) {
    ww_kd_node *stack[MOST_DEPTH + 1] = {tree->nodes.items};
    double best = INFINITY;
    for (size_t count = 1; count;) {
        ww_kd_node *node = stack[--count];
        double gap = ww_squared_gap(&tree->space, box, &node->bounds);
        if (gap > most || gap >= best)
            continue;
        if (encloses(box, &node->bounds) || (!node->children && !split(tree, node))) {
            best = gap;
            continue;
        }
        ww_kd_node *children = tree->nodes.items + node->children;
        bool nearer = ww_squared_gap(&tree->space, box, &children[1].bounds) <
                      ww_squared_gap(&tree->space, box, &children[0].bounds);
        stack[count++] = &children[!nearer];
        stack[count++] = &children[nearer];
    }
    return best;
}

void ww_kd_tree_release(ww_kd_tree *tree, const ww_allocator *allocator) {
    ww_release(allocator, tree->positions.items);
    ww_release(allocator, tree->nodes.items);
}
