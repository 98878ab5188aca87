#include "voxel/plan/search.h"

#include <math.h>

#include "base/error.h"
#include "base/services.h"
#include "voxel/plan/dig_grid.h"
#include "voxel/plan/flying.h"
#include "voxel/world/chunk.h"

/* A place in or near a patch is packed as three fields of 10 bits: x, z and y, each counted from
 * the corner of the patch before. Adding an edge's shift moves all three. The low 3 bits of each
 * then tell the cell, and the next 2 the patch; a multiplication gathers them. */
enum { Z_FIELD = 10, Y_FIELD = 20, EACH_FIELD = 1 | 1 << Z_FIELD | 1 << Y_FIELD };

WW_INLINE uint32_t pack(int32_t x, int32_t y, int32_t z) {
    return (uint32_t)(x + z * (1 << Z_FIELD) + y * (1 << Y_FIELD));
}

WW_INLINE uint32_t cell_of(uint32_t packed) {
    return (packed & 7 * EACH_FIELD) * (1U << 20 | 1U << 13 | 1U << 6) >> 20 & 511;
}

WW_INLINE uint32_t patch_of(uint32_t packed) {
    return (packed >> 3 & 3 * EACH_FIELD) * (1U << 20 | 1U << 12 | 1U << 4) >> 20 & 63;
}

enum { MOST_NEW_TILES = WW_MAX_LIST, MOST_TILES = 1 << 22 };

void ww_astar_init(ww_astar *search, const ww_world *world) {
    search->allocator = &world->host.allocator;
    search->reader.world = search->goals.world = world;
}

void ww_astar_drop_walk_heuristic(ww_astar *search) {
    ww_walk_heuristic_destroy(search->allocator, search->walk_heuristic);
    search->walk_heuristic = NULL;
}

void ww_astar_release(ww_astar *search) {
    void *blocks[] = {
        search->labels.items, search->tiles.items,          search->best.items,
        search->prices.items, search->tile_numbers.entries, search->grid.items,
        search->chain.items,  search->states.items,         search->changes.items,
        search->nearby.items, search->copy.bytes,           search->expanded_labels.items};
    for (size_t i = 0; i < WW_COUNT(blocks); i++)
        ww_release(search->allocator, blocks[i]);
    ww_release(search->allocator, search->resource_labels.items);
    ww_release(search->allocator, search->recalled_costs.entries);
    ww_release(search->allocator, search->queue.others.items);
    ww_release(search->allocator, search->last_resorts.waiting.items);
    ww_sweep_release(search->allocator, &search->sweep);
    ww_shelf_release(search->allocator, &search->shelf);
    ww_bands_release(search->allocator, &search->bands);
    ww_goals_release(&search->goals);
    ww_dig_heuristic_release(search->allocator, &search->dig_heuristic);
    ww_block_heuristic_clear(search->allocator, &search->block_heuristic);
}

static void reset_work(ww_astar *search) {
    const ww_abilities *abilities = &search->model.abilities;
    search->has_grid = search->model.works;
    search->uses_bands = search->has_grid && search->greed == WW_NO_GREED && !search->records &&
                         !search->recalled_moves;
    search->grid.count = search->next_of_band = search->end_of_band = 0;
    ww_bands_clear(&search->bands);
    if (!search->has_grid)
        return;
    search->uses_grid = !abilities->extra.dig && !abilities->extra.place;
    search->allowed_work[false] = ww_work_allowed(abilities, false);
    search->allowed_work[true] = ww_work_allowed(abilities, abilities->place && !abilities->fly);
    if (abilities->fly && search->reader.edge_table)
        search->flight_edge =
            ww_edge_table_add(search->reader.edge_table, (ww_edge){.move = WW_MOVE_FLY});
    memset(search->work_edges, 0, sizeof search->work_edges);
}

