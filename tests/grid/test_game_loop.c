/* What a game asks of a grid: terrain under legends, lines of sight, slices on a changing map,
 * budgets, and clear refusals. */
#include <math.h>

#include "grid/scene.h"
#include "support/check.h"
#include "support/failing_allocator.h"
#include "wendway/wendway.h"

static ww_grid *open_grid(const ww_host *host, int width, int height) {
    ww_grid *grid = NULL;
    assert_ok(ww_grid_create(host, width, height, 1, &grid, NULL));
    return grid;
}

static ww_search *search_of(const ww_grid *grid) {
    ww_search *search = NULL;
    assert_ok(ww_search_create(grid, &search, NULL));
    return search;
}

static void set(ww_grid *grid, int x, int y, double cost) {
    assert_ok(ww_grid_set_cost(grid, (ww_point){x, y}, cost, NULL));
}

TEST(an_edit_to_terrain_reaches_every_legend_or_none) {
    const double on_foot[256] = {1, 3, WW_WALL, 2}, by_boat[256] = {WW_WALL, INFINITY, 1, NAN};
    const ww_point cell = {1, 0};
    ww_grid *terrain = open_grid(NULL, 3, 1), *walker = NULL, *boat = NULL;
    ww_error error;
    assert_ok(ww_grid_with_legend(terrain, on_foot, &walker, NULL));
    assert_ok(ww_grid_with_legend(terrain, by_boat, &boat, NULL));
    for (int id = 2; id >= 0; id--) {
        set(terrain, 1, 0, id);
        assert_true(ww_grid_cost(walker, cell) == on_foot[id]);
        assert_true(ww_grid_cost(boat, cell) == (id == 2));
    }
    assert_refused(ww_grid_set_cost(terrain, cell, 3, &error), &error, WW_BAD_DATA, "terrain id 3");
    assert_refused(ww_grid_set_cost(terrain, cell, 1.5, &error), &error, WW_BAD_DATA,
                   "whole number");
    assert_true(ww_grid_cost(terrain, cell) == 0 && ww_grid_cost(walker, cell) == 1);
    ww_grid_destroy(boat);
    set(terrain, 1, 0, 3);
    ww_grid_destroy(terrain);
    assert_true(ww_grid_cost(walker, cell) == 2 && ww_grid_cost(walker, (ww_point){0, 0}) == 3);
    ww_grid_destroy(walker);
}

/* ---- Lines of sight ---- */

/* Whether some point of the line is no farther from the centre of `cell` than from any other. Along
 * the line each difference of squared distances is linear, so every rival cuts off one end. */
static bool line_touches(const scene *s, ww_point from, ww_point to, int cell) {
    double first = 0, last = 1;
    ww_point own = point_of(s, cell);
    for (int i = s->depth ? 0 : 9; i < (s->depth ? 27 : 18); i++) {
        int row = own.y % s->rows + i / 3 % 3 - 1;
        if (s->depth &&
            (row < 0 || row == s->rows)) /* no point stands for it, and no line gets there */
            continue;
        ww_point rival = {own.x + i % 3 - 1, own.y + i / 3 % 3 - 1 + (i / 9 - 1) * s->rows};
        double at_start = squared_span(s, from, own) - squared_span(s, from, rival) - 1e-9;
        double at_end = squared_span(s, to, own) - squared_span(s, to, rival) - 1e-9;
        if (at_start > 0)
            first = fmax(first, at_end > 0 ? 2 : at_start / (at_start - at_end));
        else if (at_end > 0)
            last = fmin(last, at_start / (at_start - at_end));
    }
    return first <= last;
}

