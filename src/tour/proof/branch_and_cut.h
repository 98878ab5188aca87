/* Branch and cut (Padberg and Rinaldi): local search finds paths, the linear relaxation bounds
 * them, and where the two do not meet the problem is split in two. */
#ifndef WW_TOUR_PROOF_BRANCH_AND_CUT_H
#define WW_TOUR_PROOF_BRANCH_AND_CUT_H

#include "tour/budget.h"
#include "tour/path_problem.h"

/* A ceiling this many times the best path's cost leaves it too few digits. */
#define WW_COARSE_SCALE 64

/* In the problem's units. */
typedef struct ww_tour_proof {
    double bound; /* no path costs less */
    bool proved;  /* the path is the best, or, if it has an impossible leg, there is none */
} ww_tour_proof;

/* Improves the path in `order` until it is proved, or as near as the budget's gap asks, or the
 * budget is spent, or the path is well past WW_COARSE_SCALE and needs a finer problem. There are at
 * least 8 nodes. False if memory ran out. */
bool ww_branch_and_cut(const ww_problem *problem, const ww_allocator *allocator, ww_budget *budget,
                       int32_t *order, ww_tour_proof *proof);

#endif
