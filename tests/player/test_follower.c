/* The follower in a live world: what it does when things change or go wrong. */
#include <math.h>

#include "player/client.h"
#include "support/failing_allocator.h"

static const ww_cell HOME = {0, 0, 0};

static client on_open_ground(void) {
    return client_join(stage_with_floor(45), HOME, NULL);
}

/* A passage 1 wide and 2 high from x = 0 to 10. */
static client in_a_tunnel(void) {
    ww_world *world = stage_with_floor(0);
    stage_fill(world, (ww_cell){-1, -1, -1}, (ww_cell){11, 2, 1}, "bedrock");
    stage_fill(world, HOME, (ww_cell){10, 1, 0}, "air");
    return client_join(world, HOME, NULL);
}

static void set_door(ww_world *world, int32_t x) {
    stage_set(world, (ww_cell){x, 0, 0}, "oak_door[facing=east,half=lower]");
    stage_set(world, (ww_cell){x, 1, 0}, "oak_door[facing=east,half=upper]");
}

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

TEST(it_gets_round_a_wall_built_in_its_way) {
    client game = on_open_ground();
    client_go(&game, (ww_cell){30, 0, 0});
    client_run(&game, 20);
    stage_set(game.world, (ww_cell){20, 0, 20}, "stone");
    client_run(&game, 5);
    assert_int_equal(game.plans, 1);
    stage_fill(game.world, (ww_cell){12, 0, -6}, (ww_cell){12, 2, 6}, "stone");
    client_expect_arrival(&game, (ww_cell){30, 0, 0});
    assert_int_equal(game.resets[WW_RESET_BLOCK_CHANGED], 1);
    client_leave(&game);
}

TEST(it_recovers_from_shoves_and_teleports) {
    client game = on_open_ground();
    client_go(&game, (ww_cell){40, 0, 0});
    client_run(&game, 15);
    game.player.velocity = (ww_vector){-0.4, 0.4, 0.8};
    client_run(&game, 30);
    game.player = ww_player_at((ww_vector){-20.2, 0, 30.9});
    client_expect_arrival(&game, (ww_cell){40, 0, 0});
    assert_true(game.resets[WW_RESET_OFF_ROUTE] > 0);
    client_leave(&game);
}

TEST(it_follows_a_moving_goal_without_stopping) {
    client game = on_open_ground();
    ww_cell goal = {10, 0, 0};
    for (; goal.x < 40; goal.x++, goal.z += goal.x % 2) {
        client_go(&game, goal);
        client_run(&game, 3);
        assert_true(hypot(game.player.velocity.x, game.player.velocity.z) > 0.05);
    }
    client_go(&game, goal);
    client_expect_arrival(&game, goal);
    assert_true(game.ticks < 170);
    client_leave(&game);
}

TEST(it_stops_safely_when_asked) {
    for (int moment = 1; moment < 40; moment++) {
        ww_world *world = stage_with_floor(0);
        for (int32_t x = 3; x <= 18; x += 3)
            stage_set(world, (ww_cell){x, -1, 0}, "stone");
        client game = client_join(world, HOME, NULL);
        client_go(&game, (ww_cell){18, 0, 0});
        client_run(&game, moment);
        ww_follower_stop(game.follower);
        assert_int_equal(client_run(&game, 45), WW_FOLLOW_STOPPED);
        assert_near(game.player.position.y, 0, 0);
        assert_near(game.player.velocity.x, 0, 0.005);
        client_leave(&game);
    }
}

TEST(it_opens_doors_digs_bridges_and_pillars) {
    client game = in_a_tunnel();
    set_door(game.world, 2);
    stage_fill(game.world, (ww_cell){4, 0, 0}, (ww_cell){4, 1, 0}, "dirt");
    stage_fill(game.world, (ww_cell){6, -1, 0}, (ww_cell){8, -1, 0}, "air");
    stage_fill(game.world, (ww_cell){9, 2, -1}, (ww_cell){11, 5, 1}, "bedrock");
    stage_fill(game.world, (ww_cell){10, 0, 0}, (ww_cell){10, 5, 0}, "air");
    game.options.plan.abilities.gap_jumps = false;
    game.options.plan.abilities.dig = true;
    game.options.plan.abilities.place = 64;
    game.blocks_left = 6;
    client_go(&game, (ww_cell){10, 3, 0});
    client_expect_arrival(&game, (ww_cell){10, 3, 0});
    assert_int_equal(game.actions, 1 + 2 + 6);
    assert_int_equal(game.plans, 1);
    client_leave(&game);
}

