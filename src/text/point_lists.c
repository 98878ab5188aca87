#include "text/point_lists.h"

#include "base/error.h"
#include "text/cells.h"
#include "text/rows.h"

enum { AXES = 3, GOAL_RANK = 10, LONGEST_NAME = 32 };

typedef struct place_reader {
    ww_rows rows;
    size_t places;
    bool begun; /* the titles are over */
    ww_error *skipped;

    size_t named;   /* the columns that are named as coordinates */
    size_t columns; /* all of them; 0 where only a comment names them, which binds no row */
    char separator; /* of the names */
    size_t column_of[WW_MOST_COORDINATES]; /* in the order x, y, z of each place */
} place_reader;

/* ---- Column names ---- */

/* The rank that the rest of a name gives, as in "x2" or "goal_x"; negative if it is unknown. Of two
 * columns on one axis, the one of lower rank is the start's. */
static int rank_of(ww_span word) {
    static const char *const starts[] = {
        "",    "s",        "a",     "start",      "from", "src",  "source", "origin",
        "pos", "position", "coord", "coordinate", "cell", "tile", "grid",   "block"};
    static const char *const goals[] = {"g",   "e",   "t",    "b",      "goal",       "to",
                                        "end", "dst", "dest", "target", "destination"};
    if (ww_span_is_any(word, starts, WW_COUNT(starts)))
        return 0;
    if (ww_span_is_any(word, goals, WW_COUNT(goals)))
        return GOAL_RANK;
    return word.size == 1 && ww_is_digit(word.at[0]) ? word.at[0] - '0' : -1;
}

/* The rank of a column if its name begins or ends with `axis`, and else -1. */
static int rank_on(ww_span cell, const char *axis) {
    char letters[LONGEST_NAME];
    size_t size = 0, length = strlen(axis);
    for (size_t i = 0; i < cell.size && size < sizeof letters; i++)
        if (!ww_is_one_of(cell.at[i], " \t\"_-.()[]"))
            letters[size++] = cell.at[i];
    if (!length || size < length)
        return -1;
    int rank = ww_span_is((ww_span){letters, length}, axis)
                   ? rank_of((ww_span){letters + length, size - length})
                   : -1;
    return rank < 0 && ww_span_is((ww_span){letters + size - length, length}, axis)
               ? rank_of((ww_span){letters, size - length})
               : rank;
}

/* Uses the line's column names if they give each place the same two or three axes. A comment counts
 * only if it is nothing but such names. */
static bool read_names_as(place_reader *reader, ww_span line, const char *const axes[AXES],
                          bool is_comment) {
    size_t found[AXES][2], counts[AXES] = {0}, columns = 0, used = 0;
    int first_rank[AXES] = {0};
    for (reader->separator = ww_find_separator(line); line.size; columns++) {
        ww_span cell = ww_take_cell(&line, reader->separator);
        for (int axis = 0, rank; axis < AXES; axis++) {
            if ((rank = rank_on(cell, axes[axis])) < 0)
                continue;
            bool is_start = !counts[axis]++ || rank < first_rank[axis];
            found[axis][1] = is_start && counts[axis] > 1 ? found[axis][0] : columns;
            found[axis][0] = is_start ? columns : found[axis][0];
            first_rank[axis] = rank;
        }
    }
    for (int axis = 0; axis < AXES; axis++) {
        if (counts[axis] && counts[axis] != reader->places)
            return false;
        used += counts[axis] > 0;
    }
    if (used < 2 || (is_comment && columns > used * reader->places))
        return false;
    reader->named = 0;
    reader->columns = is_comment ? 0 : columns;
    for (size_t place = 0; place < reader->places; place++)
        for (int axis = 0; axis < AXES; axis++)
            if (counts[axis])
                reader->column_of[reader->named++] = found[axis][place];
    return true;
}

static bool read_names(place_reader *reader, ww_span line, bool is_comment) {
    static const char *const axes[][AXES] = {
        {"x", "y", "z"}, {"col", "row", ""}, {"column", "row", ""}, {"c", "r", ""}};
    for (size_t i = 0; i < WW_COUNT(axes); i++)
        if (read_names_as(reader, line, axes[i], is_comment))
            return true;
    return false;
}

/* ---- Rows ---- */

/* A name, rather than a number that was mistyped or is missing. */
static bool is_label(ww_span word) {
    static const char *const missing[] = {"nan", "inf", "na", "null", "none", "infinity"};
    ww_span rest = word;
    for (int i = 0; i < 2; i++)
        if (!rest.size || !ww_is_any_letter(ww_next_character(&rest)))
            return false;
    return !ww_span_is_any(word, missing, WW_COUNT(missing));
}

