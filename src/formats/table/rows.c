#include "formats/table/rows.h"

#include "base/compiler.h"
#include "text/cells.h"

#define OPENING "[{("
#define CLOSING "]})"
#define BLANKS " \t\r\n"

enum { LONGEST_PREAMBLE = 80, COUNTED_BYTES = 1024 };

static void skip(ww_lines *lines, size_t size) {
    for (size_t i = 0; i < size; i++)
        lines->number += lines->rest.at[i] == lines->ending;
    lines->rest = ww_span_after(lines->rest, size);
}

static size_t length_before(ww_span text, const char *stops) {
    size_t size = 0;
    while (size < text.size && !ww_is_one_of(text.at[size], stops))
        size++;
    return size;
}

/* Where the first row of an array opens, if the array does on `line`; else NULL. `end` is that of
 * the text. The array may follow a name, as in "costs = np.array([[". */
static const char *find_array(ww_span line, const char *end) {
    line.size = WW_MIN(line.size, LONGEST_PREAMBLE);
    if (line.at[0] >= '0' && line.at[0] <= '9')
        return NULL;
    for (const char *at = line.at; at < line.at + line.size; at++) {
        if (!ww_is_one_of(*at, OPENING))
            continue;
        ww_span inner = ww_strip((ww_span){at + 1, (size_t)(end - at - 1)}, BLANKS, "");
        if (inner.size < 2 || !ww_is_one_of(inner.at[0], OPENING))
            continue;
        ww_span cells = ww_strip(ww_span_after(inner, 1), BLANKS, "");
        bool is_call = *at == '(' && cells.size && ww_is_one_of(cells.at[0], OPENING);
        if (!is_call)
            return inner.at;
    }
    return NULL;
}

/* Empty at the outer bracket, and what follows that on its line, such as a dtype, is skipped.
 * Anything else between the rows ends the array, and is a row. */
static void next_array_row(ww_table_rows *rows, ww_span *row) {
    ww_lines *lines = &rows->lines;
    for (;;) {
        skip(lines, lines->rest.size - ww_strip(lines->rest, BLANKS ",", "").size);
        if (!ww_is_comment(lines->rest))
            break;
        ww_next_line(lines, row);
    }
    if (!lines->rest.size || !ww_is_one_of(lines->rest.at[0], OPENING)) {
        bool is_closed = !lines->rest.size || ww_is_one_of(lines->rest.at[0], CLOSING);
        rows->in_array = false;
        rows->line = lines->number + 1;
        if (!ww_next_line(lines, row) || is_closed)
            row->size = 0;
        return;
    }
    skip(lines, 1);
    rows->line = lines->number + 1;
    *row = (ww_span){lines->rest.at, length_before(lines->rest, CLOSING)};
    skip(lines, WW_MIN(row->size + 1, lines->rest.size));
    *row = ww_strip(*row, BLANKS, BLANKS ",");
}

/* A row that begins with "#," has a cell that is no number. */
static bool is_comment(ww_span row) {
    return ww_is_comment(row) && (row.size == 1 || !ww_is_one_of(row.at[1], ",;\t"));
}

/* Empty for a line that is no row, or that begins an array. */
static ww_span row_of_line(ww_table_rows *rows, ww_span line) {
    ww_span row = ww_strip(ww_trim_end(line), " ", ""), none = {line.at, 0};
    rows->indented = row.at > line.at;
    if (!row.size || is_comment(row))
        return none;
    const char *end = rows->lines.rest.at + rows->lines.rest.size, *array = find_array(row, end);
    if (array) {
        rows->lines.rest = (ww_span){line.at, (size_t)(end - line.at)};
        rows->lines.number--;
        skip(&rows->lines, (size_t)(array - line.at));
        rows->in_array = true;
        return none;
    }
    row = ww_strip(ww_without_comment(ww_without_assignment(row)), " [{|", " \t])},;|");
    bool is_rule = row.size >= 3 && !ww_strip(row, "-:| ", "").size;
    return is_rule ? none : ww_strip(row, "", " \t,;|\"");
}

bool ww_next_table_row(ww_table_rows *rows, ww_span *row) {
    for (row->size = 0; !row->size;) {
        if (rows->in_array) {
            next_array_row(rows, row);
            continue;
        }
        if (!ww_next_line(&rows->lines, row))
            return false;
        rows->line = rows->lines.number;
        *row = row_of_line(rows, *row);
    }
    return true;
}

ww_word_census ww_count_words(ww_span row) {
    ww_word_census found = {0};
    double value = 0;
    row.size = WW_MIN(row.size, COUNTED_BYTES);
    for (ww_span word; ww_next_word(&row, &word); found.words++) {
        found.numbers += ww_parse_number(word, &value);
        found.longest = WW_MAX(found.longest, word.size);
    }
    return found;
}
