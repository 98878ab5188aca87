/* A route as its turning points. */
#ifndef WW_GRID_TURNING_POINTS_H
#define WW_GRID_TURNING_POINTS_H

#include "grid/moves.h"
#include "grid/points.h"

WW_INLINE int32_t ww_sign(int32_t value) {
    return (value > 0) - (value < 0);
}

WW_INLINE ww_point ww_heading(ww_point from, ww_point to) {
    return (ww_point){ww_sign(to.x - from.x), ww_sign(to.y - from.y)};
}

/* Where a route on open ground turns, after its diagonal steps or else its steps down or up. */
WW_INLINE ww_point ww_elbow(bool diagonals, ww_point from, ww_point to) {
    int32_t dx = to.x - from.x, dy = to.y - from.y, both = WW_MIN(abs(dx), abs(dy));
    return diagonals ? (ww_point){from.x + ww_sign(dx) * both, from.y + ww_sign(dy) * both}
                     : (ww_point){from.x, to.y};
}

/* Continues a route, which has a start and room for another point, in a straight or diagonal line.
 * `heading` is its last leg's, at first zero. That leg is lengthened if it runs the same way. */
WW_INLINE void ww_add_leg(ww_points *route, ww_point *heading, ww_point to) {
    ww_point way = ww_heading(route->items[route->count - 1], to);
    bool turns = ((way.x | way.y) != 0) & (((way.x ^ heading->x) | (way.y ^ heading->y)) != 0);
    heading->x += (way.x - heading->x) * turns;
    heading->y += (way.y - heading->y) * turns;
    route->count += turns;
    route->items[route->count - 1] = to;
}

void ww_reverse_route(ww_points *route);

/* Reduces a list of every cell on a route, of which there is at least one. */
void ww_keep_turning_points(ww_points *route);

/* Fills the empty `route` from `start` to `end`, following back the direction in which `entered_by`
 * says that each cell was entered. False if memory ran out. */
WW_INLINE bool ww_retrace(const ww_grid *grid, ww_point start, ww_point end,
                          unsigned (*entered_by)(const void *marks, ww_cell_id cell),
                          const void *marks, ww_points *route) {
    for (unsigned heading = 0; !ww_same_point(end, start);) {
        unsigned direction = entered_by(marks, ww_cell_at(grid, end));
        bool turns = route->count == 0 || direction != heading;
        if (turns && !WW_APPEND(&grid->host.allocator, route, end))
            return false;
        heading = direction;
        end = ww_neighbor(end, direction ^ 4);
    }
    if (!WW_APPEND(&grid->host.allocator, route, start))
        return false;
    ww_reverse_route(route);
    return true;
}

/* The cost of a route of plain steps whose legs are straight or diagonal. */
double ww_route_cost(const ww_grid *grid, const ww_points *route);

/* The cost of any route that has not been smoothed; infinity if it is empty or cannot be taken. */
double ww_checked_route_cost(const ww_grid *grid, const ww_movement *movement,
                             const ww_points *route, bool every_cell);

#endif
