/* Reading a table's numbers, with either decimal mark and with grouped thousands. */
#include <math.h>

#include "formats/table/table.h"

/* Whether `mark` could part the thousands of this number, as in "12,500" or "1,000,000.5". */
static bool could_group(ww_span cell, char mark) {
    ww_span rest = ww_strip(cell, WW_DIGITS, "");
    size_t leading = cell.size - rest.size;
    if (leading < 1 || leading > 3 || cell.at[0] == '0' || !rest.size || rest.at[0] != mark)
        return false;
    while (rest.size && rest.at[0] == mark) {
        ww_span after = ww_strip(ww_span_after(rest, 1), WW_DIGITS, "");
        if (rest.size - after.size != 4)
            return false;
        rest = after;
    }
    return !rest.size || ww_is_one_of(rest.at[0], ".,");
}

/* Some cell must show which mark is the decimal one, if any cell is like "1,250". */
ww_status ww_find_grouping(const ww_sheet *sheet, ww_cell_layout *layout, ww_error *error) {
    const ww_sheet_row *rows = sheet->rows.items, *end = rows + sheet->rows.count, *unsure = NULL;
    char sign = layout->separator == ',' ? '"' : ',';
    bool has_commas = false, decimal_point = false, decimal_comma = false;
    ww_span example = {0};
    for (const ww_sheet_row *row = rows; row < end; row++)
        has_commas |= memchr(row->text.at, sign, row->text.size) != NULL;
    for (const ww_sheet_row *row = rows; has_commas && row < end; row++)
        for (ww_span rest = row->text; rest.size;) {
            ww_span cell = ww_bare_cell(ww_take_cell(&rest, layout->separator));
            decimal_point |= memchr(cell.at, '.', cell.size) && !could_group(cell, '.');
            decimal_comma |= memchr(cell.at, ',', cell.size) && !could_group(cell, ',');
            example = unsure ? example : cell;
            unsure = !unsure && could_group(cell, ',') ? row : unsure;
        }
    layout->grouping = decimal_point == decimal_comma ? 0 : decimal_point ? ',' : '.';
    if (layout->grouping || !unsure)
        return WW_OK;
    return WW_FAIL(error, WW_BAD_DATA,
                   "line %zu: the comma in '%.*s' may mark thousands or decimals; write costs as "
                   "in 1250 or 1.25",
                   unsure->line, WW_QUOTE(example));
}

bool ww_parse_dressed_cost(ww_span cell, char grouping, double *cost) {
    cell = ww_bare_cell(cell);
    if (ww_span_is(cell, "wall") || ww_span_is(cell, "∞")) {
        *cost = INFINITY;
        return true;
    }
    char copy[64];
    size_t size = 0;
    if (cell.size > sizeof copy)
        return false;
    for (size_t i = 0; i < cell.size; i++)
        if (!grouping || cell.at[i] != grouping)
            copy[size++] = cell.at[i] == ',' ? '.' : cell.at[i];
    return ww_parse_number((ww_span){copy, size}, cost);
}

ww_status ww_parse_cost(ww_span cell, char grouping, double *cost, ww_error *error) {
    if ((grouping || !ww_parse_number(cell, cost)) && !ww_parse_dressed_cost(cell, grouping, cost))
        return WW_FAIL(error, WW_BAD_DATA, "'%.*s' is not a number", WW_QUOTE(cell));
    const char *fault = isnan(*cost)                                ? "not a number"
                        : *cost < 0                                 ? "negative"
                        : *cost > WW_GRID_MAX_COST && !isinf(*cost) ? "above 1e100"
                                                                    : NULL;
    if (fault)
        return WW_FAIL(error, WW_BAD_DATA, "the cost '%.*s' is %s; 0 or inf is a wall",
                       WW_QUOTE(cell), fault);
    return WW_OK;
}
