/* Prepared grids against the plain reference, on seeded random maps. */
#include <math.h>
#include <string.h>

#include "grid/index/index.h"
#include "grid/reference.h"
#include "support/check.h"
#include "support/failing_allocator.h"
#include "wendway/host.h"
#include "wendway/prepare.h"

#define GOALS 12

/* A map, and the same as a grid that is prepared for one movement. */
typedef struct trial {
    ww_random random;
    plain_map map;
    ww_grid *grid;
    ww_search *search;
    ww_prepare_options prepare;
    ww_route_options options;
} trial;

static uint32_t pick(trial *t, uint32_t bound) {
    return ww_random_below(&t->random, bound);
}

static ww_index_kind kind_of(const ww_grid *grid) {
    return ww_grid_index_summary(grid).kind;
}

static trial new_trial(uint64_t seed, int max_side, bool weighted, const ww_host *host) {
    trial t = {.random = {seed * 1000 + (uint64_t)max_side}};
    t.map = random_map(&t.random, max_side, weighted);
    for (int i = 0; seed % 5 == 0 && i < t.map.width * t.map.height; i++)
        t.map.costs[i] *= 0.37;
    t.grid = grid_of(&t.map, host);
    t.prepare = ww_prepare_defaults();
    t.options = ww_route_defaults();
    t.options.movement = t.prepare.movement = random_movement(&t.random);
    assert_ok(ww_search_create(t.grid, &t.search, NULL));
    return t;
}

static trial begin_trial(uint64_t seed, int max_side, bool weighted, const ww_host *host) {
    trial t = new_trial(seed, max_side, weighted, host);
    assert_ok(ww_grid_prepare(t.grid, &t.prepare, NULL));
    return t;
}

static void end_trial(trial *t) {
    ww_search_destroy(t->search);
    ww_grid_destroy(t->grid);
    free_map(&t->map);
}

static void check_goals(trial *t, ww_point from, const ww_point *goals, size_t count,
                        const double *costs) {
    double least = INFINITY;
    for (size_t i = 0; i < count; i++)
        least = fmin(least, costs[goals[i].y * t->map.width + goals[i].x]);
    ww_route route;
    t->options.cost_only = pick(t, 8) == 0;
    assert_ok(ww_grid_route_any(t->search, from, goals, count, &t->options, &route, NULL));
    require(costs_agree(route.cost, least), "the route costs %.9g, not %.9g", route.cost, least);
    assert_int_equal(route.outcome, isinf(least) ? WW_UNREACHABLE : WW_FOUND);
    if (isinf(least) || t->options.cost_only) {
        assert_int_equal(route.count, 0);
        return;
    }
    ww_point end = check_route(&t->map, &t->options.movement, from, &route);
    bool is_goal = false;
    for (size_t i = 0; i < count; i++)
        is_goal |= end.x == goals[i].x && end.y == goals[i].y;
    assert_true(is_goal);
}

/* Routes from one random start to several goals, one at a time, all at once and as a matrix. */
static void check_start(trial *t) {
    const ww_movement *movement = &t->options.movement;
    ww_point from, goals[GOALS];
    if (!random_place(&t->random, &t->map, movement->agent_size, &from))
        return;
    for (size_t i = 0; i < GOALS; i++)
        if (!random_place(&t->random, &t->map, movement->agent_size, &goals[i]))
            goals[i] = from;
    double *costs = reference_costs(&t->map, movement, &from, 1, false), row[GOALS];
    ww_matrix_options matrix = OPTIONS(ww_matrix_options, .movement = *movement);
    assert_ok(ww_grid_cost_matrix(t->grid, &from, 1, goals, GOALS, &matrix, row, NULL));
    for (size_t i = 0; i < GOALS; i++) {
        check_goals(t, from, &goals[i], 1, costs);
        assert_true(costs_agree(row[i], costs[goals[i].y * t->map.width + goals[i].x]));
    }
    check_goals(t, from, goals, 1 + pick(t, GOALS), costs);
    if (random_place(&t->random, &t->map, 1, goals)) /* perhaps too narrow for the agent */
        check_goals(t, from, goals, 1, costs);
    free(costs);
}

