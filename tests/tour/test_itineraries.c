/* Tours on grids and in worlds: the legs, and the one path that joins them. */
#include <math.h>

#include "base/random.h"
#include "support/check.h"
#include "support/failing_allocator.h"
#include "wendway/follower.h"
#include "wendway/world_tour.h"

/* ---- Grids ---- */

#define SIDE 14

static ww_status make_grid(const ww_host *host, uint64_t seed, ww_grid **grid) {
    uint8_t costs[SIDE * SIDE];
    for (size_t cell = 0; cell < sizeof costs; cell++)
        costs[cell] = (uint8_t)(ww_mix(seed << 16 | cell) % 5 + (cell % 3 == 0));
    return ww_grid_from_array(host, &(ww_array){costs, WW_UINT8, SIDE, SIDE, 1, SIDE}, grid, NULL);
}

/* Every third cell is floor. */
static void pick_stops(uint64_t seed, ww_point *stops, size_t count) {
    ww_random random = {seed};
    for (size_t i = 0; i < count; i++) {
        int32_t cell = 3 * (int32_t)ww_random_below(&random, SIDE * SIDE / 3);
        stops[i] = (ww_point){cell % SIDE, cell / SIDE};
    }
}

static void check_path(const ww_grid *grid, const ww_point *stops, const ww_grid_itinerary *found) {
    assert_memory_equal(found->path, stops, sizeof *stops);
    size_t at = 0;
    double total = 0;
    for (const ww_tour_leg *leg = found->legs; leg < found->legs + found->leg_count; leg++) {
        double cost = 0;
        for (; at < leg->end; at++) {
            ww_point from = found->path[at], to = found->path[at + 1];
            double length = hypot(to.x - from.x, to.y - from.y);
            assert_true(length > 0 && length < 1.5 && ww_grid_cost(grid, to) != WW_WALL);
            cost += length * ww_grid_cost(grid, to);
        }
        assert_memory_equal(&found->path[at], &stops[leg->stop], sizeof *stops);
        assert_true(costs_agree(cost, leg->cost));
        total += cost;
    }
    assert_true(at + 1 == found->path_count && costs_agree(total, found->tour.cost));
}

TEST(a_grid_path_joins_the_stops_at_the_cost_that_is_claimed) {
    int tours = 0;
    for (uint64_t seed = 0; seed < 120; seed++) {
        ww_grid *grid = NULL;
        assert_ok(make_grid(NULL, seed, &grid));
        ww_point stops[15];
        size_t count = 1 + seed % 15;
        pick_stops(seed, stops, count);
        ww_grid_tour_options options = ww_grid_tour_defaults();
        options.movement.neighbors = seed % 2 ? 8 : 4;
        options.tour.closed = seed % 4 > 1;
        ww_grid_itinerary found;
        assert_ok(ww_grid_tour(grid, stops, count, &options, &found, NULL));
        if (found.tour.optimal) {
            assert_int_equal(found.leg_count, count - 1 + (options.tour.closed && count > 1));
            check_path(grid, stops, &found);
            tours++;
        }
        ww_grid_itinerary_release(&found);
        ww_grid_destroy(grid);
    }
    assert_true(tours > 100);
}

static ww_status tour_a_grid(const ww_host *host, void *unused) {
    (void)unused;
    ww_point stops[5];
    pick_stops(1, stops, 5);
    ww_grid *grid = NULL;
    ww_grid_itinerary found = {0};
    ww_status status = make_grid(host, 1, &grid);
    if (status == WW_OK)
        status = ww_grid_tour(grid, stops, 5, NULL, &found, NULL);
    ww_grid_itinerary_release(&found);
    ww_grid_destroy(grid);
    return status;
}

/* ---- Worlds ---- */

typedef struct block_row {
    ww_cell first;
    int32_t length; /* along x */
    const char *block;
} block_row;

/* A walkway over the void, with a door at x = 4 and a pit at its far end. */
static const block_row walkway[] = {
    {{0, 0, 0}, 10, "stone"},
    {{10, -3, 0}, 1, "stone"},
    {{4, 1, 0}, 1, "oak_door[facing=east,half=lower]"},
    {{4, 2, 0}, 1, "oak_door[facing=east,half=upper]"},
};

