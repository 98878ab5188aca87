/* A game client for the follower to drive, with a server that answers late. */
#ifndef TESTS_PLAYER_CLIENT_H
#define TESTS_PLAYER_CLIENT_H

#include "base/random.h"
#include "player/stage.h"
#include "wendway/follower.h"

typedef struct client {
    ww_world *world; /* owned */
    ww_physics *physics;
    ww_follower *follower;
    ww_follow_options options;
    ww_player player;
    int32_t blocks_left;

    int delay;     /* ticks that the server takes over an action */
    bool deaf;     /* the server ignores every action */
    double jitter; /* each tick's look is off by up to this many radians */
    ww_random random;
    bool reports_pending; /* the client says when it still waits for the server */
    double yaw;
    ww_action pending;
    int answer_in;

    ww_command command; /* the last one */
    int ticks, plans, actions, jumps;
    int resets[WW_RESET_THREATENED + 1];
} client;

/* A player at rest at the centre of `cell`. `rules` may be NULL. */
client client_join(ww_world *world, ww_cell cell, const ww_rules *rules);
void client_leave(client *game);

static const ww_cell HOME = {0, 0, 0};

/* A player at HOME, on a wide floor or in a passage 1 wide and 2 high from x = 0 to 10. */
client on_open_ground(void);
client in_a_tunnel(void);

void client_go(client *game, ww_cell goal);

/* Runs until the follower ends or `ticks` have passed, and gives its state. */
ww_follow_state client_run(client *game, int ticks);

/* Runs to the end, which must find the player unhurt and at rest at the centre of `cell`. */
void client_expect_arrival(client *game, ww_cell cell);

#endif
