/* wendway show, on a world. */
#include "common/commands.h"
#include "common/output.h"
#include "common/terminal.h"
#include "common/world_json.h"
#include "common/world_options.h"

typedef struct world_view {
    const ww_world *world;
    ww_box area;
} world_view;

/* A row for each z, with the y of each column's highest solid block. */
static ww_status show_json(void *user, json_writer *json, ww_error *error) {
    const world_view *view = user;
    ww_box area = view->area;
    if (((double)area.max.x - area.min.x + 1) * ((double)area.max.z - area.min.z + 1) >
        WW_PICTURE_MAX_CELLS)
        return BAD_USAGE(error, "the area has more than %d columns; choose a part with --area",
                         WW_PICTURE_MAX_CELLS);
    put_box(json, area);
    put_array(json, "heights");
    for (int64_t z = area.min.z; z <= area.max.z && !json->out->failed; z++) {
        put_array(json, NULL);
        for (int64_t x = area.min.x; x <= area.max.x; x++) {
            int32_t y = 0;
            if (ww_world_top(view->world, (int32_t)x, (int32_t)z, WW_TRAIT_SOLID, &y))
                put_integer(json, NULL, y);
            else
                put_null(json, NULL);
        }
        end_array(json);
    }
    end_array(json);
    return WW_OK;
}

static ww_status show_picture(void *user, ww_picture **picture, ww_error *error) {
    const world_view *view = user;
    ww_progress progress = progress_bar("Drawing");
    ww_status status = ww_world_draw_top(view->world, &view->area, &progress, picture, error);
    end_progress();
    return status;
}

ww_status show_world(cli_call *call, ww_error *error) {
    world_view view = {.world = call->map->world};
    TRY(world_area_option(call, &view.area, error));
    if (!has_option(call, OPT_AREA))
        view.area.max.y = WW_WORLD_MAX_Y;
    cli_answer answer = {.user = &view,
                         .json = show_json,
                         .draw = show_picture,
                         .width = (int64_t)view.area.max.x - view.area.min.x + 1,
                         .height = (int64_t)view.area.max.z - view.area.min.z + 1,
                         .picture_is_answer = true};
    return deliver(call, &answer, error);
}
