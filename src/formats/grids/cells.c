/* The rows of a text maze or a table, cell by cell. Each cell becomes a symbol for the legend. */
#include <math.h>

#include "formats/grids/grids.h"
#include "formats/table/table.h"

typedef struct cell_reader {
    const ww_sheet *sheet;
    ww_cell_layout layout;
    size_t width, height;
    WW_LIST(double) numbers; /* one for each WW_NUMBER_SYMBOL, in order */
} cell_reader;

static size_t row_y(const cell_reader *in, size_t index) {
    const ww_sheet_row *rows = in->sheet->rows.items;
    return in->layout.keeps_blank_rows ? rows[index].line - rows[0].line : index;
}

static size_t column_of(const cell_reader *in, size_t x) {
    return 1 + in->layout.first_column + (in->layout.is_spaced ? 2 * x : x);
}

static size_t count_cells(const cell_reader *in, ww_span row) {
    if (in->layout.separator)
        return ww_count_cells(ww_strip(row, "", " \t,;"), in->layout.separator);
    return (ww_count_characters(row) + in->layout.is_spaced) >> in->layout.is_spaced;
}

static ww_span next_cell(const cell_reader *in, ww_span *rest) {
    if (in->layout.separator)
        return ww_bare_cell(ww_take_cell(rest, in->layout.separator));
    ww_span cell = *rest;
    ww_next_character(rest);
    cell.size -= rest->size;
    ww_span after = *rest;
    if (after.size && (ww_next_character(&after) == WW_VARIATION_SELECTOR || in->layout.is_spaced))
        *rest = after;
    return cell;
}

static ww_status read_cell(cell_reader *in, ww_span cell, uint8_t *symbol, ww_error *error) {
    ww_map *map = in->sheet->map;
    if (cell.size && (!in->sheet->is_table || (cell.at[0] & 0x80 && !ww_span_is(cell, "∞")))) {
        int found = ww_intern_symbol(map->symbol_table, ww_next_character(&cell));
        *symbol = (uint8_t)found;
        return found < 0 ? WW_FAIL(error, WW_TOO_LARGE, "too many different characters") : WW_OK;
    }
    *symbol = cell.size ? (uint8_t)cell.at[0] : ' ';
    if (cell.size <= 1)
        return WW_OK;
    double cost = 0;
    WW_TRY(ww_parse_cost(cell, in->layout.grouping, &cost, error));
    bool is_digit = cost <= 9 && cost == (int)cost; /* as "1.0" is */
    *symbol = is_digit ? (uint8_t)('0' + (int)cost) : WW_NUMBER_SYMBOL;
    return is_digit || WW_APPEND(&map->host.allocator, &in->numbers, cost) ? WW_OK
                                                                           : ww_fail_memory(error);
}

/* Sets `*count` to the number of the row's cells. */
static ww_status read_row(cell_reader *in, const ww_sheet_row *row, uint8_t *symbols, size_t *count,
                          ww_error *error) {
    ww_span rest = in->layout.separator ? ww_strip(row->text, "", " \t,;") : row->text;
    if (!in->layout.separator && count_cells(in, rest) == rest.size) {
        for (size_t x = 0; x < rest.size; x++)
            symbols[x] = WW_MIN((uint8_t)rest.at[x], WW_BAD_SYMBOL);
        *count = rest.size;
        return WW_OK;
    }
    for (*count = 0; rest.size && *count < in->width; ++*count) {
        ww_status status = read_cell(in, next_cell(in, &rest), &symbols[*count], error);
        if (status != WW_OK) {
            ww_error_prefix(error, "line %zu, column %zu", row->line, column_of(in, *count));
            return status;
        }
    }
    *count += count_cells(in, rest);
    return WW_OK;
}

/* Editors strip trailing spaces, so a short row is filled with them. But in a table, or a maze with
 * no spaces that spells its floor in another way, the row was cut: that fills in `ragged`. */
static ww_status read_rows(cell_reader *in, ww_error *ragged, ww_error *error) {
    const ww_sheet *sheet = in->sheet;
    const ww_sheet_row *rows = sheet->rows.items;
    for (size_t i = 0; i < (sheet->is_table ? 1 : sheet->rows.count); i++) {
        size_t cells = count_cells(in, rows[i].text);
        in->width = WW_MAX(in->width, cells);
    }
    in->height = row_y(in, sheet->rows.count - 1) + 1;
    WW_TRY(ww_sheet_allocate(sheet, in->width, in->height, error));
    memset(sheet->map->symbol_table->symbols, ' ', in->width * in->height);
    bool has_spaces = false, spells_floor = false;
    for (size_t i = 0, first = 0, cells = 0; i < sheet->rows.count; i++) {
        uint8_t *symbols = sheet->map->symbol_table->symbols + row_y(in, i) * in->width;
        WW_TRY(read_row(in, &rows[i], symbols, i ? &cells : &first, error));
        if (i && cells != first && !ragged->status)
            ww_error_set(ragged, WW_BAD_DATA,
                         "line %zu: a ragged row of %zu cells; line %zu has %zu", rows[i].line,
                         cells, rows[0].line, first);
        has_spaces |= memchr(symbols, ' ', WW_MIN(i ? cells : first, in->width)) != NULL;
        spells_floor |= memchr(symbols, '.', in->width) || ww_is_digit((char)symbols[0]);
    }
    if (!sheet->is_table && (has_spaces || !spells_floor))
        ragged->status = WW_OK;
    return WW_OK;
}

