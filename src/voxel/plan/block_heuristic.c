#include "voxel/plan/block_heuristic.h"

#include "base/services.h"
#include "voxel/plan/endpoints.h"
#include "voxel/plan/flying.h"

/* In the units of the bounds. */
static uint32_t walk_to_chunk(const ww_block_heuristic *heuristic, ww_chunk_pos at) {
    int64_t x = (int64_t)at.x * 16 - heuristic->from.x, z = (int64_t)at.z * 16 - heuristic->from.z;
    return ww_relaxed_walk(heuristic->rules, WW_MAX(WW_MAX(x, -x - 15), 0),
                           WW_MAX(WW_MAX(z, -z - 15), 0));
}

/* ---- Chunks ---- */

/* Its number plus 1, or 0 if it has not been read. */
static uint32_t find_chunk(const ww_block_heuristic *heuristic, ww_chunk_pos at) {
    return ww_cell_table_get(&heuristic->chunk_numbers, (ww_cell){at.x, 0, at.z});
}

typedef struct extension {
    ww_block_heuristic *heuristic;
    const ww_goals *goals;
    const ww_abilities *abilities;
    const ww_allocator *allocator;
    bool out_of_memory;
} extension;

/* Zeroed, and at the start of a cache line. NULL if memory ran out. */
static void *take_memory(extension *work, size_t bytes) {
    enum { CACHE_LINE = 64, SMALL_SLAB = 1 << 20, LARGE_SLAB = 16 << 20, SMALL_SLABS = 4 };
    ww_block_heuristic *heuristic = work->heuristic;
    bytes += -bytes % CACHE_LINE;
    if (bytes > heuristic->unused_bytes) {
        size_t usual = heuristic->slabs.count < SMALL_SLABS ? SMALL_SLAB : LARGE_SLAB;
        size_t size = WW_MAX(usual, bytes);
        uint8_t *slab = ww_allocate_zeroed(work->allocator, 1, size + CACHE_LINE);
        if (!slab || !WW_APPEND(work->allocator, &heuristic->slabs, slab)) {
            ww_release(work->allocator, slab);
            work->out_of_memory = true;
            return NULL;
        }
        heuristic->unused = slab + -(uintptr_t)slab % CACHE_LINE;
        heuristic->unused_bytes = size;
    }
    heuristic->unused += bytes;
    heuristic->unused_bytes -= bytes;
    heuristic->bytes += bytes;
    return heuristic->unused - bytes;
}

/* Its ground is still to be read. `blocks` and the result are NULL if memory ran out. */
static ww_bounded_chunk *add_chunk(extension *work, const ww_chunk *blocks) {
    ww_block_heuristic *heuristic = work->heuristic;
    size_t count = heuristic->chunks.count;
    ww_relaxed_chunk *ground = blocks ? take_memory(work, ww_relaxed_chunk_bytes(blocks)) : NULL;
    if (!ground || !WW_RESERVE(work->allocator, &heuristic->chunks, count + 1) ||
        !ww_cell_table_set(work->allocator, &heuristic->chunk_numbers,
                           (ww_cell){blocks->at.x, 0, blocks->at.z}, (uint32_t)count + 1)) {
        work->out_of_memory = true;
        return NULL;
    }
    heuristic->chunks.items[heuristic->chunks.count++] =
        (ww_bounded_chunk){blocks->at, .ground = ground};
    return &heuristic->chunks.items[count];
}

/* Valid until another is read. NULL if memory ran out. */
static ww_bounded_chunk *chunk_at(extension *work, ww_chunk_pos at) {
    ww_block_heuristic *heuristic = work->heuristic;
    uint32_t number = find_chunk(heuristic, at);
    if (number)
        return &heuristic->chunks.items[number - 1];
    const ww_chunk *blocks = ww_world_chunk(work->goals->world, at.x, at.z);
    ww_bounded_chunk *chunk = add_chunk(work, blocks);
    if (chunk)
        ww_relaxed_chunk_read(work->goals, work->abilities, heuristic->block_costs.items, blocks,
                              chunk->ground);
    return chunk;
}

