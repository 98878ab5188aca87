#include "grid/waves.h"

#include <math.h>

#include "base/cpu.h"

/* Cells in one wave: enough to hide the wait for memory, few enough to stay in the first cache. */
#define WAVE 128
#define COST_SAMPLES 32

/* A cost that few floors are below. Buckets this wide are full enough to make long waves, yet a
 * wave seldom improves its own cells, whatever a few very cheap or very dear ones cost. */
static double low_cost(const ww_grid *grid) {
    if (ww_is_uniform(grid))
        return grid->usual_cost;
    double lowest[2] = {INFINITY, INFINITY};
    for (uint32_t i = 1; i <= COST_SAMPLES; i++) {
        /* The R2 sequence, which covers a square evenly, in fractions of 2^32. */
        ww_point point = {(int32_t)((uint64_t)(i * 3242174889U) * grid->width >> 32),
                          (int32_t)((uint64_t)(i * 2447445414U) * grid->height >> 32)};
        double cost = ww_is_floor(grid, point) ? grid->costs[ww_cell_at(grid, point)] : INFINITY;
        lowest[1] = WW_MIN(lowest[1], WW_MAX(lowest[0], cost));
        lowest[0] = WW_MIN(lowest[0], cost);
    }
    return isinf(lowest[1]) ? grid->cheapest : lowest[1];
}

/* Never falls by more than a step costs, so priorities only rise along a route; a guide
 * may be off by a hair. */
WW_INLINE double estimate(const ww_waves *waves, ww_cell cell, double per_stride) {
    const ww_grid *grid = waves->grid;
    uint32_t row = (uint32_t)(cell * per_stride); /* a floor is never first or last in its row */
    ww_point point = {(int32_t)(cell - row * grid->stride) - 1, (int32_t)row - 1};
    ww_point gap = ww_gap_to_box(waves->rules.aim, point);
    double open = grid->cheapest * ww_open_distance(gap.x, gap.y, waves->rules.movement.neighbors);
    double guided = waves->rules.guide.heights ? ww_guide_estimate(&waves->rules.guide, cell) : 0;
    return WW_MAX(open, guided);
}

WW_INLINE bool enqueue(ww_waves *waves, ww_cell cell, double priority, double per_width) {
    const ww_allocator *allocator = &waves->grid->host.allocator;
    double ahead = (priority - waves->origin) * per_width - (double)waves->current;
    if (WW_UNLIKELY(ahead >= WW_BUCKETS))
        return ww_heap_push(allocator, &waves->distant, ww_heap_key(priority), cell);
    /* Rounding can leave `ahead` below 0: by a hair, or by more where costs differ vastly. */
    uint64_t number = waves->current + (uint32_t)(int32_t)WW_MAX(ahead, 0);
    waves->in_ring++;
    return WW_APPEND(allocator, &waves->ring[number % WW_BUCKETS], cell);
}

WW_INLINE bool enqueue_all(ww_waves *waves, const ww_cell *cells, size_t count) {
    double per_width = 1 / waves->width, per_stride = 1.0 / waves->grid->stride;
    for (size_t i = 0; i < count; i++) {
        double priority = ww_label_cost(waves->labels.cells[cells[i]]);
        if (waves->rules.aim)
            priority += estimate(waves, cells[i], per_stride);
        ww_note_written(&waves->labels, cells[i]);
        if (!enqueue(waves, cells[i], priority, per_width))
            return false;
    }
    return true;
}

/* Offers each cell's neighbours the step from it, and lists those that took it. A neighbour that
 * lies behind the cell is skipped: the cell before has a shorter step to it. */
WW_INLINE size_t relax(ww_waves *waves, const ww_cell *cells, size_t count, ww_cell *improved,
                       const unsigned turn, const bool by_neighbor) {
    const ww_grid *grid = waves->grid;
    const ww_movement movement = waves->rules.movement;
    const uint64_t *floors = grid->floors;
    const double *costs = grid->costs, usual_cost = grid->usual_cost;
    const uint32_t stride = grid->stride;
    ww_label *labels = waves->labels.cells;
    ww_cell offsets[WW_DIRECTIONS], *end = improved;
    for (unsigned direction = 0; direction < WW_DIRECTIONS; direction++)
        offsets[direction] = ww_step_offset(grid, direction);
    static const double lengths[2] = {1, WW_SQRT2};

    for (size_t i = 0; i < count; i++) {
        ww_cell cell = cells[i];
        ww_label label = labels[cell];
        labels[cell] = label | WW_LABEL_EXPANDED;
        double so_far = ww_label_cost(label), own_cost = costs ? costs[cell] : usual_cost;
        unsigned allowed = ww_allowed_moves(ww_floors_around(floors, stride, cell), &movement);
#pragma GCC unroll 5
        for (unsigned veer = 6; veer <= 10; veer += turn) {
            unsigned direction = (label + veer) & WW_LABEL_DIRECTION;
            ww_cell next = cell + offsets[direction];
            double step =
                (by_neighbor ? costs[next] : own_cost) * (turn == 1 ? lengths[direction % 2] : 1);
            ww_label offer = ww_make_label(so_far + step, direction), held = labels[next];
            bool taken = ww_label_beats(offer, held) & (allowed >> direction);
            labels[next] = held ^ ((held ^ offer) & -(ww_label)taken);
            *end = next;
            end += taken;
        }
    }
    return (size_t)(end - improved);
}

