/* From options to a generated map. */
#include "commands/generate.h"
#include "frame/terminal.h"

static int64_t side(cli_order *order, int axis, int64_t fallback) {
    if (!order->size[axis])
        order->size[axis] = fallback;
    return order->size[axis];
}

ww_maze_options maze_options(cli_order *order) {
    ww_maze_options options = ww_maze_defaults();
    options.width = side(order, 0, options.width);
    options.height = side(order, 1, options.height);
    apply_options(order->call, ww_maze_options_table(), &options);
    options.seed = order->seed;
    options.progress = progress_bar("Carving");
    return options;
}

static ww_status make_maze(cli_order *order, ww_error *error) {
    const ww_host *host = &order->call->session->host;
    ww_maze_options options = maze_options(order);
    ww_grid *grid;
    TRY(ww_maze_generate(host, &options, &grid, error));
    TRY(ww_map_from_grid(host, grid, &order->map, error));
    order->map->format = order->product->format;
    return WW_OK;
}

ww_level_options level_options(cli_order *order) {
    ww_level_options options = ww_level_defaults();
    options.width = side(order, 0, options.width);
    options.height = side(order, 1, options.height);
    apply_options(order->call, ww_level_options_table(), &options);
    options.seed = order->seed;
    options.progress = progress_bar("Carving");
    return options;
}

static ww_status make_level(cli_order *order, ww_error *error) {
    const ww_host *host = &order->call->session->host;
    ww_level_options options = level_options(order);
    ww_level *level;
    TRY(ww_level_generate(host, &options, &level, error));
    return ww_map_from_level(host, level, &order->map, error);
}

static ww_status make_quest(cli_order *order, ww_error *error) {
    const cli_call *call = order->call;
    ww_quest_recipe recipe = ww_quest_recipe_defaults();
    recipe.width = side(order, 0, recipe.width);
    recipe.height = side(order, 1, recipe.height);
    apply_options(call, ww_quest_recipe_table(), &recipe);
    recipe.seed = order->seed;
    ww_quest *quest;
    TRY(ww_quest_generate(&call->session->host, &recipe, &quest, error));
    return ww_map_from_quest(&call->session->host, quest, &order->map, error);
}

static ww_status make_cave(cli_order *order, ww_error *error) {
    const ww_host *host = &order->call->session->host;
    ww_cave_options options = ww_cave_defaults();
    options.width = side(order, 0, options.width);
    options.height = side(order, 1, options.height);
    options.depth = side(order, 2, options.width);
    apply_options(order->call, ww_cave_options_table(), &options);
    options.seed = order->seed;
    options.progress = progress_bar("Digging");
    TRY(ww_cave_generate(host, &options, &order->cave, error));
    return ww_map_from_world(host, order->cave.world, &order->map, error);
}

const product_row product_table[] = {
    {"maze", "text", 2, ww_maze_options_table, make_maze},
    {"level", "code", 2, ww_level_options_table, make_level},
    {"quest", "quest", 2, ww_quest_recipe_table, make_quest},
    {"cave", "schem", 3, ww_cave_options_table, make_cave},
    {0},
};
