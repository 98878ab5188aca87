/* Turning options into points and settings for a 2D map. */
#ifndef CLI_FRAME_GRID_OPTIONS_H
#define CLI_FRAME_GRID_OPTIONS_H

#include "frame/call.h"

/* In the call's scratch memory. */
typedef struct grid_points {
    ww_point *items;
    size_t count;
} grid_points;

/* Every value of a point option, each checked to lie on the call's map. */
ww_status grid_points_option(cli_call *call, option_id id, grid_points *points, ww_error *error);

/* The values of `id`, which is a --from option, or else the map's own start: at least one point. */
ww_status grid_starts_option(cli_call *call, option_id id, grid_points *starts, ww_error *error);

/* The options of movement, over the map's defaults. */
ww_movement grid_movement(const cli_call *call);

/* The movement and all other options of a route, with a progress bar. */
ww_route_options grid_route_options(const cli_call *call);

/* Gives the call's map the index that --index names, if any, which must be for its movement. */
ww_status load_index_option(cli_call *call, ww_error *error);

#endif
