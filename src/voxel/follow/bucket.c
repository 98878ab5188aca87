/* A long fall into water that the player pours just before landing, and scoops up again. */
#include "voxel/follow/follower.h"

#define EQUIP_TICKS 2
#define ANSWER_TICKS 30
#define LANDED_TICKS 2 /* a server may judge the fall in its own tick, and must find the water */
#define ATTEMPTS 3
#define RAISED 0.39 /* some servers look for water only from the second block below the eyes */
#define STEEP 1000  /* a look this far down for each block ahead still tells the keys their way */

static ww_action bucket_action(ww_action_kind kind, ww_vector feet, bool begin) {
    ww_cell cell = ww_cell_of(feet);
    return (ww_action){.kind = kind,
                       .begin = begin,
                       .cell = cell,
                       .clicked = {cell.x, cell.y - 1, cell.z},
                       .face.y = 1,
                       .tool = -1,
                       .point = feet};
}

static void look_down(ww_controls *keys) {
    double level = ww_distance_xz(keys->look, (ww_vector){0, 0, 0});
    keys->look.y = level > 0 ? -STEEP * level : -1;
}

bool ww_take_bucket(ww_follower *follower, ww_command *command) {
    int32_t ticks = follower->tracking.waited_ticks;
    command->action = bucket_action(WW_ACTION_HOLD_BUCKET, follower->player.position, ticks == 0);
    return ticks >= EQUIP_TICKS && !follower->seen.action_pending;
}

void ww_pour_in_time(ww_follower *follower, const ww_maneuver *maneuver, ww_command *command) {
    const ww_player *player = &follower->player;
    if (!maneuver->bucket || ww_is_supported(follower->physics, player))
        return;
    look_down(&command->controls);
    if (player->position.y - maneuver->target.at.y > WW_POURING_HEIGHT)
        return;
    command->action = bucket_action(WW_ACTION_POUR, maneuver->target.at, true);
    follower->tracking.poured = (ww_poured_water){.is_out = true, .at = maneuver->target.at};
}

/* Against the current of the water as it spreads. */
static ww_controls stay_over_source(ww_follower *follower) {
    const ww_poured_water *water = &follower->tracking.poured;
    ww_controls keys = {.look = follower->last_controls.look};
    if (water->landed_ticks > 0) {
        ww_maneuver maneuver = ww_maneuver_to_rest((ww_target){water->at, WW_STANDING});
        maneuver.ticks = 1;
        maneuver.facing = keys.look;
        keys = ww_maneuver_steer(follower->physics, &maneuver, &follower->player);
    }
    keys.jump = water->attempts > 0 && water->ticks >= ANSWER_TICKS;
    keys.sneak = false;
    look_down(&keys);
    return keys;
}

/* The first attempt is made from the ground, and the others afloat. */
static bool is_time_to_scoop(const ww_poured_water *water, const ww_player *player) {
    if (water->attempts == 0)
        return water->landed_ticks > LANDED_TICKS || water->ticks >= ANSWER_TICKS;
    return water->ticks >= (player->position.y > water->at.y + RAISED ? 1 : 2) * ANSWER_TICKS;
}

bool ww_scoop_up(ww_follower *follower, ww_command *command) {
    ww_poured_water *water = &follower->tracking.poured;
    bool is_there = ww_form_above(follower->physics, water->at, 0)->traits & WW_TRAIT_WATER;
    water->landed_ticks += follower->player.on_ground;
    bool begins = is_there && is_time_to_scoop(water, &follower->player);
    if (begins) {
        water->attempts++;
        water->ticks = 0;
    }
    water->is_out = is_there ? water->attempts <= ATTEMPTS
                             : water->attempts == 0 && water->ticks < ANSWER_TICKS;
    water->ticks++;
    if (!water->is_out)
        return false;
    command->controls = stay_over_source(follower);
    command->action =
        bucket_action(water->attempts ? WW_ACTION_SCOOP : WW_ACTION_POUR, water->at, begins);
    return true;
}
