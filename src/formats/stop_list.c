/* Lists of stops for a tour. */
#include "base/error.h"
#include "base/memory.h"
#include "base/services.h"
#include "text/places.h"
#include "wendway/map_tour.h"

static ww_status read_stops(ww_span text, ww_stop_list *list, ww_error *error) {
    WW_TRY(ww_require_text(text, error));
    list->stops = ww_allocate(&list->allocator, WW_TOUR_MAX_STOPS, sizeof *list->stops);
    if (!list->stops)
        return ww_fail_memory(error);
    ww_place_reader reader = {.lines = ww_lines_of(text), .places = 1};
    for (ww_place_row row; ww_next_place_row(&reader, &row);) {
        ww_listed_stop stop = {.dimensions = (int)row.count, .line = reader.lines.number};
        if (row.count < 2 || row.count > 3 ||
            ww_row_coordinates(&row, 0, row.count, stop.at, NULL) != WW_OK)
            return WW_FAIL(error, WW_BAD_DATA,
                           "line %zu: a stop is 2 or 3 whole numbers, not '%.*s'", stop.line,
                           WW_QUOTE(row.line));
        WW_TRY(ww_check_named_count(&reader, &row, error));
        if (list->count == WW_TOUR_MAX_STOPS)
            return WW_FAIL(error, WW_TOO_LARGE, "line %zu: a tour can have at most %d stops",
                           stop.line, WW_TOUR_MAX_STOPS);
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
