/* What the command cannot time by itself, on one map, as JSON:  bench_grid MAP [COSTS]
 * A whole field beside libtcod's, an edit, and a goal that is walled off. */
#include <libtcod/path.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/random.h"
#include "check.h"
#include "wendway/wendway.h"

enum { FIELDS = 5, EDITS = 20000, REFUSALS = 1000 };

static double now_ms(void) {
    ww_host host = ww_host_native();
    return host.now_ms(host.user);
}

static ww_point random_floor(const ww_grid *grid, ww_random *random) {
    ww_point cell;
    do {
        cell.x = (int32_t)ww_random_below(random, ww_grid_width(grid));
        cell.y = (int32_t)ww_random_below(random, ww_grid_height(grid));
    } while (ww_grid_cost(grid, cell) == WW_WALL);
    return cell;
}

typedef struct peer_map {
    int width;
    float *costs;
} peer_map;

static float peer_cost(int from_x, int from_y, int x, int y, void *user) {
    const peer_map *map = user;
    (void)from_x, (void)from_y;
    return map->costs[y * map->width + x];
}

/* libtcod's diagonals pass any corner, so ours do too. */
static void time_fields(const ww_grid *grid) {
    int width = ww_grid_width(grid), height = ww_grid_height(grid);
    peer_map map = {width, calloc((size_t)width * height, sizeof(float))};
    for (int i = 0; map.costs && i < width * height; i++)
        map.costs[i] = (float)ww_grid_cost(grid, (ww_point){i % width, i / width});
    TCOD_dijkstra_t peer =
        TCOD_dijkstra_new_using_function(width, height, peer_cost, &map, 1.41421356F);
    ww_field_options options = ww_field_defaults();
    options.movement = (ww_movement){8, WW_CORNERS_ALWAYS, .agent_size = 1};
    ww_random random = {1};
    double ours = 0, theirs = 0;
    for (int i = 0; i < FIELDS; i++) {
        ww_point source = random_floor(grid, &random);
        ww_field field = {0};
        double began = now_ms();
        check(ww_grid_cost_field(grid, &source, 1, &options, &field, &error));
        ww_field_release(&field);
        double between = now_ms();
        TCOD_dijkstra_compute(peer, source.x, source.y);
        ours += between - began;
        theirs += now_ms() - between;
    }
    printf("\"field_ms\": %g, \"libtcod_field_ms\": %g", ours / FIELDS, theirs / FIELDS);
    TCOD_dijkstra_delete(peer);
    free(map.costs);
}

/* Seals a floor in and asks for it again and again, after some routes have warmed the grid. */
static void time_refusals(ww_grid *grid, ww_search *search, ww_random *random) {
    ww_route_options options = ww_route_defaults();
    options.movement.neighbors = 8;
    ww_route route;
    for (int i = 0; i < 100; i++)
        check(ww_grid_route(search, random_floor(grid, random), random_floor(grid, random),
                            &options, &route, &error));
    ww_point goal = random_floor(grid, random);
    for (int i = 1; i < 9; i += 2) {
        ww_point beside = {goal.x + i % 3 - 1, goal.y + i / 3 - 1};
        if (ww_grid_contains(grid, beside))
            check(ww_grid_set_cost(grid, beside, WW_WALL, &error));
    }
    double began = now_ms();
    for (int i = 0; i < REFUSALS; i++)
        check(ww_grid_route(search, random_floor(grid, random), goal, &options, &route, &error));
    printf(", \"refusal_us\": %g", (now_ms() - began) * 1e3 / REFUSALS);
}

static void time_edits(ww_grid *grid, ww_random *random) {
    double began = now_ms();
    for (int i = 0; i < EDITS / 2; i++) {
        ww_point cell = random_floor(grid, random);
        double cost = ww_grid_cost(grid, cell);
        check(ww_grid_set_cost(grid, cell, WW_WALL, &error));
        check(ww_grid_set_cost(grid, cell, cost, &error));
    }
    printf(", \"edit_us\": %g", (now_ms() - began) * 1e3 / EDITS);
}

int main(int count, char **arguments) {
    if (count < 2)
        return 2;
    ww_host host = ww_host_native();
    ww_read_options options = ww_read_defaults();
    options.costs = arguments[2];
    ww_map *map = NULL;
    ww_search *search = NULL;
    check(ww_map_open(&host, arguments[1], &options, &map, &error));
    check(ww_search_create(map->grid, &search, &error));
    ww_random random = {2};
    printf("{");
    time_fields(map->grid);
    time_refusals(map->grid, search, &random);
    time_edits(map->grid, &random);
    printf("}\n");
    ww_search_destroy(search);
    ww_map_destroy(map);
    return 0;
}
