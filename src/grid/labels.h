/* The cheapest known way into each cell, in one word.
 *
 * The word is infinity's bits minus the cost's bits, so 0 means unreached, fresh pages of memory
 * need no filling, and a larger label is a cheaper one. Its lowest six bits, far below what a cost
 * must be right to, hold the direction of the last step and whether the cell has been expanded. */
#ifndef WW_GRID_LABELS_H
#define WW_GRID_LABELS_H

#include "grid/goals.h"
#include "grid/steps.h"

typedef int64_t ww_grid_label;

#define WW_LABEL_INFINITY INT64_C(0x7ff0000000000000)
#define WW_LABEL_DIRECTION 31
#define WW_LABEL_EXPANDED 32
#define WW_LABEL_FLAGS 63

/* A label must beat another by this much, some 1e-12 of its cost. Otherwise equal routes whose sums
 * were rounded in a different order would keep replacing each other. */
#define WW_LABEL_MARGIN 4096

/* What a source's label costs. Adding any real step loses it in rounding, and adding a step into a
 * WW_FREE cell leaves it unchanged, so routes across free cells tie instead of improving each
 * other.
 */
#define WW_SOURCE_COST 1e-150

WW_INLINE ww_grid_label ww_make_label(double cost, unsigned direction) {
    int64_t bits;
    memcpy(&bits, &cost, sizeof bits);
    return ((WW_LABEL_INFINITY - bits) & ~WW_LABEL_FLAGS) | direction;
}

WW_INLINE double ww_label_cost(ww_grid_label label) {
    int64_t bits = WW_LABEL_INFINITY - (label & ~WW_LABEL_FLAGS);
    double cost;
    memcpy(&cost, &bits, sizeof cost);
    return cost;
}

/* A cost as a caller sees it: 0 at a source and after free steps. */
WW_INLINE double ww_reported_cost(double cost) {
    return cost < WW_SOURCE_COST * 1e10 ? 0 : cost;
}

WW_INLINE bool ww_label_beats(ww_grid_label label, ww_grid_label other) {
    return label > other + WW_LABEL_MARGIN;
}

WW_INLINE bool ww_label_is_source(ww_grid_label label) {
    return (label & WW_LABEL_DIRECTION) == WW_NO_STEP;
}

/* Labels come in blocks of 64 cells. A search notes each block that it writes to, so that the next
 * one clears only those. Empty when zeroed. */
typedef struct ww_labels {
    ww_grid_label *cells;     /* and a spare */
    ww_cell_id *link_parents; /* for each cell whose direction is WW_BY_LINK; NULL without links */
    uint8_t *is_written;      /* for each block */
    uint32_t *written;        /* those blocks */
    size_t written_count;
} ww_labels;

/* Makes every cell unreached. False if memory ran out. */
bool ww_labels_reset(ww_labels *labels, const ww_grid *grid);

void ww_labels_release(ww_labels *labels, const ww_allocator *allocator);

WW_INLINE void ww_note_written(ww_labels *labels, ww_cell_id cell) {
    if (WW_UNLIKELY(!labels->is_written[cell / 64])) {
        labels->is_written[cell / 64] = true;
        labels->written[labels->written_count++] = cell / 64;
    }
}

WW_INLINE void ww_label_source(ww_labels *labels, ww_cell_id cell) {
    labels->cells[cell] = ww_make_label(WW_SOURCE_COST, WW_NO_STEP);
    ww_note_written(labels, cell);
}

/* Gives the cell at the far end of `edge` this label, with `parent` at the near end. */
WW_INLINE void ww_label_by_edge(ww_labels *labels, ww_cell_id parent, const ww_edge *edge,
                                ww_grid_label label) {
    labels->cells[edge->cell] = label;
    if (edge->direction == WW_BY_LINK)
        labels->link_parents[edge->cell] = parent;
    ww_note_written(labels, edge->cell);
}

/* The cell from which `cell` was reached; for a source, itself. */
WW_INLINE ww_cell_id ww_parent_of(const ww_labels *labels, const ww_cell_id offsets[WW_STEPS],
                                  ww_cell_id cell) {
    unsigned direction = labels->cells[cell] & WW_LABEL_DIRECTION;
    if (WW_LIKELY(direction < WW_STEPS))
        return cell - offsets[direction];
    return direction == WW_BY_LINK ? labels->link_parents[cell] : cell;
}

/* Fills the empty `route` from a source of `forward` to `cell`, and on to a source of `backward`
 * unless that is NULL. It lists turning points, or else sets `every_cell`. False if memory ran out.
 */
bool ww_labels_route(const ww_steps *steps, const ww_labels *forward, ww_cell_id cell,
                     const ww_labels *backward, ww_points *route, bool *every_cell);

/* The reached cell that is closest to a goal. */
ww_cell_id ww_labels_closest(const ww_labels *labels, const ww_grid *grid,
                             const ww_grid_goals *goals);

#endif
