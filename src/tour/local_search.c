#include "tour/local_search.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

#define LONGEST_KICKED_STRETCH 30

/* ---- Changing the path ---- */

static void wake(ww_local_search *search, int32_t node) {
    if (search->is_pending[node])
        return;
    search->is_pending[node] = true;
    search->pending[search->pending_count++] = node;
}

/* Updates the other arrays after places `from` to `to` of the order were rewritten. They lie
 * between the two ends. */
static void reindex(ww_local_search *search, int32_t from, int32_t to) {
    const ww_problem *problem = search->problem;
    const int32_t *order = search->order;
    for (int32_t leg = from - 1; leg <= to; leg++) {
        double cost = ww_problem_cost(problem, order[leg], order[leg + 1]);
        search->cost += cost - search->legs[leg];
        search->legs[leg] = cost;
        search->place[order[leg + 1]] = leg + 1;
    }
    search->changed_from = WW_MIN(search->changed_from, from);
    search->changed_to = WW_MAX(search->changed_to, to);
    if (problem->symmetric)
        return;

    double *skew = search->skew, was = skew[to + 1];
    for (int32_t leg = from - 1; leg <= to; leg++)
        skew[leg + 1] =
            skew[leg] + ww_problem_cost(problem, order[leg + 1], order[leg]) - search->legs[leg];
    double shift = skew[to + 1] - was;
    for (int32_t place = to + 2; place < problem->count; place++)
        skew[place] += shift;
}

/* Places of the path, to be walked from `first` to `last`, which may be backward. */
typedef struct stretch {
    int32_t first, last;
} stretch;

/* Puts `stretches`, which together cover the places from `from` on, in their given order. */
static void rearrange(ww_local_search *search, int32_t from, const stretch *stretches, int count) {
    int32_t *order = search->order, length = 0;
    for (int i = 0; i < count; i++) {
        int32_t first = stretches[i].first, last = stretches[i].last, step = first < last ? 1 : -1;
        for (int32_t place = first; place != last + step; place += step)
            search->spare[length++] = order[place];
        wake(search, order[first]);
        wake(search, order[last]);
    }
    memcpy(order + from, search->spare, (size_t)length * sizeof *order);
    wake(search, order[from - 1]);
    wake(search, order[from + length]);
    reindex(search, from, from + length - 1);
}

/* ---- Local search ---- */

/* Rearranges places `from` to `to` if their new cost is below `removed`, that of the cut legs. */
WW_INLINE bool try_move(ww_local_search *search, int32_t from, int32_t to, double removed,
                        const stretch *stretches, int count) {
    const int32_t *order = search->order;
    int32_t node = order[from - 1];
    double added = 0;
    for (int i = 0; i < count; i++) {
        stretch next = stretches[i];
        added += ww_problem_cost(search->problem, node, order[next.first]);
        if (next.first > next.last)
            added += search->skew[next.first] - search->skew[next.last];
        node = order[next.last];
    }
    if (added + ww_problem_cost(search->problem, node, order[to + 1]) >= removed)
        return false;
    rearrange(search, from, stretches, count);
    return true;
}

static bool try_cutting_two(ww_local_search *search, int32_t one, int32_t other) {
    int32_t a = WW_MIN(one, other), b = WW_MAX(one, other);
    double removed = search->legs[a] + search->legs[b];
    return try_move(search, a + 1, b, removed, &(stretch){b, a + 1}, 1);
}

static bool try_cutting_three(ww_local_search *search, int32_t x, int32_t y, int32_t z) {
    int32_t a = WW_MIN(x, WW_MIN(y, z)), c = WW_MAX(x, WW_MAX(y, z)), b = x + y + z - a - c;
    double removed = search->legs[a] + search->legs[b] + search->legs[c];
    const stretch ways[4][2] = {{{b + 1, c}, {a + 1, b}},
                                {{b + 1, c}, {b, a + 1}},
                                {{c, b + 1}, {a + 1, b}},
                                {{b, a + 1}, {c, b + 1}}};
    for (int way = 0; way < 4; way++)
        if (try_move(search, a + 1, c, removed, ways[way], 2))
            return true;
    return false;
}

/* A chain of Lin and Kernighan: cut a leg, join its loose end to a neighbour, cut a leg there, and
 * so on while the cuts outweigh the joins. The far end of the first cut, `anchor`, closes it. */
typedef struct chain {
    int32_t anchor, first_cut;
} chain;

/* Of the two legs at `place`, side 0 comes before it and side 1 after. -1 where there is none. */
WW_INLINE int32_t leg_at(const ww_local_search *search, int32_t place, int side) {
    return place + side < search->problem->count ? place + side - 1 : -1;
}

