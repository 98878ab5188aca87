/* Corners from masks. */
#include "voxel/moves/fast_jumps.h"

static ww_column seen_from(ww_column column, int rise) {
    if (rise > 0)
        return (ww_column){column.cube >> rise, column.water >> rise, column.other >> rise};
    return (ww_column){column.cube << -rise, column.water << -rise, column.other << -rise};
}

/* The cells that a traverse rises if it does no damage; else WW_NOWHERE or WW_UNSURE. */
static int32_t rise_of(int situation) {
    if (situation == WW_NEEDS_SHAPES)
        return WW_UNSURE;
    if (situation == WW_WALKS || situation == WW_SWIMS || situation == WW_SWIMS + WW_SHALLOW)
        return 0;
    if (situation == WW_JUMPS || situation == WW_LEAVES_WATER)
        return 1;
    if (situation > WW_SPLASHES)
        return WW_SPLASHES - situation;
    return situation > WW_DROPS && situation <= WW_DROPS + 3 ? WW_DROPS - situation : WW_NOWHERE;
}

/* The cells that two straight traverses rise, as rise_of gives them. */
static int32_t rise_by_side(ww_column own, ww_column side, ww_column end) {
    /* From further down, no traverse leads back up to the end of a corner. */
    if (!(ww_filled(side) & WW_SPAN(-WW_GAP_SHELTERED - 2, 1)))
        return WW_NOWHERE;
    int32_t first = rise_of(ww_land_situation(own, side));
    if (first == WW_NOWHERE || first < -4)
        return first == WW_NOWHERE ? WW_NOWHERE : WW_UNSURE;
    side = seen_from(side, first);
    end = seen_from(end, first);
    int32_t second = ww_is_on_land(side)    ? rise_of(ww_land_situation(side, end))
                     : ww_is_in_water(side) ? rise_of(ww_water_situation(side, end, true))
                                            : WW_UNSURE;
    return second == WW_NOWHERE || second == WW_UNSURE ? second : first + second;
}

/* False if the shapes must tell. */
static bool find_corner(ww_edge_finder *find, int heading) {
    ww_column own = find->own, end = find->around[heading];
    ww_column left = find->around[heading % 4], right = find->around[(heading + 1) % 4];
    if ((left.cube & right.cube & WW_AT(1)) ||
        !(ww_filled(end) & WW_SPAN(-WW_GAP_SHELTERED - 1, 3)))
        return true;
    if (end.other & WW_SPAN(0, 3))
        return false;
    if (!(ww_filled(end) & WW_SPAN(-WW_GAP_SHELTERED - 1, 1)))
        return true;
    int situation = ww_land_situation(own, end);
    int32_t rise = rise_of(situation);
    if (rise == WW_UNSURE || rise == WW_NOWHERE || rise < -WW_GAP_SHELTERED)
        return rise != WW_UNSURE;
    int32_t by_left = rise_by_side(own, left, end);
    int32_t by_right = by_left == rise ? rise : rise_by_side(own, right, end);
    if (by_right == rise)
        return true;
    ww_jump_line line = {.heading = heading, .offset = {1, 1}};
    return by_left != WW_UNSURE && by_right != WW_UNSURE &&
           ww_finder_add_jump(find, (ww_landing){line, rise, situation > WW_SPLASHES});
}

void ww_finder_add_corner(ww_edge_finder *find, int heading) {
    if (!find_corner(find, heading))
        ww_finder_add_from_shapes(find, ww_add_corners, heading);
}