/* Prepares maps by `plan`, and returns how many got an index of this kind. */
static int check_plan(int maps, int max_side, bool weighted, ww_index_plan plan,
                      ww_index_kind kind) {
    int seen = 0;
    for (int seed = 0; seed < maps; seed++) {
        trial t = new_trial((uint64_t)seed, max_side, weighted, &(ww_host){.portable = seed % 2});
        assert_ok(ww_prepare_index(t.grid, &t.prepare, plan, NULL));
        seen += kind_of(t.grid) == kind;
        for (int i = 0; i < 5; i++)
            check_start(&t);
        end_trial(&t);
    }
    return seen;
}

TEST(labels_give_the_cheapest_routes) {
    const ww_index_plan best = {true, WW_FULL_CONTRACTION};
    assert_int_equal(check_plan(700, 24, false, best, WW_INDEX_LABELS), 700);
    assert_int_equal(check_plan(30, 110, false, best, WW_INDEX_LABELS), 30);
}

/* Discs and slanting bars, whose outlines are full of notches. */
static plain_map ragged_map(ww_random *random, int side) {
    plain_map map = {side, side, calloc((size_t)side * side, sizeof(double))};
    require(map.costs, "no memory");
    for (int i = 0; i < side * side; i++)
        map.costs[i] = ww_random_below(random, 30) > 0;
    for (uint32_t shapes = 1 + ww_random_below(random, 7); shapes; shapes--) {
        ww_point centre = random_point(random, &map);
        int size = 1 + (int)ww_random_below(random, 20),
            slant = (int)ww_random_below(random, 5) - 2;
        for (int i = 0; i < side * side; i++) {
            int dx = i % side - centre.x, dy = i / side - centre.y;
            if (dx * dx + dy * dy < size * (1 + slant * slant) &&
                (!slant || abs(dx + slant * dy) < 2))
                map.costs[i] = 0;
        }
    }
    return map;
}

TEST(corner_indexes_know_the_route_between_every_two_cells) {
    enum { SIDE = 14 };
    ww_point places[SIDE * SIDE];
    for (uint64_t seed = 0; seed < 60; seed++) {
        plain_map map = ragged_map(&(ww_random){seed}, SIDE);
        ww_movement movement = {seed % 6 == 5 ? 4 : 8, seed % 6 < 3 ? seed % 6 : WW_CORNERS_NEVER,
                                .agent_size = 1};
        ww_grid *grid = grid_of(&map, NULL);
        ww_index_plan plan = {seed / 6 % 2, WW_FULL_CONTRACTION};
        assert_ok(
            ww_prepare_index(grid, &OPTIONS(ww_prepare_options, .movement = movement), plan, NULL));
        ww_route_options options = OPTIONS(ww_route_options, .movement = movement);
        ww_search *search = NULL;
        assert_ok(ww_search_create(grid, &search, NULL));
        size_t count = 0;
        for (int i = 0; i < SIDE * SIDE; i++)
            if (map.costs[i] > 0)
                places[count++] = (ww_point){i % SIDE, i / SIDE};
        for (size_t i = 0; i < count; i++) {
            double *costs = reference_costs(&map, &movement, &places[i], 1, false);
            for (size_t j = 0; j < count; j++) {
                ww_route route;
                assert_ok(ww_grid_route(search, places[i], places[j], &options, &route, NULL));
                assert_true(costs_agree(route.cost, costs[places[j].y * SIDE + places[j].x]));
                if (route.count && (i + j) % 4 == 0)
                    check_route(&map, &movement, places[i], &route);
            }
            free(costs);
        }
        ww_search_destroy(search);
        ww_grid_destroy(grid);
        free_map(&map);
    }
}

TEST(landmarks_give_the_cheapest_routes) {
    assert_int_equal(check_plan(150, 24, true, (ww_index_plan){0}, WW_INDEX_LANDMARKS), 150);
    assert_int_equal(check_plan(8, 110, true, (ww_index_plan){0}, WW_INDEX_LANDMARKS), 8);
}

