#include "grid/jump/open_list.h"

#define LEAST_SLOT_BITS 10

/* A sparse table makes fewer probes, which is worth its memory only while that is little. */
#define ROOMY_SLOT_BITS 15

void ww_open_list_reset(ww_open_list *open, int64_t priority) {
    for (size_t word = 0; open->queued && word < WW_QUEUE_BUCKETS / 64; word++)
        if (open->occupied[word]) {
            open->occupied[word] = 0;
            memset(open->heads + word * 64, 0, 64 * sizeof *open->heads);
        }
    open->queued = 0;
    open->epoch += (uint32_t)open->nodes.count;
    if (open->slots && open->epoch > INT32_MAX) {
        memset(open->slots, 0, sizeof *open->slots << open->slot_bits);
        open->epoch = 0;
    }
    open->nodes.count = 1;
    open->lowest = (uint64_t)priority >> WW_BUCKET_SHIFT;
}

static bool grow_table(ww_open_list *open, const ww_allocator *allocator, size_t needed) {
    unsigned bits = (unsigned)ww_highest_bit(2 * needed - 1) + 1;
    bits = bits < ROOMY_SLOT_BITS ? WW_MIN(bits + 2, ROOMY_SLOT_BITS) : bits;
    bits = WW_MAX(bits, LEAST_SLOT_BITS);
    /* The nodes say all that the table does, so the old one can go first. */
    ww_release(allocator, open->slots);
    open->slots = bits < 32 ? ww_allocate_zeroed(allocator, (size_t)1 << bits, 4) : NULL;
    open->slot_bits = open->slots ? bits : 0;
    open->epoch = 0;
    for (uint32_t number = 1; open->slots && number < open->nodes.count; number++)
        *ww_find_slot(open, open->nodes.items[number].position) = number;
    return open->slots != NULL;
}

bool ww_open_list_grow(ww_open_list *open, const ww_allocator *allocator, size_t more) {
    size_t needed = open->nodes.count + more;
    if (!open->heads)
        open->heads = ww_allocate_zeroed(allocator, WW_QUEUE_BUCKETS, sizeof(uint32_t));
    if (!open->occupied)
        open->occupied = ww_allocate_zeroed(allocator, WW_QUEUE_BUCKETS / 64, sizeof(uint64_t));
    if (!open->heads || !open->occupied || !WW_RESERVE(allocator, &open->nodes, needed))
        return false;
    return ww_open_list_has_room(open, more) || grow_table(open, allocator, needed);
}

void ww_open_list_release(ww_open_list *open, const ww_allocator *allocator) {
    ww_release(allocator, open->nodes.items);
    ww_release(allocator, open->heads);
    ww_release(allocator, open->occupied);
    ww_release(allocator, open->slots);
}
