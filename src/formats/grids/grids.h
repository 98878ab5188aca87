/* The formats of plain 2D maps. */
#ifndef WW_FORMATS_GRIDS_GRIDS_H
#define WW_FORMATS_GRIDS_GRIDS_H

#include "formats/format.h"

extern const ww_format ww_esri_format;
extern const ww_format ww_movingai_format;
extern const ww_format ww_posts_format;
extern const ww_format ww_table_format;
extern const ww_format ww_text_format;
extern const ww_format ww_underscores_format;

/* Gives the map a grid of its own size, with these costs row by row. */
ww_status ww_adopt_costs(ww_map *map, const double *costs, ww_error *error);

/* Refuses a world, for a writer of 2D maps. */
ww_status ww_require_grid(const ww_map *map, const char *format, ww_error *error);

/* The same, and refuses a floor that does not cost 1. */
ww_status ww_require_plain_grid(const ww_map *map, const char *format, ww_error *error);

#endif
