/* What searches on a map of rooms share. A move from room to room is two steps on its grid. */
#ifndef WW_FORMATS_MAP_ROOMS_H
#define WW_FORMATS_MAP_ROOMS_H

#include "base/memory.h"
#include "wendway/map_search.h"

typedef WW_LIST(ww_point) ww_point_list;

/* Refuses the ways of moving that mean nothing between rooms. */
ww_status ww_check_room_movement(const ww_movement *movement, bool smooth, ww_error *error);

/* Checks each point, calling it by its `role`, and appends its cell. */
ww_status ww_append_cells(const ww_map *map, const ww_point *points, size_t count, const char *role,
                          ww_point_list *cells, ww_error *error);

#endif
