/* Going through many chunks: listing, loading, counting and searching them. */
#include <stdlib.h>

#include "base/error.h"
#include "base/services.h"
#include "voxel/blocks/names.h"
#include "voxel/world/archive.h"
#include "voxel/world/warnings.h"

static bool list_loaded(void *context, ww_chunk *chunk) {
    const ww_sink *sink = context;
    return !chunk->count || sink->write(sink->user, &chunk->at, sizeof chunk->at);
}

static int compare_positions(const void *first, const void *second) {
    const ww_chunk_pos *a = first, *b = second;
    return a->z != b->z ? (a->z > b->z) - (a->z < b->z) : (a->x > b->x) - (a->x < b->x);
}

size_t ww_sort_positions(ww_chunk_pos *positions, size_t count) {
    qsort(positions, count, sizeof *positions, compare_positions);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!kept || compare_positions(&positions[kept - 1], &positions[i]))
            positions[kept++] = positions[i];
    return kept;
}

static bool meets(const ww_box *area, ww_chunk_pos at) {
    return at.x >= area->min.x >> 4 && at.x <= area->max.x >> 4 && at.z >= area->min.z >> 4 &&
           at.z <= area->max.z >> 4;
}

/* A small area is quicker to go through than the list of a large save. */
static bool is_small(const ww_box *area) {
    return (int64_t)area->max.x - area->min.x < 1024 && (int64_t)area->max.z - area->min.z < 1024;
}

static ww_status list_candidates(const ww_world *world, const ww_box *area, ww_sink *sink,
                                 ww_error *error) {
    if (is_small(area)) {
        for (int32_t z = area->min.z >> 4; z <= area->max.z >> 4; z++)
            for (int32_t x = area->min.x >> 4; x <= area->max.x >> 4; x++)
                if (!sink->write(sink->user, &(ww_chunk_pos){x, z}, sizeof(ww_chunk_pos)))
                    return ww_fail_memory(error);
        return WW_OK;
    }
    if (world->source.list)
        WW_TRY(world->source.list(world->source.user, *sink, error));
    return ww_archive_list(world, sink) &&
                   ww_world_each_chunk(world->shared ? world->shared : world, list_loaded, sink)
               ? WW_OK
               : ww_fail_memory(error);
}

ww_status ww_world_list_area(const ww_world *world, const ww_box *area, ww_buffer *positions,
                             ww_error *error) {
    ww_box within = area ? ww_box_overlap(*area, ww_whole_world) : ww_whole_world;
    size_t before = positions->size;
    ww_sink sink = ww_buffer_sink(positions);
    ww_status status = list_candidates(world, &within, &sink, error);
    size_t count = (positions->size - before) / sizeof(ww_chunk_pos), kept = 0;
    if (status == WW_OK && count) {
        ww_chunk_pos *all = (ww_chunk_pos *)(positions->bytes + before);
        for (size_t i = 0; i < count; i++)
            if (meets(&within, all[i]))
                all[kept++] = all[i];
        kept = ww_sort_positions(all, kept);
    }
    positions->size = before + kept * sizeof(ww_chunk_pos);
    return status;
}

ww_status ww_world_list_chunks(const ww_world *world, ww_buffer *positions, ww_error *error) {
    return ww_world_list_area(world, NULL, positions, error);
}

typedef struct scan {
    const ww_world *world;
    const ww_chunk_pos *positions;
    void *findings;
} scan;

/* Runs `task` on each listed chunk, with a `scan` as its context. */
static ww_status run_scan(const ww_world *world, const ww_box *area, unsigned threads,
                          ww_task *task, void *findings, const ww_progress *progress,
                          ww_error *error) {
    ww_buffer list = {.allocator = world->host.allocator};
    ww_status status = ww_world_list_area(world, area, &list, error);
    if (status == WW_OK) {
        size_t count = list.size / sizeof(ww_chunk_pos);
        scan work = {world, (const ww_chunk_pos *)list.bytes, findings};
        status = ww_run_tasks(&world->host, ww_worker_count(&world->host, threads, count), count,
                              task, &work, progress ? progress : &(ww_progress){0}, error);
    }
    ww_buffer_release(&list);
    return status;
}

static ww_status load_one(void *context, size_t index, unsigned worker, ww_error *error) {
    (void)worker;
    const scan *work = context;
    ww_chunk_pos at = work->positions[index];
    return ww_world_chunk(work->world, at.x, at.z) ? WW_OK : ww_fail_memory(error);
}

ww_status ww_world_preload(const ww_world *world, const ww_box *area, unsigned threads,
                           const ww_progress *progress, ww_error *error) {
    return run_scan(world, area, threads, load_one, NULL, progress, error);
}

