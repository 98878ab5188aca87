#include "grid/bucket_astar.h"

#include "base/cpu.h"
#include "wendway/grid_kinds.h"

#define COST_SAMPLES 32

/* Loops over improved cells run to a multiple of this, so that they need no scalar tail. */
#define LANES 8
#define MOST_IMPROVED (WW_BATCH * WW_DIRECTIONS + LANES)

/* Cells that were queued together lie side by side, and one would have to wait for the labels that
 * the other has just stored. So a batch takes them from this far apart. */
#define APART 8

/* ---- The width of the buckets ---- */

static double shortest_length(const ww_steps *steps) {
    double least = INFINITY;
    for (uint32_t left = steps->directions[0]; left; left &= left - 1)
        least = WW_MIN(least, steps->lengths[ww_lowest_bit(left)]);
    return least;
}

/* The cost for each unit of length of some step at `cell`. Infinity for walls and free floors,
 * which say nothing about a good width. */
static double sample_cost(const ww_grid *grid, ww_cell_id cell) {
    double cost = ww_bit(grid->floors, cell) ? ww_floor_cost(grid, cell) : WW_FREE;
    double factor = grid->factors ? grid->factors[(size_t)cell * WW_DIRECTIONS + cell % 4 * 2] : 1;
    return cost == WW_FREE ? INFINITY : cost * factor;
}

/* A cost that few floors are below. Buckets this wide are full enough to make long batches, yet a
 * batch seldom improves its own cells, whatever a few very cheap or very dear ones cost. */
static double low_cost(const ww_grid *grid) {
    if (ww_is_uniform(grid) && !grid->factors)
        return grid->usual_cost;
    double lowest[2] = {INFINITY, INFINITY};
    for (uint32_t i = 1; i <= COST_SAMPLES; i++) {
        double cost = sample_cost(grid, ww_cell_at(grid, ww_sample_point(grid, i)));
        lowest[1] = WW_MIN(lowest[1], WW_MAX(lowest[0], cost));
        lowest[0] = WW_MIN(lowest[0], cost);
    }
    return isinf(lowest[1]) ? grid->cheapest * grid->least_factor : lowest[1];
}

/* ---- The queue ---- */

/* How many buckets after the current one a priority belongs; WW_BUCKETS if beyond the ring. */
WW_INLINE int32_t buckets_ahead(double priority, double bound, double per_width) {
    double ahead = (priority - bound) * per_width;
    ahead = WW_MAX(ahead, 0); /* rounding, or a landmark bound, can leave it a hair below */
    return (int32_t)WW_MIN(ahead, WW_BUCKETS);
}

WW_INLINE double current_floor(const ww_bucket_astar *astar) {
    return astar->origin + (double)astar->current * astar->width;
}

WW_INLINE bool enqueue(ww_bucket_astar *astar, ww_cell_id cell, int32_t ahead,
                       const double *priority) {
    if (WW_UNLIKELY(ahead == WW_BUCKETS))
        return ww_heap_push(&astar->grid->host.allocator, &astar->distant,
                            ww_heap_key(fabs(*priority)), cell); /* rounding may pass 0 */
    astar->in_ring++;
    ww_cell_ids *bucket = &astar->ring[(astar->current + (uint32_t)ahead) % WW_BUCKETS];
    return WW_APPEND(&astar->grid->host.allocator, bucket, cell);
}

WW_INLINE void add_estimates(const ww_heuristic *heuristic, double weight, const ww_cell_id *cells,
                             size_t count, double *sums) {
    switch (ww_shape_of(&heuristic->open.space)) {
    case WW_SQUARES: ww_add_estimates(heuristic, weight, cells, count, sums, WW_SQUARES); break;
    case WW_HEXES: ww_add_estimates(heuristic, weight, cells, count, sums, WW_HEXES); break;
    case WW_CUBES: ww_add_estimates(heuristic, weight, cells, count, sums, WW_CUBES); break;
    }
}

