/* Jump point search (Harabor and Grastien) for uniform grids, with 4 or 8 neighbours.
 *
 * Some cheapest route always sweeps first and then follows a ray (atlas.h), and turns again only at
 * a jump point. So only jump points are queued, and each is expanded by one sweep for each opening.
 *
 * The best few nodes are expanded together, in stages, so that their waits for memory overlap. That
 * bends the order of A*, which is safe: a node that is later improved is expanded again, and the
 * search ends only when nothing queued could beat the best route. */
#include "base/cpu.h"
#include "grid/jump/atlas.h"
#include "grid/jump/frontier.h"
#include "grid/search.h"

#define MOST_AT_ONCE 24
#define MOST_SWEEPS (MOST_AT_ONCE * WW_HEADINGS)
#define MOST_RAYS (MOST_SWEEPS * 2 * WW_SURVEY_STEPS)

/* A node's work: bit s asks for sweep s. With 4 neighbours a sweep's first two rays run along the
 * way that the node came by, and bit 4 + h drops the one that would head back, in heading h. */
#define ALL_SWEEPS(diagonal) ((diagonal) ? 0xf : 0x5)
static const uint8_t work_at_jump_point[2][WW_HEADINGS][4] = {
    {{0, 0x44, 0x41, 0x45}, {0}, {0, 0x11, 0x14, 0x15}, {0}},
    {{0, 0x8, 0x1, 0x9}, {0, 0x1, 0x2, 0x3}, {0, 0x2, 0x4, 0x6}, {0, 0x4, 0x8, 0xc}},
};

typedef struct sweep {
    int64_t length; /* of the route to `from` */
    ww_point from;
    uint32_t node;
    uint8_t kind, work;
} sweep;

/* With several goals the search runs from all of them to the start, which costs the same. */
typedef struct jumps {
    ww_frontier frontier;
    ww_lanes *lanes;
    const ww_atlas *atlas;
    uint64_t steps_walked[2]; /* without an atlas, for 4 and for 8 neighbours */

    ww_point target;
    const ww_grid *ground;
    ww_guide guide; /* its unit is a length, not a cost */
    int64_t best_length;
    uint32_t best_node; /* the last before the target */

    sweep sweeps[MOST_SWEEPS];
    uint16_t
        rays[MOST_RAYS + 4]; /* a sweep's index, then a bit for which ray, then 5 for the step */
    WW_LIST(ww_node) offers;
} jumps;

WW_INLINE int64_t estimate(ww_point from, ww_point to, const bool diagonal) {
    int64_t dx = abs(to.x - from.x), dy = abs(to.y - from.y);
    return (dx + dy) * WW_STRAIGHT +
           (diagonal ? WW_MIN(dx, dy) * (WW_DIAGONAL - 2 * WW_STRAIGHT) : 0);
}

WW_INLINE ww_point advanced(ww_point from, unsigned direction, int32_t steps) {
    return (ww_point){from.x + ww_step_x[direction] * steps, from.y + ww_step_y[direction] * steps};
}

/* A node `steps` along a sweep's line. */
WW_INLINE ww_node along(const sweep *s, int32_t steps, const bool diagonal) {
    int64_t length = s->length + steps * (diagonal ? WW_DIAGONAL : WW_STRAIGHT);
    return (ww_node){.length_and_work = (uint64_t)length << 8,
                     .point = advanced(s->from, ww_sweep_direction(s->kind, diagonal), steps),
                     .parent = s->node};
}

/* The step at which a sweep is level with the target; past any survey if it leads away. */
WW_INLINE uint32_t step_level_with(const sweep *s, ww_point target, const bool diagonal) {
    unsigned direction = ww_sweep_direction(s->kind, diagonal);
    int32_t down = (target.y - s->from.y) * ww_step_y[direction];
    int32_t across = (target.x - s->from.x) * ww_step_x[direction];
    return (uint32_t)(diagonal ? WW_MIN(down, across) : down);
}