/* Slides the agent's cells along the line in small steps. */
static bool body_clips(const scene *s, ww_point from, ww_point to) {
    int steps = 8 * (1 + abs(to.x - from.x)) * (1 + abs(to.y - from.y));
    for (int i = 0; i <= 4 * steps; i++) {
        double along = floor(i / 4.0) / steps;
        double x = from.x + along * (to.x - from.x), y = from.y + along * (to.y - from.y);
        ww_point position = {(int)(i % 2 ? ceil(x - 1e-9) : floor(x + 1e-9)),
                             (int)(i / 2 % 2 ? ceil(y - 1e-9) : floor(y + 1e-9))};
        if (isinf(standing_cost(s, cell_of(s, position))))
            return true;
    }
    return false;
}

static bool is_wide(const scene *s) {
    return s->movement.agent_size > 1 || s->movement.agent_radius > 0.5;
}

static bool is_blocked(const scene *s, ww_point from, ww_point to) {
    if (is_wide(s))
        return body_clips(s, from, to);
    for (int cell = 0; cell < s->cells; cell++)
        if (isinf(s->costs[cell]) && line_touches(s, from, to, cell))
            return true;
    return false;
}

TEST(a_line_of_sight_touches_no_wall) {
    int clear = 0;
    for (uint64_t seed = 0; seed < 500; seed++) {
        scene s;
        make_scene(&s, seed, NULL);
        for (int i = 0; i < 12; i++) {
            ww_point from = point_of(&s, roll(&s, s.cells)), to = point_of(&s, roll(&s, s.cells));
            bool is_visible = false;
            assert_ok(ww_grid_line_of_sight(s.grid, from, to, &s.movement, &is_visible, NULL));
            require(is_visible != is_blocked(&s, from, to), "seed %d, line %d", (int)seed, i);
            clear += is_visible;
        }
        ww_grid_destroy(s.grid);
    }
    assert_in_range(clear, 1000, 5000);
}

static int check_smoothing(scene *s, ww_search *search) {
    ww_route_options options = ww_route_defaults();
    options.movement = s->movement;
    options.movement.corners = WW_CORNERS_NEVER;
    int from = random_standing_cell(s), to = random_standing_cell(s);
    ww_route plain, smooth;
    if (from < 0 || to < 0)
        return 0;
    assert_ok(ww_grid_route(search, point_of(s, from), point_of(s, to), &options, &plain, NULL));
    options.smooth = true;
    assert_ok(ww_grid_route(search, point_of(s, from), point_of(s, to), &options, &smooth, NULL));
    assert_true(smooth.cost <= plain.cost * (1 + 1e-9));
    for (size_t i = 1; i < smooth.count; i++)
        assert_false(is_blocked(s, smooth.points[i - 1], smooth.points[i]));
    return is_wide(s) && smooth.count < plain.count;
}

TEST(a_smoothed_route_keeps_the_whole_body_off_the_walls) {
    int shortened = 0;
    for (uint64_t seed = 0; seed < 2500; seed++) {
        scene s;
        make_scene(&s, seed, NULL);
        bool can_smooth = !s.depth && !s.movement.hex && !s.link_count && !s.factor_count &&
                          !s.movement.diagonal_length;
        ww_search *search = search_of(s.grid);
        for (int i = 0; can_smooth && i < (is_wide(&s) ? 8 : 1); i++)
            shortened += check_smoothing(&s, search);
        ww_search_destroy(search);
        ww_grid_destroy(s.grid);
    }
    assert_true(shortened > 100);
}

/* ---- Slices and budgets ---- */

/* Runs a route in slices, and toggles a wall at `toggled` between them. Returns how many it took.
 */
static int count_slices(ww_grid *grid, ww_point toggled, ww_route *route) {
    ww_search *search = search_of(grid);
    assert_ok(ww_grid_route_begin(search, (ww_point){0, 0}, &(ww_point){40, 40}, 1, NULL, NULL));
    int slices = 0;
    for (route->outcome = WW_SEARCHING; route->outcome == WW_SEARCHING; slices++) {
        if (ww_grid_contains(grid, toggled))
            set(grid, toggled.x, toggled.y, slices % 2);
        assert_ok(ww_grid_route_continue(search, 50, route, NULL));
    }
    ww_search_destroy(search);
    return slices;
}

