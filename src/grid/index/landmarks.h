/* Landmarks (Goldberg and Harrelson): the costs between every cell and a few far-flung ones. By the
 * triangle inequality, their differences bound the cost of any route from below. */
#ifndef WW_GRID_INDEX_LANDMARKS_H
#define WW_GRID_INDEX_LANDMARKS_H

#include "grid/index/corner_graph.h"

#define WW_LANDMARK_DISTANCES 32
#define WW_MAX_LANDMARK_DISTANCE INT16_MAX

/* A cell's costs from the landmarks, in whole units and cut off at WW_MAX_LANDMARK_DISTANCE. */
typedef struct ww_landmark_distances {
    int16_t of[WW_LANDMARK_DISTANCES];
} ww_landmark_distances;

typedef struct ww_grid_landmarks {
    double unit;

    /* With weights a route and its reverse differ in cost. Then there are half as many landmarks,
     * and each odd distance is the cost back to the landmark before it. */
    bool one_way;

    WW_LIST(ww_landmark_distances) distances;
} ww_grid_landmarks;

/* Fills zeroed `landmarks`, whose list needs releasing even after a failure. It gets a row for each
 * of `positions`, or if that is NULL for each cell of the padded grid. */
ww_status ww_landmarks_build(const ww_build *build, const ww_points16 *positions,
                             ww_grid_landmarks *landmarks, ww_error *error);

/* What a search needs to estimate the cost from any row to its goals. */
typedef struct ww_landmark_bound {
    const ww_landmark_distances *distances; /* NULL when there are no landmarks */
    double unit;

    /* On a route to a goal, each distance must rise to `low` and fall to `high`. */
    ww_landmark_distances low, high;
} ww_landmark_bound;

/* A bound with no goal yet. */
ww_landmark_bound ww_landmark_bound_of(const ww_grid_landmarks *landmarks);

/* The same for a search that runs backward. It bounds the cost from its goals to a row. */
ww_landmark_bound ww_backward_landmark_bound_of(const ww_grid_landmarks *landmarks);

/* Adds a goal that lies at least `further` whole units on from `row`. */
void ww_landmark_bound_add_goal(ww_landmark_bound *alt, size_t row, uint64_t further);

/* Never more than the cost from `row` to a goal, but a step may lower it by a unit more than the
 * step costs. The bound has distances. Compilers turn the loop into a few vector instructions. */
WW_INLINE int32_t ww_landmark_units(const ww_landmark_bound *alt, size_t row) {
    const int16_t *here = alt->distances[row].of;
    int16_t most = 0;
    for (int i = 0; i < WW_LANDMARK_DISTANCES; i++) {
        int16_t climb = (int16_t)(alt->low.of[i] - here[i]);
        int16_t descent = (int16_t)(here[i] - alt->high.of[i]);
        int16_t either = WW_MAX(climb, descent);
        most = WW_MAX(most, either);
    }
    return most;
}

/* The same as a cost. */
WW_INLINE double ww_landmark_estimate(const ww_landmark_bound *alt, size_t row) {
    return ww_landmark_units(alt, row) * alt->unit;
}

#endif
