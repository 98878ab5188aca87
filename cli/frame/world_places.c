#include "frame/world_places.h"

#include "frame/terminal.h"

static int32_t least(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static int32_t most(int32_t a, int32_t b) {
    return a > b ? a : b;
}

ww_status summarize_world(const call *call, ww_world_summary *summary, ww_error *error) {
    ww_progress progress = progress_bar("Reading chunks");
    ww_status status = ww_world_summarize(call->map->world, &progress, summary, error);
    end_progress();
    return status;
}

ww_status world_area_option(const call *call, ww_box *area, ww_error *error) {
    const char *text = option_text(call, OPT_AREA);
    if (!text) {
        ww_world_summary summary;
        TRY(summarize_world(call, &summary, error));
        *area = summary.extent;
        return summary.chunks
                   ? WW_OK
                   : about_map(call, BAD_USAGE(error, "no chunk is fully generated"), error);
    }
    int32_t numbers[6];
    size_t count = parse_coordinates(text, numbers, 6);
    if (count != 4 && count != 6)
        return BAD_USAGE(error, "--area needs X,Z,X,Z or X,Y,Z,X,Y,Z, not '%.100s'", text);
    ww_cell a = {numbers[0], WW_WORLD_MIN_Y, numbers[1]},
            b = {numbers[2], WW_WORLD_MAX_Y, numbers[3]};
    if (count == 6) {
        a = (ww_cell){numbers[0], numbers[1], numbers[2]};
        b = (ww_cell){numbers[3], numbers[4], numbers[5]};
    }
    *area = (ww_box){{least(a.x, b.x), least(a.y, b.y), least(a.z, b.z)},
                     {most(a.x, b.x), most(a.y, b.y), most(a.z, b.z)}};
    return WW_OK;
}

void put_box(json *json, ww_box box) {
    if (box.min.x > box.max.x) {
        put_null(json, "min");
        put_null(json, "max");
        return;
    }
    put_xyz(json, "min", box.min.x, box.min.y, box.min.z);
    put_xyz(json, "max", box.max.x, box.max.y, box.max.z);
}
