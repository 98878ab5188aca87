/* Moving AI maps, and after a zero byte, a legend of costs for them. */
#include "fuzz/harness.h"

FUZZ(bytes, size) {
    const uint8_t *end = memchr(bytes, 0, size);
    try_map("movingai", bytes, size);
    if (!end)
        return;
    char *costs = strndup((const char *)end + 1, size - (size_t)(end + 1 - bytes));
    ww_read_options options = {
        .layout = WW_LAYOUT(ww_read_options), .format = "movingai", .costs = costs};
    ww_map *map = NULL;
    ww_error error;
    succeeded(ww_map_read(fuzz_host(), bytes, (size_t)(end - bytes), &options, &map, &error),
              &error);
    ww_map_destroy(map);
    free(costs);
}
