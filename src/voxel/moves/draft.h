/* What the generators share: a move while it is being worked out, and the rules of falls, harm and
 * triggers that finish it. */
#ifndef WW_VOXEL_MOVES_DRAFT_H
#define WW_VOXEL_MOVES_DRAFT_H

#include "voxel/moves/moves.h"

typedef struct ww_move_draft {
    ww_move move;
    uint32_t run, fixed, flags;
    uint32_t touched;     /* the traits of the cells that the body comes into */
    uint32_t damage;      /* half hearts lost to its fall */
    int side;             /* as in ww_step */
    int takeoff;          /* as in ww_edge */
    bool is_carried;      /* upward by bubbles, at no effort */
    bool rides_whirlpool; /* if it touches one, it allows for the drag */
    bool is_caught;       /* by the cobweb or powder snow that it touches, to break its fall */
} ww_move_draft;

/* Adds what it takes to hang on at `spot`. */
void ww_draft_hang(ww_overlay *overlay, ww_move_draft *draft, const ww_spot *spot);

/* Finishes the move and adds it with the overlay's tried changes, unless it touches something that
 * no move may. */
void ww_add_move(ww_overlay *overlay, const ww_spot *from, const ww_spot *to,
                 const ww_move_draft *draft, ww_successors *successors);

/* ---- falls.c ---- */

/* The same for a move that ends by falling from the height `peak`, with the time and the damage of
 * that. */
void ww_add_falling_move(ww_overlay *overlay, const ww_spot *from, const ww_spot *to, int32_t peak,
                         const ww_move_draft *draft, ww_successors *successors);

/* What a fall adds to the time of the way across. */
uint32_t ww_fall_cost(int32_t height);

/* Water that is poured on leaves goes into them, and breaks no fall. */
bool ww_takes_in_water(ww_overlay *overlay, ww_cell cell);

/* Whether a fall that ends in `cell` may be long and yet do no damage. */
bool ww_may_break_fall(ww_overlay *overlay, ww_cell cell);

#endif
