#include "grid/goals.h"

#include "grid/clearance.h"
#include "grid/steps.h"

/* With more goals than this, an evenly spaced sample stands for them, to keep a budget a budget. */
#define MOST_MEASURED_GOALS 64

static int compare_by_rows(const void *first, const void *second) {
    const ww_point *a = first, *b = second;
    return a->y != b->y ? ww_sign(a->y - b->y) : ww_sign(a->x - b->x);
}

/* False if memory ran out. */
static bool has_marks(ww_grid_goals *goals, const ww_grid *grid) {
    if (!goals->marks)
        goals->marks =
            ww_allocate_zeroed(&grid->host.allocator, grid->cell_count / 64, sizeof *goals->marks);
    return goals->marks != NULL;
}

/* Lists a cell of the map, wall or floor, unless it is listed. */
static bool mark(ww_grid_goals *goals, const ww_grid *grid, ww_cell_id cell) {
    if (ww_bit(goals->marks, cell))
        return true;
    if (!WW_APPEND(&grid->host.allocator, &goals->points, ww_point_of(grid, cell)))
        return false;
    ww_flip_bit(goals->marks, cell);
    return true;
}

/* Lists the positions in which the agent covers `cell`. */
static bool mark_covering(ww_grid_goals *goals, const ww_grid *grid, ww_body body, ww_point cell) {
    for (ww_body_walk walk = ww_positions_covering(grid, body, cell); ww_next_position(&walk);)
        if (!mark(goals, grid, ww_cell_at(grid, walk.at)))
            return false;
    return true;
}

/* A breadth-first search from the listed cells, straight through walls. */
static bool mark_surroundings(ww_grid_goals *goals, const ww_grid *grid,
                              const ww_route_options *options) {
    ww_movement counting = options->movement;
    counting.neighbors = options->adjacent ? counting.neighbors : 4;
    ww_steps steps;
    ww_make_steps(&steps, grid, &counting);
    size_t done = 0;
    for (int32_t left = ww_tolerance_of(options); left && done < goals->points.count; left--)
        for (size_t end = goals->points.count; done < end; done++) {
            ww_cell_id cell = ww_cell_at(grid, goals->points.items[done]);
            for (uint32_t ways = ww_steps_on_map(&steps, cell); ways; ways &= ways - 1)
                if (!mark(goals, grid, cell + steps.offsets[ww_lowest_bit(ways)]))
                    return false;
        }
    return true;
}

/* Leaves the listed floors, in order, and clears the marks. */
static void keep_floors(ww_grid_goals *goals, const ww_grid *grid) {
    ww_points *points = &goals->points;
    size_t listed = points->count;
    points->count = 0;
    if (listed > grid->cell_count / 4096) { /* reading every mark is quicker than sorting */
        for (ww_cell_id word = 0; word < grid->cell_count / 64; goals->marks[word++] = 0)
            for (uint64_t left = goals->marks[word] & grid->floors[word]; left; left &= left - 1)
                points->items[points->count++] = ww_point_of(grid, word * 64 + ww_lowest_bit(left));
        return;
    }
    for (size_t i = 0; i < listed; i++) {
        ww_flip_bit(goals->marks, ww_cell_at(grid, points->items[i]));
        if (ww_is_floor(grid, points->items[i]))
            points->items[points->count++] = points->items[i];
    }
    if (points->count)
        qsort(points->items, points->count, sizeof *points->items, compare_by_rows);
}

static bool gather_by_marking(ww_grid_goals *goals, const ww_grid *grid, const ww_points *asked,
                              const ww_route_options *options) {
    if (!has_marks(goals, grid))
        return false;
    /* Without a tolerance, a goal is a place for the agent's position. */
    bool is_exact = !ww_tolerance_of(options), has_room = true;
    ww_body body = is_exact ? WW_ONE_CELL : ww_body_of(&options->movement);
    for (size_t i = 0; has_room && i < asked->count; i++)
        has_room = !ww_is_inside(grid, asked->items[i]) ||
                   mark_covering(goals, grid, body, asked->items[i]);
    has_room = has_room && (is_exact || mark_surroundings(goals, grid, options));
    keep_floors(goals, grid);
    return has_room;
}

/* `count` is at least 1. */
static ww_rect box_around(const ww_point *points, size_t count) {
    ww_rect box = {points[0], points[0]};
    for (size_t i = 1; i < count; i++)
        box = ww_enclosing(box, points[i]);
    return box;
}

bool ww_gather_goals(ww_grid_goals *goals, const ww_grid *ground, const ww_points *asked,
                     const ww_route_options *options) {
    ww_points *points = &goals->points;
    points->count = 0;
    goals->space = ww_space_of(ground, &options->movement);
    if (asked->count != 1 || ww_tolerance_of(options)) {
        if (!gather_by_marking(goals, ground, asked, options))
            return false;
    } else if (ww_is_inside(ground, asked->items[0]) && ww_is_floor(ground, asked->items[0]) &&
               !WW_APPEND(&ground->host.allocator, points, asked->items[0])) {
        return false;
    }
    if (points->count)
        goals->box = box_around(points->items, points->count);
    return true;
}

static void put_marks(ww_grid_goals *goals, const ww_grid *grid, const ww_points *points,
                      bool value) {
    for (size_t i = 0; i < points->count; i++)
        if (ww_is_inside(grid, points->items[i]))
            ww_put_bit(goals->marks, ww_cell_at(grid, points->items[i]), value);
}

bool ww_remove_goals(ww_grid_goals *goals, const ww_grid *grid, const ww_points *asked,
                     ww_points *cells) {
    if (!has_marks(goals, grid))
        return false;
    put_marks(goals, grid, asked, true);
    size_t kept = 0;
    for (size_t i = 0; i < cells->count; i++)
        if (!ww_bit(goals->marks, ww_cell_at(grid, cells->items[i])))
            cells->items[kept++] = cells->items[i];
    cells->count = kept;
    put_marks(goals, grid, asked, false);
    return true;
}

void ww_grid_goals_release(ww_grid_goals *goals, const ww_allocator *allocator) {
    ww_release(allocator, goals->points.items);
    ww_release(allocator, goals->marks);
}

bool ww_is_listed_goal(const ww_grid_goals *goals, ww_point point) {
    return bsearch(&point, goals->points.items, goals->points.count, sizeof point, compare_by_rows);
}

bool ww_update_closest(ww_grid_closest *closest, ww_point point) {
    const ww_points *goals = &closest->goals->points;
    const ww_space *space = &closest->goals->space;
    ww_position here = ww_position_of(space, point);
    if (ww_squared_distance(space, here, closest->measured) < closest->squared_slack)
        return false;
    double least = INFINITY;
    for (size_t i = 0; i < goals->count; i += (goals->count - 1) / MOST_MEASURED_GOALS + 1) {
        double squared = ww_squared_distance(space, here, ww_position_of(space, goals->items[i]));
        least = WW_MIN(least, squared);
    }
    if (least < closest->squared_distance) {
        closest->squared_distance = least;
        closest->point = point;
        return true;
    }
    double slack = sqrt(least) - sqrt(closest->squared_distance);
    closest->measured = here;
    closest->squared_slack = slack * slack;
    return false;
}
