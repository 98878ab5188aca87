/* The other kinds of grid and a game loop, in microseconds a route, as JSON:
 *   bench_kinds volume | weighted | uniform MAP */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "check.h"
#include "wendway/wendway.h"

enum { VOLUME_SIDE = 128, SIDE = 512, QUERIES = 100, UNITS = 200, FRAMES = 3, EDITS_A_FRAME = 10 };

static ww_host host;
static ww_random generator = {1};

static double now_us(void) {
    return host.now_ms(host.user) * 1e3;
}

static void report(const char *name, double us) {
    static const char *before = "{";
    printf("%s\"%s\": %g", before, name, us);
    before = ", ";
}

static ww_point random_floor(const ww_grid *grid) {
    ww_point cell;
    do {
        cell.x = (int32_t)ww_random_below(&generator, ww_grid_width(grid));
        cell.y = (int32_t)ww_random_below(&generator, ww_grid_height(grid));
    } while (ww_grid_cost(grid, cell) == WW_WALL);
    return cell;
}

/* Numbers from 1 to 9, for a flat map if `depth` is 0. The caller frees its data. */
static ww_raster noise(int side, int depth) {
    size_t count = (size_t)side * side * (depth ? depth : 1);
    uint8_t *items = malloc(count);
    for (size_t i = 0; items && i < count; i++)
        items[i] = (uint8_t)(1 + ww_random_below(&generator, 9));
    return (ww_raster){
        {items, WW_UINT8, side, side, 1, side}, depth, .z_stride = (ptrdiff_t)side * side};
}

/* Corner to corner, with reading the array and all first uses of memory. */
static void time_volume(const char *name, const ww_raster *costs, int neighbors) {
    ww_route_options options = ww_route_defaults();
    options.movement.neighbors = neighbors;
    options.movement.corners = WW_CORNERS_ALWAYS;
    ww_grid *grid = NULL;
    ww_search *search = NULL;
    ww_route route;
    double began = now_us();
    check(ww_grid_from_raster(&host, costs, &grid, &error));
    check(ww_search_create(grid, &search, &error));
    check(ww_grid_route(search, (ww_point){0, 0},
                        (ww_point){VOLUME_SIDE - 1, ww_grid_height(grid) - 1}, &options, &route,
                        &error));
    report(name, now_us() - began);
    ww_search_destroy(search);
    ww_grid_destroy(grid);
}

static void time_routes(const char *name, const ww_grid *grid, const ww_route_options *options,
                        const ww_query *queries, size_t count) {
    ww_batch_options batching = ww_batch_defaults();
    batching.route = *options;
    batching.threads = 1;
    ww_batch batch = {0};
    double began = now_us();
    check(ww_grid_route_batch(grid, queries, count, &batching, &batch, &error));
    report(name, (now_us() - began) / (double)count);
    ww_batch_release(&batch);
}

static void draw_queries(const ww_grid *grid, ww_query *queries, size_t count) {
    for (size_t i = 0; i < count; i++) {
        queries[i].from = random_floor(grid);
        queries[i].to = random_floor(grid);
    }
}

static void time_weighted(void) {
    ww_raster costs = noise(SIDE, 0), factors = noise(SIDE, 8);
    ww_grid *grid = NULL;
    check(ww_grid_from_raster(&host, &costs, &grid, &error));
    ww_query queries[QUERIES];
    draw_queries(grid, queries, QUERIES);
    ww_route_options squares = ww_route_defaults(), hexes = squares;
    squares.movement.neighbors = 8;
    hexes.movement.hex = WW_HEX_ODD_R;
    time_routes("weighted", grid, &squares, queries, QUERIES);
    time_routes("hexes", grid, &hexes, queries, QUERIES);
    check(ww_grid_set_step_costs(grid, &factors, &error));
    time_routes("step costs", grid, &squares, queries, QUERIES);
    check(ww_grid_set_step_costs(grid, NULL, &error));
    for (int i = 0; i < 1000; i++) {
        ww_point from = random_floor(grid);
        check(ww_grid_link(grid, from, (ww_point){from.x ^ 1, from.y}, INFINITY, &error));
    }
    time_routes("1,000 one-way steps", grid, &squares, queries, QUERIES);
    for (int i = 0; i < 4; i++)
        check(ww_grid_link(grid, random_floor(grid), random_floor(grid), 5, &error));
    time_routes("and 4 teleporters", grid, &squares, queries, QUERIES);
    ww_grid_destroy(grid);
    free((void *)costs.layer.data);
    free((void *)factors.layer.data);
}

