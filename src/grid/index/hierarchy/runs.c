#include "grid/index/hierarchy/runs.h"

#include <math.h>

#define LONGEST_RUN 32
#define OPPOSITE 4 /* flips a direction */

WW_INLINE unsigned direction_of(uint8_t run) {
    return run % WW_DIRECTIONS;
}

WW_INLINE unsigned steps_of(uint8_t run) {
    return run / WW_DIRECTIONS + 1U;
}

/* There is room for another run. */
WW_INLINE void add_run(ww_byte_list *runs, size_t first, uint8_t run) {
    uint8_t *end = runs->items + runs->count;
    if (runs->count > first && direction_of(end[-1]) == direction_of(run) &&
        steps_of(end[-1]) + steps_of(run) <= LONGEST_RUN)
        end[-1] += steps_of(run) * WW_DIRECTIONS;
    else
        runs->items[runs->count++] = run;
}

static void add_line(ww_byte_list *runs, size_t first, ww_point from, ww_point to) {
    static const uint8_t directions[3][3] = {{5, 6, 7}, {4, 0, 0}, {3, 2, 1}};
    ww_point heading = ww_heading(from, to);
    int direction = directions[heading.y + 1][heading.x + 1];
    for (int left = WW_MAX(abs(to.x - from.x), abs(to.y - from.y)); left > 0; left -= LONGEST_RUN)
        add_run(runs, first,
                (uint8_t)((WW_MIN(left, LONGEST_RUN) - 1) * WW_DIRECTIONS + direction));
}

bool ww_append_leg(const ww_allocator *allocator, ww_byte_list *runs, size_t first, bool diagonals,
                   ww_point from, ww_point to) {
    size_t most = (size_t)(abs(to.x - from.x) + abs(to.y - from.y)) / LONGEST_RUN + 2;
    if (!WW_RESERVE(allocator, runs, runs->count + most))
        return false;
    ww_point elbow = ww_elbow(diagonals, from, to);
    add_line(runs, first, from, elbow);
    add_line(runs, first, elbow, to);
    return true;
}

bool ww_append_arc(const ww_allocator *allocator, ww_byte_list *runs, size_t first,
                   const ww_hierarchy *hierarchy, const ww_arc *arc, bool downward) {
    const uint32_t *range = hierarchy->first_run.items + (arc - hierarchy->arcs.items);
    size_t count = range[1] - range[0];
    if (count == 0)
        return true;
    if (!WW_RESERVE(allocator, runs, runs->count + count))
        return false;
    const uint8_t *restrict source = hierarchy->runs.items + range[0];
    add_run(runs, first, downward ? source[count - 1] ^ OPPOSITE : source[0]);
    uint8_t *restrict rest = runs->items + runs->count;
    runs->count += count - 1;
    if (!downward)
        memcpy(rest, source + 1, count - 1);
    for (size_t i = 0; downward && i < count - 1; i++)
        rest[i] = source[count - 2 - i] ^ OPPOSITE;
    return true;
}

bool ww_follow_runs(const ww_grid *grid, const ww_byte_list *runs, ww_point from, ww_points *points,
                    double *length) {
    if (!WW_RESERVE(&grid->host.allocator, points, runs->count + 1))
        return false;
    const uint32_t width = (uint32_t)grid->width, height = (uint32_t)grid->height;
    uint32_t x = (uint32_t)from.x, y = (uint32_t)from.y, most_x = 0, most_y = 0;
    uint64_t steps = 0, diagonals = 0;
    ww_point *last = points->items;
    *last = from;
    unsigned heading = WW_DIRECTIONS;
    for (const uint8_t *run = runs->items, *end = run + runs->count; run != end; run++) {
        unsigned direction = direction_of(*run), count = steps_of(*run);
        x += count * (uint32_t)ww_step_x[direction];
        y += count * (uint32_t)ww_step_y[direction];
        most_x = WW_MAX(most_x, x);
        most_y = WW_MAX(most_y, y);
        steps += count;
        diagonals += direction % 2 * count;
        last += direction != heading;
        heading = direction;
        *last = (ww_point){(int32_t)x, (int32_t)y};
    }
    bool is_inside = most_x < width && most_y < height;
    points->count = is_inside ? (size_t)(last - points->items) + 1 : 0;
    *length = is_inside ? (double)(steps - diagonals) + (double)diagonals * WW_SQRT2 : INFINITY;
    return true;
}
