/* Mazes with one line for each row of rooms, where an underscore is the wall below a room:
 *
 *      _ _ _
 *     |  _  |
 *     |_ _|_|
 */
#include "formats/grids/grids.h"
#include "formats/grids/map_rows.h"

enum { WIDEST_ROOM = 3, SNIFFED_LINES = 12, DRAWN_ROOM_WIDTH = 3 };

/* Some programs put a dot or comma where walls meet. */
#define SPACES " .,\u00a0"

static bool sniff(ww_span bytes) {
    ww_rows rows = ww_rows_of((ww_span){bytes.at, WW_MIN(bytes.size, 1 << 20)});
    bool follows_top = false;
    ww_span line;
    for (int i = 0; i < SNIFFED_LINES && ww_next_row(&rows, &line); i++) {
        if (follows_top && memchr(line.at, '|', line.size))
            return !memchr(line.at, '#', line.size) && !memchr(line.at, '-', line.size) &&
                   ww_looks_like_text(bytes);
        follows_top = memchr(line.at, '_', line.size) && !ww_strip(line, "_" SPACES, "").size;
    }
    return false;
}

/* Whether every bar stands between two rooms, and every room is walled below either all the way or
 * not at all. */
static bool fits_pitch(const ww_sheet *sheet, size_t pitch) {
    for (size_t i = 0; i < sheet->rows.count; i++) {
        uint32_t last = 0;
        ww_span rest = sheet->rows.items[i].text;
        for (size_t column = 0; rest.size; column++) {
            uint32_t character = ww_next_character(&rest);
            bool is_broken = (character == '_' && last == ' ') || (character == ' ' && last == '_');
            if ((character == '|' && column % pitch) || (is_broken && column % pitch > 1))
                return false;
            last = character;
        }
    }
    return true;
}

static size_t count_columns(const ww_sheet *sheet) {
    size_t most = 0;
    for (size_t i = 0; i < sheet->rows.count; i++) {
        size_t columns = ww_count_characters(ww_trim_end(sheet->rows.items[i].text));
        most = WW_MAX(most, columns);
    }
    return most;
}

/* Characters from one room to the next. Where none fits, the narrowest will point at the fault. */
static size_t find_pitch(const ww_sheet *sheet) {
    size_t pitch = WIDEST_ROOM + 1;
    while (pitch > 2 && !fits_pitch(sheet, pitch))
        pitch--;
    return pitch;
}

/* Row 0 is the top wall, and row `index` holds the rooms with y = index - 1. */
static ww_status read_row(ww_map *map, const ww_sheet *sheet, size_t index, size_t pitch,
                          ww_error *error) {
    size_t width = 2 * (size_t)map->width + 1, line = sheet->rows.items[index].line;
    uint8_t *below = map->symbol_table->symbols + 2 * index * width;
    ww_span rest = sheet->rows.items[index].text;
    for (size_t column = 0; rest.size; column++) {
        uint32_t character = ww_next_character(&rest);
        size_t x = column / pitch * 2 + (column % pitch != 0), place = sheet->indent + column + 1;
        if (character == '_') {
            below[x] = x % 2 ? '-' : below[x];
        } else if (character == '|') {
            if (x % 2 || !index)
                return WW_FAIL(error, WW_BAD_DATA, "line %zu, column %zu: this '|' is out of line",
                               line, place);
            (below - width)[x] = '|';
        } else if (character != ' ' && ww_usual_role(character)) {
            ww_point room = {WW_MIN((int32_t)x / 2, map->width - 1), WW_MAX((int32_t)index - 1, 0)};
            WW_TRY(ww_add_usual_mark(map, character, room, line, place, error));
        } else if (!ww_is_among(character, SPACES)) {
            return ww_fail_character(map->symbol_table, character, line, place, error);
        }
    }
    return WW_OK;
}

static ww_status read_maze(ww_sheet *sheet, ww_error *error) {
    ww_map *map = sheet->map;
    size_t pitch = find_pitch(sheet), rooms = (count_columns(sheet) + pitch - 2) / pitch;
    if (sheet->rows.count < 2 || !rooms)
        return WW_FAIL(error, WW_BAD_DATA, "line %zu: the maze has no rooms",
                       sheet->rows.items[0].line);
    size_t width = 2 * rooms + 1, height = 2 * sheet->rows.count - 1;
    WW_TRY(ww_sheet_allocate_rooms(sheet, width, height, '+', error));
    map->symbol_table->room_width = DRAWN_ROOM_WIDTH;
    for (size_t i = 0; i < sheet->rows.count; i++)
        WW_TRY(read_row(map, sheet, i, pitch, error));
    return ww_build_grid_from_symbols(map, (int64_t)width, (int64_t)height, true, error);
}

const ww_format ww_underscores_format = {
    .name = "underscores", .sniff = sniff, .read_sheet = read_maze};
