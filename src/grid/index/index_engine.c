/* The engine that looks a route up in hub labels or a contraction hierarchy. That takes
 * microseconds, so it is never sliced and counts no nodes. */
#include <math.h>

#include "grid/index/direct_routes.h"
#include "grid/index/index.h"
#include "grid/search.h"

/* A search spreads over about this many cells in the time of one look-up. */
#define CELLS_PER_LABEL_LOOKUP 32
#define CELLS_PER_HIERARCHY_LOOKUP 1024

typedef struct engine_state {
    ww_index_query query;
    WW_LIST(double) costs; /* to each of several goals */
    double cost;
} engine_state;

static bool route_by_hierarchy(const ww_grid *grid, const ww_grid *ground, ww_index_query *query,
                               ww_point from, const ww_point *goals, size_t count, double *cost,
                               ww_points *points) {
    const ww_index *index = grid->index;
    double length = INFINITY;
    if (!ww_hierarchy_route(grid, &query->hierarchy, from, goals, count, &length, points))
        return false;
    *cost = isinf(length)                     ? INFINITY
            : index->kind == WW_INDEX_CORNERS ? length * index->floor_cost
                                              : ww_route_cost(ground, points);
    return true;
}

/* Points outside the grid are passed over, since a query with `nearest` may have such a goal. */
WW_INLINE void prefetch_end(const ww_grid *grid, ww_point next, ww_point later) {
    const ww_corner_graph *graph = &grid->index->graph;
    const ww_byte_list *skips = &grid->index->hubs.skips;
    if (!ww_is_inside(grid, next) || !ww_is_inside(grid, later))
        return;
    size_t cell = (size_t)later.y * grid->width + later.x;
    __builtin_prefetch(graph->first_link.items + cell);
    __builtin_prefetch(graph->steps.items + cell);
    ww_route_end end = ww_end_at(graph, next);
    __builtin_prefetch(end.links);
    if (skips->count)
        __builtin_prefetch(skips->items + end.first_link);
}

void ww_prefetch_labels(const ww_grid *grid, ww_query next, ww_query later) {
    prefetch_end(grid, next.from, later.from);
    prefetch_end(grid, next.to, later.to);
}

bool ww_index_serves_row(const ww_grid *grid, const ww_movement *movement, size_t count) {
    const ww_index *index = ww_index_for(grid, movement);
    if (!index || index->kind == WW_INDEX_LANDMARKS)
        return false;
    size_t cells =
        index->kind == WW_INDEX_LABELS ? CELLS_PER_LABEL_LOOKUP : CELLS_PER_HIERARCHY_LOOKUP;
    return count <= grid->cell_count / cells + 64;
}

bool ww_index_costs(const ww_grid *grid, const ww_grid *ground, ww_index_query *query,
                    ww_point from, const ww_point *to, size_t count, double *costs) {
    const ww_index *index = grid->index;
    bool has_labels = index->kind == WW_INDEX_LABELS;
    if (has_labels && !ww_hubs_costs(&index->graph, &index->hubs, &grid->host.allocator,
                                     &query->labels, from, to, count, costs))
        return false;
    for (size_t i = 0; i < count; i++)
        if (has_labels)
            costs[i] *= index->floor_cost;
        else if (!route_by_hierarchy(grid, ground, query, from, &to[i], 1, &costs[i],
                                     &query->points))
            return false;
    return true;
}

void ww_index_query_release(ww_index_query *query, const ww_allocator *allocator) {
    ww_hub_query_release(allocator, &query->labels);
    ww_hierarchy_query_release(&query->hierarchy, allocator);
    ww_release(allocator, query->points.items);
}

static bool find_cheapest_goal(const ww_search *search, engine_state *engine, ww_point *goal) {
    const ww_points *goals = &search->goals.points;
    if (!WW_RESERVE(&search->grid->host.allocator, &engine->costs, goals->count) ||
        !ww_index_costs(search->grid, search->ground, &engine->query, search->from, goals->items,
                        goals->count, engine->costs.items))
        return false;
    size_t best = 0;
    for (size_t i = 1; i < goals->count; i++)
        best = engine->costs.items[i] < engine->costs.items[best] ? i : best;
    *goal = goals->items[best];
    return true;
}

static bool route_by_labels(ww_search *search, engine_state *engine) {
    const ww_index *index = search->grid->index;
    ww_point goal = search->goals.points.items[0];
    bool wants_points = !search->options.cost_only || search->options.smooth;
    if ((search->goals.points.count > 1 && !find_cheapest_goal(search, engine, &goal)) ||
        !ww_hubs_route(&index->graph, &index->hubs, &search->grid->host.allocator,
                       &engine->query.labels, search->from, goal, &engine->cost,
                       wants_points ? &search->points : NULL))
        return false;
    engine->cost *= index->floor_cost;
    return true;
}

static bool begin(ww_search *search, void *state) {
    (void)search;
    (void)state;
    return true;
}

/* Writes the points too, while the look-up still has them at hand. */
static bool advance(ww_search *search, void *state, uint64_t nodes) {
    (void)nodes;
    engine_state *engine = state;
    const ww_points *goals = &search->goals.points;
    if (search->grid->index->kind == WW_INDEX_LABELS
            ? !route_by_labels(search, engine)
            : !route_by_hierarchy(search->grid, search->ground, &engine->query, search->from,
                                  goals->items, goals->count, &engine->cost, &search->points))
        return false;
    if (isinf(engine->cost)) /* so that the search learns to refuse such goals at once */
        search->flooded += engine->query.hierarchy.search.entries.count;
    search->outcome = isinf(engine->cost) ? WW_UNREACHABLE : WW_FOUND;
    return true;
}

static bool write_route(ww_search *search, void *state) {
    search->cost = ((const engine_state *)state)->cost;
    return true;
}

static void release(void *state, const ww_allocator *allocator) {
    engine_state *engine = state;
    ww_index_query_release(&engine->query, allocator);
    ww_release(allocator, engine->costs.items);
}

const ww_engine ww_index_engine = {sizeof(engine_state), WW_SLOT_INDEX, begin, advance,
                                   write_route,          release};
