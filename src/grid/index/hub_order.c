/* Choosing hubs. Labels are short when the first hubs lie on the most routes, so this grows trees
 * from a sample of corners and greedily takes the corner that covers most of what is left in them,
 * after Delling, Goldberg, Pajor and Werneck. */
#include "base/error.h"
#include "base/heap.h"
#include "base/random.h"
#include "grid/index/hub_trees.h"

/* Sampling goes on until each corner lies in about this many trees: the larger number, which gives
 * shorter labels, if that takes no more than AMPLE_SAMPLES. */
#define LEAST_TREES 6
#define MOST_TREES 20
#define AMPLE_SAMPLES 300000

/* Once hubs cover all but this share of the samples, those left say too little about the next. */
#define SPENT_SHARE 0.4

#define NONE UINT32_MAX

/* A corner in a sample tree. */
typedef struct sample {
    uint32_t corner, back, size;
    uint32_t uncovered; /* how many routes of its branch pass no hub yet */
    uint32_t previous;  /* the corner's sample in an earlier tree */
    uint32_t weight;    /* small near the root, where any corner would seem to cover a lot */
} sample;

typedef struct tally {
    uint64_t score;
    uint32_t latest; /* sample */
} tally;

typedef struct hub_order {
    const ww_allocator *allocator;
    WW_LIST(sample) samples;
    size_t uncovered; /* samples */
    tally *tallies;   /* for each corner */
    ww_heap heap;
} hub_order;

static bool add_tree(hub_order *order, const ww_tree_node *nodes) {
    uint32_t size = nodes[0].size;
    if (!WW_RESERVE(order->allocator, &order->samples, order->samples.count + size))
        return false;
    for (const ww_tree_node *node = nodes; node < nodes + size; node++) {
        tally *corner = &order->tallies[node->corner];
        uint32_t weight = 1 + (uint32_t)(255.0 * (size - node->size) / size);
        order->samples.items[order->samples.count] =
            (sample){node->corner, node->back, node->size, node->size, corner->latest, weight};
        corner->latest = (uint32_t)order->samples.count++;
        corner->score += (uint64_t)weight * node->size;
    }
    return true;
}

/* Shuffles the front of `candidates` as far as it needs roots. */
static ww_status take_samples(ww_forest *forest, hub_order *order, uint32_t *candidates,
                              size_t count, ww_error *error) {
    ww_random random = {count};
    size_t wanted = WW_MAX(LEAST_TREES * count, WW_MIN(MOST_TREES * count, AMPLE_SAMPLES));
    if (!WW_RESERVE(order->allocator, &order->samples, wanted + 2 * count))
        return ww_fail_memory(error);
    for (size_t taken = 0; taken < count && order->samples.count < wanted;) {
        /* At most half again as many as so far, in case those happened to be small. */
        size_t lacking = (size_t)((uint64_t)(wanted - order->samples.count) * taken /
                                  (order->samples.count + 1));
        size_t roots = WW_MIN(WW_MIN(lacking, taken / 2) / 2 * 2 + 2, count - taken);
        for (size_t i = taken; i < taken + roots; i++) {
            size_t other = i + ww_random_below(&random, (uint32_t)(count - i));
            uint32_t root = candidates[other];
            candidates[other] = candidates[i];
            candidates[i] = root;
        }
        WW_TRY(ww_grow_trees(forest, candidates + taken, roots, error));
        for (size_t tree = 0; tree < roots; tree++)
            if (!add_tree(order, ww_tree_root(forest, tree)))
                return ww_fail_memory(error);
        taken += roots;
    }
    return WW_OK;
}

static void discount(hub_order *order, sample *node, uint32_t routes) {
    node->uncovered -= routes;
    order->tallies[node->corner].score -= (uint64_t)node->weight * routes;
}

/* Takes the routes that pass `hub` out of every score. */
static void cover(hub_order *order, uint32_t hub) {
    sample *samples = order->samples.items;
    for (uint32_t at = order->tallies[hub].latest; at != NONE; at = samples[at].previous) {
        uint32_t routes = samples[at].uncovered;
        order->uncovered -= routes;
        for (sample *above = samples + at; routes && above->back;) {
            above -= above->back;
            discount(order, above, routes);
        }
        for (sample *below = samples + at; below < samples + at + samples[at].size;) {
            uint32_t stride = below->uncovered ? 1 : below->size;
            discount(order, below, below->uncovered);
            below += stride;
        }
    }
}

static bool add_candidate(hub_order *order, uint32_t corner) {
    return ww_heap_push(order->allocator, &order->heap, ~order->tallies[corner].score, corner);
}

/* Scores only fall, so the heap's top is the best unless its score is out of date. */
static bool pick_hubs(hub_order *order, uint32_t *candidates, size_t candidate_count, size_t least,
                      size_t *chosen) {
    for (size_t i = 0; i < candidate_count; i++)
        if (!add_candidate(order, candidates[i]))
            return false;
    order->uncovered = order->samples.count;
    double spent = SPENT_SHARE * (double)order->samples.count;
    for (*chosen = 0; order->heap.count && (*chosen < least || (double)order->uncovered > spent);) {
        ww_heap_entry top = ww_heap_pop(&order->heap);
        uint32_t corner = (uint32_t)top.value;
        if (top.key == ~order->tallies[corner].score) {
            candidates[(*chosen)++] = corner;
            cover(order, corner);
        } else if (!add_candidate(order, corner)) {
            return false;
        }
    }
    for (size_t i = 0; i < order->heap.count; i++)
        candidates[*chosen + i] = (uint32_t)order->heap.items[i].value;
    return true;
}

ww_status ww_choose_hubs(ww_forest *forest, uint32_t *candidates, size_t candidate_count,
                         size_t least, size_t *chosen, ww_error *error) {
    hub_order order = {.allocator = &forest->build->host->allocator};
    order.tallies =
        ww_allocate(order.allocator, forest->graph->positions.count, sizeof *order.tallies);
    if (!order.tallies)
        return ww_fail_memory(error);
    for (size_t i = 0; i < candidate_count; i++)
        order.tallies[candidates[i]] = (tally){0, NONE};
    ww_status status = take_samples(forest, &order, candidates, candidate_count, error);
    if (status == WW_OK && !pick_hubs(&order, candidates, candidate_count, least, chosen))
        status = ww_fail_memory(error);
    ww_release(order.allocator, order.samples.items);
    ww_release(order.allocator, order.tallies);
    ww_release(order.allocator, order.heap.items);
    return status;
}
