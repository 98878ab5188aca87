/* A* over the spots of a world.
 *
 * Each way that is found to a cell is a label. Most are plain: a cell keeps just the least cost of
 * those, in an array that is found without hashing, and search.c handles them. A label that has
 * spent air or blocks is worth keeping beside a cheaper one that has spent more, and one that has
 * opened a door must remember that: resource_search.c handles those, with a state each.
 *
 * Work means digging or placing. A label does not remember what its route has dug or placed. Its
 * moves are those of the world as it was, with room for the body and, after placing, a floor. So
 * the cost of going on from a cell does not depend on the way there, and one label is enough.
 * steps.c checks the route that comes out, and recall.h makes up for what is missed. */
#ifndef WW_VOXEL_PLAN_SEARCH_H
#define WW_VOXEL_PLAN_SEARCH_H

#include "voxel/moves/dig_and_place.h"
#include "voxel/moves/open_ends.h"
#include "voxel/plan/band_queue.h"
#include "voxel/plan/block_heuristic.h"
#include "voxel/plan/bucket_queue.h"
#include "voxel/plan/compaction.h"
#include "voxel/plan/dig_heuristic.h"
#include "voxel/plan/last_resorts.h"
#include "voxel/plan/prepared/landmarks.h"
#include "voxel/plan/sweep.h"
#include "voxel/plan/walk_heuristic.h"

typedef struct ww_label_state {
    ww_edge edge;
    uint32_t history;      /* the route's latest state before this one that has changes */
    uint32_t next_at_cell; /* another label at the same cell that has spent something */
    uint32_t first_change;
    uint16_t change_count, air, placed;
    uint8_t damage;
} ww_label_state;

/* The search's own data for a patch of cells that it has touched. */
typedef struct ww_astar_tile {
    ww_patch patch;
    uint32_t around[43]; /* `at` of the first cell of the patches round it, or 0; see search.c */
    uint32_t resource_labels;        /* 1 plus the place of its own in the search's list, or 0 */
    const uint32_t *landmark_rows;   /* or NULL */
    const ww_relaxed_chunk *bounds;  /* of the block heuristic, once it has been found */
    ww_spans *spans;                 /* of the walk heuristic, or NULL */
    bool costs_checked, costs_vary;  /* see ww_costs_are_uniform_in */
    bool goals_checked, lacks_goals; /* see ww_goals_may_be_met_in */
    bool sky_checked, is_sky;        /* see flying.c */
    ww_patch_bits closed;            /* in a sweep, the cells whose costs are final */
} ww_astar_tile;

/* An edge of the edge table, ready for the inner loop. */
typedef struct ww_priced_edge {
    uint32_t cost;  /* or WW_FORBIDDEN; it may have WW_NEEDS_SLOW_PATH added */
    uint32_t shift; /* of a packed place */
    int8_t dx, dz;
    uint16_t air; /* as a cost; or UINT16_MAX unless it ends under water, in or next to its tile */
    int32_t rise; /* from the floor of the start's cell to the feet, in 32nds */
} ww_priced_edge;

#define WW_NEEDS_SLOW_PATH (1U << 31)

/* The edge of a move that digs or places among whole cubes, and its cost without the work. */
typedef struct ww_work_edge {
    ww_edge_id id; /* 0 until it has been learned */
    uint32_t cost;
} ww_work_edge;

/* An inadmissible addition to the estimate, large enough to outweigh the cost of digging. */
typedef struct ww_goal_bias {
    uint32_t per_block; /* added to the estimate, by the distance in a straight line; or 0 */
    double range;       /* in blocks: beyond this distance the addition is constant */

    /* Unless 0, the distance is this share of the height plus the level distance. A straight line
     * favours stairs, which take far more digging than a walk on the surface and a shaft. */
    double shaft_share;
    bool seeks_shore; /* all water and all bridges count as equally far from the goal */
} ww_goal_bias;

/* The start of a list that is moving to a larger block. */
typedef struct ww_partial_copy {
    uint8_t *bytes;
    size_t size;
} ww_partial_copy;

enum { WW_NO_GREED = 256 };

/* Enough to see a staircase turn back under itself. */
enum { WW_LOOKBACK = 6 };

