#include "voxel/plan/relaxed_moves.h"

static WW_NOINLINE ww_relaxed_page *add_page(ww_relaxed_search *search, uint32_t key) {
    ww_relaxed_page *page = search->free_page;
    if (page)
        search->free_page = page->next;
    else
        page = ww_relaxed_allocate(search, sizeof *page);
    if (!page) {
        search->out_of_memory = true;
        return NULL;
    }
    page->next = search->buckets[key];
    page->count = 0;
    return search->buckets[key] = page;
}

/* A shaft digs only the cell of the feet, and a pillar or a flight upward only that of the head. */
WW_INLINE uint32_t work_to_enter(const ww_relaxed_rules *rules, const ww_relaxed_chunk *chunk,
                                 const uint8_t *code) {
    uint32_t feet = ww_time_to_dig(chunk, code[0]), head = ww_time_to_dig(chunk, code[1]);
    if (WW_UNLIKELY(rules->flies))
        return WW_MIN(feet, head);
    if (code[0] & WW_CODE_CUBE)
        return WW_RELAXED_STOP + (rules->places ? WW_MIN(feet, head) : feet);
    if (code[0])
        return 0;
    if (head)
        return WW_RELAXED_STOP + head;
    return ww_has_footing(code[-1], code[0], code[1]) ? 0 : WW_RELAXED_STOP + WW_RELAXED_PLACE;
}

/* `wait` is the least that any move which its turn offers will add to its bound. It is queued early
 * by up to `early`, a power of 2, so that neighbours in rock take their turns together and share
 * the cache. A cell whose bound falls after its turn gets another. */
WW_INLINE void queue(ww_relaxed_search *search, const ww_relaxed_chunk *chunk, ww_relaxed_item item,
                     uint32_t wait, uint32_t early) {
    ww_cell cell = ww_relaxed_world_cell(chunk, item.column, 0);
    uint32_t key = item.bound + wait + ww_relaxed_potential(search, cell);
    if (key >= WW_NO_BOUND)
        return;
    key = WW_MAX(key & -early, search->key);
    ww_relaxed_page *page = search->buckets[key];
    if (WW_UNLIKELY(!page || page->count == WW_COUNT(page->items)))
        page = add_page(search, key);
    if (WW_UNLIKELY(!page))
        return;
    page->items[page->count++] = item;
    search->queued++;
}

void ww_relaxed_lower(ww_relaxed_search *search, ww_relaxed_chunk *chunk, uint32_t column,
                      int32_t y, uint32_t bound) {
    size_t at = ww_relaxed_place(chunk, column, y);
    if (bound >= chunk->bounds[at])
        return;
    chunk->bounds[at] = (uint16_t)bound;
    uint32_t work = work_to_enter(&search->rules, chunk, &chunk->codes[at]);
    queue(search, chunk,
          (ww_relaxed_item){chunk->number, ww_relaxed_layer(chunk, y), bound, column, false}, work,
          1U << ww_highest_bit(work | 1));
}

void ww_relaxed_defer(ww_relaxed_search *search, ww_relaxed_cell cell, uint32_t bound) {
    ww_relaxed_item item = {cell.chunk->number, cell.y - cell.chunk->bottom, bound,
                            ww_section_cell(cell.x, 0, cell.z), true};
    queue(search, cell.chunk, item, search->rules.last_resort, 1);
}

/* Its column and the four beside it, or wrong ones at the edge of its chunk. */
WW_INLINE void prefetch(const ww_relaxed_search *search, ww_relaxed_item item) {
    static const int steps[] = {0, -1, 1, -16, 16};
    const ww_relaxed_chunk *chunk = search->chunks.items[item.chunk];
    for (size_t i = 0; i < WW_COUNT(steps); i++) {
        size_t at = (uint8_t)(item.column + steps[i]) * (size_t)chunk->height + item.layer;
        __builtin_prefetch(&chunk->bounds[at]);
        __builtin_prefetch(&chunk->codes[at]);
    }
}

WW_INLINE void expand(ww_relaxed_search *search, ww_relaxed_item item) {
    ww_relaxed_chunk *chunk = search->chunks.items[item.chunk];
    ww_relaxed_cell cell = {chunk, item.column % 16, chunk->bottom + item.layer, item.column / 16};
    if (item.bound != chunk->bounds[item.column * chunk->height + item.layer])
        return;
    search->end = ww_relaxed_world_cell(chunk, item.column, cell.y);
    search->bound_at_end = item.bound;
    if (item.is_for_last_resorts)
        ww_relaxed_last_resorts_to(search, cell, item.bound);
    else
        ww_relaxed_moves_to(search, &cell, item.bound);
}

void ww_relaxed_run(ww_relaxed_search *search, uint32_t end, uint32_t count) {
    enum { AHEAD = 10 };
    while (count && search->key < end && search->queued) {
        ww_relaxed_page *page = search->buckets[search->key];
        if (!page) {
            search->key++;
            continue;
        }
        search->buckets[search->key] = page->next;
        search->queued -= page->count;
        search->expanded += page->count;
        count -= (uint32_t)WW_MIN(page->count, count);
        __builtin_prefetch(page->next);
        for (size_t i = 0; i < page->count + AHEAD; i++) {
            if (i < page->count)
                prefetch(search, page->items[i]);
            if (i >= AHEAD)
                expand(search, page->items[i - AHEAD]);
        }
        page->next = search->free_page;
        search->free_page = page;
    }
    if (!search->queued)
        search->key = end;
}
