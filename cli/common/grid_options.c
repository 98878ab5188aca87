#include "common/grid_options.h"

#include <stdio.h>

#include "common/terminal.h"

static ww_status read_point(const cli_call *call, option_id id, const char *text, ww_point *point,
                            ww_error *error) {
    int32_t at[3];
    bool is_volume = ww_grid_depth(call->map->grid) > 0;
    if (parse_coordinates(text, at, 3) != 2 + (size_t)is_volume)
        return BAD_USAGE(error, "--%s takes %s, not '%s'", option_name(id),
                         is_volume ? "X,Y,Z in a volume" : "X,Y on a 2D map", text);
    const char *role = id == OPT_FROM ? "the start" : id == OPT_TO ? "the goal" : "the point";
    ww_status status = ww_map_point(call->map, at, role, point, error);
    return id == OPT_TO && !is_volume && has_option_named(call, "nearest") ? WW_OK : status;
}

point_text name_point(const ww_map *map, ww_point point) {
    point_text name;
    int32_t rows = layer_rows(map);
    if (rows)
        snprintf(name.text, sizeof name.text, "%d,%d,%d", point.x, point.y % rows, point.y / rows);
    else
        snprintf(name.text, sizeof name.text, "%d,%d", point.x, point.y);
    return name;
}

ww_status grid_points_option(cli_call *call, option_id id, grid_points *points, ww_error *error) {
    *points = (grid_points){scratch(call, option_count(call, id), sizeof(ww_point)), 0};
    if (!points->items)
        return NO_MEMORY(error);
    for (size_t i = 0; i < call->given_count; i++) {
        if (call->given[i].id != id)
            continue;
        ww_point point;
        TRY(read_point(call, id, call->given[i].text, &point, error));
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

ww_status grid_ends_option(cli_call *call, ww_ends *ends, ww_error *error) {
    grid_points from, to;
    TRY(grid_points_option(call, OPT_FROM, &from, error));
    TRY(grid_points_option(call, OPT_TO, &to, error));
    *ends = (ww_ends){.has_start = from.count > 0, .goals = to.items, .goal_count = to.count};
    if (from.count)
        ends->start = from.items[0];
    return about_map(call, ww_map_ends(call->map, ends, error), error);
}

ww_status avoid_option(cli_call *call, const ww_point **cells, size_t *count, ww_error *error) {
    grid_points points = {0};
    for (size_t i = 0; i < call->given_count && !points.items; i++)
        if (strcmp(option_name(call->given[i].id), "avoid") == 0)
            TRY(grid_points_option(call, call->given[i].id, &points, error));
    *cells = points.items;
    *count = points.count;
    return WW_OK;
}

ww_movement grid_movement(const cli_call *call) {
    ww_movement movement = ww_movement_defaults();
    double sides[3] = {1, 1, 1};
    if (has_option(call, OPT_SPACING))
        parse_spacing(option_text(call, OPT_SPACING), sides);
    movement.spacing_x = sides[0];
    movement.spacing_y = sides[1];
    movement.spacing_z = sides[2];
    apply_options(call, ww_movement_table(), &movement);
    ww_map_fill_movement(call->map, &movement);
    return movement;
}

ww_status grid_route_options(cli_call *call, ww_route_options *options, ww_error *error) {
    *options = ww_route_defaults();
    options->movement = grid_movement(call);
    apply_options(call, ww_route_options_table(), options);
    options->progress = progress_bar("Searching");
    return avoid_option(call, &options->avoid, &options->avoid_count, error);
}

#define MOVEMENT_TEXT_SIZE 256
#define APPEND(text, ...)                                                                          \
    snprintf((text) + strlen(text), MOVEMENT_TEXT_SIZE - strlen(text), __VA_ARGS__)

/* The options that give this movement, each after a space. */
static void spell_movement(const ww_movement *movement, char text[MOVEMENT_TEXT_SIZE]) {
    size_t length = 0;
    const char *hex = ww_choice_word(ww_find_option(ww_movement_table(), "hex", &(size_t){0})->form,
                                     movement->hex, &length);
    snprintf(text, MOVEMENT_TEXT_SIZE, " --neighbors %d --corners %s --agent-size %d",
             movement->neighbors, ww_corners_name(movement->corners), movement->agent_size);
    if (movement->agent_radius)
        APPEND(text, " --agent-radius %g", movement->agent_radius);
    if (movement->hex)
        APPEND(text, " --hex %.*s", (int)length, hex);
    if (movement->step_cost == WW_STEP_COST_MEAN)
        APPEND(text, " --step-cost mean");
    if (movement->spacing_x != 1 || movement->spacing_y != 1 || movement->spacing_z != 1)
        APPEND(text, " --spacing %g,%g,%g", movement->spacing_x, movement->spacing_y,
               movement->spacing_z);
    if (movement->diagonal_length)
        APPEND(text, " --diagonal-length %g", movement->diagonal_length);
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
    char options[MOVEMENT_TEXT_SIZE];
    spell_movement(&built, options);
    return BAD_USAGE(error, "%.200s: the index is for another movement:%s", path, options);
}
