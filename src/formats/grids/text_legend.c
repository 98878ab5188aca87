#include "formats/grids/text_legend.h"

#include <math.h>

#include "formats/grids/sheet.h"

#define SOLID_WALLS "#█▓▒▀▄▌▐■◼⬛🧱"
#define FLOORS " .·\u00a0\u3000□◻⬜"
#define LETTER_FLOORS "_-0Oo"
#define LIGHT_SHADE "░"

typedef struct legend_guess {
    ww_spelling *spelling;
    const ww_text_cells *cells;
    size_t counts[256];
} legend_guess;

static bool is_undecided(const legend_guess *legend, int symbol) {
    return legend->counts[symbol] && isnan(legend->spelling->costs[symbol]);
}

static bool is_among(const legend_guess *legend, int symbol, const char *characters) {
    return ww_is_among(legend->spelling->characters[symbol], characters);
}

static void decide(legend_guess *legend, const char *characters, double cost) {
    for (int symbol = 0; symbol < 256; symbol++)
        if (is_undecided(legend, symbol) && is_among(legend, symbol, characters))
            legend->spelling->costs[symbol] = cost;
}

/* The commonest symbol with this cost that is no mark, or -1. */
static int commonest_at(const legend_guess *legend, double cost) {
    int best = -1;
    for (int symbol = 0; symbol < 256; symbol++)
        if (legend->spelling->costs[symbol] == cost && !legend->spelling->is_mark[symbol] &&
            legend->counts[symbol] > (best < 0 ? 0 : legend->counts[best]))
            best = symbol;
    return best;
}

static bool has_walls(const legend_guess *legend) {
    return commonest_at(legend, WW_WALL) >= 0;
}

/* How many cells of the ring `depth` cells inside the border there are, and how many are `symbol`.
 */
typedef struct ring {
    size_t cells, matches;
} ring;

static ring count_ring(const ww_text_cells *cells, size_t depth, int symbol) {
    ring found = {0};
    for (size_t y = depth; y + depth < cells->height && 2 * depth < cells->width; y++) {
        bool is_edge = y == depth || y + depth + 1 == cells->height;
        size_t stride = is_edge ? 1 : WW_MAX(cells->width - 2 * depth - 1, 1);
        for (size_t x = depth; x + depth < cells->width; x += stride) {
            found.cells++;
            found.matches += cells->symbols[y * cells->width + x] == symbol;
        }
    }
    return found;
}

/* Whether `symbol` makes a wall around the maze: all the border but a few gaps, and thin. */
static bool frames_the_maze(const legend_guess *legend, int symbol) {
    ring border = count_ring(legend->cells, 0, symbol);
    ring inside = count_ring(legend->cells, 1, symbol);
    return 4 * border.matches >= 3 * border.cells && border.cells - border.matches <= 4 &&
           inside.cells && 2 * inside.matches <= inside.cells;
}

/* Whether any of `characters` occurs, other than as the symbol `except`. */
static bool has_any(const legend_guess *legend, const char *characters, int except) {
    for (int symbol = 0; symbol < 256; symbol++)
        if (symbol != except && legend->counts[symbol] && is_among(legend, symbol, characters))
            return true;
    return false;
}

static bool may_be_wall(const legend_guess *legend, int symbol) {
    if (symbol == 'O') /* beside X, it is the open cell */
        return !has_any(legend, WW_WALL_LETTERS, symbol);
    return is_among(legend, symbol, WW_WALL_LETTERS) ||
           (is_among(legend, symbol, "*@BH=") && frames_the_maze(legend, symbol));
}

static bool may_be_floor(const legend_guess *legend, int symbol) {
    return is_among(legend, symbol, LETTER_FLOORS);
}

/* Decides the commonest undecided symbol that passes the test; false if there is none. */
static bool decide_commonest(legend_guess *legend, bool (*passes)(const legend_guess *, int),
                             double cost) {
    int best = -1;
    for (int symbol = 0; symbol < 128; symbol++)
        if (is_undecided(legend, symbol) && passes(legend, symbol) &&
            (best < 0 || legend->counts[symbol] > legend->counts[best]))
            best = symbol;
    if (best >= 0)
        legend->spelling->costs[best] = cost;
    return best >= 0;
}