static ww_status make_walkway(const ww_host *host, ww_world **world) {
    ww_status status = ww_world_create(host, WW_SURROUND_AIR, world, NULL);
    for (const block_row *row = walkway; row < walkway + WW_COUNT(walkway); row++) {
        ww_block block = 0;
        assert_true(ww_block_parse(row->block, &block));
        for (ww_cell at = row->first; status == WW_OK && at.x < row->first.x + row->length; at.x++)
            status = ww_world_set_block(*world, at, block, NULL);
    }
    return status;
}

TEST(a_door_is_open_whenever_the_tour_passes_it) {
    ww_world *world = NULL;
    assert_ok(make_walkway(NULL, &world));
    const ww_cell stops[] = {{1, 1, 0}, {8, 1, 0}, {0, 1, 0}};
    ww_world_tour_options options = ww_world_tour_defaults();
    options.tour.closed = true;
    ww_world_itinerary found;
    assert_ok(ww_world_tour(world, stops, 3, &options, &found, NULL));
    assert_true(found.tour.optimal && found.leg_count == 3);
    for (size_t leg = 0; leg < 3; leg++)
        assert_memory_equal(&found.steps[found.legs[leg].end].cell, &stops[found.legs[leg].stop],
                            sizeof *stops);
    assert_true(found.steps[found.step_count - 1].cost == found.tour.cost);
    int swings = 0, crossings = 0;
    for (size_t i = 1; i < found.step_count; i++) {
        swings += found.steps[i].use_count;
        bool crosses = (found.steps[i - 1].cell.x < 4) != (found.steps[i].cell.x < 4);
        assert_true(!crosses || swings % 2 == 1);
        crossings += crosses;
    }
    assert_int_equal(crossings, 2);

    ww_walk walk;
    ww_plan route = {.outcome = WW_FOUND, .steps = found.steps, .count = found.step_count};
    assert_ok(ww_world_walk(NULL, world, &route, NULL, &walk, NULL));
    assert_true(walk.end == WW_FOLLOW_ARRIVED && walk.resets == 0 && walk.damage == 0);
    ww_world_itinerary_release(&found);
    ww_world_destroy(world);
}

TEST(a_pit_comes_last_and_rules_out_coming_home) {
    ww_world *world = NULL;
    assert_ok(make_walkway(NULL, &world));
    const ww_cell stops[] = {{9, 1, 0}, {10, -2, 0}, {0, 1, 0}};
    ww_world_tour_options options = ww_world_tour_defaults();
    ww_world_itinerary found;
    assert_ok(ww_world_tour(world, stops, 3, &options, &found, NULL));
    assert_true(found.leg_count == 2 && found.legs[1].stop == 1);
    ww_world_itinerary_release(&found);

    options.tour.closed = true;
    assert_ok(ww_world_tour(world, stops, 3, &options, &found, NULL));
    assert_true(found.tour.outcome == WW_TOUR_UNREACHABLE && found.step_count == 0);
    assert_true(found.tour.no_way_from == 1 && found.tour.no_way_to == 0);
    ww_world_itinerary_release(&found);

    ww_error error;
    options.abilities.dig = true;
    assert_refused(ww_world_tour(world, stops, 3, &options, &found, &error), &error,
                   WW_BAD_ARGUMENT, "cannot dig");
    ww_world_destroy(world);
}

static ww_status tour_a_world(const ww_host *host, void *unused) {
    (void)unused;
    const ww_cell stops[] = {{1, 1, 0}, {8, 1, 0}, {0, 1, 0}};
    ww_world *world = NULL;
    ww_world_itinerary found = {0};
    ww_status status = make_walkway(host, &world);
    if (status == WW_OK)
        status = ww_world_tour(world, stops, 3, NULL, &found, NULL);
    ww_world_itinerary_release(&found);
    ww_world_destroy(world);
    return status;
}

TEST(survives_running_out_of_memory) {
    fail_each_allocation(tour_a_grid, NULL);
    fail_each_allocation(tour_a_world, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_path_joins_the_stops_at_the_cost_that_is_claimed),
        cmocka_unit_test(a_door_is_open_whenever_the_tour_passes_it),
        cmocka_unit_test(a_pit_comes_last_and_rules_out_coming_home),
        cmocka_unit_test(survives_running_out_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
