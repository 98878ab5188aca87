/* Sponge's .schem, versions 1 to 3. */
#include "base/error.h"
#include "formats/minecraft/schematic.h"
#include "voxel/world/warnings.h"

enum { NEWEST_VERSION = 3, DATA_VERSION_OF_VERSION_1 = 1631, MOST_PALETTE_INDEX = 1 << 20 };

/* Numbers that the palette skips are left as WW_BLOCK_UNKNOWN. */
static ww_status read_palette(const ww_tag *names, ww_schematic *schematic, ww_error *error) {
    const ww_world *world = schematic->world;
    WW_EACH_TAG(entry, names) {
        int32_t index = ww_tag_int(entry, -1);
        if (index < 0 || index >= MOST_PALETTE_INDEX)
            return WW_FAIL(error, WW_BAD_DATA, "a palette entry has the number %d", (int)index);
        while (schematic->palette.count <= (size_t)index)
            if (!WW_APPEND(&world->host.allocator, &schematic->palette, WW_BLOCK_UNKNOWN))
                return ww_fail_memory(error);
        WW_TRY(ww_world_block_from_text(world, ww_tag_name(entry), world->facts.data_version,
                                        &schematic->palette.items[index], error));
    }
    return WW_OK;
}

static ww_status read_varints(const ww_tag *data, ww_schematic *schematic, ww_error *error) {
    const uint8_t *at = data->data, *end = at + data->length;
    const ww_brick brick = schematic->brick;
    const ww_block *palette = schematic->palette.items;
    for (size_t i = 0; i < brick.count; i++) {
        uint64_t index = 0;
        unsigned shift = 0;
        do {
            if (at == end)
                return ww_brick_fail_count(&brick, "short", error);
            index |= (uint64_t)(*at & 127) << shift;
            shift += 7;
        } while (*at++ & 128 && shift < 35);
        if (index >= schematic->palette.count || palette[index] == WW_BLOCK_UNKNOWN)
            return WW_FAIL(error, WW_BAD_DATA,
                           "block %zu has the number %llu, which the palette lacks", i,
                           (unsigned long long)index);
        brick.blocks[i] = palette[index];
    }
    return at == end ? WW_OK : ww_brick_fail_count(&brick, "long", error);
}

ww_status ww_read_sponge(const ww_tag *root, ww_schematic *schematic, ww_error *error) {
    int32_t version = ww_tag_int(ww_tag_child(root, "Version"), 2);
    if (version > NEWEST_VERSION)
        return WW_FAIL(error, WW_BAD_DATA, "unknown .schem version %d", (int)version);
    ww_facts_set_version(&schematic->world->facts,
                         ww_tag_int(ww_tag_child(root, "DataVersion"),
                                    version == 1 ? DATA_VERSION_OF_VERSION_1 : 0));
    WW_TRY(ww_brick_read_sides(root, &schematic->brick, error));
    const ww_tag *nest = ww_tag_get(root, "Blocks", WW_TAG_COMPOUND);
    const ww_tag *names = ww_tag_get(nest ? nest : root, "Palette", WW_TAG_COMPOUND);
    const ww_tag *data =
        ww_tag_get(nest ? nest : root, nest ? "Data" : "BlockData", WW_TAG_BYTE_ARRAY);
    if (!names || !data)
        return WW_FAIL(error, WW_BAD_DATA, "the schematic has no %s",
                       names ? "block data" : "palette");
    if (data->length < schematic->brick.count)
        return ww_brick_fail_count(&schematic->brick, "short", error);
    WW_TRY(read_palette(names, schematic, error));
    WW_TRY(ww_brick_allocate(schematic, error));
    WW_TRY(read_varints(data, schematic, error));
    return ww_brick_paste(schematic, (ww_cell){0}, error);
}
