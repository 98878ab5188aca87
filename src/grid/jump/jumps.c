#include "grid/jump/jumps.h"

#include "base/cpu.h"

/* A node's work: bit s asks for sweep s. With 4 neighbours a sweep's first two rays run along the
 * way that the node came by, and bit 4 + h drops the one that would head back, in heading h. */
static unsigned work_at_jump_point(unsigned heading, unsigned openings, bool diagonal) {
    unsigned to_the_left = (heading + 2 + diagonal) % WW_HEADINGS;
    return (openings & WW_LEFT ? 1U << to_the_left : 0) |
           (openings & WW_RIGHT ? 1U << heading : 0) | (diagonal ? 0 : 0x10U << (heading ^ 2));
}

static ww_fan make_fan(const ww_lanes *lanes, unsigned sweep, unsigned heading, bool diagonal) {
    const ww_lane_view *view = &lanes->views[heading];
    ww_point zero = {0, 0}, line = ww_neighbor(zero, ww_sweep_direction(sweep, diagonal));
    ww_fan fan = {.layout = view->layout,
                  .place_step = line.x * view->layout.per_x + line.y * view->layout.per_y,
                  .row_bytes = view->row_bytes,
                  .line_step = ww_pack(line),
                  .ray_step = ww_pack(ww_neighbor(zero, 2 * heading)),
                  .line_x = (int16_t)line.x,
                  .line_y = (int16_t)line.y};
    for (unsigned openings = 1; openings < WW_COUNT(fan.work); openings++)
        fan.work[openings] = (uint8_t)work_at_jump_point(heading, openings, diagonal);
    return fan;
}

WW_INLINE int64_t estimate(ww_packed spot, ww_point target, const bool diagonal) {
    ww_point from = ww_unpack(spot);
    return ww_open_length((uint32_t)abs(target.x - from.x), (uint32_t)abs(target.y - from.y),
                          diagonal);
}

/* A node `steps` along the line of a sweep from node `parent`, with no work yet. */
WW_INLINE ww_node along(const ww_node *nodes, uint32_t parent, const ww_fan *fan, uint64_t steps,
                        const bool diagonal) {
    uint64_t length = nodes[parent].length_and_work & ~(uint64_t)UINT8_MAX;
    return (ww_node){length + steps * ((diagonal ? WW_DIAGONAL : WW_STRAIGHT) << 8),
                     nodes[parent].spot + steps * fan->line_step, parent, 0};
}

/* The step at which a sweep is level with the target; past any survey if it leads away. */
WW_INLINE uint32_t step_level_with(ww_point target, ww_point from, const ww_fan *fan,
                                   const bool diagonal) {
    int32_t across = (target.x - from.x) * fan->line_x, down = (target.y - from.y) * fan->line_y;
    return (uint32_t)(diagonal ? WW_MIN(down, across) : down);
}

/* `level` is in line with the target. If a jump point lies between them, it will try again. */
static void try_target(ww_jumps *jumps, ww_node level) {
    ww_point from = ww_unpack(level.spot);
    int32_t dx = jumps->target.x - from.x, dy = jumps->target.y - from.y;
    unsigned heading = dx > 0 ? 0 : dx < 0 ? 2 : dy > 0 ? 1 : 3;
    int64_t length = ww_node_length(&level) + abs(dx + dy) * WW_STRAIGHT;
    if (length < jumps->best_length &&
        abs(dx + dy) <= ww_cast_ray(jumps->lanes, heading, from).length) {
        jumps->best_length = length;
        jumps->best_node = level.parent;
    }
}

/* What passes from stage to stage. */
typedef struct relay {
    size_t sweep_count, ray_count;
    uint32_t sweeps[WW_MOST_SWEEPS]; /* a node's number, then two bits for the sweep */
    ww_fan_start starts[WW_MOST_SWEEPS * 2];
    uint16_t rays[WW_MOST_SWEEPS * 2 * WW_SURVEY_STEPS + 4]; /* a start's index, then the step */
} relay;

