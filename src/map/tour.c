/* Tours in the points of a 2D map. */
#include "map/rooms.h"
#include "wendway/map_tour.h"

/* Every other cell of the path is a doorway. */
static void count_in_rooms(ww_grid_itinerary *itinerary) {
    itinerary->tour.cost /= 2;
    itinerary->tour.lower_bound /= 2;
    itinerary->tour.first_cost /= 2;
    for (size_t leg = 0; leg < itinerary->leg_count; leg++) {
        itinerary->legs[leg].cost /= 2;
        itinerary->legs[leg].end /= 2;
    }
    itinerary->path_count = (itinerary->path_count + 1) / 2;
    for (size_t i = 0; i < itinerary->path_count; i++)
        itinerary->path[i] = (ww_point){itinerary->path[2 * i].x / 2, itinerary->path[2 * i].y / 2};
}

ww_status ww_map_tour(const ww_map *map, const ww_point *stops, size_t count,
                      const ww_grid_tour_options *options, ww_grid_itinerary *itinerary,
                      ww_error *error) {
    *itinerary = (ww_grid_itinerary){0};
    WW_TRY(ww_require_2d(map, error));
    ww_grid_tour_options on_grid = options ? *options : ww_grid_tour_defaults();
    on_grid.movement = options ? options->movement : ww_map_movement(map);
    if (!map->rooms)
        return ww_grid_tour(map->grid, stops, count, &on_grid, itinerary, error);

    WW_TRY(ww_check_room_movement(&on_grid.movement, false, error));
    on_grid.tour.deadline *= 2;
    ww_points cells = {0};
    ww_status status = ww_append_cells(map, stops, count, "the stop", &cells, error);
    if (status == WW_OK)
        status = ww_grid_tour(map->grid, cells.items, count, &on_grid, itinerary, error);
    if (status == WW_OK)
        count_in_rooms(itinerary);
    ww_release(&map->host.allocator, cells.items);
    return status;
}
