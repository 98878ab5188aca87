/* What digging and placing leave alone, and where they can be done from. */
#include <math.h>
#include <string.h>

#include "planner/field_day.h"
#include "wendway/host.h"
#include "wendway/saves.h"

static const ww_tool pickaxe = {WW_TOOL_PICKAXE, 2, 6, 0};

static ww_plan_options digging(int32_t blocks) {
    ww_plan_options options = ww_plan_defaults();
    options.abilities.dig = true;
    options.abilities.place = blocks;
    options.abilities.tools = &pickaxe;
    options.abilities.tool_count = 1;
    return options;
}

/* The moves from S to G, which must be the same in all four directions and be walked unhurt. */
static void expect_in_world(ww_world *world, ww_cell from, ww_cell to, ww_plan_options options,
                            const char *moves) {
    for (int turn = 0; turn < 4; turn++) {
        ww_planner *planner = planner_for(world);
        ww_plan plan = plan_to(planner, from, to, &options);
        assert_string_equal(moves_of(&plan), moves);
        assert_true(!plan.count || is_walkable(world, &plan, &options, moves));
        ww_planner_destroy(planner);
        turn_scene(&world, &from, &to);
    }
    ww_world_destroy(world);
}

static void expect(const char *picture, const char *legend, ww_plan_options options,
                   const char *moves) {
    ww_cell from, to;
    ww_world *world = corridor_world(picture, legend, &from, &to);
    expect_in_world(world, from, to, options, moves);
}

TEST(nothing_is_dug_or_set_next_to_loose_gravel) {
    const char *legend = "bedrock gravel";
    expect("aaaa/a#.a/.#.a/S#Ga/aaaa/", legend, digging(0), "dig-dig-walk walk");
    expect("aaaa/b#.a/.#.a/S#Ga/aaaa/", legend, digging(0), "dig-dig-walk walk");
    expect("aaaa/.#b./S#../aa.G/aaaa/", legend, digging(0), "unreachable");
    expect("aaa/.#./S#G/aba/a.a/", legend, digging(0), "unreachable");
    ww_plan_options bridging = digging(9);
    bridging.abilities.dig = bridging.abilities.gap_jumps = bridging.abilities.pillars = false;
    expect("aaa/.../S.G/a.a/a.a/", legend, bridging, "place-bridge walk");
    expect("aaa/.../S.G/b.a/..a/", legend, bridging, "unreachable");
}

TEST(a_swimmer_digs_and_builds_a_way_out) {
    ww_cell from, to;
    const char *pit = "a..a/a.Ga/a.#a/aS#a/aaaa/";
    for (int afloat = 0; afloat < 2; afloat++) {
        ww_world *world =
            corridor_world("aa.a/aa.a/a.#a/a.#a/aS#a/aaaa/aaaa/", "bedrock", &from, &to);
        stage_fill(world, ww_cell_above(from, -afloat), from, "water");
        ww_planner *planner = planner_for(world);
        ww_plan_options options = digging(0);
        ww_plan plan = plan_to(planner, from, ww_cell_ahead(from, 0, 1, 1), &options);
        assert_string_equal(moves_of(&plan), "dig-dig-swim");
        /* Stone takes 8 ticks with this pickaxe, and 38 for one who has no floor. */
        assert_near(plan.cost, 15 + 2 * (5 + (afloat ? 38 : 8)) + 14, 2);
        assert_true(is_walkable(world, &plan, &options, "out of the water"));
        ww_planner_destroy(planner);
        ww_world_destroy(world);
    }
    ww_plan_options building = digging(4);
    building.abilities.dig = false;
    ww_world *world = corridor_world(pit, "bedrock", &from, &to);
    stage_set(world, from, "water");
    expect_in_world(world, from, to, building, "place-pillar jump");
    world = corridor_world("a...a/a..Ga/a..aa/aS~aa/a~~aa/aaaaa/", "bedrock", &from, &to);
    stage_set(world, from, "water");
    expect_in_world(world, from, to, building, "place-swim jump");
}

TEST(a_swimmer_pillars_out_of_a_deep_shaft) {
    ww_plan_options building = digging(4);
    building.abilities.dig = false;
    for (int depth = 2; depth <= 3; depth++) {
        ww_cell from, to;
        ww_world *world =
            corridor_world("a..a/a.Ga/a.aa/a.aa/aSaa/aaaa/aaaa/aaaa/", "bedrock", &from, &to);
        stage_fill(world, ww_cell_above(from, 1 - depth), from, "water");
        expect_in_world(world, from, to, building, "place-pillar place-pillar jump");
    }
}

TEST(no_block_is_set_against_unknown_ground) {
    ww_world *world;
    assert_ok(ww_world_create(NULL, WW_SURROUND_UNKNOWN, &world, NULL));
    stage_fill(world, (ww_cell){0, -4, 0}, (ww_cell){15, 0, 15}, "water");
    ww_planner *planner = planner_for(world);
    ww_plan_options options = digging(4);
    assert_int_equal(plan_to(planner, (ww_cell){8, 0, 8}, (ww_cell){15, 1, 8}, &options).outcome,
                     WW_UNREACHABLE);
    ww_planner_destroy(planner);
    ww_world_destroy(world);
}

