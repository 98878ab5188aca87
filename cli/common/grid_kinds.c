#include "common/grid_kinds.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/grid_options.h"

static ww_status copy_costs(cli_call *call, const ww_grid *grid, ww_array *array, ww_error *error) {
    if (!grid)
        return BAD_USAGE(error, "this is a world, not a 2D map");
    int32_t width = ww_grid_width(grid), height = ww_grid_height(grid);
    double *costs = scratch(call, (size_t)width * height, sizeof *costs);
    if (!costs)
        return NO_MEMORY(error);
    for (int32_t y = 0; y < height; y++)
        ww_grid_row_costs(grid, y, costs + (size_t)y * width);
    *array = (ww_array){costs, WW_FLOAT64, width, height, sizeof *costs, width * sizeof *costs};
    return WW_OK;
}

ww_status array_option(cli_call *call, option_id id, ww_array *array, ww_error *error) {
    const char *path = option_text(call, id);
    ww_read_options options = ww_read_defaults();
    options.format = "table";
    options.header = options.index_column = WW_PRESENCE_NO;
    options.costs = "0=wall";
    ww_map *map = NULL;
    TRY(ww_map_open(&call->session->host, path, &options, &map, error));
    ww_status status = copy_costs(call, map->grid, array, error);
    ww_map_destroy(map);
    return at_place(path, status, error);
}

static ww_status set_step_costs(cli_call *call, ww_error *error) {
    ww_array table = {0};
    TRY(array_option(call, OPT_STEP_COSTS, &table, error));
    int64_t width = call->map->width, directions = table.width / width;
    if (table.height != call->map->height || (table.width != 4 * width && table.width != 8 * width))
        return BAD_USAGE(
            error,
            "--step-costs needs %d rows of %lld or %lld numbers, 4 or 8 for each cell, "
            "not %lld rows of %lld",
            call->map->height, 4 * (long long)width, 8 * (long long)width, (long long)table.height,
            (long long)table.width);
    ww_raster factors = {table, directions, .z_stride = table.x_stride};
    factors.layer.width = width;
    factors.layer.x_stride *= directions;
    return ww_grid_set_step_costs(call->map->grid, &factors, error);
}

static ww_status add_link(const cli_call *call, const char *text, ww_error *error) {
    char ends[100], *rest = NULL;
    const char *last = strrchr(text, ',');
    double cost = last ? strtod(last + 1, &rest) : 0;
    snprintf(ends, sizeof ends, "%.*s", last ? (int)(last - text) : 0, text);
    int32_t at[6];
    size_t axes = ww_grid_depth(call->map->grid) ? 3 : 2;
    if (!last || rest == last + 1 || *rest || parse_coordinates(ends, at, 6) != 2 * axes)
        return BAD_USAGE(error, "--link takes %s,COST, not '%.100s'",
                         axes == 3 ? "X,Y,Z,X,Y,Z" : "X,Y,X,Y", text);
    ww_point from, to;
    TRY(ww_map_point(call->map, at, "the link's start", &from, error));
    TRY(ww_map_point(call->map, at + axes, "the link's end", &to, error));
    return ww_grid_link(call->map->grid, from, to, cost, error);
}

ww_status shape_grid(cli_call *call, ww_error *error) {
    if (has_option(call, OPT_LAYERS))
        TRY(ww_map_split_layers(call->map, (int32_t)option_integer(call, OPT_LAYERS, 0), error));
    if (has_option(call, OPT_STEP_COSTS))
        TRY(set_step_costs(call, error));
    for (size_t i = 0; i < call->given_count; i++)
        if (call->given[i].id == OPT_LINK)
            TRY(add_link(call, call->given[i].text, error));
    return WW_OK;
}
