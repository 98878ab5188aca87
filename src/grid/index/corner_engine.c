/* A* from corner to corner, guided by landmarks: the engine for grids with too many corners for hub
 * labels. A plain search first climbs from the goal to the core; A* then climbs from the start and
 * crosses the core. The estimate is not quite consistent, so a corner that is improved is expanded
 * again. */
#include "grid/index/bucket_queue.h"
#include "grid/index/direct_routes.h"
#include "grid/search.h"

/* Narrow, because a great many routes on a grid are nearly as cheap as the best. */
#define BUCKETS_PER_STEP 8

#define UNIT_BITS 16

/* Untouched when zeroed, so lengths are kept as what they save on WW_MAX_LENGTH. */
typedef struct node {
    uint32_t saving;  /* of the best route from the start */
    uint32_t parent;  /* a corner, or WW_NO_CORNER for the start */
    uint32_t descent; /* the saving of its way down to the goal, if it has one */
    bool is_queued;
} node;

typedef struct engine_state {
    uint64_t index_changes; /* the grid's, when the memory below was made */
    node *nodes;
    ww_bucket_queue queue;
    uint32_t *below;    /* for each exit: the next corner on its way down, or WW_NO_CORNER */
    ww_word_list exits; /* the corners with a way down */
    ww_points16 chain;

    ww_landmark_bound alt;
    uint64_t unit; /* the guide's as a length, with UNIT_BITS more bits, rounded down */
    ww_point16 goal;
    uint32_t horizon; /* no queued priority is lower */
    ww_direct_route direct;
    uint32_t best_length,
        best_corner; /* its last; WW_NO_CORNER while the direct route is the best */
} engine_state;

static void release(void *state, const ww_allocator *allocator) {
    engine_state *engine = state;
    ww_release(allocator, engine->nodes);
    ww_release(allocator, engine->below);
    ww_bucket_queue_release(&engine->queue, allocator);
    ww_release(allocator, engine->exits.items);
    ww_release(allocator, engine->chain.items);
    *engine = (engine_state){0};
}

/* Makes every node untouched. */
static bool reset(engine_state *engine, const ww_grid *grid) {
    const ww_allocator *allocator = &grid->host.allocator;
    const ww_corner_graph *graph = &grid->index->graph;
    if (engine->index_changes == grid->index_changes) {
        for (size_t i = 0; i < engine->queue.entries.count; i++)
            engine->nodes[engine->queue.entries.items[i].value] = (node){0};
        for (size_t i = 0; i < engine->exits.count; i++)
            engine->nodes[engine->exits.items[i]] = (node){0};
        engine->exits.count = 0;
        return true;
    }
    release(engine, allocator);
    engine->nodes = ww_allocate_zeroed(allocator, graph->positions.count, sizeof *engine->nodes);
    engine->below = ww_allocate(allocator, graph->positions.count, sizeof *engine->below);
    if (!engine->nodes || !engine->below ||
        !ww_bucket_queue_init(&engine->queue, allocator,
                              graph->metric.straight / BUCKETS_PER_STEP + 1, ww_longest_leg(graph)))
        return false;
    engine->index_changes = grid->index_changes;
    return true;
}

WW_INLINE uint64_t estimate(const engine_state *engine, const ww_corner_graph *graph,
                            uint32_t corner) {
    uint64_t open = ww_leg_length(graph->metric, graph->positions.items[corner], engine->goal);
    /* Lengths are whole, so a bound on one may be rounded up. */
    uint64_t guided =
        ((uint64_t)ww_landmark_units(&engine->alt, corner) * engine->unit + (1 << UNIT_BITS) - 1) >>
        UNIT_BITS;
    return WW_MAX(open, guided);
}

/* `length` improves on the corner's. A priority beyond the ring's span merely comes up early. */
WW_INLINE bool improve(engine_state *engine, const ww_grid *grid, uint32_t corner, uint32_t length,
                       uint32_t parent) {
    const ww_corner_graph *graph = &grid->index->graph;
    uint64_t priority = length + estimate(engine, graph, corner);
    if (priority >= engine->best_length)
        return true;
    priority = WW_MIN(WW_MAX(priority, engine->horizon), engine->horizon + ww_longest_leg(graph));
    if (!ww_bucket_queue_push(&engine->queue, &grid->host.allocator, corner, (uint32_t)priority))
        return false;
    node *improved = &engine->nodes[corner];
    *improved = (node){WW_MAX_LENGTH - length, parent, improved->descent, true};
    if (length + (WW_MAX_LENGTH - improved->descent) < engine->best_length) {
        engine->best_length = length + (WW_MAX_LENGTH - improved->descent);
        engine->best_corner = corner;
    }
    return true;
}

