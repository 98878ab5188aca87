/* Every query on every kind of grid, and on mixes of them, against a plain Dijkstra. Set
 * WENDWAY_SWEEP to multiply the number of scenes. */
#include <math.h>

#include "grid/scene.h"
#include "support/check.h"
#include "wendway/internal/map_tools.h"
#include "wendway/wendway.h"

#define MOST_GOALS 4
#define MOST_AVOIDED 12

typedef struct trial {
    scene scene;
    ww_search *search;
    ww_route_options options;
    int from;
    ww_point goals[MOST_GOALS], avoid[MOST_AVOIDED];
    size_t goal_count;
    double costs[MOST_SCENE_CELLS]; /* the reference's, from `from` */
} trial;

static void measure(trial *t) {
    scene_costs(&t->scene, &t->from, 1, false, t->costs);
}

static bool draw_query(trial *t) {
    scene *s = &t->scene;
    memset(s->avoided, 0, sizeof s->avoided);
    t->options = ww_route_defaults();
    t->options.movement = s->movement;
    t->goal_count = roll(s, 4) ? 1 : 1 + (size_t)roll(s, MOST_GOALS);
    for (size_t i = 0; i < t->goal_count; i++) {
        int goal = random_standing_cell(s);
        if (goal < 0)
            return false;
        t->goals[i] = point_of(s, goal);
    }
    return (t->from = random_standing_cell(s)) >= 0;
}

static double tick(void *now) {
    return ++*(double *)now;
}

static void for_each_trial(int scenes, int queries, void (*check)(trial *)) {
    static uint64_t seed;
    const char *sweep = getenv("WENDWAY_SWEEP");
    for (long left = scenes * (sweep ? strtol(sweep, NULL, 10) : 1); left > 0; left--, seed++) {
        trial t;
        double now = 0;
        make_scene(&t.scene, seed,
                   &(ww_host){.portable = seed % 3 == 0, .now_ms = tick, .user = &now});
        assert_ok(ww_search_create(t.scene.grid, &t.search, NULL));
        for (int i = 0; i < queries; i++)
            if (draw_query(&t))
                check(&t);
        ww_search_destroy(t.search);
        ww_grid_destroy(t.scene.grid);
    }
}

/* Chooses cells to avoid, among them the start and a goal, which are no obstacles. */
static size_t draw_avoided(trial *t, bool spares_goals) {
    scene *s = &t->scene;
    size_t count = roll(s, 2) ? 0 : 2 + (size_t)roll(s, MOST_AVOIDED - 1);
    for (size_t i = 0; i < count; i++) {
        t->avoid[i] = i == 1 ? t->goals[0] : point_of(s, i ? roll(s, s->cells) : t->from);
        s->avoided[cell_of(s, t->avoid[i])] = !body_covers(s, point_of(s, t->from), t->avoid[i]);
    }
    for (size_t i = 0; spares_goals && i < t->goal_count; i++)
        if (ww_grid_contains(s->grid, t->goals[i]))
            s->avoided[cell_of(s, t->goals[i])] = false;
    return count;
}

static bool meets_goal(const trial *t, int cell) {
    const scene *s = &t->scene;
    int tolerance = t->options.tolerance ? t->options.tolerance : t->options.adjacent;
    int reach = tolerance && !s->depth && !s->movement.hex ? 3 : 0;
    ww_point at = point_of(s, cell);
    for (size_t i = 0; i < t->goal_count; i++)
        for (int y = at.y - reach; ww_grid_contains(s->grid, t->goals[i]) && y <= at.y + reach; y++)
            for (ww_point part = {at.x - reach, y}; part.x <= at.x + reach; part.x++)
                if (body_covers(s, at, part) &&
                    steps_apart(s, cell_of(s, part), cell_of(s, t->goals[i]),
                                t->options.adjacent) <= tolerance)
                    return true;
    return false;
}

static double least_cost(const trial *t) {
    double least = INFINITY;
    for (int cell = 0; cell < t->scene.cells; cell++)
        if (t->costs[cell] < least && meets_goal(t, cell))
            least = t->costs[cell];
    return least;
}

