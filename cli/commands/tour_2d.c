/* wendway tour, on a 2D map. */
#include "commands/tour.h"
#include "common/commands.h"
#include "common/grid_options.h"
#include "common/output.h"
#include "common/terminal.h"

typedef struct tour_answer {
    const ww_map *map;
    tour_report report;
    ww_point *stops;
    ww_grid_itinerary itinerary;
} tour_answer;

static ww_status tour_json(void *user, json_writer *json, ww_error *error) {
    (void)error;
    const tour_answer *found = user;
    put_tour(json, &found->report);
    put_points(json, "path", found->itinerary.path, found->itinerary.path_count);
    return WW_OK;
}

static void tour_summary(void *user, ww_printer *out) {
    print_tour(out, &((const tour_answer *)user)->report, "");
}

static ww_status tour_picture(void *user, ww_picture **picture, ww_error *error) {
    const tour_answer *found = user;
    return ww_map_draw_tour(found->map, found->stops, found->report.count, &found->itinerary,
                            picture, error);
}

static ww_status check_stop(cli_call *call, ww_listed_stop *stop, ww_error *error) {
    const int32_t *at = stop->at;
    if (layer_rows(call->map) && stop->dimensions != 3)
        return BAD_USAGE(error, "a stop in a volume is X,Y,Z, not %d,%d", at[0], at[1]);
    if (!layer_rows(call->map) && stop->dimensions != 2)
        return BAD_USAGE(error, "a stop on a 2D map is X,Y, not %d,%d,%d", at[0], at[1], at[2]);
    return ww_map_point(call->map, at, "the stop", &(ww_point){0}, error);
}

static ww_status choose_stops(cli_call *call, tour_answer *found, ww_error *error) {
    tour_report *report = &found->report;
    grid_points start;
    TRY(gather_stops(call, check_stop, report, error));
    TRY(grid_starts_option(call, OPT_FROM, &start, error));
    ww_listed_stop *first = report->stops;
    first->dimensions =
        (int)parse_coordinates(name_point(call->map, *start.items).text, first->at, 3);
    found->stops = scratch(call, report->count, sizeof(ww_point));
    if (!found->stops)
        return NO_MEMORY(error);
    for (size_t i = 0; i < report->count; i++)
        TRY(ww_map_point(call->map, report->stops[i].at, "the stop", &found->stops[i], error));
    return WW_OK;
}

ww_status tour_2d(cli_call *call, ww_error *error) {
    tour_answer found = {.map = call->map};
    TRY(choose_stops(call, &found, error));
    ww_grid_tour_options options = ww_grid_tour_defaults();
    options.movement = grid_movement(call);
    apply_options(call, ww_grid_tour_options_table(), &options);
    options.tour.effort.progress = progress_bar("Searching");
    TRY(ww_grid_tour(call->map->grid, found.stops, found.report.count, &options, &found.itinerary,
                     error));
    found.report.tour = &found.itinerary.tour;
    found.report.legs = found.itinerary.legs;
    found.report.leg_count = found.itinerary.leg_count;

    call->no_route = found.itinerary.tour.outcome != WW_TOUR_FOUND;
    cli_answer answer = grid_answer(call, &found, tour_picture);
    answer.json = tour_json;
    answer.summary = tour_summary;
    ww_status status = deliver(call, &answer, error);
    ww_grid_itinerary_release(&found.itinerary);
    return status;
}
