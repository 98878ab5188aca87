#include "voxel/plan/band_queue.h"

#include "voxel/moves/edge_cache.h"

void ww_bands_clear(ww_band_queue *queue) {
    if (queue->count)
        memset(queue->bands, 0, sizeof queue->bands);
    queue->key = queue->free_page = 0;
    queue->count = queue->pages.count = 0;
}

void ww_bands_release(const ww_allocator *allocator, ww_band_queue *queue) {
    ww_release(allocator, queue->pages.items);
    ww_release(allocator, queue->places.items);
}

bool ww_bands_add_page(const ww_allocator *allocator, ww_band_queue *queue, struct ww_band *band) {
    uint32_t number = queue->free_page;
    queue->pages.count = WW_MAX(queue->pages.count, (size_t)1);
    if (number)
        queue->free_page = queue->pages.items[number].next;
    else if (WW_RESERVE(allocator, &queue->pages, queue->pages.count + 1))
        number = (uint32_t)queue->pages.count++;
    else
        return false;
    queue->pages.items[number].next = band->page;
    band->page = number;
    return true;
}

/* A counting sort. A small band sorts by groups of tiles, so that its time goes with its own size.
 */
bool ww_bands_pop(const ww_allocator *allocator, ww_band_queue *queue, size_t tile_count,
                  ww_label *sorted) {
    struct ww_band *band = &queue->bands[queue->key / WW_BAND_KEYS % WW_BANDS];
    unsigned shift = (unsigned)ww_lowest_bit(WW_PATCH_CELLS);
    for (; tile_count > (size_t)band->count + 1; tile_count = tile_count / 2 + (tile_count & 1))
        shift++;
    if (!WW_RESERVE(allocator, &queue->places, tile_count + 1))
        return false;
    uint32_t *places = queue->places.items;
    ww_band_page *pages = queue->pages.items;
    memset(places, 0, (tile_count + 1) * sizeof *places);
    for (uint32_t page = band->page; page; page = pages[page].next)
        for (uint32_t i = 0; i < pages[page].count; i++)
            places[(pages[page].labels[i].at >> shift) + 1]++;
    for (size_t i = 1; i < tile_count; i++)
        places[i] += places[i - 1];
    while (band->page) {
        uint32_t number = band->page;
        ww_band_page *page = &pages[number];
        for (uint32_t i = 0; i < page->count; i++)
            sorted[places[page->labels[i].at >> shift]++] = page->labels[i];
        band->page = page->next;
        page->next = queue->free_page;
        queue->free_page = number;
    }
    queue->count -= band->count;
    band->count = 0;
    queue->key += WW_BAND_KEYS;
    return true;
}
