/* Esri's ASCII raster: lines of a keyword and a value, then the cells from the top left, apart by
 * blanks. A row need not be one line. */
#include <math.h>
#include <stdio.h>

#include "formats/grids/grids.h"
#include "formats/table/table.h"
#include "wendway/internal/map_tools.h"

typedef struct esri_grid {
    ww_lines lines;
    int64_t width, height;
    double no_data;
    WW_LIST(double) costs;
} esri_grid;

static bool sniff(ww_span bytes) {
    ww_lines lines = ww_lines_of((ww_span){bytes.at, WW_MIN(bytes.size, 256)});
    ww_span line, key;
    return ww_next_filled_line(&lines, &line) && ww_next_word(&line, &key) &&
           (ww_span_is(key, "ncols") || ww_span_is(key, "nrows"));
}

/* The keywords that place the raster on the earth do not matter to a route. */
static ww_status read_header(esri_grid *grid, ww_error *error) {
    ww_span line;
    for (ww_lines ahead = grid->lines; ww_next_filled_line(&ahead, &line); grid->lines = ahead) {
        ww_span key = ww_take_cell(&line, ' ');
        double value = 0;
        if (ww_parse_dressed_cost(key, 0, &value))
            break;
        int64_t *side = ww_span_is(key, "ncols")   ? &grid->width
                        : ww_span_is(key, "nrows") ? &grid->height
                                                   : NULL;
        if ((side && !ww_parse_integer(ww_trim(line), side)) ||
            (ww_span_is(key, "nodata_value") && !ww_parse_dressed_cost(line, 0, &grid->no_data)))
            return WW_FAIL(error, WW_BAD_DATA, "line %zu: the %.*s '%.*s' is not a number",
                           ahead.number, WW_QUOTE(key), WW_QUOTE(ww_trim(line)));
    }
    if (grid->width < 1 || grid->height < 1)
        return WW_FAIL(error, WW_BAD_DATA, "the header needs a positive ncols and nrows");
    return ww_grid_check_size(grid->width, grid->height, error);
}

/* The extremes of a float are printed with more digits in the header than in the cells. */
static bool is_no_data(const esri_grid *grid, ww_span cell) {
    double value = 0;
    return ww_parse_dressed_cost(cell, 0, &value) &&
           (value == grid->no_data || (isnan(value) && isnan(grid->no_data)) ||
            (fabs(value) > 1e30 && fabs(value / grid->no_data - 1) < 1e-5));
}

static ww_status read_cells(esri_grid *grid, const ww_allocator *allocator, ww_error *error) {
    for (ww_span line; ww_next_filled_line(&grid->lines, &line);)
        for (size_t column = 1; line.size; column++) {
            ww_span cell = ww_take_cell(&line, ' ');
            double cost = WW_WALL;
            if (!is_no_data(grid, cell) && ww_parse_cost(cell, 0, &cost, error) != WW_OK) {
                ww_error_prefix(error, "line %zu, column %zu", grid->lines.number, column);
                return WW_BAD_DATA;
            }
            if (!WW_APPEND(allocator, &grid->costs, cost))
                return ww_fail_memory(error);
        }
    if ((int64_t)grid->costs.count == grid->width * grid->height)
        return WW_OK;
    return WW_FAIL(error, WW_BAD_DATA, "the header promises %lldx%lld cells, and there are %zu",
                   (long long)grid->width, (long long)grid->height, grid->costs.count);
}

static ww_status read_map(ww_span bytes, const ww_read_options *options, ww_map *map,
                          ww_error *error) {
    (void)options;
    esri_grid grid = {.lines = ww_lines_of(bytes), .no_data = -9999};
    WW_TRY(read_header(&grid, error));
    map->width = (int32_t)grid.width;
    map->height = (int32_t)grid.height;
    snprintf(map->walls, sizeof map->walls, "NODATA and 0");
    ww_status status = read_cells(&grid, &map->host.allocator, error);
    if (status == WW_OK)
        status = ww_adopt_costs(map, grid.costs.items, error);
    ww_release(&map->host.allocator, grid.costs.items);
    return status;
}

const ww_format ww_esri_format = {.name = "esri", .sniff = sniff, .read = read_map};
