#include "formats/grids/sheet.h"

#include <math.h>
#include <string.h>

#include "text/cells.h"

bool ww_is_among(uint32_t character, const char *characters) {
    for (ww_span rest = {characters, strlen(characters)}; rest.size;)
        if (ww_next_character(&rest) == character)
            return true;
    return false;
}

ww_span ww_bare_row(ww_span line) {
    line = ww_trim_end(line);
    if (!line.size || !ww_is_one_of(line.at[line.size - 1], "\"',;[]{}"))
        return line;
    ww_span value = ww_without_assignment(ww_trim(line));
    ww_span inner = ww_strip(value, " [{", " ]},;");
    if (inner.size >= 3 && ww_is_one_of(inner.at[0], "\"'") &&
        memchr(inner.at + 1, inner.at[0], inner.size - 1) == inner.at + inner.size - 1)
        return ww_trim_end((ww_span){inner.at + 1, inner.size - 2});
    return ww_is_one_of(value.at[0], "[]{}") ? inner : line;
}

static bool has_cost(const ww_spelling *spelling, uint32_t character) {
    int symbol = spelling ? ww_spelling_find(spelling, character) : -1;
    return symbol >= 0 && !isnan(spelling->costs[symbol]);
}

/* One letter over and over is a row of some terrain. */
bool ww_is_prose(ww_span line, const ww_spelling *spelling) {
    size_t letters = 0, foreign = 0, walls = 0, changes = 0;
    uint32_t last = 0;
    for (line.size = WW_MIN(line.size, 256); line.size;) {
        uint32_t character = ww_next_character(&line);
        if (has_cost(spelling, character) || ww_is_among(character, "#.|o" WW_WALL_LETTERS)) {
            walls += character != ' ' && character != 'o';
        } else if (ww_is_any_letter(character)) {
            changes += letters++ && character != last;
            foreign += !ww_is_among(character, "SAsa" WW_GOAL_MARKS);
            last = character;
        }
    }
    return foreign && changes && letters > walls;
}

/* "11 11", "11x11" or a date beside a maze that is not itself made of digits. */
static bool is_size_line(ww_span line, ww_span next) {
    size_t digits = 0;
    line = ww_trim(line);
    for (size_t i = 0; i < line.size; i++) {
        if (ww_is_digit(line.at[i]))
            digits++;
        else if (!ww_is_among((uint8_t)line.at[i], " \t,x-/:;"))
            return false;
    }
    for (size_t i = 0; i < next.size; i++)
        if (ww_is_digit(next.at[i]))
            return false;
    return digits && (digits < line.size || line.size != ww_trim(next).size);
}

/* A code fence, the quotes of a long string, a spreadsheet's empty row, or the line under a title.
 */
static bool is_rule(ww_span line, bool follows_title) {
    line = ww_trim(line);
    if (line.size >= 3 && memcmp(line.at, "```", 3) == 0)
        return true;
    return !ww_strip(line, "\"',;", "").size || (follows_title && !ww_strip(line, "=-", "").size);
}

static bool is_heading(const ww_sheet *sheet, size_t index, const ww_spelling *spelling) {
    ww_span line = sheet->rows.items[index].text;
    return ww_is_prose(line, spelling) || is_rule(line, index > 0) ||
           is_size_line(line, sheet->rows.items[index + 1].text);
}

static bool is_footer(const ww_sheet *sheet, size_t index, const ww_spelling *spelling) {
    ww_span line = sheet->rows.items[index].text, above = sheet->rows.items[index - 1].text;
    return ww_is_prose(line, spelling) || is_rule(line, false) ||
           (is_size_line(line, above) && ww_trim(line).size < ww_trim(above).size &&
            !memchr(line.at, ' ', line.size) && !memchr(line.at, ',', line.size));
}

