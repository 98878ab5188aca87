/* Proving that code survives running out of memory at any point. */
#ifndef TESTS_SUPPORT_FAILING_ALLOCATOR_H
#define TESTS_SUPPORT_FAILING_ALLOCATOR_H

#include <stdatomic.h>

#include "wendway/base.h"

typedef struct allocation_counts {
    atomic_long made, live;
    long fail_at; /* the allocation with this number, from 1, fails; 0 lets all succeed */
} allocation_counts;

/* The native host on one thread, with an allocator that keeps `counts`. */
ww_host counting_host(allocation_counts *counts);

/* Work that takes all its memory from `host`, frees it, and returns the first failure. */
typedef ww_status allocating_work(const ww_host *host, void *context);

/* Runs `work` once for each allocation that it makes, failing that one. Every run must leak nothing
 * and give WW_NO_MEMORY, or WW_OK if it can do without. */
void fail_each_allocation(allocating_work *work, void *context);

#endif
