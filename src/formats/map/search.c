/* The one layer between a map's points and its grid's cells.
 *
 * On a map of rooms, a move from room to room is two steps on the grid, through a door. Every post
 * is a wall, so routes turn only in rooms, and all costs and distances are simply doubled. */
#include "wendway/map_search.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "formats/format.h"
#include "formats/map/rooms.h"

/* Up to this many cells, breadth-first search takes well under a millisecond. */
#define SMALL_MAZE_CELLS (128 * 128)

struct ww_map_search {
    const ww_map *map;
    ww_search *search;
    ww_point_list goal_cells, rooms;
    WW_LIST(ww_discovery) trace;
};

ww_movement ww_map_movement(const ww_map *map) {
    ww_movement movement = ww_movement_defaults();
    movement.neighbors = map->neighbors;
    return movement;
}

/* ---- Into cells ---- */

ww_status ww_check_room_movement(const ww_movement *movement, bool smooth, ww_error *error) {
    const char *refused = movement->neighbors == 8   ? "diagonal moves"
                          : movement->agent_size > 1 ? "wide agents"
                          : smooth                   ? "smoothing"
                                                     : NULL;
    if (refused)
        return WW_FAIL(error, WW_BAD_ARGUMENT,
                       "this map counts in rooms, joined by doors, so it takes no %s", refused);
    return WW_OK;
}

static ww_status route_options_in_cells(ww_route_options *options, ww_error *error) {
    if (options->tolerance > 0)
        options->tolerance = 2 * WW_MIN(options->tolerance, WW_GRID_MAX_SIDE);
    return ww_check_room_movement(&options->movement, options->smooth, error);
}

ww_status ww_append_cells(const ww_map *map, const ww_point *points, size_t count, const char *role,
                          ww_point_list *cells, ww_error *error) {
    for (size_t i = 0; i < count; i++) {
        WW_TRY(ww_map_check_point(map, points[i], role, error));
        if (!WW_APPEND(&map->host.allocator, cells, ww_map_cell(map, points[i])))
            return ww_fail_memory(error);
    }
    return WW_OK;
}

/* ---- Back into rooms ---- */

static bool is_room(ww_point cell) {
    return cell.x % 2 && cell.y % 2;
}

static ww_point room_of(ww_point cell) {
    return (ww_point){cell.x / 2, cell.y / 2};
}

static int sign(int32_t value) {
    return (value > 0) - (value < 0);
}

/* The room at `cell`, or if that is a door, the room on the side of `side`. */
static ww_point room_toward(ww_point cell, ww_point side) {
    if (is_room(cell))
        return room_of(cell);
    return room_of((ww_point){cell.x + sign(side.x - cell.x), cell.y + sign(side.y - cell.y)});
}

/* `rooms` has space for the route's points, if it has any. */
static void route_in_rooms(ww_route *route, ww_point *rooms) {
    const ww_point *cells = route->points;
    size_t count = route->count;
    /* Only a route that a budget cut short can end in a door: it stops in the room before. */
    route->cost = floor(route->cost / 2);
    if (!cells || !count)
        return;
    for (size_t i = 0; i < count; i++)
        rooms[i] = room_toward(cells[i], cells[i ? i - 1 : 0]);
    route->points = rooms;
    if (count > 1 && rooms[count - 1].x == rooms[count - 2].x &&
        rooms[count - 1].y == rooms[count - 2].y)
        route->count--;
}

static ww_status answer_in_rooms(ww_map_search *search, ww_route *route, ww_error *error) {
    const ww_allocator *allocator = &search->map->host.allocator;
    if (!WW_RESERVE(allocator, &search->rooms, route->count) ||
        !WW_RESERVE(allocator, &search->trace, route->trace_count))
        return ww_fail_memory(error);
    route_in_rooms(route, search->rooms.items);
    size_t kept = 0;
    for (size_t i = 0; i < route->trace_count; i++) {
        ww_point cell = route->trace[i].cell, door = route->trace[i].came_from;
        ww_point beyond = {2 * door.x - cell.x, 2 * door.y - cell.y};
        if (is_room(cell))
            search->trace.items[kept++] = (ww_discovery){room_of(cell), room_toward(door, beyond)};
    }
    route->trace = search->trace.items;
    route->trace_count = kept;
    return WW_OK;
}

