/* Telling which kind of file holds a world, and building that world. */
#include "formats/minecraft/schematic.h"

#include "base/error.h"
#include "formats/minecraft/compressed_nbt.h"
#include "formats/minecraft/regions.h"
#include "wendway/internal/world_tools.h"

ww_status ww_brick_measure(ww_brick *brick, int64_t width, int64_t height, int64_t length,
                           ww_error *error) {
    WW_TRY(ww_world_check_size(width, height, length, error));
    if (width * height * length > WW_SCHEMATIC_MAX_BLOCKS)
        return WW_FAIL(error, WW_TOO_LARGE, "%lldx%lldx%lld is more than the limit of %d blocks",
                       (long long)width, (long long)height, (long long)length,
                       WW_SCHEMATIC_MAX_BLOCKS);
    *brick = (ww_brick){(int32_t)width, (int32_t)height, (int32_t)length,
                        (size_t)(width * height * length), brick->blocks};
    return WW_OK;
}

/* The sides are shorts without a sign. */
ww_status ww_brick_read_sides(const ww_tag *root, ww_brick *brick, ww_error *error) {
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

ww_status ww_brick_fail_count(const ww_brick *brick, const char *fault, ww_error *error) {
    return WW_FAIL(error, WW_BAD_DATA, "the block data is too %s for %dx%dx%d blocks", fault,
                   (int)brick->width, (int)brick->height, (int)brick->length);
}

ww_status ww_brick_allocate(ww_schematic *schematic, ww_error *error) {
    const ww_allocator *allocator = &schematic->world->host.allocator;
    ww_release(allocator, schematic->brick.blocks);
    schematic->brick.blocks = ww_allocate(allocator, schematic->brick.count, sizeof(ww_block));
    return schematic->brick.blocks ? WW_OK : ww_fail_memory(error);
}

/* `box` is where the brick lies. */
static ww_status paste_section(ww_world *world, const ww_brick *brick, ww_box box, ww_cell at,
                               ww_error *error) {
    const ww_chunk *chunk = ww_world_chunk(world, at.x, at.z);
    if (!chunk)
        return ww_fail_memory(error);
    const ww_section *old = ww_chunk_section(chunk, at.y);
    ww_block cells[WW_SECTION_CELLS], any = 0;
    ww_section_expand(old, old->palette, cells);
    ww_box part = ww_box_overlap(box, ww_sections_box(at, 1));
    for (int32_t y = part.min.y; y <= part.max.y; y++)
        for (int32_t z = part.min.z; z <= part.max.z; z++) {
            size_t row = (size_t)(y - box.min.y) * (size_t)brick->length + (size_t)(z - box.min.z);
            const ww_block *from =
                brick->blocks + row * (size_t)brick->width + (part.min.x - box.min.x);
            ww_block *to = cells + ww_section_cell(part.min.x, y, z);
            for (int32_t i = 0; i <= part.max.x - part.min.x; i++) {
                to[i] = from[i] == WW_BLOCK_AIR ? to[i] : from[i];
                any |= from[i];
            }
        }
    const ww_allocator *allocator = &world->host.allocator;
    return any ? ww_world_put(world, at, ww_section_of_blocks(allocator, cells), error) : WW_OK;
}

ww_status ww_brick_paste(ww_schematic *schematic, ww_cell corner, ww_error *error) {
    const ww_brick *brick = &schematic->brick;
    ww_box box = {
        corner,
        {corner.x + brick->width - 1, corner.y + brick->height - 1, corner.z + brick->length - 1}};
    schematic->world->extent = ww_box_around(schematic->world->extent, box);
    for (int32_t z = box.min.z >> 4; z <= box.max.z >> 4; z++)
        for (int32_t x = box.min.x >> 4; x <= box.max.x >> 4; x++)
            for (int32_t y = box.min.y >> 4; y <= box.max.y >> 4; y++)
                WW_TRY(paste_section(schematic->world, brick, box, (ww_cell){x, y, z}, error));
    return WW_OK;
}

ww_status ww_schematic_palette(ww_schematic *schematic, const ww_tag *list, ww_error *error) {
    const ww_world *world = schematic->world;
    if (!list || list->type != WW_TAG_LIST || !list->length)
        return WW_FAIL(error, WW_BAD_DATA, "the palette is missing or empty");
    if (list->length > UINT16_MAX + 1)
        return WW_FAIL(error, WW_TOO_LARGE, "the palette has more than %d entries", UINT16_MAX + 1);
    if (!WW_RESERVE(&world->host.allocator, &schematic->palette, list->length))
        return ww_fail_memory(error);
    schematic->palette.count = list->length;
    return ww_palette_read(world, list, world->facts.data_version, schematic->palette.items, error);
}

static ww_status read_any(const ww_tag *root, ww_schematic *schematic, ww_error *error) {
    static const struct {
        const char *format, *key; /* a key that the formats before it lack */
        ww_status (*read)(const ww_tag *root, ww_schematic *schematic, ww_error *error);
    } readers[] = {
        {"litematic", "Regions", ww_read_litematic}, {"structure", "size", ww_read_structure},
        {"schem", "Palette", ww_read_sponge},        {"schematic", "Materials", ww_read_mcedit},
        {"schem", "Version", ww_read_sponge},        {"schematic", "Blocks", ww_read_mcedit}};
    const ww_tag *nested = ww_tag_get(root, "Schematic", WW_TAG_COMPOUND);
    root = nested ? nested : root;
    for (size_t i = 0; i < WW_COUNT(readers); i++)
        if (ww_tag_child(root, readers[i].key)) {
            schematic->world->facts.format = readers[i].format;
            return readers[i].read(root, schematic, error);
        }
    if (ww_tag_get(root, "Data", WW_TAG_COMPOUND))
        return WW_FAIL(error, WW_BAD_DATA, "this is a level.dat; give the save's folder");
    return WW_FAIL(error, WW_BAD_DATA,
                   "this NBT is not a .schem, .litematic, structure .nbt or .schematic");
}

static bool forget_edit(void *context, ww_chunk *chunk) {
    (void)context;
    chunk->edited = false;
    return true;
}

static ww_status read_schematic(ww_world *world, const uint8_t *bytes, size_t size,
                                ww_error *error) {
    ww_document document = {.host = &world->host};
    ww_schematic schematic = {.world = world};
    const ww_tag *root = NULL;
    ww_status status = ww_document_read(&document, ww_packing_of(bytes, size), bytes, size,
                                        WW_SCHEMATIC_MAX_BYTES, &root, error);
    if (status == WW_OK)
        status = read_any(root, &schematic, error);
    ww_world_each_chunk(world, forget_edit, NULL);
    world->revision = 0;
    ww_release(&world->host.allocator, schematic.brick.blocks);
    ww_release(&world->host.allocator, schematic.palette.items);
    ww_document_release(&document);
    return status;
}

bool ww_looks_like_nbt(const uint8_t *bytes, size_t size) {
    return size >= 3 && (ww_packing_of(bytes, size) == WW_GZIP ||
                         (bytes[0] == WW_TAG_COMPOUND && bytes[1] == 0));
}

/* Most places in the table are small numbers of sectors, and some lie within the file. */
bool ww_looks_like_region(const uint8_t *bytes, size_t size) {
    size_t plausible = 0, used = 0, within = 0;
    for (size_t at = 0; size > 2 * WW_SECTOR && at < WW_SECTOR; at += 4) {
        uint32_t location = ww_big32(bytes + at), sector = location >> 8;
        used += location != 0;
        plausible += sector >= 2 && sector < 1 << 16 && (location & 255);
        within += sector >= 2 && sector <= (size - 1) / WW_SECTOR;
    }
    return within && plausible > used / 2;
}

ww_status ww_world_read(const ww_host *host, const void *bytes, size_t size, ww_world **world,
                        ww_error *error) {
    if (!ww_looks_like_nbt(bytes, size) && ww_looks_like_region(bytes, size)) {
        ww_memory_file file = {"region", bytes, size};
        ww_folder folder;
        WW_TRY(ww_folder_from_memory(host, &file, 1, &folder, error));
        return ww_world_from_region(host, &folder, file.path, world, error);
    }
    ww_world *made = NULL;
    WW_TRY(ww_world_create(host, WW_SURROUND_AIR, &made, error));
    ww_status status = read_schematic(made, bytes, size, error);
    if (status == WW_OK)
        *world = made;
    else
        ww_world_destroy(made);
    return status;
}
