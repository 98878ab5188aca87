/* Digging and placing. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "planner/field_day.h"

enum { SEEDS = 60 };

static uint32_t traits_at(const ww_world *world, ww_cell cell) {
    return ww_block_form_of(ww_world_block(world, cell))->traits;
}

static void dig_safely(ww_world *world, ww_cell cell) {
    const uint32_t liquid = WW_TRAIT_WATER | WW_TRAIT_LAVA;
    assert_true(traits_at(world, cell) & WW_TRAIT_NATURAL);
    assert_false(traits_at(world, ww_cell_above(cell, 1)) & (liquid | WW_TRAIT_FALLS));
    for (int heading = 0; heading < WW_STRAIGHT_HEADINGS; heading++)
        assert_false(traits_at(world, ww_cell_ahead(cell, heading, 1, 0)) & liquid);
    stage_set(world, cell, "air");
}

/* Does the route's work for good. Returns how many blocks it changed. */
static int replay_work(ww_world *world, const ww_plan *plan, int32_t blocks) {
    int changed = 0;
    for (const ww_step *step = plan->steps; step < plan->steps + plan->count; step++) {
        for (size_t i = 0; i < step->dig_count; i++)
            dig_safely(world, step->dig[i]);
        for (size_t i = 0; i < step->place_count; i++) {
            assert_true(traits_at(world, step->place[i]) & WW_TRAIT_REPLACEABLE);
            stage_set(world, step->place[i], "stone");
        }
        blocks -= step->place_count;
        changed += step->dig_count + step->place_count;
        double feet;
        assert_true(ww_world_can_stand(world, step->cell, &feet) && feet == step->feet);
    }
    assert_true(blocks >= 0);
    return changed;
}

TEST(routes_that_dig_and_place_can_be_walked) {
    int changed = 0, failed = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        ww_world *world = random_world(NULL, seed, seed % 2 * 4);
        ww_planner *planner = planner_for(world);
        ww_random random = {seed};
        ww_tool pickaxe = {WW_TOOL_PICKAXE, 3, 8, 0};
        ww_plan_options options = ww_plan_defaults();
        options.abilities.dig = seed % 3 != 0;
        options.abilities.place = seed % 3 == 1 ? 0 : 3;
        options.abilities.tools = &pickaxe;
        options.abilities.tool_count = 1;
        options.abilities.doors = options.abilities.gap_jumps = false;
        options.max_nodes = 20000;
        ww_cell from,
            to = ww_cell_above(random_stand(world, &random), options.abilities.dig ? -2 : 2);
        assert_true(ww_world_nearest_stand(world, (ww_cell){0, 8, 0}, 16, &from));
        options.nearest = true;
        ww_plan plan = plan_to(planner, from, to, &options);
        char name[32];
        snprintf(name, sizeof name, "seed %d", (int)seed);
        failed += !is_walkable(world, &plan, &options, name);
        changed += replay_work(world, &plan, options.abilities.place);
        ww_planner_destroy(planner);
        ww_world_destroy(world);
    }
    assert_int_equal(failed, 0);
    assert_true(changed > SEEDS);
}

static bool is_that_cell(void *user, ww_cell cell) {
    return ww_same_cell(*(ww_cell *)user, cell);
}

/* A goal this wide is searched for with no estimate of the digging, and no early proof. */
TEST(sizing_up_the_digging_changes_no_answer) {
    size_t found = 0, refused = 0;
    for (uint64_t seed = 0; seed < SEEDS / 2; seed++) {
        ww_world *world = random_world(NULL, seed, seed % 2 * 4);
        ww_planner *planner = planner_for(world);
        ww_random random = {seed};
        ww_plan_options options = ww_plan_defaults();
        options.abilities.dig = true;
        options.abilities.place = seed % 3 == 0;
        options.radius = 4;
        ww_cell from = random_stand(world, &random);
        ww_cell to = {from.x + 2, from.y + (int32_t)ww_random_below(&random, 9) - 5, from.z - 1};
        options.max_nodes = 6000;
        ww_plan quick = plan_to(planner, from, to, &options), plain;
        ww_goal wide = {.cell = to, .tolerance = 9, .reached = is_that_cell, .user = &to};
        options.max_nodes = quick.outcome == WW_FOUND ? 0 : 1500; /* a proof may take long */
        assert_ok(ww_world_route(planner, from, &wide, 1, &options, &plain, NULL));
        require(quick.outcome == WW_FOUND ? quick.cost == plain.cost : plain.outcome != WW_FOUND,
                "seed %d: %g, not %g", (int)seed, quick.cost, plain.cost);
        found += quick.outcome == WW_FOUND;
        refused += quick.outcome == WW_UNREACHABLE && quick.expanded == 1;
        ww_planner_destroy(planner);
        ww_world_destroy(world);
    }
    assert_true(found >= 5 && refused >= 5);
}

