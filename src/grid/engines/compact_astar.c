/* A* in half a byte a cell, for uniform grids so large that nothing richer fits in memory.
 *
 * Lengths are whole numbers and there is a bucket for each priority, so cells leave the queue in
 * exact order (Dial). The first way into a cell is then the best, and no cell needs to keep its
 * cost. */
#include "grid/search.h"

/* A power of 2 above the most that one step can add to a priority, which is two diagonals. */
#define BUCKETS 8192
#define SETTLED 8 /* beside the direction in which the cell was entered */

/* Numbered from 1, so 0 means none. */
typedef struct entry {
    ww_point point;
    uint32_t next, direction;
} entry;

typedef struct compact_astar {
    uint8_t *cells; /* two to a byte */
    WW_LIST(entry) entries;
    uint32_t unused; /* the first of a chain of entries to use again */
    size_t queued;
    uint32_t current;
    uint32_t heads[BUCKETS];
    uint64_t occupied[BUCKETS / 64];
    ww_grid_closest closest;
} compact_astar;

static unsigned mark_of(const compact_astar *lean, ww_cell_id cell) {
    return lean->cells[cell / 2] >> cell % 2 * 4 & 0xf;
}

static int64_t estimate(const ww_search *search, ww_point point) {
    ww_point gap = ww_gap_to_box(&search->goals.box, point);
    return ww_open_length(gap.x, gap.y, search->options.movement.neighbors == 8);
}

/* There is room for another entry. */
static void push(compact_astar *lean, int64_t rise, ww_point point, unsigned direction) {
    uint32_t bucket = (lean->current + (uint32_t)rise) % BUCKETS, number = lean->unused;
    if (number)
        lean->unused = lean->entries.items[number].next;
    else
        number = (uint32_t)lean->entries.count++;
    lean->entries.items[number] = (entry){point, lean->heads[bucket], direction};
    lean->heads[bucket] = number;
    ww_put_bit(lean->occupied, bucket, true);
    lean->queued++;
}

static entry pop(compact_astar *lean) {
    lean->current = ww_next_bit_in_ring(lean->occupied, BUCKETS, lean->current) % BUCKETS;
    uint32_t number = lean->heads[lean->current];
    entry taken = lean->entries.items[number];
    lean->heads[lean->current] = taken.next;
    ww_put_bit(lean->occupied, lean->current, taken.next != 0);
    lean->entries.items[number].next = lean->unused;
    lean->unused = number;
    lean->queued--;
    return taken;
}

static void release(void *state, const ww_allocator *allocator) {
    compact_astar *lean = state;
    ww_release(allocator, lean->cells);
    ww_release(allocator, lean->entries.items);
}

static bool begin(ww_search *search, void *state) {
    compact_astar *lean = state;
    const ww_allocator *allocator = &search->grid->host.allocator;
    release(lean,
            allocator); /* fresh pages are zero for free, where clearing would touch them all */
    memset(lean, 0, sizeof *lean);
    lean->cells = ww_allocate_zeroed(allocator, search->ground->cell_count / 2, 1);
    lean->closest = ww_closest_to(&search->goals);
    ww_update_closest(&lean->closest, search->from);
    if (!lean->cells || !WW_RESERVE(allocator, &lean->entries, 2))
        return false;
    lean->entries.count = 1;
    push(lean, 0, search->from, 0);
    return true;
}

static void queue_neighbors(const ww_search *search, compact_astar *lean, ww_point point) {
    const ww_grid *ground = search->ground;
    ww_cell_id cell = ww_cell_at(ground, point);
    unsigned fresh = ww_moves_from(ground, cell, &search->options.movement);
    for (unsigned direction = 0; direction < WW_DIRECTIONS; direction++)
        fresh &= ~(mark_of(lean, cell + ww_step_offset(ground->stride, direction)) / SETTLED
                   << direction);
    for (int64_t left = estimate(search, point); fresh; fresh &= fresh - 1) {
        unsigned direction = ww_lowest_bit(fresh);
        ww_point next = ww_neighbor(point, direction);
        int64_t step = direction % 2 ? WW_DIAGONAL : WW_STRAIGHT;
        push(lean, step + estimate(search, next) - left, next, direction);
    }
}

static bool advance(ww_search *search, void *state, uint64_t nodes) {
    compact_astar *lean = state;
    for (uint64_t stop_at = search->expanded + nodes; search->expanded < stop_at && lean->queued;) {
        entry taken = pop(lean);
        ww_cell_id cell = ww_cell_at(search->ground, taken.point);
        if (mark_of(lean, cell))
            continue;
        lean->cells[cell / 2] |= (SETTLED | taken.direction) << cell % 2 * 4;
        search->expanded++;
        if (ww_is_goal(&search->goals, taken.point)) {
            search->outcome = WW_FOUND;
            lean->closest.point = taken.point;
            return true;
        }
        if (search->options.max_nodes || search->options.max_ms > 0)
            ww_update_closest(&lean->closest, taken.point);
        if (!WW_RESERVE(&search->grid->host.allocator, &lean->entries,
                        lean->entries.count + WW_DIRECTIONS))
            return false;
        queue_neighbors(search, lean, taken.point);
    }
    search->outcome = lean->queued ? WW_SEARCHING : WW_UNREACHABLE;
    return true;
}

static unsigned entered_by(const void *state, ww_cell_id cell) {
    return mark_of(state, cell) % SETTLED;
}

static bool write_route(ww_search *search, void *state) {
    const compact_astar *lean = state;
    return ww_retrace(search->ground, search->from, lean->closest.point, entered_by, lean,
                      &search->points);
}

const ww_engine ww_compact_engine = {sizeof(compact_astar), WW_SLOT_COMPACT, begin, advance,
                                     write_route,           release};
