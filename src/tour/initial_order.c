#include "tour/initial_order.h"

#include <math.h>

#include "base/bits.h"
#include "base/memory.h"

/* For each node, a bit for every node that some chain of legs leads to, itself included. */
typedef struct reach {
    uint64_t *bits;
    size_t words; /* a node */
} reach;

static uint64_t *reach_of(const reach *table, int32_t node) {
    return table->bits + (size_t)node * table->words;
}

static bool reaches(const reach *table, int32_t from, int32_t to) {
    return ww_bit(reach_of(table, from), (uint64_t)to);
}

/* Warshall's algorithm, a word at a time. It is skipped when every leg is possible. */
static void fill_reach(const reach *table, const ww_stops *stops) {
    int32_t last = stops->count - 1;
    bool complete = true;
    for (int32_t from = 0; from < last; from++)
        for (int32_t to = 1; to <= last - (from == 0); to++) {
            bool possible = to == from || ww_stops_cost(stops, from, to) < INFINITY;
            reach_of(table, from)[to / 64] |= (uint64_t)possible << (to % 64);
            complete &= possible;
        }
    for (int32_t via = 1; via < last && !complete; via++)
        for (int32_t from = 0; from < last; from++) {
            if (from == via || !reaches(table, from, via))
                continue;
            uint64_t *restrict known = reach_of(table, from);
            const uint64_t *restrict onward = reach_of(table, via);
            for (size_t word = 0; word < table->words; word++)
                known[word] |= onward[word];
        }
}

static ww_tour_edge find_no_way(const reach *table, int32_t last) {
    for (int32_t node = 1; node < last; node++)
        if (!reaches(table, 0, node))
            return (ww_tour_edge){0, node, 0};
    for (int32_t node = 1; node < last; node++) {
        if (!reaches(table, node, last))
            return (ww_tour_edge){node, last, 0};
        for (int32_t other = 1; other < node; other++)
            if (!reaches(table, node, other) && !reaches(table, other, node))
                return (ww_tour_edge){other, node, 0};
    }
    return (ww_tour_edge){.from = -1};
}

/* Goes to the nearest node each time, but never to one from which an unvisited node cannot be
 * reached. */
static void walk_to_nearest(const reach *table, const ww_stops *stops, int32_t *order) {
    for (int32_t place = 0; place < stops->count; place++)
        order[place] = place;
    for (int32_t place = 1; place < stops->count - 1; place++) {
        int32_t here = order[place - 1];
        for (int32_t later = place + 1; later < stops->count - 1; later++) {
            int32_t chosen = order[place], other = order[later];
            if (!reaches(table, chosen, other) ||
                (ww_stops_cost(stops, here, other) < ww_stops_cost(stops, here, chosen) &&
                 reaches(table, other, chosen))) {
                order[place] = other;
                order[later] = chosen;
            }
        }
    }
}

bool ww_initial_order(const ww_stops *stops, const ww_allocator *allocator, int32_t *order,
                      ww_tour_edge *no_way) {
    reach table = {.words = ((size_t)stops->count + 63) / 64};
    table.bits =
        ww_allocate_zeroed(allocator, (size_t)stops->count * table.words, sizeof(uint64_t));
    if (!table.bits)
        return false;
    fill_reach(&table, stops);
    *no_way = find_no_way(&table, stops->count - 1);
    if (no_way->from < 0)
        walk_to_nearest(&table, stops, order);
    ww_release(allocator, table.bits);
    return true;
}
