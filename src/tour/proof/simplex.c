/* The pivots. The inverse of the basis is stored in full but is mostly zero, and each update
 * touches only the rows and columns that change. */
#include "tour/proof/simplex.h"

#include <math.h>
#include <string.h>

#include "base/cpu.h"

#define ZERO 1e-11         /* anything smaller is rounding error */
#define OUT_OF_BOUNDS 1e-7 /* a value must stray this far to count */
#define SMALLEST_PIVOT 1e-6
#define WRONG_SIGN 1e-9 /* a reduced cost must stray this far to count */
#define TIE 1e-11       /* the ratio test may overshoot by this much for a larger pivot */

static double *inverse_column(const ww_simplex *simplex, int32_t row) {
    return simplex->now.inverse + (size_t)row * (size_t)simplex->max_rows;
}

static void list_nonzeros(ww_sparse_vector *vector, int32_t length) {
    int32_t count = 0;
    for (int32_t i = 0; i < length; i++) {
        vector->nonzeros[count] = i;
        count += fabs(vector->values[i]) > ZERO;
    }
    vector->count = count;
}

static void add_multiple(double *restrict sum, const double *restrict values, double factor,
                         int32_t length) {
    for (int32_t i = 0; i < length; i++)
        sum[i] += factor * values[i];
}

static void load_inverse_row(ww_simplex *simplex, int32_t position) {
    for (int32_t row = 0; row < simplex->row_count; row++)
        simplex->inverse_row.values[row] = inverse_column(simplex, row)[position];
    list_nonzeros(&simplex->inverse_row, simplex->row_count);
}

static void load_entering_column(ww_simplex *simplex, const ww_variable *entering) {
    double *values = simplex->entering_column.values;
    memset(values, 0, (size_t)simplex->row_count * sizeof *values);
    for (size_t i = 0; i < entering->column.count; i++) {
        ww_term term = entering->column.items[i];
        add_multiple(values, inverse_column(simplex, term.index), term.factor, simplex->row_count);
    }
    list_nonzeros(&simplex->entering_column, simplex->row_count);
}

/* Updates one entry of the inverse, and the norm of its row. */
WW_INLINE void eliminate(double *restrict values, double *restrict norms,
                         const double *restrict column, double factor, int32_t at) {
    double was = values[at], is = was - factor * column[at];
    values[at] = is;
    norms[at] += is * is - was * was;
}

static void eliminate_all(double *restrict values, double *restrict norms,
                          const double *restrict column, double factor, int32_t length) {
    for (int32_t at = 0; at < length; at++)
        eliminate(values, norms, column, factor, at);
}

#if WW_HAVE_AVX2
WW_TARGET_AVX2 static void eliminate_all_avx2(double *restrict values, double *restrict norms,
                                              const double *restrict column, double factor,
                                              int32_t length) {
    for (int32_t at = 0; at < length; at++)
        eliminate(values, norms, column, factor, at);
}
#endif

ww_eliminator *ww_choose_eliminator(const ww_host *host) {
#if WW_HAVE_AVX2
    if (ww_use_avx2(host))
        return eliminate_all_avx2;
#endif
    (void)host;
    return eliminate_all;
}

/* Puts a variable, whose column is loaded, at `position`, whose row of the inverse is loaded. */
static void exchange(ww_simplex *simplex, int32_t position, int32_t entering) {
    ww_simplex_state *now = &simplex->now;
    const ww_sparse_vector *row = &simplex->inverse_row, *column = &simplex->entering_column;
    double pivot = column->values[position], norm = 0;
    bool is_dense = column->count > simplex->row_count / 4;
    for (int32_t i = 0; i < row->count; i++) {
        double *values = inverse_column(simplex, row->nonzeros[i]);
        double factor = row->values[row->nonzeros[i]] / pivot;
        if (is_dense)
            simplex->eliminate_all(values, now->norms, column->values, factor, simplex->row_count);
        else
            for (int32_t j = 0; j < column->count; j++)
                eliminate(values, now->norms, column->values, factor, column->nonzeros[j]);
        values[position] = factor;
        norm += factor * factor;
    }
    now->norms[position] = norm;
    now->variables.items[now->basis[position]].position = -1;
    now->variables.items[entering].position = position;
    now->basis[position] = entering;
}

/* ---- Starting a solve, and shedding rounding errors ---- */

static void compute_duals(ww_simplex *simplex) {
    ww_simplex_state *now = &simplex->now;
    double *costs = simplex->entering_column.values;
    for (int32_t position = 0; position < simplex->row_count; position++)
        costs[position] = now->variables.items[now->basis[position]].cost;
    for (int32_t row = 0; row < simplex->row_count; row++) {
        const double *column = inverse_column(simplex, row);
        double dual = 0;
        for (int32_t position = 0; position < simplex->row_count; position++)
            dual += costs[position] * column[position];
        now->duals[row] = dual;
    }
    for (size_t i = 0; i < now->variables.count; i++) {
        ww_variable *variable = &now->variables.items[i];
        const ww_term *terms = variable->column.items;
        variable->reduced_cost = variable->cost;
        for (size_t j = 0; j < variable->column.count; j++)
            variable->reduced_cost -= now->duals[terms[j].index] * terms[j].factor;
    }
}

