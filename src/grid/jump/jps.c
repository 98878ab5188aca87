#include "grid/jump/jps.h"

#include "base/cpu.h"

/* A node's work: bit s asks for sweep s. With 4 neighbours a sweep's first two rays run along the
 * way that the node came by, and bit 4 + h drops the one that would head back, in heading h. */
static unsigned work_at_jump_point(unsigned heading, unsigned openings, bool diagonal) {
    unsigned to_the_left = (heading + 2 + diagonal) % WW_HEADINGS;
    return (openings & WW_LEFT ? 1U << to_the_left : 0) |
           (openings & WW_RIGHT ? 1U << heading : 0) | (diagonal ? 0 : 0x10U << (heading ^ 2));
}

static ww_ray_set make_ray_set(const ww_bitboards *boards, unsigned sweep, unsigned heading,
                               bool diagonal) {
    const ww_bitboard *view = &boards->views[heading];
    ww_point zero = {0, 0}, line = ww_neighbor(zero, ww_sweep_direction(sweep, diagonal));
    ww_ray_set ray_set = {.layout = view->layout,
                          .place_step = line.x * view->layout.per_x + line.y * view->layout.per_y,
                          .row_bytes = view->row_bytes,
                          .line_step = ww_pack(line),
                          .ray_step = ww_pack(ww_neighbor(zero, 2 * heading)),
                          .line_x = (int16_t)line.x,
                          .line_y = (int16_t)line.y};
    for (unsigned openings = 1; openings < WW_COUNT(ray_set.work); openings++)
        ray_set.work[openings] = (uint8_t)work_at_jump_point(heading, openings, diagonal);
    return ray_set;
}

WW_INLINE int64_t estimate(ww_packed position, ww_point target, const bool diagonal) {
    ww_point from = ww_unpack(position);
    return ww_open_length((uint32_t)abs(target.x - from.x), (uint32_t)abs(target.y - from.y),
                          diagonal);
}

/* A node `steps` along the line of a sweep from node `parent`, with no work yet. */
WW_INLINE ww_node along(const ww_node *nodes, uint32_t parent, const ww_ray_set *ray_set,
                        uint64_t steps, const bool diagonal) {
    uint64_t length = nodes[parent].length_and_work & ~(uint64_t)UINT8_MAX;
    return (ww_node){length + steps * ((diagonal ? WW_DIAGONAL : WW_STRAIGHT) << 8),
                     nodes[parent].position + steps * ray_set->line_step, parent, 0};
}

/* The step at which a sweep is level with the target; past any scan if it leads away. */
WW_INLINE uint32_t step_level_with(ww_point target, ww_point from, const ww_ray_set *ray_set,
                                   const bool diagonal) {
    int32_t across = (target.x - from.x) * ray_set->line_x,
            down = (target.y - from.y) * ray_set->line_y;
    return (uint32_t)(diagonal ? WW_MIN(down, across) : down);
}

/* `level` is in line with the target. If a jump point lies between them, it will try again. */
static void try_target(ww_jps *jps, ww_node level) {
    ww_point from = ww_unpack(level.position);
    int32_t dx = jps->target.x - from.x, dy = jps->target.y - from.y;
    unsigned heading = dx > 0 ? 0 : dx < 0 ? 2 : dy > 0 ? 1 : 3;
    int64_t length = ww_node_length(&level) + abs(dx + dy) * WW_STRAIGHT;
    if (length < jps->best_length &&
        abs(dx + dy) <= ww_cast_ray(jps->boards, heading, from, jps->rule).length) {
        jps->best_length = length;
        jps->best_node = level.parent;
    }
}

/* What passes from stage to stage. */
typedef struct batch {
    size_t sweep_count, ray_count;
    uint32_t sweeps[WW_MOST_SWEEPS]; /* a node's number, then two bits for the sweep */
    ww_ray_set_start starts[WW_MOST_SWEEPS * 2];
    uint16_t rays[WW_MOST_SWEEPS * 2 * WW_MASK_STEPS + 4]; /* a start's index, then the step */
} batch;

