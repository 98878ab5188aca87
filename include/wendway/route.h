/* Routes on a grid. By default a step costs its length, 1 or the root of 2, times the cost of the
 * cell that it enters. The cost of a found route is within a millionth of the least possible. */
#ifndef WENDWAY_ROUTE_H
#define WENDWAY_ROUTE_H

#include "wendway/grid_kinds.h"
#include "wendway/options.h"

/* May a diagonal step pass the blocked cells at its sides? */
typedef enum ww_corners {
    WW_CORNERS_NEVER, /* both sides must be floor */
    WW_CORNERS_ONE,   /* one side may be a wall */
    WW_CORNERS_ALWAYS /* both may be */
} ww_corners;

/* Hexes in offset coordinates: the odd or even rows lie half a cell to the east, or the odd or even
 * columns half a cell to the south. Each step has length 1. */
typedef enum ww_hex {
    WW_HEX_NONE,
    WW_HEX_ODD_R,
    WW_HEX_EVEN_R,
    WW_HEX_ODD_Q,
    WW_HEX_EVEN_Q
} ww_hex;

/* Whose cost a step pays for each unit of its length. */
typedef enum ww_step_cost {
    WW_STEP_COST_ENTER, /* that of the cell that it enters */
    WW_STEP_COST_MEAN   /* the mean of its two cells */
} ww_step_cost;

// clang-format off
#define WW_MOVEMENT_OPTIONS(OPTION) \
    OPTION(NUMBER)(int, neighbors, 0, 4, 26, \
        "4 or 8, and in a volume 6, 18 or 26; by default the fewest, but 8 on Moving AI maps") \
    OPTION(CHOICE)(ww_corners, corners, "never|one|always", \
        "whether a diagonal step may pass blocked cells at its sides") \
    OPTION(NUMBER)(int, agent_size, 1, 1, INFINITY, \
        "the agent is a square of this many cells a side, placed by its top left cell") \
    OPTION(NUMBER)(double, agent_radius, 0, 0, 1000, \
        "the agent is a disc of this radius in cells, around the centre of its cell") \
    OPTION(CHOICE)(ww_hex, hex, "none|odd-r|even-r|odd-q|even-q", \
        "the cells are hexes, with these rows shifted right or these columns (q) shifted down") \
    OPTION(CHOICE)(ww_step_cost, step_cost, "enter|mean", \
        "a step pays for the cell that it enters, or the mean of its two cells") \
    OPTION(NUMBER)(double, spacing_x, 1, 0, WW_GRID_MAX_FACTOR, "the width of a cell") \
    OPTION(NUMBER)(double, spacing_y, 1, 0, WW_GRID_MAX_FACTOR, "the height of a cell") \
    OPTION(NUMBER)(double, spacing_z, 1, 0, WW_GRID_MAX_FACTOR, "the depth of a cell in a volume") \
    OPTION(NUMBER)(double, diagonal_length, 0, 1, 2, \
        "the length of every diagonal step, from 1 to 2; by default its true length")

#define WW_AVOID_OPTIONS(OPTION) \
    OPTION(LIST)(ww_point, avoid, avoid_count, \
        "cells that are walls for this query, but for its own start, goals or sources")
// clang-format on

/* How an agent moves. All cells under a wide agent must be floor, and it pays for the dearest. A
 * round one covers each cell that its disc overlaps. Hexes and volumes take no wide agent. */
typedef struct ww_movement {
    WW_MOVEMENT_OPTIONS(WW_MEMBER)
} ww_movement;

WW_DEFAULTS(ww_movement, ww_movement_defaults, WW_MOVEMENT_OPTIONS);

typedef enum ww_algorithm {
    WW_AUTO,     /* the fastest exact search for this grid and options; WW_BFS on small mazes */
    WW_BFS,      /* east, south, west, north; refuses weights and 8 neighbours */
    WW_DFS,      /* the only one whose route need not be the cheapest */
    WW_DIJKSTRA, /* the textbook search, a cell at a time */
    WW_ASTAR,    /* the same, with an estimate */
    WW_JPS       /* jump point search; refuses weights */
} ww_algorithm;

// clang-format off
#define WW_ROUTE_OPTIONS(OPTION) \
    OPTION(LAYOUT)(ww_route_options) \
    OPTION(GROUP)(ww_movement, movement, ww_movement_defaults) \
    OPTION(CHOICE)(ww_algorithm, algorithm, "auto|bfs|dfs|dijkstra|astar|jps", \
        "the search; all but dfs give a cheapest route or refuse the map") \
    WW_TOLERANCE_OPTIONS(OPTION) \
    OPTION(FLAG)(adjacent, false, \
        "end next to a goal, diagonals included; a tolerance then counts steps of any kind") \
    WW_QUERY_OPTIONS(OPTION) \
    WW_AVOID_OPTIONS(OPTION) \
    OPTION(FLAG)(smooth, false, "join turning points by lines of sight where that costs no more") \
    OPTION(FLAG)(trace, false, "record each explored cell, and where it was reached from") \
    OPTION(FLAG)(cost_only, false, "find the cost without building the route") \
    OPTION(PROGRESS)(progress)
// clang-format on

/* With `nearest` the outcome stays WW_UNREACHABLE, and a goal may be a wall or off the map. A
 * tolerance is measured from the nearest cell of the agent's body. A smoothed line is a line of
 * sight, and pays for each cell by the length that it runs there. With `trace`, WW_AUTO goes a cell
 * at a time. */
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
    bool optimal;      /* found, and proved the cheapest way from cell to cell: all but WW_DFS */
    double cost;       /* of the route in `points`; infinity when there is none */
    uint64_t expanded; /* nodes that the search took from its queue */

    /* The start, each cell where the direction changes, and the end. Unless the route was smoothed,
     * each leg is straight or diagonal; ww_route_cells lists the cells. On hexes, in a volume, and
     * where the route takes a link, `every_cell` is set and these are all its cells. */
    const ww_point *points;
    size_t count;
    bool smoothed, every_cell;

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
 * `expanded` and `trace`.
 *
 * The grid may be edited between slices, and the answer is right for the grid as it is at the end.
 * The search starts again only if an edit made its route dearer or may have opened a cheaper one,
 * or changed a link, the step costs or the index. From the third such restart on, each doubles the
 * slices, so that it always finishes. */
WW_API ww_status ww_grid_route_begin(ww_search *search, ww_point from, const ww_point *goals,
                                     size_t goal_count, const ww_route_options *options,
                                     ww_error *error);
WW_API ww_status ww_grid_route_continue(ww_search *search, uint64_t nodes, ww_route *route,
                                        ww_error *error);

/* Whether the straight line between the centres of two cells touches no wall, not even at a corner.
 * A wide agent's whole body must pass. Of `movement`, which may be NULL, only `hex` and the agent's
 * size matter. A cell outside the grid is WW_BAD_ARGUMENT. */
WW_API ww_status ww_grid_line_of_sight(const ww_grid *grid, ww_point from, ww_point to,
                                       const ww_movement *movement, bool *is_visible,
                                       ww_error *error);

#endif
