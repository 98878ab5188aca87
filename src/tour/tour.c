/* ww_tour_solve: checks a matrix, turns it into a path problem, and picks the method by size. */
#include "wendway/tour.h"

#include <math.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/options.h"
#include "base/services.h"
#include "tour/held_karp.h"
#include "tour/initial_order.h"
#include "tour/legs.h"
#include "tour/proof/branch_and_cut.h"

#define FEW_STOPS 9    /* up to here, trying every subset is the quickest proof */
#define MAX_COST 1e300 /* so that no sum overflows */

const char *ww_tour_outcome_name(ww_tour_outcome outcome) {
    static const char *const names[] = {"found", "unreachable", "too-late", "budget"};
    return (size_t)outcome < WW_COUNT(names) ? names[outcome] : NULL;
}

ww_status ww_tour_check(size_t count, const ww_tour_options *options, ww_error *error) {
    if (count == 0)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "a tour needs a stop to start from");
    if (count > WW_TOUR_MAX_STOPS)
        return WW_FAIL(error, WW_TOO_LARGE, "a tour can have at most %d stops, not %zu",
                       WW_TOUR_MAX_STOPS, count);
    if (options->first >= count)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "stop %lu cannot come first: the last is stop %zu",
                       (unsigned long)options->first, count - 1);
    if (options->deadline < INFINITY && !options->first)
        return WW_FAIL(error, WW_BAD_ARGUMENT,
                       "`deadline` needs a first stop to apply to: give `first`");
    return WW_OK;
}

static ww_status check_costs(const double *costs, size_t count, ww_error *error) {
    for (size_t from = 0; from < count; from++)
        for (size_t to = 0; to < count; to++) {
            double cost = costs[from * count + to];
            if (!(cost >= 0 && cost <= MAX_COST) && cost != INFINITY && from != to)
                return WW_FAIL(error, WW_BAD_DATA,
                               "the cost from stop %zu to stop %zu is %g; it must be from 0 to %g, "
                               "or infinity",
                               from, to, cost, MAX_COST);
        }
    return WW_OK;
}

static double path_cost(const ww_stops *stops, const int32_t *path) {
    double cost = 0;
    for (int32_t place = 1; place < stops->count; place++)
        cost += ww_stops_cost(stops, path[place - 1], path[place]);
    return cost;
}

static bool solve_few(const ww_stops *stops, const ww_allocator *allocator, int32_t *path) {
    ww_held_karp problem = {.stops = stops->count - 2, .phases = 1};
    for (int32_t to = 0; to < problem.stops; to++) {
        problem.start[to] = ww_stops_cost(stops, 0, to + 1);
        problem.finish[to] = ww_stops_cost(stops, to + 1, stops->count - 1);
        for (int32_t from = 0; from < problem.stops; from++)
            problem.into[to][from] = ww_stops_cost(stops, from + 1, to + 1);
    }
    double cost = 0;
    if (!ww_held_karp_solve(&problem, allocator, path + 1, &cost))
        return false;
    for (int32_t place = 1; place <= problem.stops && cost < INFINITY; place++)
        path[place]++;
    return true;
}

/* No path without an impossible leg costs more than this, which is positive. */
static double dearest_path(const ww_stops *stops) {
    double sum = 0;
    for (int32_t from = 0; from < stops->count - 1; from++) {
        double dearest = 0;
        for (int32_t to = 1; to < stops->count; to++) {
            double cost = to == from ? 0 : ww_stops_cost(stops, from, to);
            dearest = cost < INFINITY ? WW_MAX(dearest, cost) : dearest;
        }
        sum += dearest;
    }
    return sum > 0 ? sum : 1;
}

/* Costs are rounded on a scale set by the path at hand, so the search starts over in the rare case
 * that it finds one that is cheaper by orders of magnitude. */
static bool solve_many(const ww_stops *stops, const ww_allocator *allocator, ww_budget *budget,
                       int32_t *path, ww_tour_proof *proof) {
    size_t count = (size_t)stops->count;
    ww_problem problem = {.costs = ww_allocate(allocator, count * count, sizeof(double))};
    bool ok = problem.costs != NULL;
    double ceiling = INFINITY;
    for (double cost = path_cost(stops, path); ok; cost = path_cost(stops, path)) {
        if (cost == 0)
            *proof = (ww_tour_proof){.proved = true};
        if (cost == 0 || cost * WW_COARSE_SCALE > ceiling)
            break;
        ceiling = 4 * (cost < INFINITY ? cost : dearest_path(stops));
        ww_problem_fill(&problem, stops, ceiling);
        ok = ww_branch_and_cut(&problem, allocator, budget, path, proof);
        proof->bound = WW_MAX(proof->bound / problem.scale, 0);
    }
    ww_release(allocator, problem.costs);
    return ok;
}

