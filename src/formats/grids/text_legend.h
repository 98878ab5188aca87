/* Working out what each character of a text maze means. */
#ifndef WW_FORMATS_GRIDS_TEXT_LEGEND_H
#define WW_FORMATS_GRIDS_TEXT_LEGEND_H

#include "map/spelling.h"

typedef struct ww_text_cells {
    const uint8_t *symbols;
    size_t width, height;
} ww_text_cells;

/* Gives a cost to each symbol that has none yet and whose meaning is plain, and picks out the
 * marks. Fails where the maze could be read in two ways. */
ww_status ww_text_legend_complete(ww_spelling *spelling, const ww_text_cells *cells,
                                  ww_error *error);

#endif