TEST(hierarchies_give_the_cheapest_routes) {
    const ww_index_plan whole = {false, WW_FULL_CONTRACTION};
    assert_true(check_plan(300, 24, true, whole, WW_INDEX_HIERARCHY) > 200);
    assert_true(check_plan(12, 90, true, whole, WW_INDEX_HIERARCHY) > 6);
    assert_int_equal(check_plan(300, 24, false, whole, WW_INDEX_CORNERS), 300);
    assert_int_equal(check_plan(20, 110, false, whole, WW_INDEX_CORNERS), 20);
}

TEST(hierarchies_with_a_core_give_the_cheapest_routes) {
    for (uint32_t effort = 1; effort < 1000; effort *= 12) {
        assert_true(check_plan(30, 40, true, (ww_index_plan){false, effort}, WW_INDEX_HIERARCHY) >
                    15);
        assert_int_equal(
            check_plan(30, 50, false, (ww_index_plan){false, effort}, WW_INDEX_CORNERS), 30);
    }
}

TEST(a_large_maze_gets_a_hierarchy_without_landmarks) {
    enum { SIDE = 401 };
    trial t = {.random = {1},
               .map = {SIDE, SIDE, calloc(SIDE * SIDE, sizeof(double))},
               .options = ww_route_defaults()};
    require(t.map.costs, "no memory");
    for (int y = 0; y < SIDE; y += 2)
        for (int x = 0; x < SIDE;
             x += 2) { /* each room opens to the north or the west, a few to both */
            uint32_t doors = pick(&t, 41);
            t.map.costs[y * SIDE + x] = 1;
            if (y > 0 && (x == 0 || doors <= 20))
                t.map.costs[(y - 1) * SIDE + x] = 1;
            if (x > 0 && (y == 0 || doors >= 20))
                t.map.costs[y * SIDE + x - 1] = 1;
        }
    t.grid = grid_of(&t.map, NULL);
    assert_ok(ww_search_create(t.grid, &t.search, NULL));
    assert_ok(ww_grid_prepare(t.grid, NULL, NULL));
    assert_true(kind_of(t.grid) == WW_INDEX_CORNERS && !t.grid->index->landmarks.distances.count);
    for (int i = 0; i < 3; i++)
        check_start(&t);
    end_trial(&t);
}

TEST(a_smaller_budget_steps_down) {
    int seen[WW_INDEX_HIERARCHY + 1] = {0};
    for (uint64_t seed = 0; seed < 60; seed++) {
        trial t = begin_trial(seed, 60, seed % 3 == 0, NULL);
        while (kind_of(t.grid) != WW_INDEX_NONE) {
            t.prepare.max_bytes = ww_grid_index_summary(t.grid).bytes - 1;
            assert_ok(ww_grid_prepare(t.grid, &t.prepare, NULL));
            assert_true(ww_grid_index_summary(t.grid).bytes <= t.prepare.max_bytes);
            seen[kind_of(t.grid)]++;
            for (int i = 0; i < 3; i++)
                check_start(&t);
        }
        end_trial(&t);
    }
    assert_true(seen[WW_INDEX_CORNERS] >= 10 && seen[WW_INDEX_LANDMARKS] >= 5);
}

TEST(an_edit_or_another_movement_sets_the_index_aside) {
    for (uint64_t seed = 0; seed < 120; seed++) {
        trial t = begin_trial(seed, 24, seed % 3 == 0, NULL);
        t.options.movement = random_movement(&t.random);
        check_start(&t);
        t.options.movement = t.prepare.movement;
        for (int edit = 0; edit < 4; edit++) {
            ww_point cell = random_point(&t.random, &t.map);
            double *cost = &t.map.costs[cell.y * t.map.width + cell.x];
            *cost = *cost == 0;
            assert_ok(ww_grid_set_cost(t.grid, cell, *cost, NULL));
            assert_int_equal(kind_of(t.grid), WW_INDEX_NONE);
            check_start(&t);
            assert_ok(ww_grid_prepare(t.grid, &t.prepare, NULL));
            check_start(&t);
        }
        end_trial(&t);
    }
}

