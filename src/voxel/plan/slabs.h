/* Memory that is cut from a few large blocks and freed all at once. A host may give such blocks
 * huge pages, and gives them back to the system. Any thread may cut from it. */
#ifndef WW_VOXEL_PLAN_SLABS_H
#define WW_VOXEL_PLAN_SLABS_H

#include <stdatomic.h>

#include "base/memory.h"

/* Empty when zeroed. */
typedef struct ww_slabs {
    atomic_bool is_busy;
    void **latest;        /* each begins with the address of the one before */
    size_t used, size;    /* of the latest */
    _Atomic size_t bytes; /* that have been cut */
} ww_slabs;

/* Zeroed, and aligned to 8. NULL if memory ran out. */
void *ww_slabs_cut(const ww_allocator *allocator, ww_slabs *slabs, size_t bytes);

/* Leaves it empty. */
void ww_slabs_release(const ww_allocator *allocator, ww_slabs *slabs);

#endif
