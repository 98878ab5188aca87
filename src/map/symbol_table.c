#include "map/symbol_table.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "wendway/internal/map_tools.h"
#include "wendway/internal/printer.h"

/* Past this many cells the symbols would outweigh the grid, and nobody reads such a map by eye. */
#define MOST_SYMBOLS_KEPT (1 << 24)

ww_status ww_symbol_table_create(ww_map *map, ww_error *error) {
    ww_symbol_table *symbol_table = ww_allocate(&map->host.allocator, 1, sizeof *symbol_table);
    if (!symbol_table)
        return ww_fail_memory(error);
    *symbol_table = (ww_symbol_table){
        .symbol_count = WW_NUMBER_SYMBOL + 1, .wall = '#', .floor = ' ', .start = 'S', .goal = 'G'};
    for (uint32_t symbol = 0; symbol < 256; symbol++) {
        symbol_table->characters[symbol] = symbol;
        symbol_table->costs[symbol] = NAN;
    }
    symbol_table->characters[WW_BAD_SYMBOL] = WW_BAD_CHARACTER;
    symbol_table->characters[WW_NUMBER_SYMBOL] = 0;
    map->symbol_table = symbol_table;
    return WW_OK;
}

int ww_find_symbol(const ww_symbol_table *symbol_table, uint32_t character) {
    if (character < 128)
        return (int)character;
    for (int symbol = 128; symbol < symbol_table->symbol_count; symbol++)
        if (symbol_table->characters[symbol] == character)
            return symbol;
    return -1;
}

int ww_intern_symbol(ww_symbol_table *symbol_table, uint32_t character) {
    int symbol = ww_find_symbol(symbol_table, character);
    if (symbol >= 0 || symbol_table->symbol_count == 256)
        return symbol;
    symbol_table->characters[symbol_table->symbol_count] = character;
    return symbol_table->symbol_count++;
}

void ww_define_symbols(ww_symbol_table *symbol_table, const char *characters, double cost) {
    for (ww_span rest = {characters, strlen(characters)}; rest.size;) {
        int symbol = ww_intern_symbol(symbol_table, ww_next_character(&rest));
        if (symbol >= 0)
            symbol_table->costs[symbol] = cost;
    }
}

void ww_define_mark(ww_symbol_table *symbol_table, int symbol, ww_mark_role role) {
    symbol_table->marks[symbol] = (uint8_t)role;
    if (isnan(symbol_table->costs[symbol]))
        symbol_table->costs[symbol] = 1;
}

bool ww_is_among(uint32_t character, const char *characters) {
    if (character < 128)
        return character && strchr(characters, (int)character);
    for (ww_span rest = {characters, strlen(characters)}; rest.size;)
        if (ww_next_character(&rest) == character)
            return true;
    return false;
}

bool ww_has_meaning(const ww_symbol_table *symbol_table, uint32_t character) {
    int symbol = symbol_table ? ww_find_symbol(symbol_table, character) : -1;
    return symbol >= 0 && !isnan(symbol_table->costs[symbol]);
}

ww_mark_role ww_usual_role(uint32_t character) {
    return ww_is_among(character, WW_START_MARKS)  ? WW_START_MARK
           : ww_is_among(character, WW_GOAL_MARKS) ? WW_GOAL_MARK
                                                   : WW_NO_MARK;
}

ww_status ww_add_mark(ww_map *map, uint8_t symbol, ww_point point, size_t line, size_t column,
                      ww_error *error) {
    ww_symbol_table *symbol_table = map->symbol_table;
    if (!symbol_table->marks[symbol])
        return ww_fail_character(symbol_table, symbol_table->characters[symbol], line, column,
                                 error);
    if (symbol_table->marks[symbol] == WW_GOAL_MARK) {
        symbol_table->goal = symbol;
        return ww_map_add_goal(map, point, error);
    }
    if (map->has_start)
        return WW_FAIL(error, WW_BAD_DATA,
                       "line %zu, column %zu: a second start; the first is at %d,%d", line, column,
                       map->start.x, map->start.y);
    symbol_table->start = symbol;
    return ww_map_set_start(map, point, error);
}

ww_status ww_add_usual_mark(ww_map *map, uint32_t character, ww_point point, size_t line,
                            size_t column, ww_error *error) {
    int symbol = ww_intern_symbol(map->symbol_table, character);
    ww_define_mark(map->symbol_table, symbol, ww_usual_role(character));
    return ww_add_mark(map, (uint8_t)symbol, point, line, column, error);
}