/* `cells` has room for LANES more. */
WW_INLINE bool enqueue_all(ww_bucket_astar *astar, ww_cell_id *cells, size_t count) {
    double priorities[MOST_IMPROVED];
    int32_t ahead[MOST_IMPROVED];
    const ww_bucket_rules *rules = &astar->rules;
    const size_t padded = (count + LANES - 1) / LANES * LANES;
    memset(cells + count, 0, LANES * sizeof *cells);
    memset(priorities + count, 0, LANES * sizeof *priorities);
    for (size_t i = 0; i < count; i++) {
        priorities[i] = ww_label_cost(astar->labels.cells[cells[i]]);
        ww_note_written(&astar->labels, cells[i]);
    }
    if (rules->ahead)
        add_estimates(rules->ahead, rules->behind ? 0.5 : 1, cells, padded, priorities);
    if (rules->behind)
        add_estimates(rules->behind, -0.5, cells, padded, priorities);
    for (size_t i = 0; rules->alt.distances && i < count; i++) {
        double priority = ww_label_cost(astar->labels.cells[cells[i]]) +
                          ww_landmark_estimate(&rules->alt, cells[i]);
        priorities[i] = WW_MAX(priorities[i], priority);
    }
    const double bound = current_floor(astar), per_width = 1 / astar->width;
    for (size_t i = 0; i < padded; i++)
        ahead[i] = buckets_ahead(priorities[i], bound, per_width);
    for (size_t i = 0; i < count; i++)
        if (!enqueue(astar, cells[i], ahead[i], &priorities[i]))
            return false;
    return true;
}

static WW_NOINLINE bool enqueue_one(ww_bucket_astar *astar, ww_cell_id cell) {
    ww_cell_id cells[1 + LANES] = {cell};
    return enqueue_all(astar, cells, 1);
}

/* Takes up to `most` cells from the current bucket, leaving out those that were expanded since. The
 * oldest go first, which keeps routes straight where steps are free. */
WW_INLINE size_t take_batch(ww_bucket_astar *astar, ww_cell_id *cells, size_t most) {
    ww_cell_ids *bucket = &astar->ring[astar->current % WW_BUCKETS];
    const ww_cell_id *waiting = bucket->items + astar->taken;
    size_t taken = WW_MIN(bucket->count - astar->taken, most), count = 0;
    astar->in_ring -= taken;
    astar->taken += taken;
    if (astar->taken == bucket->count)
        astar->taken = bucket->count = 0;
    ww_grid_label *labels = astar->labels.cells;
    for (size_t first = 0; first < WW_MIN(taken, APART); first++)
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
           astar->width > astar->least_width;
}

/* Sorts the ring's cells again, into buckets that suit the floors of the latest batch. */
static bool narrow_buckets(ww_bucket_astar *astar, const ww_cell_id *batch, size_t count) {
    const ww_allocator *allocator = &astar->grid->host.allocator;
    ww_cell_id *waiting = ww_allocate(allocator, astar->in_ring, sizeof *waiting);
    if (!waiting)
        return false;
    size_t total = 0;
    for (size_t i = 0; i < WW_BUCKETS; i++) {
        ww_cell_ids *bucket = &astar->ring[(astar->current + i) % WW_BUCKETS];
        for (size_t at = i ? 0 : astar->taken; at < bucket->count; at++)
            waiting[total++] = bucket->items[at];
        bucket->count = 0;
    }
    astar->origin = current_floor(astar);
    astar->current = astar->in_ring = astar->taken = 0;
    astar->narrowed_at = astar->expanded;
    astar->width = WW_MAX(astar->width / 4, astar->least_width);
    double length = shortest_length(&astar->context.steps);
    for (size_t i = 0; i < count; i++)
        astar->width = fmin(astar->width, sample_cost(astar->grid, batch[i]) * length);
    bool has_room = true;
    for (size_t i = 0; has_room && i < total; i++)
        has_room = enqueue_one(astar, waiting[i]);
    ww_release(allocator, waiting);
    return has_room;
}

/* ---- Expanding ---- */

static bool expand_linked(ww_bucket_astar *astar, ww_cell_id cell) {
    ww_labels *labels = &astar->labels;
    double so_far = ww_label_cost(labels->cells[cell]);
    ww_edges edges = ww_edges_of(&astar->context.steps, cell, astar->rules.backward);
    for (ww_edge edge; ww_next_edge(&edges, &edge);) {
        ww_grid_label label = ww_make_label(so_far + edge.cost, edge.direction);
        if (!ww_label_beats(label, labels->cells[edge.cell]))
            continue;
        ww_label_by_edge(labels, cell, &edge, label);
        if (!enqueue_one(astar, edge.cell))
            return false;
    }
    return true;
}

/* Expands the cells that have links, and leaves the others in `cells`. */
static bool divert_linked(ww_bucket_astar *astar, ww_cell_id *cells, size_t *count) {
    const uint64_t *has_link = astar->grid->links->has_link[astar->rules.backward];
    size_t kept = 0;
    for (size_t i = 0; i < *count; i++)
        if (WW_LIKELY(!ww_bit(has_link, cells[i])))
            cells[kept++] = cells[i];
        else if (!expand_linked(astar, cells[i]))
            return false;
    *count = kept;
    return true;
}

