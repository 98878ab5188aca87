/* Many routes in the points of a 2D map, and preparing for them. */
#include "map/rooms.h"

/* Replaces the routes by copies in rooms, which share one block with their points and traces. */
static ww_status routes_in_rooms(ww_map_routes *routes, size_t count, ww_error *error) {
    size_t points = 0, discoveries = 0;
    for (size_t i = 0; i < count; i++) {
        points += routes->routes[i].points ? routes->routes[i].count : 0;
        discoveries += routes->routes[i].trace_count;
    }
    ww_route *copies = ww_allocate(&routes->allocator, 1,
                                   count * sizeof *copies + points * sizeof(ww_point) +
                                       discoveries * sizeof(ww_discovery));
    if (!copies)
        return ww_fail_memory(error);
    ww_point *rooms = (ww_point *)(copies + count);
    ww_discovery *trace = (ww_discovery *)(rooms + points);
    for (size_t i = 0; i < count; i++) {
        copies[i] = routes->routes[i];
        ww_route_in_rooms(&copies[i], rooms);
        rooms += copies[i].points ? copies[i].count : 0;
        if (copies[i].trace)
            ww_trace_in_rooms(&copies[i], trace);
        trace += copies[i].trace_count;
    }
    routes->routes = routes->in_rooms = copies;
    return WW_OK;
}

/* Sets `cells` to a new array. */
static ww_status batch_in_cells(const ww_map *map, const ww_query *queries, size_t count,
                                ww_batch_options *options, ww_query **cells, ww_error *error) {
    WW_TRY(ww_route_options_in_cells(&options->route, error));
    for (size_t i = 0; i < count; i++) {
        WW_TRY(ww_map_check_point(map, queries[i].from, "the start", error));
        WW_TRY(ww_map_check_point(map, queries[i].to, "the goal", error));
    }
    if (!(*cells = ww_allocate(&map->host.allocator, count, sizeof **cells)))
        return ww_fail_memory(error);
    for (size_t i = 0; i < count; i++)
        (*cells)[i] =
            (ww_query){ww_map_cell(map, queries[i].from), ww_map_cell(map, queries[i].to)};
    return WW_OK;
}

static ww_status batch_in_rooms(const ww_map *map, const ww_query *queries, size_t count,
                                ww_batch_options *options, ww_map_routes *routes, ww_error *error) {
    ww_query *cells = NULL;
    WW_TRY(batch_in_cells(map, queries, count, options, &cells, error));
    ww_status status = ww_grid_batch(map->grid, cells, count, options, &routes->batch, error);
    ww_release(&routes->allocator, cells);
    return status;
}

ww_status ww_map_batch(const ww_map *map, const ww_query *queries, size_t count,
                       const ww_batch_options *options, ww_map_routes *routes, ww_error *error) {
    *routes = (ww_map_routes){.allocator = map->host.allocator};
    WW_TRY(ww_require_2d(map, error));
    ww_batch_options chosen = options ? *options : ww_batch_defaults();
    if (!options)
        chosen.route.movement = ww_map_movement(map);
    WW_TRY(map->rooms ? batch_in_rooms(map, queries, count, &chosen, routes, error)
                      : ww_grid_batch(map->grid, queries, count, &chosen, &routes->batch, error));
    routes->routes = ww_batch_routes(routes->batch);
    ww_status status = map->rooms ? routes_in_rooms(routes, count, error) : WW_OK;
    if (status != WW_OK)
        ww_map_routes_release(routes);
    return status;
}

void ww_map_routes_release(ww_map_routes *routes) {
    if (!routes)
        return;
    ww_batch_destroy(routes->batch);
    ww_release(&routes->allocator, routes->in_rooms);
    *routes = (ww_map_routes){0};
}

ww_status ww_map_cost_matrix(const ww_map *map, const ww_point *from, size_t from_count,
                             const ww_point *to, size_t to_count, const ww_matrix_options *options,
                             double *costs, ww_error *error) {
    WW_TRY(ww_require_2d(map, error));
    ww_matrix_options chosen = options ? *options : ww_matrix_defaults();
    if (!options)
        chosen.movement = ww_map_movement(map);
    if (!map->rooms || !from_count || !to_count)
        return ww_grid_cost_matrix(map->grid, from, from_count, to, to_count, &chosen, costs,
                                   error);
    WW_TRY(ww_check_room_movement(&chosen.movement, false, error));
    ww_points cells = {0};
    ww_status status = ww_append_cells(map, from, from_count, "the point", &cells, error);
    if (status == WW_OK)
        status = ww_append_cells(map, to, to_count, "the point", &cells, error);
    if (status == WW_OK)
        status = ww_grid_cost_matrix(map->grid, cells.items, from_count, cells.items + from_count,
                                     to_count, &chosen, costs, error);
    for (size_t i = 0; status == WW_OK && i < from_count * to_count; i++)
        costs[i] /= 2;
    ww_release(&map->host.allocator, cells.items);
    return status;
}

/* ---- Preparing ---- */

ww_status ww_map_prepare(ww_map *map, const ww_prepare_options *options, ww_error *error) {
    WW_TRY(ww_require_2d(map, error));
    ww_prepare_options chosen = options ? *options : ww_prepare_defaults();
    if (!options)
        chosen.movement = ww_map_movement(map);
    if (map->rooms)
        WW_TRY(ww_check_room_movement(&chosen.movement, false, error));
    return ww_grid_prepare(map->grid, &chosen, error);
}

ww_status ww_map_prepare_for_batch(ww_map *map, const ww_query *queries, size_t count,
                                   const ww_batch_options *options, ww_prepare_mode mode,
                                   ww_error *error) {
    WW_TRY(ww_require_2d(map, error));
    ww_batch_options chosen = options ? *options : ww_batch_defaults();
    if (!options)
        chosen.route.movement = ww_map_movement(map);
    ww_query *cells = NULL;
    if (map->rooms)
        WW_TRY(batch_in_cells(map, queries, count, &chosen, &cells, error));
    ww_status status =
        ww_grid_prepare_for_batch(map->grid, cells ? cells : queries, count, &chosen, mode, error);
    ww_release(&map->host.allocator, cells);
    return status;
}
