/* What each character of a text maze or a table means. */
#include <math.h>
#include <stdio.h>

#include "formats/grids/map_rows.h"

#define SOLID_WALLS "#█▓▒▀▄▌▐■◼⬛🧱"
#define FLOORS " .·\u00a0\u3000□◻⬜"
#define LETTER_FLOORS "_-0Oo"
#define LIGHT_SHADE "░"

enum { NONE = -1, LEAST_TERRAIN = 5 };

typedef struct legend {
    ww_symbol_table *symbol_table;
    size_t width, height, counts[256];
    int frame; /* the symbol that makes a thin wall round the map, or NONE */
} legend;

static bool is_undecided(const legend *key, int symbol) {
    return key->counts[symbol] && isnan(key->symbol_table->costs[symbol]);
}

static bool is_among(const legend *key, int symbol, const char *characters) {
    return ww_is_among(key->symbol_table->characters[symbol], characters);
}

static void decide(legend *key, const char *characters, double cost) {
    for (int symbol = 0; symbol < 256; symbol++)
        if (is_undecided(key, symbol) && is_among(key, symbol, characters))
            key->symbol_table->costs[symbol] = cost;
}

/* The commonest symbol that has this cost and is no mark, or NONE. */
static int commonest_at(const legend *key, double cost) {
    int best = NONE;
    for (int symbol = 0; symbol < 256; symbol++)
        if (key->symbol_table->costs[symbol] == cost && !key->symbol_table->marks[symbol] &&
            key->counts[symbol] > (best == NONE ? 0 : key->counts[best]))
            best = symbol;
    return best;
}

static size_t count_at(const legend *key, double cost) {
    int symbol = commonest_at(key, cost);
    return symbol == NONE ? 0 : key->counts[symbol];
}

/* The commonest of the ASCII `characters` that is undecided, or 0. */
static char commonest_of(const legend *key, const char *characters) {
    char best = 0;
    for (; *characters; characters++)
        if (is_undecided(key, *characters) &&
            (!best || key->counts[(int)*characters] > key->counts[(int)best]))
            best = *characters;
    return best;
}

/* Tallies the ring that lies `depth` cells inside the border, and returns its length. */
static size_t count_ring(const legend *key, size_t depth, size_t tally[256]) {
    size_t length = 0;
    for (size_t y = depth; y + depth < key->height && 2 * depth < key->width; y++) {
        bool is_edge = y == depth || y + depth + 1 == key->height;
        size_t stride = is_edge ? 1 : WW_MAX(key->width - 2 * depth - 1, 1);
        for (size_t x = depth; x + depth < key->width; x += stride, length++)
            tally[key->symbol_table->symbols[y * key->width + x]]++;
    }
    return length;
}

static void count_symbols(legend *key) {
    size_t tallies[4][256] = {0}; /* so that a run of one symbol does not wait on one counter */
    for (size_t i = 0; i < key->width * key->height; i++)
        tallies[i % 4][key->symbol_table->symbols[i]]++;
    size_t border[256] = {0}, inside[256] = {0};
    size_t border_length = count_ring(key, 0, border), inside_length = count_ring(key, 1, inside);
    for (int symbol = 0; symbol < 256; symbol++) {
        for (int i = 0; i < 4; i++)
            key->counts[symbol] += tallies[i][symbol];
        if (4 * border[symbol] >= 3 * border_length && border_length - border[symbol] <= 4 &&
            inside_length && 2 * inside[symbol] <= inside_length)
            key->frame = symbol;
    }
}

/* Letters are walls only where nothing else is, so that a slip is not taken for one. Beside X, O is
 * the open cell. */
static void decide_walls(legend *key) {
    decide(key, SOLID_WALLS, WW_WALL);
    for (int symbol = 128; symbol < 256; symbol++) /* box drawing is U+2500 to U+257F */
        if (is_undecided(key, symbol) && key->symbol_table->characters[symbol] >> 7 == 0x2500 >> 7)
            key->symbol_table->costs[symbol] = WW_WALL;
    decide(key, LIGHT_SHADE, count_at(key, WW_WALL) ? 1 : WW_WALL);
    if (count_at(key, WW_WALL) || key->frame == '1')
        return;
    char letter = commonest_of(key, "XxWw%");
    if (key->frame != NONE && is_undecided(key, key->frame) && is_among(key, key->frame, "*@BH="))
        letter = (char)key->frame;
    if (letter || key->counts['O'])
        decide(key, (char[]){letter ? letter : 'O', 0}, WW_WALL);
    else if (key->counts['|'] || key->counts['+'])
        decide(key, count_at(key, 1) ? "+-|" : "+|", WW_WALL);
}

