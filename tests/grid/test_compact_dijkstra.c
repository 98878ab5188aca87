/* The search that takes over from jump points, on maps too large for its beam to cover. */
#include <math.h>

#include "grid/reference.h"
#include "grid/search.h"
#include "support/check.h"

enum { WIDTH = 460, HEIGHT = 330, POCKET = 420, GOALS = 3 };

/* Scattered walls. With `pocket`, also a deep dead end that lures the beam from the left. */
static plain_map cluttered_map(ww_random *random, bool pocket) {
    plain_map map = {WIDTH, HEIGHT, calloc(WIDTH * HEIGHT, sizeof(double))};
    require(map.costs, "no memory");
    uint32_t percent = 10 + ww_random_below(random, 25);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            bool is_side = (y == 10 || y == HEIGHT - 10) && x > 30 && x <= POCKET;
            bool is_end = x == POCKET && y > 10 && y < HEIGHT - 10;
            map.costs[y * WIDTH + x] =
                !(pocket && (is_side || is_end)) && ww_random_below(random, 100) >= percent;
        }
    return map;
}

static ww_point floor_near(const plain_map *map, int x, int y) {
    while (map->costs[y * WIDTH + x] == 0)
        y++;
    return (ww_point){x, y};
}

static void check_map(uint64_t seed) {
    ww_random random = {seed};
    plain_map map = cluttered_map(&random, seed % 2);
    ww_grid *grid = grid_of(&map, &(ww_host){.portable = seed % 4 < 2});
    ww_route_options options = ww_route_defaults();
    options.movement.neighbors = 8;
    options.movement.corners = (ww_corners)(seed % 3);
    ww_point from = floor_near(&map, 200 * (int)(seed % 2), 40), goals[GOALS];
    for (int i = 0; i < GOALS; i++)
        goals[i] = floor_near(&map, WIDTH - 1 - 5 * i, 300 - 100 * i);
    double *costs = reference_costs(&map, &options.movement, &from, 1, false), least = INFINITY;
    ww_search *search = NULL;
    assert_ok(ww_search_create(grid, &search, NULL));
    search->most_jumps = 3;
    for (size_t count = 1; count <= GOALS; count++) {
        least = fmin(least, costs[goals[count - 1].y * WIDTH + goals[count - 1].x]);
        ww_route route = {.outcome = WW_SEARCHING};
        assert_ok(ww_grid_route_begin(search, from, goals, count, &options, NULL));
        for (uint64_t nodes = 8; route.outcome == WW_SEARCHING; nodes *= 2)
            assert_ok(ww_grid_route_continue(search, nodes, &route, NULL));
        require(costs_agree(route.cost, least), "the route costs %.9g, not %.9g", route.cost,
                least);
        if (route.count) {
            assert_ptr_equal(search->engine, &ww_compact_engine);
            check_route(&map, &options.movement, from, &route);
        }
    }
    free(costs);
    ww_search_destroy(search);
    ww_grid_destroy(grid);
    free_map(&map);
}

TEST(the_route_is_the_cheapest_whether_or_not_the_beam_arrives) {
    for (uint64_t seed = 0; seed < 12; seed++)
        check_map(seed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_route_is_the_cheapest_whether_or_not_the_beam_arrives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
