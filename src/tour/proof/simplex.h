/* A linear program, least c.x with A.x + slack = b, solved by the dual simplex method with steepest
 * edge pricing. Each x has both bounds, so a basis stays dual feasible if it rests on the right
 * one; rows, columns and bounds may then change between solves without a fresh start.
 *
 * Nothing here has to be exact. A proof rests only on the duals, and any duals give a true bound.
 */
#ifndef WW_TOUR_PROOF_SIMPLEX_H
#define WW_TOUR_PROOF_SIMPLEX_H

#include "base/memory.h"
#include "tour/budget.h"

/* A coefficient of A: `index` is the variable when it is listed in a row, and the row in a column.
 */
typedef struct ww_term {
    int32_t index, factor;
} ww_term;

typedef WW_LIST(ww_term) ww_terms;

typedef struct ww_variable {
    double cost, lower, upper;
    double value, reduced_cost;
    int32_t position; /* in the basis, or -1 */
    ww_terms column;
} ww_variable;

typedef struct ww_row {
    double limit;
    int32_t slack; /* its variable */
    ww_terms terms;
} ww_row;

/* All that a pivot changes. */
typedef struct ww_simplex_state {
    WW_LIST(ww_variable) variables;
    int32_t *basis;  /* the variable at each position */
    double *inverse; /* of the basis, a column for each row: [row * max_rows + position] */
    double *norms;   /* the squared length of the inverse's row at each position */
    double *duals;   /* for each row */
    double objective;
    int32_t pivots; /* since the inverse was last built afresh */
} ww_simplex_state;

/* A vector in full, and where it is not zero. */
typedef struct ww_sparse_vector {
    double *values;
    int32_t *nonzeros;
    int32_t count;
} ww_sparse_vector;

/* The inner loop of a dense pivot, built with and without vector instructions. */
typedef void ww_eliminator(double *restrict values, double *restrict norms,
                           const double *restrict column, double factor, int32_t length);

ww_eliminator *ww_choose_eliminator(const ww_host *host);

typedef struct ww_simplex {
    const ww_allocator *allocator;
    ww_eliminator *eliminate_all;
    int32_t row_count, max_rows;
    ww_row *rows;
    ww_simplex_state now, saved;

    /* The duals that go with the last solve's outcome. */
    double *certificate;

    ww_sparse_vector inverse_row, entering_column;
    WW_LIST(double) pivot_row; /* for each variable; all zero between pivots */
    WW_LIST(int32_t) pivot_row_nonzeros;
} ww_simplex;

/* Each function that returns bool gives false if memory ran out. Only releasing is safe then. */
bool ww_simplex_init(ww_simplex *simplex, const ww_host *host, int32_t max_rows);
void ww_simplex_release(ww_simplex *simplex);

/* Adds a variable between 0 and 1. It is the last in `now.variables`. */
bool ww_simplex_add_column(ww_simplex *simplex, double cost, const ww_terms *terms);

/* Sets `row`, which is a cleared one or the next new one, to `terms <= limit` or `terms == limit`.
 */
bool ww_simplex_set_row(ww_simplex *simplex, int32_t row, const ww_terms *terms, double limit,
                        bool equal);

/* Whether the row's slack is in the basis, so that the row is not binding. */
static inline bool ww_simplex_row_is_idle(const ww_simplex *simplex, int32_t row) {
    return simplex->now.variables.items[simplex->rows[row].slack].position >= 0;
}

/* Empties an idle row. */
void ww_simplex_clear_row(ww_simplex *simplex, int32_t row);

/* Pivots until the solution is optimal, and only then returns true. It stops sooner after
 * `max_pivots`, when the budget is spent, or when the objective passes `cutoff`, as it does if
 * there is no solution. */
bool ww_simplex_solve(ww_simplex *simplex, double cutoff, int32_t max_pivots, ww_budget *budget);

/* Sheds rounding errors, if many pivots have passed since that was last done. */
void ww_simplex_refresh(ww_simplex *simplex);

/* For trying out a change of bounds. No row or column may change between the two. */
bool ww_simplex_save(ww_simplex *simplex);
void ww_simplex_restore(ww_simplex *simplex);

#endif
