/* Telling a level code from other text. */
#include <string.h>

#include "formats/level/code.h"
#include "map/symbol_table.h"
#include "text/cells.h"
#include "wendway/internal/map_tools.h"

static bool is_curly_quote(const char *at) {
    return memcmp(at, "“", 2) == 0 && ww_is_one_of(at[2], "\x98\x99\x9c\x9d");
}

/* Without the quotes, brackets and full stop that prose puts around a code. */
static ww_span unwrap(ww_span word) {
    enum { CURLY_SIZE = 3 };
    const char *wrappings = "'`.()[]";
    word = ww_strip(word, wrappings, wrappings);
    if (word.size >= CURLY_SIZE && is_curly_quote(word.at))
        word = ww_span_after(word, CURLY_SIZE);
    if (word.size >= CURLY_SIZE && is_curly_quote(word.at + word.size - CURLY_SIZE))
        word.size -= CURLY_SIZE;
    return ww_strip(word, wrappings, wrappings);
}

bool ww_next_code_word(ww_code_words *words, ww_span *word) {
    do {
        while (!ww_next_word(&words->rest, word)) {
            if (!ww_next_line(&words->lines, &words->line))
                return false;
            words->rest = ww_without_comment(words->line);
        }
        *word = unwrap(*word);
    } while (!word->size);
    return true;
}

int ww_doors_named(ww_span word) {
    if (word.size == 1 && word.at[0] == ww_doors_letter(0))
        return 0;
    int doors = 0;
    for (size_t i = 0; i < word.size; i++) {
        int letter = word.at[i] & ~0x20;
        int door = (letter == 'N') * WW_DOOR_NORTH | (letter == 'S') * WW_DOOR_SOUTH |
                   (letter == 'E') * WW_DOOR_EAST | (letter == 'W') * WW_DOOR_WEST;
        if (!door || doors & door)
            return -1;
        doors |= door;
    }
    return doors;
}

size_t ww_leading_number(ww_span span, int64_t *number) {
    size_t digits = 0;
    for (*number = 0; digits < span.size && ww_is_digit(span.at[digits]); digits++)
        *number = WW_MIN(*number * 10 + (span.at[digits] - '0'), INT32_MAX);
    return digits;
}

static bool is_letter(char character) {
    return ww_is_letter(character) || character == ww_doors_letter(0);
}

/* Whether the letters from `word` on are as many as the numbers around them say, and end a line. */
static bool has_right_length(ww_code_words words, ww_span word, int64_t width) {
    int64_t letters = 0, height;
    do {
        for (; word.size && is_letter(word.at[0]); letters++)
            word = ww_span_after(word, 1);
    } while (!word.size && ww_next_code_word(&words, &word));
    return word.size && ww_leading_number(word, &height) == word.size &&
           width * height == letters && !ww_next_word(&words.rest, &word);
}

static size_t count_numbers(ww_span line) {
    size_t count = 0;
    for (ww_span word; ww_next_word(&line, &word);)
        count += ww_parse_number(word, &(double){0});
    return count;
}

/* Alone on its one line, a number and then letters can only be a code, unless it is a file's name
 * or a row of costs. Among other lines it might be a row of a quest, so it must add up. */
static bool resembles_short_form(ww_code_words words) {
    ww_span word;
    int64_t width;
    double cost;
    if (!ww_next_code_word(&words, &word))
        return false;
    size_t digits = ww_leading_number(word, &width);
    if (!digits ||
        (digits == word.size && (!ww_next_code_word(&words, &word) || ww_is_digit(word.at[0]))))
        return false;
    if (ww_span_is(word, "wall") || memchr(word.at, '.', word.size) ||
        memchr(word.at, '/', word.size))
        return false;

    ww_span letters = ww_span_after(word, ww_leading_number(word, &(int64_t){0})), later;
    if (!letters.size || !is_letter(letters.at[0]))
        return false;
    ww_lines below = words.lines;
    bool alone = letters.size < word.size && !ww_next_filled_line(&below, &later) &&
                 count_numbers(words.rest) < 2;
    if (ww_parse_number(word, &cost)) /* 1E1 is a level of one room */
        return alone && digits < word.size && has_right_length(words, letters, width);
    bool is_maze_row = !ww_strip(word, WW_DIGITS "SG", "").size;
    return (alone && !is_maze_row) || has_right_length(words, letters, width);
}

