#include "grid/components.h"

/* Looking an opened cell up takes a pass over the list, so labels are dropped once it is long. */
#define MOST_OPENED 1024
#define NO_RUN UINT32_MAX

/* `cell` was a floor when the grid was labelled. No run crosses from one row to the next, because
 * each row starts with a wall. */
static uint32_t labelled_run(const ww_components *components, ww_cell_id cell) {
    uint64_t starts = ww_run_starts(components->floors, cell / 64) << (63 - cell % 64);
    return components->runs_before[cell / 64] + ww_count_bits(starts) - 1;
}

static uint32_t run_of(const ww_components *components, ww_cell_id cell) {
    if (ww_bit(components->floors, cell))
        return labelled_run(components, cell);
    for (size_t i = 0; i < components->opened.count; i++)
        if (components->opened.items[i].cell == cell)
            return components->opened.items[i].run;
    return NO_RUN;
}

static uint32_t root_of(ww_components *components, uint32_t run) {
    uint32_t *parents = components->parents.items;
    while (parents[run] != run)
        run = parents[run] = parents[parents[run]];
    return run;
}

static void join(ww_components *components, uint32_t run, uint32_t other) {
    uint32_t a = root_of(components, run), b = root_of(components, other);
    components->parents.items[WW_MAX(a, b)] = WW_MIN(a, b);
}

/* Joins each run to those that hold the cells `offset` after its own, once for each overlap. */
static void join_rows(ww_components *components, const ww_grid *grid, uint32_t offset) {
    for (size_t at = grid->stride; at + grid->stride < grid->cell_count; at += 64) {
        uint64_t both = components->floors[at / 64] & ww_word_from(components->floors, at + offset);
        for (uint64_t firsts = both & ~(both << 1); firsts; firsts &= firsts - 1) {
            ww_cell_id cell = (ww_cell_id)at + ww_lowest_bit(firsts);
            join(components, labelled_run(components, cell),
                 labelled_run(components, cell + offset));
        }
    }
}

static bool number_runs(ww_components *components, const ww_grid *grid) {
    const ww_allocator *allocator = &grid->host.allocator;
    size_t words = grid->cell_count / 64 + 1;
    components->floors = ww_allocate(allocator, words, sizeof *components->floors);
    components->runs_before = ww_allocate(allocator, words, sizeof *components->runs_before);
    if (!components->floors || !components->runs_before)
        return false;
    memcpy(components->floors, grid->floors, words * sizeof *components->floors);
    uint32_t runs = 0;
    for (size_t word = 0; word < words; word++) {
        components->runs_before[word] = runs;
        runs += ww_count_bits(ww_run_starts(components->floors, word));
    }
    if (!WW_RESERVE(allocator, &components->parents, (size_t)runs + MOST_OPENED) ||
        !WW_RESERVE(allocator, &components->opened, MOST_OPENED))
        return false;
    for (uint32_t run = 0; run < runs; run++)
        components->parents.items[components->parents.count++] = run;
    return true;
}

bool ww_label_components(ww_components *components, const ww_grid *grid, bool diagonal) {
    if (components->floors && components->labelled_at == grid->revision &&
        components->diagonal == diagonal)
        return true;
    ww_forget_components(components, &grid->host.allocator);
    if (!number_runs(components, grid)) {
        ww_forget_components(components, &grid->host.allocator);
        return false;
    }
    components->diagonal = diagonal;
    components->labelled_at = components->revision = grid->revision;
    for (uint32_t offset = grid->stride - diagonal; offset <= grid->stride + diagonal; offset++)
        join_rows(components, grid, offset);
    return true;
}

void ww_forget_components(ww_components *components, const ww_allocator *allocator) {
    ww_release(allocator, components->floors);
    ww_release(allocator, components->runs_before);
    ww_release(allocator, components->parents.items);
    ww_release(allocator, components->opened.items);
    *components = (ww_components){0};
}

/* A cell that had a run is still joined to its neighbours: each of them that opened later joined
 * it then. Returns false when there is no room for another cell. */
static bool follow_edit(ww_components *components, const ww_grid *grid, ww_cell_id cell) {
    if (!ww_bit(grid->floors, cell) || run_of(components, cell) != NO_RUN)
        return true;
    if (components->opened.count == MOST_OPENED)
        return false;
    uint32_t run = (uint32_t)components->parents.count++;
    components->parents.items[run] = run;
    components->opened.items[components->opened.count++] = (ww_opened_cell){cell, run};
    for (unsigned direction = 0; direction < WW_DIRECTIONS; direction += 2 - components->diagonal) {
        uint32_t beside = run_of(components, cell + ww_step_offset(grid->stride, direction));
        if (beside != NO_RUN)
            join(components, run, beside);
    }
    return true;
}

static bool follow_edits(ww_components *components, const ww_grid *grid) {
    if (!ww_remembers_edits(grid, components->revision))
        return false;
    for (; components->revision < grid->revision; components->revision++) {
        ww_point edited = ww_edit_at(grid, components->revision)->cell;
        if (!follow_edit(components, grid, ww_cell_at(grid, edited)))
            return false;
    }
    return true;
}

uint32_t ww_component_at(ww_components *components, const ww_grid *grid, ww_point floor) {
    return root_of(components, run_of(components, ww_cell_at(grid, floor)));
}

bool ww_components_separate(ww_components *components, const ww_grid *grid, bool diagonal,
                            ww_point from, const ww_grid_goals *goals) {
    if (!components->floors || components->diagonal != diagonal)
        return false;
    if (!follow_edits(components, grid)) {
        ww_forget_components(components, &grid->host.allocator);
        return false;
    }
    uint32_t home = ww_component_at(components, grid, from);
    for (size_t i = 0; i < goals->points.count; i++)
        if (ww_component_at(components, grid, goals->points.items[i]) == home)
            return false;
    return true;
}
