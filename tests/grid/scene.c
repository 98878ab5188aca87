#include "grid/scene.h"

#include <math.h>

#include "support/check.h"

int roll(scene *s, int bound) {
    return (int)ww_random_below(&s->random, (uint32_t)bound);
}

ww_point point_of(const scene *s, int cell) {
    return (ww_point){cell % s->width, cell / s->width};
}

int cell_of(const scene *s, ww_point point) {
    return point.y * s->width + point.x;
}

/* ---- Making and editing ---- */

static void choose_movement(scene *s, bool is_hex) {
    ww_movement *movement = &s->movement;
    *movement = ww_movement_defaults();
    movement->step_cost = roll(s, 3) ? WW_STEP_COST_ENTER : WW_STEP_COST_MEAN;
    if (is_hex) {
        movement->hex = (ww_hex)(1 + roll(s, 4));
        return;
    }
    movement->neighbors = s->depth ? (int[]){0, 18, 26}[roll(s, 3)] : (int[]){0, 8, 8}[roll(s, 3)];
    movement->corners = (ww_corners)roll(s, 3);
    int extra = roll(s, 5);
    if (extra == 0) {
        movement->spacing_x = 0.25 * (1 + roll(s, 12));
        movement->spacing_y = 0.3 * (1 + roll(s, 12));
        movement->spacing_z = s->depth ? 0.5 * (1 + roll(s, 8)) : 1;
    }
    movement->diagonal_length = extra == 1 ? 1 + 0.25 * roll(s, 5) : 0;
    if (!s->depth && roll(s, 6) == 0)
        movement->agent_size = 2 + roll(s, 2);
    else if (!s->depth && roll(s, 6) == 0)
        movement->agent_radius = 0.4 + 0.15 * roll(s, 15);
}

static void paint_costs(scene *s) {
    bool is_wide = s->movement.agent_size > 1 || s->movement.agent_radius > 0;
    int style = roll(s, 8), walls = roll(s, is_wide ? 6 : 45);
    for (int i = 0; i < s->cells; i++) {
        double patch = 1 + (i % s->width / 6 + i / s->width / 5) % 3 * 2;
        double by_style[] = {1,
                             2.5,
                             patch,
                             1 + roll(s, 9),
                             roll(s, 40) ? 1 : 0.5 * (1 + roll(s, 9)),
                             ldexp(1, 5 * roll(s, 7) - 15),
                             roll(s, 3) ? 0 : roll(s, 4),
                             0};
        s->costs[i] = roll(s, 100) < walls ? INFINITY : by_style[style];
    }
}

static void add_factors(scene *s) {
    s->factor_count = roll(s, 2) ? 4 : 8;
    for (int i = 0; i < s->cells * 8; i++)
        s->factors[i / 8][i % 8] = roll(s, 12) ? 0.25 * (1 + roll(s, 12)) : INFINITY;
    ptrdiff_t size = sizeof s->factors[0];
    ww_raster raster = {{s->factors, WW_FLOAT64, s->width, s->rows, size, size * s->width},
                        .depth = s->factor_count,
                        .z_stride = sizeof(double)};
    assert_ok(ww_grid_set_step_costs(s->grid, &raster, NULL));
}

void make_scene(scene *s, uint64_t seed, const ww_host *host) {
    *s = (scene){.random = {seed}};
    int kind = roll(s, 4);
    s->depth = kind == 0 ? 1 + roll(s, 8) : 0;
    s->width = roll(s, 12) ? 1 + roll(s, s->depth ? 8 : 24) : 61 + roll(s, 6);
    s->rows = 1 + roll(s, (int)fmin(24, floor(MOST_SCENE_CELLS / fmax(s->depth, 1) / s->width)));
    s->cells = s->width * s->rows * (s->depth ? s->depth : 1);
    choose_movement(s, kind == 1);
    paint_costs(s);
    ptrdiff_t size = sizeof(double), row = size * s->width;
    ww_raster raster = {{s->costs, WW_FLOAT64, s->width, s->rows, size, row},
                        s->depth,
                        row * s->rows,
                        .zero_is_free = true};
    assert_ok(ww_grid_from_raster(host, &raster, &s->grid, NULL));
    if (!s->depth && roll(s, 4) == 0)
        add_factors(s);
    for (int left = roll(s, 3) ? 0 : 1 + roll(s, 16); left > 0; left--)
        edit_scene_links(s);
}

void edit_scene_cell(scene *s) {
    int cell = roll(s, s->cells);
    s->costs[cell] = roll(s, 2) ? INFINITY : roll(s, 2) ? 1 : 0.5 * (1 + roll(s, 8));
    assert_ok(ww_grid_set_cost(s->grid, point_of(s, cell), s->costs[cell], NULL));
}

static void remove_link(scene *s, ww_link gone) {
    int kept = 0;
    for (int i = 0; i < s->link_count; i++)
        if (cell_of(s, s->links[i].from) != cell_of(s, gone.from) ||
            cell_of(s, s->links[i].to) != cell_of(s, gone.to))
            s->links[kept++] = s->links[i];
    s->link_count = kept;
    ww_grid_unlink(s->grid, gone.from, gone.to);
}

