#include "formats/grids/map_rows.h"
#include "wendway/internal/map_tools.h"

enum { SAMPLED_BYTES = 1024, MOST_NUMBER_LINES = 4 };

ww_word_census ww_count_words(ww_span row) {
    ww_word_census found = {0};
    double value = 0;
    row.size = WW_MIN(row.size, SAMPLED_BYTES);
    for (ww_span word; ww_next_word(&row, &word); found.words++) {
        found.numbers += ww_parse_number(word, &value) || ww_span_is(word, "wall");
        found.starts_with_number |= !found.words && found.numbers;
        found.longest = WW_MAX(found.longest, ww_count_characters(word));
    }
    return found;
}

/* One letter over and over is a row of some terrain. */
bool ww_is_prose(ww_span line, const ww_symbol_table *symbol_table) {
    ww_word_census found = ww_count_words(line);
    if (found.starts_with_number && 2 * found.numbers > found.words)
        return false;
    size_t letters = 0, foreign = 0, walls = 0, changes = 0;
    uint32_t last = 0;
    for (line.size = WW_MIN(line.size, SAMPLED_BYTES); line.size;) {
        uint32_t character = ww_next_character(&line);
        if (ww_has_meaning(symbol_table, character) || ww_is_among(character, "#.|oXxWw%O")) {
            walls += character != ' ' && character != 'o';
        } else if (ww_is_any_letter(character)) {
            changes += letters++ && character != last;
            foreign += !ww_is_among(character, WW_START_MARKS WW_GOAL_MARKS);
            last = character;
        }
    }
    return foreign && changes && letters > walls;
}

/* ---- Titles and notes ---- */

typedef enum line_kind { CELLS, NUMBERS, WORDS, RULE } line_kind;

/* A rule is a code fence, the quotes of a long string, an empty row, or the line under a title. */
static line_kind kind_of(const ww_sheet *sheet, size_t index) {
    const ww_sheet_row *row = &sheet->rows.items[index];
    const ww_symbol_table *symbol_table = sheet->map->symbol_table;
    ww_span line = ww_trim(row->text);
    ww_word_census found = ww_count_words(line);
    if (found.words && found.numbers == found.words)
        return NUMBERS;
    if (!line.size)
        return CELLS;
    if (!ww_has_meaning(symbol_table, (uint8_t)line.at[0]) &&
        (!ww_strip(line, "\"',;", "").size || (line.size > 2 && !memcmp(line.at, "```", 3)) ||
         (index && !ww_strip(line, "=-", "").size && ww_is_prose(row[-1].text, symbol_table))))
        return RULE;
    bool is_date_or_size = ww_is_digit(line.at[0]) && ww_is_digit(line.at[line.size - 1]) &&
                           found.words < 4 && !ww_strip(line, WW_DIGITS " x-/:", "").size;
    bool is_no_table_row = sheet->is_table && !found.numbers && found.longest > 1;
    return is_date_or_size || is_no_table_row || ww_is_prose(line, symbol_table) ? WORDS : CELLS;
}

static size_t count_cells(ww_span line, ww_span row) {
    return ww_count_cells(line, ww_find_separator(row));
}

/* pandas and R leave the name of the first column out, and indent or quote the rest. In a maze, a
 * row may have a remark after it. */
static bool has_shape_of(const ww_sheet *sheet, ww_span line, ww_span row) {
    if (sheet->is_table) {
        size_t cells = count_cells(line, row), wanted = count_cells(row, row);
        bool is_indented = line.at[0] == ' ' && row.at[0] != ' ';
        return cells == wanted || (cells + 1 == wanted && (is_indented || line.at[0] == '"'));
    }
    if (line.size < row.size || (line.size > row.size && line.at[row.size] != ' '))
        return false;
    size_t cells = 0, familiar = 0, sampled = WW_MIN(row.size, SAMPLED_BYTES);
    for (size_t i = 0; i < sampled; i++) {
        cells += line.at[i] != ' ';
        familiar += line.at[i] != ' ' && memchr(row.at, line.at[i], sampled);
    }
    return cells && 2 * familiar >= cells;
}

static bool is_as_wide(const ww_sheet *sheet, ww_span numbers, ww_span row) {
    size_t words = ww_count_words(numbers).words;
    if (!sheet->is_table && (words == 1 || ww_count_words(row).words == 1))
        return words == 1 && ww_trim(numbers).size == ww_count_characters(ww_trim(row));
    return words > MOST_NUMBER_LINES || count_cells(numbers, row) == count_cells(row, row);
}

/* Whether the numbers from row `index` on begin with the size of the rows from `first` to `end`: in
 * either order, or one number for both sides. */