/* Stage 1: takes the best nodes from the queue, and lists their sweeps. Returns how many nodes. */
WW_INLINE size_t choose(ww_jps *jps, batch *work, size_t most, const bool diagonal) {
    ww_open_list open = jps->open;
    uint64_t last_bucket = (uint64_t)jps->best_length >> WW_BUCKET_SHIFT;
    uint64_t bucket = jps->open.lowest = ww_next_bucket(&open, open.lowest);
    size_t taken = 0, count = 0;
    for (; taken < most && (bucket = ww_next_bucket(&open, bucket)) <= last_bucket; taken++) {
        uint32_t number = ww_open_list_pop(&open, bucket);
        const ww_node *node = &open.nodes.items[number];
        if (bucket == last_bucket &&
            ww_node_length(node) + estimate(node->position, jps->target, diagonal) >=
                jps->best_length)
            continue;
        for (unsigned kinds = node->length_and_work & 0xf; kinds; kinds &= kinds - 1)
            work->sweeps[count++] = number * WW_HEADINGS + ww_lowest_bit(kinds);
    }
    jps->open.queued -= taken;
    work->sweep_count = count;
    return taken;
}

/* Lists the set bits of `live`, four at a time so that the usual few need no loop. */
WW_INLINE uint16_t *list_rays(uint16_t *rays, size_t first_code, uint64_t live) {
    uint16_t *end = rays + ww_count_bits(live);
    do {
        for (int i = 0; i < 4; i++, live &= live - 1)
            *rays++ = (uint16_t)(first_code + ww_lowest_bit(live | UINT64_C(1) << 63));
    } while (live);
    return end;
}

/* Where corners may be cut: offers the cell after the last that `seen` covers, if the line gets
 * there, with the sweeps that go on from it. */
WW_INLINE void offer_line_end(ww_jps *jps, const ww_ray_set_start *start, unsigned sweep,
                              ww_sweep_masks seen, const ww_jump_rule rule) {
    const ww_ray_set *rays = start->ray_set;
    uint64_t last = (uint64_t)ww_lowest_bit(seen.last | 1U << (WW_MASK_STEPS - 1));
    ww_line_steps step = ww_line_step_from(
        jps->boards->bits, start->place + last * rays->place_step, rays->row_bytes, rule);
    ww_node *end = &jps->offers.items[jps->offers.count];
    *end = along(jps->open.nodes.items, start->node, rays, last + 1, true);
    /* Sweeps `sweep` - 1, `sweep` and `sweep` + 1: three bits, rotated within four. */
    uint64_t sweeps = (step.forced_left & 1) | 2 | (step.forced_right & 1) << 2;
    end->length_and_work |= (sweeps * 0x111 << sweep) >> 5 & 0xf;
    jps->offers.count += step.legal & 1;
}

/* Stage 2: lists each sweep's live rays. A line that goes on past its masks becomes a node, so that
 * it waits its turn. */
WW_INLINE void list_live_rays(ww_jps *jps, batch *work, const ww_jump_rule rule) {
    const bool diagonal = ww_rule_has_diagonals(rule);
    const ww_node *nodes = jps->open.nodes.items;
    const ww_sweep_cache *cache = jps->cache;
    uint16_t *rays = work->rays;
    for (size_t i = 0, count = work->sweep_count; i < count; i++) {
        uint32_t number = work->sweeps[i] / WW_HEADINGS, sweep = work->sweeps[i] % WW_HEADINGS;
        const ww_ray_set *ray_sets = jps->ray_sets[sweep];
        ww_point from = ww_unpack(nodes[number].position);
        ww_sweep_masks seen = WW_LIKELY(cache) ? ww_cached_sweep_masks(cache, sweep, from)
                                               : ww_scan_sweep_masks(jps->boards, sweep, from, rule,
                                                                     &jps->steps_walked[rule]);
        uint32_t on_line = seen.last ^ (seen.last - 1);
        for (unsigned side = 0; side < 2; side++) {
            work->starts[2 * i + side] =
                (ww_ray_set_start){&ray_sets[side], ww_place(&ray_sets[side].layout, from), number};
            seen.live[side] &= on_line;
            if (!diagonal)
                seen.live[side] &= ~(nodes[number].length_and_work >> (4 + (sweep ^ 2 * side)) & 1);
        }
        rays = list_rays(rays, 2 * i * WW_MASK_STEPS, seen.live[0] | (uint64_t)seen.live[1] << 32);
        uint32_t level = step_level_with(jps->target, from, ray_sets, diagonal);
        if (WW_UNLIKELY(level < (uint32_t)ww_count_bits(on_line)))
            try_target(jps, along(nodes, number, ray_sets, level, diagonal));
        if (ww_rule_cuts_corners(rule)) {
            offer_line_end(jps, &work->starts[2 * i], sweep, seen, rule);
        } else if (WW_UNLIKELY(!seen.last)) {
            ww_node *rest = &jps->offers.items[jps->offers.count++];
            *rest = along(nodes, number, ray_sets, WW_MASK_STEPS, diagonal);
            rest->length_and_work |= 1U << sweep;
        }
    }
    work->ray_count = (size_t)(rays - work->rays);
}

