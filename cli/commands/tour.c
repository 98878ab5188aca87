#include "commands/tour.h"

#include <stdio.h>

#include "common/output.h"

/* ---- The stops ---- */

static ww_status add_typed_stop(cli_call *call, const char *text, stop_resolver *resolve,
                                tour_report *report, ww_error *error) {
    ww_listed_stop *stop = &report->stops[report->count++];
    stop->dimensions = (int)parse_coordinates(text, stop->at, 3);
    return resolve(call, stop, error);
}

static ww_status add_stops(cli_call *call, const ww_stop_list *listed, stop_resolver *resolve,
                           tour_report *report, ww_error *error) {
    size_t most = 1 + call->given_count + listed->count;
    *report = (tour_report){.stops = scratch(call, most, sizeof(ww_listed_stop)), .count = 1};
    if (!report->stops)
        return NO_MEMORY(error);
    for (size_t i = 0; i < call->given_count; i++)
        if (call->given[i].id == OPT_VIA)
            TRY(add_typed_stop(call, call->given[i].text, resolve, report, error));
    for (size_t i = 0; i < listed->count; i++) {
        char place[200];
        (void)snprintf(place, sizeof place, "%.170s: line %zu", option_text(call, OPT_STOPS),
                       listed->stops[i].line);
        report->stops[report->count] = listed->stops[i];
        TRY(at_place(place, resolve(call, &report->stops[report->count++], error), error));
    }
    return WW_OK;
}

ww_status gather_stops(cli_call *call, stop_resolver *resolve, tour_report *report,
                       ww_error *error) {
    const char *path = option_text(call, OPT_STOPS);
    if (!path && !has_option(call, OPT_VIA))
        return BAD_USAGE(error, "a tour needs stops: give --via P or --stops FILE");
    ww_stop_list listed = {0};
    if (path) {
        ww_buffer text = {0};
        TRY(ww_file_read(path, &text, error));
        ww_status status =
            ww_stop_list_read(&call->session->host, text.bytes, text.size, &listed, error);
        ww_buffer_release(&text);
        TRY(at_place(path, status, error));
        hold_warning(path, listed.skipped.message);
    }
    ww_status status = add_stops(call, &listed, resolve, report, error);
    ww_stop_list_release(&listed);
    return status;
}

/* ---- The answer ---- */

static void put_stop(json_writer *json, const char *key, const ww_listed_stop *stop) {
    put_array(json, key);
    for (int axis = 0; axis < stop->dimensions; axis++)
        put_integer(json, NULL, stop->at[axis]);
    end_array(json);
}

void put_tour(json_writer *json, const tour_report *report) {
    const ww_tour *tour = report->tour;
    put_string(json, "status", ww_tour_outcome_name(tour->outcome));
    put_number(json, "cost", tour->cost);
    put_array(json, "order");
    for (size_t leg = 0; leg < report->leg_count; leg++)
        if (report->legs[leg].stop)
            put_integer(json, NULL, report->legs[leg].stop - 1);
    end_array(json);
    put_bool(json, "optimal", tour->optimal);
    put_number(json, "lower_bound", tour->lower_bound);
    if (tour->no_way_from != tour->no_way_to) {
        put_stop(json, "unreachable", &report->stops[tour->no_way_to]);
        put_stop(json, "unreachable_from", &report->stops[tour->no_way_from]);
    }
    put_array(json, "legs");
    for (size_t leg = 0; leg < report->leg_count; leg++) {
        put_object(json, NULL);
        put_stop(json, "at", &report->stops[report->legs[leg].stop]);
        put_number(json, "cost", report->legs[leg].cost);
        put_integer(json, "end", (int64_t)report->legs[leg].end);
        end_object(json);
    }
    end_array(json);
}

void print_proof(ww_printer *out, bool optimal, double lower_bound) {
    ww_print(out, optimal ? ", proved optimal" : ", not proved optimal; the lower bound is ");
    if (!optimal)
        print_cost(out, lower_bound);
    ww_print(out, ".\n");
}

static void print_stop(ww_printer *out, const char *before, const ww_listed_stop *stop) {
    for (int axis = 0; axis < stop->dimensions; axis++)
        ww_printf(out, "%s%d", axis ? "," : before, stop->at[axis]);
}

void print_tour(ww_printer *out, const tour_report *report, const char *unit) {
    const ww_tour *tour = report->tour;
    if (tour->outcome != WW_TOUR_FOUND) {
        ww_print(out, tour->outcome == WW_TOUR_BUDGET ? "The budget ran out" : "No tour");
        if (tour->outcome == WW_TOUR_TOO_LATE)
            ww_print(out, ": the first stop cannot be reached by its deadline");
        if (tour->no_way_from != tour->no_way_to) {
            print_stop(out, ": there is no route from ", &report->stops[tour->no_way_from]);
            print_stop(out, " to ", &report->stops[tour->no_way_to]);
        }
        ww_print(out, tour->no_way_from && tour->no_way_to ? " or back.\n" : ".\n");
        return;
    }
    for (size_t leg = 0; leg < report->leg_count; leg++) {
        uint32_t stop = report->legs[leg].stop;
        ww_printf(out, "Leg %zu:", leg + 1);
        print_stop(out, stop ? " to " : " home to ", &report->stops[stop]);
        ww_print(out, ", cost ");
        print_cost(out, report->legs[leg].cost);
        ww_print(out, ".\n");
    }
    ww_printf(out, "Tour of %zu stop%s", report->count - 1, plural(report->count - 1));
    print_stop(out, " from ", report->stops);
    ww_print(out, ": cost ");
    print_cost(out, tour->cost);
    ww_print(out, unit);
    print_proof(out, tour->optimal, tour->lower_bound);
}