/* Each unit plans round all the others and takes a step, while walls come and go. */
static void time_game_loop(ww_grid *grid, const ww_query *queries) {
    ww_point units[UNITS], walls[EDITS_A_FRAME], cells[2];
    for (int i = 0; i < UNITS; i++)
        units[i] = queries[i].from;
    ww_route_options options = ww_route_defaults();
    options.movement.neighbors = 8;
    options.avoid = units;
    options.avoid_count = UNITS;
    ww_search *search = NULL;
    check(ww_search_create(grid, &search, &error));
    double began = now_us();
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < EDITS_A_FRAME; i++)
            check(ww_grid_set_cost(grid, walls[i] = random_floor(grid), WW_WALL, &error));
        for (int i = 0; i < UNITS; i++) {
            ww_route route; /* a unit that a wall has covered waits */
            if (ww_grid_route(search, units[i], queries[i].to, &options, &route, NULL) == WW_OK &&
                ww_route_cells(&route, cells, 2) > 1)
                units[i] = cells[1];
        }
        for (int i = 0; i < EDITS_A_FRAME; i++)
            check(ww_grid_set_cost(grid, walls[i], 1, &error));
    }
    report("frame", (now_us() - began) / FRAMES);
    ww_search_destroy(search);
}

/* Makes `count` floors dear, in squares of `side`, for one batch. */
static void time_weights(const char *name, ww_grid *grid, const ww_query *queries, int64_t count,
                         int side) {
    ww_point *dear = calloc((size_t)count + 1, sizeof *dear);
    int64_t done = 0;
    while (dear && done < count) {
        const ww_point corner = random_floor(grid);
        for (int i = 0; i < side * side && done < count; i++) {
            dear[done] = (ww_point){corner.x + i % side, corner.y + i / side};
            if (ww_grid_cost(grid, dear[done]) == 1)
                check(ww_grid_set_cost(grid, dear[done++], 5, &error));
        }
    }
    ww_route_options options = ww_route_defaults();
    options.movement.neighbors = 8;
    time_routes(name, grid, &options, queries, UNITS);
    while (done)
        check(ww_grid_set_cost(grid, dear[--done], 1, &error));
    free(dear);
}

static void time_uniform(const char *path) {
    ww_map *map = NULL;
    check(ww_map_open(&host, path, NULL, &map, &error));
    ww_query queries[UNITS];
    draw_queries(map->grid, queries, UNITS);
    ww_route_options options = ww_route_defaults();
    options.movement.neighbors = 8;
    time_routes("first", map->grid, &options, queries, UNITS); /* pays for the grid's lazy set-up */
    time_routes("uniform", map->grid, &options, queries, UNITS);
    ww_point blockers[10];
    for (int i = 0; i < 10; i++)
        blockers[i] = random_floor(map->grid);
    ww_route_options avoiding = options;
    avoiding.avoid = blockers;
    avoiding.avoid_count = 10;
    time_routes("10 blockers", map->grid, &avoiding, queries, UNITS);
    time_game_loop(map->grid, queries);
    const int64_t floors = ww_grid_summarize(map->grid).floors;
    time_weights("10 weighted", map->grid, queries, 10, 1);
    time_weights("0.1% weighted", map->grid, queries, floors / 1000, 1);
    time_weights("0.9% weighted", map->grid, queries, floors / 110, 1);
    time_weights("0.9% in patches", map->grid, queries, floors / 110, 8);
    ww_map_destroy(map);
}

int main(int count, char **arguments) {
    host = ww_host_native();
    if (count == 3 && strcmp(arguments[1], "uniform") == 0) {
        time_uniform(arguments[2]);
    } else if (count == 2 && strcmp(arguments[1], "weighted") == 0) {
        time_weighted();
    } else if (count == 2 && strcmp(arguments[1], "volume") == 0) {
        ww_raster costs = noise(VOLUME_SIDE, VOLUME_SIDE);
        time_volume("6", &costs, 6);
        time_volume("26", &costs, 26);
        free((void *)costs.layer.data);
    } else {
        return 2;
    }
    printf("}\n");
    return 0;
}
