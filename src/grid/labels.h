/* The cheapest known way into each cell, in one word.
 *
 * The word is infinity's bits minus the cost's bits, so 0 means unreached, fresh pages of memory
 * need no filling, and a larger label is a cheaper one. Its lowest four bits, far below what a cost
 * must be right to, hold the direction of the last step and whether the cell has been expanded. */
#ifndef WW_GRID_LABELS_H
#define WW_GRID_LABELS_H

#include "grid/goals.h"

typedef int64_t ww_grid_label;

#define WW_LABEL_INFINITY INT64_C(0x7ff0000000000000)
#define WW_LABEL_DIRECTION 7
#define WW_LABEL_EXPANDED 8
#define WW_LABEL_FLAGS 15

/* A label must beat another by this much, some 2e-13 of its cost. Otherwise equal routes whose sums
 * were rounded in a different order would keep replacing each other. */
#define WW_LABEL_MARGIN 1024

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

WW_INLINE bool ww_label_beats(ww_grid_label label, ww_grid_label other) {
    return label > other + WW_LABEL_MARGIN;
}

/* Only a source costs nothing. */
WW_INLINE bool ww_label_is_source(ww_grid_label label) {
    return label >= WW_LABEL_INFINITY;
}

/* Labels come in blocks of 64 cells. A search notes each block that it writes to, so that the next
 * one clears only those. Empty when zeroed. */
typedef struct ww_labels {
    ww_grid_label *cells; /* and a spare */
    uint8_t *is_written;  /* for each block */
    uint32_t *written;    /* those blocks */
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

/* Writes the route from the only source to `end`, which has been reached. False if memory ran out.
 */
bool ww_labels_route(const ww_labels *labels, const ww_grid *grid, ww_point start, ww_point end,
                     ww_points *route);

/* The reached cell that is closest to a goal. */
ww_point ww_labels_closest(const ww_labels *labels, const ww_grid *grid,
                           const ww_grid_goals *goals);

#endif
