#include "text/rows.h"

#include "base/compiler.h"
#include "text/cells.h"

#define OPENING "[{("
#define CLOSING "]})"
#define QUOTES "\"'"
#define BLANKS " \t\r\n"

enum { LONGEST_PREAMBLE = 80 };

static void skip_to(ww_lines *lines, const char *at) {
    for (; lines->rest.at < at; lines->rest = ww_span_after(lines->rest, 1))
        lines->number += lines->rest.at[0] == lines->ending;
}

static ww_span after_first(ww_span text) {
    return ww_strip(ww_span_after(text, text.size > 0), BLANKS, "");
}

/* What the quotes or brackets that begin `text` hold: all the rest, if they never close. */
static ww_span contents(ww_span text) {
    bool is_string = ww_begins_with_any(text, QUOTES);
    size_t end = 1;
    for (size_t depth = 1; end < text.size; end++) {
        char byte = text.at[end];
        if (!is_string && byte > ')') /* most bytes are digits and commas */
            depth += (byte == '[' || byte == '{') - (byte == ']' || byte == '}');
        else if (!is_string)
            depth += (byte == '(') - (byte == ')');
        if (is_string ? byte == text.at[0] : !depth)
            break;
    }
    return (ww_span){text.at + 1, end - 1};
}

static bool is_key(ww_span text) {
    if (!ww_begins_with_any(text, "\""))
        return false;
    return ww_begins_with_any(after_first(ww_span_after(text, 1 + contents(text).size)), ":");
}

/* A string of one character is a cell, not a row. */
static bool is_row_string(ww_span text) {
    ww_span string = ww_begins_with_any(text, QUOTES) ? contents(text) : (ww_span){0};
    return string.size && !is_key(text) && ww_count_characters(string) > 1;
}

/* Moves to the first row of a list that opens within `reach` bytes, as in "m = np.array([[". */
static bool enter_list(ww_rows *rows, size_t reach) {
    for (ww_span at = rows->lines.rest; reach--; at = ww_span_after(at, 1)) {
        if (!ww_begins_with_any(at, OPENING))
            continue;
        ww_span item = after_first(at), cell = after_first(item);
        bool is_call = at.at[0] == '(' && (is_row_string(item) || is_row_string(cell) ||
                                           ww_begins_with_any(cell, OPENING));
        if (!is_call && (ww_begins_with_any(item, OPENING) ? !is_key(cell) : is_row_string(item))) {
            skip_to(&rows->lines, item.at);
            rows->lists++;
            return rows->in_list = true;
        }
    }
    return false;
}

/* What follows the outer bracket on its line, such as a dtype, is skipped. Anything else between
 * the rows ends the list, and is read as a line. */
static void next_item(ww_rows *rows, ww_span *row) {
    ww_lines *lines = &rows->lines;
    ww_span ignored;
    do
        skip_to(lines, ww_strip(lines->rest, BLANKS ",", "").at);
    while (ww_is_comment(lines->rest) && ww_next_line(lines, &ignored));
    rows->line = lines->number + 1;
    rows->in_list = ww_begins_with_any(lines->rest, OPENING QUOTES);
    if (rows->in_list) {
        bool is_string = ww_begins_with_any(lines->rest, QUOTES);
        ww_span item = contents(lines->rest);
        skip_to(lines, item.at + WW_MIN(item.size + 1, lines->rest.size - 1));
        *row = is_string ? item : ww_strip(item, BLANKS, BLANKS ",");
    } else if (!rows->is_object && ww_begins_with_any(lines->rest, CLOSING)) {
        ww_next_line(lines, &ignored);
    }
}

/* A line of a list that has no outer bracket, or no inner ones, as in "costs = {1, 2,". */
static ww_span unwrap(ww_span line) {
    ww_span value = ww_trim(line);
    const char *sign = memchr(value.at, '=', WW_MIN(value.size, LONGEST_PREAMBLE));
    ww_span assigned = sign ? after_first(ww_span_after(value, (size_t)(sign - value.at))) : value;
    value = ww_begins_with_any(assigned, "[{") ? assigned : value;
    if (!ww_begins_with_any(value, "[]{}" QUOTES))
        return line;
    ww_span inner = ww_strip(ww_without_comment(value), " [{", " ]},;");
    if (ww_begins_with_any(inner, QUOTES) && inner.size > 2 &&
        contents(inner).size == inner.size - 2)
        return ww_trim_end(contents(inner));
    return ww_begins_with_any(value, QUOTES) ? line : inner;
}

ww_rows ww_rows_of(ww_span text) {
    ww_rows rows = {.lines = ww_lines_of(text)};
    text = ww_strip(rows.lines.rest, BLANKS, "");
    rows.is_object = ww_begins_with_any(text, "{") && is_key(after_first(text));
    return rows;
}

bool ww_next_row(ww_rows *rows, ww_span *row) {
    for (row->size = 0; !row->size;) {
        ww_lines after = rows->lines;
        ww_span line;
        if (rows->in_list) {
            next_item(rows, row);
        } else if (rows->is_object) {
            if (!enter_list(rows, after.rest.size))
                return false;
        } else if (!ww_next_line(&after, &line)) {
            return false;
        } else if (rows->verbatim || ww_is_comment(line) || ww_begins_with_any(line, WW_DIGITS) ||
                   !enter_list(rows, WW_MIN(line.size, LONGEST_PREAMBLE))) {
            rows->lines = after;
            rows->line = after.number;
            *row = rows->verbatim ? ww_trim_end(line) : unwrap(ww_trim_end(line));
        }
    }
    return true;
}

ww_span ww_without_borders(ww_span row) {
    if (row.size >= 3 && !ww_strip(row, "-:|, ", "").size)
        return (ww_span){row.at, 0};
    if (ww_begins_with_any(ww_trim(row), "|"))
        row = ww_span_after(ww_trim(row), 1);
    row = ww_strip(row, "", " \t]},;|");
    while (row.size > 2 && memcmp(row.at + row.size - 2, "\"\"", 2) == 0)
        row = ww_strip((ww_span){row.at, row.size - 2}, "", " \t,;");
    return row;
}
