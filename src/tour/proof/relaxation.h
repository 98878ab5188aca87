/* The linear relaxation of Dantzig, Fulkerson and Johnson: a variable for each leg, two legs at
 * each node, and each cut that a solution violates. The path is closed into a cycle by a leg that
 * is fixed.
 *
 * Only promising legs have a variable. Each bound is worked out afresh from the duals over all
 * legs, so it holds whatever was left out and however the simplex method rounded. */
#ifndef WW_TOUR_PROOF_RELAXATION_H
#define WW_TOUR_PROOF_RELAXATION_H

#include "tour/local_search.h"
#include "tour/proof/cuts.h"
#include "tour/proof/simplex.h"

typedef struct ww_cut_row {
    ww_cut cut;   /* without sets while the row is free */
    bool pinned;  /* a branch bounds its slack, so it must stay */
    int32_t idle; /* for how many rounds it has not been binding */
} ww_cut_row;

/* One set of one cut that holds a node. */
typedef struct ww_membership {
    int32_t row;
    const int32_t *set; /* its size, then its nodes */
} ww_membership;

typedef WW_LIST(ww_membership) ww_memberships;

/* A leg that has a variable, seen from one of its ends. */
typedef struct ww_node_leg {
    int32_t variable, other;
    bool leaves;
} ww_node_leg;

typedef WW_LIST(ww_node_leg) ww_node_legs;

typedef struct ww_relaxation {
    const ww_problem *problem;
    const ww_allocator *allocator;
    ww_simplex simplex;
    double unit; /* the problem's cost that is 1 in the linear program */
    double blur; /* each cost there is lowered at random by up to this, to break ties */
    ww_random random;

    int32_t degree_rows; /* they come first: one for each node, or two if legs have directions */
    ww_cut_row *cuts;    /* for each row */
    ww_memberships *memberships; /* for each node */
    ww_edges legs;               /* for each variable; a slack's is from -1 */
    ww_node_legs *legs_at;       /* for each node */
    bool *has_variable;          /* [from * count + to] */

    ww_edges solution; /* the legs in use at the last optimum */

    ww_edges wanted; /* legs without a variable that would lower the bound */
    ww_terms terms;
    WW_LIST(int32_t) slots;     /* where in `terms` an index stands, from 1; all 0 between uses */
    double *prices, *cut_duals; /* for each node */
    bool *marked;
} ww_relaxation;

/* The row that counts the legs into a node. That for legs out of it has the node's own number. */
static inline int32_t ww_entry_row(const ww_relaxation *relaxation, int32_t node) {
    return relaxation->degree_rows - relaxation->problem->count + node;
}

/* Whether the inverse of the basis would be small enough to store. */
bool ww_relaxation_fits(const ww_problem *problem);

/* Starts with the legs of the search's best path and neighbours. Each function that returns bool
 * gives false if memory ran out; release it either way. */
bool ww_relaxation_init(ww_relaxation *relaxation, const ww_host *host,
                        const ww_local_search *search);
void ww_relaxation_release(ww_relaxation *relaxation);

/* Raises `bound`, a lower bound on the paths that keep the variables' present bounds, until it
 * passes `cutoff`, the budget is spent, or more cuts would gain little. */
bool ww_relaxation_tighten(ww_relaxation *relaxation, double cutoff, bool combs, ww_budget *budget,
                           double *bound);

/* The Lagrangian bound of the simplex method's certificate, in the problem's own units. Also fills
 * in `wanted`. */
double ww_relaxation_price(ww_relaxation *relaxation);

/* How often the solution crosses the border of a set. */
double ww_relaxation_crossings(ww_relaxation *relaxation, const int32_t *set);

/* Sets `row` to that of the set's subtour cut, whose slack is the crossings less 2, adding it if
 * need be; or to -1 if there is no room. */
bool ww_relaxation_row_of_set(ww_relaxation *relaxation, const int32_t *set, int32_t *row);

/* Keeps such a row for good, and gives its slack a finite upper bound. */
void ww_relaxation_pin(ww_relaxation *relaxation, int32_t row);

#endif
