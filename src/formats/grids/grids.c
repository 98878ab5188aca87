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

ww_status ww_adopt_costs(ww_map *map, const double *costs, ww_error *error) {
    ww_array array = {costs,       WW_FLOAT64,    map->width,
                      map->height, sizeof *costs, (ptrdiff_t)((size_t)map->width * sizeof *costs)};
    ww_grid *grid = NULL;
    WW_TRY(ww_grid_from_array(&map->host, &array, &grid, error));
    ww_map_adopt_grid(map, grid, false);
    return WW_OK;
}
