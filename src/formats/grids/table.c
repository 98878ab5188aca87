/* Tables of costs: CSV as spreadsheets save it, or numbers apart by spaces. */
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "formats/grids/grids.h"
#include "formats/grids/table_numbers.h"
#include "text/cells.h"

enum { SNIFFED_LINES = 40, SNIFFED_BYTES = 1024 };

/* A row of a printed array ends at its bracket, even if others follow on the line. */
static bool next_bracketed_row(ww_lines *lines, ww_span *row) {
    ww_span rest = ww_strip(lines->rest, ", ", "");
    if (rest.size > 6 && memcmp(rest.at, "array(", 6) == 0)
        rest = ww_span_after(rest, 6);
    size_t end = 0;
    if (!rest.size || rest.at[0] != '[')
        return false;
    while (end < rest.size && rest.at[end] != ']' && rest.at[end] != lines->ending)
        end++;
    ww_span after = ww_strip(ww_span_after(rest, end), "], ", "");
    if (end == rest.size || rest.at[end] != ']' || !after.size || after.at[0] != '[') {
        lines->rest = rest;
        return false;
    }
    *row = (ww_span){rest.at, end};
    lines->rest = after;
    return true;
}

/* The next row with content, less any brackets and empty last cells. Markdown's fences and rules
 * have none. */
static bool next_row(ww_lines *lines, ww_span *row) {
    while (next_bracketed_row(lines, row) || ww_next_line(lines, row)) {
        *row = ww_strip(ww_trim_end(*row), " [{|", " \t])},;|\"");
        bool is_fence = row->size >= 3 && memcmp(row->at, "```", 3) == 0;
        bool is_rule = row->size >= 3 && !ww_strip(*row, "-:| ", "").size;
        if (row->size && !is_fence && !is_rule)
            return true;
    }
    return false;
}

typedef struct census {
    size_t words, numbers;
} census;

static census count_words(ww_span row) {
    census found = {0};
    double value = 0;
    row.size = WW_MIN(row.size, SNIFFED_BYTES);
    for (ww_span word; ww_next_word(&row, &word); found.words++)
        found.numbers += ww_parse_number(word, &value);
    return found;
}

static bool sniff(ww_span bytes) {
    if (!ww_looks_like_text(bytes))
        return false;
    ww_lines lines = ww_lines_of(bytes);
    int numeric = 0, other = 0;
    bool only_numbers = true;
    for (ww_span row; numeric + other < SNIFFED_LINES && next_row(&lines, &row);) {
        census found = count_words(row);
        /* A lone run of digits is a maze's row, with a digit for each cell, unless it is in a
         * column of other numbers. */
        bool has_point = row.size > 2 && memchr(row.at + 1, '.', row.size - 2);
        if (2 * found.numbers > found.words &&
            (found.words > 1 || has_point || ww_span_is(row, "inf")))
            numeric++;
        else
            other++;
        only_numbers &= found.words == 1 && found.numbers == 1;
    }
    return numeric && (numeric >= other || only_numbers);
}

typedef struct cost_table {
    char separator; /* a space stands for any run of blanks */
    char grouping;  /* the mark between thousands, or 0 */
    bool has_index; /* the first column numbers the rows, as pandas and R write it */
    size_t width, height, first_line;
    WW_LIST(double) costs;
} cost_table;

static ww_status parse_cost(ww_span cell, char grouping, double *cost, ww_error *error) {
    if ((grouping || !ww_parse_number(cell, cost)) &&
        !ww_parse_dressed_cost(cell, grouping, cost)) {
        if (!ww_trim(cell).size)
            return WW_FAIL(error, WW_BAD_DATA, "the cell is empty; 0 or inf is a wall");
        return WW_FAIL(error, WW_BAD_DATA, "'%.*s' is not a number", WW_QUOTE(ww_trim(cell)));
    }
    const char *fault = isnan(*cost)                                ? "not a number"
                        : *cost < 0                                 ? "negative"
                        : *cost > WW_GRID_MAX_COST && !isinf(*cost) ? "above 1e100"
                                                                    : NULL;
    if (fault)
        return WW_FAIL(error, WW_BAD_DATA, "the cost '%.*s' is %s; 0 or inf is a wall",
                       WW_QUOTE(ww_trim(cell)), fault);
    return WW_OK;
}

