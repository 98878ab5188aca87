/* Tables of costs: CSV as spreadsheets save it, numbers apart by spaces, or a program's array. */
#include <math.h>

#include "formats/grids/grids.h"
#include "formats/grids/legend.h"
#include "formats/table/headings.h"
#include "formats/table/numbers.h"
#include "text/cells.h"
#include "text/rows.h"
#include "wendway/internal/map_tools.h"

enum { SNIFFED_LINES = 40 };

/* Single digits with a start and a goal among them are a text maze. */
static bool has_start_and_goal(ww_span bytes) {
    ww_rows rows = ww_rows_of(bytes);
    bool has_start = false, has_goal = false;
    if (!memchr(bytes.at, 'S', bytes.size))
        return false;
    for (ww_span row; !(has_start && has_goal) && ww_next_row(&rows, &row);) {
        row.size = ww_has_word(row) ? 0 : row.size;
        has_start |= memchr(row.at, 'S', row.size) != NULL;
        has_goal |= memchr(row.at, 'G', row.size) || memchr(row.at, 'E', row.size);
    }
    return has_start && has_goal;
}

/* Whether one digit draws all the walls, as in "0 000 0 00". */
static bool is_drawn_with(ww_span row, char digit) {
    return !ww_strip(row, (char[]){digit, ' ', 'S', 'G', 'E', 0}, "").size;
}

/* A lone run of digits is a maze's row, with a digit for each cell, unless it is in a column of
 * other numbers. */
static bool is_numeric(ww_span row, ww_word_census found) {
    bool has_point = row.size > 2 && (memchr(row.at + 1, '.', row.size - 2) ||
                                      ww_is_one_of(row.at[row.size - 3], "+-"));
    return 2 * found.numbers > found.words &&
           (found.words > 1 || has_point || ww_span_is(row, "inf"));
}

static bool sniff(ww_span bytes) {
    ww_rows rows = ww_rows_of(bytes);
    size_t numeric = 0, other = 0, prose = 0, longest = 0, words = 0, changes = 0;
    bool only_numbers = true, only_ones = true, only_zeros = true;
    for (ww_span row; numeric + other + prose < SNIFFED_LINES && ww_next_row(&rows, &row);) {
        row = ww_without_borders(ww_without_comment(row));
        ww_word_census found = ww_count_words(row);
        if (!found.words || (ww_is_comment(row) && ww_has_word(row)))
            continue;
        *(is_numeric(row, found) ? &numeric : ww_is_prose(row, NULL) ? &prose : &other) += 1;
        only_numbers &= found.words == 1 && found.numbers == 1;
        only_ones &= is_drawn_with(row, '1');
        only_zeros &= is_drawn_with(row, '0');
        longest = WW_MAX(longest, found.longest);
        changes += found.words != words;
        words = found.words;
    }
    bool is_drawing = (only_ones || only_zeros) && longest > 2 && changes > 1;
    return numeric && (numeric + (words > 1) > other || only_numbers) && !is_drawing &&
           !(longest == 1 && !prose && has_start_and_goal(bytes)) && ww_looks_like_text(bytes);
}

/* ---- Reading ---- */

typedef struct cost_table {
    ww_sheet *sheet;
    char separator; /* a space stands for any run of blanks */
    char grouping;  /* the mark between thousands, or 0 */
    bool has_gaps;  /* the first row has empty cells */
    bool has_only_characters;
    WW_LIST(double) costs;
} cost_table;

/* Finds how the cells are written. A lone letter is more often a slip than a mark, so letters are
 * marks only where there is both a start and a goal. */
static ww_status survey_cells(cost_table *table, ww_error *error) {
    const ww_sheet *sheet = table->sheet;
    ww_mark_survey survey = {0};
    bool occurs[256] = {false}, has_role[WW_GOAL_MARK + 1] = {false};
    table->has_only_characters = true;
    for (size_t y = 0; y < sheet->rows.count; y++) {
        ww_span rest = sheet->rows.items[y].text;
        bool may_group = memchr(rest.at, table->separator == ',' ? '"' : ',', rest.size);
        while (rest.size) {
            ww_span cell = ww_take_cell(&rest, table->separator);
            if (cell.size > 1 && (may_group || !ww_is_digit(cell.at[0])))
                cell = ww_bare_cell(cell);
            occurs[cell.size == 1 ? (uint8_t)cell.at[0] : 0] = true;
            table->has_only_characters &= cell.size == 1;
            table->has_gaps |= !y && !cell.size && sheet->rows.count > 1;
            if (may_group || (!survey.decimal_point && cell.size > 1))
                ww_survey_cell(&survey, cell, sheet->rows.items[y].line);
        }
    }
    for (const char *letter = "SAGEFB"; *letter; letter++)
        has_role[ww_usual_role((uint8_t)*letter)] |= occurs[(uint8_t)*letter];
    ww_spelling *spelling = sheet->map->spelling;
    for (const char *at = "SAGEFB"; *at && has_role[WW_START_MARK] && has_role[WW_GOAL_MARK]; at++)
        if (occurs[(uint8_t)*at] && !ww_has_meaning(spelling, (uint8_t)*at))
            ww_spelling_define_mark(spelling, *at, ww_usual_role((uint8_t)*at));
    return ww_choose_grouping(&survey, &table->grouping, error);
}

