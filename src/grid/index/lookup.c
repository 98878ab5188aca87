/* Answering a query from hub labels. The start makes an offer to each hub in the labels of its
 * links, and the goal picks the best among the hubs of its own. */
#include <math.h>

#include "grid/index/hubs.h"

/* An offer is an era, above a length, above the number of the start's link. Eras count down, so a
 * new start's offers beat all the old ones and the table seldom needs clearing. */
#define ERA_SHIFT (WW_LINK_BITS + 33)
#define FIRST_ERA (UINT64_MAX >> (ERA_SHIFT + 1))
#define NO_OFFER ((FIRST_ERA + 1) << ERA_SHIFT)
#define LINK_MASK ((UINT64_C(1) << WW_LINK_BITS) - 1)

/* A cell and the corners that it links to. */
typedef struct route_end {
    ww_spot spot;
    const uint32_t *links;
    uint32_t link_count;
} route_end;

WW_INLINE ww_spot spot_of(ww_point cell) {
    return (ww_spot){(uint16_t)cell.x, (uint16_t)cell.y};
}

WW_INLINE route_end end_at(const ww_hubs *hubs, ww_point cell) {
    const uint32_t *range = hubs->first_link.items + ((size_t)cell.y * hubs->width + cell.x);
    return (route_end){spot_of(cell), hubs->links.items + range[0], range[1] - range[0]};
}

WW_INLINE bool has_diagonals(const ww_hubs *hubs) {
    return hubs->metric.diagonal < 2 * hubs->metric.straight;
}

/* ---- Routes without a forced bend ---- */

/* Moves `*cell` by `count` steps of (dx, dy), unless one of them is not legal. */
WW_INLINE bool walk(const ww_hubs *hubs, const uint8_t **cell, int dx, int dy, int count) {
    static const uint8_t bits[3][3] = {{32, 64, 128}, {16, 0, 1}, {8, 4, 2}};
    ptrdiff_t stride = (ptrdiff_t)dy * hubs->width + dx;
    for (uint8_t bit = bits[dy + 1][dx + 1]; count; count--, *cell += stride)
        if (!(**cell & bit))
            return false;
    return true;
}

/* Where the first steps of a leg end: the diagonal ones, or without diagonals those across. */
WW_INLINE ww_point elbow_of(bool diagonals, ww_point from, ww_point to) {
    int dx = to.x - from.x, dy = to.y - from.y, both = WW_MIN(abs(dx), abs(dy));
    return diagonals ? (ww_point){from.x + ww_sign(dx) * both, from.y + ww_sign(dy) * both}
                     : (ww_point){to.x, from.y};
}

WW_INLINE bool is_open(const ww_hubs *hubs, ww_point from, ww_point to) {
    ww_point stops[3] = {from, elbow_of(has_diagonals(hubs), from, to), to};
    const uint8_t *cell = hubs->steps.items + ((size_t)from.y * hubs->width + from.x);
    for (int i = 0; i < 2; i++) {
        int dx = stops[i + 1].x - stops[i].x, dy = stops[i + 1].y - stops[i].y;
        if (!walk(hubs, &cell, ww_sign(dx), ww_sign(dy), WW_MAX(abs(dx), abs(dy))))
            return false;
    }
    return true;
}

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
WW_INLINE void prefetch_labels(const ww_hubs *hubs, route_end end) {
    for (uint32_t link = 0; link < end.link_count; link++) {
        const char *label =
            (const char *)&hubs->entries.items[hubs->corners.items[end.links[link]].first_entry];
        __builtin_prefetch(label);
        __builtin_prefetch(label + 64);
        __builtin_prefetch(label + 128);
    }
}

