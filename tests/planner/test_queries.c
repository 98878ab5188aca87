/* The planner's contract: outcomes, options, slices, refusals and memory. */
#include <math.h>
#include <string.h>

#include "planner/field_day.h"
#include "support/failing_allocator.h"

TEST(costs_are_the_games_ticks) {
    field_day day = open_field(40);
    assert_near(go(&day, 40, 0, 0).cost, 40 * 20 / 5.612, 0.3);
    assert_near(go(&day, 30, 0, 30).cost, 30 * sqrt(2) * 20 / 5.612, 1);
    day.options.abilities.sprint = false;
    assert_near(go(&day, 40, 0, 0).cost, 40 * 20 / 4.317, 0.4);
    day.options.abilities.speed = 2;
    assert_near(go(&day, 40, 0, 0).cost, 20 * 20 / 4.317, 0.4);
    stage_fill(day.world, (ww_cell){-40, -1, -40}, (ww_cell){40, -1, 40}, "soul_sand");
    day.options.abilities.speed = 1;
    ww_plan plan = plan_to(day.planner, (ww_cell){0, -1, 0}, (ww_cell){40, -1, 0}, &day.options);
    assert_near(plan.cost, 40 * 20 / 2.508, 2);
    assert_true(plan.steps[0].feet == -0.125 && plan.steps[40].feet == -0.125);
    close_field(&day);
}

TEST(a_sealed_goal_is_proved_from_its_own_side) {
    field_day day = open_field(100);
    stage_fill(day.world, (ww_cell){50, 0, -4}, (ww_cell){58, 3, 4}, "glass");
    stage_fill(day.world, (ww_cell){51, 0, -3}, (ww_cell){57, 2, 3}, "air");
    stage_fill(day.world, (ww_cell){-50, 0, 0}, (ww_cell){-50, 4, 0}, "stone");
    const ww_plan plans[] = {go(&day, 53, 0, 0), go(&day, -50, 5, 0), go(&day, 9, 9, 9)};
    for (size_t i = 0; i < WW_COUNT(plans); i++)
        assert_true(plans[i].outcome == WW_UNREACHABLE && !plans[i].count &&
                    plans[i].expanded < 5000);
    day.options.nearest = true;
    ww_plan plan = go(&day, 52, 0, 0);
    assert_true(plan.outcome == WW_UNREACHABLE && plan.expanded < 5000);
    assert_ends_at(&plan, 49, 0, 0);
    close_field(&day);
}

static bool is_far_east(void *user, ww_cell cell) {
    return cell.x >= *(int32_t *)user;
}

static double way_east(void *user, ww_cell cell) {
    return *(int32_t *)user - cell.x;
}

TEST(an_unloaded_goal_leads_to_the_edge_of_the_known) {
    ww_world *world;
    assert_ok(ww_world_create(NULL, WW_SURROUND_UNKNOWN, &world, NULL));
    stage_fill(world, (ww_cell){-64, -1, -64}, (ww_cell){63, -1, 63}, "stone");
    field_day day = {world, planner_for(world), ww_plan_defaults()};
    ww_plan plan = go(&day, 20000000, 70, 9);
    assert_true(plan.outcome == WW_UNLOADED && plan.expanded < 2000);
    assert_ends_at(&plan, 63, 0, 9);
    int32_t line = 500;
    const ww_goal others[] = {
        {.kind = WW_GOAL_COLUMN, .cell = {500, 0, 9}, .tolerance = 20},
        {.kind = WW_GOAL_CUSTOM, .reached = is_far_east, .estimate = way_east, .user = &line}};
    for (size_t i = 0; i < WW_COUNT(others); i++) {
        day.options.abilities.dig = i == 0;
        assert_ok(ww_world_route(day.planner, origin, &others[i], 1, &day.options, &plan, NULL));
        assert_true(plan.outcome == WW_UNLOADED && plan.steps[plan.count - 1].cell.x == 63);
    }
    stage_fill(world, (ww_cell){-41, 0, -41}, (ww_cell){-39, 2, -39}, "dirt");
    stage_fill(world, (ww_cell){-40, 0, -40}, (ww_cell){-40, 1, -40}, "air");
    day.options.abilities.dig = true;
    plan = plan_to(day.planner, (ww_cell){-40, 0, -40}, (ww_cell){-999, 0, -40}, &day.options);
    assert_ends_at(&plan, -64, 0, -40);
    ww_goal near_enough = {.cell = {66, 0, 0}, .tolerance = 3};
    assert_ok(ww_world_route(day.planner, origin, &near_enough, 1, NULL, &plan, NULL));
    assert_int_equal(plan.outcome, WW_FOUND);
    ww_error error;
    assert_refused(
        ww_world_route(day.planner, (ww_cell){99, 0, 0}, &near_enough, 1, NULL, &plan, &error),
        &error, WW_BAD_ARGUMENT, "not generated");
    close_field(&day);
}

