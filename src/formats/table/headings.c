/* Finding a table's header rows and index column. */
#include "formats/table/table.h"

/* Fewer rows may well count up by accident. */
enum { LEAST_NUMBERED_ROWS = 3, MOST_HEADER_ROWS = 4 };

static ww_span take(ww_span *row, char separator) {
    return ww_bare_cell(ww_take_cell(row, separator));
}

static bool is_number(ww_span cell, double *value) {
    return ww_parse_dressed_cost(cell, 0, value);
}

/* The first of cells that count up by one, or -1 if they do not. */
static double counts_from(ww_span cells, char separator) {
    double first = -1, value = 0;
    for (size_t i = 0; cells.size; i++)
        if (!is_number(take(&cells, separator), i ? &value : &first) ||
            (i && value != first + (double)i))
            return -1;
    return first;
}

/* A line after '#' that has not the shape of a row is a comment, though it has no words. */
static void drop_comments(ww_sheet *sheet) {
    ww_sheet_row *rows = sheet->rows.items, *model = rows, *end = rows + sheet->rows.count;
    while (model < end && ww_is_comment(ww_trim(model->text)))
        model++;
    if (model == end || ww_has_meaning(sheet->map->symbol_table, '#') ||
        ww_has_meaning(sheet->map->symbol_table, '/'))
        return;
    char separator = ww_find_separator(model->text);
    size_t width = ww_count_cells(model->text, separator);
    sheet->rows.count = 0;
    for (const ww_sheet_row *row = rows; row < end; row++) {
        ww_span rest = row->text;
        if (!ww_is_comment(ww_trim(rest)) ||
            (ww_count_cells(rest, separator) == width && take(&rest, separator).size == 1))
            rows[sheet->rows.count++] = *row;
        else if (ww_count_words(row->text).numbers)
            ww_warn(sheet->options, "line %zu is skipped as a comment: '%.*s'", row->line,
                    WW_QUOTE(row->text));
    }
}

/* ---- The header row ---- */

/* A row of costs with a mistake in it has numbers, signs, or the same word twice. */
static bool names_columns(const ww_sheet *sheet, ww_span row, char separator) {
    ww_word_census found = ww_count_words(row);
    ww_span others = row, corner = take(&others, separator), rest = others;
    ww_span second = take(&rest, separator);
    double value = 0;
    if (is_number(corner, &value) || (corner.size && corner.size == second.size &&
                                      memcmp(corner.at, second.at, corner.size) == 0))
        return false;
    if (!found.numbers && found.longest == 1)
        for (rest = row; ww_next_word(&rest, &second);)
            if (ww_has_meaning(sheet->map->symbol_table, (uint8_t)second.at[0]) ||
                !(second.at == corner.at || ww_is_any_letter(ww_next_character(&second))))
                return false;
    return !found.numbers ||
           (corner.size > 3 && 2 * found.numbers < found.words + (separator == ' '));
}

typedef enum column_kind { COSTS, COUNTING, NAMES } column_kind;

static column_kind first_column(const ww_sheet *sheet, size_t first_row, char separator) {
    bool counts = true, names = true;
    double first = 0, value = 0;
    for (size_t i = first_row; i < sheet->rows.count && (counts || names); i++) {
        ww_span rest = sheet->rows.items[i].text, cell = take(&rest, separator);
        bool has_value = is_number(cell, &value);
        first = i == first_row ? value : first;
        counts &=
            has_value && (first == 0 || first == 1) && value == first + (double)(i - first_row);
        names &= !has_value && cell.size && rest.size &&
                 !(cell.size == 1 && ww_has_meaning(sheet->map->symbol_table, (uint8_t)cell.at[0]));
    }
    return counts ? COUNTING : names && sheet->rows.count > first_row + 1 ? NAMES : COSTS;
}

/* Whether the top row leaves the first column without a name, or calls it an index. */
static bool heads_an_index(const ww_sheet *sheet, char separator) {
    static const char *const names[] = {"",  "index", "idx",  "id",  "row", "y",
                                        "#", "no",    "y\\x", "y/x", "nr",  "unnamed: 0"};
    ww_span top = sheet->rows.items[0].text, others = top, corner = take(&others, separator);
    if (ww_count_cells(top, separator) + 1 == ww_count_cells(sheet->rows.items[1].text, separator))
        others = ww_begins_with_any(top, " \"") ? top : (ww_span){"", 0};
    else if (!ww_span_is_any(corner, names, WW_COUNT(names)) ||
             (corner.size == 1 && ww_has_meaning(sheet->map->symbol_table, (uint8_t)corner.at[0])))
        return false;
    double first = counts_from(others, separator);
    return others.size && (first == 0 || first == 1 || !ww_count_words(others).numbers) &&
           first_column(sheet, 1, separator) != COSTS;
}

