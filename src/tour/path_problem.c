#include "tour/path_problem.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

/* Twice WW_TOUR_MAX_STOPS costs of this many bits still sum exactly in a double. */
#define COST_BITS 39

/* How far rounding alone can part the two directions of a leg. */
#define ROUNDING_NOISE 4

static double *row_of(const ww_problem *problem, int32_t node) {
    return problem->costs + (size_t)node * (size_t)problem->count;
}

static void scale_costs(ww_problem *problem, const ww_stops *stops, double ceiling) {
    int exponent = 0;
    (void)frexp(ceiling, &exponent);
    problem->scale = ldexp(1, WW_MIN(COST_BITS - exponent, 1000));
    problem->ceiling = ceil(ceiling * problem->scale);

    int32_t last = problem->count - 1;
    for (int32_t from = 0; from <= last; from++) {
        double *row = row_of(problem, from);
        for (int32_t to = 0; to <= last; to++) {
            bool is_leg = from != to && from != last && to != 0;
            double cost = is_leg ? ww_stops_cost(stops, from, to) : INFINITY;
            row[to] = cost < ceiling ? (double)(int64_t)(cost * problem->scale) : problem->ceiling;
        }
        row[from] = 0;
    }
    row_of(problem, 0)[last] = row_of(problem, last)[0] = 0;
}

static int64_t common_divisor(int64_t a, int64_t b) {
    while (a) {
        int64_t rest = b % a;
        b = a;
        a = rest;
    }
    return b;
}

/* Taking a constant from a row or a column changes all paths alike, so whatever divides the rest
 * divides their differences. That finds the unit of whole costs, and also that every way round a
 * plain grid is even. */
static double find_step(const ww_problem *problem) {
    const double *from_hub = row_of(problem, 1);
    int32_t last = problem->count - 1;
    int64_t step = 0;
    for (int32_t from = 0; from < last && step != 1; from++) {
        const double *row = row_of(problem, from);
        for (int32_t to = 1; to <= last - (from == 0); to++)
            if (to != from && row[to] < problem->ceiling)
                step = common_divisor(step, llabs((int64_t)(row[to] - row[1] - from_hub[to])));
    }
    return step ? (double)step : problem->ceiling;
}

/* Half of what it costs more to enter `node` than to leave it, taking node 1 as even. */
static double height_of(const ww_problem *problem, int32_t node) {
    return floor((ww_problem_cost(problem, 1, node) - ww_problem_cost(problem, node, 1)) / 2);
}

/* Whether the two directions of each leg differ only by the heights of its ends, as they do on a
 * grid with four neighbours, where a step pays for the cell that it enters. */
static bool is_symmetric_but_for_heights(const ww_problem *problem, const double *heights) {
    for (int32_t a = 2; a < problem->count - 1; a++)
        for (int32_t b = 2; b < a; b++) {
            double skew = ww_problem_cost(problem, a, b) - ww_problem_cost(problem, b, a);
            if (fabs(skew + 2 * (heights[a] - heights[b])) > ROUNDING_NOISE)
                return false;
        }
    return true;
}

/* Along a path the heights cancel. The ends have only one direction, so any height suits them. */
static void level(ww_problem *problem, const double *heights) {
    int32_t last = problem->count - 1;
    for (int32_t a = 1; a < last; a++) {
        double *row = row_of(problem, a);
        row[0] = row_of(problem, 0)[a] -= heights[a];
        row[last] += heights[a];
        for (int32_t b = 1; b < a; b++) {
            double rise = heights[b] - heights[a], *back = &row_of(problem, b)[a];
            row[b] = *back = WW_MIN(row[b] - rise, *back + rise);
        }
    }
}

void ww_problem_fill(ww_problem *problem, const ww_stops *stops, double ceiling) {
    problem->count = stops->count;
    scale_costs(problem, stops, ceiling);
    problem->step = find_step(problem);

    /* No leg leaves the last node, so its row is free to hold the heights for a while. */
    int32_t last = problem->count - 1;
    double *heights = row_of(problem, last);
    for (int32_t node = 1; node < last; node++)
        heights[node] = height_of(problem, node);
    problem->symmetric = is_symmetric_but_for_heights(problem, heights);
    if (problem->symmetric)
        level(problem, heights);
    for (int32_t node = 1; node < last; node++)
        heights[node] = problem->symmetric ? row_of(problem, node)[last] : problem->ceiling;
}

/* Prim's algorithm over the inner nodes, plus the cheapest leg at each end. */
bool ww_problem_tree_bound(const ww_problem *problem, const ww_allocator *allocator,
                           double *bound) {
    int32_t last = problem->count - 1, left = last - 1;
    ww_tour_edge *waiting = ww_allocate(allocator, (size_t)left, sizeof *waiting);
    if (!waiting)
        return false;
    double first_leg = INFINITY, last_leg = INFINITY, tree = 0;
    for (int32_t node = 1; node < last; node++) {
        waiting[node - 1] = (ww_tour_edge){.to = node, .weight = node == 1 ? 0 : INFINITY};
        first_leg = WW_MIN(first_leg, ww_problem_cost(problem, 0, node));
        last_leg = WW_MIN(last_leg, ww_problem_cost(problem, node, last));
    }
    for (int32_t nearest = 0; left > 0;) {
        ww_tour_edge joined = waiting[nearest];
        waiting[nearest] = waiting[--left];
        tree += joined.weight;
        nearest = 0;
        for (int32_t i = 0; i < left; i++) {
            double cost = ww_problem_nearness(problem, joined.to, waiting[i].to);
            waiting[i].weight = WW_MIN(waiting[i].weight, cost);
            nearest = waiting[i].weight < waiting[nearest].weight ? i : nearest;
        }
    }
    ww_release(allocator, waiting);
    *bound = first_leg + tree + last_leg;
    return true;
}
