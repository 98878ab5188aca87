/* Block A* (Yap, Burch, Holte and Schaeffer): the fast engine for flat maps whose costs are simple
 * multiples of the cheapest. It queues tiles, not cells, by the best cell that a neighbour has
 * improved, and relaxes a whole tile at a time.
 *
 * Its costs are 31-bit numbers. It gives up, to the bucket engine, if one does not fit them, and if
 * it finds no route, since there may be one beyond their range. */
#include "base/cpu.h"
#include "base/heap.h"
#include "grid/heuristic.h"
#include "grid/search.h"
#include "grid/tiles/tile_cache.h"

#define NOT_QUEUED UINT32_MAX

/* A tile that this query has reached. */
typedef struct reached_tile {
    uint32_t number, priority;
    ww_tile_border estimates;
} reached_tile;

typedef struct block_astar {
    ww_tile_cache cache;
    ww_heuristic heuristic;
    int32_t *labels; /* see tile.h; row by row, to the end of the last tiles */
    size_t stride;
    uint32_t *places; /* for each tile, its place in `reached` from 1, or 0 */
    WW_LIST(reached_tile) reached;
    ww_heap queue;
    int32_t is_exact;
    int32_t best_label; /* of a goal */
    ww_point end;
} block_astar;

static int32_t *label_at(const block_astar *state, ww_point cell) {
    return &state->labels[(size_t)cell.y * state->stride + (size_t)cell.x];
}

/* ---- The queue ---- */

/* A little less than the estimate, since the steps are rounded. Two such numbers add up to less
 * than NOT_QUEUED. */
WW_INLINE int32_t scaled_estimate(const block_astar *state, double estimate) {
    double scaled = estimate * (state->cache.scale * (1 - 2e-7));
    return (int32_t)WW_MIN(scaled, WW_TILE_RANGE);
}

WW_INLINE void estimate_border(const block_astar *state, reached_tile *tile) {
    enum { CELLS = WW_SIDES * WW_TILE_SIDE };
    const ww_grid *grid = state->cache.steps.grid;
    const ww_cell_id first = ww_cell_at(grid, ww_tile_origin(&state->cache, tile->number));
    ww_cell_id cells[CELLS];
    double estimates[CELLS] = {0};
    for (uint32_t i = 0; i < WW_TILE_SIDE; i++) {
        cells[WW_TOP * WW_TILE_SIDE + i] = first + i;
        cells[WW_BOTTOM * WW_TILE_SIDE + i] = first + i + WW_TILE_PITCH * grid->stride;
        cells[WW_WEST_SIDE * WW_TILE_SIDE + i] = first + i * grid->stride;
        cells[WW_EAST_SIDE * WW_TILE_SIDE + i] = first + i * grid->stride + WW_TILE_PITCH;
    }
    if (state->cache.steps.movement.hex)
        ww_add_estimates(&state->heuristic, 1, cells, CELLS, estimates, WW_HEXES);
    else
        ww_add_estimates(&state->heuristic, 1, cells, CELLS, estimates, WW_SQUARES);
    for (int side = 0; side < WW_SIDES; side++)
        for (int i = 0; i < WW_TILE_SIDE; i++)
            tile->estimates.cells[side][i] =
                scaled_estimate(state, estimates[side * WW_TILE_SIDE + i]);
}

WW_INLINE bool push(block_astar *state, uint32_t number, uint32_t priority) {
    const ww_allocator *allocator = &state->cache.steps.grid->host.allocator;
    if (!state->places[number]) {
        if (!WW_RESERVE(allocator, &state->reached, state->reached.count + 1))
            return false;
        reached_tile *fresh = &state->reached.items[state->reached.count++];
        state->places[number] = (uint32_t)state->reached.count;
        fresh->number = number;
        fresh->priority = NOT_QUEUED;
        fresh->estimates.cells[0][0] = -1; /* until its first visit */
    }
    reached_tile *tile = &state->reached.items[state->places[number] - 1];
    if (priority >= tile->priority)
        return true;
    tile->priority = priority;
    return ww_heap_push(allocator, &state->queue, priority, number);
}

/* Gives a cell a better label from outside any tile. */
static bool improve(block_astar *state, ww_point cell, int32_t label) {
    double estimate = ww_estimate(&state->heuristic, ww_cell_at(state->cache.steps.grid, cell));
    uint32_t priority =
        (uint32_t)(WW_TILE_RANGE - label) + (uint32_t)scaled_estimate(state, estimate);
    ww_rect tiles = ww_tiles_holding(&state->cache, cell);
    for (int32_t y = tiles.least.y; y <= tiles.most.y; y++)
        for (int32_t x = tiles.least.x; x <= tiles.most.x; x++)
            if (!push(state, (uint32_t)y * state->cache.columns + (uint32_t)x, priority))
                return false;
    *label_at(state, cell) = label; /* only now is it sure to be cleared again */
    return true;
}

