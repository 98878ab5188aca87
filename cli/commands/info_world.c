/* wendway info, on a world. */
#include <inttypes.h>

#include "common/commands.h"
#include "common/output.h"
#include "common/world_json.h"
#include "common/world_options.h"

typedef struct world_info {
    const ww_map *map;
    const ww_world_facts *facts;
    ww_world_summary summary;
    ww_cell size;
    ww_cell *asked;
    size_t asked_count;
} world_info;

static const char *unless_empty(const char *text) {
    return text && *text ? text : NULL;
}

static void put_blocks(json_writer *json, const world_info *info) {
    put_array(json, "blocks");
    for (const ww_cell *cell = info->asked; cell < info->asked + info->asked_count; cell++) {
        char text[WW_BLOCK_TEXT_SIZE];
        ww_block block = ww_world_block(info->map->world, *cell);
        put_object(json, NULL);
        ww_world_block_name(info->map->world, block, text);
        put_string(json, "name", text);
        ww_world_block_text(info->map->world, block, text);
        put_string(json, "state", text);
        put_cell(json, "at", *cell);
        end_object(json);
    }
    end_array(json);
}

static ww_status info_json(void *user, json_writer *json, ww_error *error) {
    (void)error;
    const world_info *info = user;
    const ww_world_facts *facts = info->facts;
    put_string(json, "format", info->map->format);
    put_string(json, "name", unless_empty(facts->name));
    put_string(json, "version", unless_empty(facts->version));
    if (facts->data_version)
        put_integer(json, "data_version", facts->data_version);
    else
        put_null(json, "data_version");
    put_string(json, "dimension", facts->dimension);
    put_integer(json, "width", info->size.x);
    put_integer(json, "height", info->size.y);
    put_integer(json, "length", info->size.z);
    put_box(json, info->summary.extent);
    put_integer(json, "chunks", info->summary.chunks);
    if (facts->has_spawn)
        put_cell(json, "spawn", facts->spawn);
    else
        put_null(json, "spawn");
    put_blocks(json, info);
    return WW_OK;
}

static void print_fact(ww_printer *out, const char *label, const char *value) {
    if (unless_empty(value))
        ww_printf(out, "%-10s %s\n", label, value);
}

static void info_summary(void *user, ww_printer *out) {
    const world_info *info = user;
    const ww_world_facts *facts = info->facts;
    ww_cell min = info->summary.extent.min, max = info->summary.extent.max;
    print_fact(out, "Format", info->map->format);
    print_fact(out, "Name", facts->name);
    if (facts->data_version || facts->version[0])
        ww_printf(out, "Version    %s%s(DataVersion %d)\n", facts->version,
                  facts->version[0] ? " " : "", facts->data_version);
    print_fact(out, "Dimension", facts->dimension);
    if (info->summary.chunks)
        ww_printf(out, "Size       %d x %d x %d blocks, from %d,%d,%d to %d,%d,%d\n", info->size.x,
                  info->size.y, info->size.z, min.x, min.y, min.z, max.x, max.y, max.z);
    ww_printf(out, "Chunks     %" PRId64 "\n", info->summary.chunks);
    if (facts->has_spawn)
        ww_printf(out, "Spawn      %d,%d,%d\n", facts->spawn.x, facts->spawn.y, facts->spawn.z);
    for (const ww_cell *cell = info->asked; cell < info->asked + info->asked_count; cell++) {
        char text[WW_BLOCK_TEXT_SIZE];
        ww_world_block_text(info->map->world, ww_world_block(info->map->world, *cell), text);
        ww_printf(out, "At %d,%d,%d: %s\n", cell->x, cell->y, cell->z, text);
    }
}

/* X,Z asks for the block that makes the surface there. */
static ww_cell asked_cell(const ww_world *world, const char *text) {
    int32_t numbers[3];
    if (parse_coordinates(text, numbers, 3) == 3)
        return (ww_cell){numbers[0], numbers[1], numbers[2]};
    ww_cell cell = {numbers[0], 0, numbers[1]};
    ww_world_top(world, cell.x, cell.z, WW_TRAIT_SOLID | WW_TRAIT_WATER | WW_TRAIT_LAVA, &cell.y);
    return cell;
}

ww_status info_world(cli_call *call, ww_error *error) {
    const ww_world *world = call->map->world;
    world_info info = {.map = call->map,
                       .facts = ww_world_facts_of(world),
                       .asked_count = option_count(call, OPT_AT)};
    info.asked = scratch(call, info.asked_count + 1, sizeof *info.asked);
    if (!info.asked)
        return NO_MEMORY(error);
    for (size_t i = 0; i < info.asked_count; i++)
        info.asked[i] = asked_cell(world, option_text_at(call, OPT_AT, i));
    TRY(summarize_world(call, &info.summary, error));
    ww_box box = info.summary.extent;
    info.size =
        (ww_cell){box.max.x - box.min.x + 1, box.max.y - box.min.y + 1, box.max.z - box.min.z + 1};
    return deliver(call, &(cli_answer){.user = &info, .json = info_json, .summary = info_summary},
                   error);
}
