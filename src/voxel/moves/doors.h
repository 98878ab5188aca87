/* Doors, gates and trapdoors: the same moves, tried on the world as it is once they have swung. */
#ifndef WW_VOXEL_MOVES_DOORS_H
#define WW_VOXEL_MOVES_DOORS_H

#include "voxel/moves/moves.h"

/* Adds the generator's moves past whatever a plate underfoot opens, and then those that swinging
 * something by hand adds. */
void ww_add_through_doors(ww_move_generator *generate, ww_overlay *overlay, const ww_spot *from,
                          int heading, ww_successors *successors);

/* Whether swinging something in the player's own column makes `cell` a spot. If so, the swings are
 * left among the overlay's tried changes. */
bool ww_swing_to_stand(ww_overlay *overlay, ww_cell cell, ww_spot *spot);

/* The one rule for where a player can stand: at a spot, or where a swing makes one. */
bool ww_can_stand_at(ww_overlay *overlay, ww_cell cell, ww_spot *spot);

#endif
