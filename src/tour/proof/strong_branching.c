#include "tour/proof/strong_branching.h"

#include <math.h>

#define FRACTIONAL 1e-4
#define SHORTLIST 5 /* legs, and as many sets */
#define TRIAL_PIVOTS 25

typedef struct candidate {
    double doubt;
    int32_t variable, row; /* `row` is -1 for a leg */
    const int32_t *set;
} candidate;

/* The most fractional candidates first. */
typedef struct shortlist {
    candidate items[SHORTLIST];
    int count;
} shortlist;

static ww_variable *variable_at(ww_relaxation *relaxation, int32_t index) {
    return &relaxation->simplex.now.variables.items[index];
}

void ww_split_apply(ww_relaxation *relaxation, ww_split split, bool high, bool low) {
    variable_at(relaxation, split.variable)->lower = high ? split.least : 0;
    variable_at(relaxation, split.variable)->upper = low ? 0 : split.most;
}

static bool is_confined(const ww_variable *variable) {
    return variable->lower > 0 || variable->upper == 0;
}

static void consider(shortlist *list, candidate offered) {
    if (list->count == SHORTLIST && offered.doubt <= list->items[SHORTLIST - 1].doubt)
        return;
    int at = list->count < SHORTLIST ? list->count++ : SHORTLIST - 1;
    for (; at > 0 && offered.doubt > list->items[at - 1].doubt; at--)
        list->items[at] = list->items[at - 1];
    list->items[at] = offered;
}

/* Those that are nearest to half used, favouring dear ones. */
static void list_legs(ww_relaxation *relaxation, shortlist *list) {
    for (int32_t index = 0; index < (int32_t)relaxation->legs.count; index++) {
        const ww_variable *variable = variable_at(relaxation, index);
        double doubt = WW_MIN(variable->value, 1 - variable->value);
        if (relaxation->legs.items[index].from >= 0 && doubt > FRACTIONAL && !is_confined(variable))
            consider(list,
                     (candidate){doubt * (1 + WW_MIN(fabs(variable->cost), 3)), index, -1, NULL});
    }
}

/* The first sets of cuts whose border is crossed about three times, favouring cuts that matter. */
static void list_sets(ww_relaxation *relaxation, shortlist *list) {
    for (int32_t row = relaxation->degree_rows; row < relaxation->simplex.row_count; row++) {
        const int32_t *set = relaxation->cuts[row].cut.sets.items;
        double doubt = set ? 1 - fabs(ww_relaxation_crossings(relaxation, set) - 3) : 0;
        double weight = 0.01 + fabs(relaxation->simplex.now.duals[row]);
        if (doubt > 0.2)
            consider(list, (candidate){.doubt = doubt * weight, .set = set});
    }
}

static ww_split split_of(ww_relaxation *relaxation, const candidate *by) {
    return (ww_split){by->variable, by->set ? 2 : 1, variable_at(relaxation, by->variable)->upper};
}

/* How far a few pivots raise the objective on one side. */
static double try_side(ww_relaxation *relaxation, ww_split split, bool high, double limit,
                       ww_budget *budget) {
    ww_simplex *simplex = &relaxation->simplex;
    ww_split_apply(relaxation, split, high, !high);
    ww_simplex_solve(simplex, limit, TRIAL_PIVOTS, budget);
    double gain = WW_MIN(simplex->now.objective, limit) - simplex->saved.objective;
    ww_simplex_restore(simplex);
    return WW_MAX(gain, 1e-6);
}

bool ww_split_choose(ww_relaxation *relaxation, double cutoff, ww_budget *budget,
                     ww_split *chosen) {
    shortlist legs = {0}, sets = {0};
    list_legs(relaxation, &legs);
    list_sets(relaxation, &sets);
    for (candidate *set = sets.items; set < sets.items + sets.count; set++) {
        if (!ww_relaxation_row_of_set(relaxation, set->set, &set->row))
            return false;
        set->variable = set->row < 0 ? -1 : relaxation->simplex.rows[set->row].slack;
        if (set->row >= 0 && is_confined(variable_at(relaxation, set->variable)))
            set->variable = -1;
    }
    if (!ww_simplex_save(&relaxation->simplex))
        return false;

    const candidate *best = NULL;
    double best_score = 0, limit = cutoff / relaxation->unit;
    for (int i = 0; i < sets.count + legs.count; i++) {
        const candidate *tried = i < sets.count ? &sets.items[i] : &legs.items[i - sets.count];
        if (tried->variable < 0)
            continue;
        double score = try_side(relaxation, split_of(relaxation, tried), false, limit, budget);
        score *= try_side(relaxation, split_of(relaxation, tried), true, limit, budget);
        best = score > best_score ? tried : best;
        best_score = WW_MAX(score, best_score);
    }
    if (best && best->set)
        ww_relaxation_pin(relaxation, best->row);
    if (best)
        *chosen = split_of(relaxation, best);
    return true;
}
