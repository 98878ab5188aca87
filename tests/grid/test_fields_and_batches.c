/* Fields, cost matrices and batches against the plain reference. */
#include <math.h>

#include "grid/reference.h"
#include "support/check.h"
#include "support/failing_allocator.h"
#include "wendway/batch.h"
#include "wendway/field.h"
#include "wendway/host.h"

#define PLACES 4

typedef struct scene {
    ww_random random;
    plain_map map;
    ww_grid *grid;
    ww_movement movement;
    ww_point places[PLACES];
} scene;

static void for_each_scene(int count, int max_side, void (*check)(scene *)) {
    for (int seed = 0; seed < count; seed++) {
        scene s = {.random = {(uint64_t)seed}};
        ww_host host = ww_host_native();
        host.portable = seed % 4 == 0;
        host.threads = 1 + seed % 3;
        s.map = random_map(&s.random, max_side, seed % 2);
        s.grid = grid_of(&s.map, &host);
        s.movement = random_movement(&s.random);
        bool has_room = true;
        for (int i = 0; i < PLACES; i++)
            has_room &= random_place(&s.random, &s.map, s.movement.agent_size, &s.places[i]);
        if (has_room)
            check(&s);
        ww_grid_destroy(s.grid);
        free_map(&s.map);
    }
}

static void check_next_step(const scene *s, const ww_field *field, ww_point cell, bool toward) {
    ww_point next;
    double cost = ww_field_cost(field, cell);
    bool has_next = ww_field_next(field, cell, &next);
    assert_int_equal(has_next, cost > 0 && !isinf(cost));
    if (has_next)
        assert_true(costs_agree(cost, ww_field_cost(field, next) +
                                          step_cost(&s->map, &s->movement, toward ? cell : next,
                                                    toward ? next : cell)));
}

static void check_field(scene *s) {
    ww_field_options options = ww_field_defaults();
    options.movement = s->movement;
    options.toward = ww_random_below(&s->random, 2);
    if (ww_random_below(&s->random, 2))
        options.max_cost = 0.01 + ww_random_below(&s->random, 20);
    size_t sources = ww_random_below(&s->random, 2) ? 1 : PLACES;
    double *expected = reference_costs(&s->map, &s->movement, s->places, sources, options.toward);
    ww_field field = {0};
    assert_ok(ww_grid_cost_field(s->grid, s->places, sources, &options, &field, NULL));
    int64_t reached = 0;
    for (int y = 0; y < s->map.height; y++) {
        double row[200];
        ww_field_row_costs(&field, y, row);
        for (int x = 0; x < s->map.width; x++) {
            double cost = expected[y * s->map.width + x];
            assert_true(costs_agree(row[x], cost <= options.max_cost ? cost : INFINITY));
            assert_true(row[x] == ww_field_cost(&field, (ww_point){x, y}));
            check_next_step(s, &field, (ww_point){x, y}, options.toward);
            reached += !isinf(row[x]);
        }
    }
    assert_int_equal(ww_field_summarize(&field).reached, reached);
    ww_field_release(&field);
    free(expected);
}

TEST(a_field_gives_every_cost_and_next_step) {
    for_each_scene(400, 30, check_field);
    for_each_scene(40, 200, check_field);
}

static void check_matrix_and_batch(scene *s) {
    double matrix[PLACES * PLACES];
    ww_matrix_options options = OPTIONS(ww_matrix_options, .movement = s->movement);
    assert_ok(
        ww_grid_cost_matrix(s->grid, s->places, PLACES, s->places, PLACES, &options, matrix, NULL));
    ww_query queries[PLACES * PLACES];
    for (int i = 0; i < PLACES * PLACES; i++)
        queries[i] = (ww_query){s->places[i / PLACES], s->places[i % PLACES]};
    ww_batch_options batching = ww_batch_defaults();
    batching.route.movement = s->movement;
    batching.keep_points = true;
    ww_batch batch = {0};
    assert_ok(
        ww_grid_route_batch(s->grid, queries, (size_t)PLACES * PLACES, &batching, &batch, NULL));
    for (int i = 0; i < PLACES * PLACES; i++) {
        double *costs = reference_costs(&s->map, &s->movement, &queries[i].from, 1, false);
        double expected = costs[queries[i].to.y * s->map.width + queries[i].to.x];
        const ww_route *route = &batch.routes[i];
        assert_true(costs_agree(matrix[i], expected) && costs_agree(route->cost, expected));
        if (!isinf(expected))
            check_route(&s->map, &s->movement, queries[i].from, route);
        free(costs);
    }
    ww_batch_release(&batch);
}

