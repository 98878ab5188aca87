/* Cost fields: a search with no goal, and a record of what it expanded. */
#include <math.h>

#include "base/error.h"
#include "base/options.h"
#include "voxel/plan/endpoints.h"
#include "voxel/plan/planner.h"
#include "wendway/world_batch.h"

static ww_status spread(ww_astar *search, const ww_cell *sources, size_t count,
                        const ww_world_field_options *options, ww_error *error) {

    WW_TRY(ww_cost_model_make(&options->abilities, &search->model, error));
    if (!(options->max_cost >= 0))
        return WW_FAIL(error, WW_BAD_ARGUMENT, "`max_cost` cannot be negative");
    if (search->model.abilities.fly)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "a field cannot use `fly`");
    if (search->model.works && options->max_cost == INFINITY)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "a field that digs or places needs `max_cost`");
    for (size_t i = 0; i < count; i++)
        WW_TRY(ww_check_start(search->reader.world, &search->model, "start", sources[i], error));
    ww_astar_reset_without_goal(search,
                                (uint32_t)WW_MIN(options->max_cost * WW_TICK, WW_MAX_ROUTE_COST));
    search->goals.anywhere = true; /* every cell counts, even at the bottom of an idle dive */
    for (size_t i = 0; i < count; i++)
        ww_astar_add_start(search, sources[i]);
    return ww_astar_exhaust(search, &options->progress, error);
}

/* `numbers` holds each cell's index, plus 1. */
static bool collect(ww_world_field *field, const ww_astar *search) {
    field->cells =
        ww_allocate(&field->allocator, search->expanded_labels.count, sizeof *field->cells);
    field->numbers = ww_allocate_zeroed(&field->allocator, 1, sizeof *field->numbers);
    if (!field->cells || !field->numbers)
        return false;
    for (size_t i = 0; i < search->expanded_labels.count; i++) {
        const ww_label *label = &search->labels.items[search->expanded_labels.items[i]];
        ww_cell cell = ww_astar_cell(search, label->at);
        uint32_t index = (uint32_t)field->count, previous = index;
        if (ww_cell_table_get(field->numbers, cell))
            continue;
        if (label->parent)
            previous =
                ww_cell_table_get(field->numbers,
                                  ww_astar_cell(search, search->labels.items[label->parent].at)) -
                1;
        field->cells[field->count++] =
            (ww_reached_cell){cell, previous, (double)label->cost / WW_TICK};
        if (!ww_cell_table_set(&field->allocator, field->numbers, cell, index + 1))
            return false;
    }
    return true;
}

ww_status ww_world_cost_field(const ww_world *world, const ww_cell *sources, size_t source_count,
                              const ww_world_field_options *options, ww_world_field *field,
                              ww_error *error) {
    *field = (ww_world_field){.allocator = world->host.allocator};
    WW_TRY(ww_world_field_options_check(options, error));
    ww_world_field_options chosen = options ? *options : ww_world_field_defaults();
    ww_planner *planner;
    WW_TRY(ww_planner_create(world, &planner, error));
    ww_status status = spread(&planner->search, sources, source_count, &chosen, error);
    if (status == WW_OK && !collect(field, &planner->search)) {
        ww_world_field_release(field);
        status = ww_fail_memory(error);
    }
    ww_planner_destroy(planner);
    return status;
}

const ww_reached_cell *ww_world_field_at(const ww_world_field *field, ww_cell cell) {
    uint32_t number = ww_cell_table_get(field->numbers, cell);
    return number ? &field->cells[number - 1] : NULL;
}

void ww_world_field_release(ww_world_field *field) {
    if (!field)
        return;
    ww_allocator allocator = field->allocator;
    ww_release(&allocator, field->cells);
    ww_release(&allocator, field->numbers ? field->numbers->entries : NULL);
    ww_release(&allocator, field->numbers);
    *field = (ww_world_field){0};
}
