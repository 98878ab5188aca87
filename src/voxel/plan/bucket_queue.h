/* The search's queue. The next 64 ticks of cost have a bucket for each key. Beyond those, where the
 * moves that dig arrive, bands of keys wait unsorted until their turn, and a heap takes what fits
 * neither. Items are numbers other than 0. Of two in a bucket the later leaves first, which breaks
 * ties toward the goal. */
#ifndef WW_VOXEL_PLAN_BUCKET_QUEUE_H
#define WW_VOXEL_PLAN_BUCKET_QUEUE_H

#include "base/heap.h"

enum { WW_BUCKETS = 2048, WW_BAND_KEYS = 512, WW_BANDS = 256, WW_BAND_PAGE_ITEMS = 63 };

typedef struct ww_queue_entry {
    uint32_t key, item;
} ww_queue_entry;

/* Pages are numbered from 1. */
typedef struct ww_band_page {
    uint32_t next, count;
    ww_queue_entry entries[WW_BAND_PAGE_ITEMS];
} ww_band_page;

/* Empty when zeroed. The caller keeps each item's link to the next of its bucket. */
typedef struct ww_queue {
    uint32_t key;   /* the ring of buckets holds the keys from this one up */
    uint32_t count; /* in the ring */
    ww_heap others;

    uint32_t band_key;   /* the bands hold the keys from this one up */
    uint32_t band_pages; /* in use */
    uint32_t free_page;
    WW_LIST(ww_band_page) pages;

    uint64_t used[WW_BUCKETS / 64]; /* set for each bucket that has items, and some that had */
    uint32_t first[WW_BUCKETS];
    uint32_t bands[WW_BANDS]; /* the latest page of each */
} ww_queue;

/* Where the caller keeps the links: that of item `i` is at `first[i * stride]`. */
typedef struct ww_queue_links {
    uint32_t *first;
    size_t stride;
} ww_queue_links;

void ww_queue_clear(ww_queue *queue);
void ww_queue_release(const ww_allocator *allocator, ww_queue *queue);

/* For a key outside the ring. */
bool ww_queue_push_far(const ww_allocator *allocator, ww_queue *queue, uint32_t key, uint32_t item);

/* Moves the next band into the ring. No key that waits elsewhere is below `band_key`. */
void ww_queue_open_band(ww_queue *queue, ww_queue_links links);

WW_INLINE void ww_queue_push_near(ww_queue *queue, uint32_t key, uint32_t item, uint32_t *link) {
    unsigned bucket = key % WW_BUCKETS;
    *link = queue->first[bucket];
    queue->first[bucket] = item;
    queue->used[bucket / 64] |= (uint64_t)1 << bucket % 64;
    queue->count++;
}

/* False if memory ran out. */
WW_INLINE bool ww_queue_push(const ww_allocator *allocator, ww_queue *queue, uint32_t key,
                             uint32_t item, uint32_t *link) {
    if (WW_UNLIKELY(key - queue->key >= WW_BUCKETS))
        return ww_queue_push_far(allocator, queue, key, item);
    ww_queue_push_near(queue, key, item, link);
    return true;
}

/* The least key in the ring, or UINT32_MAX if it is empty. */
WW_INLINE uint32_t ww_queue_least(ww_queue *queue) {
    if (!queue->count)
        return UINT32_MAX;
    for (uint32_t key = queue->key;;) {
        unsigned bucket = key % WW_BUCKETS;
        if (queue->first[bucket])
            return key;
        queue->used[bucket / 64] &= ~((uint64_t)1 << bucket % 64);
        uint64_t later = queue->used[bucket / 64] >> bucket % 64;
        key += later ? (unsigned)ww_lowest_bit(later) : 64 - bucket % 64;
    }
}

/* Takes an item with the least key, or gives 0. */
WW_INLINE uint32_t ww_queue_pop(ww_queue *queue, ww_queue_links links) {
    uint32_t key = ww_queue_least(queue);
    while (WW_UNLIKELY(queue->band_pages) && key >= queue->band_key &&
           !(queue->others.count && queue->others.items[0].key < queue->band_key)) {
        ww_queue_open_band(queue, links);
        key = ww_queue_least(queue);
    }
    if (WW_UNLIKELY(queue->others.count && queue->others.items[0].key < key)) {
        ww_heap_entry entry = ww_heap_pop(&queue->others);
        if (!queue->count || entry.key > queue->key)
            queue->key = (uint32_t)entry.key;
        return (uint32_t)entry.value;
    }
    if (!queue->count)
        return 0;
    uint32_t item = queue->first[key % WW_BUCKETS];
    queue->first[key % WW_BUCKETS] = links.first[item * links.stride];
    queue->key = key;
    queue->count--;
    return item;
}

#endif
