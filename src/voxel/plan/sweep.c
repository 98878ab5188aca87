#include "voxel/plan/search.h"

enum { NODES_BEFORE_WAVES = 1 << 13, DUE = WW_SWEEP_BANDS };

void ww_sweep_begin(ww_astar *search) {
    ww_sweep *sweep = &search->sweep;
    sweep->is_on = !search->bias.per_block && !search->model.works && !search->goals.anywhere &&
                   !search->goals.calls_back && !search->recalled_moves &&
                   !search->dig_heuristic.most && !search->block_heuristic.is_active &&
                   !search->landmark_heuristic.landmarks;
    sweep->delay = search->walk_heuristic ? WW_SPAN_RESORT_DELAY : WW_LAST_RESORT_COST;
    sweep->is_greedy = sweep->is_on && search->greed != WW_NO_GREED;
}

void ww_sweep_reset(ww_sweep *sweep) {
    sweep->is_on = sweep->is_greedy = false;
    sweep->stage = WW_SWEEP_LOOKING;
    sweep->low = sweep->end = sweep->wave_keys = 0;
    for (int i = 0; i <= DUE; i++)
        sweep->takeoffs[i].count = 0;
    memset(sweep->due, 0xFF, sizeof sweep->due);
    ww_queue_clear(&sweep->wave);
}

void ww_sweep_release(const ww_allocator *allocator, ww_sweep *sweep) {
    ww_release(allocator, sweep->wave.others.items);
    ww_release(allocator, sweep->places.items);
    ww_release(allocator, sweep->open_ends);
    for (int i = 0; i <= DUE; i++)
        ww_release(allocator, sweep->takeoffs[i].items);
}

/* ---- Takeoffs ---- */

/* Moves a band's to the last list, by a counting sort. */
static void make_due(ww_astar *search, int band) {
    ww_sweep *sweep = &search->sweep;
    ww_takeoffs *from = &sweep->takeoffs[band], *due = &sweep->takeoffs[DUE];
    size_t tiles = search->tiles.count;
    sweep->due[band] = UINT32_MAX;
    if (!from->count)
        return;
    if (!sweep->open_ends)
        sweep->open_ends = ww_allocate_zeroed(search->allocator, 1, sizeof *sweep->open_ends);
    if (!sweep->open_ends || !WW_RESERVE(search->allocator, due, from->count) ||
        !WW_RESERVE(search->allocator, &sweep->places, tiles + 1)) {
        search->out_of_memory = true;
        return;
    }
    uint32_t *places = memset(sweep->places.items, 0, (tiles + 1) * sizeof *places);
    for (size_t i = 0; i < from->count; i++)
        places[from->items[i].at / WW_PATCH_CELLS]++;
    for (size_t i = 1; i < tiles; i++)
        places[i] += places[i - 1];
    for (size_t i = 0; i < from->count; i++)
        due->items[--places[from->items[i].at / WW_PATCH_CELLS]] = from->items[i];
    due->count = from->count;
    from->count = 0;
    sweep->open_ends->round++;
}

static bool has_takeoffs(const ww_sweep *sweep) {
    size_t count = 0;
    for (int i = 0; i <= DUE; i++)
        count += sweep->takeoffs[i].count;
    return count;
}

/* ---- Bands ---- */

static void begin_band(ww_astar *search) {
    ww_sweep *sweep = &search->sweep;
    if (!has_takeoffs(sweep))
        sweep->end = WW_MAX(sweep->end, ww_queue_peek(&search->queue));
    sweep->low = sweep->is_greedy ? sweep->end : 0;
    sweep->end += WW_MIN(sweep->delay / WW_SWEEP_BANDS, (uint32_t)WW_BUCKETS);
    sweep->wave.key = 0;
    sweep->wave_keys = search->expanded >= NODES_BEFORE_WAVES ? sweep->end - sweep->low : 0;
    sweep->wave_limit = search->expanded + search->expanded / 4;
    sweep->stage = WW_SWEEP_GATHERING;
}