void edit_scene_links(scene *s) {
    if (s->link_count == MOST_SCENE_LINKS || (s->link_count && roll(s, 5) == 0)) {
        remove_link(s, s->links[roll(s, s->link_count)]);
        return;
    }
    int from = roll(s, s->cells), to = roll(s, 2) ? roll(s, s->cells) : from + roll(s, 3) - 1;
    if (s->link_count && roll(s, 3) == 0) { /* the way back, or one more from the same cell */
        from = cell_of(s, s->links[s->link_count - 1].to);
        to = roll(s, 2) ? cell_of(s, s->links[s->link_count - 1].from) : to;
    }
    if (to < 0 || to >= s->cells || to == from || isinf(s->costs[from]) || isinf(s->costs[to]))
        return;
    ww_link link = {point_of(s, from), point_of(s, to),
                    (double[]){0, 0.5, 3, 20, INFINITY}[roll(s, 5)]};
    s->links[s->link_count++] = link;
    assert_ok(ww_grid_link(s->grid, link.from, link.to, link.cost, NULL));
}

/* ---- Geometry ---- */

typedef struct place {
    int at[3];
} place;

static place place_of(const scene *s, ww_point point) {
    int z = s->depth ? (int)floor((double)point.y / s->rows) : 0;
    return (place){{point.x, point.y - z * s->rows, z}};
}

static int cell_in(const scene *s, place where) {
    return (where.at[2] * s->rows + where.at[1]) * s->width + where.at[0];
}

bool body_covers(const scene *s, ww_point position, ww_point cell) {
    int dx = cell.x - position.x, dy = cell.y - position.y, size = s->movement.agent_size;
    if (s->movement.agent_radius > 0)
        return hypot(fmax(abs(dx) - 0.5, 0), fmax(abs(dy) - 0.5, 0)) < s->movement.agent_radius;
    return dx >= 0 && dx < size && dy >= 0 && dy < size;
}

double standing_cost(const scene *s, int cell) {
    int reach = s->movement.agent_size > 1 || s->movement.agent_radius > 0 ? 3 : 0;
    ww_point position = point_of(s, cell);
    double dearest = 0;
    for (int y = position.y - reach; y <= position.y + reach; y++)
        for (ww_point under = {position.x - reach, y}; under.x <= position.x + reach; under.x++) {
            if (!body_covers(s, position, under))
                continue;
            if (under.x < 0 || y < 0 || under.x >= s->width || cell_of(s, under) >= s->cells ||
                s->avoided[cell_of(s, under)])
                return INFINITY;
            dearest = fmax(dearest, s->costs[cell_of(s, under)]);
        }
    return dearest;
}

int random_standing_cell(scene *s) {
    for (int tries = 0; tries < 30; tries++) {
        int cell = roll(s, s->cells);
        if (!isinf(standing_cost(s, cell)))
            return cell;
    }
    return -1;
}

static void centre_of(const scene *s, ww_point point, double centre[3]) {
    place where = place_of(s, point);
    ww_hex hex = s->movement.hex;
    centre[0] = where.at[0] * s->movement.spacing_x;
    centre[1] = where.at[1] * s->movement.spacing_y;
    centre[2] = where.at[2] * s->movement.spacing_z;
    if (hex == WW_HEX_NONE)
        return;
    int across = hex == WW_HEX_ODD_R || hex == WW_HEX_EVEN_R;
    bool is_odd = where.at[across] % 2 != 0;
    centre[!across] += is_odd == (hex == WW_HEX_ODD_R || hex == WW_HEX_ODD_Q) ? 0.5 : 0;
    centre[across] *= sqrt(3) / 2;
}

double squared_span(const scene *s, ww_point a, ww_point b) {
    double from[3], to[3], sum = 0;
    centre_of(s, a, from);
    centre_of(s, b, to);
    for (int axis = 0; axis < 3; axis++)
        sum += (to[axis] - from[axis]) * (to[axis] - from[axis]);
    return sum;
}

/* From cube coordinates. */
static int hexes_apart(const scene *s, int a, int b) {
    double from[3], to[3];
    centre_of(s, point_of(s, a), from);
    centre_of(s, point_of(s, b), to);
    int across = s->movement.hex == WW_HEX_ODD_R || s->movement.hex == WW_HEX_EVEN_R;
    double r = (to[across] - from[across]) * 2 / sqrt(3), q = to[!across] - from[!across] - r / 2;
    return (int)lround((fabs(q) + fabs(r) + fabs(q + r)) / 2);
}

static int most_axes(const scene *s) {
    return s->movement.neighbors == 26 ? 3 : s->movement.neighbors > 6 ? 2 : 1;
}

