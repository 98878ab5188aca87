/* Keeps the memory of a sweep in proportion to its frontier. Labels that lead to none that still
 * waits are dropped. A tile in which none waits is shelved: only the costs of the cells that were
 * reached are kept, and they are put back if the search comes near it again. */
#ifndef WW_VOXEL_PLAN_COMPACTION_H
#define WW_VOXEL_PLAN_COMPACTION_H

#include "voxel/moves/open_ends.h"
#include "voxel/plan/cell_table.h"

/* Added to the `at` of a label whose tile has been shelved. The rest counts `corners`, not tiles.
 */
#define WW_SHELVED (1U << 31)

typedef struct ww_shelf {
    size_t due;          /* the count of labels at which the search is next compacted */
    uint64_t most_bytes; /* that the search has filled before a compaction */

    /* For each tile its reached cells, as ww_patch_bits, and then their entries of `best`. */
    WW_LIST(uint32_t) words;
    ww_cell_table places; /* by corner: 1 plus the tile's first word */
    WW_LIST(ww_cell) corners;
} ww_shelf;

struct ww_astar;

void ww_shelf_clear(ww_shelf *shelf);
void ww_shelf_release(const ww_allocator *allocator, ww_shelf *shelf);

/* The reached cells of a tile as it was last shelved, or NULL. */
const ww_patch_bits *ww_shelved_cells(const ww_shelf *shelf, ww_cell corner);

/* Fills in a new tile's `closed` and its part of `best`, if it has been shelved. */
void ww_unshelve(struct ww_astar *search, uint32_t tile);

/* Renumbers the labels, states and tiles. `kept` is one more label to keep, and is renumbered too.
 * Label 1 and its state stay where they are. */
void ww_astar_compact(struct ww_astar *search, uint32_t *kept);

#endif
