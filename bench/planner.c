/* Times sealed goals in a save:  bench_planner WORLD SIZE X Y Z X Y Z ...
 * Walls each goal into a room SIZE blocks wide, and prints the milliseconds to prove it sealed. */
#include <stdio.h>
#include <stdlib.h>

#include "wendway/wendway.h"

static ww_cell cell_from(char **words) {
    return (ww_cell){(int32_t)strtol(words[0], NULL, 10), (int32_t)strtol(words[1], NULL, 10),
                     (int32_t)strtol(words[2], NULL, 10)};
}

static ww_status wall_in(ww_world *world, ww_cell goal, int32_t size, ww_error *error) {
    int32_t reach = size / 2 + 1;
    ww_status status = WW_OK;
    for (int32_t y = -1; y <= 2; y++)
        for (int32_t z = -reach; z <= reach; z++)
            for (int32_t x = -reach; x <= reach && status == WW_OK; x++) {
                bool is_wall = abs(x) == reach || abs(z) == reach || y == -1 || y == 2;
                status = ww_world_set_block(world, (ww_cell){goal.x + x, goal.y + y, goal.z + z},
                                            is_wall ? WW_BLOCK_STONE : WW_BLOCK_AIR, error);
            }
    return status;
}

static ww_status time_query(const ww_host *host, ww_world *world, int32_t size, char **ends,
                            ww_error *error) {
    ww_goal goal = {.cell = cell_from(ends + 3)};
    ww_planner *planner = NULL;
    ww_plan plan;
    ww_status status = wall_in(world, goal.cell, size, error);
    if (status == WW_OK)
        status = ww_planner_create(world, &planner, error);
    double began = host->now_ms(host->user);
    if (status == WW_OK)
        status = ww_world_route(planner, cell_from(ends), &goal, 1, NULL, &plan, error);
    if (status == WW_OK)
        printf("%s %f\n", ww_outcome_name(plan.outcome), host->now_ms(host->user) - began);
    ww_planner_destroy(planner);
    return status;
}

int main(int count, char **arguments) {
    ww_host host = ww_host_native();
    ww_error error = {.message = "usage: bench_planner WORLD SIZE X Y Z X Y Z ..."};
    ww_world *world = NULL;
    ww_status status =
        count < 3 ? WW_BAD_ARGUMENT : ww_world_open(&host, arguments[1], NULL, &world, &error);
    if (status == WW_OK)
        status = ww_world_preload(world, NULL, 0, NULL, &error);
    for (int at = 3; status == WW_OK && at + 6 <= count; at += 6)
        status = time_query(&host, world, (int32_t)strtol(arguments[2], NULL, 10), arguments + at,
                            &error);
    ww_world_destroy(world);
    if (status != WW_OK)
        fprintf(stderr, "%s\n", error.message);
    return status == WW_OK ? 0 : 2;
}