TEST(a_player_who_is_buried_digs_out) {
    field_day day = open_field(5);
    stage_fill(day.world, origin, (ww_cell){0, 3, 0}, "sand");
    ww_goal goal = {.cell = {3, 0, 0}};
    ww_plan plan;
    assert_int_equal(ww_world_route(day.planner, origin, &goal, 1, NULL, &plan, NULL),
                     WW_BAD_ARGUMENT);
    day.options = digging(0);
    plan = go(&day, 3, 0, 0);
    assert_string_equal(moves_of(&plan), "dig-dig-dig-dig-walk walk walk walk");
    for (int i = 0; i < 4; i++)
        assert_true(ww_same_cell(plan.steps[1].dig[i], (ww_cell){0, i < 3, 0}));
    close_field(&day);
}

static void build_hut(field_day *day, const char *walls, const char *roof) {
    stage_fill(day->world, (ww_cell){3, -1, -2}, (ww_cell){7, -1, 2}, "bedrock");
    stage_fill(day->world, (ww_cell){3, 0, -2}, (ww_cell){7, 2, 2}, walls);
    stage_fill(day->world, (ww_cell){4, 0, -1}, (ww_cell){6, 2, 1}, "air");
    stage_fill(day->world, (ww_cell){3, 3, -2}, (ww_cell){7, 3, 2}, roof);
}

TEST(natural_blocks_in_a_build_are_built) {
    static const struct {
        const char *walls, *roof;
        bool is_built;
    } huts[] = {{"oak_log", "oak_log", true},
                {"oak_log", "oak_leaves[persistent=true]", true},
                {"stone", "oak_planks", true},
                {"sandstone", "glass", true},
                {"stone", "dirt", false}};
    for (size_t i = 0; i < WW_COUNT(huts); i++) {
        field_day day = open_field(9);
        day.options = digging(0);
        build_hut(&day, huts[i].walls, huts[i].roof);
        assert_int_equal(go(&day, 5, 0, 0).outcome, huts[i].is_built ? WW_UNREACHABLE : WW_FOUND);
        day.options.abilities.dig_built = true;
        assert_int_equal(go(&day, 5, 0, 0).outcome, WW_FOUND);
        close_field(&day);
    }
    const char *legend = "bedrock oak_log oak_leaves[persistent=false]";
    expect("ccc/aba/aba/.b./SbG/aaa/", legend, digging(0), "dig-dig-walk walk");
    expect("aaa/aba/aba/.b./SbG/aaa/", legend, digging(0), "unreachable");
}

TEST(a_player_may_break_its_own_blocks) {
    field_day day = open_field(5);
    const ww_cell own[] = {{0, -1, 0}, {0, -2, 0}, {0, -3, 0}, {0, -4, 0}, {0, -5, 0}};
    stage_fill(day.world, (ww_cell){-5, -1, -5}, (ww_cell){5, -1, 5}, "air");
    stage_fill(day.world, (ww_cell){-5, -6, -5}, (ww_cell){5, -6, 5}, "bedrock");
    stage_fill(day.world, own[4], own[0], "cobblestone");
    day.options = digging(0);
    assert_int_equal(go(&day, 1, -5, 0).outcome, WW_UNREACHABLE);
    day.options.abilities.dig = false;
    day.options.abilities.own_blocks = own;
    day.options.abilities.own_block_count = WW_COUNT(own);
    ww_plan plan = go(&day, 1, -5, 0);
    assert_string_equal(moves_of(&plan), "dig-drop dig-drop drop");
    close_field(&day);
}

TEST(no_work_is_done_where_it_is_refused) {
    field_day day = open_field(12);
    stage_fill(day.world, (ww_cell){3, 0, -12}, (ww_cell){3, 3, 12}, "stone");
    const ww_box claim = {{0, -9, -6}, {9, 9, 12}};
    day.options = digging(9);
    day.options.abilities.no_work_boxes = &claim;
    day.options.abilities.no_work_box_count = 1;
    ww_plan plan = go(&day, 6, 0, 0);
    assert_int_equal(plan.outcome, WW_FOUND);
    for (const ww_step *step = plan.steps; step < plan.steps + plan.count; step++) {
        assert_false(step->dig_count && ww_box_holds(claim, step->dig[0]));
        assert_false(step->place_count && ww_box_holds(claim, step->place[0]));
    }
    close_field(&day);
}

TEST(a_route_keeps_away_from_a_threat) {
    field_day day = open_field(20);
    const ww_threat creeper = {8.5, 0, 0.5, .radius = 6, .cost = 100};
    day.options.abilities.threats = &creeper;
    day.options.abilities.threat_count = 1;
    ww_plan plan = go(&day, 16, 0, 0);
    assert_true(plan.optimal);
    for (const ww_step *step = plan.steps; step < plan.steps + plan.count; step++)
        assert_true(hypot(step->cell.x - 8, step->cell.z) > 5);
    close_field(&day);
}

