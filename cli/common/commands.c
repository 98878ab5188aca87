#include "common/commands.h"

#include <string.h>

#define PICTURES ".txt .svg .png .json"

const cli_command command_table[] = {
    {
        .name = "route",
        .bit = FOR_ROUTE,
        .operands = "MAP [--from P] [--to P]...",
        .summary = "Find the cheapest route",
        .examples = "route examples/maze.txt\n"
                    "route examples/maze.txt --algorithm astar --trace -o search.svg\n"
                    "route examples/island.map --from 6,8 --to 52,17 --costs S=3,W=5 --json\n"
                    "route examples/tower.schem --from 0,3,2 --to 27,9,4 --view side\n",
        .extensions = PICTURES " .mcfunction",
        .run_2d = route_2d,
        .run_world = route_world,
    },
    {
        .name = "batch",
        .bit = FOR_BATCH,
        .operands = "MAP QUERIES",
        .least = 1,
        .most = 1,
        .summary = "Find many routes on one map",
        .examples = "batch examples/island.map examples/island.queries\n"
                    "batch examples/island.map examples/island.queries --paths --json\n",
        .extensions = ".txt .json",
        .run_2d = batch_2d,
        .run_world = batch_world,
    },
    {
        .name = "prepare",
        .bit = FOR_PREPARE,
        .operands = "MAP [-o FILE]",
        .summary = "Build an index that makes routes faster",
        .examples = "prepare examples/island.map -o island.index\n"
                    "prepare examples/island.map --costs S=3,W=5 --json\n",
        .run_2d = prepare_2d,
    },
    {
        .name = "field",
        .bit = FOR_FIELD,
        .operands = "MAP [--from P]...",
        .summary = "Find the cost of reaching every cell",
        .examples = "field examples/hills.csv --from 0,0 --max-cost 12\n"
                    "field examples/island.map --from 6,8 --from 52,17 -o heat.png\n",
        .extensions = PICTURES,
        .run_2d = field_2d,
        .run_world = field_world,
    },
    {
        .name = "sight",
        .bit = FOR_SIGHT,
        .operands = "MAP [--from P] [--to P]",
        .summary = "Tell whether a straight line is clear of walls",
        .examples = "sight examples/island.map --from 6,8 --to 9,9\n",
        .extensions = ".txt .json",
        .run_2d = sight_2d,
    },
    {
        .name = "tour",
        .bit = FOR_TOUR,
        .operands = "MAP [--from P] --via P...",

        .summary = "Find the best order of visits",
        .examples = "tour examples/quest.txt --via 21,0 --via 3,7 --via 12,5 --return\n"
                    "tour examples/quest.txt --stops examples/stops.txt -o tour.svg\n",
        .extensions = PICTURES,
        .run_2d = tour_2d,
        .run_world = tour_world,
    },
    {
        .name = "quest",
        .bit = FOR_QUEST,
        .operands = "[FILE]",
        .most = 1,
        .summary = "Slay the dragon in time, then save every princess",
        .examples = "quest examples/quest.txt\n"
                    "quest examples/quest.txt --wake 60 -o quest.png\n",
        .extensions = PICTURES,
        .run = solve_quest,
    },
    {
        .name = "contour",
        .bit = FOR_CONTOUR,
        .operands = "MAP --from P --facing D --surface D",
        .summary = "Trace the outline of a cave",
        .examples =
            "contour examples/cave.txt --from 8,2 --facing east --surface down\n"
            "contour examples/cave.txt --from 8,2 --facing east --surface down --all -o cave.svg\n",
        .extensions = PICTURES " .mcfunction",
        .run_2d = contour_map,
        .run_world = contour_map,
    },
    {
        .name = "generate",
        .bit = FOR_GENERATE,
        .operands = "maze|level|quest|cave [--size WxH[xD]]",
        .least = 1,
        .most = 2,
        .summary = "Make a maze, level, quest or cave from a seed",
        .examples = "generate maze --size 30x12 --algorithm wilson --braid 0.2\n"
                    "generate maze --size 40x40 -o maze.png\n"
                    "generate level --size 5x5 --count 1000 --stats\n"
                    "generate quest --size 20x10 --princesses 6 --seed 1\n"
                    "generate cave --size 64x32x64 -o cave.schem\n",
        .run = generate,
    },
    {
        .name = "convert",
        .bit = FOR_CONVERT,
        .operands = "MAP --format F",
        .summary = "Write a map in another format",
        .examples = "convert examples/maze.txt --format movingai\n"
                    "convert examples/island.map --costs S=3,W=5 -o island.csv\n",
        .run_2d = convert_map,
        .run_world = convert_map,
    },
    {
        .name = "show",
        .bit = FOR_SHOW,
        .operands = "MAP",
        .summary = "Draw a map",
        .examples = "show examples/mouse.txt\n"
                    "show examples/hills.csv -o hills.png\n",
        .extensions = PICTURES,
        .run_2d = show_2d,
        .run_world = show_world,
    },
    {
        .name = "info",
        .bit = FOR_INFO,
        .operands = "MAP [--at P]...",
        .summary = "Describe a map",
        .examples = "info examples/island.map\n"
                    "info examples/hills.csv --at 3,2 --json\n",
        .extensions = ".txt .json",
        .run_2d = info_2d,
        .run_world = info_world,
    },
    {
        .name = "shell",
        .bit = FOR_SHELL,
        .operands = "[MAP]",
        .most = 1,
        .summary = "Load, generate, edit, solve and save maps at a prompt",
        .examples = "shell\n"
                    "shell examples/maze.txt\n",
        .run = open_shell,
    },
    {0},
};

const cli_command *find_command(const char *name) {
    for (const cli_command *row = command_table; row->name; row++)
        if (strcmp(row->name, name) == 0)
            return row;
    return NULL;
}
