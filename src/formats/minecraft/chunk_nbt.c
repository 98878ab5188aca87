#include "formats/minecraft/chunk_nbt.h"

#include "base/error.h"
#include "formats/minecraft/sections.h"
#include "voxel/world/chunk.h"

/* Where a section keeps its blocks. */
typedef struct block_tags {
    const ww_tag *palette, *longs, *ids;
    bool strange; /* it has something else that could hold blocks */
} block_tags;

static block_tags find_blocks(const ww_tag *section) {
    block_tags found = {0};
    WW_EACH_TAG(tag, section) {
        if (ww_tag_is(tag, "block_states")) {
            found.palette = ww_tag_get(tag, "palette", WW_TAG_LIST);
            found.longs = ww_tag_get(tag, "data", WW_TAG_LONG_ARRAY);
            found.strange |= !found.palette;
        } else if (tag->type == WW_TAG_LIST && ww_tag_is(tag, "Palette")) {
            found.palette = tag;
        } else if (tag->type == WW_TAG_LONG_ARRAY && ww_tag_is(tag, "BlockStates")) {
            found.longs = tag;
        } else if (ww_tag_is(tag, "Blocks")) {
            found.ids = tag;
        } else if (tag->type >= WW_TAG_BYTE_ARRAY && !ww_tag_is(tag, "biomes")) {
            found.strange |= !ww_tag_is(tag, "SkyLight") && !ww_tag_is(tag, "BlockLight");
        }
    }
    found.strange |= found.longs && !found.palette;
    return found;
}

static bool is_one_of(ww_name status, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (status.size == strlen(names[i]) && memcmp(status.text, names[i], status.size) == 0)
            return true;
    return false;
}

static bool is_finished(ww_name status) {
    static const char *const finished[] = {"full", "minecraft:full", "fullchunk", "postprocessed"};
    return is_one_of(status, finished, WW_COUNT(finished));
}

/* A chunk from before 1.18 that the game has upgraded but not loaded since. Its old blocks are all
 * there, and the game will add those below y 0. */
static bool awaits_deepening(const ww_tag *level) {
    static const char *const finished[] = {"heightmaps", "minecraft:heightmaps", "spawn",
                                           "minecraft:spawn"};
    const ww_tag *retrogen = ww_tag_get(level, "below_zero_retrogen", WW_TAG_COMPOUND);
    const ww_tag *target = retrogen ? ww_tag_get(retrogen, "target_status", WW_TAG_STRING) : NULL;
    return target && is_one_of(ww_tag_text(target), finished, WW_COUNT(finished));
}

/* False where no section has blocks that can be read, yet one seems to have some. */
static bool sections_make_sense(ww_chunk_nbt *nbt) {
    bool strange =
        nbt->sections && nbt->sections->length && nbt->sections->item_type != WW_TAG_COMPOUND;
    WW_EACH_TAG(section, nbt->sections) {
        block_tags blocks = find_blocks(section);
        nbt->numeric = blocks.ids && !blocks.palette;
        if (blocks.palette || blocks.ids)
            return true;
        strange |= blocks.strange;
    }
    return !strange;
}

static ww_status fail_layout(const ww_chunk_nbt *nbt, ww_error *error) {
    if (ww_tag_child(nbt->level, "Position") || ww_tag_get(nbt->level, "Sections", WW_TAG_COMPOUND))
        return WW_FAIL(
            error, WW_BAD_DATA,
            "it holds entities or points of interest, not terrain; use the region folder");
    return WW_FAIL(error, WW_BAD_DATA, "unknown chunk layout (DataVersion %d)",
                   (int)nbt->data_version);
}

ww_status ww_chunk_nbt_open(const ww_tag *root, ww_chunk_nbt *nbt, ww_error *error) {
    const ww_tag *level = ww_tag_get(root, "Level", WW_TAG_COMPOUND), *status = NULL;
    *nbt = (ww_chunk_nbt){.level = level ? level : root,
                          .data_version = ww_tag_int(ww_tag_child(root, "DataVersion"), 0)};
    WW_EACH_TAG(tag, nbt->level) {
        if (tag->type == WW_TAG_LIST && (ww_tag_is(tag, "sections") || ww_tag_is(tag, "Sections")))
            nbt->sections = tag;
        else if (tag->type == WW_TAG_STRING &&
                 (ww_tag_is(tag, "Status") || ww_tag_is(tag, "status")))
            status = tag;
    }
    const ww_tag *populated = status ? NULL : ww_tag_child(nbt->level, "TerrainPopulated");
    nbt->finished = status ? is_finished(ww_tag_text(status)) : ww_tag_int(populated, 0) != 0;
    nbt->is_shallow = !nbt->finished && awaits_deepening(nbt->level);
    nbt->finished |= nbt->is_shallow;
    if ((!status && !populated) || (nbt->finished && !nbt->sections && !level) ||
        !sections_make_sense(nbt))
        return fail_layout(nbt, error);
    return WW_OK;
}

static ww_status read_section(const ww_world *world, const ww_chunk_nbt *nbt, const ww_tag *tag,
                              ww_chunk *chunk, ww_error *error) {
    block_tags blocks = find_blocks(tag);
    if (!blocks.palette && !blocks.ids && !blocks.longs)
        return WW_OK;
    const ww_tag *height = ww_tag_child(tag, "Y");
    if (!height)
        return WW_FAIL(error, WW_BAD_DATA, "a section has no Y");
    const ww_section *section = NULL;
    if (blocks.palette)
        WW_TRY(ww_section_read_packed(world, blocks.palette, blocks.longs, nbt->data_version,
                                      &section, error));
    else if (blocks.ids)
        WW_TRY(ww_section_read_numeric(world, tag, &section, error));
    else
        return WW_FAIL(error, WW_BAD_DATA, "a section has blocks but no palette");
    return ww_chunk_put(&world->host.allocator, chunk, ww_tag_int(height, INT32_MAX), section,
                        error);
}

ww_status ww_chunk_nbt_read(const ww_world *world, const ww_chunk_nbt *nbt, ww_chunk *chunk,
                            ww_error *error) {
    /* The game's usual heights, so that the chunk seldom has to grow. */
    int32_t lowest = ww_tag_int(ww_tag_child(nbt->level, "yPos"), 0);
    lowest = lowest == -4 ? lowest : 0;
    if (!ww_chunk_reserve(&world->host.allocator, chunk, lowest, lowest ? 19 : 15))
        return ww_fail_memory(error);
    WW_EACH_TAG(section, nbt->sections) {
        WW_TRY(read_section(world, nbt, section, chunk, error));
    }
    for (int32_t y = chunk->bottom; nbt->is_shallow && y < 0; y++)
        WW_TRY(ww_chunk_put(&world->host.allocator, chunk, y, &ww_unknown_section, error));
    return WW_OK;
}
