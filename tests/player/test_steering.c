/* The follower on each kind of ground. */
#include <math.h>

#include "player/client.h"

static int ticks_to_cross(bool sprint, bool sprint_jumps, int *jumps) {
    client game = on_open_ground();
    game.options.plan.abilities.sprint = sprint;
    game.options.sprint_jumps = sprint_jumps;
    client_go(&game, (ww_cell){40, 0, 15});
    client_expect_arrival(&game, (ww_cell){40, 0, 15});
    assert_int_equal(game.plans, 1);
    client_leave(&game);
    *jumps = game.jumps;
    return game.ticks;
}

TEST(it_goes_as_fast_as_it_may) {
    double seconds = hypot(40, 15) * 20;
    int jumps;
    assert_true(ticks_to_cross(true, true, &jumps) < seconds / 5.612 * 0.95);
    assert_near(ticks_to_cross(true, false, &jumps), seconds / 5.612 + 12, 12);
    assert_int_equal(jumps, 0);
    assert_near(ticks_to_cross(false, true, &jumps), seconds / 4.317 + 12, 12);
    assert_int_equal(jumps, 0);
}

TEST(it_gets_its_breath_between_dives) {
    ww_world *world = stage_with_floor(0);
    stage_fill(world, (ww_cell){-1, -1, -1}, (ww_cell){61, 3, 1}, "bedrock");
    stage_fill(world, HOME, (ww_cell){60, 1, 0}, "water");
    for (int32_t x = 0; x <= 60; x += 20)
        stage_fill(world, (ww_cell){x, 1, 0}, (ww_cell){x, 3, 0}, "air");
    client game = client_join(world, HOME, NULL);
    client_go(&game, (ww_cell){60, 0, 0});
    client_expect_arrival(&game, (ww_cell){60, 0, 0});
    client_leave(&game);
}

TEST(it_crosses_a_lake_at_a_sprint_and_breathes_on_the_way) {
    ww_world *world = stage_with_floor(0);
    stage_fill(world, (ww_cell){1, -4, -1}, (ww_cell){99, -1, 1}, "water");
    stage_set(world, (ww_cell){100, -1, 0}, "stone");
    client game = client_join(world, HOME, NULL);
    client_go(&game, (ww_cell){100, 0, 0});
    client_expect_arrival(&game, (ww_cell){100, 0, 0});
    assert_true(game.ticks < 100 * 20 / 3.3);
    client_leave(&game);
}

TEST(it_cuts_no_corner_through_what_is_avoided) {
    client game = on_open_ground();
    ww_box box = {{3, -1, -9}, {12, 5, 9}};
    game.options.plan.abilities.avoid_boxes = &box;
    game.options.plan.abilities.avoid_box_count = 1;
    client_go(&game, (ww_cell){15, 0, 0});
    while (client_run(&game, 1) < WW_FOLLOW_ARRIVED) {
        ww_vector at = game.player.position;
        assert_false(at.x > 3 && at.x < 13 && at.z > -9 && at.z < 10);
    }
    assert_int_equal(game.command.state, WW_FOLLOW_ARRIVED);
    client_leave(&game);
}

static void go_and_return(client game, ww_cell goal) {
    ww_vector at = game.player.position;
    ww_cell start = {(int32_t)floor(at.x), (int32_t)floor(at.y), (int32_t)floor(at.z)};
    game.jitter = 0.01;
    client_go(&game, goal);
    client_expect_arrival(&game, goal);
    client_go(&game, start);
    client_expect_arrival(&game, start);
    assert_int_equal(game.plans, 2);
    client_leave(&game);
}

/* A shaft at x = 1 up the side of a tower, with a pool to drop into on the other side. */
TEST(it_gets_up_every_kind_of_shaft_and_down_again) {
    const char *shafts[] = {"ladder[facing=west]", "vine",  "twisting_vines_plant",
                            "scaffolding",         "water", "bubble_column[drag=false]"};
    for (size_t i = 0; i < WW_COUNT(shafts); i++) {
        ww_world *world = stage_with_floor(5);
        stage_fill(world, (ww_cell){2, 0, 0}, (ww_cell){2, 34, 0}, "stone");
        stage_fill(world, (ww_cell){1, 0, 0}, (ww_cell){1, 34, 0}, shafts[i]);
        stage_fill(world, (ww_cell){3, -9, 0}, (ww_cell){3, -1, 0}, "water");
        go_and_return(client_join(world, HOME, NULL), (ww_cell){2, 35, 0});
    }
}

