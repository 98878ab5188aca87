/* Consistent lower bounds on the cost of a route, for every kind of grid.
 *
 * The bound is the cost on open ground, where each cell is as cheap as the cheapest. A link may
 * beat that. A route that takes such shortcuts must first get to one of them, and later go on from
 * one, so that gives a second bound, and the lesser of the two holds. */
#ifndef WW_GRID_HEURISTIC_H
#define WW_GRID_HEURISTIC_H

#include "grid/geometry.h"

/* The cost on open ground: so much for each cell along an axis, less what diagonals save. */
typedef struct ww_open_cost {
    ww_space space;
    double stride, per_stride, layer_rows, per_layer_rows;
    double per_cell[3];
    double saved_xy[2]; /* for each cell along x and along y; the lesser saving counts */
    double saved_xz, saved_yz, saved_twice; /* the last was counted too often, along all three */
} ww_open_cost;

typedef struct ww_target_box {
    double centre[3], radius[3];
} ww_target_box;

typedef struct ww_heuristic {
    ww_open_cost open;
    ww_target_box targets;
    ww_target_box shortcuts; /* around their ends that are not toward the targets */
    double after_shortcut;   /* the least cost from such an end on; infinity if there are none */
} ww_heuristic;

/* Bounds the cost from any cell to the nearest of `targets`, or with `backward` from that to any
 * cell. There is at least one target. */
void ww_make_heuristic(ww_heuristic *heuristic, const ww_grid *grid, const ww_movement *movement,
                       const ww_point *targets, size_t count, bool backward);

/* The bound for one cell. */
double ww_estimate(const ww_heuristic *heuristic, ww_cell_id cell);

/* The functions below use only doubles and have no branches, so that loops over them vectorise. */

typedef enum ww_cell_shape { WW_SQUARES, WW_HEXES, WW_CUBES } ww_cell_shape;

WW_INLINE ww_cell_shape ww_shape_of(const ww_space *space) {
    return space->grid->depth                       ? WW_CUBES
           : space->shift[0] + space->shift[1] != 0 ? WW_HEXES
                                                    : WW_SQUARES;
}

/* Twice the distance from the box along one axis. */
WW_INLINE double ww_doubled_gap(const ww_target_box *box, int axis, double place) {
    double gap = fabs(place - box->centre[axis]) - box->radius[axis];
    return gap + fabs(gap);
}

/* Twice the cost on open ground between a floor and a box. */
WW_INLINE double ww_doubled_open_cost(const ww_open_cost *open, const ww_target_box *box,
                                      ww_cell_id cell, const ww_cell_shape shape) {
    /* There is no vector conversion from unsigned. A floor is never at either end of a row, so the
     * rounding of a quotient cannot change its whole part. */
    double place = (double)(int32_t)(cell - (ww_cell_id)INT32_MIN) - (double)INT32_MIN;
    int32_t row = (int32_t)(place * open->per_stride);
    double x = place - row * open->stride - 1, y = row - 1, z = 0;
    if (shape == WW_HEXES) {
        x += open->space.shift[0] * (~row & 1);
        y += open->space.shift[1] * (int32_t)(~cell & 1);
    } else if (shape == WW_CUBES) {
        z = (int32_t)((y + 0.5) * open->per_layer_rows);
        y -= z * open->layer_rows;
    }
    double dx = ww_doubled_gap(box, 0, x), dy = ww_doubled_gap(box, 1, y);
    double saved_x = dx * open->saved_xy[0], saved_y = dy * open->saved_xy[1];
    double cost = dx * open->per_cell[0] + dy * open->per_cell[1] - WW_MIN(saved_x, saved_y);
    if (shape != WW_CUBES)
        return cost;
    double dz = ww_doubled_gap(box, 2, z), xz = WW_MIN(dx, dz), yz = WW_MIN(dy, dz);
    return cost + dz * open->per_cell[2] - xz * open->saved_xz - yz * open->saved_yz +
           WW_MIN(xz, yz) * open->saved_twice;
}

/* Adds `weight` times its bound to the sum of each cell. */
WW_INLINE void ww_add_estimates(const ww_heuristic *shared, double weight, const ww_cell_id *cells,
                                size_t count, double *restrict sums, const ww_cell_shape shape) {
    const ww_heuristic own = *shared;
    const double half = weight / 2, after_shortcut = 2 * own.after_shortcut;
    if (after_shortcut == INFINITY) {
        for (size_t i = 0; i < count; i++)
            sums[i] += half * ww_doubled_open_cost(&own.open, &own.targets, cells[i], shape);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        double direct = ww_doubled_open_cost(&own.open, &own.targets, cells[i], shape);
        double linked =
            ww_doubled_open_cost(&own.open, &own.shortcuts, cells[i], shape) + after_shortcut;
        sums[i] += half * WW_MIN(direct, linked);
    }
}

#endif
