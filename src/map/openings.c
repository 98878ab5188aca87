/* The default start and goal of a map. */
#include "map/openings.h"

#include "map/map.h"

static int64_t frame_length(ww_frame frame) {
    int64_t across = frame.right - frame.left, down = frame.bottom - frame.top;
    return across && down ? 2 * (across + down) : across + down + 1;
}

/* Clockwise from the top left. */
static ww_point frame_cell(ww_frame frame, int64_t step) {
    int32_t across = frame.right - frame.left, down = frame.bottom - frame.top;
    int32_t at = (int32_t)(step % frame_length(frame));
    if (at <= across)
        return (ww_point){frame.left + at, frame.top};
    if ((at -= across) <= down)
        return (ww_point){frame.right, frame.top + at};
    if ((at -= down) <= across)
        return (ww_point){frame.right - at, frame.bottom};
    return (ww_point){frame.left, frame.bottom - (at - across)};
}

static bool is_open(const ww_grid *grid, ww_frame frame, int64_t step) {
    return ww_grid_cost(grid, frame_cell(frame, step)) != WW_WALL;
}

static bool reads_before(ww_point a, ww_point b) {
    return a.y != b.y ? a.y < b.y : a.x < b.x;
}

static void add_opening(ww_openings *found, ww_frame frame, int64_t first, int64_t last) {
    found->floors += last - first + 1;
    size_t slot = found->count++;
    if (slot >= 2)
        return;
    ww_point low = frame_cell(frame, (first + last) / 2);
    ww_point high = frame_cell(frame, (first + last + 1) / 2);
    ww_point middle = reads_before(high, low) ? high : low;
    if (slot == 1 && reads_before(middle, found->middles[0])) {
        found->middles[1] = found->middles[0];
        found->extents[1] = found->extents[0];
        slot = 0;
    }
    ww_point a = frame_cell(frame, first), b = frame_cell(frame, last);
    found->middles[slot] = middle;
    found->extents[slot] =
        (ww_frame){WW_MIN(a.x, b.x), WW_MIN(a.y, b.y), WW_MAX(a.x, b.x), WW_MAX(a.y, b.y)};
}

ww_openings ww_find_openings(const ww_grid *grid, ww_frame frame) {
    ww_openings found = {.cells = frame_length(frame)};
    int64_t wall = 0; /* starting at a wall keeps each run in one piece */
    while (wall < found.cells && is_open(grid, frame, wall))
        wall++;
    if (wall == found.cells) {
        found.floors = found.cells;
        return found;
    }
    for (int64_t step = wall + 1, first = step; step <= wall + found.cells; step++) {
        if (is_open(grid, frame, step))
            continue;
        if (first < step)
            add_opening(&found, frame, first, step - 1);
        first = step + 1;
    }
    return found;
}

/* On a map of rooms, the room that a border cell opens into. */
static ww_point point_at(const ww_map *map, ww_point cell) {
    if (!map->rooms)
        return cell;
    return (ww_point){WW_MIN(cell.x / 2, map->width - 1), WW_MIN(cell.y / 2, map->height - 1)};
}

static bool holds_any(const ww_map *map, ww_frame extent, const ww_point *points, size_t count) {
    ww_point low = point_at(map, (ww_point){extent.left, extent.top});
    ww_point high = point_at(map, (ww_point){extent.right, extent.bottom});
    for (const ww_point *point = points; count--; point++)
        if (point->x >= low.x && point->x <= high.x && point->y >= low.y && point->y <= high.y)
            return true;
    return false;
}

static ww_openings border_openings(const ww_map *map) {
    ww_frame border = {0, 0, ww_grid_width(map->grid) - 1, ww_grid_height(map->grid) - 1};
    ww_openings found = ww_find_openings(map->grid, border);
    /* A border that is mostly floor is the edge of a field, not a wall with a door in it. */
    if (2 * found.floors > found.cells)
        found.count = 0;
    return found;
}

/* The first or last of one or two openings that holds none of the other end's points. */
static bool free_opening(const ww_map *map, bool last, const ww_point *taken, size_t taken_count,
                         ww_point *opening) {
    ww_openings found = border_openings(map);
    for (size_t i = 0; found.count <= 2 && i < found.count; i++) {
        size_t which = last ? found.count - 1 - i : i;
        if (!holds_any(map, found.extents[which], taken, taken_count)) {
            *opening = point_at(map, found.middles[which]);
            return true;
        }
    }
    return false;
}

static ww_status fail_missing(const char *end, const char *marks, ww_error *error) {
    return WW_FAIL(error, WW_BAD_ARGUMENT,
                   "no %s: none was given, and the map has neither a mark (%s) nor an opening for "
                   "it in its border",
                   end, marks);
}

static ww_status fill_start(const ww_map *map, ww_ends *ends, ww_error *error) {
    if (ends->has_start)
        return WW_OK;
    ends->start = map->start;
    ends->has_start =
        map->has_start || free_opening(map, false, ends->goals, ends->goal_count, &ends->start);
    return ends->has_start ? WW_OK : fail_missing("start", "S, A or →", error);
}

ww_status ww_map_start(const ww_map *map, ww_point *start, ww_error *error) {
    WW_TRY(ww_require_2d(map, error));
    ww_ends ends = {.goals = map->goals, .goal_count = map->goal_count};
    WW_TRY(fill_start(map, &ends, error));
    *start = ends.start;
    return WW_OK;
}

ww_status ww_map_ends(const ww_map *map, ww_ends *ends, ww_error *error) {
    WW_TRY(ww_require_2d(map, error));
    if (!ends->goal_count) {
        ends->goals = map->goals;
        ends->goal_count = map->goal_count;
    }
    WW_TRY(fill_start(map, ends, error));
    if (ends->goal_count)
        return WW_OK;
    if (!free_opening(map, true, &ends->start, 1, &ends->opening))
        return fail_missing("goal", "G, E, F, B, @ or *", error);
    ends->goals = &ends->opening;
    ends->goal_count = 1;
    return WW_OK;
}
