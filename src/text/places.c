#include "text/places.h"

#include "base/error.h"
#include "text/cells.h"

enum { AXES = 3, NO_AXIS = -1, START_RANK = 0, GOAL_RANK = 10, LONGEST_NAME = 24 };

/* ---- Column names ---- */

/* Of two columns on one axis, the one of lower rank is the start's. */
typedef struct column_name {
    int axis, rank;
} column_name;

/* The rank that the rest of a name gives, as in "x2" or "goal_x"; negative if it is unknown. */
static int rank_of(ww_span word) {
    static const char *const starts[] = {"",    "s",      "a",      "start", "from",
                                         "src", "source", "origin", "pos"};
    static const char *const goals[] = {"g",   "e",   "t",    "b",      "goal",       "to",
                                        "end", "dst", "dest", "target", "destination"};
    if (ww_span_is_any(word, starts, WW_COUNT(starts)))
        return START_RANK;
    if (ww_span_is_any(word, goals, WW_COUNT(goals)))
        return GOAL_RANK;
    return word.size == 1 && ww_is_digit(word.at[0]) ? word.at[0] - '0' : -1;
}

typedef struct axis_name {
    const char *word;
    int axis;
} axis_name;

/* Two lists, because beside x and y a "c" is something else. */
static const axis_name plain_axes[] = {{"x", 0},      {"y", 1},   {"z", 2}, {"col", 0},
                                       {"column", 0}, {"row", 1}, {0}};
static const axis_name terse_axes[] = {{"c", 0}, {"r", 1}, {0}};

static column_name name_of(ww_span cell, const axis_name *axes) {
    char letters[LONGEST_NAME];
    size_t size = 0;
    for (size_t i = 0; i < cell.size && size < sizeof letters; i++)
        if (!ww_is_one_of(cell.at[i], " \t\"_-.()[]"))
            letters[size++] = cell.at[i];
    for (; axes->word; axes++) {
        size_t length = strlen(axes->word);
        int rank = -1;
        if (size >= length && ww_span_is((ww_span){letters, length}, axes->word))
            rank = rank_of((ww_span){letters + length, size - length});
        if (size > length && rank < 0 &&
            ww_span_is((ww_span){letters + size - length, length}, axes->word))
            rank = rank_of((ww_span){letters, size - length});
        if (rank >= 0)
            return (column_name){axes->axis, rank};
    }
    return (column_name){NO_AXIS, 0};
}

/* The columns that name one axis, the start's first. */
typedef struct axis_columns {
    size_t count, columns[2];
    int first_rank;
} axis_columns;

static void add_column(axis_columns *axis, size_t column, int rank) {
    bool comes_first = !axis->count || rank < axis->first_rank;
    axis->columns[1] = comes_first ? axis->columns[0] : column;
    if (comes_first) {
        axis->columns[0] = column;
        axis->first_rank = rank;
    }
    axis->count++;
}

/* Takes up the line's names if they give each place the same two or three axes. A comment counts
 * only if it is nothing but such names. */
static bool read_names_as(ww_place_reader *reader, ww_span line, bool is_comment,
                          const axis_name *names) {
    axis_columns axes[AXES] = {0};
    size_t columns = 0, used_axes = 0;
    for (char separator = ww_find_separator(line); line.size; columns++) {
        column_name name = name_of(ww_take_cell(&line, separator), names);
        if (name.axis != NO_AXIS)
            add_column(&axes[name.axis], columns, name.rank);
    }
    for (int axis = 0; axis < AXES; axis++) {
        if (axes[axis].count && axes[axis].count != reader->places)
            return false;
        used_axes += axes[axis].count > 0;
    }
    if (used_axes < 2 || (is_comment && columns > used_axes * reader->places))
        return false;
    reader->named = 0;
    reader->columns = is_comment ? 0 : columns;
    for (size_t place = 0; place < reader->places; place++)
        for (int axis = 0; axis < AXES; axis++)
            if (axes[axis].count)
                reader->column_of[reader->named++] = axes[axis].columns[place];
    return true;
}

