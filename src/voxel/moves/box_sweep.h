/* Sliding the player's box from the centre of one column to the centre of the next, over whatever
 * lies between. Steps, slabs, stairs, ledges and rims all come out of this. */
#ifndef WW_VOXEL_MOVES_BOX_SWEEP_H
#define WW_VOXEL_MOVES_BOX_SWEEP_H

#include "voxel/moves/spot.h"

typedef struct ww_box_sweep {
    int32_t feet;  /* over the far centre, before any fall */
    int32_t ridge; /* the highest that they have been */
    bool lifted;   /* by the one jump, climb or leap out of water that a move may hold */
    int32_t takeoff;
} ww_box_sweep;

/* False if the way is barred. */
bool ww_sweep_box(ww_overlay *overlay, const ww_spot *from, int heading, ww_box_sweep *sweep);

/* Where along a level heading the player's centre overlaps a solid, both ends excluded, counted
 * from the centre of the solid's cell plus (dx, dz) cells back. False if nowhere. */
bool ww_solid_span(const ww_solid *solid, int heading, int dx, int dz, int32_t *enter,
                   int32_t *leave);

#endif
