#include "voxel/plan/streaming.h"

#include "base/error.h"
#include "voxel/plan/long_walks.h"
#include "voxel/plan/planner.h"
#include "voxel/world/window.h"

enum {
    CHUNK_BYTES = 40 << 10, /* about what one of a modern save takes, with its edges */
    CHUNKS_BEFORE_THREAD = 48,
    MOST_SHARED_CHUNKS = 256, /* that one query leaves in the world for the next */
    WINDOW_CHUNKS = 1024,
    LEAST_WINDOW_CHUNKS = 32,
    RECENT_LABELS_PER_CHUNK = 48,
    TURN = 512,
    MOST_TURNS = 64, /* beside one errand of the second thread */
    MOST_AHEAD = 64,
    MOST_WORKERS = 3 /* more would decode faster than one thread can search */
};

typedef struct stream {
    ww_planner *planner;
    const ww_world *world;
    ww_world *window; /* or NULL */
    size_t chunks_before, trim_at;
    ww_cell_table chunks; /* a set, with y = 0 */

    /* The second thread's errand: the chunks that the search has just entered. */
    size_t tiles_seen, entered_count;
    ww_cell entered[MOST_AHEAD];
    bool finds_edges;
    atomic_bool is_done, must_stop;

    ww_planner_run *run;
    ww_plan *plan;
    ww_error *error;
    ww_status status;
} stream;

static size_t chunk_budget(const ww_planner *planner, size_t most, size_t share) {
    uint64_t bytes = (uint64_t)planner->options.max_memory << 20;
    return bytes ? (size_t)WW_MIN(most, bytes / share / CHUNK_BYTES) : most;
}

/* How many chunks fit in a window beside the search's lists; negative if not even those fit. */
static int64_t room_for_chunks(const ww_planner *planner) {
    int64_t budget = (int64_t)planner->options.max_memory << 20;
    if (!budget)
        return INT64_MAX;
    int64_t left = budget - (int64_t)ww_astar_bytes(&planner->search);
    if (left < 0)
        return -1;
    return WW_MIN(left, budget / 2) / CHUNK_BYTES -
           (planner->world->shared ? (int64_t)chunk_budget(planner, MOST_SHARED_CHUNKS, 8) : 0);
}

/* An allocator seldom hands the memory of dropped chunks on to a long list, so it still counts. */
bool ww_is_over_memory_budget(const ww_planner *planner) {
    return room_for_chunks(planner) < (planner->world->shared ? LEAST_WINDOW_CHUNKS : 0) ||
           (planner->options.max_memory &&
            ww_astar_bytes(&planner->search) + (uint64_t)planner->most_chunks * CHUNK_BYTES >
                (uint64_t)planner->options.max_memory << 20);
}

static bool is_running(const stream *work) {
    return work->status == WW_OK && work->planner->phase != WW_PHASE_IDLE &&
           !work->planner->search.timer.is_up;
}

static ww_cell chunk_of_tile(const ww_astar *search, size_t tile) {
    ww_cell corner = search->tiles.items[tile].patch.corner;
    return (ww_cell){corner.x >> 4, 0, corner.z >> 4};
}

/* ---- Dropping what lies behind ---- */

static void read_from(ww_planner *planner, const ww_world *world) {
    planner->world = planner->goals.world = world;
    planner->search.reader.world = planner->search.goals.world = world;
    ww_astar_refresh(&planner->search);
}

static bool is_listed(void *chunks, ww_chunk_pos at) {
    return ww_cell_table_get(chunks, (ww_cell){at.x, 0, at.z});
}

/* How far round a tile its chunks are still wanted. */
typedef struct margins {
    const ww_astar *search;
    uint8_t *of_tile;
} margins;

enum { READ_BY_MOVES = WW_PATCH_SIDE, READ_AHEAD = 2 * WW_PATCH_SIDE };

static void want_ahead_of(void *user, uint32_t label) {
    const margins *wanted = user;
    const ww_label *queued = &wanted->search->labels.items[label];
    uint8_t *margin = &wanted->of_tile[queued->at / WW_PATCH_CELLS];
    if (!ww_label_is_dominated(wanted->search, queued))
        *margin = READ_AHEAD;
}

