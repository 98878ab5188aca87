/* Walks seeded random routes in simulation.
 *
 *   bench_walker WORLD ROUTES DISTANCE [ROUTE-OPTION]...
 *
 * Prints one JSON object, and on standard error the command for each walk that went wrong. The
 * options are --dig, --place, --no-sprint and --underground, which draws the ends from any height
 * rather than from the surface. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "check.h"
#include "wendway/wendway.h"

enum { BLOCKS_TO_PLACE = 32, DRAWS_PER_ROUTE = 200 };

typedef struct survey {
    ww_host host;
    const char *path;
    ww_world *world;
    ww_planner *planner;
    ww_box extent;
    ww_follow_options options;
    bool underground;
    int32_t distance;
    ww_random random;
    long routes, unhurt, resets, ticks;
    double cost, ms;
} survey;

static int32_t draw(survey *run, int32_t least, int32_t most) {
    return least + (int32_t)ww_random_below(&run->random, (uint32_t)(most - least + 1));
}

static bool draw_place(survey *run, ww_box area, ww_cell *place) {
    ww_cell cell = {draw(run, area.min.x, area.max.x), draw(run, area.min.y, area.max.y),
                    draw(run, area.min.z, area.max.z)};
    if (!run->underground && ww_world_surface(run->world, cell.x, cell.z, &cell, NULL) != WW_OK)
        return false;
    return ww_world_nearest_stand(run->world, cell, run->underground ? 4 : 0, place);
}

static ww_box around(const survey *run, ww_cell cell) {
    ww_box all = run->extent;
    int32_t level = run->distance, upright = level / 2;
    return (ww_box){{WW_MAX(cell.x - level, all.min.x), WW_MAX(cell.y - upright, all.min.y),
                     WW_MAX(cell.z - level, all.min.z)},
                    {WW_MIN(cell.x + level, all.max.x + 4), WW_MIN(cell.y + upright, all.max.y + 4),
                     WW_MIN(cell.z + level, all.max.z + 4)}};
}

static void walk_one(survey *run) {
    ww_cell from;
    ww_goal goal = {0};
    ww_plan plan;
    if (!draw_place(run, run->extent, &from) || !draw_place(run, around(run, from), &goal.cell) ||
        ww_world_route(run->planner, from, &goal, 1, &run->options.plan, &plan, NULL) != WW_OK ||
        plan.outcome != WW_FOUND)
        return;
    ww_walk walk;
    double began = run->host.now_ms(run->host.user);
    check(ww_world_walk(&run->host, run->world, &plan, &run->options, &walk, &error));
    run->ms += run->host.now_ms(run->host.user) - began;
    bool unhurt = walk.end == WW_FOLLOW_ARRIVED && walk.damage == 0;
    run->routes++;
    run->unhurt += unhurt;
    run->resets += walk.resets;
    run->ticks += (long)walk.ticks;
    run->cost += plan.cost;
    if (!unhurt || walk.resets > 0)
        fprintf(stderr, "route %s --from %d,%d,%d --to %d,%d,%d: %s, damage %g, %u resets\n",
                run->path, from.x, from.y, from.z, goal.cell.x, goal.cell.y, goal.cell.z,
                ww_follow_state_name(walk.end), walk.damage, walk.resets);
}

static void read_options(survey *run, int count, char **options) {
    ww_abilities *abilities = &run->options.plan.abilities;
    run->options.plan.max_nodes = 30000;
    for (int i = 0; i < count; i++) {
        abilities->dig |= strcmp(options[i], "--dig") == 0;
        abilities->place += strcmp(options[i], "--place") == 0 ? BLOCKS_TO_PLACE : 0;
        abilities->sprint &= strcmp(options[i], "--no-sprint") != 0;
        run->underground |= strcmp(options[i], "--underground") == 0;
    }
}

int main(int argc, char **argv) {
    if (argc < 4)
        return 2;
    survey run = {.host = ww_host_native(), .path = argv[1], .options = ww_follow_defaults()};
    long routes = strtol(argv[2], NULL, 10);
    run.distance = (int32_t)strtol(argv[3], NULL, 10);
    read_options(&run, argc - 4, argv + 4);

    ww_world_summary summary;
    check(ww_world_open(&run.host, run.path, NULL, &run.world, &error));
    check(ww_world_summarize(run.world, NULL, &summary, &error));
    check(ww_planner_create(run.world, &run.planner, &error));
    run.extent = summary.extent;
    for (long draws = 0; run.routes < routes && draws < routes * DRAWS_PER_ROUTE; draws++)
        walk_one(&run);
    printf("{\"routes\": %ld, \"unhurt\": %ld, \"resets\": %ld, \"ticks\": %ld, \"cost\": %.0f, "
           "\"ms\": %.1f}\n",
           run.routes, run.unhurt, run.resets, run.ticks, run.cost, run.ms);
    ww_planner_destroy(run.planner);
    ww_world_destroy(run.world);
    return 0;
}
