#include "formats/minecraft/formats.h"

#include "formats/minecraft/schematic.h"
#include "wendway/maze.h"

static void adopt_world(ww_map *map, ww_world *world) {
    map->world = world;
    map->format = world->facts.format ? world->facts.format : ww_schem_format.name;
}

ww_status ww_map_from_world(const ww_host *host, ww_world *world, ww_map **map, ww_error *error) {
    ww_status status = ww_map_create(host, NULL, map, error);
    if (status == WW_OK)
        adopt_world(*map, world);
    else
        ww_world_destroy(world);
    return status;
}

static bool sniff_nbt(ww_span bytes) {
    return ww_looks_like_nbt((const uint8_t *)bytes.at, bytes.size);
}

static bool sniff_region(ww_span bytes) {
    return ww_looks_like_region((const uint8_t *)bytes.at, bytes.size);
}

static ww_status read_world(ww_span bytes, const ww_read_options *options, ww_map *map,
                            ww_error *error) {
    ww_world *world = NULL;
    WW_TRY(ww_world_read(&map->host, bytes.at, bytes.size, &world, error));
    ww_world_on_warning(world, options->warn, options->warn_user);
    adopt_world(map, world);
    return WW_OK;
}

static ww_status write_schem(const ww_map *map, ww_printer *out, ww_error *error) {
    if (map->world)
        return ww_world_write_schem(map->world, NULL, out->sink, error);
    ww_world *built = NULL;
    WW_TRY(ww_world_from_walls(&map->host, map->grid, &built, error));
    ww_status status = ww_world_write_schem(built, NULL, out->sink, error);
    ww_world_destroy(built);
    return status;
}

const ww_format ww_schem_format = {.name = "schem",
                                   .extension = ".schem",
                                   .sniff = sniff_nbt,
                                   .read = read_world,
                                   .write = write_schem};
const ww_format ww_litematic_format = {.name = "litematic", .read = read_world};
const ww_format ww_structure_format = {.name = "structure", .read = read_world};
const ww_format ww_schematic_format = {.name = "schematic", .read = read_world};
const ww_format ww_anvil_format = {.name = "anvil", .sniff = sniff_region, .read = read_world};
