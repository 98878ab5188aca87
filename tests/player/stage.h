/* Small worlds for a player to move in. */
#ifndef TESTS_PLAYER_STAGE_H
#define TESTS_PLAYER_STAGE_H

#include "support/check.h"
#include "wendway/world.h"

/* Air all round a stone floor from -`reach` to `reach`, whose top is at height 0. */
ww_world *stage_with_floor(int32_t reach);

/* Sets every cell from `min` to `max` to the block that `text` names. */
void stage_fill(ww_world *world, ww_cell min, ww_cell max, const char *text);

static inline void stage_set(ww_world *world, ww_cell cell, const char *text) {
    stage_fill(world, cell, cell, text);
}

#define assert_near(value, expected, tolerance)                                                    \
    require((value) >= (expected) - (tolerance) && (value) <= (expected) + (tolerance),            \
            "%s is %.6f, not %.6f", #value, (double)(value), (double)(expected))

#endif
