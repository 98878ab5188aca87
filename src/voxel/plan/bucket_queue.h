/* The search's queue: a ring of buckets, one for each cost, with a heap for what falls outside it.
 * Items are numbers other than 0. Of two in a bucket the later leaves first, which breaks ties
 * toward the goal. */
#ifndef WW_VOXEL_PLAN_BUCKET_QUEUE_H
#define WW_VOXEL_PLAN_BUCKET_QUEUE_H

#include "base/heap.h"

enum { WW_BUCKETS = 2048 };

/* Empty when zeroed. The caller keeps each item's link to the next of its bucket. */
typedef struct ww_queue {
    uint32_t key;   /* the ring holds the keys from this one up */
    uint32_t count; /* in the ring */
    ww_heap others;
    uint64_t used[WW_BUCKETS / 64]; /* set for each bucket that has items, and some that had */
    uint32_t first[WW_BUCKETS];
} ww_queue;

static inline void ww_queue_clear(ww_queue *queue) {
    for (size_t word = 0; word < WW_COUNT(queue->used); word++)
        for (; queue->used[word]; queue->used[word] &= queue->used[word] - 1)
            queue->first[word * 64 + ww_lowest_bit(queue->used[word])] = 0;
    queue->key = queue->count = 0;
    queue->others.count = 0;
}

/* False if memory ran out. */
WW_INLINE bool ww_queue_push(const ww_allocator *allocator, ww_queue *queue, uint32_t key,
                             uint32_t item, uint32_t *link) {
    if (WW_UNLIKELY(key - queue->key >= WW_BUCKETS))
        return ww_heap_push(allocator, &queue->others, key, item);
    unsigned bucket = key % WW_BUCKETS;
    *link = queue->first[bucket];
    queue->first[bucket] = item;
    queue->used[bucket / 64] |= (uint64_t)1 << bucket % 64;
    queue->count++;
    return true;
}

/* The least key in the ring, which is not empty. */
WW_INLINE uint32_t ww_queue_least(ww_queue *queue) {
    for (uint32_t key = queue->key;;) {
        unsigned bucket = key % WW_BUCKETS;
        if (queue->first[bucket])
            return key;
        queue->used[bucket / 64] &= ~((uint64_t)1 << bucket % 64);
        uint64_t later = queue->used[bucket / 64] >> bucket % 64;
        key += later ? (unsigned)ww_lowest_bit(later) : 64 - bucket % 64;
    }
}

/* The least key of all, or UINT32_MAX if there is none. */
WW_INLINE uint32_t ww_queue_peek(ww_queue *queue) {
    uint32_t key = queue->count ? ww_queue_least(queue) : UINT32_MAX;
    return queue->others.count ? (uint32_t)WW_MIN(key, queue->others.items[0].key) : key;
}

/* Takes an item with the least key, or gives 0. Item `i` has its link at `links[i * stride]`. */
WW_INLINE uint32_t ww_queue_pop(ww_queue *queue, const uint32_t *links, size_t stride) {
    uint32_t key = queue->count ? ww_queue_least(queue) : UINT32_MAX;
    if (WW_UNLIKELY(queue->others.count && queue->others.items[0].key < key)) {
        ww_heap_entry entry = ww_heap_pop(&queue->others);
        if (!queue->count || entry.key > queue->key)
            queue->key = (uint32_t)entry.key;
        return (uint32_t)entry.value;
    }
    if (!queue->count)
        return 0;
    uint32_t item = queue->first[key % WW_BUCKETS];
    queue->first[key % WW_BUCKETS] = links[item * stride];
    queue->key = key;
    queue->count--;
    return item;
}

#endif