/* `level` is in line with the target. A jump point between them will try again. */
static void try_target(jumps *j, const ww_node *level) {
    int32_t dx = j->target.x - level->point.x, dy = j->target.y - level->point.y;
    unsigned heading = dx > 0 ? 0 : dx < 0 ? 2 : dy > 0 ? 1 : 3;
    int64_t length = ww_node_length(level) + abs(dx + dy) * WW_STRAIGHT;
    if (length < j->best_length &&
        abs(dx + dy) <= ww_cast_ray(j->lanes, heading, level->point).length) {
        j->best_length = length;
        j->best_node = level->parent;
    }
}

/* Stage 1: takes the best nodes from the queue, and lists their sweeps. Returns how many nodes. */
WW_INLINE size_t choose(jumps *j, size_t most, size_t *sweep_count, const bool diagonal) {
    ww_frontier *frontier = &j->frontier;
    uint64_t bucket = frontier->lowest, last_bucket = (uint64_t)j->best_length >> WW_BUCKET_SHIFT;
    size_t taken = 0, count = 0;
    for (; taken < most && (bucket = ww_next_bucket(frontier, bucket)) <= last_bucket; taken++) {
        frontier->lowest = taken ? frontier->lowest : bucket;
        uint32_t number = ww_frontier_take(frontier, bucket);
        const ww_node *node = &frontier->nodes.items[number];
        int64_t length = ww_node_length(node);
        uint8_t work = (uint8_t)node->length_and_work;
        if (j->best_node && length + estimate(node->point, j->target, diagonal) >= j->best_length)
            continue;
        for (unsigned kinds = work & 0xf; kinds; kinds &= kinds - 1)
            j->sweeps[count++] = (sweep){length, node->point, number, ww_lowest_bit(kinds), work};
    }
    *sweep_count = count;
    return taken;
}

/* Lists the set bits of `live`, four at a time so that the usual few need no loop. */
WW_INLINE uint16_t *list_rays(uint16_t *rays, size_t index, uint64_t live) {
    uint16_t *end = rays + ww_count_bits(live);
    do {
        for (int i = 0; i < 4; i++, live &= live - 1)
            *rays++ = (uint16_t)(index << 6 | ww_lowest_bit(live | UINT64_C(1) << 63));
    } while (live);
    return end;
}

/* Stage 2: surveys each sweep and lists its live rays. Returns how many. A line that goes on past
 * its survey becomes a node, so that it waits its turn. */
WW_INLINE size_t survey(jumps *j, size_t sweep_count, const bool diagonal) {
    uint16_t *rays = j->rays;
    for (size_t i = 0; i < sweep_count; i++) {
        const sweep *s = &j->sweeps[i];
        ww_survey seen = j->atlas ? ww_look_up_survey(j->atlas, s->kind, s->from)
                                  : ww_walk_survey(j->lanes, s->kind, s->from, diagonal);
        uint32_t on_line = seen.last ^ (seen.last - 1), steps = ww_count_bits(on_line);
        j->steps_walked[diagonal] += steps;
        if (!diagonal) {
            seen.live[0] &= ~(s->work >> (4 + s->kind) & 1U);
            seen.live[1] &= ~(s->work >> (4 + (s->kind ^ 2)) & 1U);
        }
        rays =
            list_rays(rays, i, (seen.live[0] & on_line) | (uint64_t)(seen.live[1] & on_line) << 32);
        uint32_t level = step_level_with(s, j->target, diagonal);
        if (WW_UNLIKELY(level < steps))
            try_target(j, (ww_node[]){along(s, (int32_t)level, diagonal)});
        if (WW_UNLIKELY(!seen.last)) {
            ww_node *rest = &j->offers.items[j->offers.count++];
            *rest = along(s, WW_SURVEY_STEPS, diagonal);
            rest->length_and_work |= 1U << s->kind;
        }
    }
    return (size_t)(rays - j->rays);
}