TEST(it_digs_nothing_that_has_become_unsafe_or_built) {
    for (int built = 0; built < 2; built++) {
        client game = in_a_tunnel();
        stage_fill(game.world, (ww_cell){6, 0, 0}, (ww_cell){6, 1, 0}, "dirt");
        game.options.plan.abilities.dig = true;
        client_go(&game, (ww_cell){10, 0, 0});
        client_run(&game, 3);
        stage_set(game.world, (ww_cell){6, 1, built ? 0 : 1}, built ? "oak_planks" : "lava");
        assert_int_equal(client_run(&game, 100), WW_FOLLOW_NO_ROUTE);
        assert_int_equal(game.actions, 0);
        client_leave(&game);
    }
}

TEST(it_notices_when_its_blocks_are_gone) {
    client game = in_a_tunnel();
    stage_fill(game.world, (ww_cell){4, -1, 0}, (ww_cell){8, -1, 0}, "air");
    game.options.plan.abilities.place = game.blocks_left = 9;
    client_go(&game, (ww_cell){10, 0, 0});
    client_run(&game, 3);
    game.blocks_left = 0;
    assert_int_equal(client_run(&game, 100), WW_FOLLOW_NO_ROUTE);
    assert_int_equal(game.resets[WW_RESET_NO_BLOCKS], 1);
    assert_near(game.player.position.y, 0, 0);
    client_leave(&game);
}

TEST(a_door_that_will_not_open_is_given_up) {
    client game = in_a_tunnel();
    set_door(game.world, 5);
    game.deaf = true;
    client_go(&game, (ww_cell){10, 0, 0});
    assert_int_equal(client_run(&game, 400), WW_FOLLOW_STUCK);
    assert_true(game.resets[WW_RESET_USE_FAILED] > 0);
    client_leave(&game);
}

TEST(a_player_who_is_held_fast_is_stuck) {
    client game = on_open_ground();
    client_go(&game, (ww_cell){10, 0, 0});
    while (client_run(&game, 1) < WW_FOLLOW_ARRIVED && game.ticks < 1000)
        game.player = ww_player_at((ww_vector){0.5, 0, 0.5});
    assert_int_equal(game.command.state, WW_FOLLOW_STUCK);
    client_leave(&game);
}

TEST(each_way_of_ending_has_its_name) {
    client game = in_a_tunnel();
    stage_fill(game.world, (ww_cell){5, 0, 0}, (ww_cell){5, 1, 0}, "stone");
    client_go(&game, (ww_cell){10, 0, 0});
    assert_int_equal(client_run(&game, 20), WW_FOLLOW_NO_ROUTE);
    client_go(&game, (ww_cell){5, 0, 0});
    assert_int_equal(client_run(&game, 20), WW_FOLLOW_NO_ROUTE);
    game.options.plan.nearest = true;
    client_go(&game, (ww_cell){10, 0, 0});
    assert_int_equal(client_run(&game, 60), WW_FOLLOW_NO_ROUTE);
    assert_near(game.player.position.x, 4.5, 0.05);
    game.options.max_ticks = 3;
    client_go(&game, HOME);
    assert_int_equal(client_run(&game, 30), WW_FOLLOW_TIMED_OUT);
    assert_string_equal(ww_follow_state_name(client_run(&game, 1)), "timed-out");
    assert_string_equal(ww_reset_name(WW_RESET_NO_BLOCKS), "no-blocks");
    client_leave(&game);
}

TEST(small_slices_and_budgets_still_arrive) {
    client game = on_open_ground();
    game.options.slice_nodes = 2;
    client_go(&game, (ww_cell){40, 0, 0});
    assert_int_equal(client_run(&game, 3), WW_FOLLOW_PLANNING);
    client_expect_arrival(&game, (ww_cell){40, 0, 0});
    game.options.plan.max_nodes = 12;
    client_go(&game, HOME);
    client_expect_arrival(&game, HOME);
    assert_true(game.plans > 2);
    client_leave(&game);
}

static void load_chunk(ww_world *world, int32_t chunk) {
    stage_fill(world, (ww_cell){chunk * 16, -1, 0}, (ww_cell){chunk * 16 + 15, -1, 15}, "stone");
}

