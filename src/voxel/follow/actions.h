/* Using, digging and placing the blocks that a step names, one after another. */
#ifndef WW_VOXEL_FOLLOW_ACTIONS_H
#define WW_VOXEL_FOLLOW_ACTIONS_H

#include "voxel/follow/path.h"
#include "wendway/follower.h"

/* One block's change. There is none under way while the action's kind is WW_ACTION_NONE. */
typedef struct ww_pending_action {
    ww_action action;
    ww_block before;
    bool underfoot;     /* a pillar's block, which is set from the top of a jump */
    bool under_way;     /* an attempt has begun */
    int32_t time_limit; /* ticks that one attempt may take */
    int32_t ticks, attempts;
} ww_pending_action;

/* The ticks that the player takes to break `block` from where they are. */
double ww_ticks_to_dig(ww_physics *physics, const ww_player *player, const ww_abilities *abilities,
                       ww_block block, int *tool);

/* The next job of the step after the one reached. */
ww_pending_action ww_next_action(const ww_path *path, ww_physics *physics, const ww_player *player,
                                 const ww_abilities *abilities);

bool ww_action_is_done(const ww_pending_action *job, const ww_world *world);

/* Adds the job's part to a command that holds the player in place. False once it has failed. */
bool ww_perform_action(ww_pending_action *job, ww_physics *physics, const ww_player *player,
                       ww_command *command);

#endif
