#include "grid/reference.h"

#include <math.h>

#include "support/check.h"

static int below(ww_random *random, int bound) {
    return (int)ww_random_below(random, (uint32_t)bound);
}

ww_point random_point(ww_random *random, const plain_map *map) {
    int x = below(random, map->width);
    return (ww_point){x, below(random, map->height)};
}

static void paint_box(ww_random *random, plain_map *map, int width, int height, double cost) {
    ww_point corner = random_point(random, map);
    for (int y = corner.y; y < corner.y + height && y < map->height; y++)
        for (int x = corner.x; x < corner.x + width && x < map->width; x++)
            map->costs[y * map->width + x] = cost;
}

static void paint_weights(ww_random *random, plain_map *map) {
    int cells = map->width * map->height, style = below(random, 4);
    for (int i = 0; style == 0 && i < 1 + cells / 60; i++) {
        int side = 1 + below(random, 12);
        paint_box(random, map, side, side, 1 + below(random, 9));
    }
    for (int i = 0; style > 0 && i < cells; i++)
        map->costs[i] = style == 1   ? 1 + below(random, 3)
                        : style == 2 ? 0.1 + 5 * ww_random_fraction(random)
                                     : ldexp(1, 12 * below(random, 7) - 30);
}

static void paint_walls(ww_random *random, plain_map *map) {
    int cells = map->width * map->height, style = below(random, 4), percent = below(random, 45);
    for (int i = 0; i < cells; i++) {
        int x = i % map->width, y = i / map->width;
        bool scattered = style == 0 && below(random, 100) < percent;
        bool maze = style == 1 && (x % 2 || y % 2) && ((x % 2 && y % 2) || below(random, 100) < 45);
        if (scattered || maze)
            map->costs[i] = 0;
    }
    for (int i = 0; style >= 2 && i < cells * percent / 1200; i++) {
        int length = 1 + below(random, style == 2 ? 8 : 70), breadth = 1 + below(random, 7);
        breadth = style == 2 ? breadth : 1;
        paint_box(random, map, i % 2 ? length : breadth, i % 2 ? breadth : length, 0);
    }
}

plain_map random_map(ww_random *random, int max_side, bool weighted) {
    plain_map map = {.width = 1 + below(random, max_side)};
    map.height = 1 + below(random, max_side);
    map.costs = calloc((size_t)map.width * map.height, sizeof *map.costs);
    require(map.costs, "no memory");
    double usual = below(random, 4) ? 1 : 2.5;
    for (int i = 0; i < map.width * map.height; i++)
        map.costs[i] = usual;
    if (weighted)
        paint_weights(random, &map);
    paint_walls(random, &map);
    paint_box(random, &map, 1, 1, usual);
    return map;
}

void free_map(plain_map *map) {
    free(map->costs);
}

ww_grid *grid_of(const plain_map *map, const ww_host *host) {
    ww_array array = {map->costs,  WW_FLOAT64,     map->width,
                      map->height, sizeof(double), map->width * (ptrdiff_t)sizeof(double)};
    ww_grid *grid = NULL;
    assert_ok(ww_grid_from_array(host, &array, &grid, NULL));
    return grid;
}

ww_movement random_movement(ww_random *random) {
    ww_movement movement = ww_movement_defaults();
    movement.neighbors = below(random, 3) ? 8 : 4;
    movement.corners = below(random, 2) ? WW_CORNERS_NEVER : (ww_corners)below(random, 3);
    movement.agent_size = below(random, 5) ? 1 : 2 + below(random, 3);
    return movement;
}

bool agent_fits(const plain_map *map, int agent_size, ww_point point) {
    for (int y = point.y; y < point.y + agent_size; y++)
        for (int x = point.x; x < point.x + agent_size; x++)
            if (x < 0 || y < 0 || x >= map->width || y >= map->height ||
                map->costs[y * map->width + x] == 0)
                return false;
    return true;
}