static bool refuse_to_go_on(void *user, double done) {
    (void)user, (void)done;
    return false;
}

TEST(searches_can_be_budgeted_bounded_and_cancelled) {
    field_day day = open_field(30);
    day.options.max_nodes = 10;
    ww_plan plan = go(&day, 30, 0, 0);
    assert_true(plan.outcome == WW_BUDGET && plan.expanded == 10);
    assert_ends_at(&plan, 10, 0, 0);
    day.options = ww_plan_defaults();
    day.options.radius = 20;
    assert_int_equal(go(&day, 20, 0, 20).outcome, WW_FOUND);
    assert_int_equal(go(&day, 21, 0, 0).outcome, WW_UNREACHABLE);
    day.options.progress.report = refuse_to_go_on;
    assert_int_equal(ww_world_route(day.planner, origin, &(ww_goal){.cell = {9, 0, 0}}, 1,
                                    &day.options, &plan, NULL),
                     WW_CANCELLED);
    close_field(&day);
}

static ww_plan finish_in_slices(ww_planner *planner) {
    ww_plan plan;
    do
        assert_ok(ww_world_route_continue(planner, 3, &plan, NULL));
    while (plan.outcome == WW_SEARCHING);
    return plan;
}

TEST(a_sliced_search_starts_again_after_an_edit_unless_told_not_to) {
    for (int ignore = 0; ignore < 2; ignore++) {
        field_day day = open_field(30);
        day.options.ignore_edits = ignore;
        ww_plan plan;
        assert_ok(ww_world_route_begin(day.planner, origin, &(ww_goal){.cell = {30, 0, 0}}, 1,
                                       &day.options, NULL));
        for (int i = 0; i < 2; i++)
            assert_ok(ww_world_route_continue(day.planner, 10, &plan, NULL));
        assert_ok(ww_world_route_so_far(day.planner, &plan, NULL));
        assert_true(plan.outcome == WW_SEARCHING && plan.count > 5);
        stage_fill(day.world, (ww_cell){2, 0, -30}, (ww_cell){2, 1, 30}, "stone");
        assert_int_equal(finish_in_slices(day.planner).outcome, ignore ? WW_FOUND : WW_UNREACHABLE);
        assert_int_equal(ww_world_route_continue(day.planner, 1, &plan, NULL), WW_BAD_ARGUMENT);
        close_field(&day);
    }
}

TEST(goals_may_be_blocks_or_callbacks) {
    field_day day = open_field(20);
    stage_set(day.world, (ww_cell){-9, 0, 0}, "chest[facing=south]");
    stage_set(day.world, (ww_cell){3, -5, 0}, "chest");
    int32_t line = 15;
    ww_goal goals[] = {
        {.kind = WW_GOAL_CUSTOM, .reached = is_far_east, .estimate = way_east, .user = &line},
        {.kind = WW_GOAL_BLOCK, .block = named("chest")}};
    ww_plan plan;
    assert_ok(ww_world_route(day.planner, origin, goals, 1, NULL, &plan, NULL));
    assert_ends_at(&plan, 15, 0, 0);
    assert_int_equal(plan.expanded, 16);
    assert_ok(ww_world_route(day.planner, origin, goals, 2, NULL, &plan, NULL));
    assert_ends_at(&plan, -8, 0, 0);
    close_field(&day);
}

static double toll_on_the_axis(void *user, ww_cell from, ww_cell to) {
    (void)from;
    return to.x == 5 && to.z == 0 ? *(double *)user : -1;
}

static bool passes(const ww_plan *plan, int32_t x, int32_t z) {
    for (size_t i = 0; i < plan->count; i++)
        if (plan->steps[i].cell.x == x && plan->steps[i].cell.z == z)
            return true;
    return false;
}

