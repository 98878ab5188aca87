/* Completions for bash, which need no other package. */
#include "manual/manual.h"

/* Bash makes "--name=value" three words. */
static const char opening[] = "# Completions for wendway.\n"
                              "_wendway() {\n"
                              "    local typed=$2 before=$3 words=\n"
                              "    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}\n"
                              "    case $COMP_CWORD,${COMP_WORDS[1]},$before,$typed in\n";

static const char closing[] = "    *) return ;;\n"
                              "    esac\n"
                              "    compopt +o default 2>/dev/null\n"
                              "    COMPREPLY=($(compgen -W \"$words\" -- \"$typed\"))\n"
                              "}\n"
                              "complete -o default -F _wendway wendway\n";

/* A file's name is left to bash. Any other value gets its choices, or nothing. */
static void print_values(const cli_command *command, ww_printer *out) {
    for (const option_row *row = NULL; (row = next_option(command, row));) {
        if (row->type == FLAG || row->type == PATH)
            continue;
        ww_printf(out, "    *,%s,--%s,*) words='", command->name, row->name);
        if (has_choices(row))
            print_choices(row, out);
        ww_print(out, "' ;;\n");
    }
}

static void print_command(const cli_command *command, ww_printer *out) {
    print_values(command, out);
    ww_printf(out, "    *,%s,*,-*) words='", command->name);
    for (const option_row *row = NULL; (row = next_option(command, row));)
        ww_printf(out, "--%s ", row->name);
    ww_print(out, "' ;;\n");
    if (command->bit == FOR_GENERATE) {
        ww_printf(out, "    2,%s,*) words='", command->name);
        print_generators(out);
        ww_print(out, "' ;;\n");
    }
}

void print_bash_completions(ww_printer *out) {
    ww_print(out, opening);
    ww_print(out, "    1,* | 2,help,*) words='--help --version");
    for (const cli_command *row = command_table; row->name; row++)
        ww_printf(out, " %s", row->name);
    ww_print(out, "' ;;\n");
    for (const cli_command *row = command_table; row->name; row++)
        print_command(row, out);
    ww_print(out, closing);
}
