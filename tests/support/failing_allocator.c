#include "support/failing_allocator.h"

#include "support/check.h"
#include "wendway/host.h"

static bool may_allocate(allocation_counts *counts) {
    return ++counts->made != counts->fail_at;
}

static void *allocate_zeroed(void *user, size_t size) {
    allocation_counts *counts = user;
    void *block = may_allocate(counts) ? calloc(1, size) : NULL;
    counts->live += block != NULL;
    return block;
}

static void *resize(void *user, void *block, size_t size) {
    allocation_counts *counts = user;
    if (!may_allocate(counts))
        return NULL;
    counts->live += block == NULL;
    return realloc(block, size);
}

static void release(void *user, void *block) {
    ((allocation_counts *)user)->live--;
    free(block);
}

ww_host counting_host(allocation_counts *counts) {
    ww_host host = ww_host_native();
    host.threads = 1;
    host.allocator = (ww_allocator){allocate_zeroed, resize, release, counts};
    return host;
}

void fail_each_allocation(allocating_work *work, void *context) {
    for (long fail_at = 1;; fail_at++) {
        allocation_counts counts = {.fail_at = fail_at};
        ww_host host = counting_host(&counts);
        ww_status status = work(&host, context);
        require(counts.live == 0, "%ld blocks leak when allocation %ld fails", (long)counts.live,
                fail_at);
        if (counts.made < fail_at) {
            require(fail_at > 1, "the work allocated nothing");
            assert_int_equal(status, WW_OK);
            return;
        }
        require(status == WW_NO_MEMORY || status == WW_OK, "status %d when allocation %ld fails",
                status, fail_at);
    }
}
