#include "map/rooms.h"

#include <math.h>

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

ww_status ww_route_options_in_cells(ww_route_options *options, ww_error *error) {
    if (options->tolerance > 0)
        options->tolerance = 2 * WW_MIN(options->tolerance, WW_GRID_MAX_SIDE);
    return ww_check_room_movement(&options->movement, options->smooth, error);
}

ww_status ww_append_cells(const ww_map *map, const ww_point *points, size_t count, const char *role,
                          ww_points *cells, ww_error *error) {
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

void ww_route_in_rooms(ww_route *route, ww_point *rooms) {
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

void ww_trace_in_rooms(ww_route *route, ww_discovery *trace) {
    size_t kept = 0;
    for (size_t i = 0; i < route->trace_count; i++) {
        ww_point cell = route->trace[i].cell, door = route->trace[i].came_from;
        ww_point beyond = {2 * door.x - cell.x, 2 * door.y - cell.y};
        if (is_room(cell))
            trace[kept++] = (ww_discovery){room_of(cell), room_toward(door, beyond)};
    }
    route->trace = trace;
    route->trace_count = kept;
}