/* Queues the tiles that share an improved cell with this one. */
WW_INLINE bool push_neighbors(block_astar *state, const reached_tile *tile,
                              const ww_tile_border *improved) {
    uint32_t priorities[WW_SIDES][WW_TILE_SIDE], least[WW_SIDES];
    for (int side = 0; side < WW_SIDES; side++) {
        least[side] = NOT_QUEUED;
#pragma GCC unroll 1 /* left as a loop, it is vectorised */
        for (int i = 0; i < WW_TILE_SIDE; i++) {
            int32_t label = improved->cells[side][i];
            priorities[side][i] =
                ((uint32_t)(WW_TILE_RANGE - label) + (uint32_t)tile->estimates.cells[side][i]) |
                -(uint32_t)(label == 0);
            least[side] = WW_MIN(least[side], priorities[side][i]);
        }
    }
    const uint32_t around[WW_DIRECTIONS] = {
        least[WW_EAST_SIDE], priorities[WW_BOTTOM][WW_TILE_PITCH],
        least[WW_BOTTOM],    priorities[WW_BOTTOM][0],
        least[WW_WEST_SIDE], priorities[WW_TOP][0],
        least[WW_TOP],       priorities[WW_TOP][WW_TILE_PITCH]};
    const uint32_t columns = state->cache.columns, x = tile->number % columns,
                   y = tile->number / columns;
    unsigned ways = 0;
    for (unsigned direction = 0; direction < WW_DIRECTIONS; direction++)
        ways |= (unsigned)(around[direction] != NOT_QUEUED) << direction;
    for (; ways; ways &= ways - 1) {
        unsigned direction = ww_lowest_bit(ways);
        uint32_t to_x = x + (uint32_t)ww_step_x[direction],
                 to_y = y + (uint32_t)ww_step_y[direction];
        if (to_x < columns && to_y < state->cache.rows &&
            !push(state, to_y * columns + to_x, around[direction]))
            return false;
    }
    return true;
}

/* ---- Searching ---- */

/* At least 1, so that labels fall along every route and it can be traced back. */
static int32_t scaled_edge(block_astar *state, const ww_edge *edge) {
    int32_t cost = ww_scaled_cost(edge->cost, state->cache.scale, &state->is_exact);
    return WW_MAX(cost, 1);
}

static bool follow_links_from(block_astar *state, ww_cell_id cell) {
    const ww_grid *grid = state->cache.steps.grid;
    int32_t label = *label_at(state, ww_point_of(grid, cell));
    if (!label)
        return true;
    ww_edges edges = ww_edges_of(&state->cache.steps, cell, false);
    edges.directions = 0;
    for (ww_edge edge; ww_next_edge(&edges, &edge);) {
        ww_point to = ww_point_of(grid, edge.cell);
        int32_t offer = label - scaled_edge(state, &edge);
        if (offer > *label_at(state, to) && !improve(state, to, offer))
            return false;
    }
    return true;
}

static bool follow_links(block_astar *state, ww_point origin) {
    const ww_grid *grid = state->cache.steps.grid;
    uint64_t on_map = ww_low_bits(WW_MIN(grid->width - origin.x, WW_TILE_SIDE));
    for (int32_t y = origin.y; y < WW_MIN(origin.y + WW_TILE_SIDE, grid->height); y++) {
        ww_cell_id first = ww_cell_at(grid, (ww_point){origin.x, y});
        for (uint64_t left = ww_bits_from(grid->links->has_link[0], first) & on_map; left;
             left &= left - 1)
            if (!follow_links_from(state, first + ww_lowest_bit(left)))
                return false;
    }
    return true;
}

static void look_at_goals(const ww_search *search, block_astar *state, ww_point origin) {
    const ww_grid_goals *goals = &search->goals;
    ww_point gap = ww_gap_to_box(&goals->box, origin);
    for (size_t i = 0; WW_MAX(gap.x, gap.y) < WW_TILE_SIDE && i < goals->points.count; i++)
        if (*label_at(state, goals->points.items[i]) > state->best_label) {
            state->end = goals->points.items[i];
            state->best_label = *label_at(state, state->end);
        }
}

WW_INLINE bool visit(ww_search *search, block_astar *state, reached_tile *reached) {
    const ww_tile *tile = ww_cached_tile(&state->cache, reached->number);
    if (!tile) {
        state->is_exact = false;
        return true;
    }
    reached->priority = NOT_QUEUED;
    search->expanded += (uint64_t)WW_TILE_PITCH * WW_TILE_PITCH;
    if (reached->estimates.cells[0][0] < 0)
        estimate_border(state, reached);
    ww_point origin = ww_tile_origin(&state->cache, reached->number);
    ww_tile_border improved;
    ww_relax_tile(&search->ground->host, tile, label_at(state, origin), state->stride, &improved);
    look_at_goals(search, state, origin);
    return push_neighbors(state, reached, &improved) &&
           (!search->ground->links || follow_links(state, origin));
}

