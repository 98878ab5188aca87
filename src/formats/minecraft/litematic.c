/* Litematica's schematics: named regions, each a box of packed indices. */
#include "base/error.h"
#include "formats/minecraft/schematic.h"
#include "wendway/internal/world_tools.h"

/* A negative size runs back from the position, which it includes. */
static ww_status region_box(const ww_tag *region, ww_box *box, ww_error *error) {
    int32_t position[3], size[3], low[3], high[3];
    if (!ww_tag_triple(ww_tag_child(region, "Position"), position) ||
        !ww_tag_triple(ww_tag_child(region, "Size"), size))
        return WW_FAIL(error, WW_BAD_DATA, "it has no Position or no Size");
    for (int axis = 0; axis < 3; axis++) {
        if (WW_MAX(position[axis], size[axis]) > WW_WORLD_MAX_XZ ||
            WW_MIN(position[axis], size[axis]) < -WW_WORLD_MAX_XZ)
            return WW_FAIL(error, WW_TOO_LARGE, "it reaches past %d blocks", WW_WORLD_MAX_XZ);
        low[axis] = position[axis] + (size[axis] < 0 ? size[axis] + 1 : 0);
        high[axis] = position[axis] + (size[axis] < 0 ? 0 : size[axis] - 1);
    }
    *box = (ww_box){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
    return WW_OK;
}

/* `budget` is how many more blocks the file may hold. */
static ww_status read_region(const ww_tag *region, ww_cell origin, size_t *budget,
                             ww_schematic *schematic, ww_error *error) {
    ww_brick *brick = &schematic->brick;
    ww_box box;
    WW_TRY(region_box(region, &box, error));
    WW_TRY(ww_brick_measure(brick, box.max.x - box.min.x + 1, box.max.y - box.min.y + 1,
                            box.max.z - box.min.z + 1, error));
    size_t cost = WW_MAX(brick->count, WW_SECTION_CELLS);
    if (cost > *budget)
        return WW_FAIL(error, WW_TOO_LARGE, "the regions hold more than the limit of %d blocks",
                       WW_SCHEMATIC_MAX_BLOCKS);
    *budget -= cost;
    WW_TRY(ww_schematic_palette(schematic, ww_tag_child(region, "BlockStatePalette"), error));
    const ww_tag *longs = ww_tag_get(region, "BlockStates", WW_TAG_LONG_ARRAY);
    unsigned bits = WW_MAX(ww_index_bits(schematic->palette.count), 2);
    if (!longs || (uint64_t)longs->length * 64 < (uint64_t)brick->count * bits)
        return WW_FAIL(error, WW_BAD_DATA, "its BlockStates are too short for its size");
    WW_TRY(ww_brick_allocate(schematic, error));
    for (size_t i = 0; i < brick->count; i++) {
        unsigned index = ww_spanning_index(longs->data, bits, i);
        if (index >= schematic->palette.count)
            return WW_FAIL(error, WW_BAD_DATA, "block %zu has index %u, past the palette", i,
                           index);
        brick->blocks[i] = schematic->palette.items[index];
    }
    ww_cell corner = {box.min.x - origin.x, box.min.y - origin.y, box.min.z - origin.z};
    return ww_brick_paste(schematic, corner, error);
}

static ww_status in_region(const ww_tag *region, ww_status status, ww_error *error) {
    if (status != WW_OK)
        ww_error_prefix(error, "region '%.*s'", WW_MIN(region->name_size, 40), region->name);
    return status;
}

ww_status ww_read_litematic(const ww_tag *root, ww_schematic *schematic, ww_error *error) {
    const ww_tag *regions = ww_tag_get(root, "Regions", WW_TAG_COMPOUND);
    ww_world_facts *facts = &schematic->world->facts;
    ww_facts_set_version(facts, ww_tag_int(ww_tag_child(root, "MinecraftDataVersion"), 0));
    ww_copy_shown_text(facts->name, sizeof facts->name,
                       ww_tag_text(ww_tag_child(ww_tag_child(root, "Metadata"), "Name")));
    ww_box all = ww_empty_box, box;
    WW_EACH_TAG(region, regions) {
        WW_TRY(in_region(region, region_box(region, &box, error), error));
        all = ww_box_around(all, box);
    }
    WW_TRY(ww_world_check_size(all.max.x - all.min.x + 1, all.max.y - all.min.y + 1,
                               all.max.z - all.min.z + 1, error));
    size_t budget = WW_SCHEMATIC_MAX_BLOCKS;
    WW_EACH_TAG(region, regions) {
        WW_TRY(in_region(region, read_region(region, all.min, &budget, schematic, error), error));
    }
    return WW_OK;
}
