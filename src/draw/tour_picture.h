/* What pictures of tours on 2D maps and in worlds share. */
#ifndef WW_DRAW_TOUR_PICTURE_H
#define WW_DRAW_TOUR_PICTURE_H

#include "wendway/grid.h"
#include "wendway/picture.h"

/* Marks the stop that is visit number `visit` of `visits`, counting from 1; 0 is the start. */
void ww_draw_visit(ww_picture *picture, ww_point cell, size_t visit, size_t visits);

#endif
