/* Building and changing the linear program of simplex.h. */
#include "tour/proof/simplex.h"

#include <math.h>
#include <string.h>

static bool init_state(ww_simplex_state *state, const ww_allocator *allocator, size_t rows) {
    state->basis = ww_allocate(allocator, rows, sizeof *state->basis);
    state->inverse = ww_allocate_zeroed(allocator, rows * rows, sizeof *state->inverse);
    state->norms = ww_allocate(allocator, rows, sizeof *state->norms);
    state->duals = ww_allocate_zeroed(allocator, rows, sizeof *state->duals);
    return state->basis && state->inverse && state->norms && state->duals;
}

static void release_state(ww_simplex_state *state, const ww_allocator *allocator) {
    ww_release(allocator, state->variables.items);
    ww_release(allocator, state->basis);
    ww_release(allocator, state->inverse);
    ww_release(allocator, state->norms);
    ww_release(allocator, state->duals);
}

static bool init_vector(ww_sparse_vector *vector, const ww_allocator *allocator, size_t rows) {
    vector->values = ww_allocate(allocator, rows, sizeof *vector->values);
    vector->nonzeros = ww_allocate(allocator, rows, sizeof *vector->nonzeros);
    return vector->values && vector->nonzeros;
}

bool ww_simplex_init(ww_simplex *simplex, const ww_host *host, int32_t max_rows) {
    const ww_allocator *allocator = &host->allocator;
    size_t rows = (size_t)max_rows;
    *simplex = (ww_simplex){
        .allocator = allocator,
        .eliminate_all = ww_choose_eliminator(host),
        .max_rows = max_rows,
        .rows = ww_allocate_zeroed(allocator, rows, sizeof(ww_row)),
        .certificate = ww_allocate_zeroed(allocator, rows, sizeof(double)),
    };
    return simplex->rows && simplex->certificate && init_state(&simplex->now, allocator, rows) &&
           init_vector(&simplex->inverse_row, allocator, rows) &&
           init_vector(&simplex->entering_column, allocator, rows);
}

void ww_simplex_release(ww_simplex *simplex) {
    const ww_allocator *allocator = simplex->allocator;
    for (size_t i = 0; i < simplex->now.variables.count; i++)
        ww_release(allocator, simplex->now.variables.items[i].column.items);
    for (int32_t row = 0; row < simplex->row_count; row++)
        ww_release(allocator, simplex->rows[row].terms.items);
    release_state(&simplex->now, allocator);
    release_state(&simplex->saved, allocator);
    ww_release(allocator, simplex->rows);
    ww_release(allocator, simplex->certificate);
    ww_release(allocator, simplex->inverse_row.values);
    ww_release(allocator, simplex->inverse_row.nonzeros);
    ww_release(allocator, simplex->entering_column.values);
    ww_release(allocator, simplex->entering_column.nonzeros);
    ww_release(allocator, simplex->pivot_row.items);
    ww_release(allocator, simplex->pivot_row_nonzeros.items);
}

static bool add_term(ww_simplex *simplex, int32_t row, int32_t variable, int32_t factor) {
    return WW_APPEND(simplex->allocator, &simplex->rows[row].terms, (ww_term){variable, factor}) &&
           WW_APPEND(simplex->allocator, &simplex->now.variables.items[variable].column,
                     (ww_term){row, factor});
}

bool ww_simplex_add_column(ww_simplex *simplex, double cost, const ww_terms *terms) {
    const ww_allocator *allocator = simplex->allocator;
    size_t index = simplex->now.variables.count;
    ww_variable added = {.cost = cost, .upper = 1, .reduced_cost = cost, .position = -1};
    for (size_t i = 0; i < terms->count; i++)
        added.reduced_cost -= simplex->now.duals[terms->items[i].index] * terms->items[i].factor;
    if (!WW_APPEND(allocator, &simplex->pivot_row, 0) ||
        !WW_RESERVE(allocator, &simplex->pivot_row_nonzeros, index + 1) ||
        !WW_APPEND(allocator, &simplex->now.variables, added))
        return false;
    for (size_t i = 0; i < terms->count; i++)
        if (!add_term(simplex, terms->items[i].index, (int32_t)index, terms->items[i].factor))
            return false;
    return true;
}