/* False if memory ran out. */
static bool find_grounds(extension *work, ww_chunk_pos at, const ww_relaxed_chunk *grounds[3][3]) {
    for (int i = 0; i < 9; i++) {
        ww_bounded_chunk *chunk =
            chunk_at(work, (ww_chunk_pos){at.x + i % 3 - 1, at.z + i / 3 - 1});
        if (!chunk)
            return false;
        grounds[i / 3][i % 3] = chunk->ground;
    }
    return true;
}

/* Without blocks to place, no one gets further from the ground than the next chunk. */
static bool list_tiles(extension *work, ww_chunk_pos at) {
    enum { BUILD_LIMIT = 320 / 16, DEEPEST = -64 / 16 - 1 };
    const ww_relaxed_chunk *grounds[3][3];
    if (!find_grounds(work, at, grounds))
        return false;
    bool places = work->heuristic->rules.places;
    int32_t bottom = places ? DEEPEST : WW_HIGHEST_SECTION + 1;
    int32_t top = places ? BUILD_LIMIT : WW_LOWEST_SECTION - 1;
    for (int i = 0; i < 9; i++) {
        const ww_relaxed_chunk *ground = grounds[i / 3][i % 3];
        if (ground->count > 1) {
            bottom = WW_MIN(bottom, ground->bottom);
            top = WW_MAX(top, ground->bottom + ground->count - 2);
        }
    }
    ww_bounded_chunk *chunk = chunk_at(work, at);
    size_t count = (size_t)WW_MAX(top - bottom + 1, 0);
    chunk->tiles = (ww_relaxed_tile **)take_memory(work, (count + 1) * sizeof(ww_relaxed_tile *));
    chunk->bottom = bottom;
    chunk->count = chunk->tiles ? (int32_t)count : 0;
    return chunk->tiles;
}

/* ---- Tiles. `at` counts sections. ---- */

/* NULL if no route passes there, or memory ran out. */
static ww_relaxed_tile *tile_at(extension *work, ww_cell at) {
    ww_chunk_pos position = {at.x, at.z};
    if (ww_box_is_empty(
            ww_box_overlap(work->heuristic->bounds, ww_sections_box((ww_cell){at.x, 0, at.z}, 1))))
        return NULL;
    ww_bounded_chunk *chunk = chunk_at(work, position);
    if (!chunk || !chunk->ground->is_known)
        return NULL;
    if (!chunk->tiles)
        chunk = list_tiles(work, position) ? chunk_at(work, position) : NULL;
    if (!chunk || at.y < chunk->bottom || at.y >= chunk->bottom + chunk->count)
        return NULL;
    ww_relaxed_tile **slot = &chunk->tiles[at.y - chunk->bottom];
    if (*slot)
        return *slot;
    ww_relaxed_tile *tile = *slot = take_memory(work, sizeof *tile);
    if (!tile)
        return NULL;
    for (int i = 0; i < WW_SECTION_CELLS; i++)
        (&tile->bounds[0][0])[i] = WW_NO_BOUND;
    tile->due = UINT32_MAX;
    return tile;
}

/* `bound` is the least of those that have been lowered. */
static void queue_tile(extension *work, ww_relaxed_tile *tile, ww_cell at, uint32_t bound) {
    ww_block_heuristic *heuristic = work->heuristic;
    ww_chunk_pos position = {at.x, at.z};
    uint32_t key = bound + walk_to_chunk(heuristic, position);
    if (bound >= WW_NO_BOUND || key >= tile->due)
        return;
    tile->due = key;
    uint64_t packed = (uint64_t)find_chunk(heuristic, position) << 32 | (uint32_t)at.y;
    work->out_of_memory |= !ww_heap_push(work->allocator, &heuristic->waiting, key, packed);
}

/* The cells that `bounds` lowers. Returns the least of their new bounds, or WW_NO_BOUND. */
WW_INLINE uint16_t lower_column(uint16_t *restrict kept, const uint16_t *restrict bounds) {
    uint16_t least = WW_NO_BOUND;
    for (int y = 0; y < 16; y++) {
        uint16_t lowered = bounds[y] < kept[y] ? bounds[y] : WW_NO_BOUND;
        least = WW_MIN(least, lowered);
        kept[y] = WW_MIN(kept[y], bounds[y]);
    }
    return least;
}

