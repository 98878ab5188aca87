/* A route as its turning points. */
#ifndef WW_GRID_LEGS_H
#define WW_GRID_LEGS_H

#include "base/memory.h"
#include "grid/moves.h"

typedef WW_LIST(ww_point) ww_points;

WW_INLINE int32_t ww_sign(int32_t value) {
    return (value > 0) - (value < 0);
}

/* Continues a route to `point` in a straight or diagonal line, lengthening its last leg if that
 * runs the same way. False if memory ran out. */
bool ww_extend_route(const ww_allocator *allocator, ww_points *route, ww_point point);

void ww_reverse_route(ww_points *route);

/* The cost of a route whose legs are straight or diagonal. */
double ww_route_cost(const ww_grid *grid, const ww_points *route);

/* Drops turning points wherever a line of sight costs no more, and returns the new cost. */
double ww_smooth_route(const ww_grid *grid, ww_points *route);

#endif