/* Stage 3: casts the rays, and lists the jump points at their ends. */
WW_INLINE void cast(ww_jps *jps, const batch *work, const ww_jump_rule rule) {
    const bool diagonal = ww_rule_has_diagonals(rule);
    const ww_node *nodes = jps->open.nodes.items;
    const uint64_t *bits = jps->boards->bits;
    ww_node *offer = jps->offers.items + jps->offers.count;
    for (const uint16_t *code = work->rays, *end = code + work->ray_count; code < end; code++) {
        const ww_ray_set_start *start = &work->starts[*code / WW_MASK_STEPS];
        const ww_ray_set *ray_set = start->ray_set;
        uint64_t steps = *code % WW_MASK_STEPS;
        ww_ray ray =
            ww_scan(bits, start->place + steps * ray_set->place_step, ray_set->row_bytes, rule);
        ww_node node = along(nodes, start->node, ray_set, steps, diagonal);
        offer->length_and_work = node.length_and_work + (uint64_t)ray.length * (WW_STRAIGHT << 8) +
                                 ray_set->work[ray.openings];
        offer->position = node.position + (uint64_t)ray.length * ray_set->ray_step;
        offer->parent = node.parent;
        offer += ray.openings != 0;
    }
    jps->offers.count = (size_t)(offer - jps->offers.items);
}

/* With landmarks a priority can fall a little along a route, but must not fall out of the queue. */
WW_INLINE int64_t landmark_priority(const ww_jps *jps, const ww_node *node, int64_t plain) {
    ww_cell_id cell = ww_cell_at(jps->grid, ww_unpack(node->position));
    int64_t guided = ww_node_length(node) + (int64_t)ww_landmark_estimate(&jps->alt, cell);
    return WW_MAX(WW_MAX(plain, guided), (int64_t)(jps->open.lowest << WW_BUCKET_SHIFT));
}

/* Stage 4: queues those that are new or improved. */
WW_INLINE bool queue(ww_jps *jps, const ww_allocator *allocator, const bool diagonal) {
    size_t count = jps->offers.count;
    jps->offers.count = 0;
    jps->offered += count;
    if (!ww_open_list_has_room(&jps->open, count) &&
        !ww_open_list_grow(&jps->open, allocator, count))
        return false;
    ww_open_list open = jps->open;
    const ww_point target = jps->target;
    for (const ww_node *node = jps->offers.items, *end = node + count; node < end; node++) {
        if (!ww_open_list_claim(&open, ww_find_slot(&open, node->position), node))
            continue;
        int64_t priority = ww_node_length(node) + estimate(node->position, target, diagonal);
        if (WW_UNLIKELY(jps->alt.distances))
            priority = landmark_priority(jps, node, priority);
        ww_open_list_push(&open, node, priority);
    }
    jps->open.queued += open.nodes.count - jps->open.nodes.count;
    jps->open.nodes.count = open.nodes.count;
    return true;
}

/* Expanding many at once is wasted on a search that may soon end, or has few to choose from. */
WW_INLINE size_t how_many_at_once(const ww_jps *jps) {
    size_t by_age = (size_t)WW_MIN(1 + jps->expanded / 48, WW_MOST_AT_ONCE);
    return WW_MIN(by_age, (jps->open.queued + 3) / 4);
}

