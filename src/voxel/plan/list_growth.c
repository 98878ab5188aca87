/* Growing the search's long lists a piece at a time. To copy one whole, as WebAssembly's realloc
 * does, would take many times a slice. */
#include "voxel/plan/search.h"

enum { LONG_LIST_BYTES = 1 << 20, PIECE_BYTES = 1 << 16 };

void ww_astar_abandon_copy(ww_astar *search) {
    ww_release(search->allocator, search->copy.bytes);
    search->copy = (ww_partial_copy){0};
}

/* `items` is the address of the list's pointer. False if time or memory ran out. */
static bool grow_list(ww_astar *search, void *items, size_t *capacity, size_t count, size_t size) {
    if (*capacity * size < LONG_LIST_BYTES || count < *capacity - *capacity / 4)
        return true;
    ww_partial_copy *copy = &search->copy;
    if (!copy->bytes && !(copy->bytes = ww_allocate(search->allocator, *capacity, 2 * size))) {
        search->out_of_memory = true;
        return false;
    }
    uint8_t *old;
    memcpy(&old, items, sizeof old);
    while (copy->size < count * size) {
        size_t piece = WW_MIN(count * size - copy->size, (size_t)PIECE_BYTES);
        memcpy(copy->bytes + copy->size, old + copy->size, piece);
        copy->size += piece;
        if (ww_time_is_up(&search->timer, WW_EFFORT_PER_CLOCK_READ))
            return false;
    }
    memcpy(items, &copy->bytes, sizeof old);
    ww_release(search->allocator, old);
    *capacity *= 2;
    *copy = (ww_partial_copy){0};
    return true;
}

#define GROW_LIST(list)                                                                            \
    grow_list(search, (void *)&(list).items, &(list).capacity, (list).count, sizeof *(list).items)

/* No list changes until this returns true, so the first one that is short of room is always the one
 * that `copy` belongs to. */
bool ww_astar_grow_lists(ww_astar *search) {
    return GROW_LIST(search->labels) && GROW_LIST(search->best) && GROW_LIST(search->states) &&
           GROW_LIST(search->changes) && GROW_LIST(search->queue.others) &&
           GROW_LIST(search->bands.pages) && GROW_LIST(search->grid) &&
           GROW_LIST(search->resource_labels);
}

#define BYTES_OF(list) ((uint64_t)(list).count * sizeof *(list).items)

uint64_t ww_astar_bytes(const ww_astar *search) {
    uint64_t entries = search->tile_numbers.size + search->shelf.places.size +
                       search->recalled_costs.size + search->dig_heuristic.bound.size;
    uint64_t takeoffs = 0;
    for (size_t i = 0; i < WW_COUNT(search->sweep.takeoffs); i++)
        takeoffs += BYTES_OF(search->sweep.takeoffs[i]);
    uint64_t bytes = takeoffs + BYTES_OF(search->labels) + BYTES_OF(search->tiles) +
                     BYTES_OF(search->best) + BYTES_OF(search->grid) + BYTES_OF(search->states) +
                     BYTES_OF(search->bands.pages) + BYTES_OF(search->queue.others) +
                     BYTES_OF(search->resource_labels) + BYTES_OF(search->last_resorts.waiting) +
                     BYTES_OF(search->sweep.wave.others) + BYTES_OF(search->shelf.words) +
                     BYTES_OF(search->shelf.corners) + entries * sizeof(ww_cell_entry) +
                     ww_walk_heuristic_bytes(search->walk_heuristic) +
                     search->block_heuristic.relaxed.memory.bytes;
    return WW_MAX(bytes, search->shelf.most_bytes);
}
