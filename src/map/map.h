/* Making a map piece by piece, as the readers of formats do. */
#ifndef WW_MAP_MAP_H
#define WW_MAP_MAP_H

#include "base/error.h"
#include "wendway/map.h"

/* An empty map, with 4 neighbours. */
ww_status ww_map_create(const ww_host *host, const char *format, ww_map **map, ww_error *error);

/* Hands the map its grid, and so its size. Marks can be set after this. */
void ww_map_adopt_grid(ww_map *map, ww_grid *grid, bool rooms);

/* Refuses a world. */
static inline ww_status ww_require_2d(const ww_map *map, ww_error *error) {
    return map->grid ? WW_OK : WW_FAIL(error, WW_BAD_ARGUMENT, "this needs a 2D map, not a world");
}

#endif
