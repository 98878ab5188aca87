/* A* over buckets: the fast engine for weights and for cutting corners. */
#include <math.h>

#include "grid/bucket_astar.h"
#include "grid/search.h"

static bool begin(ww_search *search, void *state) {
    ww_bucket_rules rules = {.movement = search->options.movement, .aim = &search->goals.box};
    rules.alt = ww_search_landmarks(search, search->goals.points.items, search->goals.points.count);
    return ww_bucket_astar_begin(state, search->ground, &rules, &search->from, 1);
}

/* The goal with the best label so far, and its cost, which is infinite if none has been reached. */
static double cheapest_goal(const ww_search *search, const ww_bucket_astar *astar, ww_point *end) {
    const ww_points *goals = &search->goals.points;
    ww_grid_label best = 0;
    for (size_t i = 0; i < goals->count; i++) {
        ww_grid_label label = astar->labels.cells[ww_cell_at(search->ground, goals->items[i])];
        if (label > best) {
            best = label;
            *end = goals->items[i];
        }
    }
    return ww_label_cost(best);
}

static bool advance(ww_search *search, void *state, uint64_t nodes) {
    ww_bucket_astar *astar = state;
    for (uint64_t stop_at = search->expanded + nodes;;) {
        ww_point end;
        double cost = cheapest_goal(search, astar, &end);
        if (ww_bucket_astar_bound(astar) >= cost)
            search->outcome = isinf(cost) ? WW_UNREACHABLE : WW_FOUND;
        if (search->outcome != WW_SEARCHING || search->expanded >= stop_at)
            return true;
        /* Looking at the goals should not take longer than the spreading between looks. */
        uint64_t before = astar->expanded;
        if (!ww_bucket_astar_expand(astar, search->goals.points.count, stop_at - search->expanded,
                                    cost))
            return false;
        search->expanded += astar->expanded - before;
    }
}

static bool write_route(ww_search *search, void *state) {
    ww_bucket_astar *astar = state;
    ww_point end = search->from;
    if (isinf(cheapest_goal(search, astar, &end)))
        end = ww_labels_closest(&astar->labels, search->ground, &search->goals);
    return ww_labels_route(&astar->labels, search->ground, search->from, end, &search->points);
}

static void release(void *state, const ww_allocator *allocator) {
    ww_bucket_astar_release(state, allocator);
}

const ww_engine ww_bucket_engine = {
    sizeof(ww_bucket_astar), WW_SLOT_BUCKETS, begin, advance, write_route, release};
