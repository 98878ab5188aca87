/* Cavewalk: the outline of a cave in one slice, traced by a walker that keeps to its wall.
 *
 * The walker is in an open cell, faces one way and stands on a surface at right angles to that. A
 * block is solid if it has a collision shape. It makes one of three choices, again and again:
 *  - If the cell ahead is solid, it stays and steps onto that block.
 *  - Else, if the cell under that one is solid, it moves ahead.
 *  - Else it wraps round the block that it stands on, into the cell under the one ahead.
 * So it never slips diagonally into another cave. */
#ifndef WENDWAY_CONTOUR_H
#define WENDWAY_CONTOUR_H

#include "wendway/grid.h"
#include "wendway/options.h"
#include "wendway/world.h"

/* Limits, past which a contour is WW_TOO_LARGE. */
#define WW_CONTOUR_MAX_STATES (1 << 25)
#define WW_CONTOUR_MAX_AREA (1 << 28) /* cells of the cave's slice, with `all` */

/* North is -z, east +x and up +y. On a 2D map up and north both lead to the top. */
typedef enum ww_direction { WW_NORTH, WW_SOUTH, WW_EAST, WW_WEST, WW_UP, WW_DOWN } ww_direction;

/* "north", "south", "east", "west", "up" or "down"; NULL past the last. */
WW_API const char *ww_direction_name(ww_direction direction);

/* On a 2D map, x and y are the grid's and z is 0. */
typedef struct ww_contour_state {
    ww_cell cell;
    uint8_t facing, surface; /* each a ww_direction */
} ww_contour_state;

typedef enum ww_contour_stop {
    WW_CONTOUR_CLOSED,    /* the first state came round again; it is not repeated */
    WW_CONTOUR_REACHED,   /* the walker is in the goal's cell */
    WW_CONTOUR_LIMIT,     /* it has made `max_steps` choices */
    WW_CONTOUR_LEFT_WORLD /* its next choice depends on unknown ground, or nothing encloses it */
} ww_contour_stop;

/* "closed", "reached", "limit" or "left-world"; NULL past the last. */
WW_API const char *ww_contour_stop_name(ww_contour_stop stop);

// clang-format off
#define WW_CONTOUR_OPTIONS(OPTION) \
    OPTION(LAYOUT)(ww_contour_options) \
    OPTION(NUMBER)(uint64_t, max_steps, UINT64_MAX, 0, INFINITY, "stop after this many choices") \
    OPTION(FLAG)(enclosing, false, "trace the cave around, even from an island") \
    OPTION(FLAG)(all, false, "give every outline of the start's cave in this slice too") \
    OPTION(FLAG)(seek_surface, false, "move a start with nothing under it to the nearest surface") \
    OPTION(PROGRESS)(progress)
// clang-format on

/* From an island, `enclosing` goes on in the direction of the start's surface to the wall of the
 * cave around. If there is none, the last island is walked and counts as left-world. */
typedef struct ww_contour_options {
    WW_CONTOUR_OPTIONS(WW_MEMBER)
    bool has_goal;
    ww_cell goal;
} ww_contour_options;

WW_DEFAULTS(ww_contour_options, ww_contour_defaults, WW_CONTOUR_OPTIONS);

typedef struct ww_outline {
    ww_contour_stop stop;
    bool island;                    /* the cave goes all round it */
    const ww_contour_state *states; /* the start, then the state after each choice */
    size_t count;
} ww_outline;

typedef struct ww_contour {
    ww_outline walk;

    /* With `all`: the outer wall first, then the islands, all walked the same way round as the
     * start. Unknown ground cuts an outline into pieces, each of them left-world. */
    ww_outline *outlines;
    size_t outline_count;

    ww_allocator allocator;
} ww_contour;

/* A start in a solid block, on unknown ground or with no surface is WW_BAD_ARGUMENT, and the
 * message names the nearest start that would do. NULL options mean the defaults. */
WW_API ww_status ww_world_contour(const ww_world *world, ww_contour_state start,
                                  const ww_contour_options *options, ww_contour *contour,
                                  ww_error *error);

/* The same on a 2D map, whose walls and outside are solid. */
WW_API ww_status ww_grid_contour(const ww_host *host, const ww_grid *grid, ww_contour_state start,
                                 const ww_contour_options *options, ww_contour *contour,
                                 ww_error *error);

WW_API void ww_contour_release(ww_contour *contour);

#endif
