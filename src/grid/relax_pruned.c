/* Relaxing on a uniform grid, where most steps can be pruned. */
#include "grid/relax.h"

/* Longer runs save more of the queue's work, but more of them are later improved. */
#define LONGEST_RUN 16

/* The directions that lie `turns` eighths of a circle to one side of `direction`. */
static uint8_t aside(unsigned direction, int side, unsigned turns) {
    return (uint8_t)(1U << (direction + (side ? turns : WW_DIRECTIONS - turns)) % WW_DIRECTIONS);
}

ww_successors ww_successors_of(unsigned direction, const ww_movement *movement) {
    bool is_diagonal = direction % 2, has_diagonals = movement->neighbors == 8;
    bool cuts_corners = has_diagonals && movement->corners != WW_CORNERS_NEVER;
    ww_successors successors = {.always = aside(direction, 0, 0)};
    for (int side = 0; side < 2; side++) {
        if (is_diagonal)
            successors.always |= aside(direction, side, 1);
        if (!has_diagonals && direction % 4) /* south and north come first, as diagonals do */
            successors.always |= aside(direction, side, 2);
        if (cuts_corners) {
            successors.if_wall[side] = aside(direction, side, 2 + is_diagonal);
            successors.then[side] = aside(direction, side, 1 + is_diagonal);
        } else if (!is_diagonal) {
            successors.if_wall[side] = aside(direction, side, 3);
            successors.then[side] = aside(direction, side, 1) | aside(direction, side, 2);
        }
    }
    return successors;
}

/* The directions worth trying from a cell with this label and these floors around it. */
WW_INLINE unsigned ways_on(const ww_relax_context *context, const ww_movement *movement,
                           ww_grid_label label, unsigned floors) {
    const ww_successors *successors = &context->successors[label % WW_DIRECTIONS];
    unsigned ways = ww_label_is_source(label) ? UINT8_MAX : successors->always;
    for (int side = 0; side < 2; side++)
        ways |= successors->then[side] * !(floors & successors->if_wall[side]);
    return ways & ww_allowed_moves(floors, movement);
}

/* ---- For open ground ---- */

/* The context's hot fields, as a local copy that stores to labels cannot alias. */
typedef struct uniform_grid {
    ww_labels *store;
    ww_grid_label *labels;
    const uint64_t *floors;
    uint32_t stride;
    double usual_cost;
} uniform_grid;

/* After a straight step, nothing but the next one is needed while there is floor on both sides. So
 * this follows such a run without the queue, and returns the cell where it stopped, which is still
 * to be expanded; or 0 if it met a cell with a label as good. */
WW_INLINE ww_cell_id follow_run(const uniform_grid *grid, ww_cell_id cell, unsigned direction) {
    const ww_cell_id ahead = ww_step_offset(grid->stride, direction),
                     side = ww_step_offset(grid->stride, (direction + 2) % WW_DIRECTIONS);
    const uint64_t *floors = grid->floors;
    ww_grid_label *labels = grid->labels;
    double cost = ww_label_cost(labels[cell]);
    for (int steps = 0; steps < LONGEST_RUN; steps++) {
        if (!ww_bit(floors, cell + ahead) || !ww_bit(floors, cell + side) ||
            !ww_bit(floors, cell - side))
            break;
        labels[cell] |= WW_LABEL_EXPANDED;
        cell += ahead;
        ww_grid_label offer = ww_make_label(cost += grid->usual_cost, direction);
        if (!ww_label_beats(offer, labels[cell]))
            return 0;
        labels[cell] = offer;
        ww_note_written(grid->store, cell);
    }
    return cell;
}

/* Most cells have one way onward, so this is quicker than offering every neighbour a step. */
size_t ww_relax_by_runs(const ww_relax_context *context, const ww_cell_id *cells, size_t count,
                        ww_cell_id *improved) {
    const ww_grid *whole = context->steps.grid;
    const uniform_grid grid = {context->labels, context->labels->cells, whole->floors,
                               whole->stride, whole->usual_cost};
    const ww_movement movement = context->steps.movement;
    const double steps[2] = {grid.usual_cost, grid.usual_cost * WW_SQRT2};
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        ww_cell_id cell = cells[i];
        ww_grid_label label = grid.labels[cell] |= WW_LABEL_EXPANDED;
        unsigned floors = ww_floors_around(grid.floors, grid.stride, cell);
        for (unsigned ways = ways_on(context, &movement, label, floors); ways; ways &= ways - 1) {
            unsigned direction = ww_lowest_bit(ways);
            ww_cell_id next = cell + ww_step_offset(grid.stride, direction);
            ww_grid_label offer =
                ww_make_label(ww_label_cost(label) + steps[direction % 2], direction);
            if (!ww_label_beats(offer, grid.labels[next]))
                continue;
            grid.labels[next] = offer;
            unsigned sides = aside(direction, 0, 2) | aside(direction, 1, 2);
            if (context->successors[direction].always == 1U << direction &&
                (floors & sides) == sides) {
                ww_note_written(grid.store, next);
                next = follow_run(&grid, next, direction);
            }
            improved[total] = next;
            total += next != 0;
        }
    }
    return total;
}

/* ---- For narrow ground, where runs are short and each branch is a coin toss ---- */

typedef struct step {
    ww_cell_id from;
    uint32_t direction;
} step;

/* Few cells have more ways on than this. */
#define USUAL_WAYS 3

static size_t list_steps(const ww_relax_context *context, const ww_cell_id *cells, size_t count,
                         step *restrict steps) {
    const ww_grid *grid = context->steps.grid;
    const ww_movement movement = context->steps.movement;
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        unsigned floors = ww_floors_around(grid->floors, grid->stride, cells[i]);
        unsigned ways = ways_on(context, &movement, context->labels->cells[cells[i]], floors);
        do {
#pragma GCC unroll 3
            for (int turn = 0; turn < USUAL_WAYS; turn++, ways &= ways - 1) {
                steps[total] =
                    (step){cells[i], (uint32_t)ww_lowest_bit(ways | 1U << WW_DIRECTIONS)};
                total += ways != 0;
            }
        } while (WW_UNLIKELY(ways));
    }
    return total;
}

size_t ww_relax_by_steps(const ww_relax_context *context, const ww_cell_id *cells, size_t count,
                         ww_cell_id *improved) {
    step steps[WW_BATCH * WW_DIRECTIONS + 1];
    const step *end = steps + list_steps(context, cells, count, steps);
    const double usual_cost = context->steps.grid->usual_cost,
                 costs[2] = {usual_cost, usual_cost * WW_SQRT2};
    ww_grid_label *labels = context->labels->cells;
    size_t total = 0;
    for (const step *at = steps; at < end; at++) {
        ww_cell_id next = at->from + context->steps.offsets[at->direction];
        double cost = ww_label_cost(labels[at->from]) + costs[at->direction % 2];
        ww_grid_label offer = ww_make_label(cost, at->direction), held = labels[next];
        bool taken = ww_label_beats(offer, held);
        labels[next] = held ^ ((held ^ offer) & -(ww_grid_label)taken);
        improved[total] = next;
        total += taken;
    }
    return total;
}