TEST(a_partial_route_ends_on_the_shore) {
    field_day day = open_field(20);
    stage_fill(day.world, (ww_cell){5, -2, -20}, (ww_cell){20, -2, 20}, "stone");
    stage_fill(day.world, (ww_cell){5, -1, -20}, (ww_cell){20, -1, 20}, "water");
    day.options.nearest = true;
    ww_plan plan = go(&day, 15, 9, 0);
    assert_ends_at(&plan, 4, 0, 0);
    day.options.max_nodes = 12;
    plan = go(&day, 19, -1, 0);
    assert_int_equal(plan.outcome, WW_BUDGET);
    assert_ends_at(&plan, 4, 0, 0);
    close_field(&day);
}

TEST(only_a_proved_route_is_optimal) {
    field_day day = open_field(9);
    stage_fill(day.world, (ww_cell){-9, -9, -9}, (ww_cell){9, -1, 9}, "stone");
    assert_true(go(&day, 7, 0, 3).optimal);
    day.options.greed = 1.5;
    assert_false(go(&day, 7, 0, 3).optimal);
    day.options = digging(0);
    assert_true(go(&day, 2, -6, 1).optimal);
    day.options.work_last = true;
    assert_false(go(&day, 7, 0, 3).optimal || go(&day, 2, -6, 1).optimal);
    close_field(&day);
}

/* The cheapest way by the blocks as they were is a staircase that turns back over its own steps. */
TEST(a_staircase_keeps_its_own_floors) {
    field_day day = open_field(5);
    stage_fill(day.world, (ww_cell){-5, 0, -5}, (ww_cell){5, 12, 5}, "stone");
    stage_fill(day.world, origin, (ww_cell){0, 1, 0}, "air");
    day.options = digging(0);
    ww_plan plan = go(&day, 0, 8, 0);
    assert_true(plan.count == 9 && is_walkable(day.world, &plan, &day.options, "the stairs"));
    close_field(&day);
}

TEST(a_block_that_is_nowhere_is_not_searched_for) {
    field_day day = open_field(90);
    stage_set(day.world, (ww_cell){85, 0, 80}, "beacon");
    ww_goal goal = {WW_GOAL_BLOCK, .block = named("beacon")};
    day.options = digging(0);
    day.options.radius = 70;
    ww_plan plan;
    assert_ok(ww_world_route(day.planner, origin, &goal, 1, &day.options, &plan, NULL));
    assert_true(plan.outcome == WW_UNREACHABLE && plan.absent && !plan.expanded);
    day.options.radius = 0;
    assert_ok(ww_world_route(day.planner, origin, &goal, 1, &day.options, &plan, NULL));
    assert_true(plan.optimal && !plan.absent && plan.expanded < 3000);
    close_field(&day);
}

TEST(a_height_is_a_goal) {
    field_day day = open_field(20);
    stage_fill(day.world, (ww_cell){-20, -40, -20}, (ww_cell){20, -1, 20}, "stone");
    day.options = digging(0);
    day.options.work_last = true;
    ww_goal goal = {WW_GOAL_LEVEL, .cell.y = -35, .tolerance = 2};
    ww_plan plan;
    assert_ok(ww_world_route(day.planner, origin, &goal, 1, &day.options, &plan, NULL));
    assert_true(plan.outcome == WW_FOUND && plan.count == 34 && plan.expanded < 10000);
    assert_ends_at(&plan, 0, -33, 0);
    close_field(&day);
}

static ww_world *open_report(const char *path) {
    ww_host host = ww_host_native();
    ww_world *world;
    assert_ok(ww_world_open(&host, data_path(path), NULL, &world, NULL));
    return world;
}

TEST(the_reported_cases_hold) {
    expect_in_world(open_report("minecraft/reports/floating-gravel.schem"), (ww_cell){1, 6, 1},
                    (ww_cell){5, 5, 1}, digging(0), "walk walk walk dig-dig-walk dig-drop");
    expect_in_world(open_report("minecraft/reports/puddle-pit.schem"), (ww_cell){3, 2, 2},
                    (ww_cell){6, 7, 2}, digging(16),
                    "place-pillar place-pillar place-pillar place-pillar jump walk walk");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_dug_or_set_next_to_loose_gravel),
        cmocka_unit_test(a_swimmer_digs_and_builds_a_way_out),
        cmocka_unit_test(a_swimmer_pillars_out_of_a_deep_shaft),
        cmocka_unit_test(no_block_is_set_against_unknown_ground),
        cmocka_unit_test(a_player_who_is_buried_digs_out),
        cmocka_unit_test(natural_blocks_in_a_build_are_built),
        cmocka_unit_test(a_player_may_break_its_own_blocks),
        cmocka_unit_test(no_work_is_done_where_it_is_refused),
        cmocka_unit_test(a_route_keeps_away_from_a_threat),
        cmocka_unit_test(a_partial_route_ends_on_the_shore),
        cmocka_unit_test(only_a_proved_route_is_optimal),
        cmocka_unit_test(a_staircase_keeps_its_own_floors),
        cmocka_unit_test(a_block_that_is_nowhere_is_not_searched_for),
        cmocka_unit_test(a_height_is_a_goal),
        cmocka_unit_test(the_reported_cases_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