static bool has_bound(const uint16_t *bounds, int count) {
    uint16_t least = WW_NO_BOUND;
    for (int i = 0; i < count; i++)
        least = WW_MIN(least, bounds[i]);
    return least < WW_NO_BOUND;
}

/* Hands a part of the margin to the tile that it lies in. */
static void spread_sideways(extension *work, ww_cell at, int heading) {
    const uint16_t *margin = work->heuristic->scratch->bounds;
    int dx = ww_heading_x[heading], dz = ww_heading_z[heading];
    ww_cell next = ww_cell_ahead(at, heading, 1, 0);
    ww_relaxed_tile *tile = NULL;
    uint16_t least = WW_NO_BOUND;
    for (int i = 0; i < (dx && dz ? 1 : 16); i++) {
        int x = dx ? (dx > 0 ? 16 : -1) : i, z = dz ? (dz > 0 ? 16 : -1) : i;
        const uint16_t *bounds = &margin[ww_padded_column(x, z)];
        if (!tile && !has_bound(bounds, 16))
            continue;
        if (!tile && !(tile = tile_at(work, next)))
            return;
        uint16_t lowered = lower_column(tile->bounds[(z & 15) * 16 + (x & 15)], bounds);
        least = WW_MIN(least, lowered);
    }
    if (tile)
        queue_tile(work, tile, next, least);
}

static void spread_to_layer(extension *work, ww_cell at, int y, const uint16_t *bounds) {
    ww_relaxed_tile *tile = has_bound(bounds, WW_SECTION_COLUMNS) ? tile_at(work, at) : NULL;
    if (!tile)
        return;
    uint16_t least = WW_NO_BOUND;
    for (int i = 0; i < WW_SECTION_COLUMNS; i++) {
        uint16_t kept = tile->bounds[i][y], lowered = bounds[i] < kept ? bounds[i] : WW_NO_BOUND;
        least = WW_MIN(least, lowered);
        tile->bounds[i][y] = WW_MIN(kept, bounds[i]);
    }
    queue_tile(work, tile, at, least);
}

static void relax_next_tile(extension *work) {
    ww_block_heuristic *heuristic = work->heuristic;
    const ww_host *host = &work->goals->world->host;
    ww_heap_entry entry = ww_heap_pop(&heuristic->waiting);
    const ww_bounded_chunk *chunk = &heuristic->chunks.items[(entry.value >> 32) - 1];
    ww_cell at = {chunk->at.x, (int32_t)(uint32_t)entry.value, chunk->at.z};
    ww_relaxed_tile *tile = chunk->tiles[at.y - chunk->bottom];
    const ww_relaxed_chunk *grounds[3][3];
    if (tile->due != entry.key || !find_grounds(work, chunk->at, grounds))
        return;
    tile->due = UINT32_MAX;
    ww_relaxed_surroundings around;
    for (int i = 0; i < 27; i++)
        around.stacks[i / 9][i / 3 % 3][i % 3] =
            ww_relaxed_section_at(grounds[i / 9][i / 3 % 3], at.y + i % 3 - 1);
    if (!tile->is_prepared)
        ww_relaxed_tile_prepare(tile, &around, &heuristic->rules, host);
    tile->is_prepared = true;
    ww_relaxed_tile_relax(tile, around.stacks[1][1], &heuristic->rules, host, heuristic->scratch);
    for (int heading = 0; heading < WW_LEVEL_HEADINGS; heading++)
        spread_sideways(work, at, heading);
    spread_to_layer(work, ww_cell_above(at, -1), 15, heuristic->scratch->below);
    spread_to_layer(work, ww_cell_above(at, 1), 0, heuristic->scratch->above);
}

/* ---- The targets ---- */

/* Queues the tiles of one chunk that hold a cell next to `targets`, which are bits by y. */
static void queue_near_targets(extension *work, ww_cell at, uint16_t targets) {
    const uint16_t near[] = {targets & 3, targets, targets >> 15};
    for (int rise = -1; rise <= 1; rise++) {
        ww_relaxed_tile *tile = near[rise + 1] ? tile_at(work, ww_cell_above(at, rise)) : NULL;
        if (!tile || tile->is_near_target)
            continue;
        tile->is_near_target = true;
        tile->is_prepared = false;
        queue_tile(work, tile, ww_cell_above(at, rise), 0);
    }
}

