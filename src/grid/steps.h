/* Any grid as a graph: its cells, and a table of the steps that a movement may take from one.
 *
 * Directions 0 to 7 are those of moves.h, and hexes use six of them. A volume has the same eight
 * into the next layer and into the one before, and a step straight into each. */
#ifndef WW_GRID_STEPS_H
#define WW_GRID_STEPS_H

#include "grid/links.h"
#include "grid/moves.h"

enum {
    WW_NEXT_LAYER = 8,      /* added to a flat direction */
    WW_PREVIOUS_LAYER = 16, /* the same */
    WW_STRAIGHT_TO_NEXT = 24,
    WW_STRAIGHT_TO_PREVIOUS,
    WW_STEPS,
    WW_BY_LINK = WW_STEPS, /* in place of a direction */
    WW_NO_STEP             /* the same, for a source */
};

typedef struct ww_steps {
    const ww_grid *grid;
    ww_movement movement;
    uint32_t directions[2];       /* a bit for each step that a cell has; hexes alternate */
    ww_cell_id offsets[WW_STEPS]; /* modulo 2^32 */
    double lengths[WW_STEPS];
} ww_steps;

/* `movement` has been resolved. Its agent's size plays no part. */
void ww_make_steps(ww_steps *steps, const ww_grid *grid, const ww_movement *movement);

/* The length of a step along a set of axes: 1 for x, 2 for y and 4 for z. */
double ww_length_along(const ww_movement *movement, unsigned axes);

/* Of `directions`, those that stay on the map from `cell`, whatever walls there are. */
uint32_t ww_steps_on_map(const ww_steps *steps, ww_cell_id cell);

WW_INLINE uint32_t ww_hex_directions(const ww_steps *steps, ww_cell_id cell) {
    uint32_t line = steps->movement.hex >= WW_HEX_ODD_Q ? cell : cell / steps->grid->stride;
    return steps->directions[(line + 1) % 2]; /* the ring of walls comes first */
}

/* The steps into a neighbouring layer, given the floors around a cell, those around the cell
 * `across` from it there, and whether that is a floor. A diagonal needs every way of making it in
 * straight steps to be open, or one way, or none, as the corner rule says. */
WW_INLINE unsigned ww_steps_across(ww_corners corners, unsigned here, unsigned there,
                                   unsigned across) {
    if (corners == WW_CORNERS_ALWAYS)
        return there;
    if (corners == WW_CORNERS_NEVER)
        return ww_pass_corners(here & there, corners) * across;
    unsigned straight = there & (here | 0xff * across) & WW_STRAIGHT_DIRECTIONS;
    unsigned diagonal = ww_pass_corners(here, corners) | ww_pass_corners(straight | 0xaa, corners);
    return straight | (diagonal & there & 0xaa);
}

WW_INLINE uint32_t ww_volume_steps(const ww_steps *steps, ww_cell_id cell, const bool diagonals) {
    const ww_grid *grid = steps->grid;
    const uint32_t row = cell / grid->stride - 1, rows = (uint32_t)grid->layer_rows;
    const uint32_t y = row % rows, z = row / rows;
    const unsigned in_layer = (y ? 0xff : 0x1f) & (y + 1 < rows ? 0xff : 0xf1);
    const unsigned here = ww_floors_around(grid->floors, grid->stride, cell) & in_layer;
    uint32_t allowed = diagonals ? ww_pass_corners(here, steps->movement.corners) : here;
#pragma GCC unroll 2
    for (unsigned side = 0; side < 2; side++) {
        if (z == (side ? 0 : (uint32_t)grid->depth - 1))
            continue;
        ww_cell_id across = cell + steps->offsets[WW_STRAIGHT_TO_NEXT + side];
        unsigned is_floor = ww_bit(grid->floors, across);
        allowed |= is_floor << (WW_STRAIGHT_TO_NEXT + side);
        if (!diagonals)
            continue;
        unsigned there = ww_floors_around(grid->floors, grid->stride, across) & in_layer;
        allowed |= ww_steps_across(steps->movement.corners, here, there, is_floor)
                   << (side ? WW_PREVIOUS_LAYER : WW_NEXT_LAYER);
    }
    return allowed & steps->directions[0];
}

WW_INLINE uint32_t ww_flat_steps(const ww_steps *steps, ww_cell_id cell) {
    unsigned floors = ww_floors_around(steps->grid->floors, steps->grid->stride, cell);
    return steps->movement.hex ? floors & ww_hex_directions(steps, cell)
                               : ww_allowed_moves(floors, &steps->movement);
}

/* ---- The edges of one cell, links included, for code that need not be fast ---- */

typedef struct ww_edge {
    ww_cell_id cell;    /* at its other end */
    unsigned direction; /* toward that cell, or WW_BY_LINK */
    double cost;        /* finite */
} ww_edge;

typedef struct ww_edges {
    const ww_steps *steps;
    ww_cell_id cell;
    bool backward;
    uint32_t directions, link; /* those that are left */
} ww_edges;

/* Those that leave the floor `cell`, or with `backward` those that enter it. */
ww_edges ww_edges_of(const ww_steps *steps, ww_cell_id cell, bool backward);

/* The links, and then the steps from the last direction to the first. False after the last. */
bool ww_next_edge(ww_edges *edges, ww_edge *edge);

/* The cost of going from the floor `from` to `to` by one edge; infinity if there is none. */
double ww_edge_cost(const ww_steps *steps, ww_cell_id from, ww_cell_id to);

#endif
