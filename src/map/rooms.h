/* The one layer between a map's rooms and its grid's cells.
 *
 * A move from room to room is two steps on the grid, through a door. Every post is a wall, so
 * routes turn only in rooms, and all costs and distances are simply doubled. */
#ifndef WW_MAP_ROOMS_H
#define WW_MAP_ROOMS_H

#include "grid/points.h"
#include "map/map.h"
#include "wendway/map_search.h"

/* Refuses the ways of moving that mean nothing between rooms. */
ww_status ww_check_room_movement(const ww_movement *movement, bool smooth, ww_error *error);

/* Checks each point, calling it by its `role`, and appends its cell. */
ww_status ww_append_cells(const ww_map *map, const ww_point *points, size_t count, const char *role,
                          ww_points *cells, ww_error *error);

/* Doubles the tolerance, and checks the movement. */
ww_status ww_route_options_in_cells(ww_route_options *options, ww_error *error);

/* Each rewrites a part of `route`, into an array that has space for all of that part. */
void ww_route_in_rooms(ww_route *route, ww_point *rooms);
void ww_trace_in_rooms(ww_route *route, ww_discovery *trace);

#endif
