/* Tables of costs: CSV as spreadsheets save it, or numbers apart by spaces. */
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "formats/grids/grids.h"
#include "formats/table/layout.h"
#include "formats/table/numbers.h"
#include "map/spelling.h"
#include "text/cells.h"

enum { SNIFFED_LINES = 40 };

/* A maze may have a digit for each cell, and its marks among them. */
static bool has_start_and_goal(ww_span bytes) {
    ww_table_rows rows = {.lines = ww_lines_of(bytes)};
    bool has_start = false, has_goal = false;
    if (!memchr(bytes.at, 'S', bytes.size))
        return false;
    for (ww_span row; !(has_start && has_goal) && ww_next_table_row(&rows, &row);) {
        has_start |= memchr(row.at, 'S', row.size) != NULL;
        has_goal |= memchr(row.at, 'G', row.size) || memchr(row.at, 'E', row.size);
    }
    return has_start && has_goal;
}

static bool sniff(ww_span bytes) {
    if (!ww_looks_like_text(bytes))
        return false;
    ww_table_rows rows = {.lines = ww_lines_of(bytes)};
    int numeric = 0, other = 0;
    bool only_numbers = true, only_characters = true;
    for (ww_span row; numeric + other < SNIFFED_LINES && ww_next_table_row(&rows, &row);) {
        ww_word_census found = ww_count_words(row);
        /* A lone run of digits is a maze's row, with a digit for each cell, unless it is in a
         * column of other numbers. */
        bool has_point = row.size > 2 && memchr(row.at + 1, '.', row.size - 2);
        if (2 * found.numbers > found.words &&
            (found.words > 1 || has_point || ww_span_is(row, "inf")))
            numeric++;
        else
            other++;
        only_numbers &= found.words == 1 && found.numbers == 1;
        only_characters &= found.longest <= 1;
    }
    return numeric && (numeric >= other || only_numbers) &&
           !(only_characters && has_start_and_goal(bytes));
}

/* ---- Reading ---- */

typedef struct cost_table {
    ww_table_layout layout;
    const double *legend; /* costs for cells of one character, or NULL */
    char grouping;        /* the mark between thousands, or 0 */
    ww_span first_row;
    bool has_gaps; /* the first row has empty cells */
    size_t width, height, first_line;
    WW_LIST(double) costs;
} cost_table;

static bool look_up(const double *legend, ww_span cell, double *cost) {
    cell = ww_bare_cell(cell);
    *cost = cell.size == 1 ? legend[(uint8_t)cell.at[0]] : NAN;
    return !isnan(*cost);
}

