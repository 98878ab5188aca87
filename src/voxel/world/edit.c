/* Changing a world, and making one from an array. */
#include "base/element.h"
#include "base/error.h"
#include "voxel/world/chunk.h"
#include "wendway/internal/world_tools.h"

void ww_world_note_edit(ww_world *world, ww_chunk *chunk) {
    chunk->edited = true;
    world->revision++;
    for (int32_t z = chunk->at.z - 1; z <= chunk->at.z + 1; z++)
        for (int32_t x = chunk->at.x - 1; x <= chunk->at.x + 1; x++) {
            ww_chunk *near = ww_world_peek(world, x, z);
            if (near)
                ww_cache_drop(world, &near->cache);
        }
}

/* `at` is counted in steps of `1 << shift` blocks. */
static ww_status check_place(const char *what, ww_cell at, int shift, ww_error *error) {
    const int32_t farthest = WW_WORLD_MAX_XZ >> shift;
    if (at.x >= -farthest && at.x <= farthest && at.z >= -farthest && at.z <= farthest &&
        at.y >= WW_WORLD_MIN_Y >> shift && at.y <= WW_WORLD_MAX_Y >> shift)
        return WW_OK;
    return WW_FAIL(error, WW_BAD_ARGUMENT,
                   "%s %d,%d,%d lies outside the world: x and z reach %d blocks, y %d to %d", what,
                   (int)at.x, (int)at.y, (int)at.z, WW_WORLD_MAX_XZ, WW_WORLD_MIN_Y,
                   WW_WORLD_MAX_Y);
}

static ww_status set_in_chunk(const ww_allocator *allocator, ww_chunk *chunk, ww_cell cell,
                              ww_block block, ww_error *error) {
    unsigned inside = ww_section_cell(cell.x, cell.y, cell.z);
    int32_t y = cell.y >> 4;
    if (y >= chunk->bottom && y < chunk->bottom + chunk->count)
        return ww_section_set(allocator, &chunk->sections[y - chunk->bottom], inside, block)
                   ? WW_OK
                   : ww_fail_memory(error);
    const ww_section *section = &ww_air_section;
    if (!ww_section_set(allocator, &section, inside, block))
        return ww_fail_memory(error);
    return ww_chunk_put(allocator, chunk, y, section, error);
}

ww_status ww_world_set_block(ww_world *world, ww_cell cell, ww_block block, ww_error *error) {
    WW_TRY(check_place("block", cell, 0, error));
    ww_chunk *chunk = ww_world_chunk(world, cell.x >> 4, cell.z >> 4);
    if (!chunk)
        return ww_fail_memory(error);
    if (ww_chunk_block(chunk, cell.x, cell.y, cell.z) == block)
        return WW_OK;
    WW_TRY(set_in_chunk(&world->host.allocator, chunk, cell, block, error));
    world->extent = ww_box_around(world->extent, (ww_box){cell, cell});
    ww_world_note_edit(world, chunk);
    return WW_OK;
}

ww_status ww_world_put(ww_world *world, ww_cell at, const ww_section *section, ww_error *error) {
    ww_chunk *chunk = ww_world_chunk(world, at.x, at.z);
    if (!chunk) {
        ww_section_destroy(&world->host.allocator, section);
        return ww_fail_memory(error);
    }
    WW_TRY(ww_chunk_put(&world->host.allocator, chunk, at.y, section, error));
    ww_world_note_edit(world, chunk);
    return WW_OK;
}

ww_status ww_world_set_section(ww_world *world, ww_cell section, const ww_section_blocks *blocks,
                               ww_error *error) {
    const ww_section *packed = NULL;
    WW_TRY(check_place("section", section, 4, error));
    WW_TRY(ww_section_from_caller(&world->host.allocator, blocks, &packed, error));
    WW_TRY(ww_world_put(world, section, packed, error));
    world->extent = ww_box_around(world->extent, ww_sections_box(section, 1));
    return WW_OK;
}

