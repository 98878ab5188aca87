#include "voxel/plan/walk_heuristic.h"

#include "voxel/world/chunk.h"

enum { WANTED, BEING_READ, READ, FAILED }; /* the states of a chunk */

/* ---- Chunks ---- */

static ww_span_chunk *find_chunk(const ww_span_search *search, int32_t x, int32_t z) {
    uint32_t number = ww_cell_table_get(&search->chunk_numbers, (ww_cell){x, 0, z});
    return number ? search->chunks.items[number - 1] : NULL;
}

/* NULL if memory ran out. */
static ww_span_chunk *want_chunk(ww_span_search *search, int32_t x, int32_t z) {
    const ww_allocator *allocator = search->allocator;
    ww_span_chunk *chunk = find_chunk(search, x, z);
    if (chunk)
        return chunk;
    chunk = ww_slabs_cut(allocator, &search->for_spans, sizeof *chunk);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the list is of pointers
    if (chunk && WW_APPEND(allocator, &search->chunks, chunk) &&
        ww_cell_table_set(allocator, &search->chunk_numbers, (ww_cell){x, 0, z},
                          (uint32_t)search->chunks.count)) {
        chunk->at = (ww_chunk_pos){x, z};
        return chunk;
    }
    search->out_of_memory = true;
    return NULL;
}

/* Any thread may call this. False unless the chunk has then been read. */
static bool read_chunk(ww_span_search *search, ww_span_chunk *chunk) {
    int state = WANTED;
    if (!atomic_compare_exchange_strong(&chunk->state, &state, BEING_READ))
        return state == READ;
    ww_chunk spare = {0};
    const ww_chunk *blocks = ww_world_borrow(search->world, chunk->at, &spare);
    chunk->spans =
        blocks ? ww_spans_of(&search->world->host, search->edge_table, blocks, &search->for_spans)
               : NULL;
    ww_chunk_clear(search->world, &spare);
    bool is_read = chunk->spans && ww_span_rows_make(search->allocator, chunk->spans,
                                                     &search->for_rows, &chunk->rows);
    chunk->state = is_read ? READ : FAILED;
    return is_read;
}

/* Reads the four chunks that the moves into a quarter may come from, and wants those round them.
 * False if another thread is still at one of the four. */
static WW_NOINLINE bool make_ready(ww_span_search *search, ww_span_chunk *chunk, unsigned quarter) {
    int west = (int)quarter % 2 - 1, north = (int)quarter / 2 - 1;
    bool is_ready = true;
    for (int i = 0; i < 4; i++) {
        int x = west + i % 2, z = north + i / 2, which = ww_which_around(x * 16, z * 16);
        ww_span_chunk *near = chunk->around[which] =
            want_chunk(search, chunk->at.x + x, chunk->at.z + z);
        if (near && read_chunk(search, near))
            chunk->spans_around[which] = near->spans;
        else
            is_ready = false;
    }
    for (int i = 0; i < 16; i++)
        want_chunk(search, chunk->at.x + west + i % 4 - 1, chunk->at.z + north + i / 4 - 1);
    chunk->ready_quarters |= (unsigned)is_ready << quarter;
    return is_ready;
}

/* A wave would otherwise miss the cache at every other column. */
static WW_NOINLINE void warm_up(const ww_span_search *search, ww_span_chunk *chunk) {
    enum { LINE = 64 };
    const char *end = (const char *)&chunk->spans->items[chunk->spans->first[256]];
    for (const char *line = (const char *)chunk->spans; line < end; line += LINE)
        __builtin_prefetch(line);
    chunk->warm_band = search->band;
}

ww_spans *ww_walk_heuristic_spans(const ww_walk_heuristic *heuristic, ww_cell cell) {
    const ww_span_chunk *chunk = find_chunk(&heuristic->search, cell.x >> 4, cell.z >> 4);
    return chunk ? chunk->spans : NULL;
}

/* ---- Beginning ---- */

