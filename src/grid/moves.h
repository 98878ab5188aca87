/* The eight directions, and which of them a movement allows from a cell. */
#ifndef WW_GRID_MOVES_H
#define WW_GRID_MOVES_H

#include <stdlib.h>

#include "grid/grid.h"
#include "wendway/route.h"

#define WW_SQRT2 1.4142135623730951

/* Directions run clockwise from east, so the odd ones are diagonal and d ^ 4 is the opposite. */
enum { WW_DIRECTIONS = 8 };
static const int8_t ww_step_x[WW_DIRECTIONS] = {1, 1, 0, -1, -1, -1, 0, 1};
static const int8_t ww_step_y[WW_DIRECTIONS] = {0, 1, 1, 1, 0, -1, -1, -1};

WW_INLINE double ww_step_length(unsigned direction) {
    return direction % 2 ? WW_SQRT2 : 1;
}

/* What a step adds to a cell, modulo 2^32. */
WW_INLINE ww_cell_id ww_step_offset(uint32_t stride, unsigned direction) {
    return (uint32_t)ww_step_y[direction] * stride + (uint32_t)ww_step_x[direction];
}

WW_INLINE ww_point ww_neighbor(ww_point from, unsigned direction) {
    return (ww_point){from.x + ww_step_x[direction], from.y + ww_step_y[direction]};
}

/* The length of a shortest route that covers `dx` and `dy`, neither negative, on open ground. */
WW_INLINE double ww_open_distance(int32_t dx, int32_t dy, int neighbors) {
    return dx + dy + (neighbors == 8 ? (WW_SQRT2 - 2) * WW_MIN(dx, dy) : 0);
}

/* Lengths as whole numbers. 3363 / 2378 is the root of 2 to within 5e-8 of it, and the longest
 * route on the largest grid needs 42 bits. */
#define WW_STRAIGHT INT64_C(2378)
#define WW_DIAGONAL INT64_C(3363)

WW_INLINE int64_t ww_open_length(int64_t dx, int64_t dy, bool diagonal) {
    return (dx + dy) * WW_STRAIGHT +
           (diagonal ? WW_MIN(dx, dy) * (WW_DIAGONAL - 2 * WW_STRAIGHT) : 0);
}

/* A bit for each direction in which the neighbour of `cell` is a floor. */
WW_INLINE unsigned ww_floors_around(const uint64_t *floors, uint32_t stride, ww_cell_id cell) {
    static const uint8_t beside[8] = {0, 16, 0, 16, 1, 17, 1, 17};
    static const uint8_t below[8] = {0, 8, 4, 12, 2, 10, 6, 14};
    return (ww_bits_from(floors, cell - 1 - stride) & 7) << 5 |
           beside[ww_bits_from(floors, cell - 1) & 7] |
           below[ww_bits_from(floors, cell - 1 + stride) & 7];
}

static inline bool ww_cuts_corners(const ww_movement *movement) {
    return movement->neighbors == 8 && movement->corners != WW_CORNERS_NEVER;
}

/* Of the directions in `floors_around`, those that `movement` may take. */
WW_INLINE unsigned ww_allowed_moves(unsigned floors_around, const ww_movement *movement) {
    const unsigned straight = 0x55;
    unsigned one_side = floors_around << 1, other_side = (floors_around | floors_around << 8) >> 1;
    if (movement->neighbors == 4)
        return floors_around & straight;
    if (movement->corners == WW_CORNERS_NEVER)
        return floors_around & (straight | (one_side & other_side));
    if (movement->corners == WW_CORNERS_ONE)
        return floors_around & (straight | one_side | other_side);
    return floors_around;
}

WW_INLINE unsigned ww_moves_from(const ww_grid *grid, ww_cell_id cell,
                                 const ww_movement *movement) {
    return ww_allowed_moves(ww_floors_around(grid->floors, grid->stride, cell), movement);
}

ww_status ww_check_movement(const ww_movement *movement, ww_error *error);

/* That `point` is inside `grid`. `role` names it in the message, as in "the start". */
ww_status ww_check_inside(const ww_grid *grid, ww_point point, const char *role, ww_error *error);

/* The same, and that an agent of this size can stand there. */
ww_status ww_check_standing(const ww_grid *grid, ww_point point, int agent_size, const char *role,
                            ww_error *error);

#endif
