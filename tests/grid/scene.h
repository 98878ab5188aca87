/* Random grids of every kind, and a plain Dijkstra over their geometry that shares no code with the
 * library. Cells are numbered row by row, through all layers. */
#ifndef TESTS_GRID_SCENE_H
#define TESTS_GRID_SCENE_H

#include "grid/reference.h"

#define MOST_SCENE_CELLS 600
#define MOST_SCENE_LINKS 24

typedef struct scene {
    ww_random random;
    int width, rows, depth, cells;
    double costs[MOST_SCENE_CELLS]; /* infinity for a wall; 0 is free */
    bool avoided[MOST_SCENE_CELLS];
    int factor_count; /* 0, 4 or 8 */
    double factors[MOST_SCENE_CELLS][8];
    ww_link links[MOST_SCENE_LINKS]; /* a later one replaces an earlier one */
    int link_count;
    ww_movement movement;
    ww_grid *grid;
} scene;

/* Squares, hexes or a volume, with any mix of what that kind allows. The caller destroys `grid`. */
void make_scene(scene *s, uint64_t seed, const ww_host *host);

int roll(scene *s, int bound);
ww_point point_of(const scene *s, int cell);
int cell_of(const scene *s, ww_point point);

/* Each changes the scene and its grid alike. */
void edit_scene_cell(scene *s);
void edit_scene_links(scene *s);

bool body_covers(const scene *s, ww_point position, ww_point cell);

/* What the agent pays in this position; infinity where it does not fit. */
double standing_cost(const scene *s, int cell);

/* A cell where the agent fits, or -1. */
int random_standing_cell(scene *s);

/* The square of the distance between the centres of two cells, which may be off the map. */
double squared_span(const scene *s, ww_point a, ww_point b);

/* How many steps lie between two cells on open ground, with or without diagonals. */
int steps_apart(const scene *s, int a, int b, bool diagonals);

/* Infinity if there is no such step or link. */
double edge_cost(const scene *s, int from, int to);

/* The least cost from any source to each cell, or with `toward` back. */
void scene_costs(const scene *s, const int *sources, int count, bool toward, double *costs);

/* Fails unless the route starts at `from`, takes only legal steps, enters no cell twice and costs
 * what it says. Returns where it ends. */
int check_scene_route(const scene *s, int from, const ww_route *route);

#endif
