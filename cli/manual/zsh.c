/* Completions for zsh. */
#include "manual/manual.h"

/* Within double quotes, and within the brackets of an option's description. */
static const char special[] = "\"$`[]";

/* `name` follows the dashes; `joint` says how a value is attached. */
static void print_option(const option_row *row, const char *dashes, const char *name,
                         const char *joint, ww_printer *out) {
    ww_printf(out, " \\\n        \"%s%s%s%s[", row->repeats ? "*" : "", dashes, name,
              row->type == FLAG ? "" : joint);
    print_escaped(row->help, special, out);
    ww_print(out, "]");
    if (row->type != FLAG)
        ww_printf(out, ":%s:", row->value);
    if (has_choices(row)) {
        ww_print(out, "(");
        print_choices(row, out);
        ww_print(out, ")");
    } else if (row->type != FLAG) {
        ww_print(out, row->type == PATH ? "_files" : " ");
    }
    ww_print(out, "\"");
}

static void print_command(const cli_command *command, ww_printer *out) {
    ww_printf(out, "%s)\n    _arguments", command->name);
    for (const option_row *row = NULL; (row = next_option(command, row));) {
        print_option(row, "--", row->name, "=", out);
        if (row->letter)
            print_option(row, "-", (char[]){(char)row->letter, 0}, "+", out);
    }
    if (command->bit == FOR_GENERATE) {
        ww_print(out, " \\\n        '1:kind:(");
        print_generators(out);
        ww_print(out, ")'");
    }
    ww_print(out, " \\\n        '*:file:_files' ;;\n");
}

void print_zsh_completions(ww_printer *out) {
    ww_print(out, "#compdef wendway\n\nif ((CURRENT == 2)); then\n    local -a subcommands=(\n");
    for (const cli_command *row = command_table; row->name; row++) {
        ww_printf(out, "        \"%s:", row->name);
        print_escaped(row->summary, special, out);
        ww_print(out, "\"\n");
    }
    ww_print(out, "    )\n    _describe command subcommands\n    return\nfi\n\n"
                  "shift words\n((CURRENT--))\ncase $words[1] in\n");
    for (const cli_command *row = command_table; row->name; row++)
        print_command(row, out);
    ww_print(out, "esac\n");
}
