/* Answering a query from hub labels. The start makes an offer to each hub in the labels of its
 * links, and the goal picks the best among the hubs of its own. */
#include <math.h>

#include "grid/index/direct_routes.h"
#include "grid/index/hub_labels.h"

/* An offer is an epoch, above a length, above the number of the start's link. Epochs count down, so
 * a new start's offers beat all the old ones and the table seldom needs clearing. */
#define EPOCH_SHIFT (WW_LINK_BITS + 33)
#define FIRST_EPOCH (UINT64_MAX >> (EPOCH_SHIFT + 1))
#define NO_OFFER ((FIRST_EPOCH + 1) << EPOCH_SHIFT)
#define LINK_MASK ((UINT64_C(1) << WW_LINK_BITS) - 1)

/* A cell with fewer links gains too little from skips. */
#define FEW_LINKS 4

/* ---- Finding the hub ---- */

static bool clear_offers(const ww_hubs *hubs, const ww_allocator *allocator, ww_hub_query *query) {
    if (!WW_RESERVE(allocator, &query->offers, hubs->corners.count))
        return false;
    query->offers.count = hubs->corners.count;
    for (size_t hub = 0; hub < query->offers.count; hub++)
        query->offers.items[hub] = NO_OFFER;
    query->epoch = FIRST_EPOCH;
    return true;
}

WW_INLINE bool begin_epoch(const ww_hubs *hubs, const ww_allocator *allocator,
                           ww_hub_query *query) {
    if (WW_UNLIKELY(!query->epoch || query->offers.count < hubs->corners.count) &&
        !clear_offers(hubs, allocator, query))
        return false;
    query->epoch--;
    return true;
}

/* The part of a link's label that matters. */
WW_INLINE ww_hub_label linked_label(const ww_hubs *hubs, ww_route_end end, uint32_t link) {
    ww_hub_label label = ww_label_of(hubs, end.links[link]);
    if (hubs->skips.count)
        label.begin += hubs->skips.items[end.first_link + link];
    return label;
}

/* Asks for all the labels at once, so that the waits for them overlap. */
WW_INLINE void prefetch_labels(const ww_hubs *hubs, ww_route_end end) {
    for (uint32_t link = 0; link < end.link_count; link++) {
        const char *label = (const char *)linked_label(hubs, end, link).begin;
        __builtin_prefetch(label);
        __builtin_prefetch(label + 64);
        __builtin_prefetch(label + 128);
    }
}

WW_INLINE uint64_t plus_length(uint64_t offer, const ww_hub_entry *entry) {
    return offer + ((uint64_t)entry->length << WW_LINK_BITS);
}

WW_INLINE void make_offer(uint64_t *offers, uint64_t base, const ww_hub_entry *entry) {
    uint64_t offer = plus_length(base, entry), *best = &offers[entry->hub];
    *best = WW_MIN(*best, offer);
}

/* Here and below a label is read from both ends at once, which halves the loop's overhead. Reading
 * the middle entry twice does no harm. */
WW_INLINE void make_offers(const ww_hubs *hubs, ww_hub_query *query, ww_route_end start) {
    for (uint32_t link = 0; link < start.link_count; link++) {
        uint32_t corner = start.links[link];
        uint64_t leg =
            ww_leg_length(hubs->metric, start.position, hubs->corners.items[corner].position);
        uint64_t base = query->epoch << EPOCH_SHIFT | leg << WW_LINK_BITS | link;
        for (ww_hub_label rest = linked_label(hubs, start, link); rest.begin < rest.end;) {
            make_offer(query->offers.items, base, rest.begin++);
            make_offer(query->offers.items, base, --rest.end);
        }
    }
}

WW_INLINE uint64_t best_offer(const uint64_t *offers, ww_hub_label rest) {
    uint64_t least[2] = {NO_OFFER, NO_OFFER};
    for (; rest.begin < rest.end; rest.begin++, rest.end--) {
        uint64_t first = plus_length(offers[rest.begin->hub], rest.begin);
        uint64_t last = plus_length(offers[rest.end[-1].hub], rest.end - 1);
        least[0] = WW_MIN(least[0], first);
        least[1] = WW_MIN(least[1], last);
    }
    return WW_MIN(least[0], least[1]);
}

/* The best offer among the goal's hubs, with the length of the whole route and the goal's link. */
WW_INLINE uint64_t pick_offer(const ww_hubs *hubs, const ww_hub_query *query, ww_route_end goal) {
    uint64_t best = NO_OFFER;
    for (uint32_t link = 0; link < goal.link_count; link++) {
        uint32_t corner = goal.links[link];
        uint64_t leg =
            ww_leg_length(hubs->metric, goal.position, hubs->corners.items[corner].position);
        uint64_t offer = best_offer(query->offers.items, linked_label(hubs, goal, link));
        offer = ((offer & ~LINK_MASK) | link) + (leg << WW_LINK_BITS);
        best = WW_MIN(best, offer);
    }
    return best;
}

/* The entry of the goal's link that led to `match`. */
WW_INLINE uint32_t goal_entry_of(const ww_hubs *hubs, const ww_hub_query *query, ww_route_end goal,
                                 uint64_t match) {
    const ww_labelled_corner *corner = &hubs->corners.items[goal.links[match & LINK_MASK]];
    uint64_t wanted =
        (match >> WW_LINK_BITS) - ww_leg_length(hubs->metric, goal.position, corner->position);
    const ww_hub_entry *entry = &hubs->entries.items[corner->first_entry];
    while ((query->offers.items[entry->hub] >> WW_LINK_BITS) + entry->length != wanted)
        entry++;
    return (uint32_t)(entry - hubs->entries.items);
}

