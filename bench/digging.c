/* Searches as a bot does, in slices of 3 ms: bench_digging WORLD TOOL X Z [X Z]...
 *
 * From the surface at each place it goes to a height, to a buried cell and to diamond ore. For each
 * search it prints the goal, the outcome, the slices taken and the longest in milliseconds. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "check.h"
#include "wendway/wendway.h"

static void search(const ww_host *host, ww_planner *planner, ww_cell from, const char *name,
                   const ww_goal *goals, size_t count, const ww_plan_options *options) {
    ww_plan plan = {.outcome = WW_SEARCHING};
    double longest = 0, began = host->now_ms(NULL);
    int slices = 0;
    check(ww_world_route_begin(planner, from, goals, count, options, &error));
    for (; plan.outcome == WW_SEARCHING; slices++) {
        check(ww_world_route_continue(planner, UINT32_MAX, &plan, &error));
        double now = host->now_ms(NULL);
        longest = fmax(longest, now - began);
        began = now;
    }
    printf("%s %s %d %.2f %llu %.0f\n", name, ww_outcome_name(plan.outcome), slices, longest,
           (unsigned long long)plan.expanded, plan.cost);
}

int main(int count, char **arguments) {
    ww_host host = ww_host_native();
    ww_world *world;
    ww_planner *planner;
    ww_tool tool;
    ww_goal ores[] = {{.kind = WW_GOAL_BLOCK}, {.kind = WW_GOAL_BLOCK}};
    if (count < 5 || !ww_block_parse("diamond_ore", &ores[0].block) ||
        !ww_block_parse("deepslate_diamond_ore", &ores[1].block))
        return 2;
    check(ww_world_open(&host, arguments[1], NULL, &world, &error));
    check(ww_world_preload(world, NULL, 0, NULL, &error));
    check(ww_planner_create(world, &planner, &error));
    ww_plan_options options = ww_plan_defaults();
    options.abilities.dig = options.work_last = options.nearest = true;
    options.abilities.place = 16;
    options.abilities.tools = &tool;
    options.abilities.tool_count = ww_tool_parse(arguments[2], &tool);
    options.slice_ms = 3;
    options.max_ms = 1000;
    for (int i = 3; i + 1 < count; i += 2) {
        ww_cell from;
        check(ww_world_surface(world, (int32_t)strtol(arguments[i], NULL, 10),
                               (int32_t)strtol(arguments[i + 1], NULL, 10), &from, &error));
        ww_goal level = {.kind = WW_GOAL_LEVEL, .cell.y = 12};
        ww_goal buried = {.cell = {from.x + 9, from.y - 35, from.z - 6}, .tolerance = 2};
        search(&host, planner, from, "height", &level, 1, &options);
        search(&host, planner, from, "cell", &buried, 1, &options);
        search(&host, planner, from, "ore", ores, 2, &options);
    }
    ww_planner_destroy(planner);
    ww_world_destroy(world);
    return 0;
}
