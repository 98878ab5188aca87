/* The gaps in a maze's outer wall. */
#ifndef WW_MAP_OPENINGS_H
#define WW_MAP_OPENINGS_H

#include "wendway/grid.h"

/* Corners included. */
typedef struct ww_frame {
    int32_t left, top, right, bottom;
} ww_frame;

/* A run of floor along the frame, however long, is one opening. */
typedef struct ww_openings {
    size_t count;
    ww_point middles[2]; /* of the first two, in reading order */
    ww_frame extents[2];
    int64_t cells, floors; /* along the whole frame */
} ww_openings;

ww_openings ww_walk_frame(const ww_grid *grid, ww_frame frame);

/* The same, but if sides are cropped off, the openings are the two that face each other in the
 * other sides. */
ww_openings ww_find_openings(const ww_grid *grid, ww_frame frame);

#endif
