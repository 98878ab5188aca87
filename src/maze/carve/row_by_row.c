/* The algorithms that need only one row at a time. */
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "maze/carve/carve.h"

/* ---- Sidewinder: random runs of rooms, each with one door to the row above ---- */

static void sidewinder_row(uint8_t *doors, int32_t width, ww_random *shared) {
    ww_random random = *shared;
    memset(doors, WW_DOOR_EAST, (size_t)width);
    int32_t run_start = 0;
    for (int32_t base = 0; base < width; base += 64) {
        uint64_t run_ends = ww_random_bits(&random);
        if (width - base <= 64) {
            uint64_t last = (uint64_t)1 << (width - base - 1);
            run_ends = (run_ends & (last - 1)) | last;
        }
        for (; run_ends; run_ends &= run_ends - 1) {
            int32_t end = base + ww_lowest_bit(run_ends);
            doors[end] = 0;
            doors[end - (int32_t)ww_random_below(&random, (uint32_t)(end - run_start + 1))] |=
                WW_DOOR_NORTH;
            run_start = end + 1;
        }
    }
    *shared = random;
}

ww_status ww_carve_sidewinder(ww_cells *cells, int64_t height, ww_random random,
                              const ww_progress *progress, ww_error *error) {
    uint8_t *doors = ww_allocate(&cells->allocator, (size_t)cells->width, 1);
    if (!doors)
        return ww_fail_memory(error);
    memset(doors, WW_DOOR_EAST, (size_t)cells->width);

    ww_status status = WW_OK;
    for (int64_t y = 0; y < height && status == WW_OK; y++) {
        if (y > 0)
            sidewinder_row(doors, cells->width, &random);
        status = ww_keep_carving_rows(progress, cells->width, y, height)
                     ? ww_cells_add_row(cells, doors, error)
                     : ww_fail_cancelled(error);
    }
    ww_release(&cells->allocator, doors);
    return status;
}

/* ---- Eller ----
 *
 * The rooms of the current row that are already joined, through the rows above, form a ring in
 * order of x, as in John Tromp's maze program. Passages cannot cross, so two neighbours are joined
 * exactly when one follows the other in a ring. */

typedef struct rings {
    int32_t *restrict previous, *restrict next;
} rings;

/* `first` if `condition`, which is 0 or 1; coin flips would defeat branch prediction. */
WW_INLINE int32_t either(uint32_t condition, int32_t first, int32_t second) {
    return second ^ ((first ^ second) & -(int32_t)condition);
}

/* Merges the rings of x and x + 1 if `wanted` and they differ. Returns whether it did. */
WW_INLINE uint32_t join_east(rings ring, int32_t x, uint32_t wanted) {
    int32_t after = ring.next[x], before = ring.previous[x + 1];
    uint32_t joins = wanted & (after != x + 1);
    ring.next[x] = either(joins, x + 1, after);
    ring.next[before] = either(joins, after, x + 1);
    ring.previous[x + 1] = either(joins, x, before);
    ring.previous[after] = either(joins, before, x);
    return joins;
}

/* If `wanted`, and another room can carry its ring on, the room below x starts a ring of its own.
 * Returns whether it does. */
WW_INLINE uint32_t close_south(rings ring, int32_t x, uint32_t wanted) {
    int32_t after = ring.next[x], before = ring.previous[x];
    uint32_t closes = wanted & (after != x);
    ring.next[before] = either(closes, after, x);
    ring.previous[after] = either(closes, before, x);
    ring.next[x] = either(closes, x, after);
    ring.previous[x] = either(closes, x, before);
    return closes;
}

/* The last row joins all that is still apart. Its doors to the south lead off the map. */
static void eller_row(rings ring, uint8_t *doors, int32_t width, bool last, ww_random *shared) {
    ww_random random = *shared;
    uint64_t coins = 0;
    for (int32_t x = 0; x < width; x++, coins >>= 2) {
        if (x % 32 == 0)
            coins = last ? 0x5555555555555555U : ww_random_bits(&random);
        uint32_t east = x + 1 < width ? join_east(ring, x, coins & 1) : 0;
        uint32_t south = !close_south(ring, x, coins >> 1 & 1);
        doors[x] = (uint8_t)(east * WW_DOOR_EAST | south * WW_DOOR_SOUTH);
    }
    *shared = random;
}

ww_status ww_carve_eller(ww_cells *cells, int64_t height, ww_random random,
                         const ww_progress *progress, ww_error *error) {
    int32_t width = cells->width;
    int32_t *block = ww_allocate(&cells->allocator, (size_t)width, 2 * sizeof *block + 1);
    if (!block)
        return ww_fail_memory(error);
    rings ring = {block, block + width};
    uint8_t *doors = (uint8_t *)(block + 2 * width);
    for (int32_t x = 0; x < width; x++)
        ring.previous[x] = ring.next[x] = x;

    ww_status status = WW_OK;
    for (int64_t y = 0; y < height && status == WW_OK; y++) {
        eller_row(ring, doors, width, y + 1 == height, &random);
        status = ww_keep_carving_rows(progress, width, y, height)
                     ? ww_cells_add_row(cells, doors, error)
                     : ww_fail_cancelled(error);
    }
    ww_release(&cells->allocator, block);
    return status;
}