/* WW_MAX_LENGTH or more if there is no route. */
WW_INLINE uint32_t match_length(const ww_hub_query *query, uint64_t match) {
    return match >> EPOCH_SHIFT == query->epoch ? (uint32_t)(match >> WW_LINK_BITS) : WW_MAX_LENGTH;
}

/* ---- Writing the route ---- */

/* Appends the corners from that of `entry` up to its hub. */
WW_INLINE bool append_way_to_hub(const ww_hubs *hubs, const ww_allocator *allocator,
                                 ww_hub_query *query, uint32_t entry) {
    const ww_waypoint *waypoint = &hubs->waypoints.items[hubs->entry_waypoints.items[entry]];
    ww_points16 chain = query->chain; /* a copy, which stays in registers */
    for (;; waypoint -= waypoint->back) {
        if (WW_UNLIKELY(chain.count == chain.capacity)) {
            if (!WW_RESERVE(allocator, &query->chain, chain.count + 1))
                return false;
            chain = (ww_points16){query->chain.items, chain.count, query->chain.capacity};
        }
        chain.items[chain.count++] = waypoint->position;
        if (!waypoint->back)
            break;
    }
    query->chain.count = chain.count;
    return true;
}

/* The entry in which the start's offer to `hub` was made. */
WW_INLINE uint32_t start_entry_of(const ww_hubs *hubs, const ww_hub_query *query,
                                  ww_route_end start, uint32_t hub) {
    uint32_t corner = start.links[query->offers.items[hub] & LINK_MASK];
    uint32_t at = hubs->corners.items[corner].first_entry;
    while (hubs->entries.items[at].hub != hub)
        at++;
    return at;
}

/* Lists the corners from the start's to the goal's. */
WW_INLINE bool chain_corners(const ww_hubs *hubs, const ww_allocator *allocator,
                             ww_hub_query *query, ww_route_end start, uint32_t goal_entry) {
    uint32_t hub = hubs->entries.items[goal_entry].hub;
    __builtin_prefetch(&hubs->entry_waypoints.items[goal_entry]);
    uint32_t start_entry = start_entry_of(hubs, query, start, hub);
    __builtin_prefetch(&hubs->waypoints.items[hubs->entry_waypoints.items[goal_entry]]);
    query->chain.count = 0;
    if (!append_way_to_hub(hubs, allocator, query, start_entry))
        return false;
    size_t low = --query->chain.count; /* the hub comes again */
    if (!append_way_to_hub(hubs, allocator, query, goal_entry))
        return false;
    ww_reverse_chain(&query->chain, low);
    return true;
}

/* ---- Queries ---- */

WW_INLINE double cost_of(const ww_hubs *hubs, uint32_t length) {
    return length < WW_MAX_LENGTH ? ww_length_in_steps(hubs->metric, length) : INFINITY;
}

bool ww_hubs_route(const ww_corner_graph *graph, const ww_hubs *hubs, const ww_allocator *allocator,
                   ww_hub_query *query, ww_point from, ww_point to, double *cost,
                   ww_points *points) {
    ww_route_end start = ww_end_at(graph, from), goal = ww_end_at(graph, to);
    prefetch_labels(hubs, start);
    prefetch_labels(hubs, goal);
    ww_direct_route direct = ww_find_direct_route(graph, from, to);
    uint64_t match = NO_OFFER;
    if (!direct.is_optimal) {
        if (!begin_epoch(hubs, allocator, query))
            return false;
        make_offers(hubs, query, start);
        match = pick_offer(hubs, query, goal);
    }
    uint32_t length = match_length(query, match);
    *cost = cost_of(hubs, WW_MIN(length, direct.length));
    if (!points || *cost == INFINITY)
        return true;
    if (direct.length <= length)
        return ww_write_turns(graph, allocator, from, direct.leg, 2, to, points);
    return chain_corners(hubs, allocator, query, start, goal_entry_of(hubs, query, goal, match)) &&
           ww_write_turns(graph, allocator, from, query->chain.items, query->chain.count, to,
                          points);
}

bool ww_hubs_costs(const ww_corner_graph *graph, const ww_hubs *hubs, const ww_allocator *allocator,
                   ww_hub_query *query, ww_point from, const ww_point *to, size_t count,
                   double *costs) {
    if (!begin_epoch(hubs, allocator, query))
        return false;
    make_offers(hubs, query, ww_end_at(graph, from));
    for (size_t i = 0; i < count; i++) {
        ww_direct_route direct = ww_find_direct_route(graph, from, to[i]);
        uint64_t match =
            direct.is_optimal ? NO_OFFER : pick_offer(hubs, query, ww_end_at(graph, to[i]));
        uint32_t length = match_length(query, match);
        costs[i] = cost_of(hubs, WW_MIN(length, direct.length));
    }
    return true;
}

bool ww_hubs_find_skips(const ww_corner_graph *graph, const ww_hubs *hubs,
                        const ww_allocator *allocator, ww_hub_query *query, ww_point cell,
                        uint8_t *skips) {
    ww_route_end end = ww_end_at(graph, cell);
    if (end.link_count < FEW_LINKS)
        return true;
    if (!begin_epoch(hubs, allocator, query))
        return false;
    make_offers(hubs, query, end);
    for (uint32_t link = 0; link < end.link_count; link++) {
        ww_hub_label label = ww_label_of(hubs, end.links[link]);
        uint8_t skip = 0;
        while (skip < UINT8_MAX && label.begin + skip < label.end &&
               (query->offers.items[label.begin[skip].hub] & LINK_MASK) != link)
            skip++;
        skips[end.first_link + link] = skip;
    }
    return true;
}

void ww_hub_query_release(const ww_allocator *allocator, ww_hub_query *query) {
    ww_release(allocator, query->offers.items);
    ww_release(allocator, query->chain.items);
}
