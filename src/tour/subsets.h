/* The exact order of a few stops, by dynamic programming over subsets (Bellman; Held and Karp). */
#ifndef WW_TOUR_SUBSETS_H
#define WW_TOUR_SUBSETS_H

#include "wendway/base.h"

#define WW_SUBSETS_MAX_STOPS 16

/* A state is a stop in one of up to two phases, such as before and after the teleports work:
 * `phase * stops + stop`. Costs may be infinite. */
typedef struct ww_subsets {
    int stops, phases;
    double start[2 * WW_SUBSETS_MAX_STOPS];  /* of beginning in each state */
    double finish[2 * WW_SUBSETS_MAX_STOPS]; /* of ending there */
    double into[2 * WW_SUBSETS_MAX_STOPS][2 * WW_SUBSETS_MAX_STOPS]; /* [to][from] */
} ww_subsets;

/* Sets `cost`, and unless that is infinite writes the stops in their best order. There is at least
 * one. False if memory ran out. */
bool ww_subsets_solve(const ww_subsets *problem, const ww_allocator *allocator, int32_t *order,
                      double *cost);

#endif