bool ww_walk_heuristic_applies(const ww_goals *goals, const ww_cost_model *model, ww_cell from) {
    enum { MOST_COLUMNS = 1 << 14, FARTHEST = WW_SPAN_UNREACHED / 4 };
    /* So that a jump ends in a later bucket, and within those that have lists. */
    if (model->pace < WW_SPAN_BUCKET / 2 || model->pace > WW_SPAN_BUCKET * WW_SPAN_BUCKETS / 8)
        return false;
    ww_goal_column_iterator each = {0};
    ww_goal_column column;
    for (int count = 0; count < MOST_COLUMNS && !model->works && !goals->anywhere; count++) {
        if (!ww_goals_next_column(goals, &each, &column))
            return count;
        const ww_goal_box box = {
            column.lowest.x, column.lowest.x, column.lowest.z, column.lowest.z, 0, 0};
        if (ww_goal_box_estimate(goals, &box, from.x, from.z, 0) > FARTHEST)
            break;
    }
    return false;
}

static void add_goal_column(ww_span_search *search, ww_goal_column column) {
    ww_span_chunk *chunk = want_chunk(search, column.lowest.x >> 4, column.lowest.z >> 4);
    if (!chunk || !read_chunk(search, chunk)) {
        search->out_of_memory = true;
        return;
    }
    unsigned at = ww_section_cell(column.lowest.x, 0, column.lowest.z);
    for (unsigned i = chunk->spans->first[at]; i < chunk->spans->first[at + 1]; i++) {
        ww_span *span = &chunk->spans->items[i];
        if (span->cost && (column.goal->kind == WW_GOAL_COLUMN ||
                           (span->low <= column.highest && span->top >= column.lowest.y)))
            ww_span_queue(search, chunk, at, span, 0);
    }
}

ww_walk_heuristic *ww_walk_heuristic_begin(const ww_goals *goals, const ww_cost_model *model,
                                           ww_cell from) {
    const ww_allocator *allocator = &goals->world->host.allocator;
    ww_walk_heuristic *heuristic = ww_allocate_zeroed(allocator, 1, sizeof *heuristic);
    if (!heuristic)
        return NULL;
    ww_span_search *search = &heuristic->search;
    search->world = goals->world;
    search->edge_table = ww_edge_table_of(goals->world);
    search->out_of_memory = !search->edge_table;
    search->from = from;
    search->allocator = allocator;
    search->band = ww_goals_estimate(goals, from, WW_WORLD_MAX_Y * WW_SHAPE_UNITS) / WW_SPAN_BAND;
    ww_span_rules_make(goals, model, &search->rules);
    ww_goal_column_iterator each = {0};
    ww_goal_column column;
    while (!search->out_of_memory && ww_goals_next_column(goals, &each, &column))
        add_goal_column(search, column);
    if (!search->out_of_memory)
        return heuristic;
    ww_walk_heuristic_destroy(allocator, heuristic);
    return NULL;
}

void ww_walk_heuristic_destroy(const ww_allocator *allocator, ww_walk_heuristic *heuristic) {
    if (!heuristic)
        return;
    ww_span_search *search = &heuristic->search;
    ww_slabs_release(allocator, &search->for_spans);
    ww_slabs_release(allocator, &search->for_rows);
    for (size_t i = 0; i < WW_SPAN_BUCKETS; i++)
        ww_release(allocator, search->buckets[i].items);
    for (size_t i = 0; i < WW_SPAN_BANDS; i++) {
        ww_release(allocator, search->bands[i].items);
        ww_release(allocator, search->resorts[i].items);
    }
    ww_release(allocator, search->seeds.items);
    ww_release(allocator, search->chunks.items);
    ww_release(allocator, search->chunk_numbers.entries);
    ww_release(allocator, heuristic);
}

void ww_walk_heuristic_finish(ww_walk_heuristic *heuristic) {
    ww_slabs_release(heuristic->search.allocator, &heuristic->search.for_rows);
}

/* ---- Bands ---- */

/* Makes `seeds` of the entries of the present band, by a counting sort. */
static void sort_seeds(ww_span_search *search) {
    const ww_allocator *allocator = search->allocator;
    ww_span_entries *band = &search->bands[search->band % WW_SPAN_BANDS];
    size_t buckets = (search->band + 1) * (WW_SPAN_BAND / WW_SPAN_BUCKET);
    uint32_t *places = ww_allocate_zeroed(allocator, buckets, sizeof *places);
    search->out_of_memory |= !places || !WW_RESERVE(allocator, &search->seeds, band->count);
    if (!search->out_of_memory) {
        for (size_t i = 0; i < band->count; i++)
            places[WW_MIN(band->items[i].cost / WW_SPAN_BUCKET, buckets - 1)]++;
        for (size_t i = buckets - 1; i; i--)
            places[i - 1] += places[i];
        for (size_t i = 0; i < band->count; i++)
            search->seeds
                .items[--places[WW_MIN(band->items[i].cost / WW_SPAN_BUCKET, buckets - 1)]] =
                band->items[i];
        search->seeds.count = band->count;
    }
    band->count = 0;
    ww_release(allocator, places);
}

