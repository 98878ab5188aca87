/* Text mazes with one character for each cell. legend.c says what the characters mean. */
#include <math.h>

#include "formats/grids/grids.h"
#include "formats/grids/legend.h"
#include "text/cells.h"

typedef struct text_maze {
    ww_sheet *sheet;
    char separator;
    size_t margin; /* a spreadsheet's empty columns at the left */
    size_t pitch;  /* characters from one cell to the next, where nothing separates them */
    bool keeps_blank_rows;
} text_maze;

/* ---- Cells that are set apart, as in "S . #" or "S,,#" ---- */

/* Whether a row is a wall with at most one gap, at every second character. */
static bool is_spaced_wall(ww_span row) {
    size_t cells = (ww_count_characters(row) + 1) / 2;
    return cells >= 4 && ww_count_cells(row, ' ') + 1 >= cells;
}

/* Spaces in every second column could be floor, unless they would make a sieve of the outer wall.
 */
static bool is_spaced_out(const ww_sheet *sheet) {
    const ww_sheet_row *rows = sheet->rows.items, *last = &rows[sheet->rows.count - 1];
    for (const ww_sheet_row *row = rows; row <= last; row++)
        for (ww_span rest = row->text; rest.size;)
            if (ww_next_character(&rest) && rest.size && ww_next_character(&rest) != ' ')
                return false;
    return last > rows + 1 && is_spaced_wall(rows->text) && is_spaced_wall(last->text);
}

/* What stands between all the cells, or 0. Blanks do so only where the floor is spelled out. */
static char find_separator(const ww_sheet *sheet) {
    const ww_sheet_row *rows = sheet->rows.items;
    char separator = ww_find_separator(rows[0].text);
    if (separator == '|' || ww_has_meaning(sheet->map->spelling, (uint8_t)separator))
        return 0;
    bool spells_floor = false, is_ragged = false, has_wide_gap = false;
    size_t width = ww_count_cells(rows[0].text, separator);
    for (size_t i = 0; i < sheet->rows.count; i++) {
        size_t cells = 0;
        for (ww_span rest = rows[i].text; rest.size; cells++) {
            has_wide_gap |= rest.at[0] == ' ';
            ww_span cell = ww_bare_cell(ww_take_cell(&rest, separator));
            if (ww_count_characters(cell) > 1)
                return 0;
            uint32_t character = cell.size ? ww_next_character(&cell) : ' ';
            spells_floor |= ww_is_among(character, WW_DIGITS "._-Oo·□⬜") ||
                            ww_has_meaning(sheet->map->spelling, character);
        }
        is_ragged |= cells != width;
    }
    return separator != ' ' || (spells_floor && !(is_ragged && has_wide_gap)) ? separator : 0;
}

/* ---- Reading ---- */

/* A blank line is a row of floor only in an open field of spaces. Between rows that begin with a
 * wall, or that spell their floor out, it is a stray. */
static bool is_open_field(const ww_sheet *sheet) {
    size_t open_rows = 0;
    for (size_t i = 0; i < sheet->rows.count; i++)
        open_rows += sheet->rows.items[i].text.at[0] == ' ';
    return !sheet->is_list && open_rows > 2 && 4 * open_rows > sheet->rows.count;
}

static size_t row_y(const text_maze *maze, size_t index) {
    const ww_sheet_row *rows = maze->sheet->rows.items;
    return maze->keeps_blank_rows ? rows[index].line - rows[0].line : index;
}

static size_t count_cells(const text_maze *maze, ww_span row) {
    if (!maze->separator)
        return (ww_count_characters(row) + maze->pitch - 1) / maze->pitch;
    return ww_count_cells(ww_strip(row, "", " \t,;"), maze->separator);
}

static size_t column_of(const text_maze *maze, size_t x) {
    const ww_sheet *sheet = maze->sheet;
    return 1 + (maze->separator ? sheet->first_column + maze->margin + x
                                : sheet->indent + x * maze->pitch);
}

static uint32_t next_cell(const text_maze *maze, ww_span *rest) {
    if (maze->separator) {
        ww_span cell = ww_bare_cell(ww_take_cell(rest, maze->separator));
        return !cell.size                         ? ' '
               : cell.size == 1 && cell.at[0] > 0 ? (uint32_t)cell.at[0]
                                                  : ww_next_character(&cell);
    }
    uint32_t character = ww_next_character(rest);
    if (maze->pitch > 1 && rest->size)
        ww_next_character(rest);
    return character;
}

