#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* The product, at least 1; or 0 if no block can be that large. */
static size_t block_size(size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX)
        return 0;
    return bytes ? bytes : 1;
}

void *ww_allocate(const ww_allocator *allocator, size_t count, size_t size) {
    return ww_resize(allocator, NULL, count, size);
}

void *ww_allocate_zeroed(const ww_allocator *allocator, size_t count, size_t size) {
    size_t bytes = block_size(count, size);
    if (!bytes)
        return NULL;
    return allocator->allocate_zeroed ? allocator->allocate_zeroed(allocator->user, bytes)
                                      : calloc(1, bytes);
}

void *ww_resize(const ww_allocator *allocator, void *block, size_t count, size_t size) {
    size_t bytes = block_size(count, size);
    if (!bytes)
        return NULL;
    return allocator->resize ? allocator->resize(allocator->user, block, bytes)
                             : realloc(block, bytes);
}

void ww_release(const ww_allocator *allocator, void *block) {
    if (!allocator->release)
        free(block);
    else if (block)
        allocator->release(allocator->user, block);
}

bool ww_grow(const ww_allocator *allocator, void *items, size_t *capacity, size_t needed,
             size_t size) {
    size_t larger = WW_MAX(needed, *capacity * 2 + 16);
    void *block = NULL;
    memcpy(&block, items, sizeof block);
    block = ww_resize(allocator, block, larger, size);
    if (!block)
        return false;
    memcpy(items, &block, sizeof block);
    *capacity = larger;
    return true;
}

static bool append_to_buffer(void *user, const void *bytes, size_t size) {
    ww_buffer *buffer = user;
    if (size == 0)
        return true;
    if (size > buffer->capacity - buffer->size &&
        !ww_grow(&buffer->allocator, &buffer->bytes, &buffer->capacity, buffer->size + size, 1))
        return false;
    memcpy(buffer->bytes + buffer->size, bytes, size);
    buffer->size += size;
    return true;
}

ww_sink ww_buffer_sink(ww_buffer *buffer) {
    return (ww_sink){append_to_buffer, buffer};
}

void ww_buffer_release(ww_buffer *buffer) {
    if (!buffer)
        return;
    ww_release(&buffer->allocator, buffer->bytes);
    *buffer = (ww_buffer){.allocator = buffer->allocator};
}
