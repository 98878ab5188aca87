/* Text mazes with one character for each cell. legend.c says what the characters mean. */
#include <math.h>

#include "formats/grids/grids.h"
#include "formats/grids/map_rows.h"

/* Whether a row is a wall with at most one gap, at every second character. */
static bool is_spaced_wall(ww_span row) {
    size_t cells = (ww_count_characters(row) + 1) / 2;
    return cells >= 4 && ww_count_cells(row, ' ') + 1 >= cells;
}

/* Spaces in every second column could be floor, unless the outer wall has them too. */
static bool is_spaced_out(const ww_sheet *sheet) {
    const ww_sheet_row *rows = sheet->rows.items, *last = &rows[sheet->rows.count - 1];
    for (const ww_sheet_row *row = rows; row <= last; row++)
        for (ww_span rest = row->text; rest.size;)
            if (ww_next_character(&rest) && rest.size && ww_next_character(&rest) != ' ')
                return false;
    return last > rows + 1 && is_spaced_wall(rows->text) && is_spaced_wall(last->text);
}

/* What parts the cells, as in "S . #" or "S,,#", or 0. Blanks do only where floor is spelled out.
 */
static char find_separator(const ww_sheet *sheet) {
    const ww_sheet_row *rows = sheet->rows.items;
    char separator = ww_find_separator(rows[0].text);
    if (separator == '|' || ww_has_meaning(sheet->map->symbol_table, (uint8_t)separator))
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
                            ww_has_meaning(sheet->map->symbol_table, character);
        }
        is_ragged |= cells != width || rows[i].text.size != rows[0].text.size;
    }
    return separator != ' ' || (spells_floor && !(is_ragged && has_wide_gap)) ? separator : 0;
}

/* A blank line is a row of floor only in an open field of spaces. Between rows that begin with a
 * wall, or that spell their floor out, it is a stray. */
static bool is_open_field(const ww_sheet *sheet) {
    size_t open_rows = 0;
    for (size_t i = 0; i < sheet->rows.count; i++)
        open_rows += sheet->rows.items[i].text.at[0] == ' ';
    return !sheet->is_list && open_rows > 2 && 4 * open_rows > sheet->rows.count;
}

static ww_status read_maze(ww_sheet *sheet, ww_error *error) {
    char separator = find_separator(sheet);
    ww_cell_layout layout = {separator, .is_spaced = !separator && is_spaced_out(sheet),
                             .keeps_blank_rows = !separator && is_open_field(sheet),
                             .first_column = separator ? 0 : sheet->indent};
    return ww_read_cells(sheet, layout, error);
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
    .read_sheet = read_maze,
    .write = write_map,
};
