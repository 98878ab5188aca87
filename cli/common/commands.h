/* The one table of commands. Each lives in its own file under commands/. */
#ifndef CLI_COMMON_COMMANDS_H
#define CLI_COMMON_COMMANDS_H

#include "common/call.h"

typedef ww_status command_function(cli_call *call, ww_error *error);

typedef struct cli_command {
    const char *name;
    unsigned bit;         /* FOR_... in the option table */
    const char *operands; /* as the help shows them */
    int least, most;      /* how many operands it takes besides MAP */
    const char *summary;
    const char *examples;   /* a line each, without "wendway " */
    const char *extensions; /* what -o may end in, such as ".txt .json"; NULL allows any */

    /* A command with `run` takes no MAP. For any other run.c loads the map, refuses options
     * that do not suit it, and calls the function for its kind; NULL refuses that kind. */
    command_function *run, *run_2d, *run_world;
} cli_command;

/* Ends with a row that has no name. */
extern const cli_command command_table[];

/* NULL if there is none. */
const cli_command *find_command(const char *name);

/* What MAP and P stand for, in lines that each end with a newline. */
extern const char points_note[];

void print_overview(ww_printer *out);
void print_command_help(const cli_command *command, ww_printer *out);

command_function route_2d;
command_function route_world;
command_function batch_2d;
command_function batch_world;
command_function prepare_2d;
command_function field_2d;
command_function field_world;
command_function sight_2d;
command_function tour_2d;
command_function tour_world;
command_function solve_quest;
command_function convert_map;
command_function show_2d;
command_function info_2d;
command_function info_world;
command_function show_world;
command_function contour_map;
command_function generate;
command_function open_shell;

#endif