TEST(edits_that_do_not_matter_cost_no_slice_and_none_stop_a_search_from_ending) {
    ww_grid *grid = open_grid(NULL, 200, 200);
    ww_random random = {1};
    for (int i = 0; i < 200 * 200; i++)
        set(grid, i % 200, i / 200, 1 + ww_random_below(&random, 4));
    ww_route calm, far, near;
    int slices = count_slices(grid, (ww_point){-1, -1}, &calm);
    assert_true(slices > 10);
    assert_int_equal(count_slices(grid, (ww_point){190, 190}, &far), slices);
    assert_in_range(count_slices(grid, (ww_point){20, 21}, &near), slices, 5 * slices);
    assert_true(far.cost == calm.cost && near.outcome == WW_FOUND);
    ww_grid_destroy(grid);
}

static double tick(void *now) {
    return ++*(double *)now;
}

TEST(nearest_keeps_to_its_time_budget_among_many_goals) {
    enum { SIDE = 600, GOALS = SIDE * SIDE / 2 / 7 };
    double now = 0;
    ww_grid *grid = open_grid(&(ww_host){.now_ms = tick, .user = &now}, SIDE, SIDE);
    static ww_point goals[GOALS];
    for (int i = 0; i < GOALS; i++) {
        goals[i] = (ww_point){i * 7 % SIDE, SIDE / 2 + i * 7 / SIDE};
        set(grid, goals[i].x, goals[i].y, WW_WALL);
    }
    ww_search *search = search_of(grid);
    ww_route_options options = ww_route_defaults();
    options.nearest = true;
    ww_route route;
    assert_ok(ww_grid_route_any(search, (ww_point){0, 0}, goals, GOALS, &options, &route, NULL));
    assert_true(route.outcome == WW_UNREACHABLE && route.cost == 299);
    options.max_ms = 3;
    assert_ok(ww_grid_route_any(search, (ww_point){0, 0}, goals, GOALS, &options, &route, NULL));
    assert_true(route.outcome == WW_BUDGET && now == 6);
    ww_search_destroy(search);
    ww_grid_destroy(grid);
}

TEST(a_time_budget_runs_out_without_a_host) {
    ww_grid *grid = open_grid(NULL, 2000, 2000);
    ww_search *search = search_of(grid);
    ww_route_options options = ww_route_defaults();
    options.algorithm = WW_DIJKSTRA;
    options.max_ms = 0.01;
    ww_route route;
    assert_ok(
        ww_grid_route(search, (ww_point){0, 0}, (ww_point){1999, 1999}, &options, &route, NULL));
    assert_int_equal(route.outcome, WW_BUDGET);
    ww_search_destroy(search);
    ww_grid_destroy(grid);
}

/* ---- Bad input ---- */

static ww_raster ones(int width, int height, int depth) {
    static const double one = 1;
    return (ww_raster){{&one, WW_FLOAT64, width, height, 0, 0}, .depth = depth};
}

TEST(bad_links_and_step_costs_are_refused_by_name) {
    ww_grid *grid = open_grid(NULL, 4, 3);
    set(grid, 1, 1, WW_WALL);
    ww_error error;
    const ww_point home = {0, 0};
    assert_refused(ww_grid_link(grid, home, (ww_point){1, 1}, 1, &error), &error, WW_BAD_ARGUMENT,
                   "the link's end 1,1 is in a wall");
    assert_refused(ww_grid_link(grid, (ww_point){4, 0}, home, 1, &error), &error, WW_BAD_ARGUMENT,
                   "the link's start 4,0 is outside");
    assert_refused(ww_grid_link(grid, home, home, 1, &error), &error, WW_BAD_ARGUMENT, "same cell");
    assert_refused(ww_grid_link(grid, home, (ww_point){3, 0}, -1, &error), &error, WW_BAD_ARGUMENT,
                   "costs -1");
    ww_raster factors = ones(4, 3, 5);
    assert_refused(ww_grid_set_step_costs(grid, &factors, &error), &error, WW_BAD_ARGUMENT,
                   "needs 3 rows, 4 columns and 4 or 8 directions, not 3, 4 and 5");
    factors = ones(4, 3, 4);
    factors.layer.data = &(double){NAN};
    assert_refused(ww_grid_set_step_costs(grid, &factors, &error), &error, WW_BAD_DATA, "x=0, y=0");
    assert_int_equal(ww_grid_revision(grid), 1);
    assert_int_equal(ww_grid_links(grid, NULL, 0), 0);
    ww_grid_destroy(grid);
}

