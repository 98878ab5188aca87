/* A world's life, and loading each chunk once however many threads ask. */
#include "base/error.h"
#include "base/services.h"
#include "voxel/world/archive.h"
#include "voxel/world/warnings.h"
#include "wendway/internal/world_tools.h"

ww_status ww_world_create(const ww_host *host, ww_surround surround, ww_world **world,
                          ww_error *error) {
    if (surround != WW_SURROUND_UNKNOWN && surround != WW_SURROUND_AIR)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "a world is surrounded by unknown ground or air");
    ww_host own = ww_host_copy(host);
    ww_world *made = ww_allocate_zeroed(&own.allocator, 1, sizeof *made);
    if (!made)
        return ww_fail_memory(error);
    made->host = own;
    made->surround = surround;
    made->extent = ww_empty_box;
    made->messages = ww_warnings_create(&own.allocator);
    if (!made->messages) {
        ww_world_destroy(made);
        return ww_fail_memory(error);
    }
    *world = made;
    return WW_OK;
}

ww_status ww_world_from_source(const ww_host *host, const ww_chunk_source *source, ww_world **world,
                               ww_error *error) {
    ww_status status = ww_world_create(host, WW_SURROUND_UNKNOWN, world, error);
    if (status == WW_OK)
        (*world)->source = *source;
    else if (source->release)
        source->release(source->user);
    return status;
}

bool ww_world_each_chunk(const ww_world *world, bool (*visit)(void *context, ww_chunk *chunk),
                         void *context) {
    for (size_t bucket = 0; bucket < WW_TILE_BUCKETS; bucket++)
        for (ww_tile *tile = ((ww_world *)world)->tiles[bucket]; tile; tile = tile->next)
            for (size_t slot = 0; slot < WW_COUNT(tile->chunks); slot++) {
                ww_chunk *chunk = tile->chunks[slot];
                if (chunk && !visit(context, chunk))
                    return false;
            }
    return true;
}

static bool destroy_chunk(void *context, ww_chunk *chunk) {
    const ww_world *world = context;
    ww_cache_drop(world, &chunk->cache);
    ww_chunk_clear(world, chunk);
    ww_release(&world->host.allocator, chunk);
    return true;
}

void ww_world_release_tiles(ww_world *world) {
    for (size_t bucket = 0; bucket < WW_TILE_BUCKETS; bucket++)
        for (ww_tile *tile = world->tiles[bucket], *next = NULL; tile; tile = next) {
            next = tile->next;
            ww_release(&world->host.allocator, tile);
        }
}

void ww_world_destroy(ww_world *world) {
    if (!world)
        return;
    ww_allocator allocator = world->host.allocator;
    ww_world_each_chunk(world, destroy_chunk, world);
    ww_cache_drop(world, &world->cache);
    ww_archive_destroy(world);
    ww_world_release_tiles(world);
    if (world->source.release)
        world->source.release(world->source.user);
    ww_warnings_destroy(&allocator, world->messages);
    ww_release(&allocator, world);
}

ww_cache *ww_cache_publish(const ww_world *world, const ww_cache_slot *slot, ww_cache *cache) {
    ww_cache *first = NULL;
    if (atomic_compare_exchange_strong((ww_cache_slot *)slot, &first, cache))
        return cache;
    cache->destroy(cache, &world->host.allocator);
    return first;
}

void ww_cache_drop(const ww_world *world, ww_cache_slot *slot) {
    ww_cache *cache = ww_cache_get(slot);
    if (!cache)
        return;
    *slot = NULL;
    cache->destroy(cache, &world->host.allocator);
}

/* Finds or adds a tile. Takes tile coordinates. */
static ww_tile *tile_at(const ww_world *world, int32_t x, int32_t z) {
    _Atomic(ww_tile *) *bucket = &((ww_world *)world)->tiles[ww_tile_slot(x, z)];
    ww_tile *head = *bucket, *made = NULL;
    do {
        for (ww_tile *tile = head; tile; tile = tile->next)
            if (tile->x == x && tile->z == z) {
                ww_release(&world->host.allocator, made);
                return tile;
            }
        made = made ? made : ww_allocate_zeroed(&world->host.allocator, 1, sizeof *made);
        if (!made)
            return NULL;
        made->x = x;
        made->z = z;
        made->next = head;
    } while (!atomic_compare_exchange_strong(bucket, &head, made));
    return made;
}

