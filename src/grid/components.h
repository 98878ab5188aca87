/* Which floors are connected, so that a walled-off goal is refused without a flood.
 *
 * The unit is the run: a row's stretch of floors. Labels follow edits cautiously: a cell that opens
 * merges the components around it, and one that closes changes nothing. So different components are
 * never connected, but one component may have come apart. */
#ifndef WW_GRID_COMPONENTS_H
#define WW_GRID_COMPONENTS_H

#include "grid/goals.h"

typedef struct ww_opened_cell {
    ww_cell_id cell;
    uint32_t run;
} ww_opened_cell;

/* Unlabelled when zeroed. */
typedef struct ww_components {
    uint64_t *floors;               /* the grid's, when it was labelled; NULL while unlabelled */
    uint32_t *runs_before;          /* how many runs start before each word of `floors` */
    WW_LIST(uint32_t) parents;      /* a union-find forest over the runs */
    WW_LIST(ww_opened_cell) opened; /* floors that are newer than `floors`, a run each */
    bool diagonal;                  /* whether floors that touch at a corner are connected */
    uint64_t labelled_at, revision;
} ww_components;

/* Whether walls alone decide what can be reached, as these labels assume. */
static inline bool ww_has_components(const ww_grid *grid, const ww_movement *movement) {
    return !grid->depth && !grid->links && !grid->factors && !movement->hex;
}

/* Only squeezing between two walls connects what straight steps do not. */
static inline bool ww_connects_diagonally(const ww_movement *movement) {
    return movement->neighbors == 8 && movement->corners == WW_CORNERS_ALWAYS;
}

/* Labels the grid as it is now, unless the labels are already exact. False if memory ran out. */
bool ww_label_components(ww_components *components, const ww_grid *grid, bool diagonal);

void ww_forget_components(ww_components *components, const ww_allocator *allocator);

/* True only if there are labels, and they prove that no goal can be reached from `from`. */
bool ww_components_separate(ww_components *components, const ww_grid *grid, bool diagonal,
                            ww_point from, const ww_grid_goals *goals);

/* The label of a floor. The labels have followed every edit. */
uint32_t ww_component_at(ww_components *components, const ww_grid *grid, ww_point floor);

#endif
