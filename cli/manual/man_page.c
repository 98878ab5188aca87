/* wendway(1), in the roff of man(7). */
#include <string.h>

#include "manual/manual.h"

/* Keeps hyphens and apostrophes as they are typed, and a line's start from being a request. */
static void print_text(const char *text, size_t length, ww_printer *out) {
    ww_print(out, "\\&");
    for (const char *at = text; at < text + length; at++) {
        const char *escape = *at == '-' ? "\\-" : *at == '\'' ? "\\(aq" : *at == '`' ? "\\(ga" : "";
        ww_print_bytes(out, *escape ? escape : at, *escape ? strlen(escape) : 1);
    }
}

static void print_words(const char *text, ww_printer *out) {
    print_text(text, strlen(text), out);
}

static void print_option(const cli_command *command, const option_row *row, ww_printer *out) {
    ww_print(out, ".TP\n");
    if (row->letter)
        ww_printf(out, "\\fB\\-%c\\fR, ", row->letter);
    ww_print(out, "\\fB\\-\\-");
    print_words(row->name, out);
    if (row->value) {
        ww_print(out, " \\fI");
        print_words(row->value, out);
    }
    ww_printf(out, "\\fR%s\n", row->repeats ? "..." : "");
    if (row->maps != ANY_MAP)
        ww_print(out, row->maps == ONLY_2D ? "(2D) " : "(worlds) ");
    print_words(row->help, out);
    if (row == &option_table()[OPT_OUTPUT] && command->extensions)
        ww_printf(out, ": %s", command->extensions);
    if (has_choices(row) && row->type != CHOICE) {
        ww_print(out, ": ");
        print_choices(row, out);
    }
    ww_print(out, "\n");
}

static void print_examples(const cli_command *command, ww_printer *out) {
    ww_print(out, ".PP\nExamples:\n.IP\n.EX\n");
    for (const char *line = command->examples; *line;) {
        size_t length = strcspn(line, "\n");
        ww_print(out, "wendway ");
        print_text(line, length, out);
        ww_print(out, "\n");
        line += length + (line[length] != 0);
    }
    ww_print(out, ".EE\n");
}

static void print_command(const cli_command *command, ww_printer *out) {
    ww_printf(out, ".SS wendway %s ", command->name);
    print_words(command->operands, out);
    ww_print(out, "\n");
    print_words(command->summary, out);
    ww_print(out, ".\n");
    for (const option_row *row = NULL; (row = next_option(command, row));)
        print_option(command, row, out);
    print_examples(command, out);
}

void print_man_page(ww_printer *out) {
    ww_print(out, ".TH WENDWAY 1 \"\" \"Wendway " WW_VERSION "\"\n.nh\n.ad l\n"
                  ".SH NAME\n"
                  "wendway \\- find the way through mazes, game maps and Minecraft worlds\n"
                  ".SH SYNOPSIS\n"
                  "\\fBwendway\\fR \\fICOMMAND\\fR [\\fIOPTION\\fR]...\n.br\n"
                  "\\fBwendway \\-\\-help\\fR | \\fB\\-\\-version\\fR\n"
                  ".SH DESCRIPTION\n");
    print_words(points_note, out);
    ww_print(out, ".PP\nAn option that is followed by ... may be given more than once.\n"
                  ".SH COMMANDS\n");
    for (const cli_command *row = command_table; row->name; row++)
        print_command(row, out);
    ww_print(out, ".SH EXIT STATUS\n"
                  ".TP\n0\nDone.\n.TP\n1\nThere is no route.\n.TP\n2\nBad usage or input.\n"
                  ".SH SEE ALSO\n"
                  "The manual and the example maps are in\n.I share/doc/wendway\n"
                  "under the prefix of the installation, such as\n.IR /usr .\n");
}