WW_INLINE bool expand(ww_waves *waves, const ww_cell *cells, size_t count) {
    ww_cell improved[WAVE * 5 + 1];
    bool by_neighbor = !ww_is_uniform(waves->grid) && !waves->rules.backward;
    if (waves->rules.movement.neighbors == 8)
        count = by_neighbor ? relax(waves, cells, count, improved, 1, true)
                            : relax(waves, cells, count, improved, 1, false);
    else
        count = by_neighbor ? relax(waves, cells, count, improved, 2, true)
                            : relax(waves, cells, count, improved, 2, false);
    return enqueue_all(waves, improved, count);
}

/* Takes up to `most` cells from the current bucket, leaving out those that were expanded since. */
WW_INLINE size_t take_wave(ww_waves *waves, ww_cell *cells, size_t most) {
    ww_cells *bucket = &waves->ring[waves->current % WW_BUCKETS];
    size_t taken = WW_MIN(bucket->count, most), count = 0;
    bucket->count -= taken;
    waves->in_ring -= taken;
    const ww_cell *waiting = bucket->items + bucket->count;
    ww_label *labels = waves->labels.cells;
    for (size_t i = 0; i < taken; i++) {
        ww_label label = labels[waiting[i]];
        labels[waiting[i]] = label | WW_LABEL_EXPANDED;
        cells[count] = waiting[i];
        count += !(label & WW_LABEL_EXPANDED);
    }
    return count;
}

static bool admit_distant(ww_waves *waves) {
    double per_width = 1 / waves->width;
    while (waves->distant.count) {
        double priority = ww_heap_cost(waves->distant.items[0].key);
        if (!waves->in_ring) { /* skip the empty stretch, however long */
            waves->origin = priority;
            waves->current = 0;
        }
        if ((priority - waves->origin) * per_width - (double)waves->current >= WW_BUCKETS)
            break;
        if (!enqueue(waves, (ww_cell)ww_heap_pop(&waves->distant).value, priority, per_width))
            return false;
    }
    return true;
}

/* Moves on to the first bucket that holds a cell, if there is one. */
WW_INLINE bool next_bucket(ww_waves *waves) {
    while (waves->in_ring && !waves->ring[waves->current % WW_BUCKETS].count)
        waves->current++;
    return !waves->distant.count || admit_distant(waves);
}

WW_INLINE bool spread(ww_waves *waves, uint64_t enough, uint64_t most, double limit) {
    for (uint64_t done = 0; done < most && waves->in_ring;) {
        ww_cell cells[WAVE];
        size_t count = take_wave(waves, cells, (size_t)WW_MIN(WAVE, most - done));
        if (!expand(waves, cells, count))
            return false;
        done += count;
        waves->expanded += count;
        if (waves->ring[waves->current % WW_BUCKETS].count)
            continue;
        if (!next_bucket(waves))
            return false;
        if (done >= enough || ww_waves_horizon(waves) > limit)
            break;
    }
    return true;
}

#if WW_HAVE_AVX2
WW_TARGET_AVX2 static bool spread_avx2(ww_waves *waves, uint64_t enough, uint64_t most,
                                       double limit) {
    return spread(waves, enough, most, limit);
}
#endif

bool ww_waves_spread(ww_waves *waves, uint64_t enough, uint64_t most, double limit) {
#if WW_HAVE_AVX2
    if (ww_use_avx2(&waves->grid->host))
        return spread_avx2(waves, enough, most, limit);
#endif
    return spread(waves, enough, most, limit);
}

double ww_waves_horizon(const ww_waves *waves) {
    return waves->in_ring ? waves->origin + (double)waves->current * waves->width : INFINITY;
}

/* A source came from nowhere, so it is expanded as if entered from the west and from the east. */
static bool expand_source(ww_waves *waves, ww_cell source) {
    for (unsigned direction = 0; direction < WW_DIRECTIONS; direction += 4) {
        waves->labels.cells[source] = ww_make_label(0, direction);
        if (!expand(waves, &source, 1))
            return false;
    }
    waves->expanded++;
    return true;
}

bool ww_waves_begin(ww_waves *waves, const ww_grid *grid, const ww_wave_rules *rules,
                    const ww_point *sources, size_t count) {
    if (!ww_labels_reset(&waves->labels, grid))
        return false;
    for (size_t i = 0; waves->in_ring; i++) {
        waves->in_ring -= waves->ring[i].count;
        waves->ring[i].count = 0;
    }
    waves->grid = grid;
    waves->rules = *rules;
    waves->distant.count = waves->current = waves->expanded = 0;
    waves->width = low_cost(grid);
    waves->origin = INFINITY;
    for (size_t i = 0; i < count; i++) {
        ww_cell source = ww_cell_at(grid, sources[i]);
        waves->labels.cells[source] = ww_make_label(0, 0);
        ww_note_written(&waves->labels, source);
        double priority = rules->aim ? estimate(waves, source, 1.0 / grid->stride) : 0;
        waves->origin = WW_MIN(waves->origin, priority);
    }
    for (size_t i = 0; i < count; i++)
        if (!expand_source(waves, ww_cell_at(grid, sources[i])))
            return false;
    return next_bucket(waves);
}

void ww_waves_release(ww_waves *waves, const ww_allocator *allocator) {
    ww_labels_release(&waves->labels, allocator);
    for (size_t i = 0; i < WW_BUCKETS; i++)
        ww_release(allocator, waves->ring[i].items);
    ww_release(allocator, waves->distant.items);
}