ww_status ww_world_unload_chunk(ww_world *world, ww_chunk_pos at, ww_error *error) {
    WW_TRY(check_place("chunk", (ww_cell){at.x, 0, at.z}, 4, error));
    ww_chunk *chunk = ww_world_claim(world, at);
    if (!chunk)
        return ww_fail_memory(error);
    ww_chunk_clear(world, chunk);
    ww_world_note_edit(world, chunk);
    return WW_OK;
}

static ww_status copy_section(ww_world *world, const ww_volume *solid, ww_cell at,
                              ww_error *error) {
    static const ww_block palette[] = {WW_BLOCK_AIR, WW_BLOCK_STONE};
    uint16_t indices[WW_SECTION_CELLS] = {0};
    ww_box box = ww_box_overlap(ww_sections_box(at, 1), world->extent);
    size_t width = (size_t)(box.max.x - box.min.x) + 1, stones = 0;
    for (int32_t y = box.min.y; y <= box.max.y; y++)
        for (int32_t z = box.min.z; z <= box.max.z; z++) {
            double row[16];
            ww_read_elements((const char *)solid->data + box.min.x * solid->strides[0] +
                                 y * solid->strides[1] + z * solid->strides[2],
                             solid->element, solid->strides[0], width, row);
            for (size_t x = 0; x < width; x++)
                stones += indices[ww_section_cell(0, y, z) + x] = row[x] != 0;
        }
    const ww_allocator *allocator = &world->host.allocator;
    const ww_section *section = stones % WW_SECTION_CELLS
                                    ? ww_section_pack(allocator, palette, 2, indices)
                                    : ww_section_uniform(allocator, palette[stones != 0]);
    return ww_world_put(world, at, section, error);
}

static ww_status copy_volume(ww_world *world, const ww_volume *solid, ww_error *error) {
    ww_cell last = {(int32_t)solid->size[0] - 1, (int32_t)solid->size[1] - 1,
                    (int32_t)solid->size[2] - 1};
    world->extent = (ww_box){.max = last};
    for (int32_t z = 0; z <= last.z >> 4; z++)
        for (int32_t x = 0; x <= last.x >> 4; x++)
            for (int32_t y = 0; y <= last.y >> 4; y++)
                WW_TRY(copy_section(world, solid, (ww_cell){x, y, z}, error));
    world->revision = 0;
    return WW_OK;
}

ww_status ww_world_from_array(const ww_host *host, const ww_volume *solid, ww_world **world,
                              ww_error *error) {
    if (!solid->data || !ww_element_is_valid(solid->element))
        return WW_FAIL(error, WW_BAD_ARGUMENT,
                       "the array has no data, or items of an unknown type");
    WW_TRY(ww_world_check_size(solid->size[0], solid->size[1], solid->size[2], error));
    ww_world *made = NULL;
    WW_TRY(ww_world_create(host, WW_SURROUND_AIR, &made, error));
    ww_status status = copy_volume(made, solid, error);
    if (status == WW_OK)
        *world = made;
    else
        ww_world_destroy(made);
    return status;
}

ww_status ww_world_check_size(int64_t width, int64_t height, int64_t length, ww_error *error) {
    if (width < 1 || height < 1 || length < 1)
        return WW_FAIL(error, WW_BAD_DATA, "a size of %lldx%lldx%lld holds no blocks",
                       (long long)width, (long long)height, (long long)length);
    if (width > WW_WORLD_MAX_XZ || length > WW_WORLD_MAX_XZ || height > WW_WORLD_MAX_Y + 1 ||
        (width + 15) / 16 * ((height + 15) / 16) * ((length + 15) / 16) > WW_WORLD_MAX_SECTIONS)
        return WW_FAIL(error, WW_TOO_LARGE,
                       "%lldx%lldx%lld blocks is too large: the limits are a height of %d, and %d "
                       "sections of 16x16x16",
                       (long long)width, (long long)height, (long long)length, WW_WORLD_MAX_Y + 1,
                       WW_WORLD_MAX_SECTIONS);
    return WW_OK;
}
