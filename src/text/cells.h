/* The cells of a row, as spreadsheets save them. */
#ifndef WW_TEXT_CELLS_H
#define WW_TEXT_CELLS_H

#include <string.h>

#include "text/scan.h"

static inline bool ww_is_one_of(char byte, const char *set) {
    return byte && strchr(set, byte);
}

/* Without any of the `leading` bytes at its start, or of the `trailing` ones at its end. */
static inline ww_span ww_strip(ww_span span, const char *leading, const char *trailing) {
    while (span.size && ww_is_one_of(span.at[0], leading))
        span = ww_span_after(span, 1);
    while (span.size && ww_is_one_of(span.at[span.size - 1], trailing))
        span.size--;
    return span;
}

/* What follows the name in a line of a program, such as "maze = [1, 2,". */
static inline ww_span ww_without_assignment(ww_span line) {
    enum { LONGEST_NAME = 60 };
    const char *sign = memchr(line.at, '=', line.size < LONGEST_NAME ? line.size : LONGEST_NAME);
    if (!sign)
        return line;
    ww_span value = ww_strip(ww_span_after(line, (size_t)(sign - line.at)), "= ", "");
    return value.size && ww_is_one_of(value.at[0], "[{") ? value : line;
}

/* What parts the cells of `row`. A space stands for any run of blanks. */
static inline char ww_find_separator(ww_span row) {
    for (const char *candidate = ";|\t,"; *candidate; candidate++)
        if (memchr(row.at, *candidate, row.size))
            return *candidate;
    return ' ';
}

/* Takes the next cell from `rest`. A separator within quotes is part of the cell. */
static inline ww_span ww_take_cell(ww_span *rest, char separator) {
    size_t end = 0;
    if (separator == ' ')
        *rest = ww_trim(*rest);
    for (bool quoted = false; end < rest->size; end++) {
        char byte = rest->at[end];
        quoted ^= byte == '"';
        if (!quoted && (byte == separator || (separator == ' ' && byte >= '\t' && byte <= '\r')))
            break;
    }
    ww_span cell = {rest->at, end};
    *rest = ww_span_after(*rest, end + (end < rest->size));
    return cell;
}

static inline size_t ww_count_cells(ww_span row, char separator) {
    size_t count = 0;
    for (; row.size; count++)
        ww_take_cell(&row, separator);
    return count;
}

/* Without the blanks and quotes around it. */
static inline ww_span ww_bare_cell(ww_span cell) {
    return ww_trim(ww_strip(ww_trim(cell), "\"", "\""));
}

#endif
