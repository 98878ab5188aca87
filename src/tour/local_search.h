/* Good paths without a proof: 3-opt local search over lists of near nodes, which leaves each local
 * optimum by double-bridge kicks (Martin, Otto and Felten). Reversing a stretch is priced exactly,
 * so one search serves symmetric and asymmetric costs. */
#ifndef WW_TOUR_LOCAL_SEARCH_H
#define WW_TOUR_LOCAL_SEARCH_H

#include "base/random.h"
#include "tour/budget.h"
#include "tour/path_problem.h"

#define WW_NEAREST 7        /* neighbours that are chosen by cost */
#define WW_MAX_NEIGHBORS 12 /* with those that a fractional solution suggests */

typedef struct ww_neighbors {
    int32_t count;
    int32_t nodes[WW_MAX_NEIGHBORS];
    double costs[WW_MAX_NEIGHBORS]; /* rising */
} ww_neighbors;

typedef struct ww_local_search {
    const ww_problem *problem;
    const ww_allocator *allocator;
    ww_neighbors *neighbors;
    ww_random random;

    int32_t *best; /* the cheapest path so far; the caller's array */
    double best_cost;

    /* The path that is being worked on. Leg i joins order[i] and order[i + 1]. */
    int32_t *order, *place;
    double *legs;
    double *skew; /* skew[b] - skew[a] is the extra cost of walking places a to b backward */
    double cost;

    int32_t *saved;                   /* `order` before the last kick */
    int32_t changed_from, changed_to; /* the places where the two may differ */
    int32_t *spare;

    int32_t *pending; /* nodes that may offer a gain */
    int32_t pending_count;
    bool *is_pending;
} ww_local_search;

/* Starts from the path in `best`, and keeps that array up to date from then on. False if memory ran
 * out; release it either way. */
bool ww_local_search_init(ww_local_search *search, const ww_problem *problem,
                          const ww_allocator *allocator, int32_t *best);

void ww_local_search_release(ww_local_search *search);

/* Adds both ends of each edge to the other's neighbours, where there is room. */
void ww_local_search_suggest(ww_local_search *search, const ww_edges *edges);

/* Starts afresh from a path that follows the heaviest of `edges` wherever it can. */
void ww_local_search_follow(ww_local_search *search, const ww_edges *edges);

/* Goes back to the best path. */
void ww_local_search_resume(ww_local_search *search);

/* Kicks the path `kicks` times, or until it costs `enough` or less. */
void ww_local_search_kick(ww_local_search *search, int64_t kicks, double enough, ww_budget *budget);

#endif
