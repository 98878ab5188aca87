#include "grid/steps.h"

#include <math.h>

static ww_coords step_of(unsigned direction) {
    if (direction >= WW_STRAIGHT_TO_NEXT)
        return (ww_coords){0, 0, direction == WW_STRAIGHT_TO_NEXT ? 1 : -1};
    static const int32_t layers[] = {0, 1, -1};
    return (ww_coords){ww_step_x[direction % 8], ww_step_y[direction % 8], layers[direction / 8]};
}

double ww_length_along(const ww_movement *movement, unsigned axes) {
    if (movement->hex)
        return 1;
    if (movement->diagonal_length && ww_count_bits(axes) > 1)
        return movement->diagonal_length;
    double x = axes & 1 ? movement->spacing_x : 0, y = axes & 2 ? movement->spacing_y : 0;
    double z = axes & 4 ? movement->spacing_z : 0;
    return sqrt(x * x + y * y + z * z);
}

static void choose_hex_directions(ww_steps *steps) {
    /* A row that is shifted east has its diagonals there, and a column shifted south likewise. */
    enum { EAST = 0x82, WEST = 0x28, SOUTH = 0x0a, NORTH = 0xa0 };
    static const uint8_t diagonals[][2] = {[WW_HEX_ODD_R] = {WEST, EAST},
                                           [WW_HEX_EVEN_R] = {EAST, WEST},
                                           [WW_HEX_ODD_Q] = {NORTH, SOUTH},
                                           [WW_HEX_EVEN_Q] = {SOUTH, NORTH}};
    for (int odd = 0; odd < 2; odd++)
        steps->directions[odd] = WW_STRAIGHT_DIRECTIONS | diagonals[steps->movement.hex][odd];
}

void ww_make_steps(ww_steps *steps, const ww_grid *grid, const ww_movement *movement) {
    *steps = (ww_steps){.grid = grid, .movement = *movement};
    int most_axes = movement->neighbors == 26 ? 3 : movement->neighbors > 6 ? 2 : 1;
    for (unsigned direction = 0; direction < (grid->depth ? WW_STEPS : WW_DIRECTIONS);
         direction++) {
        ww_coords step = step_of(direction);
        unsigned axes = (step.x != 0) + 2 * (step.y != 0) + 4 * (step.z != 0);
        steps->offsets[direction] =
            (uint32_t)(step.z * grid->layer_rows + step.y) * grid->stride + (uint32_t)step.x;
        steps->lengths[direction] = ww_length_along(movement, axes);
        steps->directions[0] |= (uint32_t)(ww_count_bits(axes) <= most_axes) << direction;
    }
    steps->directions[1] = steps->directions[0];
    if (movement->hex)
        choose_hex_directions(steps);
}

uint32_t ww_steps_on_map(const ww_steps *steps, ww_cell_id cell) {
    const ww_grid *grid = steps->grid;
    ww_coords at = ww_coords_of(grid, ww_point_of(grid, cell));
    uint32_t kept = steps->movement.hex ? ww_hex_directions(steps, cell) : steps->directions[0];
    if (at.x > 0 && at.x < grid->width - 1 && at.y > 0 && at.y < grid->layer_rows - 1 &&
        (!grid->depth || (at.z > 0 && at.z < grid->depth - 1)))
        return kept;
    for (uint32_t left = kept; left; left &= left - 1) {
        ww_coords step = step_of(ww_lowest_bit(left));
        if (!ww_has_coords(grid, (ww_coords){at.x + step.x, at.y + step.y, at.z + step.z}))
            kept ^= left & -left;
    }
    return kept;
}

ww_edges ww_edges_of(const ww_steps *steps, ww_cell_id cell, bool backward) {
    const ww_links *links = steps->grid->links;
    ww_edges edges = {steps, cell, backward,
                      steps->grid->depth ? ww_volume_steps(steps, cell, true)
                                         : ww_flat_steps(steps, cell),
                      links ? links->first[backward][cell] : 0};
    /* A link between neighbours replaces their step. */
    for (uint32_t number = edges.link; number;) {
        const ww_stored_link *link = ww_link_numbered(links, number);
        for (uint32_t left = edges.directions; left; left &= left - 1)
            if (cell + steps->offsets[ww_lowest_bit(left)] == link->ends[!backward])
                edges.directions ^= left & -left;
        number = link->next[backward];
    }
    return edges;
}

static ww_edge take_link(ww_edges *edges) {
    const ww_grid *grid = edges->steps->grid;
    const ww_stored_link *link = ww_link_numbered(grid->links, edges->link);
    ww_cell_id other = link->ends[!edges->backward];
    edges->link = link->next[edges->backward];
    return (ww_edge){other, WW_BY_LINK, ww_bit(grid->floors, other) ? link->cost : INFINITY};
}

static ww_edge take_step(ww_edges *edges) {
    const ww_steps *steps = edges->steps;
    const ww_grid *grid = steps->grid;
    unsigned direction = ww_highest_bit(edges->directions);
    edges->directions ^= 1U << direction;
    ww_cell_id other = edges->cell + steps->offsets[direction];
    ww_cell_id from = edges->backward ? other : edges->cell;
    ww_cell_id to = edges->backward ? edges->cell : other;
    double cost = ww_floor_cost(grid, to);
    if (steps->movement.step_cost == WW_STEP_COST_MEAN)
        cost = (cost + ww_floor_cost(grid, from)) / 2;
    cost *= steps->lengths[direction];
    if (grid->factors)
        cost *= grid->factors[(size_t)from * WW_DIRECTIONS + (direction ^ 4 * edges->backward)];
    return (ww_edge){other, direction, cost};
}

bool ww_next_edge(ww_edges *edges, ww_edge *edge) {
    while (edges->link || edges->directions) {
        *edge = edges->link ? take_link(edges) : take_step(edges);
        if (edge->cost < INFINITY)
            return true;
    }
    return false;
}

double ww_edge_cost(const ww_steps *steps, ww_cell_id from, ww_cell_id to) {
    ww_edge edge;
    for (ww_edges edges = ww_edges_of(steps, from, false); ww_next_edge(&edges, &edge);)
        if (edge.cell == to)
            return edge.cost;
    return INFINITY;
}
