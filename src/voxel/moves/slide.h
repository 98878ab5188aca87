/* Sliding the player's box from the centre of one column to the centre of the next, over whatever
 * lies between. Steps, slabs, stairs, ledges and rims all come out of this. */
#ifndef WW_VOXEL_MOVES_SLIDE_H
#define WW_VOXEL_MOVES_SLIDE_H

#include "voxel/moves/spot.h"

typedef struct ww_slide {
    int32_t feet;  /* over the far centre, before any fall */
    int32_t ridge; /* the highest that they have been */
    bool lifted;   /* by the one jump, climb or leap out of water that a move may hold */
    int32_t takeoff;
} ww_slide;

/* False if the way is barred. */
bool ww_slide_across(ww_sight *sight, const ww_spot *from, int heading, ww_slide *slide);

/* Where along a level heading the player's centre overlaps a solid, both ends excluded, counted
 * from the centre of the solid's cell plus (dx, dz) cells back. False if nowhere. */
bool ww_solid_span(const ww_solid *solid, int heading, int dx, int dz, int32_t *enter,
                   int32_t *leave);

#endif
