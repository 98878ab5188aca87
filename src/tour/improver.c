#include "tour/improver.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

#define LONGEST_KICKED_STRETCH 30

/* ---- Changing the path ---- */

static void wake(ww_improver *improver, int32_t node) {
    if (improver->is_pending[node])
        return;
    improver->is_pending[node] = true;
    improver->pending[improver->pending_count++] = node;
}

/* Brings all else into line after places `from` to `to` of the order were rewritten. They lie
 * between the two ends. */
static void reindex(ww_improver *improver, int32_t from, int32_t to) {
    const ww_problem *problem = improver->problem;
    const int32_t *order = improver->order;
    for (int32_t leg = from - 1; leg <= to; leg++) {
        double cost = ww_problem_cost(problem, order[leg], order[leg + 1]);
        improver->cost += cost - improver->legs[leg];
        improver->legs[leg] = cost;
        improver->place[order[leg + 1]] = leg + 1;
    }
    improver->changed_from = WW_MIN(improver->changed_from, from);
    improver->changed_to = WW_MAX(improver->changed_to, to);
    if (problem->symmetric)
        return;

    double *skew = improver->skew, was = skew[to + 1];
    for (int32_t leg = from - 1; leg <= to; leg++)
        skew[leg + 1] =
            skew[leg] + ww_problem_cost(problem, order[leg + 1], order[leg]) - improver->legs[leg];
    double shift = skew[to + 1] - was;
    for (int32_t place = to + 2; place < problem->count; place++)
        skew[place] += shift;
}

/* Places of the path, to be walked from `first` to `last`, which may be backward. */
typedef struct stretch {
    int32_t first, last;
} stretch;

/* Puts `stretches`, which together cover the places from `from` on, in their given order. */
static void rearrange(ww_improver *improver, int32_t from, const stretch *stretches, int count) {
    int32_t *order = improver->order, length = 0;
    for (int i = 0; i < count; i++) {
        int32_t first = stretches[i].first, last = stretches[i].last, step = first < last ? 1 : -1;
        for (int32_t place = first; place != last + step; place += step)
            improver->spare[length++] = order[place];
        wake(improver, order[first]);
        wake(improver, order[last]);
    }
    memcpy(order + from, improver->spare, (size_t)length * sizeof *order);
    wake(improver, order[from - 1]);
    wake(improver, order[from + length]);
    reindex(improver, from, from + length - 1);
}

/* ---- Local search ---- */

/* Rearranges places `from` to `to` if their new cost is below `removed`, that of the cut legs. */
WW_INLINE bool try_move(ww_improver *improver, int32_t from, int32_t to, double removed,
                        const stretch *stretches, int count) {
    const int32_t *order = improver->order;
    int32_t node = order[from - 1];
    double added = 0;
    for (int i = 0; i < count; i++) {
        stretch next = stretches[i];
        added += ww_problem_cost(improver->problem, node, order[next.first]);
        if (next.first > next.last)
            added += improver->skew[next.first] - improver->skew[next.last];
        node = order[next.last];
    }
    if (added + ww_problem_cost(improver->problem, node, order[to + 1]) >= removed)
        return false;
    rearrange(improver, from, stretches, count);
    return true;
}

static bool try_cutting_two(ww_improver *improver, int32_t one, int32_t other) {
    int32_t a = WW_MIN(one, other), b = WW_MAX(one, other);
    double removed = improver->legs[a] + improver->legs[b];
    return try_move(improver, a + 1, b, removed, &(stretch){b, a + 1}, 1);
}

static bool try_cutting_three(ww_improver *improver, int32_t x, int32_t y, int32_t z) {
    int32_t a = WW_MIN(x, WW_MIN(y, z)), c = WW_MAX(x, WW_MAX(y, z)), b = x + y + z - a - c;
    double removed = improver->legs[a] + improver->legs[b] + improver->legs[c];
    const stretch ways[4][2] = {{{b + 1, c}, {a + 1, b}},
                                {{b + 1, c}, {b, a + 1}},
                                {{c, b + 1}, {a + 1, b}},
                                {{b, a + 1}, {c, b + 1}}};
    for (int way = 0; way < 4; way++)
        if (try_move(improver, a + 1, c, removed, ways[way], 2))
            return true;
    return false;
}