/* Stage 3: casts the rays, and lists the jump points at their ends. */
WW_INLINE void cast(jumps *j, size_t ray_count, const bool diagonal) {
    ww_node *offer = j->offers.items + j->offers.count;
    for (size_t i = 0; i < ray_count; i++) {
        unsigned code = j->rays[i];
        const sweep *s = &j->sweeps[code >> 6];
        unsigned heading = (s->kind + (code >> 5 & 1) * (2 - diagonal)) % WW_HEADINGS;
        ww_node node = along(s, code % WW_SURVEY_STEPS, diagonal);
        ww_ray ray = ww_cast_ray(j->lanes, heading, node.point);
        node.point = advanced(node.point, 2 * heading, ray.length);
        node.length_and_work += (uint64_t)(ray.length * WW_STRAIGHT) << 8 |
                                work_at_jump_point[diagonal][heading][ray.openings];
        __builtin_prefetch(&j->frontier.slots[ww_first_slot(&j->frontier, node.point)]);
        *offer = node;
        offer += ray.openings != 0;
    }
    j->offers.count = (size_t)(offer - j->offers.items);
}

/* With landmarks a priority can fall a little along a route, but must not fall out of the queue. */
WW_INLINE int64_t priority(const jumps *j, const ww_node *node, const bool diagonal) {
    int64_t length = ww_node_length(node),
            plain = length + estimate(node->point, j->target, diagonal);
    if (!j->guide.heights)
        return plain;
    int64_t guided =
        length + (int64_t)ww_guide_estimate(&j->guide, ww_cell_at(j->ground, node->point));
    return WW_MAX(WW_MAX(plain, guided), (int64_t)(j->frontier.lowest << WW_BUCKET_SHIFT));
}

/* Stage 4: queues those that are new or improved. */
WW_INLINE bool queue(jumps *j, const ww_allocator *allocator, const bool diagonal) {
    size_t count = j->offers.count;
    j->offers.count = 0;
    if (!ww_frontier_has_room(&j->frontier, count) &&
        !ww_frontier_grow(&j->frontier, allocator, count))
        return false;
    for (const ww_node *node = j->offers.items; count--; node++)
        ww_frontier_offer(&j->frontier, node, priority(j, node, diagonal));
    return true;
}

/* Expanding many at once is wasted on a search that would soon have ended, or that has few to
 * choose from. The count ignores slices, so that slicing changes a route as little as it can. */
WW_INLINE size_t how_many_at_once(const ww_search *search, const jumps *j) {
    size_t by_age = (size_t)WW_MIN(1 + search->expanded / 8, MOST_AT_ONCE);
    return WW_MIN(by_age, (j->frontier.queued + 3) / 4);
}

WW_INLINE bool expand(ww_search *search, jumps *j, uint64_t nodes, const bool diagonal) {
    const ww_allocator *allocator = &search->grid->host.allocator;
    for (uint64_t stop_at = search->expanded + nodes; search->expanded < stop_at;) {
        size_t most = (size_t)WW_MIN(how_many_at_once(search, j), stop_at - search->expanded);
        size_t sweep_count, taken = choose(j, most, &sweep_count, diagonal);
        if (taken == 0) {
            search->outcome = j->best_node ? WW_FOUND : WW_UNREACHABLE;
            break;
        }
        search->expanded += taken;
        if (!WW_RESERVE(allocator, &j->offers, sweep_count * (2 * WW_SURVEY_STEPS + 1)))
            return false;
        cast(j, survey(j, sweep_count, diagonal), diagonal);
        if (!queue(j, allocator, diagonal))
            return false;
    }
    return true;
}

static bool is_diagonal(const ww_search *search) {
    return search->options.movement.neighbors == 8;
}

WW_INLINE bool expand_either_way(ww_search *search, jumps *j, uint64_t nodes) {
    return is_diagonal(search) ? expand(search, j, nodes, true) : expand(search, j, nodes, false);
}

#if WW_HAVE_AVX2
WW_TARGET_AVX2 static bool expand_avx2(ww_search *search, jumps *j, uint64_t nodes) {
    return expand_either_way(search, j, nodes);
}
#endif

static bool expand_quickest(ww_search *search, jumps *j, uint64_t nodes) {
#if WW_HAVE_AVX2
    if (ww_use_avx2(&search->grid->host))
        return expand_avx2(search, j, nodes);
#endif
    return expand_either_way(search, j, nodes);
}

/* An atlas is made once walking has cost as much, so a single short query never pays for one. */
static void consider_atlas(jumps *j, bool diagonal, const ww_allocator *allocator) {
    j->atlas = atomic_load(&j->lanes->atlases[diagonal]);
    if (!j->atlas && j->steps_walked[diagonal] >= ww_atlas_price(j->lanes, diagonal))
        j->atlas = ww_atlas_of(j->lanes, diagonal, allocator);
}

