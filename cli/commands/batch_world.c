/* wendway batch, in a world. */
#include "commands/batch.h"
#include "commands/walk.h"
#include "common/commands.h"
#include "common/terminal.h"
#include "common/world_json.h"
#include "common/world_options.h"

typedef struct batch_answer {
    cli_call *call;
    batch_times times;
    ww_world_query *queries;
    const ww_plan *plans;
    ww_walk *walks; /* with --walk */
    size_t count;
} batch_answer;

static ww_status batch_json(void *user, json_writer *json, ww_error *error) {
    (void)error;
    const batch_answer *batch = user;
    put_batch_times(json, &batch->times);
    put_array(json, "results");
    for (size_t i = 0; i < batch->count; i++) {
        const ww_plan *plan = &batch->plans[i];
        put_batch_result(json, plan->outcome, plan->cost, plan->count);
        if (plan->outcome == WW_FOUND && !plan->optimal)
            put_bool(json, "optimal", false);
        if (has_option(batch->call, OPT_PATHS))
            put_steps(json, "path", plan->steps, plan->count);
        if (batch->walks)
            put_walk(json, plan, &batch->walks[i]);
        end_object(json);
    }
    end_array(json);
    return WW_OK;
}

static void batch_summary(void *user, ww_printer *out) {
    const batch_answer *batch = user;
    size_t found = 0;
    for (size_t i = 0; i < batch->count; i++) {
        const ww_plan *plan = &batch->plans[i];
        ww_cell from = batch->queries[i].from, to = batch->queries[i].goal.cell;
        ww_printf(out, "%d,%d,%d to %d,%d,%d: %s", from.x, from.y, from.z, to.x, to.y, to.z,
                  ww_outcome_name(plan->outcome));
        if (plan->count)
            ww_printf(out, ", %.0f ticks", plan->cost);
        for (size_t j = 0; has_option(batch->call, OPT_PATHS) && j < plan->count; j++) {
            ww_cell cell = plan->steps[j].cell;
            ww_printf(out, "%s %d,%d,%d", j ? "" : ", by", cell.x, cell.y, cell.z);
        }
        ww_print(out, "\n");
        if (batch->walks && plan->count)
            print_walk(out, &batch->walks[i]);
        found += plan->outcome == WW_FOUND;
    }
    print_batch_total(out, found, batch->count, &batch->times);
}

static ww_status load_queries(batch_answer *batch, ww_error *error) {
    ww_query_list list;
    TRY(read_queries(batch->call, &list, &batch->times, error));
    batch->count = list.count;
    batch->queries = scratch(batch->call, list.count, sizeof *batch->queries);
    ww_goal goal = world_goal(batch->call, (ww_cell){0});
    for (size_t i = 0; batch->queries && i < list.count; i++) {
        const int32_t *at = &list.coordinates[6 * i];
        goal.cell = (ww_cell){at[3], at[4], at[5]};
        batch->queries[i] = (ww_world_query){{at[0], at[1], at[2]}, goal};
    }
    ww_queries_release(&list);
    return batch->queries ? WW_OK : NO_MEMORY(error);
}

static ww_status preload(batch_answer *batch, unsigned threads, ww_error *error) {
    cli_call *call = batch->call;
    ww_progress progress = progress_bar("Decoding");
    double began = now_ms(call);
    TRY(ww_world_preload(call->map->world, NULL, threads, &progress, error));
    batch->times.load_ms += now_ms(call) - began;
    return WW_OK;
}

static ww_status walk_all(batch_answer *batch, const ww_plan_options *options, ww_error *error) {
    if (!(batch->walks = scratch(batch->call, batch->count, sizeof *batch->walks)))
        return NO_MEMORY(error);
    for (size_t i = 0; i < batch->count; i++) {
        TRY(walk_route(batch->call, batch->queries[i].from, &batch->plans[i], options,
                       &batch->walks[i], error));
        /* A query without a route is an answer, but a route that cannot be walked is a failure. */
        batch->call->no_route |=
            batch->plans[i].outcome == WW_FOUND && batch->walks[i].end != WW_FOLLOW_ARRIVED;
    }
    return WW_OK;
}

ww_status batch_world(cli_call *call, ww_error *error) {
    batch_answer batch = {.call = call};
    ww_world_batch_options options = ww_world_batch_defaults();
    apply_options(call, ww_world_batch_options_table(), &options);
    options.keep_steps = has_option(call, OPT_PATHS) || has_option(call, OPT_WALK);
    TRY(load_queries(&batch, error));
    if (has_option(call, OPT_PRELOAD))
        TRY(preload(&batch, options.threads, error));
    TRY(world_plan_options(call, &options.plan, error));

    ww_world_batch plans = {0};
    double began = now_ms(call);
    TRY(ww_world_prepare_for_batch(call->map->world, batch.queries, batch.count, &options,
                                   option_choice(call, OPT_PREPARE, WW_PREPARE_AUTO), error));
    batch.times.prepare_ms = now_ms(call) - began;
    began = now_ms(call);
    TRY(ww_world_route_batch(call->map->world, batch.queries, batch.count, &options, &plans,
                             error));
    batch.times.query_ms = now_ms(call) - began;
    batch.plans = plans.plans;
    cli_answer answer = {.user = &batch, .json = batch_json, .summary = batch_summary};
    ww_status status = has_option(call, OPT_WALK) ? walk_all(&batch, &options.plan, error) : WW_OK;
    if (status == WW_OK)
        status = deliver(call, &answer, error);
    ww_world_batch_release(&plans);
    return status;
}