void ww_astar_reset(ww_astar *search) {
    search->reader = ww_graph_reader_of(search->reader.world);
    search->labels.count = search->tiles.count = search->states.count = 1;
    search->best.count = WW_PATCH_CELLS;
    search->prices.count = search->changes.count = search->expanded_labels.count = 0;
    search->expanded = 0;
    reset_work(search);
    search->landmark_heuristic.landmarks = NULL;
    ww_cell_table_clear(&search->tile_numbers);
    ww_cell_table_clear(&search->recalled_costs);
    search->resource_labels.count = 0;
    ww_astar_abandon_copy(search);
    ww_queue_clear(&search->queue);
    ww_sweep_reset(&search->sweep);
    ww_shelf_clear(&search->shelf);
    search->last_resorts.waiting.count = search->last_resorts.listed = 0;
    search->last_resorts.due = search->recalled_moves ? UINT32_MAX : 0;
    search->out_of_memory = !WW_RESERVE(search->allocator, &search->states, 1) ||
                            !WW_RESERVE(search->allocator, &search->labels, 1);
    if (!search->out_of_memory)
        search->states.items[0] = (ww_label_state){0};
}

void ww_astar_reset_without_goal(ww_astar *search, uint32_t max_cost) {
    search->greed = WW_NO_GREED;
    search->bias = (ww_goal_bias){0};
    search->max_cost = max_cost;
    search->bounds = search->work_bounds = ww_whole_world;
    search->counts_blocks = search->records = true;
    search->lookback = UINT32_MAX;
    search->recalled_moves = 0;
    search->timer = (ww_timer){0};
    bool set = ww_goals_set(&search->goals, &search->model, NULL, 0);
    ww_dig_heuristic_reset(&search->dig_heuristic, &search->goals, &search->model, 0);
    ww_block_heuristic_clear(search->allocator, &search->block_heuristic);
    ww_astar_reset(search);
    search->out_of_memory |= !set;
}

void ww_astar_refresh(ww_astar *search) {
    search->landmark_heuristic.landmarks = NULL;
    search->out_of_memory |= search->reader.out_of_memory;
    search->reader = ww_graph_reader_of(search->reader.world);
    for (size_t i = 1; i < search->tiles.count; i++) {
        ww_astar_tile *tile = &search->tiles.items[i];
        tile->patch = ww_patch_at(tile->patch.corner);
        tile->costs_checked = tile->goals_checked = tile->sky_checked = false;
        tile->landmark_rows = NULL;
    }
}

static bool reserve_tiles(ww_astar *search, size_t more) {
    size_t count = search->tiles.count + more;
    return count <= MOST_TILES && WW_RESERVE(search->allocator, &search->tiles, count) &&
           WW_RESERVE(search->allocator, &search->best, count * WW_PATCH_CELLS) &&
           (!search->has_grid ||
            WW_RESERVE(search->allocator, &search->grid, count * WW_PATCH_CELLS));
}

uint32_t ww_astar_locate(ww_astar *search, ww_cell cell) {
    ww_cell corner = ww_patch_corner(cell);
    uint32_t number = ww_cell_table_get(&search->tile_numbers, corner);
    if (!number) {
        number = (uint32_t)search->tiles.count;
        if (!reserve_tiles(search, 1) ||
            !ww_cell_table_set(search->allocator, &search->tile_numbers, corner, number)) {
            search->out_of_memory = true;
            return 0;
        }
        search->tiles.items[search->tiles.count++] = (ww_astar_tile){
            .patch = ww_patch_at(corner),
            .spans = search->walk_heuristic
                         ? ww_walk_heuristic_spans(search->walk_heuristic, corner)
                         : NULL,
            .landmark_rows = search->landmark_heuristic.landmarks
                                 ? ww_landmark_patch(search->landmark_heuristic.landmarks, corner)
                                 : NULL};
        memset(&search->best.items[search->best.count], 0, WW_PATCH_CELLS * sizeof(uint32_t));
        search->best.count += WW_PATCH_CELLS;
        search->tiles_made++;
        if (search->shelf.words.count)
            ww_unshelve(search, number);
        if (search->has_grid) {
            ww_dig_grid_fill(&search->grid.items[(size_t)number * WW_PATCH_CELLS], &search->reader,
                             &search->tiles.items[number].patch, &search->model);
            search->grid.count = search->best.count;
        }
    }
    return number * WW_PATCH_CELLS + ww_patch_cell(cell);
}

