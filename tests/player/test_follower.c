/* The follower in a live world: what it does when things change or go wrong. */
#include <math.h>

#include "player/client.h"
#include "support/failing_allocator.h"
#include "voxel/follow/maneuver.h"

static void set_door(ww_world *world, int32_t x) {
    stage_set(world, (ww_cell){x, 0, 0}, "oak_door[facing=east,half=lower]");
    stage_set(world, (ww_cell){x, 1, 0}, "oak_door[facing=east,half=upper]");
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

TEST(it_starts_from_its_own_side_of_a_thin_wall) {
    const char *walls[] = {"glass_pane[north=true,south=true]", "oak_fence[north=true,south=true]",
                           "iron_trapdoor[facing=west,open=true]"};
    const double touching[] = {0.4375 - 0.3, 0.375 - 0.3, 1.3};
    for (size_t i = 0; i < WW_COUNT(walls); i++) {
        client game = on_open_ground();
        stage_fill(game.world, (ww_cell){0, 0, -3}, (ww_cell){0, 1, 3}, walls[i]);
        game.player.position.x = touching[i];
        ww_cell beyond = {touching[i] < 1 ? 4 : -4, 0, 0};
        client_go(&game, beyond);
        client_expect_arrival(&game, beyond);
        assert_int_equal(game.plans, 1);
        client_leave(&game);
    }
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
        assert_near(game.player.velocity.x, 0, 0.016);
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

/* The wall's gap is behind the player, so the first steps lead the wrong way. */
TEST(it_sets_off_during_a_long_search_and_joins_its_route) {
    for (uint32_t slice = 3; slice < 60; slice *= 2) {
        client game = on_open_ground();
        stage_fill(game.world, (ww_cell){9, 0, -6}, (ww_cell){9, 2, 6}, "stone");
        stage_fill(game.world, (ww_cell){-3, 0, 6}, (ww_cell){9, 2, 6}, "stone");
        stage_fill(game.world, (ww_cell){-3, 0, -6}, (ww_cell){9, 2, -6}, "stone");
        game.options.slice_nodes = slice;
        client_go(&game, (ww_cell){14, 0, 0});
        client_run(&game, 10);
        assert_true(hypot(game.player.position.x - 0.5, game.player.position.z - 0.5) > 0.3);
        client_expect_arrival(&game, (ww_cell){14, 0, 0});
        assert_int_equal(game.plans, 1);
        client_leave(&game);
    }
}

TEST(a_search_goes_on_between_ticks) {
    client game = on_open_ground();
    game.options.slice_nodes = 2;
    client_go(&game, (ww_cell){40, 0, 0});
    assert_int_equal(client_run(&game, 1), WW_FOLLOW_PLANNING);
    for (bool searching = true; searching;)
        assert_ok(ww_follower_search(game.follower, &searching, NULL));
    assert_int_equal(client_run(&game, 1), WW_FOLLOW_MOVING);
    assert_true(game.command.planned);
    client_leave(&game);
}

/* The goal is 25 blocks down, and one wall away from a passage that a ladder leads to. */
static const ww_cell DEEP_GOAL = {0, -25, 0};

static client over_a_mine(bool improves) {
    client game = on_open_ground();
    stage_fill(game.world, (ww_cell){-20, -27, -8}, (ww_cell){20, -1, 8}, "stone");
    stage_fill(game.world, (ww_cell){2, -25, 0}, (ww_cell){15, -24, 0}, "air");
    stage_fill(game.world, (ww_cell){16, -25, 0}, (ww_cell){16, -1, 0}, "ladder[facing=west]");
    game.options.plan.abilities.dig = game.options.plan.work_last = true;
    game.options.improve_digs = improves;
    return game;
}

TEST(a_second_search_spares_it_a_long_dig) {
    for (int improves = 0; improves <= 1; improves++) {
        client game = over_a_mine(improves);
        client_go(&game, DEEP_GOAL);
        client_expect_arrival(&game, DEEP_GOAL);
        assert_int_equal(game.actions, improves ? 4 : 25);
        assert_int_equal(game.plans, 1);
        client_leave(&game);
    }
}

TEST(a_second_search_that_is_slow_leaves_it_the_first_route) {
    for (uint32_t slice = 2; slice < 2000; slice *= 3) {
        client game = over_a_mine(true);
        game.options.slice_nodes = slice;
        game.player = ww_player_at((ww_vector){-17.5, 0, 0.5});
        client_go(&game, DEEP_GOAL);
        client_expect_arrival(&game, DEEP_GOAL);
        assert_int_equal(game.plans, 1);
        client_leave(&game);
    }
}

static ww_status plan_twice(const ww_host *host, void *context) {
    client *game = context;
    ww_follower *follower = NULL;
    ww_status status = ww_follower_create(host, game->world, NULL, &follower, NULL);
    if (status == WW_OK)
        status = ww_follower_go(follower, &(ww_goal){.cell = DEEP_GOAL}, 1, &game->options, NULL);
    ww_observation seen = {.position = game->player.position, .on_ground = true, .breath = -1};
    for (ww_command command = {0}; status == WW_OK && !command.planned;)
        status = ww_follower_tick(follower, &seen, &command, NULL);
    ww_follower_destroy(follower);
    return status;
}

TEST(a_second_search_may_run_out_of_memory) {
    client game = over_a_mine(true);
    fail_each_allocation(plan_twice, &game);
    client_leave(&game);
}

/* Two mobs, listed in either order, of which one walks toward the route from far aside. */
static ww_status watch_mobs(const ww_host *host, void *context) {
    client *game = context;
    ww_follower *follower = NULL;
    ww_status status = ww_follower_create(host, game->world, NULL, &follower, NULL);
    if (status == WW_OK)
        status = ww_follower_go(follower, &(ww_goal){.cell.x = 20}, 1, &game->options, NULL);
    ww_mob mobs[2];
    ww_observation seen = {.position = game->player.position, .on_ground = true, .mobs = mobs};
    seen.breath = -1;
    seen.mob_count = 2;
    int resets = 0;
    for (int tick = 0; tick < 12 && status == WW_OK; tick++) {
        mobs[tick % 2] = (ww_mob){1, {-9, 0, 0, .radius = 3, .cost = 50}};
        mobs[1 - tick % 2] = (ww_mob){2, {14, 0, 14 - 0.25 * tick, .radius = 3, .cost = 50}};
        status = ww_follower_tick(follower, &seen, &game->command, NULL);
        resets += game->command.reset == WW_RESET_THREATENED;
    }
    assert_true(status != WW_OK || resets > 0);
    ww_follower_destroy(follower);
    return status;
}

TEST(a_mob_that_heads_for_the_route_resets_it_early) {
    client game = on_open_ground();
    fail_each_allocation(watch_mobs, &game);
    client_leave(&game);
}

static bool jumps_across(ww_physics *physics, double x, double margin) {
    ww_maneuver jump = ww_maneuver_to_rest((ww_target){{4.5, 0, 0.5}, WW_STANDING});
    jump.from = (ww_vector){0.5, 0, 0.5};
    jump.pace = WW_FULL_SPEED;
    jump.takeoff = WW_TAKEOFF_AT_ONCE;
    jump.sprint = true;
    ww_player player = ww_player_at((ww_vector){x, 0, 0.5});
    player.velocity.x = 0.15;
    return ww_simulate(&(ww_rollout){.physics = physics, .margin = margin}, jump, &player);
}

TEST(a_jump_that_it_accepts_also_lands_from_a_little_further_back) {
    client game = client_join(stage_with_floor(0), HOME, NULL);
    stage_fill(game.world, (ww_cell){4, -1, 0}, (ww_cell){6, -1, 0}, "stone");
    ww_physics_refresh(game.physics);
    int accepted = 0;
    for (int i = 0; i < 500; i++) {
        if (!jumps_across(game.physics, i / 500.0, WW_HARM_MARGIN))
            continue;
        accepted++;
        assert_true(jumps_across(game.physics, i / 500.0 - 0.01, 0));
    }
    assert_in_range(accepted, 1, 499);
    client_leave(&game);
}

TEST(it_waits_for_a_dig_as_long_as_the_client_does) {
    client game = in_a_tunnel();
    stage_set(game.world, (ww_cell){4, 1, 0}, "dirt");
    game.options.plan.abilities.dig = game.reports_pending = true;
    game.delay = 900;
    client_go(&game, (ww_cell){10, 0, 0});
    client_expect_arrival(&game, (ww_cell){10, 0, 0});
    assert_int_equal(game.actions, 1);
    client_leave(&game);
}

TEST(the_nudge_takes_the_servers_box_out_of_a_corner) {
    client game = in_a_tunnel();
    game.player.position = (ww_vector){0.3, 0, 0.7};
    client_run(&game, 1);
    ww_vector nudge = game.command.nudge;
    assert_true(0.3 + nudge.x - 0.6F / 2.0 > 0 && 0.7 + nudge.z + 0.6F / 2.0 < 1);
    assert_near(hypot(nudge.x, nudge.z), 0, 2e-5);
    game.player.position = (ww_vector){0.5, 0, 0.5};
    client_run(&game, 1);
    assert_near(hypot(game.command.nudge.x, game.command.nudge.z), 0, 0);
    client_leave(&game);
}

/* Each look at the clock takes a millisecond. */
static double slow_clock(void *user) {
    return ++*(double *)user;
}

TEST(a_slow_machine_does_less_in_a_tick_and_still_arrives) {
    double now = 0;
    client game = on_open_ground();
    stage_fill(game.world, (ww_cell){20, 0, -40}, (ww_cell){20, 2, 40}, "stone");
    ww_follower_destroy(game.follower);
    ww_host host = {.now_ms = slow_clock, .user = &now};
    assert_ok(ww_follower_create(&host, game.world, NULL, &game.follower, NULL));
    game.options.slice_ms = ww_follow_defaults().slice_ms;
    client_go(&game, (ww_cell){40, 0, 0});
    assert_int_equal(client_run(&game, 1), WW_FOLLOW_PLANNING);
    for (double before = now += 50; client_run(&game, 1) < WW_FOLLOW_ARRIVED; before = now += 50)
        assert_true(now - before < 12 && game.ticks < 400);
    client_expect_arrival(&game, (ww_cell){40, 0, 0});
    client_leave(&game);
}

TEST(ticks_in_a_row_share_their_time) {
    double now = 0, spent[2] = {0};
    for (int pauses = 0; pauses < 2; pauses++) {
        client game = on_open_ground();
        stage_fill(game.world, (ww_cell){20, 0, -40}, (ww_cell){20, 2, 40}, "stone");
        ww_follower_destroy(game.follower);
        ww_host host = {.now_ms = slow_clock, .user = &now};
        assert_ok(ww_follower_create(&host, game.world, NULL, &game.follower, NULL));
        game.options.slice_ms = 16;
        client_go(&game, (ww_cell){40, 0, 0});
        for (int tick = 0; tick < 4; tick++) {
            double before = now += 50 * pauses;
            assert_int_equal(client_run(&game, 1), WW_FOLLOW_PLANNING);
            spent[pauses] += now - before;
        }
        client_leave(&game);
    }
    assert_true(spent[1] >= 4 * 16 && spent[0] < 0.6 * spent[1]);
}

TEST(a_pillar_survives_a_slow_server) {
    for (int delay = 0; delay < 25; delay += 3) {
        client game = client_join(stage_with_floor(0), HOME, NULL);
        game.delay = delay;
        game.options.plan.abilities.place = game.blocks_left = 3;
        client_go(&game, (ww_cell){0, 3, 0});
        client_expect_arrival(&game, (ww_cell){0, 3, 0});
        client_leave(&game);
    }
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

TEST(it_notices_a_chunk_that_comes_as_another_goes) {
    ww_world *world;
    assert_ok(ww_world_create(NULL, WW_SURROUND_UNKNOWN, &world, NULL));
    load_chunk(world, -1);
    load_chunk(world, 0);
    client game = client_join(world, (ww_cell){1, 0, 8}, NULL);
    client_go(&game, (ww_cell){24, 0, 8});
    assert_int_equal(client_run(&game, 100), WW_FOLLOW_WAITING);
    assert_ok(ww_world_unload_chunk(world, (ww_chunk_pos){-1, 0}, NULL));
    load_chunk(world, 1);
    client_expect_arrival(&game, (ww_cell){24, 0, 8});
    client_leave(&game);
}

TEST(it_keeps_breathing_through_a_long_search) {
    const double heights[] = {7.95, 3};
    for (size_t i = 0; i < WW_COUNT(heights); i++) {
        client game = on_open_ground();
        stage_fill(game.world, (ww_cell){-8, 0, -8}, (ww_cell){8, 8, 8}, "stone");
        stage_fill(game.world, (ww_cell){-7, 0, -7}, (ww_cell){7, 8, 7}, "water");
        game.player = ww_player_at((ww_vector){0.5, heights[i], 0.5});
        game.options.slice_nodes = 1;
        ww_goal nowhere = {.kind = WW_GOAL_BLOCK, .block = WW_BLOCK_UNKNOWN};
        assert_ok(ww_follower_go(game.follower, &nowhere, 1, &game.options, NULL));
        assert_int_equal(client_run(&game, 400), WW_FOLLOW_PLANNING);
        assert_int_equal(game.player.breath, WW_PLAYER_BREATH);
        assert_true(game.player.damage == 0);
        client_go(&game, (ww_cell){8, 9, 0});
        client_expect_arrival(&game, (ww_cell){8, 9, 0});
        client_leave(&game);
    }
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
    seen = (ww_observation){.mobs = &(ww_mob){7, {.radius = -1}}, .mob_count = 1};
    assert_refused(ww_follower_tick(game.follower, &seen, &game.command, &error), &error,
                   WW_BAD_ARGUMENT, "mob 7");
    game.options.plan.greed = -1;
    assert_refused(ww_follower_go(game.follower, &(ww_goal){0}, 1, &game.options, &error), &error,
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
        cmocka_unit_test(it_gets_round_a_wall_built_in_its_way),
        cmocka_unit_test(it_recovers_from_shoves_and_teleports),
        cmocka_unit_test(it_starts_from_its_own_side_of_a_thin_wall),
        cmocka_unit_test(it_follows_a_moving_goal_without_stopping),
        cmocka_unit_test(it_stops_safely_when_asked),
        cmocka_unit_test(it_opens_doors_digs_bridges_and_pillars),
        cmocka_unit_test(it_digs_nothing_that_has_become_unsafe_or_built),
        cmocka_unit_test(it_notices_when_its_blocks_are_gone),
        cmocka_unit_test(a_door_that_will_not_open_is_given_up),
        cmocka_unit_test(a_player_who_is_held_fast_is_stuck),
        cmocka_unit_test(each_way_of_ending_has_its_name),
        cmocka_unit_test(small_slices_and_budgets_still_arrive),
        cmocka_unit_test(it_sets_off_during_a_long_search_and_joins_its_route),
        cmocka_unit_test(a_search_goes_on_between_ticks),
        cmocka_unit_test(a_second_search_spares_it_a_long_dig),
        cmocka_unit_test(a_second_search_that_is_slow_leaves_it_the_first_route),
        cmocka_unit_test(a_second_search_may_run_out_of_memory),
        cmocka_unit_test(a_mob_that_heads_for_the_route_resets_it_early),
        cmocka_unit_test(a_jump_that_it_accepts_also_lands_from_a_little_further_back),
        cmocka_unit_test(it_waits_for_a_dig_as_long_as_the_client_does),
        cmocka_unit_test(the_nudge_takes_the_servers_box_out_of_a_corner),
        cmocka_unit_test(a_slow_machine_does_less_in_a_tick_and_still_arrives),
        cmocka_unit_test(ticks_in_a_row_share_their_time),
        cmocka_unit_test(a_pillar_survives_a_slow_server),
        cmocka_unit_test(it_walks_on_as_chunks_arrive),
        cmocka_unit_test(it_notices_a_chunk_that_comes_as_another_goes),
        cmocka_unit_test(it_keeps_breathing_through_a_long_search),
        cmocka_unit_test(bad_input_releases_every_key),
        cmocka_unit_test(a_walk_leaves_the_world_as_it_was_even_without_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
