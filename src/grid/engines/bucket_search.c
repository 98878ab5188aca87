/* The engine that takes every kind of grid and cost: A* over buckets, from both ends at once.
 *
 * Each half's priorities are the other's with the estimate negated, so no route is cheaper than the
 * best meeting once their two bounds add up to it. With landmarks one half is enough. */
#include "grid/bucket_astar.h"
#include "grid/search.h"

/* A half expands at least this many cells in its turn. */
#define TURN 64

enum { FORWARD, BACKWARD };

typedef struct bucket_search {
    ww_bucket_astar halves[2];
    ww_heuristic ahead_of[2];
    bool is_bidirectional;
    ww_meeting best; /* in a search from one end, at a goal */
} bucket_search;

static bool begin_half(const ww_search *search, bucket_search *both, int half,
                       ww_landmark_bound alt) {
    const ww_points *goals = &search->goals.points;
    ww_bucket_rules rules = {search->options.movement, half, &both->ahead_of[half], .alt = alt};
    if (both->is_bidirectional) {
        rules.behind = &both->ahead_of[!half];
        rules.other_half = &both->halves[!half].labels;
        rules.meeting = &both->best;
    }
    return ww_bucket_astar_begin(&both->halves[half], search->ground, &rules,
                                 half ? goals->items : &search->from, half ? goals->count : 1);
}

static bool begin(ww_search *search, void *state) {
    bucket_search *both = state;
    const ww_route_options *options = &search->options;
    const ww_points *goals = &search->goals.points;
    ww_landmark_bound alt = ww_search_landmarks(search, goals->items, goals->count);
    /* Under a node budget, all the nodes should go toward the partial route. */
    both->is_bidirectional = !alt.distances && !options->max_nodes;
    both->best = (ww_meeting){INFINITY, 0};
    ww_make_heuristic(&both->ahead_of[FORWARD], search->ground, &options->movement, goals->items,
                      goals->count, false);
    if (!both->is_bidirectional)
        return begin_half(search, both, FORWARD, alt);
    ww_make_heuristic(&both->ahead_of[BACKWARD], search->ground, &options->movement, &search->from,
                      1, true);
    return begin_half(search, both, FORWARD, alt) && begin_half(search, both, BACKWARD, alt);
}

static void look_at_goals(const ww_search *search, bucket_search *both) {
    const ww_points *goals = &search->goals.points;
    for (size_t i = 0; i < goals->count; i++) {
        ww_cell_id goal = ww_cell_at(search->ground, goals->items[i]);
        double cost = ww_label_cost(both->halves[FORWARD].labels.cells[goal]);
        if (cost < both->best.cost)
            both->best = (ww_meeting){cost, goal};
    }
}

static double bound_of(const bucket_search *both, int half) {
    return half == FORWARD || both->is_bidirectional ? ww_bucket_astar_bound(&both->halves[half])
                                                     : 0;
}

/* Meetings are noticed only at expanded cells. A cheapest route may instead meet the backward half
 * at the first of its cells that the forward half has queued and not expanded, or else at its goal.
 */
static void conclude(ww_search *search, bucket_search *both) {
    if (both->is_bidirectional) {
        ww_bucket_astar_meet_queued(&both->halves[FORWARD]);
        look_at_goals(search, both);
    }
    search->outcome = isinf(both->best.cost) ? WW_UNREACHABLE : WW_FOUND;
}

static bool advance(ww_search *search, void *state, uint64_t nodes) {
    bucket_search *both = state;
    for (uint64_t stop_at = search->expanded + nodes;;) {
        if (!both->is_bidirectional)
            look_at_goals(search, both);
        if (bound_of(both, FORWARD) + bound_of(both, BACKWARD) >= both->best.cost) {
            conclude(search, both);
            return true;
        }
        if (search->expanded >= stop_at)
            return true;
        /* The half with the shorter queue raises its bound with less work. */
        int half = both->is_bidirectional &&
                   both->halves[BACKWARD].in_ring < both->halves[FORWARD].in_ring;
        ww_bucket_astar *astar = &both->halves[half];
        uint64_t before = astar->expanded;
        /* Looking at the goals should not take longer than the expanding between looks. */
        uint64_t enough = both->is_bidirectional ? TURN : search->goals.points.count;
        if (!ww_bucket_astar_expand(astar, enough, stop_at - search->expanded,
                                    both->best.cost - bound_of(both, !half)))
            return false;
        search->expanded += astar->expanded - before;
    }
}

/* Where steps are free, the two halves of a route may cross before they meet. Moving the meeting
 * back to the first cell that serves as well cuts out that loop. */
static void meet_earliest(bucket_search *both) {
    const ww_bucket_astar *forward = &both->halves[FORWARD];
    const ww_grid_label *ahead = both->halves[BACKWARD].labels.cells;
    const double to_go = ww_label_cost(ahead[both->best.cell]);
    for (ww_cell_id cell = both->best.cell; !ww_label_is_source(forward->labels.cells[cell]);) {
        cell = ww_parent_of(&forward->labels, forward->context.steps.offsets, cell);
        if (ww_label_cost(ahead[cell]) <= to_go)
            both->best.cell = cell;
    }
}

static bool write_route(ww_search *search, void *state) {
    bucket_search *both = state;
    const ww_bucket_astar *forward = &both->halves[FORWARD];
    bool is_joined = both->is_bidirectional && both->best.cost < INFINITY;
    if (is_joined)
        meet_earliest(both);
    ww_cell_id cell = both->best.cost < INFINITY
                          ? both->best.cell
                          : ww_labels_closest(&forward->labels, search->ground, &search->goals);
    return ww_labels_route(&forward->context.steps, &forward->labels, cell,
                           is_joined ? &both->halves[BACKWARD].labels : NULL, &search->points,
                           &search->every_cell);
}

static void release(void *state, const ww_allocator *allocator) {
    bucket_search *both = state;
    ww_bucket_astar_release(&both->halves[FORWARD], allocator);
    ww_bucket_astar_release(&both->halves[BACKWARD], allocator);
}

const ww_engine ww_bucket_engine = {sizeof(bucket_search), WW_SLOT_BUCKETS, begin, advance,
                                    write_route,           release};
