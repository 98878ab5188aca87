/* Random maps, and a plain Dijkstra that shares no code with the library. */
#ifndef TESTS_GRID_REFERENCE_H
#define TESTS_GRID_REFERENCE_H

#include "base/random.h"
#include "wendway/route.h"

/* A map as a plain array, row by row, with 0 for a wall. */
typedef struct plain_map {
    int width, height;
    double *costs;
} plain_map;

/* Scattered walls, blocks, long walls or a maze, up to `max_side` a side, with at least one floor.
 * With `weighted`, costs come in patches, as noise, or over many orders of magnitude. */
plain_map random_map(ww_random *random, int max_side, bool weighted);
void free_map(plain_map *map);

/* `host` may be NULL. */
ww_grid *grid_of(const plain_map *map, const ww_host *host);

ww_movement random_movement(ww_random *random);
ww_point random_point(ww_random *random, const plain_map *map);

/* Sets `point` to a place where the agent fits, if a few tries find one. */
bool random_place(ww_random *random, const plain_map *map, int agent_size, ww_point *point);

bool agent_fits(const plain_map *map, int agent_size, ww_point point);

/* The cost of one step between neighbours, or infinity if it is not allowed. */
double step_cost(const plain_map *map, const ww_movement *movement, ww_point from, ww_point to);

/* The least cost from any source to each cell, or with `toward` from each cell to any source. The
 * caller frees it. */
double *reference_costs(const plain_map *map, const ww_movement *movement, const ww_point *sources,
                        size_t count, bool toward);

/* Fails unless the route starts at `from`, takes only legal steps, turns at each of its points and
 * costs what it says. Returns where it ends. */
ww_point check_route(const plain_map *map, const ww_movement *movement, ww_point from,
                     const ww_route *route);

#endif