void ww_bucket_astar_meet_at(const ww_bucket_astar *astar, ww_cell_id cell) {
    double cost = ww_label_cost(astar->labels.cells[cell]) +
                  ww_label_cost(astar->rules.other_half->cells[cell]);
    if (cost < astar->rules.meeting->cost)
        *astar->rules.meeting = (ww_meeting){cost, cell};
}

WW_INLINE void meet_among(const ww_bucket_astar *astar, const ww_cell_id *cells, size_t count) {
    const uint8_t *is_written = astar->rules.other_half->is_written;
    for (size_t i = 0; i < count; i++)
        if (WW_UNLIKELY(is_written[cells[i] / 64]))
            ww_bucket_astar_meet_at(astar, cells[i]);
}

void ww_bucket_astar_meet_queued(const ww_bucket_astar *astar) {
    for (size_t i = 0; i < WW_BUCKETS; i++)
        meet_among(astar, astar->ring[i].items, astar->ring[i].count);
    for (size_t i = 0; i < astar->distant.count; i++)
        ww_bucket_astar_meet_at(astar, (ww_cell_id)astar->distant.items[i].value);
}

WW_INLINE bool expand(ww_bucket_astar *astar, uint64_t enough, uint64_t most, double limit) {
    const size_t batch = astar->grid->depth ? WW_BATCH * WW_DIRECTIONS / WW_STEPS : WW_BATCH;
    for (uint64_t done = 0; done < most && astar->in_ring;) {
        ww_cell_id cells[WW_BATCH], improved[MOST_IMPROVED];
        size_t count = take_batch(astar, cells, (size_t)WW_MIN(batch, most - done));
        done += count;
        astar->expanded += count;
        if (astar->rules.meeting)
            meet_among(astar, cells, count);
        if (astar->grid->links && !divert_linked(astar, cells, &count))
            return false;
        if (!enqueue_all(astar, improved, astar->relax(&astar->context, cells, count, improved)))
            return false;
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
WW_TARGET_AVX2 static bool expand_avx2(ww_bucket_astar *astar, uint64_t enough, uint64_t most,
                                       double limit) {
    return expand(astar, enough, most, limit);
}
#endif

bool ww_bucket_astar_expand(ww_bucket_astar *astar, uint64_t enough, uint64_t most, double limit) {
#if WW_HAVE_AVX2
    if (ww_use_avx2(&astar->grid->host))
        return expand_avx2(astar, enough, most, limit);
#endif
    return expand(astar, enough, most, limit);
}

double ww_bucket_astar_bound(const ww_bucket_astar *astar) {
    return astar->in_ring ? current_floor(astar) : INFINITY;
}

static double source_priority(const ww_bucket_rules *rules, ww_cell_id cell) {
    double ahead = rules->ahead ? ww_estimate(rules->ahead, cell) : 0;
    return rules->behind ? ahead / 2 : ahead; /* `behind` is 0 at a source */
}

bool ww_bucket_astar_begin(ww_bucket_astar *astar, const ww_grid *grid,
                           const ww_bucket_rules *rules, const ww_point *sources, size_t count) {
    if (!ww_labels_reset(&astar->labels, grid))
        return false;
    for (size_t i = 0; i < WW_BUCKETS; i++)
        astar->ring[i].count = 0;
    astar->grid = grid;
    astar->rules = *rules;
    astar->in_ring = astar->taken = astar->distant.count = 0;
    astar->current = astar->expanded = astar->narrowed_at = 0;
    ww_make_relax_context(&astar->context, grid, &rules->movement, rules->backward, &astar->labels);
    astar->relax = ww_choose_relax(&astar->context);
    double length = shortest_length(&astar->context.steps);
    astar->least_width = WW_MAX(grid->cheapest, WW_GRID_MIN_COST) * grid->least_factor * length;
    astar->width = fmax(low_cost(grid) * length, astar->least_width);
    astar->origin = INFINITY;
    for (size_t i = 0; i < count; i++)
        astar->origin = fmin(astar->origin, source_priority(rules, ww_cell_at(grid, sources[i])));
    for (size_t i = 0; i < count; i++) {
        ww_label_source(&astar->labels, ww_cell_at(grid, sources[i]));
        if (!enqueue_one(astar, ww_cell_at(grid, sources[i])))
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
