/* Using, digging and placing blocks, one after another. */
#ifndef WW_VOXEL_FOLLOW_ACTIONS_H
#define WW_VOXEL_FOLLOW_ACTIONS_H

#include "voxel/follow/path.h"
#include "wendway/follower.h"

/* How many times as long a dig takes off the ground, and again with the eyes under water. */
#define WW_DIG_SLOWDOWN 5

/* One block's change. There is none in hand while the action's kind is WW_ACTION_NONE. */
typedef struct ww_pending_action {
    ww_action action;
    ww_block before;
    size_t step;      /* of the path, whose job it is */
    double dig_ticks; /* on dry ground */
    double progress;  /* of a dig on the way, from 0 to at most 1 */
    bool refills;     /* sand will fall into the cell once it is dug */
    bool underfoot;   /* a pillar's block, which is set from the top of a jump */
    bool leans;       /* a bridge's block, which is set from `stance`, just past the edge */
    ww_vector stance;
    bool under_way;     /* an attempt has begun */
    int32_t time_limit; /* of one attempt */
    int32_t ticks, attempts;
    int32_t client_ticks; /* for which the client has said that it is still busy */
} ww_pending_action;

/* How many times as long as on dry ground the player takes to dig from where they are. */
double ww_dig_slowdown(ww_physics *physics, const ww_player *player);

ww_pending_action ww_action_to_dig(ww_physics *physics, const ww_player *player,
                                   const ww_abilities *abilities, ww_cell cell);

/* The next action of step `index`. */
ww_pending_action ww_next_action(const ww_path *path, size_t index, ww_physics *physics,
                                 const ww_player *player, const ww_abilities *abilities);

static inline bool ww_walks(const ww_controls *keys) {
    return keys->forward || keys->back || keys->left || keys->right;
}

bool ww_action_is_done(const ww_pending_action *job, const ww_world *world);

/* Adds the action's part to a command that holds the player in place. False once it has failed. */
bool ww_perform_action(ww_pending_action *job, ww_physics *physics, const ww_player *player,
                       const ww_observation *seen, ww_command *command);

#endif
