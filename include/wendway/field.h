/* Cost fields: one search that gives every cell its cost and its next step, for any number of
 * units. */
#ifndef WENDWAY_FIELD_H
#define WENDWAY_FIELD_H

#include "wendway/options.h"
#include "wendway/route.h"

// clang-format off
#define WW_FIELD_OPTIONS(OPTION) \
    OPTION(LAYOUT)(ww_field_options) \
    OPTION(GROUP)(ww_movement, movement, ww_movement_defaults) \
    WW_MAX_COST_OPTIONS(OPTION) \
    OPTION(FLAG)(toward, false, "measure the cost of going to the cheapest source, not from it") \
    WW_AVOID_OPTIONS(OPTION) \
    OPTION(PROGRESS)(progress)
// clang-format on

/* `toward` matters only where the way back costs something else, as on a weighted grid. */
typedef struct ww_field_options {
    WW_FIELD_OPTIONS(WW_MEMBER)

    /* NULL, or an array of the grid's shape. Each item that is not 0 is one more source, numbered
     * after the listed ones, row by row. Those where the agent cannot stand win no cell. */
    const ww_raster *source_mask;
} ww_field_options;

WW_DEFAULTS(ww_field_options, ww_field_defaults, WW_FIELD_OPTIONS);

/* A snapshot: it outlives its grid and ignores later edits. Any number of threads may read it. */
typedef struct ww_field {
    int32_t width, height; /* in the points of its grid */

    /* Private. */
    bool rooms;
    struct ww_cell_field *cells;
    ww_allocator allocator;
} ww_field;

/* A source outside the grid or in a wall is WW_BAD_ARGUMENT. NULL options mean the defaults. */
WW_API ww_status ww_grid_cost_field(const ww_grid *grid, const ww_point *sources,
                                    size_t source_count, const ww_field_options *options,
                                    ww_field *field, ww_error *error);

WW_API void ww_field_release(ww_field *field);

/* The cost at `cell`: infinity for walls, unreached cells and anywhere outside. */
WW_API double ww_field_cost(const ww_field *field, ww_point cell);

/* Writes the costs of row `y`, which must exist, to `costs[0 .. width)`. */
WW_API void ww_field_row_costs(const ww_field *field, int32_t y, double *costs);

/* The cell that lies one step nearer the source on a cheapest route. Returns false
 * at a source and where the cost is infinite. */
WW_API bool ww_field_next(const ww_field *field, ww_point cell, ww_point *next);

/* Sets `winners[y * width + x]` to the number, from 0, of the source that is cheapest for each
 * cell, or to -1 where the cost is infinite. */
WW_API ww_status ww_field_sources(const ww_field *field, int32_t *winners, ww_error *error);

typedef struct ww_field_summary {
    int32_t width, height; /* as in the field */
    int64_t reached;       /* cells with a finite cost, sources included */
    double farthest;       /* the greatest finite cost */
} ww_field_summary;

WW_API ww_field_summary ww_field_summarize(const ww_field *field);

#endif
