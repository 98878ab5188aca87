/* Changing the order of a route's steps, so that it passes dear cells by and is no longer. */
#ifndef WW_GRID_REORDER_H
#define WW_GRID_REORDER_H

#include "grid/turning_points.h"

/* A route of plain steps, as their directions. Empty when zeroed. */
typedef struct ww_step_list {
    const ww_grid *grid;
    ww_movement movement;
    ww_point start;
    ww_cell_id offsets[WW_DIRECTIONS];
    WW_LIST(uint8_t) ways;

    /* For the search for another order, by place on the route. */
    WW_LIST(uint8_t) other_ways;
    WW_LIST(uint32_t) tried; /* a bit for each distance from the route */
} ww_step_list;

/* Takes the steps of a route of turning points. This and the next give false if memory ran out. */
bool ww_list_steps(ww_step_list *steps, const ww_grid *grid, const ww_movement *movement,
                   const ww_points *route);

/* The way back. */
bool ww_list_turning_points(const ww_step_list *steps, ww_points *route);

/* Step number `step` enters the dear `cell`. Reorders the steps around it so that they enter only
 * cells of the usual cost, and returns the cell that it enters then. If it finds no such order, it
 * changes nothing and returns `cell`. */
ww_cell_id ww_pass_by(ww_step_list *steps, size_t step, ww_cell_id cell);

void ww_step_list_release(ww_step_list *steps, const ww_allocator *allocator);

#endif
