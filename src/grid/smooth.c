#include "grid/smooth.h"

#include <math.h>

#include "grid/clearance.h"
#include "grid/line_of_sight.h"

static double length_of(const ww_movement *movement, int64_t dx, int64_t dy) {
    double x = (double)dx * movement->spacing_x, y = (double)dy * movement->spacing_y;
    return sqrt(x * x + y * y);
}

/* The cost of the line between two cells' centres, or infinity if it touches a wall. It pays for
 * each cell by the length that it runs there. Where it crosses a corner exactly, it touches the
 * cells on both sides. */
static double line_cost(const ww_grid *grid, const ww_movement *movement, ww_point from,
                        ww_point to) {
    int64_t dx = abs(to.x - from.x), dy = abs(to.y - from.y);
    ww_point step = {ww_sign(to.x - from.x), ww_sign(to.y - from.y)}, at = from;

    /* Progress runs from 0 to `whole`, scaled so that every crossing is at a whole number. */
    int64_t per_column = 2 * WW_MAX(dy, 1), per_row = 2 * WW_MAX(dx, 1);
    int64_t whole = per_column * per_row / 2, done = 0;
    int64_t next_column = dx ? per_column / 2 : whole, next_row = dy ? per_row / 2 : whole;
    double sum = 0;
    while (ww_is_floor(grid, at)) {
        int64_t leaves = WW_MIN(whole, WW_MIN(next_column, next_row));
        sum += (double)(leaves - done) * ww_floor_cost(grid, ww_cell_at(grid, at));
        done = leaves;
        if (done == whole)
            return sum / (double)whole * length_of(movement, dx, dy);
        ww_point before = at;
        if (next_column == done) {
            at.x += step.x;
            next_column += per_column;
        }
        if (next_row == done) {
            at.y += step.y;
            next_row += per_row;
        }
        if (!ww_is_floor(grid, (ww_point){before.x, at.y}) ||
            !ww_is_floor(grid, (ww_point){at.x, before.y}))
            break;
    }
    return INFINITY;
}

/* A straight or diagonal leg pays as steps do, so smoothing leaves its cost as it was. */
static double leg_cost(const ww_grid *grid, const ww_movement *movement, ww_point from,
                       ww_point to) {
    int32_t dx = abs(to.x - from.x), dy = abs(to.y - from.y);
    if (dx && dy && dx != dy)
        return line_cost(grid, movement, from, to);
    ww_point way = ww_heading(from, to);
    double sum = 0, before = ww_floor_cost(grid, ww_cell_at(grid, from));
    while (!ww_same_point(from, to)) {
        from = (ww_point){from.x + way.x, from.y + way.y};
        double entered = ww_floor_cost(grid, ww_cell_at(grid, from));
        sum += movement->step_cost == WW_STEP_COST_MEAN ? (before + entered) / 2 : entered;
        before = entered;
    }
    return sum * length_of(movement, way.x, way.y);
}

static bool can_skip(const ww_grid *grid, const ww_movement *movement, ww_point before,
                     ww_point point, ww_point after) {
    if (isinf(line_cost(grid, movement, before, after)) ||
        (ww_is_wide(movement) && !ww_wide_line_is_clear(grid, before, after)))
        return false;
    return ww_is_uniform(grid) ||
           leg_cost(grid, movement, before, after) <=
               leg_cost(grid, movement, before, point) + leg_cost(grid, movement, point, after);
}

/* A pass never drops two points in a row, so it walks each stretch only a few times, and a long
 * staircase takes a logarithmic number of passes. */
static bool drop_points(const ww_grid *grid, const ww_movement *movement, ww_points *route) {
    ww_point *points = route->items;
    size_t kept = 1, count = route->count;
    for (size_t i = 1; i < count; i++) {
        i += i + 1 < count && can_skip(grid, movement, points[kept - 1], points[i], points[i + 1]);
        points[kept++] = points[i];
    }
    route->count = kept;
    return kept < count;
}

double ww_smooth_route(const ww_grid *grid, const ww_movement *movement, ww_points *route) {
    for (bool shorter = true; shorter && route->count > 2;)
        shorter = drop_points(grid, movement, route);
    double cost = 0;
    for (size_t i = 1; i < route->count; i++)
        cost += leg_cost(grid, movement, route->items[i - 1], route->items[i]);
    return cost;
}