TEST(a_goal_that_no_work_can_reach_is_refused_at_once) {
    field_day day = open_field(30);
    stage_fill(day.world, (ww_cell){-9, -9, -9}, (ww_cell){9, -1, 9}, "stone");
    stage_set(day.world, (ww_cell){4, -5, 0}, "water");
    day.options.abilities.dig = true;
    day.options.abilities.place = 3;
    const ww_plan plans[] = {go(&day, 3, -5, 0), go(&day, 5, 4, 0)};
    for (size_t i = 0; i < WW_COUNT(plans); i++)
        assert_true(plans[i].outcome == WW_UNREACHABLE && plans[i].expanded == 1);
    assert_int_equal(go(&day, 5, 3, 0).outcome, WW_FOUND);
    close_field(&day);
}

TEST(a_buried_goal_is_dug_to_without_searching_the_surface) {
    field_day day = open_field(60);
    stage_fill(day.world, (ww_cell){-12, -20, -12}, (ww_cell){12, -1, 12}, "stone");
    day.options.abilities.dig = true;
    ww_plan plan = go(&day, 3, -8, 0);
    assert_true(plan.outcome == WW_FOUND && plan.expanded < 2000);
    assert_true(is_walkable(day.world, &plan, &day.options, "the shaft"));
    stage_fill(day.world, (ww_cell){20, -1, -2}, (ww_cell){24, 2, 2}, "oak_planks");
    stage_fill(day.world, (ww_cell){21, 0, -1}, (ww_cell){23, 1, 1}, "air");
    plan = go(&day, 22, 0, 0);
    assert_true(plan.outcome == WW_UNREACHABLE && plan.expanded < 10);
    day.options.abilities.dig_built = true;
    assert_int_equal(go(&day, 22, 0, 0).outcome, WW_FOUND);
    ww_block planks = named("oak_planks");
    day.options.abilities.keep = (ww_block_set){&planks, 1};
    assert_int_equal(go(&day, 22, 0, 0).outcome, WW_UNREACHABLE);
    close_field(&day);
}

TEST(blocks_are_saved_for_where_they_are_needed) {
    /* Two blocks would bridge a short cut, but the tower at the end takes both. */
    field_day day = open_field(30);
    stage_fill(day.world, (ww_cell){2, -1, -30}, (ww_cell){6, -1, 25}, "air");
    stage_fill(day.world, (ww_cell){12, 0, 0}, (ww_cell){12, 2, 0}, "bedrock");
    day.options.abilities.place = 4;
    double with_plenty = go(&day, 12, 3, 0).cost;
    day.options.abilities.place = 2;
    ww_plan plan = go(&day, 12, 3, 0);
    assert_true(plan.cost > with_plenty &&
                strstr(moves_of(&plan), "place-pillar place-pillar jump") &&
                !strstr(moves_of(&plan), "bridge"));
    close_field(&day);
}

TEST(work_can_be_left_for_last) {
    static const struct {
        const char *wall;
        int32_t half_length;
        bool digs;
    } cases[] = {{"oak_leaves", 9, false},
                 {"oak_leaves", 40, true},
                 {"bedrock", 40, false},
                 {"dirt", 50, true}};
    for (size_t i = 0; i < WW_COUNT(cases); i++) {
        field_day day = open_field(50);
        stage_fill(day.world, (ww_cell){4, 0, -cases[i].half_length},
                   (ww_cell){4, 1, cases[i].half_length}, cases[i].wall);
        day.options.abilities.dig = day.options.work_last = true;
        ww_plan plan = go(&day, 8, 0, 0);
        assert_int_equal(plan.outcome, WW_FOUND);
        assert_int_equal(strstr(moves_of(&plan), "dig-") != NULL, cases[i].digs);
        close_field(&day);
    }
}

static bool is_deep(void *user, ww_cell cell) {
    return cell.y <= *(int32_t *)user;
}

static double way_down(void *user, ww_cell cell) {
    return cell.y - *(int32_t *)user;
}

