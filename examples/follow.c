/* A client's loop: once a tick, tell the follower where the player is and do what it says.
 *
 * Here the library's own physics moves the player and the program plays the server. A real client
 * sends the keys' result and the action over the network, and passes each chunk and block update
 * that comes back to ww_world_set_section and ww_world_set_block. */
#include <stdio.h>
#include <stdlib.h>

#include <wendway/wendway.h>

static ww_error error;

static void check(ww_status status) {
    if (status != WW_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static void set_block(ww_world *world, ww_cell cell, const char *name) {
    ww_block block;
    check(ww_world_parse_block(world, name, &block, &error));
    check(ww_world_set_block(world, cell, block, &error));
}

/* A walkway in the sky, with a gap to jump and a gate to open. */
static void build_walkway(ww_world *world) {
    for (int32_t x = 0; x <= 30; x++)
        if (x != 10 && x != 11)
            set_block(world, (ww_cell){x, 63, 0}, "oak_planks");
    set_block(world, (ww_cell){20, 64, 0}, "oak_fence_gate[facing=east]");
}

/* The server's part. With the default abilities, the only action is to use a block. */
static void use_block(ww_world *world, ww_cell cell) {
    ww_block swung = ww_block_swung(ww_world_block(world, cell));
    check(ww_world_set_block(world, cell, swung, &error));
}

int main(void) {
    ww_host host = ww_host_native();
    ww_world *world;
    ww_physics *physics;
    ww_follower *follower;
    check(ww_world_create(&host, WW_SURROUND_AIR, &world, &error));
    build_walkway(world);
    check(ww_physics_create(&host, world, NULL, &physics, &error));
    check(ww_follower_create(&host, world, NULL, &follower, &error));

    ww_player player = ww_player_at((ww_vector){0.5, 64, 0.5});
    check(ww_follower_go(follower, &(ww_goal){.cell = {30, 64, 0}}, 1, NULL, &error));

    ww_command command = {.state = WW_FOLLOW_IDLE};
    for (int tick = 0; command.state < WW_FOLLOW_ARRIVED; tick++) {
        ww_observation seen = {.position = player.position,
                               .velocity = player.velocity,
                               .on_ground = player.on_ground,
                               .breath = player.breath};
        ww_follow_state before = command.state;
        check(ww_follower_tick(follower, &seen, &command, &error));
        if (command.state != before)
            printf("tick %3d at x = %5.2f: %s\n", tick, player.position.x,
                   ww_follow_state_name(command.state));
        if (command.action.begin)
            use_block(world, command.action.cell);
        check(ww_physics_tick(physics, &player, &command.controls, &error));
    }

    ww_follower_destroy(follower);
    ww_physics_destroy(physics);
    ww_world_destroy(world);
    return command.state == WW_FOLLOW_ARRIVED ? EXIT_SUCCESS : EXIT_FAILURE;
}
