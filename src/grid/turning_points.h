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

WW_INLINE int32_t ww_steps_between(ww_point from, ww_point to) {
    return WW_MAX(abs(to.x - from.x), abs(to.y - from.y));
}

/* Where a route on open ground turns, after its diagonal steps or else its steps down or up. */
WW_INLINE ww_point ww_elbow(bool diagonals, ww_point from, ww_point to) {
    int32_t dx = to.x - from.x, dy = to.y - from.y, both = WW_MIN(abs(dx), abs(dy));
    return diagonals ? (ww_point){from.x + ww_sign(dx) * both, from.y + ww_sign(dy) * both}
                     : (ww_point){from.x, to.y};
}

/* Writes turning points into a list that has room for two for each leg, and one more. */
typedef struct ww_route_writer {
    ww_point *next, at;
    int heading; /* of the last line, as 3 dy + dx; at first 0 */
} ww_route_writer;

/* Begins a line at `from`, if it has any steps. The point is always written, but kept only if the
 * heading changes; a branch here would be mispredicted half the time. */
WW_INLINE void ww_begin_line(ww_route_writer *writer, ww_point from, int heading, bool has_steps) {
    int change = (heading ^ writer->heading) & -(int)has_steps;
    *writer->next = from;
    writer->next += change != 0;
    writer->heading ^= change;
}

/* Goes on to `to` as on open ground, in two lines that meet at ww_elbow. */
WW_INLINE void ww_write_leg(ww_route_writer *writer, const bool diagonals, ww_point to) {
    ww_point from = writer->at;
    int dx = to.x - from.x, dy = to.y - from.y, across = abs(dx), down = abs(dy);
    int sign_x = dx < 0 ? -1 : 1, sign_y = dy < 0 ? -1 : 1, both = WW_MIN(across, down);
    if (diagonals) {
        ww_begin_line(writer, from, 3 * sign_y + sign_x, both != 0);
        ww_begin_line(writer, (ww_point){from.x + sign_x * both, from.y + sign_y * both},
                      3 * sign_y + (sign_x - 3 * sign_y) * (across > down), across != down);
    } else {
        ww_begin_line(writer, from, 3 * sign_y, down != 0);
        ww_begin_line(writer, (ww_point){from.x, to.y}, sign_x, across != 0);
    }
    writer->at = to;
}

WW_INLINE void ww_end_route(ww_route_writer *writer, ww_points *route) {
    *writer->next = writer->at;
    route->count = (size_t)(writer->next - route->items) + 1;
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