static void assert_lacks(const ww_grid *grid, ww_route_options options, const char *words) {
    ww_search *search = search_of(grid);
    ww_error error;
    options.movement.agent_size += !options.movement.agent_size;
    assert_refused(
        ww_grid_route(search, (ww_point){0, 0}, (ww_point){1, 0}, &options, &(ww_route){0}, &error),
        &error, WW_BAD_ARGUMENT, words);
    ww_search_destroy(search);
}

#define WITH(...) OPTIONS(ww_route_options, __VA_ARGS__)

TEST(an_option_that_a_kind_of_grid_lacks_is_named) {
    ww_grid *flat = open_grid(NULL, 4, 4), *volume = NULL;
    ww_raster cubes = ones(4, 4, 4);
    assert_ok(ww_grid_from_raster(NULL, &cubes, &volume, NULL));
    assert_lacks(flat, WITH(.movement.neighbors = 26), "`neighbors` must be 4 or 8");
    assert_lacks(flat, WITH(.movement = {.neighbors = 8, .hex = WW_HEX_ODD_R}), "6 with `hex`");
    assert_lacks(flat, WITH(.movement = {.agent_size = 2, .hex = WW_HEX_ODD_R}), "`agent_size`");
    assert_lacks(flat, WITH(.movement.hex = WW_HEX_EVEN_Q, .smooth = true), "`smooth`");
    assert_lacks(flat, WITH(.movement.hex = WW_HEX_EVEN_Q, .algorithm = WW_JPS), "jps cannot");
    assert_lacks(flat, WITH(.movement = {.spacing_x = 2, .spacing_z = 1}), "`spacing` must be");
    assert_lacks(flat, WITH(.avoid = &(ww_point){9, 0}, .avoid_count = 1), "`avoid`, the cell 9,0");
    assert_lacks(volume, WITH(.movement.neighbors = 4), "6, 18 or 26");
    assert_lacks(volume, WITH(.movement.hex = WW_HEX_ODD_Q), "`hex` does not apply to a volume");
    set(volume, 1, 0, WW_WALL);
    assert_lacks(volume, ww_route_defaults(), "the goal x=1, y=0, z=0 is in a wall");
    ww_grid_destroy(flat);
    ww_grid_destroy(volume);
}

static void assert_bad_index(ww_grid *grid, const ww_buffer *file) {
    ww_error error;
    assert_refused(ww_grid_load_index(grid, file->bytes, file->size, &error), &error, WW_BAD_DATA,
                   "other links, step costs or layers");
}