/* Takes over the sections of `draft`. Returns the chunk of whichever thread came first. */
static ww_chunk *publish(const ww_world *world, ww_chunk *draft) {
    ww_tile *tile = tile_at(world, draft->at.x >> 5, draft->at.z >> 5);
    ww_chunk *chunk = tile ? ww_allocate(&world->host.allocator, 1, sizeof *chunk) : NULL;
    ww_chunk *first = NULL;
    if (chunk) {
        memcpy(chunk, draft, sizeof *chunk);
        chunk->is_counted = draft->count;
        if (atomic_compare_exchange_strong(&tile->chunks[ww_tile_slot(draft->at.x, draft->at.z)],
                                           &first, chunk)) {
            ((ww_world *)world)->chunk_count += chunk->is_counted;
            return chunk;
        }
    }
    ww_chunk_clear(world, draft);
    ww_release(&world->host.allocator, chunk);
    return first;
}

/* Puts a chunk of the shared world in a window. */
static ww_chunk *share(const ww_world *window, ww_chunk *chunk) {
    ww_tile *tile = tile_at(window, chunk->at.x >> 5, chunk->at.z >> 5);
    ww_chunk *first = NULL;
    if (!tile)
        return NULL;
    atomic_compare_exchange_strong(&tile->chunks[ww_tile_slot(chunk->at.x, chunk->at.z)], &first,
                                   chunk);
    return first ? first : chunk;
}

static ww_chunk *load(const ww_world *world, int32_t x, int32_t z) {
    ww_chunk *shared = world->shared ? ww_world_peek(world->shared, x, z) : NULL;
    if (shared)
        return share(world, shared);
    ww_chunk draft;
    ww_error error;
    ww_status status = ww_chunk_read(world, (ww_chunk_pos){x, z}, &draft, &error);
    if (status == WW_NO_MEMORY)
        return NULL;
    if (status != WW_OK)
        ww_world_warn(world, &error);
    return publish(world, &draft);
}

ww_chunk *ww_world_load(const ww_world *world, int32_t x, int32_t z) {
    ww_chunk *chunk = load(world, x, z);
    if (!chunk)
        ((ww_world *)(world->shared ? world->shared : world))->failed_loads++;
    return chunk;
}

void ww_world_prefetch(const ww_world *world, int32_t x, int32_t z) {
    if (!ww_world_peek(world, x, z))
        load(world, x, z);
}

void ww_world_drop_chunk(ww_world *world, ww_chunk *chunk) {
    ww_chunk_pos at = chunk->at;
    tile_at(world, at.x >> 5, at.z >> 5)->chunks[ww_tile_slot(at.x, at.z)] = NULL;
    world->chunk_count -= chunk->is_counted;
    destroy_chunk(world, chunk);
}

ww_chunk *ww_world_claim(ww_world *world, ww_chunk_pos at) {
    ww_chunk *chunk = ww_world_peek(world, at.x, at.z);
    if (chunk)
        return chunk;
    ww_chunk draft = {.at = at};
    ww_chunk_clear(world, &draft);
    return publish(world, &draft);
}

void ww_world_evict(ww_world *world, ww_chunk_pos at) {
    ww_chunk *chunk = ww_world_peek(world, at.x, at.z);
    if (!chunk)
        return;
    ww_world_note_edit(world, chunk);
    ww_world_drop_chunk(world, chunk);
}

ww_block ww_world_block(const ww_world *world, ww_cell cell) {
    ww_cursor cursor = {.world = world};
    return ww_cursor_block(&cursor, cell.x, cell.y, cell.z);
}

ww_status ww_world_read_block(const ww_world *world, ww_cell cell, ww_block *block,
                              ww_error *error) {
    ww_cursor cursor = {.world = world};
    *block = ww_cursor_block(&cursor, cell.x, cell.y, cell.z);
    return cursor.out_of_memory ? ww_fail_memory(error) : WW_OK;
}

ww_status ww_world_check_loads(const ww_world *world, ww_error *error) {
    return world->failed_loads ? ww_fail_memory(error) : WW_OK;
}

bool ww_world_top(const ww_world *world, int32_t x, int32_t z, uint32_t traits, int32_t *y) {
    const ww_chunk *chunk = ww_world_chunk(world, x >> 4, z >> 4);
    for (int32_t i = chunk ? chunk->count : 0; i-- > 0;) {
        const ww_section *section = chunk->sections[i];
        for (int32_t level = section->bits ? 0 : 15, above = 16; above-- > level;)
            if (ww_traits(ww_section_block(section, ww_section_cell(x, above, z))) & traits) {
                *y = (chunk->bottom + i) * 16 + above;
                return true;
            }
    }
    return false;
}

uint64_t ww_world_revision(const ww_world *world) {
    return world->revision;
}

const ww_world_facts *ww_world_facts_of(const ww_world *world) {
    return &world->facts;
}
