/* The words that the man page and every shell's completions take from the tables. */
#include <string.h>

#include "commands/generate.h"
#include "manual/manual.h"

const option_row *next_option(const command *command, const option_row *row) {
    for (row = row ? row + 1 : option_table; row < option_table + OPTION_COUNT; row++)
        if (row->commands & command->bit && (row->maps != ONLY_WORLDS || command->run_world))
            return row;
    return NULL;
}

bool has_choices(const option_row *row) {
    return row->type == CHOICE || row == &option_table[OPT_FORMAT] ||
           row == &option_table[OPT_INPUT_FORMAT];
}

static void print_formats(bool (*suits)(const char *name), ww_printer *out) {
    for (size_t i = 0, printed = 0; ww_format_name(i); i++)
        if (suits(ww_format_name(i)))
            ww_printf(out, "%s%s", printed++ ? " " : "", ww_format_name(i));
}

void print_choices(const option_row *row, ww_printer *out) {
    if (row->type == CHOICE)
        for (const char *at = row->value; *at; at++)
            ww_print_bytes(out, *at == '|' ? " " : at, 1);
    else
        print_formats(row == &option_table[OPT_FORMAT] ? ww_format_can_write : ww_format_can_read,
                      out);
}

void print_products(ww_printer *out) {
    for (const product *row = product_table; row->name; row++)
        ww_printf(out, "%s%s", row == product_table ? "" : " ", row->name);
}

void print_escaped(const char *text, const char *special, ww_printer *out) {
    for (; *text; text++) {
        if (strchr(special, *text))
            ww_print(out, "\\");
        ww_print_bytes(out, text, 1);
    }
}
