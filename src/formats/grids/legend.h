/* Maps with one character a cell: what each character means. */
#ifndef WW_FORMATS_GRIDS_LEGEND_H
#define WW_FORMATS_GRIDS_LEGEND_H

#include "formats/grids/sheet.h"

/* In a table of fewer cells, digits are costs whatever pattern they make. */
enum { WW_LEAST_DIGIT_MAZE = 25 };

/* Gives a meaning to each of the map's symbols that has none yet and whose meaning is plain. The
 * map's size must be set. Fails where the map could be read in two ways. */
ww_status ww_complete_legend(const ww_sheet *sheet, ww_error *error);

/* Makes the map from rows whose cells are single characters, apart by `separator` or by 0 for
 * nothing. */
ww_status ww_read_characters(ww_sheet *sheet, char separator, ww_error *error);

#endif