static double squared_gap(const trial *t, int cell) {
    double least = INFINITY;
    for (size_t i = 0; i < t->goal_count; i++)
        least = fmin(least, squared_span(&t->scene, point_of(&t->scene, cell), t->goals[i]));
    return least;
}

static void check_nearest(const trial *t, const ww_route *route) {
    int end = check_scene_route(&t->scene, t->from, route);
    double gap = squared_gap(t, end);
    bool ties_are_exact = t->scene.movement.spacing_y == 1;
    for (int cell = 0; cell < t->scene.cells; cell++) {
        if (isinf(t->costs[cell]))
            continue;
        assert_true(squared_gap(t, cell) > gap - 1e-9);
        if ((cell == end || (ties_are_exact && squared_gap(t, cell) < gap + 1e-9)) &&
            t->options.algorithm != WW_DFS)
            assert_true(route->cost <= t->costs[cell] * (1 + 1e-6));
    }
}

static void check_answer(const trial *t, const ww_route *route) {
    double least = least_cost(t);
    assert_int_equal(route->outcome, isinf(least) ? WW_UNREACHABLE : WW_FOUND);
    if (!isinf(least)) {
        assert_true(meets_goal(t, check_scene_route(&t->scene, t->from, route)));
        require(t->options.algorithm == WW_DFS || costs_agree(route->cost, least),
                "%s gives %.9g, not %.9g", ww_algorithm_name(t->options.algorithm), route->cost,
                least);
    } else if (t->options.nearest && t->costs[t->from] == 0) {
        check_nearest(t, route);
    } else {
        assert_true(route->count == 0 && isinf(route->cost));
    }
}

static void draw_options(trial *t) {
    scene *s = &t->scene;
    t->options.tolerance = roll(s, 4) ? 0 : roll(s, 4);
    t->options.adjacent = roll(s, 5) == 0;
    t->options.nearest = roll(s, 3) == 0;
    if (t->options.nearest || t->options.tolerance || t->options.adjacent)
        t->goals[0] = point_of(s, roll(s, s->cells));
    if (t->options.nearest && t->goal_count > 1)
        t->goals[1] = (ww_point){roll(s, 90) - 30, roll(s, 90) - 30};
    t->options.avoid = t->avoid;
    t->options.avoid_count = draw_avoided(t, true);
}

static ww_status ask(trial *t, ww_route *route, ww_error *error) {
    return ww_grid_route_any(t->search, point_of(&t->scene, t->from), t->goals, t->goal_count,
                             &t->options, route, error);
}

static void try_algorithms(trial *t) {
    draw_options(t);
    measure(t);
    for (ww_algorithm algorithm = WW_AUTO; algorithm <= WW_JPS; algorithm++) {
        t->options.algorithm = algorithm;
        ww_route route;
        ww_error error;
        if (ask(t, &route, &error) == WW_OK)
            check_answer(t, &route);
        else
            require(algorithm == WW_BFS || algorithm == WW_JPS, "%s", error.message);
    }
    for (int edits = roll(&t->scene, 4); edits > 0; edits--)
        edit_scene_cell(&t->scene);
    if (t->scene.link_count)
        edit_scene_links(&t->scene);
}

TEST(routes_are_the_cheapest_and_follow_edits) {
    for_each_trial(500, 5, try_algorithms);
}

static void try_slices(trial *t) {
    scene *s = &t->scene;
    draw_options(t);
    t->options.algorithm = roll(s, 4) ? WW_AUTO : WW_ASTAR;
    if (roll(s, 10) == 0)
        assert_ok(
            ww_grid_prepare(s->grid, &OPTIONS(ww_prepare_options, .movement = s->movement), NULL));
    assert_ok(ww_grid_route_begin(t->search, point_of(s, t->from), t->goals, t->goal_count,
                                  &t->options, NULL));
    ww_route route = {.outcome = WW_SEARCHING};
    for (int rarity = 1 + roll(s, 8); route.outcome == WW_SEARCHING;) {
        if (roll(s, rarity) == 0)
            edit_scene_cell(s);
        if (s->link_count && roll(s, 10) == 0)
            edit_scene_links(s);
        assert_ok(ww_grid_route_continue(t->search, 8, &route, NULL));
    }
    measure(t);
    check_answer(t, &route);
}

