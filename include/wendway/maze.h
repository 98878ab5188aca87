/* Seeded mazes, the same on every platform.
 *
 * A maze of W by H rooms is a picture of 2W+1 by 2H+1 cells. Room (x, y) is cell (2x+1, 2y+1). The
 * border has two openings: above the first room and below the last. */
#ifndef WENDWAY_MAZE_H
#define WENDWAY_MAZE_H

#include "wendway/grid.h"
#include "wendway/options.h"
#include "wendway/world.h"

/* Each leaves exactly one route between any two rooms. */
typedef enum ww_maze_algorithm {
    WW_MAZE_BACKTRACKER, /* long winding corridors, few dead ends */
    WW_MAZE_KRUSKAL,     /* many short dead ends */
    WW_MAZE_PRIM,        /* the same, spreading from one room */
    WW_MAZE_WILSON,      /* every possible maze is equally likely */
    WW_MAZE_ELLER,       /* a row at a time */
    WW_MAZE_SIDEWINDER,  /* a row at a time, below one long corridor */
    WW_MAZE_DIVISION     /* boxes within boxes */
} ww_maze_algorithm;

// clang-format off
#define WW_MAZE_OPTIONS(OPTION) \
    OPTION(LAYOUT)(ww_maze_options) \
    OPTION(NUMBER)(int64_t, width, 10, 1, INFINITY, "in rooms") \
    OPTION(NUMBER)(int64_t, height, 10, 1, INFINITY, "in rooms") \
    OPTION(CHOICE)(ww_maze_algorithm, algorithm, \
        "backtracker|kruskal|prim|wilson|eller|sidewinder|division", "how a maze is carved") \
    OPTION(NUMBER)(double, braid, 0, 0, 1, \
        "the chance that a maze's dead end gets a second door, which makes a loop") \
    WW_SEED_OPTIONS(OPTION) \
    OPTION(PROGRESS)(progress)
// clang-format on

typedef struct ww_maze_options {
    WW_MAZE_OPTIONS(WW_MEMBER)
} ww_maze_options;

WW_DEFAULTS(ww_maze_options, ww_maze_defaults, WW_MAZE_OPTIONS);

/* The maze as a grid, which must be within the limits of grid.h. */
WW_API ww_status ww_maze_generate(const ww_host *host, const ww_maze_options *options,
                                  ww_grid **grid, ww_error *error);

/* The same maze as lines of text, with '#' for walls and spaces for floor. WW_MAZE_ELLER and
 * WW_MAZE_SIDEWINDER keep only one row in memory, so their height has no limit. */
WW_API ww_status ww_maze_write_text(const ww_host *host, const ww_maze_options *options,
                                    ww_sink sink, ww_error *error);

/* The cells of the two openings in a grid from ww_maze_generate. */
WW_API ww_point ww_maze_entrance(const ww_grid *maze);
WW_API ww_point ww_maze_exit(const ww_grid *maze);

#define WW_BUILT_WALL_HEIGHT 3

/* Any grid built in stone, to paste into Minecraft: a floor at y = 0 with the walls on it. Cell
 * (x, y) of the grid is the column (x, z). Costs are left out. */
WW_API ww_status ww_world_from_walls(const ww_host *host, const ww_grid *grid, ww_world **world,
                                     ww_error *error);

#endif
