/* Landmarks (Goldberg and Harrelson): the costs between every cell and a few far-flung ones. By the
 * triangle inequality, their differences bound the cost of any route from below. */
#ifndef WW_GRID_INDEX_LANDMARKS_H
#define WW_GRID_INDEX_LANDMARKS_H

#include "grid/index/build.h"

#ifndef WW_LANDMARKS
#define WW_LANDMARKS 8
#endif

/* Two heights for each landmark: the cost from it, and the negated cost to it. Both are counted in
 * whole units and held within 16 bits. No route climbs a unit more than it costs. */
typedef struct ww_heights {
    int16_t of[2 * WW_LANDMARKS];
} ww_heights;

/* The most units in a cost. Heights lie this close to 0 on one side, so any two can be subtracted.
 */
#define WW_MAX_HEIGHT (INT16_MAX - 1)

typedef struct ww_landmarks {
    double unit;
    WW_LIST(ww_heights) heights; /* for each cell of the padded grid */
} ww_landmarks;

/* Fills zeroed `landmarks`, whose list needs releasing even after a failure. */
ww_status ww_landmarks_build(const ww_build *build, ww_landmarks *landmarks, ww_error *error);

/* What a search needs to estimate the cost from any cell to its goals. */
typedef struct ww_guide {
    const ww_heights *heights; /* NULL when there are no landmarks */
    double unit;
    ww_heights target; /* a unit below the lowest goal, to make up for the rounding */
} ww_guide;

ww_guide ww_guide_to(const ww_landmarks *landmarks, const ww_grid *ground, const ww_point *goals,
                     size_t count);

/* Never more than the cost from `cell` to a goal, but a step may lower it by a unit more than the
 * step costs. The guide has heights. Compilers turn the loop into a few vector instructions. */
WW_INLINE double ww_guide_estimate(const ww_guide *guide, ww_cell cell) {
    const int16_t *here = guide->heights[cell].of;
    int16_t most = 0;
    for (int i = 0; i < 2 * WW_LANDMARKS; i++) {
        int16_t climb = (int16_t)(guide->target.of[i] - here[i]);
        most = WW_MAX(most, climb);
    }
    return most * guide->unit;
}

#endif
