/* The characters that a map was written in, and what each one costs. */
#ifndef WW_MAP_SYMBOL_TABLE_H
#define WW_MAP_SYMBOL_TABLE_H

#include "map/map.h"
#include "text/scan.h"

#define WW_START_MARKS "SAsa→"
#define WW_GOAL_MARKS "GEFBgefb@*"

typedef enum ww_mark_role { WW_NO_MARK, WW_START_MARK, WW_GOAL_MARK } ww_mark_role;

/* The symbols of WW_BAD_CHARACTER, and of a table's cell of more than one character. */
enum { WW_BAD_SYMBOL = 128, WW_NUMBER_SYMBOL };

/* A symbol is one byte for a character: ASCII stands for itself, and the rest are numbered as they
 * turn up. */
struct ww_symbol_table {
    uint32_t characters[256];
    int symbol_count;
    double costs[256]; /* NaN for a symbol with no meaning */
    uint8_t
        marks[256]; /* a ww_mark_role; a mark is floor, and is drawn only where the mark still is */

    uint8_t *symbols; /* one for each cell of the grid, row by row; NULL on very large maps */
    uint8_t wall, floor, start, goal; /* for cells whose own symbol no longer holds */
    int room_width;                   /* in characters, where the text had posts and walls */
    bool goals_unsorted;              /* a goal was added above an earlier one */
    bool one_may_be_wall;             /* a table of 0 and 1 was read with 0 for the wall */
};

/* Gives the map a symbol table in which no symbol has a meaning yet. */
ww_status ww_symbol_table_create(ww_map *map, ww_error *error);

/* The symbol for a character, or -1 if it has none yet. */
int ww_find_symbol(const ww_symbol_table *symbol_table, uint32_t character);

/* The same, but gives it one unless all are taken. */
int ww_intern_symbol(ww_symbol_table *symbol_table, uint32_t character);

/* Gives each of the UTF-8 `characters` this cost. */
void ww_define_symbols(ww_symbol_table *symbol_table, const char *characters, double cost);

/* Makes a symbol a mark, which costs 1 unless it has a cost already. */
void ww_define_mark(ww_symbol_table *symbol_table, int symbol, ww_mark_role role);

/* Whether `character` is among the UTF-8 `characters`. */
bool ww_is_among(uint32_t character, const char *characters);

/* Whether a character has a cost. `symbol_table` may be NULL. */
bool ww_has_meaning(const ww_symbol_table *symbol_table, uint32_t character);

/* What a character marks unless the user says otherwise. */
ww_mark_role ww_usual_role(uint32_t character);

/* Records the start or goal that `symbol` marks, and fails if it marks nothing. The map's size must
 * be set. */
ww_status ww_add_mark(ww_map *map, uint8_t symbol, ww_point point, size_t line, size_t column,
                      ww_error *error);

/* The same for a character in its usual role. */
ww_status ww_add_usual_mark(ww_map *map, uint32_t character, ww_point point, size_t line,
                            size_t column, ww_error *error);

/* Applies a legend such as "S=3,T=wall,2=start", which may be NULL. */
ww_status ww_apply_legend(ww_symbol_table *symbol_table, const char *legend, ww_error *error);

/* Checks the size and makes room for `symbols`, for the reader to fill. */
ww_status ww_allocate_symbols(ww_map *map, int64_t width, int64_t height, ww_error *error);

/* Makes the map's grid from its symbols, all of which have a meaning. */
ww_status ww_build_grid_from_symbols(ww_map *map, int64_t width, int64_t height, bool rooms,
                                     ww_error *error);

/* From now on, cells are drawn by their costs alone. */
void ww_forget_symbols(ww_map *map);

/* Sets `map->walls` to the wall characters that have a count, or to all if `counts` is NULL. */
void ww_describe_walls(ww_map *map, const size_t counts[256]);

/* The character for a cell that costs `cost`, ignoring marks; and that for a mark on a cell. The
 * map need not have a symbol table. */
uint32_t ww_terrain_character(const ww_map *map, ww_point cell, double cost);
uint32_t ww_mark_character(const ww_map *map, ww_point cell, bool is_start);

/* Writes the marks that lie in row `y` of the grid over that row's `characters`, as a text
 * maze spells them. Such a mark costs 1, so one on any other cell is left out. */
void ww_put_maze_marks(const ww_map *map, int32_t y, uint32_t *characters);

/* The failure for a character with no meaning. Lines and columns count from 1. */
ww_status ww_fail_character(const ww_symbol_table *symbol_table, uint32_t character, size_t line,
                            size_t column, ww_error *error);

#endif