TEST(it_comes_to_rest_on_any_floor_at_any_speed) {
    const char *floors[] = {"stone", "blue_ice", "slime_block", "honey_block", "soul_sand"};
    const double extra_speeds[] = {-0.6, 0, 0.4, 3};
    for (size_t i = 0; i < WW_COUNT(floors) * WW_COUNT(extra_speeds); i++) {
        const char *floor = floors[i / WW_COUNT(extra_speeds)];
        ww_world *world = stage_with_floor(0);
        stage_fill(world, (ww_cell){0, -1, 0}, (ww_cell){9, -1, 0}, floor);
        stage_fill(world, (ww_cell){9, -1, 0}, (ww_cell){9, -1, 6}, floor);
        int32_t y = ww_world_can_stand(world, HOME, NULL) ? 0 : -1; /* some are not a block high */
        client game = client_join(world, (ww_cell){0, y, 0}, NULL);
        game.player.effects.extra_speed = extra_speeds[i % WW_COUNT(extra_speeds)];
        go_and_return(game, (ww_cell){9, y, 6});
    }
}

TEST(it_jumps_every_gap_up_and_down) {
    for (int32_t x = 2; x <= 4; x++) {
        ww_world *world = stage_with_floor(0);
        stage_set(world, (ww_cell){x, 0, 0}, "stone");
        go_and_return(client_join(world, HOME, NULL), (ww_cell){x, 1, 0});
    }
}

TEST(it_jumps_up_round_the_corner_of_a_wall) {
    ww_world *world = stage_with_floor(0);
    stage_fill(world, (ww_cell){0, -1, 1}, (ww_cell){0, 4, 1}, "stone");
    stage_set(world, (ww_cell){1, 0, 2}, "stone");
    client game = client_join(world, HOME, NULL);
    client_go(&game, (ww_cell){1, 1, 2});
    client_expect_arrival(&game, (ww_cell){1, 1, 2});
    client_leave(&game);
}

TEST(it_jumps_a_strip_of_magma) {
    ww_world *world = stage_with_floor(0);
    stage_fill(world, (ww_cell){1, -1, 0}, (ww_cell){2, -1, 0}, "magma_block");
    stage_set(world, (ww_cell){3, -1, 0}, "stone");
    go_and_return(client_join(world, HOME, NULL), (ww_cell){3, 0, 0});
}

TEST(it_does_not_plunge_through_a_sheet_of_water) {
    for (int32_t height = 8; height < 20; height++) {
        ww_world *world = stage_with_floor(3);
        stage_set(world, (ww_cell){0, 9 + height, 0}, "stone");
        stage_set(world, (ww_cell){1, 10, 0}, "water");
        client game = client_join(world, (ww_cell){0, 10 + height, 0}, NULL);
        client_go(&game, (ww_cell){1, 10, 0});
        assert_true(client_run(&game, 300) > WW_FOLLOW_ARRIVED);
        assert_near(game.player.position.y, 10 + height, 0);
        client_leave(&game);
    }
}

TEST(it_swims_into_a_low_tunnel) {
    client game = in_a_tunnel();
    stage_fill(game.world, HOME, (ww_cell){10, 1, 0}, "water");
    stage_fill(game.world, (ww_cell){0, 2, 0}, (ww_cell){2, 2, 0}, "water");
    go_and_return(game, (ww_cell){6, 0, 0});
}

TEST(old_games_climb_by_pushing) {
    ww_world *world = stage_with_floor(3);
    stage_fill(world, (ww_cell){2, 0, 0}, (ww_cell){2, 7, 0}, "stone");
    stage_fill(world, (ww_cell){1, 0, 0}, (ww_cell){1, 7, 0}, "ladder[facing=west]");
    client game = client_join(world, HOME, &(ww_rules){.version = 12, .prismarine = true});
    client_go(&game, (ww_cell){2, 8, 0});
    client_expect_arrival(&game, (ww_cell){2, 8, 0});
    client_go(&game, HOME);
    client_expect_arrival(&game, HOME);
    client_leave(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_goes_as_fast_as_it_may),
        cmocka_unit_test(it_gets_its_breath_between_dives),
        cmocka_unit_test(it_crosses_a_lake_at_a_sprint_and_breathes_on_the_way),
        cmocka_unit_test(it_cuts_no_corner_through_what_is_avoided),
        cmocka_unit_test(it_gets_up_every_kind_of_shaft_and_down_again),
        cmocka_unit_test(it_comes_to_rest_on_any_floor_at_any_speed),
        cmocka_unit_test(it_jumps_every_gap_up_and_down),
        cmocka_unit_test(it_jumps_up_round_the_corner_of_a_wall),
        cmocka_unit_test(it_jumps_a_strip_of_magma),
        cmocka_unit_test(it_does_not_plunge_through_a_sheet_of_water),
        cmocka_unit_test(it_swims_into_a_low_tunnel),
        cmocka_unit_test(old_games_climb_by_pushing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
