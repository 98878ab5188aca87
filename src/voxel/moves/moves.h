/* The moves of a player, derived from collision shapes. Each kind is a function that adds what it
 * finds along one heading; moves.c lists them. */
#ifndef WW_VOXEL_MOVES_MOVES_H
#define WW_VOXEL_MOVES_MOVES_H

#include "voxel/moves/spot.h"

/* An edge, and what must be changed before it can be taken. */
typedef struct ww_successor {
    ww_edge edge;
    ww_changes changes;
} ww_successor;

enum { WW_MAX_SUCCESSORS = 96 };

typedef struct ww_successors {
    int count;
    ww_successor items[WW_MAX_SUCCESSORS];
} ww_successors;

typedef void ww_move_generator(ww_overlay *overlay, const ww_spot *from, int heading,
                               ww_successors *successors);

ww_move_generator
    ww_add_traverses; /* to a neighbouring column: walk, step, jump, drop, swim, climb */
ww_move_generator ww_add_gaps;
ww_move_generator ww_add_ascent;  /* straight up */
ww_move_generator ww_add_descent; /* straight down; `from` need not be a spot any more */

/* The moves of `kind` that swinging doors, gates or trapdoors adds to `successors` from `first` on.
 */
void ww_add_door_moves(ww_move_generator *kind, ww_overlay *overlay, const ww_spot *from,
                       int heading, int first, ww_successors *successors);

/* Every move from `cell` that neither digs nor places. */
void ww_list_moves(ww_overlay *overlay, ww_cell cell, ww_successors *successors);

/* ---- For the kinds ---- */

/* A move while it is being worked out. */
typedef struct ww_move_draft {
    ww_move move;
    uint32_t run, fixed, flags;
    uint32_t touched; /* the traits of the cells that the body comes into */
} ww_move_draft;

/* Adds a fall from the height `peak` to `to`, with its time and harm. */
void ww_draft_fall(ww_move_draft *draft, const ww_spot *from, int32_t peak, const ww_spot *to);

/* Adds what it takes to hang on at `spot`. */
void ww_draft_hang(ww_overlay *overlay, ww_move_draft *draft, const ww_spot *spot);

/* Finishes the move and adds it with the overlay's tried changes, unless it touches something that
 * no move may. */
void ww_add_move(const ww_overlay *overlay, const ww_spot *from, const ww_spot *to,
                 const ww_move_draft *draft, ww_successors *successors);

/* The feet's height above the ground after each tick of a jump, until it has fallen too far. */
enum { WW_JUMP_TICKS = 14 };
static const int16_t ww_jump_arc[WW_JUMP_TICKS] = {67,  120, 160, 186, 199, 200,  188,
                                                   163, 127, 79,  19,  -52, -135, -228};

#endif
