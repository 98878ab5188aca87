/* Seeded caves, the same on every platform: a box of stone with one connected hollow inside it, and
 * a trail through the hollow that a player can walk both ways. */
#ifndef WENDWAY_CAVE_H
#define WENDWAY_CAVE_H

#include "wendway/world.h"

/* Limits. Past them a cave is refused with WW_TOO_LARGE before any memory is taken. */
#define WW_CAVE_MAX_SIDE 32767
#define WW_CAVE_MAX_HEIGHT (WW_WORLD_MAX_Y + 1)
#define WW_CAVE_MAX_BLOCKS (1 << 27)

typedef struct ww_cave_options {
    /* Blocks along x, y and z, the stone shell included: at least 3 by 4 by 3. Default 64 by 32 by
     * 64. */
    int64_t width, height, depth;

    /* From 0, tunnels only, to 1, one great hall. Default 0.3. */
    double openness;

    uint64_t seed; /* any value; default 0 */
    ww_progress progress;
} ww_cave_options;

WW_API ww_cave_options ww_cave_defaults(void);

typedef struct ww_cave {
    ww_world *world;  /* from 0,0,0 up, with air all round; the caller destroys it */
    ww_cell from, to; /* the cells that hold a player's feet at the ends of the trail */
} ww_cave;

WW_API ww_status ww_cave_generate(const ww_host *host, const ww_cave_options *options,
                                  ww_cave *cave, ww_error *error);

#endif
