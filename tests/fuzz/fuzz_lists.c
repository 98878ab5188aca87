/* Lists of queries, for a 2D map and for a world, and lists of stops. */
#include "fuzz/harness.h"
#include "wendway/internal/map_tools.h"
#include "wendway/wendway.h"

static void read_queries(const ww_map *map, const uint8_t *bytes, size_t size) {
    ww_query_list list;
    ww_error error;
    if (!succeeded(ww_queries_read(map, bytes, size, &list, &error), &error))
        return;
    for (size_t i = 0; map->grid && i < 2 * list.count; i++)
        promise(ww_grid_contains(map->grid,
                                 (ww_point){list.coordinates[2 * i], list.coordinates[2 * i + 1]}));
    ww_queries_release(&list);
}

FUZZ(bytes, size) {
    static ww_map *flat, *solid;
    if (!flat) {
        ww_grid *grid = NULL;
        ww_world *world = NULL;
        promise(ww_grid_create(NULL, 64, 64, 1, &grid, NULL) == WW_OK &&
                ww_map_from_grid(fuzz_host(), grid, &flat, NULL) == WW_OK &&
                ww_world_create(NULL, WW_SURROUND_AIR, &world, NULL) == WW_OK &&
                ww_map_from_world(fuzz_host(), world, &solid, NULL) == WW_OK);
    }
    read_queries(flat, bytes, size);
    read_queries(solid, bytes, size);
    ww_stop_list stops;
    ww_error error;
    if (succeeded(ww_stop_list_read(fuzz_host(), bytes, size, &stops, &error), &error))
        ww_stop_list_release(&stops);
}