/* A chain of Lin and Kernighan: cut a leg, join its loose end to a neighbour, cut a leg there, and
 * so on while the cuts outweigh the joins. The far end of the first cut, `anchor`, closes it. */
typedef struct chain {
    int32_t anchor, first_cut;
} chain;

/* Of the two legs at `place`, side 0 comes before it and side 1 after. -1 where there is none. */
WW_INLINE int32_t leg_at(const ww_improver *improver, int32_t place, int side) {
    return place + side < improver->problem->count ? place + side - 1 : -1;
}

static bool try_third_cuts(ww_improver *improver, chain links, int32_t second_cut, int32_t loose,
                           double gain) {
    const ww_neighbors *near = &improver->neighbors[loose];
    for (int32_t i = 0; i < near->count && near->costs[i] < gain; i++)
        for (int side = 0; side < 2; side++) {
            int32_t cut = leg_at(improver, improver->place[near->nodes[i]], side);
            if (cut < 0 || cut == links.first_cut || cut == second_cut)
                continue;
            int32_t end = improver->order[cut + side];
            double closing = ww_problem_nearness(improver->problem, links.anchor, end);
            if (end != loose && gain - near->costs[i] + improver->legs[cut] > closing &&
                try_cutting_three(improver, links.first_cut, second_cut, cut))
                return true;
        }
    return false;
}

static bool try_second_cuts(ww_improver *improver, chain links, int32_t loose, int first_side) {
    const ww_neighbors *near = &improver->neighbors[loose];
    double gain = improver->legs[links.first_cut];
    for (int32_t i = 0; i < near->count && near->costs[i] < gain; i++)
        for (int side = 0; side < 2; side++) {
            int32_t cut = leg_at(improver, improver->place[near->nodes[i]], side);
            if (cut < 0 || cut == links.first_cut)
                continue;
            if (side == first_side && try_cutting_two(improver, links.first_cut, cut))
                return true;
            if (try_third_cuts(improver, links, cut, improver->order[cut + side],
                               gain - near->costs[i] + improver->legs[cut]))
                return true;
        }
    return false;
}

static void descend(ww_improver *improver) {
    while (improver->pending_count) {
        int32_t node = improver->pending[--improver->pending_count];
        improver->is_pending[node] = false;
        for (int side = 0; side < 2; side++) {
            int32_t cut = leg_at(improver, improver->place[node], side);
            if (cut >= 0 &&
                try_second_cuts(improver, (chain){improver->order[cut + side], cut}, node, side))
                break;
        }
    }
}

/* ---- Keeping and undoing ---- */

static void copy_changed(ww_improver *improver, int32_t *to, const int32_t *from) {
    size_t length = (size_t)(improver->changed_to - improver->changed_from) + 1;
    memcpy(to + improver->changed_from, from + improver->changed_from, length * sizeof *to);
}

static void settle(ww_improver *improver, bool keep) {
    if (keep) {
        copy_changed(improver, improver->saved, improver->order);
    } else {
        copy_changed(improver, improver->order, improver->saved);
        reindex(improver, improver->changed_from, improver->changed_to);
    }
    improver->changed_from = improver->problem->count;
    improver->changed_to = 0;
}

static void record_if_best(ww_improver *improver) {
    if (improver->cost > improver->best_cost)
        return;
    improver->best_cost = improver->cost;
    memcpy(improver->best, improver->order, (size_t)improver->problem->count * sizeof(int32_t));
}

/* Takes up a wholly new order. */
static void begin(ww_improver *improver) {
    reindex(improver, 1, improver->problem->count - 2);
    for (int32_t node = 0; node < improver->problem->count; node++)
        wake(improver, node);
    descend(improver);
    settle(improver, true);
    record_if_best(improver);
}

void ww_improver_resume(ww_improver *improver) {
    memcpy(improver->order, improver->best, (size_t)improver->problem->count * sizeof(int32_t));
    begin(improver);
}

