#include "tour/proof/branch_and_cut.h"

#include <math.h>

#include "base/heap.h"
#include "tour/proof/strong_branching.h"

#define PRECISION 2e-7 /* a path that is cheaper by a smaller fraction is not looked for */
#define ROUNDING 1e-11 /* of the ceiling: far more than the error in the sums of a bound */

/* With too many stops for a proof: the gap to aim for, the gap to accept, and the rounds of kicks
 * between the one and the other. */
#define GOOD_GAP 0.013
#define FAIR_GAP 0.02
#define POLISHING_ROUNDS 1

/* The paths of its parent that lie on one side of a split. */
typedef struct branch {
    int32_t parent; /* -1 for the root */
    ww_split split;
    bool high;
    double bound;
} branch;

typedef struct search {
    const ww_problem *problem;
    const ww_allocator *allocator;
    ww_budget *budget;
    double gap;
    ww_local_search search;
    ww_relaxation relaxation;
    WW_LIST(branch) branches;
    ww_heap open;     /* the branches to explore, lowest bound first */
    double abandoned; /* the lowest bound of a branch that was not split */
} search;

/* ---- When to stop ---- */

static bool has_path(const search *s) {
    return s->search.best_cost < s->problem->ceiling / 2;
}

/* A branch whose bound is above this holds no better path. */
static double cutoff_of(const search *s) {
    if (!has_path(s))
        return s->problem->ceiling / 2;
    double best = s->search.best_cost;
    return best - WW_MAX(s->problem->step - ROUNDING * s->problem->ceiling, PRECISION * best);
}

/* A branch whose bound is above this holds no path that is better by more than the gap. */
static double target_of(const search *s) {
    return has_path(s) ? WW_MIN(cutoff_of(s), s->search.best_cost / (1 + s->gap)) : cutoff_of(s);
}

/* Raises a bound to the next cost that a path can have. */
static double round_up(const search *s, double bound) {
    if (!has_path(s))
        return bound;
    double best = s->search.best_cost, step = s->problem->step;
    double steps = floor((best - bound + ROUNDING * s->problem->ceiling) / step);
    return best - WW_MAX(steps, 0) * step;
}

static double lowest_bound(const search *s) {
    double open = s->open.count ? s->branches.items[s->open.items[0].value].bound : INFINITY;
    return WW_MIN(open, s->abandoned);
}

/* A path that costs no more than this ends the search. */
static double good_enough(const search *s) {
    return round_up(s, lowest_bound(s)) * (1 + s->gap);
}

static bool needs_finer_scale(const search *s) {
    return 2 * WW_COARSE_SCALE * s->search.best_cost < s->problem->ceiling;
}

static bool is_finished(search *s) {
    return !s->open.count || needs_finer_scale(s) || lowest_bound(s) > cutoff_of(s) ||
           (has_path(s) && s->search.best_cost <= good_enough(s)) || ww_budget_is_spent(s->budget);
}

static void kick(search *s, double kicks_per_node) {
    ww_local_search_kick(&s->search, (int64_t)(kicks_per_node * s->problem->count), good_enough(s),
                         s->budget);
}

/* ---- Splitting ---- */

/* Sets or lifts the bounds that lead to a branch. */
static void confine(search *s, int32_t index, bool confined) {
    for (const branch *at = &s->branches.items[index]; at->parent >= 0;
         at = &s->branches.items[at->parent])
        ww_split_apply(&s->relaxation, at->split, confined && at->high, confined && !at->high);
}

static bool enqueue(search *s, size_t index) {
    uint64_t key = ww_heap_key(WW_MAX(s->branches.items[index].bound, 0));
    return ww_heap_push(s->allocator, &s->open, key, index);
}

static bool add_branch(search *s, branch added) {
    return WW_APPEND(s->allocator, &s->branches, added) && enqueue(s, s->branches.count - 1);
}

