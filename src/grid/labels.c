#include "grid/labels.h"

bool ww_labels_reset(ww_labels *labels, const ww_grid *grid) {
    const ww_allocator *allocator = &grid->host.allocator;
    if (!labels->cells) {
        size_t blocks = grid->cell_count / 64;
        labels->cells = ww_allocate_zeroed(allocator, grid->cell_count + 1, sizeof *labels->cells);
        labels->is_written = ww_allocate_zeroed(allocator, blocks, sizeof *labels->is_written);
        labels->written = ww_allocate(allocator, blocks, sizeof *labels->written);
        if (labels->cells && labels->is_written && labels->written)
            return true;
        ww_labels_release(labels, allocator);
        return false;
    }
    while (labels->written_count) {
        size_t block = labels->written[--labels->written_count];
        labels->is_written[block] = false;
        memset(labels->cells + block * 64, 0, 64 * sizeof *labels->cells);
    }
    return true;
}

void ww_labels_release(ww_labels *labels, const ww_allocator *allocator) {
    ww_release(allocator, labels->cells);
    ww_release(allocator, labels->is_written);
    ww_release(allocator, labels->written);
    *labels = (ww_labels){0};
}

static unsigned entered_by(const void *cells, ww_cell_id cell) {
    return ((const ww_grid_label *)cells)[cell] & WW_LABEL_DIRECTION;
}

bool ww_labels_route(const ww_labels *labels, const ww_grid *grid, ww_point start, ww_point end,
                     ww_points *route) {
    return ww_retrace(grid, start, end, entered_by, labels->cells, route);
}

ww_point ww_labels_closest(const ww_labels *labels, const ww_grid *grid,
                           const ww_grid_goals *goals) {
    ww_grid_closest closest = ww_closest_to(goals);
    for (size_t i = 0; i < labels->written_count; i++) {
        ww_cell_id first = labels->written[i] * 64;
        ww_point at = ww_point_of(grid, first);
        for (int32_t x = 0; x < 64; x++)
            if (labels->cells[first + x])
                ww_update_closest(&closest, (ww_point){at.x + x, at.y});
    }
    return closest.point;
}
