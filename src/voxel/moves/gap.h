/* Jumps and runs over a gap. One is tried only where the ground on its line offers no other way. */
#ifndef WW_VOXEL_MOVES_GAP_H
#define WW_VOXEL_MOVES_GAP_H

#include "voxel/moves/moves.h"

enum {
    WW_GAP_REACH = 5,    /* columns */
    WW_GAP_DEEPEST = 7,  /* cells down to a hard floor */
    WW_GAP_SHELTERED = 3 /* and to a landing that is not open to the sky above it */
};

/* As far as a sprint can reach, the nearest first. The straight ones all begin over the next column
 * along their heading, and the diagonal ones over the next along theirs. */
static const ww_offset ww_straight_gaps[] = {{2, 0},  {2, 1}, {2, -1}, {3, 0}, {3, 1},
                                             {3, -1}, {3, 2}, {3, -2}, {4, 0}, {4, 1},
                                             {4, -1}, {4, 2}, {4, -2}, {4, 3}, {4, -3},
                                             {5, 0},  {5, 1}, {5, -1}, {5, 2}, {WW_GAP_REACH, -2}};
static const ww_offset ww_diagonal_gaps[] = {{2, 2}, {3, 3}, {4, 4}};

/* What a player would find in a column on a jump's line, as the height of its floor above the
 * start, or one of these. */
enum {
    WW_GAP_WALL = INT32_MAX,    /* no room to pass */
    WW_GAP_PIT = INT32_MIN / 2, /* nowhere to stand and jump on from */
    WW_GAP_WATER = WW_GAP_PIT + 1
};

enum { WW_MAX_GAP_COLUMNS = 2 * WW_GAP_REACH };

/* Writes the columns between the ends that the line between their centres crosses, in order, and
 * returns their number. */
int ww_gap_columns(ww_offset end, ww_offset columns[WW_MAX_GAP_COLUMNS]);

/* A landing no higher than this is better reached by way of one of the columns. WW_GAP_WALL if
 * that holds for all, or the way is barred. */
int32_t ww_gap_served_up_to(const int32_t *floors, int count);

/* Whether a landing that is `rise` above the start still needs the jump. */
bool ww_gap_is_needed(const int32_t *floors, int count, int32_t rise, ww_hold hold, bool is_soft);

/* As in ww_move_kind. */
bool ww_gap_may_arrive(ww_overlay *overlay, ww_cell cell, int heading);

/* The moves of ww_add_gaps that end at one offset. */
void ww_add_gaps_to(ww_overlay *overlay, const ww_spot *from, int heading, ww_offset offset,
                    ww_successors *successors);

/* The move to one spot at that offset if the physics allows it, whether it is needed or not. */
void ww_add_flight(ww_overlay *overlay, const ww_spot *from, const ww_spot *to, int heading,
                   ww_offset offset, ww_successors *successors);

#endif