/* Stage 1: takes the best nodes from the queue, and lists their sweeps. Returns how many nodes. */
WW_INLINE size_t choose(ww_jumps *jumps, relay *work, size_t most, const bool diagonal) {
    ww_frontier frontier = jumps->frontier;
    uint64_t last_bucket = (uint64_t)jumps->best_length >> WW_BUCKET_SHIFT;
    uint64_t bucket = jumps->frontier.lowest = ww_next_bucket(&frontier, frontier.lowest);
    size_t taken = 0, count = 0;
    for (; taken < most && (bucket = ww_next_bucket(&frontier, bucket)) <= last_bucket; taken++) {
        uint32_t number = ww_frontier_take(&frontier, bucket);
        const ww_node *node = &frontier.nodes.items[number];
        if (bucket == last_bucket &&
            ww_node_length(node) + estimate(node->spot, jumps->target, diagonal) >=
                jumps->best_length)
            continue;
        for (unsigned kinds = node->length_and_work & 0xf; kinds; kinds &= kinds - 1)
            work->sweeps[count++] = number * WW_HEADINGS + ww_lowest_bit(kinds);
    }
    jumps->frontier.queued -= taken;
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

/* Stage 2: surveys each sweep and lists its live rays. A line that goes on past its survey becomes
 * a node, so that it waits its turn. */
WW_INLINE void survey(ww_jumps *jumps, relay *work, const bool diagonal) {
    const ww_node *nodes = jumps->frontier.nodes.items;
    const ww_atlas *atlas = jumps->atlas;
    uint16_t *rays = work->rays;
    for (size_t i = 0, count = work->sweep_count; i < count; i++) {
        uint32_t number = work->sweeps[i] / WW_HEADINGS, sweep = work->sweeps[i] % WW_HEADINGS;
        const ww_fan *fans = jumps->fans[sweep];
        ww_point from = ww_unpack(nodes[number].spot);
        ww_survey seen = WW_LIKELY(atlas) ? ww_look_up_survey(atlas, sweep, from)
                                          : ww_walk_survey(jumps->lanes, sweep, from, diagonal,
                                                           &jumps->steps_walked[diagonal]);
        uint32_t on_line = seen.last ^ (seen.last - 1);
        for (unsigned side = 0; side < 2; side++) {
            work->starts[2 * i + side] =
                (ww_fan_start){&fans[side], ww_place(&fans[side].layout, from), number};
            seen.live[side] &= on_line;
            if (!diagonal)
                seen.live[side] &= ~(nodes[number].length_and_work >> (4 + (sweep ^ 2 * side)) & 1);
        }
        rays =
            list_rays(rays, 2 * i * WW_SURVEY_STEPS, seen.live[0] | (uint64_t)seen.live[1] << 32);
        uint32_t level = step_level_with(jumps->target, from, fans, diagonal);
        if (WW_UNLIKELY(level < (uint32_t)ww_count_bits(on_line)))
            try_target(jumps, along(nodes, number, fans, level, diagonal));
        if (WW_UNLIKELY(!seen.last)) {
            ww_node *rest = &jumps->offers.items[jumps->offers.count++];
            *rest = along(nodes, number, fans, WW_SURVEY_STEPS, diagonal);
            rest->length_and_work |= 1U << sweep;
        }
    }
    work->ray_count = (size_t)(rays - work->rays);
}

/* Stage 3: casts the rays, and lists the jump points at their ends. */
WW_INLINE void cast(ww_jumps *jumps, const relay *work, const bool diagonal) {
    const ww_node *nodes = jumps->frontier.nodes.items;
    const uint64_t *bits = jumps->lanes->bits;
    ww_node *offer = jumps->offers.items + jumps->offers.count;
    for (const uint16_t *code = work->rays, *end = code + work->ray_count; code < end; code++) {
        const ww_fan_start *start = &work->starts[*code / WW_SURVEY_STEPS];
        const ww_fan *fan = start->fan;
        uint64_t steps = *code % WW_SURVEY_STEPS;
        ww_ray ray = ww_scan(bits, start->place + steps * fan->place_step, fan->row_bytes);
        ww_node node = along(nodes, start->node, fan, steps, diagonal);
        offer->length_and_work = node.length_and_work + (uint64_t)ray.length * (WW_STRAIGHT << 8) +
                                 fan->work[ray.openings];
        offer->spot = node.spot + (uint64_t)ray.length * fan->ray_step;
        offer->parent = node.parent;
        offer += ray.openings != 0;
    }
    jumps->offers.count = (size_t)(offer - jumps->offers.items);
}

/* With landmarks a priority can fall a little along a route, but must not fall out of the queue. */
WW_INLINE int64_t guided_priority(const ww_jumps *jumps, const ww_node *node, int64_t plain) {
    ww_cell_id cell = ww_cell_at(jumps->grid, ww_unpack(node->spot));
    int64_t guided = ww_node_length(node) + (int64_t)ww_guide_estimate(&jumps->guide, cell);
    return WW_MAX(WW_MAX(plain, guided), (int64_t)(jumps->frontier.lowest << WW_BUCKET_SHIFT));
}

/* Stage 4: queues those that are new or improved. */
WW_INLINE bool queue(ww_jumps *jumps, const ww_allocator *allocator, const bool diagonal) {
    size_t count = jumps->offers.count;
    jumps->offers.count = 0;
    jumps->offered += count;
    if (!ww_frontier_has_room(&jumps->frontier, count) &&
        !ww_frontier_grow(&jumps->frontier, allocator, count))
        return false;
    ww_frontier frontier = jumps->frontier;
    const ww_point target = jumps->target;
    for (const ww_node *node = jumps->offers.items, *end = node + count; node < end; node++) {
        if (!ww_frontier_claim(&frontier, ww_find_slot(&frontier, node->spot), node))
            continue;
        int64_t priority = ww_node_length(node) + estimate(node->spot, target, diagonal);
        if (WW_UNLIKELY(jumps->guide.heights))
            priority = guided_priority(jumps, node, priority);
        ww_frontier_push(&frontier, node, priority);
    }
    jumps->frontier.queued += frontier.nodes.count - jumps->frontier.nodes.count;
    jumps->frontier.nodes.count = frontier.nodes.count;
    return true;
}

/* Expanding many at once is wasted on a search that may soon end, or has few to choose from. */
WW_INLINE size_t how_many_at_once(const ww_jumps *jumps) {
    size_t by_age = (size_t)WW_MIN(1 + jumps->expanded / 48, WW_MOST_AT_ONCE);
    return WW_MIN(by_age, (jumps->frontier.queued + 3) / 4);
}

WW_INLINE bool expand(ww_jumps *jumps, const ww_allocator *allocator, uint64_t nodes,
                      const bool diagonal) {
    relay work;
    for (uint64_t stop_at = jumps->expanded + nodes; jumps->expanded < stop_at;) {
        size_t most = (size_t)WW_MIN(how_many_at_once(jumps), stop_at - jumps->expanded);
        size_t taken = most ? choose(jumps, &work, most, diagonal) : 0;
        jumps->expanded += taken;
        jumps->finished = taken == 0;
        if (jumps->finished)
            break;
        if (!WW_RESERVE(allocator, &jumps->offers, work.sweep_count * (2 * WW_SURVEY_STEPS + 1)))
            return false;
        survey(jumps, &work, diagonal);
        cast(jumps, &work, diagonal);
        if (!queue(jumps, allocator, diagonal))
            return false;
    }
    return true;
}

#if WW_HAVE_AVX2
WW_TARGET_AVX2 static bool expand_avx2(ww_jumps *jumps, const ww_allocator *allocator,
                                       uint64_t nodes) {
    return jumps->diagonal ? expand(jumps, allocator, nodes, true)
                           : expand(jumps, allocator, nodes, false);
}
#endif

bool ww_jumps_advance(ww_jumps *jumps, uint64_t nodes) {
    const ww_host *host = &jumps->grid->host;
    const ww_allocator *allocator = &host->allocator;
    bool diagonal = jumps->diagonal;
    /* An atlas is made once walking has cost as much, so a single short query never pays for one.
     */
    jumps->atlas = atomic_load(&jumps->lanes->atlases[diagonal]);
    if (!jumps->atlas && jumps->steps_walked[diagonal] >= ww_atlas_price(jumps->lanes, diagonal))
        jumps->atlas = ww_atlas_of(jumps->lanes, diagonal, allocator);
#if WW_HAVE_AVX2
    if (ww_use_avx2(host))
        return expand_avx2(jumps, allocator, nodes);
#endif
    return diagonal ? expand(jumps, allocator, nodes, true)
                    : expand(jumps, allocator, nodes, false);
}

static bool choose_lanes(ww_jumps *jumps, const ww_grid *grid, bool diagonal) {
    /* Fans depend only on the grid's size, which is the same for all of one search's queries. */
    bool has_fans = jumps->lanes && jumps->diagonal == diagonal;
    jumps->diagonal = diagonal;
    jumps->lanes = ww_lanes_of(grid);
    for (unsigned sweep = 0; jumps->lanes && !has_fans && sweep < WW_HEADINGS; sweep++) {
        jumps->fans[sweep][0] = make_fan(jumps->lanes, sweep, sweep, diagonal);
        jumps->fans[sweep][1] =
            make_fan(jumps->lanes, sweep, ww_second_heading(sweep, diagonal), diagonal);
    }
    return jumps->lanes != NULL;
}

bool ww_jumps_begin(ww_jumps *jumps, const ww_grid *grid, bool diagonal, const ww_point *sources,
                    size_t count, ww_point target, const ww_guide *guide) {
    const ww_allocator *allocator = &grid->host.allocator;
    if (!choose_lanes(jumps, grid, diagonal) || !WW_RESERVE(allocator, &jumps->offers, count))
        return false;
    jumps->grid = grid;
    jumps->target = target;
    jumps->guide = *guide;
    jumps->guide.unit *= WW_STRAIGHT / grid->usual_cost;
    jumps->best_length = INT64_MAX;
    jumps->best_node = 0;
    jumps->expanded = jumps->offered = 0;
    jumps->finished = false;
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < count; i++) {
        ww_node source = {.length_and_work = diagonal ? 0xf : 0x5, .spot = ww_pack(sources[i])};
        jumps->offers.items[i] = source;
        least = WW_MIN(least, estimate(source.spot, target, diagonal));
    }
    jumps->offers.count = count;
    ww_frontier_reset(&jumps->frontier, least);
    return queue(jumps, allocator, diagonal);
}

void ww_jumps_release(ww_jumps *jumps, const ww_allocator *allocator) {
    ww_frontier_release(&jumps->frontier, allocator);
    ww_release(allocator, jumps->offers.items);
}
