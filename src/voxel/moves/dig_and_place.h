/* Moves that dig or place first. Each proposes its changes, and is kept only if the ordinary move
 * then leads where it meant to. */
#ifndef WW_VOXEL_MOVES_DIG_AND_PLACE_H
#define WW_VOXEL_MOVES_DIG_AND_PLACE_H

#include "voxel/moves/block_cost_cache.h"
#include "voxel/moves/columns.h"
#include "voxel/moves/moves.h"

enum {
    WW_STOP_COST =
        15 * WW_TICK, /* for any move with work: to halt, aim, and get up to speed again */
    WW_PLACE_COST = 5 * WW_TICK
};

typedef struct ww_dig_place_context {
    ww_mask_view view;
    ww_overlay *overlay; /* the stance's */
    const ww_abilities *abilities;
    ww_block_cost_cache *block_costs;
    bool has_blocks;

    /* Whether the search has a use for a move to `end` whose work costs this much. Asking first
     * saves checking most of them. */
    bool (*is_wanted)(void *user, ww_cell end, uint32_t cost);
    void *user;
} ww_dig_place_context;

/* Such a block is never dug, even after the route has covered the liquid. */
bool ww_holds_back_liquid(ww_cursor *cursor, ww_cell cell);

/* The edges do not count the time of the work. */
void ww_add_dig_place_moves(const ww_dig_place_context *context, ww_successors *successors);

#endif
