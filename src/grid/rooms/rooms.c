/* Making a grid count rooms, and checking what is asked of one. */
#include "grid/rooms/rooms.h"

#include "base/error.h"
#include "grid/moves.h"

ww_status ww_grid_use_rooms(ww_grid *grid, ww_error *error) {
    int32_t width = grid->width, height = grid->height;
    if (grid->depth || grid->links || grid->factors)
        return WW_FAIL(error, WW_BAD_ARGUMENT,
                       "a grid of rooms is flat, with no links or step costs");
    if (width < 3 || height < 3 || width % 2 == 0 || height % 2 == 0)
        return WW_FAIL(error, WW_BAD_ARGUMENT,
                       "a grid of rooms needs odd sides of 3 or more, not %dx%d", width, height);
    for (int32_t y = 2; y < height - 1; y += 2)
        for (int32_t x = 2; x < width - 1; x += 2)
            if (ww_is_floor(grid, (ww_point){x, y}))
                return WW_FAIL(error, WW_BAD_ARGUMENT,
                               "a grid of rooms needs a wall at %d,%d, where four rooms meet", x,
                               y);
    grid->rooms = true;
    return WW_OK;
}

ww_status ww_check_point(const ww_grid *grid, ww_point point, const char *role, ww_error *error) {
    if (!grid->rooms)
        return ww_check_inside(grid, point, role, error);
    int32_t width = grid->width / 2, height = grid->height / 2;
    if (point.x >= 0 && point.x < width && point.y >= 0 && point.y < height)
        return WW_OK;
    return WW_FAIL(error, WW_BAD_ARGUMENT, "%s %d,%d is outside the map, which is %dx%d rooms",
                   role, point.x, point.y, width, height);
}

ww_status ww_refuse_in_rooms(const ww_grid *grid, const char *what, ww_error *error) {
    if (!grid->rooms)
        return WW_OK;
    return WW_FAIL(error, WW_BAD_ARGUMENT,
                   "this map counts in rooms, joined by doors, so it takes no %s", what);
}

ww_status ww_check_room_movement(const ww_grid *grid, const ww_movement *movement,
                                 ww_error *error) {
    if (!grid->rooms)
        return WW_OK;
    ww_movement asked = ww_resolved_movement(grid, *movement);
    const char *refused = asked.hex                               ? "`hex`"
                          : asked.neighbors > 4                   ? "diagonal moves (`neighbors`)"
                          : asked.agent_size > 1                  ? "`agent_size`"
                          : asked.agent_radius > 0                ? "`agent_radius`"
                          : asked.step_cost != WW_STEP_COST_ENTER ? "`step_cost`"
                          : asked.spacing_x != 1 || asked.spacing_y != 1 ? "spacing"
                                                                         : NULL;
    return refused ? ww_refuse_in_rooms(grid, refused, error) : WW_OK;
}

ww_status ww_append_cells(const ww_grid *grid, const ww_point *points, size_t count,
                          const char *role, ww_points *cells, ww_error *error) {
    for (size_t i = 0; i < count; i++) {
        if (role)
            WW_TRY(ww_check_point(grid, points[i], role, error));
        if (!WW_APPEND(&grid->host.allocator, cells, ww_cell_of_point(grid, points[i])))
            return ww_fail_memory(error);
    }
    return WW_OK;
}
