/* Answering a query from hub labels. The start makes an offer to each hub in the labels of its
 * links, and the goal picks the best among the hubs of its own. */
#include <math.h>

#include "grid/index/clear.h"
#include "grid/index/hubs.h"

/* An offer is an era, above a length, above the number of the start's link. Eras count down, so a
 * new start's offers beat all the old ones and the table seldom needs clearing. */
#define ERA_SHIFT (WW_LINK_BITS + 33)
#define FIRST_ERA (UINT64_MAX >> (ERA_SHIFT + 1))
#define NO_OFFER ((FIRST_ERA + 1) << ERA_SHIFT)
#define LINK_MASK ((UINT64_C(1) << WW_LINK_BITS) - 1)

/* ---- Finding the hub ---- */

static bool clear_offers(const ww_hubs *hubs, const ww_allocator *allocator, ww_lookup *lookup) {
    if (!WW_RESERVE(allocator, &lookup->offers, hubs->corners.count))
        return false;
    lookup->offers.count = hubs->corners.count;
    for (size_t hub = 0; hub < lookup->offers.count; hub++)
        lookup->offers.items[hub] = NO_OFFER;
    lookup->era = FIRST_ERA;
    return true;
}

WW_INLINE bool begin_era(const ww_hubs *hubs, const ww_allocator *allocator, ww_lookup *lookup) {
    if (WW_UNLIKELY(!lookup->era || lookup->offers.count < hubs->corners.count) &&
        !clear_offers(hubs, allocator, lookup))
        return false;
    lookup->era--;
    return true;
}

/* Asks for all the labels at once, so that the waits for them overlap. */
WW_INLINE void prefetch_labels(const ww_hubs *hubs, ww_route_end end) {
    for (uint32_t link = 0; link < end.link_count; link++) {
        const char *label =
            (const char *)&hubs->entries.items[hubs->corners.items[end.links[link]].first_entry];
        __builtin_prefetch(label);
        __builtin_prefetch(label + 64);
        __builtin_prefetch(label + 128);
    }
}

WW_INLINE void make_offers(const ww_hubs *hubs, ww_lookup *lookup, ww_route_end start) {
    const ww_hub_entry *entries = hubs->entries.items;
    uint64_t *offers = lookup->offers.items;
    for (uint32_t link = 0; link < start.link_count; link++) {
        const ww_labelled_corner *corner = &hubs->corners.items[start.links[link]];
        uint64_t leg = ww_leg_length(hubs->metric, start.spot, corner->spot);
        uint64_t base = lookup->era << ERA_SHIFT | leg << WW_LINK_BITS | link;
        for (size_t at = corner[0].first_entry, end = corner[1].first_entry; at < end; at++) {
            uint64_t offer = base + ((uint64_t)entries[at].length << WW_LINK_BITS);
            offers[entries[at].hub] = WW_MIN(offers[entries[at].hub], offer);
        }
    }
}

/* The best offer among the goal's hubs, with the length of the whole route and the goal's link. */
WW_INLINE uint64_t pick_offer(const ww_hubs *hubs, const ww_lookup *lookup, ww_route_end goal) {
    const ww_hub_entry *entries = hubs->entries.items;
    const uint64_t *offers = lookup->offers.items;
    uint64_t best = NO_OFFER;
    for (uint32_t link = 0; link < goal.link_count; link++) {
        const ww_labelled_corner *corner = &hubs->corners.items[goal.links[link]];
        uint64_t leg = ww_leg_length(hubs->metric, goal.spot, corner->spot);
        uint64_t least = NO_OFFER;
        for (size_t at = corner[0].first_entry, end = corner[1].first_entry; at < end; at++) {
            uint64_t offer =
                offers[entries[at].hub] + ((uint64_t)entries[at].length << WW_LINK_BITS);
            least = WW_MIN(least, offer);
        }
        least = ((least & ~LINK_MASK) | link) + (leg << WW_LINK_BITS);
        best = WW_MIN(best, least);
    }
    return best;
}

/* The entry of the goal's link that led to `deal`. */
WW_INLINE uint32_t accepting_entry(const ww_hubs *hubs, const ww_lookup *lookup, ww_route_end goal,
                                   uint64_t deal) {
    const ww_labelled_corner *corner = &hubs->corners.items[goal.links[deal & LINK_MASK]];
    uint64_t wanted = (deal >> WW_LINK_BITS) - ww_leg_length(hubs->metric, goal.spot, corner->spot);
    const ww_hub_entry *entry = &hubs->entries.items[corner->first_entry];
    while ((lookup->offers.items[entry->hub] >> WW_LINK_BITS) + entry->length != wanted)
        entry++;
    return (uint32_t)(entry - hubs->entries.items);
}