TEST(a_sliced_search_answers_for_the_map_as_it_is_at_the_end) {
    for_each_trial(400, 4, try_slices);
}

/* The clock passes a millisecond with each slice. */
static void try_time_budget(trial *t) {
    scene *s = &t->scene;
    draw_options(t);
    measure(t);
    t->options.max_ms = 1 + roll(s, 5);
    assert_ok(ww_grid_route_begin(t->search, point_of(s, t->from), t->goals, t->goal_count,
                                  &t->options, NULL));
    ww_route route = {.outcome = WW_SEARCHING};
    while (route.outcome == WW_SEARCHING)
        assert_ok(ww_grid_route_continue(t->search, 8, &route, NULL));
    if (route.outcome == WW_BUDGET)
        check_scene_route(s, t->from, &route);
    else
        check_answer(t, &route);
}

TEST(a_search_that_runs_out_of_time_gives_a_real_route) {
    for_each_trial(200, 4, try_time_budget);
}

static void save_and_load_index(ww_grid *grid, const ww_movement *movement) {
    ww_buffer file = {0};
    ww_sink sink = ww_buffer_sink(&file);
    assert_ok(ww_grid_save_index(grid, &sink, NULL));
    ww_grid_unprepare(grid);
    assert_ok(ww_grid_load_index(grid, file.bytes, file.size, NULL));
    assert_true(ww_grid_is_prepared(grid, movement));
    ww_buffer_release(&file);
}

static void try_prepared(trial *t) {
    scene *s = &t->scene;
    ww_prepare_options options = ww_prepare_defaults();
    options.movement = roll(s, 4) ? s->movement : options.movement;
    if (ww_grid_index_summary(s->grid).kind == WW_INDEX_NONE) {
        assert_ok(ww_grid_prepare(s->grid, &options, NULL));
        save_and_load_index(s->grid, &options.movement);
    }
    assert_int_not_equal(ww_grid_index_summary(s->grid).kind, WW_INDEX_NONE);
    if (roll(s, 6) == 0)
        edit_scene_links(s);
    draw_options(t);
    measure(t);
    ww_route route;
    assert_ok(ask(t, &route, NULL));
    check_answer(t, &route);
}

TEST(an_index_answers_only_the_queries_that_it_fits) {
    for_each_trial(150, 5, try_prepared);
}

static void check_field_cell(const trial *t, const ww_field *field, const ww_field_options *options,
                             const int *sources, const int32_t *winners, int cell) {
    const scene *s = &t->scene;
    double cost = ww_field_cost(field, point_of(s, cell));
    require(costs_agree(cost, t->costs[cell] <= options->max_cost ? t->costs[cell] : INFINITY),
            "the field holds %g, not %g", cost, t->costs[cell]);
    ww_point next;
    if (!ww_field_next(field, point_of(s, cell), &next)) {
        assert_true(isinf(cost) ? winners[cell] == -1 : sources[winners[cell]] == cell);
        return;
    }
    int other = cell_of(s, next);
    double step = options->toward ? edge_cost(s, cell, other) : edge_cost(s, other, cell);
    assert_true(costs_agree(cost, t->costs[other] + step));
    assert_int_equal(winners[cell], winners[other]);
}

static void try_field(trial *t) {
    scene *s = &t->scene;
    ww_field_options options = ww_field_defaults();
    options.movement = s->movement;
    options.toward = roll(s, 2);
    options.max_cost = roll(s, 2) ? INFINITY : 0.01 + roll(s, 8);
    options.avoid = t->avoid;
    options.avoid_count = draw_avoided(t, false);
    uint8_t mask[MOST_SCENE_CELLS] = {0};
    ww_raster raster = {{mask, WW_UINT8, s->width, s->rows, 1, s->width},
                        s->depth,
                        .z_stride = (ptrdiff_t)s->width * s->rows};
    int sources[1 + MOST_SCENE_CELLS] = {t->from}, count = 1;
    options.source_mask = !options.avoid_count && roll(s, 2) ? &raster : NULL;
    for (int cell = 0; options.source_mask && cell < s->cells; cell++)
        if ((mask[cell] = roll(s, 60) ? 0 : 255))
            sources[count++] = cell;
    scene_costs(s, sources, count, options.toward, t->costs);
    ww_field field = {0};
    assert_ok(
        ww_grid_cost_field(s->grid, (ww_point[]){point_of(s, t->from)}, 1, &options, &field, NULL));
    int32_t winners[MOST_SCENE_CELLS];
    assert_ok(ww_field_sources(&field, winners, NULL));
    for (int cell = 0; cell < s->cells; cell++)
        check_field_cell(t, &field, &options, sources, winners, cell);
    ww_field_release(&field);
}