static ww_status copy_row(const text_maze *maze, const ww_sheet_row *row, uint8_t *symbols,
                          ww_error *error) {
    ww_map *map = maze->sheet->map;
    ww_span rest = row->text;
    if (!maze->separator && count_cells(maze, rest) == rest.size) {
        memcpy(symbols, rest.at, rest.size);
        for (size_t x = 0; x < rest.size; x++) /* a byte that is not UTF-8 */
            symbols[x] = symbols[x] < 128 ? symbols[x] : WW_BAD_SYMBOL;
        return WW_OK;
    }
    for (size_t x = 0; x < maze->margin; x++)
        next_cell(maze, &rest);
    for (size_t x = 0; rest.size && x < (size_t)map->width;) {
        uint32_t character = next_cell(maze, &rest);
        if (character == WW_VARIATION_SELECTOR)
            continue;
        int symbol =
            character < 128 ? (int)character : ww_spelling_symbol(map->spelling, character);
        if (symbol < 0)
            return ww_fail_character(map->spelling, character, row->line, column_of(maze, x),
                                     error);
        symbols[x++] = (uint8_t)symbol;
    }
    return WW_OK;
}

/* Editors strip trailing spaces, so a short row is filled with them. Where a maze has no spaces of
 * its own, and spells its floor in another way, the row was cut instead. */
static ww_status check_ragged(const text_maze *maze, ww_error *error) {
    const ww_map *map = maze->sheet->map;
    const ww_sheet_row *rows = maze->sheet->rows.items, *odd = NULL;
    size_t width = count_cells(maze, rows[0].text) - maze->margin, odd_width = 0;
    bool spells_floor = maze->sheet->is_table;
    for (size_t i = 0; i < maze->sheet->rows.count; i++) {
        const uint8_t *symbols = map->spelling->symbols + row_y(maze, i) * (size_t)map->width;
        size_t cells = WW_MAX(count_cells(maze, rows[i].text), maze->margin) - maze->margin;
        if (memchr(symbols, ' ', cells))
            return WW_OK;
        spells_floor |= memchr(symbols, '.', cells) || ww_is_digit((char)symbols[0]);
        if (!odd && cells != width) {
            odd = &rows[i];
            odd_width = cells;
        }
    }
    return odd && spells_floor ? ww_fail_ragged(odd->line, odd_width, rows[0].line, width, error)
                               : WW_OK;
}

static ww_status fill_symbols(text_maze *maze, ww_error *error) {
    const ww_sheet *sheet = maze->sheet;
    size_t width = 0, height = row_y(maze, sheet->rows.count - 1) + 1;
    maze->margin = maze->separator > ' ' ? SIZE_MAX : 0;
    for (size_t i = 0; i < sheet->rows.count; i++) {
        ww_span row = sheet->rows.items[i].text;
        size_t cells = count_cells(maze, row);
        size_t empty = row.size - ww_strip(row, (char[]){maze->separator, 0}, "").size;
        width = WW_MAX(width, cells);
        maze->margin = WW_MIN(maze->margin, empty);
    }
    width -= WW_MIN(width, maze->margin);
    WW_TRY(ww_sheet_allocate(sheet, width, height, error));
    sheet->map->width = (int32_t)width;
    sheet->map->height = (int32_t)height;
    uint8_t *symbols = sheet->map->spelling->symbols;
    memset(symbols, ' ', width * height);
    for (size_t i = 0; i < sheet->rows.count; i++)
        WW_TRY(copy_row(maze, &sheet->rows.items[i], symbols + row_y(maze, i) * width, error));
    return WW_OK;
}

/* Records the marks, and fails at the first character that means nothing. */
static ww_status read_marks(const text_maze *maze, ww_error *error) {
    ww_map *map = maze->sheet->map;
    const ww_spelling *spelling = map->spelling;
    bool is_plain[256];
    for (int symbol = 0; symbol < 256; symbol++)
        is_plain[symbol] = !isnan(spelling->costs[symbol]) && !spelling->marks[symbol];
    for (size_t i = 0; i < maze->sheet->rows.count; i++) {
        size_t y = row_y(maze, i), width = (size_t)map->width;
        const uint8_t *row = spelling->symbols + y * width;
        for (size_t x = 0; x < width; x++)
            if (!WW_LIKELY(is_plain[row[x]]))
                WW_TRY(ww_add_mark(map, row[x], (ww_point){(int32_t)x, (int32_t)y},
                                   maze->sheet->rows.items[i].line, column_of(maze, x), error));
    }
    return WW_OK;
}