TEST(work_left_for_last_heads_straight_for_a_deep_goal) {
    int32_t depth = -50;
    const ww_goal goals[] = {
        {.cell = {20, depth, 10}},
        {.cell = {20, depth, 10}, .tolerance = 12},
        {.kind = WW_GOAL_CUSTOM, .reached = is_deep, .estimate = way_down, .user = &depth}};
    field_day day = open_field(40);
    stage_fill(day.world, (ww_cell){-40, -60, -40}, (ww_cell){40, -1, 40}, "stone");
    day.options.abilities.dig = day.options.work_last = true;
    day.options.max_nodes = 50000;
    const double shaft = 50 * (15 + 5 + 150 + 10);
    for (size_t i = 0; i < WW_COUNT(goals); i++) {
        ww_plan plan;
        assert_ok(ww_world_route(day.planner, origin, &goals[i], 1, &day.options, &plan, NULL));
        require(plan.outcome == WW_FOUND && plan.cost < 1.1 * shaft, "goal %zu: %s", i,
                moves_of(&plan));
        assert_true(ww_goal_is_met(day.world, &goals[i], plan.steps[plan.count - 1].cell));
    }
    close_field(&day);
}

TEST(haste_toward_a_deep_goal_spares_what_lies_on_the_way) {
    field_day day = open_field(40);
    stage_fill(day.world, (ww_cell){-40, -20, -40}, (ww_cell){40, -1, 40}, "stone");
    stage_fill(day.world, (ww_cell){4, 0, -6}, (ww_cell){5, 3, 6}, "dirt");
    day.options.abilities.dig = day.options.work_last = true;
    ww_goal goal = {.cell = {38, -19, 0}, .tolerance = 9};
    ww_plan plan;
    assert_ok(ww_world_route(day.planner, origin, &goal, 1, &day.options, &plan, NULL));
    assert_true(plan.outcome == WW_FOUND && plan.expanded < 10000);
    for (size_t i = 0; i < plan.count; i++)
        assert_false(plan.steps[i].dig_count && plan.steps[i].cell.x < 10);
    close_field(&day);
}

TEST(break_times_follow_the_tools) {
    ww_tool tools[3];
    int best;
    assert_true(ww_tool_parse("minecraft:wooden_pickaxe", &tools[0]) &&
                ww_tool_parse("diamond_pickaxe", &tools[1]) &&
                ww_tool_parse("iron_shovel", &tools[2]));
    assert_false(ww_tool_parse("iron_ingot", &(ww_tool){0}));
    assert_true(ww_dig_ticks(WW_BLOCK_STONE, NULL, 0, &best) == 150 && best == -1);
    assert_true(ww_dig_ticks(WW_BLOCK_STONE, tools, 1, &best) == 23 && best == 0);
    assert_true(ww_dig_ticks(named("obsidian"), tools, 3, &best) == 188 && best == 1);
    assert_true(ww_dig_ticks(named("dirt"), tools, 3, &best) == 3 && best == 2);
    assert_true(isinf(ww_dig_ticks(named("bedrock"), tools, 3, NULL)));
}

/* The sea is deeper than a breath. One ore lies under the start, and one under the shore. */
TEST(work_left_for_last_swims_ashore_from_the_open_sea) {
    field_day day = open_field(0);
    stage_fill(day.world, (ww_cell){-24, -30, -24}, (ww_cell){140, 0, 24}, "stone");
    stage_fill(day.world, (ww_cell){-23, -12, -23}, (ww_cell){130, 0, 23}, "water");
    stage_fill(day.world, (ww_cell){-24, -30, -24}, (ww_cell){130, 3, -24}, "bedrock");
    stage_fill(day.world, (ww_cell){-24, -30, 24}, (ww_cell){130, 3, 24}, "bedrock");
    stage_fill(day.world, (ww_cell){-24, -30, -24}, (ww_cell){-24, 3, 24}, "bedrock");
    day.options.abilities.dig = day.options.work_last = true;
    day.options.max_nodes = 60000;
    assert_int_equal(go(&day, 0, -25, 0).outcome, WW_FOUND);
    stage_fill(day.world, (ww_cell){0, -25, 0}, (ww_cell){3, -25, 3}, "gold_ore");
    stage_set(day.world, (ww_cell){136, -25, 0}, "gold_ore");
    ww_plan plan;
    assert_ok(ww_world_route(day.planner, origin,
                             &(ww_goal){WW_GOAL_BLOCK, .block = named("gold_ore")}, 1, &day.options,
                             &plan, NULL));
    assert_true(plan.outcome == WW_FOUND && plan.steps[plan.count - 1].cell.x > 130);
    close_field(&day);
}

