/* Creating, reading and editing a grid. */
#include "grid/grid.h"

#include <inttypes.h>
#include <math.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/services.h"
#include "grid/jump/bitboards.h"
#include "grid/links.h"
#include "grid/moves.h"
#include "grid/terrain.h"
#include "wendway/internal/map_tools.h"
#include "wendway/prepare.h"

ww_status ww_grid_check_size(int64_t width, int64_t height, ww_error *error) {
    if (width < 1 || height < 1)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "a map of %" PRId64 "x%" PRId64 " has no cells",
                       width, height);
    if (width > WW_GRID_MAX_SIDE || height > WW_GRID_MAX_SIDE || width * height > WW_GRID_MAX_CELLS)
        return WW_FAIL(error, WW_TOO_LARGE,
                       "a map of %" PRId64 "x%" PRId64
                       " is past the limit of %d cells, and of %d a side",
                       width, height, WW_GRID_MAX_CELLS, WW_GRID_MAX_SIDE);
    return WW_OK;
}

ww_status ww_grid_check_cost(double cost, ww_point point, ww_error *error) {
    if (!(cost >= 0))
        return WW_FAIL(error, WW_BAD_DATA,
                       "the cost at x=%d, y=%d is %s; use a positive number, or 0 for a wall",
                       point.x, point.y, isnan(cost) ? "NaN" : "negative");
    if (cost != WW_WALL && cost != WW_FREE && !isinf(cost) &&
        (cost > WW_GRID_MAX_COST || cost < WW_GRID_MIN_COST))
        return WW_FAIL(error, WW_TOO_LARGE,
                       "the cost at x=%d, y=%d is %g, outside the limits of %g to %g; use 0 or "
                       "infinity for a wall",
                       point.x, point.y, cost, WW_GRID_MIN_COST, WW_GRID_MAX_COST);
    return WW_OK;
}

ww_status ww_check_cost_in(const ww_grid *grid, double cost, ww_point point, ww_error *error) {
    ww_coords at = ww_coords_of(grid, point);
    ww_status status = ww_grid_check_cost(cost, (ww_point){at.x, at.y}, error);
    if (status != WW_OK && grid->depth)
        ww_error_prefix(error, "in the layer z=%d", at.z);
    return status;
}

ww_status ww_grid_allocate(const ww_host *host, int64_t width, int64_t height, ww_grid **grid,
                           ww_error *error) {
    WW_TRY(ww_grid_check_size(width, height, error));
    ww_host copy = ww_host_copy(host);
    ww_grid *made = ww_allocate_zeroed(&copy.allocator, 1, sizeof *made);
    if (!made)
        return ww_fail_memory(error);
    made->host = copy;
    made->width = (int32_t)width;
    made->height = made->layer_rows = (int32_t)height;
    made->stride = (uint32_t)ww_grid_row_words(width + 2) * 64;
    made->cell_count = (size_t)made->stride * (size_t)(height + 2);
    made->usual_cost = made->cheapest = made->least_factor = 1;
    made->floors = ww_allocate_zeroed(&copy.allocator, made->cell_count / 64 + 1, sizeof(uint64_t));
    if (!made->floors) {
        ww_grid_destroy(made);
        return ww_fail_memory(error);
    }
    *grid = made;
    return WW_OK;
}

ww_status ww_grid_add_costs(ww_grid *grid, int32_t rows, ww_error *error) {
    grid->costs = ww_allocate_zeroed(&grid->host.allocator, grid->cell_count + 1, sizeof(double));
    if (!grid->costs)
        return ww_fail_memory(error);
    for (int32_t y = 0; y < rows; y++) {
        double *row = grid->costs + ww_cell_at(grid, (ww_point){0, y});
        for (int32_t x = 0; x < grid->width; x++)
            row[x] = grid->usual_cost;
    }
    return WW_OK;
}

void ww_grid_destroy(ww_grid *grid) {
    if (!grid)
        return;
    ww_allocator allocator = grid->host.allocator;
    ww_bitboards_destroy(grid->bitboards, &allocator);
    ww_grid_unprepare(grid);
    ww_leave_terrain(grid);
    if (!grid->borrows_steps) {
        ww_links_destroy(grid->links, &allocator);
        ww_release(&allocator, grid->factors);
    }
    ww_release(&allocator, grid->costs);
    ww_release(&allocator, grid->floors);
    ww_release(&allocator, grid);
}

int32_t ww_grid_width(const ww_grid *grid) {
    return grid->width;
}

int32_t ww_grid_height(const ww_grid *grid) {
    return grid->height;
}

int32_t ww_grid_depth(const ww_grid *grid) {
    return grid->depth;
}

uint64_t ww_grid_revision(const ww_grid *grid) {
    return grid->revision;
}

bool ww_grid_contains(const ww_grid *grid, ww_point cell) {
    return ww_is_inside(grid, cell);
}

double ww_grid_cost(const ww_grid *grid, ww_point cell) {
    if (!ww_is_inside(grid, cell) || !ww_is_floor(grid, cell))
        return WW_WALL;
    return ww_floor_cost(grid, ww_cell_at(grid, cell));
}