static ww_status parse_cost(const cost_table *table, ww_span cell, double *cost, ww_error *error) {
    if (table->legend && look_up(table->legend, cell, cost))
        return WW_OK;
    if ((table->grouping || !ww_parse_number(cell, cost)) &&
        !ww_parse_dressed_cost(cell, table->grouping, cost)) {
        if (!ww_bare_cell(cell).size)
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

static bool takes_empty_cell(ww_span *row, char separator) {
    return row->size && !ww_bare_cell(ww_take_cell(row, separator)).size;
}

/* A column that is empty throughout, such as a spreadsheet's margin, is left out. */
static ww_status read_row(cost_table *table, ww_span row, size_t line,
                          const ww_allocator *allocator, ww_error *error) {
    size_t before = table->costs.count;
    ww_span above = table->first_row;
    for (size_t column = 1; row.size; column++) {
        ww_span cell = ww_take_cell(&row, table->layout.separator);
        bool is_gap = table->has_gaps && takes_empty_cell(&above, table->layout.separator);
        if ((column == 1 && table->layout.has_index) || (is_gap && !ww_bare_cell(cell).size))
            continue;
        double cost = 0;
        if (parse_cost(table, is_gap ? (ww_span){"", 0} : cell, &cost, error) != WW_OK) {
            ww_error_prefix(error, "line %zu, column %zu", is_gap ? table->first_line : line,
                            column);
            return WW_BAD_DATA;
        }
        if (!WW_APPEND(allocator, &table->costs, cost))
            return ww_fail_memory(error);
    }
    size_t count = table->costs.count - before;
    if (!table->height++)
        table->width = count;
    if (count != table->width)
        return WW_FAIL(error, WW_BAD_DATA, "line %zu: a ragged row of %zu cells; line %zu has %zu",
                       line, count, table->first_line, table->width);
    return ww_grid_check_size((int64_t)table->width, (int64_t)table->height, error);
}

static ww_status find_grouping(cost_table *table, ww_error *error) {
    ww_table_rows rows = table->layout.rows;
    char separator = table->layout.separator;
    if (!memchr(rows.lines.rest.at, separator == ',' ? '"' : ',', rows.lines.rest.size))
        return WW_OK; /* no cell has a comma */
    ww_mark_survey survey = {0};
    for (ww_span row; ww_next_table_row(&rows, &row);)
        for (size_t column = 0; row.size; column++) {
            ww_span cell = ww_take_cell(&row, separator);
            if (column || !table->layout.has_index)
                ww_survey_cell(&survey, cell, rows.line);
        }
    return ww_choose_grouping(&survey, &table->grouping, error);
}

/* A lone row cannot show that a column is empty. */
static void study_first_row(cost_table *table) {
    ww_table_rows rows = table->layout.rows;
    ww_span second;
    ww_next_table_row(&rows, &table->first_row);
    table->first_line = rows.line;
    if (ww_next_table_row(&rows, &second))
        for (ww_span rest = table->first_row; rest.size;)
            table->has_gaps |= takes_empty_cell(&rest, table->layout.separator);
}

static ww_status read_rows(cost_table *table, ww_span bytes, const ww_allocator *allocator,
                           ww_error *error) {
    WW_TRY(ww_find_table_layout(bytes, &table->layout, error));
    WW_TRY(find_grouping(table, error));
    study_first_row(table);
    ww_table_rows rows = table->layout.rows;
    for (ww_span row; ww_next_table_row(&rows, &row);)
        WW_TRY(read_row(table, row, rows.line, allocator, error));
    return WW_OK;
}

static ww_status read_legend(cost_table *table, const char *costs, ww_map *map, ww_error *error) {
    WW_TRY(ww_spelling_create(map, error));
    WW_TRY(ww_spelling_apply_legend(map->spelling, costs, error));
    double *legend = map->spelling->costs;
    if (legend['1'] == WW_WALL && isnan(legend['0']))
        legend['0'] = 1;
    table->legend = legend;
    return WW_OK;
}

static ww_status read_table(cost_table *table, ww_span bytes, const ww_read_options *options,
                            ww_map *map, ww_error *error) {
    if (options->costs)
        WW_TRY(read_legend(table, options->costs, map, error));
    WW_TRY(read_rows(table, bytes, &map->host.allocator, error));
    ww_array costs = {table->costs.items,    WW_FLOAT64,
                      (int64_t)table->width, (int64_t)table->height,
                      sizeof(double),        (ptrdiff_t)(table->width * sizeof(double))};
    ww_grid *grid = NULL;
    WW_TRY(ww_grid_from_array(&map->host, &costs, &grid, error));
    ww_map_adopt_grid(map, grid, false);
    return WW_OK;
}

static ww_status read_map(ww_span bytes, const ww_read_options *options, ww_map *map,
                          ww_error *error) {
    cost_table table = {0};
    ww_status status = read_table(&table, bytes, options, map, error);
    ww_release(&map->host.allocator, table.costs.items);
    return status;
}

/* ---- Writing ---- */

/* Whether a reader would take the first row for the numbers of the columns. */
static bool seems_to_number_columns(const ww_grid *grid) {
    for (int32_t x = 0; x < ww_grid_width(grid); x++)
        if (ww_grid_cost(grid, (ww_point){x, 0}) != x)
            return false;
    return ww_grid_width(grid) >= WW_LEAST_NUMBERED_COLUMNS;
}

static ww_status write_map(const ww_map *map, ww_printer *out, ww_error *error) {
    WW_TRY(ww_require_grid(map, "table", error));
    int32_t width = ww_grid_width(map->grid);
    bool zero_misleads = seems_to_number_columns(map->grid);
    for (int32_t y = 0; y < ww_grid_height(map->grid) && !out->failed; y++) {
        for (int32_t x = 0; x < width; x++) {
            double cost = ww_grid_cost(map->grid, (ww_point){x, y});
            if (cost == WW_WALL && zero_misleads)
                ww_print(out, "inf");
            else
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
    .has_legend = true,
    .sniff = sniff,
    .read = read_map,
    .write = write_map,
};