typedef struct ww_astar {
    const ww_allocator *allocator;
    ww_graph_reader reader;
    ww_cost_model model;
    ww_goals goals;
    uint32_t greed; /* in 256ths */
    ww_goal_bias bias;
    uint32_t max_cost;
    ww_box bounds;      /* along x and z */
    ww_box work_bounds; /* where a move that digs or places may end */
    ww_dig_heuristic dig_heuristic;
    ww_block_heuristic block_heuristic;
    ww_landmark_heuristic landmark_heuristic;
    ww_walk_heuristic *walk_heuristic; /* or NULL */
    ww_last_resorts last_resorts;
    ww_timer timer;

    /* Without this, the search does not count the blocks that it places. With it, a dearer label
     * that has more of them left is kept beside a cheaper one, which costs much time. */
    bool counts_blocks;

    /* How many moves back to look for one that has dug away the next floor or filled the next cell.
     * With 0 the search's costs are lower bounds for every route. */
    uint32_t lookback;

    /* Unless this is 0, every label recalls all that its route has changed. Two at one cell are
     * both kept if they differ in the changes of so many moves, counted from the latest. */
    uint32_t recalled_moves;
    ww_cell_table recalled_costs; /* plus 1, by a hash of what tells labels apart */

    bool has_grid, uses_grid; /* of dig_grid.h; a caller's own costs for work rule out using it */
    uint32_t allowed_work[2]; /* without blocks and with them */
    ww_work_edge work_edges[WW_WORK_KINDS][WW_STRAIGHT_HEADINGS];
    ww_edge_id flight_edge; /* stands for every flown move */

    bool records; /* list the labels in `expanded_labels` */
    bool out_of_memory;
    uint64_t expanded;
    size_t tiles_made; /* by all of its searches */

    WW_LIST(ww_label) labels;
    WW_LIST(ww_astar_tile) tiles;
    WW_LIST(uint32_t) best; /* by `at`: the complement of the least plain cost, so 0 is none */
    WW_LIST(uint16_t) grid; /* by `at`, with `has_grid` */
    WW_LIST(ww_priced_edge) prices;
    ww_cell_table tile_numbers; /* by corner */
    ww_queue queue;
    ww_sweep sweep;
    ww_shelf shelf;
    ww_band_queue bands;
    bool uses_bands;
    uint32_t next_of_band, end_of_band; /* the labels of the latest band that are still to expand */

    WW_LIST(ww_label_state) states;
    WW_LIST(ww_change) changes, nearby;
    WW_LIST(uint32_t) expanded_labels, chain; /* the latter is for steps.c */
    ww_partial_copy copy;

    /* For the tiles that have any: each cell's latest label that has spent something. */
    WW_LIST(uint32_t) resource_labels;
} ww_astar;

/* `search` is zeroed. */
void ww_astar_init(ww_astar *search, const ww_world *world);
void ww_astar_release(ww_astar *search);

/* Forgets the last search, but for its dig and block heuristics. Set the cost model, goals and
 * limits first. */
void ww_astar_reset(ww_astar *search);

/* The same for a search with no goal, which lists what it expands. Set the cost model first. */
void ww_astar_reset_without_goal(ww_astar *search, uint32_t max_cost);

/* Frees the walk heuristic, if there is one. The search must be reset before it runs again. */
void ww_astar_drop_walk_heuristic(ww_astar *search);

/* The memory that its lists fill, or have filled. */
uint64_t ww_astar_bytes(const ww_astar *search);

void ww_astar_add_start(ww_astar *search, ww_cell start);

/* Lets the search go on after an edit. */
void ww_astar_refresh(ww_astar *search);

/* Makes sure that no long list has to grow in the next few turns. Until it returns true, which the
 * timer may put off, the search must neither run nor locate a cell. */
bool ww_astar_grow_lists(ww_astar *search);
void ww_astar_abandon_copy(ww_astar *search);

typedef enum ww_run_result { WW_RUN_PAUSED, WW_RUN_AT_GOAL, WW_RUN_EXHAUSTED } ww_run_result;

/* Expands up to `nodes` labels, or until the block heuristic has to be extended, and may be called
 * again whatever it returns. Check ww_astar_failed after it. */
ww_run_result ww_astar_run(ww_astar *search, uint64_t nodes, uint32_t *label);

/* Runs a search with no goal to its end. */
ww_status ww_astar_exhaust(ww_astar *search, const ww_progress *progress, ww_error *error);

static inline bool ww_astar_failed(const ww_astar *search) {
    return search->out_of_memory || search->reader.out_of_memory;
}

WW_INLINE ww_cell ww_astar_cell(const ww_astar *search, uint32_t at) {
    ww_cell corner = WW_UNLIKELY(at & WW_SHELVED)
                         ? search->shelf.corners.items[(at - WW_SHELVED) / WW_PATCH_CELLS]
                         : search->tiles.items[at / WW_PATCH_CELLS].patch.corner;
    return (ww_cell){corner.x + (int32_t)(at & 7), corner.y + (int32_t)(at >> 6 & 7),
                     corner.z + (int32_t)(at >> 3 & 7)};
}

