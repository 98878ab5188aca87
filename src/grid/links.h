/* A grid's links, as adjacency lists in both directions. */
#ifndef WW_GRID_LINKS_H
#define WW_GRID_LINKS_H

#include "base/memory.h"
#include "grid/grid.h"

/* Arrays of two are indexed by `backward`: 0 for the cell that a link leaves, 1 for the one that it
 * enters. Links are numbered from 1, so 0 means none. */
typedef struct ww_stored_link {
    ww_cell_id ends[2];
    uint32_t next[2]; /* the next link with the same end */
    double cost;
} ww_stored_link;

typedef struct ww_links {
    WW_LIST(ww_stored_link) all;
    uint32_t *first[2];    /* for each cell */
    uint64_t *has_link[2]; /* a bit for each cell: `first` is not 0. It stays in the cache. */
} ww_links;

WW_INLINE ww_stored_link *ww_link_numbered(const ww_links *links, uint32_t number) {
    return &links->all.items[number - 1];
}

/* `links` may be NULL. */
void ww_links_destroy(ww_links *links, const ww_allocator *allocator);

#endif