/* ---- Routes ---- */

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
    return route_options_in_cells(&query->options, error);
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

/* ---- Fields ---- */

ww_status ww_map_field(const ww_map *map, const ww_point *sources, size_t source_count,
                       const ww_field_options *options, ww_field **field, ww_error *error) {
    WW_TRY(ww_require_2d(map, error));
    ww_field_options chosen = options ? *options : ww_field_defaults();
    if (!options)
        chosen.movement = ww_map_movement(map);
    if (!map->rooms)
        return ww_grid_field(map->grid, sources, source_count, &chosen, field, error);
    WW_TRY(ww_check_room_movement(&chosen.movement, false, error));
    chosen.max_cost *= 2;
    ww_point_list cells = {0};
    ww_status status = ww_append_cells(map, sources, source_count, "the source", &cells, error);
    if (status == WW_OK)
        status = ww_grid_field(map->grid, cells.items, cells.count, &chosen, field, error);
    ww_release(&map->host.allocator, cells.items);
    return status;
}

double ww_map_field_cost(const ww_map *map, const ww_field *field, ww_point point) {
    return ww_field_cost(field, ww_map_cell(map, point)) / (map->rooms ? 2 : 1);
}

void ww_map_field_row_costs(const ww_map *map, const ww_field *field, int32_t y, double *costs) {
    if (!map->rooms) {
        ww_field_row_costs(field, y, costs);
        return;
    }
    for (int32_t x = 0; x < map->width; x++)
        costs[x] = ww_map_field_cost(map, field, (ww_point){x, y});
}

bool ww_map_field_next(const ww_map *map, const ww_field *field, ww_point point, ww_point *next) {
    ww_point cell = ww_map_cell(map, point);
    if (!ww_field_next(field, cell, next))
        return false;
    if (map->rooms)
        *next = (ww_point){point.x + next->x - cell.x, point.y + next->y - cell.y};
    return true;
}

ww_field_summary ww_map_field_summarize(const ww_map *map, const ww_field *field) {
    if (!map->rooms)
        return ww_field_summarize(field);
    ww_field_summary summary = {.width = map->width, .height = map->height};
    for (int32_t y = 0; y < map->height; y++) {
        for (int32_t x = 0; x < map->width; x++) {
            double cost = ww_map_field_cost(map, field, (ww_point){x, y});
            if (isinf(cost))
                continue;
            summary.reached++;
            summary.farthest = WW_MAX(summary.farthest, cost);
        }
    }
    return summary;
}

/* ---- Many routes ---- */

/* Replaces the routes by copies in rooms, which share one block with their points. */
static ww_status routes_in_rooms(ww_map_routes *routes, size_t count, ww_error *error) {
    size_t points = 0;
    for (size_t i = 0; i < count; i++)
        points += routes->routes[i].points ? routes->routes[i].count : 0;
    ww_route *copies =
        ww_allocate(&routes->allocator, 1, count * sizeof *copies + points * sizeof(ww_point));
    if (!copies)
        return ww_fail_memory(error);
    ww_point *rooms = (ww_point *)(copies + count);
    for (size_t i = 0; i < count; i++) {
        copies[i] = routes->routes[i];
        route_in_rooms(&copies[i], rooms);
        rooms += copies[i].points ? copies[i].count : 0;
    }
    routes->routes = routes->in_rooms = copies;
    return WW_OK;
}

/* Sets `cells` to a new array. */
static ww_status batch_in_cells(const ww_map *map, const ww_query *queries, size_t count,
                                ww_batch_options *options, ww_query **cells, ww_error *error) {
    WW_TRY(route_options_in_cells(&options->route, error));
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
    ww_point_list cells = {0};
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
