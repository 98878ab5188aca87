/* All of the library's memory comes through these, so that a host can count it or make it fail. */
#ifndef WW_BASE_MEMORY_H
#define WW_BASE_MEMORY_H

#include "base/compiler.h"
#include "wendway/base.h"

/* Room for `count` items of `size` bytes. NULL means that memory ran out or the product overflowed;
 * a count of 0 still gives a block. Large zeroed blocks cost nothing until they are touched. */
void *ww_allocate(const ww_allocator *allocator, size_t count, size_t size);
void *ww_allocate_zeroed(const ww_allocator *allocator, size_t count, size_t size);

/* On failure returns NULL and leaves `block` as it was. */
void *ww_resize(const ww_allocator *allocator, void *block, size_t count, size_t size);

void ww_release(const ww_allocator *allocator, void *block);

/* A growing array, empty when zeroed: `typedef WW_LIST(ww_point) ww_points;` */
#define WW_LIST(type)                                                                              \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Makes room for `needed` items in all. Returns false, with the list intact, if memory ran out. */
#define WW_RESERVE(allocator, list, needed)                                                        \
    (WW_LIKELY((needed) <= (list)->capacity) ||                                                    \
     ww_grow(allocator, (void *)&(list)->items, &(list)->capacity, needed, sizeof *(list)->items))

/* Appends an item. Returns false, with the list intact, if memory ran out. */
#define WW_APPEND(allocator, list, ...)                                                            \
    (WW_RESERVE(allocator, list, (list)->count + 1) &&                                             \
     ((list)->items[(list)->count++] = (__VA_ARGS__), true))

/* The slow half of WW_RESERVE. `items` is the address of the array's pointer. */
bool ww_grow(const ww_allocator *allocator, void *items, size_t *capacity, size_t needed,
             size_t size);

#endif
