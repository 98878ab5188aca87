#include "formats/table/numbers.h"

#include <math.h>

#include "base/error.h"
#include "text/cells.h"
#include "wendway/grid.h"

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

void ww_survey_cell(ww_mark_survey *survey, ww_span cell, size_t line) {
    bool has_comma = memchr(cell.at, ',', cell.size), commas_group = could_group(cell, ',');
    survey->decimal_point |= memchr(cell.at, '.', cell.size) && !could_group(cell, '.');
    survey->decimal_comma |= has_comma && !commas_group;
    if (commas_group && !survey->unsure_line) {
        survey->unsure = cell;
        survey->unsure_line = line;
    }
}

ww_status ww_choose_grouping(const ww_mark_survey *survey, char *grouping, ww_error *error) {
    bool is_told = survey->decimal_point != survey->decimal_comma;
    *grouping = !is_told ? 0 : survey->decimal_comma ? '.' : survey->unsure_line ? ',' : 0;
    if (is_told || !survey->unsure_line)
        return WW_OK;
    return WW_FAIL(error, WW_BAD_DATA,
                   "line %zu: the comma in '%.*s' may mark thousands or decimals; write costs as "
                   "in 1250 or 1.25",
                   survey->unsure_line, WW_QUOTE(survey->unsure));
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
    if (!cell.size)
        return WW_FAIL(error, WW_BAD_DATA, "the cell is empty; 0 or inf is a wall");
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
