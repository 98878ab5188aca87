/* The inside of a world, and accessors for hot loops. */
#ifndef WW_VOXEL_WORLD_WORLD_H
#define WW_VOXEL_WORLD_WORLD_H

#include <stdatomic.h>

#include "voxel/blocks/forms.h"
#include "voxel/world/section.h"
#include "wendway/world.h"

/* Something worked out from blocks and kept beside them. Embed this as its first member. */
typedef struct ww_cache {
    void (*destroy)(struct ww_cache *cache, const ww_allocator *allocator);
} ww_cache;

typedef _Atomic(ww_cache *) ww_cache_slot;

/* Once published, a chunk keeps its address until it is evicted, which is an edit; its sections
 * and cache last until the revision changes. Unknown chunks and those of air are real ones too. */
typedef struct ww_chunk {
    ww_chunk_pos at;
    int32_t bottom, count;       /* `sections[0]` is section `bottom`; all others are `beyond` */
    const ww_section **sections; /* none is NULL */
    const ww_section *beyond;    /* the air section, or in an unknown chunk the unknown one */
    ww_cache_slot cache;         /* dropped by any edit to this chunk or the eight round it */
    bool edited;
    bool is_counted; /* in `chunk_count` */
} ww_chunk;

/* Chunks are found through tiles of 32 by 32, chained in buckets that only grow at the head. */
typedef struct ww_tile {
    int32_t x, z;
    struct ww_tile *next;
    _Atomic(ww_chunk *) chunks[32 * 32];
} ww_tile;

enum { WW_TILE_BUCKETS = 32 * 32 };

struct ww_world {
    ww_host host;
    uint64_t revision;
    ww_surround surround;
    ww_box extent; /* with WW_SURROUND_AIR, all is air outside it */
    ww_chunk_source source;
    ww_world_facts facts;
    struct ww_archive *archive; /* or NULL */
    struct ww_world_warnings *messages;
    ww_cache_slot cache;       /* kept until the world is destroyed, edits or not */
    const ww_world *shared;    /* of a window: see window.h */
    atomic_size_t chunk_count; /* that were loaded with blocks, but for those of `shared` */

    /* How often a reader was refused a chunk for lack of memory. A caller that reads blocks through
     * functions with no status compares this before and after. */
    atomic_size_t failed_loads;

    _Atomic(ww_tile *) tiles[WW_TILE_BUCKETS];
};

/* Publishes `cache` unless another thread was first, in which case it is destroyed. Returns the one
 * that the slot holds. */
ww_cache *ww_cache_publish(const ww_world *world, const ww_cache_slot *slot, ww_cache *cache);

WW_INLINE ww_cache *ww_cache_get(const ww_cache_slot *slot) {
    return atomic_load_explicit((ww_cache_slot *)slot, memory_order_acquire);
}

WW_INLINE unsigned ww_tile_slot(int32_t x, int32_t z) {
    return (unsigned)(z & 31) << 5 | (unsigned)(x & 31);
}

/* The chunk if it has been loaded, else NULL. Takes chunk coordinates. */
WW_INLINE ww_chunk *ww_world_peek(const ww_world *world, int32_t x, int32_t z) {
    ww_tile *tile = atomic_load_explicit(
        (_Atomic(ww_tile *) *)&world->tiles[ww_tile_slot(x >> 5, z >> 5)], memory_order_acquire);
    while (tile && (tile->x != x >> 5 || tile->z != z >> 5))
        tile = tile->next;
    return tile ? atomic_load_explicit(&tile->chunks[ww_tile_slot(x, z)], memory_order_acquire)
                : NULL;
}

ww_chunk *ww_world_load(const ww_world *world, int32_t x, int32_t z);

/* Loads a chunk that may be needed later, if there is memory for it. */
void ww_world_prefetch(const ww_world *world, int32_t x, int32_t z);

/* The chunk, loaded if need be. NULL only if memory ran out. Takes chunk coordinates. */
WW_INLINE ww_chunk *ww_world_chunk(const ww_world *world, int32_t x, int32_t z) {
    ww_chunk *chunk = ww_world_peek(world, x, z);
    return WW_LIKELY(chunk) ? chunk : ww_world_load(world, x, z);
}

WW_INLINE bool ww_chunk_known(const ww_chunk *chunk) {
    return chunk->beyond == &ww_air_section;
}

/* Never NULL. `y` counts sections. */
WW_INLINE const ww_section *ww_chunk_section(const ww_chunk *chunk, int32_t y) {
    uint32_t above_bottom = (uint32_t)y - (uint32_t)chunk->bottom;
    return above_bottom < (uint32_t)chunk->count ? chunk->sections[above_bottom] : chunk->beyond;
}

/* Takes world coordinates. */
WW_INLINE ww_block ww_chunk_block(const ww_chunk *chunk, int32_t x, int32_t y, int32_t z) {
    return ww_section_block(ww_chunk_section(chunk, y >> 4), ww_section_cell(x, y, z));
}

/* Reads blocks that lie near one another. Start from `{.world = world}`, and again after an edit.
 */
typedef struct ww_cursor {
    const ww_world *world;
    const ww_chunk *chunk;
    bool out_of_memory; /* and so a block was given as unknown */
} ww_cursor;

WW_INLINE ww_block ww_cursor_block(ww_cursor *cursor, int32_t x, int32_t y, int32_t z) {
    const ww_chunk *chunk = cursor->chunk;
    if (WW_UNLIKELY(!chunk || chunk->at.x != x >> 4 || chunk->at.z != z >> 4)) {
        chunk = cursor->chunk = ww_world_chunk(cursor->world, x >> 4, z >> 4);
        if (!chunk) {
            cursor->out_of_memory = true;
            return WW_BLOCK_UNKNOWN;
        }
    }
    return ww_chunk_block(chunk, x, y, z);
}

WW_INLINE uint32_t ww_cursor_traits(ww_cursor *cursor, ww_cell cell) {
    return ww_traits(ww_cursor_block(cursor, cell.x, cell.y, cell.z));
}

#endif