static bool gives_size(const ww_sheet *sheet, size_t index, size_t first, size_t end) {
    int64_t sides[2] = {0}, height = (int64_t)(end - first);
    ww_span row = sheet->rows.items[first].text, word;
    for (size_t count = 0; count < 2 && index < first; index++)
        for (ww_span rest = sheet->rows.items[index].text; count < 2 && ww_next_word(&rest, &word);)
            ww_parse_integer(word, &sides[count++]);
    size_t width = (size_t)(sides[1] && sides[0] == height ? sides[1] : sides[0]);
    return (sides[0] == height || sides[1] == height) &&
           (width == count_cells(row, row) ||
            (!sheet->is_table && width == ww_count_characters(row)));
}

/* Narrows the rows from `*first` to `*end` past the words and rules at both ends, and past numbers
 * that are not as wide as the `model` row, if there is one. */
static void trim(const ww_sheet *sheet, const ww_sheet_row *model, size_t *first, size_t *end) {
    const ww_sheet_row *rows = sheet->rows.items;
    for (int at_top = 1; at_top >= 0; at_top--)
        while (*first + 1 < *end) {
            size_t index = at_top ? *first : *end - 1;
            line_kind kind = kind_of(sheet, index);
            if (kind == CELLS ||
                (kind == NUMBERS && (!model || is_as_wide(sheet, rows[index].text, model->text))))
                break;
            *first += at_top;
            *end -= !at_top;
        }
}

static void warn_of_lines(const ww_sheet *sheet, size_t from, size_t to, const char *role) {
    ww_skipped_lines skipped = {0};
    for (size_t i = from; i < to; i++)
        if (skipped.first || kind_of(sheet, i) != RULE)
            ww_skip_line(&skipped, sheet->rows.items[i].line, sheet->rows.items[i].text);
    ww_warn_of_skipped(sheet->options, skipped, role);
}

/* Lines of numbers around a map of digits could be rows that were cut short, so they are left out
 * only where they state its size. */
static void drop_notes(ww_sheet *sheet) {
    const ww_sheet_row *rows = sheet->rows.items;
    size_t first = 0, end = sheet->rows.count;
    trim(sheet, NULL, &first, &end);
    size_t top = first, inner_first = first, inner_end = end;
    size_t model = first + WW_MIN((end - first) / 2, MOST_NUMBER_LINES);
    trim(sheet, &rows[model], &inner_first, &inner_end);
    bool is_sized = inner_first > top && gives_size(sheet, top, inner_first, inner_end);
    if (is_sized || (!sheet->is_table && !ww_has_any_of(rows[model].text, WW_DIGITS))) {
        first = inner_first;
        end = inner_end;
    }
    while (first && kind_of(sheet, first - 1) == WORDS &&
           has_shape_of(sheet, rows[first - 1].text, rows[first].text))
        first--;
    while (end < sheet->rows.count && kind_of(sheet, end) == WORDS &&
           has_shape_of(sheet, rows[end].text, rows[end - 1].text))
        end++;
    size_t size_lines = ww_count_words(rows[top].text).words == 1 ? 2 : 1;
    warn_of_lines(sheet, 0, is_sized && first > top && first <= top + size_lines ? top : first,
                  "title");
    warn_of_lines(sheet, end, sheet->rows.count, "note");
    sheet->has_title |= first > 0;
    sheet->rows.count = end;
    ww_sheet_drop_rows(sheet, first);
}

void ww_sheet_drop_rows(ww_sheet *sheet, size_t count) {
    sheet->rows.count -= count;
    memmove(sheet->rows.items, sheet->rows.items + count, sheet->rows.count * sizeof(ww_sheet_row));
}

/* ---- Reading ---- */

/* The blanks that begin both, in characters. A tab is as wide as nothing else. */
static size_t shared_indent(ww_span text, ww_span other) {
    size_t indent = 0;
    for (const char *content = ww_trim(text).at; text.at < content && other.size; indent++)
        if ((ww_next_character(&text) == '\t') != (ww_next_character(&other) == '\t'))
            break;
    return indent;
}

static void drop_indent(ww_sheet *sheet) {
    sheet->indent = SIZE_MAX;
    for (size_t i = 0; i < sheet->rows.count && sheet->indent; i++) {
        size_t indent = shared_indent(sheet->rows.items[i].text, sheet->rows.items[0].text);
        sheet->indent = WW_MIN(sheet->indent, indent);
    }
    for (size_t i = 0; i < sheet->rows.count; i++)
        for (size_t dropped = 0; dropped < sheet->indent; dropped++)
            ww_next_character(&sheet->rows.items[i].text);
}

