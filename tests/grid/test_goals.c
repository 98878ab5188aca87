/* The cells within a tolerance of several goals, against a look at every cell. */
#include "base/random.h"
#include "grid/goals.h"
#include "support/check.h"

enum { WIDTH = 23, HEIGHT = 17, MOST_CENTRES = 40 };

static bool is_near(ww_point cell, const ww_point *centres, size_t count, int32_t tolerance) {
    for (size_t i = 0; i < count; i++)
        if (abs(cell.x - centres[i].x) + abs(cell.y - centres[i].y) <= tolerance)
            return true;
    return false;
}

TEST(each_floor_in_reach_is_listed_once_and_in_order) {
    ww_random random = {3};
    ww_grid *grid = NULL;
    ww_grid_goals goals = {0};
    assert_ok(ww_grid_create(NULL, WIDTH, HEIGHT, 1, &grid, NULL));
    for (int32_t i = 0; i < WIDTH * HEIGHT; i += 7)
        assert_ok(ww_grid_set_cost(grid, (ww_point){i % WIDTH, i / WIDTH}, WW_WALL, NULL));
    for (int trial = 0; trial < 500; trial++) {
        ww_point centres[MOST_CENTRES];
        size_t count = 1 + ww_random_below(&random, MOST_CENTRES), listed = 0;
        int32_t tolerance = (int32_t)ww_random_below(&random, 12);
        for (size_t i = 0; i < count; i++) {
            centres[i].x = (int32_t)ww_random_below(&random, 1 + trial % WIDTH);
            centres[i].y = HEIGHT - 1 - (int32_t)ww_random_below(&random, 1 + trial % HEIGHT);
        }
        ww_route_options options = ww_route_defaults();
        options.tolerance = tolerance;
        assert_true(ww_gather_goals(&goals, grid, &(ww_points){centres, count, count}, &options));
        for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
            ww_point cell = {i % WIDTH, i / WIDTH};
            if (i % 7 && is_near(cell, centres, count, tolerance))
                assert_true(listed < goals.points.count &&
                            ww_same_point(goals.points.items[listed++], cell));
        }
        assert_int_equal(goals.points.count, listed);
    }
    ww_grid_goals_release(&goals, &grid->host.allocator);
    ww_grid_destroy(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_floor_in_reach_is_listed_once_and_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
