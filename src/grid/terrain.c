/* One map of terrain ids under several legends: a grid for each, which follows the map's edits. */
#include "grid/terrain.h"

#include <math.h>

#include "base/error.h"
#include "base/memory.h"
#include "grid/moves.h"
#include "grid/rooms/rooms.h"
#include "wendway/internal/map_tools.h"

#define IDS 256

static ww_status check_id(const ww_grid *terrain, const double *legend, ww_point cell, double id,
                          ww_error *error) {
    if (id >= IDS || id != floor(id))
        return WW_FAIL(error, WW_BAD_DATA,
                       "the terrain id at %s is %g; use a whole number from 0 to %d",
                       ww_name_point(terrain, cell).text, id, IDS - 1);
    if (ww_grid_check_cost(legend[(int)id], cell, NULL) != WW_OK)
        return WW_FAIL(error, WW_BAD_DATA, "a legend has no valid cost for the terrain id %g at %s",
                       id, ww_name_point(terrain, cell).text);
    return WW_OK;
}

static ww_status read_ids(const ww_grid *terrain, const double *legend, uint8_t *ids,
                          ww_error *error) {
    bool is_checked[IDS] = {false};
    for (ww_point cell = {0, 0}; cell.y < terrain->height; cell.y++)
        for (cell.x = 0; cell.x < terrain->width; cell.x++) {
            double id = ww_grid_cost(terrain, cell);
            if (id >= IDS || id != (uint8_t)id || !is_checked[(uint8_t)id])
                WW_TRY(check_id(terrain, legend, cell, id, error));
            is_checked[ *ids++ = (uint8_t)id] = true;
        }
    return WW_OK;
}

ww_status ww_grid_with_legend(ww_grid *terrain, const double legend[256], ww_grid **grid,
                              ww_error *error) {
    WW_TRY(ww_refuse_in_rooms(terrain, "legend", error));
    const ww_allocator *allocator = &terrain->host.allocator;
    if (terrain->legend)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "a grid with a legend cannot serve as terrain");
    uint8_t *ids = ww_allocate(allocator, terrain->width, terrain->height);
    double *kept = ww_allocate(allocator, IDS, sizeof *kept);
    ww_raster raster = {{ids, WW_UINT8, terrain->width, terrain->layer_rows, 1, terrain->width},
                        .depth = terrain->depth,
                        .z_stride = (ptrdiff_t)terrain->width * terrain->layer_rows};
    ww_status status = ids && kept ? read_ids(terrain, legend, ids, error) : ww_fail_memory(error);
    if (status == WW_OK)
        status = ww_load_grid(&terrain->host, &raster, legend, grid, error);
    ww_release(allocator, ids);
    if (status != WW_OK) {
        ww_release(allocator, kept);
        return status;
    }
    (*grid)->legend = memcpy(kept, legend, IDS * sizeof *kept);
    (*grid)->terrain = terrain;
    (*grid)->next_with_legend = terrain->first_with_legend;
    terrain->first_with_legend = *grid;
    return WW_OK;
}

ww_status ww_edit_legend_grids(ww_grid *terrain, ww_point cell, double id, ww_error *error) {
    for (ww_grid *grid = terrain->first_with_legend; grid; grid = grid->next_with_legend) {
        WW_TRY(check_id(terrain, grid->legend, cell, id, error));
        WW_TRY(ww_make_room_for_cost(grid, grid->legend[(int)id], error));
    }
    for (ww_grid *grid = terrain->first_with_legend; grid; grid = grid->next_with_legend)
        ww_put_cost(grid, cell, grid->legend[(int)id]);
    return WW_OK;
}

void ww_leave_terrain(ww_grid *grid) {
    for (ww_grid *made = grid->first_with_legend; made; made = made->next_with_legend)
        made->terrain = NULL;
    ww_release(&grid->host.allocator, grid->legend);
    if (!grid->terrain)
        return;
    ww_grid **at = &grid->terrain->first_with_legend;
    while (*at != grid)
        at = &(*at)->next_with_legend;
    *at = grid->next_with_legend;
}
