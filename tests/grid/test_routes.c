/* Every algorithm and option against the plain reference, on seeded random maps. */
#include <math.h>
#include <string.h>

#include "grid/reference.h"
#include "grid/search.h"
#include "support/check.h"
#include "wendway/internal/map_tools.h"

#define MOST_GOALS 5

/* A map, the same as a grid, and a query on it. */
typedef struct trial {
    ww_random random;
    plain_map map;
    ww_grid *grid;
    ww_search *search;
    ww_route_options options;
    ww_point from, goals[MOST_GOALS];
    size_t goal_count;
    double *costs; /* the reference's, from `from` */
} trial;

static uint32_t pick(trial *t, uint32_t bound) {
    return ww_random_below(&t->random, bound);
}

static bool draw_query(trial *t, bool keep_movement) {
    ww_movement movement = keep_movement ? t->options.movement : random_movement(&t->random);
    t->options = ww_route_defaults();
    t->options.movement = movement;
    t->goal_count = pick(t, 4) ? 1 : 1 + pick(t, MOST_GOALS);
    for (size_t i = 0; i < t->goal_count; i++)
        if (!random_place(&t->random, &t->map, 1, &t->goals[i]))
            return false;
    if (!random_place(&t->random, &t->map, movement.agent_size, &t->from))
        return false;
    free(t->costs);
    t->costs = reference_costs(&t->map, &movement, &t->from, 1, false);
    return true;
}

/* Runs `check` on a few queries on each of many maps, with and without vector instructions. */
static void for_each_trial(int maps, int max_side, int queries, void (*check)(trial *)) {
    for (int seed = 0; seed < maps; seed++) {
        trial t = {.random = {(uint64_t)seed * 1000 + (uint64_t)max_side}};
        t.map = random_map(&t.random, max_side, seed % 3 == 0);
        t.grid = grid_of(&t.map, &(ww_host){.portable = seed % 2});
        assert_ok(ww_search_create(t.grid, &t.search, NULL));
        for (int i = 0; i < queries; i++)
            if (draw_query(&t, i % 8 > 0))
                check(&t);
        ww_search_destroy(t.search);
        ww_grid_destroy(t.grid);
        free_map(&t.map);
        free(t.costs);
    }
}

/* A tolerance is measured from the nearest cell of the agent's body. */
static bool meets_goal(const trial *t, ww_point point) {
    int size = t->options.tolerance ? t->options.movement.agent_size : 1;
    for (size_t i = 0; i < t->goal_count; i++)
        for (int part = 0; part < size * size; part++)
            if (abs(point.x + part % size - t->goals[i].x) +
                    abs(point.y + part / size - t->goals[i].y) <=
                t->options.tolerance)
                return true;
    return false;
}

static double least_cost(const trial *t) {
    double least = INFINITY;
    for (int i = 0; i < t->map.width * t->map.height; i++)
        if (meets_goal(t, (ww_point){i % t->map.width, i / t->map.width}))
            least = fmin(least, t->costs[i]);
    return least;
}

static ww_status ask(trial *t, ww_route *route) {
    return ww_grid_route_any(t->search, t->from, t->goals, t->goal_count, &t->options, route, NULL);
}

static void check_answer(const trial *t, const ww_route *route) {
    double least = least_cost(t);
    assert_int_equal(route->outcome, isinf(least) ? WW_UNREACHABLE : WW_FOUND);
    if (isinf(least)) {
        assert_true(route->count == 0 && isinf(route->cost));
        return;
    }
    assert_true(meets_goal(t, check_route(&t->map, &t->options.movement, t->from, route)));
    require(t->options.algorithm == WW_DFS || costs_agree(route->cost, least),
            "%s gives %.9g, not %.9g", ww_algorithm_name(t->options.algorithm), route->cost, least);
}

static bool may_refuse(const trial *t) {
    const ww_movement *movement = &t->options.movement;
    ww_grid_summary summary = ww_grid_summarize(t->grid);
    bool weighted = summary.cheapest != summary.dearest;
    if (t->options.algorithm == WW_BFS)
        return weighted || movement->neighbors == 8;
    return t->options.algorithm == WW_JPS && weighted;
}

/* Runs `check` with each algorithm that accepts the query. */
static void with_each_algorithm(trial *t, void (*check)(const trial *, const ww_route *)) {
    for (ww_algorithm algorithm = WW_AUTO; ww_algorithm_name(algorithm); algorithm++) {
        t->options.algorithm = algorithm;
        ww_route route;
        if (ask(t, &route) == WW_OK)
            check(t, &route);
        else
            assert_true(may_refuse(t));
    }
}

static void try_algorithms(trial *t) {
    t->options.tolerance = pick(t, 5) ? 0 : (int32_t)pick(t, 6);
    with_each_algorithm(t, check_answer);
}

