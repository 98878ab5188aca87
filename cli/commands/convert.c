/* wendway convert. */
#include "commands/convert.h"

#include <string.h>

#include "common/commands.h"
#include "common/world_options.h"

typedef struct map_conversion {
    const ww_map *map;
    const char *format;
    const ww_box *area; /* of a world; NULL for the whole map */
    const cli_answer *facts;
    const char *text; /* the result, when it goes into JSON */
} map_conversion;

static ww_status write_map(void *user, ww_sink sink, ww_error *error) {
    const map_conversion *conversion = user;
    if (conversion->area)
        return ww_world_write_schem(conversion->map->world, conversion->area, sink, error);
    return ww_map_write(conversion->map, conversion->format, sink, error);
}

static ww_status convert_json(void *user, json_writer *json, ww_error *error) {
    const map_conversion *conversion = user;
    if (conversion->facts)
        TRY(conversion->facts->json(conversion->facts->user, json, error));
    put_string(json, "format", conversion->format);
    if (conversion->text)
        put_string(json, "text", conversion->text);
    return WW_OK;
}

static ww_status print_as_json(cli_call *call, map_conversion *conversion, ww_error *error) {
    ww_buffer text = {0};
    ww_sink sink = ww_buffer_sink(&text);
    ww_status status = write_map(conversion, sink, error);
    if (status == WW_OK && !sink.write(sink.user, "", 1))
        status = NO_MEMORY(error);
    conversion->text = (const char *)text.bytes;
    if (status == WW_OK && strlen(conversion->text) + 1 != text.size)
        status = BAD_USAGE(error, "%s is not text, so it needs -o FILE", conversion->format);
    if (status == WW_OK)
        status = deliver(call, &(cli_answer){.user = conversion, .json = convert_json}, error);
    ww_buffer_release(&text);
    return status;
}

/* ---- What a format cannot hold ---- */

/* A chunk is known or unknown as a whole. */
static void warn_of_unknown_ground(const ww_world *world, ww_box area) {
    for (int32_t z = area.min.z >> 4; z <= area.max.z >> 4; z++)
        for (int32_t x = area.min.x >> 4; x <= area.max.x >> 4; x++) {
            if (ww_world_block(world, (ww_cell){16 * x, 0, 16 * z}) != WW_BLOCK_UNKNOWN)
                continue;
            hold_warning("schem", "part of the area is not generated, and is written as air");
            return;
        }
}

/* ---- The command ---- */

static ww_status write_converted(cli_call *call, map_conversion *conversion, ww_error *error) {
    if (output_ends_in(call, ".json") ||
        (!has_option(call, OPT_OUTPUT) && has_option(call, OPT_JSON)))
        return print_as_json(call, conversion, error);
    TRY(write_output(call, write_map, conversion, error));
    if (!has_option(call, OPT_JSON) || !has_output_file(call))
        return WW_OK;
    return print_json(&(cli_answer){.user = conversion, .json = convert_json}, &call->out, error);
}

ww_status deliver_in_format(cli_call *call, const char *format, const cli_answer *facts,
                            ww_error *error) {
    map_conversion conversion = {.map = call->map, .format = format, .facts = facts};
    ww_box area;
    if (call->map->world && strcasecmp(format, "schem") == 0) {
        TRY(world_area_option(call, &area, error));
        conversion.area = &area;
    }
    TRY(write_converted(call, &conversion, error));
    if (conversion.area)
        warn_of_unknown_ground(call->map->world, area);
    return WW_OK;
}

ww_status convert_map(cli_call *call, ww_error *error) {
    const char *path = option_text(call, OPT_OUTPUT), *format = option_text(call, OPT_FORMAT);
    if (!format && path)
        format = ww_format_for_file(path);
    if (!format)
        return BAD_USAGE(error, "convert needs --format; `wendway convert --help` lists them");
    const char *loss = ww_map_write_loss(call->map, format);
    if (loss)
        hold_warning(format, loss);
    return deliver_in_format(call, format, NULL, error);
}