/* An entry is one character, '=' and a meaning. Spaces may stand around each, and a lone space is
 * the character. */
static bool apply_entry(ww_symbol_table *symbol_table, ww_span entry) {
    const char *sign = entry.size > 1 ? memchr(entry.at + 1, '=', entry.size - 1) : NULL;
    if (!sign)
        return false;
    size_t key_size = (size_t)(sign - entry.at);
    ww_span key = ww_trim((ww_span){entry.at, key_size});
    ww_span value = ww_trim(ww_span_after(entry, key_size + 1));
    int symbol = key.size ? ww_intern_symbol(symbol_table, ww_next_character(&key)) : ' ';
    double cost = WW_WALL;
    if (symbol < 0 || key.size)
        return false;
    if (ww_span_is(value, "start") || ww_span_is(value, "goal")) {
        ww_define_mark(symbol_table, symbol,
                       ww_span_is(value, "goal") ? WW_GOAL_MARK : WW_START_MARK);
        return true;
    }
    if (!ww_span_is(value, "wall") && !ww_parse_number(value, &cost))
        return false;
    symbol_table->costs[symbol] = isinf(cost) ? WW_WALL : cost;
    return cost >= 0 && (cost <= WW_GRID_MAX_COST || isinf(cost));
}

ww_status ww_apply_legend(ww_symbol_table *symbol_table, const char *legend, ww_error *error) {
    while (legend && *legend) {
        ww_span entry = {legend, 1 + strcspn(legend + 1, ",;")}; /* the character may be a comma */
        if (ww_trim(entry).size && !apply_entry(symbol_table, entry))
            return WW_FAIL(error, WW_BAD_ARGUMENT,
                           "in the costs, '%.*s' should be one character, '=', and a positive "
                           "number, 'wall', 'start' or 'goal'",
                           WW_QUOTE(entry));
        legend += entry.size + (legend[entry.size] != 0);
    }
    return WW_OK;
}

ww_status ww_allocate_symbols(ww_map *map, int64_t width, int64_t height, ww_error *error) {
    WW_TRY(ww_grid_check_size(width, height, error));
    map->symbol_table->symbols = ww_allocate(&map->host.allocator, (size_t)width, (size_t)height);
    return map->symbol_table->symbols ? WW_OK : ww_fail_memory(error);
}

ww_status ww_build_grid_from_symbols(ww_map *map, int64_t width, int64_t height, bool rooms,
                                     ww_error *error) {
    ww_symbol_table *symbol_table = map->symbol_table;
    ww_array symbols = {symbol_table->symbols, WW_UINT8, width, height, 1, (ptrdiff_t)width};
    ww_grid *grid = NULL;
    WW_TRY(ww_grid_from_symbols(&map->host, &symbols, symbol_table->costs, &grid, error));
    ww_map_adopt_grid(map, grid, rooms);
    if (width * height > MOST_SYMBOLS_KEPT)
        ww_forget_symbols(map);
    return WW_OK;
}

void ww_forget_symbols(ww_map *map) {
    ww_release(&map->host.allocator, map->symbol_table->symbols);
    map->symbol_table->symbols = NULL;
}

void ww_describe_walls(ww_map *map, const size_t counts[256]) {
    ww_printer text = {0};
    for (int symbol = 0; symbol < 256; symbol++) {
        if (map->symbol_table->costs[symbol] != WW_WALL || (counts && !counts[symbol]))
            continue;
        ww_print(&text, text.used ? ", '" : "'");
        ww_print_character(&text, map->symbol_table->characters[symbol]);
        ww_print(&text, "'");
        if (text.used + 16 > sizeof map->walls) {
            ww_print(&text, "...");
            break;
        }
    }
    snprintf(map->walls, sizeof map->walls, "%.*s", (int)text.used, text.buffer);
}

