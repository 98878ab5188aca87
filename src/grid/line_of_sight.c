#include "grid/line_of_sight.h"

#include "base/error.h"
#include "grid/clearance.h"
#include "grid/rooms/rooms.h"

/* A line touches no cell that is farther from it than this along an axis. */
#define REACH 2

typedef struct line {
    const ww_grid *grid;
    const ww_movement *movement; /* of the agent that must fit; NULL where a floor is enough */
    ww_hex hex;
    bool is_wide;
    int64_t from[3], span[3];
} line;

/* The separating axis test between the line and a cell, in each of the three planes. `at` lies in
 * the line's bounding box. */
static bool touches_box(const line *path, const int64_t at[3]) {
    for (int a = 0; a < 3; a++) {
        int b = (a + 1) % 3;
        int64_t cross =
            (at[a] - path->from[a]) * path->span[b] - (at[b] - path->from[b]) * path->span[a];
        int64_t width = llabs(path->span[a]) + llabs(path->span[b]);
        if (cross && (path->is_wide ? llabs(cross) >= width : 2 * llabs(cross) > width))
            return false;
    }
    return true;
}

/* In half cells along the shifted rows or columns. */
static int64_t doubled_place(ww_hex hex, int64_t along, int64_t across) {
    int64_t shift = hex == WW_HEX_ODD_R || hex == WW_HEX_ODD_Q ? 1 : -1;
    return 2 * along + shift * (across & 1);
}

/* In those units a hex has its corners at (0, 2/3) and (1, 1/3), and a unit across is the root of 3
 * times as long as one along. */
static bool touches_hex(const line *path, const int64_t at[3]) {
    int a = path->hex >= WW_HEX_ODD_Q, b = !a;
    int64_t origin = doubled_place(path->hex, path->from[a], path->from[b]);
    int64_t u = doubled_place(path->hex, at[a], at[b]) - origin, v = at[b] - path->from[b];
    int64_t dv = path->span[b];
    int64_t du =
        doubled_place(path->hex, path->from[a] + path->span[a], path->from[b] + dv) - origin;
    int64_t progress = u * du + 3 * v * dv;
    if (progress <= 0 || progress >= du * du + 3 * dv * dv)
        return false; /* the ends are checked by themselves */
    return 3 * llabs(u * dv - v * du) <= WW_MAX(2 * llabs(du), 3 * llabs(dv) + llabs(du));
}

static bool blocks(const line *path, const int64_t at[3]) {
    const ww_grid *grid = path->grid;
    ww_point point = {(int32_t)at[0], (int32_t)(at[1] + at[2] * grid->layer_rows)};
    if (path->hex)
        return ww_is_inside(grid, point) && !ww_is_floor(grid, point) && touches_hex(path, at);
    return touches_box(path, at) && !(path->movement ? ww_agent_fits(grid, point, path->movement)
                                                     : ww_is_floor(grid, point));
}

/* Tests the cells around the line where it has gone `done` cells along its longest axis. */
static bool is_clear_at(const line *path, int longest, int64_t done) {
    int64_t least[3], most[3], at[3], steps = WW_MAX(llabs(path->span[longest]), 1);
    for (int axis = 0; axis < 3; axis++) {
        int64_t centre = path->from[axis] + path->span[axis] * done / steps;
        int64_t reach = axis == longest ? 0 : REACH, bulge = path->hex && axis < 2;
        int64_t end = path->from[axis] + path->span[axis];
        least[axis] = WW_MAX(centre - reach, WW_MIN(path->from[axis], end) - bulge);
        most[axis] = WW_MIN(centre + reach, WW_MAX(path->from[axis], end) + bulge);
    }
    for (at[2] = least[2]; at[2] <= most[2]; at[2]++)
        for (at[1] = least[1]; at[1] <= most[1]; at[1]++)
            for (at[0] = least[0]; at[0] <= most[0]; at[0]++)
                if (blocks(path, at))
                    return false;
    return true;
}

static bool is_clear(line path, ww_point from, ww_point to) {
    ww_coords a = ww_coords_of(path.grid, from), b = ww_coords_of(path.grid, to);
    memcpy(path.from, (int64_t[]){a.x, a.y, a.z}, sizeof path.from);
    memcpy(path.span, (int64_t[]){b.x - a.x, b.y - a.y, b.z - a.z}, sizeof path.span);
    int longest = 0;
    for (int axis = 1; axis < 3; axis++)
        longest = llabs(path.span[axis]) > llabs(path.span[longest]) ? axis : longest;
    int64_t beyond = path.hex != WW_HEX_NONE; /* a shifted hex may reach past an end */
    for (int64_t done = -beyond; done <= llabs(path.span[longest]) + beyond; done++)
        if (!is_clear_at(&path, longest, done))
            return false;
    return ww_is_floor(path.grid, from) && ww_is_floor(path.grid, to);
}

bool ww_wide_line_is_clear(const ww_grid *fits, ww_point from, ww_point to) {
    return is_clear((line){.grid = fits, .is_wide = true}, from, to);
}

ww_status ww_grid_line_of_sight(const ww_grid *grid, ww_point from, ww_point to,
                                const ww_movement *movement, bool *is_visible, ww_error *error) {
    ww_movement chosen = movement ? *movement : ww_movement_defaults();
    WW_TRY(ww_check_room_movement(grid, &chosen, error));
    WW_TRY(ww_resolve_movement(grid, &chosen, error));
    WW_TRY(ww_check_point(grid, from, "the start", error));
    WW_TRY(ww_check_point(grid, to, "the end", error));
    line path = {grid, &chosen, chosen.hex, .is_wide = ww_is_wide(&chosen)};
    *is_visible = is_clear(path, ww_cell_of_point(grid, from), ww_cell_of_point(grid, to));
    return WW_OK;
}