/* Three stretches in a row change places, which no single 3-opt move undoes. */
static void double_bridge(ww_improver *improver) {
    uint32_t inner = (uint32_t)improver->problem->count - 2;
    uint32_t longest = WW_MIN(inner / 3, LONGEST_KICKED_STRETCH), ends[4] = {0};
    for (int i = 1; i < 4; i++)
        ends[i] = ends[i - 1] + 1 + ww_random_below(&improver->random, longest);
    int32_t from = 1 + (int32_t)ww_random_below(&improver->random, inner - ends[3] + 1);
    stretch stretches[3];
    for (int i = 0; i < 3; i++)
        stretches[2 - i] = (stretch){from + (int32_t)ends[i], from + (int32_t)ends[i + 1] - 1};
    rearrange(improver, from, stretches, 3);
}

void ww_improver_kick(ww_improver *improver, int64_t kicks, double enough, ww_budget *budget) {
    for (int64_t kick = 0; kick < kicks && improver->cost > enough; kick++) {
        if (kick % 32 == 0 && ww_budget_is_spent(budget))
            break;
        double before = improver->cost;
        double_bridge(improver);
        descend(improver);
        settle(improver, improver->cost <= before); /* keeping ties lets it cross a plateau */
    }
    record_if_best(improver);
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
static void find_neighbors(ww_improver *improver) {
    int32_t count = improver->problem->count;
    for (int32_t node = 0; node < count; node++)
        for (int32_t offset = 1; offset < count; offset++) {
            int32_t other = node + offset - (node + offset < count ? 0 : count);
            add_neighbor(&improver->neighbors[node], other,
                         ww_problem_nearness(improver->problem, node, other), WW_NEAREST);
        }
}

static void suggest(ww_improver *improver, int32_t node, int32_t other) {
    ww_neighbors *near = &improver->neighbors[node];
    for (int32_t i = 0; i < near->count; i++)
        if (near->nodes[i] == other)
            return;
    if (near->count < WW_MAX_NEIGHBORS)
        add_neighbor(near, other, ww_problem_nearness(improver->problem, node, other),
                     WW_MAX_NEIGHBORS);
}

void ww_improver_suggest(ww_improver *improver, const ww_edges *edges) {
    for (size_t i = 0; i < edges->count; i++) {
        suggest(improver, edges->items[i].from, edges->items[i].to);
        suggest(improver, edges->items[i].to, edges->items[i].from);
    }
}

/* The inner node to follow `node`: along the heaviest edge, else the cheapest to reach. */
static int32_t choose_next(const ww_improver *improver, const ww_edges *edges, int32_t node,
                           const bool *taken) {
    const ww_problem *problem = improver->problem;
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

void ww_improver_follow(ww_improver *improver, const ww_edges *edges) {
    int32_t last = improver->problem->count - 1;
    bool *taken = improver->is_pending; /* all false between searches */
    taken[0] = taken[last] = true;
    for (int32_t place = 1; place < last; place++) {
        improver->order[place] = choose_next(improver, edges, improver->order[place - 1], taken);
        taken[improver->order[place]] = true;
    }
    memset(taken, 0, (size_t)last + 1);
    begin(improver);
}

bool ww_improver_init(ww_improver *improver, const ww_problem *problem,
                      const ww_allocator *allocator, int32_t *best) {
    size_t count = (size_t)problem->count;
    *improver = (ww_improver){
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
    if (!improver->neighbors || !improver->order || !improver->legs || !improver->is_pending)
        return false;
    improver->place = improver->order + count;
    improver->saved = improver->order + 2 * count;
    improver->spare = improver->order + 3 * count;
    improver->pending = improver->order + 4 * count;
    improver->skew = improver->legs + count;
    find_neighbors(improver);
    ww_improver_resume(improver);
    return true;
}

void ww_improver_release(ww_improver *improver) {
    ww_release(improver->allocator, improver->neighbors);
    ww_release(improver->allocator, improver->order);
    ww_release(improver->allocator, improver->legs);
    ww_release(improver->allocator, improver->is_pending);
}
