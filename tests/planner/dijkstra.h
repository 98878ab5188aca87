/* The textbook search over the general moves: no masks, caches, estimate or pruning. */
#ifndef TESTS_PLANNER_DIJKSTRA_H
#define TESTS_PLANNER_DIJKSTRA_H

#include "planner/worlds.h"

typedef struct reference_costs reference_costs;

/* Stays within `bounds`, and swings, digs and places nothing. */
reference_costs *dijkstra_from(const ww_world *world, ww_box bounds, ww_cell start,
                               const ww_abilities *abilities);

/* In ticks; infinity where there is no route. */
double reference_cost(const reference_costs *costs, ww_cell cell);

/* Moves `cell`, which starts at `bounds.min`, through the box. False after the last. */
bool next_cell(ww_box bounds, ww_cell *cell);

#endif
