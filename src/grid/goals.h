/* The cells in which a search may end. */
#ifndef WW_GRID_GOALS_H
#define WW_GRID_GOALS_H

#include "grid/geometry.h"
#include "grid/turning_points.h"

/* Floors, each listed once, row by row. Empty when zeroed. All uses of one must be on grids of one
 * size. */
typedef struct ww_grid_goals {
    ww_points points;
    ww_rect box; /* around them all */
    ww_space space;
    uint64_t *marks; /* a bit for each cell, all 0 between uses; NULL until it is needed */
} ww_grid_goals;

/* Sets `goals` to the floors of `ground` on which the agent is within the options' tolerance of one
 * of `asked`. Those off the map count for nothing. False if memory ran out. */
bool ww_gather_goals(ww_grid_goals *goals, const ww_grid *ground, const ww_points *asked,
                     const ww_route_options *options);

/* Takes each of `asked` out of `cells`, which lie inside the grid. It only borrows the marks of
 * `goals`. False if memory ran out. */
bool ww_remove_goals(ww_grid_goals *goals, const ww_grid *grid, const ww_points *asked,
                     ww_points *cells);

void ww_grid_goals_release(ww_grid_goals *goals, const ww_allocator *allocator);

/* How many steps from a goal a route may end. */
static inline int32_t ww_tolerance_of(const ww_route_options *options) {
    return WW_MAX(options->tolerance, (int32_t)options->adjacent);
}

bool ww_is_listed_goal(const ww_grid_goals *goals, ww_point point);

/* How far `point` lies outside the box along each axis. */
WW_INLINE ww_point ww_gap_to_box(const ww_rect *box, ww_point point) {
    int32_t before_x = box->least.x - point.x, after_x = point.x - box->most.x;
    int32_t before_y = box->least.y - point.y, after_y = point.y - box->most.y;
    return (ww_point){WW_MAX(before_x, 0) + WW_MAX(after_x, 0),
                      WW_MAX(before_y, 0) + WW_MAX(after_y, 0)};
}

WW_INLINE bool ww_is_goal(const ww_grid_goals *goals, ww_point point) {
    ww_point gap = ww_gap_to_box(&goals->box, point);
    return (gap.x | gap.y) == 0 && ww_is_listed_goal(goals, point);
}

/* The closest to a goal of the points that it has been shown, for a search that was cut short. */
typedef struct ww_grid_closest {
    const ww_grid_goals *goals;
    double squared_distance;
    ww_point point;

    /* No point within this distance of the last one that was measured can be closer. */
    ww_position measured;
    double squared_slack;
} ww_grid_closest;

static inline ww_grid_closest ww_closest_to(const ww_grid_goals *goals) {
    return (ww_grid_closest){.goals = goals, .squared_distance = INFINITY};
}

/* Returns whether `point` is the new closest. */
bool ww_update_closest(ww_grid_closest *closest, ww_point point);

#endif
