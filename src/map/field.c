/* Cost fields in the points of a 2D map. */
#include <math.h>

#include "map/rooms.h"

ww_status ww_map_field(const ww_map *map, const ww_point *sources, size_t source_count,
                       const ww_field_options *options, ww_field **field, ww_error *error) {
    WW_TRY(ww_require_2d(map, error));
    ww_field_options chosen = options ? *options : ww_field_defaults();
    if (!options)
        chosen.movement = ww_map_movement(map);
    if (!map->rooms)
        return ww_grid_field(map->grid, sources, source_count, &chosen, field, error);
    WW_TRY(ww_check_room_movement(&chosen.movement, false, error));
    chosen.max_cost *= 2;
    ww_points cells = {0};
    ww_status status = ww_append_cells(map, sources, source_count, "the source", &cells, error);
    if (status == WW_OK)
        status = ww_grid_field(map->grid, cells.items, cells.count, &chosen, field, error);
    ww_release(&map->host.allocator, cells.items);
    return status;
}

double ww_map_field_cost(const ww_map *map, const ww_field *field, ww_point point) {
    return ww_field_cost(field, ww_map_cell(map, point)) / (map->rooms ? 2 : 1);
}

void ww_map_field_row_costs(const ww_map *map, const ww_field *field, int32_t y, double *costs) {
    if (!map->rooms) {
        ww_field_row_costs(field, y, costs);
        return;
    }
    for (int32_t x = 0; x < map->width; x++)
        costs[x] = ww_map_field_cost(map, field, (ww_point){x, y});
}

bool ww_map_field_next(const ww_map *map, const ww_field *field, ww_point point, ww_point *next) {
    ww_point cell = ww_map_cell(map, point);
    if (!ww_field_next(field, cell, next))
        return false;
    if (map->rooms)
        *next = (ww_point){point.x + next->x - cell.x, point.y + next->y - cell.y};
    return true;
}

ww_field_summary ww_map_field_summarize(const ww_map *map, const ww_field *field) {
    if (!map->rooms)
        return ww_field_summarize(field);
    ww_field_summary summary = {.width = map->width, .height = map->height};
    for (int32_t y = 0; y < map->height; y++) {
        for (int32_t x = 0; x < map->width; x++) {
            double cost = ww_map_field_cost(map, field, (ww_point){x, y});
            if (isinf(cost))
                continue;
            summary.reached++;
            summary.farthest = WW_MAX(summary.farthest, cost);
        }
    }
    return summary;
}