/* A row of another kind of map, which no code follows: a quest's, or digits and a maze's marks. */
static bool is_row_of_a_map(ww_span line) {
    size_t digits = 0, letters = 0, marks = 0, terrain = 0;
    for (size_t i = 0; i < line.size; i++) {
        digits += ww_is_digit(line.at[i]);
        letters += is_letter(line.at[i]);
        marks += is_letter(line.at[i]) && ww_is_one_of(line.at[i], WW_START_MARKS WW_GOAL_MARKS);
        terrain += ww_is_one_of(line.at[i], "CHDPNG");
    }
    return (digits && letters == marks) || (letters && letters == terrain);
}

/* S, E and W are a maze's cells too. The long form has no lone '.' or '#', and its only numbers are
 * its last two words, which a text of several lines must have. */
static bool has_cells_of_a_maze(ww_code_words words) {
    size_t numbers = 0, first_line = words.lines.number;
    for (ww_span rest = words.rest, word; ww_next_word(&rest, &word);)
        if (ww_span_is(word, ".") || ww_span_is(word, "#"))
            return true;
    for (ww_span word; ww_next_code_word(&words, &word);) {
        if (numbers == 2 && !ww_is_digit(word.at[0]) && !is_row_of_a_map(words.line))
            return false; /* a note below the code */
        if (numbers == 2 || (numbers && !ww_is_digit(word.at[0])))
            return true;
        numbers += ww_is_digit(word.at[0]);
    }
    return !numbers && words.lines.number > first_line + 1;
}

/* Most of the first words name doors, and commas part them or a number ends the text. */
static bool resembles_long_form(ww_code_words words, ww_span text) {
    enum { SAMPLE = 8 };
    ww_code_words start = words;
    ww_span word, ending = ww_trim_end(text);
    bool listed = memchr(words.rest.at, ',', words.rest.size) != NULL ||
                  ww_is_digit(ending.at[ending.size - 1]);
    int balance = 0;
    size_t first_line = words.lines.number;
    bool starts_here = false;
    for (int i = 0; i < SAMPLE && ww_next_code_word(&words, &word) && !ww_is_digit(word.at[0]);
         i++) {
        bool names_doors = ww_doors_named(word) >= 0;
        balance += names_doors ? 1 : -1;
        starts_here |= names_doors && words.lines.number == first_line;
    }
    return listed && starts_here && balance > 0 && !has_cells_of_a_maze(start);
}

/* What follows a label such as "code = ". */
static ww_span after_label(ww_span line) {
    enum { LONGEST_LABEL = 80 };
    for (size_t i = WW_MIN(line.size, LONGEST_LABEL); i > 0; i--)
        if (line.at[i - 1] == ':' || line.at[i - 1] == '=')
            return ww_span_after(line, i);
    return line;
}

static bool has_code_word(ww_span line) {
    ww_span word;
    return ww_next_code_word(&(ww_code_words){.rest = line}, &word);
}

bool ww_find_code(ww_span text, ww_code_words *words, ww_level_form *form) {
    enum { MOST_TITLE_LINES = 4 };
    *words = (ww_code_words){.lines = ww_lines_of(text)};
    ww_code_words here = *words;
    for (int tried = 0; tried <= MOST_TITLE_LINES && ww_next_line(&here.lines, &here.line);) {
        if (!ww_trim(here.line).size)
            continue;
        tried++;
        here.rest = after_label(ww_without_comment(here.line));
        if (!has_code_word(here.rest))
            continue;
        *form = resembles_short_form(here) ? WW_LEVEL_SHORT : WW_LEVEL_LONG;
        if (*form == WW_LEVEL_SHORT || resembles_long_form(here, text)) {
            *words = here;
            return true;
        }
        if (is_row_of_a_map(here.line))
            break;
    }
    ww_span first;
    here = *words;
    *form = ww_next_code_word(&here, &first) && !ww_is_digit(first.at[0]) ? WW_LEVEL_LONG
                                                                          : WW_LEVEL_SHORT;
    return false;
}
