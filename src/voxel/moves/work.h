/* Moves that dig or place first. Each proposes its changes, and is kept only if the ordinary move
 * then leads where it meant to. */
#ifndef WW_VOXEL_MOVES_WORK_H
#define WW_VOXEL_MOVES_WORK_H

#include "voxel/moves/moves.h"

/* Whether the set names the block. */
bool ww_block_set_has(ww_block_set set, ww_block block);

/* Whether the player may break this block, wherever it is. */
bool ww_may_dig(const ww_abilities *abilities, ww_block block);

/* Adds the moves from `cell` that dig, and with `has_blocks` those that place. Their edges do not
 * count the time of the work. */
void ww_add_work(ww_sight *sight, const ww_abilities *abilities, bool has_blocks, ww_cell cell,
                 ww_choices *choices);

#endif
