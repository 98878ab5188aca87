/* The exact order of a few stops, by dynamic programming over subsets (Bellman; Held and Karp). */
#ifndef WW_TOUR_HELD_KARP_H
#define WW_TOUR_HELD_KARP_H

#include "wendway/base.h"

#define WW_HELD_KARP_MAX_STOPS 16

/* A state is a stop in one of up to two phases, such as before and after the teleports work:
 * `phase * stops + stop`. Costs may be infinite. */
typedef struct ww_held_karp {
    int stops, phases;
    double start[2 * WW_HELD_KARP_MAX_STOPS];  /* of beginning in each state */
    double finish[2 * WW_HELD_KARP_MAX_STOPS]; /* of ending there */
    double into[2 * WW_HELD_KARP_MAX_STOPS][2 * WW_HELD_KARP_MAX_STOPS]; /* [to][from] */
} ww_held_karp;

/* Sets `cost`, and unless that is infinite writes the stops in their best order. There is at least
 * one. False if memory ran out. */
bool ww_held_karp_solve(const ww_held_karp *problem, const ww_allocator *allocator, int32_t *order,
                        double *cost);

#endif
