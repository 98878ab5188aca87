/* wendway shell: loads any MAP, and hands over to shell/. */
#include <stdio.h>

#include "common/commands.h"

ww_status open_shell(cli_call *call, ww_error *error) {
    if (call->session->shell)
        return BAD_USAGE(error, "this is the shell already");
    if (call->operand_count) {
        TRY(open_map(call, call->operands[0], &call->session->map, error));
        snprintf(call->session->map_file, PATH_MAX, "%s", call->operands[0]);
    }
    return call->session->run_shell(call->session, error);
}
