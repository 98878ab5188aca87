#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "maze/carve/carve.h"
#include "maze/carve/kruskal.h"
#include "maze/inspect.h"
#include "support/check.h"
#include "support/failing_allocator.h"
#include "wendway/internal/map_tools.h"
#include "wendway/maze.h"

#define EACH_ALGORITHM()                                                                           \
    for (ww_maze_algorithm algorithm = 0; ww_maze_algorithm_name(algorithm); algorithm++)

static ww_maze_options maze_of(ww_maze_algorithm algorithm, int64_t width, int64_t height,
                               uint64_t seed) {
    return OPTIONS(ww_maze_options, .width = width, .height = height, .algorithm = algorithm,
                   .seed = seed);
}

static inspection inspect_maze(ww_maze_options options) {
    ww_grid *grid;
    assert_ok(ww_maze_generate(NULL, &options, &grid, NULL));
    assert_int_equal(ww_grid_width(grid), 2 * options.width + 1);
    assert_int_equal(ww_grid_height(grid), 2 * options.height + 1);
    inspection found = inspect_rooms(grid);
    assert_int_equal(found.reached, found.rooms);
    assert_int_equal(found.border_openings, 2);
    assert_true(ww_grid_cost(grid, ww_maze_entrance(grid)) == 1);
    assert_true(ww_grid_cost(grid, ww_maze_exit(grid)) == 1);
    ww_grid_destroy(grid);
    return found;
}

static ww_buffer text_of(ww_maze_options options) {
    ww_buffer text = {0};
    assert_ok(ww_maze_write_text(NULL, &options, ww_buffer_sink(&text), NULL));
    return text;
}

/* Sides on and beside the sizes of a word of cells, a tile and a padded row. */
TEST(every_maze_has_one_route_between_any_two_rooms) {
    static const int sides[] = {1, 2, 3, 7, 31, 32, 33, 64, 65, 130};
    EACH_ALGORITHM() {
        for (size_t i = 0; i < WW_COUNT(sides) * WW_COUNT(sides); i++) {
            inspection found = inspect_maze(
                maze_of(algorithm, sides[i / WW_COUNT(sides)], sides[i % WW_COUNT(sides)], i));
            assert_int_equal(found.passages, found.rooms - 1);
        }
        assert_int_equal(inspect_maze(maze_of(algorithm, 577, 5, 1)).passages, 577 * 5 - 1);
        assert_int_equal(inspect_maze(maze_of(algorithm, 2, 20000, 1)).passages, 39999);
    }
}

TEST(braiding_removes_its_share_of_dead_ends) {
    EACH_ALGORITHM() {
        ww_maze_options options = maze_of(algorithm, 97, 80, 5);
        double before = (double)inspect_maze(options).dead_ends;
        options.braid = 0.5;
        assert_in_range(100 * inspect_maze(options).dead_ends / before, 38, 54);
        options.braid = 1;
        for (options.width = 2; options.width < 70;
             options.width += 15, options.height = 2 + options.width % 5)
            assert_int_equal(inspect_maze(options).dead_ends, 0);
        options.width = 1;
        assert_int_equal(inspect_maze(options).dead_ends, 2);
    }
}

TEST(text_shows_the_same_maze_as_the_grid) {
    EACH_ALGORITHM() {
        ww_maze_options options = maze_of(algorithm, 70, 9, 3);
        options.braid = 0.3;
        ww_grid *grid;
        assert_ok(ww_maze_generate(NULL, &options, &grid, NULL));
        ww_buffer text = text_of(options);
        assert_int_equal(text.size, 142 * 19);
        for (int32_t i = 0; i < 142 * 19; i++) {
            bool wall = ww_grid_cost(grid, (ww_point){i % 142, i / 142}) == WW_WALL;
            assert_int_equal(text.bytes[i], i % 142 == 141 ? '\n' : wall ? '#' : ' ');
        }
        ww_buffer_release(&text);
        ww_grid_destroy(grid);
    }
}

