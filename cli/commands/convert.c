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

static bool is_same_cell(const ww_map *map, ww_point point, const ww_map *other, ww_point its) {
    ww_point a = ww_map_cell(map, point), b = ww_map_cell(other, its);
    return a.x == b.x && a.y == b.y;
}

/* Goals come back in reading order, so each is looked for from where the last one was. */
static bool keeps_marks(const ww_map *map, const ww_map *copy) {
    if (!copy || !copy->grid || copy->goal_count < map->goal_count ||
        (map->has_start && !(copy->has_start && is_same_cell(map, map->start, copy, copy->start))))
        return false;
    for (size_t i = 0, at = 0; i < map->goal_count; i++)
        for (size_t tried = 0; !is_same_cell(map, map->goals[i], copy, copy->goals[at]);) {
            if (++tried == copy->goal_count)
                return false;
            at = (at + 1) % copy->goal_count;
        }
    return true;
}

/* Reading the result back shows what any format keeps. */
static ww_status warn_of_lost_marks(const cli_call *call, const char *format, ww_error *error) {
    const ww_map *map = call->map;
    if (!map->has_start && !map->goal_count)
        return WW_OK;
    ww_buffer file = {0};
    ww_map *copy = NULL;
    ww_read_options options = ww_read_defaults();
    options.format = format;
    ww_status status = ww_map_write(map, format, ww_buffer_sink(&file), error);
    if (status == WW_OK)
        (void)ww_map_read(&map->host, file.bytes, file.size, &options, &copy, NULL);
    if (map->quest && !(copy && copy->quest))
        hold_warning(format, "this format does not keep a quest's letters and wake time");
    if (!keeps_marks(map, copy))
        hold_warning(format, "this format does not keep this map's start and goal marks");
    ww_map_destroy(copy);
    ww_buffer_release(&file);
    return status;
}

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
    TRY(warn_of_lost_marks(call, format, error));
    return deliver_in_format(call, format, NULL, error);
}