void ww_grid_row_costs(const ww_grid *grid, int32_t y, double *costs) {
    ww_cell_id first = ww_cell_at(grid, (ww_point){0, y});
    for (int32_t x = 0; x < grid->width; x++)
        costs[x] = ww_bit(grid->floors, first + x) ? ww_floor_cost(grid, first + x) : WW_WALL;
}

void ww_grid_row_bits(const ww_grid *grid, int32_t y, uint64_t *floors) {
    ww_cell_id first = ww_cell_at(grid, (ww_point){0, y});
    for (int32_t x = 0; x < grid->width; x += 64)
        floors[x / 64] = ww_word_from(grid->floors, first + x);
}

void ww_grid_put_row_bits(ww_grid *grid, int32_t y, const uint64_t *floors) {
    uint64_t *row = grid->floors + ww_cell_at(grid, (ww_point){-1, y}) / 64;
    uint64_t carry = 0; /* the ring of walls shifts each row by one bit */
    for (int32_t x = 0; x < grid->width; x += 64) {
        uint64_t word = floors[x / 64] & ww_low_bits(grid->width - x);
        *row++ = word << 1 | carry;
        carry = word >> 63;
    }
    *row |= carry;
}

ww_grid_summary ww_grid_summarize(const ww_grid *grid) {
    ww_grid_summary summary = {.cheapest = INFINITY};
    for (size_t word = 0; word < grid->cell_count / 64; word++) {
        summary.floors += ww_count_bits(grid->floors[word]);
        for (uint64_t left = grid->costs ? grid->floors[word] : 0; left; left &= left - 1) {
            double cost = grid->costs[word * 64 + ww_lowest_bit(left)];
            summary.cheapest = WW_MIN(summary.cheapest, cost);
            summary.dearest = WW_MAX(summary.dearest, cost);
        }
    }
    if (!grid->costs || !summary.floors)
        summary.cheapest = summary.dearest = summary.floors ? grid->usual_cost : 0;
    return summary;
}

bool ww_is_mostly_corners(const ww_grid *grid) {
    size_t words = grid->cell_count / 64, floors = 0, runs = 0;
    for (uint32_t i = 1; i <= 64; i++) {
        uint64_t word = grid->floors[(uint64_t)(i * 2654435769U) * words >> 32];
        floors += ww_count_bits(word);
        runs += ww_count_bits(word & ~(word << 1));
    }
    return 4 * runs > floors;
}

static bool is_unusual(const ww_grid *grid, double cost) {
    return cost != WW_WALL && cost != INFINITY && cost != grid->usual_cost;
}

void ww_count_unusual_floors(ww_grid *grid) {
    size_t count = 0;
    for (size_t word = 0; grid->costs && word < grid->cell_count / 64; word++)
        for (uint64_t left = grid->floors[word]; left; left &= left - 1)
            count += grid->costs[word * 64 + ww_lowest_bit(left)] != grid->usual_cost;
    grid->unusual_floors = count;
}

static void log_edit(ww_grid *grid, ww_grid_edit edit) {
    grid->recent_edits[grid->revision++ % WW_RECENT_EDITS] = edit;
}

void ww_note_step_edit(ww_grid *grid) {
    grid->step_edits++;
    log_edit(grid, (ww_grid_edit){0}); /* a cell that is as it was does its readers no harm */
}

ww_status ww_make_room_for_cost(ww_grid *grid, double cost, ww_error *error) {
    return is_unusual(grid, cost) && !grid->costs ? ww_grid_add_costs(grid, grid->height, error)
                                                  : WW_OK;
}

void ww_put_cost(ww_grid *grid, ww_point cell, double cost) {
    cost = isinf(cost) ? WW_WALL : cost;
    double former = ww_grid_cost(grid, cell);
    if (cost == former)
        return;
    ww_put_bit(grid->floors, ww_cell_at(grid, cell), cost != WW_WALL);
    if (grid->bitboards && (cost == WW_WALL || former == WW_WALL))
        ww_bitboards_flip(grid->bitboards, cell);
    if (grid->costs)
        grid->costs[ww_cell_at(grid, cell)] = cost;
    grid->unusual_floors += is_unusual(grid, cost);
    grid->unusual_floors -= is_unusual(grid, former);
    if (ww_is_uniform(grid))
        grid->cheapest = grid->usual_cost;
    else if (cost != WW_WALL)
        grid->cheapest = WW_MIN(grid->cheapest, cost);
    log_edit(grid, (ww_grid_edit){cell, cost != WW_WALL && (former == WW_WALL || cost < former)});
}

ww_status ww_grid_set_cost(ww_grid *grid, ww_point cell, double cost, ww_error *error) {
    if (!ww_is_inside(grid, cell) && grid->depth)
        return ww_check_inside(grid, cell, "the cell", error);
    if (!ww_is_inside(grid, cell))
        return WW_FAIL(error, WW_BAD_ARGUMENT, "the cell x=%d, y=%d is outside the %dx%d map",
                       cell.x, cell.y, grid->width, grid->height);
    WW_TRY(ww_check_cost_in(grid, cost, cell, error));
    WW_TRY(ww_make_room_for_cost(grid, cost, error));
    WW_TRY(ww_edit_legend_grids(grid, cell, isinf(cost) ? WW_WALL : cost, error));
    ww_put_cost(grid, cell, cost);
    return WW_OK;
}
