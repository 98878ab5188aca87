/* The cells in which a search may end. */
#ifndef WW_GRID_GOALS_H
#define WW_GRID_GOALS_H

#include "grid/turning_points.h"

/* Floors, each listed once, row by row. Empty when zeroed; release `points.items` when done. */
typedef struct ww_grid_goals {
    ww_points points;
    ww_rect box; /* around them all */
} ww_grid_goals;

/* Sets `goals` to the floors within a Manhattan distance of any of `centres`, which are inside the
 * grid. False if memory ran out. */
bool ww_gather_goals(ww_grid_goals *goals, const ww_grid *grid, const ww_point *centres,
                     size_t count, int32_t tolerance);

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

WW_INLINE int64_t ww_squared_distance(ww_point a, ww_point b) {
    int64_t dx = a.x - b.x, dy = a.y - b.y;
    return dx * dx + dy * dy;
}

/* The closest to a goal of the points that it has been shown, for a search that was cut short. */
typedef struct ww_grid_closest {
    const ww_grid_goals *goals;
    int64_t squared_distance;
    ww_point point;
} ww_grid_closest;

static inline ww_grid_closest ww_closest_to(const ww_grid_goals *goals) {
    return (ww_grid_closest){.goals = goals, .squared_distance = INT64_MAX};
}

/* Returns whether `point` is the new closest. */
bool ww_update_closest(ww_grid_closest *closest, ww_point point);

#endif
