/* Turning options into points and settings for a world. */
#ifndef CLI_COMMON_WORLD_OPTIONS_H
#define CLI_COMMON_WORLD_OPTIONS_H

#include "common/call.h"

/* In the call's scratch memory. */
typedef struct world_cells {
    ww_cell *items;
    size_t count;
} world_cells;

/* Every value of a point option. X,Z is the surface there. */
ww_status world_cells_option(cli_call *call, option_id id, world_cells *cells, ww_error *error);

/* The same for a --from option, which must be given. */
ww_status world_starts_option(cli_call *call, option_id id, world_cells *starts, ww_error *error);

/* Every value of an option that names blocks; a value may hold several, apart by commas. */
ww_status block_set_option(cli_call *call, option_id id, ww_block_set *set, ww_error *error);

/* A goal at `cell`, with --tolerance and the least distances. */
ww_goal world_goal(const cli_call *call, ww_cell cell);

/* The abilities and all other options of a route, with a progress bar. */
ww_status world_plan_options(cli_call *call, ww_plan_options *options, ww_error *error);

/* --area, which has every height unless it names some; or else all of the call's world. */
ww_status world_area_option(const cli_call *call, ww_box *area, ww_error *error);

/* The size and extent of the call's world, with a progress bar. */
ww_status summarize_world(const cli_call *call, ww_world_summary *summary, ww_error *error);

#endif