static ww_status read_cell(cost_table *table, ww_span cell, ww_point at, size_t column,
                           ww_error *error) {
    ww_map *map = table->sheet->map;
    size_t line = table->sheet->rows.items[at.y].line;
    ww_span bare =
        cell.size > 1 && ww_is_digit(cell.at[0]) ? ww_trim_end(cell) : ww_bare_cell(cell);
    uint8_t symbol = bare.size == 1 && bare.at[0] > 0 ? (uint8_t)bare.at[0] : 0;
    double cost = map->spelling->costs[symbol];
    if (map->spelling->marks[symbol] || (symbol && isnan(cost) && !ww_is_digit((char)symbol)))
        WW_TRY(ww_add_mark(map, symbol, at, line, column, error));
    if (isnan(cost) && ww_parse_cost(bare, table->grouping, &cost, error) != WW_OK) {
        ww_error_prefix(error, "line %zu, column %zu", line, column);
        return WW_BAD_DATA;
    }
    return WW_APPEND(&map->host.allocator, &table->costs, cost) ? WW_OK : ww_fail_memory(error);
}

/* A column that is empty throughout, such as a spreadsheet's margin, is left out. */
static ww_status read_row(cost_table *table, int32_t y, ww_error *error) {
    const ww_sheet_row *rows = table->sheet->rows.items;
    ww_map *map = table->sheet->map;
    ww_span rest = rows[y].text, top = rows[0].text;
    ww_point at = {0, y};
    for (size_t column = table->sheet->first_column + 1; rest.size; column++) {
        ww_span cell = ww_take_cell(&rest, table->separator);
        bool is_gap =
            table->has_gaps && top.size && !ww_bare_cell(ww_take_cell(&top, table->separator)).size;
        if (is_gap && ww_bare_cell(cell).size)
            return read_cell(table, (ww_span){"", 0}, (ww_point){0, 0}, column, error);
        if (!is_gap)
            WW_TRY(read_cell(table, cell, at, column, error));
        at.x += !is_gap;
    }
    map->width = y ? map->width : at.x;
    if (at.x != map->width)
        return ww_fail_ragged(rows[y].line, (size_t)at.x, rows[0].line, (size_t)map->width, error);
    return ww_grid_check_size(map->width, y + 1, error);
}

static ww_status read_numbers(cost_table *table, ww_error *error) {
    ww_map *map = table->sheet->map;
    double *legend = map->spelling->costs;
    if (legend['1'] == WW_WALL && isnan(legend['0']))
        legend['0'] = 1;
    map->width = INT32_MAX; /* until the first row tells */
    map->height = (int32_t)table->sheet->rows.count;
    for (int32_t y = 0; y < map->height; y++)
        WW_TRY(read_row(table, y, error));
    legend['0'] = isnan(legend['0']) ? WW_WALL : legend['0'];
    ww_describe_walls(map, NULL);
    return ww_adopt_costs(map, table->costs.items, error);
}

static ww_status read_table(ww_sheet *sheet, ww_error *error) {
    cost_table table = {.sheet = sheet};
    WW_TRY(ww_drop_headings(sheet, &table.separator, error));
    WW_TRY(survey_cells(&table, error));
    ww_status status = table.has_only_characters ? ww_read_characters(sheet, table.separator, error)
                                                 : read_numbers(&table, error);
    ww_release(&sheet->map->host.allocator, table.costs.items);
    ww_spelling_forget_symbols(sheet->map); /* a table is drawn with '#' and spaces */
    return status;
}

static ww_status read_map(ww_span bytes, const ww_read_options *options, ww_map *map,
                          ww_error *error) {
    return ww_read_sheet(bytes, options, map, read_table, error);
}

/* ---- Writing ---- */

/* Whether a reader might ask if the first row numbers the columns, or if 0 is the floor of a maze.
 * One wall that is written "0.0" settles both. */
static bool zero_is_doubtful(const ww_grid *grid) {
    int32_t width = ww_grid_width(grid), counted = 0;
    while (counted < width && ww_grid_cost(grid, (ww_point){counted, 0}) == counted)
        counted++;
    ww_grid_summary summary = ww_grid_summarize(grid);
    int64_t cells = (int64_t)width * ww_grid_height(grid);
    return (counted == width && width >= WW_LEAST_NUMBERED_COLUMNS) ||
           (summary.dearest > 1 && summary.dearest <= 9 && cells >= WW_LEAST_DIGIT_MAZE &&
            4 * (cells - summary.floors) >= cells);
}

static ww_status write_map(const ww_map *map, ww_printer *out, ww_error *error) {
    WW_TRY(ww_require_grid(map, "table", error));
    int32_t width = ww_grid_width(map->grid);
    bool is_doubtful = zero_is_doubtful(map->grid);
    for (int32_t y = 0; y < ww_grid_height(map->grid) && !out->failed; y++) {
        for (int32_t x = 0; x < width; x++) {
            double cost = ww_grid_cost(map->grid, (ww_point){x, y});
            ww_print_number(out, cost);
            /* A column of bare digits would read back as a maze's rows. */
            if ((width == 1 && cost < 1e15 && cost == floor(cost)) ||
                (cost == WW_WALL && is_doubtful))
                ww_print(out, ".0");
            is_doubtful &= cost != WW_WALL;
            ww_print_character(out, x + 1 < width ? ',' : '\n');
        }
    }
    return WW_OK;
}

const ww_format ww_table_format = {
    .name = "table",
    .extension = ".csv",
    .has_legend = true,
    .has_headings = true,
    .sniff = sniff,
    .read = read_map,
    .write = write_map,
};
