#include "voxel/plan/bucket_queue.h"

void ww_queue_clear(ww_queue *queue) {
    for (size_t word = 0; word < WW_COUNT(queue->used); word++)
        for (; queue->used[word]; queue->used[word] &= queue->used[word] - 1)
            queue->first[word * 64 + ww_lowest_bit(queue->used[word])] = 0;
    if (queue->band_pages)
        memset(queue->bands, 0, sizeof queue->bands);
    queue->key = queue->count = queue->band_pages = queue->free_page = 0;
    queue->others.count = queue->pages.count = 0;
}

void ww_queue_release(const ww_allocator *allocator, ww_queue *queue) {
    ww_release(allocator, queue->others.items);
    ww_release(allocator, queue->pages.items);
}

static bool add_page(const ww_allocator *allocator, ww_queue *queue, uint32_t *band) {
    uint32_t number = queue->free_page;
    queue->pages.count = WW_MAX(queue->pages.count, (size_t)1);
    if (number)
        queue->free_page = queue->pages.items[number].next;
    else if (WW_RESERVE(allocator, &queue->pages, queue->pages.count + 1))
        number = (uint32_t)queue->pages.count++;
    else
        return false;
    queue->pages.items[number].next = *band;
    queue->pages.items[number].count = 0;
    queue->band_pages++;
    *band = number;
    return true;
}

bool ww_queue_push_far(const ww_allocator *allocator, ww_queue *queue, uint32_t key,
                       uint32_t item) {
    if (!queue->band_pages)
        queue->band_key = (queue->key / WW_BAND_KEYS + 1) * WW_BAND_KEYS;
    if (key - queue->band_key >= WW_BANDS * WW_BAND_KEYS)
        return ww_heap_push(allocator, &queue->others, key, item);
    uint32_t *band = &queue->bands[key / WW_BAND_KEYS % WW_BANDS];
    if ((!*band || queue->pages.items[*band].count == WW_BAND_PAGE_ITEMS) &&
        !add_page(allocator, queue, band))
        return false;
    ww_band_page *page = &queue->pages.items[*band];
    page->entries[page->count++] = (ww_queue_entry){key, item};
    return true;
}

void ww_queue_open_band(ww_queue *queue, ww_queue_links links) {
    uint32_t *band = &queue->bands[queue->band_key / WW_BAND_KEYS % WW_BANDS];
    queue->key = queue->band_key;
    queue->band_key += WW_BAND_KEYS;
    while (*band) {
        uint32_t number = *band;
        ww_band_page *page = &queue->pages.items[number];
        for (const ww_queue_entry *entry = page->entries; entry < page->entries + page->count;
             entry++)
            ww_queue_push_near(queue, entry->key, entry->item,
                               &links.first[entry->item * links.stride]);
        *band = page->next;
        page->next = queue->free_page;
        queue->free_page = number;
        queue->band_pages--;
    }
}
