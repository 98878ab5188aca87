/* The characters that a map was written in, and what each one costs. */
#ifndef WW_MAP_SPELLING_H
#define WW_MAP_SPELLING_H

#include "map/map.h"
#include "text/scan.h"

/* A symbol is one byte for a character: ASCII stands for itself, and the rest are numbered as they
 * turn up. */
struct ww_spelling {
    uint32_t characters[256];
    int symbol_count;
    double costs[256]; /* NaN for a symbol with no meaning */
    bool is_mark[256]; /* such a symbol is floor, and is drawn only where the mark still is */

    uint8_t *symbols; /* one for each cell of the grid, row by row; NULL on very large maps */
    uint8_t wall, floor, start, goal; /* for cells whose own symbol no longer holds */
    int room_width;                   /* in characters, where the text had posts and walls */
    bool goals_unsorted;              /* a goal was added above an earlier one */
};

/* Gives the map a spelling in which no symbol has a meaning yet. */
ww_status ww_spelling_create(ww_map *map, ww_error *error);

/* The symbol for a character, or -1 if it has none yet. */
int ww_spelling_find(const ww_spelling *spelling, uint32_t character);

/* The same, but gives it one unless all are taken. */
int ww_spelling_symbol(ww_spelling *spelling, uint32_t character);

/* Gives each of the UTF-8 `characters` this cost. */
void ww_spelling_define(ww_spelling *spelling, const char *characters, double cost);

/* Applies a legend such as "S=3,T=wall", which may be NULL. */
ww_status ww_spelling_apply_legend(ww_spelling *spelling, const char *legend, ww_error *error);

/* Checks the size and makes room for `symbols`, for the reader to fill. */
ww_status ww_spelling_allocate(ww_map *map, int64_t width, int64_t height, ww_error *error);

/* Makes the map's grid from its symbols, all of which have a meaning. */
ww_status ww_spelling_build_grid(ww_map *map, int64_t width, int64_t height, bool rooms,
                                 ww_error *error);

/* The character for a cell that costs `cost`, ignoring marks; and that for a mark on a cell. The
 * map need not have a spelling. */
uint32_t ww_terrain_character(const ww_map *map, ww_point cell, double cost);
uint32_t ww_mark_character(const ww_map *map, ww_point cell, bool is_start);

/* Writes the marks that lie in row `y` of the grid over that row's `characters`, as a text
 * maze spells them. Such a mark costs 1, so one on any other cell is left out. */
void ww_put_maze_marks(const ww_map *map, int32_t y, uint32_t *characters);

/* The failure for a character with no meaning. Lines and columns count from 1. */
ww_status ww_fail_character(const ww_spelling *spelling, uint32_t character, size_t line,
                            size_t column, ww_error *error);

#endif
