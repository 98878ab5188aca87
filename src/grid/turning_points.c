#include "grid/turning_points.h"

#include <math.h>

#include "grid/steps.h"

void ww_reverse_route(ww_points *route) {
    for (size_t i = 0; i < route->count / 2; i++) {
        ww_point early = route->items[i];
        route->items[i] = route->items[route->count - 1 - i];
        route->items[route->count - 1 - i] = early;
    }
}

void ww_keep_turning_points(ww_points *route) {
    ww_route_writer writer = {route->items, route->items[0], 0};
    for (size_t i = 1; i < route->count; i++) {
        ww_point to = route->items[i], way = ww_heading(writer.at, to);
        ww_begin_line(&writer, writer.at, 3 * way.y + way.x, !ww_same_point(writer.at, to));
        writer.at = to;
    }
    ww_end_route(&writer, route);
}

/* The sum of the costs of the cells that a leg enters. */
static double entered_costs(const ww_grid *grid, ww_point from, ww_point to) {
    double sum = 0;
    const ww_point way = ww_heading(from, to);
    const ww_cell_id offset = (uint32_t)way.y * grid->stride + (uint32_t)way.x;
    for (ww_cell_id cell = ww_cell_at(grid, from), end = ww_cell_at(grid, to); cell != end;)
        sum += grid->costs[cell += offset];
    return sum;
}

double ww_route_cost(const ww_grid *grid, const ww_points *route) {
    /* Straight and diagonal steps are summed apart, so whole costs are rounded only once. */
    double sums[2] = {0, 0};
    for (size_t i = 1; i < route->count; i++) {
        ww_point from = route->items[i - 1], to = route->items[i];
        sums[(from.x != to.x) & (from.y != to.y)] +=
            ww_is_uniform(grid) ? ww_steps_between(from, to) : entered_costs(grid, from, to);
    }
    return (sums[0] + sums[1] * WW_SQRT2) * (ww_is_uniform(grid) ? grid->usual_cost : 1);
}

double ww_checked_route_cost(const ww_grid *grid, const ww_movement *movement,
                             const ww_points *route, bool every_cell) {
    if (route->count == 0 || !ww_is_floor(grid, route->items[0]))
        return INFINITY;
    ww_steps steps;
    ww_make_steps(&steps, grid, movement);
    double cost = 0;
    ww_point at = route->items[0];
    for (const ww_point *end = route->items + 1; end < route->items + route->count; end++)
        for (ww_point way = ww_heading(at, *end); !ww_same_point(at, *end) && cost < INFINITY;) {
            ww_point next = every_cell ? *end : (ww_point){at.x + way.x, at.y + way.y};
            cost += ww_edge_cost(&steps, ww_cell_at(grid, at), ww_cell_at(grid, next));
            at = next;
        }
    return cost;
}

/* The coordinate nearest to `done` steps of `steps` along the way. */
static int32_t along(int32_t from, int32_t to, int64_t done, int64_t steps) {
    return from + ww_sign(to - from) * (int32_t)((2 * done * abs(to - from) + steps) / (2 * steps));
}

/* Writes the first `count` cells after `from`. Only a smoothed leg needs dividing. */
static void write_leg(ww_point from, ww_point to, int32_t count, ww_point *cells) {
    int32_t steps = ww_steps_between(from, to);
    ww_point way = ww_heading(from, to);
    if (from.x + way.x * steps == to.x && from.y + way.y * steps == to.y) {
        for (int32_t done = 1; done <= count; done++)
            *cells++ = (ww_point){from.x + way.x * done, from.y + way.y * done};
        return;
    }
    for (int32_t done = 1; done <= count; done++)
        *cells++ = (ww_point){along(from.x, to.x, done, steps), along(from.y, to.y, done, steps)};
}

size_t ww_route_cells(const ww_route *route, ww_point *cells, size_t capacity) {
    if (!route->points || route->count == 0)
        return 0;
    if (capacity > 0)
        memcpy(cells, route->points,
               (route->every_cell ? WW_MIN(capacity, route->count) : 1) * sizeof *cells);
    if (route->every_cell)
        return route->count;
    size_t total = 1;
    for (size_t i = 1; i < route->count; i++) {
        ww_point from = route->points[i - 1], to = route->points[i];
        size_t steps = (size_t)ww_steps_between(from, to);
        if (total < capacity)
            write_leg(from, to, (int32_t)WW_MIN(steps, capacity - total), cells + total);
        total += steps;
    }
    return total;
}