/* There is room for the label. */
WW_INLINE void queue_label(ww_astar *search, ww_label label, uint32_t estimate) {
    uint32_t number = (uint32_t)search->labels.count++;
    ww_label *queued = &search->labels.items[number];
    *queued = label;
    queued->flags |= estimate ? 0 : WW_LABEL_ZERO_ESTIMATE;
    bool in_wave = label.cost + estimate - search->sweep.low < search->sweep.wave_keys;
    if (!ww_queue_push(search->allocator, in_wave ? &search->sweep.wave : &search->queue,
                       label.cost + (in_wave ? 0 : estimate), number, &queued->next_in_queue))
        search->out_of_memory = true;
}

static double biased_distance(const ww_astar *search, ww_cell cell) {
    double square = ww_goals_distance(&search->goals, cell);
    if (!search->bias.shaft_share || square == INFINITY)
        return sqrt(square);
    ww_box column = {{cell.x, WW_WORLD_MIN_Y, cell.z}, {cell.x, WW_WORLD_MAX_Y, cell.z}};
    double across = ww_goals_distance_to_box(&search->goals, column);
    across = across <= square ? across : 0;
    return search->bias.shaft_share * (sqrt(square - across) + sqrt(across));
}

/* Nothing is dug from under water, so a dive only seems to lead toward a buried goal. */
static uint32_t biased_estimate(const ww_astar *search, const ww_label *label, ww_cell cell) {
    enum { AFLOAT_BLOCKS = 3, DIVING_BLOCKS = 16 };
    double blocks = fmin(biased_distance(search, cell), search->bias.range);
    uint32_t flags = ww_label_edge(search, label).flags;
    if (search->bias.seeks_shore && blocks > 0 && ww_label_is_offshore(search, label))
        return flags & WW_EDGE_TO_UNDER ? WW_MAX_ROUTE_COST / 2 : WW_MAX_ROUTE_COST / 4;
    if (search->bias.range < INFINITY && blocks > 0) {
        blocks += flags & WW_EDGE_TO_UNDER   ? DIVING_BLOCKS
                  : flags & WW_EDGE_TO_WATER ? AFLOAT_BLOCKS
                                             : 0;
    }
    return blocks < INFINITY ? (uint32_t)fmin(blocks * search->bias.per_block, WW_MAX_ROUTE_COST)
                             : 0;
}

/* The greater of `estimate` and the block heuristic's, for which it flags the label. */
WW_INLINE uint64_t raise_estimate(ww_astar *search, uint64_t estimate, ww_label *label,
                                  ww_cell cell) {
    if (WW_LIKELY(!search->block_heuristic.is_active))
        return estimate;
    bool is_final;
    uint32_t bound = ww_block_heuristic_at(&search->block_heuristic,
                                           &search->tiles.items[label->at / WW_PATCH_CELLS].bounds,
                                           cell, &is_final);
    label->flags = (label->flags & ~WW_LABEL_PROVISIONAL) | (is_final ? 0 : WW_LABEL_PROVISIONAL);
    return WW_MAX(estimate, bound);
}

/* A route that recalls its work may get back to any cell that it has dug without digging again. */
static uint32_t digging_left(ww_astar *search, const ww_label *label, ww_cell cell) {
    uint32_t least = ww_dig_heuristic_at(&search->dig_heuristic, cell);
    for (uint32_t history = search->recalled_moves ? ww_label_history(search, label) : 0;
         history;) {
        const ww_label_state *state = &search->states.items[history];
        for (uint32_t i = 0; i < state->change_count; i++) {
            uint32_t bound =
                ww_dig_heuristic_past(&search->dig_heuristic, &search->model, search->reader.world,
                                      search->changes.items[state->first_change + i].cell);
            least = WW_MIN(least, bound);
        }
        history = state->history;
    }
    return least;
}

