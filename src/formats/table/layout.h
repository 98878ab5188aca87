/* Telling a table's costs from the titles, column names and row numbers around them. */
#ifndef WW_FORMATS_TABLE_LAYOUT_H
#define WW_FORMATS_TABLE_LAYOUT_H

#include "formats/table/rows.h"

/* A shorter first row of 0, 1, 2... may well be costs that count up by accident. */
enum { WW_LEAST_NUMBERED_COLUMNS = 4 };

typedef struct ww_table_layout {
    ww_table_rows rows; /* before the first row of costs */
    char separator;     /* a space stands for any run of blanks */
    bool has_index;     /* the first column numbers or names the rows */
} ww_table_layout;

/* Fails where there are no costs, or the first row could be costs or names. */
ww_status ww_find_table_layout(ww_span text, ww_table_layout *layout, ww_error *error);

#endif
