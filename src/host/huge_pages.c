#include "host/huge_pages.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* A search crosses rows, which in a block this large lie in different small pages. Faulting those
 * in and looking them up then takes about a third of its time. */
#define LARGE_BLOCK (16 << 20)

static void *advised(void *block, size_t size) {
#ifdef MADV_HUGEPAGE
    if (block && size >= LARGE_BLOCK) {
        size_t before = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
        madvise((char *)block - before, before + size, MADV_HUGEPAGE); /* only a hint */
    }
#endif
    (void)size;
    return block;
}

static void *allocate_zeroed(void *user, size_t size) {
    (void)user;
    return advised(calloc(1, size), size);
}

static void *resize(void *user, void *block, size_t size) {
    (void)user;
    return advised(realloc(block, size), size);
}

static void release(void *user, void *block) {
    (void)user;
    free(block);
}

const ww_allocator ww_native_allocator = {allocate_zeroed, resize, release, NULL};
