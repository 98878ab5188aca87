/* The game's known figures, and the mechanics that prismarine-physics lacks. The rest is held
 * against that package in tests/js/physics.test.js. */
#include <math.h>
#include <string.h>

#include "base/random.h"
#include "player/stage.h"
#include "wendway/physics.h"

#define EAST .look = {1, 0, 0}

static ww_player after(const ww_world *world, ww_player player, ww_controls keys, int ticks) {
    ww_physics *physics;
    assert_ok(ww_physics_create(NULL, world, NULL, &physics, NULL));
    while (ticks-- > 0)
        assert_ok(ww_physics_tick(physics, &player, &keys, NULL));
    ww_physics_destroy(physics);
    return player;
}

static ww_player standing(double x, double y) {
    return ww_player_at((ww_vector){x, y, 0.5});
}

/* In blocks a second, once up to speed. */
static ww_vector pace_of(const ww_world *world, ww_player player, ww_controls keys) {
    player = after(world, player, keys, 60);
    ww_vector from = player.position, to = after(world, player, keys, 60).position;
    return (ww_vector){(to.x - from.x) / 3, (to.y - from.y) / 3, (to.z - from.z) / 3};
}

TEST(speeds_are_the_games) {
    ww_world *world = stage_with_floor(30);
    ww_player player = standing(-29, 0);
    ww_controls keys = {.forward = true, EAST};
    assert_near(pace_of(world, player, keys).x, 4.317, 0.001);
    keys.sneak = true;
    assert_near(pace_of(world, player, keys).x, 1.295, 0.001);
    keys = (ww_controls){.forward = true, .sprint = true, EAST};
    assert_near(pace_of(world, player, keys).x, 5.612, 0.001);
    keys.jump = true;
    assert_near(pace_of(world, player, keys).x, 7.126, 0.002);
    keys.jump = false;
    player.effects.hungry = true;
    assert_near(pace_of(world, player, keys).x, 4.317, 0.001);
    player.effects.extra_speed = 0.4;
    assert_near(pace_of(world, player, keys).x, 4.317 * 1.4, 0.002);

    stage_fill(world, (ww_cell){-30, -1, 0}, (ww_cell){30, -1, 0}, "soul_sand");
    assert_near(pace_of(world, standing(-29, 0), (ww_controls){.forward = true, EAST}).x, 2.508,
                0.001);
    assert_near(after(world, standing(0, -0.125), (ww_controls){.jump = true}, 6).position.y,
                1.2522 - 0.125, 0.0001);
    ww_world_destroy(world);
}

TEST(swimming_and_flying_speeds_are_the_games) {
    ww_world *world = stage_with_floor(0);
    ww_player player = standing(0.5, 3);
    player.effects.may_fly = true;
    ww_controls keys = {.forward = true, .fly = true, EAST};
    assert_near(pace_of(world, player, keys).x, 10.89, 0.02);
    keys.sprint = keys.jump = true;
    assert_near(pace_of(world, player, keys).x, 21.78, 0.04);
    assert_near(pace_of(world, player, keys).y, 7.5, 0.001);

    stage_fill(world, (ww_cell){-2, 0, -2}, (ww_cell){30, 8, 2}, "water");
    keys = (ww_controls){.forward = true, .sprint = true, EAST};
    assert_near(pace_of(world, standing(0.5, 3), keys).x, 3.92, 0.01);
    assert_int_equal(after(world, standing(0.5, 3), keys, 5).pose, WW_POSE_SWIMMING);
    ww_world_destroy(world);
}

TEST(a_crouching_player_fits_under_a_slab_and_stays_down_there) {
    ww_world *world = stage_with_floor(9);
    stage_fill(world, (ww_cell){2, 1, 0}, (ww_cell){8, 1, 0}, "stone_slab[type=top]");
    ww_controls keys = {.forward = true, EAST};
    assert_near(after(world, standing(0.5, 0), keys, 40).position.x, 1.7, 1e-9);
    keys.sneak = true;
    ww_player under = after(world, standing(0.5, 0), keys, 40);
    keys.sneak = false;
    assert_near(after(world, under, keys, 20).position.x - under.position.x, 1.295, 0.001);
    ww_world_destroy(world);
}