static bool try_third_cuts(ww_local_search *search, chain links, int32_t second_cut, int32_t loose,
                           double gain) {
    const ww_neighbors *near = &search->neighbors[loose];
    for (int32_t i = 0; i < near->count && near->costs[i] < gain; i++)
        for (int side = 0; side < 2; side++) {
            int32_t cut = leg_at(search, search->place[near->nodes[i]], side);
            if (cut < 0 || cut == links.first_cut || cut == second_cut)
                continue;
            int32_t end = search->order[cut + side];
            double closing = ww_problem_nearness(search->problem, links.anchor, end);
            if (end != loose && gain - near->costs[i] + search->legs[cut] > closing &&
                try_cutting_three(search, links.first_cut, second_cut, cut))
                return true;
        }
    return false;
}

static bool try_second_cuts(ww_local_search *search, chain links, int32_t loose, int first_side) {
    const ww_neighbors *near = &search->neighbors[loose];
    double gain = search->legs[links.first_cut];
    for (int32_t i = 0; i < near->count && near->costs[i] < gain; i++)
        for (int side = 0; side < 2; side++) {
            int32_t cut = leg_at(search, search->place[near->nodes[i]], side);
            if (cut < 0 || cut == links.first_cut)
                continue;
            if (side == first_side && try_cutting_two(search, links.first_cut, cut))
                return true;
            if (try_third_cuts(search, links, cut, search->order[cut + side],
                               gain - near->costs[i] + search->legs[cut]))
                return true;
        }
    return false;
}

static void descend(ww_local_search *search) {
    while (search->pending_count) {
        int32_t node = search->pending[--search->pending_count];
        search->is_pending[node] = false;
        for (int side = 0; side < 2; side++) {
            int32_t cut = leg_at(search, search->place[node], side);
            if (cut >= 0 &&
                try_second_cuts(search, (chain){search->order[cut + side], cut}, node, side))
                break;
        }
    }
}

/* ---- Keeping and undoing ---- */

static void copy_changed(ww_local_search *search, int32_t *to, const int32_t *from) {
    size_t length = (size_t)(search->changed_to - search->changed_from) + 1;
    memcpy(to + search->changed_from, from + search->changed_from, length * sizeof *to);
}

static void settle(ww_local_search *search, bool keep) {
    if (keep) {
        copy_changed(search, search->saved, search->order);
    } else {
        copy_changed(search, search->order, search->saved);
        reindex(search, search->changed_from, search->changed_to);
    }
    search->changed_from = search->problem->count;
    search->changed_to = 0;
}

static void record_if_best(ww_local_search *search) {
    if (search->cost > search->best_cost)
        return;
    search->best_cost = search->cost;
    memcpy(search->best, search->order, (size_t)search->problem->count * sizeof(int32_t));
}

/* Rebuilds the other arrays for a wholly new order. */
static void begin(ww_local_search *search) {
    reindex(search, 1, search->problem->count - 2);
    for (int32_t node = 0; node < search->problem->count; node++)
        wake(search, node);
    descend(search);
    settle(search, true);
    record_if_best(search);
}

void ww_local_search_resume(ww_local_search *search) {
    memcpy(search->order, search->best, (size_t)search->problem->count * sizeof(int32_t));
    begin(search);
}

/* Three stretches in a row change places, which no single 3-opt move undoes. */
static void double_bridge(ww_local_search *search) {
    uint32_t inner = (uint32_t)search->problem->count - 2;
    uint32_t longest = WW_MIN(inner / 3, LONGEST_KICKED_STRETCH), ends[4] = {0};
    for (int i = 1; i < 4; i++)
        ends[i] = ends[i - 1] + 1 + ww_random_below(&search->random, longest);
    int32_t from = 1 + (int32_t)ww_random_below(&search->random, inner - ends[3] + 1);
    stretch stretches[3];
    for (int i = 0; i < 3; i++)
        stretches[2 - i] = (stretch){from + (int32_t)ends[i], from + (int32_t)ends[i + 1] - 1};
    rearrange(search, from, stretches, 3);
}

void ww_local_search_kick(ww_local_search *search, int64_t kicks, double enough,
                          ww_budget *budget) {
    for (int64_t kick = 0; kick < kicks && search->cost > enough; kick++) {
        if (kick % 32 == 0 && ww_budget_is_spent(budget))
            break;
        double before = search->cost;
        double_bridge(search);
        descend(search);
        settle(search, search->cost <= before); /* keeping ties lets it cross a plateau */
    }
    record_if_best(search);
}

