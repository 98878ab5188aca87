/* What follows a search that digs, whose labels forget what their routes have changed.
 *
 * If it has found no route, closure.h may prove that there is none. If not, the search is run again
 * with labels that recall every change. There are exponentially many of those, so it is cut short,
 * and the goal may be left neither reached nor proved unreachable. If it has found a route after
 * few nodes, a search of that kind looks for a cheaper one that puts some change to a second use.
 */
#ifndef WW_VOXEL_PLAN_RECALL_H
#define WW_VOXEL_PLAN_RECALL_H

#include "voxel/plan/closure.h"

typedef enum ww_recall_stage {
    WW_RECALL_NOT_BEGUN,
    WW_RECALL_CLOSING,   /* checking the closure */
    WW_RECALL_PROBING,   /* searching, with labels told apart only by their latest changes */
    WW_RECALL_DECIDING,  /* and then by all of them */
    WW_RECALL_IMPROVING, /* the same, for a route cheaper than `kept` */
    WW_RECALL_PROVED,    /* there is no route */
    WW_RECALL_UNDECIDED
} ww_recall_stage;

typedef struct ww_recall {
    ww_recall_stage stage;
    ww_closure closure;
    ww_plan kept; /* its steps are the planner's */
} ww_recall;

static inline bool ww_recall_is_running(const ww_recall *recall) {
    return recall->stage > WW_RECALL_NOT_BEGUN && recall->stage < WW_RECALL_PROVED;
}

/* For a search that has run out of cells. Unless it `needs_proof`, only a start that is shut in is
 * worth the time. False if there is nothing more to try. */
bool ww_recall_after_failure(ww_planner *planner, bool needs_proof);

/* For one that has found `plan`. False if that is the answer. */
bool ww_recall_after_success(ww_planner *planner, const ww_plan *plan);

/* Goes on like ww_planner_search. When improving, WW_RUN_EXHAUSTED means that `kept` is the answer.
 */
ww_run_result ww_recall_run(ww_planner *planner, uint64_t nodes, uint32_t *label);

#endif