static void queue_targets(extension *work, ww_chunk_pos at) {
    const ww_bounded_chunk *chunk = chunk_at(work, at);
    const ww_relaxed_chunk *ground = chunk ? chunk->ground : NULL;
    for (int32_t i = 0; ground && i < ground->count; i++) {
        const uint16_t *targets = ground->sections[i].planes[WW_PLANE_TARGET];
        uint16_t all = 0, faces[WW_STRAIGHT_HEADINGS] = {0};
        for (int column = 0; column < WW_SECTION_COLUMNS; column++)
            all |= targets[column];
        for (int along = 0; all && along < 16; along++) {
            faces[0] |= targets[along * 16 + 15];
            faces[1] |= targets[15 * 16 + along];
            faces[2] |= targets[along * 16];
            faces[3] |= targets[along];
        }
        ww_cell section = {at.x, ground->bottom + i, at.z};
        queue_near_targets(work, section, all);
        for (int heading = 0; heading < WW_STRAIGHT_HEADINGS; heading++)
            queue_near_targets(work, ww_cell_ahead(section, heading, 1, 0), faces[heading]);
    }
}

/* For goals that are cells. A caller's own test is taken to pass. */
static void queue_goal_cells(extension *work) {
    ww_goal_column_iterator sweep = {0};
    for (ww_goal_column column; ww_goals_next_column(work->goals, &sweep, &column);)
        for (ww_cell cell = column.lowest; cell.y <= column.highest; cell.y++) {
            ww_cell at = {cell.x >> 4, cell.y >> 4, cell.z >> 4};
            ww_relaxed_tile *tile = tile_at(work, at);
            if (!tile)
                continue;
            tile->bounds[ww_section_cell(cell.x, 0, cell.z)][cell.y & 15] = 0;
            queue_tile(work, tile, at, 0);
        }
}

/* ---- Reading chunks ---- */

enum { MOST_AT_ONCE = 128 };

typedef struct batch {
    const extension *work;
    ww_chunk_pos positions[MOST_AT_ONCE * 9];
    const ww_chunk *blocks[MOST_AT_ONCE * 9];
    const ww_bounded_chunk *added; /* the first of them */
    size_t count;
} batch;

static void load_one(void *context, size_t index, unsigned worker) {
    (void)worker;
    batch *chunks = context;
    ww_chunk_pos at = chunks->positions[index];
    chunks->blocks[index] = ww_world_chunk(chunks->work->goals->world, at.x, at.z);
}

static void read_one(void *context, size_t index, unsigned worker) {
    batch *chunks = context;
    const extension *work = chunks->work;
    ww_relaxed_chunk_read(work->goals, work->abilities, &work->heuristic->block_costs.items[worker],
                          chunks->blocks[index], chunks->added[index].ground);
}

static void read_batch(extension *work, batch *chunks, unsigned most_workers) {
    const ww_host *host = &work->goals->world->host;
    unsigned workers = ww_worker_count(host, most_workers, chunks->count);
    size_t first = work->heuristic->chunks.count;
    ww_parallel_for(host, workers, chunks->count, load_one, chunks);
    for (size_t i = 0; i < chunks->count; i++)
        if (!add_chunk(work, chunks->blocks[i]))
            return;
    chunks->added = &work->heuristic->chunks.items[first];
    ww_parallel_for(host, workers, chunks->count, read_one, chunks);
}

