/* What a format does not keep of a map. Reading the written file back shows that for any format. */
#include "formats/format.h"

static bool is_same_cell(const ww_map *map, ww_point point, const ww_map *other, ww_point its) {
    ww_point a = ww_map_cell(map, point), b = ww_map_cell(other, its);
    return a.x == b.x && a.y == b.y;
}

/* Goals come back in reading order, so each is looked for from where the last one was. */
static bool keeps_marks(const ww_map *map, const ww_map *copy) {
    if (!copy || !copy->grid || copy->goal_count < map->goal_count ||
        (map->has_start && !(copy->has_start && is_same_cell(map, map->start, copy, copy->start))))
        return false;
    for (size_t i = 0, at = 0; i < map->goal_count; i++)
        for (size_t tried = 0; !is_same_cell(map, map->goals[i], copy, copy->goals[at]);) {
            if (++tried == copy->goal_count)
                return false;
            at = (at + 1) % copy->goal_count;
        }
    return true;
}

const char *ww_map_write_loss(const ww_map *map, const char *format) {
    if (!map->has_start && !map->goal_count)
        return NULL;
    ww_buffer file = {0};
    ww_map *copy = NULL;
    ww_read_options options = ww_read_defaults();
    options.format = format;
    const char *loss = NULL;
    if (ww_map_write(map, format, ww_buffer_sink(&file), NULL) == WW_OK) {
        (void)ww_map_read(&map->host, file.bytes, file.size, &options, &copy, NULL);
        if (map->quest && !(copy && copy->quest))
            loss = "this format does not keep a quest's letters and wake time";
        else if (!keeps_marks(map, copy))
            loss = "this format does not keep this map's start and goal marks";
    }
    ww_map_destroy(copy);
    ww_buffer_release(&file);
    return loss;
}
