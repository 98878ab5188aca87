/* Lists with the coordinates of one or two places on each line: stops, and queries. Titles and
 * comments are skipped. Where a line names the columns, the names say what each one holds. */
#ifndef WW_TEXT_PLACES_H
#define WW_TEXT_PLACES_H

#include "text/scan.h"

enum { WW_MOST_COORDINATES = 6, WW_KEPT_WORDS = 8 };

/* Start from `{.lines = ..., .places = ...}`. */
typedef struct ww_place_reader {
    ww_lines lines;
    size_t places;     /* on a line: 1 or 2 */
    size_t title_line; /* the last line that was skipped as a heading; 0 if none was */
    bool begun;        /* the headings are over */
    bool has_labels;   /* the first row had a name beside its numbers */

    size_t named;   /* the columns that are named as coordinates */
    size_t columns; /* all of them; 0 where only a comment names them, which binds no row */
    size_t column_of[WW_MOST_COORDINATES]; /* in the order x, y, z of each place */
} ww_place_reader;

/* The words of a line; under column names, only its coordinates, put in order. */
typedef struct ww_place_row {
    ww_span line;
    size_t count;
    ww_span last_words[WW_KEPT_WORDS]; /* a ring */
} ww_place_row;

/* `index` is that of one of the last WW_KEPT_WORDS words. */
static inline ww_span ww_row_word(const ww_place_row *row, size_t index) {
    return row->last_words[index % WW_KEPT_WORDS];
}

/* False at the end. `reader->lines.number` is the row's line. */
bool ww_next_place_row(ww_place_reader *reader, ww_place_row *row);

/* Refuses a row that does not have the coordinates that the column names promise. */
ww_status ww_check_named_count(const ww_place_reader *reader, const ww_place_row *row,
                               ww_error *error);

/* Reads `count` words, from the one at `first`, as whole numbers. The message names no line. */
ww_status ww_row_coordinates(const ww_place_row *row, size_t first, size_t count, int32_t *numbers,
                             ww_error *error);

#endif