/* Reads the next chunks on all cores, with those round them, and queues their targets. */
static void read_next_chunks(extension *work, size_t count) {
    ww_block_heuristic *heuristic = work->heuristic;
    ww_chunk_pos next[MOST_AT_ONCE];
    batch chunks;
    chunks.work = work;
    chunks.count = 0;
    count = WW_MIN(count, heuristic->unread.count);
    for (size_t i = 0; i < count; i++) {
        uint64_t packed = ww_heap_pop(&heuristic->unread).value;
        memcpy(&next[i], &packed, sizeof packed);
        for (int side = 0; side < 9; side++) {
            ww_chunk_pos at = {next[i].x + side % 3 - 1, next[i].z + side / 3 - 1};
            if (!find_chunk(heuristic, at))
                chunks.positions[chunks.count++] = at;
        }
    }
    chunks.count = ww_sort_positions(chunks.positions, chunks.count);
    if (chunks.count)
        read_batch(work, &chunks, count > 1 ? (unsigned)heuristic->block_costs.count : 1);
    for (size_t i = 0; i < count && !work->out_of_memory; i++)
        queue_targets(work, next[i]);
}

/* A block may be reached from the chunk before its own. */
static bool list_chunks(ww_block_heuristic *heuristic, const ww_world *world) {
    ww_buffer list = {.allocator = world->host.allocator};
    ww_box area = ww_box_grown(heuristic->bounds, 1, 0);
    bool listed = ww_world_list_area(world, &area, &list, NULL) == WW_OK;
    for (size_t i = 0; listed && i < list.size; i += sizeof(ww_chunk_pos)) {
        ww_chunk_pos at;
        uint64_t packed;
        memcpy(&at, list.bytes + i, sizeof at);
        memcpy(&packed, &at, sizeof at);
        uint32_t walk = walk_to_chunk(heuristic, at);
        listed = ww_heap_push(&list.allocator, &heuristic->unread,
                              walk - WW_MIN(walk, heuristic->rules.diagonal), packed);
    }
    ww_buffer_release(&list);
    return listed;
}

/* ---- The whole ---- */

static uint32_t traits_of_named(const ww_goals *goals) {
    uint32_t traits = 0;
    for (size_t i = 0; i < goals->named.count; i++)
        traits |= ww_traits(ww_block_default(goals->named.items[i].first));
    return traits;
}

/* A flight need not be the cheapest, and so is estimated as the search rates it among blocks. */
static ww_relaxed_rules rules_for(const ww_goals *goals, const ww_cost_model *model) {
    bool flies = model->abilities.fly;
    uint32_t pace = flies ? model->flight_pace * WW_FLIGHT_AMONG_BLOCKS / 100 : goals->straight;
    uint32_t straight = pace / WW_BOUND_UNIT,
             diagonal = ww_run_cost(WW_DIAGONAL_RUN, pace) / WW_BOUND_UNIT;
    /* A step into the water is swum for half of its way. */
    uint32_t swim_pace = WW_MIN((WW_SWIM_PACE + pace) / 2, (uint32_t)WW_SPRINT_SWIM_PACE);
    return (ww_relaxed_rules){
        .straight = (uint16_t)straight,
        .diagonal = (uint16_t)WW_MIN(diagonal, 2 * straight),
        .swimming = (uint16_t)((swim_pace - WW_MIN(pace, swim_pace)) / WW_BOUND_UNIT),
        .sinking = (model->abilities.crouches ? WW_DIVE_COST : WW_SINK_COST) / WW_BOUND_UNIT,
        .places = model->abilities.place && !flies,
        .seeks_liquid = traits_of_named(goals) & WW_LIQUID,
        .flying = flies ? WW_FLIGHT_RISE_PACE / WW_BOUND_UNIT : 0};
}

static bool has_ends_for(const ww_goals *goals) {
    enum { WIDEST_TOLERANCE = 8, MOST_CELLS = 64 };
    if (goals->named.count)
        return goals->named.count == goals->list.count &&
               !(traits_of_named(goals) & (WW_TRAIT_AIR | WW_TRAIT_UNKNOWN));
    bool are_cells = goals->list.count <= MOST_CELLS;
    for (size_t i = 0; are_cells && i < goals->list.count; i++)
        are_cells = goals->list.items[i].kind == WW_GOAL_CELL &&
                    goals->list.items[i].tolerance <= WIDEST_TOLERANCE;
    return are_cells && !ww_goals_any_unknown(goals);
}

