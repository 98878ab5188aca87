/* A slice of time ends whatever the planner is busy with, and changes no answer. The clock here
 * moves by a millisecond whenever it is looked at. */
#include <stdlib.h>

#include "planner/field_day.h"

typedef struct meter {
    double now;
    size_t calls;          /* of a goal's functions */
    size_t largest_resize; /* of a block that may have had to be copied */
} meter;

typedef struct slices {
    ww_plan plan;
    size_t without_nodes, most_calls;
} slices;

static double look_at_clock(void *user) {
    return ++((meter *)user)->now;
}

static void *resize(void *user, void *block, size_t size) {
    meter *use = user;
    if (block)
        use->largest_resize = WW_MAX(use->largest_resize, size);
    return realloc(block, size);
}

static void *allocate_zeroed(void *user, size_t size) {
    (void)user;
    return calloc(1, size);
}

static void release(void *user, void *block) {
    (void)user;
    free(block);
}

static field_day metered_field(meter *use, int32_t reach, int32_t depth) {
    ww_host host = {.now_ms = look_at_clock, .user = use};
    host.allocator = (ww_allocator){
        .resize = resize, .allocate_zeroed = allocate_zeroed, .release = release, .user = use};
    ww_world *world;
    assert_ok(ww_world_create(&host, WW_SURROUND_AIR, &world, NULL));
    stage_fill(world, (ww_cell){-reach, -depth, -reach}, (ww_cell){reach, -1, reach}, "stone");
    return (field_day){world, planner_for(world), ww_plan_defaults()};
}

/* Searches in slices, and checks the answer against that of a search in one go. */
static slices search_in_slices(field_day *day, meter *use, ww_goal goal) {
    ww_planner *reference = planner_for(day->world);
    ww_plan whole;
    assert_ok(ww_world_route(reference, origin, &goal, 1, &day->options, &whole, NULL));
    day->options.slice_ms = 2;
    use->largest_resize = use->calls = 0;
    assert_ok(ww_world_route_begin(day->planner, origin, &goal, 1, &day->options, NULL));
    slices seen = {.plan.outcome = WW_SEARCHING};
    for (; seen.plan.outcome == WW_SEARCHING; use->calls = 0) {
        uint64_t before = seen.plan.expanded;
        assert_ok(ww_world_route_continue(day->planner, UINT64_MAX, &seen.plan, NULL));
        assert_in_range(seen.plan.expanded - before, 0, 100);
        seen.without_nodes += seen.plan.expanded == before;
        seen.most_calls = WW_MAX(seen.most_calls, use->calls);
    }
    assert_true(seen.plan.outcome == whole.outcome && seen.plan.cost == whole.cost);
    ww_planner_destroy(reference);
    return seen;
}

TEST(sizing_up_a_buried_goal_takes_many_slices) {
    meter use = {0};
    field_day day = metered_field(&use, 20, 20);
    day.options.abilities.dig = true;
    slices seen = search_in_slices(&day, &use, (ww_goal){.cell = {3, -12, 0}});
    assert_ends_at(&seen.plan, 3, -12, 0);
    assert_true(seen.without_nodes > 20);
    close_field(&day);
}

TEST(so_does_choosing_the_closest_place) {
    meter use = {0};
    field_day day = metered_field(&use, 40, 40);
    day.options.nearest = true;
    slices seen = search_in_slices(&day, &use, (ww_goal){.cell = {9, -35, 7}});
    assert_ends_at(&seen.plan, 9, 0, 7);
    assert_true(seen.without_nodes > 10);
    close_field(&day);
}

static bool is_never_reached(void *user, ww_cell cell) {
    (void)cell;
    ((meter *)user)->calls++;
    return false;
}

static double way_east(void *user, ww_cell cell) {
    ((meter *)user)->calls++;
    return 500 - cell.x;
}

TEST(a_slice_calls_a_goal_back_only_a_few_times) {
    const ww_goal goals[] = {{.kind = WW_GOAL_CUSTOM, .estimate = way_east},
                             {.kind = WW_GOAL_COLUMN, .cell = {15, 0, 0}, .tolerance = 14},
                             {.cell = {15, 0, 0}, .tolerance = 8}};
    for (size_t i = 0; i < WW_COUNT(goals); i++) {
        meter use = {0};
        field_day day = metered_field(&use, 30, 1);
        day.options.nearest = true;
        day.options.abilities.dig = i == 2;
        ww_goal goal = goals[i];
        goal.reached = is_never_reached;
        goal.user = &use;
        assert_in_range(search_in_slices(&day, &use, goal).most_calls, 1, 200);
        close_field(&day);
    }
}

TEST(a_band_of_labels_in_rock_is_not_judged_in_one_slice) {
    meter use = {0};
    field_day day = metered_field(&use, 30, 20);
    day.options.abilities.dig = true;
    day.options.max_nodes = 30000;
    ww_goal goal = {
        .kind = WW_GOAL_CUSTOM, .reached = is_never_reached, .estimate = way_east, .user = &use};
    assert_in_range(search_in_slices(&day, &use, goal).most_calls, 1, 300);
    close_field(&day);
}

TEST(no_long_list_grows_in_one_piece) {
    meter use = {0};
    field_day day = metered_field(&use, 250, 1);
    stage_fill(day.world, (ww_cell){20, 0, -249}, (ww_cell){20, 2, 250}, "stone");
    slices seen = search_in_slices(&day, &use, (ww_goal){.cell = {240, 0, 240}});
    assert_true(seen.plan.outcome == WW_FOUND && seen.plan.expanded > 100000);
    assert_in_range(use.largest_resize, 1, 2 << 20);
    close_field(&day);
}

TEST(a_budget_of_time_ends_a_search_between_slices_or_within_one) {
    for (int slice_ms = 0; slice_ms < 6; slice_ms += 3) {
        meter use = {0};
        field_day day = metered_field(&use, 30, 30);
        day.options.abilities.dig = true;
        day.options.max_ms = 20;
        day.options.slice_ms = slice_ms;
        ww_plan plan = {.outcome = WW_SEARCHING};
        assert_ok(ww_world_route_begin(day.planner, origin, &(ww_goal){.cell = {0, -25, 0}}, 1,
                                       &day.options, NULL));
        while (plan.outcome == WW_SEARCHING)
            assert_ok(ww_world_route_continue(day.planner, UINT64_MAX, &plan, NULL));
        assert_true(plan.outcome == WW_BUDGET && plan.count == 1 && use.now < 40);
        close_field(&day);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizing_up_a_buried_goal_takes_many_slices),
        cmocka_unit_test(so_does_choosing_the_closest_place),
        cmocka_unit_test(a_slice_calls_a_goal_back_only_a_few_times),
        cmocka_unit_test(a_band_of_labels_in_rock_is_not_judged_in_one_slice),
        cmocka_unit_test(no_long_list_grows_in_one_piece),
        cmocka_unit_test(a_budget_of_time_ends_a_search_between_slices_or_within_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
