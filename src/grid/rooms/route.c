/* Routes that count rooms. */
#include "base/options.h"
#include "grid/search.h"

void ww_room_scratch_release(ww_room_scratch *scratch, const ww_allocator *allocator) {
    ww_release(allocator, scratch->cells.items);
    ww_release(allocator, scratch->rooms.items);
    ww_release(allocator, scratch->trace.items);
}

static ww_status begin_in_rooms(ww_search *search, ww_point from, const ww_point *goals,
                                size_t goal_count, ww_route_options options, ww_error *error) {
    const ww_grid *grid = search->grid;
    ww_room_scratch *scratch = &search->room_scratch;
    WW_TRY(ww_check_room_movement(grid, &options.movement, error));
    if (options.smooth)
        return ww_refuse_in_rooms(grid, "`smooth`", error);
    WW_TRY(ww_check_point(grid, from, "the start", error));
    scratch->cells.count = 0;
    const char *role = options.nearest ? NULL : "the goal";
    WW_TRY(ww_append_cells(grid, goals, goal_count, role, &scratch->cells, error));
    WW_TRY(ww_append_cells(grid, options.avoid, options.avoid_count, "in `avoid`, the room",
                           &scratch->cells, error));
    options.avoid = options.avoid_count ? scratch->cells.items + goal_count : NULL;
    options.tolerance = 2 * WW_MIN(WW_MAX(options.tolerance, options.adjacent), WW_GRID_MAX_SIDE);
    options.adjacent = false;
    scratch->cost_only = options.cost_only;
    options.cost_only = false; /* the cost depends on whether the route ends in a door */
    return ww_cells_route_begin(search, ww_cell_of_point(grid, from), scratch->cells.items,
                                goal_count, &options, error);
}

ww_status ww_grid_route_begin(ww_search *search, ww_point from, const ww_point *goals,
                              size_t goal_count, const ww_route_options *options, ww_error *error) {
    if (!search->grid->rooms)
        return ww_cells_route_begin(search, from, goals, goal_count, options, error);
    search->is_active = false;
    WW_TRY(ww_route_options_check(options, error));
    return begin_in_rooms(search, from, goals, goal_count, options ? *options : ww_route_defaults(),
                          error);
}

static bool is_room(ww_point cell) {
    return cell.x % 2 && cell.y % 2;
}

static int sign(int32_t value) {
    return (value > 0) - (value < 0);
}

/* The room at `cell`, or if that is a door, the room on the side of `side`. */
static ww_point room_toward(ww_point cell, ww_point side) {
    if (!is_room(cell))
        cell = (ww_point){cell.x + sign(side.x - cell.x), cell.y + sign(side.y - cell.y)};
    return (ww_point){cell.x / 2, cell.y / 2};
}

/* Only a partial route can end in a door. It then stops in the room before. */
static void points_in_rooms(const ww_grid *grid, ww_route *route, ww_point *rooms) {
    const ww_point *cells = route->points;
    size_t count = route->count;
    for (size_t i = 0; i < count; i++)
        rooms[i] = room_toward(cells[i], cells[i ? i - 1 : 0]);
    if (count && !is_room(cells[count - 1]))
        route->cost -= ww_grid_cost(grid, cells[count - 1]);
    route->cost /= 2;
    route->points = rooms;
    route->count -= count > 1 && ww_same_point(rooms[count - 1], rooms[count - 2]);
}

static void trace_in_rooms(ww_route *route, ww_discovery *trace) {
    size_t kept = 0;
    for (size_t i = 0; i < route->trace_count; i++) {
        ww_point cell = route->trace[i].cell, door = route->trace[i].came_from;
        ww_point beyond = {2 * door.x - cell.x, 2 * door.y - cell.y};
        if (is_room(cell))
            trace[kept++] = (ww_discovery){room_toward(cell, cell), room_toward(door, beyond)};
    }
    route->trace = trace;
    route->trace_count = kept;
}

ww_status ww_grid_route_continue(ww_search *search, uint64_t nodes, ww_route *route,
                                 ww_error *error) {
    const ww_grid *grid = search->grid;
    ww_room_scratch *scratch = &search->room_scratch;
    WW_TRY(ww_cells_route_continue(search, nodes, route, error));
    route->optimal = route->outcome == WW_FOUND && search->options.algorithm != WW_DFS;
    if (!grid->rooms)
        return WW_OK;
    if (!WW_RESERVE(&grid->host.allocator, &scratch->rooms, route->count) ||
        !WW_RESERVE(&grid->host.allocator, &scratch->trace, route->trace_count))
        return ww_fail_memory(error);
    points_in_rooms(grid, route, scratch->rooms.items);
    trace_in_rooms(route, scratch->trace.items);
    route->count = scratch->cost_only ? 0 : route->count;
    return WW_OK;
}
