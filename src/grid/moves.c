#include "grid/moves.h"

#include "base/error.h"
#include "base/options.h"
#include "grid/clearance.h"

const char *ww_corners_name(ww_corners corners) {
    static const char *const names[] = {"never", "one", "always"};
    return (size_t)corners < WW_COUNT(names) ? names[corners] : NULL;
}

ww_status ww_check_movement(const ww_movement *movement, ww_error *error) {
    if (movement->neighbors != 4 && movement->neighbors != 8)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "`neighbors` must be 4 or 8, not %d",
                       movement->neighbors);
    return ww_movement_check(movement, error);
}

ww_status ww_check_inside(const ww_grid *grid, ww_point point, const char *role, ww_error *error) {
    if (ww_is_inside(grid, point))
        return WW_OK;
    return WW_FAIL(error, WW_BAD_ARGUMENT, "%s %d,%d is outside the map: x runs to %d and y to %d",
                   role, point.x, point.y, grid->width - 1, grid->height - 1);
}

ww_status ww_check_standing(const ww_grid *grid, ww_point point, int agent_size, const char *role,
                            ww_error *error) {
    WW_TRY(ww_check_inside(grid, point, role, error));
    if (!ww_is_floor(grid, point))
        return WW_FAIL(error, WW_BAD_ARGUMENT, "%s %d,%d is in a wall", role, point.x, point.y);
    if (agent_size > 1 && !ww_agent_fits(grid, point, agent_size))
        return WW_FAIL(error, WW_BAD_ARGUMENT,
                       "%s %d,%d has no room for an agent of size %d, whose top left cell it is",
                       role, point.x, point.y, agent_size);
    return WW_OK;
}
