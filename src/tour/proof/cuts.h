/* Finding inequalities that every tour keeps but a fractional solution breaks. Directions are
 * ignored, so the same ones serve symmetric and asymmetric costs. */
#ifndef WW_TOUR_PROOF_CUTS_H
#define WW_TOUR_PROOF_CUTS_H

#include "base/memory.h"
#include "tour/path_problem.h"

typedef WW_LIST(int32_t) ww_node_sets; /* each set is its size, then its nodes in rising order */

/* Summed over the sets, a tour crosses their borders at least `crossings` times. One set forbids a
 * subtour; a handle and an odd number of teeth make a comb (Chvatal; Groetschel and Padberg). */
typedef struct ww_cut {
    ww_node_sets sets;
    int32_t crossings;
    uint64_t hash; /* the same for the same sets in any order */
} ww_cut;

typedef WW_LIST(ww_cut) ww_cuts;

/* The hash of one set, and of the cut that has only that. */
uint64_t ww_set_hash(const int32_t *set);

/* Appends cuts that `solution`, a fractional cycle through `count` nodes, breaks: subtours if there
 * are any, and otherwise combs, if those are wanted. False if memory ran out. */
bool ww_find_cuts(const ww_allocator *allocator, const ww_edges *solution, int32_t count,
                  bool combs, ww_cuts *cuts);

#endif