/* ---- Neighbours, and new starts ---- */

/* Once there are `room` neighbours, the farthest drops out. */
static void add_neighbor(ww_neighbors *near, int32_t node, double cost, int32_t room) {
    if (near->count == room && cost >= near->costs[room - 1])
        return;
    int32_t at = near->count < room ? near->count++ : room - 1;
    for (; at > 0 && cost < near->costs[at - 1]; at--) {
        near->nodes[at] = near->nodes[at - 1];
        near->costs[at] = near->costs[at - 1];
    }
    near->nodes[at] = node;
    near->costs[at] = cost;
}

/* Each node starts its scan just past itself, so that ties do not all go to the same few. */
static void find_neighbors(ww_local_search *search) {
    int32_t count = search->problem->count;
    for (int32_t node = 0; node < count; node++)
        for (int32_t offset = 1; offset < count; offset++) {
            int32_t other = node + offset - (node + offset < count ? 0 : count);
            add_neighbor(&search->neighbors[node], other,
                         ww_problem_nearness(search->problem, node, other), WW_NEAREST);
        }
}

static void suggest(ww_local_search *search, int32_t node, int32_t other) {
    ww_neighbors *near = &search->neighbors[node];
    for (int32_t i = 0; i < near->count; i++)
        if (near->nodes[i] == other)
            return;
    if (near->count < WW_MAX_NEIGHBORS)
        add_neighbor(near, other, ww_problem_nearness(search->problem, node, other),
                     WW_MAX_NEIGHBORS);
}

void ww_local_search_suggest(ww_local_search *search, const ww_edges *edges) {
    for (size_t i = 0; i < edges->count; i++) {
        suggest(search, edges->items[i].from, edges->items[i].to);
        suggest(search, edges->items[i].to, edges->items[i].from);
    }
}

/* The inner node to follow `node`: along the heaviest edge, else the cheapest to reach. */
static int32_t choose_next(const ww_local_search *search, const ww_edges *edges, int32_t node,
                           const bool *taken) {
    const ww_problem *problem = search->problem;
    int32_t next = -1;
    double heaviest = 0;
    for (const ww_tour_edge *edge = edges->items; edge < edges->items + edges->count; edge++) {
        if (edge->from != node && (edge->to != node || !problem->symmetric))
            continue;
        int32_t other = edge->from + edge->to - node;
        if (!taken[other] && edge->weight > heaviest) {
            heaviest = edge->weight;
            next = other;
        }
    }
    for (int32_t other = 0; heaviest == 0 && other < problem->count; other++)
        if (!taken[other] && (next < 0 || ww_problem_cost(problem, node, other) <
                                              ww_problem_cost(problem, node, next)))
            next = other;
    return next;
}

void ww_local_search_follow(ww_local_search *search, const ww_edges *edges) {
    int32_t last = search->problem->count - 1;
    bool *taken = search->is_pending; /* all false between searches */
    taken[0] = taken[last] = true;
    for (int32_t place = 1; place < last; place++) {
        search->order[place] = choose_next(search, edges, search->order[place - 1], taken);
        taken[search->order[place]] = true;
    }
    memset(taken, 0, (size_t)last + 1);
    begin(search);
}

bool ww_local_search_init(ww_local_search *search, const ww_problem *problem,
                          const ww_allocator *allocator, int32_t *best) {
    size_t count = (size_t)problem->count;
    *search = (ww_local_search){
        .problem = problem,
        .allocator = allocator,
        .best = best,
        .best_cost = INFINITY,
        .changed_from = problem->count,
        .neighbors = ww_allocate_zeroed(allocator, count, sizeof(ww_neighbors)),
        .order = ww_allocate_zeroed(allocator, 5 * count, sizeof(int32_t)),
        .legs = ww_allocate_zeroed(allocator, 2 * count, sizeof(double)),
        .is_pending = ww_allocate_zeroed(allocator, count, sizeof(bool)),
    };
    if (!search->neighbors || !search->order || !search->legs || !search->is_pending)
        return false;
    search->place = search->order + count;
    search->saved = search->order + 2 * count;
    search->spare = search->order + 3 * count;
    search->pending = search->order + 4 * count;
    search->skew = search->legs + count;
    find_neighbors(search);
    ww_local_search_resume(search);
    return true;
}

void ww_local_search_release(ww_local_search *search) {
    ww_release(search->allocator, search->neighbors);
    ww_release(search->allocator, search->order);
    ww_release(search->allocator, search->legs);
    ww_release(search->allocator, search->is_pending);
}