/* A sweep expands a cell once, and a window's chunks serve no later search. */
WW_INLINE bool ww_astar_keeps_edges(const ww_astar *search) {
    return !search->sweep.is_on || !search->reader.world->shared;
}

static inline ww_box ww_tile_box(const ww_astar_tile *tile) {
    enum { LAST = WW_PATCH_SIDE - 1 };
    ww_cell low = tile->patch.corner;
    return (ww_box){low, {low.x + LAST, low.y + LAST, low.z + LAST}};
}

static inline ww_edge ww_label_edge(const ww_astar *search, const ww_label *label) {
    return label->edge ? search->reader.edge_table->edges[label->edge]
                       : search->states.items[label->state].edge;
}

/* Afloat, or on a block that it has placed. */
static inline bool ww_label_is_offshore(const ww_astar *search, const ww_label *label) {
    return (label->flags & WW_LABEL_PLACED) ||
           (ww_label_edge(search, label).flags & WW_EDGE_TO_WATER);
}

/* The latest state with changes on a label's route, or 0. */
WW_INLINE uint32_t ww_label_history(const ww_astar *search, const ww_label *label) {
    if (label->edge || search->states.items[label->state].change_count)
        return label->state;
    return search->states.items[label->state].history;
}

/* Only a sweep closes cells. A greedy one keeps its bound without ever coming back to one. */
WW_INLINE bool ww_astar_is_closed(const ww_astar *search, uint32_t at) {
    return ww_patch_bits_have(&search->tiles.items[at / WW_PATCH_CELLS].closed,
                              at % WW_PATCH_CELLS);
}

/* The latest label at a cell that has spent something, or 0. */
static inline uint32_t ww_astar_resource_label(const ww_astar *search, uint32_t at) {
    uint32_t first = search->tiles.items[at / WW_PATCH_CELLS].resource_labels;
    return first ? search->resource_labels.items[first - 1 + at % WW_PATCH_CELLS] : 0;
}

WW_INLINE bool ww_astar_in_bounds(const ww_astar *search, ww_cell cell) {
    return cell.x >= search->bounds.min.x && cell.x <= search->bounds.max.x &&
           cell.z >= search->bounds.min.z && cell.z <= search->bounds.max.z;
}

/* The `at` of a cell, with a new tile if need be; 0 if memory ran out. */
uint32_t ww_astar_locate(ww_astar *search, ww_cell cell);

/* ---- Between the files of the search ---- */

/* 0 if the queue is empty. */
WW_INLINE uint32_t ww_astar_pop(ww_astar *search, ww_queue *queue) {
    return ww_queue_pop(queue, &search->labels.items->next_in_queue,
                        sizeof(ww_label) / sizeof(uint32_t));
}

WW_INLINE bool ww_label_is_dominated(const ww_astar *search, const ww_label *label) {
    uint32_t best = search->best.items[label->at];
    if (WW_UNLIKELY(label->flags & WW_LABEL_USES_RESOURCES))
        return (label->flags & WW_LABEL_DOMINATED) || best >= ~label->cost;
    return best != ~label->cost;
}

/* The place in `around` for x, y, z, which count from the tile's corner. */
WW_INLINE uint32_t ww_tile_link(int x, int y, int z) {
    return (uint32_t)((x >> 3) + (z >> 3) * 4 + (y >> 3) * 16 + 21);
}

/* Looks up one of `tile->around`. There must be room for a new tile. */
uint32_t ww_astar_link_tile(ww_astar *search, ww_astar_tile *tile, uint32_t which);

/* The `at` of the first cell of the tile that holds x, y, z, which count from the corner of `tile`
 * and lie in it or next to it. */
WW_INLINE uint32_t ww_astar_tile_near(ww_astar *search, ww_astar_tile *tile, int x, int y, int z) {
    uint32_t which = ww_tile_link(x, y, z);
    uint32_t first = tile->around[which];
    return WW_LIKELY(first) ? first : ww_astar_link_tile(search, tile, which);
}

/* A label's key, without any bias. A little greed would not outweigh the usual detours of a walk,
 * and so is all spent on the second half of it. The bound holds as for plain weights:
 * this is Chen and Sturtevant's piecewise convex function, times the greed. */
