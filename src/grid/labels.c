#include "grid/labels.h"

static bool allocate_labels(ww_labels *labels, const ww_grid *grid) {
    const ww_allocator *allocator = &grid->host.allocator;
    size_t blocks = grid->cell_count / 64;
    labels->cells = ww_allocate_zeroed(allocator, grid->cell_count + 1, sizeof *labels->cells);
    labels->is_written = ww_allocate_zeroed(allocator, blocks, sizeof *labels->is_written);
    labels->written = ww_allocate(allocator, blocks, sizeof *labels->written);
    if (labels->cells && labels->is_written && labels->written)
        return true;
    ww_labels_release(labels, allocator);
    return false;
}

bool ww_labels_reset(ww_labels *labels, const ww_grid *grid) {
    if (!labels->cells && !allocate_labels(labels, grid))
        return false;
    while (labels->written_count) {
        size_t block = labels->written[--labels->written_count];
        labels->is_written[block] = false;
        memset(labels->cells + block * 64, 0, 64 * sizeof *labels->cells);
    }
    if (grid->links && !labels->link_parents)
        labels->link_parents =
            ww_allocate(&grid->host.allocator, grid->cell_count, sizeof *labels->link_parents);
    return !grid->links || labels->link_parents;
}

void ww_labels_release(ww_labels *labels, const ww_allocator *allocator) {
    ww_release(allocator, labels->cells);
    ww_release(allocator, labels->link_parents);
    ww_release(allocator, labels->is_written);
    ww_release(allocator, labels->written);
    *labels = (ww_labels){0};
}

/* Appends the cells after `cell` on its way to a source. */
static bool append_parents(const ww_steps *steps, const ww_labels *labels, ww_cell_id cell,
                           ww_points *route, bool *took_link) {
    while (!ww_label_is_source(labels->cells[cell])) {
        *took_link |= (labels->cells[cell] & WW_LABEL_DIRECTION) == WW_BY_LINK;
        cell = ww_parent_of(labels, steps->offsets, cell);
        if (!WW_APPEND(&steps->grid->host.allocator, route, ww_point_of(steps->grid, cell)))
            return false;
    }
    return true;
}

bool ww_labels_route(const ww_steps *steps, const ww_labels *forward, ww_cell_id cell,
                     const ww_labels *backward, ww_points *route, bool *every_cell) {
    const ww_grid *grid = steps->grid;
    *every_cell = grid->depth || steps->movement.hex;
    if (!WW_APPEND(&grid->host.allocator, route, ww_point_of(grid, cell)) ||
        !append_parents(steps, forward, cell, route, every_cell))
        return false;
    ww_reverse_route(route);
    if (backward && !append_parents(steps, backward, cell, route, every_cell))
        return false;
    if (!*every_cell)
        ww_keep_turning_points(route);
    return true;
}

ww_cell_id ww_labels_closest(const ww_labels *labels, const ww_grid *grid,
                             const ww_grid_goals *goals) {
    ww_grid_closest closest = ww_closest_to(goals);
    for (size_t i = 0; i < labels->written_count; i++) {
        ww_cell_id first = labels->written[i] * 64;
        ww_point at = ww_point_of(grid, first);
        for (int32_t x = 0; x < 64; x++)
            if (labels->cells[first + x])
                ww_update_closest(&closest, (ww_point){at.x + x, at.y});
    }
    return ww_cell_at(grid, closest.point);
}
