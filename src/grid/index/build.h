/* What the stages of building an index share. */
#ifndef WW_GRID_INDEX_BUILD_H
#define WW_GRID_INDEX_BUILD_H

#include "grid/turning_points.h"

/* Which kinds of index to try before landmarks. */
typedef struct ww_index_plan {
    bool labels;

    /* For each node, how much witness search may go into a hierarchy. What is not contracted by
     * then becomes its core. 0 builds no hierarchy. */
    uint32_t contraction_effort;
} ww_index_plan;

/* Several times what game maps need. It comes to some 50 microseconds a node. */
#define WW_FULL_CONTRACTION 8000

/* A stage gives WW_TOO_LARGE, with no message, when its tables would pass `max_bytes` or their
 * number formats. The caller then steps down to a lighter index. */
typedef struct ww_build {
    const ww_grid *ground; /* the places where the agent fits */
    const ww_host *host;
    ww_movement movement;
    ww_index_plan plan;
    unsigned workers;
    uint64_t max_bytes;
    ww_progress progress; /* of the stage alone */
} ww_build;

static inline size_t ww_count_floors(const ww_grid *grid) {
    size_t floors = 0;
    for (size_t i = 0; i < grid->cell_count / 64; i++)
        floors += (size_t)ww_count_bits(grid->floors[i]);
    return floors;
}

typedef WW_LIST(uint8_t) ww_byte_list;
typedef WW_LIST(uint32_t) ww_word_list;

/* Makes an empty `list` hold `size` zeroed items. False if memory ran out. */
#define WW_FILL_ZEROED(allocator, list, size)                                                      \
    ((list)->count = (list)->capacity = (size),                                                    \
     ((list)->items = ww_allocate_zeroed(allocator, (list)->count, sizeof *(list)->items)) !=      \
         NULL)

#endif
