#include "formats/grids/grids.h"

ww_status ww_require_grid(const ww_map *map, const char *format, ww_error *error) {
    if (map->grid)
        return WW_OK;
    return WW_FAIL(error, WW_BAD_ARGUMENT, "the %s format holds 2D maps, and this is a world",
                   format);
}

ww_status ww_require_plain_grid(const ww_map *map, const char *format, ww_error *error) {
    WW_TRY(ww_require_grid(map, format, error));
    ww_grid_summary summary = ww_grid_summarize(map->grid);
    if (!summary.floors || (summary.cheapest == 1 && summary.dearest == 1))
        return WW_OK;
    return WW_FAIL(error, WW_BAD_ARGUMENT,
                   "the %s format cannot hold this map's costs; the table format can", format);
}
