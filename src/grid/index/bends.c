/* Which steps are legal from a cell, and which bends are forced there. Both depend only on the
 * eight cells around it, so they are worked out once for each of the 256 neighbourhoods. */
#include <string.h>

#include "grid/index/corners.h"

/* `around` has a bit for each direction in which a floor lies from the centre, at 0,0. Cells
 * further off count as walls. */
static bool is_floor(unsigned around, ww_point cell) {
    for (unsigned direction = 0; direction < WW_DIRECTIONS; direction++)
        if (ww_same_point(cell, ww_step((ww_point){0, 0}, direction)))
            return around >> direction & 1;
    return cell.x == 0 && cell.y == 0;
}

static bool can_step(const ww_movement *movement, unsigned around, ww_point from, unsigned step) {
    unsigned floors = 0;
    for (unsigned direction = step + 7; direction <= step + 9; direction++)
        floors |= (unsigned)is_floor(around, ww_step(from, direction % 8)) << direction % 8;
    return ww_allowed_moves(floors, movement) >> step & 1;
}

/* The legal steps `in` and `out` lead to the centre and away from it. */
static bool is_forced(const ww_movement *movement, unsigned around, unsigned in, unsigned out) {
    ww_point before = ww_step((ww_point){0, 0}, in ^ 4);
    unsigned eighths = WW_MIN((in - out) % 8, (out - in) % 8);
    if (eighths == (movement->neighbors == 8 ? 1 : 2)) /* can the steps be swapped? */
        return !can_step(movement, around, before, out) ||
               !can_step(movement, around, ww_step(before, out), in);
    if (eighths != 2)
        return false; /* no bend at all, or one so sharp that a single step replaces it */
    unsigned between = ((out - in) % 8 == 2 ? in + 1 : out + 1) % 8;
    return !can_step(movement, around, before, between); /* can the right angle be cut short? */
}

static uint8_t forced_arrivals(const ww_movement *movement, unsigned around) {
    unsigned steps = ww_allowed_moves(around, movement), arrivals = 0;
    for (unsigned in = 0; in < WW_DIRECTIONS; in++)
        for (unsigned out = 0; out < WW_DIRECTIONS; out++)
            if (steps >> (in ^ 4) & steps >> out & 1)
                arrivals |= (unsigned)is_forced(movement, around, in, out) << in;
    return (uint8_t)arrivals;
}

size_t ww_classify_cells(const ww_grid *ground, const ww_movement *movement, uint8_t *steps,
                         uint8_t *bends) {
    int16_t known_arrivals[256];
    memset(known_arrivals, -1, sizeof known_arrivals);
    size_t corners = 0, at = 0;
    for (int32_t y = 0; y < ground->height; y++)
        for (int32_t x = 0; x < ground->width; x++, at++) {
            ww_cell cell = ww_cell_at(ground, (ww_point){x, y});
            if (!ww_bit(ground->floors, cell))
                continue;
            unsigned around = ww_floors_around(ground->floors, ground->stride, cell);
            if (WW_UNLIKELY(known_arrivals[around] < 0))
                known_arrivals[around] = forced_arrivals(movement, around);
            corners += known_arrivals[around] != 0;
            if (steps) {
                steps[at] = (uint8_t)ww_allowed_moves(around, movement);
                bends[at] = (uint8_t)known_arrivals[around];
            }
        }
    return corners;
}
