/* Tables of costs: CSV as spreadsheets save it, numbers apart by spaces, or a program's array. */
#include <math.h>

#include "formats/grids/grids.h"
#include "formats/table/table.h"

enum { SNIFFED_LINES = 40 };

/* Single digits with a start and a goal among them are a text maze. */
static bool has_start_and_goal(ww_span bytes) {
    ww_rows rows = ww_rows_of(bytes);
    bool has_start = false, has_goal = false;
    if (!memchr(bytes.at, 'S', bytes.size))
        return false;
    for (ww_span row; !(has_start && has_goal) && ww_next_row(&rows, &row);) {
        has_start |= ww_has_any_of(row, "S") && !ww_has_word(row);
        has_goal |= ww_has_any_of(row, "GE") && !ww_has_word(row);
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
    bool only_numbers = true, only_ones = true, only_zeros = true, is_prose = false,
         has_header = false;
    for (ww_span row; numeric + other + prose < SNIFFED_LINES && ww_next_row(&rows, &row);) {
        row = ww_without_borders(ww_without_comment(row));
        ww_word_census found = ww_count_words(row);
        if (!found.words || (ww_is_comment(row) && ww_has_word(row)))
            continue;
        has_header |= is_prose && (found.words == words || found.words == words + 1);
        is_prose = !is_numeric(row, found) && ww_is_prose(row, NULL);
        *(is_prose ? &prose : is_numeric(row, found) ? &numeric : &other) += 1;
        only_numbers &= found.words == 1 && found.numbers == 1;
        only_ones &= is_drawn_with(row, '1');
        only_zeros &= is_drawn_with(row, '0');
        longest = is_prose ? longest : WW_MAX(longest, found.longest);
        changes += found.words != words;
        words = found.words;
    }
    bool is_drawing = (only_ones || only_zeros) && longest > 2 && changes > 1;
    return numeric && (numeric + (words > 1) > other || only_numbers) && !is_drawing &&
           !(longest == 1 && !has_header && has_start_and_goal(bytes)) && ww_looks_like_text(bytes);
}

static ww_status read_table(ww_sheet *sheet, ww_error *error) {
    ww_cell_layout layout = {0};
    WW_TRY(ww_drop_headings(sheet, &layout, error));
    WW_TRY(ww_find_grouping(sheet, &layout, error));
    WW_TRY(ww_read_cells(sheet, layout, error));
    if (!sheet->map->walls[0])
        memcpy(sheet->map->walls, "0 and inf", sizeof "0 and inf");
    ww_forget_symbols(sheet->map); /* a table is drawn with '#' and spaces */
    return WW_OK;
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
           ((summary.dearest != 1 || summary.cheapest != 1) && cells >= WW_LEAST_DIGIT_MAZE &&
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
    .read_sheet = read_table,
    .write = write_map,
};
