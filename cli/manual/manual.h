/* The man page and the shells' completions, which the build writes from the command's tables. */
#ifndef CLI_MANUAL_MANUAL_H
#define CLI_MANUAL_MANUAL_H

#include "common/commands.h"

void print_man_page(ww_printer *out);
void print_bash_completions(ww_printer *out);
void print_zsh_completions(ww_printer *out);
void print_fish_completions(ww_printer *out);

/* The command's option after `row`, or its first for NULL. NULL after the last. */
const option_row *next_option(const cli_command *command, const option_row *row);

/* Is the option's value one of a list of words? */
bool has_choices(const option_row *row);

/* Each prints its words with a space between them. */
void print_choices(const option_row *row, ww_printer *out);
void print_generators(ww_printer *out);

/* With a backslash before each character that is among `special`. */
void print_escaped(const char *text, const char *special, ww_printer *out);

#endif