void ww_astar_queue(ww_astar *search, ww_label label, ww_cell cell, int32_t feet) {
    uint64_t estimate = ww_astar_estimate(search, label.at, cell, feet);
    const uint32_t *rows = search->tiles.items[label.at / WW_PATCH_CELLS].landmark_rows;
    if (rows && rows[label.at % WW_PATCH_CELLS]) {
        uint32_t tighter = ww_landmark_estimate(&search->landmark_heuristic,
                                                rows[label.at % WW_PATCH_CELLS], cell);
        estimate = WW_MAX(estimate, tighter);
    }
    if (search->dig_heuristic.most)
        estimate += digging_left(search, &label, cell);
    estimate = raise_estimate(search, estimate, &label, cell);
    if (label.flags & WW_LABEL_FOR_WORK)
        estimate += WW_STOP_COST;
    estimate = ww_astar_key(search, label.cost, estimate) - label.cost;
    if (search->bias.per_block) {
        label.flags |= estimate ? 0 : WW_LABEL_ZERO_ESTIMATE;
        estimate += biased_estimate(search, &label, cell);
    }
    if (search->labels.count < INT32_MAX &&
        WW_RESERVE(search->allocator, &search->labels, search->labels.count + 1))
        queue_label(search, label, (uint32_t)WW_MIN(estimate, WW_MAX_ROUTE_COST));
    else
        search->out_of_memory = true;
}

void ww_astar_requeue(ww_astar *search, ww_label label) {
    ww_cell cell = ww_astar_cell(search, label.at);
    ww_astar_queue(search, label, cell,
                   cell.y * WW_SHAPE_UNITS + ww_label_edge(search, &label).fraction);
}

void ww_astar_queue_work(ww_astar *search, ww_label label, ww_cell cell, int32_t feet) {
    if (search->uses_bands) {
        uint64_t estimate = ww_goals_estimate(&search->goals, cell, feet);
        if (search->dig_heuristic.most)
            estimate += ww_dig_heuristic_at(&search->dig_heuristic, cell);
        estimate = raise_estimate(search, estimate, &label, cell);
        uint32_t key = label.cost + (uint32_t)WW_MIN(estimate, WW_MAX_ROUTE_COST);
        if (ww_bands_accept(&search->bands, key, search->queue.key)) {
            label.flags |= estimate ? 0 : WW_LABEL_ZERO_ESTIMATE;
            search->out_of_memory |= !ww_bands_push(search->allocator, &search->bands, key, label);
            return;
        }
    }
    ww_astar_queue(search, label, cell, feet);
}

static ww_priced_edge price_of(const ww_cost_model *model, ww_edge edge) {
    uint32_t cost = ww_edge_base_cost(model, edge);
    uint32_t needs_slow_path =
        WW_EDGE_PORTAL | (model->abilities.creative ? 0 : WW_EDGE_FROM_UNDER | WW_EDGE_TO_UNDER);
    bool is_far = edge.dy < -WW_PATCH_SIDE;
    if ((edge.flags & needs_slow_path) || ww_edge_damage(model, edge) || is_far)
        cost |= WW_NEEDS_SLOW_PATH;
    uint32_t air =
        (edge.flags & WW_EDGE_TO_UNDER) && !is_far ? ww_edge_air(model, edge) : UINT16_MAX;
    return (ww_priced_edge){cost,
                            pack(edge.dx, is_far ? 0 : edge.dy, edge.dz),
                            (int8_t)edge.dx,
                            (int8_t)edge.dz,
                            (uint16_t)WW_MIN(air, UINT16_MAX),
                            edge.dy * WW_SHAPE_UNITS + edge.fraction};
}

/* Makes sure that nothing moves in memory while a label is expanded, and that each edge has a
 * price. */