TEST(a_seed_always_gives_the_same_maze) {
    static const uint64_t golden[] = {0xcc39e077d5b5a8cbU, 0xa9331f131a6b7ae0U, 0x5e856d1252794028U,
                                      0xaead1f2f50c97d18U, 0x3dc03fa65631bab7U, 0x9d84a6accfb4b87eU,
                                      0xbde24332a222f0bfU};
    EACH_ALGORITHM() {
        uint64_t hash = 0;
        for (int braided = 0; braided < 2; braided++) {
            ww_maze_options options = maze_of(algorithm, 100, 70, 2027);
            options.braid = 0.25 * braided;
            ww_buffer text = text_of(options);
            hash = hash_bytes(hash, text.bytes, text.size);
            ww_buffer_release(&text);
        }
        assert_int_equal(hash, golden[algorithm]);
    }
}

/* Pearson's statistic for how often each maze of 3x3 rooms turns up; there are 192. */
static double unevenness(ww_maze_algorithm algorithm) {
    enum { MAZES = 192, EACH = 400 };
    static int counts[1 << 12];
    memset(counts, 0, sizeof counts);
    for (uint64_t seed = 0; seed < MAZES * EACH; seed++) {
        ww_buffer text = text_of(maze_of(algorithm, 3, 3, seed));
        unsigned walls = 0;
        for (int cell = 1; cell < 25; cell += 2)
            walls = walls << 1 | (text.bytes[(cell / 5 + 1) * 8 + cell % 5 + 1] == '#');
        counts[walls]++;
        ww_buffer_release(&text);
    }
    double statistic = 0;
    int seen = 0;
    for (size_t i = 0; i < WW_COUNT(counts); i++) {
        seen += counts[i] > 0;
        statistic += counts[i] ? pow(counts[i] - EACH, 2) / EACH : 0;
    }
    assert_int_equal(seen, MAZES);
    return statistic;
}

/* With 191 degrees of freedom, a fair draw passes 257 once in a thousand. Kruskal's algorithm also
 * reaches every maze, but not evenly, which shows that the test can tell. */
TEST(wilson_makes_every_maze_equally_often) {
    assert_true(unevenness(WW_MAZE_WILSON) < 257);
    assert_true(unevenness(WW_MAZE_KRUSKAL) > 500);
}

static int by_value(const void *first, const void *second) {
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

/* The textbook algorithm over the whole plan. */
static uint64_t least_total_weight(const ww_floorplan *plan, ww_random random) {
    require(plan->size > 0, "the plan is empty");
    uint64_t *walls = calloc(plan->size, 2 * sizeof *walls), total = 0;
    int32_t *parents = calloc(plan->size, sizeof *parents);
    require(walls && parents, "out of memory");
    size_t count = 0;
    for (int32_t room = ww_floorplan_first(plan); room < ww_floorplan_last(plan); room++)
        for (int south = 0; south < 2; south++)
            if (!((plan->rooms[room] | plan->rooms[room + (south ? plan->stride : 1)]) &
                  WW_OUTSIDE))
                walls[count++] = (uint64_t)ww_wall_weight(random, room, south) << 32 |
                                 (uint64_t)(2 * room + south);
    qsort(walls, count, sizeof *walls, by_value);

    for (size_t i = 0; i < count; i++) {
        int32_t a = (int32_t)(uint32_t)walls[i] / 2, b = a + (walls[i] & 1 ? plan->stride : 1);
        while (parents[a])
            a = parents[a];
        while (parents[b])
            b = parents[b];
        if (a != b) {
            parents[WW_MAX(a, b)] = WW_MIN(a, b);
            total += walls[i] >> 32;
        }
    }
    free(walls);
    free(parents);
    return total;
}

TEST(kruskal_in_tiles_matches_the_textbook) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        ww_random random = {seed};
        ww_floorplan plan;
        assert_ok(ww_floorplan_init(&plan, &(ww_allocator){0}, 1 + 32 * (int32_t)(seed % 6),
                                    120 + (int32_t)seed, NULL));
        assert_ok(ww_carve_kruskal(&plan, random, &(ww_progress){0}, NULL));
        uint64_t total = 0;
        for (int32_t room = 0; room < (int32_t)plan.size; room++) {
            total += plan.rooms[room] & WW_DOOR_EAST ? ww_wall_weight(random, room, false) : 0;
            total += plan.rooms[room] & WW_DOOR_SOUTH ? ww_wall_weight(random, room, true) : 0;
        }
        assert_int_equal(total, least_total_weight(&plan, random));
        ww_floorplan_release(&plan);
    }
}

