/* Routes on a grid. A step costs its length, 1 or the root of 2, times the cost of the cell that it
 * enters. The cost of a found route is within a millionth of the least possible. */
#ifndef WENDWAY_ROUTE_H
#define WENDWAY_ROUTE_H

#include "wendway/grid.h"
#include "wendway/options.h"

/* May a diagonal step pass the blocked cells at its sides? */
typedef enum ww_corners {
    WW_CORNERS_NEVER, /* both sides must be floor */
    WW_CORNERS_ONE,   /* one side may be a wall */
    WW_CORNERS_ALWAYS /* both may be */
} ww_corners;

// clang-format off
#define WW_MOVEMENT_OPTIONS(OPTION) \
    OPTION(NUMBER)(int, neighbors, 4, 4, 8, "4 or 8; Moving AI maps start from 8") \
    OPTION(CHOICE)(ww_corners, corners, "never|one|always", \
        "whether a diagonal step may pass blocked cells at its sides") \
    OPTION(NUMBER)(int, agent_size, 1, 1, INFINITY, \
        "the agent is a square of this many cells a side, placed by its top left cell")
// clang-format on

/* How an agent moves. All cells under a wide agent must be floor, and a step pays for the cell that
 * its position enters. */
typedef struct ww_movement {
    WW_MOVEMENT_OPTIONS(WW_MEMBER)
} ww_movement;

WW_DEFAULTS(ww_movement, ww_movement_defaults, WW_MOVEMENT_OPTIONS);

typedef enum ww_algorithm {
    WW_AUTO,     /* the fastest exact search for this grid and these options */
    WW_BFS,      /* east, south, west, north; refuses weights and 8 neighbours */
    WW_DFS,      /* the only one whose route need not be the cheapest */
    WW_DIJKSTRA, /* the textbook search, a cell at a time */
    WW_ASTAR,    /* the same, with an estimate */
    WW_JPS       /* jump point search; refuses weights */
} ww_algorithm;

/* "auto", "bfs", "dfs", "dijkstra", "astar" or "jps"; NULL past the last, so that they can be
 * listed. */
WW_API const char *ww_algorithm_name(ww_algorithm algorithm);

/* "never", "one" or "always"; NULL past the last. */
WW_API const char *ww_corners_name(ww_corners corners);

// clang-format off
#define WW_ROUTE_OPTIONS(OPTION) \
    OPTION(LAYOUT)(ww_route_options) \
    OPTION(GROUP)(ww_movement, movement, ww_movement_defaults) \
    OPTION(CHOICE)(ww_algorithm, algorithm, "auto|bfs|dfs|dijkstra|astar|jps", \
        "the search; all but dfs give a cheapest route or refuse the map") \
    WW_TOLERANCE_OPTIONS(OPTION) \
    WW_QUERY_OPTIONS(OPTION) \
    OPTION(FLAG)(smooth, false, "join turning points by lines of sight where that costs no more") \
    OPTION(FLAG)(trace, false, "record each explored cell, and where it was reached from") \
    OPTION(FLAG)(cost_only, false, "find the cost without building the route") \
    OPTION(PROGRESS)(progress)
// clang-format on

/* With `nearest` the outcome stays WW_UNREACHABLE, and a goal may be a wall. A smoothed line
 * touches no wall, and pays for each cell by the length that it runs there. With `trace`, WW_AUTO
 * goes a cell at a time. */
typedef struct ww_route_options {
    WW_ROUTE_OPTIONS(WW_MEMBER)
} ww_route_options;

WW_DEFAULTS(ww_route_options, ww_route_defaults, WW_ROUTE_OPTIONS);

/* A breadcrumb. The start is paired with itself. */
typedef struct ww_discovery {
    ww_point cell, came_from;
} ww_discovery;

/* Its arrays belong to the search, and last until that search's next query. */
typedef struct ww_route {
    /* Only WW_FOUND means that `points` reach a goal. With WW_BUDGET they lead to the cell closest
     * to a goal so far; with WW_UNREACHABLE there are none, unless `nearest` was set. */
    ww_outcome outcome;
    double cost;       /* of the route in `points`; infinity when there is none */
    uint64_t expanded; /* nodes that the search took from its queue */

    /* The start, each cell where the direction changes, and the end. Unless the route was smoothed,
     * each leg is straight or diagonal; ww_route_cells lists the cells. */
    const ww_point *points;
    size_t count;
    bool smoothed;

    const ww_discovery *trace; /* with the `trace` option */
    size_t trace_count;
} ww_route;

/* Returns the number of cells on the route, start and end included, and writes the first `capacity`
 * of them. For a smoothed route they are the cells nearest its lines, for drawing. */
WW_API size_t ww_route_cells(const ww_route *route, ww_point *cells, size_t capacity);

/* One thread's scratch memory for queries on one grid, which must outlive it. Making one is cheap;
 * it grows with the area that queries explore, and a repeated query allocates nothing. */
typedef struct ww_search ww_search;

WW_API ww_status ww_search_create(const ww_grid *grid, ww_search **search, ww_error *error);
WW_API void ww_search_destroy(ww_search *search);

/* The cheapest route from `from` to `to`. NULL options mean the defaults. A point outside the grid
 * or in a wall is WW_BAD_ARGUMENT, except as `nearest` and `tolerance` allow. */
WW_API ww_status ww_grid_route(ww_search *search, ww_point from, ww_point to,
                               const ww_route_options *options, ww_route *route, ww_error *error);

/* The same, to whichever of `goal_count` goals is cheapest. */
WW_API ww_status ww_grid_route_any(ww_search *search, ww_point from, const ww_point *goals,
                                   size_t goal_count, const ww_route_options *options,
                                   ww_route *route, ww_error *error);

/* The same again in slices, for a game loop: begin once, then continue until the outcome is no
 * longer WW_SEARCHING. Each slice expands about `nodes` nodes. Between slices the route has only
 * `expanded` and `trace`. If the grid is edited between slices, the search starts again. */
WW_API ww_status ww_grid_route_begin(ww_search *search, ww_point from, const ww_point *goals,
                                     size_t goal_count, const ww_route_options *options,
                                     ww_error *error);
WW_API ww_status ww_grid_route_continue(ww_search *search, uint64_t nodes, ww_route *route,
                                        ww_error *error);

#endif
