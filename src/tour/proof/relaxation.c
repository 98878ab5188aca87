#include "tour/proof/relaxation.h"

#include <math.h>
#include <string.h>

#define MAX_ROWS 6000
#define FIRST_NEIGHBORS 5
#define IDLE_ROUNDS 5 /* before a cut is dropped */

/* Combs are given up after this many rounds in a row that each close under this share of the gap.
 */
#define SLOW_ROUNDS 3
#define SLOW_SHARE 0.02

#define IN_USE 1e-6

static int32_t degree_rows_of(const ww_problem *problem) {
    return problem->symmetric ? problem->count : 2 * problem->count;
}

/* ---- Legs ---- */

static bool set_holds(const int32_t *set, int32_t node) {
    int32_t low = 1, high = set[0];
    while (low < high) {
        int32_t middle = (low + high) / 2;
        if (set[middle] < node)
            low = middle + 1;
        else
            high = middle;
    }
    return set[low] == node;
}

/* Makes room for terms with any index below `limit`. */
static bool begin_terms(ww_relaxation *relaxation, size_t limit) {
    relaxation->terms.count = 0;
    while (relaxation->slots.count < limit)
        if (!WW_APPEND(relaxation->allocator, &relaxation->slots, 0))
            return false;
    return WW_RESERVE(relaxation->allocator, &relaxation->terms, limit);
}

static void add_to_term(ww_relaxation *relaxation, int32_t index, int32_t factor) {
    ww_terms *terms = &relaxation->terms;
    int32_t *slot = &relaxation->slots.items[index];
    if (!*slot) {
        terms->items[terms->count++] = (ww_term){index, 0};
        *slot = (int32_t)terms->count;
    }
    terms->items[*slot - 1].factor += factor;
}

static void end_terms(ww_relaxation *relaxation) {
    for (size_t i = 0; i < relaxation->terms.count; i++)
        relaxation->slots.items[relaxation->terms.items[i].index] = 0;
}

/* Cuts are negated in the linear program, whose rows are upper limits. */
static void add_borders_crossed(ww_relaxation *relaxation, int32_t inside, int32_t outside) {
    const ww_memberships *memberships = &relaxation->memberships[inside];
    for (size_t i = 0; i < memberships->count; i++)
        if (!set_holds(memberships->items[i].set, outside))
            add_to_term(relaxation, memberships->items[i].row, -1);
}

static bool list_rows_of_leg(ww_relaxation *relaxation, int32_t from, int32_t to) {
    if (!begin_terms(relaxation, (size_t)relaxation->simplex.row_count))
        return false;
    add_to_term(relaxation, from, 1);
    add_to_term(relaxation, ww_entry_row(relaxation, to), 1);
    add_borders_crossed(relaxation, from, to);
    add_borders_crossed(relaxation, to, from);
    end_terms(relaxation);
    return true;
}

/* Without directions, a leg is known by its lower node first. */
static bool add_leg(ww_relaxation *relaxation, int32_t a, int32_t b) {
    const ww_problem *problem = relaxation->problem;
    int32_t from = problem->symmetric ? WW_MIN(a, b) : a, to = a + b - from;
    bool *known = &relaxation->has_variable[(size_t)from * (size_t)problem->count + (size_t)to];
    if (*known)
        return true;
    *known = true;
    double cost = ww_problem_cost(problem, from, to) / relaxation->unit -
                  relaxation->blur * ww_random_fraction(&relaxation->random);
    int32_t variable = (int32_t)relaxation->legs.count;
    return WW_APPEND(relaxation->allocator, &relaxation->legs_at[from],
                     (ww_node_leg){variable, to, true}) &&
           WW_APPEND(relaxation->allocator, &relaxation->legs_at[to],
                     (ww_node_leg){variable, from, false}) &&
           WW_APPEND(relaxation->allocator, &relaxation->legs, (ww_tour_edge){from, to, 0}) &&
           list_rows_of_leg(relaxation, from, to) &&
           ww_simplex_add_column(&relaxation->simplex, cost, &relaxation->terms);
}

