/* Ruling out dives. A sea has far more cells under its surface than on it, and each may be reached
 * with many amounts of air, but in open water nothing beats a swim along the top and a dive. */
#ifndef WW_VOXEL_PLAN_DIVES_H
#define WW_VOXEL_PLAN_DIVES_H

#include "voxel/plan/search.h"

/* Whether a box to avoid may lie in or beside the column, at any depth. */
bool ww_may_bar_dive(const ww_cost_model *model, ww_cell column);

/* Whether a straight dive from the surface, as the search has reached that, gets to the cell for no
 * more than `cost` and `air`. The costs there must be uniform. */
bool ww_straight_dive_serves(ww_astar *search, ww_cell cell, uint32_t cost, uint32_t air);

#endif