static bool take_rows(void *rows_left, const void *bytes, size_t size) {
    (void)bytes, (void)size;
    return --*(int *)rows_left > 0;
}

TEST(row_algorithms_stream_any_height_in_fixed_memory) {
    for (ww_maze_algorithm algorithm = WW_MAZE_ELLER; algorithm <= WW_MAZE_SIDEWINDER;
         algorithm++) {
        allocation_counts counts = {0};
        ww_host host = counting_host(&counts);
        ww_maze_options options = maze_of(algorithm, 40, INT64_MAX, 1);
        options.braid = 0.5;
        int rows_left = 20000;
        assert_int_equal(
            ww_maze_write_text(&host, &options, (ww_sink){take_rows, &rows_left}, NULL),
            WW_IO_FAILED);
        assert_int_equal(rows_left, 0);
        assert_int_equal(counts.made, 3);
        assert_int_equal(counts.live, 0);
    }
}

TEST(bad_options_are_refused) {
    static const struct {
        ww_maze_options options;
        ww_status status;
        const char *words;
    } cases[] = {
        {{.width = 0, .height = 5}, WW_BAD_ARGUMENT, "`width` must be 1 or more"},
        {{.width = 5, .height = 5, .braid = 1.5}, WW_BAD_ARGUMENT, "braid"},
        {{.width = 5, .height = 5, .braid = NAN}, WW_BAD_ARGUMENT, "braid"},
        {{.width = 5, .height = 5, .algorithm = 99}, WW_BAD_ARGUMENT, "algorithm"},
        {{.width = INT64_MAX, .height = 1}, WW_TOO_LARGE, "wide"},
        {{.width = 1, .height = INT64_MAX}, WW_TOO_LARGE, "eller"},
        {{.width = 20000, .height = 20000}, WW_TOO_LARGE, "20000x20000"},
    };
    for (size_t i = 0; i < WW_COUNT(cases); i++) {
        ww_error error;
        ww_grid *grid;
        ww_maze_options options = cases[i].options;
        options.layout = WW_LAYOUT(ww_maze_options);
        assert_refused(ww_maze_generate(NULL, &options, &grid, &error), &error, cases[i].status,
                       cases[i].words);
    }
}

TEST(long_work_can_be_cancelled) {
    EACH_ALGORITHM() {
        int calls_left = 2;
        ww_maze_options options = maze_of(algorithm, 600, 600, 1);
        options.progress = (ww_progress){cancel_after, &calls_left};
        ww_grid *grid;
        assert_int_equal(ww_maze_generate(NULL, &options, &grid, NULL), WW_CANCELLED);
    }
}

static ww_status generate_both_ways(const ww_host *host, void *options) {
    ww_grid *grid;
    ww_status status = ww_maze_generate(host, options, &grid, NULL);
    ww_grid_destroy(grid);
    int rows_left = 1000;
    return status ? status
                  : ww_maze_write_text(host, options, (ww_sink){take_rows, &rows_left}, NULL);
}

TEST(running_out_of_memory_is_a_status) {
    EACH_ALGORITHM() {
        ww_maze_options options = maze_of(algorithm, 70, 70, 1);
        fail_each_allocation(generate_both_ways, &options);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_maze_has_one_route_between_any_two_rooms),
        cmocka_unit_test(braiding_removes_its_share_of_dead_ends),
        cmocka_unit_test(text_shows_the_same_maze_as_the_grid),
        cmocka_unit_test(a_seed_always_gives_the_same_maze),
        cmocka_unit_test(wilson_makes_every_maze_equally_often),
        cmocka_unit_test(kruskal_in_tiles_matches_the_textbook),
        cmocka_unit_test(row_algorithms_stream_any_height_in_fixed_memory),
        cmocka_unit_test(bad_options_are_refused),
        cmocka_unit_test(long_work_can_be_cancelled),
        cmocka_unit_test(running_out_of_memory_is_a_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