/* Two digits that occur once each are often the start and the goal. */
static ww_status fail_either(const legend *key, char digit, ww_error *error) {
    char lone[10] = "", marks[80] = "";
    for (int other = '2'; other <= '9'; other++)
        if (key->counts[other] == 1)
            lone[strlen(lone)] = (char)other;
    if (strlen(lone) == 2)
        snprintf(marks, sizeof marks, ", and `costs=%c=start,%c=goal` too if those are marks",
                 lone[0], lone[1]);
    return WW_FAIL(error, WW_BAD_DATA,
                   "either 0 or %c could be the wall; give `costs=%c=wall` or `costs=0=wall`%s",
                   digit, digit, marks);
}

static ww_status fail_wall_or(char symbol, const char *what, const char *value, ww_error *error) {
    return WW_FAIL(error, WW_BAD_DATA,
                   "'%c' could be a wall or %s; give `costs=%c=wall` or `costs=%c=%s`", symbol,
                   what, symbol, symbol, value);
}

/* Digits are costs, and 0 is a wall. But many mazes are written the other way round: 1 or another
 * digit for the wall, 0 or '.' for floor, and perhaps two more digits for the start and goal. */
static ww_status check_digits(legend *key, bool is_cost_table, bool has_decimals, ww_error *error) {
    size_t cells = key->width * key->height, others = key->counts[WW_NUMBER_SYMBOL], kinds = others,
           ones = key->counts['1'];
    for (int digit = '2'; digit <= '9'; digit++) {
        others += is_undecided(key, digit) ? key->counts[digit] : 0;
        kinds += is_undecided(key, digit);
    }
    bool has_zero = is_undecided(key, '0'), has_floor = count_at(key, 1) && !is_cost_table;
    bool zero_may_be_floor =
        has_zero && cells >= WW_LEAST_DIGIT_MAZE && 4 * key->counts['0'] >= cells;
    char digit = key->frame > '0' && key->frame <= '9' ? (char)key->frame : '1';
    if (!is_undecided(key, digit) || 4 * count_at(key, WW_WALL) >= key->counts[(int)digit] ||
        !isnan(key->symbol_table->costs['0']) || !(has_zero || has_floor))
        return WW_OK;
    if (key->frame == '0' || (is_cost_table && (!others || has_decimals))) {
        key->symbol_table->one_may_be_wall = is_cost_table && !others && key->frame != '0';
        return WW_OK;
    }
    if (!others && key->frame == '1') {
        decide(key, "1", WW_WALL);
        return WW_OK;
    }
    bool has_two_marks = others == 2 && kinds == 2 && 4 * ones >= cells && zero_may_be_floor;
    if (others && !has_two_marks && (key->frame != digit || !(zero_may_be_floor || has_floor)))
        return WW_OK;
    return has_zero ? fail_either(key, digit, error)
                    : fail_wall_or(digit, "floor", (char[]){digit, 0}, error);
}

/* Where walls are dashes and bars, the corners between them may be blank, but they are no doors. */
static void add_posts(const legend *key) {
    uint8_t *symbols = key->symbol_table->symbols, *end = symbols + key->width * key->height;
    for (uint8_t *column = symbols; column < symbols + key->width; column++) {
        bool has_dash = false;
        for (const uint8_t *at = column; at < end; at += key->width)
            has_dash |= *at == '-';
        for (uint8_t *at = column; !has_dash && at < end; at += 2 * key->width)
            *at = *at == ' ' ? '|' : *at;
    }
}

static void decide_digits(legend *key, bool is_table, bool is_cost_table) {
    const double *costs = key->symbol_table->costs;
    if (costs['1'] == WW_WALL)
        decide(key, "0", 1);
    else if (costs['0'] > 0 && !is_cost_table && !count_at(key, WW_WALL) &&
             !commonest_of(key, "23456789"))
        decide(key, "1", WW_WALL);
    bool has_costs =
        commonest_of(key, "123456789") || costs['1'] > 0 || key->counts[WW_NUMBER_SYMBOL];
    for (char digit[] = "1"; digit[0] <= '9'; digit[0]++)
        decide(key, digit, digit[0] - '0');
    if (!count_at(key, WW_WALL) || (has_costs && (is_table || !key->counts['#'])))
        decide(key, "0", WW_WALL);
}