bool ww_block_heuristic_applies(const ww_goals *goals, ww_cost_model *model, ww_cell from) {
    ww_overlay overlay = ww_overlay_of(goals->world);
    uint32_t body = ww_overlay_traits(&overlay, from, from.y * WW_BLOCK, (from.y + 3) * WW_BLOCK);
    ww_burial burial;
    return has_ends_for(goals) && !model->abilities.own_block_count && !(body & WW_TRAIT_LAVA) &&
           !ww_find_burial(goals->world, model, from, &burial);
}

bool ww_block_heuristic_begin(ww_block_heuristic *heuristic, const ww_goals *goals,
                              const ww_cost_model *model, ww_cell from, ww_box bounds,
                              uint64_t most_bytes) {
    const ww_world *world = goals->world;
    const ww_allocator *allocator = &world->host.allocator;
    bounds.min.y = WW_WORLD_MIN_Y;
    bounds.max.y = WW_WORLD_MAX_Y;
    *heuristic = (ww_block_heuristic){.is_active = true,
                                      .most_bytes = most_bytes,
                                      .from = from,
                                      .bounds = ww_box_grown(bounds, model->envelope.reach, 0),
                                      .rules = rules_for(goals, model)};
    extension work = {heuristic, goals, &model->abilities, allocator, false};
    heuristic->scratch = take_memory(&work, sizeof *heuristic->scratch);
    size_t workers = ww_worker_count(&world->host, 0, MOST_AT_ONCE);
    if (!heuristic->scratch || !WW_RESERVE(allocator, &heuristic->block_costs, workers))
        return false;
    heuristic->block_costs.count = workers;
    memset(heuristic->block_costs.items, 0, workers * sizeof(ww_block_cost_cache));
    ww_relaxed_scratch_init(heuristic->scratch);
    if (goals->named.count)
        return list_chunks(heuristic, world);
    queue_goal_cells(&work);
    return !work.out_of_memory;
}

void ww_block_heuristic_clear(const ww_allocator *allocator, ww_block_heuristic *heuristic) {
    for (size_t i = 0; i < heuristic->slabs.count; i++)
        ww_release(allocator, heuristic->slabs.items[i]);
    void *blocks[] = {heuristic->chunks.items,        heuristic->chunk_numbers.entries,
                      heuristic->unread.items,        heuristic->waiting.items,
                      (void *)heuristic->slabs.items, heuristic->block_costs.items};
    for (size_t i = 0; i < WW_COUNT(blocks); i++)
        ww_release(allocator, blocks[i]);
    *heuristic = (ww_block_heuristic){0};
}

static uint64_t first_key(const ww_heap *heap) {
    return heap->count ? heap->items[0].key : UINT64_MAX;
}

bool ww_block_heuristic_extend(ww_block_heuristic *heuristic, const ww_goals *goals,
                               const ww_cost_model *model, const ww_timer *timer) {
    extension work = {heuristic, goals, &model->abilities, &goals->world->host.allocator, false};
    if (heuristic->unread.count && first_key(&heuristic->unread) <= first_key(&heuristic->waiting))
        read_next_chunks(
            &work, timer->host ? 1 : WW_MIN(9 + heuristic->chunks.count / 4, (size_t)MOST_AT_ONCE));
    else if (heuristic->waiting.count)
        relax_next_tile(&work);
    uint64_t next = WW_MIN(first_key(&heuristic->unread), first_key(&heuristic->waiting));
    heuristic->reach =
        WW_MAX(heuristic->reach, (uint32_t)WW_MIN(next, WW_NO_BOUND) * WW_BOUND_UNIT);
    heuristic->is_full = next >= WW_NO_BOUND || heuristic->bytes > heuristic->most_bytes;
    return !work.out_of_memory;
}

const ww_relaxed_tile *ww_block_heuristic_tile(const ww_block_heuristic *heuristic, ww_cell cell) {
    uint32_t number = find_chunk(heuristic, (ww_chunk_pos){cell.x >> 4, cell.z >> 4});
    const ww_bounded_chunk *chunk = number ? &heuristic->chunks.items[number - 1] : NULL;
    return chunk && (uint32_t)((cell.y >> 4) - chunk->bottom) < (uint32_t)chunk->count
               ? chunk->tiles[(cell.y >> 4) - chunk->bottom]
               : NULL;
}