TEST(a_field_gives_every_cost_next_step_and_source) {
    for_each_trial(400, 3, try_field);
}

enum { STOPS = 3 };

static void check_tour(const scene *s, const ww_point *stops, double costs[STOPS][STOPS]) {
    ww_grid_tour_options options = ww_grid_tour_defaults();
    options.movement = s->movement;
    ww_grid_itinerary itinerary;
    assert_ok(ww_grid_tour(s->grid, stops, STOPS, &options, &itinerary, NULL));
    double least = fmin(costs[0][1] + costs[1][2], costs[0][2] + costs[2][1]), walked = 0;
    assert_int_equal(itinerary.tour.outcome == WW_TOUR_FOUND, !isinf(least));
    for (size_t i = 1; i < itinerary.path_count; i++)
        walked += edge_cost(s, cell_of(s, itinerary.path[i - 1]), cell_of(s, itinerary.path[i]));
    assert_true(isinf(least) ||
                (costs_agree(walked, least) && costs_agree(itinerary.tour.cost, least)));
    ww_grid_itinerary_release(&itinerary);
}

static void try_many(trial *t) {
    scene *s = &t->scene;
    ww_point stops[STOPS] = {point_of(s, t->from), t->goals[0], t->goals[0]};
    if (draw_query(t))
        stops[2] = t->goals[0];
    double matrix[STOPS][STOPS];
    ww_query queries[STOPS * STOPS];
    for (int i = 0; i < STOPS * STOPS; i++)
        queries[i] = (ww_query){stops[i / STOPS], stops[i % STOPS]};
    ww_batch_options batching = ww_batch_defaults();
    batching.route.movement = s->movement;
    batching.keep_points = true;
    ww_batch batch = {0};
    assert_ok(ww_grid_prepare_for_batch(s->grid, queries, STOPS, &batching,
                                        roll(s, 4) ? WW_PREPARE_AUTO : WW_PREPARE_ALWAYS, NULL));
    assert_ok(
        ww_grid_route_batch(s->grid, queries, (size_t)STOPS * STOPS, &batching, &batch, NULL));
    assert_ok(ww_grid_cost_matrix(s->grid, stops, STOPS, stops, STOPS,
                                  &OPTIONS(ww_matrix_options, .movement = s->movement), matrix[0],
                                  NULL));
    for (int i = 0; i < STOPS * STOPS; i++) {
        t->from = cell_of(s, queries[i].from);
        if (i % STOPS == 0)
            measure(t);
        const ww_route *route = &batch.routes[i];
        double least = t->costs[cell_of(s, queries[i].to)];
        assert_true(costs_agree(matrix[i / STOPS][i % STOPS], least) &&
                    costs_agree(route->cost, least));
        assert_true(isinf(least) ||
                    check_scene_route(s, t->from, route) == cell_of(s, queries[i].to));
    }
    ww_batch_release(&batch);
    check_tour(s, stops, matrix);
}

TEST(batches_matrices_and_tours_give_the_least_costs) {
    for_each_trial(250, 1, try_many);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(routes_are_the_cheapest_and_follow_edits),
        cmocka_unit_test(a_sliced_search_answers_for_the_map_as_it_is_at_the_end),
        cmocka_unit_test(a_search_that_runs_out_of_time_gives_a_real_route),
        cmocka_unit_test(an_index_answers_only_the_queries_that_it_fits),
        cmocka_unit_test(a_field_gives_every_cost_next_step_and_source),
        cmocka_unit_test(batches_matrices_and_tours_give_the_least_costs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