/* Some goal marks are often floor, walls, obstacles or the trail of a solved maze. */
static ww_status check_goals(const legend *key, ww_error *error) {
    char letter = commonest_of(key, "GEFgef");
    size_t letters = letter ? key->counts[(int)letter] : 0;
    if (letters >= LEAST_TERRAIN && letters > count_at(key, 1) &&
        5 * letters > key->width * key->height)
        return WW_FAIL(error, WW_BAD_DATA,
                       "'%c' could be floor or a goal; give `costs=%c=1` or `costs=%c=goal`",
                       letter, letter, letter);
    char sign = commonest_of(key, "*@B");
    size_t count = sign ? key->counts[(int)sign] : 0;
    bool has_other_goal = commonest_of(key, sign == 'B' ? "GEFgef*@" : "GEFBgefb");
    if ((count > 1 && has_other_goal) || (count > 2 && !count_at(key, WW_WALL)))
        return fail_wall_or(sign, "a goal", "goal", error);
    return WW_OK;
}

/* A mark that was given a cost is terrain if it occurs more than once. Where the user names the
 * start or the goal, the usual letters for it mean nothing. */
static void decide_marks(legend *key) {
    ww_symbol_table *symbol_table = key->symbol_table;
    bool is_stated[WW_GOAL_MARK + 1] = {false};
    for (int symbol = 0; symbol < 256; symbol++)
        is_stated[symbol_table->marks[symbol]] = true;
    for (int symbol = 0; symbol < 256; symbol++) {
        bool is_lone = key->counts[symbol] == 1 && symbol_table->costs[symbol] != WW_WALL;
        if (symbol_table->marks[symbol] || !(is_undecided(key, symbol) || is_lone))
            continue;
        ww_mark_role role = ww_usual_role(symbol_table->characters[symbol]);
        if (role && !is_stated[role])
            ww_define_mark(symbol_table, symbol, role);
    }
}

/* In a table a lone letter is more often a slip than a mark. False if the table has no marks. */
static bool decide_table_marks(legend *key) {
    bool has_both = commonest_of(key, "SA") && commonest_of(key, "GEFB"), has_any = false;
    for (int symbol = 0; symbol < 256; symbol++) {
        if (has_both && is_undecided(key, symbol) && is_among(key, symbol, "SAGEFB"))
            ww_define_mark(key->symbol_table, symbol, ww_usual_role((uint32_t)symbol));
        has_any |= key->symbol_table->marks[symbol];
    }
    return has_any;
}

ww_status ww_complete_legend(const ww_sheet *sheet, ww_error *error) {
    ww_map *map = sheet->map;
    legend key = {map->symbol_table, (size_t)map->width, (size_t)map->height, .frame = NONE};
    count_symbols(&key);
    key.symbol_table->costs[WW_NUMBER_SYMBOL] = 10; /* stands for any cost above a digit's */
    bool is_cost_table = sheet->is_table && !decide_table_marks(&key), has_decimals = false;
    for (size_t i = 0; is_cost_table && !has_decimals && i < sheet->rows.count; i++)
        has_decimals |= ww_has_any_of(sheet->rows.items[i].text, ".iw");
    if (!sheet->is_table) {
        decide(&key, FLOORS, 1);
        decide_walls(&key);
    }
    ww_status status = check_digits(&key, is_cost_table, has_decimals, error);
    decide_digits(&key, sheet->is_table, is_cost_table);
    if (count_at(&key, WW_WALL) && !count_at(&key, 1))
        decide(&key, (char[]){commonest_of(&key, sheet->is_table ? "0" : LETTER_FLOORS), 0}, 1);
    ww_describe_walls(map, key.counts);
    if (sheet->is_table)
        return status;
    status = status == WW_OK ? check_goals(&key, error) : status;
    decide_marks(&key);
    if (key.symbol_table->costs['|'] == WW_WALL && key.symbol_table->costs['-'] == WW_WALL &&
        !key.counts['+'] && key.symbol_table->symbols[0] == ' ' && key.height % 2)
        add_posts(&key);
    key.symbol_table->wall = count_at(&key, WW_WALL) ? (uint8_t)commonest_at(&key, WW_WALL) : '#';
    key.symbol_table->floor = count_at(&key, 1) ? (uint8_t)commonest_at(&key, 1) : ' ';
    return status;
}
