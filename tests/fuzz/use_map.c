/* What the fuzzers do with a 2D map that was read. */
#include "fuzz/harness.h"
#include "wendway/wendway.h"

enum { MOST_CELLS = 2500 };

static void draw(const ww_map *map, const ww_route *route, ww_picture_format format) {
    ww_picture *picture = NULL;
    ww_error error;
    if (succeeded(ww_map_draw(map, &(ww_map_layers){.route = route}, &picture, &error), &error))
        succeeded(ww_picture_write(picture,
                                   &(ww_picture_options){.layout = WW_LAYOUT(ww_picture_options),
                                                         .format = format,
                                                         .scale = 1},
                                   nowhere(), &error),
                  &error);
    ww_picture_destroy(picture);
}

static void route_and_draw(const ww_map *map, ww_picture_format format) {
    ww_ends ends = {0};
    ww_search *search = NULL;
    ww_route route;
    ww_error error;
    bool routed = succeeded(ww_map_ends(map, &ends, &error), &error) &&
                  succeeded(ww_search_create(map->grid, &search, &error), &error) &&
                  succeeded(ww_grid_route_any(search, ends.start, ends.goals, ends.goal_count, NULL,
                                              &route, &error),
                            &error);
    draw(map, routed ? &route : NULL, format);
    ww_search_destroy(search);
}

static bool same_cells(const ww_grid *one, const ww_grid *other) {
    int32_t width = ww_grid_width(one), height = ww_grid_height(one);
    bool same = width == ww_grid_width(other) && height == ww_grid_height(other);
    for (ww_point at = {0, 0}; same && at.y < height; at.y++)
        for (at.x = 0; at.x < width; at.x++)
            same &= ww_grid_cost(one, at) == ww_grid_cost(other, at);
    return same;
}

static void write_and_read_back(const ww_map *map, const char *format) {
    ww_buffer file = {0};
    ww_error error;
    if (succeeded(ww_map_write(map, format, ww_buffer_sink(&file), &error), &error)) {
        ww_map *again = read_map(format, file.bytes, file.size);
        if (again ? !same_cells(map->grid, again->grid) : !ran_out_of_memory()) {
            fprintf(stderr, "This %s file is not the map that was written:\n%.*s\n", format,
                    (int)file.size, (const char *)file.bytes);
            abort();
        }
        ww_map_destroy(again);
    }
    ww_buffer_release(&file);
}

void try_map(const char *format, const void *bytes, size_t size) {
    static const char *const exact_formats[] = {"text", "table", "movingai", "posts"};
    ww_map *map = read_map(format, bytes, size);
    if (map && map->grid &&
        (int64_t)ww_grid_width(map->grid) * ww_grid_height(map->grid) <= MOST_CELLS) {
        /* The size picks one writer of each kind, which keeps a run short. */
        route_and_draw(map, (ww_picture_format)(size % WW_PICTURE_PNG));
        write_and_read_back(map, exact_formats[size % 4]);
        if (map->level || map->quest)
            write_and_read_back(map, map->format);
    }
    ww_map_destroy(map);
}
