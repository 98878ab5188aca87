/* Dial's bucket queue. Entries leave in the order of their buckets, and the newest first within
 * one. For Dijkstra's search that is exact if a bucket is no wider than the shortest edge. */
#ifndef WW_GRID_INDEX_BUCKET_QUEUE_H
#define WW_GRID_INDEX_BUCKET_QUEUE_H

#include "base/memory.h"

typedef struct ww_bucket_entry {
    uint32_t value, key;
    uint32_t next; /* in its bucket, counted from 1; 0 at the end */
} ww_bucket_entry;

typedef struct ww_bucket_queue {
    WW_LIST(ww_bucket_entry) entries; /* all since the last restart, whether waiting or not */
    uint32_t *heads;                  /* for each bucket, like `next` */
    uint64_t *occupied;               /* a bit for each bucket */
    uint32_t current;                 /* the word of `occupied` that holds the first bucket */
    uint32_t mask, shift, waiting;
} ww_bucket_queue;

/* Buckets will be at most `width` wide, which is not 0, and no key will lie before the bucket of
 * the last one taken or more than `span` after it. A zeroed queue needs ww_bucket_queue_release
 * even after a failure. False if memory ran out. */
static inline bool ww_bucket_queue_init(ww_bucket_queue *queue, const ww_allocator *allocator,
                                        uint32_t width, uint32_t span) {
    queue->shift = (uint32_t)ww_highest_bit(width);
    /* A whole word to spare, so that the word of the first bucket holds none of the last. */
    size_t buckets = (size_t)2 << ww_highest_bit((span >> queue->shift) + 65);
    queue->mask = (uint32_t)buckets - 1;
    queue->heads = ww_allocate_zeroed(allocator, buckets, sizeof *queue->heads);
    queue->occupied = ww_allocate_zeroed(allocator, buckets / 64, sizeof *queue->occupied);
    return queue->heads && queue->occupied;
}

static inline void ww_bucket_queue_release(ww_bucket_queue *queue, const ww_allocator *allocator) {
    ww_release(allocator, queue->entries.items);
    ww_release(allocator, queue->heads);
    ww_release(allocator, queue->occupied);
}

WW_INLINE uint32_t ww_bucket_of(const ww_bucket_queue *queue, uint32_t key) {
    return key >> queue->shift & queue->mask;
}

/* Empties the queue. It then behaves as if `key` had just been taken. */
WW_INLINE void ww_bucket_queue_restart(ww_bucket_queue *queue, uint32_t key) {
    for (size_t i = 0; queue->waiting && i < queue->entries.count; i++) {
        uint32_t bucket = ww_bucket_of(queue, queue->entries.items[i].key);
        queue->heads[bucket] = 0;
        queue->occupied[bucket / 64] = 0;
    }
    queue->entries.count = queue->waiting = 0;
    queue->current = ww_bucket_of(queue, key) / 64;
}

/* False if memory ran out. */
WW_INLINE bool ww_bucket_queue_push(ww_bucket_queue *queue, const ww_allocator *allocator,
                                    uint32_t value, uint32_t key) {
    uint32_t bucket = ww_bucket_of(queue, key);
    if (!WW_APPEND(allocator, &queue->entries, (ww_bucket_entry){value, key, queue->heads[bucket]}))
        return false;
    queue->heads[bucket] = (uint32_t)queue->entries.count;
    queue->occupied[bucket / 64] |= UINT64_C(1) << bucket % 64;
    queue->waiting++;
    return true;
}

/* Something is waiting. */
WW_INLINE ww_bucket_entry ww_bucket_queue_pop(ww_bucket_queue *queue) {
    while (!queue->occupied[queue->current])
        queue->current = (queue->current + 1) & queue->mask / 64;
    uint64_t *word = &queue->occupied[queue->current];
    uint32_t *head = &queue->heads[64 * queue->current + (uint32_t)ww_lowest_bit(*word)];
    ww_bucket_entry entry = queue->entries.items[*head - 1];
    *head = entry.next;
    *word &= *word - !entry.next;
    queue->waiting--;
    return entry;
}

#endif
