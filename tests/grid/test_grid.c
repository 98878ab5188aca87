/* Making, reading and editing grids. */
#include <math.h>

#include "grid/reference.h"
#include "support/check.h"
#include "wendway/internal/map_tools.h"

static void assert_costs(const ww_grid *grid, const double *expected) {
    int32_t width = ww_grid_width(grid);
    double row[256];
    for (int32_t y = 0; y < ww_grid_height(grid); y++) {
        ww_grid_row_costs(grid, y, row);
        for (int32_t x = 0; x < width; x++) {
            assert_true(row[x] == expected[y * width + x]);
            assert_true(ww_grid_cost(grid, (ww_point){x, y}) == row[x]);
        }
    }
}

static void assert_array_reads_as(ww_array array, const double *expected) {
    ww_grid *grid = NULL;
    assert_ok(ww_grid_from_array(NULL, &array, &grid, NULL));
    assert_costs(grid, expected);
    ww_grid_destroy(grid);
}

TEST(arrays_of_any_type_and_stride_are_read) {
    const uint8_t bytes[] = {0, 1, 1, 1, 0, 7};
    assert_array_reads_as((ww_array){bytes, WW_UINT8, 2, 3, 1, 2}, (double[]){0, 1, 1, 1, 0, 7});
    assert_array_reads_as((ww_array){bytes, WW_UINT8, 3, 2, 2, 1}, (double[]){0, 1, 0, 1, 1, 7});
    assert_array_reads_as((ww_array){bytes + 5, WW_INT8, 2, 2, -1, 0}, (double[]){7, 0, 7, 0});
    const float floats[] = {0.5F, 2, INFINITY, -0.0F};
    assert_array_reads_as((ww_array){floats, WW_FLOAT32, 2, 2, 4, 8}, (double[]){0.5, 2, 0, 0});
    const uint8_t unaligned[] = {9, 1, 1, 9, 2, 0};
    assert_array_reads_as((ww_array){unaligned + 1, WW_UINT16, 2, 1, 3, 0}, (double[]){257, 2});
}

TEST(bits_go_in_and_come_out_at_every_width) {
    ww_random random = {1};
    for (int width = 1; width <= 192; width++) {
        uint64_t floors[2 * 3], row[3];
        size_t words = ww_grid_row_words(width);
        for (size_t i = 0; i < 2 * words; i++)
            floors[i] = ww_random_bits(&random);
        ww_grid *grid = NULL;
        assert_ok(ww_grid_from_bits(NULL, width, 2, floors, &grid, NULL));
        ww_grid_row_bits(grid, 1, row);
        for (int x = 0; x < (int)words * 64; x++) {
            bool is_floor = x < width && floors[words + x / 64] >> x % 64 & 1;
            assert_int_equal(row[x / 64] >> x % 64 & 1, is_floor);
            assert_true(ww_grid_cost(grid, (ww_point){x, 1}) == is_floor);
        }
        ww_grid_destroy(grid);
    }
}

TEST(a_grid_holds_what_it_was_given_and_every_edit) {
    for (uint64_t seed = 0; seed < 60; seed++) {
        ww_random random = {seed};
        plain_map map = random_map(&random, 140, seed % 2);
        ww_grid *grid = grid_of(&map, NULL);
        assert_costs(grid, map.costs);
        uint64_t changes = 0;
        for (int i = 0; i < 20; i++) {
            ww_point cell = random_point(&random, &map);
            double cost = ww_random_below(&random, 3),
                   *held = &map.costs[cell.y * map.width + cell.x];
            changes += *held != cost;
            assert_ok(ww_grid_set_cost(grid, cell, *held = cost, NULL));
        }
        assert_costs(grid, map.costs);
        assert_int_equal(ww_grid_revision(grid), changes);
        ww_grid_destroy(grid);
        free_map(&map);
    }
}

TEST(symbols_cost_what_the_legend_says) {
    double legend[256] = {['.'] = 2, ['~'] = 5, ['#'] = INFINITY, ['?'] = NAN};
    ww_grid *grid = NULL;
    assert_ok(ww_grid_from_symbols(NULL, &(ww_array){"##.#..~.", WW_UINT8, 2, 4, 1, 2}, legend,
                                   &grid, NULL));
    assert_costs(grid, (double[]){0, 0, 2, 0, 2, 2, 5, 2});
    ww_grid_summary summary = ww_grid_summarize(grid);
    assert_true(summary.floors == 5 && summary.cheapest == 2 && summary.dearest == 5);
    ww_grid_destroy(grid);
}

TEST(bad_costs_and_sizes_are_refused_by_place) {
    ww_grid *grid = NULL;
    ww_error error;
    ww_array array = {(double[]){1, 1, 1, -2}, WW_FLOAT64, 2, 2, 8, 16};
    assert_refused(ww_grid_from_array(NULL, &array, &grid, &error), &error, WW_BAD_DATA,
                   "x=1, y=1 is negative");
    array.data = (double[]){NAN, 1, 1, 1};
    assert_refused(ww_grid_from_array(NULL, &array, &grid, &error), &error, WW_BAD_DATA,
                   "x=0, y=0 is NaN");
    assert_refused(ww_grid_create(NULL, 0, 5, 1, &grid, &error), &error, WW_BAD_ARGUMENT, "0x5");
    assert_refused(ww_grid_create(NULL, 40000, 40000, 1, &grid, &error), &error, WW_TOO_LARGE,
                   "40000x40000");
    assert_ok(ww_grid_create(NULL, 3, 3, 1, &grid, NULL));
    assert_refused(ww_grid_set_cost(grid, (ww_point){3, 0}, 1, &error), &error, WW_BAD_ARGUMENT,
                   "outside");
    assert_refused(ww_grid_set_cost(grid, (ww_point){0, 0}, 1e200, &error), &error, WW_TOO_LARGE,
                   "1e+200");
    assert_int_equal(ww_grid_revision(grid), 0);
    ww_grid_destroy(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arrays_of_any_type_and_stride_are_read),
        cmocka_unit_test(bits_go_in_and_come_out_at_every_width),
        cmocka_unit_test(a_grid_holds_what_it_was_given_and_every_edit),
        cmocka_unit_test(symbols_cost_what_the_legend_says),
        cmocka_unit_test(bad_costs_and_sizes_are_refused_by_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
