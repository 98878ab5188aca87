#include "formats/quest/text.h"

#include <inttypes.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/services.h"
#include "text/cells.h"
#include "tour/quest/quest.h"

#define SNIFFED_BYTES 4096
#define DIGITS "0123456789"

/* ---- Lines ---- */

/* The capital or digit that a character stands for, or 0. */
static char letter_of(uint32_t character) {
    if (character >= 'a' && character <= 'z')
        character -= 'a' - 'A';
    return character < 128 && ww_letter_cost((char)character) >= 0 ? (char)character : 0;
}

typedef struct tally {
    size_t letters, digits, others;
} tally;

/* Whatever parts words, as in a file from a spreadsheet, is not counted. */
static tally tally_of(ww_span line) {
    tally counts = {0};
    for (ww_span word; ww_next_word(&line, &word);)
        while (word.size) {
            char letter = letter_of(ww_next_character(&word));
            *(!letter                  ? &counts.others
              : ww_is_teleport(letter) ? &counts.digits
                                       : &counts.letters) += 1;
        }
    return counts;
}

static size_t length_of(tally counts) {
    return counts.letters + counts.digits + counts.others;
}

static bool next_line(ww_lines *lines, ww_span *line) {
    ww_span word;
    while (ww_next_filled_line(lines, line)) {
        *line = ww_without_comment(*line);
        if (!ww_is_comment(*line) && ww_next_word(&(ww_span){line->at, line->size}, &word))
            return true;
    }
    return false;
}

/* Reads a line of up to three whole numbers, and returns how many; 0 if it is anything else. */
static int read_numbers(ww_span line, int64_t numbers[3]) {
    int count = 0;
    for (ww_span word; ww_next_word(&line, &word); count++)
        if (count == 3 || !ww_parse_integer(word, &numbers[count]))
            return 0;
    return count;
}

/* The same for the runs of digits among words, as in "rows=5, columns=8". */
static int pick_numbers(ww_span line, int64_t numbers[3]) {
    int count = 0;
    while (line.size) {
        ww_span after = ww_strip(line, DIGITS, ""), digits = {line.at, line.size - after.size};
        if (digits.size && (count == 3 || !ww_parse_integer(digits, &numbers[count++])))
            return 0;
        line = digits.size ? after : ww_span_after(line, 1);
    }
    return count;
}

static size_t width_below(ww_lines below) {
    ww_span row;
    return next_line(&below, &row) ? length_of(tally_of(row)) : 0;
}

/* Fills in the rows, the columns and perhaps the wake time. Among words, three numbers are a header
 * if the second is the width of the row below. */
static bool is_header(ww_span line, ww_lines below, int64_t numbers[3]) {
    if (read_numbers(line, numbers) >= 2)
        return true;
    return pick_numbers(line, numbers) == 3 && tally_of(line).others &&
           numbers[1] == (int64_t)width_below(below);
}

/* Far from being a row: too much of it is no letter of a quest. */
static bool is_prose(ww_span line) {
    tally counts = tally_of(line);
    return counts.others >= 2 && 3 * counts.others >= length_of(counts);
}

/* A line such as "time: 40". */
static bool gives_wake(ww_span line, int64_t *wake) {
    static const char *const names[] = {"t", "time", "wake", "wake time", "limit", "time limit"};
    ww_span label = ww_strip(line, "", DIGITS), name = ww_strip(label, "", " \t:=,");
    return name.size < label.size && ww_span_is_any(name, names, WW_COUNT(names)) &&
           ww_parse_integer(ww_span_after(line, label.size), wake);
}

/* A title is prose that is not as long as a row below it. */
static ww_skipped_lines skip_titles(ww_lines *lines, int64_t *wake) {
    ww_skipped_lines title = {0};
    int64_t numbers[3];
    for (ww_lines after = *lines;; *lines = after) {
        ww_span line, below;
        if (!next_line(&after, &line) || is_header(line, after, numbers))
            return title;
        ww_lines peek = after;
        if (gives_wake(line, wake))
            continue;
        if (!is_prose(line) || !next_line(&peek, &below) ||
            (!is_header(below, peek, numbers) &&
             length_of(tally_of(below)) == length_of(tally_of(line))))
            return title;
        ww_skip_line(&title, after.number, line);
    }
}

