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

bool ww_gather_goals(ww_goals *goals, const ww_grid *grid, const ww_point *centres, size_t count,
                     int32_t tolerance) {
    ww_points *points = &goals->points;
    points->count = 0;
    for (size_t i = 0; i < count; i++)
        if (!add_floors_around(points, grid, centres[i], WW_MIN(tolerance, 2 * WW_GRID_MAX_SIDE)))
            return false;
    if (points->count == 0)
        return true;
    if (count > 1)
        sort_without_repeats(points);
    ww_rect box = {points->items[0], points->items[points->count - 1]};
    for (size_t i = 0; i < points->count; i++) {
        box.least.x = WW_MIN(box.least.x, points->items[i].x);
        box.most.x = WW_MAX(box.most.x, points->items[i].x);
    }
    goals->box = box;
    return true;
}

bool ww_is_listed_goal(const ww_goals *goals, ww_point point) {
    return bsearch(&point, goals->points.items, goals->points.count, sizeof point, compare_by_rows);
}

bool ww_consider(ww_closest *closest, ww_point point) {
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
