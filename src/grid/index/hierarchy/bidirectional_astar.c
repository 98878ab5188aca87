#include "grid/index/hierarchy/bidirectional_astar.h"

#include <math.h>

#include "base/cpu.h"
#include "grid/goals.h"
#include "grid/index/index.h"

/* The first cutoff lies this share above the least priority; each later one more times as far. */
#define FIRST_SLACK 0.004
#define SLACK_GROWTH 4

/* On open ground a great many routes tie, but for the rounding of their arcs. An estimate that is
 * too high by a little more than that follows just one of them. */
#define TIE_BREAK (1 + 1.5e-7)

static bool reset(ww_bidirectional_astar *search, const ww_allocator *allocator, size_t seeds) {
    for (size_t i = 1; i < search->entries.count; i++)
        search->best_entry.items[search->entries.items[i].slot] = 0;
    search->entries.count = search->heap.count = 0;
    size_t slots = 2 * (size_t)ww_node_count(search->hierarchy);
    if (!search->best_entry.items || search->best_entry.count < slots) {
        ww_release(allocator, search->best_entry.items);
        if (!WW_FILL_ZEROED(allocator, &search->best_entry, slots))
            return false;
    }
    return WW_RESERVE(allocator, &search->entries, seeds + 2) &&
           WW_APPEND(allocator, &search->entries, (ww_astar_entry){.distance = INFINITY});
}

WW_INLINE double estimate(const ww_astar_aim *aim, uint32_t node) {
    if (!aim->landmarks.distances)
        return 0;
    ww_point gap = ww_gap_to_box(&aim->ends, ww_from_point16(aim->positions[node]));
    double open = (gap.x + gap.y - WW_MIN(gap.x, gap.y) * aim->diagonal_gain) * TIE_BREAK;
    double guided = ww_landmark_estimate(&aim->landmarks, node);
    return WW_MAX(open, guided);
}

/* Queues the entries from `first` on whose priorities lie between `least` and the cutoff, and asks
 * for their arcs, which are seldom in the cache. */
WW_INLINE bool queue(ww_bidirectional_astar *search, const ww_allocator *allocator, size_t first,
                     double least) {
    if (!WW_RESERVE(allocator, &search->due, search->entries.count - first + 1))
        return false;
    const ww_astar_entry *entries = search->entries.items;
    double cutoff = WW_MIN(search->cutoff, search->length);
    uint32_t *due = search->due.items, *end = due;
    for (size_t i = first; i < search->entries.count; i++) {
        *end = (uint32_t)i;
        end += (entries[i].priority >= least) & (entries[i].priority < cutoff);
    }
    for (; due < end; due++) {
        const ww_astar_entry *entry = &entries[*due];
        const char *arcs =
            (const char *)ww_arcs_of(search->hierarchy, entry->slot / 2, entry->slot % 2).begin;
        __builtin_prefetch(arcs);
        __builtin_prefetch(arcs + 64);
        __builtin_prefetch(arcs + 128);
        if (!ww_heap_push(allocator, &search->heap, ww_heap_key(entry->priority), *due))
            return false;
    }
    return true;
}

WW_INLINE bool expand(ww_bidirectional_astar *search, const ww_allocator *allocator,
                      uint32_t parent) {
    const ww_hierarchy *hierarchy = search->hierarchy;
    const ww_astar_entry from = search->entries.items[parent];
    const ww_side side = from.slot % 2;
    const ww_arc_range arcs = ww_arcs_of(hierarchy, from.slot / 2, side);
    uint32_t first = (uint32_t)search->entries.count, count = first;
    if (!WW_RESERVE(allocator, &search->entries, first + (size_t)(arcs.end - arcs.begin)))
        return false;
    ww_astar_entry *entries = search->entries.items;
    uint32_t *best_entry = search->best_entry.items;

    /* A branch on whether an arc improves its head would often be mispredicted. */
    for (const ww_arc *arc = arcs.begin; arc < arcs.end; arc++) {
        entries[count].arc = (uint32_t)(arc - hierarchy->arcs.items);
        count += from.distance + arc->length < entries[best_entry[2 * arc->head + side]].distance;
    }
    const ww_astar_aim aim = search->aims[side];
    for (uint32_t i = first; i < count; i++) {
        ww_arc arc = hierarchy->arcs.items[entries[i].arc];
        __builtin_prefetch(ww_first_arc_of(hierarchy, arc.head, side));
        double distance = from.distance + arc.length;
        entries[i] = (ww_astar_entry){distance, distance + estimate(&aim, arc.head),
                                      2 * arc.head + side, parent, entries[i].arc};
        best_entry[2 * arc.head + side] = i;
    }
    search->entries.count = count;
    return queue(search, allocator, first, 0);
}