/* Rests each variable outside the basis on the bound that its reduced cost asks for, and works out
 * the others. */
static void compute_values(ww_simplex *simplex) {
    ww_simplex_state *now = &simplex->now;
    double *left = simplex->inverse_row.values, *basic = simplex->entering_column.values;
    for (int32_t row = 0; row < simplex->row_count; row++) {
        left[row] = simplex->rows[row].limit;
        basic[row] = 0;
    }
    now->objective = 0;
    for (size_t i = 0; i < now->variables.count; i++) {
        ww_variable *variable = &now->variables.items[i];
        if (variable->position >= 0)
            continue;
        bool high = fabs(variable->reduced_cost) > WRONG_SIGN ? variable->reduced_cost < 0
                                                              : variable->value >= variable->upper;
        variable->value = high && variable->upper < INFINITY ? variable->upper : variable->lower;
        now->objective += variable->cost * variable->value;
        const ww_term *terms = variable->column.items;
        for (size_t j = 0; variable->value != 0 && j < variable->column.count; j++)
            left[terms[j].index] -= variable->value * terms[j].factor;
    }
    for (int32_t row = 0; row < simplex->row_count; row++)
        if (left[row] != 0)
            add_multiple(basic, inverse_column(simplex, row), left[row], simplex->row_count);
    for (int32_t position = 0; position < simplex->row_count; position++) {
        ww_variable *variable = &now->variables.items[now->basis[position]];
        variable->value = basic[position];
        now->objective += variable->cost * variable->value;
    }
}

/* While the inverse is rebuilt, marks a variable that is to return to the basis. */
#define RETURNING (-2)

/* The largest pivot in the loaded column among slacks that only hold a place; -1 if none will do.
 */
static int32_t choose_placeholder(const ww_simplex *simplex) {
    const ww_sparse_vector *column = &simplex->entering_column;
    int32_t best = -1;
    double largest = SMALLEST_PIVOT;
    for (int32_t i = 0; i < column->count; i++) {
        int32_t at = column->nonzeros[i];
        if (simplex->now.variables.items[simplex->now.basis[at]].position < 0 &&
            fabs(column->values[at]) > largest) {
            largest = fabs(column->values[at]);
            best = at;
        }
    }
    return best;
}

/* Starts from the slacks, whose inverse is the identity, and pivots the basis back in. */
static void rebuild_inverse(ww_simplex *simplex) {
    ww_simplex_state *now = &simplex->now;
    ww_variable *variables = now->variables.items;
    for (int32_t position = 0; position < simplex->row_count; position++)
        variables[now->basis[position]].position = RETURNING;
    for (int32_t row = 0; row < simplex->row_count; row++) {
        memset(inverse_column(simplex, row), 0, (size_t)simplex->row_count * sizeof(double));
        inverse_column(simplex, row)[row] = now->norms[row] = 1;
        now->basis[row] = simplex->rows[row].slack;
        if (variables[now->basis[row]].position == RETURNING)
            variables[now->basis[row]].position = row;
    }
    for (size_t i = 0; i < now->variables.count; i++) {
        if (variables[i].position != RETURNING)
            continue;
        load_entering_column(simplex, &variables[i]);
        int32_t position = variables[i].position = choose_placeholder(simplex);
        if (position >= 0) {
            load_inverse_row(simplex, position);
            exchange(simplex, position, (int32_t)i);
        }
    }
    for (int32_t position = 0; position < simplex->row_count; position++)
        variables[now->basis[position]].position = position;
    now->pivots = 0;
    compute_duals(simplex);
    compute_values(simplex);
}

/* ---- One pivot ---- */

/* How far a value lies above its upper bound, or, as a negative number, below its lower. */
static double excess_of(const ww_variable *variable) {
    double within = WW_MIN(WW_MAX(variable->value, variable->lower), variable->upper);
    return variable->value - within;
}

/* The position to leave the basis, or -1 when every value is within its bounds. */
static int32_t choose_leaving(const ww_simplex *simplex) {
    const ww_simplex_state *now = &simplex->now;
    int32_t best = -1;
    double steepest = 0;
    for (int32_t position = 0; position < simplex->row_count; position++) {
        double excess = excess_of(&now->variables.items[now->basis[position]]);
        if (fabs(excess) <= OUT_OF_BOUNDS)
            continue;
        double slope = excess * excess / WW_MAX(now->norms[position], SMALLEST_PIVOT);
        if (slope > steepest) {
            steepest = slope;
            best = position;
        }
    }
    return best;
}

