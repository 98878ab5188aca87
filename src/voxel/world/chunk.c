#include "voxel/world/chunk.h"

#include "base/error.h"
#include "voxel/world/archive.h"

bool ww_chunk_reserve(const ww_allocator *allocator, ww_chunk *chunk, int32_t lowest,
                      int32_t highest) {
    if (chunk->count) {
        lowest = WW_MIN(lowest, chunk->bottom);
        highest = WW_MAX(highest, chunk->bottom + chunk->count - 1);
    }
    int32_t count = highest - lowest + 1;
    if (count == chunk->count)
        return true;
    const ww_section **sections = ww_allocate(allocator, (size_t)count, sizeof(void *));
    if (!sections)
        return false;
    for (int32_t i = 0; i < count; i++) {
        const ww_section *old = ww_chunk_section(chunk, lowest + i);
        sections[i] = old == &ww_unknown_section ? &ww_air_section : old;
    }
    ww_release(allocator, (void *)chunk->sections);
    chunk->sections = sections;
    chunk->bottom = lowest;
    chunk->count = count;
    chunk->beyond = &ww_air_section;
    return true;
}

ww_status ww_chunk_put(const ww_allocator *allocator, ww_chunk *chunk, int32_t y,
                       const ww_section *section, ww_error *error) {
    if (y < WW_LOWEST_SECTION || y > WW_HIGHEST_SECTION) {
        ww_section_destroy(allocator, section);
        return WW_FAIL(error, WW_TOO_LARGE, "section %d lies outside the heights %d to %d", (int)y,
                       WW_WORLD_MIN_Y, WW_WORLD_MAX_Y);
    }
    if (!section || !ww_chunk_reserve(allocator, chunk, y, y)) {
        ww_section_destroy(allocator, section);
        return ww_fail_memory(error);
    }
    ww_section_destroy(allocator, chunk->sections[y - chunk->bottom]);
    chunk->sections[y - chunk->bottom] = section;
    return WW_OK;
}

ww_status ww_section_from_caller(const ww_allocator *allocator, const ww_section_blocks *blocks,
                                 const ww_section **section, ww_error *error) {
    if (!blocks->palette_size)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "a section's palette is empty");
    if (blocks->indices) {
        ww_block cells[WW_SECTION_CELLS];
        for (unsigned cell = 0; cell < WW_SECTION_CELLS; cell++) {
            unsigned index = blocks->indices[cell];
            if (index >= blocks->palette_size)
                return WW_FAIL(error, WW_BAD_ARGUMENT, "cell %u has index %u in a palette of %zu",
                               cell, index, blocks->palette_size);
            cells[cell] = blocks->palette[index];
        }
        *section = ww_section_of_blocks(allocator, cells);
    } else {
        *section = ww_section_uniform(allocator, blocks->palette[0]);
    }
    return *section ? WW_OK : ww_fail_memory(error);
}

ww_status ww_draft_set_section(ww_chunk_draft *draft, int32_t y, const ww_section_blocks *blocks,
                               ww_error *error) {
    const ww_allocator *allocator = &draft->world->host.allocator;
    const ww_section *section = NULL;
    WW_TRY(ww_section_from_caller(allocator, blocks, &section, error));
    return ww_chunk_put(allocator, draft->chunk, y, section, error);
}

void ww_chunk_clear(const ww_world *world, ww_chunk *chunk) {
    for (int32_t i = 0; i < chunk->count; i++)
        ww_section_destroy(&world->host.allocator, chunk->sections[i]);
    ww_release(&world->host.allocator, (void *)chunk->sections);
    chunk->sections = NULL;
    chunk->bottom = chunk->count = 0;
    chunk->beyond = world->surround == WW_SURROUND_AIR ? &ww_air_section : &ww_unknown_section;
}

ww_status ww_chunk_read(const ww_world *world, ww_chunk_pos at, ww_chunk *chunk, ww_error *error) {
    const int32_t farthest = WW_WORLD_MAX_XZ / 16;
    *chunk = (ww_chunk){.at = at};
    ww_chunk_clear(world, chunk);
    const ww_archived_chunk *archived = ww_archive_find(world, at);
    if ((!archived && !world->source.load) || at.x < -farthest || at.x > farthest ||
        at.z < -farthest || at.z > farthest)
        return WW_OK;
    ww_chunk_draft draft = {world, chunk};
    ww_error_set(error, WW_BAD_DATA, "its source failed");
    ww_status status = archived ? ww_archive_unpack(world, archived, chunk, error)
                                : world->source.load(world->source.user, at, &draft, error);
    if (status != WW_OK) {
        ww_chunk_clear(world, chunk);
        ww_error_prefix(error, "chunk %d,%d (blocks from %d,%d) is left as unknown ground",
                        (int)at.x, (int)at.z, (int)at.x * 16, (int)at.z * 16);
    }
    return status;
}
