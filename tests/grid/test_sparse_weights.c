/* Jump point search on uniform grids with a few dear cells, against Dijkstra's. */
#include <math.h>

#include "grid/jump/jps.h"
#include "grid/reference.h"
#include "grid/search.h"
#include "support/check.h"
#include "support/failing_allocator.h"

#define SEEDS 600

/* Single cells, or patches with holes, up to the share that the engine takes. */
static void add_dear_cells(ww_random *random, plain_map *map, double usual) {
    static const double factors[] = {1.0001, 1.1, 1.3, 1.5, 2, 3, 7.7, 1e3, 1e12};
    const int side = 1 + (int)ww_random_below(random, 6);
    for (int i = 0; i < map->width * map->height; i++)
        map->costs[i] = map->costs[i] > 0 ? usual : 0;
    for (int left = map->width * map->height / 64; left > 0;) {
        const ww_point corner = random_point(random, map);
        const double cost = usual * factors[ww_random_below(random, WW_COUNT(factors))];
        for (int i = 0; i < side * side && left > 0; i++, left--) {
            int x = corner.x + i % side, y = corner.y + i / side;
            if (x < map->width && y < map->height && map->costs[y * map->width + x] > 0 &&
                ww_random_below(random, 6))
                map->costs[y * map->width + x] = cost;
        }
    }
}

/* Returns how many routes the engine found that pay for a dear cell or go round one. */
static int check_map(uint64_t seed) {
    ww_random random = {seed};
    plain_map map = random_map(&random, 100, false);
    ww_route_options options = ww_route_defaults();
    options.movement = random_movement(&random);
    options.movement.agent_size = 1;
    ww_point from, goals[2];
    add_dear_cells(&random, &map, seed % 3 ? 1 : 0.3);
    ww_grid *grid = grid_of(&map, &(ww_host){.portable = seed % 2});
    ww_search *search = NULL;
    assert_ok(ww_search_create(grid, &search, NULL));
    int detours = 0;
    for (int round = 0; round < 2 && random_place(&random, &map, 1, &from); round++) {
        double *costs = reference_costs(&map, &options.movement, &from, 1, false);
        for (int i = 0; i < 40 && random_place(&random, &map, 1, &goals[0]) &&
                        random_place(&random, &map, 1, &goals[1]);
             i++) {
            const size_t count = i % 4 ? 1 : 2;
            const double least = fmin(costs[goals[0].y * map.width + goals[0].x],
                                      costs[goals[count - 1].y * map.width + goals[count - 1].x]);
            ww_route route;
            assert_ok(ww_grid_route_any(search, from, goals, count, &options, &route, NULL));
            require(costs_agree(route.cost, least), "seed %d: the route costs %.9g, not %.9g",
                    (int)seed, route.cost, least);
            if (route.count)
                check_route(&map, &options.movement, from, &route);
            detours += search->engine == &ww_sparse_weights_engine && route.count &&
                       ((const ww_jps *)search->slots[WW_SLOT_SPARSE_WEIGHTS].state)->zones;
        }
        free(costs);
    }
    ww_search_destroy(search);
    ww_grid_destroy(grid);
    free_map(&map);
    return detours;
}

TEST(routes_among_a_few_dear_cells_are_the_cheapest) {
    int detours = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++)
        detours += check_map(seed);
    require(detours > 4 * SEEDS, "only %d routes needed a zone", detours);
}

/* A dear row with a gap of `gap` cells at its east end. */
static ww_status cross_row(const ww_host *host, int side, int gap, double *cost) {
    ww_grid *grid = NULL;
    ww_search *search = NULL;
    ww_route route = {0};
    ww_status status = ww_grid_create(host, side, 70, 1, &grid, NULL);
    for (int x = 0; status == WW_OK && x < side - gap; x++)
        status = ww_grid_set_cost(grid, (ww_point){x, 5}, 9, NULL);
    bool failed =
        status || ww_search_create(grid, &search, NULL) ||
        ww_grid_route(search, (ww_point){side - 3, 0}, (ww_point){side - 3, 9}, NULL, &route, NULL);
    *cost = route.cost;
    ww_search_destroy(search);
    ww_grid_destroy(grid);
    return failed ? WW_NO_MEMORY : WW_OK;
}

TEST(a_patch_too_large_for_a_zone_is_left_to_another_engine) {
    for (int side = 20; side <= 2000; side *= 100)
        for (int gap = 0; gap < 2; gap++) {
            double cost = 0;
            assert_ok(cross_row(NULL, side, gap, &cost));
            assert_true(cost == (gap ? 13 : 17));
        }
}

static ww_status use_zones(const ww_host *host, void *cost) {
    return cross_row(host, 20, 1, cost);
}

TEST(running_out_of_memory_is_a_status) {
    fail_each_allocation(use_zones, &(double){0});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(routes_among_a_few_dear_cells_are_the_cheapest),
        cmocka_unit_test(a_patch_too_large_for_a_zone_is_left_to_another_engine),
        cmocka_unit_test(running_out_of_memory_is_a_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