static WW_NOINLINE bool make_room(ww_astar *search) {
    const ww_edge_table *edge_table = search->reader.edge_table;
    size_t known = ww_edge_table_count(edge_table);
    if (search->labels.count >= INT32_MAX || !reserve_tiles(search, MOST_NEW_TILES) ||
        !WW_RESERVE(search->allocator, &search->labels, search->labels.count + WW_MAX_LIST) ||
        !WW_RESERVE(search->allocator, &search->prices, known)) {
        search->out_of_memory = true;
        return false;
    }
    for (; search->prices.count < known; search->prices.count++)
        search->prices.items[search->prices.count] =
            price_of(&search->model, edge_table->edges[search->prices.count]);
    return true;
}

WW_INLINE bool has_room(const ww_astar *search) {
    return search->labels.count + WW_MAX_LIST <= search->labels.capacity &&
           search->tiles.count + MOST_NEW_TILES <= search->tiles.capacity &&
           search->best.count + (size_t)MOST_NEW_TILES * WW_PATCH_CELLS <= search->best.capacity &&
           search->prices.count == ww_edge_table_count(search->reader.edge_table);
}

WW_NOINLINE uint32_t ww_astar_link_tile(ww_astar *search, ww_astar_tile *tile, uint32_t which) {
    ww_cell corner = tile->patch.corner;
    corner.x += ((int32_t)(which & 3) - 1) * WW_PATCH_SIDE;
    corner.z += ((int32_t)(which >> 2 & 3) - 1) * WW_PATCH_SIDE;
    corner.y += ((int32_t)(which >> 4) - 1) * WW_PATCH_SIDE;
    return tile->around[which] = ww_astar_locate(search, corner);
}

typedef struct gain {
    uint32_t at, edge;
} gain;

/* The inner loop: lowers the costs of the cells that the edges lead to, and lists those that it
 * lowered. Which they are cannot be predicted, so it does that without a branch. */
WW_INLINE size_t relax(ww_astar *search, uint32_t number, ww_cell cell, const ww_edge_id *edges,
                       bool skips_closed, gain gains[WW_MAX_LIST]) {
    uint32_t at = search->labels.items[number].at, spare = ~search->labels.items[number].cost;
    ww_astar_tile *tile = &search->tiles.items[at / WW_PATCH_CELLS];
    const ww_priced_edge *prices = search->prices.items;
    uint32_t *best = search->best.items;
    uint32_t place = pack(cell.x & 7, cell.y & 7, cell.z & 7) + WW_PATCH_SIDE * EACH_FIELD;
    size_t count = 0;
    for (const ww_edge_id *edge = edges + 1, *end = edge + edges[0]; edge < end; edge++) {
        ww_priced_edge price = prices[*edge];
        if (WW_UNLIKELY(price.cost >= WW_NEEDS_SLOW_PATH)) {
            if (price.cost != WW_FORBIDDEN)
                ww_astar_take_edge(search, number, cell, *edge);
            continue;
        }
        uint32_t target = place + price.shift, first = tile->around[patch_of(target)];
        if (WW_UNLIKELY(!first))
            first = ww_astar_link_tile(search, tile, patch_of(target));
        if (WW_UNLIKELY(!first))
            return 0;
        uint32_t to = first + cell_of(target), known = best[to], offered = spare - price.cost;
        if (skips_closed)
            offered &= (uint32_t)ww_astar_is_closed(search, to) - 1;
        best[to] = WW_MAX(known, offered);
        gains[count] = (gain){to, *edge};
        count += offered > known;
    }
    return count;
}

/* With `one_box` the estimate is worked out in line. */
WW_INLINE void expand_plainly(ww_astar *search, uint32_t number, ww_cell cell,
                              const ww_edge_id *edges, bool one_box) {
    gain gains[WW_MAX_LIST];
    size_t count = relax(search, number, cell, edges, !one_box && search->sweep.is_greedy, gains);
    const ww_label *from = &search->labels.items[number];
    uint32_t cost = from->cost, history = ww_label_history(search, from);
    for (size_t i = 0; i < count; i++) {
        const ww_priced_edge *price = &search->prices.items[gains[i].edge];
        ww_label to = {.at = gains[i].at,
                       .cost = cost + price->cost,
                       .parent = number,
                       .state = history,
                       .edge = (ww_edge_id)gains[i].edge};
        int32_t x = cell.x + price->dx, z = cell.z + price->dz,
                feet = cell.y * WW_SHAPE_UNITS + price->rise;
        if (one_box)
            queue_label(search, to,
                        ww_goal_box_estimate(&search->goals, search->goals.boxes, x, z, feet));
        else
            ww_astar_queue(search, to, (ww_cell){x, feet >> 5, z}, feet);
    }
}

