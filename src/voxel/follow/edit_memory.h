/* What the follower remembers of the blocks that it has changed: which it set, so that it may break
 * them again, and where the server undid or refused a change, so that it works there no more. */
#ifndef WW_VOXEL_FOLLOW_EDIT_MEMORY_H
#define WW_VOXEL_FOLLOW_EDIT_MEMORY_H

#include "voxel/follow/actions.h"

enum { WW_RECENT_EDITS = 16, WW_OWN_BLOCKS = 1024, WW_REFUSALS = 32 };

/* A client shows a change at once. A server that refuses it sends the old block a little later. */
typedef struct ww_recent_edit {
    ww_action_kind kind; /* WW_ACTION_NONE once it is safe */
    ww_cell cell;
    ww_block before;
    uint64_t tick;
} ww_recent_edit;

/* No work is done in the columns within `radius` of `cell`. */
typedef struct ww_refusal {
    ww_cell cell;
    ww_block block; /* that stayed there */
    int32_t radius;
    uint64_t tick;
} ww_refusal;

/* How much a refusal rules out. Where no route is left, the land may be smaller than was assumed,
 * and in the end it may not be protected at all: a server that lags undoes work too. */
typedef enum ww_caution { WW_AVOID_AREA, WW_AVOID_NEIGHBOURS, WW_AVOID_NOTHING } ww_caution;

/* When a list is full, its oldest entry goes. */
typedef struct ww_edit_memory {
    uint64_t tick;
    ww_recent_edit recent[WW_RECENT_EDITS];
    ww_cell own[WW_OWN_BLOCKS];
    ww_refusal refusals[WW_REFUSALS];
    size_t recent_count, own_count, refusal_count;
} ww_edit_memory;

void ww_remember_edit(ww_edit_memory *memory, const ww_pending_action *job);

/* Notes that the server would not change `cell`. The extent of protected land is unknown, so each
 * refusal close to earlier ones rules out twice as far. One that is not `certain` may have another
 * cause, and at first rules out only its own column. */
void ww_remember_refusal(ww_edit_memory *memory, ww_cell cell, ww_block block, bool certain);

/* Forgets the refusals whose blocks have changed after all, and says whether there were any. */
bool ww_forget_disproved_refusals(ww_edit_memory *memory, const ww_world *world);

/* Call it once a tick. Gives the kind of an edit that the server has just undone, if there is one.
 */
ww_action_kind ww_review_edits(ww_edit_memory *memory, const ww_world *world);

/* Forgets the blocks that were set and are gone. */
void ww_prune_own_blocks(ww_edit_memory *memory, const ww_world *world);

/* The columns that a refusal rules out, unless the caution is WW_AVOID_NOTHING. */
ww_box ww_refused_area(const ww_refusal *refusal, ww_caution caution);

#endif
