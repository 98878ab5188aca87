/* wendway field, on a 2D map. */
#include <inttypes.h>
#include <math.h>

#include "common/commands.h"
#include "common/grid_kinds.h"
#include "common/grid_options.h"
#include "common/output.h"
#include "common/terminal.h"

typedef struct field_answer {
    cli_call *call;
    grid_points sources, asked;
    ww_field field;
} field_answer;

static void put_next(json_writer *json, const char *key, const field_answer *found,
                     ww_point point) {
    ww_point next;
    if (ww_field_next(&found->field, point, &next))
        put_point(json, key, next);
    else
        put_null(json, key);
}

static void put_asked_cells(json_writer *json, const field_answer *found) {
    put_array(json, "cells");
    for (size_t i = 0; i < found->asked.count; i++) {
        ww_point point = found->asked.items[i];
        put_object(json, NULL);
        put_point(json, "at", point);
        put_number(json, "cost", ww_field_cost(&found->field, point));
        put_next(json, "next", found, point);
        end_object(json);
    }
    end_array(json);
}

static void put_cost_rows(json_writer *json, const field_answer *found, double *costs) {
    const ww_map *map = found->call->map;
    put_array(json, "costs");
    for (int32_t y = 0; y < map->height && !json->out->failed; y++) {
        ww_field_row_costs(&found->field, y, costs);
        put_array(json, NULL);
        for (int32_t x = 0; x < map->width; x++)
            if (costs[x] >= 1) /* nine places are then finer than the field itself, and quick */
                put_rounded(json, NULL, costs[x], 9);
            else
                put_number(json, NULL, costs[x]);
        end_array(json);
    }
    end_array(json);
}

static void put_next_rows(json_writer *json, const field_answer *found) {
    const ww_map *map = found->call->map;
    put_array(json, "next");
    for (int32_t y = 0; y < map->height && !json->out->failed; y++) {
        put_array(json, NULL);
        for (int32_t x = 0; x < map->width; x++)
            put_next(json, NULL, found, (ww_point){x, y});
        end_array(json);
    }
    end_array(json);
}

static ww_status put_source_rows(json_writer *json, const field_answer *found, ww_error *error) {
    const ww_field *field = &found->field;
    int32_t *winner = scratch(found->call, (size_t)field->width * field->height, sizeof *winner);
    if (!winner)
        return NO_MEMORY(error);
    TRY(ww_field_sources(field, winner, error));
    put_array(json, "sources");
    for (int32_t y = 0; y < field->height; y++) {
        put_array(json, NULL);
        for (int32_t x = 0; x < field->width; x++, winner++)
            put_number(json, NULL, *winner < 0 ? INFINITY : (double)*winner);
        end_array(json);
    }
    end_array(json);
    return WW_OK;
}

static ww_status field_json(void *user, json_writer *json, ww_error *error) {
    const field_answer *found = user;
    ww_field_summary summary = ww_field_summarize(&found->field);
    double *costs = scratch(found->call, summary.width, sizeof *costs);
    if (!costs)
        return NO_MEMORY(error);
    put_integer(json, "width", summary.width);
    put_integer(json, "height", summary.height);
    put_integer(json, "reached", summary.reached);
    put_number(json, "farthest", summary.farthest);
    if (found->asked.count)
        put_asked_cells(json, found);
    else
        put_cost_rows(json, found, costs);
    if (has_option(found->call, OPT_NEXT))
        put_next_rows(json, found);
    return has_option(found->call, OPT_SOURCES) ? put_source_rows(json, found, error) : WW_OK;
}

static void field_summary(void *user, ww_printer *out) {
    const field_answer *found = user;
    const ww_map *map = found->call->map;
    ww_field_summary summary = ww_field_summarize(&found->field);
    ww_printf(out, "Reached %" PRId64 " %s%s; the farthest costs ", summary.reached,
              map->rooms ? "room" : "cell", plural(summary.reached));
    print_cost(out, summary.farthest);
    ww_print(out, ".\n");
    for (size_t i = 0; i < found->asked.count; i++) {
        ww_point point = found->asked.items[i], next;
        double cost = ww_field_cost(&found->field, point);
        ww_printf(out, "%s: %s", name_point(map, point).text,
                  isfinite(cost) ? "cost " : "not reached");
        if (isfinite(cost))
            print_cost(out, cost);
        if (ww_field_next(&found->field, point, &next))
            ww_printf(out, ", next step %s", name_point(map, next).text);
        ww_print(out, "\n");
    }
}

static ww_status field_picture(void *user, ww_picture **picture, ww_error *error) {
    const field_answer *found = user;
    const ww_map *map = found->call->map;
    ww_map_layers layers = {.ends = &(ww_ends){0}, .field = &found->field};
    TRY(ww_map_draw(map, &layers, picture, error));
    for (size_t i = 0; i < found->sources.count; i++) {
        ww_point cell = ww_map_cell(map, found->sources.items[i]);
        ww_picture_mark(*picture, cell.x, cell.y, WW_MARK_CIRCLE, WW_COLOR_ROUTE, 'S');
    }
    return WW_OK;
}

static ww_status read_mask(cli_call *call, ww_raster *mask, ww_error *error) {
    *mask = (ww_raster){.depth = ww_grid_depth(call->map->grid)};
    TRY(array_option(call, OPT_FROM_MASK, &mask->layer, error));
    if (mask->depth && mask->layer.height == call->map->height)
        mask->layer.height = layer_rows(call->map);
    else
        mask->depth = 0; /* which a volume refuses */
    mask->z_stride = mask->layer.height * mask->layer.y_stride;
    return WW_OK;
}

ww_status field_2d(cli_call *call, ww_error *error) {
    field_answer found = {.call = call};
    bool has_mask = has_option(call, OPT_FROM_MASK);
    TRY((has_mask ? grid_points_option : grid_starts_option)(call, OPT_SOURCE, &found.sources,
                                                             error));
    TRY(grid_points_option(call, OPT_AT, &found.asked, error));
    ww_field_options options = ww_field_defaults();
    options.movement = grid_movement(call);
    apply_options(call, ww_field_options_table(), &options);
    TRY(avoid_option(call, &options.avoid, &options.avoid_count, error));
    ww_raster mask;
    if (has_mask)
        TRY(read_mask(call, &mask, error));
    options.source_mask = has_mask ? &mask : NULL;
    options.progress = progress_bar("Searching");
    TRY(ww_grid_cost_field(call->map->grid, found.sources.items, found.sources.count, &options,
                           &found.field, error));
    cli_answer answer = grid_answer(call, &found, field_picture);
    answer.json = field_json;
    answer.summary = field_summary;
    ww_status status = deliver(call, &answer, error);
    ww_field_release(&found.field);
    return status;
}
