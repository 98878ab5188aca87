#include "voxel/plan/explore_aim.h"

#include <stdlib.h>

/* The first stride is long, to cross the flat parts of an estimate that is rounded. */
enum { FIRST_STRIDE = 16, LONGEST_STRIDE = 1 << 16, MOST_STRIDES = 64, TOLERANCE = 4 };

typedef struct descent {
    const ww_goal *goal;
    ww_cell at;
    double estimate;
} descent;

/* Moves to the lowest of the eight columns that are `stride` away, if one is lower. */
static bool stride_down(descent *way, int32_t stride) {
    descent from = *way;
    for (int heading = 0; heading < WW_LEVEL_HEADINGS; heading++) {
        ww_cell next = ww_cell_ahead(from.at, heading, stride, 0);
        if (WW_MAX(abs(next.x), abs(next.z)) > WW_WORLD_MAX_XZ - TOLERANCE)
            continue;
        double estimate = way->goal->estimate(way->goal->user, next);
        if (estimate < way->estimate)
            *way = (descent){way->goal, next, estimate};
    }
    return way->estimate < from.estimate;
}

static void descend(descent *way) {
    int32_t stride = FIRST_STRIDE;
    for (int i = 0; i < MOST_STRIDES && stride > 0 && way->estimate > 0; i++)
        stride = stride_down(way, stride) ? WW_MIN(2 * stride, LONGEST_STRIDE) : stride / 2;
}

static bool is_only_a_height(const descent *way) {
    const ww_goal *goal = way->goal;
    for (int heading = 0; heading < WW_STRAIGHT_HEADINGS; heading++)
        if (goal->estimate(goal->user, ww_cell_ahead(way->at, heading, FIRST_STRIDE, 0)) !=
            way->estimate)
            return false;
    return goal->estimate(goal->user, ww_cell_above(way->at, 1)) < way->estimate ||
           goal->estimate(goal->user, ww_cell_above(way->at, -1)) < way->estimate;
}

ww_aim ww_aim_of(ww_goal *goal, ww_cell from) {
    if (goal->kind != WW_GOAL_CUSTOM)
        return goal->kind == WW_GOAL_LEVEL ? WW_AIM_ANYWHERE : WW_AIM_AT_PLACE;
    if (!goal->estimate)
        return WW_AIM_NOWHERE;
    descent way = {goal, from, goal->estimate(goal->user, from)};
    descend(&way);
    if (ww_same_cell(way.at, from))
        return is_only_a_height(&way) ? WW_AIM_ANYWHERE : WW_AIM_NOWHERE;
    *goal = (ww_goal){.kind = WW_GOAL_COLUMN,
                      .cell = way.at,
                      .tolerance = TOLERANCE,
                      .reached = goal->reached,
                      .user = goal->user};
    return WW_AIM_AT_PLACE;
}
