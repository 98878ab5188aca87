/* The message for a maze or table with characters that mean nothing. */
#include <math.h>

#include "formats/grids/map_rows.h"

/* A map has few kinds of cell. A file with more unknown ones is something else, such as a program.
 */
enum { MOST_KINDS = 12 };

typedef struct census {
    size_t counts[256];
    uint8_t unknown[256]; /* in order of appearance */
    size_t kinds;
    bool has_mark[WW_GOAL_MARK + 1];
} census;

static bool is_unknown(const ww_symbol_table *table, uint8_t symbol) {
    return isnan(table->costs[symbol]) && table->characters[symbol] > ' ' &&
           symbol != WW_BAD_SYMBOL;
}

static void take_census(const ww_map *map, census *found) {
    const ww_symbol_table *table = map->symbol_table;
    for (size_t i = 0; i < (size_t)map->width * (size_t)map->height; i++) {
        uint8_t symbol = table->symbols[i];
        if (!found->counts[symbol]++ && is_unknown(table, symbol))
            found->unknown[found->kinds++] = symbol;
        found->has_mark[table->marks[symbol]] = true;
    }
}

/* A character that occurs once may be a mark that the map lacks. */
static const char *likely_meaning(census *found, uint8_t symbol) {
    for (int role = WW_START_MARK; found->counts[symbol] == 1 && role <= WW_GOAL_MARK; role++)
        if (!found->has_mark[role]) {
            found->has_mark[role] = true;
            return role == WW_START_MARK ? "start" : "goal";
        }
    return "wall";
}

ww_status ww_fail_unknown_symbols(const ww_map *map, uint8_t first, size_t line, size_t column,
                                  ww_error *error) {
    const ww_symbol_table *table = map->symbol_table;
    census found = {0};
    take_census(map, &found);
    if (found.kinds < 2 || !is_unknown(table, first))
        return ww_fail_character(table, table->characters[first], line, column, error);
    ww_printer text = {0};
    ww_printf(&text, "line %zu, column %zu: unknown character '", line, column);
    ww_print_character(&text, table->characters[first]);
    ww_printf(&text, "', and %zu more; ", found.kinds - 1);
    if (found.kinds > MOST_KINDS)
        return WW_FAIL(error, WW_BAD_DATA,
                       "%.*sthis is no map, unless `costs` says what each of them means",
                       (int)text.used, text.buffer);
    ww_print(&text, "give each a cost, wall, start or goal, as in `costs=");
    for (size_t i = 0; i < found.kinds; i++) {
        ww_print_character(&text, table->characters[found.unknown[i]]);
        ww_printf(&text, "=%s%c", likely_meaning(&found, found.unknown[i]),
                  i + 1 < found.kinds ? ',' : '`');
    }
    return WW_FAIL(error, WW_BAD_DATA, "%.*s", (int)text.used, text.buffer);
}
