/* Breadth-first search in the order east, south, west, north. It keeps three bits a cell and one
 * level of the queue, which also makes it the engine for very large mazes. */
#include "grid/search.h"

/* A level of a large maze is scattered over memory, so cells are fetched this far ahead. */
#define LOOK_AHEAD 12

/* What the search knows of 64 cells, side by side so that a visit touches one cache line. */
typedef struct block {
    uint64_t seen;
    uint64_t entered[2]; /* the two bits of the direction in which each seen cell was entered */
} block;

typedef WW_LIST(ww_cell_id) level;

typedef struct breadth {
    block *blocks;
    level now, next;
    size_t done; /* of `now` */
    uint32_t depth;
    ww_point start, end;
} breadth;

/* The box outside which nothing has been seen. */
static ww_rect explored_box(const breadth *search, const ww_grid *grid) {
    int64_t reach = (int64_t)search->depth + 1;
    ww_point start = search->start;
    return (ww_rect){{(int32_t)WW_MAX(start.x - reach, 0), (int32_t)WW_MAX(start.y - reach, 0)},
                     {(int32_t)WW_MIN(start.x + reach, grid->width - 1),
                      (int32_t)WW_MIN(start.y + reach, grid->height - 1)}};
}

static void forget(breadth *search, const ww_grid *grid) {
    ww_rect box = explored_box(search, grid);
    for (int32_t y = box.least.y; y <= box.most.y; y++) {
        size_t first = ww_cell_at(grid, (ww_point){box.least.x, y}) / 64;
        size_t last = ww_cell_at(grid, (ww_point){box.most.x, y}) / 64;
        memset(search->blocks + first, 0, (last - first + 1) * sizeof(block));
    }
}

static bool begin(ww_search *search, void *state) {
    breadth *bfs = state;
    const ww_grid *ground = search->ground;
    const ww_allocator *allocator = &ground->host.allocator;
    if (bfs->blocks)
        forget(bfs, ground);
    else if (!(bfs->blocks = ww_allocate_zeroed(allocator, ground->cell_count / 64, sizeof(block))))
        return false;
    ww_cell_id start = ww_cell_at(ground, search->from);
    bfs->blocks[start / 64].seen = UINT64_C(1) << start % 64;
    bfs->start = search->from;
    bfs->now.count = bfs->next.count = bfs->done = bfs->depth = 0;
    return WW_APPEND(allocator, &bfs->now, start) && ww_trace(search, search->from, search->from);
}

/* Queues the unseen floors beside `count` cells, without a branch. There is room for four each. */
WW_INLINE size_t discover(block *blocks, const ww_grid *grid, const ww_cell_id *cells, size_t count,
                          ww_cell_id *found) {
    const uint64_t *floors = grid->floors;
    const ww_cell_id offsets[4] = {1, grid->stride, UINT32_MAX, 0 - grid->stride};
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        ww_cell_id cell = cells[i], later = cells[WW_MIN(i + LOOK_AHEAD, count - 1)];
#pragma GCC unroll 3
        for (ww_cell_id row = 0; row < 3; row++) {
            size_t word = (later + (row - 1) * grid->stride) / 64;
            __builtin_prefetch(&blocks[word], 1);
            __builtin_prefetch(&floors[word]);
        }
#pragma GCC unroll 4
        for (unsigned way = 0; way < 4; way++) {
            ww_cell_id next = cell + offsets[way];
            block *known = &blocks[next / 64];
            uint64_t fresh = floors[next / 64] & ~known->seen & UINT64_C(1) << next % 64;
            known->seen |= fresh;
            if (way & 1)
                known->entered[0] |= fresh;
            if (way & 2)
                known->entered[1] |= fresh;
            found[total] = next;
            total += fresh != 0;
        }
    }
    return total;
}

static unsigned entered_by(const void *blocks, ww_cell_id cell) {
    const block *known = (const block *)blocks + cell / 64;
    return 2 * ww_bit(&known->entered[0], cell % 64) + 4 * ww_bit(&known->entered[1], cell % 64);
}

/* How many of the next `most` cells come before a goal. */
static size_t count_before_goal(const ww_search *search, const ww_cell_id *cells, size_t most) {
    const ww_grid *ground = search->ground;
    ww_cell_id least = ww_cell_at(ground, search->goals.box.least);
    ww_cell_id span = ww_cell_at(ground, search->goals.box.most) - least;
    for (size_t i = 0; i < most; i++)
        if (cells[i] - least <= span && ww_is_goal(&search->goals, ww_point_of(ground, cells[i])))
            return i;
    return most;
}

/* Expands up to `most` cells of the current level, or as far as a goal. */
static bool expand(ww_search *search, breadth *bfs, size_t most) {
    const ww_grid *ground = search->ground;
    const ww_cell_id *cells = bfs->now.items + bfs->done;
    size_t count = count_before_goal(search, cells, most), known = bfs->next.count;
    if (!WW_RESERVE(&ground->host.allocator, &bfs->next, known + 4 * count + 1))
        return false;
    bfs->next.count += discover(bfs->blocks, ground, cells, count, bfs->next.items + known);
    bfs->done += count;
    search->expanded += count;
    if (count < most) {
        search->outcome = WW_FOUND;
        search->expanded++;
        bfs->end = ww_point_of(ground, cells[count]);
    }
    for (; search->options.trace && known < bfs->next.count; known++) {
        ww_cell_id cell = bfs->next.items[known];
        ww_point point = ww_point_of(ground, cell);
        if (!ww_trace(search, point, ww_neighbor(point, entered_by(bfs->blocks, cell) ^ 4)))
            return false;
    }
    return true;
}

static bool advance(ww_search *search, void *state, uint64_t nodes) {
    breadth *bfs = state;
    uint64_t stop_at = search->expanded + nodes;
    while (search->outcome == WW_SEARCHING && search->expanded < stop_at) {
        size_t most = (size_t)WW_MIN(bfs->now.count - bfs->done, stop_at - search->expanded);
        if (!expand(search, bfs, most))
            return false;
        if (bfs->done < bfs->now.count)
            continue;
        level spent = bfs->now;
        bfs->now = bfs->next;
        bfs->next = spent;
        bfs->next.count = bfs->done = 0;
        bfs->depth++;
        if (!bfs->now.count)
            search->outcome = WW_UNREACHABLE;
    }
    return true;
}

static ww_point closest_seen(const ww_search *search, const breadth *bfs) {
    ww_grid_closest closest = ww_closest_to(&search->goals);
    ww_rect box = explored_box(bfs, search->ground);
    for (int32_t y = box.least.y; y <= box.most.y; y++)
        for (int32_t x = box.least.x; x <= box.most.x; x++) {
            ww_cell_id cell = ww_cell_at(search->ground, (ww_point){x, y});
            if (ww_bit(&bfs->blocks[cell / 64].seen, cell % 64))
                ww_update_closest(&closest, (ww_point){x, y});
        }
    return closest.point;
}

static bool write_route(ww_search *search, void *state) {
    const breadth *bfs = state;
    ww_point end = search->outcome == WW_FOUND ? bfs->end : closest_seen(search, bfs);
    return ww_retrace(search->ground, search->from, end, entered_by, bfs->blocks, &search->points);
}

static void release(void *state, const ww_allocator *allocator) {
    breadth *bfs = state;
    ww_release(allocator, bfs->blocks);
    ww_release(allocator, bfs->now.items);
    ww_release(allocator, bfs->next.items);
}

const ww_engine ww_breadth_engine = {sizeof(breadth), WW_SLOT_BREADTH, begin,
                                     advance,         write_route,     release};
