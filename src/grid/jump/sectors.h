/* A coarse division of the map, for finding the jump points whose rays may get to some cells. */
#ifndef WW_GRID_JUMP_SECTORS_H
#define WW_GRID_JUMP_SECTORS_H

#include "grid/jump/sweep_cache.h"

/* Along each side of the map. */
#define WW_SECTORS 32

/* The sector of a cell is its x and y, shifted right by this. */
WW_INLINE int ww_sector_shift(const ww_grid *grid) {
    return ww_highest_bit((WW_MAX(grid->width, grid->height) - 1) / WW_SECTORS * 2 + 1);
}

/* The sectors from which a sweep's line can get within `margin` of `cells`. */
WW_INLINE ww_rect ww_sectors_around(ww_rect cells, int32_t margin, int shift) {
    const ww_rect box = ww_grown(cells, WW_MASK_STEPS + margin);
    return (ww_rect){
        {WW_MAX(box.least.x, 0) >> shift, WW_MAX(box.least.y, 0) >> shift},
        {WW_MIN(box.most.x >> shift, WW_SECTORS - 1), WW_MIN(box.most.y >> shift, WW_SECTORS - 1)}};
}

/* A box, and the cells from which a ray can get to it: those of its rows, and of its columns. */
typedef struct ww_cross {
    ww_rect arms[2];
} ww_cross;

/* `box` may take in the ring of walls. */
static inline ww_cross ww_cross_of(const ww_bitboards *boards, ww_rect box) {
    int32_t reach[WW_HEADINGS] = {0};
    for (unsigned heading = 0; heading < WW_HEADINGS; heading++)
        for (int32_t i = 0; i < ww_side_length(box, heading); i++) {
            int32_t floors = ww_floors_ahead(boards, heading, ww_on_side(box, heading, i));
            reach[heading] = WW_MAX(reach[heading], floors);
        }
    return (ww_cross){
        {{{box.least.x - reach[2], box.least.y}, {box.most.x + reach[0], box.most.y}},
         {{box.least.x, box.least.y - reach[3]}, {box.most.x, box.most.y + reach[1]}}}};
}

#endif