WW_INLINE uint64_t ww_astar_key(const ww_astar *search, uint64_t cost, uint64_t estimate) {
    bool is_put_off = search->greed <= WW_NO_GREED * 115 / 100 && !search->model.works;
    uint64_t weighted = estimate + (is_put_off ? WW_MIN(cost, estimate) : 0);
    return cost + estimate + weighted * (search->greed - WW_NO_GREED) / WW_NO_GREED;
}

/* The part of the estimate that every search has, and all of a sweep's. */
WW_INLINE uint32_t ww_astar_estimate(const ww_astar *search, uint32_t at, ww_cell cell,
                                     int32_t feet) {
    uint32_t estimate = ww_goals_estimate(&search->goals, cell, feet);
    if (WW_LIKELY(!search->walk_heuristic))
        return estimate;
    uint32_t bound = ww_walk_heuristic_at(search->walk_heuristic,
                                          search->tiles.items[at / WW_PATCH_CELLS].spans, cell);
    return WW_MAX(estimate, bound);
}

/* Appends the label and queues it. `feet` counts 32nds. */
void ww_astar_queue(ww_astar *search, ww_label label, ww_cell cell, int32_t feet);

/* The same for a copy of a label. */
void ww_astar_requeue(ww_astar *search, ww_label label);

/* The same for a plain label that has dug or placed, which may wait in a band. */
void ww_astar_queue_work(ww_astar *search, ww_label label, ww_cell cell, int32_t feet);

/* Where jumps are sought from. */
typedef struct ww_jump_site {
    const ww_astar *search;
    uint32_t tile;
    uint32_t cost; /* of a route to it, and of any penalty */
    ww_cell cell;
} ww_jump_site;

/* For a ww_end_filter: whether a jump from the site could lower the cost of `end`. */
bool ww_may_improve(void *site, ww_cell end);

/* False if memory ran out. */
bool ww_astar_set_resource_label(ww_astar *search, uint32_t at, uint32_t label);

void ww_astar_check_costs(ww_astar *search, ww_astar_tile *tile);

WW_INLINE bool ww_astar_has_uniform_costs(ww_astar *search, ww_astar_tile *tile) {
    if (search->model.depends_on_place && !tile->costs_checked)
        ww_astar_check_costs(search, tile);
    return !tile->costs_vary;
}

WW_INLINE bool ww_label_has_blocks(const ww_astar *search, const ww_label *label) {
    return !(label->flags & WW_LABEL_USES_RESOURCES) ||
           search->states.items[label->state].placed < search->model.abilities.place;
}

/* An overlay is put together in the search's `nearby`, from the latest change to the earliest. */
ww_overlay ww_astar_empty_overlay(ww_astar *search);
void ww_astar_add_if_near(ww_astar *search, ww_overlay *overlay, ww_cell cell, ww_change change);

/* Whether the label's overlay may have work in it other than its own last move's. */
bool ww_astar_has_work_near(const ww_astar *search, const ww_label *label, ww_cell cell);

/* Where the moves of a label come from that neither dig nor place. */
typedef enum ww_walking {
    WW_WALKS_AS_CACHED,
    WW_WALKS_IN_CHANGED_WORLD,
    WW_WALKS_NOWHERE /* that has not been reached more cheaply */
} ww_walking;

/* Takes the moves that dig or place. There must be room for new tiles. */
ww_walking ww_astar_expand_work(ww_astar *search, uint32_t number, ww_cell cell);

/* Takes those of `set`, by looking at the blocks. */
void ww_astar_take_work(ww_astar *search, uint32_t parent, ww_cell from, uint32_t set);

/* Takes one whose label is ready, or a flown move. */
void ww_astar_offer_work(ww_astar *search, ww_cell to, ww_label label);

/* The edge of the one move in `set`; its id is 0 if it cannot be made. */
ww_work_edge ww_astar_learn_work(ww_astar *search, uint32_t parent, ww_cell from, uint32_t set);

/* The world as a label has it, near its cell. */
ww_overlay ww_astar_overlay_of(ww_astar *search, const ww_label *label, ww_cell cell);

void ww_astar_take_all(ww_astar *search, uint32_t parent, ww_cell from, ww_overlay *overlay,
                       const ww_successors *successors);
void ww_astar_take_edge(ww_astar *search, uint32_t parent, ww_cell from, ww_edge_id edge);

/* Takes the label's other moves, or returns them if the inner loop can. `edges` are the cell's
 * cached ones, or NULL where the route has changed the blocks round it. */
const ww_edge_id *ww_astar_expand_with_resources(ww_astar *search, uint32_t parent, ww_cell from,
                                                 const ww_edge_id *edges);

#endif
