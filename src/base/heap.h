/* A priority queue for searches whose keys have no useful bound: a 4-ary min-heap. */
#ifndef WW_BASE_HEAP_H
#define WW_BASE_HEAP_H

#include <string.h>

#include "base/memory.h"

/* Entries leave in order of key. Among equal keys the order is fixed by the order of calls. */
typedef struct ww_heap_entry {
    uint64_t key;
    uint64_t value;
} ww_heap_entry;

/* Empty when zeroed. Set `count` to 0 to clear it, and release `items` when done. */
typedef WW_LIST(ww_heap_entry) ww_heap;

/* A key that sorts as `cost` does. `cost` is not negative. */
WW_INLINE uint64_t ww_heap_key(double cost) {
    uint64_t bits;
    memcpy(&bits, &cost, sizeof bits);
    return bits;
}

/* The opposite of ww_heap_key. */
WW_INLINE double ww_heap_cost(uint64_t key) {
    double cost;
    memcpy(&cost, &key, sizeof cost);
    return cost;
}

/* False if memory ran out. */
WW_INLINE bool ww_heap_push(const ww_allocator *allocator, ww_heap *heap, uint64_t key,
                            uint64_t value) {
    if (!WW_RESERVE(allocator, heap, heap->count + 1))
        return false;
    size_t at = heap->count++;
    for (; at && key < heap->items[(at - 1) / 4].key; at = (at - 1) / 4)
        heap->items[at] = heap->items[(at - 1) / 4];
    heap->items[at] = (ww_heap_entry){key, value};
    return true;
}

/* The first of the least keys from `first` on, among at most four. A branch on which is the least
 * would often be mispredicted, so a full set is compared by arithmetic. */
WW_INLINE size_t ww_least_child(const ww_heap_entry *items, size_t first, size_t count) {
    if (WW_LIKELY(first + 4 <= count)) {
        size_t left = first + (items[first + 1].key < items[first].key);
        size_t right = first + 2 + (items[first + 3].key < items[first + 2].key);
        return left + ((right - left) & -(size_t)(items[right].key < items[left].key));
    }
    size_t least = first;
    for (size_t child = first + 1; child < count; child++)
        least = items[child].key < items[least].key ? child : least;
    return least;
}

/* The heap is not empty. */
WW_INLINE ww_heap_entry ww_heap_pop(ww_heap *heap) {
    ww_heap_entry *items = heap->items;
    size_t count = --heap->count;
    ww_heap_entry top = items[0], last = items[count];
    size_t at = 0;
    for (size_t first = 1; first < count; first = 4 * at + 1) {
        size_t least = ww_least_child(items, first, count);
        if (items[least].key >= last.key)
            break;
        items[at] = items[least];
        at = least;
    }
    items[at] = last;
    return top;
}

#endif
