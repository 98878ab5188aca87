/* What comes before any search: finding stops that rule out a tour, and some order to start from.
 */
#ifndef WW_TOUR_INITIAL_ORDER_H
#define WW_TOUR_INITIAL_ORDER_H

#include "tour/path_problem.h"

/* Writes a nearest-neighbour path, which has no impossible leg if the costs are those of cheapest
 * routes. If no chain of legs leads from one node to another that must follow it, sets `no_way` to
 * those two instead; its `from` is otherwise -1. False if memory ran out. */
bool ww_initial_order(const ww_stops *stops, const ww_allocator *allocator, int32_t *order,
                      ww_tour_edge *no_way);

#endif