static void end_band(ww_astar *search) {
    enum { OLDEST = WW_SWEEP_BANDS - 1 };
    ww_sweep *sweep = &search->sweep;
    make_due(search, OLDEST);
    ww_takeoffs emptied = sweep->takeoffs[OLDEST];
    for (int band = OLDEST; band; band--) {
        sweep->takeoffs[band] = sweep->takeoffs[band - 1];
        sweep->due[band] = sweep->due[band - 1];
    }
    sweep->takeoffs[0] = emptied;
    sweep->due[0] = UINT32_MAX;
    sweep->stage = WW_SWEEP_LOOKING;
}

static void gather_wave(ww_astar *search) {
    ww_sweep *sweep = &search->sweep;
    if (ww_queue_peek(&search->queue) < sweep->low) /* a last resort has fallen below the band */
        sweep->wave_keys = 0;
    while (sweep->wave_keys && ww_queue_peek(&search->queue) < sweep->end) {
        uint32_t number = ww_astar_pop(search, &search->queue);
        ww_label *label = &search->labels.items[number];
        if (!ww_label_is_dominated(search, label))
            search->out_of_memory |= !ww_queue_push(search->allocator, &sweep->wave, label->cost,
                                                    number, &label->next_in_queue);
        if (ww_time_is_up(&search->timer, 1))
            return;
    }
    sweep->stage = WW_SWEEP_EXPANDING;
}

/* A wave may pass over far more labels than the goal needs, as on level ground where all keys are
 * equal. So it gives way when it has added a share to the search's nodes. */
static void end_wave(ww_astar *search) {
    ww_sweep *sweep = &search->sweep;
    for (uint32_t number; (number = ww_astar_pop(search, &sweep->wave));) {
        ww_label *label = &search->labels.items[number];
        ww_cell cell = ww_astar_cell(search, label->at);
        int32_t feet = cell.y * WW_SHAPE_UNITS + ww_label_edge(search, label).fraction;
        uint64_t key =
            ww_astar_key(search, label->cost, ww_astar_estimate(search, label->at, cell, feet));
        search->out_of_memory |= !ww_queue_push(search->allocator, &search->queue, (uint32_t)key,
                                                number, &label->next_in_queue);
        if (ww_time_is_up(&search->timer, 1))
            return;
    }
    sweep->wave_keys = 0;
}

static void stop_expanding(ww_astar *search) {
    ww_sweep *sweep = &search->sweep;
    uint32_t key = ww_queue_peek(&search->queue);
    for (int band = 0; band < WW_SWEEP_BANDS; band++)
        if (sweep->due[band] < (key < sweep->low ? key : sweep->end)) {
            make_due(search, band);
            sweep->stage = WW_SWEEP_LOOKING_EARLY;
            return;
        }
    if (sweep->wave_keys)
        end_wave(search);
    else
        end_band(search);
}

bool ww_sweep_advance(ww_astar *search) {
    ww_sweep *sweep = &search->sweep;
    if (sweep->stage == WW_SWEEP_EXPANDING)
        stop_expanding(search);
    else if (sweep->stage == WW_SWEEP_GATHERING)
        gather_wave(search);
    else if (sweep->takeoffs[DUE].count)
        ww_astar_look_from_tile(search, &sweep->takeoffs[DUE]);
    else if (sweep->stage == WW_SWEEP_LOOKING_EARLY)
        sweep->stage = WW_SWEEP_EXPANDING;
    else if (has_takeoffs(sweep) || ww_queue_peek(&search->queue) != UINT32_MAX)
        begin_band(search);
    else
        return false;
    return true;
}

void ww_sweep_each_queued(const ww_astar *search, void (*visit)(void *user, uint32_t label),
                          void *user) {
    const ww_queue *queues[] = {&search->queue, &search->sweep.wave};
    for (size_t which = 0; which < WW_COUNT(queues); which++) {
        for (size_t i = 0; i < WW_BUCKETS; i++)
            for (uint32_t label = queues[which]->first[i]; label;
                 label = search->labels.items[label].next_in_queue)
                visit(user, label);
        for (size_t i = 0; i < queues[which]->others.count; i++)
            visit(user, (uint32_t)queues[which]->others.items[i].value);
    }
}
