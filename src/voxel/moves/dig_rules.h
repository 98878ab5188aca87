/* Which blocks a player may break, and where one may be set. The rules read the world as it was
 * before the route began, so the answer for a cell is the same on every route. */
#ifndef WW_VOXEL_MOVES_DIG_RULES_H
#define WW_VOXEL_MOVES_DIG_RULES_H

#include "voxel/moves/block_cost_cache.h"

/* A natural block may count as built because of crafted blocks up to this far away. */
enum { WW_BUILD_RADIUS = 3 };

typedef struct ww_dig_rules {
    const ww_abilities *abilities;
    ww_block_cost_cache *block_costs;
    const ww_cell *spared; /* cells that this search leaves as they are */
    size_t spared_count;
    const ww_cell *goal_cells; /* of exact goals: for each, that of the feet and that of the head */
    size_t goal_cell_count;
} ww_dig_rules;

static inline bool ww_can_dig(const ww_abilities *abilities) {
    return abilities->dig || abilities->own_block_count;
}

/* The time to break `block` at `cell`, or WW_FORBIDDEN for a kind of block that must stay. */
uint32_t ww_dig_cost_at(const ww_dig_rules *rules, ww_cell cell, ww_block block, bool afloat);

/* Whether the cell touches sand or gravel that has nothing under it. Terrain is generated with such
 * blocks, which fall as soon as one next to them changes. */
bool ww_touches_loose_sand(ww_cursor *cursor, ww_cell cell);

/* False if the block holds back a liquid, carries a ladder, is part of a build, lies where work is
 * refused, or touches loose sand and is no goal cell. What rests on top of it is not considered. */
bool ww_may_break(const ww_dig_rules *rules, ww_cursor *cursor, ww_cell cell);

bool ww_may_place(const ww_dig_rules *rules, ww_cursor *cursor, ww_cell cell);

#endif
