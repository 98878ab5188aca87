/* How blocks look, and painting a view of them into a picture or pixels. */
#ifndef WW_DRAW_WORLD_CANVAS_H
#define WW_DRAW_WORLD_CANVAS_H

#include "voxel/world/chunk.h"
#include "wendway/internal/drawing.h"
#include "wendway/world_picture.h"

typedef struct ww_paint {
    ww_color color;
    char character;
    bool empty; /* no block is there, or none that is known */
} ww_paint;

/* Takes a view's cells: into `picture`, or with that NULL into `rgba`. */
typedef struct ww_canvas {
    ww_picture *picture;
    uint8_t *rgba;
    size_t width;
} ww_canvas;

void ww_canvas_set(const ww_canvas *canvas, int32_t x, int32_t y, ww_paint paint);

/* A block seen from the side. Unless `with_open` is set, one with no shape is drawn as air, or
 * if it is a fluid as a faint tint. */
ww_paint ww_side_paint(ww_block block, bool with_open);

/* The paint of a cell where no block is known. */
ww_paint ww_empty_paint(bool unknown);

/* Refuses an area that is empty, outside the world's limits or too large for a picture. */
ww_status ww_check_area(const ww_box *area, int64_t width, int64_t height, ww_error *error);

/* Hands over a picture that was drawn with this status, or destroys it. */
ww_status ww_finish_picture(ww_status status, ww_picture *drawn, ww_picture **picture);

#endif
