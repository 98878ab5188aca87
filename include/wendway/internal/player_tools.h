/* What only the faces need of the follower. */
#ifndef WENDWAY_INTERNAL_PLAYER_TOOLS_H
#define WENDWAY_INTERNAL_PLAYER_TOOLS_H

#include "wendway/follower.h"

/* Limits the abilities to what a player with those effects can do in that physics, as the follower
 * does before each search. */
void ww_fit_abilities(ww_plan_options *options, ww_rules rules, const ww_effects *effects);

#endif
