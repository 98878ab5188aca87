/* Cost matrices that count rooms. */
#include "base/options.h"
#include "grid/rooms/rooms.h"

ww_status ww_grid_cost_matrix(const ww_grid *grid, const ww_point *from, size_t from_count,
                              const ww_point *to, size_t to_count, const ww_matrix_options *options,
                              double *costs, ww_error *error) {
    if (!grid->rooms)
        return ww_cells_cost_matrix(grid, from, from_count, to, to_count, options, costs, error);
    WW_TRY(ww_matrix_options_check(options, error));
    if (options)
        WW_TRY(ww_check_room_movement(grid, &options->movement, error));
    ww_points starts = {0}, ends = {0};
    ww_status status = ww_append_cells(grid, from, from_count, "the stop", &starts, error);
    if (status == WW_OK)
        status = ww_append_cells(grid, to, to_count, "the stop", &ends, error);
    if (status == WW_OK)
        status = ww_cells_cost_matrix(grid, starts.items, from_count, ends.items, to_count, options,
                                      costs, error);
    for (size_t i = 0; status == WW_OK && i < from_count * to_count; i++)
        costs[i] /= 2;
    ww_release(&grid->host.allocator, starts.items);
    ww_release(&grid->host.allocator, ends.items);
    return status;
}
