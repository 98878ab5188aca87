/* Times one generator in memory, and prints the best of a few runs in milliseconds.
 *
 *   bench_generators ALGORITHM|braided|level|cave WIDTH HEIGHT */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "wendway/internal/map_tools.h"
#include "wendway/wendway.h"

enum { MOST_RUNS = 1000, ENOUGH_MS = 300 };

static ww_status make_maze(const ww_host *host, const char *name, ww_maze_options options,
                           ww_error *error) {
    options.braid = strcmp(name, "braided") == 0;
    for (ww_maze_algorithm each = 0; ww_maze_algorithm_name(each); each++)
        if (strcmp(name, ww_maze_algorithm_name(each)) == 0)
            options.algorithm = each;
    ww_grid *grid;
    ww_status status = ww_maze_generate(host, &options, &grid, error);
    ww_grid_destroy(grid);
    return status;
}

static ww_status make(const ww_host *host, const char *name, int64_t width, int64_t height,
                      uint64_t seed, ww_error *error) {
    if (strcmp(name, "level") == 0) {
        ww_level *level;
        ww_level_options options = {
            .layout = WW_LAYOUT(ww_level_options), .width = width, .height = height, .seed = seed};
        ww_status status = ww_level_generate(host, &options, &level, error);
        ww_level_destroy(level);
        return status;
    }
    if (strcmp(name, "cave") == 0) {
        ww_cave cave;
        ww_cave_options options = {.layout = WW_LAYOUT(ww_cave_options),
                                   .width = width,
                                   .height = height,
                                   .depth = width,
                                   .openness = ww_cave_defaults().openness,
                                   .seed = seed};
        ww_status status = ww_cave_generate(host, &options, &cave, error);
        ww_world_destroy(cave.world);
        return status;
    }
    return make_maze(
        host, name,
        (ww_maze_options){
            .layout = WW_LAYOUT(ww_maze_options), .width = width, .height = height, .seed = seed},
        error);
}

int main(int count, char **arguments) {
    if (count != 4)
        return 2;
    ww_host host = ww_host_native();
    double best = INFINITY, start = host.now_ms(host.user), now = start;
    for (uint64_t run = 0; run < MOST_RUNS && now - start < ENOUGH_MS; run++) {
        double began = now;
        ww_error error;
        if (make(&host, arguments[1], atoll(arguments[2]), atoll(arguments[3]), run, &error) !=
            WW_OK) {
            fprintf(stderr, "%s\n", error.message);
            return 2;
        }
        now = host.now_ms(host.user);
        best = fmin(best, now - began);
    }
    printf("%f\n", best);
    return 0;
}
