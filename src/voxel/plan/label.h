/* A label: one way that the search has found to a cell. */
#ifndef WW_VOXEL_PLAN_LABEL_H
#define WW_VOXEL_PLAN_LABEL_H

#include "voxel/moves/edge_table.h"

typedef enum ww_label_flag {
    WW_LABEL_ZERO_ESTIMATE = 1 << 0,  /* its estimate is 0, so it may meet a goal */
    WW_LABEL_USES_RESOURCES = 1 << 1, /* air or blocks */
    WW_LABEL_DOMINATED = 1 << 2,      /* by a later one that costs and spends no more */
    WW_LABEL_WORKED = 1 << 3,         /* its move dug or placed */
    WW_LABEL_PLACED = 1 << 4,         /* its move set the block that it stands on */

    /* A copy, whose moves are those that dig or place. It waits in the queue, so that a greedy
     * search first walks as far toward the goal as it can. */
    WW_LABEL_FOR_WORK = 1 << 5,

    WW_LABEL_PROVISIONAL = 1 << 6 /* its estimate may yet grow; see block_heuristic.h */
} ww_label_flag;

/* Labels and states are numbered from 1. */
typedef struct ww_label {
    uint32_t at; /* its tile's number times WW_PATCH_CELLS, plus its place in the patch */
    uint32_t cost, parent, next_in_queue;
    uint32_t state;  /* its own if `edge` is 0; else the route's latest that has changes, or 0 */
    ww_edge_id edge; /* from the parent */
    uint16_t flags;
} ww_label;

#endif