bool ww_looks_like_quest(ww_span bytes) {
    bytes.size = WW_MIN(bytes.size, SNIFFED_BYTES);
    if (!ww_looks_like_text(bytes))
        return false;
    ww_lines lines = ww_lines_of(bytes);
    int64_t numbers[3];
    skip_titles(&lines, numbers);
    tally sum = {0};
    /* A maze's rows that begin with a wall pass for comments, and G is its goal. */
    size_t goals = 0;
    int64_t stated_cells = -1;
    for (ww_span line; next_line(&lines, &line);) {
        if (!length_of(sum) && is_header(line, lines, numbers)) {
            stated_cells = (int64_t)((uint64_t)numbers[0] * (uint64_t)numbers[1]);
            continue;
        }
        if ((int64_t)length_of(sum) == stated_cells && is_prose(line))
            break; /* a note below the last row */
        tally counts = tally_of(line);
        sum = (tally){sum.letters + counts.letters, sum.digits + counts.digits,
                      sum.others + counts.others};
        for (size_t i = 0; i < line.size; i++)
            goals += letter_of((uint8_t)line.at[i]) == 'G';
    }
    return sum.letters > goals && sum.letters >= 3 * sum.others && 2 * sum.letters >= sum.digits;
}

/* ---- Reading ---- */

typedef struct reader {
    const ww_allocator *allocator;
    const ww_read_options *options;
    ww_lines lines;
    size_t header_line; /* 0 without a header */
    int64_t stated_rows, width, wake;
    int64_t rows;
    size_t last_row_line, dragon_line, dragon_column;
    WW_LIST(char) letters;
} reader;

static ww_status read_header(reader *in, ww_error *error) {
    ww_lines after = in->lines;
    ww_span line;
    int64_t numbers[3] = {0, 0, in->wake};
    if (!next_line(&after, &line))
        return WW_FAIL(error, WW_BAD_DATA, "the quest is empty");
    if (!is_header(line, after, numbers))
        return WW_OK;
    in->lines = after;
    in->header_line = after.number;
    in->stated_rows = numbers[0];
    in->width = numbers[1];
    in->wake = numbers[2];
    if (in->stated_rows < 1 || in->width < 1 || in->wake < 0)
        return WW_FAIL(
            error, WW_BAD_DATA,
            "line %zu: the header needs 1 or more rows and columns, and a wake time of 0 "
            "or more, not '%.*s'",
            after.number, WW_QUOTE(line));
    ww_status status = ww_quest_check_size(in->width, in->stated_rows, error);
    if (status != WW_OK)
        ww_error_prefix(error, "line %zu", after.number);
    return status;
}

/* A last line of digits could also be a row of teleports. It is one only where it fits as one. */
static bool is_noted_answer(const reader *in, ww_span line) {
    int64_t numbers[3];
    ww_lines after = in->lines;
    ww_span below;
    if (in->header_line && in->rows == in->stated_rows && is_prose(line))
        return !next_line(&after, &below);
    if (read_numbers(line, numbers) != 1 || next_line(&after, &below))
        return false;
    if ((int64_t)line.size != in->width)
        return true;
    return in->header_line ? in->rows == in->stated_rows : in->lines.number > in->last_row_line + 1;
}

static ww_status add_letter(reader *in, ww_span *word, size_t column, ww_error *error) {
    size_t line = in->lines.number;
    const char *spelled = word->at;
    char letter = letter_of(ww_next_character(word));
    if (!letter)
        return WW_FAIL(error, WW_BAD_DATA, "line %zu, column %zu: '%.*s' is not " WW_QUEST_LETTERS,
                       line, column, (int)(word->at - spelled), spelled);
    if (letter == 'N' && in->letters.count == 0)
        return WW_FAIL(error, WW_BAD_DATA, "line %zu, column %zu: the start is in a wall", line,
                       column);
    if (letter == 'D' && in->dragon_line)
        return WW_FAIL(
            error, WW_BAD_DATA,
            "line %zu, column %zu: a second dragon; the first is on line %zu, column %zu", line,
            column, in->dragon_line, in->dragon_column);
    if (letter == 'D') {
        in->dragon_line = line;
        in->dragon_column = column;
    }
    if (in->letters.count == WW_QUEST_MAX_CELLS)
        return WW_FAIL(error, WW_TOO_LARGE, "line %zu: a quest can have at most %d cells", line,
                       WW_QUEST_MAX_CELLS);
    return WW_APPEND(in->allocator, &in->letters, letter) ? WW_OK : ww_fail_memory(error);
}

