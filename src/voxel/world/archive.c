/* A chunk is packed as gzip of its sections, each a header, the palette and the words as they lie
 * in memory. That never leaves the process, so it needs no version or byte order. */
#include "voxel/world/archive.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "wendway/codecs.h"

typedef struct section_header {
    uint16_t palette_size, bits;
} section_header;

static size_t words_size(unsigned bits) {
    return ww_section_word_count(bits) * sizeof(uint64_t);
}

static size_t plain_size(const ww_chunk *chunk) {
    size_t size = 0;
    for (int32_t i = 0; i < chunk->count; i++)
        size += sizeof(section_header) + chunk->sections[i]->palette_size * sizeof(ww_block) +
                words_size(chunk->sections[i]->bits);
    return size;
}

static uint8_t *put(uint8_t *out, const void *bytes, size_t size) {
    return (uint8_t *)memcpy(out, bytes, size) + size;
}

static const uint8_t *take(const uint8_t *in, void *bytes, size_t size) {
    memcpy(bytes, in, size);
    return in + size;
}

static void write_sections(const ww_chunk *chunk, uint8_t *out) {
    for (int32_t i = 0; i < chunk->count; i++) {
        const ww_section *section = chunk->sections[i];
        section_header header = {section->palette_size, section->bits};
        out = put(out, &header, sizeof header);
        out = put(out, section->palette, section->palette_size * sizeof(ww_block));
        out = put(out, section->words, words_size(section->bits));
    }
}

static ww_status read_sections(const ww_allocator *allocator, const ww_archived_chunk *entry,
                               const uint8_t *in, ww_chunk *chunk, ww_error *error) {
    if (!ww_chunk_reserve(allocator, chunk, entry->bottom, entry->bottom + entry->count - 1))
        return ww_fail_memory(error);
    for (int32_t i = 0; i < entry->count; i++) {
        section_header header;
        ww_block palette[WW_SECTION_CELLS];
        in = take(in, &header, sizeof header);
        in = take(in, palette, header.palette_size * sizeof(ww_block));
        ww_section *mixed =
            header.bits ? ww_section_allocate(allocator, palette, header.palette_size, header.bits)
                        : NULL;
        if (mixed)
            memcpy(mixed->words, in, words_size(header.bits));
        in += words_size(header.bits);
        WW_TRY(ww_chunk_put(allocator, chunk, entry->bottom + i,
                            header.bits ? mixed : ww_section_uniform(allocator, palette[0]),
                            error));
    }
    return WW_OK;
}

static ww_status pack(const ww_world *world, const ww_chunk *chunk, ww_archived_chunk *entry,
                      ww_error *error) {
    const ww_allocator *allocator = &world->host.allocator;
    const ww_codecs *codecs = world->host.codecs;
    size_t size = plain_size(chunk), room = size + size / 100 + 1024;
    uint8_t *plain = ww_allocate(allocator, size + room, 1), *packed = NULL;
    if (!plain)
        return ww_fail_memory(error);
    write_sections(chunk, plain);
    if (codecs->gzip(codecs->user, plain, size, plain + size, &room) == WW_OK)
        packed = ww_allocate(allocator, room, 1);
    if (packed)
        memcpy(packed, plain + size, room);
    ww_release(allocator, plain);
    *entry = (ww_archived_chunk){chunk->at, chunk->bottom, chunk->count, packed, room, size};
    return packed ? WW_OK : ww_fail_memory(error);
}

ww_status ww_archive_unpack(const ww_world *world, const ww_archived_chunk *entry, ww_chunk *chunk,
                            ww_error *error) {
    const ww_allocator *allocator = &world->host.allocator;
    const ww_codecs *codecs = world->host.codecs;
    size_t size = entry->plain_size;
    uint8_t *plain = ww_allocate(allocator, size, 1);
    bool unpacked = plain && codecs->unpack(codecs->user, WW_CODEC_GZIP, entry->packed,
                                            entry->packed_size, plain, &size) == WW_OK;
    ww_status status =
        unpacked ? read_sections(allocator, entry, plain, chunk, error) : ww_fail_memory(error);
    ww_release(allocator, plain);
    return status;
}

