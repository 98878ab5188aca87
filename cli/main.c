#include <signal.h>

#include "common/commands.h"
#include "common/terminal.h"
#include "shell/shell.h"

int main(int count, char **arguments) {
    cli_session session = {
        .host = ww_host_native(), .find_command = find_command, .run_shell = run_shell};
    int status = run_command_line(&session, count - 1, arguments + 1);
    /* Dying of the signal itself tells a calling script to stop as well. */
    if (interruption()) {
        signal(interruption(), SIG_DFL);
        raise(interruption());
    }
    return status;
}
