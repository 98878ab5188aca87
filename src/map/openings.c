/* The default start and goal of a map. */
#include "map/openings.h"

#include "map/symbol_table.h"
#include "wendway/internal/map_tools.h"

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

ww_openings ww_walk_frame(const ww_grid *grid, ww_frame frame) {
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

/* Where a picture was cropped, the outer wall is missing, and the ends of passages show. */
static bool is_whole_or_cropped(ww_openings side) {
    return !side.floors || (3 * side.floors >= side.cells && side.floors < side.cells);
}

static bool has_one_door(ww_openings side) {
    return side.count == 1 && 3 * side.floors <= side.cells;
}

ww_openings ww_find_openings(const ww_grid *grid, ww_frame frame) {
    ww_openings found = ww_walk_frame(grid, frame);
    if (found.count <= 2)
        return found;
    ww_openings sides[] = {
        ww_walk_frame(grid, (ww_frame){frame.left, frame.top, frame.right, frame.top}),
        ww_walk_frame(grid, (ww_frame){frame.left, frame.bottom, frame.right, frame.bottom}),
        ww_walk_frame(grid, (ww_frame){frame.left, frame.top, frame.left, frame.bottom}),
        ww_walk_frame(grid, (ww_frame){frame.right, frame.top, frame.right, frame.bottom}),
    };
    for (int pair = 0; pair <= 2; pair += 2) {
        const ww_openings *doors = &sides[pair], *others = &sides[2 - pair];
        if (!has_one_door(doors[0]) || !has_one_door(doors[1]) || !is_whole_or_cropped(others[0]) ||
            !is_whole_or_cropped(others[1]))
            continue;
        int first = reads_before(doors[1].middles[0], doors[0].middles[0]);
        return (ww_openings){2,
                             {doors[first].middles[0], doors[!first].middles[0]},
                             {doors[first].extents[0], doors[!first].extents[0]},
                             found.cells,
                             doors[0].floors + doors[1].floors};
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

#define INVERSION_HINT "; 0 is a wall in a table, so if 1 is the wall here, give `costs=1=wall`"

static bool may_be_inverted(const ww_map *map) {
    return map->symbol_table && map->symbol_table->one_may_be_wall;
}

static ww_status fail_missing(const ww_map *map, const char *end, const char *marks,
                              ww_error *error) {
    return WW_FAIL(error, WW_BAD_ARGUMENT,
                   "no %s: none was given, and the map has neither a mark (%s) nor an opening for "
                   "it in its border%s",
                   end, marks, may_be_inverted(map) ? INVERSION_HINT : "");
}

static ww_status fill_start(const ww_map *map, ww_ends *ends, ww_error *error) {
    if (ends->has_start)
        return WW_OK;
    ends->start = map->start;
    ends->has_start =
        map->has_start || free_opening(map, false, ends->goals, ends->goal_count, &ends->start);
    return ends->has_start ? WW_OK : fail_missing(map, "start", "S, A or →", error);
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
    if (may_be_inverted(map) && ww_grid_contains(map->grid, ends->start) &&
        ww_grid_cost(map->grid, ends->start) == WW_WALL)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "the start %d,%d is in a wall" INVERSION_HINT,
                       ends->start.x, ends->start.y);
    if (ends->goal_count)
        return WW_OK;
    if (!free_opening(map, true, &ends->start, 1, &ends->opening))
        return fail_missing(map, "goal", "G, E, F, B, @ or *", error);
    ends->goals = &ends->opening;
    ends->goal_count = 1;
    return WW_OK;
}