static bool read_solution(ww_relaxation *relaxation) {
    relaxation->solution.count = 0;
    for (size_t i = 0; i < relaxation->legs.count; i++) {
        ww_tour_edge leg = relaxation->legs.items[i];
        leg.weight = relaxation->simplex.now.variables.items[i].value;
        if (leg.from >= 0 && leg.weight > IN_USE &&
            !WW_APPEND(relaxation->allocator, &relaxation->solution, leg))
            return false;
    }
    return true;
}

/* ---- Cuts ---- */

static bool set_row(ww_relaxation *relaxation, int32_t row, double limit) {
    if (row == relaxation->simplex.row_count &&
        !WW_APPEND(relaxation->allocator, &relaxation->legs, (ww_tour_edge){.from = -1}))
        return false;
    return ww_simplex_set_row(&relaxation->simplex, row, &relaxation->terms, limit,
                              row < relaxation->degree_rows);
}

static void mark_set(ww_relaxation *relaxation, const int32_t *set, bool marked) {
    for (int32_t i = 1; i <= set[0]; i++)
        relaxation->marked[set[i]] = marked;
}

/* Lists the nodes of a set in `row`, and adds a term for each leg that crosses its border. */
static bool add_set(ww_relaxation *relaxation, int32_t row, const int32_t *set) {
    mark_set(relaxation, set, true);
    for (int32_t i = 1; i <= set[0]; i++) {
        if (!WW_APPEND(relaxation->allocator, &relaxation->memberships[set[i]],
                       (ww_membership){row, set}))
            return false;
        const ww_node_legs *legs = &relaxation->legs_at[set[i]];
        for (size_t j = 0; j < legs->count; j++)
            if (!relaxation->marked[legs->items[j].other])
                add_to_term(relaxation, legs->items[j].variable, -1);
    }
    mark_set(relaxation, set, false);
    return true;
}

/* The row that holds a cut, or else a free one, or else -1. */
static int32_t row_for(const ww_relaxation *relaxation, uint64_t hash) {
    int32_t chosen = relaxation->simplex.row_count;
    for (int32_t row = chosen - 1; row >= relaxation->degree_rows; row--) {
        if (!relaxation->cuts[row].cut.sets.items)
            chosen = row;
        else if (relaxation->cuts[row].cut.hash == hash)
            return row;
    }
    return chosen < relaxation->simplex.max_rows ? chosen : -1;
}

/* Takes over the cut's memory. */
static bool add_cut(ww_relaxation *relaxation, int32_t row, ww_cut cut) {
    relaxation->cuts[row] = (ww_cut_row){.cut = cut};
    if (!begin_terms(relaxation, relaxation->legs.count))
        return false;
    for (size_t at = 0; at < cut.sets.count; at += (size_t)cut.sets.items[at] + 1)
        if (!add_set(relaxation, row, cut.sets.items + at))
            return false;
    end_terms(relaxation);
    return set_row(relaxation, row, -cut.crossings);
}

double ww_relaxation_crossings(ww_relaxation *relaxation, const int32_t *set) {
    double crossings = 0;
    mark_set(relaxation, set, true);
    for (size_t i = 0; i < relaxation->solution.count; i++) {
        ww_tour_edge leg = relaxation->solution.items[i];
        crossings += relaxation->marked[leg.from] != relaxation->marked[leg.to] ? leg.weight : 0;
    }
    mark_set(relaxation, set, false);
    return crossings;
}

bool ww_relaxation_row_of_set(ww_relaxation *relaxation, const int32_t *set, int32_t *row) {
    ww_cut cut = {.crossings = 2, .hash = ww_set_hash(set)};
    *row = row_for(relaxation, cut.hash);
    if (*row < 0 || relaxation->cuts[*row].cut.sets.items)
        return true;
    size_t length = (size_t)set[0] + 1;
    if (!WW_RESERVE(relaxation->allocator, &cut.sets, length))
        return false;
    memcpy(cut.sets.items, set, length * sizeof *set);
    cut.sets.count = length;
    return add_cut(relaxation, *row, cut);
}