static ww_walking expand_work(ww_astar *search, uint32_t number, ww_cell cell) {
    if (reserve_tiles(search, MOST_NEW_TILES))
        return ww_astar_expand_work(search, number, cell);
    search->out_of_memory = true;
    return WW_WALKS_NOWHERE;
}

static ww_walking put_off_work(ww_astar *search, uint32_t number, ww_cell cell) {
    ww_label copy = search->labels.items[number];
    copy.flags |= WW_LABEL_FOR_WORK;
    ww_astar_requeue(search, copy);
    return (copy.flags & WW_LABEL_WORKED) || ww_astar_has_work_near(search, &copy, cell)
               ? WW_WALKS_IN_CHANGED_WORLD
               : WW_WALKS_AS_CACHED;
}

/* The moves beyond walking. */
static ww_walking expand_with_grid(ww_astar *search, uint32_t number, ww_cell cell) {
    if (WW_UNLIKELY(search->model.abilities.fly)) {
        search->out_of_memory |= !reserve_tiles(search, MOST_NEW_TILES);
        if (search->out_of_memory || !ww_astar_expand_flight(search, number, cell))
            return WW_WALKS_NOWHERE;
        if (!search->allowed_work[true])
            return WW_WALKS_AS_CACHED;
    }
    return search->greed == WW_NO_GREED ? expand_work(search, number, cell)
                                        : put_off_work(search, number, cell);
}

bool ww_may_improve(void *site, ww_cell end) {
    const ww_jump_site *from = site;
    const ww_astar *search = from->search;
    const ww_astar_tile *tile = &search->tiles.items[from->tile];
    ww_cell corner = tile->patch.corner;
    bool is_linked = end.y >= corner.y - WW_PATCH_SIDE; /* as is all within reach, but long falls */
    uint32_t first =
        is_linked ? tile->around[ww_tile_link(end.x - corner.x, end.y - corner.y, end.z - corner.z)]
                  : 0;
    if (!first)
        first = ww_cell_table_get(&search->tile_numbers, ww_patch_corner(end)) * WW_PATCH_CELLS;
    const ww_goal_box here = {from->cell.x, from->cell.x, from->cell.z, from->cell.z, 0, 0};
    uint32_t least = from->cost + ww_goal_box_estimate(&search->goals, &here, end.x, end.z, 0);
    uint32_t at = first + ww_patch_cell(end);
    return !first || (~least > search->best.items[at] && !ww_astar_is_closed(search, at));
}

/* For a search that does not keep edges. Most jumps lead back to cells that it has passed. */
static const ww_edge_id *find_useful_edges(ww_astar *search, const ww_label *label, ww_cell cell) {
    ww_jump_site from = {search, label->at / WW_PATCH_CELLS, label->cost, cell};
    ww_find_wanted_edges(
        &(ww_mask_view){&search->reader, &search->tiles.items[from.tile].patch, cell, NULL},
        (ww_end_filter){.is_wanted = ww_label_history(search, label) ? NULL : ww_may_improve,
                        .user = &from});
    return search->reader.list;
}

