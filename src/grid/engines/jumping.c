/* The fast engine for uniform grids. With several goals it runs from all of them to the start,
 * which costs the same on such a grid. */
#include "grid/jump/jumps.h"
#include "grid/search.h"

static bool runs_backward(const ww_search *search) {
    return search->goals.points.count > 1;
}

static ww_point node_point(const ww_jumps *jumps, size_t number) {
    return ww_unpack(jumps->frontier.nodes.items[number].spot);
}

/* Traces each node from number `first` on. */
static bool trace_nodes(ww_search *search, const ww_jumps *jumps, size_t first) {
    for (size_t i = first; search->options.trace && i < jumps->frontier.nodes.count; i++) {
        uint32_t parent = jumps->frontier.nodes.items[i].parent;
        if (!ww_trace(search, node_point(jumps, i), node_point(jumps, parent ? parent : i)))
            return false;
    }
    return true;
}

static bool begin(ww_search *search, void *state) {
    const ww_points *goals = &search->goals.points;
    bool backward = runs_backward(search);
    ww_point target = backward ? search->from : goals->items[0];
    ww_guide guide = ww_search_guide(search, &target, 1);
    return ww_jumps_begin(state, search->ground, search->options.movement.neighbors == 8,
                          backward ? goals->items : &search->from, goals->count, target, &guide) &&
           trace_nodes(search, state, 1);
}

static bool advance(ww_search *search, void *state, uint64_t nodes) {
    ww_jumps *jumps = state;
    size_t known = jumps->frontier.nodes.count;
    uint64_t before = jumps->expanded;
    if (!ww_jumps_advance(jumps, nodes) || !trace_nodes(search, jumps, known))
        return false;
    search->expanded += jumps->expanded - before;
    search->outgrown = !jumps->finished && jumps->offered > search->most_jumps &&
                       search->options.algorithm == WW_AUTO;
    if (!jumps->finished)
        return true;
    search->outcome = jumps->best_node ? WW_FOUND : WW_UNREACHABLE;
    return !jumps->best_node || jumps->best_length == 0 ||
           ww_trace(search, jumps->target, node_point(jumps, jumps->best_node));
}

/* Writes the route from `end`, which was reached from `node`, back to a source. */
static bool write_back(ww_search *search, const ww_jumps *jumps, ww_point end, uint32_t node) {
    const ww_allocator *allocator = &search->grid->host.allocator;
    ww_points *route = &search->points;
    if (!WW_APPEND(allocator, route, end))
        return false;
    for (ww_point heading = {0, 0}; node; node = jumps->frontier.nodes.items[node].parent) {
        if (!WW_RESERVE(allocator, route, route->count + 2))
            return false;
        ww_point from = node_point(jumps, node);
        ww_add_leg(route, &heading, ww_elbow(jumps->diagonal, from, end));
        ww_add_leg(route, &heading, end = from);
    }
    return true;
}

static bool write_route(ww_search *search, void *state) {
    const ww_jumps *jumps = state;
    ww_point end = jumps->best_node ? jumps->target : search->from;
    uint32_t before = jumps->best_node;
    if (!jumps->best_node && !runs_backward(search)) {
        ww_grid_closest closest = ww_closest_to(&search->goals);
        for (size_t i = 1; i < jumps->frontier.nodes.count; i++)
            if (ww_consider(&closest, node_point(jumps, i)))
                before = jumps->frontier.nodes.items[i].parent;
        end = closest.point;
    }
    if (!write_back(search, jumps, end, before))
        return false;
    if (!runs_backward(search))
        ww_reverse_route(&search->points);
    return true;
}

static void release(void *state, const ww_allocator *allocator) {
    ww_jumps_release(state, allocator);
}

const ww_engine ww_jump_engine = {sizeof(ww_jumps), WW_SLOT_JUMPS, begin,
                                  advance,          write_route,   release};
