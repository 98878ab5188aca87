#include "formats/table/layout.h"

#include "base/error.h"
#include "formats/table/numbers.h"
#include "text/cells.h"

/* Fewer rows may count up by accident. */
enum { SURELY_NUMBERED_ROWS = 4 };

/* Each heading may look at all the rows below it. */
enum { MOST_HEADINGS = 40 };

/* A row that may be a heading, and the rows below it. */
typedef struct top_row {
    ww_span row, next;    /* `next` is empty if there is none */
    ww_span first, other; /* the first cell, and the rest of the row */
    char separator;
    size_t cells, cells_below;
    ww_table_rows below;
} top_row;

static top_row describe(ww_span row, ww_table_rows below) {
    top_row top = {.row = row, .other = row, .separator = ww_find_separator(row), .below = below};
    top.first = ww_bare_cell(ww_take_cell(&top.other, top.separator));
    top.cells = ww_count_cells(row, top.separator);
    if (ww_next_table_row(&below, &top.next))
        top.cells_below = ww_count_cells(top.next, ww_find_separator(top.next));
    else
        top.next = (ww_span){row.at, 0};
    return top;
}

static bool is_number(ww_span cell, double *value) {
    return ww_parse_dressed_cost(cell, 0, value);
}

/* The first of cells that count up by one, or -1 if they do not. */
static double counts_from(ww_span cells, char separator) {
    double first = -1, value = 0;
    for (size_t i = 0; cells.size; i++)
        if (!is_number(ww_take_cell(&cells, separator), i ? &value : &first) ||
            (i && value != first + (double)i))
            return -1;
    return first;
}

static bool numbers_columns(ww_span cells, char separator) {
    double first = counts_from(cells, separator);
    return first == 0 || first == 1;
}

/* ---- The first column ---- */

typedef struct first_column {
    size_t height;
    bool counts; /* up from 0 or 1 */
    bool names;  /* no cell is empty or a number */
} first_column;

static first_column survey_first_column(ww_table_rows rows) {
    first_column column = {.counts = true, .names = true};
    double first = 0, value = 0;
    for (ww_span row; (column.counts || column.names) && ww_next_table_row(&rows, &row);) {
        ww_span cell = ww_bare_cell(ww_take_cell(&row, ww_find_separator(row)));
        bool has_value = is_number(cell, &value);
        first = column.height ? first : value;
        column.counts &=
            has_value && (first == 0 || first == 1) && value == first + (double)column.height;
        column.names &= !has_value && cell.size > 0 && row.size > 0;
        column.height++;
    }
    column.counts &= column.height > 0;
    column.names &= column.height > 1;
    return column;
}

static bool names_an_index(ww_span name) {
    static const char *const names[] = {"index", "idx",  "id",  "row", "y",         "#",
                                        "no",    "y\\x", "y/x", "nr",  "unnamed: 0"};
    return ww_span_is_any(name, names, WW_COUNT(names));
}

/* Whether the first two names differ only at their ends, as "c0" and "c1" or "A" and "B" do. */
static bool begins_a_series(top_row top) {
    ww_span second = ww_bare_cell(ww_take_cell(&top.other, top.separator));
    return second.size && second.size == top.first.size &&
           memcmp(second.at, top.first.at, second.size - 1) == 0;
}

/* Names with none over the first column: as pandas prints a frame, and R writes one. */
static bool leaves_out_index(const top_row *top) {
    bool quotes_index = top->next.at[0] == '"' && top->row.at[0] == '"';
    bool is_names = !ww_count_words(top->row).numbers || counts_from(top->row, top->separator) == 0;
    return is_names && (top->below.indented || quotes_index) &&
           survey_first_column(top->below).counts;
}

/* Whether the row names the columns, and the first column below it holds no costs. */
static bool heads_an_index(const top_row *top) {
    double value = 0;
    if (top->cells + 1 == top->cells_below && top->cells > 1)
        return leaves_out_index(top);
    if (top->cells != top->cells_below || top->cells < 2 || is_number(top->first, &value))
        return false;
    bool has_names = !ww_count_words(top->other).numbers;
    bool is_numbered = numbers_columns(top->other, top->separator);
    ww_span below = top->next;
    if (!ww_bare_cell(ww_take_cell(&below, top->separator)).size || !(has_names || is_numbered))
        return false;
    if (!top->first.size && (has_names || counts_from(top->other, top->separator) == 0))
        return true;
    first_column column = survey_first_column(top->below);
    if (!top->first.size || names_an_index(top->first))
        return column.counts || column.names;
    if (column.names)
        return has_names;
    return column.counts && column.height >= SURELY_NUMBERED_ROWS && top->separator != ' ' &&
           !begins_a_series(*top);
}

/* ---- Headings ---- */