WW_INLINE void expand(ww_astar *search, uint32_t number, ww_cell cell, bool one_box) {
    ww_walking walking = WW_WALKS_AS_CACHED;
    if (WW_UNLIKELY(search->has_grid)) {
        walking = expand_with_grid(search, number, cell);
        if (walking == WW_WALKS_NOWHERE)
            return;
    }
    const ww_label *label = &search->labels.items[number];
    ww_patch *patch = &search->tiles.items[label->at / WW_PATCH_CELLS].patch;
    const ww_edge_id *edges = walking != WW_WALKS_AS_CACHED ? NULL
                              : ww_astar_keeps_edges(search)
                                  ? ww_read_edges(&search->reader, patch, cell)
                                  : find_useful_edges(search, label, cell);
    if (WW_UNLIKELY(!edges || edges[0] == WW_NOT_CACHED || search->model.depends_on_place ||
                    (label->flags & (WW_LABEL_USES_RESOURCES | WW_LABEL_WORKED))))
        edges = ww_astar_expand_with_resources(search, number, cell, edges);
    if (edges && (WW_LIKELY(has_room(search)) || make_room(search)))
        expand_plainly(search, number, cell, edges, one_box);
}

static bool meets_unplaced_goal(ww_astar *search, uint32_t at, ww_cell cell) {
    ww_astar_tile *tile = &search->tiles.items[at / WW_PATCH_CELLS];
    if (WW_UNLIKELY(!tile->goals_checked)) {
        tile->lacks_goals = !ww_goals_may_be_met_in(&search->goals, ww_tile_box(tile));
        tile->goals_checked = true;
    }
    return !tile->lacks_goals && ww_goals_met(&search->goals, cell);
}

/* Appends those labels of the next band that have not been improved on. */
static bool open_band(ww_astar *search) {
    size_t first = search->labels.count, end = first + ww_bands_next_count(&search->bands);
    if (end >= INT32_MAX || !WW_RESERVE(search->allocator, &search->labels, end) ||
        !ww_bands_pop(search->allocator, &search->bands, search->tiles.count,
                      &search->labels.items[first]))
        return false;
    ww_label *labels = search->labels.items;
    size_t kept = first;
    for (size_t i = first; i < end; i++) {
        labels[kept] = labels[i];
        kept += search->best.items[labels[i].at] == ~labels[i].cost;
    }
    search->next_of_band = (uint32_t)first;
    search->labels.count = search->end_of_band = (uint32_t)kept;
    return true;
}

/* 0 unless the next label to expand is one of a band. */
WW_INLINE uint32_t next_of_band(ww_astar *search) {
    while (search->next_of_band == search->end_of_band) {
        if (!search->bands.count || ww_queue_peek(&search->queue) < search->bands.key)
            return 0;
        if (!open_band(search)) {
            search->out_of_memory = true;
            return 0;
        }
    }
    return search->next_of_band++;
}

/* Sets the next label, or 0 if none is left. False if other work had to come first. */
WW_INLINE bool next_of_queues(ww_astar *search, bool one_box, uint32_t *number) {
    if (search->sweep.is_on) {
        ww_queue *queue = ww_sweep_next(&search->sweep, &search->queue, search->expanded,
                                        !one_box && search->sweep.is_greedy);
        *number = queue ? ww_astar_pop(search, queue) : 0;
        return WW_LIKELY(*number) || !ww_sweep_advance(search);
    }
    *number = ww_astar_pop(search, &search->queue);
    return WW_LIKELY(*number && search->queue.key <= search->last_resorts.due) ||
           !ww_astar_take_last_resorts(search, *number);
}

/* What a sweep notes of a label that it expands. */
WW_INLINE void pass_label(ww_astar *search, uint32_t number) {
    const ww_label *label = &search->labels.items[number];
    if (WW_LIKELY(!(label->flags & WW_LABEL_USES_RESOURCES)))
        ww_patch_bits_add(&search->tiles.items[label->at / WW_PATCH_CELLS].closed,
                          label->at % WW_PATCH_CELLS);
    if (!(ww_label_edge(search, label).flags & (WW_EDGE_TO_WATER | WW_EDGE_PORTAL)))
        search->out_of_memory |= !WW_APPEND(
            search->allocator, &search->sweep.takeoffs[0],
            (ww_takeoff){label->at, number, .has_history = ww_label_history(search, label)});
}

