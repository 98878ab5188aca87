/* The fast engine for uniform grids. With several goals it runs from all of them to the start,
 * which costs the same on such a grid. */
#include <math.h>

#include "grid/jump/jps.h"
#include "grid/search.h"

/* The search is judged once it has used one part in this many of its limit, by so many nodes. */
#define EARLIEST_GUESS 16
#define SAMPLED_NODES 4096

/* Traces each node from number `first` on. */
static bool trace_nodes(ww_search *search, const ww_jps *jps, size_t first) {
    for (size_t i = first; search->options.trace && i < jps->nodes.count; i++) {
        uint32_t parent = jps->nodes.items[i].parent;
        if (!ww_trace(search, ww_node_cell(jps, i), ww_node_cell(jps, parent ? parent : i)))
            return false;
    }
    return true;
}

static bool begin(ww_search *search, void *state) {
    const ww_points *goals = &search->goals.points;
    bool backward = ww_jumps_run_backward(search);
    ww_point target = backward ? search->from : goals->items[0];
    ww_landmark_bound alt = ww_search_landmarks(search, &target, 1);
    return ww_jps_begin(state, search->ground, ww_jump_rule_of(&search->options.movement),
                        backward ? goals->items : &search->from, goals->count, target, &alt) &&
           trace_nodes(search, state, 1);
}

static double distance_left(const ww_jps *jps, size_t node) {
    ww_point cell = ww_node_cell(jps, node);
    return ww_open_distance(abs(cell.x - jps->target.x), abs(cell.y - jps->target.y), 8);
}

/* Whether the search is set to pass its limit. Its work grows with the square of the distance that
 * it has covered, which is judged by its latest nodes. */
static bool is_outgrowing(const ww_search *search, const ww_jps *jps) {
    if (jps->offered <= search->most_jumps / EARLIEST_GUESS)
        return false;
    double whole = distance_left(jps, 1), left = whole;
    for (size_t i = 1; i < WW_MIN(jps->nodes.count, SAMPLED_NODES); i++)
        left = fmin(left, distance_left(jps, jps->nodes.count - i));
    double covered = 1 - left / (whole + 1);
    return (double)jps->offered > (double)search->most_jumps * covered * covered;
}

static bool advance(ww_search *search, void *state, uint64_t nodes) {
    ww_jps *jps = state;
    size_t known = jps->nodes.count;
    uint64_t before = jps->expanded;
    if (!ww_jps_advance(jps, nodes) || !trace_nodes(search, jps, known))
        return false;
    search->expanded += jps->expanded - before;
    search->jps_too_large =
        !jps->finished && search->options.algorithm == WW_AUTO && is_outgrowing(search, jps);
    if (!jps->finished)
        return true;
    search->outcome = jps->best_node ? WW_FOUND : WW_UNREACHABLE;
    return !jps->best_node || jps->best_length == 0 ||
           ww_trace(search, jps->target, ww_node_cell(jps, jps->best_node));
}

/* Writes the route from a source to `end`, which was reached from `node`, and sets its cost. */
static bool write_route_to(ww_search *search, ww_jps *jps, ww_point end, uint32_t node) {
    const ww_allocator *allocator = &search->grid->host.allocator;
    ww_points *stops = &jps->stops;
    stops->count = 0;
    for (ww_point stop = end;;
         stop = ww_node_cell(jps, node), node = jps->nodes.items[node].parent) {
        if (!WW_APPEND(allocator, stops, stop))
            return false;
        if (!node)
            break;
    }
    if (!WW_RESERVE(allocator, &search->points, 2 * stops->count))
        return false;
    const bool has_diagonals = ww_rule_has_diagonals(jps->graph.rule);
    ww_route_writer writer = {search->points.items, stops->items[stops->count - 1], 0};
    int64_t straights = 0, diagonals = 0;
    for (size_t i = stops->count - 1; i-- > 0;) {
        int32_t across = abs(stops->items[i].x - writer.at.x),
                down = abs(stops->items[i].y - writer.at.y);
        int32_t both = has_diagonals ? WW_MIN(across, down) : 0;
        straights += across + down - 2 * both;
        diagonals += both;
        ww_write_leg(&writer, has_diagonals, stops->items[i]);
    }
    ww_end_route(&writer, &search->points);
    if (ww_is_uniform(search->ground))
        search->cost =
            ((double)straights + (double)diagonals * WW_SQRT2) * search->ground->usual_cost;
    return true;
}

static bool write_route(ww_search *search, void *state) {
    ww_jps *jps = state;
    ww_point end = jps->best_node ? jps->target : search->from;
    uint32_t before = jps->best_node;
    if (!jps->best_node && !ww_jumps_run_backward(search)) {
        ww_grid_closest closest = ww_closest_to(&search->goals);
        for (size_t i = 1; i < jps->nodes.count; i++)
            if (ww_update_closest(&closest, ww_node_cell(jps, i)))
                before = jps->nodes.items[i].parent;
        end = closest.point;
    }
    if (!write_route_to(search, jps, end, before))
        return false;
    if (ww_jumps_run_backward(search))
        ww_reverse_route(&search->points);
    return true;
}

static void release(void *state, const ww_allocator *allocator) {
    ww_jps_release(state, allocator);
}

const ww_engine ww_jump_engine = {sizeof(ww_jps), WW_SLOT_JUMPS, begin,
                                  advance,        write_route,   release};
