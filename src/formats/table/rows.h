/* The rows of a table: lines of text, or the inner lists of an array that a program printed. */
#ifndef WW_FORMATS_TABLE_ROWS_H
#define WW_FORMATS_TABLE_ROWS_H

#include "text/scan.h"

/* Start from `{.lines = ...}`. A copy is a bookmark. */
typedef struct ww_table_rows {
    ww_lines lines;
    size_t line;   /* where the latest row begins */
    bool in_array; /* past an outer bracket that is still open */
    bool indented; /* the latest row began with spaces */
} ww_table_rows;

/* The next row with content, less its brackets, its comment and its empty last cells. A row of an
 * array may span lines. Comment lines and Markdown's fences and rules are no rows. */
bool ww_next_table_row(ww_table_rows *rows, ww_span *row);

typedef struct ww_word_census {
    size_t words, numbers, longest;
} ww_word_census;

/* Of the row's first KiB. */
ww_word_census ww_count_words(ww_span row);

#endif
