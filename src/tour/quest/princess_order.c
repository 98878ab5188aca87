/* Choosing the order of the princesses. On foot that is a plain tour. With teleports the times
 * change part of the way along, so few princesses are ordered by subsets in two phases, and more
 * are bounded by three plain tours. */
#include <string.h>

#include "base/error.h"
#include "tour/budget.h"
#include "tour/held_karp.h"
#include "tour/quest/time_matrix.h"

#define MOST_POLISHED 120 /* stops; a round of polishing takes time cubic in their number */

typedef struct planner {
    const ww_host *host;
    const ww_time_matrix *table;
    ww_budget budget;
    ww_princess_order *best;
    int32_t *trial; /* an order */
    double *costs;  /* the matrix of a plain tour */
    uint32_t *tour_order;
} planner;

/* Times the trial order with the generator fetched on its best leg, and keeps it if it is the best
 * so far. */
static bool consider_trial(planner *plan) {
    const ww_time_matrix *table = plan->table;
    double on_foot = table->dragon_times[WW_ON_FOOT], powered = table->dragon_times[WW_POWERED];
    int32_t powered_from = 0;
    for (int32_t place = 1; place < table->stops; place++) {
        int32_t from = plan->trial[place - 1], to = plan->trial[place];
        double fetching = on_foot + ww_leg_time(table, from, WW_ON_FOOT, to, WW_POWERED);
        powered += ww_leg_time(table, from, WW_POWERED, to, WW_POWERED);
        on_foot += ww_leg_time(table, from, WW_ON_FOOT, to, WW_ON_FOOT);
        powered_from = fetching <= powered ? place : powered_from;
        powered = WW_MIN(powered, fetching);
    }
    if (WW_MIN(on_foot, powered) >= plan->best->time)
        return false;
    plan->best->time = WW_MIN(on_foot, powered);
    plan->best->powered_from = on_foot <= powered ? table->stops : powered_from;
    memcpy(plan->best->order, plan->trial, (size_t)table->stops * sizeof *plan->trial);
    return true;
}

/* The earliest time at a princess who is the first to be saved. */
static double first_rescue_time(const ww_time_matrix *table, int32_t stop, int phase) {
    double on_foot =
        table->dragon_times[WW_ON_FOOT] + ww_leg_time(table, 0, WW_ON_FOOT, stop, phase);
    double powered =
        table->dragon_times[WW_POWERED] + ww_leg_time(table, 0, WW_POWERED, stop, phase);
    return WW_MIN(on_foot, powered);
}

static ww_status order_by_subsets(planner *plan, ww_error *error) {
    const ww_time_matrix *table = plan->table;
    int princesses = table->stops - 1;
    ww_held_karp problem = {.stops = princesses, .phases = 2};
    for (int to = 0; to < 2 * princesses; to++) {
        problem.start[to] = first_rescue_time(table, to % princesses + 1, to / princesses);
        for (int from = 0; from < 2 * princesses; from++)
            problem.into[to][from] = ww_leg_time(table, from % princesses + 1, from / princesses,
                                                 to % princesses + 1, to / princesses);
    }
    if (!ww_held_karp_solve(&problem, &plan->host->allocator, plan->trial + 1,
                            &plan->best->lower_bound))
        return ww_fail_memory(error);
    for (int place = 1; place <= princesses; place++)
        plan->trial[place]++;
    consider_trial(plan);
    return WW_OK;
}

/* Every path is of one of these kinds. The tours of the first two are exact. That of the third is a
 * bound: it must pass a generator, as one more stop, but may jump from the first princess on. */
typedef enum path_kind { NEVER_POWERED, POWERED_AT_ONCE, POWERED_LATER } path_kind;

static double tour_cost(const ww_time_matrix *table, path_kind kind, int32_t from, int32_t to) {
    int phase = kind == NEVER_POWERED ? WW_ON_FOOT : WW_POWERED;
    if (from == to)
        return 0;
    if (WW_MAX(from, to) == table->stops) {
        int32_t time = table->generator_times[WW_MIN(from, to)];
        return from == 0 || time == WW_UNREACHED ? INFINITY : (double)time;
    }
    if (from == 0)
        return first_rescue_time(table, to, kind == POWERED_AT_ONCE ? WW_POWERED : WW_ON_FOOT);
    return ww_leg_time(table, from, phase, to, phase);
}

