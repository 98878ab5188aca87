/* Routes as runs of equal steps, a byte each: the number of steps less one, then three bits for
 * their direction. */
#ifndef WW_GRID_INDEX_HIERARCHY_RUNS_H
#define WW_GRID_INDEX_HIERARCHY_RUNS_H

#include "grid/index/hierarchy/hierarchy.h"

/* Each returns false if memory ran out. They append to a route that began at `runs->items[first]`,
 * and lengthen its last run where they can. */

/* A clear leg, with its diagonal steps first. */
bool ww_append_leg(const ww_allocator *allocator, ww_byte_list *runs, size_t first, bool diagonals,
                   ww_point from, ww_point to);

/* An arc, from its node or with `downward` from its head. `runs` may be the hierarchy's. */
bool ww_append_arc(const ww_allocator *allocator, ww_byte_list *runs, size_t first,
                   const ww_hierarchy *hierarchy, const ww_arc *arc, bool downward);

/* Writes the turning points of the route that takes `runs` from `from`, and sets its `length`. Runs
 * that leave the grid, which only a forged file has, give no points and an infinite length. */
bool ww_follow_runs(const ww_grid *grid, const ww_byte_list *runs, ww_point from, ww_points *points,
                    double *length);

#endif
