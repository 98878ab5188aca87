/* Flying in creative. */
#include <math.h>
#include <string.h>

#include "planner/dijkstra.h"
#include "planner/field_day.h"

static ww_plan_options flying(void) {
    ww_plan_options options = ww_plan_defaults();
    options.abilities.creative = options.abilities.fly = true;
    return options;
}

static bool body_overlaps_block(const ww_world *world, const double feet[3], ww_cell cell) {
    const ww_block_form *form = ww_block_form_of(ww_world_block(world, cell));
    const double low[3] = {feet[0] - 0.3 - cell.x, feet[1] - cell.y, feet[2] - 0.3 - cell.z};
    const double size[3] = {0.6, 1.8, 0.6};
    for (int i = 0; i < form->box_count && !(form->traits & WW_TRAIT_SCAFFOLDING); i++) {
        bool overlaps = true;
        for (int axis = 0; axis < 3; axis++)
            overlaps &= low[axis] + 1e-9 < ww_block_boxes(form)[i].max[axis] / 32.0 &&
                        low[axis] + size[axis] - 1e-9 > ww_block_boxes(form)[i].min[axis] / 32.0;
        if (overlaps)
            return true;
    }
    return false;
}

/* Moves the player's box along each flown line in small steps. */
static void expect_clear_flights(const ww_world *world, const ww_plan *plan) {
    for (const ww_step *to = plan->steps + 1, *from = plan->steps; to < plan->steps + plan->count;
         from = to++) {
        assert_true(to->cost > from->cost);
        for (int i = 0; i <= 200 && to->move == WW_MOVE_FLY; i++) {
            double part = i / 200.0;
            double feet[3] = {from->cell.x + 0.5 + part * (to->cell.x - from->cell.x),
                              from->feet + part * (to->feet - from->feet),
                              from->cell.z + 0.5 + part * (to->cell.z - from->cell.z)};
            for (int j = 0; j < 36; j++) {
                ww_cell cell = {(int32_t)floor(feet[0]) + j % 3 - 1,
                                (int32_t)floor(feet[1]) + j / 9 - 1,
                                (int32_t)floor(feet[2]) + j / 3 % 3 - 1};
                require(!body_overlaps_block(world, feet, cell), "a flight hits %d,%d,%d", cell.x,
                        cell.y, cell.z);
            }
        }
    }
}

TEST(open_air_is_crossed_in_one_line) {
    field_day day = open_field(2);
    day.options = flying();
    ww_plan plan = go(&day, 900, 200, -500);
    assert_string_equal(moves_of(&plan), "fly");
    assert_near(plan.cost, hypot(900, 500) * 20 / 21.6, 20);
    assert_true(plan.expanded < 5000 && !plan.optimal);
    ww_world_batch_options many = ww_world_batch_defaults();
    many.plan = day.options;
    assert_int_equal(
        ww_world_cost_matrix(day.world, &origin, 1, &origin, 1, &many, &plan.cost, NULL),
        WW_BAD_ARGUMENT);
    day.options.abilities.creative = false;
    assert_int_equal(
        ww_world_route(day.planner, origin, &(ww_goal){0}, 1, &day.options, &plan, NULL),
        WW_BAD_ARGUMENT);
    close_field(&day);
}

TEST(a_flier_goes_over_a_wall_and_in_at_a_door) {
    field_day day = open_field(60);
    day.options = flying();
    stage_fill(day.world, (ww_cell){20, 0, -60}, (ww_cell){20, 40, 60}, "bedrock");
    stage_fill(day.world, (ww_cell){40, 0, -2}, (ww_cell){44, 3, 2}, "oak_planks");
    stage_fill(day.world, (ww_cell){41, 0, -1}, (ww_cell){43, 2, 1}, "air");
    ww_plan plan = go(&day, 42, 1, 0);
    assert_true(plan.outcome == WW_UNREACHABLE && plan.expanded == 1);
    stage_set(day.world, (ww_cell){44, 0, 0}, "oak_door[facing=east,half=lower]");
    stage_set(day.world, (ww_cell){44, 1, 0}, "oak_door[facing=east,half=upper]");
    plan = go(&day, 42, 1, 0);
    assert_true(plan.outcome == WW_FOUND && plan.count < 16 && strstr(moves_of(&plan), "use-"));
    expect_clear_flights(day.world, &plan);
    close_field(&day);
}

TEST(a_flier_keeps_out_of_a_box_to_avoid) {
    field_day day = open_field(30);
    const ww_box box = {{10, 0, -8}, {14, 20, 8}};
    day.options = flying();
    day.options.abilities.avoid_boxes = &box;
    day.options.abilities.avoid_box_count = 1;
    ww_plan plan = go(&day, 25, 3, 0);
    assert_int_equal(plan.outcome, WW_FOUND);
    stage_fill(day.world, box.min, box.max, "stone");
    expect_clear_flights(day.world, &plan);
    close_field(&day);
}

TEST(a_flier_that_works_last_soon_digs_to_a_deep_goal) {
    field_day day = open_field(70);
    stage_fill(day.world, (ww_cell){-70, -40, -70}, (ww_cell){70, -1, 70}, "stone");
    day.options = flying();
    day.options.abilities.dig = day.options.work_last = true;
    day.options.max_nodes = 15000;
    ww_plan plan = plan_to(day.planner, (ww_cell){-30, 9, 0}, (ww_cell){30, -30, 9}, &day.options);
    assert_int_equal(plan.outcome, WW_FOUND);
    assert_ends_at(&plan, 30, -30, 9);
    close_field(&day);
}

TEST(a_flier_gets_wherever_a_walker_does) {
    size_t flown = 0;
    for (uint64_t seed = 0; seed < 30; seed++) {
        ww_world *world = random_world(NULL, seed, seed % 3 * 8);
        ww_planner *planner = planner_for(world);
        ww_random random = {seed};
        ww_plan_options options = flying();
        options.abilities.doors = false;
        ww_abilities walking = options.abilities;
        walking.fly = false;
        ww_cell from = random_stand(world, &random);
        reference_costs *costs = dijkstra_from(world, random_bounds, from, &walking);
        for (int query = 0; query < 6; query++) {
            ww_cell to = random_stand(world, &random);
            ww_plan plan = plan_to(planner, from, to, &options);
            require(plan.outcome == WW_FOUND || isinf(reference_cost(costs, to)),
                    "seed %d, query %d", (int)seed, query);
            if (plan.count)
                expect_clear_flights(world, &plan);
            flown += strstr(moves_of(&plan), "fly") != NULL;
        }
        free(costs);
        ww_planner_destroy(planner);
        ww_world_destroy(world);
    }
    assert_true(flown > 120);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(open_air_is_crossed_in_one_line),
        cmocka_unit_test(a_flier_goes_over_a_wall_and_in_at_a_door),
        cmocka_unit_test(a_flier_keeps_out_of_a_box_to_avoid),
        cmocka_unit_test(a_flier_that_works_last_soon_digs_to_a_deep_goal),
        cmocka_unit_test(a_flier_gets_wherever_a_walker_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
