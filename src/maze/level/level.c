/* Making, editing and converting levels. */
#include "maze/level/level.h"

#include <inttypes.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/services.h"
#include "grid/grid.h"
#include "maze/rooms_to_cells.h"
#include "wendway/internal/map_tools.h"

char ww_doors_letter(unsigned doors) {
    return doors < WW_DOOR_SETS ? "_ABICGENDHFMJLKO"[doors] : 0;
}

const char *ww_doors_name(unsigned doors) {
    static const char names[WW_DOOR_SETS][5] = {"_", "N",  "S",  "NS",  "E",  "NE",  "SE",  "NSE",
                                                "W", "NW", "SW", "NSW", "EW", "NEW", "SEW", "NSEW"};
    return doors < WW_DOOR_SETS ? names[doors] : NULL;
}

ww_status ww_level_check_size(int64_t width, int64_t height, ww_error *error) {
    if (width < 1 || height < 1)
        return WW_FAIL(error, WW_BAD_ARGUMENT,
                       "a level's width and height must be at least 1, not %" PRId64 "x%" PRId64,
                       width, height);
    if (width > WW_LEVEL_MAX_SIDE || height > WW_LEVEL_MAX_SIDE ||
        width * height > WW_LEVEL_MAX_ROOMS)
        return WW_FAIL(error, WW_TOO_LARGE,
                       "a level of %" PRId64 "x%" PRId64
                       " is past the limit of %d rooms and %d a side",
                       width, height, WW_LEVEL_MAX_ROOMS, WW_LEVEL_MAX_SIDE);
    return WW_OK;
}

ww_status ww_level_create(const ww_host *host, int64_t width, int64_t height, ww_level **level,
                          ww_error *error) {
    *level = NULL;
    WW_TRY(ww_level_check_size(width, height, error));
    ww_level made = {.host = ww_host_copy(host)};
    WW_TRY(ww_floorplan_init(&made.plan, &made.host.allocator, (int32_t)width, (int32_t)height,
                             error));
    *level = ww_allocate(&made.host.allocator, 1, sizeof made);
    if (!*level) {
        ww_floorplan_release(&made.plan);
        return ww_fail_memory(error);
    }
    **level = made;
    return WW_OK;
}

void ww_level_destroy(ww_level *level) {
    if (!level)
        return;
    ww_allocator allocator = level->host.allocator;
    ww_floorplan_release(&level->plan);
    ww_release(&allocator, level);
}

int32_t ww_level_width(const ww_level *level) {
    return level->plan.width;
}

int32_t ww_level_height(const ww_level *level) {
    return level->plan.height;
}

static bool contains(const ww_floorplan *plan, ww_point room) {
    return room.x >= 0 && room.x < plan->width && room.y >= 0 && room.y < plan->height;
}

unsigned ww_level_doors(const ww_level *level, ww_point room) {
    const ww_floorplan *plan = &level->plan;
    return contains(plan, room) ? plan->rooms[ww_floorplan_index(plan, room.x, room.y)] : 0;
}

unsigned ww_level_passages(const ww_level *level, ww_point room) {
    const ww_floorplan *plan = &level->plan;
    return contains(plan, room)
               ? ww_floorplan_passages(plan, ww_floorplan_index(plan, room.x, room.y))
               : 0;
}

ww_status ww_check_door(ww_door door, ww_error *error) {
    if ((unsigned)door >= WW_DOOR_SETS || ww_count_bits(door) != 1)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "%d is not one door", (int)door);
    return WW_OK;
}

ww_status ww_level_set_passage(ww_level *level, ww_point room, ww_door door, bool open,
                               ww_error *error) {
    ww_floorplan *plan = &level->plan;
    if (!contains(plan, room))
        return WW_FAIL(error, WW_BAD_ARGUMENT, "room %d,%d is outside the %dx%d level", room.x,
                       room.y, plan->width, plan->height);
    WW_TRY(ww_check_door(door, error));

    int32_t index = ww_floorplan_index(plan, room.x, room.y);
    unsigned side = (unsigned)ww_lowest_bit(door);
    uint8_t *beyond = plan->rooms + index + plan->step[side];
    if (!open) {
        plan->rooms[index] &= (uint8_t)~door;
        *beyond &= (uint8_t) ~(1U << (side ^ 1));
    } else if (*beyond & WW_OUTSIDE) {
        return WW_FAIL(error, WW_BAD_ARGUMENT, "door %s of room %d,%d would lead off the map",
                       ww_doors_name(door), room.x, room.y);
    } else {
        ww_open_passage(plan, index, side);
    }
    return WW_OK;
}

/* ---- Grids ---- */

static ww_status send_rooms(const void *plan, ww_cells *cells, ww_error *error) {
    return ww_cells_add_plan(cells, plan, error);
}

ww_status ww_level_to_grid(const ww_level *level, ww_grid **grid, ww_error *error) {
    *grid = NULL;
    ww_cells cells = {.allocator = level->host.allocator, .width = level->plan.width};
    WW_TRY(ww_cells_to_grid(&level->host, &cells, level->plan.height, send_rooms, &level->plan,
                            grid, error));
    (*grid)->rooms = true;
    return WW_OK;
}

/* Reads cell (x, y), which is not in the border. */
static ww_status read_cell(ww_floorplan *plan, const ww_grid *grid, int32_t x, int32_t y,
                           ww_error *error) {
    bool floor = ww_grid_cost(grid, (ww_point){x, y}) != WW_WALL;
    if (x % 2 == y % 2 && floor != (x % 2 == 1))
        return WW_FAIL(error, WW_BAD_ARGUMENT,
                       "cell %d,%d is %s, so the map is not a level of rooms", x, y,
                       floor ? "floor where a post belongs" : "wall where a room belongs");
    if (x % 2 != y % 2 && floor)
        ww_open_passage(plan, ww_floorplan_index(plan, (x - 1) / 2, (y - 1) / 2),
                        x % 2 ? WW_SIDE_SOUTH : WW_SIDE_EAST);
    return WW_OK;
}

ww_status ww_level_from_grid(const ww_host *host, const ww_grid *grid, ww_level **level,
                             ww_error *error) {
    *level = NULL;
    int32_t columns = ww_grid_width(grid), rows = ww_grid_height(grid);
    if (columns % 2 == 0 || rows % 2 == 0 || columns < 3 || rows < 3)
        return WW_FAIL(error, WW_BAD_ARGUMENT,
                       "a level of W by H rooms takes 2W+1 by 2H+1 cells, but the map is %dx%d",
                       columns, rows);
    ww_grid_summary costs = ww_grid_summarize(grid);
    if (costs.cheapest != costs.dearest)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "a level cannot hold the map's differing costs");
    WW_TRY(ww_level_create(host, columns / 2, rows / 2, level, error));

    ww_status status = WW_OK;
    for (int32_t y = 1; y + 1 < rows; y++)
        for (int32_t x = 1; x + 1 < columns && status == WW_OK; x++)
            status = read_cell(&(*level)->plan, grid, x, y, error);
    if (status != WW_OK) {
        ww_level_destroy(*level);
        *level = NULL;
    }
    return status;
}
