#include "grid/bucket_astar.h"

#include <math.h>

#include "base/cpu.h"

/* Cells in one batch: enough to hide the wait for memory, few enough to stay in the first cache. */
#define BATCH 128
#define MOST_IMPROVED (BATCH * WW_DIRECTIONS + 4)
#define COST_SAMPLES 32

/* Cells that were queued together lie side by side, and one would have to wait for the labels that
 * the other has just stored. So a batch takes them from this far apart. */
#define APART 8

/* A cost that few floors are below. Buckets this wide are full enough to make long batches, yet a
 * batch seldom improves its own cells, whatever a few very cheap or very dear ones cost. */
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
WW_INLINE double estimate(const ww_heuristic *aim, ww_cell_id cell) {
    double place = (double)(int32_t)(cell - (ww_cell_id)INT32_MIN) - (double)INT32_MIN;
    double row = (int32_t)(place * aim->per_stride); /* a floor is never at the end of a row */
    double dx = fabs(place - row * aim->stride - aim->centre[0]) - aim->radius[0];
    double dy = fabs(row - aim->centre[1]) - aim->radius[1];
    dx += fabs(dx); /* twice the gap, or 0 inside the box */
    dy += fabs(dy);
    return (dx + dy) * aim->per_step + fabs(dx - dy) * aim->per_difference;
}

static ww_heuristic make_heuristic(const ww_grid *grid, const ww_bucket_rules *rules) {
    if (!rules->aim)
        return (ww_heuristic){0};
    ww_point least = rules->aim->least, most = rules->aim->most;
    double diagonal = rules->movement.neighbors == 8 ? WW_SQRT2 : 2;
    return (ww_heuristic){.stride = grid->stride,
                          .per_stride = 1.0 / grid->stride,
                          .centre = {(least.x + most.x) / 2.0 + 1, (least.y + most.y) / 2.0 + 1},
                          .radius = {(most.x - least.x) / 2.0, (most.y - least.y) / 2.0},
                          .per_step = grid->cheapest * diagonal / 4,
                          .per_difference = grid->cheapest * (2 - diagonal) / 4};
}

/* How many buckets after the current one a priority belongs; WW_BUCKETS if beyond the ring. */
WW_INLINE int32_t buckets_ahead(double priority, double horizon, double per_width) {
    double ahead = (priority - horizon) * per_width;
    ahead = WW_MAX(ahead, 0); /* rounding, or a landmark bound, can leave it a hair below */
    return (int32_t)WW_MIN(ahead, WW_BUCKETS);
}

WW_INLINE double current_floor(const ww_bucket_astar *astar) {
    return astar->origin + (double)astar->current * astar->width;
}

WW_INLINE bool enqueue(ww_bucket_astar *astar, ww_cell_id cell, int32_t ahead,
                       const double *priority) {
    if (WW_UNLIKELY(ahead == WW_BUCKETS))
        return ww_heap_push(&astar->grid->host.allocator, &astar->distant, ww_heap_key(*priority),
                            cell);
    astar->in_ring++;
    ww_cell_ids *bucket = &astar->ring[(astar->current + (uint32_t)ahead) % WW_BUCKETS];
    return WW_APPEND(&astar->grid->host.allocator, bucket, cell);
}

WW_INLINE bool enqueue_all(ww_bucket_astar *astar, const ww_cell_id *cells, size_t count) {
    double priorities[MOST_IMPROVED];
    int32_t ahead[MOST_IMPROVED];
    const ww_heuristic aim = astar->heuristic;
    const ww_landmark_bound *alt = &astar->rules.alt;
    for (size_t i = 0; i < count; i++)
        priorities[i] = astar->rules.aim ? estimate(&aim, cells[i]) : 0;
    for (size_t i = 0; alt->distances && i < count; i++)
        priorities[i] = WW_MAX(priorities[i], ww_landmark_estimate(alt, cells[i]));
    for (size_t i = 0; i < count; i++) {
        priorities[i] += ww_label_cost(astar->labels.cells[cells[i]]);
        ww_note_written(&astar->labels, cells[i]);
    }
    const double horizon = current_floor(astar), per_width = 1 / astar->width;
    for (size_t i = 0; i < count; i++)
        ahead[i] = buckets_ahead(priorities[i], horizon, per_width);
    for (size_t i = 0; i < count; i++)
        if (!enqueue(astar, cells[i], ahead[i], &priorities[i]))
            return false;
    return true;
}

/* Takes up to `most` cells from the current bucket, leaving out those that were expanded since. */
WW_INLINE size_t take_batch(ww_bucket_astar *astar, ww_cell_id *cells, size_t most) {
    ww_cell_ids *bucket = &astar->ring[astar->current % WW_BUCKETS];
    size_t taken = WW_MIN(bucket->count, most), count = 0;
    bucket->count -= taken;
    astar->in_ring -= taken;
    const ww_cell_id *waiting = bucket->items + bucket->count;
    ww_grid_label *labels = astar->labels.cells;
    for (size_t first = 0; first < APART; first++)
        for (size_t i = first; i < taken; i += APART) {
            ww_grid_label label = labels[waiting[i]];
            labels[waiting[i]] = label | WW_LABEL_EXPANDED;
            cells[count] = waiting[i];
            count += !(label & WW_LABEL_EXPANDED);
        }
    return count;
}

