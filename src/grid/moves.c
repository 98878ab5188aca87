/* Checking a movement, and the points of a query, against a grid. */
#include "grid/moves.h"

#include <stdio.h>

#include "base/error.h"
#include "base/options.h"
#include "grid/clearance.h"
#include "wendway/internal/map_tools.h"

const char *ww_corners_name(ww_corners corners) {
    static const char *const names[] = {"never", "one", "always"};
    return (size_t)corners < WW_COUNT(names) ? names[corners] : NULL;
}

static ww_status check_neighbors(const ww_grid *grid, const ww_movement *movement,
                                 ww_error *error) {
    int count = movement->neighbors;
    if (grid->depth && count != 6 && count != 18 && count != 26)
        return WW_FAIL(error, WW_BAD_ARGUMENT,
                       "`neighbors` must be 6, 18 or 26 in a volume, not %d", count);
    if (movement->hex && count != 6)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "`neighbors` must be 6 with `hex`, not %d", count);
    if (!grid->depth && !movement->hex && count != 4 && count != 8)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "`neighbors` must be 4 or 8, not %d", count);
    return WW_OK;
}

static bool has_spacing(const ww_movement *movement) {
    return movement->spacing_x != 1 || movement->spacing_y != 1 || movement->spacing_z != 1;
}

/* The name of an option that is set, and that the kind of grid lacks; or NULL. */
static const char *lacking_option(const ww_grid *grid, const ww_movement *movement) {
    if (!grid->depth && !movement->hex)
        return movement->spacing_z != 1 ? "spacing_z" : NULL;
    if (ww_is_wide(movement))
        return movement->agent_size > 1 ? "agent_size" : "agent_radius";
    if (grid->depth)
        return movement->hex ? "hex" : NULL;
    if (movement->corners != WW_CORNERS_NEVER)
        return "corners";
    return has_spacing(movement) ? "spacing" : movement->diagonal_length ? "diagonal_length" : NULL;
}

static ww_status check_combination(const ww_grid *grid, const ww_movement *movement,
                                   ww_error *error) {
    const char *lacking = lacking_option(grid, movement);
    if (lacking)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "`%s` does not apply to %s", lacking,
                       ww_kind_name(grid, movement));
    if (movement->agent_size > 1 && movement->agent_radius > 0)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "give `agent_size` or `agent_radius`, not both");
    if (movement->diagonal_length && has_spacing(movement))
        return WW_FAIL(error, WW_BAD_ARGUMENT, "give `diagonal_length` or `spacing`, not both");
    if (WW_MIN(movement->spacing_x, WW_MIN(movement->spacing_y, movement->spacing_z)) <
        WW_GRID_MIN_FACTOR)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "`spacing` must be at least %g along each axis",
                       WW_GRID_MIN_FACTOR);
    return check_neighbors(grid, movement, error);
}

ww_movement ww_resolved_movement(const ww_grid *grid, ww_movement movement) {
    if (!movement.neighbors)
        movement.neighbors = grid->depth || movement.hex ? 6 : 4;
    if (!movement.spacing_x && !movement.spacing_y && !movement.spacing_z) /* from an initialiser */
        movement.spacing_x = movement.spacing_y = movement.spacing_z = 1;
    return movement;
}

ww_status ww_resolve_movement(const ww_grid *grid, ww_movement *movement, ww_error *error) {
    WW_TRY(ww_movement_check(movement, error));
    *movement = ww_resolved_movement(grid, *movement);
    return check_combination(grid, movement, error);
}

const char *ww_kind_name(const ww_grid *grid, const ww_movement *movement) {
    return grid->depth ? "a volume" : movement->hex ? "hexes" : "a flat map";
}

ww_point_name ww_name_point(const ww_grid *grid, ww_point point) {
    ww_point_name name;
    ww_coords at = ww_coords_of(grid, point);
    if (grid->depth)
        snprintf(name.text, sizeof name.text, "x=%d, y=%d, z=%d", at.x, at.y, at.z);
    else
        snprintf(name.text, sizeof name.text, "%d,%d", at.x, at.y);
    return name;
}

ww_status ww_check_inside(const ww_grid *grid, ww_point point, const char *role, ww_error *error) {
    if (ww_is_inside(grid, point))
        return WW_OK;
    if (grid->depth)
        return WW_FAIL(error, WW_BAD_ARGUMENT,
                       "%s %s is outside the volume: x runs to %d, y to %d and z to %d", role,
                       ww_name_point(grid, point).text, grid->width - 1, grid->layer_rows - 1,
                       grid->depth - 1);
    return WW_FAIL(error, WW_BAD_ARGUMENT, "%s %d,%d is outside the map: x runs to %d and y to %d",
                   role, point.x, point.y, grid->width - 1, grid->height - 1);
}

ww_status ww_check_floor(const ww_grid *grid, ww_point point, const char *role, ww_error *error) {
    WW_TRY(ww_check_inside(grid, point, role, error));
    if (!ww_is_floor(grid, point))
        return WW_FAIL(error, WW_BAD_ARGUMENT, "%s %s is in a wall", role,
                       ww_name_point(grid, point).text);
    return WW_OK;
}

ww_status ww_check_standing(const ww_grid *grid, ww_point point, const ww_movement *movement,
                            const char *role, ww_error *error) {
    WW_TRY(ww_check_floor(grid, point, role, error));
    if (!ww_is_wide(movement) || ww_agent_fits(grid, point, movement))
        return WW_OK;
    if (movement->agent_size == 1)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "%s %d,%d has no room for an agent of radius %g",
                       role, point.x, point.y, movement->agent_radius);
    return WW_FAIL(error, WW_BAD_ARGUMENT,
                   "%s %d,%d has no room for an agent of size %d, whose top left cell it is", role,
                   point.x, point.y, movement->agent_size);
}

ww_status ww_check_avoided(const ww_grid *grid, const ww_point *cells, size_t count,
                           ww_error *error) {
    for (size_t i = 0; i < count; i++)
        if (!ww_is_inside(grid, cells[i]))
            return ww_check_inside(grid, cells[i], "in `avoid`, the cell", error);
    return WW_OK;
}
