/* The goals of one search: the end test, and an estimate that never overstates the cost. */
#ifndef WW_VOXEL_PLAN_GOALS_H
#define WW_VOXEL_PLAN_GOALS_H

#include "voxel/plan/cell_table.h"
#include "voxel/plan/cost_model.h"
#include "voxel/plan/timer.h"

/* A goal as the estimate sees it: a rectangle in x and z and a height. `slack` is the most that its
 * tolerance can save. */
typedef struct ww_goal_box {
    int32_t min_x, max_x, min_z, max_z;
    int32_t feet; /* in 32nds of a block */
    int64_t slack;
} ww_goal_box;

enum { WW_MAX_GOAL_BOXES = 16 }; /* further goals share the last one */

typedef struct ww_goals {
    const ww_world *world;
    WW_LIST(ww_goal) list; /* those that are not one exact cell come first */
    size_t loose_count;
    ww_cell_table exact; /* the others; WW_GOAL_OPEN or WW_GOAL_RETIRED */

    WW_LIST(ww_block_range) named; /* the states that the goals of WW_GOAL_BLOCK name */

    ww_goal_box boxes[WW_MAX_GOAL_BOXES];
    size_t box_count;
    bool anywhere;   /* some goal is not tied to a place, so its test is needed at every cell */
    bool calls_back; /* some goal has a test or an estimate of the caller's */
    uint32_t straight, diagonal; /* the least that a step can cost */
} ww_goals;

enum { WW_GOAL_OPEN = 1, WW_GOAL_RETIRED };

ww_status ww_goals_check(const ww_goal *goals, size_t count, ww_error *error);

/* Replaces the goals. With none, nothing is met and the estimate is 0. False if memory ran out. */
bool ww_goals_set(ww_goals *set, const ww_cost_model *model, const ww_goal *goals, size_t count);
void ww_goals_release(ww_goals *set);

bool ww_goals_met(const ww_goals *set, ww_cell cell);

/* Whether the section's palette has a block that a goal names. */
bool ww_goals_name_block_of(const ww_goals *set, const ww_section *section);

/* False if every goal names a block, and the palettes show that none is next to the box. */
bool ww_goals_may_be_met_in(const ww_goals *set, ww_box box);

/* Whether no goal can be met in the box, as far as places, palettes and estimates tell. */
bool ww_goals_are_far_from(const ww_goals *set, ww_box box);

/* Goes through the columns in which each goal may be met. It is at the first when zeroed. */
typedef struct ww_goal_column_iterator {
    size_t goal;
    int32_t row, place; /* within the goal's diamond */
} ww_goal_column_iterator;

typedef struct ww_goal_column {
    const ww_goal *goal;
    ww_cell lowest; /* of a column goal, only its x and z count */
    int32_t highest;
} ww_goal_column;

/* False after the last. Only for goals that are all tied to places. */
bool ww_goals_next_column(const ww_goals *set, ww_goal_column_iterator *sweep,
                          ww_goal_column *column);

/* Whether a goal could be met in this column at some height. */
bool ww_goals_may_be_in_column(const ww_goals *set, ww_cell column);

/* Whether some goal is centred in an unknown chunk, and whether all lie wholly in such. */
bool ww_goals_any_unknown(const ww_goals *set);
bool ww_goals_all_unknown(const ww_goals *set);

/* The square of the distance to the closest goal; infinity if none has a place or an estimate. */
double ww_goals_distance(const ww_goals *set, ww_cell cell);

/* The same to the closest cell of a box. Only for goals that are all tied to places. */
double ww_goals_distance_to_box(const ww_goals *set, ww_box box);

WW_INLINE uint32_t ww_goal_box_estimate(const ww_goals *set, const ww_goal_box *box, int32_t x,
                                        int32_t z, int32_t feet) {
    int64_t dx = WW_MAX(WW_MAX(box->min_x - x, x - box->max_x), 0);
    int64_t dz = WW_MAX(WW_MAX(box->min_z - z, z - box->max_z), 0);
    int64_t cost = WW_MAX(dx, dz) * set->straight +
                   WW_MIN(dx, dz) * (set->diagonal - set->straight) +
                   WW_MAX(box->feet - feet, 0) * WW_RISE_COST - box->slack;
    return (uint32_t)WW_MIN(WW_MAX(cost, 0), WW_MAX_ROUTE_COST);
}

/* `feet` counts 32nds of a block. */
uint32_t ww_goals_estimate(const ww_goals *set, ww_cell cell, int32_t feet);

#endif