/* The length of the bracket, sign or arrow that begins `text`, or 0. */
static size_t leading_link(ww_span text) {
    if (ww_is_digit(text.at[0]))
        return 0;
    if (text.size >= 2 && (!memcmp(text.at, "->", 2) || !memcmp(text.at, "=>", 2)))
        return 2;
    return text.size >= 3 && !memcmp(text.at, "→", 3) ? 3 : ww_is_one_of(text.at[0], "()[]{}=");
}

/* Without the "- " or "1. " of a list. NumPy prints "1. 2." for two numbers. */
static ww_span without_bullet(ww_span line) {
    ww_span mark = ww_strip(line, WW_DIGITS, "");
    if (mark.size < 3 || mark.at[1] != ' ' ||
        !ww_is_one_of(mark.at[0], mark.size < line.size ? ".):" : "-*"))
        return line;
    ww_span rest = ww_span_after(mark, 2);
    return mark.at[0] == '.' && memchr(rest.at, '.', rest.size) ? line : rest;
}

/* Splits the row at brackets and arrows too, as in "(1,2)->(3,4)", and leaves out labels: before
 * and after the numbers, and the "to" between them. Returns how many words are numbers. */
static size_t split_words(ww_place_row *row) {
    size_t numbers = 0, kept = 0;
    double value = 0;
    row->count = 0;
    for (ww_span rest = without_bullet(row->text), word; ww_next_word(&rest, &word);) {
        if (row->count && !ww_is_digit(word.at[0]) &&
            ww_is_comment((ww_span){word.at, word.size + rest.size}))
            break;
        while (word.size) {
            ww_span part = {word.at, 0};
            for (; word.size && !leading_link(word); part.size++)
                word = ww_span_after(word, 1);
            word = ww_span_after(word, word.size ? leading_link(word) : 0);
            bool is_number = ww_parse_number(part, &value), labels = !is_number && is_label(part);
            if (!part.size || (labels && (!row->count || ww_span_is(part, "to"))))
                continue;
            if (row->count < WW_KEPT_WORDS)
                row->words[row->count] = part;
            row->count++;
            kept = labels ? kept : row->count;
            numbers += is_number;
        }
    }
    row->count = kept;
    return numbers;
}

/* Fills in the row from its named columns; false if it has no cell for one of them. A name with a
 * separator in it would shift the columns after it, so a row may not have more. */
static bool pick_cells(const place_reader *reader, ww_place_row *row) {
    ww_place_row picked = {.text = row->text, .line = row->line};
    ww_span rest = row->text;
    size_t column = 0;
    for (; rest.size; column++) {
        ww_span cell = ww_bare_cell(ww_take_cell(&rest, reader->separator));
        for (size_t i = 0; i < reader->named; i++)
            if (reader->column_of[i] == column) {
                picked.words[i] = cell;
                picked.count++;
            }
    }
    if (picked.count < reader->named || column > reader->columns)
        return false;
    *row = picked;
    return true;
}

static ww_status order_words(const place_reader *reader, ww_place_row *row, ww_error *error) {
    if (!reader->named || (reader->columns > reader->named && pick_cells(reader, row)))
        return WW_OK;
    if (row->count != reader->named)
        return !reader->columns ? WW_OK
                                : WW_FAIL(error, WW_BAD_DATA,
                                          "the columns name %zu coordinates, and '%.*s' has %zu",
                                          reader->named, WW_QUOTE(row->text), row->count);
    ww_place_row given = *row;
    for (size_t i = 0; i < reader->named; i++) {
        size_t before = 0;
        for (size_t other = 0; other < reader->named; other++)
            before += reader->column_of[other] < reader->column_of[i];
        row->words[i] = given.words[before];
    }
    return WW_OK;
}

/* ---- What is no row ---- */

static void skip(place_reader *reader, const ww_place_row *row, const char *role) {
    if (!reader->skipped->message[0] &&
        !ww_span_is((ww_span){row->text.at, WW_MIN(row->text.size, 8)}, "version "))
        ww_error_set(reader->skipped, WW_OK, "line %zu is skipped as a %s: '%.*s'", row->line, role,
                     WW_QUOTE(row->text));
}

/* "#1" may be a row's name, as column names can show. */
static ww_status read_comment(place_reader *reader, ww_place_row *row, bool *is_row,
                              ww_error *error) {
    ww_place_row rest = {.text = ww_strip(row->text, "#/ \t", "")};
    size_t numbers = split_words(&rest), least = 2 * reader->places;
    bool is_numbered = row->text.size > 1 && ww_is_digit(row->text.at[1]);
    bool begins_with_name = reader->columns > reader->named;
    for (size_t i = 0; i < reader->named; i++)
        begins_with_name &= reader->column_of[i] > 0;
    *is_row = is_numbered && begins_with_name;
    if (is_numbered && !reader->columns && numbers > least)
        return WW_FAIL(error, WW_BAD_DATA,
                       "'%.*s' may be a comment or a name; put a space after the #, or name the "
                       "columns",
                       WW_QUOTE(row->text));
    if (!*is_row && numbers >= least && numbers == rest.count)
        skip(reader, row, "comment");
    else if (!reader->begun && !reader->named)
        read_names(reader, rest.text, true);
    return WW_OK;
}

