/* The nodes of a jump point search: a log of them, a table by cell, and a queue by priority.
 *
 * Memory grows with the jump points that a query meets, not with the map. A node never changes its
 * cost or parent: a cheaper way to its cell is a new node, so every parent chain is a real route.
 */
#ifndef WW_GRID_JUMP_FRONTIER_H
#define WW_GRID_JUMP_FRONTIER_H

#include "base/memory.h"
#include "grid/grid.h"

/* Lengths are whole numbers. 3363 / 2378 is the root of 2 to within 5e-8 of it, and the longest
 * route on the largest grid needs 42 bits. */
#define WW_STRAIGHT INT64_C(2378)
#define WW_DIAGONAL INT64_C(3363)

#define WW_QUEUE_BUCKETS 4096
#define WW_BUCKET_SHIFT 12 /* a bucket spans under two steps */

/* Nodes are numbered from 1, so 0 means none. */
typedef struct ww_node {
    uint64_t
        length_and_work; /* the route's length, then a byte of sweeps to make; 0 if superseded */
    ww_point point;
    uint32_t parent, next_in_bucket;
} ww_node;

WW_INLINE int64_t ww_node_length(const ww_node *node) {
    return (int64_t)(node->length_and_work >> 8);
}

/* Empty when zeroed. */
typedef struct ww_frontier {
    WW_LIST(ww_node) nodes;

    /* Open addressing. A slot holds `epoch` plus a node's number; the epoch rises past all of them
     * for each query, which empties the table without touching it. */
    uint32_t *slots;
    unsigned slot_bits;
    uint32_t epoch;

    /* A ring of buckets, each a stack. No queued node is in a bucket before `lowest`, nor in one
     * after its priority's. One whose priority is beyond the ring is merely expanded early. */
    uint64_t lowest;
    size_t queued;
    uint32_t heads[WW_QUEUE_BUCKETS];
    uint64_t occupied[WW_QUEUE_BUCKETS / 64];
} ww_frontier;

/* Empties the frontier for a query whose priorities start at `priority`. */
void ww_frontier_reset(ww_frontier *frontier, int64_t priority);

/* Makes room for `more` calls of ww_frontier_offer. False if memory ran out. */
bool ww_frontier_grow(ww_frontier *frontier, const ww_allocator *allocator, size_t more);

WW_INLINE bool ww_frontier_has_room(const ww_frontier *frontier, size_t more) {
    size_t needed = frontier->nodes.count + more;
    return needed <= frontier->nodes.capacity && needed <= (size_t)1 << frontier->slot_bits >> 1;
}

void ww_frontier_release(ww_frontier *frontier, const ww_allocator *allocator);

WW_INLINE uint32_t ww_first_slot(const ww_frontier *frontier, ww_point point) {
    uint64_t key;
    memcpy(&key, &point, sizeof key);
    return (uint32_t)(key * 0x9e3779b97f4a7c15U >> (64 - frontier->slot_bits));
}

/* The slot that holds the cell's node, or else the free one where it belongs. Sets `number`. */
WW_INLINE uint32_t *ww_find_slot(const ww_frontier *frontier, ww_point point, uint32_t *number) {
    uint32_t mask = UINT32_MAX >> (32 - frontier->slot_bits);
    for (uint32_t slot = ww_first_slot(frontier, point);; slot = (slot + 1) & mask) {
        uint32_t held = frontier->slots[slot];
        *number = held > frontier->epoch ? held - frontier->epoch : 0;
        if (!*number || !memcmp(&frontier->nodes.items[*number].point, &point, sizeof point))
            return &frontier->slots[slot];
    }
}

/* Queues `node` unless its cell has one that is no longer. */
WW_INLINE void ww_frontier_offer(ww_frontier *frontier, const ww_node *node, int64_t priority) {
    ww_node *nodes = frontier->nodes.items;
    uint32_t rival;
    uint32_t *slot = ww_find_slot(frontier, node->point, &rival);
    if (rival && ww_node_length(&nodes[rival]) <= ww_node_length(node))
        return;
    nodes[rival].length_and_work &= ~(uint64_t)UINT8_MAX;

    uint64_t wanted = (uint64_t)priority >> WW_BUCKET_SHIFT;
    uint32_t bucket = WW_MIN(wanted, frontier->lowest + WW_QUEUE_BUCKETS - 1) % WW_QUEUE_BUCKETS;
    uint32_t number = (uint32_t)frontier->nodes.count++;
    nodes[number] =
        (ww_node){node->length_and_work, node->point, node->parent, frontier->heads[bucket]};
    *slot = frontier->epoch + number;
    frontier->heads[bucket] = number;
    frontier->occupied[bucket / 64] |= UINT64_C(1) << bucket % 64;
    frontier->queued++;
}

/* The first bucket from `bucket` on that holds a node. There is one. */
WW_INLINE uint64_t ww_next_bucket(const ww_frontier *frontier, uint64_t bucket) {
    uint64_t ahead = frontier->occupied[bucket % WW_QUEUE_BUCKETS / 64] >> bucket % 64;
    while (!ahead) {
        bucket = (bucket | 63) + 1;
        ahead = frontier->occupied[bucket % WW_QUEUE_BUCKETS / 64];
    }
    return bucket + ww_lowest_bit(ahead);
}

/* Takes the newest node out of a bucket that holds one. */
WW_INLINE uint32_t ww_frontier_take(ww_frontier *frontier, uint64_t bucket) {
    bucket %= WW_QUEUE_BUCKETS;
    uint32_t number = frontier->heads[bucket], next = frontier->nodes.items[number].next_in_bucket;
    frontier->heads[bucket] = next;
    frontier->occupied[bucket / 64] ^= (uint64_t)(next == 0) << bucket % 64;
    frontier->queued--;
    return number;
}

#endif
