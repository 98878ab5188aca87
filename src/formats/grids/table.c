/* Tables of costs: CSV as spreadsheets save it, or numbers apart by spaces. */
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "formats/grids/grids.h"

enum { SNIFFED_LINES = 40, SNIFFED_BYTES = 1024 };

static bool is_one_of(char byte, const char *set) {
    return byte && strchr(set, byte);
}

static ww_span strip(ww_span span, const char *leading, const char *trailing) {
    while (span.size && is_one_of(span.at[0], leading))
        span = ww_span_after(span, 1);
    while (span.size && is_one_of(span.at[span.size - 1], trailing))
        span.size--;
    return span;
}

/* The next line with content, less the brackets of a printed array and any empty last cells. */
static bool next_row(ww_lines *lines, ww_span *row) {
    while (ww_next_line(lines, row)) {
        *row = strip(ww_trim_end(*row), " [{|", " \t]},;|\"");
        bool is_fence = row->size >= 3 && memcmp(row->at, "```", 3) == 0;
        if (row->size && !is_fence)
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
    bool has_index; /* the first column numbers the rows, as pandas and R write it */
    size_t width, height, first_line;
    WW_LIST(double) costs;
} cost_table;

static char find_separator(ww_span row) {
    for (const char *candidate = ";|\t,"; *candidate; candidate++)
        if (memchr(row.at, *candidate, row.size))
            return *candidate;
    return ' ';
}

/* `rest` is not empty. A separator within quotes is part of the cell. */
static ww_span take_cell(ww_span *rest, char separator) {
    size_t end = 0;
    if (separator == ' ')
        *rest = ww_trim(*rest);
    for (bool quoted = false; end < rest->size; end++) {
        char byte = rest->at[end];
        quoted ^= byte == '"';
        if (!quoted && (byte == separator || (separator == ' ' && byte == '\t')))
            break;
    }
    ww_span cell = {rest->at, end};
    *rest = ww_span_after(*rest, end + (end < rest->size));
    return cell;
}

/* Past the plain case: blanks, quotes, a decimal comma, or a word for a wall. */
static bool parse_dressed_cost(ww_span cell, double *cost) {
    cell = ww_trim(strip(ww_trim(cell), "\"", "\""));
    if (ww_span_is(cell, "wall") || ww_span_is(cell, "∞")) {
        *cost = WW_WALL;
        return true;
    }
    char copy[64];
    if (cell.size > sizeof copy)
        return false;
    for (size_t i = 0; i < cell.size; i++)
        copy[i] = cell.at[i] == ',' ? '.' : cell.at[i];
    return ww_parse_number((ww_span){copy, cell.size}, cost);
}

static ww_status parse_cost(ww_span cell, double *cost, ww_error *error) {
    if (!ww_parse_number(cell, cost) && !parse_dressed_cost(cell, cost)) {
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
        take_cell(&row, table->separator);
    size_t count = 0;
    for (; row.size; count++) {
        double cost = 0;
        if (parse_cost(take_cell(&row, table->separator), &cost, error) != WW_OK) {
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
    char separator = find_separator(row);
    if (separator == ' ' || strip(take_cell(&row, separator), "\"", "").size || !row.size)
        return false;
    if (!count_words(row).numbers)
        return true;
    for (double expected = 0, value = 0; row.size; expected++)
        if (!parse_dressed_cost(take_cell(&row, separator), &value) || value != expected)
            return false;
    return true;
}

/* A title or column names, rather than a first row with a mistake in it. */
static bool is_heading(ww_span row) {
    census found = count_words(row);
    bool has_cells = find_separator(row) != ' ';
    ww_span first;
    double value = 0;
    ww_next_word(&row, &first);
    if (ww_parse_number(first, &value) || ww_span_is(first, "wall") || ww_span_is(first, "∞"))
        return false;
    return has_cells ? 2 * found.numbers < found.words : 2 * found.numbers <= found.words;
}

static ww_status read_rows(cost_table *table, ww_lines lines, const ww_allocator *allocator,
                           ww_error *error) {
    for (ww_span row; next_row(&lines, &row);) {
        if (row.at[0] == '#' && (row.size == 1 || !is_one_of(row.at[1], ",;\t")))
            continue;
        if (!table->height && is_index_header(row)) {
            table->has_index = true;
            continue;
        }
        if (!table->height && is_heading(row))
            continue;
        if (!table->height)
            table->separator = find_separator(row);
        if (table->separator == '\t' && !table->has_index)
            table->separator = ' ';
        WW_TRY(read_row(table, row, lines.number, allocator, error));
    }
    return table->height ? WW_OK : WW_FAIL(error, WW_BAD_DATA, "the table has no row of numbers");
}

static ww_status read_map(ww_span bytes, const ww_read_options *options, ww_map *map,
                          ww_error *error) {
    (void)options;
    cost_table table = {0};
    ww_grid *grid = NULL;
    ww_status status = read_rows(&table, ww_lines_of(bytes), &map->host.allocator, error);
    ww_array costs = {table.costs.items,    WW_FLOAT64,
                      (int64_t)table.width, (int64_t)table.height,
                      sizeof(double),       (ptrdiff_t)(table.width * sizeof(double))};
    if (status == WW_OK)
        status = ww_grid_from_array(&map->host, &costs, &grid, error);
    if (status == WW_OK)
        ww_map_adopt_grid(map, grid, false);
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