/* Whether a line of words has one for each cell of the next row. Between blanks it is a title
 * unless the words are short, or read as names. */
static bool names_columns(const place_reader *reader, ww_span line) {
    static const char *const names[] = {"latitude", "longitude", "long",    "north", "east",
                                        "line",     "northing",  "easting", "name"};
    ww_rows below = reader->rows;
    ww_span next = {"", 0}, word;
    char separator = ww_find_separator(line);
    size_t cells = ww_count_cells(line, separator);
    while (ww_next_row(&below, &next) && !(next = ww_without_borders(next)).size)
        continue;
    for (ww_span rest = line; separator == ' ' && ww_next_word(&rest, &word);)
        if (word.size > 3 && !memchr(word.at, '_', word.size) &&
            !ww_span_is_any(word, names, WW_COUNT(names)))
            return false;
    return cells >= 2 * reader->places && cells == ww_count_cells(next, ww_find_separator(next)) &&
           split_words(&(ww_place_row){.text = next});
}

/* Above the first row, a line with words and too few numbers for a row is a title. One with a
 * number for a cell is a row with a mistake in it, as is any line below column names. */
static ww_status read_heading(place_reader *reader, ww_place_row *row, size_t numbers, bool *is_row,
                              ww_error *error) {
    char separator = ww_find_separator(row->text);
    bool has_number_cell = false;
    double value = 0;
    for (ww_span rest = row->text; rest.size && separator != ' ';)
        has_number_cell |= ww_parse_number(ww_bare_cell(ww_take_cell(&rest, separator)), &value);
    *is_row = reader->columns || has_number_cell || numbers >= 2 * reader->places ||
              (numbers && !ww_has_word(row->text));
    if (*is_row || read_names(reader, row->text, false))
        return WW_OK;
    if (!numbers && names_columns(reader, row->text))
        return WW_FAIL(error, WW_BAD_DATA,
                       "the column names '%.*s' do not say which is x and which y; name them %s",
                       WW_QUOTE(row->text), reader->places == 1 ? "x and y" : "x1, y1, x2 and y2");
    skip(reader, row, "title");
    return WW_OK;
}

static ww_status read_row(place_reader *reader, ww_place_row *row, ww_place_visitor *visit,
                          void *user, ww_error *error) {
    size_t numbers = split_words(row);
    bool is_row = true;
    if (ww_is_comment(row->text))
        WW_TRY(read_comment(reader, row, &is_row, error));
    else if (!reader->begun)
        WW_TRY(read_heading(reader, row, numbers, &is_row, error));
    if (!is_row)
        return WW_OK;
    reader->begun = true;
    WW_TRY(order_words(reader, row, error));
    return visit(user, row, error);
}

ww_status ww_read_places(ww_span text, size_t places, ww_place_visitor *visit, void *user,
                         ww_error *skipped, ww_error *error) {
    WW_TRY(ww_require_text(text, error));
    place_reader reader = {ww_rows_of(text), places, .skipped = skipped};
    /* In "[[1, 2], [3, 4]]" the inner lists are stops, but the two ends of one query. */
    ww_rows ahead = reader.rows;
    ww_place_row row = {0};
    while (ww_next_row(&ahead, &row.text) && !split_words(&row))
        continue;
    reader.rows.verbatim = !ahead.lists || row.count < 2 * places;
    reader.rows.is_object &= !reader.rows.verbatim;
    while (ww_next_row(&reader.rows, &row.text)) {
        row.text = ww_strip(ww_without_borders(row.text), " ", "");
        row.line = reader.rows.line;
        bool is_blank = !ww_strip(row.text, "[{(,;\"\t)", "").size;
        ww_status status = is_blank ? WW_OK : read_row(&reader, &row, visit, user, error);
        if (status != WW_OK) {
            ww_error_prefix(error, "line %zu", row.line);
            return status;
        }
    }
    return WW_OK;
}

ww_status ww_parse_coordinates(const ww_span *words, size_t count, int32_t *numbers,
                               ww_error *error) {
    for (size_t i = 0; i < count; i++) {
        int64_t value = 0;
        if (!ww_parse_integer(words[i], &value) || value < -INT32_MAX || value > INT32_MAX)
            return WW_FAIL(error, WW_BAD_DATA, "'%.*s' is not a whole number that fits a map",
                           WW_QUOTE(words[i]));
        numbers[i] = (int32_t)value;
    }
    return WW_OK;
}
