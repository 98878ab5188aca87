/* What text mazes of all kinds share: finding the maze on its page, and its marks. */
#ifndef WW_FORMATS_GRIDS_SHEET_H
#define WW_FORMATS_GRIDS_SHEET_H

#include "base/memory.h"
#include "map/spelling.h"

#define WW_START_MARKS "SAsa→"
#define WW_GOAL_MARKS "GEFBgefb@*"

/* Letters that make the walls of a maze that has no '#'. */
#define WW_WALL_LETTERS "XxWw%O"

typedef struct ww_sheet_row {
    ww_span text; /* not empty; without the indent and trailing blanks */
    size_t line;  /* a gap in these numbers was blank lines */
} ww_sheet_row;

typedef struct ww_sheet {
    WW_LIST(ww_sheet_row) rows; /* at least one; the caller frees them, even after a failure */
    size_t indent;              /* in characters */
} ww_sheet;

/* Finds the rows, without the titles, notes and blank lines around them or their common indent. */
ww_status ww_sheet_read(ww_span bytes, const ww_map *map, ww_sheet *sheet, ww_error *error);

/* A line without trailing blanks, or if it is a string or a list in a program's list, what that
 * holds. The outer brackets are empty. */
ww_span ww_bare_row(ww_span line);

/* Whether a line is words about the maze rather than a row of it. `spelling` may be NULL. */
bool ww_is_prose(ww_span line, const ww_spelling *spelling);

/* Whether `character` is among the UTF-8 `characters`. */
bool ww_is_among(uint32_t character, const char *characters);

/* Refuses a maze that is nearly all stripped spaces, so that a small file cannot claim much. */
ww_status ww_sheet_check_area(ww_span bytes, int64_t width, int64_t height, ww_error *error);

/* Sizes the map for a grid of rooms, with a `post` at every corner and no walls yet. Walls are then
 * spelled '-' and '|'. */
ww_status ww_spell_open_rooms(ww_map *map, int64_t width, int64_t height, uint8_t post,
                              ww_error *error);

/* Records the start or goal that `symbol` marks. The map's size must be set. */
ww_status ww_add_mark(ww_map *map, uint8_t symbol, ww_point point, size_t line, size_t column,
                      ww_error *error);

#endif
