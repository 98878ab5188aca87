/* An agent's configuration space: the grid of the positions in which it fits, each with the cost of
 * the dearest cell under it. On that grid every agent is one cell wide and no cell is to be
 * avoided, so no engine needs to know about either. */
#ifndef WW_GRID_CLEARANCE_H
#define WW_GRID_CLEARANCE_H

#include <math.h>

#include "grid/grid.h"
#include "grid/points.h"
#include "wendway/route.h"

/* The cells that an agent covers, relative to its position. */
typedef struct ww_body {
    int32_t least, most; /* along both axes */
    double radius;       /* 0 for a square */
} ww_body;

#define WW_ONE_CELL ((ww_body){0, 0, 0})

/* A round agent covers each cell that its disc overlaps. */
static inline ww_body ww_body_of(const ww_movement *movement) {
    if (movement->agent_radius <= 0.5)
        return (ww_body){0, movement->agent_size - 1, 0};
    int32_t reach = (int32_t)ceil(movement->agent_radius - 0.5);
    return (ww_body){-reach, reach, movement->agent_radius};
}

static inline bool ww_is_wide(const ww_movement *movement) {
    return movement->agent_size > 1 || movement->agent_radius > 0.5;
}

/* Whether the agent covers only floors from `position`, which is inside the grid. */
bool ww_agent_fits(const ww_grid *grid, ww_point position, const ww_movement *movement);

/* Visits, in `at`, each position on the map from which a body covers a cell. */
typedef struct ww_body_walk {
    ww_point at, cell;
    ww_body body;
    ww_rect box;
} ww_body_walk;

ww_body_walk ww_positions_covering(const ww_grid *grid, ww_body body, ww_point cell);
bool ww_next_position(ww_body_walk *walk);

/* A new grid: the configuration space within `box`. It borrows the links and step costs of `grid`,
 * so where there are any, and in a volume, `box` must be the whole grid. */
ww_status ww_eroded_grid(const ww_grid *grid, ww_rect box, const ww_movement *movement,
                         ww_grid **fits, ww_error *error);

/* A configuration space that is kept between queries. Empty when zeroed. */
typedef struct ww_clearance {
    ww_grid *fits;
    ww_body body;
    uint64_t revision; /* of the grid that `fits` shows */
    uint64_t rebuilds; /* how often `fits` has been replaced */

    ww_points avoided;

    /* NULL until a cell is avoided. A bit for each cell, and then as many that are 0 between
     * updates. */
    uint64_t *is_avoided;
} ww_clearance;

/* Brings `fits` up to date, with `avoid` as walls. The work depends on what has changed since the
 * last update, unless that is the body or very many cells. */
ww_status ww_clearance_update(ww_clearance *clearance, const ww_grid *grid,
                              const ww_movement *movement, const ww_points *avoid, ww_error *error);

void ww_clearance_release(ww_clearance *clearance, const ww_allocator *allocator);

/* Whether the body covers `cell` from `position`. */
bool ww_body_covers(ww_body body, ww_point position, ww_point cell);

#endif