TEST(other_options_give_the_same_as_without_an_index) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        trial t = begin_trial(seed, 24, seed % 3 == 0, NULL);
        ww_point from, to = random_point(&t.random, &t.map);
        t.options.nearest = seed % 2;
        t.options.tolerance = (int32_t)pick(&t, 4) + !t.options.nearest;
        if (random_place(&t.random, &t.map, t.options.movement.agent_size, &from)) {
            ww_route prepared, online;
            assert_ok(ww_grid_route(t.search, from, to, &t.options, &prepared, NULL));
            if (prepared.count)
                check_route(&t.map, &t.options.movement, from, &prepared);
            /* The index may also go away between the slices of a search. */
            assert_ok(ww_grid_route_begin(t.search, from, &to, 1, &t.options, NULL));
            ww_grid_unprepare(t.grid);
            assert_ok(ww_grid_route_continue(t.search, UINT64_MAX, &online, NULL));
            assert_int_equal(prepared.outcome, online.outcome);
            assert_true(costs_agree(prepared.cost, online.cost));
        }
        end_trial(&t);
    }
}

/* A corridor that winds through every second row, from the top left to the bottom. A nook at
 * the bottom left gives it a diagonal step, which makes no route cheaper. */
static ww_grid *serpent(int width, int height, bool with_nook) {
    plain_map map = {width, height + 1, calloc((size_t)width * (height + 1), sizeof(double))};
    require(map.costs, "no memory");
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            map.costs[y * width + x] = y % 2 == 0 || x == (y % 4 == 1 ? width - 1 : 0);
    map.costs[height * width] = map.costs[height * width + 1] = with_nook;
    ww_grid *grid = grid_of(&map, NULL);
    free_map(&map);
    return grid;
}

TEST(long_routes_do_not_overflow) {
    static const struct {
        int width, height;
        bool has_diagonal; /* without one, a step is a single unit of length */
        ww_index_kind kind;
    } cases[] = {{600, 601, true, WW_INDEX_LABELS},
                 {65536, 5, true, WW_INDEX_LABELS},
                 {65537, 5, true, WW_INDEX_LANDMARKS},
                 {1100, 1101, true, WW_INDEX_LANDMARKS},
                 {1100, 1101, false, WW_INDEX_LABELS}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ww_point end = {cases[i].width - 1, cases[i].height - 1};
        ww_grid *grid = serpent(cases[i].width, cases[i].height, cases[i].has_diagonal);
        ww_route_options options = ww_route_defaults();
        options.movement.neighbors = 8;
        assert_ok(ww_grid_prepare(grid, &OPTIONS(ww_prepare_options, .movement = options.movement),
                                  NULL));
        assert_int_equal(kind_of(grid), cases[i].kind);
        ww_search *search = NULL;
        ww_route route;
        assert_ok(ww_search_create(grid, &search, NULL));
        assert_ok(ww_grid_route(search, (ww_point){0, 0}, end, &options, &route, NULL));
        int rows = end.y / 2 + 1;
        assert_true(route.cost == (double)rows * end.x + end.y);
        ww_search_destroy(search);
        ww_grid_destroy(grid);
    }
}

TEST(one_search_answers_more_queries_than_it_has_eras) {
    ww_grid *grid = serpent(9, 9, false);
    ww_search *search = NULL;
    assert_ok(ww_grid_prepare(grid, NULL, NULL));
    assert_ok(ww_search_create(grid, &search, NULL));
    for (int i = 0; i < 70000; i++) {
        ww_route route;
        assert_ok(
            ww_grid_route(search, (ww_point){i % 9, 0}, (ww_point){8, 8}, NULL, &route, NULL));
        assert_true(route.cost == 48 - i % 9 && route.expanded == 0);
    }
    ww_search_destroy(search);
    ww_grid_destroy(grid);
}

