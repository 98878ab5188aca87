/* Sliding the player's box from the centre of one column to the centre of the next, over whatever
 * lies between. Steps, slabs, stairs, ledges and rims all come out of this. */
#ifndef WW_VOXEL_MOVES_BOX_SWEEP_H
#define WW_VOXEL_MOVES_BOX_SWEEP_H

#include "voxel/moves/spot.h"

/* The feet's height above the ground after each tick of a jump, until it has fallen too far. */
enum { WW_JUMP_TICKS = 14 };
static const int16_t ww_jump_arc[WW_JUMP_TICKS] = {67,  120, 160, 186, 199, 200,  188,
                                                   163, 127, 79,  19,  -52, -135, -228};

typedef struct ww_box_sweep {
    int32_t feet;  /* over the far centre, before any fall */
    int32_t ridge; /* the highest that they have been */
    bool lifted;   /* by the one jump, climb or leap out of water that a move may hold */
    int32_t takeoff;
    bool crouched; /* all the way, since a standing body would not pass */
} ww_box_sweep;

/* False if the way is barred. */
bool ww_sweep_box(ww_overlay *overlay, const ww_spot *from, int heading, ww_box_sweep *sweep);

#endif
