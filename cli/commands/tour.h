/* What `tour` on 2D maps, `tour` in worlds and `quest` share. */
#ifndef CLI_COMMANDS_TOUR_H
#define CLI_COMMANDS_TOUR_H

#include "common/call.h"
#include "common/json.h"

/* Ends a sentence about a cost with what is proved of it. */
void print_proof(ww_printer *out, bool optimal, double lower_bound);

/* Checks one stop, and may complete it. */
typedef ww_status stop_resolver(cli_call *call, ww_listed_stop *stop, ww_error *error);

/* A tour, whatever its map. */
typedef struct tour_report {
    ww_listed_stop *stops; /* the start, then the others as they were given; in scratch memory */
    size_t count;
    const ww_tour *tour;
    const ww_tour_leg *legs;
    size_t leg_count;
} tour_report;

/* Gathers --via and --stops, and leaves the first place for the start. */
ww_status gather_stops(cli_call *call, stop_resolver *resolve, tour_report *report,
                       ww_error *error);

/* All the members but "path". */
void put_tour(json_writer *json, const tour_report *report);

/* `unit` follows the total cost. */
void print_tour(ww_printer *out, const tour_report *report, const char *unit);

#endif
