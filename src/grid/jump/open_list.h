/* The nodes of a jump point search: a log of them, a table by cell, and a queue by priority.
 *
 * Memory grows with the jump points that a query meets, not with the map. A node never changes its
 * cost or parent: a cheaper way to its cell is a new node, so every parent chain is a real route.
 */
#ifndef WW_GRID_JUMP_OPEN_LIST_H
#define WW_GRID_JUMP_OPEN_LIST_H

#include "base/memory.h"
#include "grid/moves.h"

#define WW_QUEUE_BUCKETS 4096
#define WW_BUCKET_SHIFT 12 /* a bucket spans under two steps */

/* A point or a step in one word, so that moving takes one multiplication and one addition. */
typedef uint64_t ww_packed;

WW_INLINE ww_packed ww_pack(ww_point point) {
    return (uint64_t)(point.x + point.y * (INT64_C(1) << 32));
}

/* Only for a point in the grid, where no coordinate is negative. */
WW_INLINE ww_point ww_unpack(ww_packed position) {
    return (ww_point){(int32_t)(uint32_t)position, (int32_t)(position >> 32)};
}

/* Nodes are numbered from 1, so 0 means none. */
typedef struct ww_node {
    uint64_t
        length_and_work; /* the route's length, then a byte of sweeps to make; 0 if superseded */
    ww_packed position;
    uint32_t parent, next_in_bucket;
} ww_node;

WW_INLINE int64_t ww_node_length(const ww_node *node) {
    return (int64_t)(node->length_and_work >> 8);
}

/* Empty when zeroed. Small, so that a hot loop can work on a copy that stays in registers. */
typedef struct ww_open_list {
    WW_LIST(ww_node) nodes;

    /* Open addressing. A slot holds `epoch` plus a node's number; the epoch rises past all of them
     * for each query, which empties the table without touching it. */
    uint32_t *slots;
    unsigned slot_bits;
    uint32_t epoch;

    /* A ring of buckets, each a stack. No queued node is in a bucket before `lowest`, nor in one
     * after its priority's. One whose priority is beyond the ring is merely expanded early. */
    uint64_t lowest;
    size_t queued;      /* counted by whoever pushes and takes */
    uint32_t *heads;    /* the top node of each bucket */
    uint64_t *occupied; /* a bit for each bucket */
} ww_open_list;

/* Empties the open list for a query whose priorities start at `priority`. */
void ww_open_list_reset(ww_open_list *open, int64_t priority);

/* Makes room for `more` nodes. False if memory ran out. */
bool ww_open_list_grow(ww_open_list *open, const ww_allocator *allocator, size_t more);

WW_INLINE bool ww_open_list_has_room(const ww_open_list *open, size_t more) {
    size_t needed = open->nodes.count + more;
    return needed <= open->nodes.capacity && needed <= (size_t)1 << open->slot_bits >> 1;
}

void ww_open_list_release(ww_open_list *open, const ww_allocator *allocator);

WW_INLINE uint32_t ww_first_slot(const ww_open_list *open, ww_packed position) {
    return (uint32_t)(position * 0x9e3779b97f4a7c15U >> (64 - open->slot_bits));
}

/* The slot that holds the cell's node, or else the free one where it belongs. */
WW_INLINE uint32_t *ww_find_slot(const ww_open_list *open, ww_packed position) {
    uint32_t slot = ww_first_slot(open, position), held;
    while ((held = open->slots[slot]) > open->epoch &&
           WW_UNLIKELY(open->nodes.items[held - open->epoch].position != position))
        slot = (slot + 1) & (UINT32_MAX >> (32 - open->slot_bits));
    return &open->slots[slot];
}

/* Takes `slot` for a node that is about to be pushed, unless the one there is no longer. */
WW_INLINE bool ww_open_list_claim(ww_open_list *open, uint32_t *slot, const ww_node *node) {
    if (*slot > open->epoch) {
        ww_node *rival = &open->nodes.items[*slot - open->epoch];
        if (rival->length_and_work <= (node->length_and_work | UINT8_MAX))
            return false;
        rival->length_and_work &= ~(uint64_t)UINT8_MAX;
    }
    *slot = open->epoch + (uint32_t)open->nodes.count;
    return true;
}

WW_INLINE void ww_open_list_push(ww_open_list *open, const ww_node *node, int64_t priority) {
    uint64_t wanted = (uint64_t)priority >> WW_BUCKET_SHIFT;
    uint32_t bucket = WW_MIN(wanted, open->lowest + WW_QUEUE_BUCKETS - 1) % WW_QUEUE_BUCKETS;
    uint32_t number = (uint32_t)open->nodes.count++;
    open->nodes.items[number] =
        (ww_node){node->length_and_work, node->position, node->parent, open->heads[bucket]};
    open->heads[bucket] = number;
    open->occupied[bucket / 64] |= UINT64_C(1) << bucket % 64;
}

/* The first bucket from `bucket` on that holds a node. There is one. */
WW_INLINE uint64_t ww_next_bucket(const ww_open_list *open, uint64_t bucket) {
    return ww_next_bit_in_ring(open->occupied, WW_QUEUE_BUCKETS, bucket);
}

/* Takes the newest node out of a bucket that holds one. */
WW_INLINE uint32_t ww_open_list_pop(ww_open_list *open, uint64_t bucket) {
    bucket %= WW_QUEUE_BUCKETS;
    uint32_t number = open->heads[bucket], next = open->nodes.items[number].next_in_bucket;
    open->heads[bucket] = next;
    open->occupied[bucket / 64] ^= (uint64_t)(next == 0) << bucket % 64;
    return number;
}

#endif
