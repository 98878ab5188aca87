/* A search's promises besides the cheapest route: what it refuses, remembers, repeats and
 * allocates. */
#include <math.h>
#include <string.h>

#include "grid/jump/sweep_cache.h"
#include "grid/reference.h"
#include "support/check.h"
#include "support/failing_allocator.h"

typedef struct subject {
    ww_grid *grid;
    ww_search *search;
    ww_route_options options;
    ww_error error;
} subject;

static subject subject_of(ww_grid *grid, int neighbors) {
    subject s = {.grid = grid, .options = ww_route_defaults()};
    s.options.movement.neighbors = neighbors;
    assert_ok(ww_search_create(grid, &s.search, NULL));
    return s;
}

static subject open_ground(const ww_host *host, int width, int height, int neighbors) {
    ww_grid *grid = NULL;
    assert_ok(ww_grid_create(host, width, height, 1, &grid, NULL));
    return subject_of(grid, neighbors);
}

static void finish(subject *s) {
    ww_search_destroy(s->search);
    ww_grid_destroy(s->grid);
}

static void set(subject *s, int x, int y, double cost) {
    assert_ok(ww_grid_set_cost(s->grid, (ww_point){x, y}, cost, NULL));
}

static ww_route route_of(subject *s, ww_point from, ww_point to) {
    ww_route route = {0};
    assert_ok(ww_grid_route(s->search, from, to, &s->options, &route, NULL));
    return route;
}

static void assert_query_refused(subject *s, ww_point to, ww_status status, const char *words) {
    assert_refused(
        ww_grid_route(s->search, (ww_point){0, 0}, to, &s->options, &(ww_route){0}, &s->error),
        &s->error, status, words);
}

TEST(bad_queries_are_refused_with_the_cause) {
    subject s = open_ground(NULL, 4, 3, 4);
    set(&s, 1, 1, WW_WALL);
    assert_query_refused(&s, (ww_point){4, 0}, WW_BAD_ARGUMENT, "the goal 4,0 is outside");
    assert_query_refused(&s, (ww_point){1, 1}, WW_BAD_ARGUMENT, "the goal 1,1 is in a wall");
    assert_refused(ww_grid_route_continue(s.search, 1, &(ww_route){0}, &s.error), &s.error,
                   WW_BAD_ARGUMENT, "no route has been begun");
    s.options.movement.agent_size = 2;
    assert_query_refused(&s, (ww_point){2, 0}, WW_BAD_ARGUMENT, "no room for an agent of size 2");
    s.options.movement = (ww_movement){6, WW_CORNERS_NEVER, .agent_size = 1};
    assert_query_refused(&s, (ww_point){2, 0}, WW_BAD_ARGUMENT, "4 or 8, not 6");
    s.options = ww_route_defaults();
    s.options.algorithm = WW_BFS;
    set(&s, 1, 1, 2);
    assert_query_refused(&s, (ww_point){2, 0}, WW_BAD_ARGUMENT, "bfs cannot promise");
    set(&s, 1, 1, 1);
    assert_true(route_of(&s, (ww_point){0, 0}, (ww_point){3, 2}).cost == 5);
    finish(&s);
}

TEST(breadth_first_search_looks_east_south_west_north) {
    subject s = open_ground(NULL, 3, 3, 4);
    s.options.algorithm = WW_BFS;
    s.options.trace = true;
    ww_route route = route_of(&s, (ww_point){1, 1}, (ww_point){0, 0});
    const ww_discovery expected[] = {{{1, 1}, {1, 1}}, {{2, 1}, {1, 1}}, {{1, 2}, {1, 1}},
                                     {{0, 1}, {1, 1}}, {{1, 0}, {1, 1}}, {{2, 2}, {2, 1}},
                                     {{2, 0}, {2, 1}}, {{0, 2}, {1, 2}}, {{0, 0}, {0, 1}}};
    assert_int_equal(route.trace_count, 9);
    assert_memory_equal(route.trace, expected, sizeof expected);
    finish(&s);
}

TEST(a_walled_off_goal_is_flooded_for_only_once) {
    subject s = open_ground(NULL, 60, 60, 8);
    set(&s, 30, 30, 0.987654321);
    for (int y = 0; y < 60; y++)
        set(&s, 50, y, WW_WALL);
    ww_point from = {0, 0}, to = {59, 0};
    assert_true(route_of(&s, from, to).expanded > 0);
    set(&s, 10, 10, WW_WALL);
    ww_route again = route_of(&s, from, to);
    assert_true(again.outcome == WW_UNREACHABLE && again.expanded == 0);
    set(&s, 50, 0, 1);
    assert_true(route_of(&s, from, to).cost == 59);
    set(&s, 50, 0, WW_WALL);
    assert_int_equal(route_of(&s, from, to).outcome, WW_UNREACHABLE);
    assert_int_equal(route_of(&s, from, to).expanded, 0);
    finish(&s);
}