/* Offers `corner` a way down to the goal. False if memory ran out. */
WW_INLINE bool offer_exit(engine_state *engine, const ww_grid *grid, uint32_t corner,
                          uint32_t length, uint32_t below) {
    const ww_allocator *allocator = &grid->host.allocator;
    node *exit = &engine->nodes[corner];
    if (length + exit->descent >= WW_MAX_LENGTH)
        return true;
    if (!exit->descent && !WW_APPEND(allocator, &engine->exits, corner))
        return false;
    exit->descent = WW_MAX_LENGTH - length;
    engine->below[corner] = below;
    return corner < grid->index->graph.core_count ||
           ww_bucket_queue_push(&engine->queue, allocator, corner, length);
}

/* Dijkstra's search from the goal's links, which stops at the core. */
static bool climb_from_goal(engine_state *engine, const ww_grid *grid) {
    const ww_corner_graph *graph = &grid->index->graph;
    while (engine->queue.waiting) {
        ww_bucket_entry top = ww_bucket_queue_pop(&engine->queue);
        if (top.key + engine->nodes[top.value].descent != WW_MAX_LENGTH)
            continue;
        const uint32_t *range = &graph->first_edge.items[top.value];
        for (uint32_t at = range[0]; at < range[1]; at++) {
            ww_corner_edge edge = graph->edges.items[at];
            if (!offer_exit(engine, grid, edge.corner, top.key + edge.length, top.value))
                return false;
        }
    }
    return true;
}

static bool aim(engine_state *engine, const ww_grid *grid, ww_route_end goal) {
    const ww_index *index = grid->index;
    double unit = index->landmarks.unit / index->floor_cost * index->graph.metric.straight;
    /* The metric's diagonal may be a little short. */
    engine->unit = (uint64_t)(WW_MIN(unit * (1 - 1e-6), WW_MAX_LENGTH) * (1 << UNIT_BITS));
    engine->alt = ww_landmark_bound_of(&index->landmarks);
    engine->goal = goal.position;
    ww_bucket_queue_restart(&engine->queue, 0);
    for (const uint32_t *link = goal.links; link < goal.links + goal.link_count; link++) {
        uint32_t leg =
            ww_leg_length(index->graph.metric, index->graph.positions.items[*link], goal.position);
        if (!offer_exit(engine, grid, *link, leg, WW_NO_CORNER))
            return false;
        ww_landmark_bound_add_goal(&engine->alt, *link,
                                   ((uint64_t)leg << UNIT_BITS) / (engine->unit + 1));
    }
    return climb_from_goal(engine, grid);
}

static bool begin(ww_search *search, void *state) {
    engine_state *engine = state;
    const ww_corner_graph *graph = &search->grid->index->graph;
    ww_point to = search->goals.points.items[0];
    ww_route_end start = ww_end_at(graph, search->from), goal = ww_end_at(graph, to);
    if (!reset(engine, search->grid) || !aim(engine, search->grid, goal))
        return false;
    engine->horizon = ww_leg_length(graph->metric, start.position, goal.position);
    engine->direct = ww_find_direct_route(graph, search->from, to);
    engine->best_length = engine->direct.length;
    engine->best_corner = WW_NO_CORNER;
    ww_bucket_queue_restart(&engine->queue, engine->horizon);
    for (uint32_t link = 0; goal.link_count && link < start.link_count; link++) {
        uint32_t corner = start.links[link];
        uint32_t leg = ww_leg_length(graph->metric, start.position, graph->positions.items[corner]);
        if (!improve(engine, search->grid, corner, leg, WW_NO_CORNER))
            return false;
    }
    return true;
}

WW_INLINE bool expand(engine_state *engine, const ww_grid *grid, uint32_t corner) {
    const ww_corner_graph *graph = &grid->index->graph;
    const ww_corner_edge *edge = graph->edges.items + graph->first_edge.items[corner];
    const ww_corner_edge *end = graph->edges.items + graph->first_edge.items[corner + 1];
    uint32_t so_far = WW_MAX_LENGTH - engine->nodes[corner].saving;
    for (; edge < end; edge++)
        if (so_far + edge->length + engine->nodes[edge->corner].saving < WW_MAX_LENGTH &&
            !improve(engine, grid, edge->corner, so_far + edge->length, corner))
            return false;
    return true;
}