/* Whether a row is as wide as the next, and has what column names do not: a number, or the same
 * word twice. */
static bool resembles_next_row(const top_row *top) {
    if (top->cells != top->cells_below)
        return false;
    ww_span rest = top->other, first = top->first;
    ww_span second = ww_bare_cell(ww_take_cell(&rest, top->separator));
    if (first.size && first.size == second.size && memcmp(first.at, second.at, first.size) == 0)
        return true;
    double value = 0;
    for (rest = top->row; rest.size;)
        if (is_number(ww_take_cell(&rest, top->separator), &value))
            return top->separator == ww_find_separator(top->next) &&
                   (top->separator != ' ' || first.size < 4);
    return false;
}

/* A title or column names, rather than a first row with a mistake in it. */
static bool is_heading(const top_row *top) {
    ww_word_census found = ww_count_words(top->row);
    ww_span rest = top->row, first;
    double value = 0;
    ww_next_word(&rest, &first);
    if (is_number(first, &value) || resembles_next_row(top))
        return false;
    return 2 * found.numbers < found.words + (top->separator == ' ');
}

/* The width and height of the rows below, in either order, or one number for both, where that could
 * be no row itself. */
static bool is_size_line(top_row top) {
    size_t count = ww_count_words(top.row).words;
    int64_t width = (int64_t)top.cells_below, height = 0, sides[2] = {0};
    ww_span word;
    if (count < 1 || count > 2 || top.cells_below <= count)
        return false;
    for (size_t i = 0; i < count; i++)
        if (!ww_next_word(&top.row, &word) || !ww_parse_integer(word, &sides[i]))
            return false;
    if (width != sides[0] && width != sides[1])
        return false;
    while (ww_next_table_row(&top.below, &word))
        height++;
    return height == (width == sides[0] ? sides[count - 1] : sides[0]);
}

static bool heads_a_list_of_cells(top_row top) {
    ww_span second = ww_bare_cell(ww_take_cell(&top.other, top.separator));
    bool is_place = (ww_span_is(top.first, "x") && ww_span_is(second, "y")) ||
                    (ww_span_is(top.first, "row") && ww_span_is(second, "col"));
    return is_place && top.cells == 3 && top.cells_below == 3;
}

/* Whether a whole number is written as "2.0", which a program does to all its costs or to none. */
static bool has_idle_point(ww_span row, char separator) {
    while (row.size) {
        ww_span cell = ww_take_cell(&row, separator);
        if (cell.size > 2 && memcmp(cell.at + cell.size - 2, ".0", 2) == 0)
            return true;
    }
    return false;
}

/* pandas names columns 0, 1, 2 unless it is told otherwise. Such a row is costs like any other,
 * unless it is too long for an accident or is written unlike the next. */
static bool may_number_columns(const top_row *top) {
    return top->cells == top->cells_below && top->cells > 2 && !top->below.in_array &&
           ww_span_is(top->first, "0") && !memchr(top->row.at, '.', top->row.size) &&
           counts_from(top->row, top->separator) == 0 &&
           counts_from(top->next, top->separator) < 0 &&
           (top->cells >= WW_LEAST_NUMBERED_COLUMNS || has_idle_point(top->next, top->separator));
}

/* Tabs part cells that may be empty, unless spaces help to line the columns up. */
static char choose_separator(const ww_table_layout *layout, ww_span row) {
    char separator = ww_find_separator(row);
    ww_span rest = layout->rows.lines.rest;
    bool is_aligned = separator == '\t' && !layout->has_index && memchr(rest.at, ' ', rest.size);
    return is_aligned ? ' ' : separator;
}

ww_status ww_find_table_layout(ww_span text, ww_table_layout *layout, ww_error *error) {
    *layout = (ww_table_layout){.rows.lines = ww_lines_of(text)};
    ww_span row;
    ww_table_rows below = layout->rows;
    for (int i = 0; i <= MOST_HEADINGS && ww_next_table_row(&below, &row); i++) {
        layout->separator = choose_separator(layout, row);
        if (layout->has_index)
            return WW_OK;
        top_row top = describe(row, below);
        if (heads_a_list_of_cells(top))
            return WW_FAIL(error, WW_BAD_DATA,
                           "line %zu: this lists one cell a line; a table needs one row a line",
                           below.line);
        if (may_number_columns(&top))
            return WW_FAIL(error, WW_BAD_DATA,
                           "line %zu: 0, 1, 2... may name the columns; remove the line, or write "
                           "inf for the 0 if they are costs",
                           below.line);
        layout->has_index = heads_an_index(&top);
        if (!layout->has_index && !is_heading(&top) && !is_size_line(top))
            return WW_OK;
        layout->rows = below;
    }
    return WW_FAIL(error, WW_BAD_DATA, "the table has no row of numbers among its first %d",
                   MOST_HEADINGS);
}
