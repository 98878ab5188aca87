/* Making a grid from a caller's array, a row at a time. */
#include <inttypes.h>
#include <math.h>

#include "base/element.h"
#include "base/error.h"
#include "base/memory.h"
#include "grid/grid.h"
#include "wendway/internal/map_tools.h"

/* One row on its way into the grid. */
typedef struct loader {
    ww_grid *grid;
    const ww_raster *raster;
    const double *legend; /* NULL when the array holds costs */
    bool has_floor;       /* until the first floor, the grid's usual cost is undecided */
    double *costs;
    uint8_t *is_floor; /* 0 or 1 for each cell, padded with zeroes to whole words of bits */
    uint64_t *bits;
    uint8_t kinds[256]; /* of each byte, for arrays of bytes */
} loader;

enum { KIND_WALL = 0, KIND_USUAL = 1, KIND_OTHER = 2 };

static bool is_wall(double cost) {
    return cost == WW_WALL || cost == INFINITY;
}

static void store_floors(loader *row, int32_t y) {
    uint8_t *packed = (uint8_t *)row->bits;
    for (size_t i = 0; i < ww_grid_row_words(row->grid->width) * 8; i++) {
        uint64_t eight;
        memcpy(&eight, row->is_floor + i * 8, sizeof eight);
        packed[i] =
            (uint8_t)((eight * 0x0102040810204080U) >> 56); /* gathers each byte's low bit */
    }
    ww_grid_put_row_bits(row->grid, y, row->bits);
}

static void adopt_usual_cost(loader *row, double cost) {
    row->has_floor = true;
    row->grid->usual_cost = row->grid->cheapest = cost;
    for (int byte = 0; byte < 256; byte++) {
        double meaning = row->legend ? row->legend[byte] : byte;
        row->kinds[byte] = is_wall(meaning) ? KIND_WALL : meaning == cost ? KIND_USUAL : KIND_OTHER;
    }
}

/* The short way for bytes. Fails unless the row holds only walls and floors of the usual cost. */
static bool load_plain_row(loader *row, int32_t y) {
    if (row->raster->layer.element != WW_UINT8 || row->raster->zero_is_free || !row->has_floor ||
        row->grid->costs)
        return false;
    const uint8_t *bytes = (const uint8_t *)ww_raster_row(row->raster, y), *kinds = row->kinds;
    uint8_t *is_floor = row->is_floor, seen = 0;
    ptrdiff_t stride = row->raster->layer.x_stride;
    for (ptrdiff_t x = 0, width = row->grid->width; x < width; x++)
        seen |= is_floor[x] = kinds[bytes[x * stride]];
    return !(seen & KIND_OTHER);
}

static void read_costs(const loader *row, int32_t y, double *costs) {
    const ww_array *array = &row->raster->layer;
    if (!row->legend) {
        ww_read_elements(ww_raster_row(row->raster, y), array->element, array->x_stride,
                         array->width, costs);
        for (ptrdiff_t x = 0; row->raster->zero_is_free && x < array->width; x++)
            costs[x] = costs[x] >= WW_GRID_MIN_COST ? costs[x] : costs[x] >= 0 ? WW_FREE : WW_WALL;
        return;
    }
    const uint8_t *symbols = (const uint8_t *)ww_raster_row(row->raster, y);
    for (ptrdiff_t x = 0; x < array->width; x++)
        costs[x] = row->legend[symbols[x * array->x_stride]];
}

/* The short way for a row with no wall and no cost that is the cheapest so far, as in most rasters.
 */
static bool tally_open_row(loader *row, const double *costs) {
    ww_grid *grid = row->grid;
    const double usual = grid->usual_cost, cheapest = WW_MAX(grid->cheapest, WW_GRID_MIN_COST);
    size_t unusual = 0;
    for (int32_t x = 0, width = grid->width; x < width; x++) {
        if (!(costs[x] >= cheapest && costs[x] <= WW_GRID_MAX_COST))
            return false;
        unusual += (costs[x] < usual) | (costs[x] > usual);
    }
    memset(row->is_floor, true, (size_t)grid->width);
    grid->unusual_floors += unusual;
    return true;
}

/* Marks the floors and counts them into the grid. Returns false if any cost is not allowed. Walls
 * come in no order that a processor could predict, so nothing here branches on them. */
static bool tally_costs(loader *row, const double *costs) {
    ww_grid *grid = row->grid;
    uint8_t *is_floor = row->is_floor;
    const double usual = grid->usual_cost, if_wall[2] = {INFINITY, 0};
    double cheapest = grid->cheapest;
    size_t unusual = 0;
    bool allowed = true;
    for (int32_t x = 0, width = grid->width; x < width; x++) {
        double cost = costs[x];
        bool floor = ((cost >= WW_GRID_MIN_COST) & (cost <= WW_GRID_MAX_COST)) | (cost == WW_FREE);
        allowed &= floor | (cost == WW_WALL) | (cost == INFINITY);
        unusual += floor & (cost != usual);
        cheapest = WW_MIN(cost + if_wall[floor], cheapest);
        is_floor[x] = floor;
    }
    grid->cheapest = cheapest;
    grid->unusual_floors += unusual;
    return allowed;
}

