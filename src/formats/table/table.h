/* The parts of reading a table: its headings, and its numbers as each country writes them. */
#ifndef WW_FORMATS_TABLE_TABLE_H
#define WW_FORMATS_TABLE_TABLE_H

#include "formats/grids/map_rows.h"

/* A first row of "0,1" is a wall and a floor. */
enum { WW_LEAST_NUMBERED_COLUMNS = 3 };

/* Leaves only costs in the sheet, and sets the layout's separator and first column. Fails where a
 * row or column could be either costs or a heading, and the options do not say. */
ww_status ww_drop_headings(ww_sheet *sheet, ww_cell_layout *layout, ww_error *error);

/* Sets the layout's grouping. Fails if the cells leave it open. */
ww_status ww_find_grouping(const ww_sheet *sheet, ww_cell_layout *layout, ww_error *error);

/* Reads a cell that may have blanks, quotes, a decimal comma, or a word for a wall. */
bool ww_parse_dressed_cost(ww_span cell, char grouping, double *cost);

/* The same for a cell that must be a cost that a grid can hold. The message names no place. */
ww_status ww_parse_cost(ww_span cell, char grouping, double *cost, ww_error *error);

#endif