/* The second grid has no vector code and a new search for each query, so it seldom has a sweep
 * cache. */
static void check_repeats(ww_random *random, const plain_map *map, int neighbors) {
    subject used = subject_of(grid_of(map, NULL), neighbors);
    ww_grid *other = grid_of(map, &(ww_host){.portable = true});
    ww_point from, to;
    for (int i = 0;
         i < 30 && random_place(random, map, 1, &from) && random_place(random, map, 1, &to); i++) {
        subject fresh = subject_of(other, neighbors);
        ww_route first = route_of(&used, from, to), second = route_of(&fresh, from, to);
        assert_true(first.cost == second.cost && first.count == second.count);
        if (first.count)
            assert_memory_equal(first.points, second.points, first.count * sizeof from);
        ww_search_destroy(fresh.search);
    }
    ww_grid_destroy(other);
    finish(&used);
}

TEST(a_route_is_the_same_whatever_the_processor_and_the_queries_before) {
    for (uint64_t seed = 0; seed < 60; seed++) {
        ww_random random = {seed};
        plain_map map = random_map(&random, 150, seed % 3 == 0);
        check_repeats(&random, &map, seed % 2 ? 4 : 8);
        free_map(&map);
    }
}

static void check_masks(const ww_bitboards *boards, const ww_sweep_cache *cache, ww_point from) {
    for (unsigned sweep = 0; sweep < WW_HEADINGS;
         sweep += ww_rule_has_diagonals(cache->rule) ? 1 : 2) {
        ww_sweep_masks walked =
            ww_scan_sweep_masks(boards, sweep, from, cache->rule, &(uint64_t){0});
        ww_sweep_masks cached = ww_cached_sweep_masks(cache, sweep, from);
        uint32_t on_line = walked.last ^ (walked.last - 1);
        assert_int_equal(cached.last & on_line, walked.last);
        assert_int_equal(walked.live[0] & ~cached.live[0], 0);
        assert_int_equal(walked.live[1] & ~cached.live[1], 0);
    }
}

/* Long enough for rays to cross the stretches that bound an edit's work. */
TEST(a_sweep_cache_misses_no_ray_after_any_edits) {
    for (uint64_t seed = 0; seed < 2 * WW_JUMP_RULES; seed++) {
        ww_random random = {seed};
        plain_map shape = {.width = seed % 2 ? 2300 : 40, .height = seed % 2 ? 40 : 1100};
        subject s = open_ground(NULL, shape.width, shape.height, 8);
        ww_bitboards *boards = ww_bitboards_of(s.grid);
        const ww_sweep_cache *cache = NULL;
        ww_point walls[60];
        for (int i = 0; i < 90; i++) {
            cache = i == 20 ? ww_sweep_cache_of(boards, seed / 2, &s.grid->host.allocator) : cache;
            walls[i % 60] = i < 60 ? random_point(&random, &shape) : walls[i % 60];
            set(&s, walls[i % 60].x, walls[i % 60].y, i >= 60);
        }
        for (int i = 0; i < 3000; i++) {
            ww_point from = random_point(&random, &shape);
            if (ww_grid_cost(s.grid, from) != WW_WALL)
                check_masks(boards, cache, from);
        }
        finish(&s);
    }
}

/* Longer than the ring of buckets, and than 32 bits of length. */
TEST(a_very_long_detour_is_exact) {
    const int width = 1000000;
    for (int neighbors = 4; neighbors <= 8; neighbors += 4) {
        subject s = open_ground(NULL, width, 3, neighbors);
        for (int x = 0; x < width - 1; x++)
            set(&s, x, 1, WW_WALL);
        s.options.algorithm = WW_JPS;
        assert_true(route_of(&s, (ww_point){0, 0}, (ww_point){0, 2}).cost == 2.0 * width);
        finish(&s);
    }
}

static bool refuse(void *calls, double done __attribute__((unused))) {
    return ++*(int *)calls < 2;
}

static double tick(void *now) {
    return ++*(double *)now;
}

TEST(long_searches_stop_on_request_and_on_time) {
    double now = 0;
    int calls = 0;
    subject s = open_ground(&(ww_host){.now_ms = tick, .user = &now}, 500, 500, 4);
    s.options.algorithm = WW_BFS;
    s.options.progress = (ww_progress){refuse, &calls};
    assert_query_refused(&s, (ww_point){499, 499}, WW_CANCELLED, "cancelled");
    s.options.max_ms = 3;
    ww_route route = route_of(&s, (ww_point){0, 0}, (ww_point){499, 499});
    assert_true(route.outcome == WW_BUDGET && route.cost > 0 && route.cost < 998);
    finish(&s);
}

