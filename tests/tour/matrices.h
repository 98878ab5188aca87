/* Seeded cost matrices of many kinds, for the tests and the benchmark. */
#ifndef TESTS_TOUR_MATRICES_H
#define TESTS_TOUR_MATRICES_H

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "wendway/batch.h"

typedef enum matrix_kind {
    MATRIX_QUEST,    /* roads, bushes and walls; four neighbours */
    MATRIX_CROWDED,  /* a small open grid, where nearly every choice is a tie */
    MATRIX_MAZE,     /* a maze with few loops */
    MATRIX_ROOMS,    /* rooms with one door in each wall; eight neighbours */
    MATRIX_TERRAIN,  /* a weight in every cell and eight neighbours: nearly symmetric */
    MATRIX_HILLS,    /* a walker's costs, where climbing is slow and some drops are one-way */
    MATRIX_PLANE,    /* straight lines */
    MATRIX_CLUSTERS, /* the same, between tight groups */
    MATRIX_RANDOM,   /* every entry on its own */
    MATRIX_KINDS
} matrix_kind;

static inline int matrix_kind_named(const char *name) {
    static const char *const names[] = {"quest", "crowded", "maze",     "rooms", "terrain",
                                        "hills", "plane",   "clusters", "random"};
    for (int kind = 0; kind < MATRIX_KINDS; kind++)
        if (strcmp(name, names[kind]) == 0)
            return kind;
    return -1;
}

static inline void *allocate_or_abort(size_t count, size_t size) {
    void *block = calloc(count, size);
    if (!block)
        abort();
    return block;
}

/* Stops lie where both coordinates are even, and each such cell is joined to one north or west. */
static inline double matrix_cell_cost(matrix_kind kind, int x, int y, uint64_t seed) {
    uint64_t roll = ww_mix(seed ^ ww_mix((uint64_t)y << 16 | (uint64_t)x)) % 100;
    uint64_t room = ww_mix(~seed ^ ww_mix((uint64_t)(y + 1) / 2 << 16 | (uint64_t)(x + 1) / 2));
    bool west = y == 0 || (x > 0 && room % 2);
    bool joins = x % 2 ? y % 2 == 0 && west : y % 2 == 0 || !west;
    switch (kind) {
    case MATRIX_QUEST: return roll < 30 && !joins ? WW_WALL : roll % 3 ? 1 : 2;
    case MATRIX_MAZE: return joins || (roll < 4 && (x + y) % 2);
    case MATRIX_ROOMS: return (x % 16 != 15 || y % 16 == 2) && (y % 16 != 15 || x % 16 == 2);
    case MATRIX_TERRAIN: return (double)(1 + roll % 9);
    default: return 1;
    }
}

static inline void fill_from_grid(matrix_kind kind, size_t count, uint64_t seed, double *costs) {
    int side = kind == MATRIX_CROWDED ? 2 * (int)sqrt((double)count) : count > 300 ? 160 : 100;
    ww_grid *grid = NULL;
    if (ww_grid_create(NULL, side, side, 1, &grid, NULL) != WW_OK)
        abort();
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            ww_grid_set_cost(grid, (ww_point){x, y}, matrix_cell_cost(kind, x, y, seed), NULL);
    ww_point *stops = allocate_or_abort(count, sizeof *stops);
    ww_random random = {seed};
    int32_t mask = kind == MATRIX_CROWDED ? ~0 : ~1;
    for (size_t i = 0; i < count; i++) {
        stops[i].x = (int32_t)ww_random_below(&random, (uint32_t)side) & mask;
        stops[i].y = (int32_t)ww_random_below(&random, (uint32_t)side) & mask;
    }
    ww_matrix_options options = ww_matrix_defaults();
    options.movement.neighbors = kind == MATRIX_ROOMS || kind == MATRIX_TERRAIN ? 8 : 4;
    if (ww_grid_cost_matrix(grid, stops, count, stops, count, &options, costs, NULL) != WW_OK)
        abort();
    ww_grid_destroy(grid);
    free(stops);
}

static inline void fill_from_points(matrix_kind kind, size_t count, uint64_t seed, double *costs) {
    double(*points)[3] = allocate_or_abort(count, sizeof *points);
    ww_random random = {seed};
    for (size_t i = 0; i < count; i++) {
        ww_random cluster = {seed + 1 + ww_random_below(&random, 8)};
        for (int axis = 0; axis < 3; axis++)
            points[i][axis] = 100 * ww_random_fraction(&random) +
                              (kind == MATRIX_CLUSTERS ? 1000 * ww_random_fraction(&cluster) : 0);
    }
    for (size_t from = 0; from < count; from++)
        for (size_t to = 0; to < count; to++) {
            const double *a = points[from], *b = points[to];
            double cost = sqrt((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]));
            if (kind == MATRIX_HILLS && b[2] > a[2])
                cost += (b[2] - a[2]) / 10 + (b[2] > a[2] + 60 ? 8 : 0);
            if (kind == MATRIX_RANDOM)
                cost = ww_random_below(&random, 1000);
            costs[from * count + to] = cost;
        }
    free(points);
}

/* A new matrix for the caller to free. */
static inline double *make_matrix(matrix_kind kind, size_t count, uint64_t seed) {
    double *costs = allocate_or_abort(count * count, sizeof *costs);
    (kind <= MATRIX_TERRAIN ? fill_from_grid : fill_from_points)(kind, count, ww_mix(seed), costs);
    return costs;
}

#endif
