#include "grid/waves.h"

#include <math.h>

#include "base/cpu.h"

/* Cells in one wave: enough to hide the wait for memory, few enough to stay in the first cache. */
#define WAVE 128
#define MOST_IMPROVED (WAVE * WW_DIRECTIONS + 4)
#define COST_SAMPLES 32

/* Cells that were queued together lie side by side, and one would have to wait for the labels that
 * the other has just stored. So a wave takes them from this far apart. */
#define APART 8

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

/* Never falls by more than a step costs, so priorities only rise along a route. Written in doubles
 * so that a loop over it vectorises. */
WW_INLINE double estimate(const ww_estimator *aim, ww_cell_id cell) {
    double place = (double)(int32_t)(cell - (ww_cell_id)INT32_MIN) - (double)INT32_MIN;
    double row = (int32_t)(place * aim->per_stride); /* a floor is never at the end of a row */
    double dx = fabs(place - row * aim->stride - aim->centre[0]) - aim->radius[0];
    double dy = fabs(row - aim->centre[1]) - aim->radius[1];
    dx += fabs(dx); /* twice the gap, or 0 inside the box */
    dy += fabs(dy);
    return (dx + dy) * aim->per_step + fabs(dx - dy) * aim->per_difference;
}

static ww_estimator make_estimator(const ww_grid *grid, const ww_wave_rules *rules) {
    if (!rules->aim)
        return (ww_estimator){0};
    ww_point least = rules->aim->least, most = rules->aim->most;
    double diagonal = rules->movement.neighbors == 8 ? WW_SQRT2 : 2;
    return (ww_estimator){.stride = grid->stride,
                          .per_stride = 1.0 / grid->stride,
                          .centre = {(least.x + most.x) / 2.0 + 1, (least.y + most.y) / 2.0 + 1},
                          .radius = {(most.x - least.x) / 2.0, (most.y - least.y) / 2.0},
                          .per_step = grid->cheapest * diagonal / 4,
                          .per_difference = grid->cheapest * (2 - diagonal) / 4};
}

/* How many buckets after the current one a priority belongs; WW_BUCKETS if beyond the ring. */
WW_INLINE int32_t buckets_ahead(double priority, double horizon, double per_width) {
    double ahead = (priority - horizon) * per_width;
    ahead = WW_MAX(ahead, 0); /* rounding, or a guide, can leave it a hair below */
    return (int32_t)WW_MIN(ahead, WW_BUCKETS);
}

WW_INLINE double current_floor(const ww_waves *waves) {
    return waves->origin + (double)waves->current * waves->width;
}

WW_INLINE bool enqueue(ww_waves *waves, ww_cell_id cell, int32_t ahead, const double *priority) {
    if (WW_UNLIKELY(ahead == WW_BUCKETS))
        return ww_heap_push(&waves->grid->host.allocator, &waves->distant, ww_heap_key(*priority),
                            cell);
    waves->in_ring++;
    ww_cell_ids *bucket = &waves->ring[(waves->current + (uint32_t)ahead) % WW_BUCKETS];
    return WW_APPEND(&waves->grid->host.allocator, bucket, cell);
}

WW_INLINE bool enqueue_all(ww_waves *waves, const ww_cell_id *cells, size_t count) {
    double priorities[MOST_IMPROVED];
    int32_t ahead[MOST_IMPROVED];
    const ww_estimator aim = waves->estimator;
    const ww_guide *guide = &waves->rules.guide;
    for (size_t i = 0; i < count; i++)
        priorities[i] = waves->rules.aim ? estimate(&aim, cells[i]) : 0;
    for (size_t i = 0; guide->heights && i < count; i++)
        priorities[i] = WW_MAX(priorities[i], ww_guide_estimate(guide, cells[i]));
    for (size_t i = 0; i < count; i++) {
        priorities[i] += ww_label_cost(waves->labels.cells[cells[i]]);
        ww_note_written(&waves->labels, cells[i]);
    }
    const double horizon = current_floor(waves), per_width = 1 / waves->width;
    for (size_t i = 0; i < count; i++)
        ahead[i] = buckets_ahead(priorities[i], horizon, per_width);
    for (size_t i = 0; i < count; i++)
        if (!enqueue(waves, cells[i], ahead[i], &priorities[i]))
            return false;
    return true;
}

/* Takes up to `most` cells from the current bucket, leaving out those that were expanded since. */
WW_INLINE size_t take_wave(ww_waves *waves, ww_cell_id *cells, size_t most) {
    ww_cell_ids *bucket = &waves->ring[waves->current % WW_BUCKETS];
    size_t taken = WW_MIN(bucket->count, most), count = 0;
    bucket->count -= taken;
    waves->in_ring -= taken;
    const ww_cell_id *waiting = bucket->items + bucket->count;
    ww_grid_label *labels = waves->labels.cells;
    for (size_t first = 0; first < APART; first++)
        for (size_t i = first; i < taken; i += APART) {
            ww_grid_label label = labels[waiting[i]];
            labels[waiting[i]] = label | WW_LABEL_EXPANDED;
            cells[count] = waiting[i];
            count += !(label & WW_LABEL_EXPANDED);
        }
    return count;
}

