#include "grid/regions.h"

/* Looking an opened cell up takes a pass over the list, so labels are dropped once it is long. */
#define MOST_OPENED 1024
#define NO_RUN UINT32_MAX

/* `cell` was a floor when the grid was labelled. No run crosses from one row to the next, because
 * each row starts with a wall. */
static uint32_t labelled_run(const ww_regions *regions, ww_cell_id cell) {
    uint64_t starts = ww_run_starts(regions->floors, cell / 64) << (63 - cell % 64);
    return regions->runs_before[cell / 64] + ww_count_bits(starts) - 1;
}

static uint32_t run_of(const ww_regions *regions, ww_cell_id cell) {
    if (ww_bit(regions->floors, cell))
        return labelled_run(regions, cell);
    for (size_t i = 0; i < regions->opened.count; i++)
        if (regions->opened.items[i].cell == cell)
            return regions->opened.items[i].run;
    return NO_RUN;
}

static uint32_t region_of(ww_regions *regions, uint32_t run) {
    uint32_t *links = regions->links.items;
    while (links[run] != run)
        run = links[run] = links[links[run]];
    return run;
}

static void join(ww_regions *regions, uint32_t run, uint32_t other) {
    uint32_t a = region_of(regions, run), b = region_of(regions, other);
    regions->links.items[WW_MAX(a, b)] = WW_MIN(a, b);
}

/* Joins each run to those that hold the cells `offset` after its own, once for each overlap. */
static void join_rows(ww_regions *regions, const ww_grid *grid, uint32_t offset) {
    for (size_t at = grid->stride; at + grid->stride < grid->cell_count; at += 64) {
        uint64_t both = regions->floors[at / 64] & ww_word_from(regions->floors, at + offset);
        for (uint64_t firsts = both & ~(both << 1); firsts; firsts &= firsts - 1) {
            ww_cell_id cell = (ww_cell_id)at + ww_lowest_bit(firsts);
            join(regions, labelled_run(regions, cell), labelled_run(regions, cell + offset));
        }
    }
}

static bool number_runs(ww_regions *regions, const ww_grid *grid) {
    const ww_allocator *allocator = &grid->host.allocator;
    size_t words = grid->cell_count / 64 + 1;
    regions->floors = ww_allocate(allocator, words, sizeof *regions->floors);
    regions->runs_before = ww_allocate(allocator, words, sizeof *regions->runs_before);
    if (!regions->floors || !regions->runs_before)
        return false;
    memcpy(regions->floors, grid->floors, words * sizeof *regions->floors);
    uint32_t runs = 0;
    for (size_t word = 0; word < words; word++) {
        regions->runs_before[word] = runs;
        runs += ww_count_bits(ww_run_starts(regions->floors, word));
    }
    if (!WW_RESERVE(allocator, &regions->links, (size_t)runs + MOST_OPENED) ||
        !WW_RESERVE(allocator, &regions->opened, MOST_OPENED))
        return false;
    for (uint32_t run = 0; run < runs; run++)
        regions->links.items[regions->links.count++] = run;
    return true;
}

bool ww_label_regions(ww_regions *regions, const ww_grid *grid, bool diagonal) {
    if (regions->floors && regions->labelled_at == grid->revision && regions->diagonal == diagonal)
        return true;
    ww_forget_regions(regions, &grid->host.allocator);
    if (!number_runs(regions, grid)) {
        ww_forget_regions(regions, &grid->host.allocator);
        return false;
    }
    regions->diagonal = diagonal;
    regions->labelled_at = regions->revision = grid->revision;
    for (uint32_t offset = grid->stride - diagonal; offset <= grid->stride + diagonal; offset++)
        join_rows(regions, grid, offset);
    return true;
}

void ww_forget_regions(ww_regions *regions, const ww_allocator *allocator) {
    ww_release(allocator, regions->floors);
    ww_release(allocator, regions->runs_before);
    ww_release(allocator, regions->links.items);
    ww_release(allocator, regions->opened.items);
    *regions = (ww_regions){0};
}

