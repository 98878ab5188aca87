/* What `convert` and `generate` share. */
#ifndef CLI_COMMANDS_CONVERT_H
#define CLI_COMMANDS_CONVERT_H

#include "common/output.h"

/* Writes the call's map in `format`, to -o or standard output. Its JSON holds the members that
 * `facts` writes, if that is not NULL, the format, and the text unless that went to a file. */
ww_status deliver_in_format(cli_call *call, const char *format, const cli_answer *facts,
                            ww_error *error);

#endif