/* pandas names columns 0, 1, 2 unless it is told otherwise. In a gradient the next row counts too.
 */
static bool may_number_columns(const ww_sheet *sheet, char separator) {
    ww_span top = sheet->rows.items[0].text;
    return !sheet->is_list && !memchr(top.at, '.', top.size) && counts_from(top, separator) == 0 &&
           ww_count_cells(top, separator) >= WW_LEAST_NUMBERED_COLUMNS &&
           counts_from(sheet->rows.items[1].text, separator) < 0;
}

/* Whether the first two names differ only at their ends, as "c0" and "c1" or "A" and "B" do. */
static bool begins_a_series(ww_span names, char separator) {
    ww_span first = take(&names, separator), second = take(&names, separator);
    return second.size && second.size == first.size && !memcmp(first.at, second.at, first.size - 1);
}

/* Names that show a line to be one cell of a map, not one row. */
static bool heads_a_list_of_cells(ww_span names, char separator) {
    ww_span first = take(&names, separator), second = take(&names, separator);
    return ww_span_is(first, "cell") || (ww_count_cells(names, separator) == 1 &&
                                         ((ww_span_is(first, "x") && ww_span_is(second, "y")) ||
                                          (ww_span_is(first, "row") && ww_span_is(second, "col"))));
}

/* Removes the top row if it is a header, and says whether that shows an index column. */
static ww_status drop_header(ww_sheet *sheet, char separator, bool is_stated, bool *has_index,
                             ww_error *error) {
    ww_sheet_row top = sheet->rows.items[0];
    bool heads_index = heads_an_index(sheet, separator);
    bool is_named = heads_index || names_columns(sheet, top.text, separator);
    if (!is_stated && !is_named && may_number_columns(sheet, separator))
        return WW_FAIL(error, WW_BAD_DATA,
                       "line %zu: 0, 1, 2... may name the columns or be costs; give `header=yes` "
                       "or `header=no`",
                       top.line);
    /* A stated header may be gone already, as a comment or a title. */
    if (!is_named && (!is_stated || (sheet->has_title && counts_from(top.text, separator) < 0)))
        return WW_OK;
    if (!is_stated && heads_a_list_of_cells(top.text, separator))
        return WW_FAIL(error, WW_BAD_DATA,
                       "line %zu: this lists one cell a line; a table needs one row a line",
                       top.line);
    ww_sheet_drop_rows(sheet, 1);
    column_kind column = first_column(sheet, 0, separator);
    *has_index = heads_index || column == NAMES;
    if (!*has_index && column == COUNTING && sheet->options->index_column == WW_PRESENCE_AUTO &&
        sheet->rows.count >= LEAST_NUMBERED_ROWS && !begins_a_series(top.text, separator) &&
        counts_from(top.text, separator) < 0)
        return WW_FAIL(error, WW_BAD_DATA,
                       "line %zu: the first column may number the rows or be costs; give "
                       "`index_column=yes` or `index_column=no`",
                       sheet->rows.items[0].line);
    if (!is_stated)
        ww_warn(sheet->options, "line %zu is skipped as column names: '%.*s'", top.line,
                WW_QUOTE(top.text));
    return WW_OK;
}

ww_status ww_drop_headings(ww_sheet *sheet, ww_cell_layout *layout, ww_error *error) {
    ww_presence header = sheet->options->header, index = sheet->options->index_column;
    drop_comments(sheet);
    ww_sheet_row *rows = sheet->rows.items;
    char separator = ww_find_separator(rows[WW_MIN(sheet->rows.count / 2, MOST_HEADER_ROWS)].text);
    separator = separator == ' ' ? ww_find_separator(rows[sheet->rows.count - 1].text) : separator;
    bool has_index = false, has_spaces = false;
    size_t count = sheet->rows.count,
           most = header == WW_PRESENCE_AUTO ? MOST_HEADER_ROWS : header == WW_PRESENCE_YES;
    for (size_t i = 0; i < most && i + 1 < count && sheet->rows.count + i == count && !has_index;
         i++)
        WW_TRY(drop_header(sheet, separator, header == WW_PRESENCE_YES, &has_index, error));
    if (has_index && index == WW_PRESENCE_AUTO)
        ww_warn(sheet->options, "the first column is skipped as an index");
    layout->first_column = index == WW_PRESENCE_AUTO ? has_index : index == WW_PRESENCE_YES;
    for (size_t i = 0; i < sheet->rows.count; i++) {
        if (layout->first_column)
            ww_take_cell(&rows[i].text, separator);
        has_spaces |= separator == '\t' && memchr(rows[i].text.at, ' ', rows[i].text.size);
    }
    /* Tabs part cells that may be empty, unless spaces help to line the columns up. */
    layout->separator = has_spaces ? ' ' : separator;
    return WW_OK;
}