WW_INLINE void try_meeting(ww_bidirectional_astar *search, uint32_t number) {
    const ww_astar_entry *entry = &search->entries.items[number];
    uint32_t opposite = search->best_entry.items[entry->slot ^ 1];
    double length = entry->distance + search->entries.items[opposite].distance;
    if (length < search->length) {
        search->length = length;
        search->meeting[entry->slot % 2] = number;
        search->meeting[!(entry->slot % 2)] = opposite;
    }
}

WW_INLINE bool empty_heap(ww_bidirectional_astar *search, const ww_allocator *allocator) {
    while (search->heap.count && search->heap.items[0].key < ww_heap_key(search->length)) {
        uint32_t number = (uint32_t)ww_heap_pop(&search->heap).value;
        if (search->best_entry.items[search->entries.items[number].slot] != number)
            continue;
        try_meeting(search, number);
        if (!expand(search, allocator, number))
            return false;
    }
    return true;
}

#if WW_HAVE_AVX2
WW_TARGET_AVX2 static bool empty_heap_avx2(ww_bidirectional_astar *search,
                                           const ww_allocator *allocator) {
    return empty_heap(search, allocator);
}
#endif

static bool search_to_cutoff(ww_bidirectional_astar *search, const ww_host *host) {
#if WW_HAVE_AVX2
    if (ww_use_avx2(host))
        return empty_heap_avx2(search, &host->allocator);
#endif
    return empty_heap(search, &host->allocator);
}

/* The least priority that the cutoff holds back. */
static double least_waiting(const ww_bidirectional_astar *search) {
    double least = INFINITY;
    for (size_t i = 1; i < search->entries.count; i++) {
        double priority = search->entries.items[i].priority;
        priority = priority >= search->cutoff ? priority : INFINITY;
        least = WW_MIN(least, priority);
    }
    return least;
}

static void aim_side(ww_astar_aim *aim, const ww_index *index, ww_side side, const ww_seed *seeds,
                     size_t count) {
    aim->landmarks.distances = NULL;
    if (!index->landmarks.distances.count)
        return;
    *aim = (ww_astar_aim){side == WW_OUT ? ww_landmark_bound_of(&index->landmarks)
                                         : ww_backward_landmark_bound_of(&index->landmarks),
                          {{WW_POINT16_MAX_SIDE, WW_POINT16_MAX_SIDE}, {0, 0}},
                          index->movement.neighbors == 8 ? 2 - WW_SQRT2 : 0,
                          index->hierarchy.positions.items};
    double unit = aim->landmarks.unit /= index->floor_cost;
    for (size_t i = 0; i < count; i++) {
        const ww_seed *seed = &seeds[i];
        if (seed->side == side)
            continue;
        ww_landmark_bound_add_goal(&aim->landmarks, seed->node,
                                   (uint64_t)WW_MIN(seed->leg / unit, WW_MAX_LANDMARK_DISTANCE));
        ww_rect box = aim->ends;
        aim->ends = (ww_rect){{WW_MIN(box.least.x, seed->end.x), WW_MIN(box.least.y, seed->end.y)},
                              {WW_MAX(box.most.x, seed->end.x), WW_MAX(box.most.y, seed->end.y)}};
    }
}

bool ww_bidirectional_astar_run(ww_bidirectional_astar *search, const ww_grid *grid,
                                const ww_seed *seeds, size_t seed_count, double length) {
    const ww_host *host = &grid->host;
    search->hierarchy = &grid->index->hierarchy;
    search->length = length;
    search->meeting[WW_OUT] = search->meeting[WW_IN] = 0;
    if (!reset(search, &host->allocator, seed_count))
        return false;
    for (ww_side side = WW_OUT; side <= WW_IN; side++)
        aim_side(&search->aims[side], grid->index, side, seeds, seed_count);
    for (uint32_t i = 0; i < seed_count; i++) {
        const ww_seed *seed = &seeds[i];
        uint32_t slot = 2 * seed->node + seed->side, *best = &search->best_entry.items[slot];
        if (seed->leg < search->entries.items[*best].distance) {
            double priority = seed->leg + estimate(&search->aims[seed->side], seed->node);
            *best = (uint32_t)search->entries.count++;
            search->entries.items[*best] = (ww_astar_entry){seed->leg, priority, slot, 0, i};
        }
    }
    search->cutoff = 0;
    double slack = grid->index->landmarks.distances.count ? FIRST_SLACK : INFINITY;
    for (double least = 0;
         search->cutoff < search->length && (least = least_waiting(search)) < search->length;
         slack *= SLACK_GROWTH) {
        search->cutoff = least + (least + 1) * slack;
        if (!queue(search, &host->allocator, 1, least) || !search_to_cutoff(search, host))
            return false;
    }
    return true;
}

void ww_bidirectional_astar_release(ww_bidirectional_astar *search, const ww_allocator *allocator) {
    ww_release(allocator, search->best_entry.items);
    ww_release(allocator, search->entries.items);
    ww_release(allocator, search->heap.items);
    ww_release(allocator, search->due.items);
}
