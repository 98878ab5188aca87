/* What jump point search keeps between queries must never change an answer. */
#include <math.h>

#include "grid/jump/jps.h"
#include "grid/reference.h"
#include "grid/search.h"
#include "support/check.h"

static void flip(plain_map *map, ww_grid *grid, ww_point cell) {
    double *cost = &map->costs[cell.y * map->width + cell.x];
    *cost = *cost == 0;
    assert_ok(ww_grid_set_cost(grid, cell, *cost, NULL));
}

/* The used search must agree with Dijkstra's, and step for step with a new one. */
static void check_query(const plain_map *map, ww_search *used, const ww_route_options *options,
                        ww_point from, ww_point to, double cost) {
    ww_search *fresh = NULL;
    ww_route route, again;
    assert_ok(ww_search_create(used->grid, &fresh, NULL));
    assert_ok(ww_grid_route(used, from, to, options, &route, NULL));
    assert_ok(ww_grid_route(fresh, from, to, options, &again, NULL));
    require(costs_agree(route.cost, cost), "the route costs %.9g, not %.9g", route.cost, cost);
    if (route.count) {
        check_route(map, &options->movement, from, &route);
        assert_int_equal(route.expanded, again.expanded);
        assert_int_equal(route.count, again.count);
        assert_memory_equal(route.points, again.points, route.count * sizeof from);
    }
    ww_search_destroy(fresh);
}

static void check_map(uint64_t seed) {
    ww_random random = {seed};
    plain_map map = random_map(&random, 80, false);
    for (int i = 0; i < map.width * map.height; i++)
        map.costs[i] = map.costs[i] > 0;
    ww_grid *grid = grid_of(&map, &(ww_host){.portable = seed % 2});
    ww_search *search = NULL;
    assert_ok(ww_search_create(grid, &search, NULL));
    ww_route_options options = ww_route_defaults();
    options.algorithm = WW_JPS;
    for (int round = 0; round < 24; round++) {
        if (round % 12 == 0)
            options.movement = random_movement(&random);
        ww_point from, to;
        if (!random_place(&random, &map, options.movement.agent_size, &from))
            break;
        double *costs = reference_costs(&map, &options.movement, &from, 1, false);
        for (int i = 0; i < 8 && random_place(&random, &map, 1, &to); i++)
            check_query(&map, search, &options, from, to, costs[to.y * map.width + to.x]);
        free(costs);
        for (int edits = round == 7 ? 20 : 1 + round % 2; edits; edits--)
            flip(&map, grid, random_point(&random, &map));
    }
    ww_search_destroy(search);
    ww_grid_destroy(grid);
    free_map(&map);
}

TEST(kept_jumps_follow_edits_and_changes_of_movement) {
    for (uint64_t seed = 0; seed < 80; seed++)
        check_map(seed);
}

TEST(labels_start_again_when_they_run_out) {
    ww_grid *grid = NULL;
    ww_search *search = NULL;
    assert_ok(ww_grid_create(NULL, 9, 9, 1, &grid, NULL));
    for (int y = 0; y < 8; y++)
        assert_ok(ww_grid_set_cost(grid, (ww_point){4, y}, WW_WALL, NULL));
    assert_ok(ww_search_create(grid, &search, NULL));
    ww_route_options options = ww_route_defaults();
    options.algorithm = WW_JPS;
    for (int y = 0; y < 8; y++) {
        ww_route route;
        assert_ok(
            ww_grid_route(search, (ww_point){0, 7 - y}, (ww_point){8, 0}, &options, &route, NULL));
        assert_true(route.cost == 17 + y);
        if (y == 0)
            ((ww_jps *)search->slots[WW_SLOT_JUMPS].state)->zero_label = UINT64_MAX << 56;
    }
    ww_search_destroy(search);
    ww_grid_destroy(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kept_jumps_follow_edits_and_changes_of_movement),
        cmocka_unit_test(labels_start_again_when_they_run_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
