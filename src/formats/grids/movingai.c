/* The maps of the Moving AI grid benchmarks (Sturtevant 2012): a header, then a letter a cell. */
#include <math.h>
#include <string.h>

#include "formats/grids/grids.h"
#include "map/symbol_table.h"
#include "wendway/internal/map_tools.h"

enum { MOST_HEADER_LINES = 12 };

typedef struct header {
    int64_t width, height;
    ww_skipped_lines title;
} header;

static bool sniff(ww_span bytes) {
    ww_lines lines = ww_lines_of((ww_span){bytes.at, WW_MIN(bytes.size, 4096)});
    ww_span line, key, value;
    int sizes = 0;
    for (int i = 0; i < MOST_HEADER_LINES && ww_next_filled_line(&lines, &line); i++) {
        if (!ww_next_word(&line, &key) || !ww_next_word(&line, &value))
            continue;
        sizes += ww_span_is(key, "width") || ww_span_is(key, "height");
        if (sizes == 2 || (ww_span_is(key, "type") && ww_span_is(value, "octile")))
            return true;
    }
    return false;
}

static ww_status read_header(ww_lines *lines, header *size, ww_error *error) {
    ww_span line, key, value;
    for (int i = 0; i < MOST_HEADER_LINES && ww_next_filled_line(lines, &line); i++) {
        ww_span whole = line;
        ww_next_word(&line, &key);
        bool has_value = ww_next_word(&line, &value);
        int64_t *side = ww_span_is(key, "width")    ? &size->width
                        : ww_span_is(key, "height") ? &size->height
                                                    : NULL;
        if (side && (!ww_parse_integer(value, side) || *side < 1))
            return WW_FAIL(error, WW_BAD_DATA, "line %zu: the %.*s '%.*s' is not a positive number",
                           lines->number, WW_QUOTE(key), WW_QUOTE(value));
        if (ww_span_is(key, "map") && !has_value && size->width && size->height)
            return ww_grid_check_size(size->width, size->height, error);
        if (!side && !ww_span_is(key, "type"))
            ww_skip_line(&size->title, lines->number, whole);
    }
    return WW_FAIL(error, WW_BAD_DATA, "the header lacks its '%s' line",
                   !size->height  ? "height"
                   : !size->width ? "width"
                                  : "map");
}

static ww_status check_row(const ww_symbol_table *symbol_table, ww_span row, const bool known[256],
                           const ww_lines *lines, int64_t width, ww_error *error) {
    bool all_known = true;
    for (size_t x = 0; x < row.size; x++)
        all_known &= known[(uint8_t)row.at[x]];
    for (ww_span rest = row; !all_known; rest = ww_span_after(rest, 1)) {
        size_t column = row.size - rest.size + 1;
        if (!known[(uint8_t)rest.at[0]])
            return ww_fail_character(symbol_table, ww_next_character(&rest), lines->number, column,
                                     error);
    }
    if ((int64_t)row.size != width)
        return WW_FAIL(error, WW_BAD_DATA, "line %zu: the row has %zu cells, but the width is %lld",
                       lines->number, row.size, (long long)width);
    return WW_OK;
}

/* Before any memory is taken on the header's word. */
static ww_status check_rows(ww_lines lines, header size, const ww_symbol_table *symbol_table,
                            ww_error *error) {
    bool known[256] = {0};
    for (int symbol = 0; symbol < 128; symbol++)
        known[symbol] = !isnan(symbol_table->costs[symbol]);
    ww_span row;
    for (int64_t y = 0; y < size.height; y++) {
        if (!ww_next_filled_line(&lines, &row))
            return WW_FAIL(error, WW_BAD_DATA, "line %zu: the file ends after %lld of %lld rows",
                           lines.number, (long long)y, (long long)size.height);
        WW_TRY(check_row(symbol_table, row, known, &lines, size.width, error));
    }
    if (ww_next_filled_line(&lines, &row) && known[(uint8_t)row.at[0]] &&
        known[(uint8_t)row.at[row.size / 2]])
        return WW_FAIL(error, WW_BAD_DATA, "line %zu: more rows than the height of %lld",
                       lines.number, (long long)size.height);
    return WW_OK;
}

static ww_status read_map(ww_span bytes, const ww_read_options *options, ww_map *map,
                          ww_error *error) {
    WW_TRY(ww_symbol_table_create(map, error));
    ww_symbol_table *symbol_table = map->symbol_table;
    symbol_table->wall = '@';
    symbol_table->floor = '.';
    ww_define_symbols(symbol_table, ".GS", 1);
    ww_define_symbols(symbol_table, "@OTW", WW_WALL);
    WW_TRY(ww_apply_legend(symbol_table, options->costs, error));

    ww_lines lines = ww_lines_of(bytes);
    header size = {0};
    WW_TRY(read_header(&lines, &size, error));
    WW_TRY(check_rows(lines, size, symbol_table, error));
    WW_TRY(ww_allocate_symbols(map, size.width, size.height, error));
    ww_span row;
    for (int64_t y = 0; y < size.height && ww_next_filled_line(&lines, &row); y++)
        memcpy(symbol_table->symbols + y * size.width, row.at, row.size);
    ww_skipped_lines note = {0};
    while (ww_next_filled_line(&lines, &row))
        ww_skip_line(&note, lines.number, row);
    ww_warn_of_skipped(options, size.title, "title");
    ww_warn_of_skipped(options, note, "note");
    map->neighbors = 8;
    ww_describe_walls(map, NULL);
    return ww_build_grid_from_symbols(map, size.width, size.height, false, error);
}

/* A map that came from this format keeps its trees, water and swamps. */
static char letter_for(const ww_map *map, ww_point cell, bool keeps_letters) {
    double cost = ww_grid_cost(map->grid, cell);
    const char *letters = cost == WW_WALL ? "@OTW" : ".GS";
    const char *own =
        keeps_letters ? strchr(letters, (int)ww_terrain_character(map, cell, cost)) : NULL;
    return own ? *own : letters[0];
}

static ww_status write_map(const ww_map *map, ww_printer *out, ww_error *error) {
    WW_TRY(ww_require_plain_grid(map, "movingai", error));
    int32_t width = ww_grid_width(map->grid), height = ww_grid_height(map->grid);
    bool keeps_letters = strcmp(map->format, "movingai") == 0;
    ww_printf(out, "type octile\nheight %d\nwidth %d\nmap\n", height, width);
    for (int32_t y = 0; y < height && !out->failed; y++) {
        for (int32_t x = 0; x < width; x++)
            ww_print_character(out, letter_for(map, (ww_point){x, y}, keeps_letters));
        ww_print(out, "\n");
    }
    return WW_OK;
}

const ww_format ww_movingai_format = {
    .name = "movingai",
    .extension = ".map",
    .has_legend = true,
    .sniff = sniff,
    .read = read_map,
    .write = write_map,
};
