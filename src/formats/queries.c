/* Lists of queries: Moving AI scenarios, and plain rows of coordinates. */
#include <string.h>

#include "base/memory.h"
#include "formats/format.h"
#include "text/cells.h"
#include "text/point_lists.h"
#include "wendway/goal.h"
#include "wendway/internal/map_tools.h"

enum { SCENARIO_WORDS = 9, SCENARIO_TAIL = 7 };

typedef struct query_reader {
    const ww_map *map;
    size_t wanted; /* numbers in a query */
    bool is_scenario;
    WW_LIST(int32_t) coordinates;
} query_reader;

/* What follows the bucket and the map's name, which may hold spaces. */
static ww_span after_map_name(ww_span line) {
    ww_span word, rest = ww_trim(line);
    if (ww_count_cells(rest, '\t') >= SCENARIO_WORDS) {
        ww_take_cell(&rest, '\t');
        ww_take_cell(&rest, '\t');
        return rest;
    }
    ww_next_word(&rest, &word);
    ww_next_word(&rest, &word);
    int64_t number = 0;
    for (ww_span after = rest; ww_next_word(&after, &word) && !ww_parse_integer(word, &number);)
        rest = after;
    return rest;
}

/* A row is: bucket, map, width, height, start x, y, goal x, y, length. */
static ww_status parse_scenario_row(ww_span line, int32_t *numbers, ww_error *error) {
    ww_span rest = after_map_name(line), tail[SCENARIO_TAIL];
    size_t count = 0;
    while (count < SCENARIO_TAIL && ww_next_word(&rest, &tail[count]))
        count++;
    if (count < SCENARIO_TAIL)
        return WW_FAIL(error, WW_BAD_DATA, "a scenario row has %d columns, and this has %zu",
                       SCENARIO_WORDS, count + SCENARIO_WORDS - SCENARIO_TAIL);
    return ww_parse_coordinates(tail + 2, 4, numbers, error);
}

/* In a world, four numbers are two columns. Where one has no surface, the search will say why. */
static ww_status parse_surface_row(const ww_map *map, const ww_place_row *words, int32_t *numbers,
                                   ww_error *error) {
    int32_t columns[4];
    WW_TRY(ww_parse_coordinates(words->words, 4, columns, error));
    for (size_t end = 0; end < 2; end++) {
        ww_cell cell = {columns[2 * end], 0, columns[2 * end + 1]};
#ifndef WW_NO_WORLDS
        if (ww_world_surface(map->world, cell.x, cell.z, &cell, NULL) == WW_NO_MEMORY)
            return ww_fail_memory(error);
#else
        (void)map;
#endif
        memcpy(&numbers[3 * end], &cell, sizeof cell);
    }
    return WW_OK;
}

static ww_status parse_volume_row(const ww_map *map, const ww_place_row *words, int32_t *numbers,
                                  ww_error *error) {
    int32_t at[6];
    ww_point ends[2];
    if (words->count != 6)
        return WW_FAIL(error, WW_BAD_DATA, "a query in a volume has 6 numbers, and this has %zu",
                       words->count);
    WW_TRY(ww_parse_coordinates(words->words, 6, at, error));
    WW_TRY(ww_map_point(map, at, "the start", &ends[0], error));
    WW_TRY(ww_map_point(map, at + 3, "the goal", &ends[1], error));
    memcpy(numbers, ends, sizeof ends);
    return WW_OK;
}

static ww_status read_query(void *user, const ww_place_row *words, ww_error *error) {
    query_reader *reader = user;
    const ww_map *map = reader->map;
    if (!reader->coordinates.count)
        reader->is_scenario = map->grid && words->count >= SCENARIO_WORDS;
    int32_t numbers[WW_MOST_COORDINATES] = {0};
    if (reader->is_scenario)
        WW_TRY(parse_scenario_row(words->text, numbers, error));
    else if (map->grid && ww_grid_depth(map->grid))
        WW_TRY(parse_volume_row(map, words, numbers, error));
    else if (words->count == reader->wanted)
        WW_TRY(ww_parse_coordinates(words->words, words->count, numbers, error));
    else if (words->count == 4)
        WW_TRY(parse_surface_row(map, words, numbers, error));
    else
        return WW_FAIL(error, WW_BAD_DATA, "a query %s numbers, and this has %zu",
                       map->grid ? "on a 2D map has 4" : "in a world has 6 or 4", words->count);
    if (map->grid) {
        WW_TRY(ww_map_check_point(map, (ww_point){numbers[0], numbers[1]}, "the start", error));
        WW_TRY(ww_map_check_point(map, (ww_point){numbers[2], numbers[3]}, "the goal", error));
    }
    for (size_t i = 0; i < reader->wanted; i++)
        if (!WW_APPEND(&map->host.allocator, &reader->coordinates, numbers[i]))
            return ww_fail_memory(error);
    return WW_OK;
}

ww_status ww_queries_read(const ww_map *map, const void *bytes, size_t size, ww_query_list *list,
                          ww_error *error) {
    query_reader reader = {.map = map, .wanted = map->grid ? 4 : 6};
    *list = (ww_query_list){.allocator = map->host.allocator};
    ww_status status = ww_read_places((ww_span){size ? bytes : "", size}, 2, read_query, &reader,
                                      &list->skipped, error);
    list->coordinates = reader.coordinates.items;
    list->count = reader.coordinates.count / reader.wanted;
    if (status == WW_OK && list->skipped.message[0] && !list->count)
        status = WW_FAIL(error, WW_BAD_DATA, "%s, and no query of %zu whole numbers follows",
                         list->skipped.message, reader.wanted);
    if (status != WW_OK)
        ww_queries_release(list);
    return status;
}

void ww_queries_release(ww_query_list *list) {
    if (!list)
        return;
    ww_release(&list->allocator, list->coordinates);
    *list = (ww_query_list){0};
}