/* A spreadsheet's margin, and in a table any other column that is empty throughout. */
static void drop_empty_columns(cell_reader *in) {
    uint8_t *symbols = in->sheet->map->symbol_table->symbols;
    size_t kept = 0;
    for (size_t x = 0; x < in->width; x++) {
        size_t y = 0;
        while (y < in->height && symbols[y * in->width + x] == ' ')
            y++;
        bool drops =
            y == in->height && (in->sheet->is_table ? y > 1 : !kept && !in->sheet->is_list);
        for (y = 0; !drops && kept < x && y < in->height; y++)
            symbols[y * in->width + kept] = symbols[y * in->width + x];
        in->layout.first_column += drops && !kept;
        kept += !drops;
    }
    for (size_t y = 1; kept < in->width && y < in->height; y++)
        memmove(symbols + y * kept, symbols + y * in->width, kept);
    in->width = kept;
}

/* Records the marks, and fails at the first character that means nothing. */
static ww_status read_marks(const cell_reader *in, ww_error *error) {
    ww_map *map = in->sheet->map;
    bool is_plain[256];
    for (int symbol = 0; symbol < 256; symbol++)
        is_plain[symbol] =
            !isnan(map->symbol_table->costs[symbol]) && !map->symbol_table->marks[symbol];
    for (size_t i = 0, width = in->width; i < in->sheet->rows.count; i++) {
        const uint8_t *row = map->symbol_table->symbols + row_y(in, i) * width;
        for (size_t x = 0, line = in->sheet->rows.items[i].line; x < width; x++) {
            if (WW_LIKELY(is_plain[row[x]]))
                continue;
            if (!map->symbol_table->marks[row[x]])
                return ww_fail_unknown_symbols(map, row[x], line, column_of(in, x), error);
            WW_TRY(ww_add_mark(map, row[x], (ww_point){(int32_t)x, (int32_t)row_y(in, i)}, line,
                               column_of(in, x), error));
        }
    }
    return WW_OK;
}

/* Spreads the numbers out among the legend's costs, in place and so from the end. */
static ww_status build_grid(cell_reader *in, ww_map *map, ww_error *error) {
    if (!in->numbers.count)
        return ww_build_grid_from_symbols(map, map->width, map->height, false, error);
    if (!WW_RESERVE(&map->host.allocator, &in->numbers, in->width * in->height))
        return ww_fail_memory(error);
    double *costs = in->numbers.items;
    for (size_t i = in->width * in->height, left = in->numbers.count; i-- > 0;) {
        uint8_t symbol = map->symbol_table->symbols[i];
        costs[i] = symbol == WW_NUMBER_SYMBOL ? costs[--left] : map->symbol_table->costs[symbol];
    }
    return ww_adopt_costs(map, costs, error);
}

/* A mistake at one place is reported first, and with it any doubt about the whole legend. */
static ww_status read_map(cell_reader *in, ww_map *map, ww_error *error) {
    ww_error ragged = {0}, doubt = {0}, mistake = {0};
    WW_TRY(read_rows(in, &ragged, error));
    if (in->layout.separator)
        drop_empty_columns(in);
    map->width = (int32_t)in->width;
    map->height = (int32_t)in->height;
    bool is_sure = ww_complete_legend(in->sheet, &doubt) == WW_OK;
    if ((!ragged.status || !in->layout.separator) && read_marks(in, &mistake) != WW_OK)
        return WW_FAIL(error, mistake.status, "%s%s%s", mistake.message, is_sure ? "" : ". Also, ",
                       doubt.message);
    if (ragged.status || !is_sure)
        return WW_FAIL(error, WW_BAD_DATA, "%s", ragged.status ? ragged.message : doubt.message);
    return build_grid(in, map, error);
}

ww_status ww_read_cells(const ww_sheet *sheet, ww_cell_layout layout, ww_error *error) {
    cell_reader in = {.sheet = sheet, .layout = layout};
    ww_status status = read_map(&in, sheet->map, error);
    ww_release(&sheet->map->host.allocator, in.numbers.items);
    return status;
}