WW_INLINE double deal_cost(const ww_hubs *hubs, const ww_lookup *lookup, uint64_t deal) {
    if (deal >> ERA_SHIFT != lookup->era)
        return INFINITY;
    return ww_length_in_steps(hubs->metric, (uint32_t)(deal >> WW_LINK_BITS));
}

/* ---- Writing the route ---- */

/* Appends the corners from that of `entry` up to its hub. */
WW_INLINE bool climb(const ww_hubs *hubs, const ww_allocator *allocator, ww_lookup *lookup,
                     uint32_t entry) {
    const ww_waypoint *waypoint = &hubs->waypoints.items[hubs->entry_waypoints.items[entry]];
    for (;; waypoint -= waypoint->back) {
        if (!WW_APPEND(allocator, &lookup->chain, waypoint->spot))
            return false;
        if (!waypoint->back)
            return true;
    }
}

/* The entry in which the start's offer to `hub` was made. */
WW_INLINE uint32_t offering_entry(const ww_hubs *hubs, const ww_lookup *lookup, ww_route_end start,
                                  uint32_t hub) {
    uint32_t corner = start.links[lookup->offers.items[hub] & LINK_MASK];
    uint32_t at = hubs->corners.items[corner].first_entry;
    while (hubs->entries.items[at].hub != hub)
        at++;
    return at;
}

/* Lists the corners from the start's to the goal's. */
WW_INLINE bool chain_corners(const ww_hubs *hubs, const ww_allocator *allocator, ww_lookup *lookup,
                             ww_route_end start, uint32_t goal_entry) {
    uint32_t hub = hubs->entries.items[goal_entry].hub;
    __builtin_prefetch(&hubs->entry_waypoints.items[goal_entry]);
    uint32_t start_entry = offering_entry(hubs, lookup, start, hub);
    __builtin_prefetch(&hubs->waypoints.items[hubs->entry_waypoints.items[goal_entry]]);
    if (!climb(hubs, allocator, lookup, start_entry))
        return false;
    size_t low = --lookup->chain.count; /* the hub comes again */
    if (!climb(hubs, allocator, lookup, goal_entry))
        return false;
    ww_reverse_chain(&lookup->chain, low);
    return true;
}

/* ---- Queries ---- */

WW_INLINE double one_leg_cost(const ww_hubs *hubs, ww_point from, ww_point to) {
    return ww_length_in_steps(hubs->metric,
                              ww_leg_length(hubs->metric, ww_spot_of(from), ww_spot_of(to)));
}

bool ww_hubs_route(const ww_corner_graph *graph, const ww_hubs *hubs, const ww_allocator *allocator,
                   ww_lookup *lookup, ww_point from, ww_point to, double *cost, ww_points *points) {
    ww_route_end start = ww_end_at(graph, from), goal = ww_end_at(graph, to);
    prefetch_labels(hubs, start);
    prefetch_labels(hubs, goal);
    lookup->chain.count = 0;
    if (ww_is_one_leg(graph, from, to)) {
        *cost = one_leg_cost(hubs, from, to);
        return !points || ww_write_turns(graph, allocator, from, &lookup->chain, to, points);
    }
    if (!begin_era(hubs, allocator, lookup))
        return false;
    make_offers(hubs, lookup, start);
    uint64_t deal = pick_offer(hubs, lookup, goal);
    *cost = deal_cost(hubs, lookup, deal);
    return !points || *cost == INFINITY ||
           (chain_corners(hubs, allocator, lookup, start,
                          accepting_entry(hubs, lookup, goal, deal)) &&
            ww_write_turns(graph, allocator, from, &lookup->chain, to, points));
}

bool ww_hubs_costs(const ww_corner_graph *graph, const ww_hubs *hubs, const ww_allocator *allocator,
                   ww_lookup *lookup, ww_point from, const ww_point *to, size_t count,
                   double *costs) {
    if (!begin_era(hubs, allocator, lookup))
        return false;
    make_offers(hubs, lookup, ww_end_at(graph, from));
    for (size_t i = 0; i < count; i++)
        costs[i] = ww_is_one_leg(graph, from, to[i])
                       ? one_leg_cost(hubs, from, to[i])
                       : deal_cost(hubs, lookup, pick_offer(hubs, lookup, ww_end_at(graph, to[i])));
    return true;
}

void ww_lookup_release(const ww_allocator *allocator, ww_lookup *lookup) {
    ww_release(allocator, lookup->offers.items);
    ww_release(allocator, lookup->chain.items);
}
