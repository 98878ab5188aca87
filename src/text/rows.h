/* The rows of a text: its lines, or the items of a list as JSON, NumPy or source code spells it. */
#ifndef WW_TEXT_ROWS_H
#define WW_TEXT_ROWS_H

#include "text/scan.h"

/* An iterator. Copy it to come back to the same row. */
typedef struct ww_rows {
    ww_lines lines;
    size_t line;    /* where the latest row begins */
    size_t lists;   /* how many lists of rows have opened */
    bool in_list;   /* past an outer bracket that is still open */
    bool is_object; /* the text is a JSON object, and only its lists of rows are read */
    bool verbatim;  /* quotes and brackets are content; the caller may set this */
} ww_rows;

ww_rows ww_rows_of(ww_span text);

/* The next row that is not blank, without the quotes and brackets around it. A line keeps its
 * indent and loses its trailing blanks; a string in a list keeps both. */
bool ww_next_row(ww_rows *rows, ww_span *row);

/* A row of cells without its empty last cells or Markdown's outer bars. Empty for a rule. */
ww_span ww_without_borders(ww_span row);

#endif