static ww_status solve_path(const ww_host *host, const ww_stops *stops,
                            const ww_tour_effort *effort, int32_t *path, ww_tour *tour,
                            ww_error *error) {
    const ww_allocator *allocator = &host->allocator;
    ww_budget budget = ww_budget_begin(host, effort);
    ww_tour_edge no_way = {0, 1, 0};
    if (stops->count > 2 && !ww_initial_order(stops, allocator, path, &no_way))
        return ww_fail_memory(error);
    if (stops->count > 2 ? no_way.from >= 0 : path_cost(stops, path) == INFINITY) {
        tour->no_way_from = stops->stop_of[no_way.from];
        tour->no_way_to = stops->stop_of[no_way.to];
        return WW_OK;
    }

    ww_tour_proof proof = {.proved = true};
    int32_t inner = stops->count - 2;
    if (inner > FEW_STOPS ? !solve_many(stops, allocator, &budget, path, &proof)
                          : inner > 0 && !solve_few(stops, allocator, path))
        return ww_fail_memory(error);
    if (budget.cancelled)
        return ww_fail_cancelled(error);

    tour->cost = tour->first_cost + path_cost(stops, path);
    bool found = tour->cost < INFINITY;
    tour->outcome = found ? WW_TOUR_FOUND : proof.proved ? WW_TOUR_UNREACHABLE : WW_TOUR_BUDGET;
    tour->optimal = found && proof.proved;
    tour->lower_bound = proof.proved ? tour->cost : tour->first_cost + proof.bound;
    return WW_OK;
}

/* The path runs from the first stop, or else the start, through the others to the start. */
static ww_status solve_rest(const ww_host *host, const double *costs, size_t count,
                            const ww_tour_options *options, uint32_t *order, ww_tour *tour,
                            ww_error *error) {
    uint32_t *stop_of = ww_allocate(&host->allocator, count + 1, sizeof *stop_of);
    int32_t *path = ww_allocate(&host->allocator, count + 1, sizeof *path);
    ww_status status = stop_of && path ? WW_OK : ww_fail_memory(error);
    if (status == WW_OK) {
        ww_stops stops = {costs, count, stop_of, 0, options->closed && count > 1};
        stop_of[stops.count++] = options->first;
        for (uint32_t stop = 1; stop < count; stop++)
            if (stop != options->first)
                stop_of[stops.count++] = stop;
        stop_of[stops.count++] = 0;
        for (int32_t node = 0; node < stops.count; node++)
            path[node] = node;

        status = solve_path(host, &stops, &options->effort, path, tour, error);
        order[0] = 0;
        for (int32_t place = 0; status == WW_OK && place < stops.count - 1; place++)
            order[place + (options->first != 0)] = stop_of[path[place]];
    }
    ww_release(&host->allocator, stop_of);
    ww_release(&host->allocator, path);
    return status;
}

ww_status ww_tour_solve(const ww_host *host, const double *costs, size_t count,
                        const ww_tour_options *options, uint32_t *order, ww_tour *tour,
                        ww_error *error) {
    WW_TRY(ww_tour_options_check(options, error));
    ww_tour_options chosen = options ? *options : ww_tour_defaults();
    WW_TRY(ww_tour_check(count, &chosen, error));
    WW_TRY(check_costs(costs, count, error));
    *tour = (ww_tour){.outcome = WW_TOUR_UNREACHABLE,
                      .cost = INFINITY,
                      .lower_bound = INFINITY,
                      .first_cost = chosen.first ? costs[chosen.first] : 0};
    if (tour->first_cost == INFINITY) {
        tour->no_way_to = chosen.first;
        return WW_OK;
    }
    if (tour->first_cost > chosen.deadline) {
        tour->outcome = WW_TOUR_TOO_LATE;
        return WW_OK;
    }
    ww_host own_host = ww_host_copy(host);
    return solve_rest(&own_host, costs, count, &chosen, order, tour, error);
}