ww_status ww_fail_character(const ww_symbol_table *symbol_table, uint32_t character, size_t line,
                            size_t column, ww_error *error) {
    if (character == WW_BAD_CHARACTER)
        return WW_FAIL(error, WW_BAD_DATA,
                       "line %zu, column %zu: the text is in another encoding; save it as UTF-8",
                       line, column);
    if (character == ' ')
        return WW_FAIL(error, WW_BAD_DATA,
                       "line %zu, column %zu: the cell is empty; 0 or inf is a wall", line, column);
    if (character < ' ')
        return WW_FAIL(error, WW_BAD_DATA, "line %zu, column %zu: unknown character: %s", line,
                       column, character == '\t' ? "a tab" : "a control code");
    ww_printer text = {0};
    ww_print_character(&text, character);
    int size = (int)text.used;
    if (symbol_table->room_width) /* rooms have no terrain */
        return WW_FAIL(error, WW_BAD_DATA, "line %zu, column %zu: unknown character '%.*s'", line,
                       column, size, text.buffer);
    return WW_FAIL(error, WW_BAD_DATA,
                   "line %zu, column %zu: unknown character '%.*s'; if it is terrain, give "
                   "`costs=%.*s=wall` or `costs=%.*s=1`; a mark takes start or goal",
                   line, column, size, text.buffer, size, text.buffer, size, text.buffer);
}

/* The cell's own symbol, or -1 if the map keeps none. */
static int own_symbol(const ww_map *map, ww_point cell) {
    if (!map->symbol_table || !map->symbol_table->symbols || !ww_grid_contains(map->grid, cell))
        return -1;
    return map->symbol_table->symbols[(size_t)cell.y * ww_grid_width(map->grid) + cell.x];
}

uint32_t ww_terrain_character(const ww_map *map, ww_point cell, double cost) {
    const ww_symbol_table *symbol_table = map->symbol_table;
    int symbol = own_symbol(map, cell);
    if (symbol >= 0 && symbol_table->costs[symbol] == cost && !symbol_table->marks[symbol])
        return symbol_table->characters[symbol];
    if (cost == WW_WALL && symbol_table && symbol_table->room_width)
        return cell.x % 2 ? '-' : cell.y % 2 ? '|' : symbol_table->characters[symbol_table->wall];
    if (cost == WW_WALL)
        return symbol_table ? symbol_table->characters[symbol_table->wall] : '#';
    if (cost == 1)
        return symbol_table ? symbol_table->characters[symbol_table->floor] : ' ';
    return cost < 10 && cost == floor(cost) ? '0' + (uint32_t)cost : '~';
}

uint32_t ww_mark_character(const ww_map *map, ww_point cell, bool is_start) {
    const ww_symbol_table *symbol_table = map->symbol_table;
    if (!symbol_table)
        return is_start ? 'S' : 'G';
    int symbol = own_symbol(map, cell);
    if (!is_start && symbol >= 0 && symbol_table->marks[symbol] && symbol != symbol_table->start)
        return symbol_table->characters[symbol];
    return symbol_table->characters[is_start ? symbol_table->start : symbol_table->goal];
}

/* The first goal in row `y` of the grid or below it, of goals that are in the order of their rows.
 */
static size_t first_goal_from(const ww_map *map, int32_t y) {
    size_t low = 0, high = map->goal_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (ww_map_cell(map, map->goals[middle]).y < y)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void put_mark(const ww_map *map, ww_point cell, bool is_start, bool for_maze,
                     uint32_t *characters) {
    uint32_t own = ww_mark_character(map, cell, is_start);
    bool reads_back =
        !map->quest && (is_start ? ww_usual_role(own) == WW_START_MARK
                                 : ww_usual_role(own) == WW_GOAL_MARK && map->goal_count == 1);
    if (!for_maze || ww_grid_cost(map->grid, cell) == 1)
        characters[cell.x] = !for_maze || reads_back ? own : is_start ? 'S' : 'G';
}

static void put_row_marks(const ww_map *map, int32_t y, bool for_maze, uint32_t *characters) {
    bool sorted = map->symbol_table && !map->symbol_table->goals_unsorted;
    size_t end = sorted ? first_goal_from(map, y + 1) : map->goal_count;
    for (size_t i = sorted ? first_goal_from(map, y) : 0; i < end; i++) {
        ww_point cell = ww_map_cell(map, map->goals[i]);
        if (cell.y == y)
            put_mark(map, cell, false, for_maze, characters);
    }
    ww_point start = ww_map_cell(map, map->start);
    if (map->has_start && start.y == y)
        put_mark(map, start, true, for_maze, characters);
}

void ww_put_maze_marks(const ww_map *map, int32_t y, uint32_t *characters) {
    put_row_marks(map, y, true, characters);
}

void ww_map_row_characters(const ww_map *map, int32_t y, uint32_t *characters) {
    for (ww_point cell = {0, y}; cell.x < ww_grid_width(map->grid); cell.x++)
        characters[cell.x] = ww_terrain_character(map, cell, ww_grid_cost(map->grid, cell));
    put_row_marks(map, y, false, characters);
}
