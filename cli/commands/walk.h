/* --walk: a route, walked in simulation. */
#ifndef CLI_COMMANDS_WALK_H
#define CLI_COMMANDS_WALK_H

#include "common/call.h"
#include "common/json.h"

/* With no steps to walk, the player stays at `from`. */
ww_status walk_route(cli_call *call, ww_cell from, const ww_plan *plan,
                     const ww_plan_options *options, ww_walk *walk, ww_error *error);

void put_walk(json_writer *json, const ww_plan *plan, const ww_walk *walk);
void print_walk(ww_printer *out, const ww_walk *walk);

#endif
