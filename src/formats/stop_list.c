/* Lists of stops for a tour. */
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/services.h"
#include "formats/text/scan.h"
#include "wendway/map_tour.h"

static ww_span without_comment(ww_span line) {
    const char *comment = memchr(line.at, '#', line.size);
    return comment ? (ww_span){line.at, (size_t)(comment - line.at)} : line;
}

static ww_span without_brackets(ww_span word) {
    while (word.size && (word.at[0] == '(' || word.at[0] == '['))
        word = ww_span_after(word, 1);
    while (word.size && (word.at[word.size - 1] == ')' || word.at[word.size - 1] == ']'))
        word.size--;
    return word;
}

/* Reads numbers for as long as they last, and returns whether they were the whole line. */
static bool read_coordinates(ww_span line, ww_listed_stop *stop) {
    for (ww_span word; ww_next_word(&line, &word);) {
        word = without_brackets(word);
        int64_t value = 0;
        if (!word.size)
            continue;
        if (stop->dimensions == 3 || !ww_parse_integer(word, &value) || value != (int32_t)value)
            return false;
        stop->at[stop->dimensions++] = (int32_t)value;
    }
    return true;
}

/* A heading has letters, and is not what a stop would be with one number gone wrong. */
static bool is_heading(ww_span line) {
    size_t words = 0, numbers = 0;
    bool has_letters = false;
    for (ww_span word; ww_next_word(&line, &word); words++) {
        double value = 0;
        numbers += ww_parse_number(without_brackets(word), &value);
        has_letters |= (word.at[0] | ' ') >= 'a' && (word.at[0] | ' ') <= 'z';
    }
    return has_letters && (numbers == 0 || words > 3);
}

/* Whether the line, or a comment, names the axes and has them out of order. */
static bool swaps_axes(ww_span line) {
    int last = 0;
    bool swapped = false;
    for (ww_span word; ww_next_word(&line, &word);) {
        int axis = word.at[0] | ' ';
        if (word.size != 1 || (axis != '#' && (axis < 'x' || axis > 'z')))
            return false;
        swapped |= axis != '#' && axis < last;
        last = axis;
    }
    return swapped;
}

static ww_status read_stops(ww_span text, ww_stop_list *list, ww_error *error) {
    if (!ww_looks_like_text(text))
        return WW_FAIL(error, WW_BAD_DATA, "a list of stops must be plain text, in ASCII or UTF-8");
    list->stops = ww_allocate(&list->allocator, WW_TOUR_MAX_STOPS, sizeof *list->stops);
    if (!list->stops)
        return ww_fail_memory(error);
    ww_lines lines = ww_lines_of(text);
    for (ww_span line; ww_next_filled_line(&lines, &line);) {
        ww_listed_stop stop = {.line = lines.number};
        if (list->count == 0 && swaps_axes(line))
            return WW_FAIL(error, WW_BAD_DATA, "line %zu: the columns must be in the order x, y, z",
                           lines.number);
        bool is_numbers = read_coordinates(without_comment(line), &stop);
        if (is_numbers ? stop.dimensions == 0 : list->count == 0 && is_heading(line))
            continue;
        if (!is_numbers || stop.dimensions < 2)
            return WW_FAIL(error, WW_BAD_DATA,
                           "line %zu: a stop is 2 or 3 whole numbers, not '%.*s'", lines.number,
                           WW_QUOTE(line));
        if (list->count == WW_TOUR_MAX_STOPS)
            return WW_FAIL(error, WW_TOO_LARGE, "line %zu: a tour can have at most %d stops",
                           lines.number, WW_TOUR_MAX_STOPS);
        list->stops[list->count++] = stop;
    }
    return list->count ? WW_OK : WW_FAIL(error, WW_BAD_DATA, "the list has no stops");
}

ww_status ww_stop_list_read(const ww_host *host, const void *bytes, size_t size, ww_stop_list *list,
                            ww_error *error) {
    *list = (ww_stop_list){.allocator = ww_host_copy(host).allocator};
    ww_status status = read_stops((ww_span){size ? bytes : "", size}, list, error);
    if (status != WW_OK)
        ww_stop_list_release(list);
    return status;
}

void ww_stop_list_release(ww_stop_list *list) {
    if (!list)
        return;
    ww_release(&list->allocator, list->stops);
    *list = (ww_stop_list){.allocator = list->allocator};
}
