/* Standing, crouching, swimming and sprinting: the states that outlast a press of their key. The
 * rules follow Botcraft's PhysicsManager, but a sprint also ends when its key is released. */
#include "voxel/physics/physics.h"

static bool has_room(ww_physics *physics, const ww_player *player, ww_pose pose) {
    return !ww_is_obstructed(physics, ww_body_in_pose(player->position, pose));
}

void ww_update_pose(ww_physics *physics, ww_player *player, bool sneak) {
    ww_pose wanted = player->sprint_swimming    ? WW_POSE_SWIMMING
                     : sneak && !player->flying ? WW_POSE_CROUCHING
                                                : WW_POSE_STANDING;
    if (!ww_has_poses(physics->rules))
        wanted = player->pose = WW_POSE_STANDING;
    /* A box no taller than the present one fits. */
    while (wanted < WW_MIN(player->pose, WW_POSE_SWIMMING) && !has_room(physics, player, wanted))
        wanted++;
    player->pose = wanted;
}

static bool moves_slowly(ww_physics *physics, const ww_player *player, bool in_water) {
    if (player->flying)
        return false;
    if (player->pose == WW_POSE_SWIMMING && !has_room(physics, player, WW_POSE_CROUCHING))
        return !in_water && physics->rules.engine == WW_ENGINE_GAME; /* crawling */
    return !player->sprint_swimming &&
           (player->sneak_held ||
            (player->pose != WW_POSE_STANDING && !has_room(physics, player, WW_POSE_STANDING)));
}

static bool keeps_sprinting(const ww_physics *physics, const ww_player *player,
                            const ww_controls *controls, ww_immersion immersion) {
    bool forward = controls->forward && !controls->back;
    bool swims =
        physics->rules.engine == WW_ENGINE_GAME ? player->sprint_swimming : immersion.under_water;
    if (swims)
        return forward || player->on_ground || controls->sneak;
    return forward && (!player->against_wall || player->slid_along_wall) &&
           (!immersion.water || immersion.under_water);
}

bool ww_update_gait(ww_physics *physics, ww_player *player, const ww_controls *controls,
                    ww_immersion immersion) {
    bool wanted = controls->sprint && !player->effects.hungry;
    if (physics->rules.engine == WW_ENGINE_PRISMARINE && !player->flying) {
        player->sprinting = wanted;
        return controls->sneak;
    }
    player->sprint_swimming =
        player->sprinting && immersion.water && physics->rules.version >= 13 &&
        (player->sprint_swimming ||
         (immersion.under_water &&
          ww_form_above(physics, player->position, 0)->traits & WW_TRAIT_WATER));
    bool slow = moves_slowly(physics, player, immersion.water);
    bool may_start = controls->forward && !controls->back &&
                     (immersion.under_water || (!slow && !immersion.water));
    bool was_sprinting = player->sprinting && !(slow && physics->rules.version >= 21);
    player->sprinting = wanted && (was_sprinting || may_start) &&
                        keeps_sprinting(physics, player, controls, immersion);
    return slow;
}
