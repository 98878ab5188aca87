/* wendway show, on a 2D map. */
#include "common/commands.h"
#include "common/output.h"

/* The maze as an array: rows of characters, a string for each cell of the grid. */
static ww_status show_json(void *user, json_writer *json, ww_error *error) {
    cli_call *call = user;
    int32_t width = ww_grid_width(call->map->grid), height = ww_grid_height(call->map->grid);
    uint32_t *characters = scratch(call, width, sizeof *characters);
    if (!characters)
        return NO_MEMORY(error);
    put_integer(json, "width", width);
    put_integer(json, "height", height);
    put_array(json, "maze");
    for (int32_t y = 0; y < height && !json->out->failed; y++) {
        ww_map_row_characters(call->map, y, characters);
        put_array(json, NULL);
        for (int32_t x = 0; x < width; x++)
            put_character(json, NULL, characters[x]);
        end_array(json);
    }
    end_array(json);
    return WW_OK;
}

static ww_status show_picture(void *user, ww_picture **picture, ww_error *error) {
    const cli_call *call = user;
    if (call->map->quest && (output_ends_in(call, ".svg") || output_ends_in(call, ".png")))
        return ww_quest_draw(call->map->quest, NULL, picture, error);
    return ww_map_draw(call->map, NULL, picture, error);
}

ww_status show_2d(cli_call *call, ww_error *error) {
    cli_answer answer = grid_answer(call, call, show_picture);
    answer.json = show_json;
    answer.picture_is_answer = true;
    return deliver(call, &answer, error);
}