static ww_status order_by_tour(planner *plan, path_kind kind, double share, ww_error *error) {
    const ww_time_matrix *table = plan->table;
    int32_t count = table->stops + (kind == POWERED_LATER);
    for (int32_t from = 0; from < count; from++)
        for (int32_t to = 0; to < count; to++)
            plan->costs[from * count + to] = tour_cost(table, kind, from, to);
    ww_tour_options options = ww_tour_defaults();
    options.effort = ww_budget_share(&plan->budget, share);
    ww_tour tour;
    WW_TRY(ww_tour_solve(plan->host, plan->costs, (size_t)count, &options, plan->tour_order, &tour,
                         error));
    plan->best->lower_bound = WW_MIN(plan->best->lower_bound, tour.lower_bound);
    if (tour.outcome != WW_TOUR_FOUND)
        return WW_OK;
    for (int32_t place = 0, kept = 0; place < count; place++)
        if (plan->tour_order[place] < (uint32_t)table->stops)
            plan->trial[kept++] = (int32_t)plan->tour_order[place];
    consider_trial(plan);
    return WW_OK;
}

static void reverse(int32_t *first, int32_t *last) {
    for (; first < last; first++, last--) {
        int32_t swapped = *first;
        *first = *last;
        *last = swapped;
    }
}

/* Tries reversing places `first` to `last`, and moving up to three stops from one end of them to
 * the other. */
static bool polish_between(planner *plan, int32_t first, int32_t last) {
    for (int32_t moved = -3; moved <= 3; moved++) {
        int32_t split = moved > 0 ? first + moved : last + 1 + moved;
        if (split <= first || split > last + 1)
            continue;
        memcpy(plan->trial, plan->best->order, (size_t)plan->table->stops * sizeof *plan->trial);
        reverse(plan->trial + first, plan->trial + last);
        if (moved) {
            reverse(plan->trial + first, plan->trial + first + last - split);
            reverse(plan->trial + first + last - split + 1, plan->trial + last);
        }
        if (consider_trial(plan))
            return true;
    }
    return false;
}

static void polish(planner *plan) {
    int32_t stops = plan->table->stops;
    for (bool gained = stops <= MOST_POLISHED;
         gained && plan->best->time > plan->best->lower_bound;) {
        gained = false;
        for (int32_t first = 1; first < stops && !ww_budget_is_spent(&plan->budget); first++)
            for (int32_t last = first + 1; last < stops; last++)
                gained |= polish_between(plan, first, last);
    }
}

static ww_status choose_order(planner *plan, ww_error *error) {
    const ww_time_matrix *table = plan->table;
    if (table->stops == 1) {
        consider_trial(plan);
        plan->best->lower_bound = plan->best->time;
        return WW_OK;
    }
    if (table->phases == 1)
        return order_by_tour(plan, NEVER_POWERED, 1, error);
    if (table->stops - 1 <= WW_QUEST_TELEPORT_PROOF)
        return order_by_subsets(plan, error);
    WW_TRY(order_by_tour(plan, NEVER_POWERED, 1.0 / 3, error));
    WW_TRY(order_by_tour(plan, POWERED_AT_ONCE, 1.0 / 2, error));
    WW_TRY(order_by_tour(plan, POWERED_LATER, 0.9, error));
    polish(plan);
    return plan->budget.cancelled ? ww_fail_cancelled(error) : WW_OK;
}

ww_status ww_order_princesses(const ww_host *host, const ww_time_matrix *table,
                              const ww_tour_effort *effort, ww_princess_order *rescue,
                              ww_error *error) {
    size_t room = (size_t)table->stops + 1;
    planner plan = {
        .host = host,
        .table = table,
        .budget = ww_budget_begin(host, effort),
        .best = rescue,
        .trial = ww_allocate_zeroed(&host->allocator, room, sizeof(int32_t)),
        .costs = ww_allocate(&host->allocator, room * room, sizeof(double)),
        .tour_order = ww_allocate(&host->allocator, room, sizeof(uint32_t)),
    };
    rescue->time = rescue->lower_bound = INFINITY;
    ww_status status = plan.trial && plan.costs && plan.tour_order ? choose_order(&plan, error)
                                                                   : ww_fail_memory(error);
    ww_release(&host->allocator, plan.trial);
    ww_release(&host->allocator, plan.costs);
    ww_release(&host->allocator, plan.tour_order);
    return status;
}