/* A mistake at one place is reported before a doubt about the whole legend. */
ww_status ww_read_characters(ww_sheet *sheet, char separator, ww_error *error) {
    text_maze maze = {sheet, separator, .pitch = !separator && is_spaced_out(sheet) ? 2 : 1,
                      .keeps_blank_rows = !separator && is_open_field(sheet)};
    WW_TRY(fill_symbols(&maze, error));
    ww_status legend_status = ww_complete_legend(sheet, error);
    if (maze.separator)
        WW_TRY(check_ragged(&maze, error));
    WW_TRY(read_marks(&maze, error));
    if (!maze.separator)
        WW_TRY(check_ragged(&maze, error));
    WW_TRY(legend_status);
    return ww_spelling_build_grid(sheet->map, sheet->map->width, sheet->map->height, false, error);
}

static ww_status read_maze(ww_sheet *sheet, ww_error *error) {
    return ww_read_characters(sheet, find_separator(sheet), error);
}

static ww_status read_map(ww_span bytes, const ww_read_options *options, ww_map *map,
                          ww_error *error) {
    return ww_read_sheet(bytes, options, map, read_maze, error);
}

/* ---- Writing ---- */

/* Spaces read back safely only inside a frame: a reader drops blank rows and columns around it. */
static bool is_framed(const ww_grid *grid) {
    int32_t width = ww_grid_width(grid), height = ww_grid_height(grid), gaps = 0;
    for (int32_t y = 0; y < height; y++) {
        bool left = ww_grid_cost(grid, (ww_point){0, y}) != WW_WALL;
        bool right = ww_grid_cost(grid, (ww_point){width - 1, y}) != WW_WALL;
        int32_t floors = 0;
        while (floors < width && ww_grid_cost(grid, (ww_point){floors, y}) != WW_WALL)
            floors++;
        gaps += left + right;
        if (floors == width || ((y == 0 || y == height - 1) && (left || right)))
            return false;
    }
    return gaps <= 2 || 4 * gaps <= height;
}

static ww_status choose_floor(const ww_grid *grid, uint32_t *floor_character, ww_error *error) {
    ww_grid_summary summary = ww_grid_summarize(grid);
    bool is_plain = !summary.floors || (summary.cheapest == 1 && summary.dearest == 1);
    *floor_character = !is_plain ? '1' : is_framed(grid) ? ' ' : '.';
    for (int32_t y = 0; y < ww_grid_height(grid) && !is_plain; y++) {
        for (int32_t x = 0; x < ww_grid_width(grid); x++) {
            double cost = ww_grid_cost(grid, (ww_point){x, y});
            if (cost > 9 || cost != floor(cost))
                return WW_FAIL(error, WW_BAD_ARGUMENT,
                               "the text format holds whole costs up to 9, unlike that of cell "
                               "%d,%d; the table format holds any",
                               x, y);
        }
    }
    return WW_OK;
}

static ww_status write_map(const ww_map *map, ww_printer *out, ww_error *error) {
    uint32_t floor_character = 0;
    WW_TRY(ww_require_grid(map, "text", error));
    WW_TRY(choose_floor(map->grid, &floor_character, error));
    int32_t width = ww_grid_width(map->grid);
    uint32_t *row = ww_allocate(&map->host.allocator, (size_t)width, sizeof *row);
    if (!row)
        return ww_fail_memory(error);
    for (int32_t y = 0; y < ww_grid_height(map->grid) && !out->failed; y++) {
        for (int32_t x = 0; x < width; x++) {
            double cost = ww_grid_cost(map->grid, (ww_point){x, y});
            row[x] = cost == WW_WALL ? '#' : cost == 1 ? floor_character : '0' + (uint32_t)cost;
        }
        ww_put_maze_marks(map, y, row);
        for (int32_t x = 0; x < width; x++)
            ww_print_character(out, row[x]);
        ww_print(out, "\n");
    }
    ww_release(&map->host.allocator, row);
    return WW_OK;
}

const ww_format ww_text_format = {
    .name = "text",
    .extension = ".txt",
    .has_legend = true,
    .sniff = ww_looks_like_text,
    .read = read_map,
    .write = write_map,
};
