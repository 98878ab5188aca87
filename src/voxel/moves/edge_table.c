#include "voxel/moves/edge_table.h"

#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "voxel/moves/masks.h"

static void destroy(ww_cache *cache, const ww_allocator *allocator) {
    ww_cache *landmarks = ww_cache_get(&((ww_edge_table *)cache)->landmarks);
    if (landmarks)
        landmarks->destroy(landmarks, allocator);
    ww_release(allocator, cache);
}

ww_edge_table *ww_edge_table_of(const ww_world *world) {
    ww_cache *known = ww_cache_get(&world->cache);
    if (known)
        return (ww_edge_table *)known;
    ww_edge_table *edge_table = ww_allocate_zeroed(&world->host.allocator, 1, sizeof *edge_table);
    if (!edge_table)
        return NULL;
    edge_table->cache.destroy = destroy;
    atomic_init(&edge_table->count, 1);
    for (size_t i = 0; i < WW_FORM_COUNT; i++)
        edge_table->kind_of_form[i] = (uint8_t)ww_cell_kind_of(&ww_forms[i]);
    return (ww_edge_table *)ww_cache_publish(world, &world->cache, &edge_table->cache);
}

static uint64_t hash_of(ww_edge edge) {
    uint32_t words[3];
    _Static_assert(sizeof edge == sizeof words, "an edge has no padding");
    memcpy(words, &edge, sizeof words);
    return ww_mix(ww_mix((uint64_t)words[0] << 32 | words[1]) ^ words[2]);
}

ww_edge_id ww_edge_table_add(ww_edge_table *edge_table, ww_edge edge) {
    const size_t mask = WW_COUNT(edge_table->by_hash) - 1;
    size_t slot = hash_of(edge) & mask;
    while (atomic_flag_test_and_set_explicit(&edge_table->busy, memory_order_acquire)) {
    }
    ww_edge_id id;
    while ((id = edge_table->by_hash[slot]) &&
           memcmp(&edge_table->edges[id], &edge, sizeof edge) != 0)
        slot = (slot + 1) & mask;
    uint32_t count = ww_edge_table_count(edge_table);
    if (!id && count < WW_MAX_EDGES) {
        id = edge_table->by_hash[slot] = (ww_edge_id)count;
        edge_table->edges[id] = edge;
        atomic_store_explicit(&edge_table->count, count + 1, memory_order_release);
    }
    atomic_flag_clear_explicit(&edge_table->busy, memory_order_release);
    return id;
}
