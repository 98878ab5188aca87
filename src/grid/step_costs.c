/* Reading a caller's factors for the steps out of each cell. */
#include <inttypes.h>
#include <math.h>

#include "base/element.h"
#include "base/error.h"
#include "base/memory.h"
#include "grid/moves.h"
#include "grid/rooms/rooms.h"
#include "wendway/grid_kinds.h"

static ww_status check_shape(const ww_grid *grid, const ww_raster *given, ww_error *error) {
    const ww_array *layer = &given->layer;
    if (grid->depth)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "a volume takes no `step_costs`");
    if (!ww_element_is_valid(layer->element))
        return WW_FAIL(error, WW_BAD_ARGUMENT, "the element type of `step_costs` is unknown");
    if (layer->width != grid->width || layer->height != grid->height ||
        (given->depth != 4 && given->depth != 8))
        return WW_FAIL(error, WW_BAD_ARGUMENT,
                       "`step_costs` has the wrong shape: it needs %d rows, %d columns and 4 or 8 "
                       "directions, not %" PRId64 ", %" PRId64 " and %" PRId64,
                       grid->height, grid->width, layer->height, layer->width, given->depth);
    return WW_OK;
}

/* Writes a cell's factors in the order of our directions. */
static ww_status read_cell(const ww_raster *given, ww_point cell, double *factors,
                           ww_error *error) {
    const ww_array *layer = &given->layer;
    double values[WW_DIRECTIONS] = {1, 1, 1, 1, 1, 1, 1, 1};
    ww_read_elements((const char *)layer->data + cell.x * layer->x_stride +
                         cell.y * layer->y_stride,
                     layer->element, given->z_stride, (size_t)given->depth, values);
    for (int i = 0; i < WW_DIRECTIONS; i++) {
        double factor = values[i] == 0 ? INFINITY : values[i];
        if (factor != INFINITY && !(factor >= WW_GRID_MIN_FACTOR && factor <= WW_GRID_MAX_FACTOR))
            return WW_FAIL(error, WW_BAD_DATA,
                           "`step_costs` holds %g at x=%d, y=%d; use %g to %g, or 0 or infinity to "
                           "forbid the step",
                           factor, cell.x, cell.y, WW_GRID_MIN_FACTOR, WW_GRID_MAX_FACTOR);
        factors[i % 4 * 2 + i / 4] = factor;
    }
    return WW_OK;
}

static ww_status read_factors(const ww_grid *grid, const ww_raster *given, double *factors,
                              double *least, ww_error *error) {
    for (ww_point cell = {0, 0}; cell.y < grid->height; cell.y++)
        for (cell.x = 0; cell.x < grid->width; cell.x++) {
            double *own = factors + (size_t)ww_cell_at(grid, cell) * WW_DIRECTIONS;
            WW_TRY(read_cell(given, cell, own, error));
            for (int direction = 0; direction < WW_DIRECTIONS; direction++)
                *least = WW_MIN(*least, own[direction]);
        }
    return WW_OK;
}

ww_status ww_grid_set_step_costs(ww_grid *grid, const ww_raster *factors, ww_error *error) {
    WW_TRY(ww_refuse_in_rooms(grid, "step costs", error));
    const ww_allocator *allocator = &grid->host.allocator;
    double *kept = NULL, least = factors ? WW_GRID_MAX_FACTOR : 1;
    if (factors) {
        WW_TRY(check_shape(grid, factors, error));
        if (!(kept = ww_allocate_zeroed(allocator, grid->cell_count, WW_DIRECTIONS * sizeof *kept)))
            return ww_fail_memory(error);
        ww_status status = read_factors(grid, factors, kept, &least, error);
        if (status != WW_OK) {
            ww_release(allocator, kept);
            return status;
        }
    }
    ww_release(allocator, grid->factors);
    grid->factors = kept;
    grid->least_factor = least;
    ww_note_step_edit(grid);
    return WW_OK;
}
