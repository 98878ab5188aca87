/* The innermost loop of the bucket search: relaxing the steps from a batch of cells. */
#ifndef WW_GRID_RELAX_H
#define WW_GRID_RELAX_H

#include "grid/labels.h"

/* Cells in one batch: enough to hide the wait for memory, few enough to stay in the first cache. */
#define WW_BATCH 128

/* On a uniform grid, the directions that a cheapest route may need after a step: some always, and
 * on each side some more if a wall there kept the cell before from reaching them as cheaply. Each
 * is a set of directions. This is the pruning of jump point search, a cell at a time. */
typedef struct ww_successors {
    uint8_t always, if_wall[2], then[2];
} ww_successors;

/* A cell's part in the cost of a step is `costs[cell & mask]`. With a mask of 0 all cells share the
 * first of four equal items, so that one loop serves every way of pricing a step. */
typedef struct ww_cost_source {
    const double *costs;
    size_t mask;
} ww_cost_source;

/* All that the loop needs of a grid and a movement. It points into itself, so it must not move. */
typedef struct ww_relax_context {
    ww_steps steps;
    ww_labels *labels;

    /* A step costs (own + neighbor) * scales[direction], times its factor if the grid has them. */
    ww_cost_source own, neighbor;
    double scales[WW_STEPS];
    ptrdiff_t factor_offsets[WW_DIRECTIONS]; /* from the first factor of the cell being expanded */
    double usual[4];

    ww_successors successors[WW_DIRECTIONS]; /* by the direction in which a cell was entered */
} ww_relax_context;

/* With `backward`, the loop follows each step against its direction. */
void ww_make_relax_context(ww_relax_context *context, const ww_grid *grid,
                           const ww_movement *movement, bool backward, ww_labels *labels);

/* Expands up to WW_BATCH cells as if they had no links, and lists the neighbours whose labels
 * improved. `improved` has room for all their neighbours and 4 more. Returns how many there are. */
typedef size_t ww_relax(const ww_relax_context *context, const ww_cell_id *cells, size_t count,
                        ww_cell_id *improved);

/* The quickest for this grid. The labels and the list do not depend on the processor. */
ww_relax *ww_choose_relax(const ww_relax_context *context);

/* Two for uniform grids with plain steps, open and narrow, and the table that they need. */
ww_relax ww_relax_by_runs, ww_relax_by_steps;
ww_successors ww_successors_of(unsigned direction, const ww_movement *movement);

#endif
