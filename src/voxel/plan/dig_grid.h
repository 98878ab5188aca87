/* The cells of a patch as 16-bit codes, from which the moves that dig or place among whole cubes
 * can be priced without looking at a block. The codes decide nothing that dig_rules.c decides: they
 * mark the cells where a rule might apply. */
#ifndef WW_VOXEL_PLAN_DIG_GRID_H
#define WW_VOXEL_PLAN_DIG_GRID_H

#include "voxel/moves/edge_cache.h"
#include "voxel/plan/cost_model.h"

/* A cell with neither WW_GRID_CUBE nor WW_GRID_OTHER is open. */
enum {
    WW_GRID_TICKS = (1 << 10) - 1, /* to break a cube */
    WW_GRID_CUBE = 1 << 10,
    WW_GRID_OTHER = 1 << 11, /* its shape or behaviour has to be looked at */
    WW_GRID_KIND = WW_GRID_CUBE | WW_GRID_OTHER,

    /* The rules have yet to be asked whether the cube may be broken, or the open cell filled. */
    WW_GRID_UNCHECKED = 1 << 12,
    WW_GRID_FIXED = 1 << 13, /* they said no. With WW_GRID_OTHER: a liquid. */
    WW_GRID_LIQUID = WW_GRID_OTHER | WW_GRID_FIXED,

    WW_GRID_UNDER_SAND = 1 << 14, /* or under any other block that falls */
    WW_GRID_UNDER_OTHER = 1 << 15
};

void ww_dig_grid_fill(uint16_t codes[WW_PATCH_CELLS], ww_graph_reader *reader, ww_patch *patch,
                      ww_cost_model *model);

/* The code of an unchecked cube or open cell, once the rules have been asked. */
uint16_t ww_dig_grid_check(uint16_t code, ww_cell cell, ww_graph_reader *reader,
                           ww_cost_model *model);

#endif