static bool read_names(ww_place_reader *reader, ww_span line, bool is_comment) {
    return read_names_as(reader, line, is_comment, plain_axes) ||
           read_names_as(reader, line, is_comment, terse_axes);
}

/* ---- Rows ---- */

static void add_word(ww_place_row *row, ww_span word) {
    row->last_words[row->count++ % WW_KEPT_WORDS] = word;
}

/* The length of the bracket or arrow that begins `text`, or 0. */
static size_t leading_link(ww_span text) {
    static const char *const arrows[] = {"->", "=>", "→"};
    for (size_t i = 0; i < WW_COUNT(arrows); i++)
        if (text.size >= strlen(arrows[i]) && memcmp(text.at, arrows[i], strlen(arrows[i])) == 0)
            return strlen(arrows[i]);
    return text.size && ww_is_one_of(text.at[0], "()[]{}");
}

/* Brackets and arrows part words too, as in "(1,2)->(3,4)". */
static void add_parts(ww_place_row *row, ww_span word) {
    static const char *const fillers[] = {"", "from", "to"};
    while (word.size) {
        ww_span part = {word.at, 0};
        for (; word.size && !leading_link(word); part.size++)
            word = ww_span_after(word, 1);
        word = ww_span_after(word, leading_link(word));
        if (!ww_span_is_any(part, fillers, WW_COUNT(fillers)))
            add_word(row, part);
    }
}

static size_t leading_digits(ww_span text) {
    size_t digits = 0;
    while (digits < text.size && ww_is_digit(text.at[digits]))
        digits++;
    return digits;
}

/* Without the "- " or "1. " of a list. NumPy prints "1. 2." for two numbers. */
static ww_span without_bullet(ww_span line) {
    ww_span mark = ww_span_after(line, leading_digits(line));
    if (mark.size < 3 || mark.at[1] != ' ' ||
        !ww_is_one_of(mark.at[0], mark.size < line.size ? ".):" : "-*"))
        return line;
    ww_span rest = ww_span_after(mark, 2);
    return mark.at[0] == '.' && memchr(rest.at, '.', rest.size) ? line : rest;
}

static void split_words(ww_place_row *row) {
    row->count = 0;
    for (ww_span rest = without_bullet(row->line), word; ww_next_word(&rest, &word);) {
        size_t sign = word.at[0] == '-';
        if (sign + leading_digits(ww_span_after(word, sign)) == word.size)
            add_word(row, word);
        else if (row->count && ww_is_comment((ww_span){word.at, word.size + rest.size}))
            break;
        else
            add_parts(row, word);
    }
}

/* A name, rather than a number that was mistyped or is missing. */
static bool is_label(ww_span word) {
    static const char *const missing[] = {"nan", "inf", "na", "null", "none", "infinity"};
    ww_span rest = word;
    for (int i = 0; i < 2; i++)
        if (!rest.size || !ww_is_any_letter(ww_next_character(&rest)))
            return false;
    return !ww_span_is_any(word, missing, WW_COUNT(missing));
}

/* Where the first row has a name before or after its numbers, so may all. */
static void drop_labels(ww_place_reader *reader, ww_place_row *row) {
    size_t first = 0, end = row->count;
    if (end > WW_KEPT_WORDS || (reader->begun && !reader->has_labels))
        return;
    while (first < end && is_label(row->last_words[first]))
        first++;
    while (first < end && is_label(row->last_words[end - 1]))
        end--;
    if (end - first == row->count || end - first < 2 * reader->places)
        return;
    reader->has_labels = true;
    row->count = end - first;
    memmove(row->last_words, row->last_words + first, row->count * sizeof *row->last_words);
}

