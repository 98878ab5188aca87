/* The words that the man page and every shell's completions take from the tables. */
#include <string.h>

#include "commands/generate.h"
#include "manual/manual.h"

const option_row *next_option(const cli_command *command, const option_row *row) {
    for (row = row ? row + 1 : option_table(); row->name; row++)
        if (row->commands & command->bit && (row->maps != ONLY_WORLDS || command->run_world))
            return row;
    return NULL;
}

bool has_choices(const option_row *row) {
    char word[CHOICE_SIZE];
    return choice_at(row, 0, word);
}

void print_choices(const option_row *row, ww_printer *out) {
    char word[CHOICE_SIZE];
    for (size_t i = 0; choice_at(row, i, word); i++)
        ww_printf(out, "%s%s", i ? " " : "", word);
}

void print_generators(ww_printer *out) {
    for (const generator_row *row = generator_table; row->name; row++)
        ww_printf(out, "%s%s", row == generator_table ? "" : " ", row->name);
}

void print_escaped(const char *text, const char *special, ww_printer *out) {
    for (; *text; text++) {
        if (strchr(special, *text))
            ww_print(out, "\\");
        ww_print_bytes(out, text, 1);
    }
}
