/* How a grid is stored.
 *
 * A "cell" is a place in the padded grid: a ring of walls surrounds the map, so every neighbour of
 * a floor exists and no search checks bounds. Rows are `stride` cells apart, a multiple of 64. The
 * layers of a volume follow one another with no wall between them. */
#ifndef WW_GRID_GRID_H
#define WW_GRID_GRID_H

#include <stdatomic.h>

#include "base/bits.h"
#include "grid/rect.h"
#include "wendway/grid_kinds.h"
#include "wendway/internal/map_tools.h"

/* How many edits a grid remembers, for the searches that keep something derived from it. */
#define WW_RECENT_EDITS 1024

typedef uint32_t ww_cell_id;

/* A point with its layer told apart. */
typedef struct ww_coords {
    int32_t x, y, z;
} ww_coords;

typedef struct ww_grid_edit {
    ww_point cell;
    bool is_cheaper; /* it opened a wall or lowered a cost */
} ww_grid_edit;

struct ww_grid {
    ww_host host;
    int32_t width, height;
    int32_t depth, layer_rows; /* on a flat map, 0 and `height` */
    bool rooms;                /* searches count rooms; only rooms/ looks at this */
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

    struct ww_links *links; /* NULL while there are none */
    double *factors; /* NULL, or for each cell the factor of the step in each flat direction */
    double least_factor;
    bool borrows_steps;  /* `links` and `factors` belong to another grid */
    uint64_t step_edits; /* how often they have changed */

    /* A terrain has a list of the grids that were made from it, and each of those a legend. */
    struct ww_grid *first_with_legend, *next_with_legend, *terrain;
    double *legend;

    uint64_t revision;
    ww_grid_edit recent_edits[WW_RECENT_EDITS];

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

/* `point` may lie outside the grid. */
WW_INLINE ww_coords ww_coords_of(const ww_grid *grid, ww_point point) {
    if (!grid->depth)
        return (ww_coords){point.x, point.y, 0};
    int32_t z = point.y / grid->layer_rows, y = point.y % grid->layer_rows;
    return y < 0 ? (ww_coords){point.x, y + grid->layer_rows, z - 1} : (ww_coords){point.x, y, z};
}

WW_INLINE bool ww_has_coords(const ww_grid *grid, ww_coords at) {
    return (uint32_t)at.x < (uint32_t)grid->width && (uint32_t)at.y < (uint32_t)grid->layer_rows &&
           (at.z == 0 || (uint32_t)at.z < (uint32_t)grid->depth);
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

/* Whether `cell` is a floor whose cost is not the usual. The grid has costs. */
WW_INLINE bool ww_is_unusual(const ww_grid *grid, ww_cell_id cell) {
    return grid->costs[cell] != grid->usual_cost && ww_bit(grid->floors, cell);
}

WW_INLINE bool ww_is_uniform(const ww_grid *grid) {
    return grid->unusual_floors == 0;
}

/* Points that cover the grid evenly as `number` counts up: the R2 sequence, in fractions of 2^32.
 */
WW_INLINE ww_point ww_sample_point(const ww_grid *grid, uint32_t number) {
    return (ww_point){(int32_t)((uint64_t)(number * 3242174889U) * grid->width >> 32),
                      (int32_t)((uint64_t)(number * 2447445414U) * grid->height >> 32)};
}

static inline ww_rect ww_whole_box(const ww_grid *grid) {
    return (ww_rect){{0, 0}, {grid->width - 1, grid->height - 1}};
}

/* Whether `recent_edits` still holds every edit since `revision`. */
static inline bool ww_remembers_edits(const ww_grid *grid, uint64_t revision) {
    return grid->revision - revision <= WW_RECENT_EDITS;
}

/* The edit that ended `revision`, which the grid remembers. */
static inline const ww_grid_edit *ww_edit_at(const ww_grid *grid, uint64_t revision) {
    return &grid->recent_edits[revision % WW_RECENT_EDITS];
}

/* The first item of row `y`, counted through all layers. */
static inline const char *ww_raster_row(const ww_raster *raster, int32_t y) {
    const ww_array *layer = &raster->layer;
    return (const char *)layer->data + (ptrdiff_t)(y / layer->height) * raster->z_stride +
           (ptrdiff_t)(y % layer->height) * layer->y_stride;
}

/* `raster` holds costs, or with a `legend` bytes that index it. */
ww_status ww_load_grid(const ww_host *host, const ww_raster *raster, const double *legend,
                       ww_grid **grid, ww_error *error);

/* ww_grid_check_cost, with a message that names the layer too. */
ww_status ww_check_cost_in(const ww_grid *grid, double cost, ww_point point, ww_error *error);

/* The two halves of ww_grid_set_cost, for a valid cost and a cell inside the grid. */
ww_status ww_make_room_for_cost(ww_grid *grid, double cost, ww_error *error);
void ww_put_cost(ww_grid *grid, ww_point cell, double cost);

/* Raises the revision after a change to the links or step costs. */
void ww_note_step_edit(ww_grid *grid);

/* A grid of walls. */
ww_status ww_grid_allocate(const ww_host *host, int64_t width, int64_t height, ww_grid **grid,
                           ww_error *error);

/* Gives a uniform grid a cost for each cell, filled in for its first `rows` rows. */
ww_status ww_grid_add_costs(ww_grid *grid, int32_t rows, ww_error *error);

/* Whether straight runs are only a few cells long, as in a maze, judging by a sample of the floors.
 */
bool ww_is_mostly_corners(const ww_grid *grid);

/* Sets `unusual_floors` from the cells. */
void ww_count_unusual_floors(ww_grid *grid);

/* The opposite of ww_grid_row_bits, for a grid that is still being made. */
void ww_grid_put_row_bits(ww_grid *grid, int32_t y, const uint64_t *floors);

#endif