void ww_relaxation_pin(ww_relaxation *relaxation, int32_t row) {
    relaxation->cuts[row].pinned = true;
    int32_t slack = relaxation->simplex.rows[row].slack,
            size = relaxation->cuts[row].cut.sets.items[0];
    relaxation->simplex.now.variables.items[slack].upper = 2 * size - 2;
}

typedef struct harvest {
    int32_t subtours, combs;
} harvest;

static bool add_cuts(ww_relaxation *relaxation, bool combs, harvest *added) {
    ww_cuts found = {0};
    bool ok = ww_find_cuts(relaxation->allocator, &relaxation->solution, relaxation->problem->count,
                           combs, &found);
    for (size_t i = 0; i < found.count; i++) {
        ww_cut cut = found.items[i];
        int32_t row = ok ? row_for(relaxation, cut.hash) : -1;
        if (row < 0 || relaxation->cuts[row].cut.sets.items) {
            ww_release(relaxation->allocator, cut.sets.items);
            continue;
        }
        bool one_set = (size_t)cut.sets.items[0] + 1 == cut.sets.count;
        *(one_set ? &added->subtours : &added->combs) += 1;
        ok = add_cut(relaxation, row, cut);
    }
    ww_release(relaxation->allocator, found.items);
    return ok;
}

static void forget_dropped_sets(ww_relaxation *relaxation) {
    for (int32_t node = 0; node < relaxation->problem->count; node++) {
        ww_memberships *memberships = &relaxation->memberships[node];
        size_t kept = 0;
        for (size_t i = 0; i < memberships->count; i++)
            if (relaxation->cuts[memberships->items[i].row].cut.sets.items)
                memberships->items[kept++] = memberships->items[i];
        memberships->count = kept;
    }
}

static void drop_idle_cuts(ww_relaxation *relaxation) {
    ww_simplex *simplex = &relaxation->simplex;
    int32_t patience = simplex->row_count < simplex->max_rows ? IDLE_ROUNDS : 1;
    for (int32_t row = relaxation->degree_rows; row < simplex->row_count; row++) {
        ww_cut_row *held = &relaxation->cuts[row];
        held->idle = ww_simplex_row_is_idle(simplex, row) ? held->idle + 1 : 0;
        if (held->cut.sets.items && !held->pinned && held->idle > patience) {
            ww_simplex_clear_row(simplex, row);
            ww_release(relaxation->allocator, held->cut.sets.items);
            *held = (ww_cut_row){0};
        }
    }
    forget_dropped_sets(relaxation);
}

/* ---- Tightening ---- */

static bool add_wanted_legs(ww_relaxation *relaxation) {
    for (size_t i = 0; i < relaxation->wanted.count; i++)
        if (!add_leg(relaxation, relaxation->wanted.items[i].from, relaxation->wanted.items[i].to))
            return false;
    return true;
}

bool ww_relaxation_tighten(ww_relaxation *relaxation, double cutoff, bool combs, ww_budget *budget,
                           double *bound) {
    ww_simplex *simplex = &relaxation->simplex;
    double limit = cutoff / relaxation->unit, highest = -INFINITY;
    for (int slow_rounds = 0;;) {
        ww_simplex_refresh(simplex);
        bool optimal = ww_simplex_solve(simplex, limit + 1e-9, 50 * simplex->row_count, budget);
        double proved = ww_relaxation_price(relaxation), objective = simplex->now.objective;
        *bound = WW_MAX(*bound, proved);
        if (*bound > cutoff || ww_budget_is_spent(budget))
            return true;

        harvest added = {0};
        if (optimal) {
            if (objective > highest + IN_USE) /* or else the same cuts could come and go for ever */
                drop_idle_cuts(relaxation);
            if (!read_solution(relaxation) ||
                !add_cuts(relaxation, combs && slow_rounds < SLOW_ROUNDS, &added))
                return false;
            if (added.combs)
                slow_rounds =
                    objective - highest < SLOW_SHARE * (limit - objective) ? slow_rounds + 1 : 0;
            highest = WW_MAX(highest, objective);
        }
        if (!added.subtours && !added.combs && !relaxation->wanted.count)
            return true;
        if (!add_wanted_legs(relaxation))
            return false;
    }
}

