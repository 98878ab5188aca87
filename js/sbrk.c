/* Replaces libc's sbrk in WebAssembly, so that the memory grows by a share of its size.
 *
 * V8 counts each growth as a new buffer of the whole size, and collects garbage to make room. With
 * libc's small steps, a loop that keeps its results would take quadratic time. Pages that are never
 * touched cost nothing. */
#include <stdbool.h>
#include <stdint.h>
#include <unistd.h>

#define PAGE_SIZE 65536
#define LEAST_GROWTH 64 /* pages */

static bool grow(size_t pages) {
    return __builtin_wasm_memory_grow(0, pages) != SIZE_MAX;
}

void *sbrk(intptr_t increment) {
    static uint64_t end;
    size_t pages = __builtin_wasm_memory_size(0);
    uint64_t size = (uint64_t)pages * PAGE_SIZE;
    end = end ? end : size;

    uint64_t wanted = end + (uintptr_t)increment;
    if (wanted > size) {
        size_t needed = (size_t)((wanted - size + PAGE_SIZE - 1) / PAGE_SIZE);
        if (!grow(needed + pages / 2 + LEAST_GROWTH) && !grow(needed))
            return (void *)-1;
    }
    void *start = (void *)(uintptr_t)end;
    end = wanted;
    return start;
}
