#include "maze/inspect.h"

#include "support/check.h"

static const ww_point steps[] = {{0, -1}, {0, 1}, {1, 0}, {-1, 0}};

static bool is_floor(const ww_grid *grid, int32_t x, int32_t y) {
    return ww_grid_cost(grid, (ww_point){x, y}) != WW_WALL;
}

static bool is_inside(const ww_grid *grid, int32_t x, int32_t y) {
    return x > 0 && y > 0 && x < ww_grid_width(grid) - 1 && y < ww_grid_height(grid) - 1;
}

static bool is_passage(const ww_grid *grid, ww_point cell, ww_point step) {
    return is_inside(grid, cell.x + step.x, cell.y + step.y) &&
           is_floor(grid, cell.x + step.x, cell.y + step.y);
}

static void walk(const ww_grid *grid, inspection *found) {
    int32_t width = ww_grid_width(grid) / 2;
    int64_t *visits = calloc((size_t)found->rooms, sizeof *visits);
    ww_point *queue = calloc((size_t)found->rooms, sizeof *queue);
    require(visits && queue, "out of memory");
    visits[0] = found->reached = 1;
    for (int64_t i = 0; i < found->reached; i++)
        for (int side = 0; side < 4; side++) {
            ww_point room = queue[i], next = {room.x + steps[side].x, room.y + steps[side].y};
            if (is_passage(grid, (ww_point){2 * room.x + 1, 2 * room.y + 1}, steps[side]) &&
                !visits[next.y * width + next.x]) {
                visits[next.y * width + next.x] = visits[room.y * width + room.x] + 1;
                queue[found->reached++] = next;
            }
        }
    found->moves = visits[found->rooms - 1] - 1;
    free(visits);
    free(queue);
}

inspection inspect_rooms(const ww_grid *grid) {
    inspection found = {0};
    for (int32_t y = 0; y < ww_grid_height(grid); y++)
        for (int32_t x = 0; x < ww_grid_width(grid); x++) {
            bool floor = is_floor(grid, x, y);
            if (x % 2 != y % 2) {
                *(is_inside(grid, x, y) ? &found.passages : &found.border_openings) += floor;
                continue;
            }
            require(floor == (x % 2 == 1), "cell %d,%d is neither a room nor a post", x, y);
            int ways = 0;
            for (int side = 0; side < 4 && floor; side++)
                ways += is_passage(grid, (ww_point){x, y}, steps[side]);
            found.rooms += floor;
            found.dead_ends += ways == 1;
        }
    require(found.rooms > 0, "there are no rooms");
    walk(grid, &found);
    return found;
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3U;
    return hash;
}

bool cancel_after(void *calls_left, double done) {
    require(done >= 0 && done <= 1, "progress of %g", done);
    return --*(int *)calls_left > 0;
}
