/* Text mazes with one character for each cell. text_legend.c says what the characters mean. */
#include <math.h>
#include <string.h>

#include "formats/grids/grids.h"
#include "formats/grids/sheet.h"
#include "formats/grids/text_spacing.h"

/* Asks for an emoji's coloured form, and takes no room of its own. */
enum { VARIATION_SELECTOR = 0xfe0f };

typedef struct text_maze {
    ww_map *map;
    ww_sheet sheet;
    bool keeps_blank_rows;
    size_t pitch; /* characters from one cell to the next */
    ww_text_cells cells;
} text_maze;

static bool is_ascii(ww_span text) {
    uint8_t all = 0;
    for (size_t i = 0; i < text.size; i++)
        all |= (uint8_t)text.at[i];
    return all < 128;
}

static size_t count_cells(ww_span text) {
    if (is_ascii(text))
        return text.size;
    size_t count = 0;
    while (text.size)
        count += ww_next_character(&text) != VARIATION_SELECTOR;
    return count;
}

/* A blank line is a row of floor only in an open field of spaces. Between rows that begin with a
 * wall, or that spell their floor out, it is a stray. */
static bool is_open_field(const ww_sheet *sheet) {
    size_t open_rows = 0;
    for (size_t i = 0; i < sheet->rows.count; i++)
        open_rows += sheet->rows.items[i].text.at[0] == ' ';
    return open_rows > 2 && 4 * open_rows > sheet->rows.count;
}

static size_t row_y(const text_maze *maze, size_t index) {
    const ww_sheet_row *rows = maze->sheet.rows.items;
    return maze->keeps_blank_rows ? rows[index].line - rows[0].line : index;
}

static ww_status copy_row(text_maze *maze, const ww_sheet_row *row, uint8_t *symbols,
                          ww_error *error) {
    if (is_ascii(row->text)) {
        memcpy(symbols, row->text.at, row->text.size);
        return WW_OK;
    }
    size_t x = 0;
    for (ww_span rest = row->text; rest.size;) {
        uint32_t character = ww_next_character(&rest);
        if (character == VARIATION_SELECTOR)
            continue;
        int symbol = ww_spelling_symbol(maze->map->spelling, character);
        if (symbol < 0)
            return ww_fail_character(maze->map->spelling, character, row->line,
                                     maze->sheet.indent + x + 1, error);
        symbols[x++] = (uint8_t)symbol;
    }
    return WW_OK;
}

/* Editors strip trailing spaces, so a short row is filled with them. Where no row holds a space,
 * it was cut instead. */
static ww_status check_ragged(const text_maze *maze, ww_error *error) {
    const ww_sheet_row *rows = maze->sheet.rows.items;
    size_t count = maze->sheet.rows.count, width = count_cells(rows[0].text);
    bool spells_floor = false;
    for (size_t i = 0; i < count; i++) {
        if (memchr(rows[i].text.at, ' ', rows[i].text.size))
            return WW_OK;
        spells_floor |=
            memchr(rows[i].text.at, '.', rows[i].text.size) || ww_is_digit(rows[i].text.at[0]);
    }
    for (size_t i = 1; i < count && spells_floor; i++)
        if (count_cells(rows[i].text) != width)
            return WW_FAIL(error, WW_BAD_DATA,
                           "line %zu: a ragged row of %zu cells; line %zu has %zu", rows[i].line,
                           count_cells(rows[i].text), rows[0].line, width);
    return WW_OK;
}

static ww_status fill_symbols(text_maze *maze, ww_span bytes, ww_error *error) {
    const ww_sheet *sheet = &maze->sheet;
    size_t width = 0, height = row_y(maze, sheet->rows.count - 1) + 1;
    for (size_t i = 0; i < sheet->rows.count; i++) {
        size_t cells = count_cells(sheet->rows.items[i].text);
        width = WW_MAX(width, cells);
    }
    WW_TRY(ww_sheet_check_area(bytes, (int64_t)width, (int64_t)height, error));
    WW_TRY(ww_spelling_allocate(maze->map, (int64_t)width, (int64_t)height, error));
    uint8_t *symbols = maze->map->spelling->symbols;
    memset(symbols, ' ', width * height);
    for (size_t i = 0; i < sheet->rows.count; i++)
        WW_TRY(copy_row(maze, &sheet->rows.items[i], symbols + row_y(maze, i) * width, error));
    maze->cells = (ww_text_cells){symbols, width, height};
    maze->pitch = ww_drop_separators(&maze->cells, symbols) ? 2 : 1;
    maze->map->width = (int32_t)maze->cells.width;
    maze->map->height = (int32_t)height;
    return WW_OK;
}

/* Records the marks, and fails at the first character that means nothing. */
static ww_status read_marks(text_maze *maze, ww_error *error) {
    const ww_spelling *spelling = maze->map->spelling;
    bool is_plain[256];
    for (int symbol = 0; symbol < 256; symbol++)
        is_plain[symbol] = !isnan(spelling->costs[symbol]) && !spelling->is_mark[symbol];
    for (size_t i = 0; i < maze->sheet.rows.count; i++) {
        size_t y = row_y(maze, i), line = maze->sheet.rows.items[i].line;
        const uint8_t *row = maze->cells.symbols + y * maze->cells.width;
        for (size_t x = 0; x < maze->cells.width; x++) {
            if (WW_LIKELY(is_plain[row[x]]))
                continue;
            size_t column = maze->sheet.indent + x * maze->pitch + 1;
            if (!spelling->is_mark[row[x]])
                return ww_fail_character(spelling, spelling->characters[row[x]], line, column,
                                         error);
            WW_TRY(ww_add_mark(maze->map, row[x], (ww_point){(int32_t)x, (int32_t)y}, line, column,
                               error));
        }
    }
    return WW_OK;
}

static ww_status read_maze(text_maze *maze, ww_span bytes, ww_error *error) {
    WW_TRY(ww_sheet_read(bytes, maze->map, &maze->sheet, error));
    maze->keeps_blank_rows = is_open_field(&maze->sheet);
    WW_TRY(fill_symbols(maze, bytes, error));
    WW_TRY(ww_text_legend_complete(maze->map->spelling, &maze->cells, error));
    WW_TRY(read_marks(maze, error));
    WW_TRY(check_ragged(maze, error));
    return ww_spelling_build_grid(maze->map, maze->map->width, maze->map->height, false, error);
}

static ww_status read_map(ww_span bytes, const ww_read_options *options, ww_map *map,
                          ww_error *error) {
    WW_TRY(ww_spelling_create(map, error));
    WW_TRY(ww_spelling_apply_legend(map->spelling, options->costs, error));
    text_maze maze = {.map = map};
    ww_status status = read_maze(&maze, bytes, error);
    ww_release(&map->host.allocator, maze.sheet.rows.items);
    return status;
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
