/* Kruskal's algorithm: take the walls from light to heavy, and open each that parts two groups.
 *
 * Over a whole maze that misses the cache at every wall, so it is done a tile at a time, with the
 * same result. A wall within one group stays shut whatever lies outside the tile, and a wall of a
 * group that does not reach the tile's rim opens whatever lies outside. The few that part two
 * groups on the rim are put off, with those between tiles, to a last pass over the rims alone. */
#include "maze/carve/kruskal.h"

#include "base/error.h"
#include "base/memory.h"
#include "maze/carve/carve.h"

enum {
    TILE = 64,
    TILE_ROOMS = TILE * TILE,
    RIM_SLOTS = 4 * TILE,
    RIM_SIZE =
        2 * TILE_ROOMS, /* a rim room counts for more than all others, so it leads its group */
    DIGIT_BITS = WW_WALL_WEIGHT_BITS / 2,
    DIGITS = 1 << DIGIT_BITS
};

typedef struct put_off_wall {
    uint32_t ends[2]; /* rim slots */
    int32_t room;
    uint8_t door;
} put_off_wall;

typedef struct group {
    uint32_t parent, size;
} group;

typedef struct kruskal {
    ww_floorplan *plan;
    ww_random random;
    int32_t tiles_across;

    /* An entry is a weight above 32 bits that tell the wall. */
    WW_LIST(put_off_wall) put_off;
    WW_LIST(uint64_t) put_off_order;
    uint64_t order[2 * TILE_ROOMS], spare[2 * TILE_ROOMS];
    group groups[TILE_ROOMS];
} kruskal;

/* ---- The parts of the algorithm ---- */

/* A stable radix sort in two passes. */
static void sort_by_weight(uint64_t *entries, uint64_t *spare, size_t count) {
    uint32_t low[DIGITS + 1] = {0}, high[DIGITS + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        low[(entries[i] >> 32) % DIGITS + 1]++;
        high[(entries[i] >> (32 + DIGIT_BITS)) + 1]++;
    }
    for (int digit = 1; digit < DIGITS; digit++) {
        low[digit] += low[digit - 1];
        high[digit] += high[digit - 1];
    }
    for (size_t i = 0; i < count; i++)
        spare[low[(entries[i] >> 32) % DIGITS]++] = entries[i];
    for (size_t i = 0; i < count; i++)
        entries[high[spare[i] >> (32 + DIGIT_BITS)]++] = spare[i];
}

/* Three steps with no branch nearly always reach the leader. */
WW_INLINE uint32_t leader_of(group *groups, uint32_t member) {
    uint32_t leader = groups[groups[groups[member].parent].parent].parent;
    while (WW_UNLIKELY(groups[leader].parent != leader))
        leader = groups[leader].parent;
    return groups[member].parent = leader;
}

/* Merges the groups of two leaders, which may be the same. Returns the smaller's size, or 0. */
WW_INLINE uint32_t merge(group *groups, uint32_t first, uint32_t second) {
    uint32_t swap = (first ^ second) & -(uint32_t)(groups[first].size < groups[second].size);
    uint32_t larger = first ^ swap, smaller = second ^ swap;
    uint32_t gained = groups[smaller].size & -(uint32_t)(first != second);
    groups[smaller].parent = larger;
    groups[larger].size += gained;
    return gained;
}

/* ---- One tile ---- */

typedef struct tile {
    int32_t left, top, width, height;
} tile;

/* A number for room (x, y), which lies on the rim of its tile. */
static uint32_t rim_slot(const kruskal *work, int32_t x, int32_t y) {
    int32_t across = x % TILE, down = y % TILE;
    bool top_or_bottom = down == 0 || down == TILE - 1 || y + 1 == work->plan->height;
    int32_t slot = top_or_bottom ? across + (down ? TILE : 0) : down + (across ? 3 : 2) * TILE;
    return (uint32_t)((y / TILE * work->tiles_across + x / TILE) * RIM_SLOTS + slot);
}

/* The lists have room. */
static void put_off(kruskal *work, int32_t room, bool south, uint32_t first, uint32_t second) {
    uint64_t weight = ww_wall_weight(work->random, room, south);
    work->put_off_order.items[work->put_off_order.count++] = weight << 32 | work->put_off.count;
    work->put_off.items[work->put_off.count++] =
        (put_off_wall){{first, second}, room, south ? WW_DOOR_SOUTH : WW_DOOR_EAST};
}

static void put_off_walls_between_tiles(kruskal *work, tile area) {
    const ww_floorplan *plan = work->plan;
    int32_t right = area.left + area.width - 1, bottom = area.top + area.height - 1;
    for (int32_t y = area.top; y <= bottom && right + 1 < plan->width; y++)
        put_off(work, ww_floorplan_index(plan, right, y), false, rim_slot(work, right, y),
                rim_slot(work, right + 1, y));
    for (int32_t x = area.left; x <= right && bottom + 1 < plan->height; x++)
        put_off(work, ww_floorplan_index(plan, x, bottom), true, rim_slot(work, x, bottom),
                rim_slot(work, x, bottom + 1));
}

