/* Jumps and runs over a gap, and round obstacles. One is tried only where the ground on its line
 * offers no other way. */
#ifndef WW_VOXEL_MOVES_GAP_H
#define WW_VOXEL_MOVES_GAP_H

#include "voxel/moves/jump_simulation.h"

enum {
    WW_GAP_REACH = 5,    /* columns */
    WW_GAP_DEEPEST = 7,  /* cells down to a hard floor */
    WW_GAP_SHELTERED = 3 /* and to a landing that has something over it */
};

/* As far as a sprint can reach. The straight ones all begin over the next column along their
 * heading, and the diagonal ones over the next along theirs. Those on the axis come first. */
static const ww_offset ww_straight_gaps[] = {
    {2, 0}, {3, 0},  {4, 0}, {5, 0},  {2, 1}, {2, -1}, {3, 1}, {3, -1}, {3, 2}, {3, -2},
    {4, 1}, {4, -1}, {4, 2}, {4, -2}, {4, 3}, {4, -3}, {5, 1}, {5, -1}, {5, 2}, {WW_GAP_REACH, -2}};
static const ww_offset ww_diagonal_gaps[] = {{2, 2}, {3, 3}, {4, 4}};
static const ww_offset ww_bends[] = {{2, 0}, {2, 1},  {2, -1}, {2, 2},  {3, 0}, {3, 1}, {3, -1},
                                     {3, 2}, {3, -2}, {4, 1},  {4, -1}, {4, 2}, {4, -2}};

static const ww_offset ww_ladder_leaps[] = {{1, 1}, {2, 0}, {2, 1}, {2, -1}, {2, 2}};

static const ww_offset ww_off_centre_jumps[] = {{1, 0}, {1, 1}, {2, 0},  {2, 1}, {2, -1}, {2, 2},
                                                {3, 0}, {3, 1}, {3, -1}, {3, 2}, {3, -2}, {3, 3},
                                                {4, 0}, {4, 1}, {4, -1}, {4, 2}, {4, -2}};

/* What a player would find in a column on a jump's line, as the height of its floor above the
 * start, or one of these. */
enum {
    WW_GAP_WALL = INT32_MAX,      /* no room to pass */
    WW_GAP_PIT = INT32_MIN / 2,   /* nowhere to stand and jump on from */
    WW_GAP_WATER = WW_GAP_PIT + 1 /* no further down than a safe drop */
};

enum { WW_MAX_GAP_COLUMNS = 2 * WW_GAP_REACH };

typedef struct ww_gap_floors {
    int count;
    int32_t heights[WW_MAX_GAP_COLUMNS];
    bool joins_corners; /* beside each end, on the side that would lessen the slant, is a ditch */
} ww_gap_floors;

int32_t ww_gap_floor(ww_overlay *overlay, const ww_spot *from, ww_cell column);

/* Writes the columns between the ends that the line between their centres crosses, in order, and
 * returns their number. */
int ww_gap_columns(ww_offset end, ww_offset columns[WW_MAX_GAP_COLUMNS]);

/* A landing no higher than this is better reached by way of one of the columns. */
int32_t ww_gap_served_up_to(const ww_gap_floors *floors);

WW_INLINE bool ww_is_chasm(int32_t floor) {
    return floor < -WW_SAFE_FALL && floor != WW_GAP_WATER;
}

/* Water, or too deep to jump back out of. */
WW_INLINE bool ww_is_ditch(int32_t floor) {
    return floor < -WW_JUMP_HEIGHT;
}

/* Whether a routine jump on a slant may cross a column. */
WW_INLINE bool ww_invites_slant(int32_t floor, bool joins_corners) {
    return joins_corners ? ww_is_ditch(floor) : ww_is_chasm(floor);
}

/* The columns that `joins_corners` is about. Neither may have anything but air or water from two
 * cells under the start's feet up to its head. */
WW_INLINE void ww_beside_ends(ww_offset end, ww_offset beside[2]) {
    int8_t side = end.across < 0 ? -1 : 1;
    beside[0] = (ww_offset){0, side};
    beside[1] = (ww_offset){end.along, (int8_t)(end.across - side)};
}

/* Whether a landing that is `rise` above the start needs the jump, and as which kind of move. */
typedef enum ww_gap_need { WW_GAP_NEEDLESS, WW_GAP_ROUTINE, WW_GAP_LAST_RESORT } ww_gap_need;

ww_gap_need ww_gap_need_of(const ww_gap_floors *floors, ww_offset offset, int32_t rise,
                           bool is_soft);

/* As in ww_move_kind. */
bool ww_gap_may_arrive(ww_overlay *overlay, ww_cell cell, int heading);
bool ww_bend_may_arrive(ww_overlay *overlay, ww_cell cell, int heading);

/* The moves of ww_add_gaps or ww_add_rare_gaps, and of ww_add_bends, that end at one offset. */
void ww_add_gaps_to(ww_overlay *overlay, const ww_spot *from, ww_jump_line line, ww_gap_need need,
                    ww_successors *successors);
void ww_add_bends_to(ww_overlay *overlay, const ww_spot *from, ww_jump_line line,
                     ww_successors *successors);

static inline ww_jump_line ww_off_centre_line(int heading, ww_offset offset) {
    return (ww_jump_line){heading, offset, .is_barred = true, .is_off_centre = true};
}

void ww_add_off_centre_to(ww_overlay *overlay, const ww_spot *from, ww_jump_line line,
                          ww_successors *successors);

/* The move to one spot if the physics allows it, whether it is needed or not. */
void ww_add_jump(ww_overlay *overlay, const ww_spot *from, const ww_spot *to, ww_jump_line line,
                 ww_successors *successors);

static inline ww_edge ww_as_last_resort(ww_edge edge) {
    edge.penalties += edge.penalties < WW_MAX_PENALTIES;
    return edge;
}

#endif
