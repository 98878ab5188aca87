/* Cost fields that count rooms. */
#include "base/element.h"
#include "base/options.h"
#include "grid/rooms/rooms.h"

static ww_status append_masked(const ww_grid *grid, const ww_raster *mask, ww_points *cells,
                               ww_error *error) {
    const ww_array *rooms = &mask->layer;
    if (!ww_element_is_valid(rooms->element) || mask->depth || rooms->width != grid->width / 2 ||
        rooms->height != grid->height / 2)
        return WW_FAIL(error, WW_BAD_ARGUMENT,
                       "the mask of sources must have a number for each room");
    for (ww_point room = {0, 0}; room.y < rooms->height; room.y++) {
        for (room.x = 0; room.x < rooms->width; room.x++) {
            const char *row = ww_raster_row(mask, room.y);
            double item;
            ww_read_elements(row + room.x * rooms->x_stride, rooms->element, 0, 1, &item);
            if (item != 0)
                WW_TRY(ww_append_cells(grid, &room, 1, NULL, cells, error));
        }
    }
    return WW_OK;
}

static ww_status spread_in_rooms(const ww_grid *grid, const ww_point *sources, size_t source_count,
                                 ww_field_options options, ww_cell_field **field, ww_error *error) {
    WW_TRY(ww_check_room_movement(grid, &options.movement, error));
    ww_points cells = {0}, avoid = {0};
    ww_status status = ww_append_cells(grid, sources, source_count, "the source", &cells, error);
    if (status == WW_OK && options.source_mask)
        status = append_masked(grid, options.source_mask, &cells, error);
    if (status == WW_OK)
        status = ww_append_cells(grid, options.avoid, options.avoid_count, "in `avoid`, the room",
                                 &avoid, error);
    options.max_cost *= 2;
    options.avoid = avoid.items;
    options.source_mask = NULL;
    if (status == WW_OK)
        status = ww_cells_cost_field(grid, cells.items, cells.count, &options, field, error);
    ww_release(&grid->host.allocator, cells.items);
    ww_release(&grid->host.allocator, avoid.items);
    return status;
}

ww_status ww_grid_cost_field(const ww_grid *grid, const ww_point *sources, size_t source_count,
                             const ww_field_options *options, ww_field *field, ww_error *error) {
    int32_t scale = grid->rooms ? 2 : 1;
    *field = (ww_field){grid->width / scale, grid->height / scale, grid->rooms, NULL,
                        grid->host.allocator};
    if (!grid->rooms)
        return ww_cells_cost_field(grid, sources, source_count, options, &field->cells, error);
    WW_TRY(ww_field_options_check(options, error));
    return spread_in_rooms(grid, sources, source_count, options ? *options : ww_field_defaults(),
                           &field->cells, error);
}

void ww_field_release(ww_field *field) {
    if (!field)
        return;
    ww_cell_field_destroy(field->cells);
    *field = (ww_field){0};
}

static ww_point cell_of(const ww_field *field, ww_point point) {
    return field->rooms ? (ww_point){ww_room_centre(point.x), ww_room_centre(point.y)} : point;
}

double ww_field_cost(const ww_field *field, ww_point point) {
    return ww_cell_field_cost(field->cells, cell_of(field, point)) / (field->rooms ? 2 : 1);
}

void ww_field_row_costs(const ww_field *field, int32_t y, double *costs) {
    if (!field->rooms)
        ww_cell_field_row_costs(field->cells, y, costs);
    for (int32_t x = 0; field->rooms && x < field->width; x++)
        costs[x] = ww_field_cost(field, (ww_point){x, y});
}

bool ww_field_next(const ww_field *field, ww_point point, ww_point *next) {
    ww_point cell = cell_of(field, point);
    if (!ww_cell_field_next(field->cells, cell, next))
        return false;
    if (field->rooms)
        *next = (ww_point){point.x + next->x - cell.x, point.y + next->y - cell.y};
    return true;
}

ww_status ww_field_sources(const ww_field *field, int32_t *winners, ww_error *error) {
    size_t columns = 2 * (size_t)field->width + 1, rows = 2 * (size_t)field->height + 1;
    int32_t *cells =
        field->rooms ? ww_allocate(&field->allocator, columns * rows, sizeof *cells) : winners;
    if (!cells)
        return ww_fail_memory(error);
    ww_cell_field_sources(field->cells, cells);
    if (!field->rooms)
        return WW_OK;
    for (size_t y = 1; y < rows; y += 2)
        for (size_t x = 1; x < columns; x += 2)
            *winners++ = cells[y * columns + x];
    ww_release(&field->allocator, cells);
    return WW_OK;
}

ww_field_summary ww_field_summarize(const ww_field *field) {
    if (!field->rooms)
        return ww_cell_field_summarize(field->cells);
    ww_field_summary summary = {.width = field->width, .height = field->height};
    for (int32_t y = 0; y < field->height; y++) {
        for (int32_t x = 0; x < field->width; x++) {
            double cost = ww_field_cost(field, (ww_point){x, y});
            if (isinf(cost))
                continue;
            summary.reached++;
            summary.farthest = WW_MAX(summary.farthest, cost);
        }
    }
    return summary;
}
