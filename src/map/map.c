/* The map object, its points and its marks. */
#include "map/map.h"

#include "base/memory.h"
#include "base/services.h"
#include "grid/grid.h"
#include "map/symbol_table.h"
#include "wendway/internal/map_tools.h"
#include "wendway/level.h"
#include "wendway/quest.h"
#include "wendway/world.h"

ww_status ww_map_create(const ww_host *host, const char *format, ww_map **map, ww_error *error) {
    ww_host copy = ww_host_copy(host);
    *map = ww_allocate(&copy.allocator, 1, sizeof **map);
    ww_point *goal = *map ? ww_allocate(&copy.allocator, 1, sizeof *goal) : NULL;
    if (!goal) {
        ww_release(&copy.allocator, *map);
        *map = NULL;
        return ww_fail_memory(error);
    }
    *goal = (ww_point){-1, -1};
    **map = (ww_map){.format = format,
                     .host = copy,
                     .neighbors = 4,
                     .start = *goal,
                     .goals = goal,
                     .goal_capacity = 1};
    return WW_OK;
}

void ww_map_destroy(ww_map *map) {
    if (!map)
        return;
    ww_allocator allocator = map->host.allocator;
    ww_grid_destroy(map->grid);
    ww_level_destroy(map->level);
#ifndef WW_NO_WORLDS
    ww_world_destroy(map->world);
#endif
    ww_quest_destroy(map->quest);
    if (map->symbol_table)
        ww_release(&allocator, map->symbol_table->symbols);
    ww_release(&allocator, map->symbol_table);
    ww_release(&allocator, map->goals);
    ww_release(&allocator, map);
}

void ww_map_adopt_grid(ww_map *map, ww_grid *grid, bool rooms) {
    map->grid = grid;
    map->rooms = grid->rooms = rooms;
    map->neighbors = grid->depth ? 6 : map->neighbors;
    map->width = ww_grid_width(grid) / (rooms ? 2 : 1);
    map->height = ww_grid_height(grid) / (rooms ? 2 : 1);
}

ww_status ww_map_from_grid(const ww_host *host, ww_grid *grid, ww_map **map, ww_error *error) {
    ww_status status = ww_map_create(host, grid->rooms ? "posts" : "table", map, error);
    if (status == WW_OK)
        ww_map_adopt_grid(*map, grid, grid->rooms);
    else
        ww_grid_destroy(grid);
    return status;
}

void ww_map_fill_movement(const ww_map *map, ww_movement *movement) {
    if (!movement->neighbors && !movement->hex && map->neighbors == 8)
        movement->neighbors = 8;
}

ww_movement ww_map_movement(const ww_map *map) {
    ww_movement movement = ww_movement_defaults();
    ww_map_fill_movement(map, &movement);
    return movement;
}

ww_point ww_map_cell(const ww_map *map, ww_point point) {
    if (!map->rooms)
        return point;
    bool inside = ww_map_check_point(map, point, "", NULL) == WW_OK;
    return inside ? (ww_point){2 * point.x + 1, 2 * point.y + 1} : (ww_point){-1, -1};
}

ww_status ww_map_check_point(const ww_map *map, ww_point point, const char *role, ww_error *error) {
    if (point.x >= 0 && point.x < map->width && point.y >= 0 && point.y < map->height)
        return WW_OK;
    return WW_FAIL(error, WW_BAD_ARGUMENT, "%s %d,%d is outside the map, which is %dx%d%s", role,
                   point.x, point.y, map->width, map->height, map->rooms ? " rooms" : "");
}

ww_status ww_map_split_layers(ww_map *map, int32_t layers, ww_error *error) {
    if (map->rooms || map->quest)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "a map of rooms or a quest has no layers");
    if (layers < 1 || map->height % layers)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "the map's %d rows do not make %d equal layers",
                       map->height, layers);
    map->grid->depth = layers;
    map->grid->layer_rows = map->height / layers;
    map->neighbors = 6;
    return WW_OK;
}

ww_status ww_map_point(const ww_map *map, const int32_t *coordinates, const char *role,
                       ww_point *point, ww_error *error) {
    int32_t depth = map->grid->depth, rows = map->grid->layer_rows;
    *point = (ww_point){coordinates[0], coordinates[1]};
    if (!depth)
        return ww_map_check_point(map, *point, role, error);
    int32_t z = coordinates[2];
    if (point->x < 0 || point->x >= map->width || point->y < 0 || point->y >= rows || z < 0 ||
        z >= depth)
        return WW_FAIL(error, WW_BAD_ARGUMENT,
                       "%s %d,%d,%d is outside the volume, which is %dx%dx%d", role, point->x,
                       point->y, z, map->width, rows, depth);
    point->y += z * rows;
    return WW_OK;
}

ww_status ww_map_set_start(ww_map *map, ww_point start, ww_error *error) {
    WW_TRY(ww_map_check_point(map, start, "the start", error));
    map->has_start = true;
    map->start = start;
    return WW_OK;
}

ww_status ww_map_add_goal(ww_map *map, ww_point goal, ww_error *error) {
    WW_TRY(ww_map_check_point(map, goal, "the goal", error));
    if (map->goal_count == map->goal_capacity &&
        !ww_grow(&map->host.allocator, (void *)&map->goals, &map->goal_capacity,
                 map->goal_count + 1, sizeof goal))
        return ww_fail_memory(error);
    if (map->symbol_table && map->goal_count)
        map->symbol_table->goals_unsorted |= goal.y < map->goals[map->goal_count - 1].y;
    map->goals[map->goal_count++] = goal;
    return WW_OK;
}

void ww_map_clear_goals(ww_map *map) {
    map->goal_count = 0;
}

ww_grid_summary ww_map_summarize(const ww_map *map) {
    ww_grid_summary summary = ww_grid_summarize(map->grid);
    if (!map->rooms)
        return summary;
    summary.floors = 0;
    for (int32_t y = 0; y < map->height; y++)
        for (int32_t x = 0; x < map->width; x++)
            summary.floors += ww_grid_cost(map->grid, (ww_point){2 * x + 1, 2 * y + 1}) != WW_WALL;
    return summary;
}
