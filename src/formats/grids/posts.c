/* Mazes drawn with posts and walls, as in micromouse contests:
 *
 *     +---+---+
 *     | S     |
 *     +---+---+
 */
#include <string.h>

#include "formats/grids/grids.h"
#include "formats/grids/map_rows.h"

#define OR_AS_TEXT "; for a cell in each character, give `format=text`"

enum { WIDEST_ROOM = 5, SNIFFED_LINES = 12 };

/* The ASCII that a line-drawing character, or a dash from a word processor, stands for. */
static uint32_t next_stroke(ww_span *row) {
    uint32_t character = ww_next_character(row);
    if (character < 128)
        return character;
    return ww_is_among(character, "─━—–") ? '-' : ww_is_among(character, "│┃") ? '|' : character;
}

/* '.' and '*' have other meanings, so they are posts only in a maze with one in its `corner`. */
static bool is_post(uint32_t character, char corner) {
    return character == '+' || character == 'o' || character == 'O' ||
           (character == (uint32_t)corner && (corner == '.' || corner == '*'));
}

/* The side wall may run through a row of posts. */
static bool is_post_row(ww_span row, char corner) {
    return is_post((uint8_t)row.at[0], corner) ||
           (row.at[0] == '|' && memchr(row.at, '+', row.size));
}

/* The least distance between two posts of a row, or `pitch` if that is less. */
static size_t least_pitch(ww_span row, char corner, size_t pitch) {
    for (size_t column = 0, last = 0; row.size; column++) {
        if (!is_post(ww_next_character(&row), corner))
            continue;
        if (column)
            pitch = WW_MIN(pitch, column - last);
        last = column;
    }
    return pitch;
}

static bool has_dash(ww_span row) {
    while (row.size)
        if (next_stroke(&row) == '-')
            return true;
    return false;
}

static bool sniff(ww_span bytes) {
    ww_rows rows = ww_rows_of((ww_span){bytes.at, WW_MIN(bytes.size, 1 << 20)});
    size_t pitch = SIZE_MAX;
    bool has_walls = false;
    char corner = 0;
    ww_span line;
    for (int i = 0; i < SNIFFED_LINES && ww_next_row(&rows, &line); i++) {
        line = ww_trim(line);
        if (!line.size || ww_is_prose(line, NULL))
            continue;
        if (memchr(line.at, '#', line.size))
            return false;
        if (!corner && has_dash(line))
            corner = line.at[0];
        has_walls |= line.at[0] == '|';
        if (is_post_row(line, corner)) {
            pitch = least_pitch(line, corner, pitch);
            has_walls |= has_dash(line);
        }
    }
    return has_walls && pitch >= 2 && pitch <= WIDEST_ROOM + 1 && ww_looks_like_text(bytes);
}

typedef struct posts_maze {
    const ww_sheet *sheet;
    char corner;
    size_t pitch;         /* characters from post to post */
    size_t width, height; /* of the grid */
} posts_maze;

/* A row of rooms with no walls at all was stripped to a blank line. */
static bool follows_blank_rooms(const posts_maze *maze, size_t index) {
    const ww_sheet_row *row = &maze->sheet->rows.items[index];
    return index && row->line > row[-1].line + 1 && is_post_row(row->text, maze->corner) &&
           is_post_row(row[-1].text, maze->corner);
}

static ww_status measure(posts_maze *maze, ww_error *error) {
    const ww_sheet *sheet = maze->sheet;
    const ww_sheet_row *rows = sheet->rows.items;
    maze->corner = rows[0].text.at[0];
    maze->pitch = SIZE_MAX;
    for (size_t i = 0; i < sheet->rows.count; i++) {
        maze->height += 1 + follows_blank_rooms(maze, i);
        /* The first rows tell; further down, a misplaced post is a fault to point at. */
        bool is_told = maze->pitch <= WIDEST_ROOM + 1 && maze->pitch + 1 < rows[0].text.size;
        if (!is_told && is_post_row(rows[i].text, maze->corner))
            maze->pitch = least_pitch(rows[i].text, maze->corner, maze->pitch);
    }
    size_t columns = ww_count_characters(ww_trim_end(rows[0].text));
    if (maze->pitch < 2 || maze->pitch > WIDEST_ROOM + 1 || columns <= maze->pitch ||
        columns % maze->pitch != 1)
        return WW_FAIL(
            error, WW_BAD_DATA,
            "line %zu: expected evenly spaced posts, + or o, with one at each end" OR_AS_TEXT,
            rows[0].line);
    if (maze->height < 3 || maze->height % 2 == 0)
        return WW_FAIL(error, WW_BAD_DATA,
                       "line %zu: the maze lacks a row of posts or of rooms" OR_AS_TEXT,
                       rows[sheet->rows.count - 1].line);
    maze->width = columns / maze->pitch * 2 + 1;
    return WW_OK;
}

/* Whether `character` can draw a wall in the grid's cell x, y. */
static bool draws_wall(uint32_t character, char corner, size_t x, size_t y) {
    if (x % 2 == 0 && y % 2 == 0)
        return is_post(character, corner) || character == '-' || character == '|';
    return (y % 2 == 0 && character == '-') || (x % 2 == 0 && character == '|');
}

