/* What a WW_TRAIT_TRIGGER block does when a player comes into its cell. */
#ifndef WW_VOXEL_MOVES_TRIGGERS_H
#define WW_VOXEL_MOVES_TRIGGERS_H

#include "voxel/moves/world_overlay.h"

/* Whether TNT lies by the trigger in `cell`, or by any redstone that it could power. The circuit is
 * traced without its logic, so this errs toward true. */
bool ww_is_wired_to_tnt(const ww_world *world, ww_cell cell);

/* How far above its cell's floor the feet must be not to set a trigger off. */
int32_t ww_trigger_height(ww_block block);

bool ww_is_plate(ww_block block);

/* Whether a pressed plate powers a door, gate or trapdoor in `cell`: that is beside the plate, or
 * beside the block under it. */
bool ww_plate_opens(ww_cell plate, ww_cell cell);

/* Whether the cell holds a plate with a door or gate beside it, which is meant to be stepped on. */
bool ww_is_door_plate(ww_overlay *overlay, ww_cell cell);

#endif
