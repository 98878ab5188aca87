/* The bound that a set of duals proves, over every leg, with or without a variable. */
#include <math.h>

#include "tour/proof/relaxation.h"

/* Sums the duals of the cut sets that hold each node. A leg's reduced cost includes the sums of
 * both its ends, less the duals of the sets that it stays within. */
static void sum_cut_duals(ww_relaxation *relaxation) {
    for (int32_t node = 0; node < relaxation->problem->count; node++) {
        const ww_memberships *memberships = &relaxation->memberships[node];
        double sum = 0;
        for (size_t i = 0; i < memberships->count; i++)
            sum += relaxation->simplex.certificate[memberships->items[i].row];
        relaxation->cut_duals[node] = sum;
    }
}

/* Sets `prices[to]` to the reduced cost of each leg from `from`, for `to` from `first` on. */
static void price_legs_from(ww_relaxation *relaxation, int32_t from, int32_t first) {
    const ww_problem *problem = relaxation->problem;
    const double *duals = relaxation->simplex.certificate;
    const double *entry_duals = duals + ww_entry_row(relaxation, 0);
    double *restrict prices = relaxation->prices, per_unit = 1 / relaxation->unit;
    const double *cut_duals = relaxation->cut_duals;
    double leaving = cut_duals[from] - duals[from];
    for (int32_t to = first; to < problem->count; to++)
        prices[to] = ww_problem_cost(problem, from, to) * per_unit + leaving + cut_duals[to] -
                     entry_duals[to];
    const ww_memberships *memberships = &relaxation->memberships[from];
    for (size_t i = 0; i < memberships->count; i++) {
        const int32_t *set = memberships->items[i].set;
        double dual = duals[memberships->items[i].row];
        for (int32_t j = set[0]; dual != 0 && j > 0 && set[j] >= first; j--)
            prices[set[j]] -= 2 * dual;
    }
    prices[from] = 0;
}

/* The least that the legs from a node can add to the bound. Notes the best that has no variable. */
static double price_node(ww_relaxation *relaxation, int32_t from) {
    int32_t first = relaxation->problem->symmetric ? from + 1 : 0;
    double *prices = relaxation->prices, sum = 0;
    price_legs_from(relaxation, from, first);
    const ww_node_legs *legs = &relaxation->legs_at[from];
    for (size_t i = 0; i < legs->count; i++) {
        ww_node_leg leg = legs->items[i];
        if (!leg.leaves)
            continue;
        const ww_variable *variable = &relaxation->simplex.now.variables.items[leg.variable];
        double *price = &prices[leg.other];
        sum += *price * (*price < 0 ? variable->upper : variable->lower);
        *price = 0;
    }
    ww_tour_edge best = {from, -1, -1e-10};
    for (int32_t to = first; to < relaxation->problem->count; to++)
        if (prices[to] < 0) {
            sum += prices[to];
            best = prices[to] < best.weight ? (ww_tour_edge){from, to, prices[to]} : best;
        }
    if (best.to >= 0)
        relaxation->wanted.items[relaxation->wanted.count++] = best;
    return sum;
}

double ww_relaxation_price(ww_relaxation *relaxation) {
    ww_simplex *simplex = &relaxation->simplex;
    double bound = 0;
    for (int32_t row = 0; row < simplex->row_count; row++) {
        const ww_variable *slack = &simplex->now.variables.items[simplex->rows[row].slack];
        double *dual = &simplex->certificate[row];
        if (slack->upper == INFINITY && *dual > -1e-12)
            *dual = 0; /* or else there would be no bound at all */
        bound += *dual * (simplex->rows[row].limit - (*dual > 0 ? slack->upper : slack->lower));
    }
    sum_cut_duals(relaxation);
    relaxation->wanted.count = 0;
    for (int32_t from = 0; from < relaxation->problem->count; from++)
        bound += price_node(relaxation, from);
    return bound * relaxation->unit;
}
