/* The game's break times. */
#ifndef WW_VOXEL_MOVES_TOOLS_H
#define WW_VOXEL_MOVES_TOOLS_H

#include "wendway/planner.h"

/* Like ww_dig_ticks, for a player whose digging is `speed` times as fast as usual. */
double ww_dig_ticks_at_speed(ww_block block, const ww_tool *tools, size_t tool_count, double speed,
                             int *best);

#endif
