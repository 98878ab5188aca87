/* Dial's bucket queue. Entries leave in the order of their buckets, and the newest first within
 * one. For Dijkstra's search that is exact if a bucket is no wider than the shortest edge. */
#ifndef WW_GRID_INDEX_RING_H
#define WW_GRID_INDEX_RING_H

#include "base/memory.h"

typedef struct ww_ring_entry {
    uint32_t value, key;
    uint32_t next; /* in its bucket, counted from 1; 0 at the end */
} ww_ring_entry;

typedef struct ww_ring {
    WW_LIST(ww_ring_entry) entries; /* all since the last restart, whether waiting or not */
    uint32_t *heads;                /* for each bucket, like `next` */
    uint64_t *occupied;             /* a bit for each bucket */
    uint32_t current;               /* the word of `occupied` that holds the first bucket */
    uint32_t mask, shift, waiting;
} ww_ring;

/* Buckets will be at most `width` wide, which is not 0, and no key will lie before the bucket of
 * the last one taken or more than `span` after it. A zeroed ring needs ww_ring_release even after a
 * failure. False if memory ran out. */
static inline bool ww_ring_init(ww_ring *ring, const ww_allocator *allocator, uint32_t width,
                                uint32_t span) {
    ring->shift = (uint32_t)ww_highest_bit(width);
    /* A whole word to spare, so that the word of the first bucket holds none of the last. */
    size_t buckets = (size_t)2 << ww_highest_bit((span >> ring->shift) + 65);
    ring->mask = (uint32_t)buckets - 1;
    ring->heads = ww_allocate_zeroed(allocator, buckets, sizeof *ring->heads);
    ring->occupied = ww_allocate_zeroed(allocator, buckets / 64, sizeof *ring->occupied);
    return ring->heads && ring->occupied;
}

static inline void ww_ring_release(ww_ring *ring, const ww_allocator *allocator) {
    ww_release(allocator, ring->entries.items);
    ww_release(allocator, ring->heads);
    ww_release(allocator, ring->occupied);
}

WW_INLINE uint32_t ww_ring_bucket(const ww_ring *ring, uint32_t key) {
    return key >> ring->shift & ring->mask;
}

/* Empties the ring. It then behaves as if `key` had just been taken. */
WW_INLINE void ww_ring_restart(ww_ring *ring, uint32_t key) {
    for (size_t i = 0; ring->waiting && i < ring->entries.count; i++) {
        uint32_t bucket = ww_ring_bucket(ring, ring->entries.items[i].key);
        ring->heads[bucket] = 0;
        ring->occupied[bucket / 64] = 0;
    }
    ring->entries.count = ring->waiting = 0;
    ring->current = ww_ring_bucket(ring, key) / 64;
}

/* False if memory ran out. */
WW_INLINE bool ww_ring_push(ww_ring *ring, const ww_allocator *allocator, uint32_t value,
                            uint32_t key) {
    uint32_t bucket = ww_ring_bucket(ring, key);
    if (!WW_APPEND(allocator, &ring->entries, (ww_ring_entry){value, key, ring->heads[bucket]}))
        return false;
    ring->heads[bucket] = (uint32_t)ring->entries.count;
    ring->occupied[bucket / 64] |= UINT64_C(1) << bucket % 64;
    ring->waiting++;
    return true;
}

/* Something is waiting. */
WW_INLINE ww_ring_entry ww_ring_pop(ww_ring *ring) {
    while (!ring->occupied[ring->current])
        ring->current = (ring->current + 1) & ring->mask / 64;
    uint64_t *word = &ring->occupied[ring->current];
    uint32_t *head = &ring->heads[64 * ring->current + (uint32_t)ww_lowest_bit(*word)];
    ww_ring_entry entry = ring->entries.items[*head - 1];
    *head = entry.next;
    *word &= *word - !entry.next;
    ring->waiting--;
    return entry;
}

#endif
