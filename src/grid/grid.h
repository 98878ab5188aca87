/* How a grid is stored.
 *
 * A "cell" is a place in the padded grid: a ring of walls surrounds the map, so every neighbour of
 * a floor exists and no search checks bounds. Rows are `stride` cells apart, a multiple of 64. */
#ifndef WW_GRID_GRID_H
#define WW_GRID_GRID_H

#include <stdatomic.h>

#include "base/bits.h"
#include "wendway/grid.h"

/* How many edits a grid remembers, for the searches that keep something derived from it. */
#define WW_RECENT_EDITS 256

typedef uint32_t ww_cell_id;

typedef struct ww_rect {
    ww_point least, most; /* both inside */
} ww_rect;

struct ww_grid {
    ww_host host;
    int32_t width, height;
    uint32_t stride;
    size_t cell_count; /* padding included */
    uint64_t *floors;  /* a bit for each cell, then one spare word */

    /* While `costs` is NULL every floor costs `usual_cost`. Otherwise it holds each cell's cost
     * (and a spare), which means nothing in a wall, and `unusual_floors` of them differ from the
     * usual. */
    double *costs;
    double usual_cost;
    size_t unusual_floors;
    double cheapest; /* no floor costs less; after edits, all may cost more */

    uint64_t revision;
    ww_point recent_edits[WW_RECENT_EDITS]; /* the edit that ended revision r, at r % the count */

    /* Made by the first jump point search, published once, and kept current by each edit. */
    _Atomic(struct ww_bitboards *) bitboards;

    struct ww_index *index; /* NULL until the grid is prepared */
    uint64_t index_changes; /* how often that has been replaced or freed */
};

WW_INLINE ww_cell_id ww_cell_at(const ww_grid *grid, ww_point point) {
    return (uint32_t)(point.y + 1) * grid->stride + (uint32_t)(point.x + 1);
}

WW_INLINE ww_point ww_point_of(const ww_grid *grid, ww_cell_id cell) {
    return (ww_point){(int32_t)(cell % grid->stride) - 1, (int32_t)(cell / grid->stride) - 1};
}

WW_INLINE bool ww_same_point(ww_point a, ww_point b) {
    return a.x == b.x && a.y == b.y;
}

WW_INLINE bool ww_is_inside(const ww_grid *grid, ww_point point) {
    return (uint32_t)point.x < (uint32_t)grid->width && (uint32_t)point.y < (uint32_t)grid->height;
}

/* `point` is inside the grid or in the ring around it. */
WW_INLINE bool ww_is_floor(const ww_grid *grid, ww_point point) {
    return ww_bit(grid->floors, ww_cell_at(grid, point));
}

/* `cell` is a floor. */
WW_INLINE double ww_floor_cost(const ww_grid *grid, ww_cell_id cell) {
    return grid->costs ? grid->costs[cell] : grid->usual_cost;
}

WW_INLINE bool ww_is_uniform(const ww_grid *grid) {
    return grid->unusual_floors == 0;
}

static inline ww_rect ww_whole_box(const ww_grid *grid) {
    return (ww_rect){{0, 0}, {grid->width - 1, grid->height - 1}};
}

/* Whether `recent_edits` still holds every edit since `revision`. */
static inline bool ww_remembers_edits(const ww_grid *grid, uint64_t revision) {
    return grid->revision - revision <= WW_RECENT_EDITS;
}

/* A grid of walls. */
ww_status ww_grid_allocate(const ww_host *host, int64_t width, int64_t height, ww_grid **grid,
                           ww_error *error);

/* Gives a uniform grid a cost for each cell, filled in for its first `rows` rows. */
ww_status ww_grid_add_costs(ww_grid *grid, int32_t rows, ww_error *error);

/* The opposite of ww_grid_row_bits, for a grid that is still being made. */
void ww_grid_put_row_bits(ww_grid *grid, int32_t y, const uint64_t *floors);

#endif
