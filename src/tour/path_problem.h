/* The one form that the searches work on: the cheapest path from node 0 through every other node to
 * the last. Open and closed tours, with or without a fixed first stop, differ only in what it costs
 * to leave the first node and to reach the last. */
#ifndef WW_TOUR_PATH_PROBLEM_H
#define WW_TOUR_PATH_PROBLEM_H

#include "base/memory.h"

/* A caller's matrix, seen as such a path. */
typedef struct ww_stops {
    const double *costs;
    size_t stride;
    const uint32_t *stop_of; /* for each node */
    int32_t count;           /* of nodes, both ends included */
    bool closed;             /* otherwise the last node stands for "anywhere" */
} ww_stops;

/* `from` is not the last node, and `to` is not the first. */
WW_INLINE double ww_stops_cost(const ww_stops *stops, int32_t from, int32_t to) {
    if (to == stops->count - 1 && !stops->closed)
        return 0;
    return stops->costs[stops->stop_of[from] * stops->stride + stops->stop_of[to]];
}

/* Costs are scaled and rounded down to whole numbers, small enough that every sum along a path is
 * exact. Single costs may be shifted, even below 0, but the cost of each whole path is kept. The
 * edge from the last node back to the first costs 0. */
typedef struct ww_problem {
    int32_t count;
    double *costs;
    bool symmetric;
    double scale;   /* the caller's costs were multiplied by this */
    double ceiling; /* the cost of a leg that is impossible, or too dear to be of any use */
    double step;    /* paths below the ceiling differ in cost by multiples of this */
} ww_problem;

/* A leg, and how much of it a fractional solution uses. */
typedef struct ww_tour_edge {
    int32_t from, to;
    double weight;
} ww_tour_edge;

typedef WW_LIST(ww_tour_edge) ww_edges;

WW_INLINE double ww_problem_cost(const ww_problem *problem, int32_t from, int32_t to) {
    return problem->costs[(size_t)from * (size_t)problem->count + (size_t)to];
}

/* The cost in the cheaper direction. */
WW_INLINE double ww_problem_nearness(const ww_problem *problem, int32_t a, int32_t b) {
    double there = ww_problem_cost(problem, a, b);
    return problem->symmetric ? there : WW_MIN(there, ww_problem_cost(problem, b, a));
}

/* Fills in `problem`, whose `costs` has room for a square of `stops->count`. If there is any path,
 * one costs at most a quarter of `ceiling`, which is positive and in the caller's units. */
void ww_problem_fill(ww_problem *problem, const ww_stops *stops, double ceiling);

/* A quick, weak lower bound from a minimum spanning tree. False if memory ran out. */
bool ww_problem_tree_bound(const ww_problem *problem, const ww_allocator *allocator, double *bound);

#endif