TEST(every_climbable_is_climbed) {
    const char *names[] = {"ladder", "vine", "twisting_vines_plant", "cave_vines", "scaffolding"};
    for (size_t i = 0; i < WW_COUNT(names); i++) {
        ww_world *world = stage_with_floor(1);
        stage_fill(world, (ww_cell){0, 0, 0}, (ww_cell){0, 29, 0}, names[i]);
        ww_controls down = {.sneak = strcmp(names[i], "scaffolding") == 0};
        assert_near(pace_of(world, standing(0.5, 0), (ww_controls){.jump = true}).y, 2.352, 0.001);
        assert_near(pace_of(world, standing(0.5, 29), down).y, -3, 0.001);
        ww_controls stay = {.sneak = !down.sneak};
        assert_near(pace_of(world, standing(0.5, 29), stay).y, 0, 1e-9);
        assert_near(after(world, standing(0.5, 29), down, 250).damage, 0, 0);
        ww_world_destroy(world);
    }
}

TEST(sneaking_stops_at_an_edge) {
    ww_world *world = stage_with_floor(1);
    ww_controls keys = {.forward = true, .sneak = true, .look = {1, 0, 0.7}};
    ww_vector at = after(world, standing(0.5, 0), keys, 100).position;
    assert_near(at.y, 0, 0);
    assert_near(at.x, 2.27, 0.03);
    assert_near(at.z, 2.27, 0.03);
    ww_world_destroy(world);
}

TEST(falls_hurt_as_in_the_game) {
    static const struct {
        const char *landing;
        double height, damage;
    } cases[] = {
        {"stone", 3, 0},        {"stone", 3.25, 1},
        {"stone", 10, 7},       {"water", 60, 0},
        {"vine", 8, 0},         {"cobweb", 30, 0},
        {"slime_block", 20, 0}, {"pointed_dripstone[thickness=tip,vertical_direction=up]", 2, 3},
    };
    for (size_t i = 0; i < WW_COUNT(cases); i++) {
        ww_world *world = stage_with_floor(1);
        stage_set(world, (ww_cell){0, 0, 0}, cases[i].landing);
        ww_player player = standing(0.5, 1 + cases[i].height);
        player.on_ground = false;
        require(after(world, player, (ww_controls){0}, 200).damage == cases[i].damage, "%s from %g",
                cases[i].landing, cases[i].height);
        player.effects.creative = true;
        assert_near(after(world, player, (ww_controls){0}, 200).damage, 0, 0);
        ww_world_destroy(world);
    }
}

TEST(a_fall_counts_from_the_top_of_a_jump) {
    ww_world *world = stage_with_floor(9);
    stage_set(world, (ww_cell){0, 1, 0}, "stone");
    ww_controls keys = {.forward = true, EAST};
    assert_near(after(world, standing(0.9, 2), keys, 25).damage, 0, 0);
    keys.jump = true;
    assert_near(after(world, standing(0.9, 2), keys, 25).damage, 1, 0);
    ww_world_destroy(world);
}

TEST(a_vine_that_is_entered_in_the_tick_of_landing_breaks_no_fall) {
    ww_world *world = stage_with_floor(1);
    stage_set(world, (ww_cell){0, 0, 0}, "vine");
    ww_player player = standing(0.5, 1.05);
    player.on_ground = false;
    player.fall = 10;
    player.velocity.y = -1.1;
    assert_near(after(world, player, (ww_controls){0}, 20).damage, 9, 0);
    player.velocity.y = -1;
    assert_near(after(world, player, (ww_controls){0}, 20).damage, 0, 0);
    ww_world_destroy(world);
}

TEST(harmful_blocks_hurt) {
    static const struct {
        const char *name;
        int32_t y;
    } blocks[] = {{"lava", 0},
                  {"fire", 0},
                  {"sweet_berry_bush[age=3]", 0},
                  {"cactus", 0},
                  {"magma_block", -1}};
    for (size_t i = 0; i < WW_COUNT(blocks); i++) {
        ww_world *world = stage_with_floor(9);
        stage_set(world, (ww_cell){2, blocks[i].y, 0}, blocks[i].name);
        ww_controls keys = {.forward = true, EAST};
        require(after(world, standing(0.5, 0), keys, 20).damage > 0, "%s", blocks[i].name);
        assert_near(after(world, ww_player_at((ww_vector){0.5, 0, 1.5}), keys, 20).damage, 0, 0);
        ww_world_destroy(world);
    }
}

TEST(powder_snow_freezes_after_seven_seconds) {
    ww_world *world = stage_with_floor(1);
    stage_set(world, (ww_cell){0, 0, 0}, "powder_snow");
    assert_near(after(world, standing(0.5, 0), (ww_controls){0}, 139).damage, 0, 0);
    assert_near(after(world, standing(0.5, 0), (ww_controls){0}, 141).damage, 1, 0);
    ww_world_destroy(world);
}

