/* Single routes in the points of a 2D map. */
#include <string.h>

#include "map/rooms.h"

/* Up to this many cells, breadth-first search takes well under a millisecond. */
#define SMALL_MAZE_CELLS (128 * 128)

struct ww_map_search {
    const ww_map *map;
    ww_search *search;
    ww_points goal_cells, rooms;
    WW_LIST(ww_discovery) trace;
};

ww_movement ww_map_movement(const ww_map *map) {
    ww_movement movement = ww_movement_defaults();
    movement.neighbors = map->neighbors;
    return movement;
}

static ww_status answer_in_rooms(ww_map_search *search, ww_route *route, ww_error *error) {
    const ww_allocator *allocator = &search->map->host.allocator;
    if (!WW_RESERVE(allocator, &search->rooms, route->count) ||
        !WW_RESERVE(allocator, &search->trace, route->trace_count))
        return ww_fail_memory(error);
    ww_route_in_rooms(route, search->rooms.items);
    ww_trace_in_rooms(route, search->trace.items);
    return WW_OK;
}

ww_status ww_map_search_create(const ww_map *map, ww_map_search **search, ww_error *error) {
    *search = NULL;
    WW_TRY(ww_require_2d(map, error));
    ww_map_search *made = ww_allocate_zeroed(&map->host.allocator, 1, sizeof *made);
    if (!made)
        return ww_fail_memory(error);
    made->map = map;
    ww_status status = ww_search_create(map->grid, &made->search, error);
    if (status == WW_OK)
        *search = made;
    else
        ww_map_search_destroy(made);
    return status;
}

void ww_map_search_destroy(ww_map_search *search) {
    if (!search)
        return;
    const ww_allocator *allocator = &search->map->host.allocator;
    ww_search_destroy(search->search);
    ww_release(allocator, search->goal_cells.items);
    ww_release(allocator, search->rooms.items);
    ww_release(allocator, search->trace.items);
    ww_release(allocator, search);
}

static bool is_classic_maze(const ww_map *map, const ww_route_options *options) {
    if (options->movement.neighbors != 4 || strcmp(map->format, "text") != 0 ||
        (int64_t)map->width * map->height > SMALL_MAZE_CELLS)
        return false;
    ww_grid_summary summary = ww_grid_summarize(map->grid);
    return summary.cheapest == summary.dearest;
}

/* A query as the grid takes it. */
typedef struct grid_query {
    ww_point from;
    const ww_point *goals;
    ww_route_options options;
} grid_query;

static ww_status query_in_cells(ww_map_search *search, size_t goal_count,
                                const ww_route_options *options, grid_query *query,
                                ww_error *error) {
    const ww_map *map = search->map;
    query->options = options ? *options : ww_route_defaults();
    if (!options)
        query->options.movement = ww_map_movement(map);
    if (query->options.algorithm == WW_AUTO && is_classic_maze(map, &query->options))
        query->options.algorithm = WW_BFS;
    if (!map->rooms)
        return WW_OK;
    WW_TRY(ww_map_check_point(map, query->from, "the start", error));
    search->goal_cells.count = 0;
    WW_TRY(ww_append_cells(map, query->goals, goal_count, "the goal", &search->goal_cells, error));
    query->from = ww_map_cell(map, query->from);
    query->goals = search->goal_cells.items;
    return ww_route_options_in_cells(&query->options, error);
}

ww_status ww_map_route(ww_map_search *search, ww_point from, const ww_point *goals,
                       size_t goal_count, const ww_route_options *options, ww_route *route,
                       ww_error *error) {
    grid_query query = {.from = from, .goals = goals};
    WW_TRY(query_in_cells(search, goal_count, options, &query, error));
    WW_TRY(ww_grid_route_any(search->search, query.from, query.goals, goal_count, &query.options,
                             route, error));
    return search->map->rooms ? answer_in_rooms(search, route, error) : WW_OK;
}

ww_status ww_map_route_begin(ww_map_search *search, ww_point from, const ww_point *goals,
                             size_t goal_count, const ww_route_options *options, ww_error *error) {
    grid_query query = {.from = from, .goals = goals};
    WW_TRY(query_in_cells(search, goal_count, options, &query, error));
    return ww_grid_route_begin(search->search, query.from, query.goals, goal_count, &query.options,
                               error);
}

ww_status ww_map_route_continue(ww_map_search *search, uint64_t nodes, ww_route *route,
                                ww_error *error) {
    WW_TRY(ww_grid_route_continue(search->search, nodes, route, error));
    return search->map->rooms ? answer_in_rooms(search, route, error) : WW_OK;
}
