/* wendway field, in a world. */
#include <math.h>

#include "common/commands.h"
#include "common/output.h"
#include "common/world_json.h"
#include "common/world_options.h"

typedef struct field_answer {
    cli_call *call;
    world_cells asked;
    ww_world_field field;
} field_answer;

/* `reached` may be NULL. */
static void put_reached(json_writer *json, const field_answer *found, ww_cell cell,
                        const ww_reached_cell *reached) {
    put_object(json, NULL);
    put_cell(json, "at", cell);
    put_number(json, "cost", reached ? reached->cost : INFINITY);
    const ww_reached_cell *previous = reached ? &found->field.cells[reached->previous] : NULL;
    if (previous != reached)
        put_cell(json, "previous", previous->cell);
    else
        put_null(json, "previous");
    end_object(json);
}

static ww_status field_json(void *user, json_writer *json, ww_error *error) {
    (void)error;
    const field_answer *found = user;
    put_integer(json, "reached", (int64_t)found->field.count);
    put_number(json, "farthest", found->field.cells[found->field.count - 1].cost);
    put_array(json, "cells");
    for (size_t i = 0; i < found->asked.count; i++)
        put_reached(json, found, found->asked.items[i],
                    ww_world_field_at(&found->field, found->asked.items[i]));
    for (size_t i = 0; !found->asked.count && i < found->field.count && !json->out->failed; i++)
        put_reached(json, found, found->field.cells[i].cell, &found->field.cells[i]);
    end_array(json);
    return WW_OK;
}

static void field_summary(void *user, ww_printer *out) {
    const field_answer *found = user;
    const ww_reached_cell *last = &found->field.cells[found->field.count - 1];
    ww_printf(out, "Reached %zu cell%s; the farthest is %d,%d,%d, at %.0f ticks.\n",
              found->field.count, plural(found->field.count), last->cell.x, last->cell.y,
              last->cell.z, last->cost);
    for (size_t i = 0; i < found->asked.count; i++) {
        ww_cell cell = found->asked.items[i];
        const ww_reached_cell *reached = ww_world_field_at(&found->field, cell);
        ww_printf(out, "%d,%d,%d: ", cell.x, cell.y, cell.z);
        if (reached)
            ww_printf(out, "%.0f ticks\n", reached->cost);
        else
            ww_print(out, "not reached\n");
    }
}

static ww_status field_picture(void *user, ww_picture **picture, ww_error *error) {
    const field_answer *found = user;
    return ww_world_draw_field(found->call->map->world, &found->field, picture, error);
}

ww_status field_world(cli_call *call, ww_error *error) {
    field_answer found = {.call = call};
    world_cells sources;
    ww_plan_options plan;
    TRY(world_starts_option(call, OPT_SOURCE, &sources, error));
    TRY(world_cells_option(call, OPT_AT, &found.asked, error));
    TRY(world_plan_options(call, &plan, error));
    ww_world_field_options options = ww_world_field_defaults();
    options.abilities = plan.abilities;
    options.progress = plan.progress;
    apply_options(call, ww_world_field_options_table(), &options);
    TRY(ww_world_cost_field(call->map->world, sources.items, sources.count, &options, &found.field,
                            error));
    cli_answer answer = {
        .user = &found, .json = field_json, .summary = field_summary, .draw = field_picture};
    ww_status status = deliver(call, &answer, error);
    ww_world_field_release(&found.field);
    return status;
}
