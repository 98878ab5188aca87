/* Using, digging and placing blocks, one after another. */
#ifndef WW_VOXEL_FOLLOW_ACTIONS_H
#define WW_VOXEL_FOLLOW_ACTIONS_H

#include "voxel/follow/path.h"
#include "wendway/follower.h"

/* One block's change. There is none in hand while the action's kind is WW_ACTION_NONE. */
typedef struct ww_pending_action {
    ww_action action;
    ww_block before;
    bool refills;   /* sand will fall into the cell once it is dug */
    bool underfoot; /* a pillar's block, which is set from the top of a jump */
    bool leans;     /* a bridge's block, which is set from `stance`, just past the edge */
    ww_vector stance;
    bool under_way;     /* an attempt has begun */
    int32_t time_limit; /* of one attempt */
    int32_t ticks, attempts;
    int32_t client_ticks; /* for which the client has said that it is still busy */
} ww_pending_action;

/* The ticks that the player takes to break `block` from where they are. */
double ww_ticks_to_dig(ww_physics *physics, const ww_player *player, const ww_abilities *abilities,
                       ww_block block, int *tool);

ww_pending_action ww_action_to_dig(ww_physics *physics, const ww_player *player,
                                   const ww_abilities *abilities, ww_cell cell);

/* The next action of the step after the one reached. */
ww_pending_action ww_next_action(const ww_path *path, ww_physics *physics, const ww_player *player,
                                 const ww_abilities *abilities);

bool ww_action_is_done(const ww_pending_action *job, const ww_world *world);

/* Adds the action's part to a command that holds the player in place. False once it has failed. */
bool ww_perform_action(ww_pending_action *job, ww_physics *physics, const ww_player *player,
                       const ww_observation *seen, ww_command *command);

#endif
