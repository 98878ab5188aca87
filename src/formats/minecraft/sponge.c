/* Sponge's .schem, versions 1 to 3, and the MCEdit .schematic that it grew from. */
#include "base/error.h"
#include "formats/minecraft/legacy.h"
#include "formats/minecraft/schematic.h"
#include "voxel/world/notes.h"

enum { NEWEST_VERSION = 3, DATA_VERSION_OF_VERSION_1 = 1631, MOST_PALETTE_INDEX = 1 << 20 };

/* The sides are shorts without a sign. */
static ww_status measure(const ww_tag *root, ww_brick *brick, ww_error *error) {
    static const char *const names[] = {"Width", "Height", "Length"};
    int32_t sides[3];
    for (int axis = 0; axis < 3; axis++) {
        const ww_tag *side = ww_tag_child(root, names[axis]);
        if (!side)
            return WW_FAIL(error, WW_BAD_DATA, "the schematic has no %s", names[axis]);
        sides[axis] = side->type == WW_TAG_SHORT ? ww_big16(side->data) : ww_tag_int(side, 0);
    }
    return ww_brick_measure(brick, sides[0], sides[1], sides[2], error);
}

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

static ww_status fail_count(const ww_brick *brick, const char *fault, ww_error *error) {
    return WW_FAIL(error, WW_BAD_DATA, "the block data is too %s for %dx%dx%d blocks", fault,
                   (int)brick->width, (int)brick->height, (int)brick->length);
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
                return fail_count(&brick, "short", error);
            index |= (uint64_t)(*at & 127) << shift;
            shift += 7;
        } while (*at++ & 128 && shift < 35);
        if (index >= schematic->palette.count || palette[index] == WW_BLOCK_UNKNOWN)
            return WW_FAIL(error, WW_BAD_DATA,
                           "block %zu has the number %llu, which the palette lacks", i,
                           (unsigned long long)index);
        brick.blocks[i] = palette[index];
    }
    return at == end ? WW_OK : fail_count(&brick, "long", error);
}

ww_status ww_read_sponge(const ww_tag *root, ww_schematic *schematic, ww_error *error) {
    int32_t version = ww_tag_int(ww_tag_child(root, "Version"), 2);
    if (version > NEWEST_VERSION)
        return WW_FAIL(error, WW_BAD_DATA, "unknown .schem version %d", (int)version);
    ww_facts_set_version(&schematic->world->facts,
                         ww_tag_int(ww_tag_child(root, "DataVersion"),
                                    version == 1 ? DATA_VERSION_OF_VERSION_1 : 0));
    WW_TRY(measure(root, &schematic->brick, error));
    const ww_tag *nest = ww_tag_get(root, "Blocks", WW_TAG_COMPOUND);
    const ww_tag *names = ww_tag_get(nest ? nest : root, "Palette", WW_TAG_COMPOUND);
    const ww_tag *data =
        ww_tag_get(nest ? nest : root, nest ? "Data" : "BlockData", WW_TAG_BYTE_ARRAY);
    if (!names || !data)
        return WW_FAIL(error, WW_BAD_DATA, "the schematic has no %s",
                       names ? "block data" : "palette");
    if (data->length < schematic->brick.count)
        return fail_count(&schematic->brick, "short", error);
    WW_TRY(read_palette(names, schematic, error));
    WW_TRY(ww_brick_allocate(schematic, error));
    WW_TRY(read_varints(data, schematic, error));
    return ww_brick_paste(schematic, (ww_cell){0}, error);
}

/* ---- MCEdit ---- */

static ww_block block_of_world(void *user, ww_cell cell) {
    const ww_chunk *chunk = ww_world_peek(user, cell.x >> 4, cell.z >> 4);
    return chunk ? ww_chunk_block(chunk, cell.x, cell.y, cell.z) : WW_BLOCK_AIR;
}

static bool join_chunk(void *context, ww_chunk *chunk) {
    ww_world *world = context;
    return ww_legacy_join(&world->host.allocator, chunk, (ww_surroundings){block_of_world, world});
}

ww_status ww_read_mcedit(const ww_tag *root, ww_schematic *schematic, ww_error *error) {
    const ww_tag *ids = ww_tag_get(root, "Blocks", WW_TAG_BYTE_ARRAY);
    const ww_tag *data = ww_tag_get(root, "Data", WW_TAG_BYTE_ARRAY);
    const ww_tag *add = ww_tag_get(root, "AddBlocks", WW_TAG_BYTE_ARRAY);
    ww_brick *brick = &schematic->brick;
    WW_TRY(measure(root, brick, error));
    if (!ids || !data || ids->length < brick->count || data->length < brick->count)
        return fail_count(brick, "short", error);
    WW_TRY(ww_brick_allocate(schematic, error));
    for (size_t i = 0; i < brick->count; i++) {
        unsigned high = add && i / 2 < add->length ? add->data[i / 2] >> i % 2 * 4 & 15 : 0;
        uint16_t key = (uint16_t)(high << 12 | ids->data[i] << 4 | (data->data[i] & 15));
        WW_TRY(ww_world_numeric_block(schematic->world, key, &brick->blocks[i], error));
    }
    WW_TRY(ww_brick_paste(schematic, (ww_cell){0}, error));
    return ww_world_each_chunk(schematic->world, join_chunk, schematic->world)
               ? WW_OK
               : ww_fail_memory(error);
}