static bool advance(ww_search *search, void *state, uint64_t nodes) {
    engine_state *engine = state;
    ww_bucket_queue *queue = &engine->queue;
    while (nodes && queue->waiting && engine->horizon < engine->best_length) {
        ww_bucket_entry top = ww_bucket_queue_pop(queue);
        engine->horizon = top.key >> queue->shift << queue->shift;
        if (!engine->nodes[top.value].is_queued)
            continue;
        engine->nodes[top.value].is_queued = false;
        search->expanded++;
        nodes--;
        if (!expand(engine, search->grid, top.value))
            return false;
    }
    if (!queue->waiting || engine->horizon >= engine->best_length)
        search->outcome = engine->best_length < WW_MAX_LENGTH ? WW_FOUND : WW_UNREACHABLE;
    return true;
}

/* For a search that was cut short: the corner closest to the goal, if it beats the start. */
static uint32_t closest_corner(const ww_search *search, const engine_state *engine, ww_point *end) {
    ww_grid_closest closest = ww_closest_to(&search->goals);
    ww_update_closest(&closest, search->from);
    uint32_t best = WW_NO_CORNER;
    for (size_t i = 0; i < engine->queue.entries.count; i++) {
        uint32_t corner = engine->queue.entries.items[i].value;
        if (ww_update_closest(&closest,
                              ww_from_point16(search->grid->index->graph.positions.items[corner])))
            best = corner;
    }
    *end = closest.point;
    return best;
}

/* Appends to `chain` the corners after `corner`, back along the edge that leads to it from `from`.
 */
static bool follow_back(const ww_grid *grid, uint32_t corner, uint32_t from, ww_points16 *chain) {
    const ww_corner_graph *graph = &grid->index->graph;
    uint32_t first = 0, end = 0;
    if (graph->first_bend.count) {
        uint32_t edge = graph->first_edge.items[from];
        while (graph->edges.items[edge].corner != corner)
            edge++;
        first = graph->first_bend.items[edge];
        end = graph->first_bend.items[edge + 1];
    }
    if (!WW_RESERVE(&grid->host.allocator, chain, chain->count + (end - first) + 1))
        return false;
    while (end > first)
        chain->items[chain->count++] = graph->bends.items[--end];
    chain->items[chain->count++] = graph->positions.items[from];
    return true;
}

/* Lists the corners from the start to `corner`, and if the goal was reached, down from there. */
static bool list_corners(engine_state *engine, const ww_grid *grid, uint32_t corner) {
    ww_points16 *chain = &engine->chain;
    if (!WW_APPEND(&grid->host.allocator, chain, grid->index->graph.positions.items[corner]))
        return false;
    for (uint32_t at = corner; engine->nodes[at].parent != WW_NO_CORNER;
         at = engine->nodes[at].parent)
        if (!follow_back(grid, at, engine->nodes[at].parent, chain))
            return false;
    ww_reverse_chain(chain, 0);
    if (corner != engine->best_corner)
        return true;
    for (uint32_t at = corner; engine->below[at] != WW_NO_CORNER; at = engine->below[at])
        if (!follow_back(grid, at, engine->below[at], chain))
            return false;
    return true;
}

static bool write_route(ww_search *search, void *state) {
    engine_state *engine = state;
    const ww_allocator *allocator = &search->grid->host.allocator;
    const ww_corner_graph *graph = &search->grid->index->graph;
    ww_point end = ww_from_point16(engine->goal);
    if (engine->best_length < WW_MAX_LENGTH && engine->best_corner == WW_NO_CORNER)
        return ww_write_turns(graph, allocator, search->from, engine->direct.leg, 2, end,
                              &search->points);
    uint32_t corner = engine->best_length < WW_MAX_LENGTH ? engine->best_corner
                                                          : closest_corner(search, engine, &end);
    engine->chain.count = 0;
    return (corner == WW_NO_CORNER || list_corners(engine, search->grid, corner)) &&
           ww_write_turns(graph, allocator, search->from, engine->chain.items, engine->chain.count,
                          end, &search->points);
}

const ww_engine ww_corner_engine = {sizeof(engine_state), WW_SLOT_CORNERS, begin, advance,
                                    write_route,          release};
