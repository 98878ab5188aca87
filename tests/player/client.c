#include "player/client.h"

#include <math.h>

enum { LONGEST_RUN = 20000 };

client client_join(ww_world *world, ww_cell cell, const ww_rules *rules) {
    client game = {.world = world, .options = ww_follow_defaults(), .delay = 2};
    game.options.slice_ms = 0; /* so that a run does not depend on the clock */
    double feet = cell.y;
    ww_world_can_stand(world, cell, &feet);
    game.player = ww_player_at((ww_vector){cell.x + 0.5, feet, cell.z + 0.5});
    assert_ok(ww_physics_create(NULL, world, rules, &game.physics, NULL));
    assert_ok(ww_follower_create(NULL, world, rules, &game.follower, NULL));
    return game;
}

void client_leave(client *game) {
    ww_follower_destroy(game->follower);
    ww_physics_destroy(game->physics);
    ww_world_destroy(game->world);
}

client on_open_ground(void) {
    return client_join(stage_with_floor(45), HOME, NULL);
}

client in_a_tunnel(void) {
    ww_world *world = stage_with_floor(0);
    stage_fill(world, (ww_cell){-1, -1, -1}, (ww_cell){11, 2, 1}, "bedrock");
    stage_fill(world, HOME, (ww_cell){10, 1, 0}, "air");
    return client_join(world, HOME, NULL);
}

void client_go(client *game, ww_cell goal) {
    assert_ok(ww_follower_go(game->follower, &(ww_goal){.cell = goal}, 1, &game->options, NULL));
}

static void carry_out(client *game, ww_action action) {
    ww_cell cell = action.cell, upper = {cell.x, cell.y + 1, cell.z};
    ww_block block = WW_BLOCK_AIR;
    if (action.kind == WW_ACTION_USE) {
        block = ww_block_swung(ww_world_block(game->world, cell));
        if (ww_block_form_of(block)->traits & WW_TRAIT_DOOR)
            assert_ok(ww_world_set_block(game->world, upper,
                                         ww_block_swung(ww_world_block(game->world, upper)), NULL));
    } else if (action.kind == WW_ACTION_PLACE) {
        assert_true(ww_block_form_of(ww_world_block(game->world, action.clicked))->traits &
                    WW_TRAIT_SOLID);
        assert_int_equal(action.clicked.x + action.face.x, cell.x);
        assert_int_equal(action.clicked.y + action.face.y, cell.y);
        assert_int_equal(action.clicked.z + action.face.z, cell.z);
        assert_true(game->blocks_left-- > 0);
        block = WW_BLOCK_STONE;
    }
    assert_ok(ww_world_set_block(game->world, cell, block, NULL));
}

static void serve(client *game) {
    if (game->command.action.begin) {
        game->actions++;
        game->pending = game->command.action;
        game->answer_in = game->deaf ? 0 : game->delay + 1;
    }
    if (game->answer_in > 0 && --game->answer_in == 0)
        carry_out(game, game->pending);
}

static void move(client *game) {
    ww_controls keys = game->command.controls;
    ww_vector look = keys.look;
    assert_near(look.x * look.x + look.y * look.y + look.z * look.z, 1, 1e-9);
    double level = hypot(look.x, look.z), yaw = game->yaw * M_PI / 180;
    assert_near(-sin(yaw) * level, look.x, 1e-9);
    assert_near(cos(yaw) * level, look.z, 1e-9);
    double turn = (2 * ww_random_fraction(&game->random) - 1) * game->jitter;
    keys.look = (ww_vector){look.x - look.z * turn, look.y, look.z + look.x * turn};
    game->jumps += keys.jump && game->player.on_ground;
    assert_ok(ww_physics_tick(game->physics, &game->player, &keys, NULL));
}

ww_follow_state client_run(client *game, int ticks) {
    const ww_player *player = &game->player;
    for (; ticks > 0; ticks--, game->ticks++) {
        ww_observation seen = {.position = player->position,
                               .velocity = player->velocity,
                               .on_ground = player->on_ground,
                               .effects = player->effects,
                               .breath = -1,
                               .yaw = game->yaw,
                               .action_pending = game->reports_pending && game->answer_in > 0,
                               .blocks_left = game->blocks_left};
        ww_error error;
        require(ww_follower_tick(game->follower, &seen, &game->command, &error) == WW_OK, "%s",
                error.message);
        assert_near(game->command.yaw, game->yaw, 180.001);
        game->yaw = game->command.yaw;
        game->plans += game->command.planned;
        game->resets[game->command.reset]++;
        if (game->command.state >= WW_FOLLOW_ARRIVED) {
            ww_controls keys = game->command.controls;
            assert_false(keys.forward || keys.back || keys.left || keys.right || keys.jump ||
                         keys.sprint || keys.sneak || game->command.action.kind);
            break;
        }
        move(game);
        serve(game);
    }
    return game->command.state;
}

void client_expect_arrival(client *game, ww_cell cell) {
    ww_follow_state end = client_run(game, LONGEST_RUN);
    ww_vector at = game->player.position;
    require(end == WW_FOLLOW_ARRIVED, "%s at %g,%g,%g", ww_follow_state_name(end), at.x, at.y,
            at.z);
    double slack = game->player.in_water ? 0.1 : 0.05;
    assert_near(at.x, cell.x + 0.5, slack);
    assert_near(floor(at.y), cell.y, 0);
    assert_near(at.z, cell.z + 0.5, slack);
    assert_near(hypot(game->player.velocity.x, game->player.velocity.z), 0, slack / 3);
    assert_near(game->player.damage, 0, 0);
}
