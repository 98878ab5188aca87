/* The engine that answers from hub labels. It expands no node. */
#include <math.h>

#include "grid/index/index.h"
#include "grid/search.h"

typedef struct engine_state {
    ww_hub_query lookup;
    WW_LIST(double) costs; /* to each of several goals */
    double cost;
} engine_state;

bool ww_index_costs(const ww_index *index, const ww_allocator *allocator, ww_hub_query *lookup,
                    ww_point from, const ww_point *to, size_t count, double *costs) {
    if (!ww_hubs_costs(&index->graph, &index->hubs, allocator, lookup, from, to, count, costs))
        return false;
    for (size_t i = 0; i < count; i++)
        costs[i] *= index->floor_cost;
    return true;
}

static bool begin(ww_search *search, void *state) {
    (void)search;
    (void)state;
    return true;
}

static bool find_cheapest_goal(const ww_search *search, engine_state *engine, ww_point *goal) {
    const ww_allocator *allocator = &search->grid->host.allocator;
    const ww_points *goals = &search->goals.points;
    if (!WW_RESERVE(allocator, &engine->costs, goals->count) ||
        !ww_index_costs(search->grid->index, allocator, &engine->lookup, search->from, goals->items,
                        goals->count, engine->costs.items))
        return false;
    size_t best = 0;
    for (size_t i = 1; i < goals->count; i++)
        best = engine->costs.items[i] < engine->costs.items[best] ? i : best;
    *goal = goals->items[best];
    return true;
}

/* Writes the points too, while the look-up still has them at hand. */
static bool advance(ww_search *search, void *state, uint64_t nodes) {
    (void)nodes;
    engine_state *engine = state;
    const ww_index *index = search->grid->index;
    ww_point goal = search->goals.points.items[0];
    bool wants_points = !search->options.cost_only || search->options.smooth;
    if ((search->goals.points.count > 1 && !find_cheapest_goal(search, engine, &goal)) ||
        !ww_hubs_route(&index->graph, &index->hubs, &search->grid->host.allocator, &engine->lookup,
                       search->from, goal, &engine->cost, wants_points ? &search->points : NULL))
        return false;
    engine->cost *= index->floor_cost;
    search->outcome = isinf(engine->cost) ? WW_UNREACHABLE : WW_FOUND;
    return true;
}

static bool write_route(ww_search *search, void *state) {
    search->cost = ((const engine_state *)state)->cost;
    return true;
}

static void release(void *state, const ww_allocator *allocator) {
    engine_state *engine = state;
    ww_hub_query_release(allocator, &engine->lookup);
    ww_release(allocator, engine->costs.items);
}

const ww_engine ww_hub_engine = {sizeof(engine_state), WW_SLOT_HUBS, begin, advance,
                                 write_route,          release};
