/* The game's own structure files: a list of positions, each with a state. */
#include "base/error.h"
#include "formats/minecraft/schematic.h"

static ww_status place_block(const ww_tag *entry, const int32_t size[3], ww_schematic *schematic,
                             ww_error *error) {
    int32_t at[3];
    int32_t index = ww_tag_int(ww_tag_child(entry, "state"), -1);
    if (!ww_tag_triple(ww_tag_child(entry, "pos"), at))
        return WW_FAIL(error, WW_BAD_DATA, "a block has no position");
    for (int axis = 0; axis < 3; axis++)
        if (at[axis] < 0 || at[axis] >= size[axis])
            return WW_FAIL(error, WW_BAD_DATA, "the block at %d,%d,%d lies outside the structure",
                           (int)at[0], (int)at[1], (int)at[2]);
    if (index < 0 || (size_t)index >= schematic->palette.count)
        return WW_FAIL(error, WW_BAD_DATA,
                       "the block at %d,%d,%d has a state that the palette lacks", (int)at[0],
                       (int)at[1], (int)at[2]);
    return ww_world_set_block(schematic->world, (ww_cell){at[0], at[1], at[2]},
                              schematic->palette.items[index], error);
}

ww_status ww_read_structure(const ww_tag *root, ww_schematic *schematic, ww_error *error) {
    const ww_tag *blocks = ww_tag_get(root, "blocks", WW_TAG_LIST);
    int32_t size[3];
    if (!ww_tag_triple(ww_tag_child(root, "size"), size) || !blocks)
        return WW_FAIL(error, WW_BAD_DATA, "the structure has no size or no blocks");
    WW_TRY(ww_brick_measure(&schematic->brick, size[0], size[1], size[2], error));
    schematic->world->extent = (ww_box){.max = {size[0] - 1, size[1] - 1, size[2] - 1}};
    ww_facts_set_version(&schematic->world->facts,
                         ww_tag_int(ww_tag_child(root, "DataVersion"), 0));
    /* A shipwreck has a palette for each kind of wood; the first will do. */
    const ww_tag *choices = ww_tag_get(root, "palettes", WW_TAG_LIST);
    const ww_tag *palette =
        choices && choices->span > 1 ? choices + 1 : ww_tag_child(root, "palette");
    if (blocks->length)
        WW_TRY(ww_schematic_palette(schematic, palette, error));
    WW_EACH_TAG(entry, blocks) {
        WW_TRY(place_block(entry, size, schematic, error));
    }
    return WW_OK;
}
