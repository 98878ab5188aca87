#include <math.h>

#include "grid/index/direct_routes.h"
#include "grid/index/hierarchy/runs.h"
#include "grid/index/index.h"

/* Lists the nodes through which a route may begin or end at `end`. False if memory ran out. */
static bool list_seeds(const ww_grid *grid, ww_hierarchy_query *query, ww_side side, ww_point end) {
    const ww_allocator *allocator = &grid->host.allocator;
    const ww_index *index = grid->index;
    const uint32_t *node_of = index->hierarchy.node_of.items;
    if (index->kind == WW_INDEX_HIERARCHY) {
        ww_seed seed = {node_of[(size_t)end.y * grid->width + end.x], side, 0, end, end};
        return seed.node == WW_NO_NODE || WW_APPEND(allocator, &query->seeds, seed);
    }
    ww_route_end linked = ww_end_at(&index->graph, end);
    for (const uint32_t *link = linked.links; link < linked.links + linked.link_count; link++) {
        ww_point corner = ww_from_point16(index->graph.positions.items[*link]);
        double leg = ww_open_distance(abs(corner.x - end.x), abs(corner.y - end.y),
                                      index->movement.neighbors);
        ww_seed seed = {node_of[*link], side, leg, corner, end};
        if (seed.node != WW_NO_NODE && !WW_APPEND(allocator, &query->seeds, seed))
            return false;
    }
    return true;
}

/* Looks for a route shorter than `length`. False if memory ran out. */
static bool search(const ww_grid *grid, ww_hierarchy_query *query, ww_point from,
                   const ww_point *goals, size_t goal_count, double length) {
    query->seeds.count = 0;
    bool has_room = list_seeds(grid, query, WW_OUT, from);
    for (size_t i = 0; has_room && i < goal_count; i++)
        has_room = list_seeds(grid, query, WW_IN, goals[i]);
    return has_room && ww_bidirectional_astar_run(&query->search, grid, query->seeds.items,
                                                  query->seeds.count, length);
}

/* Lists the entries from the start's seed to the goal's, and asks for their runs all at once. */
static bool list_entries(const ww_grid *grid, ww_hierarchy_query *query) {
    const ww_hierarchy *hierarchy = &grid->index->hierarchy;
    const ww_astar_entry *entries = query->search.entries.items;
    size_t counts[2] = {0, 0};
    for (int side = WW_OUT; side <= WW_IN; side++)
        for (uint32_t at = query->search.meeting[side]; at; at = entries[at].parent, counts[side]++)
            if (entries[at].parent)
                __builtin_prefetch(hierarchy->runs.items +
                                   hierarchy->first_run.items[entries[at].arc]);
    if (!WW_RESERVE(&grid->host.allocator, &query->chain, counts[WW_OUT] + counts[WW_IN]))
        return false;
    size_t earlier = query->chain.count = counts[WW_OUT];
    for (uint32_t at = query->search.meeting[WW_OUT]; at; at = entries[at].parent)
        query->chain.items[--earlier] = at;
    for (uint32_t at = query->search.meeting[WW_IN]; at; at = entries[at].parent)
        query->chain.items[query->chain.count++] = at;
    return true;
}

/* Appends the arc by which an entry was reached, or a seed's leg. False if memory ran out. */
static bool append_entry(const ww_grid *grid, ww_hierarchy_query *query,
                         const ww_astar_entry *entry) {
    const ww_allocator *allocator = &grid->host.allocator;
    const ww_hierarchy *hierarchy = &grid->index->hierarchy;
    bool downward = entry->slot % 2 == WW_IN;
    if (entry->parent)
        return ww_append_arc(allocator, &query->runs, 0, hierarchy,
                             &hierarchy->arcs.items[entry->arc], downward);
    const ww_seed *seed = &query->seeds.items[entry->arc];
    return ww_append_leg(allocator, &query->runs, 0, grid->index->movement.neighbors == 8,
                         downward ? seed->position : seed->end,
                         downward ? seed->end : seed->position);
}

static bool list_runs(const ww_grid *grid, ww_hierarchy_query *query) {
    query->runs.count = 0;
    bool has_room = list_entries(grid, query);
    for (size_t i = 0; has_room && i < query->chain.count; i++)
        has_room = append_entry(grid, query, &query->search.entries.items[query->chain.items[i]]);
    return has_room;
}

/* The shortest of the routes that a corner graph can miss, and the goal that it ends at. */
static ww_direct_route find_direct_route(const ww_index *index, ww_point from,
                                         const ww_point *goals, size_t count, ww_point *goal) {
    ww_direct_route best = {.length = WW_MAX_LENGTH};
    for (size_t i = 0; index->kind == WW_INDEX_CORNERS && i < count; i++) {
        ww_direct_route direct = ww_find_direct_route(&index->graph, from, goals[i]);
        if (direct.length < best.length) {
            best = direct;
            *goal = goals[i];
        }
    }
    best.is_optimal &= count == 1;
    return best;
}

bool ww_hierarchy_route(const ww_grid *grid, ww_hierarchy_query *query, ww_point from,
                        const ww_point *goals, size_t goal_count, double *length,
                        ww_points *points) {
    const ww_corner_graph *graph = &grid->index->graph;
    ww_point goal = from;
    ww_direct_route direct = find_direct_route(grid->index, from, goals, goal_count, &goal);
    *length =
        direct.length < WW_MAX_LENGTH ? ww_length_in_steps(graph->metric, direct.length) : INFINITY;
    points->count = 0;
    if (!direct.is_optimal) {
        if (!search(grid, query, from, goals, goal_count, *length))
            return false;
        if (query->search.meeting[WW_OUT])
            return list_runs(grid, query) &&
                   ww_follow_runs(grid, &query->runs, from, points, length);
    }
    return isinf(*length) ||
           ww_write_turns(graph, &grid->host.allocator, from, direct.leg, 2, goal, points);
}

void ww_hierarchy_query_release(ww_hierarchy_query *query, const ww_allocator *allocator) {
    ww_bidirectional_astar_release(&query->search, allocator);
    ww_release(allocator, query->seeds.items);
    ww_release(allocator, query->chain.items);
    ww_release(allocator, query->runs.items);
}
