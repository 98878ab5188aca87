/* For a uniform grid with a few dearer cells: jump point search as if there were none.
 *
 * No route can be shorter than the one that it finds, so if that enters no dear cell it is the
 * cheapest. Where it does, another order of the same steps can often pass the cell by. Only when
 * none can does another engine take over. */
#include "grid/jump/jps.h"
#include "grid/search.h"

/* How many steps before and after a dear cell may change places. Both together fit a word's bits.
 */
#define REACH 31

/* A stretch of the route that uses only two neighbouring directions, so that every order of its
 * steps is as short. */
typedef struct stretch {
    ww_point *cells;
    unsigned directions[2];
    int counts[2]; /* of the steps in each */
} stretch;

static bool is_dear(const ww_grid *grid, ww_point cell) {
    return grid->costs[ww_cell_at(grid, cell)] != grid->usual_cost;
}

/* Which of the stretch's directions the step from `cell[0]` to `cell[1]` has; -1 for neither. */
static int kind_of_step(const stretch *part, const ww_point *cell) {
    for (int kind = 0; kind < 2; kind++)
        if (ww_same_point(ww_neighbor(cell[0], part->directions[kind]), cell[1]))
            return kind;
    return -1;
}

/* Grows a stretch, whose directions are set, around the step into the cell at `dear`. False if it
 * cannot end beyond that, on a cell that is not dear. */
static bool grow(stretch *part, const ww_grid *grid, ww_points *route, size_t dear) {
    ww_point *first = route->items + dear, *last = first;
    for (int i = 0; i < REACH && first > route->items && kind_of_step(part, first - 1) >= 0; i++)
        first--;
    for (int i = 0;
         i < REACH && last + 1 < route->items + route->count && kind_of_step(part, last) >= 0; i++)
        last++;
    while (last > route->items + dear && is_dear(grid, *last))
        last--;
    part->cells = first;
    for (const ww_point *cell = first; cell < last; cell++)
        part->counts[kind_of_step(part, cell) == 1]++;
    return last > route->items + dear;
}

/* A depth-first search for an order that enters no dear cell. It keeps its direction where it can.
 */
static bool reorder(const stretch *part, const ww_grid *grid, const ww_movement *movement) {
    uint64_t is_tried[2 * REACH + 1] = {0}; /* by the steps taken of each kind */
    ww_point cells[2 * REACH + 1] = {part->cells[0]};
    int kinds[2 * REACH + 1] = {0}, taken[2] = {0, 0}, depth = 0;
    while (depth < part->counts[0] + part->counts[1]) {
        unsigned allowed = ww_moves_from(grid, ww_cell_at(grid, cells[depth]), movement);
        int kind = -1;
        for (int turn = 0; turn < 2 && kind < 0; turn++) {
            int next = kinds[depth] ^ turn;
            bool is_open = taken[next] < part->counts[next] &&
                           allowed >> part->directions[next] & 1 &&
                           !ww_bit(&is_tried[taken[0] + !next], taken[1] + next) &&
                           !is_dear(grid, ww_neighbor(cells[depth], part->directions[next]));
            kind = is_open ? next : -1;
        }
        if (kind < 0 && depth == 0)
            return false;
        if (kind < 0) {
            taken[kinds[depth--]]--;
            continue;
        }
        taken[kind]++;
        ww_put_bit(&is_tried[taken[0]], taken[1], true);
        cells[depth + 1] = ww_neighbor(cells[depth], part->directions[kind]);
        kinds[++depth] = kind;
    }
    memcpy(part->cells, cells, (size_t)depth * sizeof *cells);
    return true;
}

static bool pass_by(const ww_grid *grid, const ww_movement *movement, ww_points *route,
                    size_t dear) {
    unsigned direction = 0, turn = movement->neighbors == 8 ? 1 : 2;
    while (!ww_same_point(ww_neighbor(route->items[dear - 1], direction), route->items[dear]))
        direction++;
    for (int side = 0; side < 2; side++) {
        stretch part = {.directions = {direction, (side ? direction + turn : direction - turn) %
                                                      WW_DIRECTIONS}};
        if (grow(&part, grid, route, dear) && reorder(&part, grid, movement))
            return true;
    }
    return false;
}

typedef struct sparse_weights {
    ww_jps jps;
    ww_points cells;
} sparse_weights;

/* Sets `is_cheapest` if it could make the route in `points` pass every dear cell by. */
static bool mend_route(ww_search *search, ww_points *cells, bool *is_cheapest) {
    const ww_allocator *allocator = &search->grid->host.allocator;
    const ww_route route = {.points = search->points.items, .count = search->points.count};
    size_t count = ww_route_cells(&route, NULL, 0);
    if (!WW_RESERVE(allocator, cells, count) || !WW_RESERVE(allocator, &search->points, count))
        return false;
    cells->count = ww_route_cells(&(ww_route){.points = search->points.items, .count = route.count},
                                  cells->items, count);
    bool is_changed = false;
    for (size_t i = 1; i < count; i++) {
        if (WW_LIKELY(!is_dear(search->ground, cells->items[i])))
            continue;
        if (!pass_by(search->ground, &search->options.movement, cells, i))
            return true;
        is_changed = true;
    }
    if (is_changed) {
        ww_keep_turning_points(cells);
        memcpy(search->points.items, cells->items, cells->count * sizeof *cells->items);
        search->points.count = cells->count;
    }
    return *is_cheapest = true;
}

static bool begin(ww_search *search, void *state) {
    return ww_jump_engine.begin(search, &((sparse_weights *)state)->jps);
}

/* It writes the points as soon as it has them, since they decide whether it is done. */
static bool advance(ww_search *search, void *state, uint64_t nodes) {
    sparse_weights *engine = state;
    if (!ww_jump_engine.advance(search, &engine->jps, nodes))
        return false;
    if (search->jps_too_large)
        ww_hand_over(search);
    if (search->outcome != WW_FOUND)
        return true;
    bool is_cheapest = false;
    if (!ww_jump_engine.write_route(search, &engine->jps) ||
        !mend_route(search, &engine->cells, &is_cheapest))
        return false;
    if (!is_cheapest) {
        search->points.count = 0;
        search->outcome = WW_SEARCHING;
        ww_hand_over(search);
    }
    return true;
}

static bool write_route(ww_search *search, void *state) {
    return search->outcome == WW_FOUND ||
           ww_jump_engine.write_route(search, &((sparse_weights *)state)->jps);
}

static void release(void *state, const ww_allocator *allocator) {
    sparse_weights *engine = state;
    ww_jump_engine.release(&engine->jps, allocator);
    ww_release(allocator, engine->cells.items);
}

const ww_engine ww_sparse_weights_engine = {
    sizeof(sparse_weights), WW_SLOT_SPARSE_WEIGHTS, begin, advance, write_route, release};
