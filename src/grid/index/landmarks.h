/* Landmarks (Goldberg and Harrelson): the costs between every cell and a few far-flung ones. By the
 * triangle inequality, their differences bound the cost of any route from below. */
#ifndef WW_GRID_INDEX_LANDMARKS_H
#define WW_GRID_INDEX_LANDMARKS_H

#include "grid/index/corners.h"

#define WW_HEIGHTS 32
#define WW_MAX_HEIGHT INT16_MAX

/* A cell's costs from the landmarks, in whole units and cut off at WW_MAX_HEIGHT. */
typedef struct ww_heights {
    int16_t of[WW_HEIGHTS];
} ww_heights;

typedef struct ww_grid_landmarks {
    double unit;

    /* With weights a route and its reverse differ in cost. Then there are half as many landmarks,
     * and each odd height is the cost back to the landmark before it. */
    bool one_way;

    WW_LIST(ww_heights) heights;
} ww_grid_landmarks;

/* Fills zeroed `landmarks`, whose list needs releasing even after a failure. It gets a row for each
 * of `spots`, or if that is NULL for each cell of the padded grid. */
ww_status ww_landmarks_build(const ww_build *build, const ww_spots *spots,
                             ww_grid_landmarks *landmarks, ww_error *error);

/* What a search needs to estimate the cost from any row to its goals. */
typedef struct ww_guide {
    const ww_heights *heights; /* NULL when there are no landmarks */
    double unit;
    ww_heights low, high; /* a route to a goal must climb to the one and come down to the other */
} ww_guide;

/* A guide with no goal yet. */
ww_guide ww_guide_of(const ww_grid_landmarks *landmarks);

/* Adds a goal that lies at least `further` whole units on from `row`. */
void ww_guide_add_goal(ww_guide *guide, size_t row, uint64_t further);

/* Never more than the cost from `row` to a goal, but a step may lower it by a unit more than the
 * step costs. The guide has heights. Compilers turn the loop into a few vector instructions. */
WW_INLINE int32_t ww_guide_units(const ww_guide *guide, size_t row) {
    const int16_t *here = guide->heights[row].of;
    int16_t most = 0;
    for (int i = 0; i < WW_HEIGHTS; i++) {
        int16_t climb = (int16_t)(guide->low.of[i] - here[i]);
        int16_t descent = (int16_t)(here[i] - guide->high.of[i]);
        int16_t either = WW_MAX(climb, descent);
        most = WW_MAX(most, either);
    }
    return most;
}

/* The same as a cost. */
WW_INLINE double ww_guide_estimate(const ww_guide *guide, size_t row) {
    return ww_guide_units(guide, row) * guide->unit;
}

#endif