TEST(breath_runs_out_and_comes_back) {
    ww_world *world = stage_with_floor(1);
    stage_fill(world, (ww_cell){0, 0, 0}, (ww_cell){0, 2, 0}, "water");
    ww_player player = after(world, standing(0.5, 0), (ww_controls){0}, 319);
    assert_int_equal(player.breath, -19);
    assert_near(player.damage, 0, 0);
    player = after(world, player, (ww_controls){0}, 1);
    assert_near(player.damage, 2, 0);
    assert_int_equal(after(world, player, (ww_controls){.jump = true}, 100).breath, 300);
    player.effects.water_breathing = true;
    assert_near(after(world, player, (ww_controls){0}, 100).damage, 2, 0);
    ww_world_destroy(world);
}

TEST(an_edit_between_ticks_is_seen) {
    ww_world *world = stage_with_floor(1);
    ww_physics *physics;
    assert_ok(ww_physics_create(NULL, world, NULL, &physics, NULL));
    ww_player player = standing(0.5, 0);
    assert_ok(ww_physics_tick(physics, &player, &(ww_controls){0}, NULL));
    assert_true(player.on_ground);
    stage_set(world, (ww_cell){0, -1, 0}, "air");
    assert_ok(ww_physics_tick(physics, &player, &(ww_controls){0}, NULL));
    assert_false(player.on_ground);
    ww_physics_destroy(physics);
    ww_world_destroy(world);
}

/* Rounding must never let a player slip into a wall, at any size of coordinate. */
TEST(walls_hold_far_from_the_origin) {
    ww_random random = {5};
    for (int32_t x = 1; x < WW_WORLD_MAX_XZ; x *= 2) {
        ww_world *world = stage_with_floor(0);
        stage_fill(world, (ww_cell){x - 2, -1, 0}, (ww_cell){x + 2, 2, 0}, "stone");
        stage_fill(world, (ww_cell){x - 1, 0, 0}, (ww_cell){x, 2, 0}, "air");
        for (int side = -1; side <= 1; side += 2) {
            ww_player player = standing(x - 0.5 + ww_random_fraction(&random), 0);
            player = after(world, player, (ww_controls){.forward = true, .look.x = side}, 30);
            assert_near(player.position.x, x + 0.7 * side, 1e-6);
        }
        ww_world_destroy(world);
    }
}

TEST(bad_numbers_are_refused) {
    ww_world *world = stage_with_floor(1);
    ww_physics *physics;
    ww_error error;
    assert_ok(ww_physics_create(NULL, world, NULL, &physics, NULL));
    ww_player player = standing(NAN, 0);
    ww_controls keys = {0};
    assert_refused(ww_physics_tick(physics, &player, &keys, &error), &error, WW_BAD_ARGUMENT,
                   "position");
    player = standing(0, 0);
    player.velocity.y = 1e9;
    assert_refused(ww_physics_tick(physics, &player, &keys, &error), &error, WW_BAD_ARGUMENT,
                   "velocity");
    player = standing(0, 0);
    keys.look.x = INFINITY;
    assert_refused(ww_physics_tick(physics, &player, &keys, &error), &error, WW_BAD_ARGUMENT,
                   "look");
    ww_physics_destroy(physics);
    ww_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(speeds_are_the_games),
        cmocka_unit_test(swimming_and_flying_speeds_are_the_games),
        cmocka_unit_test(a_crouching_player_fits_under_a_slab_and_stays_down_there),
        cmocka_unit_test(every_climbable_is_climbed),
        cmocka_unit_test(sneaking_stops_at_an_edge),
        cmocka_unit_test(falls_hurt_as_in_the_game),
        cmocka_unit_test(a_fall_counts_from_the_top_of_a_jump),
        cmocka_unit_test(a_vine_that_is_entered_in_the_tick_of_landing_breaks_no_fall),
        cmocka_unit_test(harmful_blocks_hurt),
        cmocka_unit_test(powder_snow_freezes_after_seven_seconds),
        cmocka_unit_test(breath_runs_out_and_comes_back),
        cmocka_unit_test(an_edit_between_ticks_is_seen),
        cmocka_unit_test(walls_hold_far_from_the_origin),
        cmocka_unit_test(bad_numbers_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