TEST(any_threads_and_processor_build_the_same_index) {
    ww_host host = ww_host_native();
    for (uint64_t seed = 0; seed < 12; seed++) {
        trial t = begin_trial(seed, 100, seed % 3 == 0, &host);
        ww_buffer files[2] = {0};
        for (unsigned i = 0; i < 2; i++) {
            ww_sink sink = ww_buffer_sink(&files[i]);
            t.prepare.threads = 1 + 2 * i;
            t.grid->host.portable = i;
            assert_ok(ww_grid_prepare(t.grid, &t.prepare, NULL));
            assert_ok(ww_grid_save_index(t.grid, &sink, NULL));
        }
        assert_int_equal(files[0].size, files[1].size);
        assert_true(memcmp(files[0].bytes, files[1].bytes, files[0].size) == 0);
        ww_buffer_release(&files[0]);
        ww_buffer_release(&files[1]);
        end_trial(&t);
    }
}

typedef struct watcher {
    int reports_left;
    double done;
} watcher;

static bool watch(void *user, double done) {
    watcher *seen = user;
    assert_true(done >= seen->done && done <= 1);
    seen->done = done;
    return --seen->reports_left > 0;
}

TEST(building_can_be_cancelled_at_any_report) {
    for (uint64_t seed = 0; seed < 8; seed++) {
        trial t = begin_trial(seed, 30, seed % 2, NULL);
        ww_index_summary before = ww_grid_index_summary(t.grid);
        int cancelled = 0;
        for (ww_status status = WW_CANCELLED; status == WW_CANCELLED; cancelled++) {
            t.prepare.progress = (ww_progress){watch, &(watcher){1 + cancelled * cancelled, 0}};
            status = ww_grid_prepare(t.grid, &t.prepare, NULL);
            assert_true(status == WW_OK || status == WW_CANCELLED);
            assert_int_equal(ww_grid_index_summary(t.grid).bytes, before.bytes);
        }
        assert_true(cancelled > 1);
        check_start(&t);
        end_trial(&t);
    }
}

static ww_status prepare_and_use(const ww_host *host, void *context) {
    const double *dearest = context;
    double costs[6][8], matrix[2];
    for (int i = 0; i < 48; i++)
        costs[i / 8][i % 8] = i % 7 == 3 ? 0 : i % 2 ? 1 : *dearest;
    ww_array array = {costs, WW_FLOAT64, 8, 6, sizeof(double), sizeof costs[0]};
    ww_point ends[2] = {{0, 0}, {7, 5}};
    ww_route_options options = ww_route_defaults();
    options.movement = (ww_movement){8, WW_CORNERS_ALWAYS, .agent_size = 1};
    ww_buffer file = {.allocator = host->allocator};
    ww_sink sink = ww_buffer_sink(&file);
    ww_grid *grid = NULL;
    ww_search *search = NULL;
    ww_route route;
    ww_status status = ww_grid_from_array(host, &array, &grid, NULL);
    status = status ? status
                    : ww_grid_prepare(
                          grid, &OPTIONS(ww_prepare_options, .movement = options.movement), NULL);
    status = status ? status : ww_grid_save_index(grid, &sink, NULL) ? WW_NO_MEMORY : WW_OK;
    status = status ? status : ww_grid_load_index(grid, file.bytes, file.size, NULL);
    status = status ? status : ww_search_create(grid, &search, NULL);
    status = status ? status
                    : ww_grid_route_any(search, (ww_point){5, 2}, ends, 2, &options, &route, NULL);
    status = status ? status
                    : ww_grid_cost_matrix(grid, ends, 1, ends, 2,
                                          &OPTIONS(ww_matrix_options, .movement = options.movement),
                                          matrix, NULL);
    ww_search_destroy(search);
    ww_grid_destroy(grid);
    ww_buffer_release(&file);
    return status;
}

