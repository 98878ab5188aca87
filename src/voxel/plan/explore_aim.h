/* Where to explore toward, for goals that are not tied to a place. */
#ifndef WW_VOXEL_PLAN_EXPLORE_AIM_H
#define WW_VOXEL_PLAN_EXPLORE_AIM_H

#include "voxel/plan/goals.h"

typedef enum ww_aim {
    WW_AIM_NOWHERE,  /* nothing tells how far off the goal is */
    WW_AIM_ANYWHERE, /* it is a height, to which any ground may lead */
    WW_AIM_AT_PLACE
} ww_aim;

/* With WW_AIM_AT_PLACE, a custom goal has become the columns in which its estimate is least, as far
 * as a descent from `from` shows. Any other goal is unchanged. */
ww_aim ww_aim_of(ww_goal *goal, ww_cell from);

#endif