TEST(every_algorithm_finds_the_cheapest_route) {
    for_each_trial(600, 24, 10, try_algorithms);
    for_each_trial(24, 200, 10, try_algorithms);
}

static void try_few_weights(trial *t) {
    ww_route route;
    assert_ok(ask(t, &route));
    check_answer(t, &route);
    if (route.count < 2 || ww_grid_revision(t->grid) * 80 > (uint64_t)t->map.width * t->map.height)
        return;
    ww_point cells[64]; /* on this route, which is then asked for again */
    size_t count = ww_route_cells(&route, cells, 64);
    ww_point dear = cells[pick(t, count < 64 ? (uint32_t)count : 64)];
    double *cost = &t->map.costs[dear.y * t->map.width + dear.x];
    assert_ok(ww_grid_set_cost(t->grid, dear, *cost *= 1.1 + pick(t, 3), NULL));
    free(t->costs);
    t->costs = reference_costs(&t->map, &t->options.movement, &t->from, 1, false);
    assert_ok(ask(t, &route));
    check_answer(t, &route);
}

TEST(a_few_dear_cells_are_passed_by_or_paid_for) {
    for_each_trial(120, 80, 10, try_few_weights);
}

static void edit_cell(trial *t, bool with_weights) {
    ww_point cell = random_point(&t->random, &t->map);
    double cost = pick(t, 2) ? 0 : with_weights ? 0.5 * (1 + pick(t, 4)) : 1;
    t->map.costs[cell.y * t->map.width + cell.x] = cost;
    assert_ok(ww_grid_set_cost(t->grid, cell, cost, NULL));
}

static void try_then_edit(trial *t) {
    ww_route route;
    assert_ok(ask(t, &route));
    check_answer(t, &route);
    bool with_weights = t->map.width % 4 == 0;
    for (uint32_t edits = pick(t, 30) ? pick(t, 6) : 700; edits > 0; edits--)
        edit_cell(t, with_weights);
}

TEST(routes_follow_edits) {
    for_each_trial(150, 20, 60, try_then_edit);
    for_each_trial(10, 150, 30, try_then_edit);
}

static void try_slices(trial *t) {
    ww_route whole, route = {.outcome = WW_SEARCHING};
    assert_ok(ask(t, &whole));
    assert_ok(ww_grid_route_begin(t->search, t->from, t->goals, t->goal_count, &t->options, NULL));
    for (int slice = 0; route.outcome == WW_SEARCHING; slice++) {
        assert_ok(ww_grid_route_continue(t->search, 3, &route, NULL));
        if (slice != 2 || route.outcome != WW_SEARCHING)
            continue;
        edit_cell(t, false);
        free(t->costs);
        bool fits = agent_fits(&t->map, t->options.movement.agent_size, t->from);
        t->costs = reference_costs(&t->map, &t->options.movement, &t->from, fits, false);
    }
    check_answer(t, &route);
}

TEST(a_sliced_search_follows_an_edit) {
    for_each_trial(300, 30, 8, try_slices);
}

static int64_t squared_gap(const trial *t, ww_point point) {
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < t->goal_count; i++) {
        int64_t dx = point.x - t->goals[i].x, dy = point.y - t->goals[i].y;
        least = dx * dx + dy * dy < least ? dx * dx + dy * dy : least;
    }
    return least;
}

static void check_nearest(const trial *t, const ww_route *route) {
    ww_point end = check_route(&t->map, &t->options.movement, t->from, route);
    assert_int_equal(route->outcome, isinf(least_cost(t)) ? WW_UNREACHABLE : WW_FOUND);
    for (int i = 0; i < t->map.width * t->map.height; i++) {
        int64_t gap = squared_gap(t, (ww_point){i % t->map.width, i / t->map.width});
        assert_true(isinf(t->costs[i]) || gap >= squared_gap(t, end));
        if (gap == squared_gap(t, end) && t->options.algorithm != WW_DFS)
            assert_true(route->cost <= t->costs[i] * (1 + 1e-6));
    }
}

static void try_nearest(trial *t) {
    t->options.nearest = true;
    t->goals[0] = random_point(&t->random, &t->map);
    with_each_algorithm(t, check_nearest);
    edit_cell(t, false);
}

TEST(nearest_ends_at_the_closest_reachable_cell) {
    for_each_trial(300, 24, 8, try_nearest);
}

/* Slices give the search its chances to change engine. */
static void try_outgrowing(trial *t) {
    t->search->most_jumps = 3;
    t->options.max_nodes = pick(t, 4) ? 0 : 30;
    assert_ok(ww_grid_route_begin(t->search, t->from, t->goals, t->goal_count, &t->options, NULL));
    ww_route route = {.outcome = WW_SEARCHING};
    while (route.outcome == WW_SEARCHING)
        assert_ok(ww_grid_route_continue(t->search, 2, &route, NULL));
    if (route.outcome == WW_BUDGET)
        check_route(&t->map, &t->options.movement, t->from, &route);
    else
        check_answer(t, &route);
}

