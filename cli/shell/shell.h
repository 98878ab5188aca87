/* The interactive shell. It runs the command line's own commands on a map that it keeps, and adds
 * those that load and edit that map. */
#ifndef CLI_SHELL_SHELL_H
#define CLI_SHELL_SHELL_H

#include "common/commands.h"

enum { POINT_TEXT_SIZE = 40 };

typedef struct cli_shell {
    cli_session *session;
    bool wants_picture; /* the map is new or changed, so print it after this command */
    bool done;

    /* A world has no marks, so its start and goal are kept here; empty until they are set. */
    char from[POINT_TEXT_SIZE], to[POINT_TEXT_SIZE];
} cli_shell;

/* The commands that only the shell has. Ends with a row that has no name. */
extern const cli_command shell_command_table[];

/* One of those, or of the command line's. NULL if there is none. */
const cli_command *find_shell_command(const char *name);

/* Other words for commands. Ends with a row that has no word. */
typedef struct alias {
    const char *word, *command;
} alias;

extern const alias alias_table[];

/* The command that `word` stands for on most maps. */
const char *spelled_out(const char *word);

/* Reads and runs commands until the end of input. Starts with the session's map, if it has one, and
 * destroys the last. */
ww_status run_shell(cli_session *session, ww_error *error);

/* Makes `map` the current one. A cave, unless NULL, gives it a start and goal. */
void shell_adopt(cli_shell *shell, ww_map *map, const ww_cave *cave);

/* A copy of `word`, to be freed, with the home folder for a leading "~/". NULL without memory. */
char *expand_home(const char *word);

#endif
