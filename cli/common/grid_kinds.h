/* The options that make a loaded 2D map into another kind of grid. */
#ifndef CLI_COMMON_GRID_KINDS_H
#define CLI_COMMON_GRID_KINDS_H

#include "common/call.h"

/* Applies --layers, --step-costs and --link to a map that has just been read. */
ww_status shape_grid(cli_call *call, ww_error *error);

/* The costs of the 2D map in the file that option `id` names, in the call's scratch memory. */
ww_status array_option(cli_call *call, option_id id, ww_array *array, ww_error *error);

#endif