/* With 0 for `labels`, the tiles that a sweep has yet to come back to; else those of the latest. */
static void find_margins(margins *wanted, size_t labels) {
    const ww_astar *search = wanted->search;
    size_t count = search->labels.count;
    for (size_t i = count > labels ? count - labels : 1; i < count; i++)
        if (!(search->labels.items[i].at & WW_SHELVED))
            wanted->of_tile[search->labels.items[i].at / WW_PATCH_CELLS] = READ_BY_MOVES;
    if (labels)
        return;
    for (size_t band = 0; band < WW_COUNT(search->sweep.takeoffs); band++)
        for (size_t i = 0; i < search->sweep.takeoffs[band].count; i++)
            wanted->of_tile[search->sweep.takeoffs[band].items[i].at / WW_PATCH_CELLS] =
                READ_BY_MOVES;
    ww_sweep_each_queued(search, want_ahead_of, wanted);
}

static bool list_wanted_chunks(const ww_astar *search, size_t labels, ww_cell_table *chunks) {
    margins wanted = {search, ww_allocate_zeroed(search->allocator, search->tiles.count, 1)};
    bool listed = wanted.of_tile;
    if (listed)
        find_margins(&wanted, labels);
    for (size_t i = 1; listed && i < search->tiles.count; i++) {
        ww_box box = ww_box_grown(ww_tile_box(&search->tiles.items[i]), wanted.of_tile[i], 0);
        for (int32_t z = box.min.z >> 4; wanted.of_tile[i] && z <= box.max.z >> 4; z++)
            for (int32_t x = box.min.x >> 4; x <= box.max.x >> 4; x++)
                listed &= ww_cell_table_set(search->allocator, chunks, (ww_cell){x, 0, z}, 1);
    }
    ww_release(search->allocator, wanted.of_tile);
    return listed;
}

static bool keep_only(stream *work, size_t labels) {
    const ww_astar *search = &work->planner->search;
    ww_cell_table wanted = {0};
    bool listed = list_wanted_chunks(search, labels, &wanted);
    ww_window_trim(work->window, is_listed, &wanted);
    ww_release(search->allocator, wanted.entries);
    return listed;
}

static size_t with_room_to_grow(size_t chunks) {
    return chunks + chunks / 8;
}

/* A frontier that is longer than the window makes it grow, as far as the budget allows, rather than
 * be read again and again. */
static bool trim(stream *work) {
    ww_astar *search = &work->planner->search;
    size_t usual = chunk_budget(work->planner, WINDOW_CHUNKS, 4), kept;
    size_t labels = WW_MAX(usual, (size_t)1) * RECENT_LABELS_PER_CHUNK;
    bool listed = keep_only(work, search->sweep.is_on ? 0 : labels);
    while (kept = work->window->chunk_count,
           (labels /= 2) && (int64_t)with_room_to_grow(kept) > room_for_chunks(work->planner))
        listed &= keep_only(work, labels);
    ww_astar_refresh(search);
    work->trim_at = WW_MAX(usual, with_room_to_grow(kept) + LEAST_WINDOW_CHUNKS);
    return listed;
}

/* False if memory ran out. */
static bool limit_chunks(stream *work) {
    ww_planner *planner = work->planner;
    if (work->window) {
        size_t count = work->window->chunk_count;
        size_t shared = work->world->chunk_count - work->chunks_before;
        planner->most_chunks =
            WW_MAX(planner->most_chunks, chunk_budget(planner, count + shared, 2));
        return (count < work->trim_at && (int64_t)count <= room_for_chunks(planner)) || trim(work);
    }
    if (work->world->chunk_count <
        work->chunks_before + chunk_budget(planner, MOST_SHARED_CHUNKS, 8))
        return true;
    work->window = ww_window_open(work->world);
    work->trim_at = chunk_budget(planner, WINDOW_CHUNKS, 4);
    if (work->window)
        read_from(planner, work->window);
    return work->window;
}

/* ---- Decoding what lies ahead ---- */

static bool list_entered_chunks(stream *work) {
    const ww_astar *search = &work->planner->search;
    size_t fresh = WW_MIN(search->tiles_made - work->tiles_seen, search->tiles.count - 1);
    work->entered_count = 0;
    for (size_t tile = search->tiles.count; fresh-- && work->entered_count < MOST_AHEAD;) {
        tile--;
        ww_cell chunk = chunk_of_tile(search, tile);
        if (ww_cell_table_get(&work->chunks, chunk))
            continue;
        if (!ww_cell_table_set(search->allocator, &work->chunks, chunk, 1))
            return false;
        work->entered[work->entered_count++] = chunk;
    }
    work->tiles_seen = search->tiles_made;
    return true;
}