const ww_archived_chunk *ww_archive_find(const ww_world *world, ww_chunk_pos at) {
    for (size_t i = 0; world->archive && i < world->archive->chunks.count; i++) {
        const ww_archived_chunk *entry = &world->archive->chunks.items[i];
        if (entry->at.x == at.x && entry->at.z == at.z)
            return entry;
    }
    return NULL;
}

bool ww_archive_list(const ww_world *world, const ww_sink *positions) {
    for (size_t i = 0; world->archive && i < world->archive->chunks.count; i++)
        if (!positions->write(positions->user, &world->archive->chunks.items[i].at,
                              sizeof(ww_chunk_pos)))
            return false;
    return true;
}

static void remove_entry(ww_world *world, size_t index) {
    ww_archived_chunk *entries = world->archive->chunks.items;
    ww_release(&world->host.allocator, entries[index].packed);
    entries[index] = entries[--world->archive->chunks.count];
}

/* An archived chunk that has been edited since, as when the client loads it again, is out of date.
 */
static void remove_outdated(ww_world *world) {
    for (size_t i = world->archive->chunks.count; i-- > 0;) {
        ww_chunk_pos at = world->archive->chunks.items[i].at;
        const ww_chunk *chunk = ww_world_peek(world, at.x, at.z);
        if (chunk && chunk->edited)
            remove_entry(world, i);
    }
}

static size_t farthest_entry(const ww_archive *archive, ww_chunk_pos from) {
    size_t farthest = 0;
    int32_t most = -1;
    for (size_t i = 0; i < archive->chunks.count; i++) {
        ww_chunk_pos at = archive->chunks.items[i].at;
        int32_t distance = abs(at.x - from.x) + abs(at.z - from.z);
        if (distance > most) {
            most = distance;
            farthest = i;
        }
    }
    return farthest;
}

/* Half of the budget is for the packed chunks, and half for those that searches have unpacked. */
static void trim(ww_world *world, ww_chunk_pos latest, size_t budget) {
    enum { EDGE_CACHE_SIZE = 16 << 10 }; /* what the planner keeps for a chunk, as a rule */
    const ww_archive *archive = world->archive;
    size_t packed = 0, unpacked = 0;
    for (size_t i = 0; i < archive->chunks.count; i++) {
        const ww_archived_chunk *entry = &archive->chunks.items[i];
        packed += sizeof *entry + entry->packed_size;
        if (!ww_world_peek(world, entry->at.x, entry->at.z))
            continue;
        unpacked += entry->plain_size + EDGE_CACHE_SIZE;
        if (unpacked > budget / 2)
            ww_world_evict(world, entry->at);
    }
    while (packed > budget / 2) {
        size_t index = farthest_entry(archive, latest);
        packed -= sizeof(ww_archived_chunk) + archive->chunks.items[index].packed_size;
        ww_world_evict(world, archive->chunks.items[index].at);
        remove_entry(world, index);
    }
}

ww_status ww_world_archive_chunk(ww_world *world, ww_chunk_pos at, size_t budget, ww_error *error) {
    const ww_allocator *allocator = &world->host.allocator;
    if (!world->host.codecs || !world->host.codecs->gzip)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "archiving a chunk needs a host that can gzip");
    const ww_chunk *chunk = ww_world_peek(world, at.x, at.z);
    if (!chunk || !chunk->count)
        return WW_OK;
    if (!world->archive)
        world->archive = ww_allocate_zeroed(allocator, 1, sizeof *world->archive);
    ww_archive *archive = world->archive;
    if (!archive || !WW_RESERVE(allocator, &archive->chunks, archive->chunks.count + 1))
        return ww_fail_memory(error);
    remove_outdated(world);
    if (!ww_archive_find(world, at)) {
        WW_TRY(pack(world, chunk, &archive->chunks.items[archive->chunks.count], error));
        archive->chunks.count++;
    }
    ww_world_evict(world, at);
    trim(world, at, budget);
    return WW_OK;
}

void ww_archive_destroy(ww_world *world) {
    if (!world->archive)
        return;
    while (world->archive->chunks.count)
        remove_entry(world, 0);
    ww_release(&world->host.allocator, world->archive->chunks.items);
    ww_release(&world->host.allocator, world->archive);
}