/* A cell that had a run is still joined to its neighbours: each of them that opened later joined
 * it then. Returns false when there is no room for another cell. */
static bool follow_edit(ww_regions *regions, const ww_grid *grid, ww_cell_id cell) {
    if (!ww_bit(grid->floors, cell) || run_of(regions, cell) != NO_RUN)
        return true;
    if (regions->opened.count == MOST_OPENED)
        return false;
    uint32_t run = (uint32_t)regions->links.count++;
    regions->links.items[run] = run;
    regions->opened.items[regions->opened.count++] = (ww_opened_cell){cell, run};
    for (unsigned direction = 0; direction < WW_DIRECTIONS; direction += 2 - regions->diagonal) {
        uint32_t beside = run_of(regions, cell + ww_step_offset(grid->stride, direction));
        if (beside != NO_RUN)
            join(regions, run, beside);
    }
    return true;
}

static bool follow_edits(ww_regions *regions, const ww_grid *grid) {
    if (!ww_remembers_edits(grid, regions->revision))
        return false;
    for (; regions->revision < grid->revision; regions->revision++) {
        ww_point edited = grid->recent_edits[regions->revision % WW_RECENT_EDITS];
        if (!follow_edit(regions, grid, ww_cell_at(grid, edited)))
            return false;
    }
    return true;
}

static uint32_t region_at(ww_regions *regions, const ww_grid *grid, ww_point floor) {
    return region_of(regions, run_of(regions, ww_cell_at(grid, floor)));
}

bool ww_regions_separate(ww_regions *regions, const ww_grid *grid, bool diagonal, ww_point from,
                         const ww_grid_goals *goals) {
    if (!regions->floors || regions->diagonal != diagonal)
        return false;
    if (!follow_edits(regions, grid)) {
        ww_forget_regions(regions, &grid->host.allocator);
        return false;
    }
    uint32_t home = region_at(regions, grid, from);
    for (size_t i = 0; i < goals->points.count; i++)
        if (region_at(regions, grid, goals->points.items[i]) == home)
            return false;
    return true;
}

typedef struct closest_cells {
    ww_regions *regions;
    const ww_grid *grid;
    uint32_t region;
    int64_t squared_distance;
    ww_points *ties;
} closest_cells;

/* Walks along a row, away from `target`, to the region's first cell or until it is too far. */
static bool look_along_row(closest_cells *best, ww_point target, int32_t y, int32_t step) {
    const ww_grid *grid = best->grid;
    for (ww_point at = {target.x, y}; ww_is_inside(grid, at); at.x += step) {
        int64_t distance = ww_squared_distance(at, target);
        if (distance > best->squared_distance)
            break;
        if (!ww_is_floor(grid, at) || region_at(best->regions, grid, at) != best->region)
            continue;
        if (distance < best->squared_distance)
            best->ties->count = 0;
        best->squared_distance = distance;
        return WW_APPEND(&grid->host.allocator, best->ties, at);
    }
    return true;
}

static bool look_around(closest_cells *best, ww_point target) {
    for (int64_t dy = 0; dy < best->grid->height && dy * dy <= best->squared_distance; dy++)
        for (int quarter = 0; quarter < 4; quarter++) {
            int32_t y = target.y + (int32_t)(quarter / 2 ? dy : -dy);
            if (!look_along_row(best, target, y, quarter % 2 ? 1 : -1))
                return false;
        }
    return true;
}

bool ww_closest_connected(ww_regions *regions, const ww_grid *grid, ww_point from,
                          const ww_points *targets, ww_points *closest) {
    closest_cells best = {regions, grid, region_at(regions, grid, from), INT64_MAX, closest};
    closest->count = 0;
    for (size_t i = 0; i < targets->count; i++)
        if (!look_around(&best, targets->items[i]))
            return false;
    return true;
}