/* Finds the edges of the highest place in each column, which is where most routes run. */
static void find_surface_edges(ww_graph_reader *reader, const ww_chunk *chunk) {
    int32_t top = chunk->bottom + chunk->count - 1;
    while (top > chunk->bottom && ww_chunk_section(chunk, top) == &ww_air_section)
        top--;
    ww_patch patch = ww_patch_at((ww_cell){0, INT32_MIN, 0});
    for (int i = 0; i < 256; i++) {
        ww_cell cell = {chunk->at.x * 16 + (i >> 3 & 8) + (i & 7), top * 16,
                        chunk->at.z * 16 + (i >> 4 & 8) + (i >> 3 & 7)};
        uint32_t spots = 0;
        while (cell.y >= chunk->bottom * 16 && !(spots = ww_read_likely_spots(reader, cell)))
            cell.y -= 16;
        if (!spots)
            continue;
        cell.y += ww_highest_bit(spots);
        if (!ww_same_cell(patch.corner, ww_patch_corner(cell)))
            patch = ww_patch_at(cell);
        ww_read_edges(reader, &patch, cell);
    }
}

/* Whatever fails here is tried again by the search, if it needs it. */
static void read_ahead(stream *work, const ww_world *world) {
    for (size_t i = 0; i < work->entered_count * 9 && !work->must_stop; i++) {
        ww_cell chunk = work->entered[i / 9];
        ww_world_prefetch(world, chunk.x + (int32_t)(i % 3) - 1,
                          chunk.z + (int32_t)(i / 3 % 3) - 1);
    }
    if (!work->finds_edges)
        return;
    ww_graph_reader reader = ww_graph_reader_of(world);
    for (size_t i = 0; i < work->entered_count && !work->must_stop && !reader.out_of_memory; i++) {
        const ww_chunk *chunk = ww_world_peek(world, work->entered[i].x, work->entered[i].z);
        if (chunk && chunk->count)
            find_surface_edges(&reader, chunk);
    }
}

static void search_or_read_ahead(void *context, size_t index, unsigned worker) {
    (void)index;
    stream *work = context;
    if (worker) {
        if (!work->is_done)
            read_ahead(work, work->window ? work->window : work->world);
        work->is_done = true;
        return;
    }
    for (int turn = 0; turn < MOST_TURNS && !work->is_done && !work->must_stop &&
                       is_running(work) && !ww_wants_walk_heuristic(work->planner);
         turn++)
        work->status = work->run(work->planner, TURN, work->plan, work->error);
    work->must_stop = true;
}

static void advance(stream *work) {
    const ww_host *host = &work->world->host;
    unsigned workers = ww_worker_count(host, work->planner->is_one_of_many, MOST_WORKERS);
    bool reads_ahead =
        workers > 1 &&
        (work->window || work->world->chunk_count >= work->chunks_before + CHUNKS_BEFORE_THREAD);
    work->status = ww_wants_walk_heuristic(work->planner)
                       ? ww_try_walk_heuristic(work->planner, workers, work->error)
                       : work->run(work->planner, TURN, work->plan, work->error);
    if (!is_running(work))
        return;
    if (!limit_chunks(work) || (reads_ahead && !list_entered_chunks(work))) {
        work->status = ww_fail_memory(work->error);
    } else if (reads_ahead && work->entered_count) {
        work->is_done = work->must_stop = false;
        work->finds_edges = ww_astar_keeps_edges(&work->planner->search);
        ww_parallel_for(host, 2, 2, search_or_read_ahead, work);
    }
}

ww_status ww_stream_query(ww_planner *planner, ww_planner_run *run, ww_plan *plan,
                          ww_error *error) {
    stream work;
    work.planner = planner;
    work.world = planner->world;
    work.window = NULL;
    work.chunks_before = planner->world->chunk_count;
    work.chunks = (ww_cell_table){0};
    work.tiles_seen = 0;
    work.run = run;
    work.plan = plan;
    work.error = error;
    do
        advance(&work);
    while (is_running(&work));
    ww_astar_drop_walk_heuristic(&planner->search);
    if (work.window) {
        read_from(planner, work.world);
        ww_window_close(work.window);
    }
    ww_release(&work.world->host.allocator, work.chunks.entries);
    return work.status;
}
