/* Writes the index of the map on standard input:  tool_index NEIGHBORS KIND
 * The command's least --max-memory is too much to get a light kind for a map of a seed's size. */
#include "fuzz/harness.h"
#include "wendway/wendway.h"

static bool print(void *user, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, user) == size;
}

int main(int count, char **arguments) {
    ww_map *map = NULL;
    promise(count == 3 && ww_map_open(NULL, "-", NULL, &map, NULL) == WW_OK);
    ww_prepare_options options = ww_prepare_defaults();
    options.movement.neighbors = arguments[1][0] - '0';
    options.max_bytes = 1 << 16;
    do {
        options.max_bytes -= options.max_bytes / 16 + 1;
        promise(options.max_bytes && ww_map_prepare(map, &options, NULL) == WW_OK);
    } while (strcmp(ww_index_kind_name(ww_grid_index_summary(map->grid).kind), arguments[2]) != 0);
    promise(ww_grid_save_index(map->grid, &(ww_sink){print, stdout}, NULL) == WW_OK);
    ww_map_destroy(map);
    return 0;
}