/* Traces each node that is new since `first`. */
static bool trace_nodes(ww_search *search, const jumps *j, size_t first) {
    const ww_node *nodes = j->frontier.nodes.items;
    for (size_t i = first; search->options.trace && i < j->frontier.nodes.count; i++)
        if (!ww_trace(search, nodes[i].point, nodes[nodes[i].parent ? nodes[i].parent : i].point))
            return false;
    return search->outcome != WW_FOUND || ww_same_point(j->target, nodes[j->best_node].point) ||
           ww_trace(search, j->target, nodes[j->best_node].point);
}

static bool advance(ww_search *search, void *state, uint64_t nodes) {
    jumps *j = state;
    consider_atlas(j, is_diagonal(search), &search->grid->host.allocator);
    size_t known = j->frontier.nodes.count;
    return expand_quickest(search, j, nodes) && trace_nodes(search, j, known);
}

static bool runs_backward(const ww_search *search) {
    return search->goals.points.count > 1;
}

static bool begin(ww_search *search, void *state) {
    jumps *j = state;
    const ww_allocator *allocator = &search->grid->host.allocator;
    const ww_points *goals = &search->goals.points;
    const ww_point *sources = runs_backward(search) ? goals->items : &search->from;
    bool diagonal = is_diagonal(search);
    j->target = runs_backward(search) ? search->from : goals->items[0];
    j->ground = search->ground;
    j->guide = ww_search_guide(search, &j->target, 1);
    j->guide.unit *= WW_STRAIGHT / search->ground->usual_cost;
    j->best_length = INT64_MAX;
    j->best_node = 0;
    j->offers.count = 0;
    if (!(j->lanes = ww_lanes_of(search->ground)))
        return false;
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < goals->count; i++) {
        least = WW_MIN(least, estimate(sources[i], j->target, diagonal));
        if (!WW_APPEND(allocator, &j->offers,
                       (ww_node){.length_and_work = ALL_SWEEPS(diagonal), .point = sources[i]}))
            return false;
    }
    ww_frontier_reset(&j->frontier, least);
    return queue(j, allocator, diagonal) && trace_nodes(search, j, 1);
}

/* Writes the route from `end`, which was reached from `node`, back to a source. */
static bool write_back(ww_search *search, const jumps *j, ww_point end, uint32_t node) {
    const ww_allocator *allocator = &search->grid->host.allocator;
    const ww_node *nodes = j->frontier.nodes.items;
    for (; node; end = nodes[node].point, node = nodes[node].parent) {
        ww_point from = nodes[node].point, turn = {from.x, end.y};
        if (is_diagonal(search)) {
            int32_t steps = WW_MIN(abs(end.x - from.x), abs(end.y - from.y));
            turn = (ww_point){from.x + ww_sign(end.x - from.x) * steps,
                              from.y + ww_sign(end.y - from.y) * steps};
        }
        if (!ww_extend_route(allocator, &search->points, end) ||
            !ww_extend_route(allocator, &search->points, turn))
            return false;
    }
    return ww_extend_route(allocator, &search->points, end);
}

static bool write_route(ww_search *search, void *state) {
    const jumps *j = state;
    ww_point end = j->best_node ? j->target : search->from;
    uint32_t before = j->best_node;
    ww_closest closest = ww_closest_to(&search->goals);
    for (size_t i = 1; !j->best_node && !runs_backward(search) && i < j->frontier.nodes.count; i++)
        if (ww_consider(&closest, j->frontier.nodes.items[i].point)) {
            end = closest.point;
            before = j->frontier.nodes.items[i].parent;
        }
    if (!write_back(search, j, end, before))
        return false;
    if (!runs_backward(search))
        ww_reverse_route(&search->points);
    return true;
}

static void release(void *state, const ww_allocator *allocator) {
    jumps *j = state;
    ww_frontier_release(&j->frontier, allocator);
    ww_release(allocator, j->offers.items);
}

const ww_engine ww_jump_engine = {sizeof(jumps), WW_SLOT_JUMPS, begin,
                                  advance,       write_route,   release};
