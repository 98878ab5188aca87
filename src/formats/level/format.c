/* Levels as maps: the two formats, and the doors of any map of rooms. */
#include "formats/level/code.h"
#include "map/symbol_table.h"
#include "maze/level/level.h"
#include "wendway/internal/map_tools.h"

/* The map owns the level from here on. */
static ww_status adopt_level(ww_map *map, ww_level *level, ww_error *error) {
    map->level = level;
    WW_TRY(ww_symbol_table_create(map, error)); /* in text, posts and walls show the rooms best */
    map->symbol_table->wall = '+';
    map->symbol_table->room_width = 3;

    ww_grid *grid;
    WW_TRY(ww_level_to_grid(level, &grid, error));
    ww_map_adopt_grid(map, grid, true);
    WW_TRY(ww_map_set_start(map, (ww_point){0, 0}, error));
    return ww_map_add_goal(map, (ww_point){map->width - 1, map->height - 1}, error);
}

ww_status ww_map_from_level(const ww_host *host, ww_level *level, ww_map **map, ww_error *error) {
    ww_status status = ww_map_create(host, "code", map, error);
    if (status != WW_OK) {
        ww_level_destroy(level);
        return status;
    }
    status = adopt_level(*map, level, error);
    if (status != WW_OK) {
        ww_map_destroy(*map);
        *map = NULL;
    }
    return status;
}

/* ---- Doors ---- */

static ww_point beside(ww_point point, unsigned door) {
    return (ww_point){point.x + (door == WW_DOOR_EAST) - (door == WW_DOOR_WEST),
                      point.y + (door == WW_DOOR_SOUTH) - (door == WW_DOOR_NORTH)};
}

unsigned ww_map_passages(const ww_map *map, ww_point room) {
    if (!map->rooms || ww_map_check_point(map, room, "the room", NULL) != WW_OK)
        return 0;
    unsigned passages = 0;
    for (unsigned door = 1; door < WW_DOOR_SETS; door <<= 1)
        if (ww_grid_cost(map->grid, beside(ww_map_cell(map, room), door)) != WW_WALL)
            passages |= door;
    return passages;
}

ww_status ww_map_set_passage(ww_map *map, ww_point room, ww_door door, bool open, ww_error *error) {
    if (!map->rooms)
        return WW_FAIL(error, WW_BAD_ARGUMENT,
                       "only a level or a maze of posts and walls has doors");
    WW_TRY(ww_map_check_point(map, room, "the room", error));
    WW_TRY(ww_check_door(door, error));
    if (map->level)
        WW_TRY(ww_level_set_passage(map->level, room, door, open, error));
    return ww_grid_set_cost(map->grid, beside(ww_map_cell(map, room), door), open ? 1 : WW_WALL,
                            error);
}

/* ---- The formats ---- */

static bool holds_code(ww_span bytes, ww_level_form wanted) {
    ww_code_words words;
    ww_level_form form;
    return ww_looks_like_text(bytes) && ww_find_code(bytes, &words, &form) && form == wanted;
}

static bool sniff_short(ww_span bytes) {
    return holds_code(bytes, WW_LEVEL_SHORT);
}

static bool sniff_long(ww_span bytes) {
    return holds_code(bytes, WW_LEVEL_LONG);
}

static void warn_of_title(ww_span bytes, const ww_read_options *options) {
    ww_code_words code;
    ww_level_form form;
    ww_find_code(bytes, &code, &form);
    ww_skipped_lines title = {0};
    ww_lines lines = ww_lines_of(bytes);
    for (ww_span line; ww_next_filled_line(&lines, &line) && lines.number < code.lines.number;)
        ww_skip_line(&title, lines.number, line);
    ww_warn_of_skipped(options, title, "title");
}

static ww_status read_code(ww_span bytes, const ww_read_options *options, ww_map *map,
                           ww_error *error) {
    ww_level *level;
    WW_TRY(ww_level_parse(&map->host, bytes.at, bytes.size, &level, NULL, error));
    warn_of_title(bytes, options);
    return adopt_level(map, level, error);
}

static ww_status write_code(const ww_map *map, ww_level_form form, ww_printer *out,
                            ww_error *error) {
    ww_level *made = NULL;
    if (!map->grid)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "a level code cannot hold a world");
    if (!map->level)
        WW_TRY(ww_level_from_grid(&map->host, map->grid, &made, error));
    ww_print_code(out, made ? made : map->level, form);
    ww_print(out, "\n");
    ww_level_destroy(made);
    return WW_OK;
}

static ww_status write_short(const ww_map *map, ww_printer *out, ww_error *error) {
    return write_code(map, WW_LEVEL_SHORT, out, error);
}

static ww_status write_long(const ww_map *map, ww_printer *out, ww_error *error) {
    return write_code(map, WW_LEVEL_LONG, out, error);
}

const ww_format ww_code_format = {.name = "code",
                                  .stands_for_path = true,
                                  .sniff = sniff_short,
                                  .read = read_code,
                                  .write = write_short};

const ww_format ww_long_code_format = {.name = "long-code",
                                       .stands_for_path = true,
                                       .sniff = sniff_long,
                                       .read = read_code,
                                       .write = write_long};
