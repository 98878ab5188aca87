#include "voxel/moves/edge_cache.h"

#include <string.h>

#include "base/memory.h"
#include "voxel/moves/columns.h"

/* The 16-bit words that a chunk may spend on edges. Once they are gone, further lists are worked
 * out each time, so memory stays bounded however many caves a search enters. */
enum { STORE_WORDS = 12 * 1024, PATCHES_IN_SECTION = 8 };

typedef struct section_cache {
    _Atomic(const ww_masks *) masks;
    _Atomic uint16_t patches[PATCHES_IN_SECTION]; /* where each one's places lie in the store */
} section_cache;

typedef struct ww_edge_cache {
    ww_cache base;
    int32_t bottom, count; /* the chunk's sections and one more, for those who stand on top */
    _Atomic(uint16_t *) store;
    _Atomic uint32_t used;
    _Atomic uint16_t recent_lists[128]; /* places, by hash: like ground shares one list */
    section_cache sections[];
} ww_edge_cache;

static const uint16_t no_places[WW_PATCH_CELLS];

static void destroy(ww_cache *base, const ww_allocator *allocator) {
    ww_edge_cache *cache = (ww_edge_cache *)base;
    for (int32_t i = 0; i < cache->count; i++)
        ww_masks_destroy(allocator, atomic_load(&cache->sections[i].masks));
    ww_release(allocator, atomic_load(&cache->store));
    ww_release(allocator, cache);
}

static ww_edge_cache *cache_of(const ww_world *world, const ww_chunk *chunk) {
    ww_cache *known = ww_cache_get(&chunk->cache);
    if (known)
        return (ww_edge_cache *)known;
    size_t count = (size_t)chunk->count + 1;
    ww_edge_cache *cache = ww_allocate_zeroed(&world->host.allocator, 1,
                                              sizeof *cache + count * sizeof(section_cache));
    if (!cache)
        return NULL;
    cache->base.destroy = destroy;
    cache->bottom = chunk->bottom;
    cache->count = (int32_t)count;
    atomic_init(&cache->used, 1); /* so that no place is 0 */
    return (ww_edge_cache *)ww_cache_publish(world, &chunk->cache, &cache->base);
}

static const ww_masks *masks_of(ww_graph_reader *reader, const ww_chunk *chunk, int32_t y) {
    const ww_allocator *allocator = &reader->world->host.allocator;
    const ww_section *section = ww_chunk_section(chunk, y);
    if (section == chunk->beyond)
        return ww_masks_make(&reader->world->host, reader->edge_table, section);
    ww_edge_cache *cache = cache_of(reader->world, chunk);
    if (!cache)
        return NULL;
    _Atomic(const ww_masks *) *slot = &cache->sections[y - cache->bottom].masks;
    const ww_masks *known = atomic_load_explicit(slot, memory_order_acquire);
    if (known)
        return known;
    const ww_masks *masks = ww_masks_make(&reader->world->host, reader->edge_table, section);
    if (atomic_compare_exchange_strong(slot, &known, masks))
        return masks;
    ww_masks_destroy(allocator, masks);
    return known;
}

static WW_NOINLINE const ww_masks *find_masks(ww_graph_reader *reader, int32_t x, int32_t y,
                                              int32_t z) {
    const ww_chunk *chunk = ww_world_chunk(reader->world, x, z);
    const ww_masks *masks = chunk ? masks_of(reader, chunk, y) : NULL;
    if (masks)
        return masks;
    reader->out_of_memory = true;
    return ww_masks_make(&reader->world->host, reader->edge_table, &ww_unknown_section);
}

WW_INLINE const ww_masks *recent_masks(ww_graph_reader *reader, int32_t x, int32_t y, int32_t z) {
    ww_recent_masks *recent = &reader->recent[(y & 7) << 2 | (z & 1) << 1 | (x & 1)];
    if (!recent->masks || !ww_same_cell(recent->section, (ww_cell){x, y, z}))
        *recent = (ww_recent_masks){{x, y, z}, find_masks(reader, x, y, z)};
    return recent->masks;
}

const ww_masks *ww_read_masks(ww_graph_reader *reader, int32_t x, int32_t y, int32_t z) {
    return recent_masks(reader, x, y, z);
}