TEST(an_index_file_never_stands_for_another_kind_of_grid) {
    ww_grid *grid = open_grid(NULL, 9, 9);
    ww_buffer file = {0};
    ww_sink sink = ww_buffer_sink(&file);
    assert_ok(ww_grid_prepare(grid, NULL, NULL));
    assert_ok(ww_grid_save_index(grid, &sink, NULL));
    assert_ok(ww_grid_link(grid, (ww_point){0, 0}, (ww_point){8, 8}, 1, NULL));
    assert_bad_index(grid, &file);
    assert_ok(ww_grid_prepare(grid, NULL, NULL));
    file.size = 0;
    assert_ok(ww_grid_save_index(grid, &sink, NULL));
    assert_ok(ww_grid_link(grid, (ww_point){0, 0}, (ww_point){8, 8}, 0.5, NULL));
    assert_bad_index(grid, &file);
    assert_ok(ww_grid_link(grid, (ww_point){0, 0}, (ww_point){8, 8}, 1, NULL));
    assert_ok(ww_grid_load_index(grid, file.bytes, file.size, NULL));
    const ww_raster factors = ones(9, 9, 4), layers = ones(9, 3, 3);
    assert_ok(ww_grid_set_step_costs(grid, &factors, NULL));
    assert_bad_index(grid, &file);
    ww_grid_destroy(grid);
    assert_ok(ww_grid_from_raster(NULL, &layers, &grid, NULL));
    assert_ok(ww_grid_link(grid, (ww_point){0, 0}, (ww_point){8, 8}, 1, NULL));
    assert_bad_index(grid, &file);
    ww_buffer_release(&file);
    ww_grid_destroy(grid);
}

/* ---- Memory ---- */

static ww_status query_everything(const ww_grid *grid, ww_search *search) {
    const ww_point avoid[] = {{4, 4}, {5, 4}}, goals[] = {{20, 5}, {30, 30}}, start = {2, 2};
    ww_route_options options = ww_route_defaults();
    ww_field_options spreading = ww_field_defaults();
    options.movement.agent_radius = spreading.movement.agent_radius = 1;
    options.avoid = spreading.avoid = avoid;
    options.avoid_count = spreading.avoid_count = 2;
    options.nearest = options.adjacent = true;
    ww_field field = {0};
    ww_status status = ww_grid_route_any(search, start, goals, 2, &options, &(ww_route){0}, NULL);
    if (status == WW_OK)
        status = ww_grid_cost_field(grid, &start, 1, &spreading, &field, NULL);
    ww_field_release(&field);
    return status;
}

static ww_status use_everything(const ww_host *host, void *context __attribute__((unused))) {
    const double legend[256] = {1, 2, 3};
    const ww_raster factors = ones(12, 12, 8);
    ww_grid *terrain = NULL, *grid = NULL;
    ww_search *search = NULL;
    bool failed = ww_grid_create(host, 12, 12, 1, &terrain, NULL) ||
                  ww_grid_with_legend(terrain, legend, &grid, NULL) ||
                  ww_grid_set_cost(terrain, (ww_point){7, 7}, 2, NULL) ||
                  ww_grid_link(grid, (ww_point){2, 3}, (ww_point){9, 9}, 0, NULL) ||
                  ww_grid_set_step_costs(grid, &factors, NULL) ||
                  ww_search_create(grid, &search, NULL) || query_everything(grid, search);
    ww_search_destroy(search);
    ww_grid_destroy(terrain);
    ww_grid_destroy(grid);
    return failed ? WW_NO_MEMORY : WW_OK;
}

TEST(running_out_of_memory_is_a_status) {
    fail_each_allocation(use_everything, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edit_to_terrain_reaches_every_legend_or_none),
        cmocka_unit_test(a_line_of_sight_touches_no_wall),
        cmocka_unit_test(a_smoothed_route_keeps_the_whole_body_off_the_walls),
        cmocka_unit_test(edits_that_do_not_matter_cost_no_slice_and_none_stop_a_search_from_ending),
        cmocka_unit_test(nearest_keeps_to_its_time_budget_among_many_goals),
        cmocka_unit_test(a_time_budget_runs_out_without_a_host),
        cmocka_unit_test(bad_links_and_step_costs_are_refused_by_name),
        cmocka_unit_test(an_option_that_a_kind_of_grid_lacks_is_named),
        cmocka_unit_test(an_index_file_never_stands_for_another_kind_of_grid),
        cmocka_unit_test(running_out_of_memory_is_a_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