bool random_place(ww_random *random, const plain_map *map, int agent_size, ww_point *point) {
    for (int tries = 0; tries < 50; tries++) {
        *point = random_point(random, map);
        if (agent_fits(map, agent_size, *point))
            return true;
    }
    return false;
}

double step_cost(const plain_map *map, const ww_movement *movement, ww_point from, ww_point to) {
    int dx = abs(to.x - from.x), dy = abs(to.y - from.y), size = movement->agent_size;
    if (dx > 1 || dy > 1 || dx + dy == 0 || !agent_fits(map, size, from) ||
        !agent_fits(map, size, to))
        return INFINITY;
    double cost = 0;
    for (int i = 0; i < size * size; i++)
        cost = fmax(cost, map->costs[(to.y + i / size) * map->width + to.x + i % size]);
    if (dx + dy == 1)
        return cost;
    int open_sides = agent_fits(map, size, (ww_point){from.x, to.y}) +
                     agent_fits(map, size, (ww_point){to.x, from.y});
    int needed = movement->corners == WW_CORNERS_NEVER ? 2 : movement->corners == WW_CORNERS_ONE;
    return movement->neighbors == 8 && open_sides >= needed ? cost * sqrt(2) : INFINITY;
}

/* The open cells are an unsorted list, searched from end to end for the cheapest. */
static int take_cheapest(int *open, int *count, const double *costs) {
    int best = 0;
    for (int i = 1; i < *count; i++)
        best = costs[open[i]] < costs[open[best]] ? i : best;
    int cell = open[best];
    open[best] = open[--*count];
    return cell;
}

double *reference_costs(const plain_map *map, const ww_movement *movement, const ww_point *sources,
                        size_t count, bool toward) {
    size_t cells = (size_t)map->width * map->height;
    double *costs = calloc(cells, sizeof *costs);
    int *open = calloc(cells + count, sizeof *open), open_count = 0;
    require(costs && open, "no memory");
    for (size_t i = 0; i < cells; i++)
        costs[i] = INFINITY;
    for (size_t i = 0; i < count; i++)
        costs[open[open_count++] = sources[i].y * map->width + sources[i].x] = 0;
    while (open_count) {
        int cell = take_cheapest(open, &open_count, costs);
        ww_point here = {cell % map->width, cell / map->width};
        for (int i = 0; i < 9; i++) {
            ww_point there = {here.x + i % 3 - 1, here.y + i / 3 - 1};
            double cost = costs[cell] + (toward ? step_cost(map, movement, there, here)
                                                : step_cost(map, movement, here, there));
            int next = there.y * map->width + there.x;
            if (isinf(cost) || cost >= costs[next])
                continue;
            if (isinf(costs[next]))
                open[open_count++] = next;
            costs[next] = cost;
        }
    }
    free(open);
    return costs;
}

ww_point check_route(const plain_map *map, const ww_movement *movement, ww_point from,
                     const ww_route *route) {
    size_t count = ww_route_cells(route, NULL, 0), turns = 0;
    require(count > 0, "the route is empty");
    ww_point *cells = calloc(count, sizeof *cells);
    require(cells, "no memory");
    assert_int_equal(ww_route_cells(route, cells, count), count);
    require(cells[0].x == from.x && cells[0].y == from.y, "the route starts elsewhere");
    double cost = 0;
    for (size_t i = 1; i < count; i++) {
        cost += step_cost(map, movement, cells[i - 1], cells[i]);
        require(!isinf(cost), "the step to %d,%d is illegal", cells[i].x, cells[i].y);
        turns += i > 1 && (cells[i].x + cells[i - 2].x != 2 * cells[i - 1].x ||
                           cells[i].y + cells[i - 2].y != 2 * cells[i - 1].y);
    }
    require(costs_agree(route->cost, cost), "the route costs %g, not %g", cost, route->cost);
    assert_int_equal(route->count, count == 1 ? 1 : turns + 2);
    ww_point end = cells[count - 1];
    free(cells);
    return end;
}