/* The loaded row of the inverse times A, and times `sign`. */
static void load_pivot_row(ww_simplex *simplex, double sign) {
    const ww_sparse_vector *inverse_row = &simplex->inverse_row;
    double *pivot_row = simplex->pivot_row.items;
    for (int32_t i = 0; i < inverse_row->count; i++) {
        const ww_terms *terms = &simplex->rows[inverse_row->nonzeros[i]].terms;
        double factor = sign * inverse_row->values[inverse_row->nonzeros[i]];
        for (size_t j = 0; j < terms->count; j++)
            pivot_row[terms->items[j].index] += factor * terms->items[j].factor;
    }
    ww_sparse_vector listed = {pivot_row, simplex->pivot_row_nonzeros.items, 0};
    list_nonzeros(&listed, (int32_t)simplex->pivot_row.count);
    simplex->pivot_row_nonzeros.count = (size_t)listed.count;
}

/* Harris's ratio test in one pass: the variable whose reduced cost reaches 0 first, and among near
 * ties the largest pivot. -1 if the duals can move for ever. */
static int32_t choose_entering(const ww_simplex *simplex, double *step) {
    int32_t best = -1;
    double largest = 0;
    *step = INFINITY;
    for (size_t i = 0; i < simplex->pivot_row_nonzeros.count; i++) {
        int32_t index = simplex->pivot_row_nonzeros.items[i];
        const ww_variable *variable = &simplex->now.variables.items[index];
        double side = variable->value > variable->lower ? -1 : 1;
        double pivot = side * simplex->pivot_row.items[index];
        if (pivot < SMALLEST_PIVOT || variable->position >= 0 || variable->lower == variable->upper)
            continue;
        double ratio = WW_MAX(side * variable->reduced_cost, 0) / pivot;
        if (ratio < *step - TIE || (ratio < *step + TIE && pivot > largest)) {
            *step = ratio;
            largest = pivot;
            best = index;
        }
    }
    return best;
}

static void move_duals(const ww_simplex *simplex, double *duals, double step) {
    const ww_sparse_vector *row = &simplex->inverse_row;
    for (int32_t i = 0; i < row->count; i++)
        duals[row->nonzeros[i]] += step * row->values[row->nonzeros[i]];
}

static void pivot(ww_simplex *simplex, int32_t position, int32_t entering, double step) {
    ww_simplex_state *now = &simplex->now;
    ww_variable *variables = now->variables.items, *leaving = &variables[now->basis[position]];
    double excess = excess_of(leaving);
    for (size_t i = 0; i < simplex->pivot_row_nonzeros.count; i++) {
        int32_t index = simplex->pivot_row_nonzeros.items[i];
        variables[index].reduced_cost -= step * simplex->pivot_row.items[index];
    }
    move_duals(simplex, now->duals, excess > 0 ? step : -step);
    now->objective += step * fabs(excess);

    const ww_sparse_vector *column = &simplex->entering_column;
    double change = excess / column->values[position];
    for (int32_t i = 0; i < column->count; i++)
        variables[now->basis[column->nonzeros[i]]].value -=
            change * column->values[column->nonzeros[i]];
    variables[entering].value += change;
    leaving->value = excess > 0 ? leaving->upper : leaving->lower;
    exchange(simplex, position, entering);
    now->pivots++;
}

/* Takes `position` out of the basis. If nothing can replace it there is no solution: then returns
 * false, with a certificate whose bound passes `cutoff`. */
static bool replace(ww_simplex *simplex, int32_t position, double cutoff) {
    ww_simplex_state *now = &simplex->now;
    double excess = excess_of(&now->variables.items[now->basis[position]]);
    double sign = excess > 0 ? 1 : -1, step = 0;
    load_inverse_row(simplex, position);
    load_pivot_row(simplex, sign);
    int32_t entering = choose_entering(simplex, &step);
    if (entering >= 0) {
        load_entering_column(simplex, &now->variables.items[entering]);
        /* The pivot has been worked out twice, by row and by column. */
        double by_row = sign * simplex->pivot_row.items[entering];
        if (fabs(by_row - simplex->entering_column.values[position]) < SMALLEST_PIVOT / 100)
            pivot(simplex, position, entering, step);
        else
            rebuild_inverse(simplex);
    } else {
        memcpy(simplex->certificate, now->duals, (size_t)simplex->row_count * sizeof(double));
        move_duals(simplex, simplex->certificate, (cutoff + 1 - now->objective) / excess);
        now->objective = cutoff + 1;
    }
    memset(simplex->pivot_row.items, 0, simplex->pivot_row.count * sizeof(double));
    return entering >= 0;
}

bool ww_simplex_solve(ww_simplex *simplex, double cutoff, int32_t max_pivots, ww_budget *budget) {
    ww_simplex_state *now = &simplex->now;
    compute_values(simplex);
    bool optimal = false;
    for (int32_t pivots = 0; pivots < max_pivots && now->objective <= cutoff; pivots++) {
        int32_t position = choose_leaving(simplex);
        optimal = position < 0;
        if (optimal || (pivots % 32 == 0 && ww_budget_is_spent(budget)))
            break;
        if (!replace(simplex, position, cutoff))
            return false;
    }
    memcpy(simplex->certificate, now->duals, (size_t)simplex->row_count * sizeof(double));
    return optimal;
}

void ww_simplex_refresh(ww_simplex *simplex) {
    if (simplex->now.pivots > 500 + 4 * simplex->row_count)
        rebuild_inverse(simplex);
}
