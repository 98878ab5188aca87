/* The cells of a row, as spreadsheets save them. */
#ifndef WW_TEXT_CELLS_H
#define WW_TEXT_CELLS_H

#include <string.h>

#include "text/scan.h"

#define WW_DIGITS "0123456789"

static inline bool ww_is_one_of(char byte, const char *set) {
    while (*set && *set != byte) /* unrolls for a literal set, as strchr does not */
        set++;
    return *set;
}

static inline bool ww_begins_with_any(ww_span span, const char *set) {
    return span.size && ww_is_one_of(span.at[0], set);
}

static inline bool ww_has_any_of(ww_span span, const char *set) {
    while (*set && !memchr(span.at, *set, span.size))
        set++;
    return *set;
}

/* Without any of the `leading` bytes at its start, or of the `trailing` ones at its end. */
static inline ww_span ww_strip(ww_span span, const char *leading, const char *trailing) {
    while (span.size && ww_is_one_of(span.at[0], leading))
        span = ww_span_after(span, 1);
    while (span.size && ww_is_one_of(span.at[span.size - 1], trailing))
        span.size--;
    return span;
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
    if (cell.size == 1
            ? cell.at[0] > ' '
            : cell.size && ww_is_digit(cell.at[0]) && ww_is_digit(cell.at[cell.size - 1]))
        return cell;
    return ww_trim(ww_strip(ww_trim(cell), "\"'", "\"'"));
}

#endif
