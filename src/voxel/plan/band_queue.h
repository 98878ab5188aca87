/* Where the labels of moves that dig or place wait in an exact search.
 *
 * They are most of its labels, and in order of cost they would come from all over the world, each
 * with its own cache misses. But such a move costs about as much as a band of keys is wide, so the
 * labels of one band seldom improve on one another. They leave together, sorted by tile, as in
 * Meyer and Sanders' delta-stepping. One that was not final after all is simply expanded again. */
#ifndef WW_VOXEL_PLAN_BAND_QUEUE_H
#define WW_VOXEL_PLAN_BAND_QUEUE_H

#include "base/memory.h"
#include "voxel/plan/label.h"

enum { WW_BAND_KEYS = 1024, WW_BANDS = 256, WW_BAND_PAGE_LABELS = 42 };

/* Pages are numbered from 1. */
typedef struct ww_band_page {
    uint32_t next, count;
    ww_label labels[WW_BAND_PAGE_LABELS];
} ww_band_page;

/* Empty when zeroed. */
typedef struct ww_band_queue {
    uint32_t key; /* where the next band begins */
    size_t count;
    WW_LIST(ww_band_page) pages;
    uint32_t free_page;
    WW_LIST(uint32_t) places; /* by tile, for sorting */
    struct ww_band {
        uint32_t page, count;
    } bands[WW_BANDS];
} ww_band_queue;

void ww_bands_clear(ww_band_queue *queue);
void ww_bands_release(const ww_allocator *allocator, ww_band_queue *queue);

/* Whether the key has a band that is still to come. `now` is the key that the search has reached.
 */
WW_INLINE bool ww_bands_accept(ww_band_queue *queue, uint32_t key, uint32_t now) {
    if (WW_UNLIKELY(!queue->count))
        queue->key = WW_MAX(queue->key, (now / WW_BAND_KEYS + 1) * WW_BAND_KEYS);
    return key - queue->key < WW_BANDS * WW_BAND_KEYS;
}

bool ww_bands_add_page(const ww_allocator *allocator, ww_band_queue *queue, struct ww_band *band);

/* False if memory ran out. */
WW_INLINE bool ww_bands_push(const ww_allocator *allocator, ww_band_queue *queue, uint32_t key,
                             ww_label label) {
    struct ww_band *band = &queue->bands[key / WW_BAND_KEYS % WW_BANDS];
    unsigned place = band->count % WW_BAND_PAGE_LABELS;
    if (WW_UNLIKELY(!place) && !ww_bands_add_page(allocator, queue, band))
        return false;
    ww_band_page *page = &queue->pages.items[band->page];
    page->labels[place] = label;
    page->count = place + 1;
    band->count++;
    queue->count++;
    return true;
}

static inline size_t ww_bands_next_count(const ww_band_queue *queue) {
    return queue->bands[queue->key / WW_BAND_KEYS % WW_BANDS].count;
}

/* Moves the next band's labels to `sorted`, in order of tile. False if memory ran out. */
bool ww_bands_pop(const ww_allocator *allocator, ww_band_queue *queue, size_t tile_count,
                  ww_label *sorted);

#endif
