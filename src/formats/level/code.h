/* Finding a level code in a text, for the reader and for telling formats apart. */
#ifndef WW_FORMATS_LEVEL_CODE_H
#define WW_FORMATS_LEVEL_CODE_H

#include "formats/format.h"
#include "wendway/level.h"

extern const ww_format ww_code_format, ww_long_code_format;

/* The words of a text, across its lines. A copy is a bookmark. */
typedef struct ww_code_words {
    ww_lines lines;
    ww_span line, rest; /* the latest line, and what is left of it */
} ww_code_words;

/* Drops comments, and what prose puts around a code. */
bool ww_next_code_word(ww_code_words *words, ww_span *word);

/* Whether the text holds something with the shape of a code, sound or not. Either way, `words`
 * stands where reading should begin, and `form` is the likelier. */
bool ww_find_code(ww_span text, ww_code_words *words, ww_level_form *form);

/* The doors that a word of the long form names, or -1. */
int ww_doors_named(ww_span word);

/* The length of the run of digits that `span` starts with, and in `number` their value, capped far
 * above any level's side. */
size_t ww_leading_number(ww_span span, int64_t *number);

void ww_print_code(ww_printer *out, const ww_level *level, ww_level_form form);

#endif
