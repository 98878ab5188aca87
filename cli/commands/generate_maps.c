/* From options to a generated map. */
#include "commands/generate.h"
#include "common/terminal.h"

static int64_t side(generate_request *request, int axis, int64_t fallback) {
    if (!request->size[axis])
        request->size[axis] = fallback;
    return request->size[axis];
}

ww_maze_options maze_options(generate_request *request) {
    ww_maze_options options = ww_maze_defaults();
    options.width = side(request, 0, options.width);
    options.height = side(request, 1, options.height);
    apply_options(request->call, ww_maze_options_table(), &options);
    options.seed = request->seed;
    options.progress = progress_bar("Carving");
    return options;
}

static ww_status make_maze(generate_request *request, ww_error *error) {
    const ww_host *host = &request->call->session->host;
    ww_maze_options options = maze_options(request);
    ww_grid *grid;
    TRY(ww_maze_generate(host, &options, &grid, error));
    TRY(ww_map_from_grid(host, grid, &request->map, error));
    request->map->format = request->generator->format;
    return WW_OK;
}

ww_level_options level_options(generate_request *request) {
    ww_level_options options = ww_level_defaults();
    options.width = side(request, 0, options.width);
    options.height = side(request, 1, options.height);
    apply_options(request->call, ww_level_options_table(), &options);
    options.seed = request->seed;
    options.progress = progress_bar("Carving");
    return options;
}

static ww_status make_level(generate_request *request, ww_error *error) {
    const ww_host *host = &request->call->session->host;
    ww_level_options options = level_options(request);
    ww_level *level;
    TRY(ww_level_generate(host, &options, &level, error));
    return ww_map_from_level(host, level, &request->map, error);
}

static ww_status make_quest(generate_request *request, ww_error *error) {
    const cli_call *call = request->call;
    ww_quest_recipe recipe = ww_quest_recipe_defaults();
    recipe.width = side(request, 0, recipe.width);
    recipe.height = side(request, 1, recipe.height);
    apply_options(call, ww_quest_recipe_table(), &recipe);
    recipe.seed = request->seed;
    ww_quest *quest;
    TRY(ww_quest_generate(&call->session->host, &recipe, &quest, error));
    return ww_map_from_quest(&call->session->host, quest, &request->map, error);
}

static ww_status make_cave(generate_request *request, ww_error *error) {
    const ww_host *host = &request->call->session->host;
    ww_cave_options options = ww_cave_defaults();
    options.width = side(request, 0, options.width);
    options.height = side(request, 1, options.height);
    options.depth = side(request, 2, options.width);
    apply_options(request->call, ww_cave_options_table(), &options);
    options.seed = request->seed;
    options.progress = progress_bar("Digging");
    TRY(ww_cave_generate(host, &options, &request->cave, error));
    return ww_map_from_world(host, request->cave.world, &request->map, error);
}

const generator_row generator_table[] = {
    {"maze", "text", 2, ww_maze_options_table, make_maze},
    {"level", "code", 2, ww_level_options_table, make_level},
    {"quest", "quest", 2, ww_quest_recipe_table, make_quest},
    {"cave", "schem", 3, ww_cave_options_table, make_cave},
    {0},
};