/* False if nothing is left. */
static bool begin_next_band(ww_span_search *search) {
    size_t left = 0;
    for (size_t i = 0; i < WW_SPAN_BANDS; i++)
        left += search->bands[i].count + search->resorts[i].count;
    ww_span_take_resorts(search);
    search->band++;
    sort_seeds(search);
    return left;
}

/* Goes on to the next bucket, and adds the seeds that belong there. False if the wave has ended. */
static bool next_bucket(ww_span_search *search) {
    ww_span_entries *seeds = &search->seeds;
    search->in_buckets -= search->taken;
    search->buckets[search->bucket % WW_SPAN_BUCKETS].count = search->taken = 0;
    if (!search->in_buckets && !seeds->count)
        return false;
    search->bucket = search->in_buckets ? search->bucket + 1
                                        : seeds->items[seeds->count - 1].cost / WW_SPAN_BUCKET;
    while (seeds->count && seeds->items[seeds->count - 1].cost / WW_SPAN_BUCKET <= search->bucket) {
        ww_span_entry seed = seeds->items[--seeds->count];
        ww_span *span = &seed.chunk->spans->items[seed.span];
        if (span->cost == seed.cost)
            ww_span_queue(search, seed.chunk, seed.column, span, seed.cost);
    }
    return true;
}

/* False if it has to wait for a chunk. */
static bool expand_bucket(ww_span_search *search) {
    const ww_span_entries *bucket = &search->buckets[search->bucket % WW_SPAN_BUCKETS];
    for (; search->taken < bucket->count; search->taken++) {
        ww_span_entry entry = bucket->items[search->taken];
        if (entry.chunk->spans->items[entry.span].cost != entry.cost)
            continue;
        unsigned quarter = ww_quarter_of(entry.column);
        if (WW_UNLIKELY(!(entry.chunk->ready_quarters >> quarter & 1)) &&
            !make_ready(search, entry.chunk, quarter))
            return false;
        if (WW_UNLIKELY(entry.chunk->warm_band != search->band))
            warm_up(search, entry.chunk);
        search->expanded++;
        ww_span_expand(search, entry);
    }
    return true;
}

/* ---- Turns ---- */

/* One turn of the search, beside which the chunks that its last turn has wanted are read. */
typedef struct turn {
    ww_walk_heuristic *heuristic;
    size_t count;
    atomic_size_t begun;
    ww_span_chunk *chunks[256];
} turn;

/* It ends early once the other threads are about to be idle, and there is more for them. */
static void search_for_turn(turn *now) {
    enum { NODES = 1 << 15, WORTH_A_THREAD = 16 };
    ww_span_search *search = &now->heuristic->search;
    uint64_t end = search->expanded + NODES;
    while (
        search->expanded < end && !search->out_of_memory &&
        (now->begun < now->count || search->chunks.count - search->chunks_read < WORTH_A_THREAD) &&
        expand_bucket(search))
        if (!next_bucket(search)) {
            uint32_t reach = (search->band + 1) * WW_SPAN_BAND;
            now->heuristic->reach = begin_next_band(search) ? reach : WW_SPAN_UNREACHED;
            return;
        }
}

static void search_or_read(void *context, size_t index, unsigned worker) {
    turn *now = context;
    (void)worker;
    if (!index) {
        search_for_turn(now);
        return;
    }
    now->begun++;
    read_chunk(&now->heuristic->search, now->chunks[index - 1]);
}

bool ww_walk_heuristic_extend(ww_walk_heuristic *heuristic, unsigned workers) {
    ww_span_search *search = &heuristic->search;
    turn now = {.heuristic = heuristic};
    while (now.count < WW_COUNT(now.chunks) && search->chunks_read < search->chunks.count)
        now.chunks[now.count++] = search->chunks.items[search->chunks_read++];
    ww_parallel_for(&search->world->host, now.count ? workers : 1, 1 + now.count, search_or_read,
                    &now);
    for (size_t i = 0; i < now.count; i++)
        search->out_of_memory |= now.chunks[i]->state == FAILED;
    return !search->out_of_memory;
}
