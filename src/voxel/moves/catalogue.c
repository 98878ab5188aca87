#include "voxel/moves/catalogue.h"

#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "voxel/moves/masks.h"

static void destroy(ww_cache *cache, const ww_allocator *allocator) {
    ww_cache *landmarks = ww_cache_get(&((ww_catalogue *)cache)->landmarks);
    if (landmarks)
        landmarks->destroy(landmarks, allocator);
    ww_release(allocator, cache);
}

ww_catalogue *ww_catalogue_of(const ww_world *world) {
    ww_cache *known = ww_cache_get(&world->cache);
    if (known)
        return (ww_catalogue *)known;
    ww_catalogue *catalogue = ww_allocate_zeroed(&world->host.allocator, 1, sizeof *catalogue);
    if (!catalogue)
        return NULL;
    catalogue->cache.destroy = destroy;
    atomic_init(&catalogue->count, 1);
    for (size_t i = 0; i < WW_FORM_COUNT; i++)
        catalogue->kind_of_form[i] = (uint8_t)ww_cell_kind_of(&ww_forms[i]);
    return (ww_catalogue *)ww_cache_publish(world, &world->cache, &catalogue->cache);
}

static uint64_t bits_of(ww_edge edge) {
    _Static_assert(sizeof edge == sizeof(uint64_t), "an edge has no padding");
    uint64_t bits;
    memcpy(&bits, &edge, sizeof bits);
    return bits;
}

ww_edge_id ww_catalogue_add(ww_catalogue *catalogue, ww_edge edge) {
    const size_t mask = WW_COUNT(catalogue->by_hash) - 1;
    size_t slot = ww_mix(bits_of(edge)) & mask;
    while (atomic_flag_test_and_set_explicit(&catalogue->busy, memory_order_acquire)) {
    }
    ww_edge_id id;
    while ((id = catalogue->by_hash[slot]) && bits_of(catalogue->edges[id]) != bits_of(edge))
        slot = (slot + 1) & mask;
    uint32_t count = ww_catalogue_count(catalogue);
    if (!id && count < WW_MAX_EDGES) {
        id = catalogue->by_hash[slot] = (ww_edge_id)count;
        catalogue->edges[id] = edge;
        atomic_store_explicit(&catalogue->count, count + 1, memory_order_release);
    }
    atomic_flag_clear_explicit(&catalogue->busy, memory_order_release);
    return id;
}
