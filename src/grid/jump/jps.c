#include "grid/jump/jps.h"

#include "base/cpu.h"

#define BUCKET_SHIFT (10 + WW_JUMP_SHIFT) /* a bucket spans under half a step */

/* More than any route's length. */
#define LABELS_PER_QUERY (UINT64_C(1) << (44 + WW_JUMP_SHIFT))

/* The part of the search that changes at each step, as a copy that stays in registers. */
typedef struct cursor {
    uint64_t lowest;
    uint32_t node_count;
} cursor;

/* What a copy of the loop is compiled for. */
typedef enum extra { PLAIN, CUT_CORNERS, LANDMARKS, ZONES } extra;

/* Queues the node if it is the shortest way to its cell so far. Whether it is cannot be predicted,
 * so this has no branch on that. There is room for the node. */
WW_INLINE void offer(ww_jps *jps, cursor *at, ww_node node, const bool diagonal,
                     const bool has_alt) {
    ww_jump_point *point = &jps->graph.points.items[node.twin];
    __builtin_prefetch(&jps->graph.points.items[node.point]);
    __builtin_prefetch(jps->graph.jumps.items + point->first_jump);
    uint64_t rest = ww_jump_length(point->cell, jps->target, diagonal);
    if (has_alt) {
        uint64_t guided =
            (uint64_t)ww_landmark_estimate(&jps->alt, ww_cell_at(jps->grid, point->cell));
        rest = WW_MAX(rest, guided);
    }
    uint64_t wanted = (jps->zero_label - node.label + rest) >> BUCKET_SHIFT;
    wanted = has_alt ? WW_MAX(wanted, at->lowest) : wanted; /* landmarks can lower a priority */
    uint64_t bucket = WW_MIN(wanted, at->lowest + WW_JPS_BUCKETS - 1) % WW_JPS_BUCKETS;
    uint32_t is_better = node.label > point->label, head = jps->heads[bucket];
    point->label = WW_MAX(point->label, node.label);
    node.next_in_bucket = head;
    jps->nodes.items[at->node_count] = node;
    jps->heads[bucket] = head + ((at->node_count - head) & -is_better);
    jps->occupied[bucket / 64] |= (uint64_t)is_better << bucket % 64;
    at->node_count += is_better;
}

/* Takes the newest node out of a bucket that holds one. */
WW_INLINE uint32_t pop(ww_jps *jps, uint64_t bucket) {
    bucket %= WW_JPS_BUCKETS;
    uint32_t number = jps->heads[bucket], next = jps->nodes.items[number].next_in_bucket;
    jps->heads[bucket] = next;
    const ww_jump_point *upcoming =
        &jps->graph.points.items[jps->nodes.items[next ? next : number].point];
    __builtin_prefetch(jps->graph.jumps.items + upcoming->first_jump);
    jps->occupied[bucket / 64] ^= (uint64_t)(next == 0) << bucket % 64;
    return number;
}

/* Whether one of the point's lines meets the floors that lie in a row with the target. */
WW_INLINE bool sees_target(const ww_jps *jps, const ww_jump_point *point, const bool diagonal) {
    int32_t dx = jps->target.x - point->cell.x, dy = jps->target.y - point->cell.y;
    int32_t steps = diagonal ? WW_MIN(abs(dx), abs(dy)) : abs(dy);
    if (WW_LIKELY(steps > point->most_steps))
        return false;
    unsigned sweep = ww_sweep_toward((ww_point){dx, dy}, diagonal);
    return steps <= point->steps[sweep] &&
           abs(dx) - (diagonal ? steps : 0) <= jps->reach[dx < 0 ? 0 : 2] &&
           abs(dy) - steps <= jps->reach[dy < 0 ? 1 : 3];
}

WW_INLINE bool expand(ww_jps *jps, cursor *at, uint32_t number, const bool diagonal,
                      const extra with) {
    const ww_node node = jps->nodes.items[number];
    if (WW_UNLIKELY(jps->graph.points.items[node.point].most_steps == WW_UNSCANNED) &&
        !ww_scan_jumps(&jps->graph, node.point))
        return false;
    const ww_jump_point *point = &jps->graph.points.items[node.point];
    const bool is_cut = with == ZONES && ww_is_near_zones(jps->zones, point);
    if (sees_target(jps, point, diagonal) &&
        !(is_cut && ww_enters_zone(jps->zones, point->cell, jps->target))) {
        uint64_t length =
            jps->zero_label - node.label + ww_jump_length(point->cell, jps->target, diagonal);
        jps->best_node = length < jps->best_length ? number : jps->best_node;
        jps->best_length = WW_MIN(length, jps->best_length);
        return true;
    }
    const ww_jump *jump = jps->graph.jumps.items + point->first_jump;
    size_t count = point->jump_count;
    if (is_cut) {
        if (!ww_cut_jumps(jps->zones, &jps->graph, node.point))
            return false;
        jump = jps->zones->jumps.items;
        count = jps->zones->jumps.count;
    }
    for (; with != PLAIN && count && !jump->point; count--, jump++) {
        uint64_t *label = &jps->graph.points.items[jump->twin].label;
        *label = WW_MAX(*label, node.label - jump->length);
    }
    if (!WW_RESERVE(&jps->grid->host.allocator, &jps->nodes, at->node_count + count))
        return false;
    jps->offered += count;
    for (; count--; jump++)
        offer(jps, at, (ww_node){node.label - jump->length, jump->point, jump->twin, number, 0},
              diagonal, with == LANDMARKS);
    return true;
}

