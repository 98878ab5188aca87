/* A query with `explore_radius`: a series of ordinary ones, which ends with a route to the goals, a
 * route to the frontier of the known ground, or the proof that neither exists. */
#ifndef WW_VOXEL_PLAN_EXPLORE_H
#define WW_VOXEL_PLAN_EXPLORE_H

#include "voxel/plan/frontier.h"

typedef enum ww_explore_stage {
    WW_EXPLORE_OFF,
    WW_EXPLORE_GOALS,     /* the caller's query; one that digs or places is cut short */
    WW_EXPLORE_GOAL_SIDE, /* a flood from the goals, to see whether it meets unknown ground */
    WW_EXPLORE_WALK_TO_GOALS,
    WW_EXPLORE_WALK_TO_FRONTIER,
    WW_EXPLORE_WORK_TO_FRONTIER, /* if walking there failed, or is a long way round */
    WW_EXPLORE_SHUT_IN           /* the caller's query again, for the closest cell */
} ww_explore_stage;

/* Off when zeroed. */
typedef struct ww_explorer {
    ww_explore_stage stage;
    ww_plan_options options; /* the caller's, like `goals`; the planner's change with the stage */
    ww_goals goals;
    ww_goals places;   /* the same, but with places for named blocks and custom goals */
    ww_cell origin;    /* where the trip began, from which such goals are explored for */
    bool keeps_origin; /* for the next query, which is of the same trip */
    ww_frontier frontier;
    uint64_t node_limit;  /* the count of expanded nodes at which the stage is given up */
    size_t cells_checked; /* of the flood */
    bool was_cut_short;   /* WW_EXPLORE_GOALS was */
    bool has_tried_work;
    bool has_no_way_out;  /* no walk leads to the frontier */
    double walking_total; /* ticks to the frontier and on from there; infinity if there is no way */
} ww_explorer;

/* In place of ww_planner_start, for a new query and to start one again. */
ww_status ww_explorer_begin(ww_planner *planner, ww_error *error);
ww_status ww_explorer_restart(ww_planner *planner, ww_error *error);

/* Says whether the next query goes on with the trip of the one before. */
void ww_explorer_continue_trip(ww_planner *planner, bool continues);

/* In place of ww_planner_advance. */
ww_status ww_explorer_advance(ww_planner *planner, uint64_t nodes, ww_plan *plan, ww_error *error);

void ww_explorer_release(const ww_allocator *allocator, ww_explorer *explorer);

#endif
