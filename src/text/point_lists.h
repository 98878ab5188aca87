/* Lists with the coordinates of one or two places in each row: stops, and queries. Where a line
 * names the columns, the names say what each one holds. */
#ifndef WW_TEXT_POINT_LISTS_H
#define WW_TEXT_POINT_LISTS_H

#include "text/scan.h"

enum { WW_MOST_COORDINATES = 6, WW_KEPT_WORDS = 8 };

/* The words of a row, less its label; under column names, only its coordinates, put in order. */
typedef struct ww_place_row {
    ww_span text;
    size_t line, count;
    ww_span words[WW_KEPT_WORDS]; /* the first few */
} ww_place_row;

typedef ww_status ww_place_visitor(void *user, const ww_place_row *row, ww_error *error);

/* Calls `visit` for each row of `places` places, 1 or 2, and puts the line before its message.
 * `skipped` gets a message if a title, or a comment that looks like a row, was left out. */
ww_status ww_read_places(ww_span text, size_t places, ww_place_visitor *visit, void *user,
                         ww_error *skipped, ww_error *error);

/* Reads `count` words as whole numbers. */
ww_status ww_parse_coordinates(const ww_span *words, size_t count, int32_t *numbers,
                               ww_error *error);

#endif