/* Makes each room a group and lists the walls, each told by its two rooms. Returns their number. */
static size_t list_walls(kruskal *work, tile area) {
    const ww_random random = work->random;
    size_t count = 0;
    for (int32_t y = 0; y < area.height; y++) {
        int32_t first = ww_floorplan_index(work->plan, area.left, area.top + y);
        bool rim_row = y == 0 || y + 1 == area.height;
        for (int32_t x = 0; x < area.width; x++) {
            uint32_t room = (uint32_t)(y * TILE + x), both = room << 16 | room;
            bool rim = rim_row || x == 0 || x + 1 == area.width;
            work->groups[room] = (group){room, rim ? RIM_SIZE : 1};
            work->order[count] =
                (uint64_t)ww_wall_weight(random, first + x, false) << 32 | (both + 1);
            count += x + 1 < area.width;
            work->order[count] =
                (uint64_t)ww_wall_weight(random, first + x, true) << 32 | (both + TILE);
            count += y + 1 < area.height;
        }
    }
    return count;
}

static uint32_t rim_slot_in(const kruskal *work, tile area, uint32_t room) {
    return rim_slot(work, area.left + (int32_t)(room % TILE), area.top + (int32_t)(room / TILE));
}

static void carve_tile(kruskal *work, tile area) {
    size_t count = list_walls(work, area);
    sort_by_weight(work->order, work->spare, count);

    uint8_t *rooms = work->plan->rooms;
    const int32_t corner = ww_floorplan_index(work->plan, area.left, area.top);
    const int32_t stride = work->plan->stride;
    for (size_t i = 0; i < count; i++) {
        uint32_t near = (uint32_t)work->order[i] >> 16, far = (uint16_t)work->order[i];
        uint32_t first = leader_of(work->groups, near), second = leader_of(work->groups, far);
        uint32_t smaller = merge(work->groups, first, second);

        int32_t room = corner + (int32_t)(near / TILE) * stride + (int32_t)(near % TILE);
        bool south = far != near + 1;
        if (WW_UNLIKELY(smaller >= RIM_SIZE))
            put_off(work, room, south, rim_slot_in(work, area, first),
                    rim_slot_in(work, area, second));
        else
            rooms[room] |= (uint8_t)((smaller != 0) * (WW_DOOR_EAST >> south));
    }
    put_off_walls_between_tiles(work, area);
}

/* ---- The whole ---- */

static ww_status carve_tiles(kruskal *work, const ww_progress *progress, ww_error *error) {
    const ww_floorplan *plan = work->plan;
    size_t done = 0;
    for (int32_t top = 0; top < plan->height; top += TILE)
        for (int32_t left = 0; left < plan->width; left += TILE) {
            size_t most = work->put_off.count + RIM_SLOTS + 2 * TILE;
            if (!WW_RESERVE(&plan->allocator, &work->put_off, most) ||
                !WW_RESERVE(&plan->allocator, &work->put_off_order, most))
                return ww_fail_memory(error);
            tile area = {left, top, WW_MIN(TILE, plan->width - left),
                         WW_MIN(TILE, plan->height - top)};
            carve_tile(work, area);
            done += (size_t)(area.width * area.height);
            if ((top / TILE * work->tiles_across + left / TILE) % 32 == 0 &&
                !ww_report(progress, (double)done / (double)ww_floorplan_room_count(plan)))
                return ww_fail_cancelled(error);
        }
    return WW_OK;
}

static ww_status carve_rims(kruskal *work, ww_error *error) {
    const ww_floorplan *plan = work->plan;
    size_t count = work->put_off.count;
    uint32_t slots =
        (uint32_t)(work->tiles_across * ((plan->height + TILE - 1) / TILE) * RIM_SLOTS);
    uint64_t *spare = ww_allocate(&plan->allocator, count, sizeof *spare);
    if (!spare)
        return ww_fail_memory(error);
    sort_by_weight(work->put_off_order.items, spare, count);
    ww_release(&plan->allocator, spare);

    group *groups = ww_allocate(&plan->allocator, slots, sizeof *groups);
    if (!groups)
        return ww_fail_memory(error);
    for (uint32_t slot = 0; slot < slots; slot++)
        groups[slot] = (group){slot, 1};
    for (size_t i = 0; i < count; i++) {
        put_off_wall *wall = &work->put_off.items[(uint32_t)work->put_off_order.items[i]];
        if (!merge(groups, leader_of(groups, wall->ends[0]), leader_of(groups, wall->ends[1])))
            wall->door = 0;
    }
    ww_release(&plan->allocator, groups);

    for (size_t i = 0; i < count; i++)
        plan->rooms[work->put_off.items[i].room] |= work->put_off.items[i].door;
    return WW_OK;
}

ww_status ww_carve_kruskal(ww_floorplan *plan, ww_random random, const ww_progress *progress,
                           ww_error *error) {
    kruskal *work = ww_allocate_zeroed(&plan->allocator, 1, sizeof *work);
    if (!work)
        return ww_fail_memory(error);
    work->plan = plan;
    work->random = random;
    work->tiles_across = (plan->width + TILE - 1) / TILE;

    ww_status status = carve_tiles(work, progress, error);
    if (status == WW_OK)
        status = carve_rims(work, error);
    ww_release(&plan->allocator, work->put_off.items);
    ww_release(&plan->allocator, work->put_off_order.items);
    ww_release(&plan->allocator, work);
    return status;
}
