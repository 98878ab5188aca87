/* Text mazes whose cells are set apart, as in "S . #" or "S,,#". */
#ifndef WW_FORMATS_GRIDS_TEXT_SPACING_H
#define WW_FORMATS_GRIDS_TEXT_SPACING_H

#include "formats/grids/text_legend.h"

/* Whether something only parts the cells. If so, takes it out of `symbols`, which `cells` points
 * to, and narrows `cells`. An empty cell becomes a space. */
bool ww_drop_separators(ww_text_cells *cells, uint8_t *symbols);

#endif
