#include "grid/goals.h"

static int compare_by_rows(const void *first, const void *second) {
    const ww_point *a = first, *b = second;
    return a->y != b->y ? ww_sign(a->y - b->y) : ww_sign(a->x - b->x);
}

static bool add_floors_around(ww_points *points, const ww_grid *grid, ww_point centre,
                              int32_t tolerance) {
    int32_t last_y = WW_MIN(centre.y + tolerance, grid->height - 1);
    for (int32_t y = WW_MAX(centre.y - tolerance, 0); y <= last_y; y++) {
        int32_t spare = tolerance - abs(y - centre.y);
        int32_t last_x = WW_MIN(centre.x + spare, grid->width - 1);
        for (int32_t x = WW_MAX(centre.x - spare, 0); x <= last_x; x++)
            if (ww_is_floor(grid, (ww_point){x, y}) &&
                !WW_APPEND(&grid->host.allocator, points, (ww_point){x, y}))
                return false;
    }
    return true;
}

static void sort_without_repeats(ww_points *points) {
    qsort(points->items, points->count, sizeof *points->items, compare_by_rows);
    size_t kept = 1;
    for (size_t i = 1; i < points->count; i++)
        if (!ww_same_point(points->items[i], points->items[kept - 1]))
            points->items[kept++] = points->items[i];
    points->count = kept;
}

/* `count` is at least 1. */
static ww_rect box_around(const ww_point *points, size_t count) {
    ww_rect box = {points[0], points[0]};
    for (size_t i = 1; i < count; i++) {
        box.least = (ww_point){WW_MIN(box.least.x, points[i].x), WW_MIN(box.least.y, points[i].y)};
        box.most = (ww_point){WW_MAX(box.most.x, points[i].x), WW_MAX(box.most.y, points[i].y)};
    }
    return box;
}

/* Gives each cell one less than the most that a neighbour has, if that is more than its own. One
 * sweep each way is enough (Rosenfeld and Pfaltz, 1966). */
static void spread_reach(int32_t *reach, size_t width, size_t height) {
    for (size_t y = 0, at = 0; y < height; y++)
        for (size_t x = 0; x < width; x++, at++)
            reach[at] =
                WW_MAX(reach[at], WW_MAX(x ? reach[at - 1] : 0, y ? reach[at - width] : 0) - 1);
    for (size_t y = 0, at = width * height - 1; y < height; y++)
        for (size_t x = 0; x < width; x++, at--)
            reach[at] =
                WW_MAX(reach[at], WW_MAX(x ? reach[at + 1] : 0, y ? reach[at + width] : 0) - 1);
}

/* For centres whose surroundings overlap: looks at each cell of `area` once. */
static bool add_floors_by_sweeping(ww_points *points, const ww_grid *grid, const ww_point *centres,
                                   size_t count, int32_t tolerance, ww_rect area) {
    size_t width = area.most.x - area.least.x + 1, height = area.most.y - area.least.y + 1, at = 0;
    int32_t *reach = ww_allocate_zeroed(&grid->host.allocator, width * height, sizeof *reach);
    if (!reach)
        return false;
    for (size_t i = 0; i < count; i++)
        reach[(centres[i].y - area.least.y) * width + (centres[i].x - area.least.x)] =
            tolerance + 1;
    spread_reach(reach, width, height);
    bool added = true;
    for (ww_point cell = area.least; added && cell.y <= area.most.y; cell.y++)
        for (cell.x = area.least.x; added && cell.x <= area.most.x; cell.x++)
            if (reach[at++] && ww_is_floor(grid, cell))
                added = WW_APPEND(&grid->host.allocator, points, cell);
    ww_release(&grid->host.allocator, reach);
    return added;
}

static bool add_floors(ww_points *points, const ww_grid *grid, const ww_point *centres,
                       size_t count, int32_t tolerance) {
    if (count > 1 && tolerance) {
        ww_rect box = box_around(centres, count);
        ww_rect area = {{WW_MAX(box.least.x - tolerance, 0), WW_MAX(box.least.y - tolerance, 0)},
                        {WW_MIN(box.most.x + tolerance, grid->width - 1),
                         WW_MIN(box.most.y + tolerance, grid->height - 1)}};
        double cells = (area.most.x - area.least.x + 1.0) * (area.most.y - area.least.y + 1.0);
        if (2.0 * tolerance * tolerance * (double)count > 4 * cells)
            return add_floors_by_sweeping(points, grid, centres, count, tolerance, area);
    }
    for (size_t i = 0; i < count; i++)
        if (!add_floors_around(points, grid, centres[i], tolerance))
            return false;
    if (count > 1 && points->count)
        sort_without_repeats(points);
    return true;
}

bool ww_gather_goals(ww_grid_goals *goals, const ww_grid *grid, const ww_point *centres,
                     size_t count, int32_t tolerance) {
    ww_points *points = &goals->points;
    points->count = 0;
    if (!add_floors(points, grid, centres, count, WW_MIN(tolerance, 2 * WW_GRID_MAX_SIDE)))
        return false;
    if (points->count)
        goals->box = box_around(points->items, points->count);
    return true;
}

bool ww_is_listed_goal(const ww_grid_goals *goals, ww_point point) {
    return bsearch(&point, goals->points.items, goals->points.count, sizeof point, compare_by_rows);
}

bool ww_update_closest(ww_grid_closest *closest, ww_point point) {
    /* With very many goals an evenly spaced sample stands for them, to keep a budget a budget. */
    const ww_points *goals = &closest->goals->points;
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < goals->count; i += goals->count / 64 + 1)
        least = WW_MIN(least, ww_squared_distance(point, goals->items[i]));
    if (least >= closest->squared_distance)
        return false;
    closest->squared_distance = least;
    closest->point = point;
    return true;
}
