/* A map as it was read from a file: a grid or a world, with its marks and its format's defaults.
 * Search its `grid` or its `world`. files.h opens one by path. */
#ifndef WENDWAY_MAP_H
#define WENDWAY_MAP_H

#include "wendway/options.h"
#include "wendway/route.h"

typedef struct ww_world ww_world;
typedef struct ww_level ww_level;
typedef struct ww_quest ww_quest;
typedef struct ww_symbol_table ww_symbol_table;

/* Read the fields freely; change them through the functions below. The map owns all it points to.
 *
 * A *point* is what users count in. As a rule it is a cell of the grid. With `rooms` it is a room,
 * which that grid's searches count too (ww_grid_use_rooms). */
typedef struct ww_map {
    const char *format; /* one of ww_format_name's */
    ww_host host;

    ww_grid *grid;   /* a 2D map; NULL for a world */
    ww_world *world; /* a world; NULL for a 2D map */
    ww_level *level; /* beside `grid`, when the map is a level */
    ww_quest *quest; /* beside `grid`, when the map is a quest */

    bool rooms;
    int32_t width, height; /* of a 2D map, in points */
    int neighbors;         /* 4 or 8: the format's own rule */

    /* The format's marks, in points. ww_map_ends gives the defaults where there are none. A start
     * or first goal that was never marked reads as -1,-1, which searches refuse. */
    bool has_start;
    ww_point start;
    ww_point *goals;
    size_t goal_count, goal_capacity;

    char walls[48]; /* what was read as a wall, such as "'#', 'X'"; may be empty */

    ww_symbol_table *symbol_table; /* private: the file's own characters */
} ww_map;

/* ---- Formats ---- */

/* The name of each format, such as "text" or "movingai"; NULL past the last. */
WW_API const char *ww_format_name(size_t index);

WW_API bool ww_format_can_read(const char *name);
WW_API bool ww_format_can_write(const char *name);

/* The format that `bytes` appear to be in, or NULL. */
WW_API const char *ww_format_detect(const void *bytes, size_t size);

/* ---- Reading and writing ---- */

typedef enum ww_presence { WW_PRESENCE_AUTO, WW_PRESENCE_YES, WW_PRESENCE_NO } ww_presence;
typedef enum ww_wall_tone { WW_WALLS_AUTO, WW_WALLS_DARK, WW_WALLS_LIGHT } ww_wall_tone;

// clang-format off
#define WW_READ_OPTIONS(OPTION) \
    OPTION(LAYOUT)(ww_read_options) \
    OPTION(TEXT)(format, "F", "the map's format; by default it is detected") \
    OPTION(TEXT)(costs, "LEGEND", "what characters mean, overriding the format: S=3,T=wall,2=start") \
    OPTION(CHOICE)(ww_presence, header, "auto|yes|no", "whether a table's first row names its columns") \
    OPTION(CHOICE)(ww_presence, index_column, "auto|yes|no", \
        "whether a table's first column numbers or names its rows") \
    OPTION(NUMBER)(int, threshold, 0, 0, 255, \
        "in an image, shades below this are walls; 0 takes it from the image") \
    OPTION(CHOICE)(ww_wall_tone, walls, "auto|dark|light", "the tone of an image's walls") \
    OPTION(TEXT)(dimension, "overworld|nether|end", "of a save; by default the first that it has")
// clang-format on

/* A format refuses an option that it has no use for, such as `costs` for an image. */
typedef struct ww_read_options {
    WW_READ_OPTIONS(WW_MEMBER)
    const char *name; /* the file's, to put before messages; default NULL */

    /* Receives warnings, one line at a time. A world keeps these two
     * for the chunks that it decodes later. Default NULL. */
    void (*warn)(void *user, const char *message);
    void *warn_user;
} ww_read_options;

WW_DEFAULTS(ww_read_options, ww_read_defaults, WW_READ_OPTIONS);

/* Keeps no pointer to `bytes`. NULL options mean the defaults. */
WW_API ww_status ww_map_read(const ww_host *host, const void *bytes, size_t size,
                             const ww_read_options *options, ww_map **map, ww_error *error);

/* A format that cannot hold the map's walls and costs refuses with WW_BAD_ARGUMENT. */
WW_API ww_status ww_map_write(const ww_map *map, const char *format, ww_sink sink, ww_error *error);

/* A warning for the user if that format would drop the map's marks or its quest; else NULL. It
 * takes as long as writing the map and reading it again. */
WW_API const char *ww_map_write_loss(const ww_map *map, const char *format);

/* A map of `grid` with no marks and 4 neighbours. The map takes over the grid, and destroys it on
 * failure. */
WW_API ww_status ww_map_from_grid(const ww_host *host, ww_grid *grid, ww_map **map,
                                  ww_error *error);

/* The map that a PNG of these pixels would give: red, green, blue and alpha for each, row by row.
 * NULL options mean the defaults. */
WW_API ww_status ww_map_read_pixels(const ww_host *host, int64_t width, int64_t height,
                                    const uint8_t *rgba, const ww_read_options *options,
                                    ww_map **map, ww_error *error);

/* A map of `world`, which it takes over, and destroys on failure. */
WW_API ww_status ww_map_from_world(const ww_host *host, ww_world *world, ww_map **map,
                                   ww_error *error);

WW_API void ww_map_destroy(ww_map *map);

/* ---- Points and marks of a 2D map ---- */

/* The grid's cell for a point of the map. */
WW_API ww_point ww_map_cell(const ww_map *map, ww_point point);

WW_API ww_status ww_map_set_start(ww_map *map, ww_point start, ww_error *error);
WW_API ww_status ww_map_add_goal(ww_map *map, ww_point goal, ww_error *error);
WW_API void ww_map_clear_goals(ww_map *map);

/* The default movement, with the neighbours of the map's format. */
WW_API ww_movement ww_map_movement(const ww_map *map);

/* Where a route begins and ends. */
typedef struct ww_ends {
    bool has_start;
    ww_point start;
    const ww_point *goals;
    size_t goal_count;
    ww_point opening; /* `goals` may point here, so do not copy the struct */
} ww_ends;

/* Fills in whichever of start and goals `ends` lacks: from the map's marks, else from the openings
 * in its border. Of two openings, the first in reading order is the start, unless the other end
 * already lies in it. WW_BAD_ARGUMENT says which end is missing; the other is still set. */
WW_API ww_status ww_map_ends(const ww_map *map, ww_ends *ends, ww_error *error);

/* ---- The maze as an array ---- */

/* Writes row `y` of the *grid* to `characters[0 .. grid width)` as Unicode code points: the file's
 * own, marks included, wherever no edit has outdated them. Otherwise a wall is '#', floor a space,
 * a floor that does not cost 1 a digit or '~', the start 'S' and a goal 'G'. */
WW_API void ww_map_row_characters(const ww_map *map, int32_t y, uint32_t *characters);

#endif
