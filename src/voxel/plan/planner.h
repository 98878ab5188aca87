/* The inside of a planner, for those that drive its search themselves. */
#ifndef WW_VOXEL_PLAN_PLANNER_H
#define WW_VOXEL_PLAN_PLANNER_H

#include "voxel/plan/block_targets.h"
#include "voxel/plan/closest_cells.h"
#include "voxel/plan/explore.h"
#include "voxel/plan/recall.h"
#include "voxel/plan/steps.h"

typedef enum ww_phase {
    WW_PHASE_IDLE,
    WW_PHASE_GOALS,    /* searching for the goals */
    WW_PHASE_CHOOSING, /* they cannot be reached: finding the closest place that is left to try */
    WW_PHASE_CLOSEST   /* searching for that place */
} ww_phase;

/* The searches of a query with `work_last`. Any other has only the final one. */
typedef enum ww_pass {
    WW_PASS_FINAL,
    WW_PASS_WALKING,     /* without digging or placing */
    WW_PASS_GREEDY_WALK, /* the same with greed, if that was slow */
    WW_PASS_SHORTCUT,    /* with them, for a route cheaper than the detour that walking found */
    WW_PASS_WORKING,     /* with them, where walking found none */
    WW_PASS_BIASED       /* if that was slow: straight toward the goals. If it stalls, the final one
                            follows. */
} ww_pass;

/* A search pauses after each so many nodes. Only there does it give way to another, so that the
 * answer does not depend on the length of its turns. */
enum { WW_CHECKPOINT_NODES = 512 };

struct ww_planner {
    const ww_world *world;
    const ww_host *clock; /* the world's host, or that of a follower */
    bool is_one_of_many;  /* of a batch, whose other planners use the other threads */
    ww_phase phase;
    ww_pass pass;
    ww_cell from;
    ww_goals goals; /* the caller's; the search has its own */
    ww_plan_options options;
    uint64_t revision, preparations; /* of the world, as the search last saw it */
    uint64_t expanded_before;        /* by searches of this query that were given up */
    size_t failed_loads;             /* the world's count when the query began */
    size_t most_chunks;              /* that it has held at once, if it has streamed a save */
    double spent_ms;
    uint32_t first_estimate;
    int32_t depth; /* of the goals under the surface, for `work_last` */

    /* No route costs less, as far as the searches so far have proved. */
    uint32_t lower_bound;
    bool is_exact; /* the present search finds such a bound */

    bool has_weighed_walk;      /* whether the query calls for a walk heuristic */
    bool has_weighed_heuristic; /* whether the search's goals call for a block heuristic */

    /* The label closest to a goal among the first `labels_compared`. */
    uint32_t closest_label;
    size_t labels_compared;
    double closest_distance;

    ww_astar search;
    ww_block_targets targets;
    ww_recall recall;
    ww_reverse_flood flood;
    ww_closest closest;
    ww_explorer explorer;
    ww_steps steps;
};

/* Checks the options, and makes their cost model. */
ww_status ww_plan_check(const ww_plan_options *options, ww_cost_model *model, ww_error *error);

static inline uint64_t ww_planner_expanded(const ww_planner *planner) {
    return planner->expanded_before + planner->search.expanded;
}

/* ---- query_phases.c ---- */

/* Starts the query that the planner holds, from its beginning. */
ww_status ww_planner_start(ww_planner *planner, ww_error *error);

/* Starts its search again, for the same goals. */
void ww_planner_restart_search(ww_planner *planner);

/* The same for the query's goals, as the pass has them. */
void ww_planner_search_for_goals(ww_planner *planner);

/* Goes on for about `nodes` nodes. If that ends the query, it sets `plan` and the phase is idle. */
ww_status ww_planner_advance(ww_planner *planner, uint64_t nodes, ww_plan *plan, ww_error *error);

/* Answers with the route to the closest cell so far. Any outcome but WW_SEARCHING ends the query.
 */
ww_status ww_planner_conclude(ww_planner *planner, ww_outcome outcome, ww_plan *plan,
                              ww_error *error);

/* Searches and floods by turns, for about `nodes` nodes. WW_RUN_EXHAUSTED includes a goal that was
 * proved sealed. */
ww_run_result ww_planner_search(ww_planner *planner, uint64_t nodes, uint32_t *label);

/* ---- passes.c ---- */

/* How far under the surface the goals lie, at most. */
int32_t ww_planner_greatest_depth(const ww_planner *planner);

void ww_planner_begin_pass(ww_planner *planner, ww_pass pass, bool works, uint32_t max_cost);

/* Whether `work_last` has begun another search. `label` is set if this one has reached a goal. */
bool ww_planner_begins_next_pass(ww_planner *planner, ww_run_result result, uint32_t label);

/* A search that has not soon ended starts again, with the block heuristic. That is quicker than any
 * greed, which is dropped. */
void ww_planner_consider_block_heuristic(ww_planner *planner);

/* False until the block heuristic is far enough ahead of the search. */
bool ww_planner_extend_block_heuristic(ww_planner *planner);

#endif
