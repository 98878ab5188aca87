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
    for (size_t i = 0; i < WW_COUNT(starts); i++)
        if (ww_span_is(word, starts[i]))
            return START_RANK;
    for (size_t i = 0; i < WW_COUNT(goals); i++)
        if (ww_span_is(word, goals[i]))
            return GOAL_RANK;
    return word.size == 1 && word.at[0] >= '0' && word.at[0] <= '9' ? word.at[0] - '0' : -1;
}

static column_name name_of(ww_span cell) {
    static const struct {
        const char *word;
        int axis;
    } axes[] = {{"x", 0}, {"y", 1}, {"z", 2}, {"col", 0}, {"column", 0}, {"row", 1}};
    char letters[LONGEST_NAME];
    size_t size = 0;
    for (size_t i = 0; i < cell.size && size < sizeof letters; i++)
        if (!ww_is_one_of(cell.at[i], " \t\"_-.()[]"))
            letters[size++] = cell.at[i];
    for (size_t i = 0; i < WW_COUNT(axes); i++) {
        size_t length = strlen(axes[i].word);
        int rank = -1;
        if (size >= length && ww_span_is((ww_span){letters, length}, axes[i].word))
            rank = rank_of((ww_span){letters + length, size - length});
        if (size > length && rank < 0 &&
            ww_span_is((ww_span){letters + size - length, length}, axes[i].word))
            rank = rank_of((ww_span){letters, size - length});
        if (rank >= 0)
            return (column_name){axes[i].axis, rank};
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
static bool read_names(ww_place_reader *reader, ww_span line, bool is_comment) {
    axis_columns axes[AXES] = {0};
    size_t columns = 0, used_axes = 0;
    for (char separator = ww_find_separator(line); line.size; columns++) {
        column_name name = name_of(ww_take_cell(&line, separator));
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

/* ---- Rows ---- */

static bool is_arrow(ww_span word) {
    return ww_span_is(word, "->") || ww_span_is(word, "→") || ww_span_is(word, "to");
}

static void split_words(ww_place_row *row) {
    row->count = 0;
    for (ww_span rest = row->line, word; ww_next_word(&rest, &word);) {
        bool is_plain = word.at[0] >= '0' && word.at[0] <= '9' && word.at[word.size - 1] <= '9' &&
                        word.at[word.size - 1] >= '0';
        if (!is_plain && row->count && ww_is_comment((ww_span){word.at, word.size + rest.size}))
            break;
        word = is_plain ? word : ww_strip(word, "([", ")]");
        if (is_plain || (word.size && !is_arrow(word)))
            row->last_words[row->count++ % WW_KEPT_WORDS] = word;
    }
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
    for (size_t i = 0; i < kept; i++)
        numbers += ww_parse_number(row->last_words[i], &value);
    if (row->count <= 2 * least && ww_parse_number(row->last_words[0], &value))
        return false;
    return numbers + 1 < least || 2 * numbers < kept;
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
