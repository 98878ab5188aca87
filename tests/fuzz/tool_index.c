/* Writes the index of the map on standard input:  tool_index NEIGHBORS KIND */
#include "fuzz/harness.h"
#include "grid/index/index.h"
#include "wendway/wendway.h"

static bool print(void *user, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, user) == size;
}

int main(int count, char **arguments) {
    ww_map *map = NULL;
    promise(count == 3 && ww_map_open(NULL, "-", NULL, &map, NULL) == WW_OK);
    ww_prepare_options options = ww_prepare_defaults();
    options.movement.neighbors = arguments[1][0] - '0';
    ww_index_plan plan = {strcmp(arguments[2], "labels") == 0,
                          strcmp(arguments[2], "landmarks") == 0 ? 0 : WW_FULL_CONTRACTION};
    promise(ww_prepare_index(map->grid, &options, plan, NULL) == WW_OK);
    promise(strcmp(ww_index_kind_name(ww_grid_index_summary(map->grid).kind), arguments[2]) == 0);
    promise(ww_grid_save_index(map->grid, &(ww_sink){print, stdout}, NULL) == WW_OK);
    ww_map_destroy(map);
    return 0;
}
