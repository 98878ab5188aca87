/* Choosing how to split a problem in two: on whether a leg is used, or on whether a set of nodes is
 * visited in one go or in several. The second kind settles at once what would take many legs where
 * they tie, as in a maze. */
#ifndef WW_TOUR_PROOF_STRONG_BRANCHING_H
#define WW_TOUR_PROOF_STRONG_BRANCHING_H

#include "tour/proof/relaxation.h"

/* In every tour the variable is either 0, or from `least` to `most`. */
typedef struct ww_split {
    int32_t variable;
    double least, most;
} ww_split;

/* Keeps the variable to its high side, or its low side, or with neither frees it. */
void ww_split_apply(ww_relaxation *relaxation, ww_split split, bool high, bool low);

/* Strong branching: tries a few splits of the present solution, and picks the one that raises both
 * halves most. Leaves `chosen` alone if nothing is fractional. False if memory ran out. */
bool ww_split_choose(ww_relaxation *relaxation, double cutoff, ww_budget *budget, ww_split *chosen);

#endif