TEST(matrices_and_batches_give_the_least_costs) {
    for_each_scene(200, 40, check_matrix_and_batch);
}

TEST(a_batch_runs_past_queries_in_walls_but_not_outside) {
    ww_grid *grid = grid_of(&(plain_map){3, 1, (double[]){1, 1, 0}}, NULL);
    ww_query queries[] = {{{2, 0}, {0, 0}}, {{0, 0}, {2, 0}}, {{0, 0}, {1, 0}}, {{0, 0}, {0, 1}}};
    ww_batch batch = {0};
    assert_ok(ww_grid_route_batch(grid, queries, 3, NULL, &batch, NULL));
    const ww_route *routes = batch.routes;
    assert_true(routes[0].outcome == WW_UNREACHABLE && routes[1].outcome == WW_UNREACHABLE);
    assert_true(routes[2].cost == 1 && routes[2].count == 2 && !routes[2].points);
    ww_batch_release(&batch);
    ww_error error;
    assert_refused(ww_grid_route_batch(grid, queries, 4, NULL, &batch, &error), &error,
                   WW_BAD_ARGUMENT, "query 4: the goal 0,1 is outside");
    ww_grid_destroy(grid);
}

TEST(a_cost_limit_is_inclusive_despite_rounding) {
    ww_grid *grid = grid_of(&(plain_map){4, 1, (double[]){1, 0.1, 0.2, 0.001}}, NULL);
    ww_field_options options = ww_field_defaults();
    options.max_cost = 0.3;
    ww_field field = {0};
    assert_ok(ww_grid_cost_field(grid, &(ww_point){0, 0}, 1, &options, &field, NULL));
    assert_int_equal(ww_field_summarize(&field).reached, 3);
    ww_field_release(&field);
    ww_grid_destroy(grid);
}

static ww_status do_everything(const ww_host *host, void *context) {
    const ww_movement *movement = context;
    ww_array array = {"....#..~", WW_UINT8, 4, 5, 1, 1};
    ww_point places[] = {{0, 0}, {1, 0}};
    ww_grid *grid = NULL;
    ww_field field = {0};
    ww_batch batch = {0};
    ww_batch_options batching =
        OPTIONS(ww_batch_options, .route = OPTIONS(ww_route_options, .movement = *movement),
                .keep_points = true);
    ww_status status = ww_grid_from_symbols(
        host, &array, (double[256]){['.'] = 1, ['#'] = 1e9, ['~'] = 2}, &grid, NULL);
    if (status == WW_OK)
        status = ww_grid_cost_field(
            grid, places, 2,
            &OPTIONS(ww_field_options, .movement = *movement, .max_cost = INFINITY), &field, NULL);
    if (status == WW_OK)
        status = ww_grid_cost_matrix(grid, places, 2, places, 2,
                                     &OPTIONS(ww_matrix_options, .movement = *movement),
                                     (double[4]){0}, NULL);
    if (status == WW_OK)
        status = ww_grid_route_batch(grid, &(ww_query){{0, 0}, {2, 3}}, 1, &batching, &batch, NULL);
    ww_batch_release(&batch);
    ww_field_release(&field);
    ww_grid_destroy(grid);
    return status;
}

TEST(running_out_of_memory_is_a_status) {
    fail_each_allocation(do_everything, &(ww_movement){8, WW_CORNERS_NEVER, .agent_size = 1});
    fail_each_allocation(do_everything, &(ww_movement){4, WW_CORNERS_NEVER, .agent_size = 2});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_field_gives_every_cost_and_next_step),
        cmocka_unit_test(matrices_and_batches_give_the_least_costs),
        cmocka_unit_test(a_batch_runs_past_queries_in_walls_but_not_outside),
        cmocka_unit_test(a_cost_limit_is_inclusive_despite_rounding),
        cmocka_unit_test(running_out_of_memory_is_a_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
