/* wendway info, on a 2D map. */
#include <inttypes.h>

#include "commands/level_summary.h"
#include "common/commands.h"
#include "common/grid_options.h"
#include "common/output.h"

typedef struct info_answer {
    const ww_map *map;
    ww_grid_summary floors;
    ww_ends ends;
    grid_points asked;
    ww_level_summary level;
} info_answer;

static double cost_at(const ww_map *map, ww_point point) {
    return ww_grid_cost(map->grid, ww_map_cell(map, point));
}

static void put_asked_cells(json_writer *json, const info_answer *info) {
    put_array(json, "cells");
    for (size_t i = 0; i < info->asked.count; i++) {
        double cost = cost_at(info->map, info->asked.items[i]);
        put_object(json, NULL);
        put_point(json, "at", info->asked.items[i]);
        put_bool(json, "wall", cost == WW_WALL);
        if (cost == WW_WALL)
            put_null(json, "cost");
        else
            put_number(json, "cost", cost);
        end_object(json);
    }
    end_array(json);
}

static ww_status info_json(void *user, json_writer *json, ww_error *error) {
    (void)error;
    const info_answer *info = user;
    const ww_map *map = info->map;
    put_string(json, "format", map->format);
    put_integer(json, "width", map->width);
    put_integer(json, "height", map->height);
    put_bool(json, "rooms", map->rooms);
    put_integer(json, "neighbors", map->neighbors);
    put_integer(json, "floors", info->floors.floors);
    put_number(json, "cheapest", info->floors.cheapest);
    put_number(json, "dearest", info->floors.dearest);
    if (info->ends.has_start)
        put_point(json, "start", info->ends.start);
    else
        put_null(json, "start");
    put_points(json, "goals", info->ends.goals, info->ends.goal_count);
    if (map->level)
        put_level_summary(json, &info->level);
    if (info->asked.count)
        put_asked_cells(json, info);
    return WW_OK;
}

static void print_floors(ww_printer *out, ww_grid_summary floors) {
    ww_printf(out, "Floor      %" PRId64 " cell%s", floors.floors, plural(floors.floors));
    if (floors.floors) {
        ww_print(out, ", cost ");
        ww_print_number(out, floors.cheapest);
    }
    if (floors.dearest > floors.cheapest) {
        ww_print(out, " to ");
        ww_print_number(out, floors.dearest);
    }
    ww_print(out, "\n");
}

static void print_points(ww_printer *out, const char *label, const ww_point *points, size_t count) {
    enum { MOST = 8 };
    if (!count)
        return;
    ww_printf(out, "%-10s", label);
    for (size_t i = 0; i < count && i < MOST; i++)
        ww_printf(out, " %d,%d", points[i].x, points[i].y);
    if (count > MOST)
        ww_printf(out, " and %zu more", count - MOST);
    ww_print(out, "\n");
}

static void info_summary(void *user, ww_printer *out) {
    const info_answer *info = user;
    const ww_map *map = info->map;
    ww_printf(out, "Format     %s\nSize       %d x %d %s\nNeighbors  %d\n", map->format, map->width,
              map->height, map->rooms ? "rooms" : "cells", map->neighbors);
    if (map->walls[0])
        ww_printf(out, "Walls      %s\n", map->walls);
    if (!map->rooms)
        print_floors(out, info->floors);
    print_points(out, "Start", &info->ends.start, info->ends.has_start);
    print_points(out, info->ends.goal_count > 1 ? "Goals" : "Goal", info->ends.goals,
                 info->ends.goal_count);
    for (size_t i = 0; i < info->asked.count; i++) {
        ww_point point = info->asked.items[i];
        double cost = cost_at(map, point);
        ww_printf(out, "At %d,%d: %s", point.x, point.y, cost == WW_WALL ? "wall" : "cost ");
        if (cost != WW_WALL)
            ww_print_number(out, cost);
        ww_print(out, "\n");
    }
    if (map->level)
        print_level_summary(out, &info->level);
}

ww_status info_2d(cli_call *call, ww_error *error) {
    info_answer info = {.map = call->map, .floors = ww_map_summarize(call->map)};
    TRY(grid_points_option(call, OPT_AT, &info.asked, error));
    if (call->map->level)
        TRY(ww_level_summarize(call->map->level, &info.level, error));
    (void)ww_map_ends(call->map, &info.ends, NULL); /* a map may lack either end */
    cli_answer answer = {.user = &info, .json = info_json, .summary = info_summary};
    return deliver(call, &answer, error);
}
