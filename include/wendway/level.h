/* Room levels and their codes. A level is a rectangle of rooms, each naming some of its four doors.
 * The start is the top left room and the finish the bottom right.
 *
 * A passage is open if either of its rooms names it, and a door that leads off the map opens
 * nothing. A level keeps what each room names, so a code survives a round trip unchanged. */
#ifndef WENDWAY_LEVEL_H
#define WENDWAY_LEVEL_H

#include "wendway/grid.h"
#include "wendway/options.h"

/* Limits. Past them a level is refused with WW_TOO_LARGE before any memory is taken. */
#define WW_LEVEL_MAX_SIDE (1 << 20)
#define WW_LEVEL_MAX_ROOMS (1 << 24)

typedef struct ww_level ww_level;

/* A set of doors is these, or-ed together: a number below WW_DOOR_SETS. */
typedef enum ww_door {
    WW_DOOR_NORTH = 1,
    WW_DOOR_SOUTH = 2,
    WW_DOOR_EAST = 4,
    WW_DOOR_WEST = 8
} ww_door;

#define WW_DOOR_SETS 16

/* ---- Codes. Not part of the core library. ---- */

/* Both forms list the rooms column by column, each from the top. */
typedef enum ww_level_form {
    WW_LEVEL_SHORT, /* 2EGFH2: width, a letter a room, height */
    WW_LEVEL_LONG   /* SE,NE,SW,NW,02,02: the rooms' doors, width, height */
} ww_level_form;

/* Reads a code of either form, and tells which in `form` unless that is NULL. Letter case, a
 * byte-order mark, a title or label before the code, quotes around it and white space within it do
 * not matter; the long form's rooms may be apart by commas, semicolons or white space. A fault is
 * WW_BAD_DATA, and the message names its place. */
WW_API ww_status ww_level_parse(const ww_host *host, const char *text, size_t size,
                                ww_level **level, ww_level_form *form, ww_error *error);

/* Writes the code, with no line end. */
WW_API ww_status ww_level_write(const ww_level *level, ww_level_form form, ww_sink sink,
                                ww_error *error);

/* ---- Making and editing ---- */

/* A level with no doors. */
WW_API ww_status ww_level_create(const ww_host *host, int64_t width, int64_t height,
                                 ww_level **level, ww_error *error);

WW_API void ww_level_destroy(ww_level *level);

WW_API int32_t ww_level_width(const ww_level *level);
WW_API int32_t ww_level_height(const ww_level *level);

/* The doors that `room` itself names, and those through which one can leave it. Both are 0 outside
 * the level. */
WW_API unsigned ww_level_doors(const ww_level *level, ww_point room);
WW_API unsigned ww_level_passages(const ww_level *level, ww_point room);

/* Opens or closes the passage on one side of `room`, in both of its rooms. Opening one that would
 * lead off the map is WW_BAD_ARGUMENT. */
WW_API ww_status ww_level_set_passage(ww_level *level, ww_point room, ww_door door, bool open,
                                      ww_error *error);

/* ---- As a grid of 2W+1 by 2H+1 cells, in which room (x, y) is cell (2x+1, 2y+1) ---- */

/* A new grid of rooms (ww_grid_use_rooms) to route on or draw. It does not follow later edits of
 * the level. */
WW_API ww_status ww_level_to_grid(const ww_level *level, ww_grid **grid, ww_error *error);

/* ---- As a map (map.h). Not part of the core library. ---- */

typedef struct ww_map ww_map;

/* A map of rooms, marked with the start and finish. It takes over the level, and destroys it on
 * failure. */
WW_API ww_status ww_map_from_level(const ww_host *host, ww_level *level, ww_map **map,
                                   ww_error *error);

/* As ww_level_passages and ww_level_set_passage, for any map of rooms. An edit keeps the map's grid
 * and level in step. A map that is no level may have openings in its border. */
WW_API unsigned ww_map_passages(const ww_map *map, ww_point room);
WW_API ww_status ww_map_set_passage(ww_map *map, ww_point room, ww_door door, bool open,
                                    ww_error *error);

/* ---- Facts ---- */

typedef struct ww_level_summary {
    int64_t parts;         /* groups of rooms that are joined to each other */
    int64_t passages;      /* open ones, each counted once */
    int64_t loops;         /* passages that could be closed without making more parts */
    int64_t dead_ends;     /* rooms with one passage */
    int64_t doors_off_map; /* named doors in the border */
    int64_t route_moves;   /* the fewest from start to finish; -1 when they are not joined */
    int64_t rooms_naming[WW_DOOR_SETS]; /* by set of doors */
} ww_level_summary;

WW_API ww_status ww_level_summarize(const ww_level *level, ww_level_summary *summary,
                                    ww_error *error);

/* ---- Generating ---- */

// clang-format off
#define WW_LEVEL_OPTIONS(OPTION) \
    OPTION(LAYOUT)(ww_level_options) \
    OPTION(NUMBER)(int64_t, width, 5, 1, INFINITY, "in rooms") \
    OPTION(NUMBER)(int64_t, height, 5, 1, INFINITY, "in rooms") \
    OPTION(NUMBER)(int64_t, loops, 0, 0, INFINITY, \
        "a level's passages beyond those that join its rooms") \
    OPTION(NUMBER)(int64_t, min_route, 0, 0, INFINITY, \
        "the fewest moves from a level's start to its finish") \
    WW_SEED_OPTIONS(OPTION) \
    OPTION(PROGRESS)(progress)
// clang-format on

/* A level has 2 or more rooms and up to (width-1) * (height-1) loops. It gets fewer loops only
 * where more could cut the route below `min_route`. A route longer than fits is WW_BAD_ARGUMENT. */
typedef struct ww_level_options {
    WW_LEVEL_OPTIONS(WW_MEMBER)
} ww_level_options;

WW_DEFAULTS(ww_level_options, ww_level_defaults, WW_LEVEL_OPTIONS);

/* All rooms are joined, both rooms name each passage, and no door leads off the map. */
WW_API ww_status ww_level_generate(const ww_host *host, const ww_level_options *options,
                                   ww_level **level, ww_error *error);

#endif
