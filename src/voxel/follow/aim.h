/* Where to click on a block, so that the server sees a line from the eyes to that point. */
#ifndef WW_VOXEL_FOLLOW_AIM_H
#define WW_VOXEL_FOLLOW_AIM_H

#include "voxel/physics/physics.h"
#include "wendway/follower.h"

static inline ww_vector ww_eyes_of(const ww_player *player) {
    ww_vector at = player->position;
    return (ww_vector){at.x, at.y + ww_eye_height(player->pose), at.z};
}

/* Sets the action's `clicked`, `face` and `point`, to use or dig its cell. False if that point
 * cannot be seen from `eyes`. */
bool ww_aim_at_block(ww_physics *physics, ww_vector eyes, ww_action *action);

/* The same, for a player who may only look up or down from the level direction `heading`. The
 * action is unchanged if no point can be seen. */
bool ww_aim_along(ww_physics *physics, ww_vector eyes, ww_vector heading, ww_action *action);

/* Like ww_aim_at_block, to set a block in its cell. False if the best face cannot be seen from
 * `eyes`. */
bool ww_aim_to_place(ww_physics *physics, ww_vector eyes, ww_action *action);

#endif