TEST(it_walks_on_as_chunks_arrive) {
    ww_world *world;
    assert_ok(ww_world_create(NULL, WW_SURROUND_UNKNOWN, &world, NULL));
    client game = client_join(world, (ww_cell){1, 0, 8}, NULL);
    client_go(&game, (ww_cell){200, 0, 8});
    for (int i = 0; i < 10; i++) {
        assert_int_equal(client_run(&game, 1), WW_FOLLOW_WAITING);
        game.player = ww_player_at((ww_vector){1.5, 0, 8.5});
    }
    for (int32_t loaded = 0; game.player.position.x < 190 && game.ticks < 1000;) {
        if (loaded * 16 < game.player.position.x + 48)
            load_chunk(world, loaded++);
        assert_true(client_run(&game, 1) < WW_FOLLOW_ARRIVED);
    }
    client_expect_arrival(&game, (ww_cell){200, 0, 8});
    assert_true(game.resets[WW_RESET_CHUNK_LOADED] > 5);
    assert_true(game.ticks < 200 * 20 / 5.612);

    client_go(&game, (ww_cell){500, 0, 8});
    assert_int_equal(client_run(&game, 600), WW_FOLLOW_UNLOADED);
    client_leave(&game);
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

TEST(bad_input_releases_every_key) {
    client game = on_open_ground();
    ww_error error;
    assert_refused(ww_follower_go(game.follower, NULL, 0, NULL, &error), &error, WW_BAD_ARGUMENT,
                   "no goal");
    client_go(&game, (ww_cell){10, 0, 0});
    client_run(&game, 3);
    ww_observation seen = {.position.y = NAN};
    assert_refused(ww_follower_tick(game.follower, &seen, &game.command, &error), &error,
                   WW_BAD_ARGUMENT, "position");
    assert_int_equal(game.command.state, WW_FOLLOW_IDLE);
    assert_false(game.command.controls.forward);
    game.options.plan.greed = -1;
    client_go(&game, (ww_cell){10, 0, 0});
    seen = (ww_observation){.position = {0.5, 0, 0.5}, .on_ground = true};
    assert_refused(ww_follower_tick(game.follower, &seen, &game.command, &error), &error,
                   WW_BAD_ARGUMENT, "greed");
    client_leave(&game);
}

static ww_status walk_route(const ww_host *host, void *context) {
    client *game = context;
    ww_walk walk;
    ww_status status = ww_world_walk(host, game->world, ww_follower_route(game->follower, NULL),
                                     NULL, &walk, NULL);
    assert_true(status != WW_OK || walk.end == WW_FOLLOW_ARRIVED);
    assert_false(ww_block_form_of(ww_world_block(game->world, (ww_cell){5, 1, 0}))->traits &
                 WW_TRAIT_OPEN);
    return status;
}

TEST(a_walk_leaves_the_world_as_it_was_even_without_memory) {
    client game = in_a_tunnel();
    set_door(game.world, 5);
    client_go(&game, (ww_cell){10, 0, 0});
    client_run(&game, 1);
    fail_each_allocation(walk_route, &game);
    client_leave(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_goes_as_fast_as_it_may),
        cmocka_unit_test(it_gets_round_a_wall_built_in_its_way),
        cmocka_unit_test(it_recovers_from_shoves_and_teleports),
        cmocka_unit_test(it_follows_a_moving_goal_without_stopping),
        cmocka_unit_test(it_stops_safely_when_asked),
        cmocka_unit_test(it_opens_doors_digs_bridges_and_pillars),
        cmocka_unit_test(it_digs_nothing_that_has_become_unsafe_or_built),
        cmocka_unit_test(it_notices_when_its_blocks_are_gone),
        cmocka_unit_test(a_door_that_will_not_open_is_given_up),
        cmocka_unit_test(a_player_who_is_held_fast_is_stuck),
        cmocka_unit_test(each_way_of_ending_has_its_name),
        cmocka_unit_test(small_slices_and_budgets_still_arrive),
        cmocka_unit_test(it_walks_on_as_chunks_arrive),
        cmocka_unit_test(it_gets_its_breath_between_dives),
        cmocka_unit_test(it_cuts_no_corner_through_what_is_avoided),
        cmocka_unit_test(it_gets_up_every_kind_of_shaft_and_down_again),
        cmocka_unit_test(it_comes_to_rest_on_any_floor_at_any_speed),
        cmocka_unit_test(it_jumps_every_gap_up_and_down),
        cmocka_unit_test(it_jumps_a_strip_of_magma),
        cmocka_unit_test(it_does_not_plunge_through_a_sheet_of_water),
        cmocka_unit_test(it_swims_into_a_low_tunnel),
        cmocka_unit_test(old_games_climb_by_pushing),
        cmocka_unit_test(bad_input_releases_every_key),
        cmocka_unit_test(a_walk_leaves_the_world_as_it_was_even_without_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
