/* MCEdit's .schematic, whose blocks have the numeric ids of the game before 1.13. */
#include "base/error.h"
#include "formats/minecraft/legacy.h"
#include "formats/minecraft/schematic.h"
#include "wendway/internal/world_tools.h"

static bool join_chunk(void *world, ww_chunk *chunk) {
    return ww_world_join_numeric(world, chunk->at, NULL) == WW_OK;
}

ww_status ww_read_mcedit(const ww_tag *root, ww_schematic *schematic, ww_error *error) {
    const ww_tag *ids = ww_tag_get(root, "Blocks", WW_TAG_BYTE_ARRAY);
    const ww_tag *data = ww_tag_get(root, "Data", WW_TAG_BYTE_ARRAY);
    const ww_tag *add = ww_tag_get(root, "AddBlocks", WW_TAG_BYTE_ARRAY);
    ww_brick *brick = &schematic->brick;
    WW_TRY(ww_brick_read_sides(root, brick, error));
    if (!ids || !data || ids->length < brick->count || data->length < brick->count)
        return ww_brick_fail_count(brick, "short", error);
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
