/* wendway route --animate. */
#ifndef CLI_COMMANDS_ANIMATE_H
#define CLI_COMMANDS_ANIMATE_H

#include "common/call.h"

/* Whether standard output is a terminal on which the call's map can be played. If the terminal is
 * only too small, it says so. */
bool can_animate(const cli_call *call);

/* Replays the route's trace, then wipes the picture so that the answer can take its place. */
ww_status animate_search(cli_call *call, const ww_ends *ends, const ww_route *route,
                         ww_error *error);

#endif