/* A row with a remark after it, which must not be lost as a title is. */
static bool begins_with_row(ww_span line, ww_span row, const ww_spelling *spelling) {
    ww_span start = {line.at, row.size};
    if (line.size <= row.size || line.at[row.size] != ' ' || line.at[row.size - 1] == ' ')
        return false;
    size_t cells = 0, familiar = 0;
    for (size_t i = 0; i < WW_MIN(start.size, 256); i++) {
        cells += start.at[i] != ' ';
        familiar += start.at[i] != ' ' && memchr(row.at, start.at[i], WW_MIN(row.size, 256));
    }
    return 2 * familiar >= cells && !ww_is_prose(start, spelling);
}

static void drop_notes(ww_sheet *sheet, const ww_spelling *spelling) {
    ww_sheet_row *rows = sheet->rows.items;
    size_t first = 0, end = sheet->rows.count;
    while (first + 1 < end && is_heading(sheet, first, spelling))
        first++;
    while (first + 1 < end && is_footer(sheet, end - 1, spelling))
        end--;
    if (first && begins_with_row(rows[first - 1].text, rows[first].text, spelling))
        first--;
    if (end < sheet->rows.count && begins_with_row(rows[end].text, rows[end - 1].text, spelling))
        end++;
    sheet->rows.count = end - first;
    memmove(rows, rows + first, sheet->rows.count * sizeof *rows);
}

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

ww_status ww_sheet_read(ww_span bytes, const ww_map *map, ww_sheet *sheet, ww_error *error) {
    const double *costs = map->spelling->costs;
    bool has_quote_terrain = !isnan(costs['"']) || !isnan(costs['\'']);
    ww_lines lines = ww_lines_of(bytes);
    for (ww_span line; ww_next_line(&lines, &line);) {
        ww_sheet_row row = {has_quote_terrain ? ww_trim_end(line) : ww_bare_row(line),
                            lines.number};
        if (row.text.size && !WW_APPEND(&map->host.allocator, &sheet->rows, row))
            return ww_fail_memory(error);
        if (sheet->rows.count > WW_GRID_MAX_SIDE)
            return ww_grid_check_size(1, (int64_t)sheet->rows.count, error);
    }
    if (!sheet->rows.count)
        return WW_FAIL(error, WW_BAD_DATA, "it is blank");
    drop_notes(sheet, map->spelling);
    drop_indent(sheet);
    return WW_OK;
}

ww_status ww_sheet_check_area(ww_span bytes, int64_t width, int64_t height, ww_error *error) {
    WW_TRY(ww_grid_check_size(width, height, error));
    if (width * height > (1 << 22) + 64 * (int64_t)bytes.size)
        return WW_FAIL(error, WW_TOO_LARGE, "%zu bytes are too few for a maze of %lldx%lld",
                       bytes.size, (long long)width, (long long)height);
    return WW_OK;
}

ww_status ww_spell_open_rooms(ww_map *map, int64_t width, int64_t height, uint8_t post,
                              ww_error *error) {
    WW_TRY(ww_spelling_allocate(map, width, height, error));
    map->width = (int32_t)(width / 2);
    map->height = (int32_t)(height / 2);
    ww_spelling *spelling = map->spelling;
    spelling->wall = post;
    ww_spelling_define(spelling, "+oO-|", WW_WALL);
    ww_spelling_define(spelling, " ", 1);
    uint8_t *symbol = spelling->symbols;
    for (int64_t y = 0; y < height; y++)
        for (int64_t x = 0; x < width; x++)
            *symbol++ = x % 2 || y % 2 ? ' ' : post;
    return WW_OK;
}

ww_status ww_add_mark(ww_map *map, uint8_t symbol, ww_point point, size_t line, size_t column,
                      ww_error *error) {
    ww_spelling *spelling = map->spelling;
    if (!ww_is_among(spelling->characters[symbol], WW_START_MARKS)) {
        spelling->goal = symbol;
        return ww_map_add_goal(map, point, error);
    }
    if (map->has_start)
        return WW_FAIL(error, WW_BAD_DATA,
                       "line %zu, column %zu: a second start; the first is at %d,%d", line, column,
                       map->start.x, map->start.y);
    spelling->start = symbol;
    return ww_map_set_start(map, point, error);
}
