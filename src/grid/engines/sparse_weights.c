/* For a uniform grid with a few dearer cells: jump point search that heeds only those that matter.
 *
 * At first it ignores them all. No route costs less than the one that it finds would without them,
 * so if another order of its steps passes them by, that is the cheapest. Each cell that it cannot
 * pass gets a zone, where costs count, and the search runs again. With too many zones, another
 * engine takes over. */
#include "grid/jump/jps.h"
#include "grid/reorder.h"
#include "grid/search.h"

#define MOST_SEARCHES 16

typedef struct sparse_weights {
    ww_jps jps;
    ww_zones zones;
    ww_step_list steps;
    int searches;
} sparse_weights;

typedef enum verdict { CHEAPEST, HAS_NEW_ZONES, TOO_MANY_ZONES } verdict;

/* Passes each dear cell that the search has ignored, or else gives it a zone. */
static verdict review_steps(sparse_weights *engine, bool *is_reordered) {
    ww_step_list *steps = &engine->steps;
    const ww_grid *grid = steps->grid;
    const size_t known_zones = engine->zones.count;
    ww_cell_id cell = ww_cell_at(grid, steps->start);
    for (size_t step = 0; step < steps->ways.count; step++) {
        cell += steps->offsets[steps->ways.items[step]];
        if (WW_LIKELY(!ww_is_unusual(grid, cell)) ||
            ww_is_in_zone(&engine->zones, ww_point_of(grid, cell)))
            continue;
        const ww_cell_id dear = cell;
        cell = ww_pass_by(steps, step, dear);
        *is_reordered |= cell != dear;
        if (cell == dear &&
            !ww_add_zone(&engine->zones, engine->jps.graph.boards, ww_point_of(grid, dear)))
            return TOO_MANY_ZONES;
    }
    return engine->zones.count > known_zones ? HAS_NEW_ZONES : CHEAPEST;
}

static bool search_again(ww_search *search, sparse_weights *engine) {
    engine->searches++;
    ww_forget_zone_points(&engine->zones);
    engine->jps.zones = engine->zones.count ? &engine->zones : NULL;
    return ww_jump_engine.begin(search, &engine->jps);
}

static bool review_route(ww_search *search, sparse_weights *engine) {
    if (!ww_jump_engine.write_route(search, &engine->jps) ||
        !ww_list_steps(&engine->steps, search->ground, &search->options.movement, &search->points))
        return false;
    bool is_reordered = false;
    bool is_exact = !engine->zones.count || engine->jps.best_length < WW_LONGEST_ZONE_STEP;
    verdict found = is_exact ? review_steps(engine, &is_reordered) : TOO_MANY_ZONES;
    if (found == CHEAPEST)
        return !is_reordered || ww_list_turning_points(&engine->steps, &search->points);
    search->points.count = 0;
    search->outcome = WW_SEARCHING;
    if (found == HAS_NEW_ZONES && engine->searches < MOST_SEARCHES)
        return search_again(search, engine);
    ww_hand_over(search);
    return true;
}

static bool begin(ww_search *search, void *state) {
    sparse_weights *engine = state;
    engine->searches = 0;
    ww_zones_begin(&engine->zones, search->ground, &search->options.movement,
                   ww_jumps_run_backward(search));
    return search_again(search, engine);
}

/* It writes the points as soon as it has them, since they decide whether it is done. */
static bool advance(ww_search *search, void *state, uint64_t nodes) {
    sparse_weights *engine = state;
    if (!ww_jump_engine.advance(search, &engine->jps, nodes))
        return false;
    if (search->jps_too_large)
        ww_hand_over(search);
    return search->outcome != WW_FOUND || review_route(search, engine);
}

static bool write_route(ww_search *search, void *state) {
    return search->outcome == WW_FOUND ||
           ww_jump_engine.write_route(search, &((sparse_weights *)state)->jps);
}

static void release(void *state, const ww_allocator *allocator) {
    sparse_weights *engine = state;
    ww_jump_engine.release(&engine->jps, allocator);
    ww_step_list_release(&engine->steps, allocator);
    ww_release(allocator, engine->zones.jumps.items);
}

const ww_engine ww_sparse_weights_engine = {
    sizeof(sparse_weights), WW_SLOT_SPARSE_WEIGHTS, begin, advance, write_route, release};