WW_INLINE bool expand(ww_jps *jps, const ww_allocator *allocator, uint64_t nodes,
                      const ww_jump_rule rule) {
    const bool diagonal = ww_rule_has_diagonals(rule);
    batch work;
    for (uint64_t stop_at = jps->expanded + nodes; jps->expanded < stop_at;) {
        size_t most = (size_t)WW_MIN(how_many_at_once(jps), stop_at - jps->expanded);
        size_t taken = most ? choose(jps, &work, most, diagonal) : 0;
        jps->expanded += taken;
        jps->finished = taken == 0;
        if (jps->finished)
            break;
        if (!WW_RESERVE(allocator, &jps->offers, work.sweep_count * (2 * WW_MASK_STEPS + 1)))
            return false;
        list_live_rays(jps, &work, rule);
        cast(jps, &work, rule);
        if (!queue(jps, allocator, diagonal))
            return false;
    }
    return true;
}

/* Each rule gets its own copy of the loops. */
WW_INLINE bool expand_by_rule(ww_jps *jps, const ww_allocator *allocator, uint64_t nodes) {
    switch (jps->rule) {
    case WW_JUMP_FOUR: return expand(jps, allocator, nodes, WW_JUMP_FOUR);
    case WW_JUMP_NEVER: return expand(jps, allocator, nodes, WW_JUMP_NEVER);
    case WW_JUMP_ONE: return expand(jps, allocator, nodes, WW_JUMP_ONE);
    default: return expand(jps, allocator, nodes, WW_JUMP_ALWAYS);
    }
}

#if WW_HAVE_AVX2
WW_TARGET_AVX2 static bool expand_avx2(ww_jps *jps, const ww_allocator *allocator, uint64_t nodes) {
    return expand_by_rule(jps, allocator, nodes);
}
#endif

bool ww_jps_advance(ww_jps *jps, uint64_t nodes) {
    const ww_host *host = &jps->grid->host;
    const ww_allocator *allocator = &host->allocator;
    ww_jump_rule rule = jps->rule;
    /* The cache is made once going without has cost as much, so one short query never pays. */
    jps->cache = atomic_load(&jps->boards->sweep_caches[rule]);
    if (!jps->cache && jps->steps_walked[rule] >= ww_sweep_cache_price(jps->boards, rule))
        jps->cache = ww_sweep_cache_of(jps->boards, rule, allocator);
#if WW_HAVE_AVX2
    if (ww_use_avx2(host))
        return expand_avx2(jps, allocator, nodes);
#endif
    return expand_by_rule(jps, allocator, nodes);
}

static bool choose_bitboards(ww_jps *jps, const ww_grid *grid, ww_jump_rule rule) {
    /* Ray sets depend only on the grid's size, which is the same for all of a search's queries. */
    bool has_ray_sets = jps->boards && jps->rule == rule, diagonal = ww_rule_has_diagonals(rule);
    jps->rule = rule;
    jps->boards = ww_bitboards_of(grid);
    for (unsigned sweep = 0; jps->boards && !has_ray_sets && sweep < WW_HEADINGS; sweep++) {
        jps->ray_sets[sweep][0] = make_ray_set(jps->boards, sweep, sweep, diagonal);
        jps->ray_sets[sweep][1] =
            make_ray_set(jps->boards, sweep, ww_second_heading(sweep, diagonal), diagonal);
    }
    return jps->boards != NULL;
}

bool ww_jps_begin(ww_jps *jps, const ww_grid *grid, ww_jump_rule rule, const ww_point *sources,
                  size_t count, ww_point target, const ww_landmark_bound *alt) {
    const bool diagonal = ww_rule_has_diagonals(rule);
    const ww_allocator *allocator = &grid->host.allocator;
    if (!choose_bitboards(jps, grid, rule) || !WW_RESERVE(allocator, &jps->offers, count))
        return false;
    jps->grid = grid;
    jps->target = target;
    jps->alt = *alt;
    jps->alt.unit *= WW_STRAIGHT / grid->usual_cost;
    jps->best_length = INT64_MAX;
    jps->best_node = 0;
    jps->expanded = jps->offered = 0;
    jps->finished = false;
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < count; i++) {
        ww_node source = {.length_and_work = diagonal ? 0xf : 0x5, .position = ww_pack(sources[i])};
        jps->offers.items[i] = source;
        least = WW_MIN(least, estimate(source.position, target, diagonal));
    }
    jps->offers.count = count;
    ww_open_list_reset(&jps->open, least);
    return queue(jps, allocator, diagonal);
}

void ww_jps_release(ww_jps *jps, const ww_allocator *allocator) {
    ww_open_list_release(&jps->open, allocator);
    ww_release(allocator, jps->offers.items);
}