/* The nearest ore is sealed in bedrock, and there is too much stone to try it all. */
TEST(work_left_for_last_gives_up_on_ore_that_cannot_be_got_at) {
    field_day day = open_field(70);
    stage_fill(day.world, (ww_cell){-70, -50, -70}, (ww_cell){70, -1, 70}, "stone");
    stage_fill(day.world, (ww_cell){-15, -45, -15}, (ww_cell){15, -14, 15}, "bedrock");
    stage_fill(day.world, (ww_cell){-14, -44, -14}, (ww_cell){14, -15, 14}, "stone");
    stage_fill(day.world, (ww_cell){-2, -30, -2}, (ww_cell){2, -26, 2}, "gold_ore");
    stage_set(day.world, (ww_cell){40, -30, 0}, "gold_ore");
    day.options.abilities.dig = day.options.work_last = true;
    day.options.max_nodes = 150000;
    ww_plan plan;
    assert_ok(ww_world_route(day.planner, origin,
                             &(ww_goal){WW_GOAL_BLOCK, .block = named("gold_ore")}, 1, &day.options,
                             &plan, NULL));
    assert_true(plan.outcome == WW_FOUND && plan.steps[plan.count - 1].cell.x >= 39);
    close_field(&day);
}

TEST(work_left_for_last_walks_a_long_way_over_hills) {
    ww_world *world = open_public_world("worlds", "ow-1.21.4");
    ww_planner *planner = planner_for(world);
    ww_plan_options options = ww_plan_defaults();
    options.abilities.dig = options.work_last = true;
    ww_plan plan = plan_to(planner, (ww_cell){42, 77, -123}, (ww_cell){-6, 105, 124}, &options);
    assert_true(plan.outcome == WW_FOUND && plan.cost < 1700 && !strstr(moves_of(&plan), "dig-"));
    ww_planner_destroy(planner);
    ww_world_destroy(world);
}

TEST(its_route_depends_neither_on_decoded_chunks_nor_on_an_ample_time_limit) {
    ww_world *world = open_public_world("worlds", "ow-1.21.4");
    ww_planner *planner = planner_for(world);
    ww_plan_options options = ww_plan_defaults();
    options.abilities.dig = options.work_last = true;
    const ww_goal goal = {WW_GOAL_BLOCK, .block = named("spawner")};
    ww_plan plans[3];
    for (size_t i = 0; i < WW_COUNT(plans); i++) {
        options.max_ms = i == 2 ? 1e6 : 0;
        assert_ok(
            ww_world_route(planner, (ww_cell){183, 81, -74}, &goal, 1, &options, &plans[i], NULL));
        assert_true(plans[i].outcome == WW_FOUND && plans[i].cost == plans[0].cost);
        assert_ok(ww_world_preload(world, NULL, 0, NULL, NULL));
    }
    ww_planner_destroy(planner);
    ww_world_destroy(world);
}

TEST(a_goal_beyond_the_radius_is_unreachable_at_once) {
    field_day day = open_field(40);
    stage_fill(day.world, (ww_cell){-40, -20, -40}, (ww_cell){40, -1, 40}, "stone");
    day.options.abilities.dig = true;
    day.options.radius = 10;
    ww_plan plan = go(&day, 11, -10, 0);
    assert_true(plan.outcome == WW_UNREACHABLE && plan.expanded < 10);
    assert_int_equal(go(&day, 10, -10, 0).outcome, WW_FOUND);
    close_field(&day);
}

TEST(a_diver_under_ice_is_proved_to_have_no_way_to_dig) {
    ww_world *world = open_public_world("worlds", "ow-1.21.11");
    ww_planner *planner = planner_for(world);
    ww_plan_options options = ww_plan_defaults();
    options.abilities.dig = true;
    assert_int_equal(
        plan_to(planner, (ww_cell){592, 55, 547}, (ww_cell){592, 20, 547}, &options).outcome,
        WW_UNREACHABLE);
    ww_planner_destroy(planner);
    ww_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(routes_that_dig_and_place_can_be_walked),
        cmocka_unit_test(sizing_up_the_digging_changes_no_answer),
        cmocka_unit_test(a_goal_that_no_work_can_reach_is_refused_at_once),
        cmocka_unit_test(a_buried_goal_is_dug_to_without_searching_the_surface),
        cmocka_unit_test(blocks_are_saved_for_where_they_are_needed),
        cmocka_unit_test(work_can_be_left_for_last),
        cmocka_unit_test(work_left_for_last_swims_ashore_from_the_open_sea),
        cmocka_unit_test(work_left_for_last_heads_straight_for_a_deep_goal),
        cmocka_unit_test(haste_toward_a_deep_goal_spares_what_lies_on_the_way),
        cmocka_unit_test(work_left_for_last_gives_up_on_ore_that_cannot_be_got_at),
        cmocka_unit_test(work_left_for_last_walks_a_long_way_over_hills),
        cmocka_unit_test(its_route_depends_neither_on_decoded_chunks_nor_on_an_ample_time_limit),
        cmocka_unit_test(a_goal_beyond_the_radius_is_unreachable_at_once),
        cmocka_unit_test(a_diver_under_ice_is_proved_to_have_no_way_to_dig),
        cmocka_unit_test(break_times_follow_the_tools),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
