/* A 2D map as a slice. */
#include "base/error.h"
#include "base/services.h"
#include "contour/slice.h"

ww_status ww_grid_contour(const ww_host *host, const ww_grid *grid, ww_contour_state start,
                          const ww_contour_options *options, ww_contour *contour, ww_error *error) {
    ww_host own = ww_host_copy(host);
    ww_slice slice = {.floors = ww_floor_bits_of(grid),
                      .allocator = &own.allocator,
                      .bounds.max = {ww_grid_width(grid) - 1, ww_grid_height(grid) - 1, 0}};
    WW_TRY(ww_slice_orient(&slice, start, ww_flat_steps, error));
    return ww_slice_contour(&slice, start.cell, options, contour, error);
}
