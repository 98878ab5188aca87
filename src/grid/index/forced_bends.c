/* Which steps are legal from a cell, and which bends are forced there. Both depend only on the
 * eight cells around it, so they are worked out once for each of the 256 neighbourhoods. */
#include "grid/index/corner_graph.h"

/* `around` has a bit for each direction in which a floor lies from the centre, at 0,0. Cells
 * further off count as walls. */
static bool is_floor(unsigned around, ww_point cell) {
    for (unsigned direction = 0; direction < WW_DIRECTIONS; direction++)
        if (ww_same_point(cell, ww_neighbor((ww_point){0, 0}, direction)))
            return around >> direction & 1;
    return cell.x == 0 && cell.y == 0;
}

static bool can_step(const ww_movement *movement, unsigned around, ww_point from, unsigned step) {
    unsigned floors = 0;
    for (unsigned direction = step + 7; direction <= step + 9; direction++)
        floors |= (unsigned)is_floor(around, ww_neighbor(from, direction % 8)) << direction % 8;
    return ww_allowed_moves(floors, movement) >> step & 1;
}

/* The legal steps `in` and `out` lead to the centre and away from it. */
static bool is_forced(const ww_movement *movement, unsigned around, unsigned in, unsigned out) {
    ww_point before = ww_neighbor((ww_point){0, 0}, in ^ 4);
    unsigned eighths = WW_MIN((in - out) % 8, (out - in) % 8);
    if (eighths == (movement->neighbors == 8 ? 1 : 2)) /* can the steps be swapped? */
        return !can_step(movement, around, before, out) ||
               !can_step(movement, around, ww_neighbor(before, out), in);
    if (eighths != 2)
        return false; /* no bend at all, or one so sharp that a single step replaces it */
    unsigned between = ((out - in) % 8 == 2 ? in + 1 : out + 1) % 8;
    return !can_step(movement, around, before, between); /* can the right angle be cut short? */
}

typedef struct cell_class {
    bool is_known;
    uint8_t steps, arrivals;
    uint8_t departures[WW_DIRECTIONS]; /* for each step in, the steps out that make a forced bend */
} cell_class;

typedef struct classifier {
    const ww_grid *ground;
    const ww_movement *movement;
    cell_class classes[256];
} classifier;

static cell_class work_out(const ww_movement *movement, unsigned around) {
    cell_class class = {.is_known = true, .steps = (uint8_t)ww_allowed_moves(around, movement)};
    for (unsigned in = 0; in < WW_DIRECTIONS; in++) {
        for (unsigned out = 0; out < WW_DIRECTIONS; out++)
            if (class.steps >> (in ^ 4) & class.steps >> out & 1)
                class.departures[in] |= is_forced(movement, around, in, out) << out;
        class.arrivals |= (class.departures[in] != 0) << in;
    }
    return class;
}

WW_INLINE const cell_class *class_of(classifier *sorter, ww_cell_id floor) {
    unsigned around = ww_floors_around(sorter->ground->floors, sorter->ground->stride, floor);
    if (WW_UNLIKELY(!sorter->classes[around].is_known))
        sorter->classes[around] = work_out(sorter->movement, around);
    return &sorter->classes[around];
}

static bool lead_only_into_notches(classifier *sorter, ww_cell_id corner, unsigned departures) {
    for (; departures; departures &= departures - 1) {
        unsigned out = (unsigned)ww_lowest_bit(departures);
        const cell_class *next =
            class_of(sorter, corner + ww_step_offset(sorter->ground->stride, out));
        if (next->arrivals || !(ww_notch_exits(next->steps) >> (out ^ 4) & 1))
            return false;
    }
    return true;
}

/* A corner's arrivals, less the diagonal ones that matter only for a last step into a notch. Along
 * a slanting wall that is most of them. A corner keeps at least the way back out of the notch. */
static uint8_t through_arrivals(classifier *sorter, ww_cell_id corner, const cell_class *class) {
    unsigned arrivals = class->arrivals;
    for (unsigned in = 1; in < WW_DIRECTIONS; in += 2)
        if (lead_only_into_notches(sorter, corner, class->departures[in]))
            arrivals &= ~(1U << in);
    return (uint8_t)arrivals;
}

size_t ww_classify_cells(const ww_grid *ground, const ww_movement *movement, uint8_t *steps,
                         uint8_t *bends) {
    classifier sorter = {.ground = ground, .movement = movement};
    size_t corners = 0, at = 0;
    for (int32_t y = 0; y < ground->height; y++)
        for (int32_t x = 0; x < ground->width; x++, at++) {
            ww_cell_id cell = ww_cell_at(ground, (ww_point){x, y});
            if (!ww_bit(ground->floors, cell))
                continue;
            const cell_class *class = class_of(&sorter, cell);
            corners += class->arrivals != 0;
            if (steps)
                steps[at] = class->steps;
            if (steps && class->arrivals)
                bends[at] = through_arrivals(&sorter, cell, class);
        }
    return corners;
}