static ww_status read_row(reader *in, ww_span line, ww_error *error) {
    size_t number = in->lines.number, before = in->letters.count;
    if (in->header_line && in->rows == in->stated_rows)
        return WW_FAIL(error, WW_BAD_DATA,
                       "line %zu: more rows than the %" PRId64 " that the header gives", number,
                       in->stated_rows);
    for (ww_span rest = line, word; ww_next_word(&rest, &word);)
        while (word.size)
            WW_TRY(add_letter(in, &word, (size_t)(word.at - line.at) + 1, error));

    int64_t width = (int64_t)(in->letters.count - before);
    if (in->width && width != in->width)
        return WW_FAIL(error, WW_BAD_DATA,
                       "line %zu: the row has %" PRId64 " columns, but the %s %" PRId64, number,
                       width, in->header_line ? "header gives" : "first has", in->width);
    in->width = width;
    in->rows++;
    in->last_row_line = number;
    return WW_OK;
}

static ww_status read_rows(reader *in, ww_error *error) {
    ww_warn_of_skipped(in->options, skip_titles(&in->lines, &in->wake), "title");
    WW_TRY(read_header(in, error));
    for (ww_span line; next_line(&in->lines, &line);) {
        size_t number = in->lines.number;
        if (!is_noted_answer(in, line))
            WW_TRY(read_row(in, line, error));
        else if (is_prose(line))
            ww_warn_of_skipped(in->options, (ww_skipped_lines){number, number, line}, "note");
    }
    if (in->rows < in->stated_rows)
        return WW_FAIL(error, WW_BAD_DATA,
                       "line %zu: the header gives %" PRId64 " rows, but there are %" PRId64,
                       in->header_line, in->stated_rows, in->rows);
    return in->rows ? WW_OK : WW_FAIL(error, WW_BAD_DATA, "the quest has no rows");
}

ww_status ww_parse_quest(const ww_host *host, ww_span text, const ww_read_options *options,
                         ww_quest **quest, ww_error *error) {
    *quest = NULL;
    WW_TRY(ww_require_text(text, error));
    ww_host own_host = ww_host_copy(host);
    reader in = {.allocator = &own_host.allocator,
                 .options = options,
                 .lines = ww_lines_of(text),
                 .wake = WW_QUEST_NEVER};
    ww_status status = read_rows(&in, error);
    if (status == WW_OK)
        status = ww_quest_create(host, in.width, in.rows, in.letters.items, in.wake, quest, error);
    ww_release(in.allocator, in.letters.items);
    return status;
}

ww_status ww_quest_read(const ww_host *host, const void *bytes, size_t size, ww_quest **quest,
                        ww_error *error) {
    ww_read_options silent = ww_read_defaults();
    return ww_parse_quest(host, (ww_span){size ? bytes : "", size}, &silent, quest, error);
}

/* ---- Writing ---- */

void ww_quest_print(const ww_quest *quest, ww_printer *out) {
    const ww_quest_summary *summary = &quest->summary;
    if (summary->wake != WW_QUEST_NEVER)
        ww_printf(out, "%d %d %" PRId64 "\n", summary->height, summary->width, summary->wake);
    for (ww_point row = {0, 0}; row.y < summary->height; row.y++) {
        ww_print_bytes(out, quest->letters + ww_quest_index(quest, row), (size_t)summary->width);
        ww_print(out, "\n");
    }
}

ww_status ww_quest_write(const ww_quest *quest, ww_sink sink, ww_error *error) {
    ww_printer out = {.sink = sink};
    ww_quest_print(quest, &out);
    return ww_printer_finish(&out, error);
}