/* A new row has only its slack, which is basic. */
static bool add_empty_row(ww_simplex *simplex) {
    ww_simplex_state *now = &simplex->now;
    int32_t row = simplex->row_count++, slack = (int32_t)now->variables.count;
    if (!ww_simplex_add_column(simplex, 0, &(ww_terms){&(ww_term){row, 1}, 1, 1}))
        return false;
    simplex->rows[row].slack = now->basis[row] = slack;
    now->variables.items[slack].position = row;
    now->inverse[(size_t)row * (size_t)simplex->max_rows + (size_t)row] = 1;
    now->norms[row] = 1;
    return true;
}

/* The slack's row of the inverse is its own unit row, less those of the basic variables in the
 * constraint. No other row of the inverse changes. */
static void extend_inverse(ww_simplex *simplex, int32_t row, const ww_terms *terms) {
    ww_simplex_state *now = &simplex->now;
    ww_sparse_vector *basic = &simplex->entering_column;
    basic->count = 0;
    for (size_t i = 0; i < terms->count; i++) {
        int32_t position = now->variables.items[terms->items[i].index].position;
        if (position >= 0) {
            basic->values[basic->count] = terms->items[i].factor;
            basic->nonzeros[basic->count++] = position;
        }
    }
    int32_t own = now->variables.items[simplex->rows[row].slack].position;
    now->norms[own] = 0;
    for (int32_t k = 0; k < simplex->row_count; k++) {
        double *column = now->inverse + (size_t)k * (size_t)simplex->max_rows, sum = k == row;
        for (int32_t i = 0; i < basic->count; i++)
            sum -= basic->values[i] * column[basic->nonzeros[i]];
        column[own] = sum;
        now->norms[own] += sum * sum;
    }
}

bool ww_simplex_set_row(ww_simplex *simplex, int32_t row, const ww_terms *terms, double limit,
                        bool equal) {
    if (row == simplex->row_count && !add_empty_row(simplex))
        return false;
    for (size_t i = 0; i < terms->count; i++)
        if (!add_term(simplex, row, terms->items[i].index, terms->items[i].factor))
            return false;
    simplex->rows[row].limit = limit;
    simplex->now.variables.items[simplex->rows[row].slack].upper = equal ? 0 : INFINITY;
    if (terms->count)
        extend_inverse(simplex, row, terms);
    return true;
}

void ww_simplex_clear_row(ww_simplex *simplex, int32_t row) {
    ww_terms *terms = &simplex->rows[row].terms;
    for (size_t i = 1; i < terms->count; i++) { /* the slack is the first, and stays */
        ww_terms *column = &simplex->now.variables.items[terms->items[i].index].column;
        ww_term *term = &column->items[--column->count];
        while (term->index != row)
            term--;
        *term = column->items[column->count];
    }
    terms->count = 1;
    simplex->rows[row].limit = 0;
    extend_inverse(simplex, row, &(ww_terms){0});
}

static void copy_state(const ww_simplex *simplex, ww_simplex_state *to,
                       const ww_simplex_state *from) {
    size_t rows = (size_t)simplex->row_count, stride = (size_t)simplex->max_rows;
    memcpy(to->variables.items, from->variables.items,
           simplex->now.variables.count * sizeof(ww_variable));
    memcpy(to->basis, from->basis, rows * sizeof *to->basis);
    memcpy(to->norms, from->norms, rows * sizeof *to->norms);
    memcpy(to->duals, from->duals, rows * sizeof *to->duals);
    for (size_t row = 0; row < rows; row++)
        memcpy(to->inverse + row * stride, from->inverse + row * stride, rows * sizeof(double));
    to->objective = from->objective;
    to->pivots = from->pivots;
}

bool ww_simplex_save(ww_simplex *simplex) {
    ww_simplex_state *saved = &simplex->saved;
    if (!saved->basis && !init_state(saved, simplex->allocator, (size_t)simplex->max_rows))
        return false;
    if (!WW_RESERVE(simplex->allocator, &saved->variables, simplex->now.variables.count))
        return false;
    copy_state(simplex, saved, &simplex->now);
    return true;
}

void ww_simplex_restore(ww_simplex *simplex) {
    copy_state(simplex, &simplex->now, &simplex->saved);
}