static bool split(search *s, int32_t index) {
    double bound = s->branches.items[index].bound;
    ww_split chosen = {.variable = -1};
    if (bound <= target_of(s) && !s->budget->spent &&
        !ww_split_choose(&s->relaxation, target_of(s), s->budget, &chosen))
        return false;
    if (chosen.variable < 0) {
        s->abandoned = WW_MIN(s->abandoned, bound);
        return true;
    }
    return add_branch(s, (branch){index, chosen, true, bound}) &&
           add_branch(s, (branch){index, chosen, false, bound});
}

/* ---- Searching ---- */

/* Bounds a branch, and looks for a path near its fractional solution. */
static bool tighten(search *s, int32_t index, bool combs) {
    double *bound = &s->branches.items[index].bound;
    if (!ww_relaxation_tighten(&s->relaxation, target_of(s), combs, s->budget, bound))
        return false;
    if (*bound <= target_of(s) && !s->budget->spent) {
        ww_local_search_suggest(&s->search, &s->relaxation.solution);
        ww_local_search_follow(&s->search, &s->relaxation.solution);
    }
    return true;
}

static bool explore_next(search *s) {
    int32_t index = (int32_t)ww_heap_pop(&s->open).value;
    confine(s, index, true);
    if (!tighten(s, index, true))
        return false;
    if (s->branches.items[index].bound <= cutoff_of(s) && !split(s, index))
        return false;
    confine(s, index, false);
    if (s->open.count)
        kick(s, 0.2);
    return true;
}

/* Works on the whole problem, by turns from below and from above. */
static bool explore_root(search *s, bool settle) {
    bool bounded = ww_relaxation_fits(s->problem);
    if (bounded &&
        (!ww_relaxation_init(&s->relaxation, s->budget->host, &s->search) || !tighten(s, 0, false)))
        return false;
    kick(s, 3);
    if (bounded && !settle && !is_finished(s) && !tighten(s, 0, true))
        return false;
    kick(s, 3);
    ww_local_search_resume(&s->search);
    for (int round = 0; (!bounded || (settle && round < POLISHING_ROUNDS)) && !is_finished(s);
         round++) {
        double before = s->search.best_cost;
        kick(s, 5);
        if (!bounded && s->search.best_cost == before)
            s->abandoned = s->branches.items[ww_heap_pop(&s->open).value].bound;
    }
    return true;
}

static bool run(search *s, int32_t *order) {
    bool settle = s->gap == WW_TOUR_GAP_AUTO && s->problem->count - 2 > WW_TOUR_PROOF_STOPS;
    s->gap = !settle ? WW_MAX(s->gap, 0) : s->problem->symmetric ? GOOD_GAP : FAIR_GAP;
    branch root = {.parent = -1};
    if (!ww_local_search_init(&s->search, s->problem, s->allocator, order) ||
        !ww_problem_tree_bound(s->problem, s->allocator, &root.bound) || !add_branch(s, root))
        return false;
    kick(s, settle ? 4 : 1);
    if (!is_finished(s) && !explore_root(s, settle))
        return false;
    if (settle)
        s->gap = FAIR_GAP;
    while (!is_finished(s))
        if (!explore_next(s))
            return false;
    return true;
}

bool ww_branch_and_cut(const ww_problem *problem, const ww_allocator *allocator, ww_budget *budget,
                       int32_t *order, ww_tour_proof *proof) {
    search s = {.problem = problem,
                .allocator = allocator,
                .budget = budget,
                .gap = budget->effort.gap,
                .abandoned = INFINITY};
    bool ok = run(&s, order);
    if (ok)
        *proof = (ww_tour_proof){round_up(&s, lowest_bound(&s)), lowest_bound(&s) > cutoff_of(&s)};
    if (s.relaxation.problem)
        ww_relaxation_release(&s.relaxation);
    ww_local_search_release(&s.search);
    ww_release(allocator, s.branches.items);
    ww_release(allocator, s.open.items);
    return ok;
}