static void decide_walls(legend_guess *legend) {
    decide(legend, SOLID_WALLS, WW_WALL);
    for (int symbol = 128; symbol < 256; symbol++) {
        uint32_t character = legend->spelling->characters[symbol];
        if (is_undecided(legend, symbol) && character >= 0x2500 && character <= 0x257f)
            legend->spelling->costs[symbol] = WW_WALL; /* box drawing */
    }
    decide(legend, LIGHT_SHADE, has_walls(legend) ? 1 : WW_WALL);
    if (has_walls(legend))
        return;
    /* Other letters are walls only where nothing else is, so that a slip is not taken for one. */
    if (!decide_commonest(legend, may_be_wall, WW_WALL) &&
        (legend->counts['|'] || legend->counts['+']))
        decide(legend, "+-|", WW_WALL);
}

/* Digits are costs, as in a table. But a maze of only 0 and 1 is written both ways round. */
static ww_status decide_digits(legend_guess *legend, ww_error *error) {
    bool is_binary = !has_walls(legend) && legend->counts['1'] &&
                     (legend->counts['0'] || commonest_at(legend, 1) >= 0);
    for (int digit = '2'; digit <= '9'; digit++)
        is_binary &= !legend->counts[digit];
    if (is_binary && is_undecided(legend, '1') && isnan(legend->spelling->costs['0'])) {
        bool one_is_wall = frames_the_maze(legend, '1');
        if (!one_is_wall && !frames_the_maze(legend, '0'))
            return WW_FAIL(error, WW_BAD_DATA,
                           "either 0 or 1 could be the wall; give the costs '1=wall' or '0=wall'");
        decide(legend, one_is_wall ? "1" : "0", WW_WALL);
    }
    if (legend->spelling->costs['1'] == WW_WALL)
        decide(legend, "0", 1);
    else if (is_binary && legend->spelling->costs['0'] > 0)
        decide(legend, "1", WW_WALL);
    for (char digit[] = "0"; digit[0] <= '9'; digit[0]++)
        if (digit[0] != '0' || !legend->counts['#'])
            decide(legend, digit, digit[0] - '0');
    return WW_OK;
}

/* A mark that was given a cost is terrain if it occurs more than once. */
static void decide_marks(legend_guess *legend) {
    ww_spelling *spelling = legend->spelling;
    for (int symbol = 0; symbol < 256; symbol++)
        spelling->is_mark[symbol] =
            (is_undecided(legend, symbol) ||
             (legend->counts[symbol] == 1 && spelling->costs[symbol] != WW_WALL)) &&
            is_among(legend, symbol, WW_START_MARKS WW_GOAL_MARKS);
    decide(legend, WW_START_MARKS WW_GOAL_MARKS, 1);
}

/* Four tallies, so that a run of one symbol does not wait on a single counter. */
static void count_symbols(legend_guess *legend) {
    size_t tallies[4][256] = {0}, size = legend->cells->width * legend->cells->height;
    for (size_t i = 0; i < size; i++)
        tallies[i % 4][legend->cells->symbols[i]]++;
    for (int symbol = 0; symbol < 256; symbol++)
        for (int i = 0; i < 4; i++)
            legend->counts[symbol] += tallies[i][symbol];
}

ww_status ww_text_legend_complete(ww_spelling *spelling, const ww_text_cells *cells,
                                  ww_error *error) {
    legend_guess legend = {.spelling = spelling, .cells = cells};
    count_symbols(&legend);
    decide(&legend, FLOORS, 1);
    decide_walls(&legend);
    WW_TRY(decide_digits(&legend, error));
    if (has_walls(&legend) && commonest_at(&legend, 1) < 0)
        decide_commonest(&legend, may_be_floor, 1);
    decide_marks(&legend);
    if (has_walls(&legend))
        spelling->wall = (uint8_t)commonest_at(&legend, WW_WALL);
    if (commonest_at(&legend, 1) >= 0)
        spelling->floor = (uint8_t)commonest_at(&legend, 1);
    return WW_OK;
}