TEST(routes_avoid_blocks_boxes_and_tolls) {
    field_day day = open_field(12);
    stage_set(day.world, (ww_cell){5, -1, 0}, "gold_block");
    ww_block gold = named("gold_block");
    double straight = go(&day, 10, 0, 0).cost, toll = 1;
    day.options.abilities.extra = (ww_extra_costs){.step = toll_on_the_axis, .user = &toll};
    assert_true(go(&day, 10, 0, 0).cost == straight + 1);
    const ww_box head_high = {{5, 1, 0}, {5, 1, 0}};
    toll = NAN;
    for (int way = 0; way < 3; way++) {
        ww_plan plan = go(&day, 10, 0, 0);
        assert_true(plan.outcome == WW_FOUND && !passes(&plan, 5, 0));
        day.options = ww_plan_defaults();
        day.options.abilities.avoid = (ww_block_set){&gold, way == 0};
        day.options.abilities.avoid_boxes = &head_high;
        day.options.abilities.avoid_box_count = way == 1;
    }
    close_field(&day);
}

TEST(landmarks_shorten_searches_and_allow_for_ways_outside_their_area) {
    /* A wall has a gate at the area's edge, and ends beyond the reach of the landmarks. */
    field_day day = open_field(70);
    stage_fill(day.world, (ww_cell){5, 0, -70}, (ww_cell){5, 1, 36}, "stone");
    stage_fill(day.world, (ww_cell){5, 1, -45}, (ww_cell){5, 1, -45}, "air");
    stage_set(day.world, (ww_cell){5, 0, -45}, "oak_fence_gate[facing=east]");
    const ww_cell from = {0, 0, -1}, to = {10, 0, -1}, far = {10, 0, -40};
    ww_plan round = plan_to(day.planner, from, to, NULL),
            through = plan_to(day.planner, from, far, NULL);
    assert_ok(ww_world_prepare(day.world, &(ww_box){{0, 0, -45}, {10, 0, 0}}, NULL, NULL));
    assert_true(plan_to(day.planner, from, to, NULL).cost == round.cost);
    assert_true(plan_to(day.planner, from, far, NULL).cost == through.cost);
    assert_ok(ww_world_prepare(day.world, NULL, NULL, NULL));
    ww_plan prepared = plan_to(day.planner, from, to, NULL);
    assert_true(prepared.cost == round.cost);
    assert_in_range(prepared.expanded, 1, round.expanded / 2);
    day.options.abilities.speed = 2;
    assert_false(ww_world_is_prepared(day.world, &day.options.abilities));
    close_field(&day);
}

TEST(a_portal_can_be_a_goal) {
    field_day day = open_field(4);
    stage_fill(day.world, (ww_cell){2, 0, 0}, (ww_cell){2, 2, 1}, "nether_portal");
    assert_int_equal(go(&day, 2, 0, 0).outcome, WW_FOUND);
    close_field(&day);
}

TEST(bad_questions_are_refused_with_advice) {
    field_day day = open_field(5);
    stage_fill(day.world, (ww_cell){3, 0, 3}, (ww_cell){3, 0, 3}, "oak_log");
    ww_plan plan;
    ww_error error;
    ww_goal goal = {.cell = {3, 0, 3}};
#define ROUTE(from) ww_world_route(day.planner, from, &goal, 1, &day.options, &plan, &error)
    assert_refused(ROUTE(origin), &error, WW_BAD_ARGUMENT,
                   "goal 3,0,3 is inside a block of minecraft:oak_log");
    goal.tolerance = 1;
    assert_ok(ROUTE(((ww_cell){0, 3, 0})));
    assert_int_equal(plan.steps[1].move, WW_MOVE_DROP);
    assert_refused(ROUTE(((ww_cell){0, -1, 0})), &error, WW_BAD_ARGUMENT,
                   "nearest place to stand is 0,0,0");
    assert_refused(ROUTE(((ww_cell){0, 4, 0})), &error, WW_BAD_ARGUMENT, "mid-air");
    assert_refused(ROUTE(((ww_cell){INT32_MIN, 0, 0})), &error, WW_BAD_ARGUMENT,
                   "outside the world");
    goal.min_distance_xz = 2;
    assert_refused(ROUTE(origin), &error, WW_BAD_ARGUMENT, "above the tolerance");
    day.options.abilities.speed = NAN;
    assert_refused(ROUTE(origin), &error, WW_BAD_ARGUMENT, "speed");
    close_field(&day);
}