WW_INLINE void make_offers(const ww_hubs *hubs, ww_lookup *lookup, route_end start) {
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
WW_INLINE uint64_t pick_offer(const ww_hubs *hubs, const ww_lookup *lookup, route_end goal) {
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
WW_INLINE uint32_t accepting_entry(const ww_hubs *hubs, const ww_lookup *lookup, route_end goal,
                                   uint64_t deal) {
    const ww_labelled_corner *corner = &hubs->corners.items[goal.links[deal & LINK_MASK]];
    uint64_t wanted = (deal >> WW_LINK_BITS) - ww_leg_length(hubs->metric, goal.spot, corner->spot);
    const ww_hub_entry *entry = &hubs->entries.items[corner->first_entry];
    while ((lookup->offers.items[entry->hub] >> WW_LINK_BITS) + entry->length != wanted)
        entry++;
    return (uint32_t)(entry - hubs->entries.items);
}

/* The cost of a whole-number length. The lengths of the two steps share no factor, so the length
 * tells the number of diagonals, up to a multiple of the straight step's length. With fewer than
 * that the cost is exact, and with more it is as close as the metric. */
WW_INLINE double cost_of(ww_metric metric, uint32_t length) {
    uint64_t straight = metric.straight, diagonal = metric.diagonal;
    /* diagonal^2 = 2 * straight^2 +- 1, so modulo `straight` it is its own inverse, or minus it. */
    uint64_t inverse =
        diagonal * diagonal > 2 * straight * straight ? diagonal : 2 * straight - diagonal;
    uint64_t diagonals = length * inverse % straight;
    int64_t straights = ((int64_t)length - (int64_t)(diagonals * diagonal)) / (int64_t)straight;
    return (double)straights + (double)diagonals * WW_SQRT2;
}

WW_INLINE double deal_cost(const ww_hubs *hubs, const ww_lookup *lookup, uint64_t deal) {
    if (deal >> ERA_SHIFT != lookup->era)
        return INFINITY;
    return cost_of(hubs->metric, (uint32_t)(deal >> WW_LINK_BITS));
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
WW_INLINE uint32_t offering_entry(const ww_hubs *hubs, const ww_lookup *lookup, route_end start,
                                  uint32_t hub) {
    uint32_t corner = start.links[lookup->offers.items[hub] & LINK_MASK];
    uint32_t at = hubs->corners.items[corner].first_entry;
    while (hubs->entries.items[at].hub != hub)
        at++;
    return at;
}

/* Lists the corners from the start's to the goal's. */
WW_INLINE bool chain_corners(const ww_hubs *hubs, const ww_allocator *allocator, ww_lookup *lookup,
                             route_end start, uint32_t goal_entry) {
    uint32_t hub = hubs->entries.items[goal_entry].hub;
    __builtin_prefetch(&hubs->entry_waypoints.items[goal_entry]);
    uint32_t start_entry = offering_entry(hubs, lookup, start, hub);
    __builtin_prefetch(&hubs->waypoints.items[hubs->entry_waypoints.items[goal_entry]]);
    if (!climb(hubs, allocator, lookup, start_entry))
        return false;
    size_t low = --lookup->chain.count; /* the hub comes again */
    if (!climb(hubs, allocator, lookup, goal_entry))
        return false;
    ww_spot *chain = lookup->chain.items;
    for (size_t high = lookup->chain.count - 1; low < high; low++, high--) {
        ww_spot spot = chain[low];
        chain[low] = chain[high];
        chain[high] = spot;
    }
    return true;
}

typedef struct pen {
    ww_point *next, at;
    int heading;
} pen;

/* Moves in a straight or diagonal line, if at all. The point that it leaves is always written, but
 * kept only if the heading changes; a branch here would be guessed wrong half the time. */
WW_INLINE void draw_line(pen *line, ww_point to) {
    int heading = 3 * ww_sign(to.y - line->at.y) + ww_sign(to.x - line->at.x);
    heading = heading ? heading : line->heading;
    *line->next = line->at;
    line->next += heading != line->heading;
    line->heading = heading;
    line->at = to;
}

WW_INLINE void draw_leg(pen *line, bool diagonals, ww_point to) {
    draw_line(line, elbow_of(diagonals, line->at, to));
    draw_line(line, to);
}

WW_INLINE bool write_turns(const ww_hubs *hubs, const ww_allocator *allocator,
                           const ww_lookup *lookup, ww_point from, ww_point to, ww_points *points) {
    if (!WW_RESERVE(allocator, points, 2 * lookup->chain.count + 3))
        return false;
    bool diagonals = has_diagonals(hubs);
    pen line = {points->items, from, 0};
    for (size_t i = 0; i < lookup->chain.count; i++)
        draw_leg(&line, diagonals, ww_spot_point(lookup->chain.items[i]));
    draw_leg(&line, diagonals, to);
    *line.next++ = to;
    points->count = (size_t)(line.next - points->items);
    return true;
}

/* ---- Queries ---- */

WW_INLINE double open_cost(const ww_hubs *hubs, ww_point from, ww_point to) {
    return cost_of(hubs->metric, ww_leg_length(hubs->metric, spot_of(from), spot_of(to)));
}

bool ww_hubs_route(const ww_hubs *hubs, const ww_allocator *allocator, ww_lookup *lookup,
                   ww_point from, ww_point to, double *cost, ww_points *points) {
    route_end start = end_at(hubs, from), goal = end_at(hubs, to);
    prefetch_labels(hubs, start);
    prefetch_labels(hubs, goal);
    lookup->chain.count = 0;
    if (is_open(hubs, from, to)) {
        *cost = open_cost(hubs, from, to);
        return !points || write_turns(hubs, allocator, lookup, from, to, points);
    }
    if (!begin_era(hubs, allocator, lookup))
        return false;
    make_offers(hubs, lookup, start);
    uint64_t deal = pick_offer(hubs, lookup, goal);
    *cost = deal_cost(hubs, lookup, deal);
    return !points || *cost == INFINITY ||
           (chain_corners(hubs, allocator, lookup, start,
                          accepting_entry(hubs, lookup, goal, deal)) &&
            write_turns(hubs, allocator, lookup, from, to, points));
}

bool ww_hubs_costs(const ww_hubs *hubs, const ww_allocator *allocator, ww_lookup *lookup,
                   ww_point from, const ww_point *to, size_t count, double *costs) {
    if (!begin_era(hubs, allocator, lookup))
        return false;
    make_offers(hubs, lookup, end_at(hubs, from));
    for (size_t i = 0; i < count; i++)
        costs[i] = is_open(hubs, from, to[i])
                       ? open_cost(hubs, from, to[i])
                       : deal_cost(hubs, lookup, pick_offer(hubs, lookup, end_at(hubs, to[i])));
    return true;
}

void ww_lookup_release(const ww_allocator *allocator, ww_lookup *lookup) {
    ww_release(allocator, lookup->offers.items);
    ww_release(allocator, lookup->chain.items);
}