TEST(a_search_that_outgrows_jump_points_goes_on_in_less_memory) {
    for_each_trial(200, 50, 8, try_outgrowing);
}

static void check_budget(const trial *t, const ww_route *route) {
    assert_true(route->expanded <= t->options.max_nodes);
    if (route->outcome != WW_BUDGET) {
        check_answer(t, route);
        return;
    }
    assert_int_equal(route->expanded, t->options.max_nodes);
    ww_point end = check_route(&t->map, &t->options.movement, t->from, route);
    assert_true(squared_gap(t, end) <= squared_gap(t, t->from));
}

static void try_budget(trial *t) {
    t->options.max_nodes = 1 + pick(t, 40);
    with_each_algorithm(t, check_budget);
}

TEST(a_budget_gives_the_best_so_far) {
    for_each_trial(200, 30, 8, try_budget);
}

/* Each breadcrumb leads to an earlier one. Except for jumps, it is a step and the cell is new. */
static void check_trace(const trial *t, const ww_route *route) {
    check_answer(t, route);
    if (t->options.algorithm == WW_JPS || route->trace_count == 0)
        return;
    bool *seen = calloc((size_t)t->map.width * t->map.height, sizeof *seen);
    require(seen, "no memory");
    assert_memory_equal(route->trace, ((ww_point[]){t->from, t->from}), sizeof(ww_discovery));
    seen[t->from.y * t->map.width + t->from.x] = true;
    for (size_t i = 1; i < route->trace_count; i++) {
        ww_discovery crumb = route->trace[i];
        assert_false(isinf(step_cost(&t->map, &t->options.movement, crumb.came_from, crumb.cell)));
        assert_true(seen[crumb.came_from.y * t->map.width + crumb.came_from.x]);
        assert_false(seen[crumb.cell.y * t->map.width + crumb.cell.x]);
        seen[crumb.cell.y * t->map.width + crumb.cell.x] = true;
    }
    for (size_t i = 0; i < route->count; i++)
        assert_true(seen[route->points[i].y * t->map.width + route->points[i].x]);
    free(seen);
}

static void try_trace(trial *t) {
    t->options.trace = true;
    with_each_algorithm(t, check_trace);
}

TEST(a_trace_is_a_tree_that_holds_the_route) {
    for_each_trial(150, 24, 8, try_trace);
}

/* Samples the line finely, a hair to each side, unless it is a leg that steps could take. */
static void check_line(const trial *t, ww_point from, ww_point to) {
    int dx = to.x - from.x, dy = to.y - from.y, samples = 16 * (abs(dx) + abs(dy));
    double hair = abs(dx) == abs(dy) ? 0 : 1e-6;
    for (int i = 0; i < 2 * samples; i++) {
        double along = (i - i % 2 + 1.0) / 2 / samples, aside = i % 2 ? hair : -hair;
        ww_point cell = {(int)lround(from.x + along * dx + aside * dy),
                         (int)lround(from.y + along * dy - aside * dx)};
        assert_true(agent_fits(&t->map, t->options.movement.agent_size, cell));
    }
}

static void try_smoothing(trial *t) {
    t->options.smooth = true;
    ww_route route;
    assert_ok(ask(t, &route));
    if (route.outcome != WW_FOUND)
        return;
    assert_true(route.cost <= least_cost(t) * (1 + 1e-6));
    assert_memory_equal(&route.points[0], &t->from, sizeof t->from);
    assert_true(meets_goal(t, route.points[route.count - 1]));
    double length = 0;
    for (size_t i = 1; i < route.count; i++) {
        ww_point from = route.points[i - 1], to = route.points[i];
        check_line(t, from, to);
        length += hypot(to.x - from.x, to.y - from.y);
    }
    ww_grid_summary summary = ww_grid_summarize(t->grid);
    assert_true(route.cost >= length * summary.cheapest * (1 - 1e-9));
    assert_true(route.cost <= length * summary.dearest * (1 + 1e-9));
}

TEST(smoothing_keeps_sight_and_never_costs_more) {
    for_each_trial(300, 40, 6, try_smoothing);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_algorithm_finds_the_cheapest_route),
        cmocka_unit_test(a_few_dear_cells_are_passed_by_or_paid_for),
        cmocka_unit_test(routes_follow_edits),
        cmocka_unit_test(a_sliced_search_follows_an_edit),
        cmocka_unit_test(nearest_ends_at_the_closest_reachable_cell),
        cmocka_unit_test(a_search_that_outgrows_jump_points_goes_on_in_less_memory),
        cmocka_unit_test(a_budget_gives_the_best_so_far),
        cmocka_unit_test(a_trace_is_a_tree_that_holds_the_route),
        cmocka_unit_test(smoothing_keeps_sight_and_never_costs_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