static bool admit_distant(ww_bucket_astar *astar) {
    while (astar->distant.count) {
        double priority = ww_heap_cost(astar->distant.items[0].key);
        if (!astar->in_ring) { /* skip the empty stretch, however long */
            astar->origin = priority;
            astar->current = 0;
        }
        int32_t ahead = buckets_ahead(priority, current_floor(astar), 1 / astar->width);
        if (ahead == WW_BUCKETS)
            break;
        if (!enqueue(astar, (ww_cell_id)ww_heap_pop(&astar->distant).value, ahead, &priority))
            return false;
    }
    return true;
}

/* Moves on to the first bucket that holds a cell, if there is one. */
WW_INLINE bool next_bucket(ww_bucket_astar *astar) {
    while (astar->in_ring && !astar->ring[astar->current % WW_BUCKETS].count)
        astar->current++;
    return !astar->distant.count || admit_distant(astar);
}

/* A bucket is in no order, so where floors are far cheaper than it is wide, its cells improve each
 * other over and over. That shows as more expansions than there are labels. */
WW_INLINE bool reexpands_too_often(const ww_bucket_astar *astar) {
    return astar->expanded - astar->narrowed_at > 2 * 64 * (uint64_t)astar->labels.written_count &&
           astar->width > astar->grid->cheapest;
}

/* Sorts the ring's cells again, into buckets that suit the floors of the latest batch. */
static bool narrow_buckets(ww_bucket_astar *astar, const ww_cell_id *wave, size_t count) {
    const ww_allocator *allocator = &astar->grid->host.allocator;
    ww_cell_id *waiting = ww_allocate(allocator, astar->in_ring + 1, sizeof *waiting);
    if (!waiting)
        return false;
    size_t total = 0;
    for (ww_cell_ids *bucket = astar->ring; bucket < astar->ring + WW_BUCKETS; bucket++)
        while (bucket->count)
            waiting[total++] = bucket->items[--bucket->count];
    astar->origin = current_floor(astar);
    astar->current = astar->in_ring = 0;
    astar->narrowed_at = astar->expanded;
    astar->width = WW_MAX(astar->width / 4, astar->grid->cheapest);
    for (size_t i = 0; i < count; i++)
        astar->width = WW_MIN(astar->width, ww_floor_cost(astar->grid, wave[i]));
    bool has_room = true;
    for (size_t done = 0; has_room && done < total; done += BATCH)
        has_room = enqueue_all(astar, waiting + done, WW_MIN(BATCH, total - done));
    ww_release(allocator, waiting);
    return has_room;
}

WW_INLINE bool spread(ww_bucket_astar *astar, uint64_t enough, uint64_t most, double limit) {
    for (uint64_t done = 0; done < most && astar->in_ring;) {
        ww_cell_id cells[BATCH], improved[MOST_IMPROVED];
        size_t count = take_batch(astar, cells, (size_t)WW_MIN(BATCH, most - done));
        if (!enqueue_all(astar, improved, astar->relax(&astar->context, cells, count, improved)))
            return false;
        done += count;
        astar->expanded += count;
        if (WW_UNLIKELY(reexpands_too_often(astar)) && !narrow_buckets(astar, cells, count))
            return false;
        if (astar->ring[astar->current % WW_BUCKETS].count)
            continue;
        if (!next_bucket(astar))
            return false;
        if (done >= enough || ww_bucket_astar_bound(astar) > limit)
            break;
    }
    return true;
}

#if WW_HAVE_AVX2
WW_TARGET_AVX2 static bool spread_avx2(ww_bucket_astar *astar, uint64_t enough, uint64_t most,
                                       double limit) {
    return spread(astar, enough, most, limit);
}
#endif

bool ww_bucket_astar_expand(ww_bucket_astar *astar, uint64_t enough, uint64_t most, double limit) {
#if WW_HAVE_AVX2
    if (ww_use_avx2(&astar->grid->host))
        return spread_avx2(astar, enough, most, limit);
#endif
    return spread(astar, enough, most, limit);
}

double ww_bucket_astar_bound(const ww_bucket_astar *astar) {
    return astar->in_ring ? current_floor(astar) : INFINITY;
}

bool ww_bucket_astar_begin(ww_bucket_astar *astar, const ww_grid *grid,
                           const ww_bucket_rules *rules, const ww_point *sources, size_t count) {
    if (!ww_labels_reset(&astar->labels, grid))
        return false;
    for (size_t i = 0; astar->in_ring && i < WW_BUCKETS; i++)
        astar->ring[i].count = 0;
    astar->in_ring = 0;
    astar->grid = grid;
    astar->rules = *rules;
    astar->distant.count = astar->current = astar->expanded = astar->narrowed_at = 0;
    astar->width = low_cost(grid);
    astar->heuristic = make_heuristic(grid, rules);
    astar->context = ww_make_relax_context(grid, &rules->movement, rules->backward, &astar->labels);
    astar->relax = ww_choose_relax(&grid->host, &astar->context);
    astar->origin = INFINITY;
    for (size_t i = 0; i < count; i++)
        astar->origin =
            WW_MIN(astar->origin, estimate(&astar->heuristic, ww_cell_at(grid, sources[i])));
    for (size_t i = 0; i < count; i++) {
        ww_cell_id source = ww_cell_at(grid, sources[i]);
        astar->labels.cells[source] = ww_make_label(0, 0);
        if (!enqueue_all(astar, &source, 1))
            return false;
    }
    return next_bucket(astar);
}

void ww_bucket_astar_release(ww_bucket_astar *astar, const ww_allocator *allocator) {
    ww_labels_release(&astar->labels, allocator);
    for (size_t i = 0; i < WW_BUCKETS; i++)
        ww_release(allocator, astar->ring[i].items);
    ww_release(allocator, astar->distant.items);
}
