/* Using, digging and placing the blocks that a step names, one after another. */
#ifndef WW_VOXEL_FOLLOW_WORK_H
#define WW_VOXEL_FOLLOW_WORK_H

#include "voxel/follow/course.h"
#include "wendway/follower.h"

/* One block's change. There is none under way while the action's kind is WW_ACTION_NONE. */
typedef struct ww_job_in_hand {
    ww_action action;
    ww_block before;
    bool underfoot;   /* a pillar's block, which is set from the top of a jump */
    bool under_way;   /* an attempt has begun */
    int32_t patience; /* ticks that one attempt may take */
    int32_t ticks, attempts;
} ww_job_in_hand;

/* The ticks that the player takes to break `block` from where they are. */
double ww_ticks_to_dig(ww_physics *physics, const ww_player *player, const ww_abilities *abilities,
                       ww_block block, int *tool);

/* The next job of the step after the one reached. */
ww_job_in_hand ww_job_take(const ww_course *course, ww_physics *physics, const ww_player *player,
                           const ww_abilities *abilities);

bool ww_job_is_done(const ww_job_in_hand *job, const ww_world *world);

/* Adds the job's part to a command that holds the player in place. False once it has failed. */
bool ww_job_work(ww_job_in_hand *job, ww_physics *physics, const ww_player *player,
                 ww_command *command);

#endif