int steps_apart(const scene *s, int a, int b, bool diagonals) {
    if (s->movement.hex)
        return hexes_apart(s, a, b);
    place from = place_of(s, point_of(s, a)), to = place_of(s, point_of(s, b));
    int sum = 0, longest = 0, axes = diagonals ? most_axes(s) : 1;
    for (int axis = 0; axis < 3; axis++) {
        sum += abs(to.at[axis] - from.at[axis]);
        longest = (int)fmax(longest, abs(to.at[axis] - from.at[axis]));
    }
    return (int)fmax(longest, ceil((double)sum / axes));
}

/* Whether the corner rule allows a step, by trying every order of its straight parts. */
static bool passes_corners(const scene *s, place from, place to) {
    static const int orders[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                     {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    int open_orders = 0;
    for (int order = 0; order < 6; order++) {
        place at = from;
        bool is_open = true;
        for (int i = 0; i < 2; i++) {
            at.at[orders[order][i]] = to.at[orders[order][i]];
            is_open = is_open && !isinf(standing_cost(s, cell_in(s, at)));
        }
        open_orders += is_open;
    }
    return open_orders >= (int[]){6, 1, 0}[s->movement.corners];
}

static double factor_of(const scene *s, int from, int dx, int dy) {
    static const int ways[8][2] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                   {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    for (int k = 0; k < s->factor_count; k++)
        if (ways[k][0] == dx && ways[k][1] == dy)
            return s->factors[from][k];
    return 1;
}

double edge_cost(const scene *s, int from, int to) {
    double left = standing_cost(s, from), entered = standing_cost(s, to);
    if (isinf(left) || isinf(entered))
        return INFINITY;
    for (int i = s->link_count; i--;)
        if (cell_of(s, s->links[i].from) == from && cell_of(s, s->links[i].to) == to)
            return s->links[i].cost;
    ww_point a = point_of(s, from), b = point_of(s, to);
    if (steps_apart(s, from, to, true) != 1 ||
        (!s->movement.hex && !passes_corners(s, place_of(s, a), place_of(s, b))))
        return INFINITY;
    double length = s->movement.diagonal_length && steps_apart(s, from, to, false) > 1
                        ? s->movement.diagonal_length
                        : sqrt(squared_span(s, a, b));
    double factor = factor_of(s, from, b.x - a.x, b.y - a.y);
    double paid = s->movement.step_cost == WW_STEP_COST_MEAN ? (left + entered) / 2 : entered;
    return isinf(factor) ? INFINITY : length * factor * paid;
}

/* ---- Searching and checking ---- */

static void relax(const scene *s, int cell, int other, bool toward, double *costs) {
    if (other >= 0 && other < s->cells && costs[other] > costs[cell])
        costs[other] = fmin(costs[other], costs[cell] + (toward ? edge_cost(s, other, cell)
                                                                : edge_cost(s, cell, other)));
}

void scene_costs(const scene *s, const int *sources, int count, bool toward, double *costs) {
    int open[MOST_SCENE_CELLS] = {0}, open_count = s->cells;
    for (int i = 0; i < s->cells; i++)
        costs[open[i] = i] = INFINITY;
    for (int i = 0; i < count; i++)
        costs[sources[i]] = isinf(standing_cost(s, sources[i])) ? INFINITY : 0;
    while (open_count) {
        int best = 0;
        for (int i = 1; i < open_count; i++)
            best = costs[open[i]] < costs[open[best]] ? i : best;
        int cell = open[best];
        open[best] = open[--open_count];
        if (isinf(costs[cell]))
            return;
        for (int i = s->depth ? 0 : 9; i < (s->depth ? 27 : 18); i++)
            relax(s, cell, cell + ((i / 9 - 1) * s->rows + i / 3 % 3 - 1) * s->width + i % 3 - 1,
                  toward, costs);
        for (int i = 0; i < s->link_count; i++)
            if (cell_of(s, toward ? s->links[i].to : s->links[i].from) == cell)
                relax(s, cell, cell_of(s, toward ? s->links[i].from : s->links[i].to), toward,
                      costs);
    }
}

int check_scene_route(const scene *s, int from, const ww_route *route) {
    ww_point cells[MOST_SCENE_CELLS];
    bool is_entered[MOST_SCENE_CELLS] = {false};
    size_t count = ww_route_cells(route, cells, MOST_SCENE_CELLS);
    require(count > 0 && count <= (size_t)s->cells, "the route has %zu cells", count);
    require(cell_of(s, cells[0]) == from, "the route starts elsewhere");
    double cost = 0;
    for (size_t i = 1; i < count; i++) {
        is_entered[cell_of(s, cells[i - 1])] = true;
        cost += edge_cost(s, cell_of(s, cells[i - 1]), cell_of(s, cells[i]));
        require(!isinf(cost), "the step to %d,%d is illegal", cells[i].x, cells[i].y);
        require(!is_entered[cell_of(s, cells[i])], "%d,%d is entered twice", cells[i].x,
                cells[i].y);
    }
    require(costs_agree(route->cost, cost), "the route costs %g, not %g", cost, route->cost);
    return cell_of(s, cells[count - 1]);
}