/* Whether the node is still the shortest way to its cell, and could beat the best route. */
WW_INLINE bool is_worth_expanding(const ww_jps *jps, const ww_node *node, const bool diagonal) {
    const ww_jump_point *point = &jps->graph.points.items[node->twin];
    return node->label == point->label &&
           (WW_LIKELY(!jps->best_node) ||
            jps->zero_label - node->label + ww_jump_length(point->cell, jps->target, diagonal) <
                jps->best_length);
}

WW_INLINE bool search(ww_jps *jps, uint64_t nodes, const bool diagonal, const extra with) {
    cursor at = {jps->lowest, (uint32_t)jps->nodes.count};
    uint64_t popped = jps->expanded, stop_at = popped + nodes;
    bool has_memory = true;
    for (; has_memory && popped < stop_at; popped++) {
        if (popped + 1 == at.node_count ||
            (at.lowest = ww_next_bit_in_ring(jps->occupied, WW_JPS_BUCKETS, at.lowest)) >
                jps->best_length >> BUCKET_SHIFT) {
            jps->finished = true;
            break;
        }
        uint32_t number = pop(jps, at.lowest);
        if (is_worth_expanding(jps, &jps->nodes.items[number], diagonal))
            has_memory = expand(jps, &at, number, diagonal, with);
    }
    jps->lowest = at.lowest;
    jps->nodes.count = at.node_count;
    jps->expanded = popped;
    return has_memory;
}

/* The common cases get their own copies of the loop. */
WW_INLINE bool search_by_rule(ww_jps *jps, uint64_t nodes) {
    bool diagonal = ww_rule_has_diagonals(jps->graph.rule);
    if (jps->alt.distances)
        return search(jps, nodes, diagonal, LANDMARKS);
    if (jps->zones)
        return diagonal ? search(jps, nodes, true, ZONES) : search(jps, nodes, false, ZONES);
    if (ww_rule_cuts_corners(jps->graph.rule))
        return search(jps, nodes, true, CUT_CORNERS);
    return diagonal ? search(jps, nodes, true, PLAIN) : search(jps, nodes, false, PLAIN);
}

#if WW_HAVE_AVX2
WW_TARGET_AVX2 static bool search_avx2(ww_jps *jps, uint64_t nodes) {
    return search_by_rule(jps, nodes);
}
#endif

bool ww_jps_advance(ww_jps *jps, uint64_t nodes) {
#if WW_HAVE_AVX2
    if (ww_use_avx2(&jps->grid->host))
        return search_avx2(jps, nodes);
#endif
    return search_by_rule(jps, nodes);
}

/* Empties the queue, and makes every jump point unreached. */
static void reset(ww_jps *jps) {
    for (size_t word = 0; word < WW_JPS_BUCKETS / 64; word++)
        for (; jps->occupied[word]; jps->occupied[word] &= jps->occupied[word] - 1)
            jps->heads[64 * word + (size_t)ww_lowest_bit(jps->occupied[word])] = 0;
    if (jps->zero_label > UINT64_MAX - LABELS_PER_QUERY) {
        for (size_t i = 1; i < jps->graph.points.count; i++)
            jps->graph.points.items[i].label = 0;
        jps->zero_label = 0;
    }
    jps->zero_label += LABELS_PER_QUERY;
    jps->nodes.count = 1;
    jps->best_length = UINT64_MAX;
    jps->best_node = 0;
    jps->expanded = jps->offered = 0;
    jps->finished = false;
}

bool ww_jps_begin(ww_jps *jps, const ww_grid *grid, ww_jump_rule rule, const ww_point *sources,
                  size_t count, ww_point target, const ww_landmark_bound *alt) {
    const bool diagonal = ww_rule_has_diagonals(rule);
    if (!ww_jump_graph_update(&jps->graph, grid, rule) ||
        !WW_RESERVE(&grid->host.allocator, &jps->nodes, count + 1))
        return false;
    reset(jps);
    jps->grid = grid;
    jps->target = target;
    for (unsigned heading = 0; heading < WW_HEADINGS; heading++)
        jps->reach[heading] = ww_floors_ahead(jps->graph.boards, heading, target);
    jps->alt = *alt;
    jps->alt.unit *= WW_JUMP_STRAIGHT / grid->usual_cost;
    cursor at = {UINT64_MAX, 1};
    for (size_t i = 0; i < count; i++)
        at.lowest = WW_MIN(at.lowest, ww_jump_length(sources[i], target, diagonal) >> BUCKET_SHIFT);
    for (size_t i = 0; i < count; i++) {
        uint32_t point = ww_add_point(&jps->graph, sources[i], diagonal ? 0xf : 0x5);
        if (!point)
            return false;
        ww_node source = {jps->zero_label, point, jps->graph.points.items[point].twin, 0, 0};
        offer(jps, &at, source, diagonal, false);
    }
    jps->lowest = at.lowest;
    jps->nodes.count = at.node_count;
    return true;
}

void ww_jps_release(ww_jps *jps, const ww_allocator *allocator) {
    ww_jump_graph_release(&jps->graph, allocator);
    ww_release(allocator, jps->nodes.items);
    ww_release(allocator, jps->stops.items);
}
