/* What the relaxed moves between spans cost one player. Each stands for all real moves between its
 * two spans, and costs no more than the cheapest. test_walk_heuristic.c checks that. */
#ifndef WW_VOXEL_PLAN_SPAN_RULES_H
#define WW_VOXEL_PLAN_SPAN_RULES_H

#include "voxel/moves/gap.h"
#include "voxel/plan/goals.h"
#include "voxel/plan/span_rows.h"

/* The least that real moves add to the time of crossing. */
enum {
    WW_LEAST_LIFT = 3 * WW_TICK, /* for each block */
    WW_LEAST_FALL = 2 * WW_TICK, /* for each block of a safe one */
    WW_LEAST_JUMP = 2 * WW_TICK,
    WW_LEAST_CLIMB = 176,
    WW_LEAST_DESCENT = 213, /* of a vine */
    WW_LEAST_GAP = 6 * WW_TICK,
    WW_SAFE_CELLS = WW_SAFE_FALL / WW_BLOCK
};

/* A step to the next column is the same for any greater rise, or any longer fall. */
enum { WW_SPAN_RISE = 3, WW_SPAN_FALL = WW_SAFE_CELLS + 1 };

/* The diagonals go by how many of their sides have room. */
typedef enum ww_span_step {
    WW_SPAN_STRAIGHT,
    WW_SPAN_BARRED,
    WW_SPAN_CORNER,
    WW_SPAN_DIAGONAL,
    WW_SPAN_LEDGE, /* one of the two is odd, and may serve as a stair */
    WW_SPAN_STEPS
} ww_span_step;

/* What a span is to a dry end beside it. Two of these have a bit for each height from the end's up.
 */
enum {
    WW_SIDE_ROOM = (2 << WW_SPAN_FALL) - 1, /* but for its roof */
    WW_SIDE_IS_ODD = WW_SIDE_ROOM + 1,
    WW_SIDE_VINES = WW_SIDE_IS_ODD << 1, /* the first, of those at which one catches the body */
    WW_SIDE_IS_HOLLOW = 1 << 15
};

/* What a span in the next column means for the end of a step. */
typedef struct ww_span_neighbour {
    uint32_t costs[WW_SPAN_STEPS];
    uint16_t side;
    uint16_t room, vines; /* of the sides: what a diagonal from it needs one of, and none of */
} ww_span_neighbour;

/* Three sets of the levels of span_rows.h, from a safe fall under a landing up: those at which a
 * column is a gap, a ditch and a chasm, as gap.h has them. */
typedef uint32_t ww_jump_levels;

enum { WW_OVER_GAP = 0, WW_OVER_DITCH = 8, WW_OVER_CHASM = 16 };
enum { WW_LANDING_LEVEL = WW_SAFE_CELLS, WW_LOWEST_FLOOR = -2 };

typedef struct ww_span_rules {
    uint32_t straight, diagonal; /* the least that a step can cost */
    int32_t resort_rise;         /* the most cells that a last resort rises */
    bool falls_far;

    /* By the kinds of the end and the start, and WW_SPAN_RISE plus the fall. */
    ww_span_neighbour steps[WW_SPAN_KINDS][WW_SPAN_KINDS][WW_SPAN_RISE + WW_SPAN_FALL + 1];
    uint32_t jumps[WW_GAP_REACH + 1][WW_GAP_REACH + 1]; /* by the distances along x and z */

    /* By the kinds of the end and a span, and the level of its floor or water. */
    ww_jump_levels over_floor[WW_SPAN_KINDS][WW_SPAN_KINDS][WW_JUMP_LEVELS - WW_LOWEST_FLOOR];
    ww_jump_levels under_roof[WW_JUMP_LEVELS + 1]; /* by 1 plus the level of its top */
} ww_span_rules;

void ww_span_rules_make(const ww_goals *goals, const ww_cost_model *model, ww_span_rules *rules);

#endif
