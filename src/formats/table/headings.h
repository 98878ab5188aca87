/* Telling a table's costs from its header row and index column. */
#ifndef WW_FORMATS_TABLE_HEADINGS_H
#define WW_FORMATS_TABLE_HEADINGS_H

#include "formats/grids/sheet.h"

/* A first row of "0,1" is a wall and a floor. */
enum { WW_LEAST_NUMBERED_COLUMNS = 3 };

/* Leaves only costs in the sheet, and finds what separates them; a space stands for any blanks.
 * Fails where a row or column could be either costs or a heading, and the options do not say. */
ww_status ww_drop_headings(ww_sheet *sheet, char *separator, ww_error *error);

#endif