static ww_status query_every_way(const ww_grid *grid, ww_search *search) {
    ww_point corner = {ww_grid_width(grid) - 1, ww_grid_height(grid) - 1};
    ww_status status = WW_OK;
    for (int way = 0; way < 12 && status == WW_OK; way++) {
        ww_route_options options = OPTIONS(
            ww_route_options, .movement = {way == WW_BFS ? 4 : 8, way == 6, .agent_size = 1},
            .algorithm = way < 6 ? way : WW_AUTO, .nearest = true, .trace = way < 6);
        status = ww_grid_route(search, (ww_point){0, 0}, corner, &options, &(ww_route){0}, NULL);
    }
    return status;
}

static ww_status query_twice(const ww_host *host, void *context __attribute__((unused))) {
    ww_grid *grid = NULL;
    ww_search *search = NULL;
    ww_status status = ww_grid_create(host, 40, 40, 1, &grid, NULL);
    for (int i = 0; i < 40 && status == WW_OK; i++)
        status = ww_grid_set_cost(grid, (ww_point){i, 30}, WW_WALL, NULL);
    if (status == WW_OK)
        status = ww_search_create(grid, &search, NULL);
    if (status == WW_OK)
        status = query_every_way(grid, search);
    allocation_counts *counts = host->allocator.user;
    long made = counts->made;
    if (search) /* a search stays usable after a failure, and a repeat allocates nothing */
        assert_true(query_every_way(grid, search) == WW_OK);
    assert_true(made >= counts->fail_at || counts->made == made);
    ww_search_destroy(search);
    ww_grid_destroy(grid);
    return status;
}

TEST(a_small_cheap_area_in_dear_ground_is_not_searched_over_and_over) {
    enum { SIDE = 1000, CORNER = 128 };
    ww_grid *grid = NULL;
    assert_ok(ww_grid_create(NULL, SIDE, SIDE, 1e6, &grid, NULL));
    subject s = subject_of(grid, 8);
    ww_random random = {1};
    for (int i = 0; i < CORNER * CORNER; i++)
        set(&s, i % CORNER, i / CORNER, 1 + ww_random_below(&random, 9));
    ww_point from = {0, 0}, to = {CORNER - 1, CORNER - 1};
    ww_route fast = route_of(&s, from, to);
    s.options.algorithm = WW_DIJKSTRA;
    ww_route plain = route_of(&s, from, to);
    assert_true(costs_agree(fast.cost, plain.cost));
    assert_in_range(fast.expanded, 1, 5 * plain.expanded);
    finish(&s);
}

/* More tiles than a search keeps; then costs that overflow their 31 bits, and one that they cannot
 * hold. */
TEST(block_search_agrees_with_dijkstra_on_a_large_map_and_beyond_its_range) {
    enum { WIDTH = 4000, HEIGHT = 130 };
    subject s = open_ground(NULL, WIDTH, HEIGHT, 8);
    ww_random random = {5};
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        set(&s, i % WIDTH, i / WIDTH, ww_random_below(&random, 10));
    const ww_point from = {0, 0}, to = {WIDTH - 1, HEIGHT - 1};
    const double walls_across[] = {9, 1e6, 1.2345678};
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < 3 * HEIGHT; i++)
            set(&s, i % 3 * (WIDTH - 1) / 2, i / 3, walls_across[round]);
        s.options.algorithm = WW_DIJKSTRA;
        double least = route_of(&s, from, to).cost;
        s.options.algorithm = WW_AUTO;
        assert_true(!isinf(least) && costs_agree(route_of(&s, from, to).cost, least));
    }
    finish(&s);
}

TEST(a_budget_makes_headway_toward_several_goals) {
    subject s = open_ground(NULL, 300, 300, 8);
    s.options.tolerance = 1;
    s.options.max_nodes = 3;
    ww_route route = route_of(&s, (ww_point){0, 0}, (ww_point){290, 200});
    assert_int_equal(route.outcome, WW_BUDGET);
    assert_true(route.count > 1 && route.cost > 0);
    finish(&s);
}

TEST(memory_may_run_out_and_is_not_needed_twice) {
    fail_each_allocation(query_twice, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_queries_are_refused_with_the_cause),
        cmocka_unit_test(breadth_first_search_looks_east_south_west_north),
        cmocka_unit_test(a_walled_off_goal_is_flooded_for_only_once),
        cmocka_unit_test(a_route_is_the_same_whatever_the_processor_and_the_queries_before),
        cmocka_unit_test(a_sweep_cache_misses_no_ray_after_any_edits),
        cmocka_unit_test(a_very_long_detour_is_exact),
        cmocka_unit_test(long_searches_stop_on_request_and_on_time),
        cmocka_unit_test(a_small_cheap_area_in_dear_ground_is_not_searched_over_and_over),
        cmocka_unit_test(block_search_agrees_with_dijkstra_on_a_large_map_and_beyond_its_range),
        cmocka_unit_test(a_budget_makes_headway_toward_several_goals),
        cmocka_unit_test(memory_may_run_out_and_is_not_needed_twice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
