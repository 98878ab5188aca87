/* A table of costs, a zero byte, and an index file. The file is sealed for that map, as a forger
 * would seal it, so that changes reach its tables. Queries may then be wrong, but must end. */
#include "fuzz/harness.h"

/* NOLINTNEXTLINE(bugprone-suspicious-include): the seal is private to the format */
#include "formats/index_file.c"

enum { MOST_CELLS = 1000, QUERIES = 12 };

/* Returns the size of the sealed file, which ends after the last table that fits. */
static size_t seal(uint8_t *file, size_t size, const ww_grid *grid) {
    header head;
    uint64_t sum;
    ww_table tables[WW_TABLES];
    memcpy(&head, file, sizeof head);
    head.version = VERSION;
    ww_get_tables(&(ww_index){0}, tables);
    size_t at = sizeof head;
    for (size_t i = 0; i < WW_TABLES; i++) {
        head.counts[i] = WW_MIN(head.counts[i], (size - sizeof sum - at) / tables[i].item_size);
        tables[i].items = file + at;
        tables[i].count = head.counts[i];
        at += tables[i].count * tables[i].item_size;
    }
    head.file_size = at + sizeof sum;
    head.fingerprint = fingerprint(grid);
    sum = checksum(&head, tables);
    memcpy(file, &head, sizeof head);
    memcpy(file + at, &sum, sizeof sum);
    return head.file_size;
}

static void ask_routes(const ww_grid *grid) {
    ww_route_options options = ww_route_defaults();
    options.movement = ww_grid_index_summary(grid).movement;
    ww_search *search = NULL;
    if (ww_search_create(grid, &search, NULL) != WW_OK)
        return;
    ww_random random = {1};
    for (int query = 0; query < QUERIES; query++) {
        ww_point ends[2];
        for (int i = 0; i < 2; i++) {
            ends[i].x = (int32_t)ww_random_below(&random, grid->width);
            ends[i].y = (int32_t)ww_random_below(&random, grid->height);
        }
        ww_route route;
        ww_error error;
        if (!succeeded(ww_grid_route(search, ends[0], ends[1], &options, &route, &error), &error))
            continue;
        for (size_t i = 0; i < route.count; i++)
            promise(ww_grid_contains(grid, route.points[i]));
        ww_route_cells(&route, ends, 2);
    }
    ww_search_destroy(search);
}

FUZZ(bytes, size) {
    const uint8_t *end = memchr(bytes, 0, size);
    size_t file_size = end ? size - (size_t)(end + 1 - bytes) : 0;
    if (file_size < sizeof(header) + sizeof(uint64_t))
        return;
    ww_map *map = read_map("table", bytes, (size_t)(end - bytes));
    if (map && (int64_t)map->width * map->height <= MOST_CELLS) {
        uint8_t *file = exact_copy(end + 1, file_size);
        ww_error error;
        succeeded(ww_grid_load_index(map->grid, file, file_size, &error), &error);
        file_size = seal(file, file_size, map->grid);
        if (succeeded(ww_grid_load_index(map->grid, file, file_size, &error), &error))
            ask_routes(map->grid);
        free(file);
    }
    ww_map_destroy(map);
}