/* Empty for a comment in words. A character that has a cost begins no comment. */
static ww_span table_row(ww_sheet *sheet, ww_span row) {
    if (ww_has_meaning(sheet->map->symbol_table, '#') ||
        ww_has_meaning(sheet->map->symbol_table, '/'))
        return ww_without_borders(row);
    bool is_comment = ww_is_comment(ww_trim(row)) && ww_has_word(row) &&
                      !ww_begins_with_any(ww_span_after(ww_trim(row), 1), ",;\t");
    sheet->has_title |= is_comment && !sheet->rows.count;
    return is_comment ? (ww_span){row.at, 0} : ww_without_borders(ww_without_comment(row));
}

static ww_status find_rows(ww_sheet *sheet, ww_span bytes, ww_error *error) {
    ww_rows rows = ww_rows_of(bytes);
    for (const char *sign = "\"'[]{}"; *sign; sign++)
        rows.verbatim |= ww_has_meaning(sheet->map->symbol_table, (uint8_t)*sign);
    for (ww_span text; ww_next_row(&rows, &text);) {
        ww_sheet_row row = {sheet->is_table ? table_row(sheet, text) : text, rows.line};
        if (rows.lists > 1)
            return WW_FAIL(error, WW_BAD_DATA, "line %zu: a second list of rows; keep only the map",
                           row.line);
        if (row.text.size && !WW_APPEND(&sheet->map->host.allocator, &sheet->rows, row))
            return ww_fail_memory(error);
        if (sheet->rows.count > WW_GRID_MAX_SIDE)
            return ww_grid_check_size(1, (int64_t)sheet->rows.count, error);
    }
    if (!sheet->rows.count)
        return WW_FAIL(error, WW_BAD_DATA, "%s",
                       rows.is_object ? "this JSON holds no list of rows, such as [[1, 1], [0, 1]]"
                                      : "it is blank");
    const char *colon = memchr(bytes.at, ':', bytes.size);
    if (rows.is_object && memchr(colon + 1, ':', (size_t)(bytes.at + bytes.size - colon - 1)))
        ww_warn(sheet->options, "only the list of rows is read; the other JSON keys are skipped");
    sheet->is_list = rows.lists > 0;
    drop_notes(sheet);
    if (!sheet->is_list)
        drop_indent(sheet);
    return WW_OK;
}

/* Whether the rows are all words, and the file has sentences or a title. */
static bool is_all_prose(const ww_sheet *sheet) {
    bool has_sentence = sheet->has_title;
    for (size_t i = 0; i < sheet->rows.count; i++) {
        ww_span text = sheet->rows.items[i].text;
        if (!ww_has_word(text) || !ww_has_any_of(text, "aeiou"))
            return false;
        has_sentence |= ww_count_words(text).words > 1;
    }
    return sheet->rows.count && has_sentence;
}

ww_status ww_read_sheet(const ww_format *format, ww_span bytes, const ww_read_options *options,
                        ww_map *map, ww_error *error) {
    WW_TRY(ww_symbol_table_create(map, error));
    WW_TRY(ww_apply_legend(map->symbol_table, options->costs, error));
    ww_sheet sheet = {map, options, bytes.size, .is_table = format->has_headings};
    ww_status status = find_rows(&sheet, bytes, error);
    if (status == WW_OK)
        status = format->read_sheet(&sheet, error);
    if (status == WW_BAD_DATA && !options->costs && !sheet.is_table && is_all_prose(&sheet))
        status = WW_FAIL(
            error, WW_BAD_DATA,
            "this is prose, with no rows of a map; if its letters are cells, give them `costs`");
    ww_release(&map->host.allocator, sheet.rows.items);
    return status;
}

ww_status ww_sheet_allocate(const ww_sheet *sheet, size_t width, size_t height, ww_error *error) {
    WW_TRY(ww_grid_check_size((int64_t)width, (int64_t)height, error));
    if ((uint64_t)width * height > (1 << 22) + 64 * (uint64_t)sheet->file_size)
        return WW_FAIL(error, WW_TOO_LARGE, "%zu bytes are too few for a maze of %zux%zu",
                       sheet->file_size, width, height);
    return ww_allocate_symbols(sheet->map, (int64_t)width, (int64_t)height, error);
}

ww_status ww_sheet_allocate_rooms(const ww_sheet *sheet, size_t width, size_t height, uint8_t post,
                                  ww_error *error) {
    WW_TRY(ww_sheet_allocate(sheet, width, height, error));
    sheet->map->width = (int32_t)(width / 2);
    sheet->map->height = (int32_t)(height / 2);
    ww_symbol_table *symbol_table = sheet->map->symbol_table;
    symbol_table->wall = post;
    ww_define_symbols(symbol_table, "+oO-|", WW_WALL);
    ww_define_symbols(symbol_table, " ", 1);
    uint8_t *symbol = symbol_table->symbols;
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++)
            *symbol++ = x % 2 || y % 2 ? ' ' : post;
    return WW_OK;
}