/* Queues a provisional label again if its key has risen or may yet rise, and else settles it. */
static bool puts_off(ww_astar *search, uint32_t number, ww_cell cell, bool is_early) {
    uint32_t now = is_early ? search->bands.key : search->queue.key;
    ww_label label = search->labels.items[number];
    uint64_t key = label.cost + raise_estimate(search, 0, &label, cell);
    bool may_rise = key > now || ww_block_heuristic_lags(&search->block_heuristic, now);
    if (may_rise)
        ww_astar_requeue(search, label);
    else
        ww_astar_settle(search, number);
    return may_rise;
}

WW_INLINE ww_run_result run(ww_astar *search, uint64_t nodes, uint32_t *found, bool one_box) {
    for (uint64_t end = search->expanded + nodes;
         search->expanded < end && !ww_astar_failed(search);) {
        uint32_t number = search->uses_bands ? next_of_band(search) : 0;
        bool is_early = number;
        if (!is_early && !next_of_queues(search, one_box, &number)) {
            if (search->timer.is_up)
                break;
            continue;
        }
        if (!number)
            return WW_RUN_EXHAUSTED;
        const ww_label *label = &search->labels.items[number];
        if (!one_box && WW_UNLIKELY(label->flags & WW_LABEL_FOR_WORK)) {
            search->expanded++;
            expand_work(search, number, ww_astar_cell(search, label->at));
            continue;
        }
        if (ww_label_is_dominated(search, label))
            continue;
        ww_cell cell = ww_astar_cell(search, label->at);
        if (WW_UNLIKELY(label->cost > search->max_cost || !ww_astar_in_bounds(search, cell)))
            continue;
        if (!one_box && WW_UNLIKELY(label->flags & WW_LABEL_PROVISIONAL) &&
            puts_off(search, number, cell, is_early)) {
            if (ww_block_heuristic_lags(&search->block_heuristic, search->queue.key) ||
                ww_time_is_up(&search->timer, 1))
                break;
            continue;
        }
        bool at_goal =
            !one_box && search->goals.anywhere
                ? meets_unplaced_goal(search, label->at, cell)
                : (label->flags & WW_LABEL_ZERO_ESTIMATE) && ww_goals_met(&search->goals, cell);
        /* A band leaves early, so a label at a goal goes back in the queue under its own key. */
        if (WW_UNLIKELY(at_goal && is_early)) {
            ww_astar_requeue(search, *label);
            continue;
        }
        if (!one_box) {
            /* A greedy search keeps its bound without ever coming back to a cell. */
            if (search->greed != WW_NO_GREED && !search->sweep.is_on &&
                !(label->flags & WW_LABEL_USES_RESOURCES))
                search->best.items[label->at] = UINT32_MAX;
            if (search->records && !WW_APPEND(search->allocator, &search->expanded_labels, number))
                search->out_of_memory = true;
        }
        if (search->sweep.is_on)
            pass_label(search, number);
        search->expanded++;
        if (!at_goal || !(ww_label_edge(search, label).flags & WW_EDGE_PORTAL))
            expand(search, number, cell, one_box);
        if (at_goal) {
            *found = number;
            return WW_RUN_AT_GOAL;
        }
    }
    return WW_RUN_PAUSED;
}

ww_run_result ww_astar_run(ww_astar *search, uint64_t nodes, uint32_t *label) {
    nodes = WW_MIN(nodes, UINT64_MAX - search->expanded);
    bool one_box = search->goals.box_count == 1 && !search->goals.anywhere &&
                   search->greed == WW_NO_GREED && !search->records &&
                   !search->dig_heuristic.most && !search->block_heuristic.is_active &&
                   !search->landmark_heuristic.landmarks && !search->walk_heuristic;
    return one_box ? run(search, nodes, label, true) : run(search, nodes, label, false);
}

ww_status ww_astar_exhaust(ww_astar *search, const ww_progress *progress, ww_error *error) {
    enum { TURN = 4096 };
    uint32_t never;
    while (!ww_astar_failed(search) && ww_astar_run(search, TURN, &never) != WW_RUN_EXHAUSTED)
        if (!ww_report(progress, -1))
            return ww_fail_cancelled(error);
    return ww_astar_failed(search) ? ww_fail_memory(error) : WW_OK;
}
