/* wendway tour, in a world. */
#include "commands/tour.h"
#include "common/commands.h"
#include "common/output.h"
#include "common/world_json.h"
#include "common/world_options.h"

typedef struct tour_answer {
    const ww_world *world;
    tour_report report;
    ww_cell *stops;
    ww_world_itinerary itinerary;
} tour_answer;

static ww_status tour_json(void *user, json_writer *json, ww_error *error) {
    (void)error;
    const tour_answer *found = user;
    put_tour(json, &found->report);
    put_steps(json, "path", found->itinerary.steps, found->itinerary.step_count);
    return WW_OK;
}

static void tour_summary(void *user, ww_printer *out) {
    print_tour(out, &((const tour_answer *)user)->report, " ticks");
}

/* Without a tour, the start alone is shown. */
static ww_status tour_picture(void *user, ww_picture **picture, ww_error *error) {
    const tour_answer *found = user;
    if (found->itinerary.step_count)
        return ww_world_draw_tour(found->world, &found->itinerary, picture, error);
    ww_step start = {.cell = found->stops[0]};
    return ww_world_draw_route(found->world, &start, 1, WW_VIEW_TOP, picture, error);
}

static ww_listed_stop listed(ww_cell cell) {
    return (ww_listed_stop){.at = {cell.x, cell.y, cell.z}, .dimensions = 3};
}

/* X,Z is the surface there. */
static ww_status find_height(cli_call *call, ww_listed_stop *stop, ww_error *error) {
    if (stop->dimensions == 3)
        return WW_OK;
    ww_cell surface;
    TRY(ww_world_surface(call->map->world, stop->at[0], stop->at[1], &surface, error));
    *stop = listed(surface);
    return WW_OK;
}

static ww_status choose_stops(cli_call *call, tour_answer *found, ww_error *error) {
    tour_report *report = &found->report;
    world_cells starts;
    TRY(world_starts_option(call, OPT_FROM, &starts, error));
    TRY(gather_stops(call, find_height, report, error));
    report->stops[0] = listed(starts.items[starts.count - 1]);
    found->stops = scratch(call, report->count, sizeof(ww_cell));
    if (!found->stops)
        return NO_MEMORY(error);
    for (size_t i = 0; i < report->count; i++) {
        const int32_t *at = report->stops[i].at;
        found->stops[i] = (ww_cell){at[0], at[1], at[2]};
    }
    return WW_OK;
}

ww_status tour_world(cli_call *call, ww_error *error) {
    tour_answer found = {.world = call->map->world};
    ww_plan_options planning;
    TRY(choose_stops(call, &found, error));
    TRY(world_plan_options(call, &planning, error));
    ww_world_tour_options options = ww_world_tour_defaults();
    options.abilities = planning.abilities;
    apply_options(call, ww_world_tour_options_table(), &options);
    options.tour.effort.progress = planning.progress;
    TRY(ww_world_tour(found.world, found.stops, found.report.count, &options, &found.itinerary,
                      error));
    found.report.tour = &found.itinerary.tour;
    found.report.legs = found.itinerary.legs;
    found.report.leg_count = found.itinerary.leg_count;

    call->no_route = found.itinerary.tour.outcome != WW_TOUR_FOUND;
    cli_answer answer = {
        .user = &found, .json = tour_json, .summary = tour_summary, .draw = tour_picture};
    ww_status status = deliver(call, &answer, error);
    ww_world_itinerary_release(&found.itinerary);
    return status;
}
