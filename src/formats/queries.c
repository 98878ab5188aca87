/* Lists of queries: Moving AI scenarios, and plain rows of coordinates. */
#include <string.h>

#include "base/memory.h"
#include "formats/format.h"
#include "wendway/goal.h"

enum { SCENARIO_WORDS = 9, SCENARIO_TAIL = 7, MOST_NUMBERS = 6 };

typedef struct query_reader {
    const ww_map *map;
    size_t wanted; /* numbers in a query */
    bool is_scenario;
    WW_LIST(int32_t) coordinates;
} query_reader;

/* The last words of a line. A scenario is read from the end, since a map's name may hold spaces. */
typedef struct row {
    ww_span ring[8];
    size_t count;
} row;

static row split(ww_span line) {
    row words = {0};
    for (ww_span word; ww_next_word(&line, &word);) {
        while (word.size && (word.at[0] == '(' || word.at[0] == '['))
            word = ww_span_after(word, 1);
        while (word.size && (word.at[word.size - 1] == ')' || word.at[word.size - 1] == ']'))
            word.size--;
        if (word.size)
            words.ring[words.count++ % WW_COUNT(words.ring)] = word;
    }
    return words;
}

static ww_span word_at(const row *words, size_t index) {
    return words->ring[index % WW_COUNT(words->ring)];
}

/* A title, the version or column names, rather than a first query with a mistake in it. */
static bool is_heading(const row *words) {
    size_t numbers = 0;
    double value = 0;
    for (size_t i = 0; i < WW_MIN(words->count, WW_COUNT(words->ring)); i++)
        numbers += ww_parse_number(words->ring[i], &value);
    bool begins_with_number =
        words->count <= WW_COUNT(words->ring) && ww_parse_number(words->ring[0], &value);
    return !begins_with_number && numbers < 3;
}

static ww_status parse_numbers(const row *words, size_t first, size_t count, int32_t *numbers,
                               ww_error *error) {
    for (size_t i = 0; i < count; i++) {
        ww_span word = word_at(words, first + i);
        int64_t value = 0;
        if (!ww_parse_integer(word, &value) || value < -INT32_MAX || value > INT32_MAX)
            return WW_FAIL(error, WW_BAD_DATA, "'%.*s' is not a whole number that fits a map",
                           WW_QUOTE(word));
        numbers[i] = (int32_t)value;
    }
    return WW_OK;
}

/* A row is: bucket, map, width, height, start x, y, goal x, y, length. */
static ww_status parse_scenario_row(const row *words, int32_t *numbers, ww_error *error) {
    if (words->count < SCENARIO_WORDS)
        return WW_FAIL(error, WW_BAD_DATA, "a scenario row has %d columns, and this has %zu",
                       SCENARIO_WORDS, words->count);
    /* A length that was saved with a decimal comma is two words. */
    int64_t number = 0;
    bool split_length = words->count > SCENARIO_WORDS &&
                        ww_parse_integer(word_at(words, words->count - SCENARIO_TAIL - 1), &number);
    return parse_numbers(words, words->count - split_length - 5, 4, numbers, error);
}

/* In a world, four numbers are two columns. Where one has no surface, the search will say why. */
static ww_status parse_surface_row(const ww_map *map, const row *words, int32_t *numbers,
                                   ww_error *error) {
    int32_t columns[4];
    WW_TRY(parse_numbers(words, 0, 4, columns, error));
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

static ww_status read_query(query_reader *reader, const row *words, ww_error *error) {
    const ww_map *map = reader->map;
    int32_t numbers[MOST_NUMBERS] = {0};
    if (reader->is_scenario)
        WW_TRY(parse_scenario_row(words, numbers, error));
    else if (words->count == reader->wanted)
        WW_TRY(parse_numbers(words, 0, words->count, numbers, error));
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

static ww_status read_lines(query_reader *reader, ww_lines lines, ww_error *error) {
    size_t title_line = 0;
    for (ww_span line; ww_next_filled_line(&lines, &line);) {
        row words = split(line);
        if (!words.count || line.at[0] == '#')
            continue;
        if (!reader->coordinates.count) {
            if (is_heading(&words)) {
                title_line = ww_span_is(words.ring[0], "version") ? 0 : lines.number;
                continue;
            }
            reader->is_scenario = reader->map->grid && words.count >= SCENARIO_WORDS;
        }
        ww_status status = read_query(reader, &words, error);
        if (status != WW_OK) {
            ww_error_prefix(error, "line %zu", lines.number);
            return status;
        }
    }
    if (title_line && !reader->coordinates.count)
        return WW_FAIL(error, WW_BAD_DATA, "line %zu: expected a query of %zu whole numbers",
                       title_line, reader->wanted);
    return WW_OK;
}

ww_status ww_queries_read(const ww_map *map, const void *bytes, size_t size, ww_query_list *list,
                          ww_error *error) {
    query_reader reader = {.map = map, .wanted = map->grid ? 4 : 6};
    ww_span text = {bytes, size};
    ww_status status = ww_looks_like_text(text)
                           ? read_lines(&reader, ww_lines_of(text), error)
                           : WW_FAIL(error, WW_BAD_DATA, "queries must be text in UTF-8");
    *list = (ww_query_list){reader.coordinates.items, reader.coordinates.count / reader.wanted,
                            map->host.allocator};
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
