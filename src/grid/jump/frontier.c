#include "grid/jump/frontier.h"

#define LEAST_SLOT_BITS 10

/* A sparse table makes fewer probes, which is worth its memory only while that is little. */
#define ROOMY_SLOT_BITS 15

void ww_frontier_reset(ww_frontier *frontier, int64_t priority) {
    for (size_t word = 0; frontier->queued && word < WW_QUEUE_BUCKETS / 64; word++)
        if (frontier->occupied[word]) {
            frontier->occupied[word] = 0;
            memset(frontier->heads + word * 64, 0, 64 * sizeof *frontier->heads);
        }
    frontier->queued = 0;
    frontier->epoch += (uint32_t)frontier->nodes.count;
    if (frontier->slots && frontier->epoch > INT32_MAX) {
        memset(frontier->slots, 0, sizeof *frontier->slots << frontier->slot_bits);
        frontier->epoch = 0;
    }
    frontier->nodes.count = 1;
    frontier->lowest = (uint64_t)priority >> WW_BUCKET_SHIFT;
}

static bool grow_table(ww_frontier *frontier, const ww_allocator *allocator, size_t needed) {
    unsigned bits = (unsigned)ww_highest_bit(2 * needed - 1) + 1;
    bits = bits < ROOMY_SLOT_BITS ? WW_MIN(bits + 2, ROOMY_SLOT_BITS) : bits;
    bits = WW_MAX(bits, LEAST_SLOT_BITS);
    /* The nodes say all that the table does, so the old one can go first. */
    ww_release(allocator, frontier->slots);
    frontier->slots = bits < 32 ? ww_allocate_zeroed(allocator, (size_t)1 << bits, 4) : NULL;
    frontier->slot_bits = frontier->slots ? bits : 0;
    frontier->epoch = 0;
    for (uint32_t number = 1; frontier->slots && number < frontier->nodes.count; number++)
        *ww_find_slot(frontier, frontier->nodes.items[number].spot) = number;
    return frontier->slots != NULL;
}

bool ww_frontier_grow(ww_frontier *frontier, const ww_allocator *allocator, size_t more) {
    size_t needed = frontier->nodes.count + more;
    if (!frontier->heads)
        frontier->heads = ww_allocate_zeroed(allocator, WW_QUEUE_BUCKETS, sizeof(uint32_t));
    if (!frontier->occupied)
        frontier->occupied = ww_allocate_zeroed(allocator, WW_QUEUE_BUCKETS / 64, sizeof(uint64_t));
    if (!frontier->heads || !frontier->occupied || !WW_RESERVE(allocator, &frontier->nodes, needed))
        return false;
    return ww_frontier_has_room(frontier, more) || grow_table(frontier, allocator, needed);
}

void ww_frontier_release(ww_frontier *frontier, const ww_allocator *allocator) {
    ww_release(allocator, frontier->nodes.items);
    ww_release(allocator, frontier->heads);
    ww_release(allocator, frontier->occupied);
    ww_release(allocator, frontier->slots);
}