static ww_status load_any_row(loader *row, int32_t y, ww_error *error) {
    ww_grid *grid = row->grid;
    ww_cell_id first = ww_cell_at(grid, (ww_point){0, y});
    double *costs = grid->costs ? grid->costs + first : row->costs;
    read_costs(row, y, costs);
    for (int32_t x = 0; x < grid->width && !row->has_floor; x++)
        if (!is_wall(costs[x]))
            adopt_usual_cost(row, costs[x]);
    if (!tally_open_row(row, costs) && !tally_costs(row, costs))
        for (int32_t x = 0; x < grid->width; x++)
            WW_TRY(ww_check_cost_in(grid, costs[x], (ww_point){x, y}, error));
    if (!ww_is_uniform(grid) && !grid->costs) {
        WW_TRY(ww_grid_add_costs(grid, y, error));
        memcpy(grid->costs + first, costs, grid->width * sizeof *costs);
    }
    return WW_OK;
}

/* The usual cost is the first floor's. If that is one of a few dear ones, the others should have
 * it. */
static void prefer_cheapest_as_usual(ww_grid *grid) {
    int lead = 0;
    for (uint32_t i = 1; grid->usual_cost != grid->cheapest && i <= 32; i++) {
        double cost = ww_grid_cost(grid, ww_sample_point(grid, i));
        lead += cost == grid->cheapest ? 1 : cost == WW_WALL ? 0 : -1;
    }
    if (lead <= 0)
        return;
    grid->usual_cost = grid->cheapest;
    ww_count_unusual_floors(grid);
}

static ww_status load_rows(loader *row, ww_error *error) {
    if (!row->costs || !row->is_floor || !row->bits)
        return ww_fail_memory(error);
    for (int32_t y = 0; y < row->grid->height; y++) {
        if (!load_plain_row(row, y))
            WW_TRY(load_any_row(row, y, error));
        store_floors(row, y);
    }
    prefer_cheapest_as_usual(row->grid);
    return WW_OK;
}

static ww_status allocate_for(const ww_host *host, const ww_raster *raster, ww_grid **grid,
                              ww_error *error) {
    const ww_array *layer = &raster->layer;
    WW_TRY(ww_grid_check_size(layer->width, layer->height, error));
    if (raster->depth < 0)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "a volume cannot have %" PRId64 " layers",
                       raster->depth);
    if (raster->depth > WW_GRID_MAX_CELLS / (layer->width * layer->height) ||
        raster->depth > WW_GRID_MAX_SIDE / layer->height)
        return WW_FAIL(error, WW_TOO_LARGE,
                       "a volume of %" PRId64 "x%" PRId64 "x%" PRId64
                       " is past the limit of %d cells, and of %d rows in all",
                       layer->width, layer->height, raster->depth, WW_GRID_MAX_CELLS,
                       WW_GRID_MAX_SIDE);
    WW_TRY(ww_grid_allocate(host, layer->width, layer->height * WW_MAX(raster->depth, 1), grid,
                            error));
    (*grid)->depth = (int32_t)raster->depth;
    (*grid)->layer_rows = (int32_t)layer->height;
    return WW_OK;
}

ww_status ww_load_grid(const ww_host *host, const ww_raster *raster, const double *legend,
                       ww_grid **grid, ww_error *error) {
    const ww_array *array = &raster->layer;
    loader row = {.raster = raster, .legend = legend};
    WW_TRY(allocate_for(host, raster, &row.grid, error));
    const ww_allocator *allocator = &row.grid->host.allocator;
    size_t words = ww_grid_row_words(array->width);
    row.costs = ww_allocate(allocator, array->width, sizeof *row.costs);
    row.is_floor = ww_allocate_zeroed(allocator, words, 64);
    row.bits = ww_allocate(allocator, words, sizeof *row.bits);
    ww_status status = load_rows(&row, error);
    ww_release(allocator, row.costs);
    ww_release(allocator, row.is_floor);
    ww_release(allocator, row.bits);
    if (status == WW_OK)
        *grid = row.grid;
    else
        ww_grid_destroy(row.grid);
    return status;
}

ww_status ww_grid_from_raster(const ww_host *host, const ww_raster *raster, ww_grid **grid,
                              ww_error *error) {
    if (!ww_element_is_valid(raster->layer.element))
        return WW_FAIL(error, WW_BAD_ARGUMENT, "the array's element type is unknown");
    return ww_load_grid(host, raster, NULL, grid, error);
}

ww_status ww_grid_from_array(const ww_host *host, const ww_array *costs, ww_grid **grid,
                             ww_error *error) {
    return ww_grid_from_raster(host, &(ww_raster){.layer = *costs}, grid, error);
}

ww_status ww_grid_from_symbols(const ww_host *host, const ww_array *symbols,
                               const double legend[256], ww_grid **grid, ww_error *error) {
    if (symbols->element != WW_UINT8)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "symbols must be unsigned bytes");
    return ww_load_grid(host, &(ww_raster){.layer = *symbols}, legend, grid, error);
}

ww_status ww_grid_create(const ww_host *host, int64_t width, int64_t height, double cost,
                         ww_grid **grid, ww_error *error) {
    static const uint8_t symbol = 0;
    const double legend[256] = {cost};
    ww_array everywhere = {.data = &symbol, .element = WW_UINT8, .width = width, .height = height};
    return ww_load_grid(host, &(ww_raster){.layer = everywhere}, legend, grid, error);
}

ww_status ww_grid_from_bits(const ww_host *host, int64_t width, int64_t height,
                            const uint64_t *floors, ww_grid **grid, ww_error *error) {
    WW_TRY(ww_grid_allocate(host, width, height, grid, error));
    for (int32_t y = 0; y < height; y++)
        ww_grid_put_row_bits(*grid, y, floors + (size_t)y * ww_grid_row_words(width));
    return WW_OK;
}