static ww_status read_character(posts_maze *maze, uint32_t character, size_t column, size_t y,
                                size_t line, ww_error *error) {
    ww_map *map = maze->sheet->map;
    size_t x = column / maze->pitch * 2 + (column % maze->pitch != 0);
    size_t place = maze->sheet->indent + column + 1;
    if (x >= maze->width)
        return WW_FAIL(error, WW_BAD_DATA, "line %zu: the row is longer than the first", line);
    uint8_t *symbol = &map->symbol_table->symbols[y * maze->width + x];
    if (draws_wall(character, maze->corner, x, y)) {
        *symbol = character == '.' || character == '*' ? '+' : (uint8_t)character;
    } else if (ww_usual_role(character) && (x % 2 || y % 2)) {
        /* A mark in a door belongs to the room behind it. */
        ww_point room = {WW_MIN((int32_t)x / 2, map->width - 1),
                         WW_MIN((int32_t)y / 2, map->height - 1)};
        return ww_add_usual_mark(map, character, room, line, place, error);
    } else if (ww_is_among(character, "+oO-|")) {
        return WW_FAIL(error, WW_BAD_DATA,
                       "line %zu, column %zu: this '%c' is out of line" OR_AS_TEXT, line, place,
                       (char)character);
    } else if (!ww_is_among(character, " .\u00a0")) {
        return ww_fail_character(map->symbol_table, character, line, place, error);
    }
    return WW_OK;
}

static ww_status read_row(posts_maze *maze, const ww_sheet_row *row, size_t y, ww_error *error) {
    size_t column = 0;
    for (ww_span rest = ww_trim_end(row->text); rest.size; column++) {
        uint32_t character = next_stroke(&rest);
        if (character != ' ')
            WW_TRY(read_character(maze, character, column, y, row->line, error));
    }
    if (y % 2 == 0 && column < maze->width / 2 * maze->pitch + 1)
        return WW_FAIL(error, WW_BAD_DATA, "line %zu: the row of posts is cut short", row->line);
    return WW_OK;
}

static ww_status read_maze(ww_sheet *sheet, ww_error *error) {
    posts_maze maze = {.sheet = sheet};
    WW_TRY(measure(&maze, error));
    uint8_t post = is_post((uint8_t)maze.corner, 0) ? (uint8_t)maze.corner : '+';
    WW_TRY(ww_sheet_allocate_rooms(sheet, maze.width, maze.height, post, error));
    sheet->map->symbol_table->room_width = (int)maze.pitch - 1;
    for (size_t i = 0, y = 0; i < sheet->rows.count; i++, y++) {
        y += follows_blank_rooms(&maze, i);
        WW_TRY(read_row(&maze, &sheet->rows.items[i], y, error));
    }
    return ww_build_grid_from_symbols(sheet->map, (int64_t)maze.width, (int64_t)maze.height, true,
                                      error);
}

/* ---- Writing ---- */

/* Whether the grid is one of rooms, as is any maze that was generated with thin walls. */
static bool has_room_shape(const ww_grid *grid) {
    int32_t width = ww_grid_width(grid), height = ww_grid_height(grid);
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = y % 2; x < width; x += 2)
            if ((ww_grid_cost(grid, (ww_point){x, y}) == WW_WALL) == y % 2)
                return false;
    return width % 2 && height % 2 && width > 1 && height > 1;
}

static void write_row(const ww_map *map, int32_t y, uint32_t *marks, ww_printer *out) {
    int32_t width = ww_grid_width(map->grid);
    memset(marks, 0, (size_t)width * sizeof *marks);
    ww_put_maze_marks(map, y, marks);
    for (int32_t x = 0; x < width; x++) {
        bool is_wall = ww_grid_cost(map->grid, (ww_point){x, y}) == WW_WALL;
        if (is_wall) {
            ww_print(out, x % 2 ? "---" : y % 2 ? "|" : "+");
        } else {
            ww_print_repeated(out, ' ', x % 2);
            ww_print_character(out, marks[x] ? marks[x] : ' ');
            ww_print_repeated(out, ' ', x % 2);
        }
    }
    ww_print(out, "\n");
}

static ww_status write_map(const ww_map *map, ww_printer *out, ww_error *error) {
    WW_TRY(ww_require_plain_grid(map, "posts", error));
    if (!has_room_shape(map->grid))
        return WW_FAIL(error, WW_BAD_ARGUMENT,
                       "the posts format needs a maze of rooms with thin walls between them");
    uint32_t *marks = ww_allocate(&map->host.allocator, ww_grid_width(map->grid), sizeof *marks);
    if (!marks)
        return ww_fail_memory(error);
    for (int32_t y = 0; y < ww_grid_height(map->grid) && !out->failed; y++)
        write_row(map, y, marks, out);
    ww_release(&map->host.allocator, marks);
    return WW_OK;
}

const ww_format ww_posts_format = {
    .name = "posts",
    .sniff = sniff,
    .read_sheet = read_maze,
    .write = write_map,
};