static ww_status read_row(cost_table *table, ww_span row, size_t line,
                          const ww_allocator *allocator, ww_error *error) {
    if (table->has_index)
        ww_take_cell(&row, table->separator);
    size_t count = 0;
    for (; row.size; count++) {
        double cost = 0;
        if (parse_cost(ww_take_cell(&row, table->separator), table->grouping, &cost, error) !=
            WW_OK) {
            ww_error_prefix(error, "line %zu, column %zu", line, count + 1 + table->has_index);
            return WW_BAD_DATA;
        }
        if (!WW_APPEND(allocator, &table->costs, cost))
            return ww_fail_memory(error);
    }
    if (!table->height++) {
        table->width = count;
        table->first_line = line;
    }
    if (count != table->width)
        return WW_FAIL(error, WW_BAD_DATA, "line %zu: a ragged row of %zu cells; line %zu has %zu",
                       line, count, table->first_line, table->width);
    return ww_grid_check_size((int64_t)table->width, (int64_t)table->height, error);
}

/* Column names with none over the first column: ",0,1,2" or ",a,b". */
static bool is_index_header(ww_span row) {
    char separator = ww_find_separator(row);
    if (separator == ' ' || ww_strip(ww_take_cell(&row, separator), "\"", "").size || !row.size)
        return false;
    if (!count_words(row).numbers)
        return true;
    for (double expected = 0, value = 0; row.size; expected++)
        if (!ww_parse_dressed_cost(ww_take_cell(&row, separator), 0, &value) || value != expected)
            return false;
    return true;
}

/* A row that begins with "#," has a cell that is no number. */
static bool is_comment(ww_span row) {
    return ww_is_comment(row) && (row.size == 1 || !ww_is_one_of(row.at[1], ",;\t"));
}

static size_t count_cells(ww_span row) {
    size_t count = 0;
    for (char separator = ww_find_separator(row); row.size; count++)
        ww_take_cell(&row, separator);
    return count;
}

/* Whether a row is as wide as the next, and has what column names do not: a number, or the same
 * word twice. */
static bool resembles_next_row(ww_span row, ww_lines below) {
    ww_span next, rest = row, first, second;
    if (!next_row(&below, &next) || count_cells(row) != count_cells(next))
        return false;
    char separator = ww_find_separator(row);
    first = ww_bare_cell(ww_take_cell(&rest, separator));
    second = ww_bare_cell(ww_take_cell(&rest, separator));
    bool repeats = first.size == second.size && memcmp(first.at, second.at, first.size) == 0;
    double value = 0;
    for (rest = row; rest.size && !repeats;)
        if (ww_parse_dressed_cost(ww_take_cell(&rest, separator), 0, &value))
            return separator == ww_find_separator(next) && (separator != ' ' || first.size < 4);
    return repeats;
}

/* A title or column names, rather than a first row with a mistake in it. */
static bool is_heading(ww_span row, ww_lines below) {
    census found = count_words(row);
    ww_span rest = row, first;
    double value = 0;
    ww_next_word(&rest, &first);
    if (ww_parse_dressed_cost(first, 0, &value) || resembles_next_row(row, below))
        return false;
    return ww_find_separator(row) != ' ' ? 2 * found.numbers < found.words
                                         : 2 * found.numbers <= found.words;
}

/* The width and height of the rows below, in either order, where that could be no row itself. */
static bool is_size_line(ww_span row, ww_lines below) {
    ww_span next, word;
    if (count_words(row).words != 2 || !next_row(&below, &next))
        return false;
    int64_t width = (int64_t)count_cells(next), sides[2];
    for (int i = 0; i < 2; i++)
        if (!ww_next_word(&row, &word) || !ww_parse_integer(word, &sides[i]))
            return false;
    int64_t height = 1;
    while (width > 2 && next_row(&below, &next))
        height++;
    return width > 2 && WW_MIN(width, height) == WW_MIN(sides[0], sides[1]) &&
           WW_MAX(width, height) == WW_MAX(sides[0], sides[1]);
}

/* Leaves `lines` before the first row of costs. False if there is none. */
static bool skip_headings(cost_table *table, ww_lines *lines) {
    ww_span row;
    for (ww_lines below = *lines; next_row(&below, &row); *lines = below) {
        if (is_comment(row))
            continue;
        if (is_index_header(row)) {
            table->has_index = true;
        } else if (!is_heading(row, below) && !is_size_line(row, below)) {
            char separator = ww_find_separator(row);
            table->separator = separator == '\t' && !table->has_index ? ' ' : separator;
            return true;
        }
    }
    return false;
}