/* ---- Setting up ---- */

bool ww_relaxation_fits(const ww_problem *problem) {
    return degree_rows_of(problem) + problem->count / 2 <= MAX_ROWS;
}

static bool add_first_legs(ww_relaxation *relaxation, const ww_local_search *search) {
    const ww_problem *problem = relaxation->problem;
    if (!add_leg(relaxation, problem->count - 1, 0))
        return false;
    relaxation->simplex.now.variables.items[relaxation->legs.count - 1].lower = 1;
    for (int32_t place = 1; place < problem->count; place++)
        if (!add_leg(relaxation, search->best[place - 1], search->best[place]))
            return false;
    for (int32_t node = 0; node < problem->count; node++)
        for (int32_t i = 0; i < FIRST_NEIGHBORS; i++) {
            int32_t other = search->neighbors[node].nodes[i];
            if (!add_leg(relaxation, node, other) || !add_leg(relaxation, other, node))
                return false;
        }
    return true;
}

bool ww_relaxation_init(ww_relaxation *relaxation, const ww_host *host,
                        const ww_local_search *search) {
    const ww_problem *problem = search->problem;
    const ww_allocator *allocator = search->allocator;
    size_t count = (size_t)problem->count;
    int32_t degree_rows = degree_rows_of(problem);
    /* An odd number keeps the rows of the inverse from sharing cache sets. */
    int32_t max_rows = WW_MIN(degree_rows + 2 * problem->count + 100, MAX_ROWS) | 1;
    double unit = problem->ceiling / 4 / problem->count;
    *relaxation = (ww_relaxation){
        .problem = problem,
        .allocator = allocator,
        .unit = unit,
        .blur = WW_MAX(2e-8, WW_MIN(problem->step / unit, 1) / 200 / problem->count),
        .degree_rows = degree_rows,
        .cuts = ww_allocate_zeroed(allocator, (size_t)max_rows, sizeof(ww_cut_row)),
        .memberships = ww_allocate_zeroed(allocator, count, sizeof(ww_memberships)),
        .legs_at = ww_allocate_zeroed(allocator, count, sizeof(ww_node_legs)),
        .has_variable = ww_allocate_zeroed(allocator, count * count, sizeof(bool)),
        .prices = ww_allocate(allocator, count, sizeof(double)),
        .cut_duals = ww_allocate(allocator, count, sizeof(double)),
        .marked = ww_allocate_zeroed(allocator, count, sizeof(bool)),
    };
    if (!ww_simplex_init(&relaxation->simplex, host, max_rows) || !relaxation->cuts ||
        !relaxation->memberships || !relaxation->legs_at || !relaxation->has_variable ||
        !relaxation->prices || !relaxation->cut_duals || !relaxation->marked ||
        !WW_RESERVE(allocator, &relaxation->wanted, count))
        return false;
    for (int32_t row = 0; row < degree_rows; row++)
        if (!set_row(relaxation, row, problem->symmetric ? 2 : 1))
            return false;
    return add_first_legs(relaxation, search);
}

void ww_relaxation_release(ww_relaxation *relaxation) {
    const ww_allocator *allocator = relaxation->allocator;
    for (int32_t row = 0; relaxation->cuts && row < relaxation->simplex.max_rows; row++)
        ww_release(allocator, relaxation->cuts[row].cut.sets.items);
    for (int32_t node = 0; node < relaxation->problem->count; node++) {
        if (relaxation->memberships)
            ww_release(allocator, relaxation->memberships[node].items);
        if (relaxation->legs_at)
            ww_release(allocator, relaxation->legs_at[node].items);
    }
    ww_simplex_release(&relaxation->simplex);
    void *blocks[] = {relaxation->cuts,        relaxation->memberships,    relaxation->legs.items,
                      relaxation->legs_at,     relaxation->has_variable,   relaxation->prices,
                      relaxation->marked,      relaxation->solution.items, relaxation->wanted.items,
                      relaxation->terms.items, relaxation->slots.items,    relaxation->cut_duals};
    for (size_t i = 0; i < WW_COUNT(blocks); i++)
        ww_release(allocator, blocks[i]);
}