uint32_t ww_read_likely_spots(ww_graph_reader *reader, ww_cell cell) {
    unsigned at = ww_section_cell(cell.x, 0, cell.z);
    uint32_t words[3];
    for (int i = 0; i < 3; i++)
        words[i] =
            recent_masks(reader, cell.x >> 4, (cell.y >> 4) + i - 1, cell.z >> 4)->columns[at];
    /* From one cell under the section to one over it. */
    uint32_t low = (words[0] >> 15 & 1) | (words[1] & 0xFFFF) << 1 | (words[2] & 1) << 17;
    uint32_t high = words[0] >> 31 | (words[1] >> 16) << 1 | (words[2] >> 16 & 1) << 17;
    return ww_likely_spots(low, high) >> 1 & 0xFFFF;
}

ww_patch ww_patch_at(ww_cell cell) {
    return (ww_patch){.corner = ww_patch_corner(cell), .places = no_places};
}

/* The place of `count` free words, or 0 if the store is full. */
static uint16_t claim(ww_edge_cache *cache, uint32_t count) {
    if (atomic_load_explicit(&cache->used, memory_order_relaxed) + count > STORE_WORDS)
        return 0;
    uint32_t place = atomic_fetch_add_explicit(&cache->used, count, memory_order_relaxed);
    return place + count > STORE_WORDS ? 0 : (uint16_t)place;
}

static uint16_t *store_of(const ww_allocator *allocator, ww_edge_cache *cache) {
    uint16_t *known = atomic_load_explicit(&cache->store, memory_order_acquire);
    if (known)
        return known;
    uint16_t *store = ww_allocate(allocator, STORE_WORDS, sizeof *store);
    if (atomic_compare_exchange_strong(&cache->store, &known, store))
        return store;
    ww_release(allocator, store);
    return known;
}

/* Points the patch at its places, if there is room for them. */
static void open_patch(const ww_world *world, ww_patch *patch) {
    ww_cell corner = patch->corner;
    const ww_chunk *chunk = ww_world_chunk(world, corner.x >> 4, corner.z >> 4);
    if (!chunk || !chunk->count ||
        (uint32_t)((corner.y >> 4) - chunk->bottom) > (uint32_t)chunk->count)
        return;
    ww_edge_cache *cache = cache_of(world, chunk);
    uint16_t *store = cache ? store_of(&world->host.allocator, cache) : NULL;
    if (!store)
        return;
    _Atomic uint16_t *slot =
        &cache->sections[(corner.y >> 4) - cache->bottom]
             .patches[(corner.y & 8) >> 1 | (corner.z & 8) >> 2 | (corner.x & 8) >> 3];
    uint16_t known = atomic_load_explicit(slot, memory_order_acquire);
    uint16_t place = known ? known : claim(cache, WW_PATCH_CELLS);
    if (!place)
        return;
    if (!known) {
        memset(&store[place], 0, WW_PATCH_CELLS * sizeof *store);
        if (!atomic_compare_exchange_strong(slot, &known, place))
            place = known;
    }
    patch->cache = cache;
    patch->store = store;
    patch->places = &store[place];
}

/* The place of an equal list in the store, or 0 if there is no room for one. */
static uint16_t keep_list(ww_edge_cache *cache, uint16_t *store, const ww_edge_id *list) {
    uint32_t words = list[0] == WW_NOT_CACHED ? 1 : 1U + list[0], hash = 0;
    for (uint32_t i = 0; i < words; i++)
        hash = (hash + list[i]) * 0x9E3779B1U;
    _Atomic uint16_t *recent = &cache->recent_lists[(hash >> 24) % WW_COUNT(cache->recent_lists)];
    uint16_t place = atomic_load_explicit(recent, memory_order_acquire);
    if (place && store[place] == list[0] && !memcmp(&store[place], list, words * sizeof *list))
        return place;
    place = claim(cache, words);
    if (place) {
        memcpy(&store[place], list, words * sizeof *list);
        atomic_store_explicit(recent, place, memory_order_release);
    }
    return place;
}

const ww_edge_id *ww_read_new_edges(ww_graph_reader *reader, ww_patch *patch, ww_cell cell) {
    if (!patch->cache) {
        open_patch(reader->world, patch);
        uint16_t known = __atomic_load_n(&patch->places[ww_patch_cell(cell)], __ATOMIC_ACQUIRE);
        if (known)
            return &patch->store[known];
    }
    ww_find_edges(&(ww_mask_view){reader, patch, cell, NULL});
    if (patch->cache && !reader->out_of_memory) {
        uint16_t place = keep_list(patch->cache, patch->store, reader->list);
        if (place)
            __atomic_store_n((uint16_t *)&patch->places[ww_patch_cell(cell)], place,
                             __ATOMIC_RELEASE);
    }
    return reader->list;
}
