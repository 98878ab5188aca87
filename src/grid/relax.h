/* The innermost loop of a batch: offering each cell's neighbours the step from it. */
#ifndef WW_GRID_RELAX_H
#define WW_GRID_RELAX_H

#include "grid/labels.h"

/* On a uniform grid, the directions that a cheapest route may need after a step: some always, and
 * on each side some more if a wall there kept the cell before from reaching them as cheaply. Each
 * is a set of directions. This is the pruning of jump point search, a cell at a time. */
typedef struct ww_successors {
    uint8_t always, if_wall[2], then[2];
} ww_successors;

/* All that the loop needs of a grid and a movement. */
typedef struct ww_relax_context {
    ww_labels *store;
    ww_grid_label *labels; /* the store's */
    const uint64_t *floors;
    uint32_t stride;
    const double *costs; /* NULL when every floor costs `usual_cost` */
    double usual_cost;
    bool by_neighbor; /* the neighbour's cost counts, not the cell's own */
    ww_movement movement;
    ww_successors successors[WW_DIRECTIONS]; /* by the direction in which a cell was entered */
} ww_relax_context;

ww_relax_context ww_make_relax_context(const ww_grid *grid, const ww_movement *movement,
                                       bool backward, ww_labels *store);

/* Expands `count` cells, and lists the neighbours whose labels improved.
 * `improved` has room for 8 each and 4 more. Returns how many there are. */
typedef size_t ww_relax(const ww_relax_context *context, const ww_cell_id *cells, size_t count,
                        ww_cell_id *improved);

/* The quickest for this processor. All give the same labels and the same list. */
ww_relax *ww_choose_relax(const ww_host *host, const ww_relax_context *context);

#endif