/* Fills in the row from its named columns; false if it has no cell for one of them. */
static bool pick_cells(const ww_place_reader *reader, ww_place_row *row) {
    ww_span picked[WW_MOST_COORDINATES], rest = row->line;
    char separator = ww_find_separator(rest);
    size_t column = 0, found = 0;
    for (; rest.size; column++) {
        ww_span cell = ww_bare_cell(ww_take_cell(&rest, separator));
        for (size_t i = 0; i < reader->named; i++)
            if (reader->column_of[i] == column) {
                picked[i] = cell;
                found++;
            }
    }
    /* A name with a space or comma in it would shift the columns after it. */
    if (found < reader->named || column > reader->columns)
        return false;
    row->count = found;
    memcpy(row->last_words, picked, found * sizeof *picked);
    return true;
}

/* For a row that has the named columns and no others. */
static void reorder_words(const ww_place_reader *reader, ww_place_row *row) {
    ww_place_row given = *row;
    for (size_t i = 0; i < reader->named; i++) {
        size_t before = 0;
        for (size_t other = 0; other < reader->named; other++)
            before += reader->column_of[other] < reader->column_of[i];
        row->last_words[i] = given.last_words[before];
    }
}

/* A title or column names, rather than a first row with a mistake in it. */
static bool is_heading(const ww_place_reader *reader, const ww_place_row *row) {
    size_t kept = WW_MIN(row->count, WW_KEPT_WORDS), numbers = 0, least = 2 * reader->places;
    double value = 0;
    bool has_label = false;
    for (size_t i = 0; i < kept; i++) {
        numbers += ww_parse_number(row->last_words[i], &value);
        has_label |= is_label(row->last_words[i]);
    }
    if (row->count <= 2 * least && ww_parse_number(row->last_words[0], &value))
        return false;
    if (has_label && row->count != least)
        return numbers < least;
    return 2 * numbers < WW_MAX(kept, least) + (has_label && ww_find_separator(row->line) == ' ');
}

static bool is_skipped(ww_place_reader *reader, ww_place_row *row) {
    if (ww_is_comment(row->line)) {
        if (!reader->begun && !reader->named)
            read_names(reader, ww_strip(row->line, "#/ \t", ""), true);
        return true;
    }
    split_words(row);
    if (!row->count || reader->begun)
        return !row->count;
    ww_place_row picked = *row;
    bool fits_names = reader->named && pick_cells(reader, &picked) && !is_heading(reader, &picked);
    if (fits_names || (!read_names(reader, row->line, false) && !is_heading(reader, row)))
        return false;
    reader->title_line = ww_span_is(row->last_words[0], "version") ? 0 : reader->lines.number;
    return true;
}

bool ww_next_place_row(ww_place_reader *reader, ww_place_row *row) {
    for (ww_span line; ww_next_line(&reader->lines, &line);) {
        row->line = ww_strip(line, " ", " ");
        if (!row->line.size || is_skipped(reader, row))
            continue;
        if (!reader->columns)
            drop_labels(reader, row);
        reader->begun = true;
        bool has_others = reader->columns > reader->named;
        if (reader->named && !(has_others && pick_cells(reader, row)) &&
            row->count == reader->named)
            reorder_words(reader, row);
        return true;
    }
    return false;
}

ww_status ww_check_named_count(const ww_place_reader *reader, const ww_place_row *row,
                               ww_error *error) {
    if (!reader->columns || row->count == reader->named)
        return WW_OK;
    return WW_FAIL(error, WW_BAD_DATA, "line %zu: the row has %zu columns, but %zu are named",
                   reader->lines.number, row->count, reader->columns);
}

ww_status ww_row_coordinates(const ww_place_row *row, size_t first, size_t count, int32_t *numbers,
                             ww_error *error) {
    for (size_t i = 0; i < count; i++) {
        ww_span word = ww_row_word(row, first + i);
        int64_t value = 0;
        if (!ww_parse_integer(word, &value) || value < -INT32_MAX || value > INT32_MAX)
            return WW_FAIL(error, WW_BAD_DATA, "'%.*s' is not a whole number that fits a map",
                           WW_QUOTE(word));
        numbers[i] = (int32_t)value;
    }
    return WW_OK;
}
