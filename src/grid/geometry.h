/* Where cells lie in space, for estimates and for distances in a straight line. */
#ifndef WW_GRID_GEOMETRY_H
#define WW_GRID_GEOMETRY_H

#include <math.h>

#include "grid/moves.h"

/* In cells along each axis. A hex in a shifted row or column lies half a cell off. */
typedef struct ww_position {
    double along[3];
} ww_position;

typedef struct ww_bounds {
    ww_position least, most;
} ww_bounds;

typedef struct ww_space {
    const ww_grid *grid;
    double shift[2];         /* of x in the odd rows, and of y in the odd columns */
    double squared_pitch[3]; /* of the distance from one column, row or layer to the next */
} ww_space;

static inline ww_space ww_space_of(const ww_grid *grid, const ww_movement *movement) {
    switch (movement->hex) {
    case WW_HEX_ODD_R: return (ww_space){grid, {0.5, 0}, {1, 0.75, 1}};
    case WW_HEX_EVEN_R: return (ww_space){grid, {-0.5, 0}, {1, 0.75, 1}};
    case WW_HEX_ODD_Q: return (ww_space){grid, {0, 0.5}, {0.75, 1, 1}};
    case WW_HEX_EVEN_Q: return (ww_space){grid, {0, -0.5}, {0.75, 1, 1}};
    default: break;
    }
    double x = movement->spacing_x, y = movement->spacing_y, z = movement->spacing_z;
    return (ww_space){grid, {0, 0}, {x * x, y * y, z * z}};
}

/* `point` may lie off the map. */
WW_INLINE ww_position ww_position_of(const ww_space *space, ww_point point) {
    ww_coords at = ww_coords_of(space->grid, point);
    return (ww_position){
        {at.x + space->shift[0] * (at.y & 1), at.y + space->shift[1] * (at.x & 1), at.z}};
}

WW_INLINE void ww_enclose(ww_bounds *bounds, ww_position position) {
    for (int axis = 0; axis < 3; axis++) {
        bounds->least.along[axis] = WW_MIN(bounds->least.along[axis], position.along[axis]);
        bounds->most.along[axis] = WW_MAX(bounds->most.along[axis], position.along[axis]);
    }
}

/* The square of the least distance between two boxes. */
WW_INLINE double ww_squared_gap(const ww_space *space, const ww_bounds *a, const ww_bounds *b) {
    double sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        double gap = WW_MAX(a->least.along[axis] - b->most.along[axis],
                            b->least.along[axis] - a->most.along[axis]);
        gap = WW_MAX(gap, 0);
        sum += gap * gap * space->squared_pitch[axis];
    }
    return sum;
}

WW_INLINE double ww_squared_distance(const ww_space *space, ww_position a, ww_position b) {
    double sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        double gap = a.along[axis] - b.along[axis];
        sum += gap * gap * space->squared_pitch[axis];
    }
    return sum;
}

#endif
