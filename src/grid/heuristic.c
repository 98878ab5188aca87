#include "grid/heuristic.h"

#include "grid/steps.h"

/* A step to another row of hexes also moves half a cell along the row, and likewise for columns. */
static void price_hexes(ww_open_cost *open, double cost) {
    bool in_rows = open->space.shift[0] != 0;
    open->per_cell[0] = open->per_cell[1] = open->saved_xy[!in_rows] = cost;
    open->saved_xy[in_rows] = cost / 2;
}

/* A cheapest route takes as many steps along three axes as it can, and then along two. With 18
 * neighbours this counts as with 26, which keeps the bound convex and so consistent. */
static void price_boxes(ww_open_cost *open, const ww_movement *movement, double cost) {
    double step[8];
    for (unsigned axes = 1; axes < 8; axes++)
        step[axes] = cost * ww_length_along(movement, axes);
    for (int axis = 0; axis < 3; axis++)
        open->per_cell[axis] = step[1 << axis];
    if (movement->neighbors <= 6)
        return;
    open->saved_xy[0] = open->saved_xy[1] = step[1] + step[2] - step[3];
    open->saved_xz = step[1] + step[4] - step[5];
    open->saved_yz = step[2] + step[4] - step[6];
    open->saved_twice = step[7] - step[3] - step[5] - step[6] + step[1] + step[2] + step[4];
}

static ww_open_cost make_open_cost(const ww_grid *grid, const ww_movement *movement) {
    ww_open_cost open = {.space = ww_space_of(grid, movement),
                         .stride = grid->stride,
                         .per_stride = 1.0 / grid->stride,
                         .layer_rows = grid->layer_rows,
                         .per_layer_rows = 1.0 / grid->layer_rows};
    if (movement->hex)
        price_hexes(&open, grid->cheapest * grid->least_factor);
    else
        price_boxes(&open, movement, grid->cheapest * grid->least_factor);
    return open;
}

static const ww_bounds no_bounds = {{{INFINITY, INFINITY, INFINITY}},
                                    {{-INFINITY, -INFINITY, -INFINITY}}};

static ww_target_box box_of(ww_bounds bounds) {
    ww_target_box box;
    for (int axis = 0; axis < 3; axis++) {
        box.centre[axis] = (bounds.least.along[axis] + bounds.most.along[axis]) / 2;
        box.radius[axis] = bounds.most.along[axis] - box.centre[axis];
    }
    return box;
}

static double open_cost(const ww_open_cost *open, const ww_target_box *box, ww_cell_id cell) {
    return ww_doubled_open_cost(open, box, cell, ww_shape_of(&open->space)) / 2;
}

static void bound_shortcuts(ww_heuristic *heuristic, const ww_grid *grid, bool backward) {
    const ww_open_cost *open = &heuristic->open;
    ww_bounds ends = no_bounds;
    for (size_t i = 0; i < grid->links->all.count; i++) {
        const ww_stored_link *link = &grid->links->all.items[i];
        if (link->cost == INFINITY)
            continue;
        ww_position far = ww_position_of(&open->space, ww_point_of(grid, link->ends[backward]));
        ww_target_box at_far = box_of((ww_bounds){far, far});
        ww_cell_id near = link->ends[!backward];
        if (link->cost >= open_cost(open, &at_far, near))
            continue;
        ww_enclose(&ends, far);
        double after = link->cost + open_cost(open, &heuristic->targets, near);
        heuristic->after_shortcut = WW_MIN(heuristic->after_shortcut, after);
    }
    if (heuristic->after_shortcut < INFINITY)
        heuristic->shortcuts = box_of(ends);
}

void ww_make_heuristic(ww_heuristic *heuristic, const ww_grid *grid, const ww_movement *movement,
                       const ww_point *targets, size_t count, bool backward) {
    *heuristic = (ww_heuristic){.open = make_open_cost(grid, movement), .after_shortcut = INFINITY};
    ww_bounds bounds = no_bounds;
    for (size_t i = 0; i < count; i++)
        ww_enclose(&bounds, ww_position_of(&heuristic->open.space, targets[i]));
    heuristic->targets = box_of(bounds);
    if (grid->links)
        bound_shortcuts(heuristic, grid, backward);
}

double ww_estimate(const ww_heuristic *heuristic, ww_cell_id cell) {
    double direct = open_cost(&heuristic->open, &heuristic->targets, cell);
    if (heuristic->after_shortcut >= direct)
        return direct;
    double linked =
        open_cost(&heuristic->open, &heuristic->shortcuts, cell) + heuristic->after_shortcut;
    return WW_MIN(direct, linked);
}