static ww_status find_grouping(cost_table *table, ww_lines lines, ww_error *error) {
    if (!memchr(lines.rest.at, table->separator == ',' ? '"' : ',', lines.rest.size))
        return WW_OK; /* no cell has a comma */
    ww_mark_survey survey = {0};
    for (ww_span row; next_row(&lines, &row);)
        for (size_t column = 0; row.size && (column || !is_comment(row)); column++) {
            ww_span cell = ww_take_cell(&row, table->separator);
            if (column || !table->has_index)
                ww_survey_cell(&survey, cell, lines.number);
        }
    return ww_choose_grouping(&survey, &table->grouping, error);
}

static ww_status read_rows(cost_table *table, ww_lines lines, const ww_allocator *allocator,
                           ww_error *error) {
    if (!skip_headings(table, &lines))
        return WW_FAIL(error, WW_BAD_DATA, "the table has no row of numbers");
    WW_TRY(find_grouping(table, lines, error));
    for (ww_span row; next_row(&lines, &row);)
        if (!is_comment(row))
            WW_TRY(read_row(table, row, lines.number, allocator, error));
    return WW_OK;
}

/* pandas names columns 0, 1, 2 unless it is told otherwise. */
static void warn_of_counting_row(const cost_table *table, const ww_read_options *options) {
    size_t x = 0;
    while (x < table->width && table->costs.items[x] == (double)x)
        x++;
    if (x == table->width && x > 3 && table->height > 1 && !table->has_index)
        ww_read_warn(options, "line %zu is read as costs; remove it if 0, 1, 2... name the columns",
                     table->first_line);
}

/* Programs often write a maze with 1 for a wall. Its frame then looks like a thin ring of floor. */
static void warn_of_inverted_maze(const cost_table *table, const ww_read_options *options) {
    size_t cells[2] = {0}, ones[2] = {0}; /* on the border, and just inside it */
    const double *cost = table->costs.items;
    for (size_t y = 0; y < table->height; y++)
        for (size_t x = 0; x < table->width; x++, cost++) {
            if (*cost != 0 && *cost != 1)
                return;
            size_t depth =
                WW_MIN(WW_MIN(x, table->width - 1 - x), WW_MIN(y, table->height - 1 - y));
            if (depth < 2) {
                cells[depth]++;
                ones[depth] += *cost == 1;
            }
        }
    if (cells[0] - ones[0] <= 2 && cells[1] >= 8 && 2 * ones[1] <= cells[1])
        ww_read_warn(options, "0 is read as wall; if 1 is the wall, read it in the format 'text' "
                              "with the costs '1=wall'");
}

static ww_status read_map(ww_span bytes, const ww_read_options *options, ww_map *map,
                          ww_error *error) {
    cost_table table = {0};
    ww_grid *grid = NULL;
    ww_status status = read_rows(&table, ww_lines_of(bytes), &map->host.allocator, error);
    ww_array costs = {table.costs.items,    WW_FLOAT64,
                      (int64_t)table.width, (int64_t)table.height,
                      sizeof(double),       (ptrdiff_t)(table.width * sizeof(double))};
    if (status == WW_OK)
        status = ww_grid_from_array(&map->host, &costs, &grid, error);
    if (status == WW_OK) {
        ww_map_adopt_grid(map, grid, false);
        warn_of_counting_row(&table, options);
        warn_of_inverted_maze(&table, options);
    }
    ww_release(&map->host.allocator, table.costs.items);
    return status;
}

static ww_status write_map(const ww_map *map, ww_printer *out, ww_error *error) {
    WW_TRY(ww_require_grid(map, "table", error));
    int32_t width = ww_grid_width(map->grid);
    for (int32_t y = 0; y < ww_grid_height(map->grid) && !out->failed; y++) {
        for (int32_t x = 0; x < width; x++) {
            double cost = ww_grid_cost(map->grid, (ww_point){x, y});
            ww_print_number(out, cost);
            if (width == 1 && cost < 1e15 && cost == floor(cost))
                ww_print(out, ".0"); /* bare digits would read back as a maze's row */
            ww_print_character(out, x + 1 < width ? ',' : '\n');
        }
    }
    return WW_OK;
}

const ww_format ww_table_format = {
    .name = "table",
    .extension = ".csv",
    .sniff = sniff,
    .read = read_map,
    .write = write_map,
};