TEST(places_are_found_as_people_mean_them) {
    field_day day = open_field(5);
    stage_fill(day.world, (ww_cell){-2, 4, -2}, (ww_cell){2, 5, 2}, "oak_leaves");
    stage_fill(day.world, (ww_cell){0, 0, 0}, (ww_cell){0, 4, 0}, "oak_log");
    ww_cell cell;
    assert_ok(ww_world_surface(day.world, 1, 1, &cell, NULL));
    assert_int_equal(cell.y, 0);
    assert_ok(ww_world_surface(day.world, 0, 0, &cell, NULL));
    assert_int_equal(cell.y, 6);
    assert_int_equal(ww_world_surface(day.world, 9, 9, &cell, NULL), WW_BAD_ARGUMENT);
    assert_true(ww_world_start_cell(day.world, 6.2, 0, 0.5, &cell) && cell.x == 5 && cell.y == 0);
    assert_true(ww_world_start_cell(day.world, 4.5, 2.7, 4.5, &cell) && cell.x == 4 && cell.y == 0);
    assert_false(ww_world_start_cell(day.world, NAN, 0, 0, &cell));
    close_field(&day);
}

static ww_status use_everything(ww_world *world, ww_planner *planner, const ww_cell ends[2]) {
    ww_world_batch_options options = ww_world_batch_defaults();
    options.keep_steps = options.plan.nearest = true;
    ww_world_query query = {ends[0], {.cell = {ends[1].x, 11, ends[1].z}}};
    ww_world_batch batch = {0};
    ww_world_field field = {0};
    double costs[2];
    ww_plan plan;
    ww_status status = ww_world_route_batch(world, &query, 1, &options, &batch, NULL);
    if (status == WW_OK)
        status = ww_world_prepare(world, NULL, NULL, NULL);
    if (status == WW_OK)
        status = ww_world_cost_matrix(world, ends, 1, ends, 2, NULL, costs, NULL);
    if (status == WW_OK)
        status = ww_world_cost_field(world, ends, 1, NULL, &field, NULL);
    options.plan.abilities.dig = true;
    options.plan.abilities.place = 2;
    options.plan.max_nodes = 50;
    if (status == WW_OK)
        status = ww_world_route(planner, ends[0], &query.goal, 1, &options.plan, &plan, NULL);
    ww_world_batch_release(&batch);
    ww_world_field_release(&field);
    return status;
}

static ww_status plan_in_a_new_world(const ww_host *host, void *context) {
    (void)context;
    ww_world *world = NULL;
    ww_planner *planner = NULL;
    ww_status status = ww_world_create(host, WW_SURROUND_AIR, &world, NULL);
    for (int32_t i = 0; i < 60 && status == WW_OK; i++)
        status = ww_world_set_block(world, (ww_cell){i / 3 - 10, i % 3 - 3, 0},
                                    i / 3 == 12 ? named("water") : WW_BLOCK_STONE, NULL);
    if (status == WW_OK)
        status = ww_planner_create(world, &planner, NULL);
    if (status == WW_OK)
        status = use_everything(world, planner, (ww_cell[]){{-9, 0, 0}, {9, 0, 0}});
    ww_planner_destroy(planner);
    ww_world_destroy(world);
    return status;
}

TEST(running_out_of_memory_is_a_status) {
    fail_each_allocation(plan_in_a_new_world, NULL);
}

TEST(a_repeated_query_allocates_nothing) {
    allocation_counts counts = {0};
    ww_host host = counting_host(&counts);
    ww_world *world = random_world(&host, 4, 10);
    ww_planner *planner = planner_for(world);
    long made = 0;
    for (int pass = 0; pass < 2; pass++) {
        made = counts.made;
        ww_random random = {1};
        for (int i = 0; i < 10; i++) {
            ww_cell from = random_stand(world, &random);
            plan_to(planner, from, random_stand(world, &random), NULL);
        }
    }
    assert_int_equal(counts.made, made);
    ww_planner_destroy(planner);
    ww_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(costs_are_the_games_ticks),
        cmocka_unit_test(a_sealed_goal_is_proved_from_its_own_side),
        cmocka_unit_test(an_unloaded_goal_leads_to_the_edge_of_the_known),
        cmocka_unit_test(searches_can_be_budgeted_bounded_and_cancelled),
        cmocka_unit_test(a_sliced_search_starts_again_after_an_edit_unless_told_not_to),
        cmocka_unit_test(goals_may_be_blocks_or_callbacks),
        cmocka_unit_test(routes_avoid_blocks_boxes_and_tolls),
        cmocka_unit_test(landmarks_shorten_searches_and_allow_for_ways_outside_their_area),
        cmocka_unit_test(a_portal_can_be_a_goal),
        cmocka_unit_test(bad_questions_are_refused_with_advice),
        cmocka_unit_test(places_are_found_as_people_mean_them),
        cmocka_unit_test(running_out_of_memory_is_a_status),
        cmocka_unit_test(a_repeated_query_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