/* Scattered walls, with a hierarchy in place of labels. */
static ww_status prepare_shortcuts_and_use(const ww_host *host, void *context) {
    enum { SIDE = 24 };
    (void)context;
    uint8_t costs[SIDE * SIDE];
    for (size_t i = 0; i < sizeof costs; i++)
        costs[i] = i < SIDE || i % SIDE == 0 || ww_mix(i) % 4;
    ww_route_options options = ww_route_defaults();
    options.movement.neighbors = 8;
    ww_prepare_options prepare = OPTIONS(ww_prepare_options, .movement = options.movement);
    ww_grid *grid = NULL;
    ww_search *search = NULL;
    ww_route route;
    ww_status status =
        ww_grid_from_array(host, &(ww_array){costs, WW_UINT8, SIDE, SIDE, 1, SIDE}, &grid, NULL);
    status = status ? status : ww_prepare_index(grid, &prepare, (ww_index_plan){false, 100}, NULL);
    status = status ? status : ww_search_create(grid, &search, NULL);
    status = status ? status
                    : ww_grid_route(search, (ww_point){SIDE - 1, 0}, (ww_point){0, SIDE - 1},
                                    &options, &route, NULL);
    ww_search_destroy(search);
    ww_grid_destroy(grid);
    return status;
}

TEST(running_out_of_memory_is_a_status) {
    fail_each_allocation(prepare_shortcuts_and_use, NULL);
    fail_each_allocation(prepare_and_use, &(double){1});
    fail_each_allocation(prepare_and_use, &(double){3});
}

TEST(auto_prepares_only_for_a_batch_that_repays_it) {
    enum { MANY = 20000 };
    ww_query *queries = calloc(MANY, sizeof *queries);
    require(queries, "no memory");
    ww_grid *grid = serpent(21, 401, false);
    for (int i = 0; i < MANY; i++)
        queries[i] = (ww_query){{i % 21, 0}, {i % 20, 400}};
    assert_ok(ww_grid_prepare_for_batch(grid, queries, 5, NULL, WW_PREPARE_AUTO, NULL));
    assert_ok(ww_grid_prepare_for_batch(grid, queries, MANY, NULL, WW_PREPARE_NEVER, NULL));
    assert_int_equal(kind_of(grid), WW_INDEX_NONE);
    assert_ok(ww_grid_prepare_for_batch(grid, queries, MANY, NULL, WW_PREPARE_AUTO, NULL));
    assert_int_equal(kind_of(grid), WW_INDEX_LABELS);

    ww_grid_unprepare(grid);
    for (int i = 0; i < MANY; i++)
        queries[i].to.y = 0; /* as many, but each takes no time */
    assert_ok(ww_grid_prepare_for_batch(grid, queries, MANY, NULL, WW_PREPARE_AUTO, NULL));
    assert_int_equal(kind_of(grid), WW_INDEX_NONE);
    assert_ok(ww_grid_prepare_for_batch(grid, queries, 1, NULL, WW_PREPARE_ALWAYS, NULL));
    assert_int_equal(kind_of(grid), WW_INDEX_LABELS);

    ww_error error;
    queries[1].to.x = 21;
    assert_refused(ww_grid_prepare_for_batch(grid, queries, MANY, NULL, WW_PREPARE_AUTO, &error),
                   &error, WW_BAD_ARGUMENT, "query 2:");
    ww_grid_destroy(grid);
    free(queries);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(labels_give_the_cheapest_routes),
        cmocka_unit_test(corner_indexes_know_the_route_between_every_two_cells),
        cmocka_unit_test(landmarks_give_the_cheapest_routes),
        cmocka_unit_test(a_large_maze_gets_a_hierarchy_without_landmarks),
        cmocka_unit_test(a_smaller_budget_steps_down),
        cmocka_unit_test(hierarchies_give_the_cheapest_routes),
        cmocka_unit_test(hierarchies_with_a_core_give_the_cheapest_routes),
        cmocka_unit_test(an_edit_or_another_movement_sets_the_index_aside),
        cmocka_unit_test(other_options_give_the_same_as_without_an_index),
        cmocka_unit_test(long_routes_do_not_overflow),
        cmocka_unit_test(one_search_answers_more_queries_than_it_has_eras),
        cmocka_unit_test(any_threads_and_processor_build_the_same_index),
        cmocka_unit_test(building_can_be_cancelled_at_any_report),
        cmocka_unit_test(running_out_of_memory_is_a_status),
        cmocka_unit_test(auto_prepares_only_for_a_batch_that_repays_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
