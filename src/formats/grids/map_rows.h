/* What text mazes and tables share: finding the map's rows among the titles and notes of its file.
 * A line is left out only if it has not the shape of a row, and the user is warned of it. */
#ifndef WW_FORMATS_GRIDS_MAP_ROWS_H
#define WW_FORMATS_GRIDS_MAP_ROWS_H

#include "base/memory.h"
#include "formats/format.h"
#include "map/symbol_table.h"
#include "text/cells.h"
#include "text/rows.h"

typedef struct ww_sheet_row {
    ww_span text; /* without the indent and trailing blanks */
    size_t line;  /* a gap in these numbers was blank lines */
} ww_sheet_row;

/* A sheet is the rows that were found, with what their reader needs. */
typedef struct ww_sheet {
    ww_map *map; /* its spelling holds the costs that the user gave */
    const ww_read_options *options;
    size_t file_size;
    bool is_table;
    bool is_list; /* the rows were the items of a list, not lines */
    bool has_title;
    WW_LIST(ww_sheet_row) rows; /* at least one */
    size_t indent;              /* in characters */
} ww_sheet;

/* Gives the map a symbol table, finds its rows, and has the format's `read_sheet` make the map. */
ww_status ww_read_sheet(const ww_format *format, ww_span bytes, const ww_read_options *options,
                        ww_map *map, ww_error *error);

/* Removes `count` rows from the top. */
void ww_sheet_drop_rows(ww_sheet *sheet, size_t count);

typedef struct ww_word_census {
    size_t words, numbers, longest;
    bool starts_with_number;
} ww_word_census;

/* Of the row's first KiB. */
ww_word_census ww_count_words(ww_span row);

/* Whether a line is words about the map rather than a row of it. `symbol_table` may be NULL. */
bool ww_is_prose(ww_span line, const ww_symbol_table *symbol_table);

/* Sizes the map's symbols. Refuses a maze that is nearly all stripped spaces, so that a small file
 * cannot claim much memory. */
ww_status ww_sheet_allocate(const ww_sheet *sheet, size_t width, size_t height, ww_error *error);

/* The same for a grid of rooms, with a `post` at every corner and no walls yet. Walls are then
 * spelled '-' and '|'. */
ww_status ww_sheet_allocate_rooms(const ww_sheet *sheet, size_t width, size_t height, uint8_t post,
                                  ww_error *error);

typedef struct ww_cell_layout {
    char separator; /* a space stands for any blanks; with 0, each character is a cell */
    char grouping;  /* the mark between thousands, or 0 */
    bool is_spaced; /* a space follows each character */
    bool keeps_blank_rows;
    size_t first_column; /* how many come before the first cell, for messages */
} ww_cell_layout;

/* Makes the map of a text maze or a table. */
ww_status ww_read_cells(const ww_sheet *sheet, ww_cell_layout layout, ww_error *error);

/* In a table of fewer cells, digits are costs whatever pattern they make. */
enum { WW_LEAST_DIGIT_MAZE = 25 };

/* Gives a meaning to each of the map's symbols that has none yet and whose meaning is plain. Fails
 * where the map could be read in two ways. */
ww_status ww_complete_legend(const ww_sheet *sheet, ww_error *error);

/* The failure for a symbol with no meaning. It names all the others too, so that one legend mends
 * the map. */
ww_status ww_fail_unknown_symbols(const ww_map *map, uint8_t first, size_t line, size_t column,
                                  ww_error *error);

#endif
