/* wendway route, on a 2D map. */
#include <inttypes.h>

#include "commands/animate.h"
#include "common/commands.h"
#include "common/grid_options.h"
#include "common/output.h"

typedef struct route_answer {
    cli_call *call;
    ww_ends ends;
    ww_route route;
} route_answer;

static ww_status route_json(void *user, json_writer *json, ww_error *error) {
    const route_answer *found = user;
    const ww_route *route = &found->route;
    ww_point *cells = scratch(found->call, ww_route_cells(route, NULL, 0), sizeof *cells);
    if (!cells)
        return NO_MEMORY(error);
    put_string(json, "status", ww_outcome_name(route->outcome));
    put_number(json, "cost", route->cost);
    put_bool(json, "optimal", route->optimal);
    put_integer(json, "expanded", (int64_t)route->expanded);
    put_route_path(json, route, cells);
    if (has_option_named(found->call, "trace"))
        put_trace(json, route);
    return WW_OK;
}

static void route_summary(void *user, ww_printer *out) {
    const route_answer *found = user;
    const ww_route *route = &found->route;
    const ww_map *map = found->call->map;
    point_text start = name_point(map, found->ends.start),
               goal = name_point(map, found->ends.goals[0]);
    if (route->outcome == WW_BUDGET)
        ww_print(out, "The budget ran out.\n");
    else if (route->outcome != WW_FOUND && found->ends.goal_count > 1)
        ww_printf(out, "No route from %s to any goal.\n", start.text);
    else if (route->outcome != WW_FOUND)
        ww_printf(out, "No route from %s to %s.\n", start.text, goal.text);
    if (!route->count && route->outcome == WW_FOUND) { /* with --cost-only */
        ww_printf(out, "Route from %s: cost ", start.text);
        print_cost(out, route->cost);
        ww_print(out, ".\n");
    }
    if (!route->count)
        return;
    point_text end = name_point(map, route->points[route->count - 1]);
    size_t steps = (route->smoothed ? route->count : ww_route_cells(route, NULL, 0)) - 1;
    ww_printf(out, "%s from %s to %s: %zu %s%s, cost ",
              route->outcome == WW_FOUND ? "Route" : "Closest route", start.text, end.text, steps,
              route->smoothed ? "line" : "move", plural(steps));
    print_cost(out, route->cost);
    if (route->outcome == WW_FOUND && !route->optimal)
        ww_print(out, ", not proved the cheapest");
    if (has_option_named(found->call, "trace") || has_option_named(found->call, "algorithm"))
        ww_printf(out, ", %" PRIu64 " node%s expanded", route->expanded, plural(route->expanded));
    ww_print(out, ".\n");
}

static ww_status route_picture(void *user, ww_picture **picture, ww_error *error) {
    const route_answer *found = user;
    ww_map_layers layers = {.ends = &found->ends, .route = &found->route};
    return ww_map_draw(found->call->map, &layers, picture, error);
}

static ww_status find_and_deliver(ww_search *search, route_answer *found, ww_error *error) {
    cli_call *call = found->call;
    ww_route_options options;
    TRY(grid_route_options(call, &options, error));
    bool animated = has_option(call, OPT_ANIMATE) && can_animate(call);
    options.trace |= animated;
    TRY(ww_grid_route_any(search, found->ends.start, found->ends.goals, found->ends.goal_count,
                          &options, &found->route, error));
    if (animated)
        TRY(animate_search(call, &found->ends, &found->route, error));
    call->no_route = found->route.outcome != WW_FOUND;
    cli_answer answer = grid_answer(call, found, route_picture);
    answer.json = route_json;
    answer.summary = route_summary;
    return deliver(call, &answer, error);
}

ww_status route_2d(cli_call *call, ww_error *error) {
    route_answer found = {.call = call};
    TRY(grid_ends_option(call, &found.ends, error));
    ww_search *search = NULL;
    TRY(ww_search_create(call->map->grid, &search, error));
    ww_status status = find_and_deliver(search, &found, error);
    ww_search_destroy(search);
    return status;
}
