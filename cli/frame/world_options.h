/* Turning options into points and settings for a world, and printing its routes. */
#ifndef CLI_FRAME_WORLD_OPTIONS_H
#define CLI_FRAME_WORLD_OPTIONS_H

#include "frame/call.h"
#include "frame/json.h"

/* In the call's scratch memory. */
typedef struct world_cells {
    ww_cell *items;
    size_t count;
} world_cells;

/* Every value of a point option. X,Z is the surface there. */
ww_status world_cells_option(call *call, option_id id, world_cells *cells, ww_error *error);

/* The same for a --from option, which must be given. */
ww_status world_starts_option(call *call, option_id id, world_cells *starts, ww_error *error);

/* Every value of an option that names blocks; a value may hold several, apart by commas. */
ww_status block_set_option(call *call, option_id id, ww_block_set *set, ww_error *error);

/* A goal at `cell`, with --tolerance and the least distances. */
ww_goal world_goal(const call *call, ww_cell cell);

/* The abilities and all other options of a route, with a progress bar. */
ww_status world_plan_options(call *call, ww_plan_options *options, ww_error *error);

/* The entries of a route, as an array. */
void put_steps(json *json, const char *key, const ww_step *steps, size_t count);

#endif
