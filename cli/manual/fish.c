/* Completions for fish. */
#include "manual/manual.h"

static void print_description(const char *text, ww_printer *out) {
    ww_print(out, " -d '");
    print_escaped(text, "'\\", out);
    ww_print(out, "'\n");
}

static void print_option(const cli_command *command, const option_row *row, ww_printer *out) {
    ww_printf(out, "complete -c wendway -n '__wendway_runs %s' -l %s", command->name, row->name);
    if (row->letter)
        ww_printf(out, " -s %c", row->letter);
    if (row->type != FLAG)
        ww_print(out, row->type == PATH ? " -r" : " -x");
    if (has_choices(row)) {
        ww_print(out, " -a '");
        print_choices(row, out);
        ww_print(out, "'");
    }
    print_description(row->help, out);
}

static void print_command(const cli_command *command, ww_printer *out) {
    ww_printf(out, "\ncomplete -c wendway -n __fish_is_first_arg -f -a %s", command->name);
    print_description(command->summary, out);
    for (const option_row *row = NULL; (row = next_option(command, row));)
        print_option(command, row, out);
    if (command->bit == FOR_GENERATE) {
        ww_printf(out,
                  "complete -c wendway -n '__wendway_runs %s; and __fish_is_nth_token 2' -f -a '",
                  command->name);
        print_generators(out);
        ww_print(out, "'\n");
    }
}

void print_fish_completions(ww_printer *out) {
    /* Only the first word is the command: `generate quest` is not `quest`. */
    ww_print(out, "# Completions for wendway.\n"
                  "function __wendway_runs\n"
                  "    contains -- $argv (commandline -opc)[2]\n"
                  "end\n");
    for (const cli_command *row = command_table; row->name; row++)
        print_command(row, out);
}
