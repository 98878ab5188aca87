/* A ledge is a corner of a lone floor whose centre is taken, as by a post or a chain. It is no
 * spot, so a move that needs ledges hops over all of them, from a spot to a spot. */
#ifndef WW_VOXEL_MOVES_LEDGES_H
#define WW_VOXEL_MOVES_LEDGES_H

#include "voxel/moves/moves.h"

enum { WW_HOPS_REACH = 4, WW_HOPS_RISE = 3, WW_MOST_LEDGES = 2 /* in one move */ };

static const ww_offset ww_hop_ends[] = {
    {2, 0}, {2, 1}, {2, -1}, {2, 2},  {3, 0}, {3, 1},  {3, -1}, {3, 2},  {3, -2},
    {3, 3}, {4, 0}, {4, 1},  {4, -1}, {4, 2}, {4, -2}, {4, 3},  {4, -3}, {WW_HOPS_REACH, 4}};

typedef struct ww_ledge {
    ww_spot floor;    /* as it would be without the post */
    double offset[2]; /* from the cell's centre, along x and z */
} ww_ledge;

/* Whether the block is thin enough to leave room on the corners of the floor under it. */
bool ww_is_post(const ww_block_form *form);

/* Writes the ledges that lead from one spot to the other, in order. Returns their number, or 0. */
int ww_find_ledges(ww_overlay *overlay, const ww_spot *from, const ww_spot *to,
                   ww_ledge ledges[WW_MOST_LEDGES]);

/* As in ww_move_kind. */
bool ww_hops_may_arrive(ww_overlay *overlay, ww_cell cell, int heading);

#endif
