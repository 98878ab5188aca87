/* Moves that dig or place first. Each proposes its changes, and is kept only if the ordinary move
 * then leads where it meant to. */
#ifndef WW_VOXEL_MOVES_DIG_AND_PLACE_H
#define WW_VOXEL_MOVES_DIG_AND_PLACE_H

#include "voxel/moves/columns.h"
#include "voxel/moves/dig_rules.h"
#include "voxel/moves/moves.h"

enum {
    /* For any move that digs or places: to halt, aim, and get up to speed again. */
    WW_STOP_COST = 15 * WW_TICK,
    WW_PLACE_COST = 5 * WW_TICK
};

/* The first four go along a straight heading. From water, a bridge is a block to climb out on. */
typedef enum ww_work {
    WW_WORK_STAIR_DOWN,
    WW_WORK_TUNNEL,
    WW_WORK_STAIR_UP,
    WW_WORK_BRIDGE,
    WW_WORK_SHAFT,
    WW_WORK_PILLAR,
    WW_WORK_KINDS
} ww_work;

/* A set of these moves has a bit for each kind and heading. A shaft or pillar has heading 0. */
WW_INLINE uint32_t ww_work_bit(ww_work work, int heading) {
    return 1U << (work * WW_STRAIGHT_HEADINGS + heading);
}

/* The set of those that the player has the means for. */
uint32_t ww_work_allowed(const ww_abilities *abilities, bool has_blocks);

static inline bool ww_is_work(const ww_changes *changes) {
    return changes->count && changes->items[0].kind >= WW_CHANGE_DIG;
}

/* A move sets at most one block, and last of all. */
static inline bool ww_places_block(const ww_changes *changes) {
    return changes->count && changes->items[changes->count - 1].kind == WW_CHANGE_PLACE;
}

typedef struct ww_dig_place_context {
    ww_mask_view view;
    ww_overlay *overlay; /* the view's */
    ww_dig_rules rules;

    /* Whether the search has a use for a move to `end` whose work costs at least this much. Asking
     * first saves checking most of them. */
    bool (*is_wanted)(void *user, ww_cell end, uint32_t cost);
    void *user;
} ww_dig_place_context;

/* Adds the moves of `set` that can be made. Their edges do not count the time of the work. */
void ww_add_dig_place_moves(const ww_dig_place_context *context, uint32_t set,
                            ww_successors *successors);

#endif
