/* What only the faces and the readers need of 2D maps: early checks, names, and lists in files. */
#ifndef WENDWAY_INTERNAL_MAP_TOOLS_H
#define WENDWAY_INTERNAL_MAP_TOOLS_H

#include "wendway/batch.h"
#include "wendway/files.h"
#include "wendway/level.h"
#include "wendway/maze.h"
#include "wendway/prepare.h"

/* ---- Grids ---- */

/* Whether a grid of this size is within the limits, so that a reader can refuse early. */
ww_status ww_grid_check_size(int64_t width, int64_t height, ww_error *error);

/* Fails unless a grid can hold `cost`. The message gives `point` as its place. */
ww_status ww_grid_check_cost(double cost, ww_point point, ww_error *error);

/* Writes the floors of row `y`, which must exist, in the form that ww_grid_from_bits takes. */
void ww_grid_row_bits(const ww_grid *grid, int32_t y, uint64_t *floors);

/* "auto", "bfs", "dfs", "dijkstra", "astar" or "jps"; NULL past the last, so that they can be
 * listed. */
const char *ww_algorithm_name(ww_algorithm algorithm);

/* "never", "one" or "always"; NULL past the last. */
const char *ww_corners_name(ww_corners corners);

/* "auto", "never" or "always"; NULL past the last. */
const char *ww_prepare_mode_name(ww_prepare_mode mode);

/* "backtracker", "kruskal", "prim", "wilson", "eller", "sidewinder" or "division"; NULL past the
 * last, so that they can be listed. */
const char *ww_maze_algorithm_name(ww_maze_algorithm algorithm);

/* ---- Maps ---- */

/* Where `movement` leaves the neighbours open, gives it those of the map's format, if they suit. */
void ww_map_fill_movement(const ww_map *map, ww_movement *movement);

/* Makes a 2D map that has just been read into a volume: its rows are those of `layers` layers. */
ww_status ww_map_split_layers(ww_map *map, int32_t layers, ww_error *error);

/* The point at x, y, or in a volume x, y, z. It is checked as by ww_map_check_point. */
ww_status ww_map_point(const ww_map *map, const int32_t *coordinates, const char *role,
                       ww_point *point, ww_error *error);

/* The format that is written under this file name's extension, or NULL. */
const char *ww_format_for_file(const char *file_name);

/* WW_BAD_ARGUMENT if `point` is outside the map. The message calls it by its `role`: "the start".
 */
ww_status ww_map_check_point(const ww_map *map, ww_point point, const char *role, ww_error *error);

/* As ww_map_ends, for the start alone. */
ww_status ww_map_start(const ww_map *map, ww_point *start, ww_error *error);

/* As ww_grid_summarize, counting points. */
ww_grid_summary ww_map_summarize(const ww_map *map);

/* ww_quest_set_letter on a map that holds a quest, which keeps its grid and marks in step. */
ww_status ww_map_set_letter(ww_map *map, ww_point cell, char letter, ww_error *error);

/* Appends a whole file to `contents`. The path "-" is standard input. On failure `contents` is
 * released. */
ww_status ww_file_read(const char *path, ww_buffer *contents, ww_error *error);

/* ---- Levels ---- */

/* How a set of doors is spelled in the short form, 'A' to 'O', and in the long form, "N" to "NSEW".
 * The empty set is an underscore in both. Past the last set they give 0 and NULL. */
char ww_doors_letter(unsigned doors);
const char *ww_doors_name(unsigned doors);

/* The level of a grid whose rooms are all floor, at one cost, and whose posts are all wall;
 * anything else is WW_BAD_ARGUMENT. Openings in the border are left out. */
ww_status ww_level_from_grid(const ww_host *host, const ww_grid *grid, ww_level **level,
                             ww_error *error);

/* Totals over many levels. */
typedef struct ww_level_survey {
    int64_t levels, rooms;
    int64_t rooms_naming[WW_DOOR_SETS];
    int64_t short_characters, long_characters;
    int64_t commas; /* those among `long_characters` */
} ww_level_survey;

/* Surveys the `count` levels, 1 or more, whose seeds run up from that in `options`. */
ww_status ww_level_survey_seeds(const ww_host *host, const ww_level_options *options, int64_t count,
                                ww_level_survey *survey, ww_error *error);

/* ---- Lists of queries ---- */

/* `count` rows of `2 * dimensions` coordinates: a start, then a goal. */
typedef struct ww_query_list {
    int32_t *coordinates;
    size_t count;
    ww_allocator allocator;
    ww_error skipped; /* its message, unless empty, warns of a line that was left out */
} ww_query_list;

/* Reads a Moving AI scenario, or text with one query a line, for `map`: 2 dimensions for a grid,
 * whose bounds are checked, and 3 for a world. On a 2D map the rows are laid out as ww_query. */
ww_status ww_queries_read(const ww_map *map, const void *bytes, size_t size, ww_query_list *list,
                          ww_error *error);

void ww_queries_release(ww_query_list *list);

/* ---- Lists of stops ---- */

typedef struct ww_listed_stop {
    int32_t at[3];
    int dimensions; /* 2 or 3 */
    size_t line;    /* from 1 */
} ww_listed_stop;

typedef struct ww_stop_list {
    ww_listed_stop *stops;
    size_t count;
    ww_allocator allocator;
    ww_error skipped; /* its message, unless empty, warns of a line that was left out */
} ww_stop_list;

/* Reads text with two or three whole numbers a line, apart by spaces, commas or semicolons, in
 * brackets or not. Blank lines, comments after '#', and titles above the first stop are skipped.
 * Column names decide the order. */
ww_status ww_stop_list_read(const ww_host *host, const void *bytes, size_t size, ww_stop_list *list,
                            ww_error *error);

void ww_stop_list_release(ww_stop_list *list);

#endif
