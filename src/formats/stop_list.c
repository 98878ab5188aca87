/* Lists of stops for a tour. */
#include "base/error.h"
#include "base/memory.h"
#include "base/services.h"
#include "text/point_lists.h"
#include "wendway/internal/map_tools.h"
#include "wendway/map_tour.h"

static ww_status add_stop(void *user, const ww_place_row *row, ww_error *error) {
    ww_stop_list *list = user;
    ww_listed_stop stop = {.dimensions = (int)row->count, .line = row->line};
    if (row->count < 2 || row->count > 3 ||
        ww_parse_coordinates(row->words, row->count, stop.at, NULL) != WW_OK)
        return WW_FAIL(error, WW_BAD_DATA, "a stop is 2 or 3 whole numbers, not '%.*s'",
                       WW_QUOTE(row->text));
    if (list->count == WW_TOUR_MAX_STOPS)
        return WW_FAIL(error, WW_TOO_LARGE, "a tour can have at most %d stops", WW_TOUR_MAX_STOPS);
    list->stops[list->count++] = stop;
    return WW_OK;
}

static ww_status read_stops(ww_span text, ww_stop_list *list, ww_error *error) {
    list->stops = ww_allocate(&list->allocator, WW_TOUR_MAX_STOPS, sizeof *list->stops);
    if (!list->stops)
        return ww_fail_memory(error);
    WW_TRY(ww_read_places(text, 1, add_stop, list, &list->skipped, error));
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
