#include "voxel/plan/slabs.h"

enum { ALIGNMENT = 8 };

/* WebAssembly's calloc writes every byte at once, which for a large slab takes many slices. */
#if defined(__wasm__)
enum { SMALLEST = 1 << 18, LARGEST = 1 << 18 };
#else
enum { SMALLEST = 1 << 20, LARGEST = 16 << 20 };
#endif

static bool add_slab(const ww_allocator *allocator, ww_slabs *slabs, size_t bytes) {
    size_t size = WW_MAX(WW_MIN(4 * slabs->size, (size_t)LARGEST), SMALLEST + bytes);
    void **slab = ww_allocate_zeroed(allocator, 1, size);
    if (!slab)
        return false;
    *slab = (void *)slabs->latest;
    slabs->latest = slab;
    slabs->used = ALIGNMENT;
    slabs->size = size;
    return true;
}

void *ww_slabs_cut(const ww_allocator *allocator, ww_slabs *slabs, size_t bytes) {
    bytes += -bytes % ALIGNMENT;
    while (atomic_exchange(&slabs->is_busy, true)) {
    }
    void *block = NULL;
    if (slabs->used + bytes <= slabs->size || add_slab(allocator, slabs, bytes)) {
        block = (uint8_t *)slabs->latest + slabs->used;
        slabs->used += bytes;
        slabs->bytes += bytes;
    }
    slabs->is_busy = false;
    return block;
}

void ww_slabs_release(const ww_allocator *allocator, ww_slabs *slabs) {
    while (slabs->latest) {
        void **slab = slabs->latest;
        slabs->latest = (void **)*slab;
        ww_release(allocator, (void *)slab);
    }
    slabs->bytes = slabs->used = slabs->size = 0;
}
