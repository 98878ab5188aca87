/* wendway batch, on a 2D map. */
#include "commands/batch.h"
#include "common/commands.h"
#include "common/grid_options.h"
#include "common/terminal.h"

typedef struct batch_answer {
    cli_call *call;
    batch_times times;
    const ww_query *queries;
    const ww_route *routes;
    size_t count;
} batch_answer;

static size_t longest_path(const batch_answer *batch) {
    size_t longest = 0;
    for (size_t i = 0; i < batch->count; i++) {
        size_t length = ww_route_cells(&batch->routes[i], NULL, 0);
        longest = length > longest ? length : longest;
    }
    return longest;
}

static ww_status batch_json(void *user, json_writer *json, ww_error *error) {
    const batch_answer *batch = user;
    bool paths = has_option(batch->call, OPT_PATHS);
    ww_point *cells = scratch(batch->call, paths ? longest_path(batch) : 0, sizeof *cells);
    if (!cells)
        return NO_MEMORY(error);
    put_batch_times(json, &batch->times);
    put_array(json, "results");
    for (const ww_route *route = batch->routes; route < batch->routes + batch->count; route++) {
        put_batch_result(json, route->outcome, route->cost, route->count);
        if (route->outcome == WW_FOUND && !route->optimal)
            put_bool(json, "optimal", false);
        if (paths)
            put_route_path(json, route, cells);
        if (has_option_named(batch->call, "trace"))
            put_trace(json, route);
        end_object(json);
    }
    end_array(json);
    return WW_OK;
}

static void batch_summary(void *user, ww_printer *out) {
    const batch_answer *batch = user;
    size_t found = 0;
    for (size_t i = 0; i < batch->count; i++) {
        const ww_route *route = &batch->routes[i];
        ww_query query = batch->queries[i];
        ww_printf(out, "%s to %s: %s", name_point(batch->call->map, query.from).text,
                  name_point(batch->call->map, query.to).text, ww_outcome_name(route->outcome));
        if (isfinite(route->cost)) {
            ww_print(out, ", cost ");
            print_cost(out, route->cost);
        }
        if (route->trace_count)
            ww_printf(out, ", %zu explored", route->trace_count);
        for (size_t j = 0; route->points && j < route->count; j++)
            ww_printf(out, "%s %s", j ? "" : ", by",
                      name_point(batch->call->map, route->points[j]).text);
        ww_print(out, "\n");
        found += route->outcome == WW_FOUND;
    }
    print_batch_total(out, found, batch->count, &batch->times);
}

static ww_status prepare(batch_answer *batch, ww_batch_options options, ww_error *error) {
    cli_call *call = batch->call;
    options.route.progress = progress_bar("Preparing");
    double began = now_ms(call);
    TRY(ww_grid_prepare_for_batch(call->map->grid, batch->queries, batch->count, &options,
                                  option_choice(call, OPT_PREPARE, WW_PREPARE_AUTO), error));
    batch->times.prepare_ms = call->index_ms + now_ms(call) - began;
    return WW_OK;
}

static ww_status answer_queries(batch_answer *batch, ww_error *error) {
    cli_call *call = batch->call;
    ww_batch_options options = ww_batch_defaults();
    TRY(grid_route_options(call, &options.route, error));
    apply_options(call, ww_batch_options_table(), &options);
    options.keep_points = has_option(call, OPT_PATHS);
    TRY(prepare(batch, options, error));
    options.route.progress = progress_bar("Searching"); /* in place of the bar for preparing */

    ww_batch routes;
    double began = now_ms(call);
    TRY(ww_grid_route_batch(call->map->grid, batch->queries, batch->count, &options, &routes,
                            error));
    batch->times.query_ms = now_ms(call) - began;
    batch->routes = routes.routes;
    cli_answer answer = {.user = batch,
                         .json = batch_json,
                         .summary = batch_summary,
                         .layer_rows = layer_rows(call->map)};
    ww_status status = deliver(call, &answer, error);
    ww_batch_release(&routes);
    return status;
}

ww_status batch_2d(cli_call *call, ww_error *error) {
    batch_answer batch = {.call = call};
    ww_query_list list;
    TRY(read_queries(call, &list, &batch.times, error));
    batch.queries = (const ww_query *)list.coordinates;
    batch.count = list.count;
    ww_status status = answer_queries(&batch, error);
    ww_queries_release(&list);
    return status;
}
