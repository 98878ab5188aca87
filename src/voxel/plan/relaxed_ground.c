/* The chunks of a relaxed search, and the memory that they and its queue are cut from. */
#include "base/services.h"
#include "voxel/plan/relaxed_moves.h"

/* WebAssembly's calloc writes every byte at once, which for a large slab takes many slices. */
#if defined(__wasm__)
enum { SMALL_SLAB = 1 << 18, LARGE_SLAB = 1 << 18 };
#else
enum { SMALL_SLAB = 1 << 20, LARGE_SLAB = 16 << 20 };
#endif

static const ww_allocator *allocator_of(const ww_relaxed_search *search) {
    return &search->goals->world->host.allocator;
}

void *ww_relaxed_allocate(const ww_relaxed_search *search, ww_relaxed_worker *worker,
                          size_t bytes) {
    enum { CACHE_LINE = 64, SMALL_SLABS = 2 };
    bytes += -bytes % CACHE_LINE;
    if (bytes > worker->unused_bytes) {
        size_t usual = worker->slabs.count < SMALL_SLABS ? SMALL_SLAB : LARGE_SLAB;
        size_t size = WW_MAX(usual, bytes);
        uint8_t *slab = ww_allocate_zeroed(allocator_of(search), 1, size + CACHE_LINE);
        if (!slab || !WW_APPEND(allocator_of(search), &worker->slabs, slab)) {
            ww_release(allocator_of(search), slab);
            return NULL;
        }
        worker->unused = slab + -(uintptr_t)slab % CACHE_LINE;
        worker->unused_bytes = size;
    }
    worker->unused += bytes;
    worker->unused_bytes -= bytes;
    return worker->unused - bytes;
}

/* `blocks` is NULL for the wall. NULL if memory ran out. */
static ww_relaxed_chunk *make_chunk(const ww_relaxed_search *search, ww_relaxed_worker *worker,
                                    const ww_chunk *blocks) {
    ww_relaxed_chunk *chunk = ww_relaxed_allocate(search, worker, ww_relaxed_chunk_bytes(blocks));
    if (chunk)
        ww_relaxed_chunk_read(search->goals, &search->model->abilities, &worker->block_costs,
                              blocks, chunk);
    return chunk;
}

static void keep_chunk(ww_relaxed_search *search, ww_relaxed_chunk *chunk) {
    uint32_t number = (uint32_t)search->chunks.count;
    // NOLINTNEXTLINE(bugprone-sizeof-expression): it is a list of pointers
    if (!chunk || !WW_APPEND(allocator_of(search), &search->chunks, chunk) ||
        (number && !ww_cell_table_set(allocator_of(search), &search->chunk_numbers,
                                      (ww_cell){chunk->at.x, 0, chunk->at.z}, number))) {
        search->out_of_memory = true;
        return;
    }
    chunk->number = number;
    search->bytes += chunk->bytes;
}

ww_relaxed_chunk *ww_relaxed_find_chunk(const ww_relaxed_search *search, ww_chunk_pos at) {
    uint32_t number = ww_cell_table_get(&search->chunk_numbers, (ww_cell){at.x, 0, at.z});
    return number ? search->chunks.items[number] : NULL;
}

typedef struct batch {
    ww_relaxed_search *search;
    ww_chunk_pos positions[WW_MOST_READ_AT_ONCE];
    ww_relaxed_chunk *made[WW_MOST_READ_AT_ONCE];
    bool is_unknown[WW_MOST_READ_AT_ONCE];
} batch;

static void read_one(void *context, size_t index, unsigned worker) {
    batch *chunks = context;
    ww_relaxed_search *search = chunks->search;
    ww_chunk_pos at = chunks->positions[index];
    const ww_chunk *blocks = ww_world_chunk(search->goals->world, at.x, at.z);
    chunks->is_unknown[index] = blocks && !ww_chunk_known(blocks);
    if (blocks && ww_chunk_known(blocks))
        chunks->made[index] = make_chunk(search, &search->workers.items[worker], blocks);
}

void ww_relaxed_read_chunks(ww_relaxed_search *search, const ww_chunk_pos *positions,
                            size_t count) {
    const ww_host *host = &search->goals->world->host;
    batch chunks = {.search = search};
    size_t wanted = 0;
    for (const ww_chunk_pos *at = positions; at < positions + count; at++)
        if (!ww_relaxed_find_chunk(search, *at) &&
            !ww_box_is_empty(
                ww_box_overlap(search->bounds, ww_sections_box((ww_cell){at->x, 0, at->z}, 1))))
            chunks.positions[wanted++] = *at;
    ww_parallel_for(host, ww_worker_count(host, (unsigned)search->workers.count, wanted), wanted,
                    read_one, &chunks);
    for (size_t i = 0; i < wanted; i++)
        if (!chunks.is_unknown[i])
            keep_chunk(search, chunks.made[i]);
}

ww_relaxed_chunk *ww_relaxed_chunk_at(ww_relaxed_search *search, ww_chunk_pos at) {
    if (!ww_relaxed_find_chunk(search, at))
        ww_relaxed_read_chunks(search, &at, 1);
    ww_relaxed_chunk *chunk = ww_relaxed_find_chunk(search, at);
    return chunk ? chunk : search->chunks.items[0];
}

ww_relaxed_chunk *ww_relaxed_link(ww_relaxed_search *search, ww_relaxed_chunk *chunk, int dx,
                                  int dz) {
    return chunk->around[dz + 1][dx + 1] =
               ww_relaxed_chunk_at(search, (ww_chunk_pos){chunk->at.x + dx, chunk->at.z + dz});
}

ww_relaxed_column ww_relaxed_outer_column(ww_relaxed_chunk *chunk, uint32_t index, int32_t y) {
    static const uint16_t no_bounds[8] = {WW_NO_BOUND, WW_NO_BOUND, WW_NO_BOUND, WW_NO_BOUND,
                                          WW_NO_BOUND, WW_NO_BOUND, WW_NO_BOUND, WW_NO_BOUND};
    ww_relaxed_column column = {chunk, index, y, 0, &no_bounds[WW_UNDER_FEET]};
    for (int i = 0; i < 8; i++)
        column.codes |=
            (uint64_t)chunk->codes[ww_relaxed_place(chunk, index, y - WW_UNDER_FEET + i)] << 8 * i;
    return column;
}

void ww_relaxed_begin(ww_relaxed_search *search) {
    size_t workers = ww_worker_count(&search->goals->world->host, 0, WW_MOST_READ_AT_ONCE);
    search->out_of_memory = !WW_RESERVE(allocator_of(search), &search->workers, workers);
    if (search->out_of_memory)
        return;
    search->workers.count = workers;
    memset(search->workers.items, 0, workers * sizeof *search->workers.items);
    search->buckets = (ww_relaxed_page **)ww_relaxed_allocate(search, search->workers.items,
                                                              WW_NO_BOUND * sizeof(void *));
    keep_chunk(search, search->buckets ? make_chunk(search, search->workers.items, NULL) : NULL);
}

void ww_relaxed_release(const ww_allocator *allocator, ww_relaxed_search *search) {
    for (size_t i = 0; i < search->workers.count; i++) {
        ww_relaxed_worker *worker = &search->workers.items[i];
        for (size_t slab = 0; slab < worker->slabs.count; slab++)
            ww_release(allocator, worker->slabs.items[slab]);
        ww_release(allocator, (void *)worker->slabs.items);
    }
    ww_release(allocator, (void *)search->chunks.items);
    ww_release(allocator, search->chunk_numbers.entries);
    ww_release(allocator, search->workers.items);
}