const ww_chunk *ww_world_borrow(const ww_world *world, ww_chunk_pos at, ww_chunk *spare) {
    const ww_chunk *loaded = ww_world_peek(world, at.x, at.z);
    if (!loaded && world->shared)
        loaded = ww_world_peek(world->shared, at.x, at.z);
    if (loaded)
        return loaded;
    ww_error warning;
    ww_status status = ww_chunk_read(world, at, spare, &warning);
    if (status != WW_OK && status != WW_NO_MEMORY)
        ww_world_warn(world, &warning);
    return status == WW_NO_MEMORY ? NULL : spare;
}

static ww_box box_of(const ww_chunk *chunk) {
    return ww_sections_box((ww_cell){chunk->at.x, chunk->bottom, chunk->at.z}, chunk->count);
}

static ww_status count_one(void *context, size_t index, unsigned worker, ww_error *error) {
    const scan *work = context;
    ww_world_summary *share = (ww_world_summary *)work->findings + worker;
    ww_chunk spare = {0};
    const ww_chunk *chunk = ww_world_borrow(work->world, work->positions[index], &spare);
    if (chunk && ww_chunk_known(chunk))
        *share = (ww_world_summary){share->chunks + 1, ww_box_around(share->extent, box_of(chunk))};
    ww_chunk_clear(work->world, &spare);
    return chunk ? WW_OK : ww_fail_memory(error);
}

ww_status ww_world_summarize(const ww_world *world, const ww_progress *progress,
                             ww_world_summary *summary, ww_error *error) {
    *summary = (ww_world_summary){.extent = ww_empty_box};
    if (world->surround == WW_SURROUND_AIR) {
        ww_box box = summary->extent = world->extent;
        summary->chunks = (int64_t)((box.max.x >> 4) - (box.min.x >> 4) + 1) *
                          ((box.max.z >> 4) - (box.min.z >> 4) + 1);
        return WW_OK;
    }
    ww_world_summary shares[WW_MAX_THREADS];
    for (size_t i = 0; i < WW_COUNT(shares); i++)
        shares[i] = *summary;
    WW_TRY(run_scan(world, NULL, 0, count_one, shares, progress, error));
    for (size_t i = 0; i < WW_COUNT(shares); i++) {
        summary->chunks += shares[i].chunks;
        summary->extent = ww_box_around(summary->extent, shares[i].extent);
    }
    return WW_OK;
}

typedef struct block_search {
    uint8_t wanted[(UINT16_MAX + 1) / 8]; /* a bit for each state */
    ww_box area;
    ww_sink cells;
} block_search;

static void want_every_state(block_search *search, ww_block block) {
    ww_block_range states = ww_block_states(block);
    for (unsigned state = states.first; state <= states.last; state++)
        search->wanted[state / 8] |= 1u << state % 8;
}

static bool search_section(const block_search *search, const ww_section *section, ww_box box) {
    uint16_t matches[WW_SECTION_CELLS], hits[WW_SECTION_CELLS], any = 0;
    for (unsigned i = 0; i < section->palette_size; i++)
        any |= matches[i] = search->wanted[section->palette[i] / 8] >> section->palette[i] % 8 & 1;
    if (!any)
        return true;
    ww_section_expand(section, matches, hits);
    for (int32_t y = box.min.y; y <= box.max.y; y++)
        for (int32_t z = box.min.z; z <= box.max.z; z++)
            for (int32_t x = box.min.x; x <= box.max.x; x++)
                if (hits[ww_section_cell(x, y, z)] &&
                    !search->cells.write(search->cells.user, &(ww_cell){x, y, z}, sizeof(ww_cell)))
                    return false;
    return true;
}

static ww_status search_one(void *context, size_t index, unsigned worker, ww_error *error) {
    (void)worker;
    const scan *work = context;
    const block_search *search = work->findings;
    ww_chunk_pos at = work->positions[index];
    const ww_chunk *chunk = ww_world_chunk(work->world, at.x, at.z);
    bool enough_memory = chunk != NULL;
    for (int32_t i = 0; enough_memory && i < chunk->count; i++) {
        ww_box box = ww_sections_box((ww_cell){at.x, chunk->bottom + i, at.z}, 1);
        box = ww_box_overlap(box, search->area);
        enough_memory = ww_box_is_empty(box) || search_section(search, chunk->sections[i], box);
    }
    return enough_memory ? WW_OK : ww_fail_memory(error);
}

ww_status ww_world_find_blocks(const ww_world *world, const ww_box *area, const ww_block *blocks,
                               size_t block_count, ww_buffer *cells, ww_error *error) {
    block_search search = {.area = area ? *area : ww_whole_world, .cells = ww_buffer_sink(cells)};
    for (size_t i = 0; i < block_count; i++)
        want_every_state(&search, blocks[i]);
    return run_scan(world, area, 1, search_one, &search, NULL, error);
}