static bool admit_distant(ww_waves *waves) {
    while (waves->distant.count) {
        double priority = ww_heap_cost(waves->distant.items[0].key);
        if (!waves->in_ring) { /* skip the empty stretch, however long */
            waves->origin = priority;
            waves->current = 0;
        }
        int32_t ahead = buckets_ahead(priority, current_floor(waves), 1 / waves->width);
        if (ahead == WW_BUCKETS)
            break;
        if (!enqueue(waves, (ww_cell_id)ww_heap_pop(&waves->distant).value, ahead, &priority))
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

/* A bucket is in no order, so where floors are far cheaper than it is wide, its cells improve each
 * other over and over. That shows as more expansions than there are labels. */
WW_INLINE bool is_churning(const ww_waves *waves) {
    return waves->expanded - waves->narrowed_at > 2 * 64 * (uint64_t)waves->labels.written_count &&
           waves->width > waves->grid->cheapest;
}

/* Sorts the ring's cells again, into buckets that suit the floors of the latest wave. */
static bool narrow_buckets(ww_waves *waves, const ww_cell_id *wave, size_t count) {
    const ww_allocator *allocator = &waves->grid->host.allocator;
    ww_cell_id *waiting = ww_allocate(allocator, waves->in_ring + 1, sizeof *waiting);
    if (!waiting)
        return false;
    size_t total = 0;
    for (ww_cell_ids *bucket = waves->ring; bucket < waves->ring + WW_BUCKETS; bucket++)
        while (bucket->count)
            waiting[total++] = bucket->items[--bucket->count];
    waves->origin = current_floor(waves);
    waves->current = waves->in_ring = 0;
    waves->narrowed_at = waves->expanded;
    waves->width = WW_MAX(waves->width / 4, waves->grid->cheapest);
    for (size_t i = 0; i < count; i++)
        waves->width = WW_MIN(waves->width, ww_floor_cost(waves->grid, wave[i]));
    bool has_room = true;
    for (size_t done = 0; has_room && done < total; done += WAVE)
        has_room = enqueue_all(waves, waiting + done, WW_MIN(WAVE, total - done));
    ww_release(allocator, waiting);
    return has_room;
}

WW_INLINE bool spread(ww_waves *waves, uint64_t enough, uint64_t most, double limit) {
    for (uint64_t done = 0; done < most && waves->in_ring;) {
        ww_cell_id cells[WAVE], improved[MOST_IMPROVED];
        size_t count = take_wave(waves, cells, (size_t)WW_MIN(WAVE, most - done));
        if (!enqueue_all(waves, improved, waves->relax(&waves->terrain, cells, count, improved)))
            return false;
        done += count;
        waves->expanded += count;
        if (WW_UNLIKELY(is_churning(waves)) && !narrow_buckets(waves, cells, count))
            return false;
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
    return waves->in_ring ? current_floor(waves) : INFINITY;
}

bool ww_waves_begin(ww_waves *waves, const ww_grid *grid, const ww_wave_rules *rules,
                    const ww_point *sources, size_t count) {
    if (!ww_labels_reset(&waves->labels, grid))
        return false;
    for (size_t i = 0; waves->in_ring && i < WW_BUCKETS; i++)
        waves->ring[i].count = 0;
    waves->in_ring = 0;
    waves->grid = grid;
    waves->rules = *rules;
    waves->distant.count = waves->current = waves->expanded = waves->narrowed_at = 0;
    waves->width = low_cost(grid);
    waves->estimator = make_estimator(grid, rules);
    waves->terrain = ww_make_terrain(grid, &rules->movement, rules->backward, &waves->labels);
    waves->relax = ww_choose_relax(&grid->host, &waves->terrain);
    waves->origin = INFINITY;
    for (size_t i = 0; i < count; i++)
        waves->origin =
            WW_MIN(waves->origin, estimate(&waves->estimator, ww_cell_at(grid, sources[i])));
    for (size_t i = 0; i < count; i++) {
        ww_cell_id source = ww_cell_at(grid, sources[i]);
        waves->labels.cells[source] = ww_make_label(0, 0);
        if (!enqueue_all(waves, &source, 1))
            return false;
    }
    return next_bucket(waves);
}

void ww_waves_release(ww_waves *waves, const ww_allocator *allocator) {
    ww_labels_release(&waves->labels, allocator);
    for (size_t i = 0; i < WW_BUCKETS; i++)
        ww_release(allocator, waves->ring[i].items);
    ww_release(allocator, waves->distant.items);
}