WW_INLINE bool visit_tiles(ww_search *search, block_astar *state, uint64_t nodes) {
    for (uint64_t stop_at = search->expanded + nodes;
         state->is_exact && state->queue.count &&
         (!state->best_label ||
          state->queue.items[0].key < (uint64_t)(WW_TILE_RANGE - state->best_label));) {
        if (search->expanded >= stop_at)
            return true;
        ww_heap_entry entry = ww_heap_pop(&state->queue);
        reached_tile *tile = &state->reached.items[state->places[entry.value] - 1];
        if (entry.key == tile->priority && !visit(search, state, tile))
            return false;
    }
    if (state->is_exact && state->best_label)
        search->outcome = WW_FOUND;
    else
        ww_hand_over(search);
    return true;
}

#if WW_HAVE_AVX2
WW_TARGET_AVX2 static bool visit_tiles_avx2(ww_search *search, block_astar *state, uint64_t nodes) {
    return visit_tiles(search, state, nodes);
}
#endif

static bool advance(ww_search *search, void *state, uint64_t nodes) {
#if WW_HAVE_AVX2
    if (ww_use_avx2(&search->ground->host))
        return visit_tiles_avx2(search, state, nodes);
#endif
    return visit_tiles(search, state, nodes);
}

static bool clear_labels(block_astar *state, const ww_allocator *allocator) {
    const size_t columns = state->cache.columns, rows = state->cache.rows;
    state->stride = columns * WW_TILE_PITCH + 1;
    if (!state->labels)
        state->labels = ww_allocate_zeroed(allocator, state->stride * (rows * WW_TILE_PITCH + 1),
                                           sizeof *state->labels);
    if (!state->places)
        state->places = ww_allocate_zeroed(allocator, columns * rows, sizeof *state->places);
    if (!state->labels || !state->places)
        return false;
    while (state->reached.count) {
        uint32_t number = state->reached.items[--state->reached.count].number;
        int32_t *first = label_at(state, ww_tile_origin(&state->cache, number));
        for (size_t y = 0; y < WW_TILE_SIDE; y++)
            memset(first + y * state->stride, 0, WW_TILE_SIDE * sizeof *first);
        state->places[number] = 0;
    }
    return true;
}

static bool begin(ww_search *search, void *memory) {
    block_astar *state = memory;
    const ww_movement *movement = &search->options.movement;
    uint64_t version = search->grid->step_edits + search->clearance.rebuilds;
    if (!ww_tile_cache_update(&state->cache, search->ground, version, movement) ||
        !clear_labels(state, &search->grid->host.allocator))
        return false;
    ww_make_heuristic(&state->heuristic, search->ground, movement, search->goals.points.items,
                      search->goals.points.count, false);
    state->queue.count = 0;
    state->best_label = 0;
    state->is_exact = true;
    return improve(state, search->from, WW_TILE_RANGE);
}

/* ---- The route ---- */

/* Of `edges`, which enter a cell, finds one that gives it its label or a better one. */
static bool find_parent(block_astar *state, ww_edges edges, int32_t label, ww_edge *parent) {
    while (ww_next_edge(&edges, parent))
        if (*label_at(state, ww_point_of(state->cache.steps.grid, parent->cell)) -
                scaled_edge(state, parent) >=
            label)
            return true;
    return false;
}

static ww_point closest_reached(const ww_search *search, const block_astar *state) {
    ww_grid_closest closest = ww_closest_to(&search->goals);
    for (size_t i = 0; i < state->reached.count; i++) {
        ww_point origin = ww_tile_origin(&state->cache, state->reached.items[i].number);
        for (int place = 0; place < WW_TILE_SIDE * WW_TILE_SIDE; place++) {
            ww_point cell = {origin.x + place % WW_TILE_SIDE, origin.y + place / WW_TILE_SIDE};
            if (*label_at(state, cell))
                ww_update_closest(&closest, cell);
        }
    }
    return closest.point;
}

/* Traces the route back, and keeps its direction wherever that is as cheap. */
static bool write_route(ww_search *search, void *memory) {
    block_astar *state = memory;
    const ww_grid *grid = search->ground;
    ww_point at = state->best_label ? state->end : closest_reached(search, state);
    search->every_cell = search->options.movement.hex != WW_HEX_NONE;
    for (ww_edge parent = {.direction = WW_NO_STEP};; at = ww_point_of(grid, parent.cell)) {
        if (!WW_APPEND(&grid->host.allocator, &search->points, at))
            return false;
        ww_edges all = ww_edges_of(&state->cache.steps, ww_cell_at(grid, at), true),
                 straight_on = all;
        straight_on.directions &= 1U << parent.direction;
        if (!find_parent(state, straight_on, *label_at(state, at), &parent) &&
            !find_parent(state, all, *label_at(state, at), &parent))
            break; /* at the start */
        search->every_cell |= parent.direction == WW_BY_LINK;
    }
    ww_reverse_route(&search->points);
    if (!search->every_cell)
        ww_keep_turning_points(&search->points);
    return true;
}

static void release(void *memory, const ww_allocator *allocator) {
    block_astar *state = memory;
    ww_tile_cache_release(&state->cache, allocator);
    ww_release(allocator, state->labels);
    ww_release(allocator, state->places);
    ww_release(allocator, state->reached.items);
    ww_release(allocator, state->queue.items);
}

const ww_engine ww_block_engine = {sizeof(block_astar), WW_SLOT_BLOCKS, begin, advance,
                                   write_route,         release};
