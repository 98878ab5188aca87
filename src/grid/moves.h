/* Movements, the eight directions of a flat map, and which of those a cell allows. */
#ifndef WW_GRID_MOVES_H
#define WW_GRID_MOVES_H

#include <stdlib.h>

#include "grid/grid.h"
#include "wendway/route.h"

#define WW_SQRT2 1.4142135623730951

/* Directions run clockwise from east, so the odd ones are diagonal and d ^ 4 is the opposite. */
enum { WW_DIRECTIONS = 8, WW_STRAIGHT_DIRECTIONS = 0x55 };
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

WW_INLINE ww_point ww_moved(ww_point from, unsigned direction, int32_t steps) {
    return (ww_point){from.x + steps * ww_step_x[direction], from.y + steps * ww_step_y[direction]};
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

/* Of the directions in `floors_around`, those that the corner rule allows. */
WW_INLINE unsigned ww_pass_corners(unsigned floors_around, ww_corners corners) {
    unsigned one_side = floors_around << 1, other_side = (floors_around | floors_around << 8) >> 1;
    if (corners == WW_CORNERS_NEVER)
        return floors_around & (WW_STRAIGHT_DIRECTIONS | (one_side & other_side));
    if (corners == WW_CORNERS_ONE)
        return floors_around & (WW_STRAIGHT_DIRECTIONS | one_side | other_side);
    return floors_around;
}

/* The same for a movement on squares. */
WW_INLINE unsigned ww_allowed_moves(unsigned floors_around, const ww_movement *movement) {
    return movement->neighbors == 8 ? ww_pass_corners(floors_around, movement->corners)
                                    : floors_around & WW_STRAIGHT_DIRECTIONS;
}

WW_INLINE unsigned ww_moves_from(const ww_grid *grid, ww_cell_id cell,
                                 const ww_movement *movement) {
    return ww_allowed_moves(ww_floors_around(grid->floors, grid->stride, cell), movement);
}

/* Checks a caller's movement against the kind of grid, and resolves it: fills in what it leaves to
 * the grid. Everything else in this folder takes resolved movements. */
ww_status ww_resolve_movement(const ww_grid *grid, ww_movement *movement, ww_error *error);

/* The same without the checks. */
ww_movement ww_resolved_movement(const ww_grid *grid, ww_movement movement);

/* Whether a step joins two squares of a flat map, and costs 1 or the root of 2 times the cell that
 * it enters. Only the bucket and textbook engines, and landmarks, can do without that. */
WW_INLINE bool ww_has_plain_steps(const ww_grid *grid, const ww_movement *movement) {
    return !grid->depth && !grid->links && !grid->factors && !movement->hex &&
           movement->spacing_x == 1 && movement->spacing_y == 1 && !movement->diagonal_length &&
           (movement->step_cost == WW_STEP_COST_ENTER || ww_is_uniform(grid));
}

WW_INLINE bool ww_same_movement(const ww_movement *a, const ww_movement *b) {
    return a->neighbors == b->neighbors && (a->corners == b->corners || a->neighbors <= 6) &&
           a->agent_size == b->agent_size && a->agent_radius == b->agent_radius &&
           a->hex == b->hex && a->step_cost == b->step_cost && a->spacing_x == b->spacing_x &&
           a->spacing_y == b->spacing_y && a->spacing_z == b->spacing_z &&
           a->diagonal_length == b->diagonal_length;
}

/* ---- Messages ---- */

/* "a flat map", "hexes" or "a volume". */
const char *ww_kind_name(const ww_grid *grid, const ww_movement *movement);

typedef struct ww_point_name {
    char text[48];
} ww_point_name;

ww_point_name ww_name_point(const ww_grid *grid, ww_point point);

/* That `point` is inside `grid`. `role` names it in the message, as in "the start". */
ww_status ww_check_inside(const ww_grid *grid, ww_point point, const char *role, ww_error *error);

/* The same, and that it is a floor. */
ww_status ww_check_floor(const ww_grid *grid, ww_point point, const char *role, ww_error *error);

/* The same, and that the agent fits there. */
ww_status ww_check_standing(const ww_grid *grid, ww_point point, const ww_movement *movement,
                            const char *role, ww_error *error);

/* That the cells of an `avoid` option are inside `grid`. */
ww_status ww_check_avoided(const ww_grid *grid, const ww_point *cells, size_t count,
                           ww_error *error);

#endif
