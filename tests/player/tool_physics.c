/* Lends the physics to tests/js/physics.test.js.
 *
 *   tool_physics VERSION prismarine|physics-util
 *
 * Reads lines of "X Y Z BLOCK", which sets a block, and of "tick" and the numbers named below,
 * which prints the player's position, velocity and contact after one tick. A line "new" starts
 * a new player; otherwise the states that the numbers leave out carry over. */
#include <stdio.h>
#include <string.h>

#include "player/stage.h"
#include "wendway/physics.h"

static double number(char **text) {
    return strtod(*text, text);
}

static ww_vector vector(char **text) {
    double x = number(text), y = number(text);
    return (ww_vector){x, y, number(text)};
}

static ww_player tick(ww_physics *physics, ww_player player, char *text) {
    player.position = vector(&text);
    player.velocity = vector(&text);
    player.on_ground = number(&text);
    player.jump_wait = (int32_t)number(&text);
    player.effects.extra_speed = number(&text);
    player.effects.jump_boost = (int32_t)number(&text);
    player.effects.levitation = (int32_t)number(&text);
    player.effects.depth_strider = (int32_t)number(&text);
    player.effects.slow_falling = number(&text);
    player.effects.dolphins_grace = number(&text);
    ww_controls keys = {.look = vector(&text)};
    bool *order[] = {&keys.forward, &keys.back,   &keys.left, &keys.right,
                     &keys.jump,    &keys.sprint, &keys.sneak};
    for (size_t i = 0; i < sizeof order / sizeof order[0]; i++)
        *order[i] = number(&text);
    assert_ok(ww_physics_tick(physics, &player, &keys, NULL));
    ww_vector at = player.position, velocity = player.velocity;
    printf("[%.17g, %.17g, %.17g, %.17g, %.17g, %.17g, %d, %d]\n", at.x, at.y, at.z, velocity.x,
           velocity.y, velocity.z, player.on_ground, player.jump_wait);
    return player;
}

int main(int argc, char **argv) {
    require(argc == 3, "give the game's version and the engine");
    ww_world *world;
    ww_physics *physics;
    ww_rules rules = {.version = (int32_t)number(&argv[1]),
                      .prismarine = true,
                      .physics_util = strcmp(argv[2], "physics-util") == 0};
    ww_player player = ww_player_at((ww_vector){0});
    assert_ok(ww_world_create(NULL, WW_SURROUND_AIR, &world, NULL));
    assert_ok(ww_physics_create(NULL, world, &rules, &physics, NULL));
    for (char line[1024]; fgets(line, sizeof line, stdin);) {
        char *text = line;
        line[strcspn(line, "\n")] = 0;
        if (strncmp(line, "tick", 4) == 0) {
            player = tick(physics, player, line + 4);
        } else if (strcmp(line, "new") == 0) {
            player = ww_player_at((ww_vector){0});
        } else {
            ww_vector at = vector(&text);
            stage_set(world, (ww_cell){(int32_t)at.x, (int32_t)at.y, (int32_t)at.z}, text + 1);
        }
    }
    ww_physics_destroy(physics);
    ww_world_destroy(world);
    return 0;
}
