/* The chunks of a relaxed search. */
#include "base/services.h"
#include "voxel/plan/relaxed_moves.h"

static const ww_allocator *allocator_of(const ww_relaxed_search *search) {
    return &search->goals->world->host.allocator;
}

void *ww_relaxed_allocate(ww_relaxed_search *search, size_t bytes) {
    return ww_slabs_cut(allocator_of(search), &search->memory, bytes);
}

/* `blocks` is NULL for the wall. NULL if memory ran out. */
static ww_relaxed_chunk *make_chunk(ww_relaxed_search *search, unsigned worker,
                                    const ww_chunk *blocks) {
    ww_relaxed_chunk *chunk = ww_relaxed_allocate(search, ww_relaxed_chunk_bytes(blocks));
    if (chunk)
        ww_relaxed_chunk_read(search->goals, &search->model->abilities,
                              &search->block_costs[worker], blocks, chunk);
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
        chunks->made[index] = make_chunk(search, worker, blocks);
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
    ww_parallel_for(host, ww_worker_count(host, search->workers, wanted), wanted, read_one,
                    &chunks);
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
    search->workers = ww_worker_count(&search->goals->world->host, 0, WW_MOST_READ_AT_ONCE);
    search->block_costs =
        ww_relaxed_allocate(search, search->workers * sizeof *search->block_costs);
    search->buckets = (ww_relaxed_page **)ww_relaxed_allocate(search, WW_NO_BOUND * sizeof(void *));
    keep_chunk(search, search->block_costs && search->buckets ? make_chunk(search, 0, NULL) : NULL);
}

void ww_relaxed_release(const ww_allocator *allocator, ww_relaxed_search *search) {
    ww_slabs_release(allocator, &search->memory);
    ww_release(allocator, (void *)search->chunks.items);
    ww_release(allocator, search->chunk_numbers.entries);
}
