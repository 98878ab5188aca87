/* Rectangles of cells. Their sides are numbered by the way they face: east, south, west, north. */
#ifndef WW_GRID_RECT_H
#define WW_GRID_RECT_H

#include "base/compiler.h"
#include "wendway/grid.h"

typedef struct ww_rect {
    ww_point least, most; /* both inside */
} ww_rect;

WW_INLINE ww_rect ww_grown(ww_rect box, int32_t by) {
    return (ww_rect){{box.least.x - by, box.least.y - by}, {box.most.x + by, box.most.y + by}};
}

/* The least that holds both. */
WW_INLINE ww_rect ww_enclosing(ww_rect box, ww_point cell) {
    return (ww_rect){{WW_MIN(box.least.x, cell.x), WW_MIN(box.least.y, cell.y)},
                     {WW_MAX(box.most.x, cell.x), WW_MAX(box.most.y, cell.y)}};
}

WW_INLINE bool ww_overlap(ww_rect a, ww_rect b) {
    return (a.least.x <= b.most.x) & (b.least.x <= a.most.x) & (a.least.y <= b.most.y) &
           (b.least.y <= a.most.y);
}

WW_INLINE bool ww_rect_holds(ww_rect box, ww_point cell) {
    return ww_overlap(box, (ww_rect){cell, cell});
}

WW_INLINE int32_t ww_side_length(ww_rect box, unsigned side) {
    return side % 2 ? box.most.x - box.least.x + 1 : box.most.y - box.least.y + 1;
}

/* Cell number `i` of a side, from the left or the top. */
WW_INLINE ww_point ww_on_side(ww_rect box, unsigned side, int32_t i) {
    return side % 2 ? (ww_point){box.least.x + i, side == 1 ? box.most.y : box.least.y}
                    : (ww_point){side == 0 ? box.most.x : box.least.x, box.least.y + i};
}

#endif
