/* The C column of bench_features.py:  bench_features FEATURE FILE NUMBER...
 * Prints the best of a few runs in milliseconds, and the answer. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"
#include "wendway/wendway.h"

enum { MOST_NUMBERS = 1024, ENOUGH_MS = 200 };

typedef struct job {
    ww_host host;
    ww_map *map;
    union {
        int32_t numbers[MOST_NUMBERS];
        ww_point points[MOST_NUMBERS / 2];
        ww_cell cells[MOST_NUMBERS / 3];
        ww_query queries[MOST_NUMBERS / 4];
    };
    size_t count; /* of the numbers */
} job;

static double route(const job *work) {
    ww_search *search = NULL;
    ww_route found;
    check(ww_search_create(work->map->grid, &search, &error));
    check(ww_grid_route_any(search, work->points[0], work->points + 1, 1, NULL, &found, &error));
    ww_search_destroy(search);
    return found.cost;
}

static double prepare(const job *work) {
    check(ww_grid_prepare(work->map->grid, NULL, &error));
    return 0;
}

static double batch(const job *work) {
    ww_batch found;
    size_t count = work->count / 4;
    check(ww_grid_prepare_for_batch(work->map->grid, work->queries, count, NULL, WW_PREPARE_AUTO,
                                    &error));
    check(ww_grid_route_batch(work->map->grid, work->queries, count, NULL, &found, &error));
    double cost = found.routes[count - 1].cost;
    ww_batch_release(&found);
    return cost;
}

static double field(const job *work) {
    ww_field costs = {0};
    check(ww_grid_cost_field(work->map->grid, work->points, 1, NULL, &costs, &error));
    double cost = ww_field_cost(&costs, work->points[1]);
    ww_field_release(&costs);
    return cost;
}

static double tour(const job *work) {
    ww_grid_itinerary found;
    check(ww_grid_tour(work->map->grid, work->points, work->count / 2, NULL, &found, &error));
    double cost = found.tour.cost;
    ww_grid_itinerary_release(&found);
    return cost;
}

static double quest(const job *work) {
    ww_quest_solution found;
    check(ww_quest_solve(work->map->quest, NULL, &found, &error));
    double time = (double)found.time;
    ww_quest_solution_release(&found);
    return time;
}

static double contour(const job *work) {
    ww_contour found;
    ww_contour_state start = {{1, 1, 0}, WW_SOUTH, WW_WEST};
    check(ww_grid_contour(&work->host, work->map->grid, start, NULL, &found, &error));
    double count = (double)found.walk.count;
    ww_contour_release(&found);
    return count;
}

static double draw(const job *work) {
    ww_picture *picture = NULL;
    ww_buffer svg = {0};
    check(ww_map_draw(work->map, NULL, &picture, &error));
    check(ww_picture_write(
        picture,
        &(ww_picture_options){.layout = WW_LAYOUT(ww_picture_options), .format = WW_PICTURE_SVG},
        ww_buffer_sink(&svg), &error));
    ww_picture_destroy(picture);
    ww_buffer_release(&svg);
    return 0;
}

static double convert(const job *work) {
    ww_buffer text = {0};
    check(ww_map_write(work->map, "movingai", ww_buffer_sink(&text), &error));
    ww_buffer_release(&text);
    return 0;
}

static double world(const job *work) {
    ww_planner *planner = NULL;
    ww_plan plan;
    check(ww_planner_create(work->map->world, &planner, &error));
    check(ww_world_route(planner, work->cells[0], &(ww_goal){.cell = work->cells[1]}, 1, NULL,
                         &plan, &error));
    ww_planner_destroy(planner);
    return plan.cost;
}

static double maze(const job *work) {
    const int32_t side = work->numbers[0];
    ww_maze_options options = {.layout = WW_LAYOUT(ww_maze_options),
                               .width = side,
                               .height = side,
                               .seed = (uint64_t)work->numbers[1]};
    ww_grid *grid = NULL;
    check(ww_maze_generate(&work->host, &options, &grid, &error));
    ww_grid_destroy(grid);
    return 0;
}

static double cave(const job *work) {
    ww_cave_options options = ww_cave_defaults();
    options.width = options.height = options.depth = work->numbers[0];
    options.seed = (uint64_t)work->numbers[1];
    ww_cave made;
    check(ww_cave_generate(&work->host, &options, &made, &error));
    ww_world_destroy(made.world);
    return 0;
}

static const struct feature {
    const char *name;
    double (*run)(const job *work);
} features[] = {{"route", route},     {"prepare", prepare}, {"batch", batch},     {"field", field},
                {"tour", tour},       {"quest", quest},     {"contour", contour}, {"draw", draw},
                {"convert", convert}, {"world", world},     {"maze", maze},       {"cave", cave}};

static void time_feature(const struct feature *feature, const char *file, job *work) {
    double best = INFINITY, answer = 0;
    for (double spent = 0; spent < ENOUGH_MS;) {
        double began = work->host.now_ms(work->host.user);
        if (*file)
            check(ww_map_open(&work->host, file, NULL, &work->map, &error));
        answer = feature->run(work);
        ww_map_destroy(work->map);
        double taken = work->host.now_ms(work->host.user) - began;
        best = fmin(best, taken);
        spent += taken;
    }
    printf("%f %f\n", best, answer);
}

int main(int count, char **arguments) {
    job work = {.host = ww_host_native()};
    for (int i = 3; i < count && work.count < MOST_NUMBERS; i++)
        work.numbers[work.count++] = (int32_t)strtol(arguments[i], NULL, 10);
    for (size_t i = 0; count >= 3 && i < sizeof features / sizeof *features; i++)
        if (strcmp(arguments[1], features[i].name) == 0) {
            time_feature(&features[i], arguments[2], &work);
            return 0;
        }
    return 2;
}
