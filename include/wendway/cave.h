/* Seeded caves, the same on every platform: a box of stone with one connected hollow inside it, and
 * a trail through the hollow that a player can walk both ways. */
#ifndef WENDWAY_CAVE_H
#define WENDWAY_CAVE_H

#include "wendway/options.h"
#include "wendway/world.h"

/* Limits. Past them a cave is refused with WW_TOO_LARGE before any memory is taken. */
#define WW_CAVE_MAX_SIDE 32767
#define WW_CAVE_MAX_HEIGHT (WW_WORLD_MAX_Y + 1)
#define WW_CAVE_MAX_BLOCKS (1 << 27)

// clang-format off
#define WW_CAVE_OPTIONS(OPTION) \
    OPTION(LAYOUT)(ww_cave_options) \
    OPTION(NUMBER)(int64_t, width, 64, 1, INFINITY, "in blocks") \
    OPTION(NUMBER)(int64_t, height, 32, 1, INFINITY, "in blocks") \
    OPTION(NUMBER)(int64_t, depth, 64, 1, INFINITY, "in blocks") \
    OPTION(NUMBER)(double, openness, 0.3, 0, 1, \
        "how much of a cave is cavern, from only tunnels to one great hall") \
    WW_SEED_OPTIONS(OPTION) \
    OPTION(PROGRESS)(progress)
// clang-format on

/* The size includes the stone shell, and is at least 3 by 4 by 3. */
typedef struct ww_cave_options {
    WW_CAVE_OPTIONS(WW_MEMBER)
} ww_cave_options;

WW_DEFAULTS(ww_cave_options, ww_cave_defaults, WW_CAVE_OPTIONS);

typedef struct ww_cave {
    ww_world *world;  /* from 0,0,0 up, with air all round; the caller destroys it */
    ww_cell from, to; /* the cells that hold a player's feet at the ends of the trail */
} ww_cave;

WW_API ww_status ww_cave_generate(const ww_host *host, const ww_cave_options *options,
                                  ww_cave *cave, ww_error *error);

#endif
