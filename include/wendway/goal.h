/* Places in a world: where a player can be, and where a route may end. A player's cell is the one
 * that holds the feet. */
#ifndef WENDWAY_GOAL_H
#define WENDWAY_GOAL_H

#include "wendway/options.h"
#include "wendway/world.h"

/* ---- Places ---- */

/* Whether a player can stay at the centre of `cell`: standing, afloat, or holding on to something
 * climbable. If so sets `feet`, which may be NULL, to their exact height; it is `cell.y` for one
 * who floats or holds on. Harm is not considered. */
WW_API bool ww_world_can_stand(const ww_world *world, ww_cell cell, double *feet);

/* The highest place in a column, but under a tree's crown rather than on it, and under the Nether's
 * roof. WW_BAD_ARGUMENT if the column is unknown or has no place at all. */
WW_API ww_status ww_world_surface(const ww_world *world, int32_t x, int32_t z, ww_cell *cell,
                                  ww_error *error);

/* The harmless place closest to `cell` within `radius` (at most 32) on each axis. False if none. */
WW_API bool ww_world_nearest_stand(const ww_world *world, ww_cell cell, int32_t radius,
                                   ww_cell *nearest);

/* The cell to plan from for a player whose feet are at exactly x, y, z: on a block's edge it is
 * that block's, and in mid-air the one where they will land. False if there is none. */
WW_API bool ww_world_start_cell(const ww_world *world, double x, double y, double z, ww_cell *cell);

/* ---- Goals ---- */

typedef enum ww_goal_kind {
    WW_GOAL_CELL,   /* `cell`, or within `tolerance` of it */
    WW_GOAL_COLUMN, /* the same at any height: `cell.y` is ignored */
    WW_GOAL_BLOCK,  /* beside, on or under any block that has the name of `block` */
    WW_GOAL_CUSTOM, /* wherever `reached` says */
    WW_GOAL_LEVEL   /* anywhere at the height `cell.y`, or within `tolerance` of it */
} ww_goal_kind;

// clang-format off
#define WW_GOAL_OPTIONS(OPTION) \
    WW_TOLERANCE_OPTIONS(OPTION) \
    OPTION(NUMBER)(int32_t, min_distance, 0, 0, INFINITY, \
        "end at least this far from the goal; at most the tolerance") \
    OPTION(NUMBER)(int32_t, min_distance_xz, 0, 0, INFINITY, \
        "end at least this far from the goal, ignoring height")
// clang-format on

/* Zeroes are the defaults: `(ww_goal){.cell = to}` is exactly that cell. Distances are Manhattan
 * and inclusive. */
typedef struct ww_goal {
    ww_goal_kind kind;
    ww_cell cell;
    WW_GOAL_OPTIONS(WW_MEMBER)
    ww_block block;

    /* With a cell or a column, `reached` may be set to accept only some of the places in range.
     * `estimate` is for a custom goal, and may be NULL. It gives the blocks still to walk from
     * `cell`, as the crow flies or with diagonal steps. If it ever overstates them, the route need
     * not be the cheapest. If the goal cannot be reached and the least estimate is beside unknown
     * ground, it counts as unloaded. */
    bool (*reached)(void *user, ww_cell cell);
    double (*estimate)(void *user, ww_cell cell);
    void *user;
} ww_goal;

/* Whether a player in `cell` meets the goal. */
WW_API bool ww_goal_is_met(const ww_world *world, const ww_goal *goal, ww_cell cell);

#endif
