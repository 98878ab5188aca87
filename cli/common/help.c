/* --help, from the command and option tables. */
#include <stdio.h>
#include <string.h>

#include "common/commands.h"

enum { HELP_COLUMN = 26, HELP_WIDTH = 80 };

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

/* Prints words from the help's column on, given the column that the line has reached. Returns the
 * column at which they end. */
static size_t print_wrapped(const char *text, size_t column, ww_printer *out) {
    while (*text) {
        size_t length = strcspn(text, " ");
        if (column + 1 + length > HELP_WIDTH) {
            ww_print(out, "\n");
            column = 0;
        }
        size_t spaces = column < HELP_COLUMN ? HELP_COLUMN - column : 1;
        ww_printf(out, "%*s%.*s", (int)spaces, "", (int)length, text);
        column += spaces + length;
        text += length + (text[length] != 0);
    }
    return column;
}

static void print_formats(const option_row *row, ww_printer *out) {
    char name[CHOICE_SIZE];
    for (size_t i = 0, column = HELP_WIDTH; choice_at(row, i, name); i++)
        column = print_wrapped(name, column, out);
}

static void print_option(const cli_command *command, option_id id, ww_printer *out) {
    const option_row *row = &option_table()[id];
    char letter[] = {'-', row->letter, ',', ' ', 0};
    char usage[128];
    int length = snprintf(usage, sizeof usage, "  %s--%s %s%s", row->letter ? letter : "",
                          row->name, row->value ? row->value : "", row->repeats ? "..." : "");
    ww_print(out, usage);
    print_wrapped(row->help, length < HELP_COLUMN ? (size_t)length : HELP_WIDTH, out);
    if (id == OPT_OUTPUT && command->extensions)
        ww_printf(out, "\n%*s%s", HELP_COLUMN, "", command->extensions);
    if (row->type != CHOICE)
        print_formats(row, out);
    ww_print(out, "\n");
}

static void print_options(const cli_command *command, map_kind maps, const char *heading,
                          ww_printer *out) {
    for (int id = 0; option_name(id); id++) {
        bool is_for_output = id >= OPT_JSON && id <= OPT_HELP;
        if (is_for_output || option_table()[id].maps != maps ||
            !(option_table()[id].commands & command->bit))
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
    ww_print(out, "\nOutput:\n");
    for (int id = OPT_JSON; id <= OPT_HELP; id++)
        if (option_table()[id].commands & command->bit)
            print_option(command, id, out);
    ww_print(out, "\nExamples:\n");
    for (const char *line = command->examples; *line;) {
        size_t length = strcspn(line, "\n");
        ww_printf(out, "  %s%.*s\n", program, (int)length, line);
        line += length + (line[length] != 0);
    }
}
