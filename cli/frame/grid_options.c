#include "frame/grid_options.h"

#include "frame/terminal.h"

ww_status grid_points_option(cli_call *call, option_id id, grid_points *points, ww_error *error) {
    const char *name = option_name(id);
    *points = (grid_points){scratch(call, option_count(call, id), sizeof(ww_point)), 0};
    if (!points->items)
        return NO_MEMORY(error);
    for (size_t i = 0; i < call->given_count; i++) {
        if (call->given[i].id != id)
            continue;
        int32_t at[2];
        if (!parse_coordinates(call->given[i].text, at, 2))
            return BAD_USAGE(error, "--%s takes X,Y on a 2D map, not '%s'", name,
                             call->given[i].text);
        ww_point point = {at[0], at[1]};
        const char *role = id == OPT_FROM ? "the start" : id == OPT_TO ? "the goal" : "the point";
        TRY(ww_map_check_point(call->map, point, role, error));
        if (!option_table()[id].repeats)
            points->count = 0;
        points->items[points->count++] = point;
    }
    return WW_OK;
}

ww_status grid_starts_option(cli_call *call, option_id id, grid_points *starts, ww_error *error) {
    if (has_option(call, id))
        return grid_points_option(call, id, starts, error);
    *starts = (grid_points){scratch(call, 1, sizeof(ww_point)), 1};
    if (!starts->items)
        return NO_MEMORY(error);
    return about_map(call, ww_map_start(call->map, starts->items, error), error);
}

ww_movement grid_movement(const cli_call *call) {
    ww_movement movement = ww_map_movement(call->map);
    apply_options(call, ww_movement_table(), &movement);
    return movement;
}

ww_route_options grid_route_options(const cli_call *call) {
    ww_route_options options = ww_route_defaults();
    options.movement = grid_movement(call);
    apply_options(call, ww_route_options_table(), &options);
    options.progress = progress_bar("Searching");
    return options;
}

ww_status load_index_option(cli_call *call, ww_error *error) {
    const char *path = option_text(call, OPT_INDEX);
    if (!path)
        return WW_OK;
    double began = now_ms(call);
    TRY(ww_grid_open_index(call->map->grid, path, error));
    call->index_ms = now_ms(call) - began;

    ww_movement wanted = grid_movement(call),
                built = ww_grid_index_summary(call->map->grid).movement;
    if (ww_grid_is_prepared(call->map->grid, &wanted))
        return WW_OK;
    return BAD_USAGE(
        error,
        "%.200s: the index is for another movement: --neighbors %d --corners %s --agent-size %d",
        path, built.neighbors, ww_corners_name(built.corners), built.agent_size);
}
