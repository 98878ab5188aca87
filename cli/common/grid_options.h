/* Turning options into points and settings for a 2D map. */
#ifndef CLI_COMMON_GRID_OPTIONS_H
#define CLI_COMMON_GRID_OPTIONS_H

#include "common/call.h"

/* In the call's scratch memory. */
typedef struct grid_points {
    ww_point *items;
    size_t count;
} grid_points;

/* Every value of a point option, each checked to lie on the call's map. */
ww_status grid_points_option(cli_call *call, option_id id, grid_points *points, ww_error *error);

/* The values of `id`, which is a --from option, or else the map's own start: at least one point. */
ww_status grid_starts_option(cli_call *call, option_id id, grid_points *starts, ww_error *error);

/* --from and every --to, or else the map's own ends. */
ww_status grid_ends_option(cli_call *call, ww_ends *ends, ww_error *error);

/* Every value of --avoid. */
ww_status avoid_option(cli_call *call, const ww_point **cells, size_t *count, ww_error *error);

/* The rows in each layer of a volume; 0 for any other map, or NULL. */
static inline int32_t layer_rows(const ww_map *map) {
    return map && map->grid && ww_grid_depth(map->grid) ? map->height / ww_grid_depth(map->grid)
                                                        : 0;
}

typedef struct point_text {
    char text[40];
} point_text;

/* "X,Y", or in a volume "X,Y,Z". */
point_text name_point(const ww_map *map, ww_point point);

/* The options of movement, over the map's defaults. */
ww_movement grid_movement(const cli_call *call);

/* The movement and all other options of a route, with a progress bar. */
ww_status grid_route_options(cli_call *call, ww_route_options *options, ww_error *error);

/* Gives the call's map the index that --index names, if any, which must be for its movement. */
ww_status load_index_option(cli_call *call, ww_error *error);

#endif
