/* The moves of a player, derived from collision shapes. Each kind of move has a generator and a row
 * in the table of moves.c, from which the rest of the planner takes how far a move can reach. */
#ifndef WW_VOXEL_MOVES_MOVES_H
#define WW_VOXEL_MOVES_MOVES_H

#include "voxel/moves/spot.h"

/* An edge, and what must be changed before it can be taken. */
typedef struct ww_successor {
    ww_edge edge;
    ww_changes changes;
} ww_successor;

enum { WW_MAX_SUCCESSORS = 128 };

typedef struct ww_successors {
    int count;
    ww_successor items[WW_MAX_SUCCESSORS];
} ww_successors;

/* Every move from `cell` that neither digs nor places. */
void ww_list_moves(ww_overlay *overlay, ww_cell cell, ww_successors *successors);

/* The same without the last resorts, which are slow to find and seldom of use. If the overlay
 * wants only one end, moves to other columns may be left out. */
void ww_list_routine_moves(ww_overlay *overlay, ww_cell cell, ww_successors *successors);

/* Every one of ww_list_moves that goes to `end`, and some of the others. */
void ww_list_moves_toward(ww_overlay *overlay, ww_cell cell, ww_cell end,
                          ww_successors *successors);

/* ---- Kinds of move ---- */

/* Adds the moves of one kind along one heading. */
typedef void ww_move_generator(ww_overlay *overlay, const ww_spot *from, int heading,
                               ww_successors *successors);

ww_move_generator ww_add_traverses;  /* to the next column: walk, step, jump, drop, swim, climb */
ww_move_generator ww_add_corners;    /* to a diagonal neighbour, round or between obstacles */
ww_move_generator ww_add_gaps;       /* over a gap, at any angle within 45 degrees of the heading */
ww_move_generator ww_add_rare_gaps;  /* the same: aslant over shallow ground, or far down */
ww_move_generator ww_add_bends;      /* past one column that is in the way */
ww_move_generator ww_add_leaps;      /* off a ladder, further than to the next column */
ww_move_generator ww_add_off_centre; /* from a ledge, or from where the line clears a corner */
ww_move_generator ww_add_hops;       /* over lone blocks with a post on them */
ww_move_generator ww_add_ascent;     /* straight up */
ww_move_generator ww_add_descent;    /* straight down; `from` need not be a spot any more */

/* Where a move ends, in columns along its heading and across it, to the right. A diagonal heading
 * counts from the straight one on its left. */
typedef struct ww_offset {
    int8_t along, across;
} ww_offset;

typedef struct ww_move_kind {
    ww_move_generator *generate;
    int first_heading, heading_count;
    const ww_offset *offsets;
    int offset_count;

    /* The most cells that it goes up, and down onto a hard floor without damage. Only a kind that
     * `falls` goes further down, to a soft landing or with damage. */
    int rise, drop;
    bool falls;

    bool opens_doors;
    bool is_exact;       /* always; see `exact_jumps` */
    bool is_last_resort; /* and so costs at least WW_LAST_RESORT_COST */

    /* False if no move of the kind ends in `cell` coming from the side of `heading`. It lets a
     * backward search skip most offsets. May be NULL. */
    bool (*may_arrive)(ww_overlay *overlay, ww_cell cell, int heading);
} ww_move_kind;

/* In the order of ww_list_moves; a NULL generator ends them. */
extern const ww_move_kind ww_move_kinds[];

WW_INLINE ww_cell ww_cell_at_offset(ww_cell cell, int heading, ww_offset offset) {
    int ahead = heading % WW_STRAIGHT_HEADINGS, right = (heading + 1) % WW_STRAIGHT_HEADINGS;
    return ww_cell_ahead(ww_cell_ahead(cell, ahead, offset.along, 0), right, offset.across, 0);
}

/* How far any move goes, and so how far from its start it reads blocks. */
typedef struct ww_envelope {
    int reach; /* along x or z */
    int rise;
    int headroom; /* the highest cell read */
} ww_envelope;

ww_envelope ww_moves_envelope(void);

/* ---- Steering ---- */

typedef enum ww_takeoff_bit {
    WW_TAKEOFF_NONE = 1,    /* on foot, jumping only at a ledge */
    WW_TAKEOFF_AT_ONCE = 2, /* in the first tick */
    WW_TAKEOFF_AT_EDGE = 4  /* in the last tick before an edge or something harmful */
} ww_takeoff_bit;

/* What the follower tries in the physics to make a move. */
typedef struct ww_move_style {
    const char *name;
    uint8_t takeoffs; /* of ww_takeoff_bit */
} ww_move_style;

/* By ww_move. */
extern const ww_move_style ww_move_styles[];

/* A move with a `side` heads for a waypoint until it is level with that, and then for its end. Both
 * are level vectors from the centre of its start; its right is toward +z when it heads along +x. */
static inline void ww_bend_waypoint(int dx, int dz, int side, double waypoint[2]) {
    /* Far enough aside for the body to pass a whole block, or between two columns on a slant. */
    double aside = side * (dx && dz ? 0.22 : 0.425);
    waypoint[0] = dx / 2.0 - dz * aside;
    waypoint[1] = dz / 2.0 + dx * aside;
}

static inline bool ww_is_past_waypoint(const double end[2], const double at[2]) {
    return at[0] * end[0] + at[1] * end[1] > 0.4 * (end[0] * end[0] + end[1] * end[1]);
}

/* How far along each axis a player sneaks toward an off-centre takeoff, unless a wall or the edge
 * of the floor comes first. */
#define WW_TAKEOFF_SHIFT 0.65

/* The level vector from a ladder's centre to where a player stands on its top edge. */
void ww_top_rung_offset(const ww_block_form *ladder, double offset[2]);

/* ---- The cells that a move sweeps ---- */

typedef struct ww_swept_column {
    ww_cell lowest;  /* that the feet pass through */
    int32_t highest; /* that the head does */
    bool is_brushed; /* by the side of the body, whose centre passes elsewhere */
    bool is_trodden; /* the feet may touch the block under `lowest` */
} ww_swept_column;

enum { WW_MAX_SWEPT_COLUMNS = 56 };

/* Writes the columns that the body may enter after leaving `from`, and returns their number. */
int ww_swept_columns(ww_cell from, ww_edge edge, ww_swept_column columns[WW_MAX_SWEPT_COLUMNS]);

#endif
