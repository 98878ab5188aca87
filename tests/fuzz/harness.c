#include "fuzz/harness.h"
#include "wendway/wendway.h"

#include <libdeflate.h>
#include <locale.h>

enum { LARGEST_BLOCK = 4 << 20, FAILING_SHARE = 4 };

static struct {
    uint64_t made, fail_at; /* counted from 1; 0 lets all succeed */
    bool refused;
} allocations;

static bool may_allocate(size_t size) {
    bool allowed = ++allocations.made != allocations.fail_at && size <= LARGEST_BLOCK;
    allocations.refused |= !allowed;
    return allowed;
}

bool ran_out_of_memory(void) {
    return allocations.refused;
}

void run_input(void (*fuzz)(const uint8_t *bytes, size_t size), const uint8_t *bytes, size_t size) {
    memset(&allocations, 0, sizeof allocations);
    fuzz(bytes, size);
    uint32_t hash = libdeflate_crc32(0, bytes, size);
    if (!allocations.made || hash % FAILING_SHARE)
        return;
    allocations.fail_at = allocations.made + 1 + hash / FAILING_SHARE % allocations.made;
    fuzz(bytes, size);
}

static void *allocate_modestly(void *user, size_t size) {
    (void)user;
    return may_allocate(size) ? calloc(1, size) : NULL;
}

static void *resize_modestly(void *user, void *block, size_t size) {
    (void)user;
    return may_allocate(size) ? realloc(block, size) : NULL;
}

static void release(void *user, void *block) {
    (void)user;
    free(block);
}

const ww_host *fuzz_host(void) {
    static ww_host host;
    if (!host.threads) {
        promise(setlocale(LC_CTYPE, "C.UTF-8"));
        host = ww_host_native();
        host.threads = 1;
        host.allocator = (ww_allocator){allocate_modestly, resize_modestly, release, NULL};
    }
    return &host;
}

bool succeeded(ww_status status, const ww_error *error) {
    if (status == WW_OK)
        return true;
    promise(error->status == status && error->message[0]);
    promise(!strpbrk(error->message, "\n\r\033"));
    promise(mbstowcs(NULL, error->message, 0) != (size_t)-1);
    return false;
}

uint8_t *exact_copy(const void *bytes, size_t size) {
    uint8_t *copy = malloc(size + !size);
    promise(copy);
    return memcpy(copy, bytes, size);
}

static bool drop(void *user, const void *bytes, size_t size) {
    (void)user, (void)bytes, (void)size;
    return true;
}

ww_sink nowhere(void) {
    return (ww_sink){drop, NULL};
}

ww_map *read_map(const char *format, const void *bytes, size_t size) {
    ww_read_options options = {.layout = WW_LAYOUT(ww_read_options), .format = format};
    ww_map *map = NULL;
    ww_error error = {0};
    ww_status status = ww_map_read(fuzz_host(), bytes, size, &options, &map, &error);
    promise(succeeded(status, &error) == (map != NULL));
    return map;
}
