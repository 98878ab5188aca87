/* Jumps from masks. The masks tell which are needed, and one among plain cubes is simulated once
 * for each pattern of them. */
#ifndef WW_VOXEL_MOVES_FAST_JUMPS_H
#define WW_VOXEL_MOVES_FAST_JUMPS_H

#include "voxel/moves/fast_edges.h"
#include "voxel/moves/gap.h"

/* In place of a level or a floor: the shapes must tell, or there is none. */
enum { WW_UNSURE = INT32_MIN, WW_NOWHERE = INT32_MAX };

/* A spot that a jump may end at. */
typedef struct ww_landing {
    ww_jump_line line;
    int rise; /* in cells */
    bool is_wet;
} ww_landing;

WW_INLINE ww_column ww_finder_column(const ww_edge_finder *find, int heading, ww_offset offset) {
    ww_cell at = ww_cell_at_offset((ww_cell){0}, heading, offset);
    return ww_column_at(&find->view, at.x, at.z);
}

WW_INLINE ww_cell ww_finder_end(const ww_edge_finder *find, ww_jump_line line, int rise) {
    return ww_cell_above(ww_cell_at_offset(find->view.cell, line.heading, line.offset), rise);
}

/* Adds the jump if the physics allows it. False if the shapes must tell. */
bool ww_finder_add_jump(ww_edge_finder *find, ww_landing to);

#endif
