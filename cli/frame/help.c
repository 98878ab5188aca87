/* --help, from the command and option tables. */
#include <stdio.h>
#include <string.h>

#include "frame/commands.h"

enum { HELP_COLUMN = 26 };

const char points_note[] =
    "MAP is a file, a world's folder, a level code, or - for standard input.\n"
    "P is X,Y on a 2D map, from 0 at the top left. In a world it is X,Y,Z, or X,Z for\n"
    "the surface there.\n";

void print_overview(ww_printer *out) {
    ww_print(out, "Wendway finds the way through mazes, game maps and Minecraft worlds.\n\n"
                  "Usage: wendway COMMAND [OPTION]...\n\nCommands:\n");
    for (const cli_command *row = command_table; row->name; row++)
        ww_printf(out, "  %-10s%s\n", row->name, row->summary);
    ww_printf(out, "\n%s\nExit status: 0 done, 1 no route, 2 bad usage or input.\n", points_note);
    ww_print(out, "\nExamples:\n  wendway route examples/maze.txt\n  wendway route --help\n"
                  "  wendway --version\n");
}

static void print_formats(const option_row *row, ww_printer *out) {
    size_t column = SIZE_MAX / 2;
    char name[CHOICE_SIZE];
    for (size_t i = 0; choice_at(row, i, name); i++) {
        if (column + strlen(name) >= 80) {
            column = HELP_COLUMN - 1;
            ww_printf(out, "\n%*s", HELP_COLUMN - 1, "");
        }
        ww_printf(out, " %s", name);
        column += 1 + strlen(name);
    }
}

static void print_option(const cli_command *command, option_id id, ww_printer *out) {
    const option_row *row = &option_table[id];
    char letter[] = {'-', row->letter, ',', ' ', 0};
    char usage[128];
    int length = snprintf(usage, sizeof usage, "  %s--%s %s%s", row->letter ? letter : "",
                          row->name, row->value ? row->value : "", row->repeats ? "..." : "");
    if (length >= HELP_COLUMN)
        ww_printf(out, "%s\n%*s%s", usage, HELP_COLUMN, "", row->help);
    else
        ww_printf(out, "%-*s%s", HELP_COLUMN, usage, row->help);
    if (id == OPT_OUTPUT && command->extensions)
        ww_printf(out, "\n%*s%s", HELP_COLUMN, "", command->extensions);
    if (row->type != CHOICE)
        print_formats(row, out);
    ww_print(out, "\n");
}

static void print_options(const cli_command *command, map_kind maps, const char *heading,
                          ww_printer *out) {
    for (int id = 0; id < OPTION_COUNT; id++) {
        if (option_table[id].maps != maps || !(option_table[id].commands & command->bit))
            continue;
        ww_print(out, heading);
        heading = "";
        print_option(command, id, out);
    }
}

void print_command_help(const cli_command *command, ww_printer *out) {
    const char *program = find_command(command->name) ? "wendway " : ""; /* or the shell's own */
    ww_printf(out, "Usage: %s%s %s [OPTION]...\n%s.\n", program, command->name, command->operands,
              command->summary);
    if (!command->run && *program)
        ww_printf(out, "\n%s", points_note);
    print_options(command, ANY_MAP, "\nOptions:\n", out);
    print_options(command, ONLY_2D, "\nOn a 2D map:\n", out);
    if (command->run_world)
        print_options(command, ONLY_WORLDS, "\nIn a world:\n", out);
    ww_print(out, "\nExamples:\n");
    for (const char *line = command->examples; *line;) {
        size_t length = strcspn(line, "\n");
        ww_printf(out, "  %s%.*s\n", program, (int)length, line);
        line += length + (line[length] != 0);
    }
}
